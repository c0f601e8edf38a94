//! Reads off a survey what the solver's failures have in common.
//!
//! A *claim* is a known cause, or a condition such as "it fails when the stick misses". It splits
//! the survey's throws into those that it is about and the others. A false claim is worse than
//! none, so each must pass a test of the counts.

use super::cause::{CAUSES, Cause, Evidence, Model};
use super::condition::{Condition, Counts, Term};
use super::facts::{self, Predicate};
use super::inputs::Group;
use super::survey::{Sample, Survey};
use super::throw::Throw;
use crate::Size;
use std::collections::HashSet;

/// The least number of failures that can support a claim.
const ENOUGH: usize = 4;
/// A claim may be wrong about one throw for each ten failures that it explains.
const FAILURES_PER_EXCEPTION: usize = 10;
/// The most probable it may be that all failures share a cause's fact by accident.
const MOST_CHANCE: f64 = 0.004;
/// A cause must show in caves of this many heights, and of as many widths.
const ENOUGH_SIZES: usize = 3;

/// A claim's counts over the whole survey, and over its random inputs alone.
#[derive(Default)]
struct Tally {
    all: Counts,
    /// Inputs near the first failure share many facts with it, so these counts leave them out.
    far: Counts,
}

impl Tally {
    fn add(&mut self, sample: &Sample, is_claimed: bool) {
        let has_failed = !sample.throw.went_right();
        self.all.add(is_claimed, has_failed);
        if sample.group == Group::Far {
            self.far.add(is_claimed, has_failed);
        }
    }

    /// Whether the counts are good enough for a condition to be told.
    fn supports_a_condition(&self) -> bool {
        let Tally { all, far } = self;
        let others_passed = far.others.total - far.others.failed;
        let has_both_kinds = far.claimed.failed >= ENOUGH && others_passed >= ENOUGH;
        // Where nearly all throws fail, a condition that takes in nearly all has few exceptions
        // too.
        let others_mostly_pass = others_passed >= ENOUGH * far.others.failed;
        let fits_far_inputs = far.exceptions() * FAILURES_PER_EXCEPTION <= far.claimed.failed;
        // So many conditions are tried that one may fit a few failures, or nearly fit, by chance.
        let is_beyond_chance =
            (1 + 3 * all.exceptions()) * FAILURES_PER_EXCEPTION <= all.claimed.failed;
        has_both_kinds && others_mostly_pass && fits_far_inputs && is_beyond_chance
    }
}

/// Whether each fact is true of a sample's throw, and of each of its [`unchecked_throws`].
struct SampleFacts {
    own: Vec<bool>,
    unchecked: Vec<Vec<bool>>,
}

impl Survey {
    fn throws(&self) -> impl Iterator<Item = &Throw> {
        self.samples.iter().map(|sample| &sample.throw)
    }

    fn failures(&self) -> impl Iterator<Item = &Throw> {
        self.throws().filter(|throw| !throw.went_right())
    }

    /// Whether the predicate is true of every throw in the survey, and several of them failed.
    pub fn always_shows(&self, predicate: Predicate) -> bool {
        self.failures().count() >= ENOUGH && self.throws().all(predicate)
    }

