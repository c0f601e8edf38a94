//! Draws the cave of each shape.

use super::canvas::{Sketch, pattern};
use super::dice::Dice;
use super::{Shape, hooks, paths};
use crate::{Cave, Row, Size};

pub fn draw(shape: Shape, size: Size, dice: &mut Dice) -> Sketch {
    let Size { rows, cols } = size;
    let mut key_rows = vec![];
    let cave = match shape {
        Shape::Hooks => return hooks::draw(size, dice),
        Shape::Rain => {
            let density = dice.between(10, 60);
            return Sketch { cave: pattern(size, |_, _| dice.percent(density)), key_rows };
        }
        Shape::Solid => pattern(size, |_, _| true),
        Shape::Porous => {
            let density = dice.between(60, 75);
            pattern(size, |_, _| dice.percent(density))
        }
        Shape::Vines => paths::vines(size, dice),
        Shape::Maze => paths::maze(size, dice),
        Shape::Snake => pattern(size, |y, x| paths::snake(y, x, cols)),
        Shape::Twins => pattern(size, |y, x| {
            x != cols / 2 && paths::snake(y, x.min(cols - 1 - x), (cols - 1) / 2)
        }),
        Shape::Zigzag => {
            pattern(size, |y, x| if y == 0 { x == 0 } else { paths::snake(x + 1, y - 1, rows - 1) })
        }
        Shape::Diagonals => paths::diagonals(size),
        Shape::Spiral => paths::spiral(size),
        Shape::Cage => paths::cage(size),
        Shape::Arch => paths::arch(size),
        Shape::Lattice => {
            let (mesh, foot) = (dice.between(2, 5), dice.below(cols));
            pattern(
                size,
                |y, x| if y == 0 { x == foot } else { (y - 1) % mesh == 0 || x % mesh == 0 },
            )
        }
        Shape::Slab => {
            let (stem, underside) = (dice.below(cols), dice.between(rows / 4, rows / 2));
            pattern(size, |y, x| x == stem || y >= underside && dice.percent(80))
        }
        Shape::Block => {
            let foot = dice.below(cols);
            key_rows.push(Row(0));
            pattern(size, |y, x| y > 0 || x == foot)
        }
        Shape::Cliff => {
            let gap = dice.between(2.min(cols), cols);
            key_rows.extend([Row(rows - 1); 2]);
            pattern(size, |y, x| x == 0 || x > gap && x == cols - 1 || y == rows - 1 && x != gap)
        }
        Shape::Shelves => {
            let (pole, spacing) = (dice.below(cols), dice.between(2, 4));
            pattern(size, |y, x| x == pole || y % spacing == spacing - 1)
        }
        Shape::Comb => comb(size, dice),
        Shape::Rings => rings(size, dice),
        Shape::Pillars => {
            let heights: Vec<_> = (0..cols).map(|_| dice.between(rows.div_ceil(2), rows)).collect();
            pattern(size, |y, x| x % 2 == 0 && (y < heights[x] || x == 0))
        }
    };
    let cave = cave.without_floating();
    match key_rows.is_empty() && dice.percent(50) {
        true => Sketch { cave: cave.mirrored(), key_rows },
        false => Sketch { cave, key_rows },
    }
}

/// ```text
/// xxxxxxx
/// x.x...x
/// x.x.x.x
/// x...x..
/// ```
fn comb(size: Size, dice: &mut Dice) -> Cave {
    let top = size.rows - 1;
    let tips: Vec<_> = (0..size.cols).map(|_| dice.between(top / 4, top)).collect();
    pattern(size, |y, x| match x % 4 {
        _ if x == 0 || y == top => true,
        2 => y > top - tips[x],
        0 => y + 1 < tips[x],
        _ => false,
    })
}

/// Each ring is tied to the one around it by one cell, on a wall that a stick can get at.
fn rings(size: Size, dice: &mut Dice) -> Cave {
    let Size { rows, cols } = size;
    let spacing = dice.between(2, 3);
    let insets = (0..=rows / 2 / spacing).map(|ring| ((ring + 1) * spacing).min(rows / 2));
    let ties: Vec<_> =
        insets.map(|inset| (inset + dice.below(rows - 2 * inset), dice.percent(50))).collect();
    pattern(size, |y, x| {
        let depth = y.min(x).min(rows - 1 - y).min(cols - 1 - x);
        depth % spacing == 0 || ties[depth / spacing] == (y, x < cols / 2)
    })
}
