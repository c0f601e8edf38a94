//! The words of a text, and how an error quotes them.

use crate::{Error, Place};

/// An error quotes up to this many characters.
const QUOTED: usize = 24;

/// A place and its character, unless the input ends there.
pub type Spot = (Place, Option<char>);

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// One that is negative or too large stands as the largest, which is past every limit.
    Number(usize),
    Cells,
    /// Single cells on one line, with space between them.
    SpacedCells,
    Prose,
    End,
}

pub struct Word {
    pub kind: Kind,
    pub text: String,
    pub place: Place,
    /// The bytes before it.
    pub offset: u64,
    pub gap: Gap,
    /// What it ends at or, if it is spaced, the first sign that touches it.
    pub stop: Spot,
}

/// What the space before a word shows.
#[derive(Clone, Copy, Default)]
pub struct Gap {
    /// The word's line. A `\n` in a string ends one too, and blank lines are not counted.
    pub line: u64,
    pub starts_line: bool,
    pub has_sign: bool,
    /// It has a quote or a tag on this line, after which a string or a block may have ended.
    pub has_quote: bool,
    /// The sign that opens the line, or a line of signs above it, as that of a comment does.
    pub mark: Option<Spot>,
}

impl Gap {
    /// The mark that opens its line, unless the other's has the same.
    pub fn mark_unlike(self, other: Gap) -> Option<Spot> {
        self.mark.filter(|own| other.mark.is_none_or(|mark| mark.1 != own.1))
    }
}

impl Word {
    pub fn number(&self) -> Option<usize> {
        if let Kind::Number(value) = self.kind { Some(value) } else { None }
    }

    pub fn is_number(&self) -> bool {
        self.number().is_some()
    }

    /// How many cells it is, unless it is something else.
    pub fn cells(&self) -> Option<usize> {
        matches!(self.kind, Kind::Cells | Kind::SpacedCells).then_some(self.text.len())
    }

    pub fn unexpected(&self, expected: impl Into<String>) -> Error {
        match self.kind {
            Kind::End => unexpected((self.place, None), expected),
            _ => Error::malformed(self.place, quoted(&self.text), expected),
        }
    }
}

pub fn is_cell(byte: u8) -> bool {
    matches!(byte, b'.' | b'x' | b'X')
}

/// Testing every byte without stopping early is what lets the compiler use vectors.
pub fn are_cells(bytes: &[u8]) -> bool {
    bytes.iter().fold(true, |all, &byte| all & is_cell(byte))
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
pub fn unexpected((place, found): Spot, expected: impl Into<String>) -> Error {
    let found = match found {
        None => "the end of the input".into(),
        Some('\n' | '\r') => "the end of the line".into(),
        Some(' ') => "a space".into(),
        Some('\0') => "a NUL byte (if the file is UTF-16, save it as UTF-8)".into(),
        Some(char::REPLACEMENT_CHARACTER) => "a byte that is not UTF-8 text".into(),
        Some(c) if c.is_ascii() => quoted(&c.to_string()),
        Some(c) => format!("{} (U+{:04X})", quoted(&c.to_string()), u32::from(c)),
    };
    Error::malformed(place, found, expected)
}

pub fn quoted(text: &str) -> String {
    let printable =
        |c: char| if c.is_ascii_graphic() { c.into() } else { c.escape_debug().to_string() };
    let start: String = text.chars().take(QUOTED).map(printable).collect();
    format!("`{start}{}`", if text.chars().nth(QUOTED).is_some() { "…" } else { "" })
}
