//! Mineral that was seen to stand over a loose cluster, and that the skyline therefore leaves.
//!
//! It is a hint, and may be out of date: if what is traced touches it, it is forgotten.
//!
//! ```text
//!   F F F F F x
//!   . . . F F x      o a cluster that had to be found by a flood
//!   o o . . . x      F the frame: the rest, above the lowest o of each column
//!   o o o o . x
//! ```

use super::grid::{Band, Size, Slot};
use super::region::{Region, Span};
use std::ops::Range;

#[derive(Clone)]
pub struct Frame {
    pub cells: Region,
}

impl Frame {
    pub fn new(size: Size) -> Frame {
        Frame { cells: Region::new(size) }
    }

    /// Learns what stands among a lifted cluster, and forgets what has come loose with it.
    pub fn learn(&mut self, cluster: &Region, rest: &[u64]) {
        let (size, mut slots) = (cluster.size, Span::EMPTY);
        // A cluster is connected, so none of its bands is empty.
        for used in cluster.bands().map(|band| cluster.slots(band)) {
            slots.cover(used.start, used.end - 1);
        }
        for slot in slots.range().map(Slot) {
            let mut over = 0u64;
            for band in cluster.bands() {
                let at = size.index(band, slot);
                let own = cluster.words[at] | over >> 63;
                over = own | own.wrapping_neg();
                self.cells.words[at] = self.cells.words[at] & !over | rest[at] & over;
                if rest[at] & over != 0 {
                    self.cells.cover(band, slot, slot);
                }
            }
        }
    }

    /// Those of `slots` in which the band may hold or touch a cell of the frame.
    #[inline(always)]
    pub fn near(&self, band: Band, slots: Range<usize>) -> Range<usize> {
        let mut near = Span::EMPTY;
        for band in band.0.saturating_sub(1)..self.cells.size.bands().min(band.0 + 2) {
            let used = self.cells.slots(Band(band));
            if !used.is_empty() {
                near.cover(used.start.saturating_sub(1), used.end);
            }
        }
        let end = near.end.clamp(slots.start, slots.end);
        near.start.max(slots.start).min(end)..end
    }

    /// By place among `slots`, the cells of the band that share a side with the frame, but are not
    /// of it. A band that is missing is stood in for by this one, which can only add cells.
    #[inline(always)]
    pub fn halo(&self, band: Band, slots: Range<usize>) -> impl Fn(usize) -> u64 + '_ {
        let (size, count) = (self.cells.size, slots.len());
        let from = |at: usize| &self.cells.words[at..][..count];
        let at = size.index(band, Slot(slots.start));
        let below = from(if band.0 > 0 { at - size.stride() } else { at });
        let above = from(if band.0 + 1 < size.bands() { at + size.stride() } else { at });
        let (west, own, east) = (from(at - 1), from(at), from(at + 1));
        let upright = move |i: usize| own[i] << 1 | own[i] >> 1 | below[i] >> 63 | above[i] << 63;
        move |i| (west[i] | east[i] | upright(i)) & !own[i]
    }
}
