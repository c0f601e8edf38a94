//! Finds the first mineral in a row without walking the whole row.
//!
//! Above a wide band stands a tree of summaries. Each is a word with a one for every row that
//! *may* have mineral in the 128 words under it. A search that comes back empty clears that
//! row's bit, and a landing sets the summaries above it to all ones again.
//!
//! ```text
//! summaries    0           1           1          one row's bits, four words to a summary
//! words     0 0 0 0     0 0 0 0     0 1 1 0
//!           skipped     cleared       ^ hit
//! ```

use super::grid::{Extent, Row, Side, Size, Slot};
use super::isa::{Isa, Quad};
use std::num::NonZeroU32;

/// How many words, or summaries on the level below, one summary covers.
const FAN_OUT: usize = 128;

/// The summaries at one height of the tree, band after band.
#[derive(Clone)]
struct Level {
    /// How many summaries each band has.
    width: usize,
    words: Vec<u64>,
}

/// Finds where sticks hit, and keeps the summaries that make that quick.
#[derive(Clone)]
pub struct Sticks {
    size: Size,
    /// The levels of the tree, lowest first. A narrow cave has none.
    levels: Vec<Level>,
}

impl Sticks {
    pub fn new(size: Size) -> Sticks {
        let mut levels = vec![];
        let mut width = size.stride();
        while width > FAN_OUT {
            width = width.div_ceil(FAN_OUT).next_multiple_of(8);
            levels.push(Level { width, words: vec![!0; width * size.sky().0] });
        }
        Sticks { size, levels }
    }

    /// The slot of the first mineral in `row`, as seen from `side`.
    #[inline(always)]
    pub fn first_mineral(
        &mut self,
        isa: impl Isa,
        cave: &[u64],
        row: Row,
        side: Side,
    ) -> Option<Slot> {
        if row.0 >= self.size.rows {
            return None;
        }
        let words = &cave[self.size.at(row.band(), Slot(0)).0..][..self.size.stride()];
        if self.levels.is_empty() {
            scan(isa, words, row, side).map(Slot)
        } else {
            descend(isa, &mut self.levels, words, 0, row, side).map(Slot)
        }
    }

    /// Takes note that mineral may have come into this box, by setting its summaries to all ones.
    #[inline(always)]
    pub fn refill(&mut self, landing: Extent) {
        let mut west = landing.west.0;
        let mut east = landing.east.0;
        for level in &mut self.levels {
            west /= FAN_OUT;
            east /= FAN_OUT;
            for band in landing.bands() {
                level.words[band.0 * level.width..][west..=east].fill(!0);
            }
        }
    }
}

/// Searches under one group of `FAN_OUT` summaries on the top level of `tree`, or in that group of
/// the band's `words` if the tree is empty. Returns the index in `words` of the hit.
fn descend(
    isa: impl Isa,
    tree: &mut [Level],
    words: &[u64],
    group: usize,
    row: Row,
    side: Side,
) -> Option<usize> {
    let within = |width: usize| width.min(group * FAN_OUT)..width.min((group + 1) * FAN_OUT);
    let Some((level, lower)) = tree.split_last_mut() else {
        let at = hot!(isa, scan(isa, &words[within(words.len())], row, side))?;
        return Some(group * FAN_OUT + at);
    };
    let summaries = &mut level.words[row.band().0 * level.width..][within(level.width)];
    loop {
        let at = hot!(isa, scan(isa, summaries, row, side))?;
        match descend(isa, lower, words, group * FAN_OUT + at, row, side) {
            None => summaries[at] &= !row.bit(),
            hit => return hit,
        }
    }
}

/// The index of the word nearest to `side` that has the row's bit. Eight words are tested at once.
#[inline(always)]
fn scan(isa: impl Isa, words: &[u64], row: Row, side: Side) -> Option<usize> {
    let eights = words.as_chunks().0.as_chunks().0.iter().enumerate();
    if side == Side::Left {
        for (index, eight) in eights {
            if let Some(hits) = in_row(isa, eight, row) {
                return Some(8 * index + hits.trailing_zeros() as usize);
            }
        }
    } else {
        for (index, eight) in eights.rev() {
            if let Some(hits) = in_row(isa, eight, row) {
                return Some(8 * index + hits.ilog2() as usize);
            }
        }
    }
    None
}

/// A bit for each of eight words that has the row's bit, with the westmost at bit 0. Returns `None`
/// if none of them has it.
#[inline(always)]
fn in_row(isa: impl Isa, [west, east]: &[[u64; 4]; 2], row: Row) -> Option<NonZeroU32> {
    let west = isa.load(west);
    let east = isa.load(east);
    if ((west | east) & isa.load(&[row.bit(); 4])).is_empty() {
        return None;
    }
    let to_top = 63 - row.0 % 64;
    NonZeroU32::new((west << to_top).top_bits() | (east << to_top).top_bits() << 4)
}

#[cfg(test)]
mod tests {
    use super::super::drawing::Drawing;
    use super::super::grid::Band;
    use super::super::isa::Portable;
    use super::*;

    #[test]
    fn a_stick_stops_at_the_first_mineral_in_a_cave_of_any_width() {
        for margin in (0..20).chain([125, 126, 127, 20_000]) {
            let rows = [".....", ".x.x.", "xxxxx"].map(|row| ".".repeat(margin) + row);
            let drawing = Drawing::new(&rows.join(" "));
            let mut sticks = Sticks::new(drawing.size);
            let cave = drawing.cave();
            let mut hit = |row, side| sticks.first_mineral(Portable, &cave, Row(row), side);
            assert_eq!(hit(1, Side::Left), Some(Slot(margin + 2)));
            assert_eq!(hit(1, Side::Right), Some(Slot(margin + 4)));
            assert_eq!([hit(2, Side::Left), hit(2, Side::Right), hit(3, Side::Left)], [None; 3]);
        }
    }

    #[test]
    fn a_row_that_was_empty_is_searched_again_after_a_landing() {
        let size = Size { rows: 1, cols: 20_000 };
        let mut sticks = Sticks::new(size);
        let mut cave = size.bare_floor();
        let slot = Slot(17_000);
        assert_eq!(sticks.first_mineral(Portable, &cave, Row(0), Side::Left), None);
        size.cell(Row(0), slot).toggle(&mut cave);
        sticks.refill(Extent { low: Band(1), high: Band(1), west: slot, east: slot });
        assert_eq!(sticks.first_mineral(Portable, &cave, Row(0), Side::Left), Some(slot));
    }
}
