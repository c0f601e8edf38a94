//! The layout of a cave's words, and the types that name places in it.
//!
//! A column is a bitset with its lowest row at bit 0. Word `b` of every column is stored side by
//! side, as one *band*, so a step sideways is a step to the next word. A frame of words goes round
//! the cave, so that no step needs a test for the edge: an empty *wall* at both ends of each band,
//! an empty band of sky, and a band whose top row is the floor, which counts as mineral.
//!
//! ```text
//!           wall   col 0  col 1  wall, up to a multiple of eight
//! band 3   [ 24  ][ 25  ][ 26  ][ 27  ] ... [ 31  ]   the sky           the index of each word
//! band 2   [ 16  ][ 17  ][ 18  ][ 19  ] ... [ 23  ]   rows 64..128
//! band 1   [  8  ][  9  ][ 10  ][ 11  ] ... [ 15  ]   rows  0..64
//! band 0   [  0  ][  1  ][  2  ][  3  ] ... [  7  ]   the floor
//! slot        0      1      2      3           7
//! ```

use super::aligned::Aligned;
use super::word::TOP;
use std::ops::{Index, IndexMut, Range};

/// A row, counted from 0 on the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Row(pub usize);

/// A column, counted from 0 on the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Col(pub usize);

/// The size of a cave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// How many cells high.
    pub rows: usize,
    /// How many cells wide.
    pub cols: usize,
}

/// The side from which a stick is thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The first throw, the third, and so on.
    Left,
    /// The second throw, the fourth, and so on.
    Right,
}

/// A word's place within its band: its column, plus one for the wall. A slot also names the line of
/// corners on that word's east side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot(pub usize);

/// Sixty-four rows: one word of every column. Band 0 is the floor's, so row 0 is in band 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Band(pub usize);

/// The index of a word, in the cave or in anything laid out like it. Like a slot, an index also
/// names the line of corners on that word's east side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct At(pub usize);

/// Some cells of one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Patch {
    pub at: At,
    pub bits: u64,
}

/// A box of words. All four bounds are inside the box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub low: Band,
    pub high: Band,
    pub west: Slot,
    pub east: Slot,
}

/// One of the two ways along a band. West is left. The value is what a step adds to an index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(i32)]
pub enum Heading {
    West = -1,
    East = 1,
}

impl Row {
    /// The row as the input writes it, where the lowest row has height 1.
    pub fn height(self) -> usize {
        self.0 + 1
    }

    pub(crate) fn band(self) -> Band {
        Band(self.0 / 64 + 1)
    }

    /// The row's bit within its word.
    pub(crate) fn bit(self) -> u64 {
        1 << (self.0 % 64)
    }

    pub(crate) fn above(self) -> Row {
        Row(self.0 + 1)
    }
}

impl Col {
    pub(crate) fn slot(self) -> Slot {
        Slot(self.0 + 1)
    }
}

impl Side {
    /// The side of the throw with this index, counted from 0.
    pub(crate) fn of_turn(turn: usize) -> Side {
        [Side::Left, Side::Right][turn % 2]
    }

    /// The way that a stick from this side flies.
    pub(crate) fn heading(self) -> Heading {
        if self == Side::Left { Heading::East } else { Heading::West }
    }
}

impl Slot {
    /// The next slot to the east.
    pub fn next(self) -> Slot {
        Slot(self.0 + 1)
    }

    pub fn col(self) -> Col {
        Col(self.0 - 1)
    }
}

impl Band {
    /// The row at this bit of the band's words.
    pub fn row(self, bit: u32) -> Row {
        Row((self.0 - 1) * 64 + bit as usize)
    }

    pub fn above(self) -> Band {
        Band(self.0 + 1)
    }

    pub fn below(self) -> Band {
        Band(self.0 - 1)
    }

    /// The bands from this one up to `end`, which is left out.
    pub fn up_to(self, end: Band) -> impl DoubleEndedIterator<Item = Band> {
        (self.0..end.0).map(Band)
    }
}

impl At {
    pub fn step(self, heading: Heading) -> At {
        self.steps(heading, 1)
    }

    /// For the index of a line of corners, the word of the column on that side of the line.
    pub fn column(self, side: Heading) -> At {
        At(self.0 + usize::from(side == Heading::East))
    }

    pub fn steps(self, heading: Heading, count: usize) -> At {
        At(self.0.wrapping_add_signed(heading as isize * count as isize))
    }
}

impl Index<At> for [u64] {
    type Output = u64;

    #[inline(always)]
    fn index(&self, at: At) -> &u64 {
        &self[at.0]
    }
}

impl IndexMut<At> for [u64] {
    #[inline(always)]
    fn index_mut(&mut self, at: At) -> &mut u64 {
        &mut self[at.0]
    }
}

impl Patch {
    /// Flips these cells in `words`.
    #[inline(always)]
    pub fn toggle(self, words: &mut [u64]) {
        words[self.at] ^= self.bits;
    }

    /// Whether `words` has any of these cells.
    pub fn touches(self, words: &[u64]) -> bool {
        words[self.at] & self.bits != 0
    }
}

