//! The record of what fell, for callers that ask for one.
//!
//! A cluster's cells are kept as *strips*: runs of words that lie side by side in one band. A
//! cluster that a hit frees is recorded by copying the box of words round it, one strip to a band,
//! with no look at what the words hold. So a strip may have empty words.
//!
//! ```text
//! band 2    . [0 a a 0] . .      two strips of four words
//! band 1    . [a a 0 a] . .      a: a word with cells of the cluster
//! ```

use super::grid::{Band, Col, Extent, Patch, Row, Size, Slot};

/// The clusters that fell, in the order of their landing. It is `None` if nobody is asking.
pub type Report = Option<Vec<Fallen>>;

/// A cluster that fell.
#[derive(Clone, PartialEq, Eq)]
pub struct Fallen {
    /// Where its minerals were before the fall.
    pub cells: CellSet,
    /// How many rows it fell.
    pub distance: usize,
}

/// Some cells of a cave. Two sets are equal if they have the same cells, whatever their strips.
#[derive(Clone)]
pub struct CellSet {
    /// A small cluster has only this strip, and so needs no memory for a list of them.
    first_strip: Strip,
    /// Strips are sorted by band, and then from the west. No two overlap.
    later_strips: Vec<Strip>,
    /// The words of all the strips, end to end.
    words: Vec<u64>,
}

/// The place of a run of words in the cave.
#[derive(Clone, Copy)]
struct Strip {
    band: Band,
    west: Slot,
    len: usize,
}

/// The cells that a set has in one word of the cave. There is at least one.
#[derive(Clone, Copy, PartialEq)]
pub struct Piece {
    pub band: Band,
    pub col: Col,
    pub bits: u64,
}

impl CellSet {
    /// Copies a box out of `words`, which are laid out like the cave.
    pub fn from_box(size: Size, words: &[u64], extent: Extent) -> CellSet {
        // The box may reach into the floor's band, where no cluster has a cell.
        let extent = Extent { low: extent.low.max(Band(1)), ..extent };
        let len = size.across(extent.low, extent).len();
        let strip = |band| Strip { band, west: extent.west, len };
        let mut copy = Vec::with_capacity((extent.high.0 - extent.low.0 + 1) * len);
        for band in extent.bands() {
            copy.extend_from_slice(&words[size.across(band, extent)]);
        }
        let later_strips = extent.low.above().up_to(extent.high.above()).map(strip).collect();
        CellSet { first_strip: strip(extent.low), later_strips, words: copy }
    }

    /// Gathers patches, which may come in any order and share words. There must be at least one.
    pub fn from_patches(size: Size, patches: &mut [Patch]) -> CellSet {
        patches.sort_unstable_by_key(|patch| patch.at);
        // A wall lies between two bands, so words with consecutive indices are in the same band.
        let runs = patches.chunk_by(|patch, next| next.at.0 - patch.at.0 <= 1);
        let mut words = vec![];
        let mut strips = runs.map(|run| {
            let (band, west) = size.place(run[0].at);
            let start = words.len();
            for same_word in run.chunk_by(|patch, next| patch.at == next.at) {
                words.push(same_word.iter().fold(0, |bits, patch| bits | patch.bits));
            }
            Strip { band, west, len: words.len() - start }
        });
        let first_strip = strips.next().expect("there is a patch");
        let later_strips = strips.collect();
        CellSet { first_strip, later_strips, words }
    }

    /// How many cells the set has.
    pub fn count(&self) -> usize {
        super::vector::count_ones(&self.words)
    }

