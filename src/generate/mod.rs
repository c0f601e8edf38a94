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

/// Under [`Rules::Free`], the most rows, columns and throws that are picked for a request that
/// leaves them open.
const FREE_LIMIT: usize = 300;

/// How many caves are drawn before a request is given up. It is very rare for a cave to reach a
/// state in which every throw breaks the rules, so the first cave nearly always serves.
const MOST_CAVES: usize = 100;

/// A cave of this shape and size, or `None` if the size is too small for the shape.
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
        let size = self.pick_size(shape, dice);
        let count = self.pick_throw_count(size, dice);
        size.check_limits()?;

        for _ in 0..MOST_CAVES {
            let sketch = sketch::draw(shape, size, dice);
            if let Some(throws) = throws::choose(&sketch, self.rules, count, dice) {
                return Puzzle::new(sketch.cave, throws);
            }
        }
        Err(Error::refused(format!(
            "found no {count} throws at a {shape} of {size} that keep the rules"
        )))
    }

    /// A random puzzle for a request that leaves its shape open. It has the preferred shape, unless
    /// the rules or the size forbid that. Panics if the request's numbers break its rules.
    pub(crate) fn sample(self, preferred: Option<Shape>, dice: &mut Dice) -> Puzzle {
        let seed = dice.seed();
        let generated = self.shape(preferred).generate(seed).or_else(|_| self.generate(seed));
        generated.expect("some shape fits every size within the rules")
    }

    /// The most rows, columns and throws that are picked where the request leaves them open.
    pub(crate) fn limit(&self) -> usize {
        if self.rules == Rules::Free { FREE_LIMIT } else { JUDGE_LIMIT }
    }

    /// Fails if no puzzle can meet the request.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.check_promised_range("rows", self.rows)?;
        self.check_promised_range("columns", self.cols)?;
        self.check_promised_range("throws", self.throws)?;
        Size { rows: self.rows.unwrap_or(1), cols: self.cols.unwrap_or(1) }.check_limits()?;
        check_throw_count(self.throws.unwrap_or(0))?;
        match self.shape {
            Some(shape) => self.check_shape(shape),
            None => Ok(()),
        }
    }

    /// Fails if the request fixes a number outside the range that its rules promise. `name` says
    /// what the number counts.
    fn check_promised_range(&self, name: &str, number: Option<usize>) -> Result<(), Error> {
        let Some(number) = number else { return Ok(()) };
        let rules = self.rules;
        if rules == Rules::Free || (1..=JUDGE_LIMIT).contains(&number) {
            return Ok(());
        }
        let hint = if number > 0 { "; `free` allows more" } else { "" };
        Err(Error::refused(format!(
            "rules {rules} allow 1 to {JUDGE_LIMIT} {name}, not {number}{hint}"
        )))
    }

    /// Fails if the shape cannot be made with the request's rules and numbers.
    fn check_shape(&self, shape: Shape) -> Result<(), Error> {
        let needs = |need: &str| Err(Error::refused(format!("the shape `{shape}` needs {need}")));
        if shape == Shape::Hooks && self.rules == Rules::P2933 {
            return needs("rules 18500 or free: 2933 allows no hook");
        }
        if shape == Shape::Rain && self.rules != Rules::Free {
            return needs(&format!("rules free: {} allows no floating mineral", self.rules));
        }
        let least = shape.least_size();
        let is_too_low = self.rows.is_some_and(|rows| rows < least.rows);
        let is_too_narrow = self.cols.is_some_and(|cols| cols < least.cols);
        if is_too_low || is_too_narrow {
            return needs(&format!("at least {} rows and {} columns", least.rows, least.cols));
        }
        if shape == Shape::Hooks && self.throws == Some(0) {
            return needs("at least one throw");
        }
        Ok(())
    }

    /// Picks one of the shapes that the request allows, each as often as its weight says.
    fn pick_shape(&self, dice: &mut Dice) -> Shape {
        let allowed = Shape::ALL.iter().filter(|&&shape| self.check_shape(shape).is_ok());
        let weighted: Vec<_> = allowed.flat_map(|&shape| repeat_n(shape, shape.weight())).collect();
        dice.pick(&weighted)
    }

    /// The size that the request fixes, with any open side picked at random.
    ///
    /// Here and in `pick_throw_count`, the dice are rolled even for a number that is fixed. Leaving
    /// a roll out would change the puzzles that seeds give.
    fn pick_size(&self, shape: Shape, dice: &mut Dice) -> Size {
        let least = shape.least_size();
        let limit = self.limit();
        // Most caves are small, since a failure on a small cave is easy to read.
        let longest_side = dice.pick(&[6, 12, 12, 30, 30, limit, limit, limit]);
        let rows = pick_number(least.rows, longest_side, dice);
        let cols = pick_number(least.cols, longest_side, dice);
        Size { rows: self.rows.unwrap_or(rows), cols: self.cols.unwrap_or(cols) }
    }

    /// The number of throws that the request fixes, or else up to twice the cave's longer side.
    fn pick_throw_count(&self, size: Size, dice: &mut Dice) -> usize {
        let most = self.limit().min(2 * size.rows.max(size.cols));
        let picked = pick_number(1, most, dice);
        self.throws.unwrap_or(picked)
    }
}

/// A random number from `least` to `most`, or `least` if that is greater. Many programs fail only
/// at a limit, so one pick in four is simply the top of the range.
fn pick_number(least: usize, most: usize, dice: &mut Dice) -> usize {
    let most = most.max(least);
    if dice.percent(25) { most } else { dice.between(least, most) }
}
