//! A puzzle: a cave and its throws, and how they are written as the judges' input.
//!
//! The reading of that input is in the module `read`.

use crate::{Cave, Error, Game, Row};
use std::fmt;
use std::io::{self, Write};

/// The most throws that a puzzle may have.
pub(crate) const MAX_THROWS: usize = 100_000_000;

/// How many heights are turned into text before that text is written out.
const HEIGHTS_PER_WRITE: usize = 1024;

/// A cave and the rows that sticks are thrown along.
///
/// It reads from every form of input that [`solve`](crate::solve) accepts, and prints in the
/// judges' own form.
///
/// ```
/// let puzzle: mineral::Puzzle = "Sample\r\n2 2  X.  XX  2  1, 2".parse()?;
/// assert_eq!(puzzle.to_string(), "2 2\nx.\nxx\n2\n1 2\n");
/// assert_eq!(puzzle.answer().to_string(), "..\nxx\n");
/// # Ok::<(), mineral::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub(crate) cave: Cave,
    pub(crate) throws: Vec<Row>,
}

impl Puzzle {
    /// Puts a cave and its throws together.
    ///
    /// # Errors
    /// If a throw is above the cave, or there are over 100,000,000.
    pub fn new(cave: Cave, throws: Vec<Row>) -> Result<Puzzle, Error> {
        check_throw_count(throws.len())?;
        let size = cave.size();
        if let Some(turn) = throws.iter().position(|row| row.0 >= size.rows) {
            return Err(Error::refused(format!("throw {} is above a cave of {size}", turn + 1)));
        }
        Ok(Puzzle { cave, throws })
    }

    /// The cave before the first throw.
    pub fn cave(&self) -> &Cave {
        &self.cave
    }

    /// The row of each throw, in order.
    pub fn throws(&self) -> &[Row] {
        &self.throws
    }

    /// The same cave with only the first `throws` throws.
    ///
    /// # Panics
    /// If the puzzle has fewer throws than that.
    #[must_use]
    pub fn opening(&self, throws: usize) -> Puzzle {
        Puzzle { cave: self.cave.clone(), throws: self.throws[..throws].to_vec() }
    }

    /// The cave after the last throw.
    pub fn answer(&self) -> Cave {
        let mut game = Game::new(self.cave.clone());
        game.throw_all(&self.throws);
        game.into_cave()
    }

    /// Writes what [`Display`](fmt::Display) shows, holding no more than 64 rows of text.
    pub fn write_to(&self, out: impl io::Write) -> io::Result<()> {
        let mut out = io::BufWriter::new(out);
        write!(out, "{self}")?;
        out.flush()
    }
}

/// Fails if no puzzle may have this many throws.
pub(crate) fn check_throw_count(count: usize) -> Result<(), Error> {
    if count > MAX_THROWS {
        return Err(Error::refused(format!("{count} throws are past the limit of {MAX_THROWS}")));
    }
    Ok(())
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let size = self.cave.size();
        writeln!(f, "{} {}\n{}{}", size.rows, size.cols, self.cave, self.throws.len())?;
        write_heights(f, &self.throws)
    }
}

/// Writes the heights on one line, or nothing if there are none. A `write!` for each height would
/// take several times as long as the rest of the puzzle.
fn write_heights(f: &mut fmt::Formatter, throws: &[Row]) -> fmt::Result {
    let mut batches = throws.chunks(HEIGHTS_PER_WRITE).peekable();
    while let Some(batch) = batches.next() {
        // That is room for heights of up to three digits, each with its space.
        let mut text = String::with_capacity(4 * batch.len());
        for row in batch {
            push_decimal(&mut text, row.height());
            text.push(' ');
        }
        if batches.peek().is_none() {
            text.pop();
            text.push('\n');
        }
        f.write_str(&text)?;
    }
    Ok(())
}

/// Appends the decimal digits of `number`.
fn push_decimal(text: &mut String, number: usize) {
    if number >= 10 {
        push_decimal(text, number / 10);
    }
    text.push(char::from(b'0' + (number % 10) as u8));
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Puzzle\n{self}")
    }
}
