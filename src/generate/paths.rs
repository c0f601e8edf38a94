//! Shapes made of thin paths.

use super::canvas::pattern;
use super::dice::Dice;
use crate::{Cave, Cell, Col, Row, Size};

/// Right, up, left and down, as changes of row and column.
const WAYS: [(isize, isize); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// The cell `steps` away, if it is inside the cave and above the floor row.
fn step(size: Size, (row, col): Cell, way: usize, steps: isize) -> Option<Cell> {
    let y = row.0.checked_add_signed(WAYS[way].0 * steps).filter(|y| (1..size.rows).contains(y))?;
    let x = col.0.checked_add_signed(WAYS[way].1 * steps).filter(|&x| x < size.cols)?;
    Some((Row(y), Col(x)))
}

/// Whether a cell is on a path that crosses `width` on every odd line and turns at the ends.
pub fn snake(line: usize, across: usize, width: usize) -> bool {
    across < width
        && (line % 2 == 1 || across == if line.is_multiple_of(4) { 0 } else { width - 1 })
}

/// A depth-first spanning tree of every other row and column, on one foot.
pub fn maze(size: Size, dice: &mut Dice) -> Cave {
    let foot = dice.below(size.cols);
    let mut cave = pattern(size, |y, x| y < 2 && x == foot);
    let mut trail = vec![(Row(1), Col(foot))];
    while let Some(&cell) = trail.last() {
        let first = dice.below(4);
        let turn = dice.pick(&[1, 3]);
        let mut ways = (0..4).map(|tried| (first + tried * turn) % 4);
        let open = |way| step(size, cell, way, 2).filter(|&(row, col)| !cave.get(row, col));
        match ways.find_map(|way| step(size, cell, way, 1).zip(open(way))) {
            Some((between, next)) => {
                cave.set(between.0, between.1, true);
                cave.set(next.0, next.1, true);
                trail.push(next);
            }
            None => drop(trail.pop()),
        }
    }
    cave
}

/// Straight shoots that grow from the floor and from each other.
pub fn vines(size: Size, dice: &mut Dice) -> Cave {
    let mut cave = pattern(size, |_, _| false);
    let mut tips: Vec<Cell> =
        (0..=dice.below(3)).map(|_| (Row(0), Col(dice.below(size.cols)))).collect();
    tips.iter().for_each(|&(row, col)| cave.set(row, col, true));
    let longest = 2 + size.rows.max(size.cols) / 4;
    for _ in 0..2 + size.rows * size.cols * dice.between(1, 4) / (3 * longest) {
        let from = if dice.percent(70) { tips[tips.len() - 1] } else { dice.pick(&tips) };
        let way = dice.pick(&[0, 1, 1, 2, 3]);
        let shoot =
            (1..=dice.between(1, longest) as isize).map_while(|steps| step(size, from, way, steps));
        tips.extend(shoot.inspect(|&(row, col)| cave.set(row, col, true)).last());
    }
    cave
}

/// Walks round and round, and turns one cell short of the wall or of itself.
pub fn spiral(size: Size) -> Cave {
    let mut cave = pattern(size, |y, x| y < 2 && x == 0);
    let mut cell = (Row(1), Col(0));
    for (leg, way) in [1, 0, 3, 2].into_iter().cycle().enumerate() {
        let mut length = 0;
        while let Some(next) = step(size, cell, way, 1)
            && step(size, cell, way, 2).is_none_or(|(row, col)| !cave.get(row, col))
        {
            cave.set(next.0, next.1, true);
            (cell, length) = (next, length + 1);
        }
        if length < 2 && leg > 0 {
            break;
        }
    }
    cave
}

/// Staircases, joined into one path at alternate ends.
pub fn diagonals(size: Size) -> Cave {
    let Size { rows, cols } = size;
    pattern(size, |y, x| {
        let diagonal = y + cols - 1 - x;
        let (lower_end, upper_end) = (y == 1 || x == 0, y == rows - 1 || x == cols - 1);
        match y {
            0 => x == cols - 1,
            _ => diagonal % 3 != 0 || if diagonal % 6 == 0 { lower_end } else { upper_end },
        }
    })
}

/// Two studded snakes, and between them a pole that carries a roof over both.
pub fn cage(size: Size) -> Cave {
    let Size { rows, cols } = size;
    let width = (cols / 2).saturating_sub(2);
    pattern(size, |y, x| {
        let across = x.min(cols - 1 - x);
        let turn = across + 1 == if (y + 1) % 6 < 3 { 1 } else { width };
        let on_path = y % 3 == 1 || y % 3 == 2 && across % 2 == 0 || turn;
        x == cols / 2 || y == rows - 1 || across < width && y + 2 < rows && on_path
    })
}

/// Two wavy snakes, joined by a roof. When one is cut it hangs from the other, so nothing falls,
/// and only a flood all the way round shows that.
pub fn arch(size: Size) -> Cave {
    let Size { rows, cols } = size;
    let width = (cols / 2).saturating_sub(1).max(1);
    pattern(size, |y, x| {
        let across = x.min(cols - 1 - x);
        let turn = across == if (y + 2) % 8 < 4 { 0 } else { width - 1 };
        let wave = matches!((y % 4, across % 4), (1, 0..=2) | (2, 0 | 2 | 3));
        y == rows - 1 || across < width && (wave || turn)
    })
}
