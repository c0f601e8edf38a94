//! The tokens that the lexer cuts a text into, and how an error quotes them.
//!
//! A token is a number, a run of cells (`.`, `x` or `X`), or a word of prose.

use super::gap::{Gap, Spot};
use crate::{Error, Place};

/// An error quotes at most this many characters of a token.
const MOST_QUOTED: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A number that is negative or too large is stored as `usize::MAX`, which breaks every limit.
    Number(usize),
    /// Cells side by side, as in `x.x`.
    Cells,
    /// Single cells on one line with separators between them, as in `x . x` or `x,.,x`.
    SpacedCells,
    Prose,
    /// The end of the text.
    End,
}

#[derive(Clone)]
pub struct Token {
    pub kind: Kind,
    /// The token's characters. For spaced cells, the separators are left out.
    pub text: String,
    pub place: Place,
    /// How many bytes of the text come before the token.
    pub offset: u64,
    /// What stands between the previous token and this one.
    pub gap: Gap,
    /// The character that ends the token, which is blamed if a row is too short. For spaced cells
    /// it is the first sign that touches one of them, or else the sign of a comment after them.
    pub stop: Spot,
}

impl Token {
    pub fn number(&self) -> Option<usize> {
        match self.kind {
            Kind::Number(value) => Some(value),
            _ => None,
        }
    }

    pub fn is_number(&self) -> bool {
        self.number().is_some()
    }

    /// How many cells the token has, or `None` if it is not made of cells.
    pub fn cells(&self) -> Option<usize> {
        matches!(self.kind, Kind::Cells | Kind::SpacedCells).then_some(self.text.len())
    }

    /// The error for finding this token where `expected` should be.
    pub fn unexpected(&self, expected: impl Into<String>) -> Error {
        match self.kind {
            Kind::End => Spot { place: self.place, character: None }.unexpected(expected),
            _ => Error::malformed(self.place, quoted(&self.text), expected),
        }
    }
}

impl Spot {
    /// The error for finding this character where `expected` should be.
    pub fn unexpected(self, expected: impl Into<String>) -> Error {
        let found = match self.character {
            None => "the end of the input".into(),
            Some('\n' | '\r') => "the end of the line".into(),
            Some(' ') => "a space".into(),
            Some('\0') => "a NUL byte (if the file is UTF-16, save it as UTF-8)".into(),
            Some(char::REPLACEMENT_CHARACTER) => "a byte that is not UTF-8 text".into(),
            Some(c) if c.is_ascii() => quoted(&c.to_string()),
            Some(c) => format!("{} (U+{:04X})", quoted(&c.to_string()), u32::from(c)),
        };
        Error::malformed(self.place, found, expected)
    }

    /// The error for a comment that starts with this sign, where `expected` is still missing.
    pub fn early_comment(self, expected: &str) -> Error {
        self.unexpected(format!("{expected}; the rest of the line is a comment"))
    }
}

pub fn is_cell(byte: u8) -> bool {
    matches!(byte, b'.' | b'x' | b'X')
}

pub fn are_cells(bytes: &[u8]) -> bool {
    // Unlike `all`, this fold never stops early, so the compiler can use vector instructions.
    bytes.iter().fold(true, |all, &byte| all & is_cell(byte))
}

/// Parses up to seven digits at the start of `bytes`. Gives their value and the bytes after them.
#[inline]
pub fn plain_number(bytes: &[u8]) -> Option<(usize, &[u8])> {
    let mut length = 0;
    let mut value = 0;
    for digit in bytes.iter().take(7).take_while(|byte| byte.is_ascii_digit()) {
        length += 1;
        value = 10 * value + usize::from(digit - b'0');
    }
    (length > 0).then(|| (value, &bytes[length..]))
}

/// Puts the start of `text` in backticks for a message, with control characters spelt out.
pub fn quoted(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars().take(MOST_QUOTED) {
        if c.is_ascii_graphic() {
            shown.push(c);
        } else {
            shown.extend(c.escape_debug());
        }
    }
    if text.chars().nth(MOST_QUOTED).is_some() {
        shown.push('…');
    }
    format!("`{shown}`")
}
