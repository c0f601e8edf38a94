//! Tests each cause on the program. A false cause is worse than none.

use super::cause::{CAUSES, Cause, Change, Test};
use super::cells::within;
use super::changes::{self, Edit};
use super::probes;
use super::throw::Throw;
use crate::judging::{Runner, Stop};
use mineral::{Cave, Puzzle, Rules, Size};
use std::collections::HashSet;
use std::time::{Duration, Instant};

const BUDGET: Duration = Duration::from_secs(20);
/// How many wrong answers bear a cause out.
const FAILURES: usize = 4;
/// How many inputs may be tried in order to find them.
const TRIES: usize = 80;
/// Inputs that a program with the mistake gets right. They tell it from a cruder one, such as
/// dropping nothing at all.
const CONTROLS: usize = 8;

pub enum Conclusion {
    Cause(&'static Cause),
    /// No cause is certain, but these were seen.
    Facts(Vec<&'static str>),
    OutOfTime,
}

/// `failure` is the first throw of its puzzle that goes wrong.
pub fn weigh(failure: &Throw, rules: Rules, run: Runner) -> anyhow::Result<Option<Conclusion>> {
    // The causes take the judges' promises for granted.
    let rules = if rules == Rules::P2933 { rules } else { Rules::P18500 };
    if rules.check(&failure.puzzle).is_err() {
        return Ok(None);
    }
    let mut lab = Lab { failure, rules, run, started: Instant::now(), seen: vec![] };
    lab.conclude()
        .or_else(|error| error.downcast::<Stop>().map(|_| Conclusion::OutOfTime))
        .map(Some)
}

impl Test {
    pub fn is_rule(&self) -> bool {
        !matches!(self, Test::Experiment(_))
    }

    fn ways(&self) -> usize {
        if let Test::Rules(ways, _) = self { *ways } else { 1 }
    }

    fn play(&self, throw: &Throw, way: usize) -> Option<Cave> {
        match self {
            Test::Rule(play) | Test::AtWorst(play) => Some(play(throw)),
            Test::Rules(_, play) => Some(play(throw, way)),
            Test::Experiment(_) => None,
        }
    }

    fn predicts(&self, throw: &Throw, way: usize) -> bool {
        self.play(throw, way).zip(throw.actual.as_ref()).is_some_and(|(cave, actual)| match self {
            Test::AtWorst(_) => within(&cave, actual) && within(actual, &throw.expected),
            _ => cave == *actual,
        })
    }

    /// How many of the throws it does not predict, in the best of these ways.
    fn misses(&self, throws: &[Throw], ways: &[usize]) -> usize {
        let misses = |&way| throws.iter().filter(|throw| !self.predicts(throw, way)).count();
        ways.iter().map(misses).min().unwrap_or(usize::MAX)
    }
}

#[derive(PartialEq)]
enum Support {
    Refuted,
    /// The failure at hand goes, and no more is known.
    Open,
    Shown,
}

struct Lab<'a> {
    failure: &'a Throw,
    rules: Rules,
    run: Runner<'a>,
    started: Instant,
    seen: Vec<Throw>,
}

impl Lab<'_> {
    fn conclude(&mut self) -> anyhow::Result<Conclusion> {
        let (mut held, mut facts) = (vec![], vec![]);
        for cause @ Cause { test, .. } in CAUSES {
            let fitting = (0..test.ways()).filter(|&way| test.predicts(self.failure, way));
            let ways: Vec<_> = fitting.collect();
            if !ways.is_empty() && self.plays_by(test, &ways)? {
                held.push((cause, ways));
            }
        }
        let misses = |(cause, ways): &(&Cause, Vec<usize>)| cause.test.misses(&self.seen, ways);
        let fewest = held.iter().map(misses).min();
        let best = held.iter().filter(|rule| Some(misses(rule)) == fewest);
        let mut shown: Vec<_> = best.map(|(cause, _)| *cause).collect();

        // A rule says more than a change does.
        for cause in CAUSES.iter().filter(|_| held.is_empty()) {
            let Test::Experiment(change) = &cause.test else { continue };
            let support = self.experiment(change)?;
            facts.extend((support != Support::Refuted).then_some(change.fact));
            shown.extend((support == Support::Shown).then_some(cause));
        }
        Ok(if let [cause] = shown[..] {
            Conclusion::Cause(cause)
        } else {
            Conclusion::Facts(facts)
        })
    }

    /// The throw with the program's answer.
    fn ask(&mut self, throw: Throw) -> anyhow::Result<Throw> {
        if let Some(seen) = self.seen.iter().find(|seen| seen.puzzle == throw.puzzle) {
            return Ok(seen.clone());
        }
        anyhow::ensure!(self.started.elapsed() < BUDGET, Stop::OutOfTime);
        let run = (self.run)(&throw.puzzle)?;
        let throw = throw.answered(&run);
        self.seen.push(throw.clone());
        Ok(throw)
    }

