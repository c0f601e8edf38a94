//! The one reader of puzzles and their answers, for text in memory and for streams alike.
//!
//! A clean header, rows and heights are taken straight from the buffer. Anything else goes a word
//! at a time, which is also where every error is found.

mod blame;
mod header;
mod heights;
mod lexer;
mod rows;
mod scanner;
mod several;
mod word;

pub use several::{Below, Rows, read_all};

use crate::{Cave, Error, Puzzle, Row, Size, Warning};
use header::{Found, Header};
use lexer::{Lexer, is_space};
use scanner::Scanner;
use std::io;
use std::str::FromStr;
use word::{Gap, Kind};

const MAX_TITLES: usize = 64 * 1024;

pub(crate) struct Reader<'a>(Lexer<'a>);

impl<'a> Reader<'a> {
    pub fn from_text(text: &'a str) -> Reader<'a> {
        Reader(Lexer::new(Scanner::from_text(text)))
    }

    pub fn from_stream(source: impl io::Read + 'a) -> Reader<'a> {
        Reader(Lexer::new(Scanner::from_stream(source)))
    }

    /// Reads the first `R C` and its rows.
    pub fn cave(&mut self) -> Result<Cave, Error> {
        let header = self.first_header();
        let cave = header.and_then(|header| rows::read(&mut self.0, header.size, header.gap));
        self.unless_failed(cave)
    }

    /// Reads N and the heights, and hands them over in batches.
    pub fn throws(&mut self, size: Size, mut take: impl FnMut(&[Row])) -> Result<(), Error> {
        let read = heights::read(&mut self.0, size, &mut take);
        self.unless_failed(read)
    }

    /// Treats what has been read so far as all that there is, since more may never come.
    pub fn stop_reading(&mut self) {
        self.0.scanner.stop_reading();
    }

    /// A warning about any text after the heights.
    pub fn surplus(mut self, size: Size) -> Option<Warning> {
        let mut below = Below::default();
        let next_puzzle = self.below(size, &mut below).ok().flatten().map(|header| header.place);
        below.text.or(next_puzzle).map(|place| Warning::Surplus { place, next_puzzle })
    }

    fn first_header(&mut self) -> Result<Header, Error> {
        if let Some(header) = header::take_plain(&mut self.0) {
            return Ok(header);
        }
        let (passed, found) = header::search(&mut self.0, None, MAX_TITLES);
        blame::other_signs(&passed).map_or(Ok(()), Err)?;
        let next = self.0.peek(0);
        match found {
            Found::Header(header) => header,
            Found::Rows => Err(blame::headless(&passed, next)),
            Found::End => Err(blame::rowless(&passed, next)),
            Found::TooMuchText(place) => {
                let found = "more text above `R C` than the limit of 64 KiB";
                Err(Error::malformed(place, found, blame::HEADER))
            }
        }
    }

    fn with_throws(&mut self, cave: Cave) -> Result<Puzzle, Error> {
        let mut throws = vec![];
        self.throws(cave.size(), |rows| throws.extend_from_slice(rows))?;
        Ok(Puzzle { cave, throws })
    }

    fn unless_failed<T>(&mut self, result: Result<T, Error>) -> Result<T, Error> {
        self.0.scanner.failure.take().map_or(result, Err)
    }
}

impl Puzzle {
    /// Reads a puzzle as [`solve_stream`](crate::solve_stream) does, in blocks, which may take more
    /// than the puzzle from the source. It comes with a warning if more text was seen below.
    pub fn read(source: impl io::Read) -> Result<(Puzzle, Option<Warning>), Error> {
        let mut reader = Reader::from_stream(source);
        let puzzle = reader.cave().and_then(|cave| reader.with_throws(cave))?;
        reader.stop_reading();
        let warning = reader.surplus(puzzle.cave.size());
        Ok((puzzle, warning))
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Puzzle, Error> {
        let mut reader = Reader::from_text(text);
        reader.cave().and_then(|cave| reader.with_throws(cave))
    }
}

/// Reads rows alone, one to a line, with no `R C` above them.
impl FromStr for Cave {
    type Err = Error;

    fn from_str(text: &str) -> Result<Cave, Error> {
        let width = |line: &str| line.chars().filter(|&c| !is_space(c)).count();
        let mut widths = text.split(['\n', '\r']).map(width).filter(|&width| width > 0);
        let size = Size { cols: widths.next().unwrap_or(1), rows: 1 + widths.count() };
        size.check_limits()?;
        let mut reader = Reader::from_text(text);
        let cave = rows::read(&mut reader.0, size, Gap::default());
        let cave = cave.and_then(|cave| match reader.0.next() {
            word if word.kind == Kind::End => Ok(cave),
            word => Err(word.unexpected("one row to a line")),
        });
        reader.unless_failed(cave)
    }
}
