//! Floods the mineral on both sides of a cut, to learn whether either side is loose.
//!
//! The two sides, or *branches*, are flooded in turns, so the search costs about what the smaller
//! one does. It ends in one of three ways:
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
const LONGEST_TURN: usize = 64;
/// The most steps in a side's first turn. Turns grow with the steps that the side has made.
const FIRST_TURN: usize = 4;

/// The two floods, which can be paused. Their buffers serve one cut after another.
pub struct Branches {
    size: Size,
    hit: Hit,
    sides: [Branch; 2],
}

/// The flood of one side of the cut.
struct Branch {
    flood: Flood,
    /// The hit's neighbours on this side. If there is only one, it is here twice.
    seeds: [Patch; 2],
    /// The cells that have been reached, laid out like the cave.
    reached: Vec<u64>,
    /// The indices of the words that each sweep has passed. `reached` is empty elsewhere.
    trail: Vec<Range<usize>>,
    steps: usize,
    /// Whether the flood has reached the floor.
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

    /// What the floods have cost so far, in steps.
    pub fn steps(&self) -> usize {
        self.sides[0].steps + self.sides[1].steps
    }

    /// Forgets the last floods, and starts two at this cut.
    #[inline(always)]
    pub fn start(&mut self, hit: Hit, cut: Cut) {
        self.hit = hit;
        let up = hit.up(self.size);
        let ahead = hit.ahead(self.size);
        let down = hit.down(self.size);
        let seeds = match cut {
            Cut::Upper => [[up, up], [ahead, down]],
            Cut::Lower => [[ahead, ahead], [down, down]],
        };
        for (side, seeds) in self.sides.iter_mut().zip(seeds) {
            for words in side.trail.drain(..) {
                side.reached[words].fill(0);
            }
            side.flood.clear();
            for seed in seeds {
                side.flood.seed(seed, hit.heading);
            }
            side.seeds = seeds;
            side.steps = 0;
            side.stands = false;
        }
    }

    /// Floods until it is known whether a side is loose, and returns that. If one is, `cluster`
    /// gets its outline. Returns `None` if the floods reach `until` steps in all first.
    ///
    /// The hit is taken out of the cave only for the length of the call.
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
            // A side that stands has nothing more to learn. Otherwise the one that is behind goes
            // next.
            let a_is_next = b.stands || (!a.stands && a.steps <= b.steps);
            let (side, other) = if a_is_next { (a, b) } else { (b, a) };
            let turn = LONGEST_TURN.min(FIRST_TURN + side.steps);
            let Some(swept) = side.flood.sweep(self.size, cave, &mut side.reached, turn, |_| {})
            else {
                // This side is complete. It is loose unless it holds the start of the other side.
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
            if met || (side.stands && other.stands) {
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

    /// Checks that at any height, the cut frees the cells marked `o` and no others.
    fn assert_frees(cut: Cut, picture: &str) {
        for drawing in (0..130).map(|height| Drawing::new(picture).on_pillars(height)) {
            let mut branches = Branches::new(drawing.size, drawing.hit());
            let mut cave = drawing.cave();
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