    /// Whether the rule predicts all but one of the program's answers: on throws that it gets wrong,
    /// from each side that has such throws, and on falls that it gets right.
    fn plays_by(&mut self, test: &Test, ways: &[usize]) -> anyhow::Result<bool> {
        let errs = |throw: &Throw, way| test.play(throw, way).as_ref() != Some(&throw.expected);
        // Chance seldom makes what some rules need.
        let related = probes::related(&self.failure.puzzle, self.rules);
        let telling = probes::unrelated(self.rules).chain(related).filter_map(|puzzle| {
            let first = Throw::each_of(puzzle).find(|throw| errs(throw, ways[0]))?;
            ways.iter().all(|&way| errs(&first, way)).then_some(first)
        });
        let (mut asked, mut failures) = (vec![], [0, 0]);
        for throw in telling {
            let side = throw.number() % 2;
            let is_new = asked.iter().all(|old: &Throw| old.puzzle != throw.puzzle);
            if failures[side] < FAILURES && is_new {
                let throw = self.ask(throw)?;
                let is_predicted = ways.iter().any(|&way| test.predicts(&throw, way));
                failures[side] += usize::from(is_predicted && !throw.went_right());
                asked.push(throw);
            }
            if test.misses(&asked, ways) > 1 {
                return Ok(false);
            } else if failures == [FAILURES; 2] || asked.len() == TRIES {
                break;
            }
        }
        let control = |puzzle| {
            let right = |throw: &Throw| !ways.iter().any(|&way| errs(throw, way));
            Throw::each_of(puzzle).take_while(right).filter(|throw| throw.distance() > 0).last()
        };
        let near = probes::related(&self.failure.puzzle, self.rules).filter_map(control);
        let far = probes::unrelated(self.rules).filter_map(control);
        for throw in near.take(CONTROLS).chain(far.take(CONTROLS)) {
            asked.push(self.ask(throw)?);
            if test.misses(&asked, ways) > 1 {
                return Ok(false);
            }
        }
        Ok(failures.contains(&FAILURES))
    }

    fn edited(&self, throw: &Throw, edit: Edit) -> Option<Throw> {
        let is_fair = |new: &Puzzle| *new != throw.puzzle && self.rules.check(new).is_ok();
        Throw::last_of(&edit(throw).filter(is_fair)?)
    }

    /// Whether the program is right after each of the edits that can be made.
    fn passes_after(&mut self, throw: &Throw, edits: &[Edit]) -> anyhow::Result<Vec<bool>> {
        let edited: Vec<_> = edits.iter().filter_map(|&edit| self.edited(throw, edit)).collect();
        edited.into_iter().map(|throw| Ok(self.ask(throw)?.went_right())).collect()
    }

    fn first_wrong(&mut self, last: Throw) -> anyhow::Result<Option<Throw>> {
        if !self.ask(last.clone())?.went_right() {
            for throw in Throw::each_of(last.puzzle) {
                let throw = self.ask(throw)?;
                if !throw.went_right() {
                    return Ok(Some(throw));
                }
            }
        }
        Ok(None)
    }

    /// Whether every failure that is found is a suspect that the cures mend, and there are several.
    fn experiment(&mut self, change: &Change) -> anyhow::Result<Support> {
        let (Change { suspect, cures, shams, .. }, failure) = (change, self.failure);
        let cured = self.passes_after(failure, cures)?;
        if cured.is_empty() || cured.contains(&false) {
            return Ok(Support::Refuted);
        } else if !suspect(failure) {
            return Ok(Support::Open);
        }
        let (rules, mut mended) = (self.rules, vec![]);
        // A fault that just counts the throws comes late, and also after as many misses.
        let mut may_count = true;
        let probes = || probes::both_by_turns(&failure.puzzle, rules).map(Throw::each_of);
        let is_like = |throw: &Throw| throw.distance() > 0 || failure.distance() == 0;
        let can_edit = |throw: &Throw| cures.iter().chain(*shams).all(|edit| edit(throw).is_some());
        let suspects = probes().filter_map(|throws| {
            throws.filter(|throw| suspect(throw) && is_like(throw) && can_edit(throw)).last()
        });
        for probe in suspects.take(TRIES) {
            let Some(wrong) = self.first_wrong(probe)? else { continue };
            let cured = self.passes_after(&wrong, cures)?;
            if !suspect(&wrong) || cured.contains(&false) {
                return Ok(Support::Refuted);
            }
            if cured.len() == cures.len()
                && self.passes_after(&wrong, shams)? == vec![false; shams.len()]
            {
                may_count = may_count
                    && wrong.number() > 2
                    && self.passes_after(&wrong, &[changes::after_misses])? != [true];
                mended.push(wrong);
            }
            if !may_count && are_varied(&mended, cures[0]) {
                break;
            }
        }
        if mended.is_empty() {
            return Ok(Support::Refuted);
        }
        let controls = probes()
            .filter_map(|throws| throws.take_while(|throw| !suspect(throw)).filter(is_like).last());
        for control in controls.take(CONTROLS) {
            if !self.ask(control)?.went_right() {
                return Ok(Support::Refuted);
            }
        }
        Ok(if !may_count && are_varied(&mended, cures[0]) { Support::Shown } else { Support::Open })
    }
}

/// Whether the failures are too many and too unlike for a fault at one size, or on the one side that
/// the cure happens to avoid.
fn are_varied(throws: &[Throw], cure: Edit) -> bool {
    let kinds = |of: fn(Size) -> usize| {
        throws.iter().map(|throw| of(throw.size())).collect::<HashSet<_>>().len()
    };
    let keeps_side =
        |throw: &Throw| cure(throw).is_some_and(|new| new.throws().len() % 2 == throw.number() % 2);
    throws.len() >= FAILURES
        && kinds(|size| size.rows).min(kinds(|size| size.cols)) >= 3
        && throws.iter().any(keeps_side)
}
