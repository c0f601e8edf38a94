//! Finds a smaller input that keeps the rules and still fails.

use super::edits::{PASSES, after_misses};
use super::panics;
use crate::generate::Request;
use crate::{Puzzle, Rules, Size, Violation};
use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;

/// A cave of up to this many cells can be taken in at a glance.
const AT_A_GLANCE: usize = 20;

/// Shrinks by asking `first_failing` about up to `batch` candidates at a time, so that they can be
/// tried side by side. The result does not depend on `batch`. An error ends the search.
pub fn shrink_in_batches<E>(
    puzzle: Puzzle,
    rules: Rules,
    batch: usize,
    mut first_failing: impl FnMut(&[Puzzle]) -> Result<Option<usize>, E>,
) -> Result<Puzzle, E> {
    let first_failing = &mut first_failing;
    let mut shrinker =
        Shrinker { smallest: puzzle, rules, batch, first_failing, passed: HashSet::new() };
    while shrinker.edit()? || shrinker.start_afresh()? {}
    Ok(shrinker.smallest)
}

type FirstFailing<'a, E> = &'a mut dyn FnMut(&[Puzzle]) -> Result<Option<usize>, E>;

struct Shrinker<'a, E> {
    smallest: Puzzle,
    rules: Rules,
    batch: usize,
    first_failing: FirstFailing<'a, E>,
    /// Hashes of the inputs that did not fail.
    passed: HashSet<u64>,
}

/// Smaller is better: cells first, then throws, then minerals.
fn weight(puzzle: &Puzzle) -> (usize, usize, usize) {
    let Size { rows, cols } = puzzle.cave().size();
    (rows * cols, puzzle.throws().len(), puzzle.cave().minerals())
}

fn hash(puzzle: &Puzzle) -> u64 {
    let parts = (puzzle.cave().size(), puzzle.cave().words(), puzzle.throws());
    BuildHasherDefault::<DefaultHasher>::default().hash_one(parts)
}

impl<E> Shrinker<'_, E> {
    /// Goes through every pass once, and returns whether any edit helped.
    fn edit(&mut self) -> Result<bool, E> {
        let before = weight(&self.smallest);
        for pass in PASSES {
            let mut from = Some(0);
            while let Some(first) = from {
                let (puzzle, rules) = (self.smallest.clone(), self.rules);
                let edits = pass(&puzzle);
                from = self.take_first(first..edits.len(), |number| {
                    let edited = edits[number].apply(&puzzle)?;
                    match rules {
                        Rules::Free => Some(edited),
                        _ => Puzzle::new(edited.cave().without_floating(), edited.throws().into())
                            .ok(),
                    }
                })?;
            }
        }
        Ok(weight(&self.smallest) < before)
    }

    /// Edits can get stuck far from the smallest case, so this looks for one that is unrelated.
    fn start_afresh(&mut self) -> Result<bool, E> {
        let (sizes, request) =
            (smaller_sizes(self.smallest.cave().size()), Request::new(self.rules));
        let (cells, throws, _) = weight(&self.smallest);
        // A hook that no edit could remove is most likely the point, and needs the room that it has.
        let hooked = self.rules == Rules::P18500
            && matches!(Rules::P2933.check(&self.smallest), Err(Violation::Hook { .. }));
        let each = match cells {
            _ if hooked => 4,
            ..=AT_A_GLANCE => 8,
            _ => 24,
        };
        let found = self.take_first(0..sizes.len() * each, |number| {
            let Size { rows, cols } = sizes[number % sizes.len()];
            let fresh = |request: Request| request.cols(cols).generate(number as u64).ok();
            match number / sizes.len() % 4 {
                0 => fresh(request.rows(rows).throws(throws)),
                1 => fresh(request.rows(rows).throws(throws.max(8))),
                2 => fresh(request.rows(rows).throws(2)),
                _ => after_misses(&fresh(request.rows(rows - 1).throws(throws.min(1)))?, throws),
            }
        })?;
        Ok(found.is_some())
    }

    /// Moves to the first candidate that is smaller, keeps the rules and fails.
    fn take_first(
        &mut self,
        mut numbers: Range<usize>,
        candidate: impl Fn(usize) -> Option<Puzzle>,
    ) -> Result<Option<usize>, E> {
        let to_beat = weight(&self.smallest);
        loop {
            let mut in_batch = HashSet::new();
            let mut worth_trying = |puzzle: &Puzzle| {
                weight(puzzle) < to_beat
                    && !self.passed.contains(&hash(puzzle))
                    && self.rules.check(puzzle).is_ok()
                    && in_batch.insert(hash(puzzle))
            };
            // The bitset engine helps to make a candidate, and may itself be what fails.
            let made = |number| panics::caught(|| candidate(number)).ok().flatten();
            let candidates =
                numbers.by_ref().filter_map(|n| Some((n, made(n).filter(&mut worth_trying)?)));
            let (tried, mut batch): (Vec<_>, Vec<_>) = candidates.take(self.batch).unzip();
            if batch.is_empty() {
                return Ok(None);
            }
            let failing = (self.first_failing)(&batch)?;
            self.passed.extend(batch[..failing.unwrap_or(batch.len())].iter().map(hash));
            if let Some(index) = failing {
                self.smallest = batch.swap_remove(index);
                return Ok(Some(tried[index]));
            }
        }
    }
}

/// Sizes with fewer cells than `size`, fewest first: small ones, and ones that keep a side.
fn smaller_sizes(size: Size) -> Vec<Size> {
    let small = (1..=3).flat_map(|rows| (1..=3).map(move |cols| (rows, cols)));
    let larger = [(4, 3), (3, 4), (5, 4), (4, 6), (6, 5), (7, 5), (8, 6), (8, 8)];
    let thin = (1..=3).flat_map(|thin| [(size.rows, thin), (thin, size.cols)]);
    let sides = small.chain(larger).chain(thin);
    let mut sizes: Vec<_> = sides.map(|(rows, cols)| Size { rows, cols }).collect();
    sizes.retain(|smaller| smaller.rows * smaller.cols < size.rows * size.cols);
    sizes.sort_by_key(|size| (size.rows * size.cols, size.rows));
    sizes.dedup();
    sizes
}
