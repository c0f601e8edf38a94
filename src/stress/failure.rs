//! How a solver in this process fails.

use super::{panics, same_answer, shrink};
use crate::{Cave, Puzzle, Rules};
use std::fmt;

pub struct Failure {
    pub puzzle: Puzzle,
    expected: String,
    /// The wrong answer, or the panic.
    output: Result<String, String>,
}

impl Failure {
    /// The first of `puzzles` that the solver fails, shrunk. A panic stays a panic, and a wrong
    /// answer a wrong answer.
    pub fn first(
        puzzles: impl IntoIterator<Item = Puzzle>,
        rules: Rules,
        answer: fn(&Puzzle) -> Cave,
        solver: impl Fn(&str) -> String,
    ) -> Option<Failure> {
        let failure_on = |puzzle: &Puzzle| {
            let (input, expected) = (puzzle.to_string(), answer(puzzle).to_string());
            match panics::caught(|| solver(&input)) {
                Ok(output) if same_answer(output.as_bytes(), expected.as_bytes()) => None,
                output => Some(Failure { puzzle: puzzle.clone(), expected, output }),
            }
        };
        let mut smallest = puzzles.into_iter().find_map(|puzzle| failure_on(&puzzle))?;
        let (found, panicked) = (smallest.puzzle.clone(), smallest.output.is_err());
        shrink(found, rules, |puzzle| {
            let alike = failure_on(puzzle).filter(|failure| failure.output.is_err() == panicked);
            alike.map(|failure| smallest = failure).is_some()
        });
        Some(smallest)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let case = format!("Input:\n{}\nExpected:\n{}", self.puzzle, self.expected);
        match &self.output {
            Ok(output) => write!(f, "the solver's answer is wrong\n\n{case}\nActual:\n{output}"),
            Err(panic) => write!(f, "the solver {panic}\n\n{case}"),
        }
    }
}
