//! A cave and its throws.

use crate::{Cave, Error, Game, Row};
use std::{fmt, io};

pub(crate) const MAX_THROWS: usize = 100_000_000;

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
#[derive(Clone, PartialEq, Eq)]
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
        match throws.iter().position(|row| row.0 >= cave.size().rows) {
            Some(turn) => Err(Error::refused(format!(
                "throw {} is above a cave of {}",
                turn + 1,
                cave.size()
            ))),
            None => Ok(Puzzle { cave, throws }),
        }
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
        use io::Write;
        let (mut out, size) = (io::BufWriter::new(out), self.cave.size());
        writeln!(out, "{} {}", size.rows, size.cols)?;
        self.cave.write_to(&mut out)?;
        writeln!(out, "{}", self.throws.len())?;
        for (turn, row) in self.throws.iter().enumerate() {
            let after = if turn + 1 < self.throws.len() { ' ' } else { '\n' };
            write!(out, "{}{after}", row.height())?;
        }
        out.flush()
    }
}

pub(crate) fn check_throw_count(count: usize) -> Result<(), Error> {
    if count > MAX_THROWS {
        return Err(Error::refused(format!("{count} throws are past the limit of {MAX_THROWS}")));
    }
    Ok(())
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = vec![];
        self.write_to(&mut text).map_err(|_| fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&text))
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Puzzle\n{self}")
    }
}
