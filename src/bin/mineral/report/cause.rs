//! The mistakes that a report can name, each with its advice and its test.

use super::cells::{self, CORNERS, SIDES, dropped, gap, lowered, moved, touching, with, within};
use super::facts::{self, Holds};
use super::throw::Throw;
use Test::*;
use mineral::{Cave, Cell, Row};

pub struct Cause {
    pub name: &'static str,
    /// The mistake, and what to change.
    pub advice: &'static str,
    pub test: Test,
}

pub enum Test {
    /// What a program with the mistake makes of a throw.
    Rule(fn(&Throw) -> Cave),
    /// The same, for each of so many ways to write the mistake.
    Ways(usize, fn(&Throw, usize) -> Cave),
    /// The program prints this mineral, and perhaps more of the right cave's.
    AtWorst(fn(&Throw) -> Cave),
    /// A mistake that needs no model of the program: this is true of every throw that it spoils,
    /// and among those are throws of each of these kinds.
    Fact(Holds, &'static [Holds]),
}

/// One way to write a wrong rule.
#[derive(Clone, Copy)]
pub struct Model {
    pub cause: &'static Cause,
    way: usize,
}

impl Model {
    /// Those that predict what the program made of a throw.
    pub fn fitting(throw: &Throw) -> Vec<Model> {
        let ways = |cause: &'static Cause| {
            let count = if let Ways(count, _) = cause.test { count } else { 1 };
            (0..count).map(move |way| Model { cause, way })
        };
        CAUSES.iter().flat_map(ways).filter(|model| model.predicts(throw)).collect()
    }

    fn play(self, throw: &Throw) -> Option<Cave> {
        match self.cause.test {
            Rule(play) | AtWorst(play) => Some(play(throw)),
            Ways(_, play) => Some(play(throw, self.way)),
            Fact(..) => None,
        }
    }

    pub fn errs(self, throw: &Throw) -> bool {
        self.play(throw).is_some_and(|cave| cave != throw.expected)
    }

    pub fn predicts(self, throw: &Throw) -> bool {
        let both = throw.actual.as_ref().and_then(|actual| Some((self.play(throw)?, actual)));
        both.is_some_and(|(cave, actual)| match self.cause.test {
            AtWorst(_) => within(&cave, actual) && within(actual, &throw.expected),
            _ => cave == *actual,
        })
    }
}

