//! The quickest way to a large loose cluster: a rectangle whose edges no link crosses.
//!
//! Its bottom edge runs under the higher branch, and its sides are those of the last wide cluster that
//! the skyline traced. All its columns are tested at once, and so is the commonest fall, one row.
//!
//! ```text
//!   x x x x x x x
//!  +-------+
//!  |o o o o| . x      the top: any level without a link, under the first link through a side
//!  |. . . o| . x
//!  |o o o o| . x
//!  +-------+
//!   * . . . . x x     * the hit
//!   x x x x . x x
//! ```

use super::grid::{Band, Row, Size, Slot};
use super::search::RowSearch;
use std::ops::Range;

/// A loose cluster that falls one row: all the mineral in these slots and rows.
pub struct Block {
    pub size: Size,
    pub slots: Range<usize>,
    pub rows: Range<Row>,
}

impl Block {
    /// `slots` must hold one branch of the hit, at or above `bottom`, and no other.
    ///
    /// ```text
    /// column            0 1 1 0 1 0 0 1
    /// links down        0 1 0 0 0 0 0 0     column & column << 1
    /// one row of air    0 0 1 0 0 0 0 0     column & column << 2, where there is no link
    /// ```
    #[inline(always)]
    pub fn find(size: Size, cave: &[u64], slots: Range<usize>, bottom: Row) -> Option<Block> {
        let words = |band: Band| &cave[size.index(band, Slot(0))..][slots.start - 1..slots.end + 1];
        let (mut links, mut gaps) = (1, 0);
        for &word in &words(bottom.band())[1..=slots.len()] {
            links |= word & word << 1;
            gaps |= word & word << 2;
        }
        if links & bottom.bit() != 0 || gaps & (bottom.bit() | bottom.bit() << 1) == 0 {
            return None;
        }

        let through_sides = (bottom.band().0..size.bands()).map(Band).find_map(|band| {
            let (words, last) = (words(band), slots.len());
            let links = words[0] & words[1] | words[last] & words[last + 1];
            let links = links & band.rows_from(bottom.0 as u32);
            (links != 0).then(|| band.row(links.trailing_zeros()))
        });
        let mut top = through_sides.unwrap_or(Row(size.rows));
        while through_sides.is_some() {
            let mut links = 1;
            for &word in &words(top.band())[1..=slots.len()] {
                links |= word & word << 1;
            }
            let levels = !links & (top.bit() | (top.bit() - 1));
            if levels != 0 {
                top = top.band().row(63 - levels.leading_zeros());
                break;
            }
            top = Row(top.band().row(0).0.checked_sub(1).filter(|&row| row > bottom.0)?);
        }
        // The cell that lands, in one of the two lowest rows, must be inside.
        (top.0 > bottom.0 + 1).then_some(Block { size, slots, rows: bottom..top })
    }

    #[inline(always)]
    pub fn rows_in(&self, band: Band) -> u64 {
        band.rows_from(self.rows.start.0 as u32) & !band.rows_from(self.rows.end.0 as u32)
    }

    #[inline(always)]
    pub fn sink(&self, cave: &mut [u64], search: &mut RowSearch) {
        let (size, slots) = (self.size, self.slots.clone());
        debug_assert!(self.rows.start.0 % 64 != 0, "the lowest row stays in its band");
        for band in (self.rows.start.band().0..size.bands()).map(Band) {
            let (rows, from_above) = (self.rows_in(band), self.rows_in(Band(band.0 + 1)) << 63);
            let (words, above) = cave[size.index(band, Slot(0))..].split_at_mut(size.stride());
            let (words, mut any) = (&mut words[slots.clone()], 0);
            search.refill(band, Slot(slots.start), slots.len());
            if from_above == 0 {
                words.iter_mut().for_each(|word| *word = *word & !rows | (*word & rows) >> 1);
                break;
            }
            for (word, &above) in words.iter_mut().zip(&above[slots.clone()]) {
                *word = *word & !rows | (*word & rows) >> 1 | above << 63;
                any |= above;
            }
            if any == 0 {
                break;
            }
        }
    }
}
