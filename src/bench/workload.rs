//! The generated inputs that are timed.
//!
//! A *workload* is a set of puzzles of one shape and size, made from consecutive seeds. Its puzzles
//! keep the promises of their rules about what floats and falls, even when they are larger than a
//! judge allows.

use crate::generate::{Request, Shape};
use crate::rules::JUDGE_LIMIT;
use crate::{Error, Puzzle, Rules, Size, Violation};

/// A workload aims at this many throws in all. With fewer, the processor learns the branches of
/// each input, and the times are too low.
const THROWS_IN_ALL: usize = 3200;
const FEWEST_PUZZLES: usize = 4;
const MOST_PUZZLES: usize = 256;
/// The cells and throws of all the puzzles add up to no more than this, unless there is only one.
/// This limit overrides `FEWEST_PUZZLES`.
const MOST_CELLS_AND_THROWS: usize = 4_100_000;

#[derive(Clone, Copy)]
pub struct Workload {
    pub shape: Shape,
    pub size: Size,
    /// How many throws each puzzle has.
    pub throws: usize,
    /// `None` means 18500, or `free` for a shape that cannot keep the promises of 18500.
    pub rules: Option<Rules>,
    /// The seed of the first puzzle.
    pub seed: u64,
}

impl Workload {
    /// Puzzles with `side` rows, `side` columns and `side` throws.
    pub fn square(shape: Shape, side: usize) -> Workload {
        let size = Size { rows: side, cols: side };
        Workload { shape, size, throws: side, rules: None, seed: 1 }
    }

    /// The rules that the puzzles will keep, or an error that says why none can be made.
    pub fn check(self) -> Result<Rules, Error> {
        self.request(Rules::Free).check()?;
        let rules = self.rules.unwrap_or(Rules::P18500);
        // The generator refuses a judge's rules past a judge's size, so ask about that size.
        match self.cut_to_judges_size().request(rules).check() {
            Ok(()) => Ok(rules),
            Err(_) if self.rules.is_none() => Ok(Rules::Free),
            Err(error) => Err(error),
        }
    }

    /// The puzzles, each made only when it is asked for, so that a caller can stop early.
    pub fn each_puzzle(
        self,
    ) -> Result<impl ExactSizeIterator<Item = Result<Puzzle, Error>>, Error> {
        let rules = self.check()?;
        let seed = move |index| self.seed.wrapping_add(index as u64);
        Ok((0..self.puzzle_count()).map(move |index| self.generate(rules, seed(index))))
    }

    pub fn puzzles(self) -> Result<Vec<Puzzle>, Error> {
        self.each_puzzle()?.collect()
    }

    fn puzzle_count(self) -> usize {
        let wanted = (THROWS_IN_ALL / self.throws.max(1)).clamp(FEWEST_PUZZLES, MOST_PUZZLES);
        let room_for = MOST_CELLS_AND_THROWS / (self.size.rows * self.size.cols + self.throws);
        wanted.min(room_for).max(1)
    }

    /// Past a judge's size the generator makes only free puzzles, so the rules are enforced after.
    fn generate(self, rules: Rules, seed: u64) -> Result<Puzzle, Error> {
        if self.size.rows.max(self.size.cols).max(self.throws) <= JUDGE_LIMIT {
            self.request(rules).generate(seed)
        } else {
            rules.enforce(self.request(Rules::Free).generate(seed)?)
        }
    }

    fn cut_to_judges_size(self) -> Workload {
        let rows = self.size.rows.min(JUDGE_LIMIT);
        let cols = self.size.cols.min(JUDGE_LIMIT);
        Workload { size: Size { rows, cols }, throws: self.throws.min(JUDGE_LIMIT), ..self }
    }

    fn request(self, rules: Rules) -> Request {
        let Size { rows, cols } = self.size;
        Request::new(rules).shape(self.shape).rows(rows).cols(cols).throws(self.throws)
    }
}

/// As [`Rules::check`], but the puzzle may have more rows, columns or throws than a judge allows.
pub fn check_at_any_size(rules: Rules, puzzle: &Puzzle) -> Result<(), Violation> {
    match rules.check(puzzle) {
        Err(Violation::Size { .. } | Violation::ThrowCount { count: 1.. }) => {
            rules.check_play(puzzle)
        }
        checked => checked,
    }
}

#[test]
fn large_inputs_keep_the_promises_that_the_generator_alone_would_break() {
    let mut broken_without_enforcing = 0;
    for rules in [Rules::P2933, Rules::P18500] {
        for &shape in Shape::ALL {
            let size = Size { rows: 128, cols: 40 };
            let workload = Workload { shape, size, throws: 300, rules: Some(rules), seed: 1 };
            let Ok(mut puzzles) = workload.each_puzzle() else {
                assert!(Request::new(rules).shape(shape).generate(1).is_err(), "{shape}");
                continue;
            };
            let puzzle = puzzles.next().unwrap().unwrap();
            assert_eq!((puzzle.cave().size(), puzzle.throws().len()), (size, 300));
            assert_eq!(check_at_any_size(rules, &puzzle), Ok(()), "{shape}");
            let free = workload.request(Rules::Free).generate(1).unwrap();
            broken_without_enforcing += usize::from(check_at_any_size(rules, &free).is_err());
        }
    }
    assert!(broken_without_enforcing >= 10, "{broken_without_enforcing}");
}
