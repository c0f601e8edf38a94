//! Floods the mineral on both sides of a cut, in turns, so that it costs what the smaller side does.
//!
//! ```text
//!   a a b b      a a a .      a a a
//!   a . . b      a . a .      a . .
//!   H b b b      H . a .      H . .      H the hit, which is out of the cave
//!   x . . .      b . a .      b . .
//!   =======      =======      =====
//!   they meet    both stand   a is complete, and loose
//! ```

use super::cluster::Cluster;
use super::cut::{Cut, Hit};
use super::flood::Flood;
use super::grid::{Patch, Size};
use std::ops::Range;

/// The most steps that one side makes before the other may have a turn.
const TURN: usize = 64;

pub struct Branches {
    size: Size,
    hit: Hit,
    sides: [Branch; 2],
}

struct Branch {
    flood: Flood,
    seeds: [Patch; 2],
    reached: Vec<u64>,
    /// The words that each sweep has passed.
    trail: Vec<Range<usize>>,
    steps: usize,
    stands: bool,
}

impl Branches {
    pub fn new(size: Size, hit: Hit) -> Branches {
        let branch = || Branch {
            flood: Flood::default(),
            seeds: [hit.cell(size); 2],
            reached: vec![0; size.words()],
            trail: vec![],
            steps: 0,
            stands: false,
        };
        Branches { size, hit, sides: [branch(), branch()] }
    }

    /// What the floods have cost so far.
    pub fn steps(&self) -> usize {
        self.sides[0].steps + self.sides[1].steps
    }

    /// Forgets the last floods, and starts others.
    #[inline(always)]
    pub fn start(&mut self, hit: Hit, cut: Cut) {
        self.hit = hit;
        let [up, ahead, down] = [Hit::up, Hit::ahead, Hit::down].map(|cell| cell(hit, self.size));
        let seeds = match cut {
            Cut::Upper => [[up, up], [ahead, down]],
            Cut::Lower => [[ahead, ahead], [down, down]],
        };
        for (side, seeds) in self.sides.iter_mut().zip(seeds) {
            side.trail.drain(..).for_each(|words| side.reached[words].fill(0));
            side.flood.clear();
            seeds.iter().for_each(|&seed| side.flood.seed(seed, hit.heading));
            (side.seeds, side.steps, side.stands) = (seeds, 0, false);
        }
    }

    /// Floods until it has made `until` steps in all, or knows whether a side is loose. If one is,
    /// the cluster gets its outline.
    #[inline(always)]
    pub fn advance(
        &mut self,
        cave: &mut [u64],
        until: usize,
        cluster: &mut Cluster,
    ) -> Option<bool> {
        self.hit.cell(self.size).toggle(cave);
        let is_loose = self.take_turns(cave, until, cluster);
        self.hit.cell(self.size).toggle(cave);
        is_loose
    }

    #[inline(always)]
    fn take_turns(&mut self, cave: &[u64], until: usize, cluster: &mut Cluster) -> Option<bool> {
        while self.steps() < until {
            let [a, b] = &mut self.sides;
            let a_is_next = b.stands || !a.stands && a.steps <= b.steps;
            let (side, other) = if a_is_next { (a, b) } else { (b, a) };
            let turn = TURN.min(4 + side.steps);
            let Some(swept) = side.flood.sweep(self.size, cave, &mut side.reached, turn, |_| {})
            else {
                let is_loose = !other.seeds.iter().any(|seed| seed.touches(&side.reached));
                if is_loose {
                    cluster.start(self.hit.row);
                    cluster.outline_cells(&mut side.reached, &side.trail);
                }
                return Some(is_loose);
            };
            side.steps += swept.steps + 1;
            // The floor is the lowest band.
            side.stands = swept.last.0 < self.size.stride();
            side.trail.push(swept.words);
            let met = side.reached[swept.last.0] & other.reached[swept.last.0] != 0;
            if met || side.stands && other.stands {
                return Some(false);
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::super::drawing::Drawing;
    use super::super::isa::Portable;
    use super::*;

    /// At any height, the cut frees the cells marked `o` and no others.
    fn assert_frees(cut: Cut, picture: &str) {
        for drawing in (0..130).map(|height| Drawing::new(picture).on_pillars(height)) {
            let (mut branches, mut cave) =
                (Branches::new(drawing.size, drawing.hit()), drawing.cave());
            let mut cluster = Cluster::new(drawing.size);
            branches.start(drawing.hit(), cut);
            let is_loose = branches.advance(&mut cave, usize::MAX, &mut cluster);
            assert_eq!(is_loose, Some(picture.contains('o')));
            cluster.lift(Portable, &mut cave);
            assert_eq!(cluster.words(), drawing.only("o"));
        }
    }

    #[test]
    fn sides_that_meet_or_both_stand_free_nothing() {
        let ring = "xxx
                    x.x
                    >xx
                    x..";
        assert_frees(Cut::Upper, ring);
        let arch = "xxx
                    >.x
                    x.x";
        assert_frees(Cut::Upper, arch);
    }

    #[test]
    fn a_side_that_is_complete_is_loose() {
        let picture = "o....
                       o....
                       oo<..
                       ..x..";
        assert_frees(Cut::Lower, picture);
    }
}
