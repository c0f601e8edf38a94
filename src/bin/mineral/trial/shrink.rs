//! Finds a smaller input that keeps the rules and gets the same verdict.

use super::edits::{PASSES, after_misses, without_floating};
use super::interrupt::Interrupted;
use super::program::{Failure, Program, Verdict};
use super::search::first_match;
use crate::terminal;
use indicatif::ProgressBar;
use mineral::generate::Request;
use mineral::{Puzzle, Rules, Size};
use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Mutex;
use std::time::{Duration, Instant};

const BUDGET: Duration = Duration::from_secs(20);
/// How many fresh cases of each smaller size are tried when no edit helps. A cave that is already
/// small enough to take in at a glance gets fewer.
const FRESH_CASES: [usize; 2] = [8, 24];
const AT_A_GLANCE: usize = 20;

pub struct Shrunk {
    /// `None` if nothing smaller fails.
    pub failure: Option<Failure>,
    /// Whether it was out of time, or interrupted, before it had tried everything.
    pub cut_short: bool,
}

pub fn shrink(
    program: &Program,
    rules: Rules,
    jobs: usize,
    failure: &Failure,
) -> anyhow::Result<Shrunk> {
    let mut shrinker = Shrinker {
        program,
        rules,
        jobs,
        verdict: failure.run.verdict,
        // A program that hangs would spend the whole budget on a few steps.
        timeout: program.short_timeout().max(match failure.run.verdict {
            Verdict::TimeLimit => Duration::ZERO,
            _ => program.timeout.min(5 * failure.run.process.time),
        }),
        deadline: Instant::now() + BUDGET,
        steps: vec![],
        smallest: failure.puzzle.clone(),
        tried: Mutex::default(),
        bar: terminal::progress_bar("shrinking"),
    };
    let cut_short = match shrinker.run() {
        Err(error) if error.is::<Interrupted>() => true,
        result => result.map(|()| Instant::now() >= shrinker.deadline)?,
    };
    Ok(Shrunk { failure: shrinker.steps.pop(), cut_short })
}

struct Shrinker<'a> {
    program: &'a Program,
    rules: Rules,
    jobs: usize,
    verdict: Verdict,
    timeout: Duration,
    deadline: Instant,
    /// Each smaller than the last.
    steps: Vec<Failure>,
    smallest: Puzzle,
    /// Hashes of the inputs that did not get the verdict.
    tried: Mutex<HashSet<u64>>,
    bar: ProgressBar,
}

/// Smaller is better: cells first, then throws, then minerals.
fn weight(puzzle: &Puzzle) -> (usize, usize, usize) {
    let Size { rows, cols } = puzzle.cave().size();
    (rows * cols, puzzle.throws().len(), puzzle.cave().minerals())
}

impl Shrinker<'_> {
    fn run(&mut self) -> anyhow::Result<()> {
        let searched = self.search();
        if self.verdict == Verdict::TimeLimit {
            self.confirm_hang()?;
        }
        searched
    }

    fn search(&mut self) -> anyhow::Result<()> {
        while self.edit()? || self.start_afresh()? {}
        Ok(())
    }

    /// The steps ran out of a short time, and beside other runs. Keeps one that also runs out of
    /// the full time alone: the last, or failing that one from halfway back.
    fn confirm_hang(&mut self) -> anyhow::Result<()> {
        let mut steps = std::mem::take(&mut self.steps);
        while let Some(step) = steps.pop() {
            let again = self.program.failure_on(step.puzzle, self.program.timeout)?;
            if let Some(hang) = again.filter(|again| again.run.verdict == Verdict::TimeLimit) {
                self.steps.push(hang);
                break;
            }
            steps.truncate(steps.len() / 2);
        }
        Ok(())
    }

    /// Goes through every pass once, and returns whether any edit helped.
    fn edit(&mut self) -> anyhow::Result<bool> {
        let before = weight(&self.smallest);
        for pass in PASSES {
            let mut from = Some(0);
            while let Some(first) = from {
                let (puzzle, rules) = (self.smallest.clone(), self.rules);
                let edits = pass(&puzzle);
                from = self.take_first(first..edits.len(), |number| {
                    let edited = edits[number].apply(&puzzle)?;
                    if rules == Rules::Free { Some(edited) } else { without_floating(&edited) }
                })?;
            }
        }
        Ok(weight(&self.smallest) < before)
    }

    /// Edits can get stuck far from the smallest case, so this looks for one that is unrelated.
    fn start_afresh(&mut self) -> anyhow::Result<bool> {
        let (sizes, request) =
            (smaller_sizes(self.smallest.cave().size()), Request::new(self.rules));
        let (cells, throws, _) = weight(&self.smallest);
        let each = FRESH_CASES[usize::from(cells > AT_A_GLANCE)];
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

    /// Moves to the first candidate that is smaller, keeps the rules and gets the same verdict.
    fn take_first(
        &mut self,
        numbers: std::ops::Range<usize>,
        candidate: impl Fn(usize) -> Option<Puzzle> + Sync,
    ) -> anyhow::Result<Option<usize>> {
        let (size, to_beat) = (self.smallest.cave().size(), weight(&self.smallest));
        let tried = || self.tried.lock().expect("no holder panics");
        let search = first_match(numbers, self.jobs, Some(self.deadline), |number| {
            let fits =
                |puzzle: &Puzzle| weight(puzzle) < to_beat && self.rules.check(puzzle).is_ok();
            let Some(puzzle) = candidate(number).filter(fits) else { return Ok(None) };
            let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(puzzle.to_string());
            if tried().contains(&hash) {
                return Ok(None);
            }
            let left = self.deadline.saturating_duration_since(Instant::now());
            let message = format!("{size}, {}", terminal::counted(to_beat.1, "throw"));
            terminal::show_progress(&self.bar, 1.0 - left.div_duration_f64(BUDGET), message);
            let failure = self
                .program
                .failure_on(puzzle, self.timeout)?
                .filter(|failure| failure.run.verdict == self.verdict);
            if failure.is_none() {
                tried().insert(hash);
            }
            Ok(failure)
        })?;
        Ok(search.found.map(|(number, failure)| {
            self.smallest = failure.puzzle.clone();
            // Each step holds a run's output, and only a hang ever goes back to an earlier one.
            if self.verdict != Verdict::TimeLimit {
                self.steps.clear();
            }
            self.steps.push(failure);
            number
        }))
    }
}

/// Sizes with fewer cells than `size`, fewest first: small ones, and ones that keep a side.
fn smaller_sizes(size: Size) -> Vec<Size> {
    let small = [
        (1, 1),
        (1, 2),
        (1, 3),
        (3, 1),
        (2, 3),
        (2, 1),
        (2, 2),
        (3, 2),
        (3, 3),
        (4, 3),
        (3, 4),
        (5, 4),
        (4, 6),
        (6, 5),
        (7, 5),
        (8, 6),
        (8, 8),
    ];
    let thin = (1..=3).flat_map(|thin| [(size.rows, thin), (thin, size.cols)]);
    let mut sizes: Vec<_> =
        small.into_iter().chain(thin).map(|(rows, cols)| Size { rows, cols }).collect();
    sizes.retain(|smaller| smaller.rows * smaller.cols < size.rows * size.cols);
    sizes.sort_by_key(|size| (size.rows * size.cols, size.rows));
    sizes.dedup();
    sizes
}
