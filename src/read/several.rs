//! Reads every puzzle in a text that may hold several. Only the command does that.
//!
//! A malformed part of the text gives an error, and the reading then goes on at the next header.

use super::Reader;
use super::header::{self, Found, Header};
use super::lexer::MAX_STRETCH;
use super::trailer::{Next, Trailer};
use crate::{Error, Puzzle};
use std::io;

/// The most puzzles in one text, malformed ones included.
const MOST_PUZZLES: usize = 100_000;

/// A puzzle, and the text that follows it up to the next one.
#[derive(Debug)]
pub struct Entry {
    /// The puzzle itself.
    pub puzzle: Puzzle,
    /// The comment, notes and answers after its last height.
    pub trailer: Trailer,
}

/// Gives each puzzle of a text in turn, and an error for each part that is malformed. There is
/// always at least one item, since a text with no puzzle is an error.
pub fn read_all<'a>(source: impl io::Read + 'a) -> impl Iterator<Item = Result<Entry, Error>> + 'a {
    Entries { reader: Reader::from_stream(source), state: State::AtStart, count: 0 }
}

struct Entries<'a> {
    reader: Reader<'a>,
    state: State,
    /// How many puzzles have been begun.
    count: usize,
}

/// Where in the text the reader stands, between two items.
enum State {
    AtStart,
    AtHeader,
    /// The last puzzle was good, but the text after it has this error, which is the next item.
    BadTrailer(Error),
    /// The last item was an error, so the reader is somewhere in malformed text.
    AfterError,
    AtEnd,
}

impl Iterator for Entries<'_> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Result<Entry, Error>> {
        // Every error below leaves the state at this value.
        let header = match std::mem::replace(&mut self.state, State::AfterError) {
            State::AtStart => self.reader.first_header(),
            State::AtHeader => self.reader.take_header(),
            State::BadTrailer(error) => return Some(Err(error)),
            State::AfterError => {
                if !self.skip_to_header() {
                    return self.finish();
                }
                self.reader.take_header()
            }
            State::AtEnd => return self.finish(),
        };
        self.count += 1;
        let entry = header.and_then(|header| self.read_entry(&header));
        if self.count > MOST_PUZZLES {
            self.state = State::AtEnd;
        }
        Some(self.reader.unless_failed(entry))
    }
}

impl Entries<'_> {
    /// Ends the iteration. If the text ended only because the scanner failed, gives that error.
    fn finish(&mut self) -> Option<Result<Entry, Error>> {
        self.state = State::AtEnd;
        self.reader.unless_failed(Ok(())).err().map(Err)
    }

    /// Reads the puzzle under `header` and its trailer, and sets the state to what comes next.
    fn read_entry(&mut self, header: &Header) -> Result<Entry, Error> {
        if self.count > MOST_PUZZLES {
            let expected = format!("the limit of {MOST_PUZZLES} puzzles in one text");
            return Err(Error::malformed(header.place, "one more", expected));
        }
        let cave = self.reader.rows(header)?;
        let puzzle = self.reader.with_throws(cave)?;
        let mut trailer = Trailer::default();
        let next = trailer.read(&mut self.reader.lexer, header.size);
        self.state = match self.reader.unless_failed(next) {
            Ok(Next::Header) => State::AtHeader,
            Ok(Next::End) => State::AtEnd,
            Err(error) => State::BadTrailer(error),
        };
        Ok(Entry { puzzle, trailer })
    }

    /// Skips the rest of a malformed part, and returns whether a header follows. It gives up after
    /// [`MAX_STRETCH`] bytes, since the text may be endless.
    fn skip_to_header(&mut self) -> bool {
        let lexer = &mut self.reader.lexer;
        let last_offset = lexer.peek(0).offset + MAX_STRETCH as u64;
        while lexer.peek(0).offset <= last_offset {
            match header::search(lexer, None, MAX_STRETCH).found {
                Found::Header => return true,
                Found::Rows => drop(lexer.next()),
                Found::End | Found::TooMuchText(_) => break,
            }
        }
        false
    }
}
