//! Makes the small puzzles that the solver under test is given in a survey. They depend only on the
//! failure that is to be explained, so a failure always gets the same report.

use super::balance::balanced;
use super::throw::Throw;
use crate::generate::dice::Dice;
use crate::generate::{Request, Shape};
use crate::transform::{open_with_misses, skip_throws};
use crate::{Cave, Col, Puzzle, Row, Rules, Size};

/// A survey has this many inputs near the failure, and twice as many far from it.
const NEAR_INPUTS: usize = 120;
/// How many random puzzles of each kind are made, to choose the inputs from.
const CANDIDATES: u64 = 1200;
/// The most throws in an input of the survey.
const SHORT_GAME: usize = 3;
/// The most throws in a game that tests a condition afterwards.
const LONG_GAME: usize = 8;
/// A failure of more cells than this has no small inputs near it.
const MOST_CELLS: usize = 400;

/// Where an input of the survey comes from.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    /// A random puzzle, which owes nothing to the failure.
    Far,
    /// A variation of the failure, which is likely to fail too.
    Near,
}

/// The inputs, each as its last throw. They are mixed so that a survey that is cut short still has
/// its share of each group.
pub fn choose(failure: &Throw, rules: Rules) -> Vec<(Throw, Group)> {
    let far = (0..CANDIDATES).flat_map(|seed| {
        let puzzle = random_puzzle(rules, SHORT_GAME, &mut Dice::new(seed));
        Throw::each_of(puzzle).take(SHORT_GAME)
    });
    let near = (0..CANDIDATES).filter_map(|seed| {
        let dice = &mut Dice::new(seed);
        let length = dice.between(1, SHORT_GAME);
        Throw::last_of(&variation(failure, length, dice)?)
    });
    let far = balanced(far, failure, rules, 2 * NEAR_INPUTS);
    let mut near = balanced(near, failure, rules, NEAR_INPUTS).into_iter();

    let mut inputs = vec![];
    for two in far.chunks(2) {
        inputs.extend(two.iter().map(|throw| (throw.clone(), Group::Far)));
        inputs.extend(near.next().map(|throw| (throw, Group::Near)));
    }
    inputs
}

/// Games that are longer than any input of the survey, and keep the rules. Some are random, and
/// some end much as the failure does.
pub fn long_games(failure: &Throw, rules: Rules) -> impl Iterator<Item = Puzzle> {
    let games = (0..CANDIDATES).filter_map(move |seed| {
        let dice = &mut Dice::new(seed);
        let length = dice.between(SHORT_GAME + 1, LONG_GAME);
        if dice.percent(10) {
            variation(failure, length, dice)
        } else {
            Some(random_puzzle(rules, length, dice).opening(length))
        }
    });
    games.filter(move |game| rules.check(game).is_ok())
}

/// A small puzzle with at least this many throws. It may break the rules, if rarely.
fn random_puzzle(rules: Rules, throws: usize, dice: &mut Dice) -> Puzzle {
    let rows = dice.between(1, 12);
    // Square caves are needed to see whether R and C are mixed up, and chance makes too few.
    let cols = if dice.percent(50) { rows } else { dice.between(1, 9) };
    let request = Request::new(rules).rows(rows).cols(cols).throws(throws);
    let shape = dice.percent(16).then_some(Shape::Hooks);
    let mut puzzle = request.sample(shape, dice);
    if dice.percent(50) {
        puzzle = roughened(&puzzle, dice);
    }
    open_with_misses(&puzzle, dice.pick(&[0, 0, 0, 1, 2]))
}

/// A game of `length` throws that ends much as the failure does. A large failure has none.
fn variation(failure: &Throw, length: usize, dice: &mut Dice) -> Option<Puzzle> {
    let Size { rows, cols } = failure.size();
    if rows * cols > MOST_CELLS {
        return None;
    }
    let kept = failure.number().min(dice.between(1, length));
    let ending = skip_throws(&failure.puzzle, failure.number() - kept);
    let changed = roughened(&stretched(&ending, dice), dice);
    Some(open_with_misses(&changed, length - kept))
}

/// The puzzle with one row and one column repeated, and perhaps air added above and to the right.
fn stretched(puzzle: &Puzzle, dice: &mut Dice) -> Puzzle {
    let Size { rows, cols } = puzzle.cave().size();
    let mut old_rows = stretched_lines(rows, dice);
    let mut old_cols = stretched_lines(cols, dice);
    if dice.percent(50) {
        let side = old_rows.len().max(old_cols.len());
        old_rows.resize(side, rows);
        old_cols.resize(side, cols);
    }
    let size = Size { rows: old_rows.len(), cols: old_cols.len() };
    let cave =
        Cave::from_fn(size, |Row(y), Col(x)| puzzle.cave().get(Row(old_rows[y]), Col(old_cols[x])));
    let new_row = |old: &Row| Row(old_rows.partition_point(|&row| row < old.0));
    let throws = puzzle.throws().iter().map(new_row).collect();
    Puzzle { cave: cave.expect("the cave is small"), throws }
}

/// For each new row or column, the old one that it copies. One of `count` or more is air.
fn stretched_lines(count: usize, dice: &mut Dice) -> Vec<usize> {
    let repeated = dice.below(count);
    let copies = dice.below(6);
    let air = dice.pick(&[0, 0, 0, 1, 2]);
    (0..repeated).chain(vec![repeated; copies]).chain(repeated..count + air).collect()
}

/// The puzzle with a few random cells flipped, and without what then floats.
fn roughened(puzzle: &Puzzle, dice: &mut Dice) -> Puzzle {
    let mut cave = puzzle.cave().clone();
    let Size { rows, cols } = cave.size();
    for _ in 0..dice.below(2 + rows * cols / 8) {
        let row = Row(dice.below(rows));
        let col = Col(dice.below(cols));
        cave.set(row, col, !cave.get(row, col));
    }
    Puzzle { cave: cave.without_floating(), throws: puzzle.throws().to_vec() }
}
