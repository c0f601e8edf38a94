//! Texts that hold several puzzles, or answers, or both. Only the command reads them whole.

use super::header::{self, Found, Header};
use super::lexer::{MAX_STRETCH, too_long};
use super::word::{Gap, Kind, Word};
use super::{Reader, blame, rows};
use crate::cave::MAX_CELLS;
use crate::{Cave, Error, Place, Puzzle, Size};
use std::io;

/// The most puzzles in a text, and the most answers under one of them.
const MOST: usize = 100_000;

/// What follows a puzzle's heights, up to the next puzzle.
#[derive(Debug, Default)]
pub struct Below {
    /// Where the first word starts that is not code round a string.
    pub text: Option<Place>,
    /// Where the heights go on, if there are more than N.
    pub surplus_heights: Option<Place>,
    /// The caves of its size.
    pub answers: Vec<(Place, Cave)>,
}

/// The rows in a text that is no puzzle.
#[derive(Debug, Default)]
pub struct Rows {
    /// Those of all the rows, in lower case.
    pub cells: Vec<u8>,
    /// The cells in the first row.
    pub width: usize,
    /// It has numbers where a puzzle has them: above the rows, or below.
    pub is_like_a_puzzle: bool,
}

/// Whether the words start with a number that goes on the line before, or with a line of them.
fn start_with_numbers(words: &[Word]) -> bool {
    let mut line = words.iter().take_while(|word| word.gap.line == words[0].gap.line);
    words.first().is_some_and(Word::is_number)
        && (!words[0].gap.starts_line || line.all(Word::is_number))
}

fn check_count(so_far: usize, place: Place, what: &str) -> Result<(), Error> {
    match so_far {
        MOST => Err(Error::malformed(place, "one more", format!("the limit of {MOST} {what}"))),
        _ => Ok(()),
    }
}

impl Reader<'_> {
    /// Fills in what stands below a puzzle of this size, and gives the next header.
    pub(super) fn below(&mut self, size: Size, below: &mut Below) -> Result<Option<Header>, Error> {
        let (heights, lexer) = (self.0.gap, &mut self.0);
        // The error for the rows just read, should they prove to be no answer.
        let mut last_rows = None;
        loop {
            let end = lexer.scanner.place;
            let (passed, found) = header::search(lexer, Some(size.cols), MAX_STRETCH);
            let code = passed.first().filter(|word| word.gap.has_quote).map(|word| word.place.line);
            let is_text = |word: &&Word| word.kind != Kind::Prose || Some(word.place.line) != code;
            below.text = below.text.or(passed.iter().find(is_text).map(|word| word.place));

            let new_line = passed.iter().position(|word| word.gap.starts_line).unwrap_or(0);
            blame::other_signs(&passed[new_line..]).map_or(Ok(()), Err)?;

            // Numbers may also be the next puzzle's title.
            let is_title = |first: &Word| {
                let is_apart = first.place.line > end.line + 1 && matches!(found, Found::Header(_));
                is_apart || first.gap.mark_unlike(heights).is_some()
            };
            if start_with_numbers(&passed) && !is_title(&passed[0]) {
                match last_rows {
                    None => below.surplus_heights = Some(passed[0].place),
                    Some(error) if passed.get(1).is_some_and(Word::is_number) => return Err(error),
                    Some(_) => {}
                }
            }
            let row = match found {
                Found::Header(header) => return header.map(Some),
                Found::End => return Ok(None),
                Found::TooMuchText(_) => return Err(too_long(end)),
                Found::Rows => lexer.peek(0),
            };
            let (place, gap, headless) = (row.place, row.gap, blame::headless(&passed, row));
            below.text.get_or_insert(place);
            let Ok(answer) = rows::read(lexer, size, Gap { mark: None, ..gap }) else {
                return Err(headless);
            };
            check_count(below.answers.len(), place, "answers to one puzzle")?;
            below.answers.push((place, answer));
            last_rows = Some(headless);
        }
    }

    fn read_all(&mut self, all: &mut Vec<(Puzzle, Below)>) -> Result<(), Error> {
        let mut next = Some(self.first_header()?);
        while let Some(Header { place, size, gap }) = next {
            check_count(all.len(), place, "puzzles in one text")?;
            let cave = rows::read(&mut self.0, size, gap)?;
            let (puzzle, mut below) = (self.with_throws(cave)?, Below::default());
            let after = self.below(size, &mut below);
            all.push((puzzle, below));
            next = after?;
        }
        Ok(())
    }
}

/// Every puzzle in a text, and the error that stopped the reading, if any.
pub fn read_all(source: impl io::Read) -> (Vec<(Puzzle, Below)>, Option<Error>) {
    let (mut reader, mut all) = (Reader::from_stream(source), vec![]);
    let read = reader.read_all(&mut all);
    (all, reader.unless_failed(read).err())
}

impl Rows {
    /// For the command. It stops at what is not text.
    pub fn read(source: impl io::Read) -> Rows {
        let (lexer, mut rows, mut width) =
            (&mut Reader::from_stream(source).0, Rows::default(), None);
        while rows.cells.len() <= MAX_CELLS {
            let (passed, found) = header::search(lexer, width, MAX_STRETCH);
            let has_heights =
                start_with_numbers(&passed) && passed.get(1).is_some_and(Word::is_number);
            rows.is_like_a_puzzle |=
                width.is_some() && has_heights || blame::other_signs(&passed).is_some();
            let row = lexer.next();
            match found {
                Found::End | Found::TooMuchText(_) => break,
                Found::Header(_) => rows.is_like_a_puzzle = true,
                Found::Rows => rows.is_like_a_puzzle |= blame::misfit(&passed, &row).is_some(),
            }
            if width.replace(row.text.len()).is_none() {
                rows.width = row.text.len();
            }
            rows.cells.extend(row.text.to_ascii_lowercase().bytes());
        }
        rows
    }
}
