//! Times the two engines in turns, so that a change in the machine's speed falls on both.

use super::{Budget, Median, Stopwatch};
use crate::{Error, Puzzle, naive, solve};
use std::hint::black_box;
use std::time::Duration;

/// More rounds than this would hardly move the median.
const MOST_ROUNDS: usize = 11;
/// In its turn, an engine passes over the inputs for at least this long, if there is time.
const TURN: Duration = Duration::from_millis(10);

/// Seconds per input, text to text.
#[derive(Clone, Copy, Debug)]
pub struct Times {
    pub naive: f64,
    pub bitset: f64,
    /// That of the speed-up, over the rounds.
    pub spread: Option<f64>,
    /// The naive engine was stopped, and its time is scaled from what it played.
    pub estimated: bool,
}

impl Times {
    pub fn speed_up(self) -> f64 {
        self.naive / self.bitset
    }
}

/// What [`solve`] does, on the naive engine.
pub fn solve_naively(input: &str) -> Result<String, Error> {
    let puzzle: Puzzle = input.parse()?;
    let mut game = naive::Game::new(puzzle.cave().clone());
    game.throw_all(puzzle.throws());
    Ok(game.to_cave().to_string())
}

/// The medians of as many rounds as the budget has time for, and of at least one.
pub fn compare(inputs: &[String], budget: &Budget) -> Result<Times, Error> {
    let mut rounds = vec![];
    while rounds.len() < MOST_ROUNDS {
        let before = budget.spent();
        // The first leaves time for a second, without which there is no spread.
        rounds.push(round(inputs, &budget.part(if rounds.is_empty() { 0.45 } else { 0.95 }))?);
        let after = budget.spent();
        if after >= 1.0 || after + (after - before) > 1.0 {
            break;
        }
    }
    let estimated = rounds.iter().all(|round| round.estimated);
    rounds.retain(|round| round.estimated == estimated);
    let median = |figure: fn(Times) -> f64| Median::of(rounds.iter().copied().map(figure));
    Ok(Times {
        naive: median(|round| round.naive).value,
        bitset: median(|round| round.bitset).value,
        spread: median(Times::speed_up).spread,
        estimated,
    })
}

/// The bitset engine is timed only once it has given the naive one's answers.
fn round(inputs: &[String], budget: &Budget) -> Result<Times, Error> {
    let (mut finished, mut seconds, mut scaled) = (0, 0.0, 0.0);
    for input in inputs {
        let run = run_naive(input, budget)?;
        if solve(run.shortened.as_deref().unwrap_or(input))? != run.answer {
            return Err(Error::refused(format!("the engines disagree on input {}", finished + 1)));
        }
        if run.shortened.is_some() {
            scaled = run.seconds;
            break;
        }
        (finished, seconds) = (finished + 1, seconds + run.seconds);
    }
    let estimated = finished < inputs.len();
    let naive = if finished == 0 {
        scaled
    } else if seconds < TURN.as_secs_f64() {
        // Reading the clock was a part of so short a time.
        turn(solve_naively, &inputs[..finished], budget)?
    } else {
        seconds / finished as f64
    };
    Ok(Times { naive, bitset: turn(solve, inputs, budget)?, spread: None, estimated })
}

/// The mean time for an input. The passes double, so that the clock is seldom read.
fn turn(
    engine: fn(&str) -> Result<String, Error>,
    inputs: &[String],
    budget: &Budget,
) -> Result<f64, Error> {
    let (watch, mut passes) = (Stopwatch::start(), 0);
    loop {
        for _ in 0..passes.max(1) {
            inputs.iter().try_for_each(|input| black_box(engine(black_box(input))).map(drop))?;
            passes += 1;
        }
        let elapsed = watch.elapsed();
        if elapsed >= TURN || (budget.spent() >= 1.0 && !elapsed.is_zero()) {
            return Ok(elapsed.as_secs_f64() / (passes * inputs.len()) as f64);
        }
    }
}

struct NaiveRun {
    /// For the whole input.
    seconds: f64,
    answer: String,
    /// The input less the throws that there was no time for, if there are any.
    shortened: Option<String>,
}

/// A hit costs a search of the cave and a miss next to nothing, so a run that is stopped is scaled
/// by its hits. The first hit is no guide, since floating mineral has fallen by then.
fn run_naive(input: &str, budget: &Budget) -> Result<NaiveRun, Error> {
    let watch = Stopwatch::start();
    let puzzle: Puzzle = input.parse()?;
    let (mut game, mut throws) = (naive::Game::new(puzzle.cave().clone()), puzzle.throws().iter());
    let mut play_hits = |count| {
        let hits = throws.by_ref().filter(|&&row| game.play(row, |_, _| {}).1.is_some());
        hits.take(count).count()
    };

    let first = play_hits(1);
    // The clock is read after ever longer batches, none longer than the time left should allow.
    let (playing, spent_before, mut hits, mut batch) = (Stopwatch::start(), budget.spent(), 0, 1);
    while batch > 0 && play_hits(batch) == batch {
        hits += batch;
        let spent = budget.spent();
        let affordable = if spent < 1.0 { (1.0 - spent) / (spent - spent_before) } else { 0.0 };
        batch = (hits as f64 * affordable.min(1.0)) as usize;
    }
    let playing = playing.elapsed().as_secs_f64();
    let answer = game.to_cave().to_string();
    let mut run = NaiveRun { seconds: watch.elapsed().as_secs_f64(), answer, shortened: None };

    if throws.len() > 0 {
        let hits_left = puzzle.cave().minerals() - puzzle.answer().minerals() - first - hits;
        run.seconds += playing * hits_left as f64 / hits as f64;
        let played = puzzle.throws()[..puzzle.throws().len() - throws.len()].to_vec();
        run.shortened = Some(Puzzle::new(puzzle.cave().clone(), played)?.to_string());
    }
    Ok(run)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn budget(seconds: u64) -> Budget {
        Budget::new(Duration::from_secs(seconds), Duration::from_secs(100 * seconds))
    }

    /// 200 hits, and then a hundred times as many misses.
    fn mostly_misses() -> String {
        let (air, mineral) = (".".repeat(200) + "\n", "x".repeat(200) + "\n");
        let (hits, misses) = ("199 ".repeat(200), "200 ".repeat(20_000));
        format!("200 200\n{air}{}20200\n{hits}{misses}", mineral.repeat(199))
    }

    #[test]
    fn an_estimate_is_near_the_time_of_the_whole_run() {
        let inputs = [mostly_misses()];
        let whole = round(&inputs, &budget(100)).unwrap();
        let stopped = compare(&inputs, &budget(0)).unwrap();
        assert!(stopped.estimated && !whole.estimated);
        assert!((0.1..10.0).contains(&(stopped.naive / whole.naive)), "{stopped:?} {whole:?}");
    }

    #[test]
    fn only_several_rounds_have_a_spread() {
        let inputs = ["3 3  xxx .x. .x.  1  2".to_owned()];
        assert!(compare(&inputs, &budget(100)).unwrap().spread.is_some());
        assert!(compare(&inputs, &budget(0)).unwrap().spread.is_none());
    }
}
