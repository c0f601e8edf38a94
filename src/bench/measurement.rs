//! Times solvers in process, round after round. In a round, a solver runs once on each input.
//!
//! The first round checks the answers, and finds how much of the work each baseline (a solver
//! other than the bitset engine) has time for. Every later round repeats exactly that much.

use super::estimate::attempt;
use super::{BITSET, SOLVERS, Solver, Stopwatch, Timing};
use crate::{Error, Puzzle};
use std::hint::black_box;
use std::time::Duration;

/// One solver, the inputs that it runs in each round, and its times so far.
pub struct Measurement {
    solver: Solver,
    inputs: Vec<String>,
    /// Each time is multiplied by this. It is over 1 if the input is only the start of a puzzle.
    scale: f64,
    pub timing: Timing,
}

impl Measurement {
    /// A measurement of all the puzzles, with no round run yet. It checks no answer.
    pub fn new(solver: Solver, puzzles: &[Puzzle]) -> Measurement {
        let inputs = puzzles.iter().map(Puzzle::to_string).collect();
        Measurement { solver, inputs, scale: 1.0, timing: Timing::default() }
    }

    /// Runs a first round on as many of the puzzles as fit in `budget`, and checks the answers.
    /// If not even the first puzzle fits, its first throws stand in for it.
    fn within(budget: Duration, solver: Solver, puzzles: &[Puzzle]) -> Result<Measurement, Error> {
        let watch = Stopwatch::start();
        let first = attempt(solver, &puzzles[0], budget)?;
        let scale = first.scale.unwrap_or(1.0);
        let mut timing = Timing::default();
        timing.record(0, first.time.as_secs_f64() * scale);

        let mut inputs = vec![first.input];
        for puzzle in &puzzles[1..] {
            if first.scale.is_some() || watch.is_past(budget.saturating_sub(first.time)) {
                break;
            }
            let input = puzzle.to_string();
            timing.record(inputs.len(), solver.time_and_check(&input)?.as_secs_f64());
            inputs.push(input);
        }
        timing.is_estimate = first.scale.is_some() || inputs.len() < puzzles.len();
        Ok(Measurement { solver, inputs, scale, timing })
    }

    /// Each round starts at another input, because the first to be run meets cold caches.
    pub fn run_round(&mut self) {
        let first = self.timing.rounds() % self.inputs.len();
        for index in (first..self.inputs.len()).chain(0..first) {
            let watch = Stopwatch::start();
            drop(black_box((self.solver.solve)(black_box(&self.inputs[index]))));
            self.timing.record(index, watch.elapsed().as_secs_f64() * self.scale);
        }
    }
}

/// All the solvers on the same puzzles, each for the same number of rounds.
pub struct Comparison {
    /// One for each of `SOLVERS`. It is `None` if the puzzles break a promise that the solver
    /// needs.
    measurements: Vec<Option<Measurement>>,
}

impl Comparison {
    /// Runs the first round. The baselines share `budget`, and what one leaves goes to the next.
    /// The bitset engine always runs all the puzzles, since the answers come from it.
    pub fn start(puzzles: &[Puzzle], budget: Duration) -> Result<Comparison, Error> {
        let mut bitset = Measurement::new(BITSET, puzzles);
        bitset.run_round();
        let mut measurements = vec![Some(bitset)];

        let watch = Stopwatch::start();
        for solver in SOLVERS.into_iter().skip(1) {
            if !solver.accepts(puzzles) {
                measurements.push(None);
                continue;
            }
            let solvers_left = SOLVERS.len() - measurements.len();
            let share = budget.saturating_sub(watch.elapsed()) / solvers_left as u32;
            measurements.push(Some(Measurement::within(share, solver, puzzles)?));
        }
        Ok(Comparison { measurements })
    }

    pub fn run_round(&mut self) {
        for measurement in self.measurements.iter_mut().flatten() {
            measurement.run_round();
        }
    }

    /// The times of each of `SOLVERS`, or `None` for a solver that cannot take these puzzles.
    pub fn timings(&self) -> impl Iterator<Item = Option<&Timing>> {
        self.measurements.iter().map(|measurement| Some(&measurement.as_ref()?.timing))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::Workload;
    use crate::generate::Shape;

    /// For each solver, after two rounds: how many inputs it ran, and whether that is an estimate.
    fn compare(shape: Shape, budget: Duration) -> Vec<Option<(usize, bool)>> {
        let puzzles = Workload::square(shape, 20).puzzles().unwrap();
        let mut comparison = Comparison::start(&puzzles[..5], budget).unwrap();
        comparison.run_round();
        assert!(comparison.timings().flatten().all(|timing| timing.rounds() == 2));
        let summary = |timing: &Timing| (timing.inputs(), timing.is_estimate);
        comparison.timings().map(|timing| timing.map(summary)).collect()
    }

    #[test]
    fn a_baseline_runs_what_it_has_time_for_and_can_solve() {
        let whole = Some((5, false));
        let estimated = Some((1, true));
        assert_eq!(compare(Shape::Maze, Duration::MAX), [whole, whole, whole]);
        assert_eq!(compare(Shape::Maze, Duration::ZERO), [whole, estimated, estimated]);
        assert_eq!(compare(Shape::Rain, Duration::MAX), [whole, None, whole]);
    }
}
