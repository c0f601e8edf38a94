//! What the explainer knows of the solver under test: it can be given a puzzle.

use crate::Puzzle;
use std::time::{Duration, Instant};

/// What a solver did with one puzzle.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub ending: Ending,
    /// What the solver printed. It may be left empty if the answer was right.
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

impl Failure {
    /// Runs the solver on ever more of the puzzle's throws, and returns the first failure of the
    /// same kind. That is this one if no shorter game fails, and `None` if the deadline comes
    /// first.
    pub fn earliest<S: Solver>(
        &self,
        solver: &S,
        deadline: Instant,
    ) -> Result<Option<Failure>, S::Error> {
        for count in 1..self.puzzle.throws().len() {
            if Instant::now() > deadline {
                return Ok(None);
            }
            let puzzle = self.puzzle.opening(count);
            let attempt = solver.attempt(&puzzle)?;
            if attempt.ending == self.attempt.ending {
                return Ok(Some(Failure { puzzle, attempt }));
            }
        }
        Ok(Some(self.clone()))
    }
}

/// The solver under test. Any function from a puzzle to an [`Attempt`] is one.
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
