//! The one reader of puzzles and their answers, for text in memory and for streams alike.
//!
//! A clean header, rows and heights are taken straight from the buffer. Anything else goes a
//! character at a time, which is also where every error is found.

mod header;
mod heights;
mod line;
mod preamble;
mod rows;
mod scanner;
mod several;
mod word;
mod wrapping;

use crate::{Cave, Error, Row, Size, Warning};
use header::Header;
use preamble::{Found, Preamble, Sought};
use scanner::{Scanner, is_blank, is_line_end, is_space};
use std::io;
use std::str::FromStr;
use wrapping::Wrapping;

pub const MAX_THROWS: usize = 100_000_000;

pub struct Reader<'a> {
    scanner: Scanner<'a>,
    wrapping: Wrapping,
}

impl<'a> Reader<'a> {
    pub fn from_text(text: &'a str) -> Reader<'a> {
        Reader { scanner: Scanner::from_text(text), wrapping: Wrapping::default() }
    }

    pub fn from_stream(source: impl io::Read + 'a) -> Reader<'a> {
        Reader { scanner: Scanner::from_stream(Box::new(source)), wrapping: Wrapping::default() }
    }

    /// Reads the first `R C` and its rows.
    pub fn cave(&mut self) -> Result<Cave, Error> {
        let header = self.first_header()?;
        self.rows(header)
    }

    /// Reads N and the heights, and hands them over in batches.
    pub fn throws(&mut self, size: Size, mut take: impl FnMut(&[Row])) -> Result<(), Error> {
        let read = heights::read(&mut self.scanner, &self.wrapping, size, &mut take);
        self.scanner.unless_failed(read)
    }

    /// Treats what has been read so far as all that there is, since more may never come.
    pub fn stop_reading(&mut self) {
        self.scanner.stop_reading();
    }

    /// A warning about any text after the heights.
    pub fn surplus(mut self, size: Size) -> Option<Warning> {
        let sequel = self.sequel(size);
        let next_puzzle = sequel.next.ok().flatten().map(|header| header.place);
        sequel.text.map(|place| Warning::Surplus { place, next_puzzle })
    }

    fn first_header(&mut self) -> Result<Header, Error> {
        if let Some(header) = header::take_plain(&mut self.scanner) {
            return Ok(header);
        }
        let mut preamble = Preamble::new(Sought::Puzzle);
        let header = preamble.pass(&mut self.scanner).and_then(|found| match found {
            Found::Header(header) => header,
            Found::Rows { headless, .. } => Err(headless),
            Found::End => Err(preamble.into_error(&mut self.scanner)),
        });
        self.scanner.unless_failed(header)
    }

    fn rows(&mut self, header: Header) -> Result<Cave, Error> {
        self.wrapping = header.wrapping;
        let cave = rows::read(&mut self.scanner, &self.wrapping, header.size);
        self.scanner.unless_failed(cave)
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
        let cave = rows::read(scanner, &Wrapping::default(), size).and_then(|cave| {
            scanner.skip(is_space);
            match scanner.peek() {
                None => Ok(cave),
                more => Err(word::unexpected(scanner.place(), more, "one row to a line")),
            }
        });
        scanner.unless_failed(cave)
    }
}
