//! The mistakes that a report can name, each with its advice and the evidence that shows it.

use super::cells::is_within;
use super::facts::{self, Predicate};
use super::throw::{Stick, Throw};
use super::wrong_rules as rule;
use crate::Cave;

pub struct Cause {
    pub name: &'static str,
    /// Says what the mistake is, and what to change.
    pub advice: &'static str,
    pub evidence: Evidence,
}

impl Cause {
    /// Whether the cause says just what a solver makes of each throw.
    pub fn is_a_wrong_rule(&self) -> bool {
        !matches!(self.evidence, Evidence::Fact { .. })
    }
}

/// How a mistake is recognised.
pub enum Evidence {
    /// The function gives the cave that a solver with the mistake makes of a throw.
    Rule(fn(&Throw) -> Cave),
    /// The function gives the stick that a solver with the mistake throws. All else goes right.
    Stick(fn(&Throw) -> Stick),
    /// As `Rule`, for a mistake that can be written in `count` ways, which are numbered from 0.
    Variants { count: usize, rule: fn(&Throw, usize) -> Cave },
    /// The function gives the least mineral that a solver with the mistake prints. The solver may
    /// print more of the right cave than that.
    AtLeast(fn(&Throw) -> Cave),
    /// The solver's caves cannot be predicted, but the throws that it fails have a fact in common.
    Fact {
        of_every_failure: Predicate,
        /// Each of these must be true of a fair share of the failures, to rule out other mistakes.
        of_many_failures: &'static [Predicate],
    },
}

/// A cause, and one of the ways to write it. A model predicts the caves of a solver.
#[derive(Clone, Copy)]
pub struct Model {
    pub cause: &'static Cause,
    variant: usize,
}

impl Model {
    /// The models that predict what the solver made of this throw.
    pub fn fitting(throw: &Throw) -> Vec<Model> {
        let mut models = vec![];
        for cause in CAUSES {
            let count =
                if let Evidence::Variants { count, .. } = cause.evidence { count } else { 1 };
            models.extend((0..count).map(|variant| Model { cause, variant }));
        }
        models.retain(|model| model.predicts(throw));
        models
    }

    /// The cave that the model makes of a throw. A cause that is known by a fact makes none.
    fn play(self, throw: &Throw) -> Option<Cave> {
        match self.cause.evidence {
            Evidence::Rule(rule) | Evidence::AtLeast(rule) => Some(rule(throw)),
            Evidence::Stick(stick) => Some(stick(throw).thrown_at(&throw.before)),
            Evidence::Variants { rule, .. } => Some(rule(throw, self.variant)),
            Evidence::Fact { .. } => None,
        }
    }

    /// Whether the model's stick would drop two clusters. The judges promise that none does, so a
    /// solver may then do anything, and the model cannot be held to it.
    pub fn leaves_the_rules(self, throw: &Throw) -> bool {
        let Evidence::Stick(stick) = self.cause.evidence else { return false };
        stick(throw).drops_several_clusters(&throw.before)
    }

    /// Whether a solver with this mistake would get the throw wrong.
    pub fn errs(self, throw: &Throw) -> bool {
        self.play(throw).is_some_and(|cave| cave != throw.expected)
    }

    /// Whether the solver under test printed what this model expects of it.
    pub fn predicts(self, throw: &Throw) -> bool {
        let Some(actual) = &throw.actual else { return false };
        let Some(predicted) = self.play(throw) else { return false };
        match self.cause.evidence {
            Evidence::AtLeast(_) => {
                is_within(&predicted, actual) && is_within(actual, &throw.expected)
            }
            _ => predicted == *actual,
        }
    }
}

