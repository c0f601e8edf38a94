//! Passes titles, labels and notes, a token at a time, up to the next header or rows.
//!
//! A header is two integers that a row of cells follows. Rows are never passed: without a header
//! they are an answer, or a puzzle whose header could not be read.

use super::header::{self, Header};
use super::line::{CellsAhead, Ending, Line, is_mark};
use super::scanner::{Scanner, is_blank, is_cell, is_line_end, is_space};
use super::word::{Word, unexpected};
use super::wrapping::{Wrapping, is_quote};
use crate::{Error, Place, Size};

const MAX_PREAMBLE: u64 = 64 * 1024;
const HEADER: &str = "`R C`, the numbers of rows and columns";

#[derive(Clone, Copy, PartialEq)]
pub enum Sought {
    /// The first puzzle.
    Puzzle,
    /// An answer of this size. Numbers are a title, whatever follows them.
    Answer(Size),
    /// The answer to a puzzle of this size, or the next puzzle.
    Either(Size),
}

pub enum Found {
    /// It has been passed. An error is about its numbers.
    Header(Result<Header, Error>),
    /// If an answer is sought, the scanner is at their start. `headless` is the error if they are
    /// not that.
    Rows {
        wrapping: Wrapping,
        headless: Error,
    },
    End,
}

/// Two integers that no row followed.
struct NearMiss {
    line: u64,
    error: Error,
}

pub struct Preamble {
    sought: Sought,
    /// Where the first word or number starts. Bare punctuation and code are not text.
    pub text: Option<Place>,
    first_word: Option<Word>,
    line: Line,
    /// The last line with a word, if it has a number and so may have been meant for a header.
    above: Option<Word>,
    /// The last token, if it is an integer that ends its line: it may be R.
    lone_number: Option<Word>,
    /// If the last token is a line of dots: the error, should that prove to be a row.
    dots: Option<Error>,
    near_miss: Option<NearMiss>,
    open_brackets: usize,
}

impl Preamble {
    pub fn new(sought: Sought) -> Preamble {
        Preamble {
            sought,
            text: None,
            first_word: None,
            line: Line::default(),
            above: None,
            lone_number: None,
            dots: None,
            near_miss: None,
            open_brackets: 0,
        }
    }

    /// Fails on what is not text, and on too much of it.
    pub fn pass(&mut self, scanner: &mut Scanner) -> Result<Found, Error> {
        while let Some(c) = scanner.peek() {
            if c == '\0' {
                return Err(unexpected(scanner.place(), Some(c), "text"));
            } else if self.sought == Sought::Puzzle && scanner.offset() > MAX_PREAMBLE {
                let found = "more text above `R C` than the limit of 64 KiB";
                let too_long = || Error::malformed(scanner.place(), found, HEADER);
                return Err(self.near_miss.take().map_or_else(too_long, |miss| miss.error));
            } else if !is_space(c) {
                self.first_word.get_or_insert_with(|| Word::peek(scanner, is_space));
                self.line.start.get_or_insert_with(|| Word::peek(scanner, is_line_end));
            }
            let found = if starts_number(scanner) {
                self.numbers(scanner)
            } else if is_letter(c) {
                self.word(scanner)
            } else {
                self.mark(scanner);
                None
            };
            if let Some(found) = found {
                return Ok(found);
            }
        }
        let only_dots = self.sought == Sought::Puzzle && self.text.is_none();
        Ok(self.dots.take().filter(|_| only_dots).map_or(Found::End, |error| self.rows(error)))
    }

    /// The error for a text that ends with no header: it points at what was most like one.
    pub fn into_error(self, scanner: &mut Scanner) -> Error {
        let first_word = self.first_word.unwrap_or_else(|| Word::peek(scanner, is_space));
        let unlike_any = || first_word.unexpected(scanner, HEADER.into());
        self.near_miss.map_or_else(unlike_any, |miss| miss.error)
    }

