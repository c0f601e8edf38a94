//! The one reader of puzzles and their answers, for text in memory and for streams alike.
//!
//! A puzzle is a *header* (`R C`), R rows of cells, N, and N heights. Titles may stand above it,
//! and a *trailer* of notes and answers below. `docs/puzzle.md` gives the whole grammar.
//!
//! Clean input is taken straight from the buffer by *fast paths*. Anything else is cut into tokens,
//! which is also how every error is found.
//!
//! | Modules | Job |
//! | --- | --- |
//! | `scanner`, `lexer`, `token`, `gap` | Bytes become characters, and characters become tokens |
//! | `header`, `rows`, `heights`, `margin` | The parts of a puzzle |
//! | `blame` | The error for a text with no good header |
//! | `trailer`, `several`, `answer` | Text after a puzzle, several puzzles, and answer files |

mod answer;
mod blame;
mod gap;
mod header;
mod heights;
mod lexer;
mod margin;
mod rows;
mod scanner;
mod several;
mod token;
mod trailer;

pub use answer::{AnswerReader, Likeness};
pub use several::{Entry, read_all};
pub use trailer::Trailer;

use crate::{Cave, Error, Puzzle, Row, Size, Warning};
use gap::{Gap, is_space};
use header::{Found, Header, Search};
use lexer::Lexer;
use margin::Margin;
use rows::Layout;
use scanner::Scanner;
use std::io;
use std::str::FromStr;
use token::Kind;
use trailer::Next;

/// The most bytes of text above the first header.
const MAX_TITLES: usize = 64 * 1024;

/// Reads one puzzle in steps: first [`cave`](Reader::cave), then [`throws`](Reader::throws), and
/// then, if the caller cares, [`surplus`](Reader::surplus).
pub(crate) struct Reader<'a> {
    lexer: Lexer<'a>,
    /// The signs that open each line of the current puzzle, as `//` does in a comment.
    margin: Margin,
}

impl<'a> Reader<'a> {
    pub fn from_text(text: &'a str) -> Reader<'a> {
        Reader { lexer: Lexer::new(Scanner::from_text(text)), margin: Margin::default() }
    }

    pub fn from_stream(source: impl io::Read + 'a) -> Reader<'a> {
        Reader { lexer: Lexer::new(Scanner::from_stream(source)), margin: Margin::default() }
    }

    /// Reads the first header and its rows.
    pub fn cave(&mut self) -> Result<Cave, Error> {
        let cave = self.first_header().and_then(|header| self.rows(&header));
        self.unless_failed(cave)
    }

    /// Reads N and the heights, for a cave of `size`, and gives the heights to `take` in batches.
    pub fn throws(&mut self, size: Size, mut take: impl FnMut(&[Row])) -> Result<(), Error> {
        let result = heights::read(&mut self.lexer, size, &self.margin, &mut take);
        self.unless_failed(result)
    }

    /// Treats the input that has arrived so far as all that there is. On a pipe, more may never
    /// come.
    pub fn stop_reading(&mut self) {
        self.lexer.scanner.stop_reading();
    }

    /// Gives a warning if any text follows the heights of the puzzle, whose cave has `size`.
    pub fn surplus(mut self, size: Size) -> Option<Warning> {
        let mut trailer = Trailer::default();
        let next_puzzle = match trailer.read(&mut self.lexer, size) {
            Ok(Next::Header) => self.take_header().ok().map(|header| header.place),
            Ok(Next::End) | Err(_) => None,
        };
        let place = trailer.text.or(next_puzzle)?;
        Some(Warning::Surplus { place, next_puzzle })
    }

    /// Skips any titles, and consumes the header below them.
    #[inline]
    fn first_header(&mut self) -> Result<Header, Error> {
        match header::take_plain(&mut self.lexer) {
            Some(header) => Ok(header),
            None => self.search_for_first_header(),
        }
    }

    #[cold]
    fn search_for_first_header(&mut self) -> Result<Header, Error> {
        let Search { skipped, found } = header::search(&mut self.lexer, None, MAX_TITLES);
        blame::check_for_other_signs(&skipped)?;
        match found {
            Found::Header => self.take_header(),
            Found::Rows => Err(blame::headless_or_swapped(&skipped, &mut self.lexer)),
            Found::End => Err(blame::rowless(&skipped, self.lexer.peek(0))),
            Found::TooMuchText(place) => {
                let found = "more text above `R C` than the limit of 64 KiB";
                Err(Error::malformed(place, found, blame::HEADER))
            }
        }
    }

    /// Consumes the header that a search has just found, and notes the margin of its puzzle.
    fn take_header(&mut self) -> Result<Header, Error> {
        let rows = self.lexer.next();
        let cols = self.lexer.next();
        self.margin = Margin::new(&cols.gap, &self.lexer.peek(0).gap);
        Header::new(&rows, &cols)
    }

    fn rows(&mut self, header: &Header) -> Result<Cave, Error> {
        let layout =
            Layout { size: header.size, first_line: &header.gap, margin: Some(&self.margin) };
        layout.read(&mut self.lexer)
    }

    /// Reads the throws that follow `cave`, and makes a puzzle of both.
    fn with_throws(&mut self, cave: Cave) -> Result<Puzzle, Error> {
        let mut throws = vec![];
        self.throws(cave.size(), |rows| throws.extend_from_slice(rows))?;
        Ok(Puzzle { cave, throws })
    }

    /// Gives `result`, unless the scanner has failed. The text then only seemed to end, and the
    /// scanner's error is the true one.
    fn unless_failed<T>(&mut self, result: Result<T, Error>) -> Result<T, Error> {
        match self.lexer.scanner.failure.take() {
            Some(failure) => Err(failure),
            None => result,
        }
    }
}

impl Puzzle {
    /// Reads a puzzle as [`solve_stream`](crate::solve_stream) does. It reads in blocks, so it may
    /// take more than the puzzle from the source. If it sees text after the last height, the puzzle
    /// comes with a warning.
    pub fn read(source: impl io::Read) -> Result<(Puzzle, Option<Warning>), Error> {
        let mut reader = Reader::from_stream(source);
        let cave = reader.cave()?;
        let puzzle = reader.with_throws(cave)?;
        reader.stop_reading();
        let warning = reader.surplus(puzzle.cave.size());
        Ok((puzzle, warning))
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Puzzle, Error> {
        let mut reader = Reader::from_text(text);
        let cave = reader.cave()?;
        reader.with_throws(cave)
    }
}

/// Reads rows alone, one to a line, with no `R C` above them.
impl FromStr for Cave {
    type Err = Error;

    fn from_str(text: &str) -> Result<Cave, Error> {
        let lines = text.lines().flat_map(|line| line.split('\r'));
        let mut rows = lines.filter(|line| !line.chars().all(is_space));
        let cols = rows.next().map_or(1, |row| row.chars().filter(|&c| !is_space(c)).count());
        let size = Size { rows: 1 + rows.count(), cols };
        size.check_limits()?;

        let mut reader = Reader::from_text(text);
        let cave = read_only_rows(&mut reader.lexer, size);
        reader.unless_failed(cave)
    }
}

/// Reads a cave of `size` that is the whole of the lexer's text.
fn read_only_rows(lexer: &mut Lexer, size: Size) -> Result<Cave, Error> {
    let margin = Margin::default();
    let layout = Layout { size, first_line: &Gap::default(), margin: Some(&margin) };
    let cave = layout.read(lexer)?;
    let next = lexer.next();
    if next.kind != Kind::End {
        return Err(next.unexpected("one row to a line"));
    }
    Ok(cave)
}
