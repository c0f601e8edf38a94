//! Test input: named shapes of cave, with throws aimed so that things happen.
//!
//! A request and a seed give the same puzzle on every machine, and in every release if the
//! request names its shape.
//!
//! ```
//! use mineral::Rules;
//! use mineral::generate::{Request, Shape};
//!
//! let puzzle = Request::new(Rules::P18500).shape(Shape::Hooks).rows(20).generate(7)?;
//! assert_eq!(puzzle.cave().size().rows, 20);
//! assert!(Rules::P18500.check(&puzzle).is_ok());
//! assert!(Rules::P2933.check(&puzzle).is_err());
//! # Ok::<(), mineral::Error>(())
//! ```

mod canvas;
pub(crate) mod dice;
mod hooks;
mod paths;
mod shape;
mod sketch;
pub(crate) mod suite;
mod throws;

pub use shape::Shape;
pub use suite::suite;

use crate::puzzle::check_throw_count;
use crate::rules::JUDGE_LIMIT;
use crate::{Cave, Error, Puzzle, Rules, Size};
use dice::Dice;
use std::iter::repeat_n;

/// How far the numbers that a request leaves open go under [`Rules::Free`].
const FREE_LIMIT: usize = 300;

/// A cave with no throws, if the shape fits.
pub(crate) fn cave(shape: Shape, size: Size, seed: u64) -> Option<Cave> {
    let least = shape.least_size();
    let fits = size.rows >= least.rows && size.cols >= least.cols;
    fits.then(|| sketch::draw(shape, size, &mut Dice::new(seed)).cave)
}

/// What to generate. Whatever is left open varies with the seed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct Request {
    rules: Rules,
    shape: Option<Shape>,
    rows: Option<usize>,
    cols: Option<usize>,
    throws: Option<usize>,
}

impl Request {
    /// Asks for any puzzle that keeps `rules`: up to 100 rows, columns and throws, or up to 300
    /// under [`Rules::Free`].
    pub fn new(rules: Rules) -> Request {
        Request { rules, ..Request::default() }
    }

    /// Fixes the shape.
    pub fn shape(self, shape: impl Into<Option<Shape>>) -> Request {
        Request { shape: shape.into(), ..self }
    }

    /// Fixes the number of rows.
    pub fn rows(self, rows: impl Into<Option<usize>>) -> Request {
        Request { rows: rows.into(), ..self }
    }

    /// Fixes the number of columns.
    pub fn cols(self, cols: impl Into<Option<usize>>) -> Request {
        Request { cols: cols.into(), ..self }
    }

    /// Fixes the number of throws.
    pub fn throws(self, throws: impl Into<Option<usize>>) -> Request {
        Request { throws: throws.into(), ..self }
    }

    /// Makes the puzzle for this seed.
    ///
    /// # Errors
    /// If the request breaks its own rules or a limit, or the shape does not fit.
    pub fn generate(&self, seed: u64) -> Result<Puzzle, Error> {
        self.check()?;
        let dice = &mut Dice::new(seed);
        let shape = self.shape.unwrap_or_else(|| self.pick_shape(dice));
        let (least, limit) = (shape.least_size(), self.limit());
        let most = dice.pick(&[6, 12, 12, 30, 30, limit, limit, limit]);
        let mut open = |least: usize, most: usize| match dice.percent(25) {
            true => most.max(least),
            false => dice.between(least, most.max(least)),
        };
        let (rows, cols) = (open(least.rows, most), open(least.cols, most));
        let size = Size { rows: self.rows.unwrap_or(rows), cols: self.cols.unwrap_or(cols) };
        let count = self.throws.unwrap_or(open(1, limit.min(2 * size.rows.max(size.cols))));
        size.check_limits()?;

        // A cave in which every throw would break the rules is very rare, so this ends at once.
        for _ in 0..100 {
            let sketch = sketch::draw(shape, size, dice);
            if let Some(throws) = throws::choose(&sketch, self.rules, count, dice) {
                return Puzzle::new(sketch.cave, throws);
            }
        }
        Err(Error::refused(format!(
            "found no {count} throws at a {shape} of {size} that keep the rules"
        )))
    }

    pub(crate) fn limit(&self) -> usize {
        if self.rules == Rules::Free { FREE_LIMIT } else { JUDGE_LIMIT }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.check_numbers()?;
        self.shape.map_or(Ok(()), |shape| self.check_shape(shape))
    }

    fn check_numbers(&self) -> Result<(), Error> {
        for (name, number) in [("rows", self.rows), ("columns", self.cols), ("throws", self.throws)]
        {
            if let Some(number) = number
                && self.rules != Rules::Free
                && !(1..=JUDGE_LIMIT).contains(&number)
            {
                let (rules, hint) =
                    (self.rules, if number > 0 { "; `free` allows more" } else { "" });
                return Err(Error::refused(format!(
                    "rules {rules} allow 1 to {JUDGE_LIMIT} {name}, not {number}{hint}"
                )));
            }
        }
        Size { rows: self.rows.unwrap_or(1), cols: self.cols.unwrap_or(1) }.check_limits()?;
        check_throw_count(self.throws.unwrap_or(0))
    }

    fn check_shape(&self, shape: Shape) -> Result<(), Error> {
        let least = shape.least_size();
        let under = |given: Option<usize>, least| given.is_some_and(|given| given < least);
        let need = if shape == Shape::Hooks && self.rules == Rules::P2933 {
            "rules 18500 or free: 2933 allows no hook".into()
        } else if shape == Shape::Rain && self.rules != Rules::Free {
            format!("rules free: {} allows no floating mineral", self.rules)
        } else if under(self.rows, least.rows) || under(self.cols, least.cols) {
            format!("at least {} rows and {} columns", least.rows, least.cols)
        } else if shape == Shape::Hooks && self.throws == Some(0) {
            "at least one throw".into()
        } else {
            return Ok(());
        };
        Err(Error::refused(format!("the shape `{shape}` needs {need}")))
    }

    fn pick_shape(&self, dice: &mut Dice) -> Shape {
        let fitting = Shape::ALL.iter().filter(|&&shape| self.check_shape(shape).is_ok());
        let lots: Vec<_> = fitting.flat_map(|&shape| repeat_n(shape, shape.weight())).collect();
        dice.pick(&lots)
    }
}
