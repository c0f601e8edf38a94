//! Runs the program once on a table of small inputs, and reads off it what the failures share. A
//! false cause or condition is worse than none.

use super::cause::{CAUSES, Cause, Model, Test};
use super::facts::{self, FACTS, Holds};
use super::sample;
use super::throw::Throw;
use crate::judging::{Run, first_match};
use mineral::{Puzzle, Rules, Size};
use std::collections::HashSet;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// The table has this many inputs near the failure, and twice as many that are not.
const NEAR: usize = 120;
/// It is run in parts of this many inputs, and at least one part is run.
const PART: usize = 90;
/// How many failures that are not near the first bear a claim out.
const ENOUGH: usize = 4;
/// A claim may be wrong about one throw for each so many failures that it explains.
const PER_EXCEPTION: usize = 10;
/// How likely it may be that all failures share a cause's fact by accident.
const CHANCE: f64 = 0.004;

/// Runs the program against the solver's answer. Unit tests put a function in its place.
pub type Attempt<'a> = &'a (dyn Fn(&Puzzle) -> anyhow::Result<Run> + Sync);

/// How long a program that is slow to start is kept at it.
#[derive(Clone, Copy)]
pub struct Budget {
    /// After this, the survey goes on only for a cause that more runs may bear out.
    pub usual: Duration,
    pub most: Duration,
}

pub const BUDGET: Budget = Budget { usual: Duration::from_secs(3), most: Duration::from_secs(20) };

pub struct Survey {
    failure: Throw,
    entries: Vec<Entry>,
    pub ran_out_of_time: bool,
}

