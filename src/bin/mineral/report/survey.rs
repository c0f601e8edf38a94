//! Runs the program once on a table of small inputs.

use super::sample;
use super::throw::Throw;
use crate::judging::{Run, first_match};
use mineral::{Puzzle, Rules};
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// The table has this many inputs near the failure, and twice as many that are not.
const NEAR: usize = 120;
/// It is run in parts of this many inputs, and at least one part is run.
const PART: usize = 90;
/// Runs the program against the solver's answer. Unit tests put a function in its place.
pub type Attempt<'a> = &'a (dyn Fn(&Puzzle) -> anyhow::Result<Run> + Sync);

/// How long a program that is slow to start is kept at it.
#[derive(Clone, Copy)]
pub struct Budget {
    /// After this, the survey goes on only for a cause that more runs may bear out. Each input is
    /// charged as the quickest run, so that a busy machine does not change the table.
    pub usual: Duration,
    /// On the clock.
    pub most: Duration,
}

pub const BUDGET: Budget =
    Budget { usual: Duration::from_millis(3500), most: Duration::from_secs(20) };

pub struct Survey {
    pub failure: Throw,
    pub sightings: Vec<Sighting>,
    pub ran_out_of_time: bool,
}

/// A throw with the program's answer. If it goes wrong, it is the first of its puzzle that does.
pub struct Sighting {
    pub throw: Throw,
    pub is_near: bool,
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
        let (deadline, quickest) = (Instant::now() + budget.most, Mutex::new(budget.most));
        let timed = |puzzle: &Puzzle| {
            let run = attempt(puzzle)?;
            let mut quickest = quickest.lock().expect("no holder panics");
            *quickest = run.process.usage.charged.min(*quickest);
            Ok(run)
        };
        let mut survey =
            Survey { failure: failure.clone(), sightings: vec![], ran_out_of_time: false };
        for (part, number) in inputs.chunks(PART).zip(1..) {
            survey.add(part, jobs, deadline, &timed)?;
            let spent = *quickest.lock().expect("no holder panics") * (number * PART as u32);
            if spent >= budget.usual && !survey.has_an_open_suspect() || survey.ran_out_of_time {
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
            let sighting = Sighting { throw: first_wrong(throw, attempt)?, is_near };
            done.lock().expect("no holder panics").push(sighting);
            Ok(None::<()>)
        })?;
        let done = done.into_inner().expect("no holder panics");
        self.ran_out_of_time = done.len() < inputs.len();
        self.sightings.extend(done);
        // Two inputs may have gone wrong at the same earlier throw.
        self.sightings
            .sort_by_cached_key(|sighting| (sighting.throw.puzzle.to_string(), sighting.is_near));
        self.sightings.dedup_by(|a, b| a.throw.puzzle == b.throw.puzzle);
        Ok(())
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
