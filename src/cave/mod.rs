//! The cave: a grid of minerals, stored as one bitset for each column.
//!
//! A column is cut into *words* of 64 rows, with the lowest row at bit 0. A *band* is the same 64
//! rows of every column. The words are stored band after band, inside a frame of empty walls, an
//! empty sky and a floor that counts as mineral. `kernel::grid` has a diagram of that layout.

mod column;
mod text;

pub use column::Column;
pub(crate) use text::CaveBuilder;

use crate::kernel::aligned::Aligned;
use crate::kernel::grid::Band;
use crate::kernel::standing;
use crate::kernel::word::ones;
use crate::{Col, Error, Row, Size};
use bitvec::prelude::{BitOrder, BitSlice, BitStore, BitVec, Lsb0};
use std::fmt;
use std::hash::{Hash, Hasher};

/// The most rows, and the most columns, that a cave may have.
pub(crate) const MAX_SIDE: usize = 1_000_000;
/// The most cells that a cave may have.
pub(crate) const MAX_CELLS: usize = 1 << 30;

/// A grid of minerals. It prints as the puzzle draws it, top row first, and parses from that.
///
/// Each column is a bitset with its lowest row at bit 0. The cave keeps all of them in one
/// [`BitVec`], interleaved 64 rows at a time, and [`Game`](crate::Game) plays on the raw words of
/// that vector.
///
/// ```
/// use mineral::{Cave, Col, Row, Size};
///
/// let stairs = Cave::from_fn(Size { rows: 2, cols: 3 }, |row, col| row.0 < col.0)?;
/// assert_eq!(stairs.to_string(), "..x\n.xx\n");
/// assert!(stairs.get(Row(0), Col(1)));
/// assert!(stairs.column(Col(2)).words().eq([0b11]));
/// # Ok::<(), mineral::Error>(())
/// ```
pub struct Cave {
    size: Size,
    /// A few words of padding, and then the cave in its frame. Every bit outside the cave is zero,
    /// except for the floor.
    bits: BitVec<u64, Lsb0>,
    /// How many words of padding there are. They align the rest for vector instructions.
    padding: usize,
}

/// The row and the column of a cell.
pub type Cell = (Row, Col);

impl Size {
    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).rev().flat_map(move |y| (0..self.cols).map(move |x| (Row(y), Col(x))))
    }

    /// Fails if no cave may have this size.
    pub(crate) fn check_limits(self) -> Result<(), Error> {
        let sides = 1..=MAX_SIDE;
        if !sides.contains(&self.rows) || !sides.contains(&self.cols) {
            let reason = format!("a cave has 1 to {MAX_SIDE} rows and columns, not {self}");
            return Err(Error::refused(reason));
        }
        if self.rows * self.cols > MAX_CELLS {
            let reason = format!("{self} is past the limit of {MAX_CELLS} (2^30) cells");
            return Err(Error::refused(reason));
        }
        Ok(())
    }
}