/// A throw with the program's answer. If it goes wrong, it is the first of its puzzle that does.
struct Entry {
    throw: Throw,
    is_near: bool,
}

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
    /// `failure` is the first throw of its puzzle that goes wrong.
    pub fn take(
        failure: &Throw,
        rules: Rules,
        jobs: usize,
        budget: Budget,
        attempt: Attempt,
    ) -> anyhow::Result<Survey> {
        let mut near = sample::near(failure, rules, NEAR).into_iter();
        let mut inputs = vec![];
        for two in sample::far(failure, rules, 2 * NEAR).chunks(2) {
            inputs.extend(two.iter().map(|throw| (throw.clone(), false)));
            inputs.extend(near.next().map(|throw| (throw, true)));
        }
        let started = Instant::now();
        let mut survey =
            Survey { failure: failure.clone(), entries: vec![], ran_out_of_time: false };
        for part in inputs.chunks(PART) {
            survey.add(part, jobs, started + budget.most, attempt)?;
            let is_open = survey.suspects().next().is_some() && survey.cause_by_fact().is_none();
            if started.elapsed() >= budget.usual && !is_open || survey.ran_out_of_time {
                break;
            }
        }
        Ok(survey)
    }

    fn add(
        &mut self,
        inputs: &[(Throw, bool)],
        jobs: usize,
        deadline: Instant,
        attempt: Attempt,
    ) -> anyhow::Result<()> {
        let done = Mutex::new(vec![]);
        first_match(0..inputs.len(), jobs, Some(deadline), |number| {
            let (throw, is_near) = inputs[number].clone();
            let entry = Entry { throw: first_wrong(throw, attempt)?, is_near };
            done.lock().expect("no holder panics").push(entry);
            Ok(None::<()>)
        })?;
        let done = done.into_inner().expect("no holder panics");
        self.ran_out_of_time = done.len() < inputs.len();
        self.entries.extend(done);
        // Two inputs may have gone wrong at the same earlier throw.
        self.entries.sort_by_cached_key(|entry| (entry.throw.puzzle.to_string(), entry.is_near));
        self.entries.dedup_by(|a, b| a.throw.puzzle == b.throw.puzzle);
        Ok(())
    }

    fn failures(&self) -> impl Iterator<Item = &Throw> {
        self.entries.iter().map(|entry| &entry.throw).filter(|throw| !throw.went_right())
    }

    /// Whether this is true of every answer, and several of them are wrong.
    pub fn bears_out(&self, holds: Holds) -> bool {
        self.failures().count() >= ENOUGH && self.entries.iter().all(|entry| holds(&entry.throw))
    }

    /// The counts for the whole table, and for the inputs that are not near the failure. Those near
    /// it share much with it by chance.
    fn count(&self, is_such: impl Fn(usize) -> bool) -> [Counts; 2] {
        let mut both = [Counts::default(); 2];
        for (at, Entry { throw, is_near }) in self.entries.iter().enumerate() {
            for counts in &mut both[..if *is_near { 1 } else { 2 }] {
                let (failed, all) = match is_such(at) {
                    true => (&mut counts.failed, &mut counts.such),
                    false => (&mut counts.others_failed, &mut counts.others),
                };
                *failed += usize::from(!throw.went_right());
                *all += 1;
            }
        }
        both
    }

    /// The wrong rule that predicts the most, unless another does as well.
    pub fn rule(&self) -> Option<&'static Cause> {
        let misses = |model: Model| {
            // The falls that it gets right tell it from a cruder mistake, such as dropping nothing.
            let throws = self.entries.iter().map(|entry| &entry.throw);
            let telling = throws.filter(|throw| throw.distance() > 0 || model.errs(throw));
            let errors_cancel = |throw: &Throw| {
                let mut earlier = Throw::each_of(throw.puzzle.clone()).take(throw.number() - 1);
                throw.went_right() && earlier.any(|throw| model.errs(&throw))
            };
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
            let [all, far] = self.count(|at| holds(&self.entries[at].throw));
            let is_seen = |kind: &Holds| {
                self.failures().filter(|throw| kind(throw)).count() * PER_EXCEPTION > all.failed
            };
            (holds(&self.failure) && all.others_failed == 0 && kinds.iter().all(is_seen))
                .then_some((cause, [all, far]))
        })
    }

    /// The one suspect for which that is no accident, nor a fault at one size.
    pub fn cause_by_fact(&self) -> Option<&'static Cause> {
        let varies = |side: fn(Size) -> usize| {
            self.failures().map(|throw| side(throw.size())).collect::<HashSet<_>>().len() >= 3
        };
        let shown = self.suspects().filter(|(_, [all, far])| {
            let share = all.such as f64 / self.entries.len() as f64;
            far.failed >= ENOUGH && share.powi(all.failed as i32) < CHANCE
        });
        let [(cause, _)] = shown.collect::<Vec<_>>()[..] else { return None };
        (varies(|size| size.rows) && varies(|size| size.cols)).then_some(cause)
    }

    /// The one or two facts that best part the failures from the passes, if any part them well.
    pub fn condition(&self) -> Option<Condition> {
        let own: Vec<_> = facts::of(&self.failure).into_iter().enumerate().collect();
        let table: Vec<_> = self.entries.iter().map(|entry| facts::of(&entry.throw)).collect();
        let true_ones = || own.iter().filter(|(_, holds)| *holds);
        let pairs = true_ones().flat_map(|&one| own.iter().map(move |&other| vec![one, other]));
        let candidates = true_ones().map(|&one| vec![one]).chain(pairs).filter_map(|facts| {
            let [counts, far] =
                self.count(|at| facts.iter().all(|&(fact, holds)| table[at][fact] == holds));
            let parts_well = (counts.exceptions() + 1) * PER_EXCEPTION <= counts.failed
                && far.exceptions() * PER_EXCEPTION <= far.failed
                && far.failed.min(far.others) >= ENOUGH;
            parts_well.then_some(Condition { facts, counts })
        });
        // A second fact must do away with several exceptions, and one that holds reads better.
        candidates.min_by_key(|Condition { facts, counts }| {
            (counts.exceptions() + 2 * facts.len(), facts.len(), facts.iter().any(|fact| !fact.1))
        })
    }
}

/// The throw with the program's answer or, if that is wrong, the first before it that goes wrong too.
fn first_wrong(throw: Throw, attempt: Attempt) -> anyhow::Result<Throw> {
    let run = attempt(&throw.puzzle)?;
    let throw = throw.answered(&run);
    let Some(before) = Throw::of(&throw.puzzle, throw.number() - 1).filter(|_| !run.passed())
    else {
        return Ok(throw);
    };
    Ok(Some(first_wrong(before, attempt)?).filter(|before| !before.went_right()).unwrap_or(throw))
}

impl Condition {
    #[cfg(test)]
    pub fn holds(&self, throw: &Throw) -> bool {
        self.facts.iter().all(|&(fact, holds)| FACTS[fact].1(throw) == holds)
    }
}

impl std::fmt::Display for Condition {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "It fails when {}", FACTS[self.facts[0].0].0)?;
        if let Some(&(fact, holds)) = self.facts.get(1) {
            write!(f, "{} {}", if holds { " and" } else { ", unless" }, FACTS[fact].0)?;
        }
        let Counts { failed, such, others_failed, others } = self.counts;
        write!(f, ": {failed} of {such} such throws, and {others_failed} of {others} others.")
    }
}
