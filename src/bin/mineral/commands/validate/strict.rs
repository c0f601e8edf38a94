//! Compares a text with the very bytes that `gen` would print for its puzzle.

use mineral::{Place, Puzzle};
use std::io::{self, Read};

/// Keeps a copy of what is read.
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

pub fn first_difference(text: &[u8], puzzle: &Puzzle) -> Option<String> {
    let printed = puzzle.to_string();
    let same = text.iter().zip(printed.bytes()).take_while(|&(&a, b)| a == b).count();
    let (found, wanted) = (text.get(same), printed.as_bytes().get(same));
    let before = &printed[..same];
    let place = Place {
        line: 1 + before.matches('\n').count() as u64,
        column: 1 + before.bytes().rev().take_while(|&byte| byte != b'\n').count() as u64,
    };
    (found != wanted).then(|| {
        format!("{place}: found {}, but the strict form has {}", describe(found), describe(wanted))
    })
}

fn describe(byte: Option<&u8>) -> String {
    match byte {
        None => "the end of the input".into(),
        Some(b'\n') => "a line end (LF)".into(),
        Some(b'\r') => "a carriage return (CR)".into(),
        Some(b' ') => "a space".into(),
        Some(byte) => format!("`{}`", byte.escape_ascii()),
    }
}
