//! Finds `R C`: the first two integers that a row of cells follows.
//!
//! Whatever comes before is passed a token at a time. If no header comes, the error points at
//! what was most like one, or else at the first row, or else at the first word.

use super::scanner::{Scanner, is_blank, is_cell, is_line_end, is_space};
use super::word::{Word, describe};
use super::wrapping::{Wrapping, is_quote};
use crate::cave::{MAX_CELLS, MAX_SIDE};
use crate::{Error, Place, Size, Warning};

const MAX_PREAMBLE: u64 = 64 * 1024;
const MAX_MARGIN: usize = 16;
const HEADER: &str = "a line that starts with `R C`, the numbers of rows and columns";

pub struct Header {
    pub size: Size,
    pub wrapping: Wrapping,
    pub skipped: Option<Warning>,
}

/// What has been passed of the current line.
#[derive(Default)]
struct Line {
    /// The marks before its first word, and whether it has a quote.
    wrapping: Wrapping,
    has_word: bool,
    /// It has a mark that may open a comment.
    has_mark: bool,
    ends_in_letter: bool,
}

/// The rows of cells that have been passed.
#[derive(Default)]
struct SkippedRows {
    first: Option<Box<Word>>,
    count: usize,
    /// The cells in the words since the last other token, and whether one is mineral.
    cells: usize,
    mineral: bool,
    just_after: bool,
    /// The next two integers are the heights that go with them.
    heights_next: bool,
}

/// What has been passed of the text.
#[derive(Default)]
struct Preamble {
    line: Line,
    first_word: Option<Box<Word>>,
    skipped: SkippedRows,
    /// Two integers that no row followed: their line, and why they are no header.
    near_miss: Option<(u64, Error)>,
}

pub fn read(scanner: &mut Scanner) -> Result<Header, Error> {
    let mut passed = Preamble::default();
    loop {
        if scanner.offset() > MAX_PREAMBLE {
            let found = "more text above `R C` than the limit of 64 KiB";
            let too_long = || Error::malformed(scanner.place(), found, HEADER);
            return Err(passed.near_miss.map_or_else(too_long, |(_, error)| error));
        }
        let Some(c) = scanner.peek() else { return Err(passed.into_error(scanner)) };
        if starts_number(scanner) {
            if let Some(header) = passed.numbers(scanner)? {
                return Ok(header);
            }
            continue;
        } else if passed.first_word.is_none() && !is_space(c) {
            passed.first_word = Some(Word::peek(scanner).into());
        }
        if is_letter(c) {
            passed.skipped.word(Word::read(scanner, |c| !is_letter(c)), !passed.line.has_word);
            (passed.line.has_word, passed.line.ends_in_letter) = (true, true);
        } else if c == '\0' {
            refuse_utf16(scanner)?;
        } else {
            scanner.next_if(|_| true);
            passed.line.mark(c);
        }
    }
}

fn is_letter(c: char) -> bool {
    c.is_alphabetic() || c == '.'
}

fn is_mark(c: char) -> bool {
    !(c.is_alphanumeric() || is_space(c) || is_quote(c) || matches!(c, '.' | '\\' | '\0'))
}

fn starts_number(scanner: &mut Scanner) -> bool {
    match scanner.peek() {
        Some('-' | '+') => matches!(scanner.line_ahead(2), [_, b'0'..=b'9']),
        c => c.is_some_and(|c| c.is_ascii_digit()),
    }
}

/// Passes a NUL. In UTF-16, the space of `R C` stands between two.
fn refuse_utf16(scanner: &mut Scanner) -> Result<(), Error> {
    let place = scanner.place();
    scanner.next_if(|_| true);
    if matches!(scanner.line_ahead(3), [b' ', 0, b'0'..=b'9']) {
        let expected = "UTF-8, or UTF-16 that starts with one";
        return Err(Error::malformed(place, "UTF-16 text without a byte order mark", expected));
    }
    Ok(())
}

impl Line {
    fn mark(&mut self, c: char) {
        if is_line_end(c) {
            *self = Line::default();
        } else if !is_blank(c) {
            self.wrapping.quoted |= is_quote(c);
            self.has_mark |= is_mark(c) && c != ':';
            self.ends_in_letter &= c == '#';
            if is_mark(c) && !self.has_word && self.wrapping.margin.len() < MAX_MARGIN {
                self.wrapping.margin.push(c);
            }
        }
    }
}

impl SkippedRows {
    fn word(&mut self, word: Word, starts_line: bool) {
        (self.cells, self.mineral) = match word.cells() {
            Some((cells, mineral)) => (self.cells + cells, self.mineral || mineral),
            None => (0, false),
        };
        // Within a line, a lone `x` or some dots are prose.
        self.just_after = self.mineral && (self.cells > 1 || starts_line);
        if self.just_after || self.cells > 0 && starts_line {
            self.count += 1;
            self.first.get_or_insert_with(|| word.into());
        }
    }

    /// Notes the first of some integers. Returns whether they are heights.
    fn number(&mut self, number: &Word, alone: bool) -> bool {
        let just_after = std::mem::take(&mut self.just_after);
        // One row and a number under it are already a puzzle.
        self.count += usize::from(just_after);
        (self.cells, self.mineral) = (0, false);
        std::mem::replace(&mut self.heights_next, just_after && alone && number.integer == Some(2))
    }

    fn warning(&self) -> Option<Warning> {
        self.first
            .as_ref()
            .filter(|_| self.count > 1)
            .map(|row| Warning::Skipped { place: row.place })
    }
}