    /// The words that hold cells, band by band from the floor, and from the west within a band.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.strips_with_words().flat_map(|(Strip { band, west, .. }, words)| {
            let occupied = (west.0..).zip(words).filter(|&(_, &bits)| bits != 0);
            occupied.map(move |(slot, &bits)| Piece { band, col: Slot(slot).col(), bits })
        })
    }

    /// The lowest cell, and the leftmost of those.
    pub fn lowest(&self) -> Option<(Row, Col)> {
        let mut pieces = self.pieces();
        let first = pieces.next()?;
        let in_same_band = pieces.take_while(|piece| piece.band == first.band);
        Some(in_same_band.map(Piece::lowest).fold(first.lowest(), Ord::min))
    }

    /// Flips the cell of the cave that is `distance` rows under each cell of the set.
    pub fn toggle_lowered(&self, size: Size, cave: &mut [u64], distance: usize) {
        let bands = distance / 64;
        let rows = distance % 64;
        // No cell goes under the floor, so any lower strips are empty.
        for (strip, words) in self.strips_with_words().filter(|(strip, _)| strip.band.0 > bands) {
            let start = size.at(Band(strip.band.0 - bands), strip.west);
            for (word, cells) in cave[start.0..].iter_mut().zip(words) {
                *word ^= cells >> rows;
            }
            if rows > 0 {
                for (word, cells) in cave[size.below(start).0..].iter_mut().zip(words) {
                    *word ^= cells << (64 - rows);
                }
            }
        }
    }

    /// Boxes that hold all of the cells between them.
    pub fn extents(&self) -> impl Iterator<Item = Extent> {
        self.strips().map(|Strip { band, west, len }| Extent {
            low: band,
            high: band,
            west,
            east: Slot(west.0 + len - 1),
        })
    }

    fn strips(&self) -> impl Iterator<Item = Strip> {
        std::iter::once(self.first_strip).chain(self.later_strips.iter().copied())
    }

    fn strips_with_words(&self) -> impl Iterator<Item = (Strip, &[u64])> {
        let mut rest = &self.words[..];
        self.strips().map(move |strip| {
            let (words, later) = rest.split_at(strip.len);
            rest = later;
            (strip, words)
        })
    }
}

impl PartialEq for CellSet {
    fn eq(&self, other: &CellSet) -> bool {
        self.pieces().eq(other.pieces())
    }
}

impl Eq for CellSet {}

impl Piece {
    /// The lowest of the piece's cells.
    pub fn lowest(self) -> (Row, Col) {
        (self.band.row(self.bits.trailing_zeros()), self.col)
    }
}

#[cfg(test)]
mod tests {
    use super::super::drawing::Drawing;
    use super::super::grid::At;
    use super::*;

    const RING: &str = ".aaaa.
                        .a..a.
                        .a.aa.
                        ......";

    /// The cells marked `a`, from a box that takes in the floor and the walls.
    fn boxed(drawing: &Drawing) -> CellSet {
        let size = drawing.size;
        let east = Slot(size.cols + 1);
        let everything = Extent { low: Band(0), high: size.sky(), west: Slot(0), east };
        CellSet::from_box(size, &drawing.only("a"), everything)
    }

    /// The cells marked `a`, from a patch for each cell, last first.
    fn gathered(drawing: &Drawing) -> CellSet {
        let mut patches = vec![];
        for (index, word) in drawing.only("a").into_iter().enumerate().rev() {
            let cells = super::super::word::ones(word);
            patches.extend(cells.map(|bit| Patch { at: At(index), bits: 1 << bit }));
        }
        CellSet::from_patches(drawing.size, &mut patches)
    }

    #[test]
    fn a_box_and_patches_of_the_same_cells_are_equal() {
        for height in 0..130 {
            let drawing = Drawing::new(RING).on_pillars(height);
            assert!(boxed(&drawing) == gathered(&drawing));
            assert!(boxed(&drawing) != gathered(&Drawing::new(RING).on_pillars(height + 1)));
            for set in [boxed(&drawing), gathered(&drawing)] {
                assert_eq!(set.count(), 9);
                assert_eq!(set.lowest(), Some((Row(height + 1), Col(1))));
            }
        }
    }

    #[test]
    fn a_set_can_be_toggled_at_any_distance_below() {
        let drawing = Drawing::new(RING).on_pillars(130);
        for distance in 0..=130 {
            let mut expected = Drawing::new(RING).on_pillars(130 - distance).only("a");
            expected.resize(drawing.size.words(), 0);
            for set in [boxed(&drawing), gathered(&drawing)] {
                let mut words = drawing.only("");
                set.toggle_lowered(drawing.size, &mut words, distance);
                assert_eq!(words, expected);
            }
        }
    }
}
