//! The workloads and the method that `mineral bench` and `cargo bench` share.

#![allow(missing_docs)]

use crate::generate::{Request, Shape};
use crate::{Error, Puzzle, Rules, Size, naive, solve};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// With fewer throws than this in a pass, the processor learns the branches of each input.
const FRESH_THROWS: usize = 3200;
const MOST_CELLS: usize = 4_000_000;
/// In its turn, the bitset engine makes passes for this long.
const BITSET_TURN: Duration = Duration::from_millis(15);

/// Inputs of one shape and size.
#[derive(Clone, Copy)]
pub struct Workload {
    pub shape: Shape,
    pub size: Size,
    pub throws: usize,
    /// If none, 18500, or `free` where the size or the shape needs that.
    pub rules: Option<Rules>,
    pub seed: u64,
}

impl Workload {
    pub fn at_judge_size(shape: Shape) -> Workload {
        Workload { shape, size: Size { rows: 100, cols: 100 }, throws: 100, rules: None, seed: 1 }
    }

    fn request(self, rules: Rules) -> Request {
        Request::new(rules)
            .shape(self.shape)
            .rows(self.size.rows)
            .cols(self.size.cols)
            .throws(self.throws)
    }

    pub fn is_possible(self) -> bool {
        self.request(self.rules.unwrap_or(Rules::Free)).check().is_ok()
    }

    /// Made one by one, for a caller that has no time for all.
    pub fn each_puzzle(
        self,
    ) -> Result<impl ExactSizeIterator<Item = Result<Puzzle, Error>>, Error> {
        let Workload { size, throws, rules, seed, .. } = self;
        size.check_limits()?;
        let fresh = (FRESH_THROWS / throws.max(1)).clamp(4, 256);
        let count = fresh.min(MOST_CELLS / (size.rows * size.cols)).max(1);
        Ok((0..count).map(move |index| {
            let under = |rules| self.request(rules).generate(seed.wrapping_add(index as u64));
            rules.map_or_else(|| under(Rules::P18500).or_else(|_| under(Rules::Free)), under)
        }))
    }

    pub fn puzzles(self) -> Result<Vec<Puzzle>, Error> {
        self.each_puzzle()?.collect()
    }
}

/// Seconds per input, text to text.
#[derive(Clone, Copy, Debug)]
pub struct Times {
    pub naive: f64,
    pub bitset: f64,
    /// The naive engine was stopped, and its time is scaled from what it played.
    pub estimated: bool,
}

impl Times {
    pub fn speed_up(self) -> f64 {
        self.naive / self.bitset
    }

    /// A busy machine only ever adds time.
    pub fn fastest(self, other: Times) -> Times {
        let measured = match (self.estimated, other.estimated) {
            (false, true) => self,
            (true, false) => other,
            _ => Times { naive: self.naive.min(other.naive), ..self },
        };
        Times { bitset: self.bitset.min(other.bitset), ..measured }
    }
}

pub fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    // The methods of `f64` would make the command load the system's maths library at each start.
    libm::exp(values.map(libm::log).sum::<f64>() / count)
}

/// Gives each engine a turn at all of the well-formed `inputs`. The naive one is stopped at about
/// `naive_limit`. The bitset one is timed only once it has given the same answers.
pub fn round(inputs: &[String], naive_limit: Duration) -> Result<Times, Error> {
    let (started, mut runs) = (Instant::now(), vec![]);
    for (index, text) in inputs.iter().enumerate() {
        let left = naive_limit.saturating_sub(started.elapsed());
        let run = run_naive(text, if index + 1 < inputs.len() { left / 2 } else { left })?;
        if solve(run.shortened.as_deref().unwrap_or(text))? != run.answer {
            return Err(Error::refused(format!("the engines disagree on input {}", index + 1)));
        }
        runs.push((run.seconds, run.shortened.is_none()));
    }

    let (turn, mut bitset) = (Instant::now(), f64::INFINITY);
    while bitset.is_infinite() || turn.elapsed() < BITSET_TURN.min(naive_limit) {
        let pass = Instant::now();
        inputs.iter().try_for_each(|text| black_box(solve(black_box(text))).map(drop))?;
        bitset = bitset.min(pass.elapsed().as_secs_f64());
    }
    let estimated = runs.iter().any(|&(_, finished)| !finished);
    Ok(Times { naive: typical_seconds(&runs), bitset: bitset / inputs.len() as f64, estimated })
}

/// The mean of the runs that finished. The first throws of a puzzle are its slowest, so a time that
/// is scaled from them counts only if there is no other: the first, which had the most time.
fn typical_seconds(runs: &[(f64, bool)]) -> f64 {
    let whole: Vec<_> = runs.iter().filter(|run| run.1).map(|run| run.0).collect();
    if whole.is_empty() { runs[0].0 } else { whole.iter().sum::<f64>() / whole.len() as f64 }
}

struct NaiveRun {
    seconds: f64,
    answer: String,
    /// The input less the throws that there was no time for, if there are any.
    shortened: Option<String>,
}

fn run_naive(text: &str, limit: Duration) -> Result<NaiveRun, Error> {
    let started = Instant::now();
    let puzzle: Puzzle = text.parse()?;
    let (mut game, throws) = (naive::Game::new(puzzle.cave().clone()), puzzle.throws());

    // The clock is read after ever longer batches, none longer than the time left should allow.
    let (playing, mut played, mut batch) = (Instant::now(), 0, 1);
    while played < throws.len() && batch > 0 {
        let rows = &throws[played..throws.len().min(played + batch)];
        game.throw_all(rows);
        played += rows.len();
        let left = limit.saturating_sub(started.elapsed()).div_duration_f64(playing.elapsed());
        batch = (played as f64 * left.min(1.0)) as usize;
    }
    let unplayed =
        playing.elapsed().as_secs_f64() * (throws.len() - played) as f64 / played.max(1) as f64;
    let answer = game.to_cave().to_string();
    let seconds = started.elapsed().as_secs_f64() + unplayed;
    let shortened = match played < throws.len() {
        true => Some(Puzzle::new(puzzle.cave().clone(), throws[..played].to_vec())?.to_string()),
        false => None,
    };
    Ok(NaiveRun { seconds, answer, shortened })
}

#[test]
fn a_scaled_time_counts_only_if_no_run_finished() {
    assert_eq!(typical_seconds(&[(1.0, true), (50.0, false), (3.0, true)]), 2.0);
    assert_eq!(typical_seconds(&[(7.0, false), (50.0, false)]), 7.0);
}
