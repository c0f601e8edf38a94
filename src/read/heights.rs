//! Reads N and the heights, and looks at what follows them.

use super::MAX_THROWS;
use super::scanner::{Scanner, is_line_end, is_space};
use super::word::Word;
use super::wrapping::{Wrapping, is_closer};
use crate::{Error, Row, Size, Warning};

const BATCH: usize = 4096;
/// Ends a text file that was typed at a DOS prompt.
const CTRL_Z: char = '\x1A';

fn is_separator(c: char) -> bool {
    is_space(c) || c == ','
}

fn ends_word(c: char) -> bool {
    is_separator(c) || c == CTRL_Z || is_closer(c)
}

fn skip_separators(scanner: &mut Scanner, wrapping: &Wrapping) {
    wrapping.skip_gap(scanner);
    while scanner.next_if(|c| c == ',').is_some() {
        wrapping.skip_gap(scanner);
    }
}

pub fn read(
    scanner: &mut Scanner,
    wrapping: &Wrapping,
    size: Size,
    take: &mut dyn FnMut(&[Row]),
) -> Result<Option<Warning>, Error> {
    wrapping.skip_gap(scanner);
    let word = Word::read(scanner, ends_word);
    let count = word.within(0..=MAX_THROWS).ok_or_else(|| {
        let expected = match word.looks_like_a_row() {
            true => {
                format!("the number of throws, after {} rows of {} cells", size.rows, size.cols)
            }
            false => format!("the number of throws, from 0 to the limit of {MAX_THROWS}"),
        };
        word.unexpected(scanner, expected)
    })?;

    let mut batch = Vec::with_capacity(count.min(BATCH));
    for done in (0..count).step_by(BATCH) {
        let wanted = BATCH.min(count - done);
        batch.clear();
        while batch.len() < wanted {
            skip_separators(scanner, wrapping);
            let plain = take_plain(scanner.window(), size, wanted, &mut batch);
            scanner.pass_cells(plain);
            if plain == 0 {
                let word = Word::read(scanner, ends_word);
                let height = word.within(1..=size.rows).ok_or_else(|| {
                    let throw = done + batch.len() + 1;
                    word.unexpected(
                        scanner,
                        format!("a height from 1 to {} (throw {throw} of {count})", size.rows),
                    )
                })?;
                batch.push(Row(height - 1));
            }
        }
        take(&batch);
    }
    Ok(surplus(scanner))
}

/// Takes valid heights with single spaces between them, and returns how many bytes that was.
fn take_plain(window: &[u8], size: Size, wanted: usize, batch: &mut Vec<Row>) -> usize {
    let (mut taken, mut at) = (0, 0);
    while let (Some(first @ b'1'..=b'9'), true) = (window.get(at), batch.len() < wanted) {
        let mut height = usize::from(first - b'0');
        at += 1;
        while let (Some(digit @ b'0'..=b'9'), true) = (window.get(at), height <= size.rows) {
            (height, at) = (10 * height + usize::from(digit - b'0'), at + 1);
        }
        if !matches!(window.get(at), Some(b' ' | b'\n')) || height > size.rows {
            break;
        }
        batch.push(Row(height - 1));
        (taken, at) = (at, at + usize::from(window[at] == b' '));
    }
    taken
}

/// Looks for more text, but waits for none beyond the end of this line. Bare punctuation is not
/// text, nor is the code after a closing quote, unless it has a digit and so may be a puzzle.
fn surplus(scanner: &mut Scanner) -> Option<Warning> {
    scanner.skip(|c| is_separator(c) && !is_line_end(c));
    scanner.stop_reading();
    let mut closed = false;
    loop {
        // The last character read may be only the first part of an invisible one.
        if scanner.window().len() < 3 && scanner.peek() == Some(char::REPLACEMENT_CHARACTER) {
            return None;
        }
        let (place, c) = (scanner.place(), scanner.next_if(|_| true)?);
        closed = (closed || is_closer(c) && c != '*') && !is_line_end(c);
        let is_text = c.is_alphanumeric() || matches!(c, '.' | char::REPLACEMENT_CHARACTER);
        if c.is_ascii_digit() || is_text && !closed {
            return Some(Warning::Surplus { place });
        }
    }
}