impl Row {
    /// The row at a height as the input writes it. Height 1 is the lowest row, and 0 is no row.
    ///
    /// ```
    /// # use mineral::Row;
    /// assert_eq!([0, 1, 5].map(Row::from_height), [None, Some(Row(0)), Some(Row(4))]);
    /// ```
    pub fn from_height(height: usize) -> Option<Row> {
        height.checked_sub(1).map(Row)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl Cave {
    /// A cave with no mineral.
    ///
    /// ```
    /// use mineral::{Cave, Col, Row, Size};
    ///
    /// let mut cave = Cave::new(Size { rows: 2, cols: 3 })?;
    /// cave.set(Row(0), Col(1), true);
    /// assert_eq!(cave.to_string(), "...\n.x.\n");
    /// # Ok::<(), mineral::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a side is 0 or over 1,000,000, or there are over 2^30 cells.
    pub fn new(size: Size) -> Result<Cave, Error> {
        size.check_limits()?;
        Ok(Cave::bare(size))
    }

    /// A cave with mineral wherever `is_mineral` says. The function is called row by row from the
    /// floor up, and from left to right.
    ///
    /// # Errors
    /// If a side is 0 or over 1,000,000, or there are over 2^30 cells.
    pub fn from_fn(
        size: Size,
        mut is_mineral: impl FnMut(Row, Col) -> bool,
    ) -> Result<Cave, Error> {
        let mut cave = Cave::new(size)?;
        let words = cave.words_mut();
        for row in (0..size.rows).map(Row) {
            for (col, word) in words[size.inside(row.band())].iter_mut().enumerate() {
                *word |= row.bit() * u64::from(is_mineral(row, Col(col)));
            }
        }
        Ok(cave)
    }

    /// A cave with these columns, from the left. Each is a bit vector or a bit slice with the
    /// lowest row at index 0. This is the inverse of [`Column::to_bitvec`].
    ///
    /// ```
    /// use mineral::bitvec::prelude::*;
    /// use mineral::{Cave, Col};
    ///
    /// let cave = Cave::from_columns(&[bits![1, 1, 0], bits![0, 1, 1]])?;
    /// assert_eq!(cave.to_string(), ".x\nxx\nx.\n");
    ///
    /// let swapped = [Col(1), Col(0)].map(|col| cave.column(col).to_bitvec());
    /// assert_eq!(Cave::from_columns(&swapped)?.to_string(), "x.\nxx\n.x\n");
    /// # Ok::<(), mineral::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the columns differ in length, or [`Cave::new`] refuses the size.
    pub fn from_columns<T: BitStore, O: BitOrder>(
        columns: &[impl AsRef<BitSlice<T, O>>],
    ) -> Result<Cave, Error> {
        let rows = columns.first().map_or(0, |first| first.as_ref().len());
        let mut cave = Cave::new(Size { rows, cols: columns.len() })?;
        for (index, column) in columns.iter().enumerate() {
            let column = column.as_ref();
            if column.len() != rows {
                return Err(Error::refused(format!(
                    "the column at index {index} has length {}, but the first has length {rows}",
                    column.len()
                )));
            }
            for (band, cells) in cave.size.bands().zip(column.chunks(64)) {
                let start = cave.bit_index(band.row(0), Col(index));
                cave.bits[start..start + cells.len()].clone_from_bitslice(cells);
            }
        }
        Ok(cave)
    }

    /// How high and wide the cave is.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether the cell holds mineral. Outside the cave, none does.
    #[inline]
    pub fn get(&self, row: Row, col: Col) -> bool {
        self.contains(row, col) && self.bits[self.bit_index(row, col)]
    }

    /// Fills or empties a cell.
    ///
    /// # Panics
    /// If the cell is outside the cave.
    #[inline]
    pub fn set(&mut self, row: Row, col: Col, mineral: bool) {
        assert!(self.contains(row, col), "{row:?}, {col:?} is outside a cave of {}", self.size);
        let index = self.bit_index(row, col);
        self.bits.set(index, mineral);
    }

    /// How many cells hold mineral.
    pub fn minerals(&self) -> usize {
        self.bits_of_bands().count_ones()
    }

    /// A column as a bitset.
    ///
    /// # Panics
    /// If the column is outside the cave.
    pub fn column(&self, col: Col) -> Column<'_> {
        assert!(col.0 < self.size.cols, "{col:?} is outside a cave of {}", self.size);
        Column::new(self, col)
    }

    /// A copy of the cave without the clusters that do not stand on the floor.
    ///
    /// ```
    /// let cave: mineral::Cave = ".x\nx.".parse()?;
    /// assert_eq!(cave.without_floating().to_string(), "..\nx.\n");
    /// # Ok::<(), mineral::Error>(())
    /// ```
    #[must_use]
    pub fn without_floating(&self) -> Cave {
        Cave::from_words(self.size, standing::ground(self.size, self.words()))
    }

    /// As [`Cave::new`], for a size that is known to be within the limits.
    pub(crate) fn bare(size: Size) -> Cave {
        Cave::from_words(size, size.bare_floor())
    }

    /// A cave with mineral in just the cells in which this cave and `other` differ. The two must
    /// have the same size.
    pub(crate) fn difference(&self, other: &Cave) -> Cave {
        assert_eq!(self.size, other.size, "only caves of one size can be compared");
        let mut difference = self.clone();
        let bands = difference.range_of_bands();
        difference.bits[bands] ^= other.bits_of_bands();
        difference
    }

    /// The cells that hold mineral: band by band from the floor, then from the left, then upward.
    pub(crate) fn mineral_cells(&self) -> impl Iterator<Item = Cell> {
        self.size.bands().flat_map(move |band| {
            let words = self.words()[self.size.inside(band)].iter().enumerate();
            words.flat_map(move |(x, &word)| ones(word).map(move |bit| (band.row(bit), Col(x))))
        })
    }

    /// The cave's mirror image, with left and right swapped.
    pub(crate) fn mirrored(mut self) -> Cave {
        let size = self.size;
        for band in size.bands() {
            self.words_mut()[size.inside(band)].reverse();
        }
        self
    }

    /// The raw words of the cave in its frame, as the kernel takes them.
    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        &self.bits.as_raw_slice()[self.padding..]
    }

