//! Floods the air from a cut, in search of a way back to the stick's path.
//!
//! The flood walks on the corners of cells, and never between two minerals. The corners between two
//! columns are a *line* (see `corners`). In one *step*, some corners spread along their line and
//! cross a column. A *sweep* is a run of steps along a band. What a sweep uncovers behind it, or in
//! another band, waits in a queue. This file keeps that queue, and `sweep` makes the steps.
//!
//! ```text
//!   . . x x x .        . . o o o .
//!   > > H . x .        > > H . o .      H the hit
//!   . . x . x .        . . x . . .      o loose: between the way and the path
//!   ===========        ===========
//!   a closed pocket    a way out
//! ```
//!
//! The walls and the sky are open and lead round to the path, so a way to them is a way out too.

mod sweep;

use super::corners::Corners;
use super::cut::{Cut, Hit};
use super::grid::{At, Heading, Size, Slot};
use super::leap::HOP;
use std::ops::Range;
use sweep::{Pace, Sweep, SweepEnd};

/// How a flood ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Found {
    /// The flood has filled a closed pocket, so nothing is loose.
    Pocket,
    /// The last step reached a corner just over the stick's path.
    Path,
    /// The last step reached a wall or the sky.
    Outside,
}

/// An entry in the flood's log: a word of a line was entered, straight from an earlier step.
#[derive(Clone, Copy)]
pub struct Step {
    /// The corners by which the word was entered, before they spread.
    pub corners: Corners,
    // These two are `u32`, so that a step takes 16 bytes.
    line: u32,
    from: u32,
}

/// A flood of the air, which can be paused. Its buffers serve one flood after another.
pub struct Air {
    size: Size,
    /// The corners that have been reached, laid out like the cave.
    seen: Box<[u64]>,
    /// Every step, so that the way can be traced back.
    log: Vec<Step>,
    /// The sweep with which a paused flood goes on.
    next: Sweep,
    queue: Vec<Sweep>,
    /// How many of the queue's sweeps have had their turn.
    served: usize,
    /// How many words have been passed over by leaps, and by looks up a line for the sky. Each
    /// `HOP` of them counts as one step.
    passed: usize,
    /// The corner just over the stick's row.
    goal: Corners,
    /// The lines on which reaching `goal` is a way out: those that the stick has flown through.
    goal_lines: Range<At>,
}

impl Step {
    #[inline(always)]
    fn new(corners: Corners, line: At, from: usize) -> Step {
        Step { corners, line: line.0 as u32, from: from as u32 }
    }

    /// The word of the line that was entered.
    #[inline(always)]
    pub fn line(self) -> At {
        At(self.line as usize)
    }

    /// The index in the log of the step that this one came from.
    #[inline(always)]
    pub fn from(self) -> usize {
        self.from as usize
    }
}

impl Air {
    pub fn new(size: Size) -> Air {
        Air {
            size,
            seen: vec![0; size.words()].into(),
            log: Vec::with_capacity(1024),
            next: Sweep::new(Step::new(Corners::NONE, At(0), 0), Heading::East, Pace::Hurrying),
            queue: Vec::with_capacity(256),
            served: 0,
            passed: 0,
            goal: Corners::NONE,
            goal_lines: At(0)..At(0),
        }
    }

    /// What the flood has cost so far, in steps.
    pub fn steps(&self) -> usize {
        self.log.len() + self.passed / HOP
    }

    pub fn log(&self) -> &[Step] {
        &self.log
    }

    /// Forgets the last flood, and starts another at this cut. The mineral that was hit must stay
    /// in the cave while the flood runs.
    #[inline(always)]
    pub fn start(&mut self, hit: Hit, cut: Cut) {
        let size = self.size;
        let seen = &mut self.seen[..];
        for step in &self.log {
            seen[step.line()] = 0;
        }
        self.log.clear();
        self.queue.clear();
        self.served = 0;
        self.passed = 0;

        // For the lower cut, the upper cut is a goal too: that way goes round the branch ahead. So
        // the goal lines then take in one more line, the one that both cuts are on.
        let line = hit.far_line();
        let extra = usize::from(cut == Cut::Lower);
        let lines = match hit.heading {
            Heading::East => Slot(0)..Slot(line.0 + extra),
            Heading::West => Slot(line.0 + 1 - extra)..Slot(size.cols + 1),
        };
        // A corner has the bit of the row above it.
        let over = hit.row.above();
        self.goal = Corners(over.bit());
        self.goal_lines = size.at(over.band(), lines.start)..size.at(over.band(), lines.end);

        let corner = size.cell(if cut == Cut::Upper { over } else { hit.row }, line);
        let first = Step::new(Corners(corner.bits), corner.at, 0);
        self.next = Sweep::new(first, hit.heading, Pace::Hurrying);
    }

