//! Finds the *cuts* of a hit: the places at which breaking the mineral may part two pieces.
//!
//! The stick came through air, so the hit links up to three *branches* of mineral: up, ahead and
//! down. Each of its two far corners is a *cut* if it has a branch on both sides, and no fourth
//! cell there links them. Most hits have no cut, and then nothing comes loose.
//!
//! ```text
//!        U .         x x        x .        x .
//!   -->  H A         H x        H x        H x
//!        D .         x x        x x        x .
//!                    none       upper      both
//! ```

use super::grid::{At, Heading, Patch, Row, Size, Slot};

/// The mineral that a stick has reached.
#[derive(Clone, Copy)]
pub struct Hit {
    pub row: Row,
    pub slot: Slot,
    pub heading: Heading,
}

/// A far corner of the hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cut {
    /// The corner that parts `U` from `A` and `D`.
    Upper,
    /// The corner that parts `A` from `D`. It is searched after the upper one.
    Lower,
}

/// Which cells near a hit are mineral, as the bits `UP`, `LEVEL` and `DOWN` of two words. The floor
/// counts as mineral.
#[derive(Clone, Copy)]
pub struct Neighbours {
    /// The hit's own column.
    own: u64,
    /// The column ahead of the hit.
    next: u64,
}

const UP: u64 = 0b100;
const LEVEL: u64 = 0b010;
const DOWN: u64 = 0b001;

impl Hit {
    pub fn cell(self, size: Size) -> Patch {
        size.cell(self.row, self.slot)
    }

    pub fn up(self, size: Size) -> Patch {
        size.cell(self.row.above(), self.slot)
    }

    pub fn ahead(self, size: Size) -> Patch {
        Patch { at: self.cell(size).at.step(self.heading), bits: self.row.bit() }
    }

    pub fn down(self, size: Size) -> Patch {
        let Patch { at, bits } = self.cell(size);
        Patch { at: if bits == 1 { size.below(at) } else { at }, bits: bits.rotate_right(1) }
    }

    /// The line of corners on the hit's far side from the thrower.
    pub fn far_line(self) -> Slot {
        Slot(self.slot.0 - usize::from(self.heading == Heading::West))
    }

    #[inline(always)]
    pub fn neighbours(self, size: Size, cave: &[u64]) -> Neighbours {
        let own = self.three_rows(size, cave, self.cell(size).at);
        Neighbours { own, next: self.three_rows(size, cave, self.ahead(size).at) }
    }

    /// The word at `at`, shifted so that the hit's row is at `LEVEL`. At either end of the word,
    /// the missing row comes from the next band.
    #[inline(always)]
    fn three_rows(self, size: Size, cave: &[u64], at: At) -> u64 {
        match self.row.0 % 64 {
            0 => cave[at] << 1 | cave[size.below(at)] >> 63,
            63 => cave[at] >> 62 | cave[size.above(at)] << 2,
            bit => cave[at] >> (bit - 1),
        }
    }
}

impl Neighbours {
    /// The cuts of the hit, with the upper one first.
    #[inline(always)]
    pub fn cuts(self) -> &'static [Cut] {
        let up = self.own & UP != 0;
        let down = self.own & DOWN != 0;
        let ahead = self.next & LEVEL != 0;
        let upper = up & (ahead | down) & !(ahead & (self.next & UP != 0));
        let lower = down & ahead & (self.next & DOWN == 0);
        // Slicing picks neither cut, one or both, with no branch for the processor to mispredict.
        let start = usize::from(!upper);
        let end = 1 + usize::from(lower);
        &[Cut::Upper, Cut::Lower][start..end]
    }

    /// Whether there is mineral both over the hit and under it.
    pub fn up_and_down(self) -> bool {
        self.own & (UP | DOWN) == UP | DOWN
    }
}

#[cfg(test)]
mod tests {
    use super::super::drawing::Drawing;
    use super::*;

    /// The cuts of a hit, which must be the same with the picture at any height.
    fn cuts(rows: [&str; 3]) -> &'static [Cut] {
        let at_height = |height| {
            let drawing = Drawing::new(&rows.join(" ")).on_pillars(height);
            drawing.hit().neighbours(drawing.size, &drawing.cave()).cuts()
        };
        let cuts = at_height(0);
        assert!((60..66).all(|height| cuts == at_height(height)));
        cuts
    }

    #[test]
    fn a_cut_lies_between_two_branches() {
        assert_eq!(cuts(["x.", ">.", "x."]), [Cut::Upper]);
        assert_eq!(cuts(["x.", ">x", "xx"]), [Cut::Upper]);
        assert_eq!(cuts(["xx", ">x", "x."]), [Cut::Lower]);
        assert_eq!(cuts([".x", "x<", ".x"]), [Cut::Upper, Cut::Lower]);
    }

    #[test]
    fn a_tip_or_a_face_has_none() {
        assert_eq!(cuts([".x", ">.", "xx"]), []);
        assert_eq!(cuts(["xx", ">x", "xx"]), []);
    }
}
