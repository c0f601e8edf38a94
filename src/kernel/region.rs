//! A set of cells laid out like the cave. It knows which words it has used, so that visiting
//! or clearing it costs what it holds, not what the cave holds.

use super::grid::{Band, Patch, Size, Slot};
use std::ops::Range;

/// The numbers `start..end`, grown to cover whatever is added.
#[derive(Clone, Copy)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub const EMPTY: Span = Span { start: usize::MAX, end: 0 };

    /// Covers `a`, `b` and everything between.
    pub fn cover(&mut self, a: usize, b: usize) {
        self.start = self.start.min(a.min(b));
        self.end = self.end.max(a.max(b) + 1);
    }

    pub fn range(self) -> Range<usize> {
        self.start.min(self.end)..self.end
    }
}

#[derive(Clone)]
pub struct Region {
    pub size: Size,
    pub words: Vec<u64>,
    /// The slots in use, band by band.
    slots: Vec<Span>,
    bands: Span,
}

impl Region {
    pub fn new(size: Size) -> Region {
        let (words, slots) = (vec![0; size.words()], vec![Span::EMPTY; size.bands()]);
        Region { size, words, slots, bands: Span::EMPTY }
    }

    /// Notes that the band's words from `a` to `b`, in either order, are in use.
    #[inline(always)]
    pub fn cover(&mut self, band: Band, a: Slot, b: Slot) {
        self.bands.cover(band.0, band.0);
        self.slots[band.0].cover(a.0, b.0);
    }

    /// The bands in use, lowest first.
    pub fn bands(&self) -> impl Iterator<Item = Band> {
        self.bands.range().map(Band)
    }

    pub fn slots(&self, band: Band) -> Range<usize> {
        self.slots[band.0].range()
    }

    /// The indices of the band's words in use.
    pub fn indices(&self, band: Band) -> Range<usize> {
        let slots = self.slots(band);
        self.size.index(band, Slot(slots.start))..self.size.index(band, Slot(slots.end))
    }

    /// The words that hold anything, in the order of memory.
    pub fn patches(&self) -> impl Iterator<Item = Patch> + '_ {
        self.bands().flat_map(move |band| {
            let words = self.slots(band).zip(&self.words[self.indices(band)]);
            let patches = words.map(move |(slot, &bits)| Patch { band, slot: Slot(slot), bits });
            patches.filter(|patch| patch.bits != 0)
        })
    }

    /// Removes these cells from `cave`.
    #[inline(always)]
    pub fn lift_from(&self, cave: &mut [u64]) {
        for band in self.bands() {
            let used = self.indices(band);
            for (word, lifted) in cave[used.clone()].iter_mut().zip(&self.words[used]) {
                *word &= !lifted;
            }
        }
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        for band in self.bands.range().map(Band) {
            let used = self.indices(band);
            self.words[used].fill(0);
            self.slots[band.0] = Span::EMPTY;
        }
        self.bands = Span::EMPTY;
    }
}
