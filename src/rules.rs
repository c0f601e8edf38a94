//! What the judges promise about their input, and the check that a puzzle keeps those promises.
//!
//! The puzzle is set as two problems, 2933 and 18500. Both promise a small cave in which nothing
//! floats at the start, and that no throw drops two clusters. Problem 2933 also promises that no
//! fall ends in a *hook*, where the cluster is caught by an upper arm with air under all its lowest
//! cells.

use crate::game::TentativeThrow;
use crate::{Cave, Col, Error, Fall, Game, Outcome, Puzzle, Row, Size};
use std::fmt;
use std::str::FromStr;

/// The most rows, columns and throws that the judges send.
pub const JUDGE_LIMIT: usize = 100;

/// A set of promises about the input. It parses from and prints as `2933`, `18500` or `free`.
///
/// ```
/// use mineral::{Puzzle, Rules, Violation};
///
/// let puzzle: Puzzle = "3 2  x.  xx  x.  1  2".parse()?;
/// assert!(matches!(Rules::P2933.check(&puzzle), Err(Violation::SeveralClusters { throw: 1, .. })));
/// assert_eq!(Rules::Free.check(&puzzle), Ok(()));
/// # Ok::<(), mineral::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// Problem 2933: all that 18500 promises, and no [hook](Violation::Hook).
    #[default]
    P2933,
    /// Problem 18500: 1 to 100 rows, columns and throws; nothing floats at the start; no throw
    /// drops two clusters.
    P18500,
    /// No promises.
    Free,
}

/// A broken promise. Throws are counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Violation {
    /// The cave is too large.
    #[error("the cave is {size}, but at most {JUDGE_LIMIT} rows and columns are promised")]
    #[non_exhaustive]
    Size {
        /// The size of the cave.
        size: Size,
    },
    /// There are too many throws, or none.
    #[error("there are {count} throws, but 1 to {JUDGE_LIMIT} are promised")]
    #[non_exhaustive]
    ThrowCount {
        /// How many throws there are.
        count: usize,
    },
    /// Mineral floats at the start.
    #[error(
        "the mineral at height {}, column {} floats at the start, but it is promised that nothing does",
        row.height(), col.0 + 1
    )]
    #[non_exhaustive]
    Floating {
        /// The row of the lowest mineral that floats.
        row: Row,
        /// The column of that mineral.
        col: Col,
    },
    /// A throw drops more than one cluster.
    #[error("throw {throw} drops two clusters, but at most one is promised")]
    #[non_exhaustive]
    SeveralClusters {
        /// The first throw that drops several clusters.
        throw: usize,
    },
    /// A cluster is caught by an upper arm: in no column is its lowest cell supported.
    #[error(
        "throw {throw} ends in a hook: the cluster is caught by an upper arm, but it is promised \
         that the lowest cell of one of its columns is supported (18500 allows hooks)"
    )]
    #[non_exhaustive]
    Hook {
        /// The first throw that ends in a hook.
        throw: usize,
    },
}

impl Rules {
    const ALL: [Rules; 3] = [Rules::P2933, Rules::P18500, Rules::Free];

    /// Plays the puzzle, and stops at the first promise that it breaks.
    pub fn check(self, puzzle: &Puzzle) -> Result<(), Violation> {
        if self == Rules::Free {
            return Ok(());
        }
        let size = puzzle.cave().size();
        if size.rows.max(size.cols) > JUDGE_LIMIT {
            return Err(Violation::Size { size });
        }
        let count = puzzle.throws().len();
        if !(1..=JUDGE_LIMIT).contains(&count) {
            return Err(Violation::ThrowCount { count });
        }
        self.check_play(puzzle)
    }

    /// Checks only the promises of 2933 or 18500 about what floats and falls. Unlike the limits,
    /// those have a meaning for a puzzle of any size.
    pub(crate) fn check_play(self, puzzle: &Puzzle) -> Result<(), Violation> {
        let cave = puzzle.cave();
        let mut game = Game::new(cave.clone());
        if game.floating() {
            let floating = cave.difference(&cave.without_floating());
            let (row, col) = floating.mineral_cells().min().expect("something floats");
            return Err(Violation::Floating { row, col });
        }
        for (number, &row) in (1..).zip(puzzle.throws()) {
            let outcome = game.throw(row);
            self.check_throw(number, &outcome, game.cave())?;
        }
        Ok(())
    }

    /// Checks the falls of one throw, given the cave `after` it. `throw` is the number that a
    /// violation gives for the throw.
    pub(crate) fn check_throw(
        self,
        throw: usize,
        outcome: &Outcome,
        after: &Cave,
    ) -> Result<(), Violation> {
        match (self, &outcome.falls[..]) {
            (Rules::P2933 | Rules::P18500, [_, _, ..]) => Err(Violation::SeveralClusters { throw }),
            (Rules::P2933, [fall]) if is_hook(fall, after) => Err(Violation::Hook { throw }),
            _ => Ok(()),
        }
    }

    /// Moves each throw that would break a promise up to the next row where it does not, going on
    /// from the floor after the top row. No throw is dropped, so every stick keeps its side.
    pub(crate) fn enforce(self, mut puzzle: Puzzle) -> Result<Puzzle, Error> {
        if self == Rules::Free {
            return Ok(puzzle);
        }
        let rows = puzzle.cave().size().rows;
        let mut game = Game::new(puzzle.cave().clone());
        for (number, row) in (1_usize..).zip(&mut puzzle.throws) {
            let candidates = (row.0..rows).chain(0..row.0).map(Row);
            let Some(outcome) = self.throw_first_allowed(&mut game, candidates) else {
                let reason = format!("no row for throw {number} keeps rules {self}");
                return Err(Error::refused(reason));
            };
            *row = outcome.row;
        }
        Ok(puzzle)
    }

    /// Throws along the first of `rows` that keeps the promises. If none does, returns `None` and
    /// leaves the game as it was.
    pub(crate) fn throw_first_allowed(
        self,
        game: &mut Game,
        mut rows: impl Iterator<Item = Row>,
    ) -> Option<Outcome> {
        rows.find_map(|row| self.attempt(game, row).map(TentativeThrow::keep))
    }

    /// Makes a throw that can be taken back. If the throw breaks a promise, it is taken back at
    /// once, and the result is `None`.
    pub(crate) fn attempt(self, game: &mut Game, row: Row) -> Option<TentativeThrow<'_>> {
        let attempt = game.attempt(row);
        let keeps_promises = self.check_throw(0, attempt.outcome(), attempt.cave()).is_ok();
        keeps_promises.then_some(attempt)
    }
}

/// Whether the cluster has landed with air under the lowest cell of every one of its columns.
fn is_hook(fall: &Fall, after: &Cave) -> bool {
    let mut is_column_seen = vec![false; after.size().cols];
    // The cells come from the floor up, so the first that is seen in a column is its lowest.
    for (row, col) in fall.lowest_of_each_word() {
        if is_column_seen[col.0] {
            continue;
        }
        is_column_seen[col.0] = true;
        let landed_in = row.0 - fall.distance();
        if landed_in == 0 || after.get(Row(landed_in - 1), col) {
            return false;
        }
    }
    true
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(name: &str) -> Result<Rules, Error> {
        let found = Rules::ALL.into_iter().find(|rules| rules.to_string() == name);
        found.ok_or_else(|| {
            Error::refused(format!("the rules are 2933, 18500 or free, not {name:?}"))
        })
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Rules::P2933 => "2933",
            Rules::P18500 => "18500",
            Rules::Free => "free",
        })
    }
}