    fn mark(&mut self, scanner: &mut Scanner) {
        let place = scanner.place();
        match scanner.next_if(|_| true) {
            Some(c) if is_line_end(c) => {
                let line = std::mem::take(&mut self.line);
                if line.has_word || line.has_number {
                    self.above = line.start.filter(|_| line.has_number);
                }
            }
            Some('\\') if scanner.next_if(|c| matches!(c, 'n' | 'r')).is_some() => {
                (self.line.wrapping.quoted, self.line.has_word) = (true, false);
                self.line.ending = Ending::Other;
            }
            Some(c) if !is_blank(c) => {
                self.line.mark(c);
                match c {
                    '(' | '[' | '{' => self.open_brackets += 1,
                    ')' | ']' | '}' => self.open_brackets = self.open_brackets.saturating_sub(1),
                    // It may be a word in another encoding.
                    char::REPLACEMENT_CHARACTER => {
                        self.text.get_or_insert(place);
                    }
                    _ => {}
                }
            }
            _ => {}
        }
    }

    /// Passes a word, unless rows start with it.
    fn word(&mut self, scanner: &mut Scanner) -> Option<Found> {
        let (place, dots_above) = (scanner.place(), self.dots.take());
        self.lone_number = None;
        if scanner.peek().is_some_and(is_cell) {
            let cells = CellsAhead::look(scanner);
            let is_answer = match self.sought {
                Sought::Puzzle => false,
                Sought::Answer(size) | Sought::Either(size) => cells.start(size, &self.line),
            };
            let fill = cells.fill(&self.line);
            if is_answer || cells.are_a_row(&self.line) || fill && dots_above.is_some() {
                self.text.get_or_insert(place);
                let headless = dots_above.unwrap_or_else(|| self.headless(scanner, &cells));
                return Some(self.rows(headless));
            } else if fill {
                self.dots = Some(self.headless(scanner, &cells));
                scanner.skip(|c| is_cell(c) || is_blank(c));
                return None;
            }
        }
        scanner.skip(is_letter);
        self.text = self.text.or((!self.line.closed).then_some(place));
        (self.line.has_word, self.line.ending) = (true, Ending::Label);
        None
    }

    fn rows(&mut self, headless: Error) -> Found {
        let wrapping = Wrapping { one_line: true, ..std::mem::take(&mut self.line.wrapping) };
        Found::Rows { wrapping, headless }
    }

    /// The error for the rows that start here. It blames what was meant for their header.
    fn headless(&mut self, scanner: &mut Scanner, cells: &CellsAhead) -> Error {
        let place = scanner.place();
        // If the header is sound, and the line under it is no row, that line is at fault.
        let spoilt_row = |NearMiss { line, error }: &mut NearMiss| {
            place.line <= *line + 2
                && error.place().is_some_and(|at| at.line > *line && at != place)
        };
        if let Some(miss) = self.near_miss.take_if(spoilt_row) {
            return miss.error;
        }
        let or_else = match self.sought {
            Sought::Either(size) => format!(", as they are no answer to the {size} puzzle above"),
            _ => String::new(),
        };
        let meant = if self.line.has_number { &self.line.start } else { &self.above };
        match meant {
            Some(meant) => {
                let (cells, line) = (cells.in_words(), place.line);
                meant.unexpected(
                    scanner,
                    format!("{HEADER}, to fit {cells} in line {line}{or_else}"),
                )
            }
            None => {
                let expected = format!("{HEADER}, before any cells{or_else}");
                Word::peek(scanner, is_space).unexpected(scanner, expected)
            }
        }
    }