    /// As [`Cave::words`]. The caller must leave the frame as it is.
    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.bits.as_raw_mut_slice()[self.padding..]
    }

    /// Takes over words that are already in their frame, without copying them.
    fn from_words(size: Size, words: Aligned) -> Cave {
        let padding = words.padding();
        Cave { size, bits: BitVec::from_vec(words.into_padded_vec()), padding }
    }

    #[inline]
    fn contains(&self, row: Row, col: Col) -> bool {
        row.0 < self.size.rows && col.0 < self.size.cols
    }

    /// The index in `bits` of a cell of the cave.
    #[inline]
    fn bit_index(&self, row: Row, col: Col) -> usize {
        let word = self.padding + self.size.at(row.band(), col.slot()).0;
        word * 64 + row.0 % 64
    }

    /// The indices in `bits` of the bands between the floor and the sky.
    fn range_of_bands(&self) -> std::ops::Range<usize> {
        let start_of = |band: Band| (self.padding + band.0 * self.size.stride()) * 64;
        start_of(Band(1))..start_of(self.size.sky())
    }

    /// The bands between the floor and the sky. A bit is set there only for a mineral.
    fn bits_of_bands(&self) -> &BitSlice<u64, Lsb0> {
        &self.bits[self.range_of_bands()]
    }
}

// A copy lies at another address and so needs other padding. That is why `Clone`, `PartialEq` and
// `Hash` go through `words`, and are not derived.

impl Clone for Cave {
    fn clone(&self) -> Cave {
        Cave::from_words(self.size, Aligned::copy_of(self.words()))
    }
}

impl PartialEq for Cave {
    fn eq(&self, other: &Cave) -> bool {
        self.size == other.size && self.words() == other.words()
    }
}

impl Eq for Cave {}

impl Hash for Cave {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.size.hash(state);
        self.words().hash(state);
    }
}

impl fmt::Debug for Cave {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Cave {}\n{self}", self.size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_difference_has_just_the_cells_that_differ() {
        for size in [Size { rows: 1, cols: 1 }, Size { rows: 130, cols: 7 }] {
            let thirds = Cave::from_fn(size, |row, col| (row.0 + col.0) % 3 == 0).unwrap();
            let fifths = Cave::from_fn(size, |row, col| (row.0 * col.0) % 5 == 1).unwrap();
            let differs = |row, col| thirds.get(row, col) != fifths.get(row, col);
            let difference = thirds.difference(&fifths);
            assert_eq!(difference, Cave::from_fn(size, differs).unwrap());

            let mut expected: Vec<Cell> = size.cells().filter(|&(y, x)| differs(y, x)).collect();
            expected.sort_by_key(|&(row, col)| (row.band(), col, row));
            assert_eq!(difference.mineral_cells().collect::<Vec<_>>(), expected);
        }
    }

    #[test]
    fn every_copy_is_aligned_for_vector_instructions() {
        let caves: Vec<Cave> = (1..50).map(|cols| Cave::bare(Size { rows: 1, cols })).collect();
        for cave in caves.iter().chain(&caves.clone()) {
            assert_eq!(cave.words().as_ptr().addr() % 32, 0);
        }
    }
}
