//! Tests a solver of your own in process, on the cases of `mineral stress`.
//!
//! ```
//! use mineral::Rules;
//! use mineral::stress::counterexample;
//!
//! # fn my_solver(input: &str) -> String { mineral::solve(input).unwrap() }
//! # /*
//! #[test]
//! # */
//! fn my_solver_is_right() {
//!     if let Some(puzzle) = counterexample(Rules::P18500, 1, 100, my_solver) {
//!         panic!("wrong on\n{puzzle}The answer is\n{}", puzzle.answer());
//!     }
//! }
//! # my_solver_is_right();
//! ```
//!
//! A failure comes back shrunk. This solver forgets to throw:
//!
//! ```
//! # use mineral::{Puzzle, Rules};
//! let idle = |input: &str| input.parse::<Puzzle>().unwrap().cave().to_string();
//! let puzzle = mineral::stress::counterexample(Rules::P2933, 1, 100, idle).unwrap();
//! assert_eq!(puzzle.to_string(), "1 1\nx\n1\n1\n");
//! ```

mod answer;
mod cases;
mod edits;
mod panics;
mod shrink;

#[doc(hidden)]
pub use {
    answer::{lines_that_count, same_answer},
    cases::{case, limit_cases},
    shrink::shrink_in_batches,
};

use crate::{Puzzle, Rules};

/// Gives `solver` the first `cases` inputs of `mineral stress --seed SEED`, and returns the first
/// on which it answers wrongly or panics, [shrunk](shrink()).
///
/// As at the judge, CRs and white space at the end of a line or of the answer do not count. The
/// solver's panics print nothing here: to see one, call it on the result. A solver that hangs or
/// overflows its stack cannot be stopped in process, so give that to the command.
pub fn counterexample(
    rules: Rules,
    seed: u64,
    cases: usize,
    solver: impl Fn(&str) -> String,
) -> Option<Puzzle> {
    let fails = |puzzle: &Puzzle| {
        let (input, answer) = (puzzle.to_string(), puzzle.answer().to_string());
        let output = panics::caught(|| solver(&input));
        output.is_none_or(|output| !same_answer(output.as_bytes(), answer.as_bytes()))
    };
    let found = (0..cases).map(|number| case(rules, seed, number)).find(fails)?;
    Some(shrink(found, rules, fails))
}

/// A smaller puzzle that keeps `rules` and still `fails`: fewer cells, then fewer throws, then
/// fewer minerals. If none is found, `puzzle` itself comes back.
pub fn shrink(puzzle: Puzzle, rules: Rules, mut fails: impl FnMut(&Puzzle) -> bool) -> Puzzle {
    let first_failing = |batch: &[Puzzle]| Ok(batch.iter().position(&mut fails));
    let Ok::<_, std::convert::Infallible>(smallest) =
        shrink_in_batches(puzzle, rules, 1, first_failing);
    smallest
}
