//! A view of one column of a cave.
//!
//! A column is a bitset of 64-bit words. Its words are not next to each other in the cave, so the
//! view gives iterators and copies, and no slice.

use crate::kernel::word::ones;
use crate::{Cave, Col, Row};
use bitvec::prelude::{BitVec, Lsb0};

/// One column of a [`Cave`], as a bitset with its lowest row at bit 0.
#[derive(Clone, Copy, Debug)]
pub struct Column<'a> {
    cave: &'a Cave,
    col: Col,
}

impl<'a> Column<'a> {
    /// `col` must be inside the cave.
    pub(super) fn new(cave: &'a Cave, col: Col) -> Column<'a> {
        Column { cave, col }
    }

    /// The column's words, lowest first. Bit `i` of word `b` is row `64 * b + i`.
    pub fn words(self) -> impl Iterator<Item = u64> + 'a {
        let size = self.cave.size();
        let words = self.cave.words();
        size.bands().map(move |band| words[size.at(band, self.col.slot())])
    }

    /// The rows that hold mineral, lowest first.
    pub fn minerals(self) -> impl Iterator<Item = Row> + 'a {
        let bands = self.cave.size().bands().zip(self.words());
        bands.flat_map(|(band, word)| ones(word).map(move |bit| band.row(bit)))
    }

    /// A copy of the column, with a bit for each row. [`Cave::from_columns`] takes such copies.
    pub fn to_bitvec(self) -> BitVec<u64, Lsb0> {
        let mut bits = BitVec::from_vec(self.words().collect());
        bits.truncate(self.cave.size().rows);
        bits
    }
}
