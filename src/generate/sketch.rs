//! Draws the cave of each shape. The shapes made of thin paths are in `paths`, and hooks in
//! `hooks`.
//!
//! `y` is a row, counted from 0 on the floor, and `x` is a column, counted from 0 on the left. A
//! *foot* is the one cell by which a shape stands on the floor. A drawing may leave mineral
//! floating, which `draw` then removes.
//!
//! A seed must give the same cave in every release. So the number and the order of the rolls of the
//! dice must not change, even where a roll's result is not used.

use super::canvas::{Sketch, pattern};
use super::dice::Dice;
use super::{Shape, hooks, paths};
use crate::{Cave, Row, Size};

/// Draws a cave of this shape. Only in [`Shape::Rain`] does any mineral float.
pub fn draw(shape: Shape, size: Size, dice: &mut Dice) -> Sketch {
    let mut key_rows = vec![];
    let drawn = match shape {
        Shape::Hooks => return hooks::draw(size, dice),
        Shape::Rain => {
            let density = dice.between(10, 60);
            return Sketch { cave: scattered(size, density, dice), key_rows };
        }
        Shape::Solid => pattern(size, |_, _| true),
        Shape::Porous => {
            let density = dice.between(60, 75);
            scattered(size, density, dice)
        }
        Shape::Vines => paths::vines(size, dice),
        Shape::Maze => paths::maze(size, dice),
        Shape::Snake => paths::snake(size),
        Shape::Twins => paths::twins(size),
        Shape::Zigzag => paths::zigzag(size),
        Shape::Diagonals => paths::diagonals(size),
        Shape::Spiral => paths::spiral(size),
        Shape::Cage => paths::cage(size),
        Shape::Arch => paths::arch(size),
        Shape::Lattice => lattice(size, dice),
        Shape::Slab => slab(size, dice),
        Shape::Block => {
            // A stick along the floor breaks the block's foot.
            key_rows = vec![Row(0)];
            block(size, dice)
        }
        Shape::Cliff => {
            // A stick along the top row from each side cuts a ledge off its wall.
            key_rows = vec![Row(size.rows - 1); 2];
            cliff(size, dice)
        }
        Shape::Shelves => shelves(size, dice),
        Shape::Comb => comb(size, dice),
        Shape::Rings => rings(size, dice),
        Shape::Pillars => pillars(size, dice),
    };
    let mut cave = drawn.without_floating();
    // A shape with key rows is not mirrored, since it may count on the first stick's side.
    if key_rows.is_empty() && dice.percent(50) {
        cave = cave.mirrored();
    }
    Sketch { cave, key_rows }
}

/// Mineral at random, in `density` percent of the cells.
fn scattered(size: Size, density: usize, dice: &mut Dice) -> Cave {
    pattern(size, |_, _| dice.percent(density))
}

/// A net of level and upright bars, on one foot.
fn lattice(size: Size, dice: &mut Dice) -> Cave {
    let spacing = dice.between(2, 5);
    let foot = dice.below(size.cols);
    pattern(
        size,
        |y, x| if y == 0 { x == foot } else { (y - 1) % spacing == 0 || x % spacing == 0 },
    )
}

/// A porous slab that fills at least the upper half of the cave, on a stem one cell wide.
fn slab(size: Size, dice: &mut Dice) -> Cave {
    let stem = dice.below(size.cols);
    let underside = dice.between(size.rows / 4, size.rows / 2);
    pattern(size, |y, x| x == stem || (y >= underside && dice.percent(80)))
}

/// Mineral in every row but the lowest, on one foot.
fn block(size: Size, dice: &mut Dice) -> Cave {
    let foot = dice.below(size.cols);
    pattern(size, |y, x| y > 0 || x == foot)
}

/// Two walls, each with a ledge along the top row. If the gap between the ledges falls at the right
/// edge of the cave or beyond it, there is no right wall.
///
/// ```text
/// xxx.xxx
/// x.....x
/// x.....x
/// ```
fn cliff(size: Size, dice: &mut Dice) -> Cave {
    let Size { rows, cols } = size;
    let gap = dice.between(2.min(cols), cols);
    pattern(size, |y, x| {
        let is_wall = x == 0 || (x == cols - 1 && x > gap);
        let is_ledge = y == rows - 1 && x != gap;
        is_wall || is_ledge
    })
}

/// Shelves as wide as the cave, evenly spaced up one pole.
fn shelves(size: Size, dice: &mut Dice) -> Cave {
    let pole = dice.below(size.cols);
    let spacing = dice.between(2, 4);
    pattern(size, |y, x| x == pole || y % spacing == spacing - 1)
}

/// A roof on the left wall. Teeth of random lengths hang from the roof and stand on the floor in
/// turn.
///
/// ```text
/// xxxxxxx
/// x.x...x
/// x.x.x.x
/// x...x..
/// ```
fn comb(size: Size, dice: &mut Dice) -> Cave {
    let roof = size.rows - 1;
    let lengths: Vec<usize> = (0..size.cols).map(|_| dice.between(roof / 4, roof)).collect();
    pattern(size, |y, x| {
        let is_hanging_tooth = x % 4 == 2 && y > roof - lengths[x];
        let is_standing_tooth = x % 4 == 0 && y + 1 < lengths[x];
        x == 0 || y == roof || is_hanging_tooth || is_standing_tooth
    })
}

/// Where a ring is joined to the next ring inside it.
struct Tie {
    y: usize,
    is_on_left: bool,
}

/// Rings one inside another. Each is joined to the next by one level tie, on its left or right
/// side, where a stick can get at it.
///
/// ```text
/// xxxxxxx
/// x.....x
/// x.xxx.x
/// x.x.xxx     the tie
/// x.xxx.x
/// x.....x
/// xxxxxxx
/// ```
fn rings(size: Size, dice: &mut Dice) -> Cave {
    let Size { rows, cols } = size;
    let spacing = dice.between(2, 3);
    let mut ties = vec![];
    for ring in 0..=rows / 2 / spacing {
        // The tie must be in a row that the inner ring reaches.
        let inner_bottom = ((ring + 1) * spacing).min(rows / 2);
        let y = inner_bottom + dice.below(rows - 2 * inner_bottom);
        ties.push(Tie { y, is_on_left: dice.percent(50) });
    }
    pattern(size, |y, x| {
        let from_edge = y.min(x).min(rows - 1 - y).min(cols - 1 - x);
        if from_edge % spacing == 0 {
            return true;
        }
        let tie = &ties[from_edge / spacing];
        y == tie.y && (x < cols / 2) == tie.is_on_left
    })
}

/// A pillar of random height in every other column. The leftmost reaches the top.
fn pillars(size: Size, dice: &mut Dice) -> Cave {
    let Size { rows, cols } = size;
    let heights: Vec<usize> = (0..cols).map(|_| dice.between(rows.div_ceil(2), rows)).collect();
    pattern(size, |y, x| x % 2 == 0 && (y < heights[x] || x == 0))
}
