//! Sends corners straight along a corridor, many columns at a time.
//!
//! Whether a corner gets through 16 columns is one OR over all of them, with no step waiting for
//! the last. The leap ends where nothing is above the corners, since the sky may be open there.
//!
//! ```text
//!   x x x x x x x x x x x x x x x x x x x . .
//!   . . x . . . x . . . x . . . x . . . x . .
//!   > - - - - - - - - - - - - - - - + - + - > .     a hop of 16, then single columns
//!   x x x x x x x x x x x x x x x x x x x x x
//! ```
//!
//! Earns 1.4× at 100×100 and at 1,000×1,000.

use super::grid::{Heading, Patch};
use super::word::shut;

/// The columns in a hop, which costs about as much as one step of a sweep.
pub const HOP: usize = 16;

/// The line that some of the corners reach, and which do, unless it is less than a hop away.
#[inline(always)]
pub fn leap(cave: &[u64], corners: Patch, heading: Heading, most_hops: usize) -> Option<Patch> {
    let far = hops::<HOP>(cave, corners, heading, most_hops);
    if far.at == corners.at { None } else { Some(hops::<1>(cave, far, heading, HOP - 1)) }
}

/// Crosses `N` columns at a time, for as long as any corner can. No wall is crossed, since nothing
/// is above a corner there.
#[inline(always)]
fn hops<const N: usize>(cave: &[u64], mut beam: Patch, heading: Heading, most: usize) -> Patch {
    // The lowest corner and all above it: `01010` gives `11110`.
    let over_beam = beam.bits | beam.bits.wrapping_neg();
    let front = usize::from(heading == Heading::East);
    for _ in 0..most {
        let west = if heading == Heading::East { beam.at.0 } else { beam.at.0.wrapping_sub(N - 1) };
        let Some(columns) = cave.get(west..west.wrapping_add(N + 1)) else { break };
        let mut stopped = 0;
        for (&ahead, &behind) in columns[front..][..N].iter().zip(&columns[1 - front..]) {
            let is_open_above = ahead & behind & over_beam == 0;
            stopped |= shut(ahead) | u64::from(is_open_above).wrapping_neg();
        }
        if beam.bits & !stopped == 0 {
            break;
        }
        beam = Patch { at: beam.at.steps(heading, N), bits: beam.bits & !stopped };
    }
    beam
}

#[cfg(test)]
mod tests {
    use super::super::drawing::Drawing;
    use super::super::grid::{Row, Slot};
    use super::*;

    /// The line on which the corner under the second row lands.
    fn landing(picture: &str, line: usize, heading: Heading) -> Option<usize> {
        let drawing = Drawing::new(picture);
        let beam = leap(&drawing.cave(), drawing.size.cell(Row(1), Slot(line)), heading, 9)?;
        Some(drawing.size.place(beam.at).1.0)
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
