//! Tests and fuzzes a solver of your own in process. A solver is a function from the text of an
//! input to the text of its answer.
//!
//! ```
//! # fn my_solver(input: &str) -> String { mineral::solve(input).unwrap() }
//! # /*
//! #[test]
//! # */
//! fn my_solver_is_right() {
//!     mineral::stress::assert_solves(mineral::Rules::P18500, my_solver);
//! }
//! # my_solver_is_right();
//! ```
//!
//! As at the judge, CRs and white space at the end of a line or of the answer do not count. A solver
//! that hangs or overflows its stack cannot be stopped in process, so give that to `mineral stress`.
//!
//! [`counterexample`] returns a failure as a value. This solver forgets to throw:
//!
//! ```
//! # use mineral::{Puzzle, Rules};
//! let idle = |input: &str| input.parse::<Puzzle>().unwrap().cave().to_string();
//! let puzzle = mineral::stress::counterexample(Rules::P2933, 1, 100, idle).unwrap();
//! assert_eq!(puzzle.to_string(), "1 1\nx\n1\n1\n");
//! ```

mod answer;
mod cases;
mod decode;
mod edits;
mod failure;
mod panics;
mod shrink;

#[doc(hidden)]
pub use {
    answer::{lines_that_count, same_answer},
    cases::{case, limit_cases},
    shrink::shrink_in_batches,
};

use crate::{Puzzle, Rules};
use failure::Failure;

/// A whole test: gives `solver` a thousand small inputs that keep `rules`, and then the
/// [suite](crate::generate::suite), which reaches the limits.
///
/// # Panics
/// If the solver answers wrongly or panics. The message has the shrunk input, the expected cave, and
/// the actual cave or the solver's own message and place.
#[track_caller]
pub fn assert_solves(rules: Rules, solver: impl Fn(&str) -> String) {
    if let Some(failure) = Failure::first(cases::test_cases(rules), rules, Puzzle::answer, solver) {
        panic!("{failure}");
    }
}

/// A whole cargo-fuzz target: reads `bytes` as a puzzle that keeps `rules`, and gives it to `solver`.
///
/// The bytes are the cells and the throws, so a small change of bytes is a small change of puzzle,
/// and coverage steers the cave. Up to 24 bytes give a cave of up to 8×8, where a search is fastest,
/// so start with `-max_len=24`. With more, sides reach 100, or 256 under [`Rules::Free`]. Which puzzle some bytes give
/// may change with the release, so keep a finding as the input that is printed.
///
/// ```
/// # fn my_solver(input: &str) -> String { mineral::solve(input).unwrap() }
/// # macro_rules! fuzz_target { ($target:expr) => { $target(b"Any bytes will do.") } }
/// fuzz_target!(|bytes: &[u8]| mineral::stress::fuzz(mineral::Rules::P18500, bytes, my_solver));
/// ```
///
/// # Panics
/// As [`assert_solves`] does.
#[track_caller]
pub fn fuzz(rules: Rules, bytes: &[u8], solver: impl Fn(&str) -> String) {
    if let Some(failure) =
        Failure::first(decode::puzzle(rules, bytes), rules, decode::answer, solver)
    {
        panic!("{failure}");
    }
}

/// Gives `solver` the first `cases` inputs of `mineral stress --seed SEED`, and returns the first
/// on which it answers wrongly or panics, [shrunk](shrink()). The solver's panics print nothing.
pub fn counterexample(
    rules: Rules,
    seed: u64,
    cases: usize,
    solver: impl Fn(&str) -> String,
) -> Option<Puzzle> {
    let cases = (0..cases).map(|number| case(rules, seed, number));
    Failure::first(cases, rules, Puzzle::answer, solver).map(|failure| failure.puzzle)
}

/// A smaller puzzle that keeps `rules` and still `fails`: fewer cells, then fewer throws, then
/// fewer minerals. If none is found, `puzzle` itself comes back.
pub fn shrink(puzzle: Puzzle, rules: Rules, mut fails: impl FnMut(&Puzzle) -> bool) -> Puzzle {
    let first_failing = |batch: &[Puzzle]| Ok(batch.iter().position(&mut fails));
    let Ok::<_, std::convert::Infallible>(smallest) =
        shrink_in_batches(puzzle, rules, 1, first_failing);
    smallest
}
