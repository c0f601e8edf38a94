//! Shrinks a failing puzzle: finds a smaller one that keeps the rules and still fails.

use super::edits::{Edit, PASSES};
use super::panics::watch;
use crate::generate::Request;
use crate::transform::open_with_misses;
use crate::{Puzzle, Rules, Size, Violation};
use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

/// A cave of up to this many cells can be taken in at a glance.
const AT_A_GLANCE: usize = 20;

/// Shrinks a puzzle by giving `first_failing` up to `batch_size` candidates at a time, so that it
/// can try them side by side. It returns the index of the first that fails, or an error that ends
/// the search. The result does not depend on `batch_size`.
pub fn shrink_in_batches<E>(
    puzzle: Puzzle,
    rules: Rules,
    batch_size: usize,
    mut first_failing: impl FnMut(&[Puzzle]) -> Result<Option<usize>, E>,
) -> Result<Puzzle, E> {
    let mut shrinker = Shrinker {
        smallest: puzzle,
        rules,
        batch_size,
        first_failing: &mut first_failing,
        passed: HashSet::new(),
        hasher: RandomState::new(),
    };
    loop {
        let has_shrunk = shrinker.try_edits()? || shrinker.try_unrelated_puzzles()?;
        if !has_shrunk {
            return Ok(shrinker.smallest);
        }
    }
}

type FirstFailing<'a, E> = &'a mut dyn FnMut(&[Puzzle]) -> Result<Option<usize>, E>;

struct Shrinker<'a, E> {
    /// The smallest puzzle that is known to fail.
    smallest: Puzzle,
    rules: Rules,
    batch_size: usize,
    first_failing: FirstFailing<'a, E>,
    /// The hashes of the candidates that did not fail, which need not be tried again.
    passed: HashSet<u64>,
    hasher: RandomState,
}

/// How large a puzzle is. The fields compare in this order.
#[derive(PartialEq, PartialOrd)]
struct Weight {
    cells: usize,
    throws: usize,
    minerals: usize,
}

fn weight(puzzle: &Puzzle) -> Weight {
    let Size { rows, cols } = puzzle.cave().size();
    Weight { cells: rows * cols, throws: puzzle.throws().len(), minerals: puzzle.cave().minerals() }
}

impl<E> Shrinker<'_, E> {
    /// Goes through every pass of edits once, and returns whether the puzzle has shrunk.
    fn try_edits(&mut self) -> Result<bool, E> {
        let before = weight(&self.smallest);
        let rules = self.rules;
        for pass in PASSES {
            // After an edit has helped, the pass goes on from the same place in its new list.
            let mut resume_at = Some(0);
            while let Some(first) = resume_at {
                let puzzle = self.smallest.clone();
                let edits = pass(&puzzle);
                let candidate = |number: usize| edited(&puzzle, &edits[number], rules);
                resume_at = self.take_first_failing(first..edits.len(), candidate)?;
            }
        }
        Ok(weight(&self.smallest) < before)
    }

    /// Edits can get stuck far from the smallest failure, so this tries newly generated puzzles.
    /// Returns whether one of them failed.
    fn try_unrelated_puzzles(&mut self) -> Result<bool, E> {
        let sizes = smaller_sizes(self.smallest.cave().size());
        let Weight { cells, throws, .. } = weight(&self.smallest);
        let has_hook = self.rules == Rules::P18500
            && matches!(Rules::P2933.check(&self.smallest), Err(Violation::Hook { .. }));
        let rounds = if has_hook {
            // A hook that no edit could remove is most likely the point, and needs its room.
            4
        } else if cells <= AT_A_GLANCE {
            8
        } else {
            24
        };

        let rules = self.rules;
        let candidate = |number: usize| {
            let Size { rows, cols } = sizes[number % sizes.len()];
            let generate = |rows: usize, throws: usize| {
                Request::new(rules)
                    .rows(rows)
                    .cols(cols)
                    .throws(throws)
                    .generate(number as u64)
                    .ok()
            };
            let round = number / sizes.len();
            match round % 4 {
                0 => generate(rows, throws),
                1 => generate(rows, throws.max(8)),
                2 => generate(rows, 2),
                // Misses keep a small cave whole, for a mistake that shows only in a late throw.
                _ => Some(open_with_misses(&generate(rows - 1, 1)?, throws.saturating_sub(1))),
            }
        };
        Ok(self.take_first_failing(0..sizes.len() * rounds, candidate)?.is_some())
    }

    /// Makes the candidate for each number in turn. The first that is smaller, keeps the rules and
    /// fails becomes the smallest puzzle, and its number is returned.
    fn take_first_failing(
        &mut self,
        mut numbers: Range<usize>,
        candidate: impl Fn(usize) -> Option<Puzzle>,
    ) -> Result<Option<usize>, E> {
        loop {
            let mut batch = vec![];
            let mut batch_numbers = vec![];
            while batch.len() < self.batch_size
                && let Some(number) = numbers.next()
            {
                // The bitset engine helps to make and check a candidate, and may itself be faulty.
                let make = || candidate(number).filter(|puzzle| self.is_worth_trying(puzzle));
                if let Ok(Some(puzzle)) = watch(&self.smallest, make).result
                    && !batch.contains(&puzzle)
                {
                    batch.push(puzzle);
                    batch_numbers.push(number);
                }
            }
            if batch.is_empty() {
                return Ok(None);
            }

            let failing = (self.first_failing)(&batch)?;
            let passed = &batch[..failing.unwrap_or(batch.len())];
            self.passed.extend(passed.iter().map(|puzzle| self.hasher.hash_one(puzzle)));
            if let Some(index) = failing {
                self.smallest = batch.swap_remove(index);
                return Ok(Some(batch_numbers[index]));
            }
        }
    }

    fn is_worth_trying(&self, candidate: &Puzzle) -> bool {
        weight(candidate) < weight(&self.smallest)
            && !self.passed.contains(&self.hasher.hash_one(candidate))
            && self.rules.check(candidate).is_ok()
    }
}

/// Applies an edit. Where the rules allow nothing to float, what the edit cuts loose is removed.
fn edited(puzzle: &Puzzle, edit: &Edit, rules: Rules) -> Option<Puzzle> {
    let mut puzzle = edit.apply(puzzle)?;
    if rules != Rules::Free {
        puzzle.cave = puzzle.cave.without_floating();
    }
    Some(puzzle)
}

/// Sizes with fewer cells than `size`, fewest first: small ones, and thin ones that keep a side.
fn smaller_sizes(size: Size) -> Vec<Size> {
    let tiny = (1..=3).flat_map(|rows| (1..=3).map(move |cols| (rows, cols)));
    let small = [(4, 3), (3, 4), (5, 4), (4, 6), (6, 5), (7, 5), (8, 6), (8, 8)];
    let thin = (1..=3).flat_map(|thin| [(size.rows, thin), (thin, size.cols)]);
    let sides = tiny.chain(small).chain(thin);
    let mut sizes: Vec<_> = sides.map(|(rows, cols)| Size { rows, cols }).collect();
    sizes.retain(|smaller| smaller.rows * smaller.cols < size.rows * size.cols);
    sizes.sort_by_key(|size| (size.rows * size.cols, size.rows));
    sizes.dedup();
    sizes
}