impl Extent {
    /// The empty box. Joining it with another box gives that box.
    pub const NOTHING: Extent =
        Extent { low: Band(usize::MAX), high: Band(0), west: Slot(usize::MAX), east: Slot(0) };

    /// The smallest box that holds both boxes.
    #[inline(always)]
    pub fn joined(self, other: Extent) -> Extent {
        Extent {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
            west: self.west.min(other.west),
            east: self.east.max(other.east),
        }
    }

    /// The box widened to whole quads: the groups of four words that fill a vector register.
    pub fn in_quads(self) -> Extent {
        Extent { west: Slot(self.west.0 & !3), east: Slot(self.east.0 | 3), ..self }
    }

    pub fn bands(self) -> impl Iterator<Item = Band> {
        self.low.up_to(self.high.above())
    }
}

impl Heading {
    pub fn reversed(self) -> Heading {
        match self {
            Heading::West => Heading::East,
            Heading::East => Heading::West,
        }
    }
}

impl Size {
    /// The band over the cave.
    pub(crate) fn sky(self) -> Band {
        Band(self.rows.div_ceil(64) + 1)
    }

    /// The bands between the floor and the sky, lowest first.
    pub(crate) fn bands(self) -> impl DoubleEndedIterator<Item = Band> {
        Band(1).up_to(self.sky())
    }

    /// How many of the band's 64 rows are inside the cave.
    pub(crate) fn rows_in(self, band: Band) -> usize {
        (self.rows - band.row(0).0).min(64)
    }

    /// How many words a band has. The right wall is thickened to make that a multiple of eight, so
    /// that a band fills whole vectors.
    pub(crate) fn stride(self) -> usize {
        (self.cols + 2 + 7) & !7
    }

    /// How many words the cave has, with its frame.
    pub(crate) fn words(self) -> usize {
        (self.sky().0 + 1) * self.stride()
    }

    /// A cave with nothing but its floor.
    pub(crate) fn bare_floor(self) -> Aligned {
        let mut words = Aligned::zeros(self.words());
        words[self.inside(Band(0))].fill(TOP);
        words
    }

    /// The indices of the band's words, walls left out.
    pub(crate) fn inside(self, band: Band) -> Range<usize> {
        self.at(band, Slot(1)).0..self.at(band, Slot(self.cols + 1)).0
    }

    /// The indices of the band's words from the west of `extent` to its east.
    pub(crate) fn across(self, band: Band, extent: Extent) -> Range<usize> {
        self.at(band, extent.west).0..self.at(band, extent.east).0 + 1
    }

    pub(crate) fn at(self, band: Band, slot: Slot) -> At {
        At(band.0 * self.stride() + slot.0)
    }

    /// The inverse of `at`.
    pub(crate) fn place(self, at: At) -> (Band, Slot) {
        (Band(at.0 / self.stride()), Slot(at.0 % self.stride()))
    }

    /// One cell, as its word and its bit.
    pub(crate) fn cell(self, row: Row, slot: Slot) -> Patch {
        Patch { at: self.at(row.band(), slot), bits: row.bit() }
    }

    /// The slot that is this many columns away, unless the cave has ended by then.
    pub(crate) fn beside(self, slot: Slot, heading: Heading, columns: usize) -> Option<Slot> {
        let slot = slot.0.checked_add_signed(heading as isize * columns as isize)?;
        (slot < self.cols).then_some(Slot(slot))
    }

    /// The line of corners along the wall that a stick with this heading comes from.
    pub(crate) fn wall_behind(self, heading: Heading) -> Slot {
        if heading == Heading::East { Slot(0) } else { Slot(self.cols) }
    }

    /// Whether a line of corners runs along the left or the right wall.
    pub(crate) fn is_at_wall(self, line: At) -> bool {
        [Slot(0), Slot(self.cols)].contains(&self.place(line).1)
    }

    /// The word of the same column in the band above.
    pub(crate) fn above(self, at: At) -> At {
        At(at.0 + self.stride())
    }

    /// The word of the same column in the band below.
    pub(crate) fn below(self, at: At) -> At {
        At(at.0 - self.stride())
    }
}

#[cfg(test)]
mod tests {
    use super::super::drawing::Drawing;
    use super::*;

    #[test]
    fn a_column_is_a_word_between_the_floor_and_the_sky() {
        let cave = Drawing::new(
            "x.
             ..
             xx",
        );
        let bands = [[0, TOP, TOP, 0, 0, 0, 0, 0], [0, 0b101, 0b001, 0, 0, 0, 0, 0], [0; 8]];
        assert_eq!(cave.cave(), bands.concat());
    }

    #[test]
    fn row_64_starts_the_next_band() {
        let size = Size { rows: 65, cols: 2 };
        let [lower, upper] = [63, 64].map(|row| size.cell(Row(row), Col(1).slot()));
        assert_eq!((lower.bits, upper.bits), (TOP, 1));
        assert_eq!(size.above(lower.at), upper.at);
        assert_eq!(size.place(upper.at), (size.sky().below(), Slot(2)));
    }
}