pub const CAUSES: &[Cause] = &[
    Cause {
        name: "lowest-cell",
        advice: "only the lowest cell of each column can stop a fall. That is right for 2933, but in 18500 an upper arm can be caught. Test under every cell of the cluster.",
        evidence: Evidence::Rule(rule::lowest_cell),
    },
    Cause {
        name: "bottom-row",
        advice: "only the cluster's bottom row can stop a fall. A higher part may land first, so test under every cell of the cluster.",
        evidence: Evidence::Rule(rule::bottom_row),
    },
    Cause {
        name: "one-row",
        advice: "a loose cluster falls just one row. Keep lowering it until it rests on the floor or on other mineral.",
        evidence: Evidence::Rule(rule::one_row),
    },
    Cause {
        name: "cells-fall-alone",
        advice: "each loose cell falls by itself, like sand. A cluster keeps its shape: find the least gap under any of its cells, and move them all by that.",
        evidence: Evidence::Variants { count: 2, rule: rule::cells_fall_alone },
    },
    Cause {
        name: "self-block",
        advice: "the cluster's own cells stop its fall. Take the whole cluster out of the cave before you look under it.",
        evidence: Evidence::Variants { count: 2, rule: rule::self_block },
    },
    Cause {
        name: "overwrite",
        advice: "cells are moved in place, in an order that erases some that have already moved. Erase the whole cluster first, and then draw it lower.",
        evidence: Evidence::AtLeast(rule::overwrite),
    },
    Cause {
        name: "falls-twice",
        advice: "after a fall, the search goes on with the marks from before it, so a part of the cluster is found loose and falls again. Only one cluster can fall: stop after it.",
        evidence: Evidence::Variants { count: rule::SEARCH_ORDERS, rule: rule::falls_twice },
    },
    Cause {
        name: "corners-join",
        advice: "minerals that touch at a corner hold each other up. Search in four directions, not eight.",
        evidence: Evidence::Rule(rule::corners_join),
    },
    Cause {
        name: "only-if-split",
        advice: "something falls only if the broken mineral had two or more neighbours. A cluster's last foot on the floor may have just one, so look for a fall after every hit.",
        evidence: Evidence::Rule(rule::only_if_split),
    },
    Cause {
        name: "only-above",
        advice: "only the cluster straight above the hit can fall. What hangs beside it or under it can too, so check all four neighbours.",
        evidence: Evidence::Rule(rule::only_above),
    },
    Cause {
        name: "miss-keeps-turn",
        advice: "a miss does not use up a turn. Change sides after every throw, hit or miss.",
        evidence: Evidence::Stick(rule::miss_keeps_turn),
    },
    Cause {
        name: "right-first",
        advice: "the first stick comes from the right. Start from the left.",
        evidence: Evidence::Stick(rule::right_first),
    },
    Cause {
        name: "heights-from-top",
        advice: "height 1 is taken for the top row. It is the floor row, so height h is line R - h of the cave, counted from 0.",
        evidence: Evidence::Stick(rule::heights_from_top),
    },
    Cause {
        name: "rows-cols-mixed",
        advice: "it is right whenever the cave is square. Look for R where C is meant, or C for R: in a loop, a bounds check or an array's size.",
        evidence: Evidence::Fact {
            of_every_failure: |throw| throw.size().rows != throw.size().cols,
            // A fault that shows only in a large cave is a different mistake.
            of_many_failures: &[|throw| throw.size().rows.max(throw.size().cols) <= 6],
        },
    },
    Cause {
        name: "full-height-fall",
        advice: "it goes wrong only when a cluster falls from the top row to the floor. A fall can be R - 1 rows: check the bound or the first value of the distance.",
        evidence: Evidence::Fact {
            of_every_failure: facts::falls_full_height,
            of_many_failures: &[],
        },
    },
    Cause {
        name: "lone-floor-cell",
        advice: "it goes wrong only when a mineral is alone on the floor, or is its cluster's only one there. Treat the cell at which a search starts like any other: mark it, and test it for the floor.",
        evidence: Evidence::Fact {
            of_every_failure: |throw| {
                facts::has_lone_mineral(throw) || facts::is_next_to_only_foot(throw)
            },
            of_many_failures: &[facts::has_lone_mineral],
        },
    },
    Cause {
        name: "stale-state",
        advice: "something is left over from an earlier throw, since a first throw always goes right. Reset the marks, the list of cells and the distance for every throw.",
        evidence: Evidence::Fact {
            of_every_failure: |throw| throw.number() > 1,
            // A stray stick is a different mistake, and so is a fault of one side or of late
            // throws.
            of_many_failures: &[
                |throw| throw.number() == 2 && !throw.stick_went_astray(),
                |throw| throw.number() == 3 && !throw.stick_went_astray(),
            ],
        },
    },
];

#[test]
fn the_manual_and_the_korean_guide_explain_every_cause() {
    for page in [include_str!("../../docs/reports.md"), include_str!("../../docs/ko.md")] {
        let title = page.lines().next();
        for Cause { name, .. } in CAUSES {
            assert!(page.contains(&format!("\n| `{name}` | ")), "{name} is not in {title:?}");
        }
    }
}
