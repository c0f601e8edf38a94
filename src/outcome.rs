//! What a throw did. Both engines report in these types.

use crate::kernel::grid::{Band, Patch};
use crate::kernel::word::ones;
use crate::{Col, Row, Side, Size};
use std::fmt;

/// What one throw did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// Where the stick came from.
    pub side: Side,
    /// The row that it flew along.
    pub row: Row,
    /// The column of the mineral that it broke, unless it missed.
    pub hit: Option<Col>,
    /// The clusters that fell, ordered by their lowest cell, then from the left.
    pub falls: Vec<Fall>,
}

/// A cluster that fell.
#[derive(Clone, PartialEq, Eq)]
pub struct Fall {
    /// Sorted, and one for each word, so that equal clusters compare equal.
    words: Vec<Word>,
    distance: usize,
}

/// A cluster's cells in 64 rows of one column.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Word {
    band: Band,
    col: Col,
    bits: u64,
}

impl Outcome {
    pub(crate) fn new(side: Side, row: Row, hit: Option<Col>, mut falls: Vec<Fall>) -> Outcome {
        falls.sort_by_cached_key(|fall| fall.lowest_of_each_word().min());
        Outcome { side, row, hit, falls }
    }
}

impl Fall {
    pub(crate) fn new(size: Size, mut patches: Vec<Patch>, distance: usize) -> Fall {
        patches.sort_unstable();
        patches.dedup_by(|next, kept| {
            let same_word = next.at == kept.at;
            if same_word {
                kept.bits |= next.bits;
            }
            same_word
        });
        let word = |Patch { at, bits }| {
            let (band, slot) = size.place(at);
            Word { band, col: slot.col(), bits }
        };
        Fall { words: patches.into_iter().map(word).collect(), distance }
    }

    /// How many rows it fell: at least 1.
    pub fn distance(&self) -> usize {
        self.distance
    }

    /// How many minerals it has.
    pub fn minerals(&self) -> usize {
        self.words.iter().map(|word| word.bits.count_ones() as usize).sum()
    }

    /// Where its minerals were before the fall. Within a column, lower cells come first.
    pub fn cells(&self) -> impl Iterator<Item = (Row, Col)> + '_ {
        self.words.iter().flat_map(|word| ones(word.bits).map(|bit| (word.band.row(bit), word.col)))
    }

    /// Those of `cells` that are the lowest in their word.
    pub(crate) fn lowest_of_each_word(&self) -> impl Iterator<Item = (Row, Col)> + '_ {
        self.words.iter().map(|word| (word.band.row(word.bits.trailing_zeros()), word.col))
    }
}

impl fmt::Debug for Fall {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cells: Vec<_> = self.cells().map(|(row, col)| (row.0, col.0)).collect();
        write!(f, "Fall {{ distance: {}, cells: {cells:?} }}", self.distance)
    }
}
