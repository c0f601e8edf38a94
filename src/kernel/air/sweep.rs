//! One sweep of the flood of air: a run of steps along a band.
//!
//! In each step, the corners by which a line was entered *spread* up and down that line. Those that
//! can then cross the column ahead enter the next line. Corners that lead back, or into the band
//! above or below, start other sweeps, which are queued.
//!
//! The nearest way out is often a wall or the sky. So most sweeps *hurry*: they leap along level
//! corridors (see `leap`), and climb into the band above as soon as they can. What they skip is
//! queued for a sweep that does not hurry.

use super::super::corners::{Corners, links};
use super::super::grid::{At, Heading};
use super::super::isa::push;
use super::super::leap::{Beam, leap};
use super::super::word::TOP;
use super::{Air, Found, Step};

/// The most steps in a sweep, so that one long corridor does not keep the other sweeps waiting.
const LONGEST_SWEEP: usize = 256;
/// The most steps in a flood's first sweep. Most pockets are small, so the early sweeps are short.
const FIRST_SWEEP: usize = 4;

/// A sweep that is yet to be made.
#[derive(Clone, Copy)]
pub struct Sweep {
    first: Step,
    pub heading: Heading,
    pub pace: Pace,
}

#[derive(Clone, Copy, PartialEq)]
#[repr(u32)] // The same size as `Heading`, so that a sweep has no padding to copy.
pub enum Pace {
    /// The sweep goes over what a leap or a climb has skipped, and neither leaps nor climbs.
    Thorough,
    /// The sweep may leap and climb.
    Hurrying,
    /// The sweep hurries, and has just come up from the band below.
    Climbing,
}

/// How a sweep ended.
pub enum SweepEnd {
    /// The sweep found a way out.
    Out(Found),
    /// This other sweep comes next, ahead of the queue.
    Then(Sweep),
    /// The sweep can go no further, or has queued the rest of itself.
    Spent,
}

/// A step whose corners have just spread along their line.
#[derive(Clone, Copy)]
struct Spread {
    /// The step's index in the log.
    here: usize,
    line: At,
    /// The corners that the step has reached.
    new: Corners,
    /// The rows in which the line is open, since it does not have mineral on both sides.
    open: u64,
    /// Those of `new` that can cross the column ahead.
    across: Corners,
}

impl Sweep {
    #[inline(always)]
    pub fn new(first: Step, heading: Heading, pace: Pace) -> Sweep {
        Sweep { first, heading, pace }
    }
}

impl Air {
    /// Makes one sweep. `heading` is the sweep's own, passed apart so that it can be a constant. A
    /// leap stops soon after the flood has made `until` steps in all.
    #[inline(always)]
    pub(super) fn sweep(
        &mut self,
        cave: &[u64],
        Sweep { first, pace, .. }: Sweep,
        heading: Heading,
        until: usize,
    ) -> SweepEnd {
        let mut line = first.line();
        let mut from = first.from();
        let mut corners = self.unseen(first.corners, line);
        if !corners.any() {
            return SweepEnd::Spent;
        }
        let backward = heading.reversed();
        let hurries = pace != Pace::Thorough;
        // Only these corners can be a way out or lead into another band. One test covers them all.
        let notable = self.goal | Corners::LOWEST | Corners::HIGHEST;
        let stop_at = self.log.len() + LONGEST_SWEEP.min(FIRST_SWEEP + 2 * self.log.len());
        // After the step with this index, the sweep tries a leap or stops. A sweep that hurries
        // tries one leap, after its first step.
        let mut pause_at = if hurries { self.log.len() } else { stop_at };
        // The column on the side of `line` that the sweep has come from.
        let mut behind = cave[line.column(backward)];
        // The corners that could cross that column, and would be new on the line beyond it.
        let mut back = self.unseen(!Corners::shut(behind), line.step(backward));
        loop {
            let ahead = cave[line.column(heading)];
            let here = self.log.len();
            let open = !(behind & ahead);
            let passable = !Corners::shut(ahead);
            let new = corners.spread(open);
            let all = Corners(self.seen[line]) | new;
            self.seen[line] = all.0;
            push(&mut self.log, Step::new(corners, line, from));

            if (new & back).any() {
                let first = Step::new(new & back, line.step(backward), here);
                push(&mut self.queue, Sweep::new(first, backward, Pace::Hurrying));
            }
            if (new & notable).any() {
                let spread = Spread { here, line, new, open, across: new & passable };
                // A step that came up from the band below has already had its look for the sky.
                let may_look_up = hurries && corners != Corners::LOWEST;
                if let Some(found) = self.way_out(cave, spread, may_look_up) {
                    return SweepEnd::Out(found);
                }
                if let Some(climb) = self.change_band(cave, spread, heading, pace) {
                    return SweepEnd::Then(climb);
                }
            }

            // Cross the column ahead.
            line = line.step(heading);
            from = here;
            behind = ahead;
            back = passable & !all;
            corners = self.unseen(new & passable, line);
            if !corners.any() {
                return SweepEnd::Spent;
            }
            if here != pause_at {
                continue;
            }

            let pace = if hurries { Pace::Hurrying } else { Pace::Thorough };
            let onward = |corners, line| Sweep::new(Step::new(corners, line, here), heading, pace);
            if here == stop_at {
                push(&mut self.queue, onward(corners, line));
                return SweepEnd::Spent;
            }
            pause_at = stop_at;
            let Some(beam) = self.leap(cave, onward(corners, line), until) else { continue };
            line = beam.line;
            behind = cave[line.column(backward)];
            corners = self.unseen(beam.corners, line);
            back = !(Corners::shut(behind) | beam.corners);
            if self.steps() > until || !corners.any() {
                return SweepEnd::Then(onward(corners, line));
            }
        }
    }

