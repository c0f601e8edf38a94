//! The engines that are timed in process: the bitset engine, and the two baselines that it is
//! compared with. Each is a function from the text of a puzzle to the text of its answer.

use super::{Stopwatch, check_at_any_size};
use crate::{Error, Puzzle, Rules, naive, scalar};
use std::time::Duration;

#[derive(Clone, Copy)]
pub struct Solver {
    pub name: &'static str,
    pub solve: fn(&str) -> Result<String, Error>,
    /// The solver relies on what these rules promise about floating and falling. Their size limits
    /// do not apply.
    pub needs: Rules,
}

pub const BITSET: Solver = Solver { name: "bitset", solve: crate::solve, needs: Rules::Free };
pub const SCALAR: Solver = Solver { name: "scalar", solve: scalar::solve, needs: Rules::P18500 };
pub const NAIVE: Solver = Solver { name: "naive", solve: naive::solve, needs: Rules::Free };

/// All the solvers, from the fastest to the slowest.
pub const SOLVERS: [Solver; 3] = [BITSET, SCALAR, NAIVE];

impl Solver {
    /// Whether every puzzle keeps the promises that this solver needs. Size does not matter.
    pub fn accepts(self, puzzles: &[Puzzle]) -> bool {
        puzzles.iter().all(|puzzle| check_at_any_size(self.needs, puzzle).is_ok())
    }

    /// Times one run, and then compares its answer with that of the bitset engine.
    pub fn time_and_check(self, input: &str) -> Result<Duration, Error> {
        let watch = Stopwatch::start();
        let answer = (self.solve)(input)?;
        let time = watch.elapsed();
        if answer != crate::solve(input)? {
            return Err(Error::refused(format!("the {} and bitset engines disagree", self.name)));
        }
        Ok(time)
    }
}

#[test]
fn a_wrong_answer_gets_an_error_and_no_time() {
    let floating = "2 1  x .  1  1";
    assert!(!SCALAR.accepts(&[floating.parse().unwrap()]));
    let error = SCALAR.time_and_check(floating).unwrap_err();
    assert_eq!(error.to_string(), "the scalar and bitset engines disagree");
    assert!(NAIVE.time_and_check(floating).is_ok());
}
