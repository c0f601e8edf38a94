//! Lets the flood of air *leap* straight along a corridor, many columns at a time.
//!
//! The corners that leap are a *beam*. They keep their rows, and do not spread. Whether a corner
//! gets through a *hop* of 16 columns is one OR over all of those columns, which vector
//! instructions can do. The leap ends at a line that is open above the beam, since that may lead to
//! the sky.
//!
//! ```text
//!   x x x x x x x x x x x x x x x x x x x . .
//!   . . x . . . x . . . x . . . x . . . x . .
//!   > - - - - - - - - - - - - - - - + - + - > .     a hop of 16, then single columns
//!   x x x x x x x x x x x x x x x x x x x x x
//! ```

use super::corners::Corners;
use super::grid::{At, Heading};

/// The columns in a hop, which costs about as much as one step of a sweep.
pub const HOP: usize = 16;

/// Some corners of one line.
#[derive(Clone, Copy)]
pub struct Beam {
    pub line: At,
    pub corners: Corners,
}

/// Where the beam ends, and which of its corners get that far. Returns `None` if it cannot make
/// even one hop.
#[inline(always)]
pub fn leap(cave: &[u64], beam: Beam, heading: Heading, most_hops: usize) -> Option<Beam> {
    let far = hops::<HOP>(cave, beam, heading, most_hops);
    if far.line == beam.line { None } else { Some(hops::<1>(cave, far, heading, HOP - 1)) }
}

/// Crosses `N` columns at a time, at most `most` times, for as long as any corner can. A wall's
/// line is open above the beam, so no wall is crossed.
#[inline(always)]
fn hops<const N: usize>(cave: &[u64], beam: Beam, heading: Heading, most: usize) -> Beam {
    let Beam { mut line, mut corners } = beam;
    // This is the lowest corner and all rows above it: `01010` gives `11110`.
    let over_beam = corners.0 | corners.0.wrapping_neg();
    // A hop reads `N + 1` columns. This is the index among them of the first that it crosses.
    let front = usize::from(heading == Heading::East);
    for _ in 0..most {
        let west = if heading == Heading::East { line.0 } else { line.0.wrapping_sub(N - 1) };
        let Some(columns) = cave.get(west..west.wrapping_add(N + 1)) else { break };
        let mut stopped = 0;
        for (&ahead, &behind) in columns[front..][..N].iter().zip(&columns[1 - front..]) {
            let is_open_above = ahead & behind & over_beam == 0;
            stopped |= Corners::shut(ahead).0 | u64::from(is_open_above).wrapping_neg();
        }
        let stopped = Corners(stopped);
        if !(corners & !stopped).any() {
            break;
        }
        line = line.steps(heading, N);
        corners = corners & !stopped;
    }
    Beam { line, corners }
}

#[cfg(test)]
mod tests {
    use super::super::drawing::Drawing;
    use super::super::grid::{Row, Slot};
    use super::*;

    /// The line on which the corner under the second row lands.
    fn landing(picture: &str, line: usize, heading: Heading) -> Option<usize> {
        let drawing = Drawing::new(picture);
        let cell = drawing.size.cell(Row(1), Slot(line));
        let beam = Beam { line: cell.at, corners: Corners(cell.bits) };
        Some(drawing.size.place(leap(&drawing.cave(), beam, heading, 9)?.line).1.0)
    }

    #[test]
    fn a_leap_ends_at_a_barrier_or_where_the_ceiling_does() {
        let picture = ".xxxxxxxxxxxxxxxxxxxxxxx
                       ....x.....x.........x..x
                       xxxx.xxxxx.xxxxxxxxxxxxx";
        assert_eq!(landing(picture, 2, Heading::East), Some(20));
        assert_eq!(landing(picture, 19, Heading::West), Some(1));
        assert_eq!(landing(picture, 10, Heading::East), None);
    }
}