    /// Those of `corners` that the flood has not yet reached on this line.
    #[inline(always)]
    fn unseen(&self, corners: Corners, line: At) -> Corners {
        corners & !Corners(self.seen[line])
    }

    /// The way out that a step has reached, if any: the stick's path, a wall or the sky. With
    /// `may_look_up`, the sky also counts if the step's line is open all the way up to it.
    #[inline(always)]
    fn way_out(&mut self, cave: &[u64], step: Spread, may_look_up: bool) -> Option<Found> {
        let size = self.size;
        let Spread { line, new, open, .. } = step;
        if (new & self.goal).any() && self.goal_lines.contains(&line) {
            return Some(Found::Path);
        }
        // A wall's line is open in every row. Testing that first usually spares a division.
        let is_at_wall = open == !0 && size.is_at_wall(line);
        let rises = new.0 & open & TOP != 0;
        let mut over = size.above(line);
        let sky = At(cave.len() - size.stride());
        // After a look that fails, the sweep climbs and marks the line. So no look is repeated.
        if rises && may_look_up && self.seen[over] == 0 {
            let mut passed = 0;
            while over < sky && links(cave, over) == 0 {
                over = size.above(over);
                passed += 1;
            }
            self.passed += passed;
        }
        (is_at_wall || (rises && over >= sky)).then_some(Found::Outside)
    }

    /// Queues the ways that lead from a step into the bands below and above. If the sweep hurries,
    /// the way up is returned, to be taken at once, and the rest of the sweep is queued instead.
    #[inline(always)]
    fn change_band(
        &mut self,
        cave: &[u64],
        Spread { here, line, new, open, across }: Spread,
        heading: Heading,
        pace: Pace,
    ) -> Option<Sweep> {
        let over = self.size.above(line);
        let under = self.size.below(line);
        let sweep = |corner, line, pace| Sweep::new(Step::new(corner, line, here), heading, pace);
        let descends = new.0 & 1 != 0 && (links(cave, under) | self.seen[under]) & TOP == 0;
        if descends {
            push(&mut self.queue, sweep(Corners::HIGHEST, under, Pace::Hurrying));
        }
        let rises = new.0 & open & TOP != 0 && self.seen[over] & 1 == 0;
        if !rises {
            return None;
        }
        if pace == Pace::Thorough {
            push(&mut self.queue, sweep(Corners::LOWEST, over, Pace::Hurrying));
            return None;
        }
        if self.unseen(across, line.step(heading)).any() {
            push(&mut self.queue, sweep(across, line.step(heading), Pace::Thorough));
        }
        Some(sweep(Corners::LOWEST, over, Pace::Climbing))
    }

    /// Tries a leap in place of `sweep`, and says where it landed. The leap goes little further
    /// than `until` steps allow. The lines that it passes over are queued for a thorough sweep.
    #[inline(always)]
    fn leap(&mut self, cave: &[u64], sweep: Sweep, until: usize) -> Option<Beam> {
        let from = Beam { line: sweep.first.line(), corners: sweep.first.corners };
        let hops = until.saturating_sub(self.steps()).saturating_add(2);
        let beam = leap(cave, from, sweep.heading, hops)?;
        push(&mut self.queue, Sweep { pace: Pace::Thorough, ..sweep });
        self.passed += beam.line.0.abs_diff(from.line.0);
        Some(beam)
    }
}
