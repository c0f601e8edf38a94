//! Chooses a balanced sample of throws for a survey.
//!
//! In random caves some facts nearly always come together, and a survey of those could not tell
//! which of them a solver trips over. So throws are chosen to have every two facts together, and
//! apart, about equally often. That also holds of any first part of the sample.

use super::cause::Model;
use super::facts;
use super::throw::Throw;
use crate::Rules;
use std::collections::{HashSet, VecDeque};

/// How many candidates are compared for each place in the sample.
const COMPARED: usize = 12;

/// A bit for each fact, which is set if a throw differs from the failure in that fact.
type Differences = u128;

struct Candidate {
    throw: Box<Throw>,
    differences: Differences,
}

/// A class of throws that the sample should have enough of. Its throws agree with the failure in
/// one fact, and either all agree or all differ in a second.
struct Class {
    /// The bits of the two facts.
    mask: Differences,
    /// What those bits are for a throw in the class.
    differences: Differences,
    /// How many throws of the class are in the sample so far.
    chosen: u32,
}

impl Class {
    /// Every class, for this many facts.
    fn all(facts: usize) -> Vec<Class> {
        let mut classes = vec![];
        for first in 0..facts {
            for second in 0..facts {
                let mask = 1 << first | 1 << second;
                if first <= second {
                    classes.push(Class { mask, differences: 0, chosen: 0 });
                }
                classes.push(Class { mask, differences: 1 << second, chosen: 0 });
            }
        }
        classes
    }

    fn has(&self, candidate: &Candidate) -> bool {
        candidate.differences & self.mask == self.differences
    }

    /// What one more throw of this class is worth: half as much as the one before.
    fn worth(&self) -> u64 {
        (1 << 40) >> self.chosen.min(40)
    }
}

/// Up to `count` of the throws, all different and within the rules.
pub fn balanced(
    throws: impl Iterator<Item = Throw>,
    failure: &Throw,
    rules: Rules,
    count: usize,
) -> Vec<Throw> {
    let (mut left, fact_count) = compared_with(failure, throws, rules);
    let mut classes = Class::all(fact_count);
    let mut sample = vec![];
    while sample.len() < count {
        let rarest = (0..classes.len()).min_by_key(|&index| classes[index].chosen);
        let Some(rarest) = rarest else { break };
        let fitting =
            left.iter().enumerate().filter(|(_, candidate)| classes[rarest].has(candidate));
        let best = if sample.len() % 3 == 2 {
            // A survey needs failures, and the throw most like the first is the likeliest to fail.
            fitting.min_by_key(|(_, candidate)| candidate.differences.count_ones())
        } else {
            fitting.take(COMPARED).max_by_key(|(_, candidate)| worth(candidate, &classes))
        };
        let Some((best, _)) = best else {
            classes.swap_remove(rarest);
            continue;
        };

        // The candidates that were passed over go to the back, so that others are compared next.
        left.rotate_left(best);
        let chosen = left.pop_front().expect("the best is now the first");
        for class in &mut classes {
            class.chosen += u32::from(class.has(&chosen));
        }
        sample.push(*chosen.throw);
    }
    sample
}

fn worth(candidate: &Candidate, classes: &[Class]) -> u64 {
    let mut worth = 0;
    for class in classes {
        if class.has(candidate) {
            worth += class.worth();
        }
    }
    worth
}

/// The throws as candidates, and the number of facts in which they were compared with the failure.
/// For each wrong rule that fits the failure, "this rule errs here" counts as one more fact.
fn compared_with(
    failure: &Throw,
    throws: impl Iterator<Item = Throw>,
    rules: Rules,
) -> (VecDeque<Candidate>, usize) {
    let mut models = Model::fitting(failure);
    models.dedup_by_key(|model| model.cause.name);
    let facts_of = |throw: &Throw| {
        let mut facts = facts::of(throw);
        facts.extend(models.iter().map(|model| model.errs(throw)));
        facts
    };
    let failure_facts = facts_of(failure);

    let mut seen = HashSet::new();
    let mut candidates = VecDeque::new();
    for throw in throws {
        if !seen.insert(throw.puzzle.clone()) || rules.check(&throw.puzzle).is_err() {
            continue;
        }
        let mut differences = 0;
        for (bit, holds) in facts_of(&throw).into_iter().enumerate() {
            differences |= Differences::from(holds != failure_facts[bit]) << bit;
        }
        candidates.push_back(Candidate { throw: Box::new(throw), differences });
    }
    (candidates, failure_facts.len())
}
