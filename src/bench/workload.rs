//! The inputs that are timed. They keep the rules' promises at any size.

use crate::generate::{Request, Shape};
use crate::rules::JUDGE_LIMIT;
use crate::{Error, Puzzle, Rules, Size, Violation};

/// With fewer throws than this in a pass, the processor learns the branches of each input.
const FRESH_THROWS: usize = 3200;
/// Cells and throws in all the inputs, unless one has more.
const MOST_IN_ALL: usize = 4_100_000;

/// Inputs of one shape and size.
#[derive(Clone, Copy)]
pub struct Workload {
    pub shape: Shape,
    pub size: Size,
    pub throws: usize,
    /// If none, 18500, or `free` where the shape needs that.
    pub rules: Option<Rules>,
    pub seed: u64,
}

impl Workload {
    /// As many rows, columns and throws as `side`.
    pub fn square(shape: Shape, side: usize) -> Workload {
        Workload {
            shape,
            size: Size { rows: side, cols: side },
            throws: side,
            rules: None,
            seed: 1,
        }
    }

    /// The rules that its inputs keep, or why it can have none.
    pub fn check(self) -> Result<Rules, Error> {
        self.request(Rules::Free, usize::MAX).check()?;
        let under = |rules| self.request(rules, JUDGE_LIMIT).check().map(|()| rules);
        self.rules.map_or_else(|| under(Rules::P18500).or(Ok(Rules::Free)), under)
    }

    /// Made one by one, for a caller that has no time for all.
    pub fn each_puzzle(
        self,
    ) -> Result<impl ExactSizeIterator<Item = Result<Puzzle, Error>>, Error> {
        let (Workload { size, throws, seed, .. }, rules) = (self, self.check()?);
        let fresh = (FRESH_THROWS / throws.max(1)).clamp(4, 256);
        let count = fresh.min(MOST_IN_ALL / (size.rows * size.cols + throws)).max(1);
        Ok((0..count).map(move |index| {
            let seed = seed.wrapping_add(index as u64);
            if rules == Rules::Free || size.rows.max(size.cols).max(throws) <= JUDGE_LIMIT {
                self.request(rules, usize::MAX).generate(seed)
            } else {
                rules.enforce(self.request(Rules::Free, usize::MAX).generate(seed)?)
            }
        }))
    }

    pub fn puzzles(self) -> Result<Vec<Puzzle>, Error> {
        self.each_puzzle()?.collect()
    }

    /// With no more rows, columns or throws than `most`.
    fn request(self, rules: Rules, most: usize) -> Request {
        Request::new(rules)
            .shape(self.shape)
            .rows(self.size.rows.min(most))
            .cols(self.size.cols.min(most))
            .throws(self.throws.min(most))
    }
}

/// As [`Rules::check`], but the puzzle may be larger than a judge's.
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
    let mut broken_unless_held = 0;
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
            let free = workload.request(Rules::Free, usize::MAX).generate(1).unwrap();
            broken_unless_held += usize::from(check_at_any_size(rules, &free).is_err());
        }
    }
    assert!(broken_unless_held >= 10, "{broken_unless_held}");
}
