//! Reads off a survey's table what the failures share. A false claim is worse than none.

use super::cause::{CAUSES, Cause, Model, Test};
use super::facts::{self, FACTS, Holds};
use super::survey::{Sighting, Survey};
use super::throw::Throw;
use mineral::Size;
use std::collections::HashSet;

/// How many failures that are not near the first bear a claim out.
const ENOUGH: usize = 4;
/// A claim may be wrong about one throw for each so many failures that it explains.
const PER_EXCEPTION: usize = 10;
/// How likely it may be that all failures share a cause's fact by accident.
const CHANCE: f64 = 0.004;

/// One or two facts, each of which must hold or must not.
pub struct Condition {
    facts: Vec<(usize, bool)>,
    counts: Counts,
}

/// Of the throws that a claim is about, and of the others: how many fail, and how many there are.
#[derive(Clone, Copy, Default)]
struct Counts {
    failed: usize,
    such: usize,
    others_failed: usize,
    others: usize,
}

impl Counts {
    fn exceptions(self) -> usize {
        self.such - self.failed + self.others_failed
    }
}

impl Survey {
    fn failures(&self) -> impl Iterator<Item = &Throw> {
        self.sightings.iter().map(|sighting| &sighting.throw).filter(|throw| !throw.went_right())
    }

    /// Whether this is true of every answer, and several of them are wrong.
    pub fn bears_out(&self, holds: Holds) -> bool {
        self.failures().count() >= ENOUGH
            && self.sightings.iter().all(|sighting| holds(&sighting.throw))
    }

    /// The counts for the whole table, and for the inputs that are not near the failure. Those near
    /// it share much with it by chance. A throw that is `None` is left out.
    fn count(&self, is_such: impl Fn(usize) -> Option<bool>) -> [Counts; 2] {
        let mut both = [Counts::default(); 2];
        for (at, Sighting { throw, is_near }) in self.sightings.iter().enumerate() {
            let Some(is_such) = is_such(at) else { continue };
            let has_failed = !throw.went_right();
            for counts in &mut both[..if *is_near { 1 } else { 2 }] {
                let (failed, all) = match is_such {
                    true => (&mut counts.failed, &mut counts.such),
                    false => (&mut counts.others_failed, &mut counts.others),
                };
                *failed += usize::from(has_failed);
                *all += 1;
            }
        }
        both
    }

    /// The wrong rule that predicts the most, unless another does as well.
    pub fn rule(&self) -> Option<&'static Cause> {
        let misses = |model: Model| {
            // The falls that it gets right tell it from a cruder mistake, such as dropping nothing.
            let throws = self.sightings.iter().map(|sighting| &sighting.throw);
            let telling = throws.filter(|throw| throw.distance() > 0 || model.errs(throw));
            let errors_cancel = |throw: &Throw| unchecked(throw).any(|throw| model.errs(&throw));
            let misses =
                telling.filter(|throw| !model.predicts(throw) && !errors_cancel(throw)).count();
            let explained = self.failures().filter(|throw| model.predicts(throw)).count();
            (explained >= ENOUGH && misses * PER_EXCEPTION <= explained)
                .then_some((misses, model.cause))
        };
        let held: Vec<_> = Model::fitting(&self.failure).into_iter().filter_map(misses).collect();
        let &(fewest, best) = held.iter().min_by_key(|(misses, _)| misses)?;
        held.iter()
            .all(|(misses, cause)| *misses > fewest || cause.name == best.name)
            .then_some(best)
    }

    /// The causes whose fact is true of every failure, with its counts.
    fn suspects(&self) -> impl Iterator<Item = (&'static Cause, [Counts; 2])> {
        CAUSES.iter().filter_map(|cause| {
            let Test::Fact(holds, kinds) = cause.test else { return None };
            let [all, far] = self.count(|at| Some(holds(&self.sightings[at].throw)));
            let is_seen = |kind: &Holds| {
                self.failures().filter(|throw| kind(throw)).count() * PER_EXCEPTION > all.failed
            };
            (holds(&self.failure) && all.others_failed == 0 && kinds.iter().all(is_seen))
                .then_some((cause, [all, far]))
        })
    }

    pub fn has_an_open_suspect(&self) -> bool {
        self.suspects().next().is_some() && self.cause_by_fact().is_none()
    }

    /// The one suspect for which that is no accident, nor a fault at one size.
    pub fn cause_by_fact(&self) -> Option<&'static Cause> {
        let varies = |side: fn(Size) -> usize| {
            self.failures().map(|throw| side(throw.size())).collect::<HashSet<_>>().len() >= 3
        };
        let shown = self.suspects().filter(|(_, [all, far])| {
            let share = all.such as f64 / self.sightings.len() as f64;
            far.failed >= ENOUGH && share.powi(all.failed as i32) < CHANCE
        });
        let [(cause, _)] = shown.collect::<Vec<_>>()[..] else { return None };
        (varies(|size| size.rows) && varies(|size| size.cols)).then_some(cause)
    }

    /// The one or two facts that best part the failures from the passes, if any part them well.
    pub fn condition(&self) -> Option<Condition> {
        let own: Vec<_> = facts::of(&self.failure).into_iter().enumerate().collect();
        let facts_of = |Sighting { throw, .. }: &Sighting| {
            (facts::of(throw), Vec::from_iter(unchecked(throw).map(|throw| facts::of(&throw))))
        };
        let table: Vec<_> = self.sightings.iter().map(facts_of).collect();
        let true_ones = || own.iter().filter(|(_, holds)| *holds);
        let pairs = true_ones().flat_map(|&one| own.iter().map(move |&other| vec![one, other]));
        let candidates = own.iter().map(|&one| vec![one]).chain(pairs).filter_map(|facts| {
            let fits = |row: &Vec<bool>| facts.iter().all(|&(fact, holds)| row[fact] == holds);
            let [counts, far] =
                self.count(|at| (!table[at].1.iter().any(fits)).then(|| fits(&table[at].0)));
            let parts_well = far.failed.min(far.others) >= ENOUGH
                && far.exceptions() * PER_EXCEPTION <= far.failed
                // So many facts are tried that one may fit a few failures, or nearly fit, by chance.
                && (1 + 3 * counts.exceptions()) * PER_EXCEPTION <= counts.failed;
            parts_well.then_some(Condition { facts, counts })
        });
        // A fact that holds reads better than one that does not.
        candidates.min_by_key(|Condition { facts, counts }| {
            (counts.exceptions(), facts.len(), facts.iter().any(|fact| !fact.1))
        })
    }
}

/// The throws before one that went right. They were not run alone, and two errors may cancel, so
/// that one says nothing of a claim by which any of these goes wrong.
fn unchecked(throw: &Throw) -> impl Iterator<Item = Throw> {
    let count = if throw.went_right() { throw.number() - 1 } else { 0 };
    Throw::each_of(throw.puzzle.clone()).take(count)
}

impl Condition {
    #[cfg(test)]
    pub fn holds(&self, throw: &Throw) -> bool {
        self.facts.iter().all(|&(fact, holds)| FACTS[fact].1(throw) == holds)
    }
}

impl std::fmt::Display for Condition {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (fact, holds) = self.facts[0];
        write!(f, "It fails {} {}", if holds { "when" } else { "unless" }, FACTS[fact].0)?;
        if let Some(&(fact, holds)) = self.facts.get(1) {
            write!(f, "{} {}", if holds { " and" } else { ", unless" }, FACTS[fact].0)?;
        }
        let Counts { failed, such, others_failed, others } = self.counts;
        write!(f, ": {failed} of {such} such throws, and {others_failed} of {others} others.")
    }
}
