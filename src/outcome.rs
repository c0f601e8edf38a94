//! What a throw did: where the stick flew, what it broke and what fell.
//!
//! The bitset engine and the naive engine both report in these types, so their reports can be
//! compared with `==`.

use crate::kernel::grid::Patch;
use crate::kernel::report::{CellSet, Fallen, Piece};
use crate::kernel::word::ones;
use crate::{Cell, Col, Row, Side, Size};
use std::fmt;

/// What one throw did.
///
/// It prints as `mineral replay` describes a throw, in two lines with no full stop. Heights and
/// columns are counted from 1 there.
///
/// ```
/// use mineral::{Game, Row};
///
/// let outcome = Game::new("xx\nx.\nx.".parse()?).throw(Row(2));
/// assert_eq!(
///     outcome.to_string(),
///     "from the left at height 3, breaks column 1;\na cluster of 1 falls 2 rows"
/// );
/// # Ok::<(), mineral::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Where the stick came from.
    pub side: Side,
    /// The row that the stick flew along.
    pub row: Row,
    /// The column of the mineral that the stick broke, unless it missed.
    pub hit: Option<Col>,
    /// The clusters that fell, ordered by their lowest cell, then from the left.
    pub falls: Vec<Fall>,
}

/// A cluster that fell.
#[derive(Clone, PartialEq, Eq)]
pub struct Fall(pub(crate) Fallen);

impl Outcome {
    /// Takes the falls in any order, and sorts them.
    pub(crate) fn new(side: Side, row: Row, hit: Option<Col>, mut falls: Vec<Fall>) -> Outcome {
        falls.sort_by_cached_key(Fall::lowest_cell);
        Outcome { side, row, hit, falls }
    }
}

impl Fall {
    /// A fall of the cells in `patches`, which may come in any order.
    pub(crate) fn new(size: Size, mut patches: Vec<Patch>, distance: usize) -> Fall {
        Fall(Fallen { cells: CellSet::from_patches(size, &mut patches), distance })
    }

    /// How many rows the cluster fell: at least 1.
    pub fn distance(&self) -> usize {
        self.0.distance
    }

    /// How many minerals the cluster has.
    pub fn minerals(&self) -> usize {
        self.0.cells.count()
    }

    /// Where the cluster's minerals were before the fall. Within a column, lower cells come first.
    pub fn cells(&self) -> impl Iterator<Item = (Row, Col)> + '_ {
        let pieces = self.0.cells.pieces();
        pieces.flat_map(|piece| ones(piece.bits).map(move |bit| (piece.band.row(bit), piece.col)))
    }

    /// The lowest of [`Fall::cells`], and the leftmost of those.
    pub(crate) fn lowest_cell(&self) -> Cell {
        self.0.cells.lowest().expect("a cluster has a mineral")
    }

    /// Those of [`Fall::cells`] that are the lowest in their word, which is 64 rows of one column.
    pub(crate) fn lowest_of_each_word(&self) -> impl Iterator<Item = Cell> + '_ {
        self.0.cells.pieces().map(Piece::lowest)
    }

    /// The end of a sentence about the cluster, such as `of 3 falls 2 rows`.
    fn in_words(&self) -> String {
        let rows = if self.distance() == 1 { "row" } else { "rows" };
        format!("of {} falls {} {rows}", self.minerals(), self.distance())
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let side = match self.side {
            Side::Left => "left",
            Side::Right => "right",
        };
        write!(f, "from the {side} at height {}, ", self.row.height())?;
        match self.hit {
            Some(col) => writeln!(f, "breaks column {};", col.0 + 1)?,
            None => writeln!(f, "misses;")?,
        }
        match &self.falls[..] {
            [] => write!(f, "nothing falls"),
            [only] => write!(f, "a cluster {}", only.in_words()),
            [first, second] => {
                write!(f, "one cluster {}, and another {}", first.in_words(), second.in_words())
            }
            many => write!(f, "{} clusters fall", many.len()),
        }
    }
}

impl fmt::Debug for Fall {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cells: Vec<_> = self.cells().map(|(row, col)| (row.0, col.0)).collect();
        write!(f, "Fall {{ distance: {}, cells: {cells:?} }}", self.distance())
    }
}
