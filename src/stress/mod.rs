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
//! As at the judge, CRs, one space at the end of a line and blank lines at the end do not count. A
//! solver that hangs or overflows its stack cannot be stopped in process, so give that to
//! `mineral stress`.
//!
//! To catch a solver's panics, the first call sets a panic hook. It hands every other panic on to
//! the hook that was there.
//!
//! [`counterexample`] returns a failure as a value. This solver forgets to throw:
//!
//! ```
//! # use mineral::{Puzzle, Rules};
//! let idle = |input: &str| input.parse::<Puzzle>().unwrap().cave().to_string();
//! let puzzle = mineral::stress::counterexample(Rules::P2933, 1, 100, idle).unwrap();
//! assert_eq!(puzzle.to_string(), "1 1\nx\n1\n1\n");
//! ```

pub(crate) mod cases;
pub(crate) mod decode;
mod edits;
pub(crate) mod finding;
mod panics;
pub(crate) mod shrink;

use crate::answer::same_answer;
use crate::{Puzzle, Rules};
use cases::case;
use decode::decode;
use finding::{Finding, Flaw};
use shrink::shrink_in_batches;

fn first_finding(
    puzzles: impl IntoIterator<Item = Puzzle>,
    rules: Rules,
    solver: impl Fn(&str) -> String,
) -> Option<Finding> {
    let check = |puzzle: &Puzzle| {
        let (output, answer) = (solver(&puzzle.to_string()), puzzle.answer().to_string());
        (!same_answer(output.as_bytes(), answer.as_bytes())).then_some(Flaw::Answer(output))
    };
    puzzles.into_iter().find_map(|puzzle| Finding::of("the solver", puzzle, rules, check))
}

/// A whole test: gives `solver` a thousand small inputs that keep `rules`, and then the
/// [suite](crate::generate::suite), which reaches the limits.
///
/// # Panics
/// If the solver answers wrongly or panics. The message has the shrunk input, the solver's cave or
/// its own message and place, and a picture of the first throw that goes wrong.
#[track_caller]
pub fn assert_solves(rules: Rules, solver: impl Fn(&str) -> String) {
    if let Some(finding) = first_finding(cases::test_cases(rules), rules, solver) {
        panic!("{finding}");
    }
}

/// A whole cargo-fuzz target: reads `bytes` as a puzzle that keeps `rules`, and gives it to `solver`.
///
/// The bytes move a pen and throw sticks, so coverage steers the cave. Rows, columns and throws each
/// reach 100, and sides 266 under [`Rules::Free`], but a large cave gets few throws. Which puzzle some
/// bytes give may change with the release, so keep a finding as the input that is printed.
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
    if let Some(finding) = first_finding(decode(rules, bytes), rules, solver) {
        panic!("{finding}");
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
    first_finding(cases, rules, solver).map(|finding| finding.puzzle)
}

/// A smaller puzzle that keeps `rules` and still `fails`: fewer cells, then fewer throws, then
/// fewer minerals. If none is found, `puzzle` itself comes back.
pub fn shrink(puzzle: Puzzle, rules: Rules, mut fails: impl FnMut(&Puzzle) -> bool) -> Puzzle {
    let first_failing = |batch: &[Puzzle]| Ok(batch.iter().position(&mut fails));
    let Ok::<_, std::convert::Infallible>(smallest) =
        shrink_in_batches(puzzle, rules, 1, first_failing);
    smallest
}
