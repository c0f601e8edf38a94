//! The survey: runs the solver under test on a few hundred small inputs, and keeps the results.

use super::attempt::{Failure, Solver};
use super::inputs::{self, Group};
use super::throw::Throw;
use crate::Rules;
use std::time::{Duration, Instant};

/// The inputs are run in batches of this many. The first batch is run however slow the solver is.
const BATCH: usize = 90;

/// How long a survey may take. This matters only for a solver that is slow to start.
#[derive(Clone, Copy)]
pub struct Budget {
    /// After this time the survey goes on only if more runs may prove a claim. Every input is
    /// charged as much as the quickest, so that a busy machine does not change the report.
    pub usual: Duration,
    /// After this time on the clock, no further input is run.
    pub most: Duration,
}

impl Budget {
    pub const DEFAULT: Budget =
        Budget { usual: Duration::from_millis(3500), most: Duration::from_secs(20) };
}

pub struct Survey {
    /// The failure that is to be explained. It is not one of the samples.
    pub failure: Throw,
    pub samples: Vec<Sample>,
    pub ran_out_of_time: bool,
}

/// A throw with the solver's answer. If the answer is wrong, the throws before it went right.
pub struct Sample {
    pub throw: Throw,
    pub group: Group,
    /// How long the solver took on the input.
    time: Duration,
}

impl Survey {
    /// `failure` must be the first throw of its puzzle that goes wrong.
    pub fn take<S: Solver>(
        solver: &S,
        failure: &Throw,
        rules: Rules,
        budget: Budget,
    ) -> Result<Survey, S::Error> {
        let inputs = inputs::choose(failure, rules);
        let deadline = Instant::now() + budget.most;
        let mut survey =
            Survey { failure: failure.clone(), samples: vec![], ran_out_of_time: false };
        let mut quickest = budget.most;
        let mut inputs_run = 0;
        for batch in inputs.chunks(BATCH) {
            let samples = solver.run_tasks(batch.len(), deadline, |solver, index| {
                let (throw, group) = batch[index].clone();
                Sample::take(solver, throw, group, deadline)
            })?;
            let samples: Vec<Sample> = samples.into_iter().flatten().collect();
            quickest = samples.iter().map(|sample| sample.time).fold(quickest, Duration::min);
            inputs_run += batch.len() as u32;
            survey.ran_out_of_time = samples.len() < batch.len();
            survey.add(samples);

            let is_over_budget = quickest * inputs_run >= budget.usual;
            if survey.ran_out_of_time || (is_over_budget && !survey.has_an_unproven_claim()) {
                break;
            }
        }
        Ok(survey)
    }

    fn add(&mut self, samples: Vec<Sample>) {
        self.samples.extend(samples);
        // Two inputs may have gone wrong at the same earlier throw, which must count only once.
        self.samples.sort_by_cached_key(|sample| (sample.throw.puzzle.to_string(), sample.group));
        self.samples.dedup_by(|a, b| a.throw.puzzle == b.throw.puzzle);
    }
}

impl Sample {
    /// Runs the solver on a throw's puzzle. If it fails, the sample is of the first throw that
    /// goes wrong, and there is none if the deadline comes before that throw is found.
    fn take<S: Solver>(
        solver: &S,
        throw: Throw,
        group: Group,
        deadline: Instant,
    ) -> Result<Option<Sample>, S::Error> {
        let attempt = solver.attempt(&throw.puzzle)?;
        let time = attempt.time;
        if attempt.passed() {
            return Ok(Some(Sample { throw: throw.answered(&attempt), group, time }));
        }
        let failure = Failure { puzzle: throw.puzzle, attempt };
        let Some(earliest) = failure.earliest(solver, deadline)? else { return Ok(None) };
        let throw = Throw::last_of(&earliest.puzzle).expect("every input has a throw");
        Ok(Some(Sample { throw: throw.answered(&earliest.attempt), group, time }))
    }
}
