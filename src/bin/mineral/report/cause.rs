//! Names the wrong rule that a program plays by, if there is evidence for one.

use super::difference::as_cave;
use super::model::{Feet, Model, Trigger};
use crate::trial::{Failure, Runner, Verdict};
use mineral::generate::{Request, Shape};
use mineral::{Cave, Game, Puzzle, Rules};
use std::time::{Duration, Instant};

/// How many cases a rule is tried on: ones that it gets wrong, and ones with a fall that it gets
/// right. The latter tell it from a cruder mistake, such as dropping nothing at all.
const TELLING_CASES: usize = 8;
const CONTROL_CASES: usize = 6;
const SEEDS: u64 = 600;
const BUDGET: Duration = Duration::from_secs(20);

pub struct Cause {
    pub name: &'static str,
    /// The rule, and what to change.
    pub advice: &'static str,
    set: fn(&mut Model),
}

const CAUSES: [Cause; 9] = [
    Cause {
        name: "lowest-cell",
        advice: "only the lowest cell of each column can stop a fall. That is right for 2933, but in 18500 an upper arm can be caught. Test under every cell of the cluster.",
        set: |model| model.feet = Feet::LowestOfEachColumn,
    },
    Cause {
        name: "bottom-row",
        advice: "only the cluster's bottom row can stop a fall. A higher part may land first, so test under every cell of the cluster.",
        set: |model| model.feet = Feet::BottomRow,
    },
    Cause {
        name: "one-row",
        advice: "a loose cluster falls just one row. Keep lowering it until it rests on the floor or on other mineral.",
        set: |model| model.falls_one_row = true,
    },
    Cause {
        name: "corners-join",
        advice: "minerals that touch at a corner hold each other up. Search in four directions, not eight.",
        set: |model| model.corners_join = true,
    },
    Cause {
        name: "only-if-split",
        advice: "something falls only if the broken mineral had two or more neighbours. A cluster's last foot on the floor may have just one, so look for a fall after every hit.",
        set: |model| model.trigger = Trigger::TwoNeighbours,
    },
    Cause {
        name: "only-above",
        advice: "only the cluster straight above the hit can fall. What hangs beside it or under it can too, so check all four neighbours.",
        set: |model| model.trigger = Trigger::StraightAbove,
    },
    Cause {
        name: "miss-keeps-turn",
        advice: "a miss does not use up a turn. Change sides after every throw, hit or miss.",
        set: |model| model.miss_keeps_turn = true,
    },
    Cause {
        name: "right-first",
        advice: "the first stick comes from the right. Start from the left.",
        set: |model| model.right_first = true,
    },
    Cause {
        name: "heights-from-top",
        advice: "height 1 is taken for the top row. It is the floor row, so height h is line R - h of the cave, counted from 0.",
        set: |model| model.heights_from_top = true,
    },
];

impl Cause {
    fn model(&self) -> Model {
        let mut model = Model::default();
        (self.set)(&mut model);
        model
    }

    fn predicts(&self, puzzle: &Puzzle, output: &Option<Cave>) -> bool {
        output.is_some() && self.model().play(puzzle.cave(), puzzle.throws()).last() == *output
    }

    /// Cases that the rule gets wrong, each cut after the first throw that it does, and controls.
    fn probes(&self, rules: Rules) -> [Vec<Puzzle>; 2] {
        // Cuts after a throw from each side tell a swap of the sides from a single side.
        let (mut by_side, mut controls) = ([vec![], vec![]], vec![]);
        let request = Request::new(if rules == Rules::P2933 { rules } else { Rules::P18500 });
        for seed in 0..SEEDS {
            let (rows, cols) = (3 + seed as usize % 10, 2 + seed as usize % 9);
            let request = request.rows(rows).cols(cols).throws(6);
            let hooks = request.shape(Shape::Hooks).generate(seed).ok().filter(|_| seed % 4 == 0);
            let Some(puzzle) = hooks.or_else(|| request.generate(seed).ok()) else { continue };
            let (mut game, mut fell) = (Game::new(puzzle.cave().clone()), false);
            let mut played = self.model().play(puzzle.cave(), puzzle.throws()).zip(puzzle.throws());
            let first_wrong = played.position(|(cave, &row)| {
                fell |= !game.throw(row).falls.is_empty();
                cave != *game.cave()
            });
            match first_wrong {
                Some(turn) => by_side[turn % 2].extend(super::first_throws(&puzzle, turn + 1)),
                None => controls.extend(fell.then(|| puzzle.clone())),
            }
        }
        let [mut telling, from_the_right] = by_side;
        let from_the_right = &from_the_right[..from_the_right.len().min(TELLING_CASES / 2)];
        telling.truncate(TELLING_CASES - from_the_right.len());
        controls.truncate(CONTROL_CASES);
        [[&telling, from_the_right].concat(), controls]
    }
}

/// The rule that predicts the output on `failure`, on most cases that the rule gets wrong and on
/// most that it gets right, and that does so better than any other.
pub fn find(
    failure: &Failure,
    rules: Rules,
    run: Runner,
) -> anyhow::Result<Option<&'static Cause>> {
    let Failure { puzzle, run: reported } = failure;
    // Outside the judges' promises, the model itself is not the true game.
    if Rules::P18500.check(puzzle).is_err() {
        return Ok(None);
    }
    let output = as_cave(&reported.process.output, puzzle.cave().size());
    let (started, mut seen, mut supported) = (Instant::now(), vec![], vec![]);
    for cause in CAUSES.iter().filter(|cause| cause.predicts(puzzle, &output)) {
        let mut holds = true;
        for (probes, least) in cause.probes(rules).into_iter().zip([3, 0]) {
            let (count, mut misses) = (probes.len(), 0);
            holds &= count >= least;
            for probe in probes {
                if !holds {
                    break;
                } else if started.elapsed() > BUDGET {
                    return Ok(None);
                }
                let ran = run(&probe)?;
                let output = as_cave(&ran.process.output, probe.cave().size());
                let output = output.filter(|_| ran.verdict <= Verdict::WrongAnswer);
                misses += usize::from(!cause.predicts(&probe, &output));
                holds = 5 * misses < 2 * count;
                seen.push((probe, output));
            }
        }
        supported.extend(holds.then_some(cause));
    }
    let score =
        |cause: &Cause| seen.iter().filter(|(probe, output)| cause.predicts(probe, output)).count();
    let best = supported.iter().map(|cause| score(cause)).max();
    supported.retain(|cause| Some(score(cause)) == best);
    Ok(supported.pop().filter(|_| supported.is_empty()))
}
