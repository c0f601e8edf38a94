//! The suite: the one list of fixed cases, for `judge`, `suite`, `stress` and `assert_solves`.
//!
//! It has three parts: `small` cases for the logic of a throw, cases at the `edges` of machine
//! words, and cases at the `limits` of size. Each set of rules gets the cases that keep it.

#![allow(missing_docs, reason = "only `internals` exports the parts")]

mod edges;
mod limits;
mod small;

pub use edges::{EDGE_CASES, EdgeCase};

use crate::{Puzzle, Rules};

/// Named cases that keep `rules`, from 1×1 up to 100×100, or 300×300 under [`Rules::Free`]. The
/// names are fit for files, and sort in this order.
///
/// Small cases come first, and each ends with a throw in another situation. Then come cases across
/// the edges of 32-bit and 64-bit words, and last every shape at the limits.
pub fn suite(rules: Rules) -> Vec<(String, Puzzle)> {
    let cases = small_cases(rules).into_iter().chain(large_cases(rules));
    let numbered = cases.zip(1..);
    numbered.map(|((name, puzzle), number)| (format!("{number:03}-{name}"), puzzle)).collect()
}

/// The first part of the suite.
pub fn small_cases(rules: Rules) -> Vec<(String, Puzzle)> {
    let mut cases: Vec<_> =
        small::CASES.iter().map(|&(name, text)| (name.into(), parse(text))).collect();
    cases.retain(|(_, puzzle)| rules.check(puzzle).is_ok());
    cases
}

/// The rest of the suite: the edges of words, and the limits.
pub fn large_cases(rules: Rules) -> Vec<(String, Puzzle)> {
    let mut cases = edges::cases();
    cases.retain(|(_, puzzle)| rules.check(puzzle).is_ok());
    cases.extend(limits::cases(rules));
    cases
}

fn parse(text: &str) -> Puzzle {
    text.parse().expect("the suite's cases are well formed")
}
