//! The corners of cells, on which the air is flooded.
//!
//! A *line* of corners runs up between two columns. Its bit `y` is the corner under row `y`, so a
//! word of corners is laid out like a word of cells. A *link* is a row in which a line has mineral
//! on both sides. Air cannot pass along the line there.

use super::grid::{At, Heading};
use super::word::TOP;

/// Some corners of one word of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Corners(pub u64);

operator!(Corners, BitAnd::bitand, |a, b: Corners| a & b.0);
operator!(Corners, BitOr::bitor, |a, b: Corners| a | b.0);
operator!(Corners, Not::not, |a| !a);

impl Corners {
    pub const NONE: Corners = Corners(0);
    pub const LOWEST: Corners = Corners(1);
    pub const HIGHEST: Corners = Corners(TOP);

    pub fn any(self) -> bool {
        self.0 != 0
    }

    /// The corners at which air cannot cross a column, because they lie between two of its
    /// minerals. The corner under mineral in bit 0 counts as shut, and air crosses there from the
    /// band below.
    ///
    /// ```text
    /// column             0 1 1 0 1 0 0 1
    /// column << 1 | 1    1 1 0 1 0 0 1 1
    /// shut               0 1 0 0 0 0 0 1
    /// ```
    #[inline(always)]
    pub fn shut(column: u64) -> Corners {
        Corners(column & (column << 1 | 1))
    }

    /// Spreads the corners along their line, where bit `y` of `open` joins corners `y` and `y + 1`.
    /// They go up by a carry, and down by shifts that double, as in `word::fill_up` and
    /// `fill_down`.
    ///
    /// ```text
    /// open       1 0 1 1 1 1 0 1
    /// corners    0 0 0 0 1 0 0 0
    /// upward     0 1 1 1 1 0 0 0     (open + corners) ^ open
    /// result     0 1 1 1 1 1 0 0
    /// ```
    #[inline(always)]
    pub fn spread(self, mut open: u64) -> Corners {
        let mut corners = self.0;
        let upward = open.wrapping_add(corners & open) ^ open;
        for shift in [1, 2, 4, 8, 16, 32] {
            // Most spreads end within four rows, and can skip the longer shifts.
            if shift == 4 && corners >> shift & open & !corners == 0 {
                break;
            }
            corners |= corners >> shift & open;
            open &= open >> shift;
        }
        Corners(corners | upward)
    }
}

/// The rows in which mineral lies on both sides of a line, and so blocks it.
#[inline(always)]
pub fn links(cave: &[u64], line: At) -> u64 {
    cave[line] & cave[line.step(Heading::East)]
}

#[cfg(test)]
mod tests {
    use super::super::word::{ones, tests::runs};
    use super::*;

    #[test]
    fn the_diagrams_are_right() {
        assert_eq!(Corners::shut(0b0110_1001), Corners(0b0100_0001));
        assert_eq!(Corners(0b0000_1000).spread(0b1011_1101), Corners(0b0111_1100));
    }

    #[test]
    fn corners_spread_from_link_to_link() {
        for run in runs() {
            let links = run ^ run >> 1;
            assert!(ones(run).all(|seed| Corners(1 << seed).spread(!links).0 == run), "{run:b}");
        }
    }
}