    /// Floods until the flood ends, or has made `until` steps in all. In the second case the
    /// result is `None`, and a later call goes on from there.
    #[inline(always)]
    pub fn advance(&mut self, cave: &[u64], until: usize) -> Option<Found> {
        // With equal lengths, the compiler can use one bounds check for both slices.
        assert_eq!(self.seen.len(), cave.len());
        let mut sweep = self.next;
        while self.steps() < until {
            let queued_before = self.queue.len();
            // There are two calls so that each gets a loop with its heading built in.
            let end = match sweep.heading {
                Heading::East => self.sweep(cave, sweep, Heading::East, until),
                Heading::West => self.sweep(cave, sweep, Heading::West, until),
            };
            sweep = match end {
                SweepEnd::Out(found) => return Some(found),
                SweepEnd::Then(next) => next,
                SweepEnd::Spent => {
                    if sweep.pace == Pace::Climbing && queued_before < self.queue.len() {
                        // What a climb queued is the nearest to the sky, and goes first.
                        self.queue[queued_before]
                    } else if self.served == self.queue.len() {
                        return Some(Found::Pocket);
                    } else {
                        self.served += 1;
                        self.queue[self.served - 1]
                    }
                }
            };
        }
        self.next = sweep;
        None
    }
}

#[cfg(test)]
mod tests {
    use super::super::drawing::Drawing;
    use super::*;

    /// How the flood ends, which must be the same with the picture at any height.
    fn flood(cut: Cut, picture: &str) -> Found {
        let at_height = |height| {
            let drawing = Drawing::new(picture).on_pillars(height);
            let mut air = Air::new(drawing.size);
            air.start(drawing.hit(), cut);
            air.advance(&drawing.cave(), usize::MAX).unwrap()
        };
        assert!((1..130).all(|height| at_height(height) == at_height(0)));
        at_height(0)
    }

    #[test]
    fn the_steps_in_the_manual_are_right() {
        let picture = "..xxx.
                       .>x.x.
                       .x..x.
                       .x....
                       .x....
                       .xx.xx";
        let drawing = Drawing::new(picture);
        let mut air = Air::new(drawing.size);
        air.start(drawing.hit(), Cut::Lower);
        assert_eq!(air.advance(&drawing.cave(), usize::MAX), Some(Found::Outside));
        let entered: Vec<_> = air.log.iter().map(|step| step.corners.0).collect();
        assert_eq!(entered, [0b01_0000, 0b01_1110, 0b11_1111, 0b00_1110]);
    }

    #[test]
    fn a_tall_closed_slit_is_looked_up_once() {
        let bands = 50;
        let drawing = Drawing::new("xxxxx .>..x .x..x").on_pillars(64 * bands);
        let mut air = Air::new(drawing.size);
        air.start(drawing.hit(), Cut::Upper);
        assert_eq!(air.advance(&drawing.cave(), usize::MAX), Some(Found::Pocket));
        assert!(air.steps() <= 4 * bands && air.passed <= 3 * bands, "{}", air.passed);
    }

    #[test]
    fn a_look_at_the_sky_is_charged() {
        let drawing = Drawing::new(&format!("{} xx.. .>.. .x..", ".... ".repeat(64 * 2 * HOP)));
        let mut air = Air::new(drawing.size);
        air.start(drawing.hit(), Cut::Upper);
        assert_eq!(air.advance(&drawing.cave(), usize::MAX), Some(Found::Outside));
        assert_eq!((air.log.len(), air.steps()), (1, 3));
    }

    #[test]
    fn a_ring_through_the_floor_closes_the_pocket() {
        let picture = "..xxx.
                       ..>.x.
                       ..x.x.";
        assert_eq!(flood(Cut::Upper, picture), Found::Pocket);
    }

    #[test]
    fn air_slips_between_minerals_that_touch_at_a_corner() {
        let picture = "..xxx.
                       ..>.x.
                       ..x..x";
        assert_eq!(flood(Cut::Upper, picture), Found::Outside);
    }

    #[test]
    fn a_branch_inside_the_pocket_is_found_from_the_lower_cut() {
        let picture = "xxxxxx
                       .x...x
                       .>xx.x
                       .x...x
                       .xxxxx";
        assert_eq!(flood(Cut::Upper, picture), Found::Pocket);
        assert_eq!(flood(Cut::Lower, picture), Found::Path);
    }

    #[test]
    fn under_a_roof_the_way_leads_back_to_the_path() {
        let picture = "xxxxxxx
                       x.....x
                       x.xx..x
                       x..<...
                       x..x...";
        assert_eq!(flood(Cut::Upper, picture), Found::Path);
    }
}
