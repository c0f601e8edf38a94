//! Which links a hit cuts, and where to ask whether that parts anything.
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

/// A far corner of the hit. The upper parts `U` from `A` and `D`, and then the lower `A` from `D`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cut {
    Upper,
    Lower,
}

/// A hit's neighbours, by whether they are mineral. The floor is.
#[derive(Clone, Copy)]
pub struct Neighbours {
    own: u64,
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

    /// The line of corners on its far side.
    pub fn far_line(self) -> Slot {
        Slot(self.slot.0 - usize::from(self.heading == Heading::West))
    }

    #[inline(always)]
    pub fn neighbours(self, size: Size, cave: &[u64]) -> Neighbours {
        let own = self.three_rows(size, cave, self.cell(size).at);
        Neighbours { own, next: self.three_rows(size, cave, self.ahead(size).at) }
    }

    /// The word, shifted so that the hit's row is at `LEVEL`.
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
    #[inline(always)]
    pub fn cuts(self) -> &'static [Cut] {
        let (up, down) = (self.own & UP != 0, self.own & DOWN != 0);
        let ahead = self.next & LEVEL != 0;
        let upper = up & (ahead | down) & !(ahead & (self.next & UP != 0));
        let lower = down & ahead & (self.next & DOWN == 0);
        // Neither, one or both, with no branch to mispredict.
        &[Cut::Upper, Cut::Lower][usize::from(!upper)..1 + usize::from(lower)]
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
