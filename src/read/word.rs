//! Words, as numbers and as they are quoted in errors.

use super::scanner::{Scanner, is_cell, is_line_end};
use crate::{Error, Place};
use std::ops::RangeInclusive;

/// A word is read and quoted up to this many characters. No usable number is longer.
const QUOTED: usize = 24;

pub struct Word {
    pub place: Place,
    /// Its value, if it is an integer. One too large for the type stands at the type's end.
    pub integer: Option<i64>,
    start: [char; QUOTED],
    length: usize,
}

impl Word {
    /// Reads up to a character for which `ends` holds.
    pub fn read(scanner: &mut Scanner, mut ends: impl FnMut(char) -> bool) -> Word {
        let mut word =
            Word { place: scanner.place(), integer: None, start: [' '; QUOTED], length: 0 };
        let (mut sign, mut numeric) = (1, true);
        while let Some(c) = scanner.next_if(|c| !ends(c)) {
            match c.to_digit(10) {
                Some(digit) if numeric => {
                    let tens = word.integer.unwrap_or(0).saturating_mul(10);
                    word.integer = Some(tens.saturating_add(sign * i64::from(digit)));
                }
                None if word.length == 0 && (c == '-' || c == '+') => {
                    sign = if c == '-' { -1 } else { 1 }
                }
                _ => (word.integer, numeric) = (None, false),
            }
            if let Some(kept) = word.start.get_mut(word.length) {
                *kept = c;
            }
            word.length += 1;
            if word.is_cut_short() {
                word.integer = word.integer.and(Some(i64::MAX));
                break;
            }
        }
        word
    }

    /// The word that starts here, without passing it.
    pub fn peek(scanner: &mut Scanner, ends: fn(char) -> bool) -> Word {
        let text = String::from_utf8_lossy(scanner.line_ahead(4 * (QUOTED + 1))).into_owned();
        Word {
            place: scanner.place(),
            ..Word::read(&mut Scanner::from_text(text.trim_end()), ends)
        }
    }

    pub fn is_cut_short(&self) -> bool {
        self.length > QUOTED
    }

    fn is_empty(&self) -> bool {
        self.length == 0
    }

    pub fn looks_like_a_row(&self) -> bool {
        !self.is_empty() && self.kept().iter().all(|&c| is_cell(c))
    }

    pub fn within(&self, range: RangeInclusive<usize>) -> Option<usize> {
        self.integer
            .and_then(|value| usize::try_from(value).ok())
            .filter(|value| range.contains(value))
    }

    /// The error for finding this word, or what stands where it is missing.
    pub fn unexpected(&self, scanner: &mut Scanner, expected: String) -> Error {
        if self.is_empty() {
            return unexpected(self.place, scanner.peek(), expected);
        }
        let text: String = self.kept().iter().map(|&c| printable(c)).collect();
        let rest = if self.is_cut_short() { "…" } else { "" };
        Error::malformed(self.place, format!("`{text}{rest}`"), expected)
    }

    fn kept(&self) -> &[char] {
        &self.start[..self.length.min(QUOTED)]
    }
}

/// The number of up to seven digits that the bytes start with, and the bytes after it.
#[inline]
pub fn plain_number(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let digits = bytes.iter().take(7).take_while(|byte| byte.is_ascii_digit());
    let add = |(length, value), digit: &u8| (length + 1, 10 * value + usize::from(digit - b'0'));
    let (length, value) = digits.fold((0, 0), add);
    (length > 0).then(|| (value, &bytes[length..]))
}

/// The error for finding a character, or the lack of one.
pub fn unexpected(place: Place, found: Option<char>, expected: impl Into<String>) -> Error {
    Error::malformed(place, describe(found), expected)
}

fn describe(c: Option<char>) -> String {
    match c {
        None => "the end of the input".into(),
        Some(c) if is_line_end(c) => "the end of the line".into(),
        Some(' ') => "a space".into(),
        Some('\0') => "a NUL byte (if the file is UTF-16, save it as UTF-8)".into(),
        Some(char::REPLACEMENT_CHARACTER) => "a byte that is not UTF-8 text".into(),
        Some(c) if c.is_ascii() => format!("`{}`", printable(c)),
        Some(c) => format!("`{}` (U+{:04X})", printable(c), u32::from(c)),
    }
}

fn printable(c: char) -> String {
    if c.is_ascii_graphic() { c.to_string() } else { c.escape_debug().to_string() }
}
