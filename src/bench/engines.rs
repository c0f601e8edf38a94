//! Times the two engines in process, text to text. Both have the same number of rounds.

use super::{Stopwatch, Timing};
use crate::{Error, Puzzle, naive, solve};
use std::hint::black_box;
use std::time::Duration;

/// What [`solve`] does, on the naive engine.
pub fn solve_naively(input: &str) -> Result<String, Error> {
    let puzzle: Puzzle = input.parse()?;
    let mut game = naive::Game::new(puzzle.cave().clone());
    game.throw_all(puzzle.throws());
    Ok(game.to_cave().to_string())
}

pub struct Engines {
    pub naive: Timing,
    pub bitset: Timing,
    inputs: Vec<String>,
    /// What stands in for the first input, if the naive engine has no time for all of that.
    part: Option<Part>,
}

/// An input less its later throws.
struct Part {
    input: String,
    /// How many times as long the whole would take.
    scale: f64,
}

impl Engines {
    /// Compares the answers. What the naive engine has time for in this `turn` is its work in
    /// every round.
    pub fn first_round(inputs: Vec<String>, turn: Duration) -> Result<Engines, Error> {
        let (watch, mut naive, mut first_part) = (Stopwatch::start(), Timing::default(), None);
        for (index, input) in inputs.iter().enumerate() {
            let (seconds, answer, part) = play_naively(input, || watch.is_past(turn))?;
            if solve(part.as_ref().map_or(input, |part| &part.input))? != answer {
                return Err(Error::refused(format!("the engines disagree on input {}", index + 1)));
            }
            if index == 0 || part.is_none() {
                naive.record(index, seconds * part.as_ref().map_or(1.0, |part| part.scale));
                first_part = part;
            }
            if watch.is_past(turn) {
                break;
            }
        }
        naive.is_estimate = first_part.is_some() || naive.inputs() < inputs.len();
        let mut bitset = Timing::default();
        pass(&mut bitset, solve, &inputs, 1.0);
        Ok(Engines { naive, bitset, inputs, part: first_part })
    }

    pub fn round(&mut self) {
        let (inputs, scale) = match &self.part {
            Some(Part { input, scale }) => (std::slice::from_ref(input), *scale),
            None => (&self.inputs[..self.naive.inputs()], 1.0),
        };
        pass(&mut self.naive, solve_naively, inputs, scale);
        pass(&mut self.bitset, solve, &self.inputs, 1.0);
    }
}

type Solver = fn(&str) -> Result<String, Error>;

/// Each round starts at another input, since the first meets cold caches.
fn pass(timing: &mut Timing, solver: Solver, inputs: &[String], scale: f64) {
    let first = timing.rounds() % inputs.len();
    for index in (first..inputs.len()).chain(0..first) {
        let watch = Stopwatch::start();
        drop(black_box(solver(black_box(&inputs[index]))));
        timing.record(index, watch.elapsed().as_secs_f64() * scale);
    }
}

/// The seconds that it took, the answer, and the part that was played if it was stopped.
///
/// A hit costs a search of the cave and a miss next to nothing, so the scale goes by hits. The
/// first hit is no guide, since floating mineral has fallen by then.
fn play_naively(
    input: &str,
    is_late: impl Fn() -> bool,
) -> Result<(f64, String, Option<Part>), Error> {
    let watch = Stopwatch::start();
    let puzzle: Puzzle = input.parse()?;
    let (mut game, mut throws) = (naive::Game::new(puzzle.cave().clone()), puzzle.throws().iter());
    let mut next_hit = || throws.any(|&row| game.play(row, |_, _| {}).1.is_some());
    next_hit();
    let (before, mut later_hits) = (watch.elapsed(), 0);
    while (later_hits == 0 || !is_late()) && next_hit() {
        later_hits += 1;
    }
    let playing = watch.elapsed().saturating_sub(before).as_secs_f64();
    let answer = game.to_cave().to_string();
    let seconds = watch.elapsed().as_secs_f64();

    let part = (throws.len() > 0).then(|| {
        let hits_left = puzzle.cave().minerals() - puzzle.answer().minerals() - 1 - later_hits;
        Part {
            input: puzzle.opening(puzzle.throws().len() - throws.len()).to_string(),
            scale: 1.0 + playing / seconds.max(1e-9) * hits_left as f64 / later_hits as f64,
        }
    });
    Ok((seconds, answer, part))
}

#[test]
fn an_estimate_is_near_the_time_of_the_whole_run() {
    // 200 hits, and then a hundred times as many misses.
    let (air, mineral) = (".".repeat(200) + "\n", "x".repeat(200) + "\n");
    let (hits, misses) = ("199 ".repeat(200), "200 ".repeat(20_000));
    let input = format!("200 200\n{air}{}20200\n{hits}{misses}", mineral.repeat(199));
    let [whole, stopped] = [Duration::MAX, Duration::ZERO].map(|turn| {
        let mut engines = Engines::first_round(vec![input.clone()], turn).unwrap();
        engines.round();
        assert_eq!((engines.naive.rounds(), engines.bitset.rounds()), (2, 2));
        engines.naive
    });
    assert!(stopped.is_estimate && !whole.is_estimate);
    assert!((0.1..10.0).contains(&(stopped.seconds() / whole.seconds())), "{stopped:?} {whole:?}");
}
