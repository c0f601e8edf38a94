//! The one reader of puzzles, for text in memory and for streams alike.
//!
//! Clean rows and heights are taken straight from the buffer. Anything else goes a character at
//! a time, which is also where every error is found.

mod header;
mod heights;
mod rows;
mod scanner;
mod word;
mod wrapping;

use crate::{Cave, Error, Row, Size, Warning};
use scanner::{Scanner, is_blank, is_line_end, is_space};
use std::io;
use std::str::FromStr;
use wrapping::Wrapping;

pub const MAX_THROWS: usize = 100_000_000;

pub struct Reader<'a> {
    scanner: Scanner<'a>,
    wrapping: Wrapping,
    /// About rows above the header, once that has been read.
    pub skipped: Option<Warning>,
}

impl<'a> Reader<'a> {
    pub fn from_text(text: &'a str) -> Reader<'a> {
        Reader::new(Scanner::from_text(text))
    }

    pub fn from_stream(source: impl io::Read + 'a) -> Reader<'a> {
        Reader::new(Scanner::from_stream(Box::new(source)))
    }

    fn new(scanner: Scanner<'a>) -> Reader<'a> {
        Reader { scanner, wrapping: Wrapping::default(), skipped: None }
    }

    /// Reads `R C` and the rows.
    pub fn cave(&mut self) -> Result<Cave, Error> {
        let cave = header::read(&mut self.scanner).and_then(|header| {
            (self.wrapping, self.skipped) = (header.wrapping, header.skipped);
            rows::read(&mut self.scanner, &self.wrapping, header.size)
        });
        self.scanner.unless_failed(cave)
    }

    /// Reads N and the heights, and hands them over in batches.
    pub fn throws(
        &mut self,
        size: Size,
        mut take: impl FnMut(&[Row]),
    ) -> Result<Option<Warning>, Error> {
        let surplus = heights::read(&mut self.scanner, &self.wrapping, size, &mut take);
        self.scanner.unless_failed(surplus)
    }
}

/// Reads rows alone, one to a line, with no `R C` above them.
impl FromStr for Cave {
    type Err = Error;

    fn from_str(text: &str) -> Result<Cave, Error> {
        let widths =
            text.split(is_line_end).map(|line| line.chars().filter(|&c| !is_blank(c)).count());
        let mut widths = widths.filter(|&width| width > 0);
        let size = Size { cols: widths.next().unwrap_or(1), rows: 1 + widths.count() };
        size.check_limits()?;
        let scanner = &mut Scanner::from_text(text);
        let cave = rows::read(scanner, &Wrapping::default(), size)?;
        scanner.skip(is_space);
        match scanner.peek() {
            None => Ok(cave),
            more => {
                Err(Error::malformed(scanner.place(), word::describe(more), "one row to a line"))
            }
        }
    }
}
