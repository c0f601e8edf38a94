//! Estimates a solver's time on a puzzle that it has no time to finish.
//!
//! An *opening* is the puzzle with only its first throws. The solver is given longer and longer
//! openings, until it has solved the whole puzzle or its time is up. Openings are measured in hits,
//! which are throws that break a mineral, because a hit costs a search and a miss almost nothing.
//!
//! The shortest opening ends with the first hit. Its time is the *fixed cost*: reading, printing,
//! and the fall of anything that floats at the start. The time that the longest opening takes
//! beyond that is shared among its later hits, and each hit that is left is taken to cost the same.

use super::{Solver, Stopwatch};
use crate::{Error, Game, Puzzle};
use std::time::Duration;

/// Each opening has at least twice as many hits as the last, so there are few openings.
const LEAST_GROWTH: usize = 2;
/// Later hits may cost more than earlier ones, so no opening has over 16 times as many as the last.
const MOST_GROWTH: usize = 16;
/// An opening must take this many times the fixed cost, or noise would hide the cost of its hits.
const LEAST_OVER_FIXED_COST: f64 = 1.5;

/// As much of a puzzle as a solver had time for.
pub struct TimedRun {
    /// The text of the longest opening that was solved, which may be the whole puzzle.
    pub input: String,
    /// How long that opening took.
    pub time: Duration,
    /// How many times as long the whole puzzle would take. `None` if the opening is the whole.
    pub scale: Option<f64>,
}

/// Runs `solver` on as much of `puzzle` as fits in about `budget`, and checks its answers.
pub fn attempt(solver: Solver, puzzle: &Puzzle, budget: Duration) -> Result<TimedRun, Error> {
    let watch = Stopwatch::start();
    let all_hits = puzzle.cave().minerals() - puzzle.answer().minerals();
    let mut first_time = None;
    let mut hits = 1;
    while hits < all_hits {
        let input = opening_with_hits(puzzle, hits).to_string();
        let time = solver.time_and_check(&input)?;
        let fixed_cost = *first_time.get_or_insert(time);

        let time_left = budget.saturating_sub(watch.elapsed());
        let affordable_growth = time_left.div_duration_f64(time) as usize;
        if affordable_growth < LEAST_GROWTH && time > fixed_cost.mul_f64(LEAST_OVER_FIXED_COST) {
            let for_each_hit = (time - fixed_cost).as_secs_f64() / (hits - 1) as f64;
            let for_the_rest = for_each_hit * (all_hits - hits) as f64;
            let scale = 1.0 + for_the_rest / time.as_secs_f64();
            return Ok(TimedRun { input, time, scale: Some(scale) });
        }
        hits *= affordable_growth.clamp(LEAST_GROWTH, MOST_GROWTH);
    }
    let input = puzzle.to_string();
    let time = solver.time_and_check(&input)?;
    Ok(TimedRun { input, time, scale: None })
}

/// The shortest opening in which `hits` minerals break.
fn opening_with_hits(puzzle: &Puzzle, hits: usize) -> Puzzle {
    let mut game = Game::new(puzzle.cave().clone());
    let mut hits_left = hits;
    let mut throws = 0;
    while hits_left > 0 {
        if game.throw(puzzle.throws()[throws]).hit.is_some() {
            hits_left -= 1;
        }
        throws += 1;
    }
    puzzle.opening(throws)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::{NAIVE, SCALAR};

    /// A wall with a slit down its middle, under an empty row. The throws are 10,000 misses, then
    /// 1,000 hits that each need a search down to the floor, and then 10,000 more misses.
    fn slit_wall() -> Puzzle {
        let air = ".".repeat(4) + "\n";
        let wall = "xxxx\nxxxx\nx..x\n".repeat(1100);
        let misses = "3301 ".repeat(10_000);
        let hits: String = (0..1000).map(|step| format!("{} ", 3298 - 3 * step)).collect();
        format!("3301 4\n{air}{wall}21000\n{misses}{hits}{misses}").parse().unwrap()
    }

    #[test]
    fn an_opening_ends_with_its_last_hit() {
        let puzzle: Puzzle = "2 3  ... xxx  6  2 1 2 2 1 2".parse().unwrap();
        assert_eq!(opening_with_hits(&puzzle, 1).throws().len(), 2);
        assert_eq!(opening_with_hits(&puzzle, 2).throws().len(), 5);
    }

    #[test]
    fn an_estimate_is_near_the_time_of_the_whole_run() {
        let puzzle = slit_wall();
        for solver in [SCALAR, NAIVE] {
            let whole = attempt(solver, &puzzle, Duration::MAX).unwrap();
            assert_eq!(whole.scale, None);
            assert!(whole.input == puzzle.to_string());

            let part = attempt(solver, &puzzle, Duration::ZERO).unwrap();
            let estimate = part.time.mul_f64(part.scale.unwrap());
            let ratio = estimate.div_duration_f64(whole.time);
            assert!((0.1..10.0).contains(&ratio), "{}: {ratio}", solver.name);
        }
    }
}