    /// The wrong rule that best predicts the solver's caves. There is none if two rules tie.
    pub fn cause_by_rule(&self) -> Option<&'static Cause> {
        let mut supported = vec![];
        for model in Model::fitting(&self.failure) {
            let exceptions = self.exceptions_to(model);
            let explained = self.failures().filter(|throw| model.predicts(throw)).count();
            if explained >= ENOUGH && exceptions * FAILURES_PER_EXCEPTION <= explained {
                supported.push((exceptions, model.cause));
            }
        }
        let &(fewest, best) = supported.iter().min_by_key(|(exceptions, _)| exceptions)?;
        let ties = |&(exceptions, cause): &(usize, &Cause)| {
            exceptions == fewest && cause.name != best.name
        };
        if supported.iter().any(ties) { None } else { Some(best) }
    }

    /// The number of throws at which the solver does not do as the model predicts.
    fn exceptions_to(&self, model: Model) -> usize {
        // Falls that the model gets right count too: they tell it from a cruder mistake, such as
        // dropping nothing at all.
        let is_telling = |throw: &Throw| throw.distance() > 0 || model.errs(throw);
        let errors_may_cancel =
            |throw: &Throw| unchecked_throws(throw).any(|earlier| model.errs(&earlier));
        self.throws()
            .filter(|throw| is_telling(throw) && !model.predicts(throw))
            .filter(|throw| !model.leaves_the_rules(throw) && !errors_may_cancel(throw))
            .count()
    }

    /// The causes whose fact is true of every failure so far, each with its counts.
    fn suspects(&self) -> Vec<(&'static Cause, Tally)> {
        let mut suspects = vec![];
        for cause in CAUSES {
            let Evidence::Fact { of_every_failure, of_many_failures } = cause.evidence else {
                continue;
            };
            let mut tally = Tally::default();
            for sample in &self.samples {
                tally.add(sample, of_every_failure(&sample.throw));
            }
            let is_true_of_many = |predicate: &Predicate| {
                let count = self.failures().filter(|throw| predicate(throw)).count();
                count * FAILURES_PER_EXCEPTION > tally.all.claimed.failed
            };
            if of_every_failure(&self.failure)
                && tally.all.others.failed == 0
                && of_many_failures.iter().all(is_true_of_many)
            {
                suspects.push((cause, tally));
            }
        }
        suspects
    }

    /// Whether a cause or a condition fits the survey so far, but needs more failures to be told.
    pub fn has_an_unproven_claim(&self) -> bool {
        if self.cause_by_rule().is_some() || self.cause_by_fact().is_some() {
            return false;
        }
        let fits_so_far = |(_, tally): &(Vec<Term>, Tally)| {
            tally.all.exceptions() == 0 && tally.all.claimed.failed > 1
        };
        let has_unproven_condition =
            || self.tallied_conditions().iter().any(fits_so_far) && self.condition().is_none();
        !self.suspects().is_empty() || has_unproven_condition()
    }

    /// The one cause whose fact is true of every failure, too often for that to be an accident.
    pub fn cause_by_fact(&self) -> Option<&'static Cause> {
        let mut suspects = self.suspects();
        suspects.retain(|(_, Tally { all, far })| {
            let share_with_the_fact = all.claimed.total as f64 / self.samples.len() as f64;
            let chance = share_with_the_fact.powi(all.claimed.failed as i32);
            far.claimed.failed >= ENOUGH && chance < MOST_CHANCE
        });
        let [(cause, _)] = suspects[..] else { return None };
        // A fault at one size of cave can share a fact with a known cause.
        let varies = |side: fn(Size) -> usize| {
            let sides: HashSet<_> = self.failures().map(|throw| side(throw.size())).collect();
            sides.len() >= ENOUGH_SIZES
        };
        (varies(|size| size.rows) && varies(|size| size.cols)).then_some(cause)
    }

    /// The one or two facts that best tell the failures from the passes, if any do so well.
    pub fn condition(&self) -> Option<Condition> {
        let mut conditions = self.tallied_conditions();
        conditions.retain(|(_, tally)| tally.supports_a_condition());
        // Of conditions that fit equally well, a short one with no "unless" reads best.
        let (terms, tally) = conditions.into_iter().min_by_key(|(terms, tally)| {
            let has_unless = terms.iter().any(|term| !term.holds);
            (tally.all.exceptions(), terms.len(), has_unless)
        })?;
        Some(Condition { terms, counts: tally.all })
    }

    /// Every condition that the first failure meets, with its counts over the survey.
    fn tallied_conditions(&self) -> Vec<(Vec<Term>, Tally)> {
        let facts_of = |throw: &Throw| SampleFacts {
            own: facts::of(throw),
            unchecked: unchecked_throws(throw).map(|earlier| facts::of(&earlier)).collect(),
        };
        let table: Vec<SampleFacts> = self.throws().map(facts_of).collect();

        let mut conditions = vec![];
        for terms in conditions_true_of(&self.failure) {
            let fits = |facts: &Vec<bool>| terms.iter().all(|term| facts[term.fact] == term.holds);
            let mut tally = Tally::default();
            for (sample, facts) in self.samples.iter().zip(&table) {
                if !facts.unchecked.iter().any(fits) {
                    tally.add(sample, fits(&facts.own));
                }
            }
            conditions.push((terms, tally));
        }
        conditions
    }
}

/// Every condition that the throw meets: one term, or a fact that holds and a second term.
fn conditions_true_of(throw: &Throw) -> Vec<Vec<Term>> {
    let facts = facts::of(throw).into_iter().enumerate();
    let terms: Vec<Term> = facts.map(|(fact, holds)| Term { fact, holds }).collect();
    let mut conditions: Vec<_> = terms.iter().map(|&term| vec![term]).collect();
    for &first in terms.iter().filter(|term| term.holds) {
        conditions.extend(terms.iter().map(|&second| vec![first, second]));
    }
    conditions
}

/// The throws that come before one that went right. The solver's caves after them were never seen,
/// and two errors can cancel. So the pass is no evidence against a claim that one of them fails.
fn unchecked_throws(throw: &Throw) -> impl Iterator<Item = Throw> {
    let count = if throw.went_right() { throw.earlier.len() } else { 0 };
    Throw::each_of(throw.puzzle.clone()).take(count)
}
