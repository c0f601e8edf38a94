//! A set of cells laid out like the cave. It knows which words it has used, so that visiting
//! or clearing it costs what it holds, not what the cave holds.

use super::grid::{Band, Patch, Size, Slot};
#[allow(unused_imports)] // Edition 2018 needs it.
use std::convert::TryInto;
use std::iter::Map;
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

    /// The range, widened to whole quads.
    pub fn quads(self) -> Range<usize> {
        self.range().start & !3..(self.end + 3) & !3
    }
}

/// Four neighbouring words, which fit one vector. Loops over whole quads need no remainder, which
/// would cost a small cluster more than the loop itself.
pub type Quad = [u64; 4];

#[inline(always)]
pub fn quads(words: &mut [u64]) -> impl Iterator<Item = &mut Quad> {
    words.chunks_exact_mut(4).map(|quad| quad.try_into().expect("four words"))
}

#[inline(always)]
pub fn combine(a: Quad, b: Quad, op: impl Fn(u64, u64) -> u64) -> Quad {
    [op(a[0], b[0]), op(a[1], b[1]), op(a[2], b[2]), op(a[3], b[3])]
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
    pub fn bands(&self) -> Map<Range<usize>, fn(usize) -> Band> {
        self.bands.range().map(Band)
    }

    /// The band's slots in use, in whole quads.
    pub fn slots(&self, band: Band) -> Range<usize> {
        self.slots[band.0].quads()
    }

    /// How many words are in use.
    pub fn area(&self) -> usize {
        self.bands().map(|band| self.slots(band).len()).sum()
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

    /// Moves the mineral in these cells out of `cave`, and keeps only that.
    #[inline(always)]
    pub fn lift_from(&mut self, cave: &mut [u64]) {
        for band in self.bands() {
            let used = self.indices(band);
            for (quad, lifted) in quads(&mut cave[used.clone()]).zip(quads(&mut self.words[used])) {
                *lifted = combine(*quad, *lifted, |word, lifted| word & lifted);
                *quad = combine(*quad, *lifted, |word, lifted| word ^ lifted);
            }
        }
    }

    /// Hands over each band's words in use, and their first slot, to be taken and left zero.
    #[inline(always)]
    pub fn drain(&mut self, mut take: impl FnMut(Band, Slot, &mut [u64])) {
        for band in self.bands() {
            let used = self.indices(band);
            take(band, Slot(self.slots(band).start), &mut self.words[used]);
            self.slots[band.0] = Span::EMPTY;
        }
        self.bands = Span::EMPTY;
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.drain(|_, _, words| words.fill(0));
    }
}
