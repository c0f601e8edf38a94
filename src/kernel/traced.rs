//! The cluster that the skyline has traced, which can fall without leaving the cave.

use super::fall::run_below;
use super::frame::Frame;
use super::grid::{Band, Patch, Row, Size, Slot};
use super::hot::Hot;
use super::region::{Region, Span};
use super::search::RowSearch;
use std::ops::Range;

/// The cut of a column from which nothing is taken, and the top when there is none.
pub const NONE: u32 = u32::MAX;

/// In each column, the mineral from the cut up to the top, less the frame.
#[derive(Clone)]
pub struct Traced {
    pub size: Size,
    /// The lowest row taken, by slot.
    pub cuts: Vec<u32>,
    pub top: u32,
    pub frame: Frame,
    /// The slots that are cut, and the bands in which they are.
    pub slots: Span,
    pub cut_bands: Span,
}

impl Traced {
    pub fn new(size: Size) -> Traced {
        let (cuts, frame) = (vec![NONE; size.stride()], Frame::new(size));
        Traced { size, cuts, top: NONE, frame, slots: Span::EMPTY, cut_bands: Span::EMPTY }
    }

    /// The mineral of a word that may be taken.
    #[inline(always)]
    pub fn unframed(&self, cave: &[u64], at: usize) -> u64 {
        cave[at] & !self.frame.cells.words[at]
    }

    /// For a cell under the top.
    #[inline(always)]
    pub fn may_hold(&self, cell: Patch) -> bool {
        self.cuts[cell.slot.0] as usize <= cell.lowest().0
            && !self.size.touches(&self.frame.cells.words, cell)
    }

    /// The bands that it may reach into.
    #[inline(always)]
    pub fn bands(&self) -> Range<usize> {
        self.cut_bands.start..self.size.bands().min(self.top as usize / 64 + 1)
    }

    /// Whether any of the frame may be in its way.
    #[inline(always)]
    pub fn is_framed(&self) -> bool {
        let near = |band| !self.frame.near(Band(band), self.slots.range()).is_empty();
        self.frame.cells.bands().next().is_some() && self.bands().any(near)
    }

    #[inline(always)]
    pub fn touches_frame(&self, cave: &[u64]) -> bool {
        for band in self.bands().map(Band) {
            let (near, mut touching) = (self.frame.near(band, self.slots.range()), 0);
            let words = &cave[self.size.index(band, Slot(0))..][near.clone()];
            let (cuts, halo) = (&self.cuts[near.clone()], self.frame.halo(band, near));
            for i in 0..words.len() {
                touching |= words[i] & band.rows_from(cuts[i]) & halo(i);
            }
            if touching & !band.rows_from(self.top) != 0 {
                return true;
            }
        }
        false
    }

    /// How far it falls, if `sink` can do that. Only the lowest cell of each column can land, and
    /// others on the frame, but not within one row, since they do not touch it.
    #[inline(always)]
    pub fn distance(&self, beside_hit: Slot, cave: &[u64]) -> Option<usize> {
        let mut least = self.gap(beside_hit, cave, usize::MAX);
        for slot in self.slots.range() {
            if least == 1 {
                break;
            }
            least = self.gap(Slot(slot), cave, least);
        }
        (least == 1 || least < 64 && !self.is_framed()).then_some(least)
    }

    #[inline(always)]
    fn gap(&self, slot: Slot, cave: &[u64], limit: usize) -> usize {
        debug_assert!(self.cuts[slot.0] < self.top, "every slot in the span is cut");
        let cut = Row(self.cuts[slot.0] as usize);
        let taken =
            self.unframed(cave, self.size.index(cut.band(), slot)) & cut.bit().wrapping_neg();
        debug_assert!(taken != 0, "a cut is in the word of its column's lowest cell");
        run_below(self.size, |at| cave[at], cut.band().row(taken.trailing_zeros()), slot, limit)
    }

    /// Lowers it in place. What leaves a word goes into the band below.
    #[inline(always)]
    pub fn sink(&self, hot: Hot, distance: usize, cave: &mut [u64], search: &mut RowSearch) {
        debug_assert!((1..64).contains(&distance), "it sinks by less than a band");
        let (first, cuts) = (Slot(self.slots.start), &self.cuts[self.slots.range()]);
        let (count, top) = (cuts.len(), self.top);
        for band in self.bands().map(Band) {
            let (at, next) = (self.size.index(band, first), Band(band.0.saturating_sub(1)));
            let (below, own) = cave.split_at_mut(at);
            let (own, below) = (&mut own[..count], &mut below[self.size.index(next, first)..]);
            let (frame, under) = (&self.frame.cells.words[at..][..count], !band.rows_from(top));
            let any = if band.0 < self.cut_bands.end || !self.frame.cells.slots(band).is_empty() {
                let rows = move |i: usize| band.rows_from(cuts[i]) & under & !frame[i];
                hot!(hot, lower(own, below, distance, rows))
            } else {
                hot!(hot, lower(own, below, distance, |_| under))
            };
            search.refill(next, first, count);
            search.refill(band, first, count);
            // A cluster is connected, so it ends at the first band that it skips.
            if any == 0 {
                break;
            }
        }
    }

    /// Moves it from `cave` into an empty region, for a fall that `sink` cannot make.
    #[inline(always)]
    pub fn lift(&self, cave: &mut [u64], cluster: &mut Region) {
        let (first, cuts) = (Slot(self.slots.start), &self.cuts[self.slots.range()]);
        for band in self.bands().map(Band) {
            let (at, under) = (self.size.index(band, first), !band.rows_from(self.top));
            let words = cave[at..].iter_mut().zip(&mut cluster.words[at..]);
            let (bounds, mut any) = (cuts.iter().zip(&self.frame.cells.words[at..]), 0);
            for ((word, lifted), (&cut, frame)) in words.zip(bounds) {
                *lifted = *word & band.rows_from(cut) & under & !frame;
                *word ^= *lifted;
                any |= *lifted;
            }
            if any == 0 {
                break;
            }
            cluster.cover(band, first, Slot(self.slots.end - 1));
        }
    }
}

/// Lowers the given rows of each word. `below` is empty under the lowest band. Returns the union
/// of what moved.
#[inline(always)]
fn lower(words: &mut [u64], below: &mut [u64], by: usize, rows: impl Fn(usize) -> u64) -> u64 {
    let (mut any, below) = (0, below.get_mut(..words.len()));
    let mut sink = |word: &mut u64, rows: u64| {
        let taken = *word & rows;
        (*word, any) = (*word ^ taken | taken >> by, any | taken);
        taken << (64 - by)
    };
    if let Some(below) = below {
        for i in 0..words.len() {
            below[i] |= sink(&mut words[i], rows(i));
        }
    } else {
        for (i, word) in words.iter_mut().enumerate() {
            sink(word, rows(i));
        }
    }
    any
}
