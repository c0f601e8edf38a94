//! `validate --strict`: compares a text with the *strict form* of its puzzle, which is exactly the
//! bytes that `mineral gen` would print.

use mineral::{Place, Puzzle};
use std::io::{self, Read};

/// A reader that keeps a copy in `bytes` of all that it reads from `source`.
pub struct Recording<R> {
    pub source: R,
    pub bytes: Vec<u8>,
}

impl<R: Read> Read for Recording<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        self.bytes.extend_from_slice(&buffer[..length]);
        Ok(length)
    }
}

/// Describes the first byte in which `text` differs from the strict form of `puzzle`, if it does.
pub fn first_difference(text: &[u8], puzzle: &Puzzle) -> Option<String> {
    let printed = puzzle.to_string();
    let same = text.iter().zip(printed.bytes()).take_while(|&(&a, b)| a == b).count();
    let found = text.get(same);
    let wanted = printed.as_bytes().get(same);
    if found == wanted {
        return None;
    }
    let before = &printed[..same];
    let place = Place {
        line: 1 + before.matches('\n').count() as u64,
        column: 1 + before.bytes().rev().take_while(|&byte| byte != b'\n').count() as u64,
    };
    Some(format!(
        "{place}: found {}, but the strict form has {}",
        describe(found),
        describe(wanted)
    ))
}

/// Names a byte for a message. `None` stands for the end of the input.
fn describe(byte: Option<&u8>) -> String {
    match byte {
        None => "the end of the input".into(),
        Some(b'\n') => "a line end (LF)".into(),
        Some(b'\r') => "a carriage return (CR)".into(),
        Some(b' ') => "a space".into(),
        Some(byte) => format!("`{}`", byte.escape_ascii()),
    }
}
