//! The mineral around a hit, sorted into the branches that the hit may have parted.
//!
//! The stick came through air, so five cells decide. The corners only join their neighbours.
//!
//! ```text
//!        U c         x x        x .        x .
//!   -->  * A         * x        * x        * x
//!        D d         x x        x x        x .
//!                 one branch   U, A+D     U, A, D
//! ```

use super::grid::{Heading, Patch, Row, Side, Size, Slot};

#[derive(Clone, Copy)]
pub struct Branches {
    /// A cell of each branch, highest first.
    pub seeds: [Patch; 3],
    pub count: usize,
    /// Whether the floor itself is one more branch, the one that stands.
    pub on_floor: bool,
    /// The way the stick flew, which is where most of the mineral is.
    pub heading: Heading,
}

impl Branches {
    /// `None` after a miss, or if there is only one branch: then nothing came loose.
    #[inline(always)]
    pub fn of_hit(size: Size, cave: &[u64], row: Row, hit: Option<Slot>, by: Side) -> Option<Self> {
        let (slot, heading) = (hit?, if by == Side::Left { Heading::East } else { Heading::West });
        let ahead = slot.step(heading);
        let (own, next) = (three_rows(size, cave, row, slot), three_rows(size, cave, row, ahead));
        let joined = if next & 0b010 != 0 { own & next } else { 0 };
        let (up, down) = (own & !joined & 0b100 != 0, own & 0b001 != 0);
        let forward = next & 0b010 != 0 && joined & 0b001 == 0;
        if usize::from(up) + usize::from(forward) + usize::from(down) < 2 {
            return None;
        }

        let (seeds, on_floor) = ([Patch::cell(row, slot); 3], row == Row(0));
        let mut branches = Branches { seeds, count: 0, on_floor, heading };
        let candidates = [
            (up, Row(row.0 + 1), slot),
            (forward, row, ahead),
            (down && !on_floor, Row(row.0.wrapping_sub(1)), slot),
        ];
        for (present, row, slot) in candidates {
            branches.seeds[branches.count] = Patch::cell(row, slot);
            branches.count += usize::from(present);
        }
        Some(branches)
    }
}

/// The cells above, at and below `row` as bits 2, 1 and 0. The floor counts as mineral.
#[inline(always)]
fn three_rows(size: Size, cave: &[u64], row: Row, slot: Slot) -> u64 {
    let (at, stride) = (size.index(row.band(), slot), size.stride());
    0b111
        & match row.0 % 64 {
            0 => cave[at] << 1 | at.checked_sub(stride).map_or(1, |below| cave[below] >> 63),
            63 => cave[at] >> 62 | cave.get(at + stride).map_or(0, |above| above << 2),
            bit => cave[at] >> (bit - 1),
        }
}