    /// Passes a run of integers on one line.
    fn numbers(&mut self, scanner: &mut Scanner) -> Option<Found> {
        self.text.get_or_insert(scanner.place());
        let (after_words, labelled) = (self.line.has_word, self.line.ending == Ending::Label);
        (self.line.has_word, self.line.has_number, self.line.ending) = (true, true, Ending::Other);
        let (number_above, dots_above) = (self.lone_number.take(), self.dots.take());
        let (mut rows, more) = number(scanner);
        let first_sought = self.sought == Sought::Puzzle;
        if rows.integer.is_none() || matches!(self.sought, Sought::Answer(_)) {
            return None;
        } else if first_sought && rows.is_cut_short() && !after_words {
            return header::size(scanner, &rows, &rows)
                .err()
                .map(|error| Found::Header(Err(error)));
        } else if !more {
            let ends_line =
                scanner.peek().is_none_or(|c| is_line_end(c) || is_quote(c) || c == '\\');
            if let Some(headless) = dots_above.filter(|_| first_sought && ends_line) {
                return Some(self.rows(headless));
            }
            let header = number_above.and_then(|above| self.header(scanner, &above, &rows, true));
            self.lone_number = (ends_line && !labelled).then_some(rows);
            return header;
        }

        let (mut cols, mut more) = number(scanner);
        if more && labelled {
            // The first number is the label's, as in `Sample 1 4 5`.
            (rows, (cols, more)) = (cols, number(scanner));
        }
        cols.integer?;
        let header = self.header(scanner, &rows, &cols, after_words);
        if header.is_none() {
            self.note_near_miss(scanner, &rows, &cols);
            while more {
                more = number(scanner).1;
            }
        }
        header
    }

    /// Goes on to what follows two integers, and takes them as the header if that is a row.
    fn header(
        &mut self,
        scanner: &mut Scanner,
        rows: &Word,
        cols: &Word,
        may_be_title: bool,
    ) -> Option<Found> {
        let escaped = scanner.peek() == Some('\\');
        let gap = Wrapping { quoted: self.line.wrapping.quoted || escaped, ..Wrapping::default() };
        let commented = self.line.has_mark;
        loop {
            gap.skip_within_line(scanner);
            let in_margin = commented && !self.line.has_word;
            match scanner.peek() {
                Some(c) if is_line_end(c) || in_margin && is_mark(c) => self.mark(scanner),
                _ => break,
            }
        }
        self.line.wrapping.quoted |= gap.quoted;
        header::starts_row(scanner, cols, may_be_title).then(|| {
            let wrapping = Wrapping {
                bracketed: self.open_brackets > 0,
                one_line: scanner.place().line == cols.place.line && !escaped,
                ..std::mem::take(&mut self.line.wrapping)
            };
            let size = header::size(scanner, rows, cols);
            Found::Header(size.map(|size| Header { place: rows.place, size, wrapping }))
        })
    }

    /// Titles come before the header and heights after it, so the one that is kept is the first
    /// that is not known to be a title by text on its own line, or by more integers on the next.
    fn note_near_miss(&mut self, scanner: &mut Scanner, rows: &Word, cols: &Word) {
        let line = rows.place.line;
        let is_title = |miss: &NearMiss| {
            miss.error.place().is_some_and(|at| [miss.line, line].contains(&at.line))
        };
        if self.near_miss.as_ref().is_none_or(is_title) {
            let error = match header::size(scanner, rows, cols) {
                Ok(size) => super::rows::missing(scanner, 1, size),
                Err(error) => error,
            };
            self.near_miss = Some(NearMiss { line, error });
        }
    }
}

fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == '.'
}

fn starts_number(scanner: &mut Scanner) -> bool {
    match scanner.peek() {
        Some('-' | '+') => matches!(scanner.line_ahead(2), [_, b'0'..=b'9']),
        c => c.is_some_and(|c| c.is_ascii_digit()),
    }
}

/// Reads what starts as a number does. Also says whether it is an integer that another follows.
fn number(scanner: &mut Scanner) -> (Word, bool) {
    let mut at_sign = true;
    let ends = |c: char| !(std::mem::take(&mut at_sign) || c.is_alphanumeric() || c == '.');
    let (word, end) = (Word::read(scanner, ends), scanner.offset());
    scanner.skip(|c| is_blank(c) || c == ',');
    let more = word.integer.is_some() && scanner.offset() > end && starts_number(scanner);
    (word, more)
}
