//! What the judges promise about their input.

use crate::{Cave, Col, Error, Fall, Game, Outcome, Puzzle, Row, Size};
use std::fmt;
use std::str::FromStr;

/// The most rows, columns and throws that the judges send.
pub(crate) const JUDGE_LIMIT: usize = 100;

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
        /// Its size.
        size: Size,
    },
    /// There are too many throws, or none.
    #[error("there are {count} throws, but 1 to {JUDGE_LIMIT} are promised")]
    #[non_exhaustive]
    ThrowCount {
        /// How many there are.
        count: usize,
    },
    /// Mineral floats at the start.
    #[error(
        "the mineral at height {}, column {} floats at the start, but it is promised that nothing does",
        row.height(), col.0 + 1
    )]
    #[non_exhaustive]
    Floating {
        /// The row of a cell that does.
        row: Row,
        /// Its column.
        col: Col,
    },
    /// A throw drops more than one cluster.
    #[error("throw {throw} drops two clusters, but at most one is promised")]
    #[non_exhaustive]
    SeveralClusters {
        /// The throw that does.
        throw: usize,
    },
    /// A cluster is caught by an upper arm: in no column is its lowest cell supported.
    #[error(
        "throw {throw} ends in a hook: the cluster is caught by an upper arm, but it is promised \
         that the lowest cell of one of its columns is supported (18500 allows hooks)"
    )]
    #[non_exhaustive]
    Hook {
        /// The throw after which it is.
        throw: usize,
    },
}

impl Rules {
    /// Plays the puzzle, and stops at the first promise that it breaks.
    pub fn check(self, puzzle: &Puzzle) -> Result<(), Violation> {
        let (size, throws) = (puzzle.cave().size(), puzzle.throws());
        if self == Rules::Free {
            return Ok(());
        } else if size.rows.max(size.cols) > JUDGE_LIMIT {
            return Err(Violation::Size { size });
        } else if !(1..=JUDGE_LIMIT).contains(&throws.len()) {
            return Err(Violation::ThrowCount { count: throws.len() });
        }
        self.check_play(puzzle)
    }

    /// The promises of 2933 or 18500 about what floats and falls, which have a meaning at any size.
    pub(crate) fn check_play(self, puzzle: &Puzzle) -> Result<(), Violation> {
        let (size, throws) = (puzzle.cave().size(), puzzle.throws());
        let mut game = Game::new(puzzle.cave().clone());
        if game.floating() {
            let (cave, standing) = (puzzle.cave(), puzzle.cave().without_floating());
            let cells = (0..size.rows).flat_map(|y| (0..size.cols).map(move |x| (Row(y), Col(x))));
            let mut floating =
                cells.filter(|&(row, col)| cave.get(row, col) != standing.get(row, col));
            let (row, col) = floating.next().expect("something floats");
            return Err(Violation::Floating { row, col });
        }
        (1..)
            .zip(throws)
            .try_for_each(|(throw, &row)| self.check_throw(throw, &game.throw(row), game.cave()))
    }

    /// Moves each throw that would break a promise up to the next row where it does not, so that
    /// the others keep their sides.
    pub(crate) fn enforce(self, puzzle: Puzzle) -> Result<Puzzle, Error> {
        if self == Rules::Free {
            return Ok(puzzle);
        }
        let (mut game, mut throws) = (Game::new(puzzle.cave().clone()), vec![]);
        // A second game catches up when a throw must be taken back, so only then is a cave copied.
        let (mut behind, mut caught_up) = (game.clone(), 0);
        for wanted in puzzle.throws() {
            let mut rows = (wanted.0..puzzle.cave().size().rows).chain(0..wanted.0).map(Row);
            let legal = rows.find(|&row| {
                let keeps = self.check_throw(0, &game.throw(row), game.cave()).is_ok();
                if !keeps {
                    behind.throw_all(&throws[caught_up..]);
                    (game, caught_up) = (behind.clone(), throws.len());
                }
                keeps
            });
            let stuck = || format!("no row for throw {} keeps rules {self}", throws.len() + 1);
            throws.push(legal.ok_or_else(|| Error::refused(stuck()))?);
        }
        Puzzle::new(puzzle.cave().clone(), throws)
    }

    /// What a throw would do and the game after it, if it keeps the promises.
    pub(crate) fn try_throw(self, game: &Game, row: Row) -> Option<(Outcome, Game)> {
        let mut game = game.clone();
        let outcome = game.throw(row);
        self.check_throw(0, &outcome, game.cave()).is_ok().then_some((outcome, game))
    }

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
}

fn is_hook(fall: &Fall, after: &Cave) -> bool {
    let mut seen = vec![false; after.size().cols];
    let mut lowest =
        fall.lowest_of_each_word().filter(|(_, col)| !std::mem::replace(&mut seen[col.0], true));
    !lowest.any(|(row, col)| {
        row.0 == fall.distance() || after.get(Row(row.0 - fall.distance() - 1), col)
    })
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(name: &str) -> Result<Rules, Error> {
        let found = [Rules::P2933, Rules::P18500, Rules::Free]
            .into_iter()
            .find(|rules| rules.to_string() == name);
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
