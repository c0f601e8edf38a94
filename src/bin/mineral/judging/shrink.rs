//! Shrinks a program's failure, with the library's shrinker.
//!
//! For speed, the candidates run side by side and under tight limits. Either can make a run fail
//! that would otherwise pass, so the result is checked alone and under the program's own limits.

use super::program::Program;
use super::search::first_match;
use super::verdict::Failure;
use crate::progress::Progress;
use crate::subprocess::interrupt::Interrupted;
use mineral::internals::stress::shrink_in_batches;
use mineral::{Puzzle, Rules};
use std::time::{Duration, Instant};

const BUDGET: Duration = Duration::from_secs(20);

/// Why shrinking ended before it had tried everything.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Stop {
    #[error("its {} seconds were up", BUDGET.as_secs())]
    OutOfTime,
    #[error("it was interrupted")]
    Interrupted,
    #[error("smaller cases fail only now and then")]
    Unsteady,
    #[error("smaller cases stay within the limit")]
    WithinLimit,
}

pub struct Shrunk {
    pub failure: Failure,
    pub stop: Option<Stop>,
    /// The number of jobs that is safe from here on: 1 if copies of the program seem to clash.
    pub jobs: usize,
}

/// A smaller failure with the same verdict as `found`, or else `found` itself.
pub fn shrink(
    program: &Program,
    rules: Rules,
    jobs: usize,
    found: &Failure,
) -> anyhow::Result<Shrunk> {
    Shrinking { program, rules, jobs, found, started: Instant::now() }.run()
}

struct Shrinking<'a> {
    program: &'a Program,
    rules: Rules,
    jobs: usize,
    found: &'a Failure,
    started: Instant,
}

impl Shrinking<'_> {
    fn run(self) -> anyhow::Result<Shrunk> {
        let Shrinking { program, jobs, found, .. } = self;
        let verdict = found.run.verdict;
        let mut steps = vec![];
        let mut stop = match self.search(&mut steps) {
            Ok(()) => None,
            Err(error) if error.is::<Interrupted>() => Some(Stop::Interrupted),
            Err(error) => Some(error.downcast()?),
        };

        while let Some(step) = steps.pop() {
            let run = match program.run_on(&step.puzzle, program.limits) {
                Err(error) if error.is::<Interrupted>() => {
                    // A step that went over a tight limit may be well within the real one.
                    let failure = if verdict.is_over_budget() { found.clone() } else { step };
                    return Ok(Shrunk { failure, stop: Some(Stop::Interrupted), jobs });
                }
                run => run?,
            };
            if run.verdict == verdict {
                return Ok(Shrunk { failure: Failure { run, ..step }, stop, jobs });
            }
            if verdict.is_over_budget() {
                // The step has shrunk too far for the real limit, so try one from halfway back.
                stop = Some(Stop::WithinLimit);
                steps.truncate(steps.len() / 2);
            } else if jobs > 1 {
                // The step may have failed only because copies of the program clash.
                return Shrinking { jobs: 1, ..self }.run();
            } else {
                stop = Some(Stop::Unsteady);
                break;
            }
        }
        Ok(Shrunk { failure: found.clone(), stop, jobs })
    }

    /// Runs the shrinker, and adds each smaller failure that it finds to `steps`. The error is a
    /// [`Stop`] if the time is up.
    fn search(&self, steps: &mut Vec<Failure>) -> anyhow::Result<()> {
        let Shrinking { program, rules, jobs, found, started } = *self;
        let verdict = found.run.verdict;
        let limits = program.limits_like(&found.run);
        let bar = Progress::new("shrinking");
        let first_failing = |batch: &[Puzzle]| {
            anyhow::ensure!(started.elapsed() < BUDGET, Stop::OutOfTime);
            let size = steps.last().unwrap_or(found).puzzle.cave().size();
            bar.show(started.elapsed().div_duration_f64(BUDGET), &size.to_string());

            let failing = first_match(0..batch.len(), jobs, None, |index| {
                let run = program.run_on(&batch[index], limits)?;
                Ok((run.verdict == verdict).then_some(run))
            })?;
            let Some((index, run)) = failing else { return Ok(None) };
            // Each step holds a run's output, so earlier ones are kept only where they may be
            // needed.
            if !verdict.is_over_budget() {
                steps.clear();
            }
            steps.push(Failure { puzzle: batch[index].clone(), run });
            Ok(Some(index))
        };
        // One job needs no batches. Several need a few candidates each, to stay busy.
        let batch_size = 1 + 4 * (jobs - 1);
        shrink_in_batches(found.puzzle.clone(), rules, batch_size, first_failing)?;
        Ok(())
    }
}
