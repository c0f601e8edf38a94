//! What the explainer knows of the solver under test: it can be given a puzzle.

use crate::Puzzle;
use std::time::{Duration, Instant};

/// What a solver did with one puzzle.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub ending: Ending,
    pub output: Vec<u8>,
    /// How long the solver took, not counting any wait for a core.
    pub time: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    RightAnswer,
    WrongAnswer,
    Crash,
    /// The solver was stopped at a limit of time, memory or output.
    Stopped,
}

impl Attempt {
    pub fn passed(&self) -> bool {
        self.ending == Ending::RightAnswer
    }

    /// Whether the solver ran to its end, so that its output is its answer.
    pub fn has_answer(&self) -> bool {
        matches!(self.ending, Ending::RightAnswer | Ending::WrongAnswer)
    }
}

/// A puzzle, and the solver's attempt that failed it.
#[derive(Clone)]
pub struct Failure {
    pub puzzle: Puzzle,
    pub attempt: Attempt,
}

pub trait Solver {
    /// Why an attempt could not be made. The solver's own failures are no errors.
    type Error;

    fn attempt(&self, puzzle: &Puzzle) -> Result<Attempt, Self::Error>;

    /// Calls `task` with this solver and each number below `count`, and returns the results in any
    /// order. No task starts after the deadline. A solver that can run in parallel overrides this.
    fn run_tasks<T: Send>(
        &self,
        count: usize,
        deadline: Instant,
        task: impl Fn(&Self, usize) -> Result<T, Self::Error> + Sync,
    ) -> Result<Vec<T>, Self::Error> {
        let in_time = (0..count).take_while(|_| Instant::now() < deadline);
        in_time.map(|number| task(self, number)).collect()
    }
}

impl<F: Fn(&Puzzle) -> Attempt> Solver for F {
    type Error = std::convert::Infallible;

    fn attempt(&self, puzzle: &Puzzle) -> Result<Attempt, Self::Error> {
        Ok(self(puzzle))
    }
}
