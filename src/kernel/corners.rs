//! The corners of cells, on which the air is flooded.
//!
//! A *line* of corners runs up between two columns. Its bit `y` is the corner under row `y`, so a
//! word of corners lies like a word of cells.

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

    /// Those at which air cannot cross a column: between two minerals. Under mineral in bit 0, it
    /// is for the band below to cross.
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

    /// Spreads them along their line. Bit `y` of `open` joins corners `y` and `y + 1`. They go up
    /// by a carry, and down by shifts that double, as in `fill_up` and `fill_down`.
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
            // Most have ended within four rows.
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
