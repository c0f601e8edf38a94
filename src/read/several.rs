//! Texts that hold several puzzles, or answers, or both. Only the command reads them whole.

use super::header::Header;
use super::preamble::{Found, Preamble, Sought};
use super::scanner::is_space;
use super::word::unexpected;
use super::wrapping::is_closer;
use super::{Reader, rows};
use crate::{Cave, Error, Place, Puzzle, Size};
use std::io;

/// The most puzzles in a text, and the most answers under one of them.
const MOST: usize = 100_000;

/// One of the puzzles in a text.
pub struct Posted {
    /// Where its `R C` starts.
    pub place: Place,
    pub puzzle: Puzzle,
    /// Where the heights go on, if there are more than N.
    pub surplus_heights: Option<Place>,
    /// The caves of its size that stand between it and the next.
    pub answers: Vec<(Place, Cave)>,
}

/// What comes first in a text, after any titles. It may be neither.
pub struct Opening {
    pub header: bool,
    pub rows: bool,
}

/// What follows a puzzle's heights, up to the next puzzle.
pub(super) struct Sequel {
    pub text: Option<Place>,
    surplus_heights: Option<Place>,
    answers: Vec<(Place, Cave)>,
    pub next: Result<Option<Header>, Error>,
}

impl Reader<'_> {
    pub(super) fn sequel(&mut self, size: Size) -> Sequel {
        let mut sequel =
            Sequel { text: None, surplus_heights: None, answers: vec![], next: Ok(None) };
        let next = self.pass_sequel(size, &mut sequel);
        Sequel { next: self.scanner.unless_failed(next), ..sequel }
    }

    fn pass_sequel(&mut self, size: Size, sequel: &mut Sequel) -> Result<Option<Header>, Error> {
        // The error for the rows just read, should they prove to be no answer.
        let mut last_rows = None;
        loop {
            let last_line = self.scanner.place().line;
            self.scanner.skip(is_space);
            if self.scanner.peek().is_none() {
                return Ok(None);
            }
            let (start, only_numbers) = (self.scanner.place(), self.numbers_ahead(last_line));
            let mut preamble = Preamble::new(Sought::Either(size));
            let found = preamble.pass(&mut self.scanner);
            sequel.text = sequel.text.or(preamble.text);

            // Numbers may also be the next header, or after a blank line its title.
            let header = match &found {
                Ok(Found::Header(Ok(header))) => Some(header.place),
                _ => None,
            };
            let is_title = header.is_some() && start.line > last_line + 1;
            if only_numbers && header != preamble.text && !is_title {
                match last_rows {
                    None => sequel.surplus_heights = preamble.text,
                    // N and the heights take two lines.
                    Some(_) if header.is_some_and(|header| header.line <= start.line + 1) => {}
                    Some(headless) => return Err(headless),
                }
            }

            let (wrapping, headless) = match found? {
                Found::Header(header) => return header.map(Some),
                Found::End => return Ok(None),
                Found::Rows { wrapping, headless } => (wrapping, headless),
            };
            let place = self.scanner.place();
            let Ok(answer) = rows::read(&mut self.scanner, &wrapping, size) else {
                return Err(headless);
            };
            check_count(sequel.answers.len(), place, "answers to one puzzle")?;
            sequel.answers.push((place, answer));
            last_rows = Some(headless);
        }
    }

    /// Whether integers come next: on the line that was last read, or as the whole of another.
    fn numbers_ahead(&mut self, last_line: u64) -> bool {
        let same_line = self.scanner.place().line == last_line;
        let text = String::from_utf8_lossy(self.scanner.line_ahead(256));
        let is_gap = |c: char| is_space(c) || c == ',' || self.wrapping.margin.contains(&c);
        let text = text.trim_end_matches(|c| is_closer(c) && c != ')');
        let mut words = text.split(is_gap).filter(|word| !word.is_empty());
        let is_integer = |word: &str| word.parse::<i64>().is_ok();
        words.next().is_some_and(is_integer) && (same_line || words.all(is_integer))
    }

    fn read_all(&mut self, all: &mut Vec<Posted>) -> Result<(), Error> {
        let mut next = Some(self.first_header()?);
        while let Some(header) = next {
            let (place, size) = (header.place, header.size);
            check_count(all.len(), place, "puzzles in one text")?;
            let cave = self.rows(header)?;
            let puzzle = Puzzle::with_throws(cave, self)?;
            let Sequel { surplus_heights, answers, next: after, .. } = self.sequel(size);
            all.push(Posted { place, puzzle, surplus_heights, answers });
            next = after?;
        }
        Ok(())
    }

    fn answers(&mut self, sizes: &[Size]) -> Result<Vec<Cave>, Error> {
        let (scanner, mut answers) = (&mut self.scanner, vec![]);
        for &size in sizes {
            answers.push(match Preamble::new(Sought::Answer(size)).pass(scanner)? {
                Found::Rows { wrapping, .. } => rows::read(scanner, &wrapping, size)?,
                _ => return Err(rows::missing(scanner, 1, size)),
            });
        }
        let Some(&size) = sizes.last() else { return Ok(answers) };
        if let Found::Rows { .. } = Preamble::new(Sought::Answer(size)).pass(scanner)? {
            let expected = format!("no more rows after the answer to a {size} puzzle");
            return Err(unexpected(scanner.place(), scanner.peek(), expected));
        }
        Ok(answers)
    }
}

fn check_count(so_far: usize, place: Place, what: &str) -> Result<(), Error> {
    match so_far {
        MOST => Err(Error::malformed(place, "one more", format!("the limit of {MOST} {what}"))),
        _ => Ok(()),
    }
}

impl Puzzle {
    /// For the command: every puzzle in a text, and the error that stopped the reading, if any.
    #[doc(hidden)]
    pub fn read_all(source: impl io::Read) -> (Vec<Posted>, Option<Error>) {
        let mut all = vec![];
        let error = Reader::from_stream(source).read_all(&mut all).err();
        (all, error)
    }

    /// For the command: tells a file of puzzles from a file of answers.
    #[doc(hidden)]
    pub fn first_part(source: impl io::Read) -> Result<Opening, Error> {
        let mut scanner = Reader::from_stream(source).scanner;
        let found = Preamble::new(Sought::Puzzle).pass(&mut scanner);
        scanner.unless_failed(Ok(Opening {
            header: matches!(found, Ok(Found::Header(_))),
            rows: matches!(found, Ok(Found::Rows { .. })),
        }))
    }
}

impl Cave {
    /// For the command: the caves of these sizes, which must be all the rows in a text.
    #[doc(hidden)]
    pub fn read_all(source: impl io::Read, sizes: &[Size]) -> Result<Vec<Cave>, Error> {
        let mut reader = Reader::from_stream(source);
        let answers = reader.answers(sizes);
        reader.scanner.unless_failed(answers)
    }
}
