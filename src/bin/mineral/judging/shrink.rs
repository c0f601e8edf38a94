//! Shrinks a program's failure: in parallel, within a budget, and with the result checked alone.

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
    /// One, if copies of the program seem to get in each other's way.
    pub jobs: usize,
}

pub fn shrink(
    program: &Program,
    rules: Rules,
    jobs: usize,
    found: &Failure,
) -> anyhow::Result<Shrunk> {
    shrink_since(Instant::now(), program, rules, jobs, found)
}

fn shrink_since(
    started: Instant,
    program: &Program,
    rules: Rules,
    jobs: usize,
    found: &Failure,
) -> anyhow::Result<Shrunk> {
    let (mut steps, verdict) = (vec![], found.run.verdict);
    let mut stop = match search(started, program, rules, jobs, found, &mut steps) {
        Ok(()) => None,
        Err(error) if error.is::<Interrupted>() => Some(Stop::Interrupted),
        Err(error) => Some(error.downcast()?),
    };
    // The steps failed beside other runs, and under tighter limits. One is kept that also fails
    // alone: the last, or failing that one from halfway back.
    while let Some(step) = steps.pop() {
        let run = match program.run_on(&step.puzzle, program.limits) {
            Err(error) if error.is::<Interrupted>() => {
                let failure = if verdict.is_over_budget() { found.clone() } else { step };
                return Ok(Shrunk { failure, stop: Some(Stop::Interrupted), jobs });
            }
            run => run?,
        };
        if run.verdict == verdict {
            return Ok(Shrunk { failure: Failure { run, ..step }, stop, jobs });
        } else if verdict.is_over_budget() {
            stop = Some(Stop::WithinLimit);
            steps.truncate(steps.len() / 2);
        } else if jobs > 1 {
            return shrink_since(started, program, rules, 1, found);
        } else {
            return Ok(Shrunk { failure: found.clone(), stop: Some(Stop::Unsteady), jobs });
        }
    }
    Ok(Shrunk { failure: found.clone(), stop, jobs })
}

/// Adds each smaller failure to `steps`.
fn search(
    started: Instant,
    program: &Program,
    rules: Rules,
    jobs: usize,
    found: &Failure,
    steps: &mut Vec<Failure>,
) -> anyhow::Result<()> {
    let (verdict, limits) = (found.run.verdict, program.limits_like(&found.run));
    let bar = Progress::new("shrinking");
    let first_failing = |batch: &[Puzzle]| {
        anyhow::ensure!(started.elapsed() < BUDGET, Stop::OutOfTime);
        let size = steps.last().unwrap_or(found).puzzle.cave().size();
        bar.show(started.elapsed().div_duration_f64(BUDGET), &size.to_string());
        let search = first_match(0..batch.len(), jobs, None, |index| {
            Ok(Some(program.run_on(&batch[index], limits)?).filter(|run| run.verdict == verdict))
        })?;
        Ok(search.map(|(index, run)| {
            // Each step holds a run's output, and only a runaway ever goes back to an earlier one.
            if !verdict.is_over_budget() {
                steps.clear();
            }
            steps.push(Failure { puzzle: batch[index].clone(), run });
            index
        }))
    };
    shrink_in_batches(found.puzzle.clone(), rules, 4 * jobs - 3, first_failing).map(drop)
}