pub const CAUSES: &[Cause] = &[
    Cause {
        name: "lowest-cell",
        advice: "only the lowest cell of each column can stop a fall. That is right for 2933, but in 18500 an upper arm can be caught. Test under every cell of the cluster.",
        test: Rule(|throw| {
            throw.landing_on(|(y, x)| throw.loose.iter().all(|&(row, col)| col != x || row >= y))
        }),
    },
    Cause {
        name: "bottom-row",
        advice: "only the cluster's bottom row can stop a fall. A higher part may land first, so test under every cell of the cluster.",
        test: Rule(|throw| throw.landing_on(|(y, _)| throw.loose.iter().all(|&(row, _)| row >= y))),
    },
    Cause {
        name: "one-row",
        advice: "a loose cluster falls just one row. Keep lowering it until it rests on the floor or on other mineral.",
        test: Rule(|throw| throw.falling_by(1)),
    },
    Cause {
        name: "cells-fall-alone",
        advice: "each loose cell falls by itself, like sand. A cluster keeps its shape: find the least gap under any of its cells, and move them all by that.",
        test: Ways(2, |throw, top_first| {
            let mut order = throw.loose.clone();
            order.sort_by_key(|(row, _)| if top_first == 1 { !row.0 } else { row.0 });
            order.iter().fold(throw.hanging(), |cave, &cell| dropped(&cave, &[cell]))
        }),
    },
    Cause {
        name: "self-block",
        advice: "the cluster's own cells stop its fall. Take the whole cluster out of the cave before you look under it.",
        // A program may or may not pass over a cell that has one of its own straight under it.
        test: Ways(2, |throw, least_gap| {
            let cave = throw.hanging();
            let gaps = throw.loose.iter().map(|&cell| gap(&cave, cell));
            throw.falling_by(gaps.filter(|&gap| gap >= least_gap).min().unwrap_or(0))
        }),
    },
    Cause {
        name: "overwrite",
        advice: "cells are moved in place, in an order that erases some that have already moved. Erase the whole cluster first, and then draw it lower.",
        // The last move is the whole fall, or its last row.
        test: AtWorst(|throw| {
            let starts = [0, throw.distance().saturating_sub(1)];
            with(&throw.expected, starts.iter().flat_map(|&by| lowered(&throw.loose, by)), false)
        }),
    },
    Cause {
        name: "falls-twice",
        advice: "after a fall, the search goes on with the marks from before it, so a part of the cluster is found loose and falls again. Only one cluster can fall: stop after it.",
        // The search starts from the hit's neighbours in one of 24 orders, or from every cell.
        test: Ways(25, |throw, way| match throw.hit() {
            Some(hit) if way < 24 => {
                let mut sides = SIDES;
                (0..3).for_each(|at| sides.swap(at, at + way / [6, 2, 1][at] % (4 - at)));
                searched_with_old_marks(throw, sides.map(|step| moved(hit, step)))
            }
            _ => searched_with_old_marks(throw, throw.size().cells()),
        }),
    },
    Cause {
        name: "corners-join",
        advice: "minerals that touch at a corner hold each other up. Search in four directions, not eight.",
        test: Rule(|throw| {
            let standing = throw.standing();
            throw
                .falling_if(throw.loose.iter().all(|&cell| touching(&standing, cell, CORNERS) == 0))
        }),
    },
    Cause {
        name: "only-if-split",
        advice: "something falls only if the broken mineral had two or more neighbours. A cluster's last foot on the floor may have just one, so look for a fall after every hit.",
        test: Rule(|throw| {
            throw.falling_if(throw.hit().is_some_and(|hit| touching(&throw.before, hit, SIDES) > 1))
        }),
    },
    Cause {
        name: "only-above",
        advice: "only the cluster straight above the hit can fall. What hangs beside it or under it can too, so check all four neighbours.",
        test: Rule(|throw| throw.falling_if(facts::falls_beside_hit(throw, (1, 0)))),
    },
    Cause {
        name: "miss-keeps-turn",
        advice: "a miss does not use up a turn. Change sides after every throw, hit or miss.",
        test: Rule(|throw| throw.thrown(throw.outcome.row, throw.earlier_hits())),
    },
    Cause {
        name: "right-first",
        advice: "the first stick comes from the right. Start from the left.",
        test: Rule(|throw| throw.thrown(throw.outcome.row, throw.number())),
    },
    Cause {
        name: "heights-from-top",
        advice: "height 1 is taken for the top row. It is the floor row, so height h is line R - h of the cave, counted from 0.",
        test: Rule(|throw| {
            throw.thrown(Row(throw.size().rows - throw.outcome.row.height()), throw.number() - 1)
        }),
    },
    Cause {
        name: "rows-cols-mixed",
        advice: "it is right whenever the cave is square. Look for R where C is meant, or C for R: in a loop, a bounds check or an array's size.",
        // A fault that needs a large cave is another matter.
        test: Fact(
            |throw| throw.size().rows != throw.size().cols,
            &[|throw| throw.size().rows.max(throw.size().cols) <= 6],
        ),
    },
    Cause {
        name: "full-height-fall",
        advice: "it goes wrong only when a cluster falls from the top row to the floor. A fall can be R - 1 rows: check the bound or the first value of the distance.",
        test: Fact(facts::falls_full_height, &[]),
    },
    Cause {
        name: "lone-floor-cell",
        advice: "it goes wrong only when a mineral is alone on the floor, or is its cluster's only one there. Treat the cell at which a search starts like any other: mark it, and test it for the floor.",
        test: Fact(
            |throw| facts::has_lone_mineral(throw) || facts::is_next_to_only_foot(throw),
            &[facts::has_lone_mineral],
        ),
    },
    Cause {
        name: "stale-state",
        advice: "something is left over from an earlier throw, since a first throw always goes right. Reset the marks, the list of cells and the distance for every throw.",
        // A stick that goes astray is another matter, and so is a fault of one side or a late one.
        test: Fact(
            |throw| throw.number() > 1,
            &[
                |throw| throw.number() == 2 && !throw.went_astray(),
                |throw| throw.number() == 3 && !throw.went_astray(),
            ],
        ),
    },
];

/// Drops what is found from each start in turn, and never clears its marks.
fn searched_with_old_marks(throw: &Throw, starts: impl IntoIterator<Item = Cell>) -> Cave {
    let (mut cave, mut marked) = (throw.hanging(), vec![]);
    let mut unmarked = cave.clone();
    for start in starts {
        let part = cells::take_cluster(&mut unmarked, start);
        if !part.is_empty() {
            cave = dropped(&cave, &part);
            marked.extend(part);
            unmarked = with(&cave, marked.iter().copied(), false);
        }
    }
    cave
}

#[test]
fn the_manual_and_the_korean_guide_explain_every_cause() {
    for page in
        [include_str!("../../../../docs/reports.md"), include_str!("../../../../docs/ko.md")]
    {
        for Cause { name, .. } in CAUSES {
            assert!(
                page.contains(&format!("\n| `{name}` | ")),
                "{name} is not in {:?}",
                page.lines().next()
            );
        }
    }
}