impl Preamble {
    /// Passes a run of integers. Returns the header, if that is what they are.
    fn numbers(&mut self, scanner: &mut Scanner) -> Result<Option<Header>, Error> {
        let number = |scanner: &mut Scanner| {
            let signed = std::cell::Cell::new(true);
            let word = Word::read(scanner, |c| {
                !(signed.replace(false) || c.is_alphanumeric() || c == '.')
            });
            let spaced = scanner.next_if(is_blank).is_some();
            scanner.skip(is_blank);
            (word.integer.is_some() && spaced && starts_number(scanner), word)
        };
        let (more, mut rows) = number(scanner);
        let (first_on_line, labelled) = (!self.line.has_word, self.line.ends_in_letter);
        (self.line.has_word, self.line.ends_in_letter) = (true, false);
        if rows.is_cut_short() && first_on_line && rows.integer.is_some() {
            check(scanner, &rows, &rows)?;
        }
        let are_heights = self.skipped.number(&rows, !more);
        if !more {
            self.first_word.get_or_insert_with(|| rows.into());
            return Ok(None);
        }
        let (mut more, mut cols) = number(scanner);
        if more && labelled {
            // The first number is the label's, as in `Sample 1 4 5`.
            (rows, (more, cols)) = (cols, number(scanner));
        }
        let header = match cols.integer {
            Some(_) if !are_heights => self.header(scanner, &rows, &cols, !first_on_line)?,
            _ => None,
        };
        while more && scanner.offset() <= MAX_PREAMBLE {
            more = number(scanner).0;
        }
        if header.is_none() {
            self.first_word.get_or_insert_with(|| rows.into());
        }
        Ok(header)
    }

    /// Goes on to what follows two integers, and takes them as the header if that is a row.
    fn header(
        &mut self,
        scanner: &mut Scanner,
        rows: &Word,
        cols: &Word,
        after_words: bool,
    ) -> Result<Option<Header>, Error> {
        let quoted = self.line.wrapping.quoted || scanner.peek().is_some_and(|c| c == '\\');
        let (gap, commented) = (Wrapping { margin: vec![], quoted }, self.line.has_mark);
        loop {
            gap.skip_within_line(scanner);
            let in_margin = commented && !self.line.has_word;
            match scanner.next_if(|c| is_line_end(c) || in_margin && is_mark(c)) {
                Some(c) => self.line.mark(c),
                None => break,
            }
        }
        self.line.wrapping.quoted |= quoted;
        let size = check(scanner, rows, cols);
        if starts_row(scanner, cols, after_words) {
            let wrapping = std::mem::take(&mut self.line.wrapping);
            return Ok(Some(Header { size: size?, wrapping, skipped: self.skipped.warning() }));
        }

        // Titles come before the header and heights after it, so the choice is the first that is
        // not known to be a title by text on its own line, or by more integers on the next.
        let line = rows.place.line;
        let is_title = |(own, error): &(u64, Error)| {
            error.place().is_some_and(|at| [*own, line].contains(&at.line))
        };
        if self.skipped.first.is_none() && self.near_miss.as_ref().is_none_or(is_title) {
            let error = size
                .map_or_else(|error| error, |size| no_row(scanner.place(), scanner.peek(), size));
            self.near_miss = Some((line, error));
        }
        Ok(None)
    }

    fn into_error(self, scanner: &mut Scanner) -> Error {
        match (self.near_miss, self.skipped.first) {
            (Some((_, error)), None) => error,
            (Some((line, error)), Some(row)) if row.place.line <= line + 2 => error,
            (_, row) => {
                let word =
                    row.or(self.first_word).map_or_else(|| Word::peek(scanner), |word| *word);
                word.unexpected(scanner, HEADER.into())
            }
        }
    }
}

/// Whether a row starts here, or what was meant for one: then its fault must be an error.
fn starts_row(scanner: &mut Scanner, cols: &Word, after_words: bool) -> bool {
    let line = scanner.line_ahead(16);
    let cell = |byte: &&u8| is_cell(char::from(**byte));
    let word = line.split(u8::is_ascii_whitespace).next().unwrap_or_default();
    let (leading, cells) = (word.iter().take_while(cell).count(), word.iter().filter(cell).count());
    let is_cols = |length: usize| cols.integer == Some(length as i64);
    // Problem numbers, or numbers after words, are as likely a title: a short word must fit them.
    if word.len() < 8 && (after_words || cols.integer > Some(100)) {
        let second = line[leading..].trim_ascii_start().first();
        let spaced = leading == 1 && second.is_some_and(|byte| cell(&byte) || !byte.is_ascii());
        return leading > 0 && is_cols(leading) || spaced;
    }
    let ends_well = word.get(leading).is_none_or(|next| !next.is_ascii_alphanumeric());
    leading > 0 && ends_well || cells > 0 && is_cols(word.len()) || 2 * cells > word.len()
}

fn no_row(place: Place, found: Option<char>, Size { rows, cols }: Size) -> Error {
    let expected = format!("row 1 of {rows}, with {cols} cells of `.` or `x`");
    Error::malformed(place, describe(found), expected)
}

fn check(scanner: &mut Scanner, rows: &Word, cols: &Word) -> Result<Size, Error> {
    let mut side = |word: &Word, name: &str| {
        word.within(1..=MAX_SIDE).ok_or_else(|| {
            word.unexpected(
                scanner,
                format!("the number of {name}, from 1 to the limit of {MAX_SIDE}"),
            )
        })
    };
    let size = Size { rows: side(rows, "rows")?, cols: side(cols, "columns")? };
    if size.rows * size.cols > MAX_CELLS {
        let expected = format!("no more than the limit of {MAX_CELLS} (2^30) cells");
        return Err(Error::malformed(rows.place, format!("a cave of {size}"), expected));
    }
    Ok(size)
}
