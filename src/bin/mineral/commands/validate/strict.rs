//! Checks, as the bytes stream past, that they are the very ones that `gen` would print.

use mineral::Place;
use std::io::{self, Read};

/// What the strict form has next.
#[derive(Clone, Copy, PartialEq)]
enum Due {
    Rows,
    Cols,
    Cells,
    Count,
    Height,
    End,
}

pub struct StrictReader<R> {
    source: R,
    due: Due,
    /// The digits of the current number so far.
    number: Option<u64>,
    cols: u64,
    /// The rows or the heights that are still to come.
    left: u64,
    place: Place,
    fault: Option<String>,
}

impl<R: Read> StrictReader<R> {
    pub fn new(source: R) -> Self {
        let place = Place { line: 1, column: 1 };
        StrictReader { source, due: Due::Rows, number: None, cols: 0, left: 0, place, fault: None }
    }

    /// The first byte that differs, once the whole puzzle has been read.
    pub fn fault(mut self) -> io::Result<Option<String>> {
        // Two more bytes are enough to tell a final line end from anything beyond it.
        self.by_ref().take(2).read_to_end(&mut vec![])?;
        if self.due != Due::End {
            self.check(None);
        }
        Ok(self.fault)
    }

    /// The separator that ends what is due, and what is due after it.
    fn separator(&self) -> (u8, Due) {
        match self.due {
            Due::Rows => (b' ', Due::Cols),
            Due::Cols => (b'\n', Due::Cells),
            Due::Cells => (b'\n', if self.left > 1 { Due::Cells } else { Due::Count }),
            Due::Count if self.number != Some(0) => (b'\n', Due::Height),
            Due::Height if self.left > 1 => (b' ', Due::Height),
            _ => (b'\n', Due::End),
        }
    }

    fn check(&mut self, byte: Option<u8>) {
        if self.fault.is_some() {
            return;
        }
        let in_row = self.due == Due::Cells && self.place.column <= self.cols;
        let in_number = !matches!(self.due, Due::Cells | Due::End);
        let (separator, next) = self.separator();
        let wanted = match (byte, self.number) {
            (Some(b'.' | b'x'), _) if in_row => None,
            _ if in_row => Some("`.` or `x`".into()),
            _ if self.due == Due::End => Some(describe(None)),
            (Some(digit @ b'0'..=b'9'), number) if in_number && number != Some(0) => {
                self.number = Some(
                    number.unwrap_or(0).saturating_mul(10).saturating_add(u64::from(digit - b'0')),
                );
                None
            }
            (_, None) if in_number => Some("a digit".into()),
            (Some(b'0'..=b'9'), _) if in_number => Some("no zero before it".into()),
            _ if byte != Some(separator) => Some(describe(Some(separator))),
            (_, number) => {
                match self.due {
                    Due::Rows | Due::Count => self.left = number.unwrap_or(0),
                    Due::Cols => self.cols = number.unwrap_or(0),
                    _ => self.left = self.left.saturating_sub(1),
                }
                (self.due, self.number) = (next, None);
                None
            }
        };
        let (place, found) = (self.place, || describe(byte));
        self.fault = wanted.map(|wanted: String| {
            format!("{place}: found {}, but the strict form has {wanted}", found())
        });
        self.place = match byte {
            Some(b'\n') => Place { line: place.line + 1, column: 1 },
            _ => Place { column: place.column + 1, ..place },
        };
    }
}

impl<R: Read> Read for StrictReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        let mut bytes = &buffer[..length];
        while let (Some(&byte), None) = (bytes.first(), &self.fault) {
            // The cells of a row are nearly all of a file, so they are passed in one go.
            let room = if self.due == Due::Cells {
                self.cols.saturating_sub(self.place.column - 1)
            } else {
                0
            };
            let cells = bytes
                .iter()
                .take(room as usize)
                .take_while(|&&byte| (byte == b'.') | (byte == b'x'))
                .count();
            self.place.column += cells as u64;
            if cells == 0 {
                self.check(Some(byte));
            }
            bytes = &bytes[cells.max(1)..];
        }
        Ok(length)
    }
}

fn describe(byte: Option<u8>) -> String {
    match byte {
        None => "the end of the input".into(),
        Some(b'\n') => "a line end (LF)".into(),
        Some(b'\r') => "a carriage return (CR)".into(),
        Some(b' ') => "a space".into(),
        Some(byte) => format!("`{}`", byte.escape_ascii()),
    }
}

/// Every change of one byte that still reads as a puzzle, against the printed form of that puzzle.
#[test]
fn strict_is_just_what_a_puzzle_prints() {
    let mut checked = 0;
    for clean in ["2 3\nx.x\nxxx\n3\n1 2 1\n", "1 1\nx\n0\n"] {
        for (at, removed) in (0..=clean.len()).flat_map(|at| [(at, 0), (at, 1)]) {
            for added in ["", " ", "\n", "\r", "0", "1", "X", ".", "+", ","] {
                let text = [&clean[..at], added, clean.get(at + removed..).unwrap_or("")].concat();
                let mut strict = StrictReader::new(text.as_bytes());
                if let Ok((puzzle, _)) = mineral::Puzzle::read(&mut strict) {
                    assert_eq!(
                        strict.fault().unwrap().is_none(),
                        puzzle.to_string() == text,
                        "{text:?}"
                    );
                    checked += 1;
                }
            }
        }
    }
    assert!(checked > 150, "{checked}");
}
