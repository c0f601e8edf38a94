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
//! To catch a solver's panics, the first call sets a panic hook. It also catches those on threads
//! that the solver starts, while the panics of other tests are shown as usual. A panic that aborts
//! the process is printed with its input, which cannot then be shrunk.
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
pub(crate) mod panics;
pub(crate) mod shrink;

use crate::answer::same_answer;
use crate::{Puzzle, Rules};
use cases::Cases;
use decode::decode;
use finding::{Finding, Flaw};
use shrink::shrink_in_batches;

/// The first of the puzzles that the solver fails, shrunk.
fn first_finding(
    puzzles: impl IntoIterator<Item = Puzzle>,
    rules: Rules,
    solver: &impl Fn(&str) -> String,
) -> Option<Finding<impl Fn(&Puzzle) -> Option<Flaw>>> {
    let check = move |puzzle: &Puzzle| {
        let output = solver(&puzzle.to_string());
        let answer = puzzle.answer().to_string();
        let is_right = same_answer(output.as_bytes(), answer.as_bytes());
        if is_right { None } else { Some(Flaw::WrongAnswer(output)) }
    };
    puzzles.into_iter().find_map(|puzzle| Finding::of(puzzle, rules, check))
}

/// A whole test: gives `solver` the [suite](crate::generate::suite()), which reaches the limits,
/// and about 1,500 random inputs that keep `rules`. Most of those cross row or column 32 or 64.
///
/// # Panics
/// If the solver answers wrongly or panics. The message is the report that `mineral stress` gives:
/// the shrunk input, the first throw that goes wrong, the symptom and, if it is known, the cause.
#[track_caller]
pub fn assert_solves(rules: Rules, solver: impl Fn(&str) -> String) {
    let cases = Cases::new(rules, 1);
    if let Some(finding) = first_finding(cases.for_a_unit_test(), rules, &solver) {
        panic!("{}", finding.report("the solver"));
    }
}

/// A whole cargo-fuzz target: reads `bytes` as a puzzle that keeps `rules`, and gives it to
/// `solver`.
///
/// Most bytes move a pen and throw sticks, so coverage steers the cave, and others seed the
/// generator. Rows, columns and throws each reach 100, and sides 266 under [`Rules::Free`], but a
/// large cave gets few throws. Which puzzle some bytes give may change with the release, so keep a
/// finding as the input that is printed.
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
    if let Some(finding) = first_finding(decode(rules, bytes), rules, &solver) {
        panic!("{}", finding.report("the solver"));
    }
}

/// Gives `solver` the first `cases` inputs of `mineral stress --seed SEED`, and returns the first
/// on which it answers wrongly or panics, [shrunk](shrink()).
pub fn counterexample(
    rules: Rules,
    seed: u64,
    cases: usize,
    solver: impl Fn(&str) -> String,
) -> Option<Puzzle> {
    let list = Cases::new(rules, seed);
    let finding = first_finding((0..cases).map(|number| list.get(number)), rules, &solver)?;
    Some(finding.puzzle)
}

/// A smaller puzzle that keeps `rules` and still `fails`: fewer cells, then fewer throws, then
/// fewer minerals. If none is found, `puzzle` itself comes back.
pub fn shrink(puzzle: Puzzle, rules: Rules, mut fails: impl FnMut(&Puzzle) -> bool) -> Puzzle {
    let first_failing = |batch: &[Puzzle]| Ok(batch.iter().position(&mut fails));
    let Ok::<_, std::convert::Infallible>(smallest) =
        shrink_in_batches(puzzle, rules, 1, first_failing);
    smallest
}
