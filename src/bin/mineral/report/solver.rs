//! Lets the explainer run the program on trial.

use crate::judging::{Program, first_match};
use crate::subprocess::Limits;
use mineral::Puzzle;
use mineral::internals::explain::{Attempt, Solver};
use std::sync::Mutex;
use std::time::Instant;

pub struct ProgramSolver<'a> {
    pub program: &'a Program,
    pub limits: Limits,
    /// How many copies of the program may run at once.
    pub jobs: usize,
}

impl Solver for ProgramSolver<'_> {
    type Error = anyhow::Error;

    fn attempt(&self, puzzle: &Puzzle) -> anyhow::Result<Attempt> {
        Ok(self.program.run_on(puzzle, self.limits)?.to_attempt())
    }

    fn run_tasks<T: Send>(
        &self,
        count: usize,
        deadline: Instant,
        task: impl Fn(&Self, usize) -> anyhow::Result<T> + Sync,
    ) -> anyhow::Result<Vec<T>> {
        let results = Mutex::new(vec![]);
        // No number ever matches, so the search goes through them all.
        first_match(0..count, self.jobs, Some(deadline), |number| {
            let result = task(self, number)?;
            results.lock().expect("no holder panics").push(result);
            Ok(None::<()>)
        })?;
        Ok(results.into_inner().expect("no holder panics"))
    }
}
