//! The inputs that `mineral stress`, `counterexample` and `assert_solves` try, and their order.

#![allow(missing_docs, reason = "only `internals` exports these items")]

use crate::generate::dice::Dice;
use crate::generate::suite::{large_cases, small_cases};
use crate::generate::{Request, Shape};
use crate::transform::{Placement, Support};
use crate::{Col, Puzzle, Row, Rules, Size};
use std::iter::once_with;

/// A kind of random case.
#[derive(Clone, Copy)]
enum Kind {
    Small,
    /// A small puzzle, moved so that the edge of a machine word runs through it.
    SmallOnAnEdge,
    /// A narrow cave of over 64 rows, or a low one of over 64 columns.
    AcrossAnEdge,
    /// Winding passages, in which a search for what is loose runs longest, hit near row 64.
    Winding,
    /// Whatever size the generator picks.
    AnySize,
    /// The most rows, columns and throws.
    Largest,
    /// The most rows and columns, with few throws, since later throws can repair a mistake.
    LargestOpening,
    /// The most rows or the most columns, and few of the other.
    Thin,
}

/// A search takes these kinds in turn, so that even a slow program soon meets each.
const SEARCH: [Kind; 8] = [
    Kind::Small,
    Kind::Small,
    Kind::SmallOnAnEdge,
    Kind::AcrossAnEdge,
    Kind::AnySize,
    Kind::Largest,
    Kind::LargestOpening,
    Kind::Thin,
];

/// What `assert_solves` tries besides the suite: as much as a plain solver can do in a few seconds
/// without optimisation.
const UNIT_TEST: [(Kind, usize); 4] = [
    (Kind::Small, 300),
    (Kind::SmallOnAnEdge, 1000),
    (Kind::AcrossAnEdge, 200),
    (Kind::Winding, 48),
];

const WINDING: [Shape; 4] = [Shape::Maze, Shape::Spiral, Shape::Rings, Shape::Arch];

/// The endless list of a search's cases: the suite's small ones, and then random ones.
pub struct Cases {
    rules: Rules,
    seed: u64,
    fixed: Vec<Puzzle>,
}

impl Cases {
    pub fn new(rules: Rules, seed: u64) -> Cases {
        let fixed = small_cases(rules).into_iter().map(|(_, puzzle)| puzzle).collect();
        Cases { rules, seed, fixed }
    }

    /// How many cases at the start of the list are the suite's.
    pub fn fixed_count(&self) -> usize {
        self.fixed.len()
    }

    /// The case with this number, counted from 0.
    pub fn get(&self, number: usize) -> Puzzle {
        match number.checked_sub(self.fixed.len()) {
            Some(number) => self.random(number),
            None => self.fixed[number].clone(),
        }
    }

    /// The random case with this number. It does not depend on which cases were made before it.
    pub fn random(&self, number: usize) -> Puzzle {
        self.of_kind(SEARCH[number % SEARCH.len()], number)
    }

    /// The cases of `assert_solves`. They grow, since a small failure is the quickest to shrink.
    pub(super) fn for_a_unit_test(&self) -> impl Iterator<Item = Puzzle> {
        let random = UNIT_TEST.into_iter().flat_map(move |(kind, count)| {
            (0..count).map(move |number| self.of_kind(kind, number))
        });
        let large = once_with(|| large_cases(self.rules)).flatten().map(|(_, puzzle)| puzzle);
        self.fixed.iter().cloned().chain(random).chain(large)
    }

    fn of_kind(&self, kind: Kind, number: usize) -> Puzzle {
        // The case's number goes into the high bits, so that nearby seeds share no cases.
        let dice = &mut Dice::new(self.seed ^ (number as u64).rotate_right(24));
        let round = number / SEARCH.len();
        let any = Request::new(self.rules);
        let limit = any.limit();
        let largest = any.rows(limit).cols(limit);
        let shape_in_turn = Some(Shape::ALL[round % Shape::ALL.len()]);
        match kind {
            Kind::Small => {
                let throws = dice.between(1, 18);
                self.small(throws, dice)
            }
            Kind::SmallOnAnEdge => self.small_on_an_edge(dice),
            Kind::AcrossAnEdge => {
                let long = dice.between(66, 100);
                let short = dice.between(5, 24);
                let (rows, cols) = if dice.percent(75) { (long, short) } else { (short, long) };
                let throws = dice.between(1, 30);
                any.rows(rows).cols(cols).throws(throws).sample(None, dice)
            }
            Kind::Winding => self.winding(WINDING[number % WINDING.len()], dice),
            Kind::AnySize => any.sample(None, dice),
            Kind::Largest => largest.throws(limit).sample(shape_in_turn, dice),
            Kind::LargestOpening => {
                let throws = dice.between(1, 2);
                largest.throws(throws).sample(shape_in_turn, dice)
            }
            Kind::Thin => {
                let thin = dice.between(2, 5);
                let (rows, cols) = if dice.percent(50) { (limit, thin) } else { (thin, limit) };
                let throws = if dice.percent(50) { limit } else { dice.between(1, 8) };
                any.rows(rows).cols(cols).throws(throws).sample(shape_in_turn, dice)
            }
        }
    }

    fn small(&self, throws: usize, dice: &mut Dice) -> Puzzle {
        let rows = dice.between(2, 10);
        let cols = dice.between(1, 9);
        Request::new(self.rules).rows(rows).cols(cols).throws(throws).sample(None, dice)
    }

    fn winding(&self, shape: Shape, dice: &mut Dice) -> Puzzle {
        let rows = dice.between(70, 80);
        let cols = dice.between(66, 80);
        let request = Request::new(self.rules).rows(rows).cols(cols).throws(1);
        let drawn = request.sample(Some(shape), dice);
        let throws = (0..30).map(|_| Row(dice.between(56, 69))).collect();
        self.rules.enforce(Puzzle { cave: drawn.cave.clone(), throws }).unwrap_or(drawn)
    }

    fn small_on_an_edge(&self, dice: &mut Dice) -> Puzzle {
        let throws = dice.between(1, 4);
        let small = self.small(throws, dice);
        let Size { rows, cols } = small.cave().size();
        let edge = dice.pick(&[32, 64, 64]);
        let mut row = Row(0);
        let mut col = Col(0);
        if dice.percent(75) {
            row = Row(edge - dice.below(rows + 1));
        } else {
            col = Col(edge - dice.below(cols + 1));
        }
        let size = Size { rows: rows + row.0, cols: cols + col.0 };
        let support = dice.pick(&[Support::Rock, Support::Stilts]);
        let placed = Placement { size, row, col, support }.apply(&small);
        // A new support can change how a cluster lands, and so break a promise.
        self.rules.enforce(placed).unwrap_or(small)
    }
}
