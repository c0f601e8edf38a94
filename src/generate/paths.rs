//! Draws the shapes that are made of paths one cell thick.
//!
//! `y` is a row, counted from 0 on the floor, and `x` is a column, counted from 0 on the left. Most
//! paths keep out of the lowest row, apart from a *foot* of one cell, so that a single hit can cut
//! them off from the floor.
//!
//! A seed must give the same cave in every release. So the number and the order of the rolls of the
//! dice must not change.

use super::canvas::pattern;
use super::dice::Dice;
use crate::{Cave, Cell, Col, Row, Size};

#[derive(Clone, Copy)]
enum Direction {
    Right,
    Up,
    Left,
    Down,
}

/// The directions in anticlockwise order.
const DIRECTIONS: [Direction; 4] =
    [Direction::Right, Direction::Up, Direction::Left, Direction::Down];

/// The cell that is `steps` away in this direction, if it is in the cave and not in the lowest row.
fn step(size: Size, (Row(y), Col(x)): Cell, direction: Direction, steps: usize) -> Option<Cell> {
    let (y, x) = match direction {
        Direction::Right => (y, x + steps),
        Direction::Up => (y + steps, x),
        Direction::Left => (y, x.checked_sub(steps)?),
        Direction::Down => (y.checked_sub(steps)?, x),
    };
    let is_allowed = (1..size.rows).contains(&y) && x < size.cols;
    is_allowed.then_some((Row(y), Col(x)))
}

fn fill(cave: &mut Cave, (row, col): Cell) {
    cave.set(row, col, true);
}

fn is_filled(cave: &Cave, (row, col): Cell) -> bool {
    cave.get(row, col)
}

/// The distance from column `x` to the nearer side of the cave. A pattern that uses this in place
/// of `x` has a mirror image of its left half as its right half.
fn from_side(size: Size, x: usize) -> usize {
    x.min(size.cols - 1 - x)
}

/// Whether a cell is on a path that runs the whole `width` of every odd line, and goes on to the
/// next odd line at alternate ends. `along` is the cell's place within its line.
///
/// ```text
/// line 3    xxxxx
/// line 2    ....x
/// line 1    xxxxx
/// line 0    x....
/// ```
fn is_on_snake(line: usize, along: usize, width: usize) -> bool {
    if along >= width {
        return false;
    }
    match line % 4 {
        0 => along == 0,
        2 => along == width - 1,
        _ => true,
    }
}

/// One path that winds from side to side, all the way up.
pub fn snake(size: Size) -> Cave {
    pattern(size, |y, x| is_on_snake(y, x, size.cols))
}

/// A snake in each half of the cave, with air between the two.
pub fn twins(size: Size) -> Cave {
    let middle = size.cols / 2;
    let width = (size.cols - 1) / 2;
    pattern(size, |y, x| x != middle && is_on_snake(y, from_side(size, x), width))
}

/// A snake on its side, which winds up and down, on a foot at the left.
pub fn zigzag(size: Size) -> Cave {
    pattern(size, |y, x| if y == 0 { x == 0 } else { is_on_snake(x + 1, y - 1, size.rows - 1) })
}

/// A random depth-first spanning tree of the cells in every other row and column, on one foot.
pub fn maze(size: Size, dice: &mut Dice) -> Cave {
    let foot = dice.below(size.cols);
    let mut cave = pattern(size, |y, x| y < 2 && x == foot);
    let mut stack = vec![(Row(1), Col(foot))];
    while let Some(&cell) = stack.last() {
        match extend_maze(&mut cave, cell, dice) {
            Some(next) => stack.push(next),
            None => drop(stack.pop()),
        }
    }
    cave
}

/// Draws a corridor from `cell` to a random empty cell two steps away, and returns that cell.
/// Returns `None` at a dead end.
fn extend_maze(cave: &mut Cave, cell: Cell, dice: &mut Dice) -> Option<Cell> {
    let size = cave.size();
    let first = dice.below(4);
    // One quarter turn at a time goes round anticlockwise, and three at a time clockwise.
    let quarter_turns = dice.pick(&[1, 3]);
    for tried in 0..4 {
        let direction = DIRECTIONS[(first + tried * quarter_turns) % 4];
        if let Some(between) = step(size, cell, direction, 1)
            && let Some(next) = step(size, cell, direction, 2)
            && !is_filled(cave, next)
        {
            fill(cave, between);
            fill(cave, next);
            return Some(next);
        }
    }
    None
}

/// Straight shoots of random lengths. Each grows from a root on the floor, or from the tip of an
/// earlier shoot.
pub fn vines(size: Size, dice: &mut Dice) -> Cave {
    // Up is listed twice, so that the vines tend to climb.
    const GROWTH: [Direction; 5] =
        [Direction::Right, Direction::Up, Direction::Up, Direction::Left, Direction::Down];

    let mut cave = Cave::bare(size);
    let roots = dice.between(1, 3);
    let mut tips: Vec<Cell> = (0..roots).map(|_| (Row(0), Col(dice.below(size.cols)))).collect();
    for &root in &tips {
        fill(&mut cave, root);
    }
    let longest = 2 + size.rows.max(size.cols) / 4;
    // A shoot averages half of `longest`, so they add up to this many sixths of the cave's area.
    let sixths = dice.between(1, 4);
    let shoots = 2 + size.rows * size.cols * sixths / (3 * longest);
    for _ in 0..shoots {
        let start = if dice.percent(70) { tips[tips.len() - 1] } else { dice.pick(&tips) };
        let direction = dice.pick(&GROWTH);
        let mut tip = None;
        for steps in 1..=dice.between(1, longest) {
            let Some(cell) = step(size, start, direction, steps) else { break };
            fill(&mut cave, cell);
            tip = Some(cell);
        }
        tips.extend(tip);
    }
    cave
}

/// A path that winds clockwise and inward from a foot at the left. It turns at the edge of the
/// cave, or where one more step would make it touch itself.
pub fn spiral(size: Size) -> Cave {
    const CLOCKWISE: [Direction; 4] =
        [Direction::Up, Direction::Right, Direction::Down, Direction::Left];

    let mut cave = pattern(size, |y, x| y < 2 && x == 0);
    let mut cell = (Row(1), Col(0));
    for (leg, direction) in CLOCKWISE.into_iter().cycle().enumerate() {
        let mut length = 0;
        while let Some(next) = step(size, cell, direction, 1) {
            if step(size, cell, direction, 2).is_some_and(|beyond| is_filled(&cave, beyond)) {
                break;
            }
            fill(&mut cave, next);
            cell = next;
            length += 1;
        }
        // After a leg this short, the path would turn back along the leg before it and touch that.
        if length < 2 && leg > 0 {
            break;
        }
    }
    cave
}

/// Staircases that rise to the right, joined into one path at alternate ends, on a foot at the
/// right. A staircase takes two diagonals, and every third diagonal is the air between two of them.
pub fn diagonals(size: Size) -> Cave {
    let Size { rows, cols } = size;
    pattern(size, |y, x| {
        if y == 0 {
            return x == cols - 1;
        }
        let diagonal = y + (cols - 1 - x);
        let is_lower_end = y == 1 || x == 0;
        let is_upper_end = y == rows - 1 || x == cols - 1;
        match diagonal % 6 {
            0 => is_lower_end,
            3 => is_upper_end,
            _ => true,
        }
    })
}

/// Two snakes with a stud on every other cell, and between them a pole that carries a roof over
/// both.
pub fn cage(size: Size) -> Cave {
    let Size { rows, cols } = size;
    let width = (cols / 2).saturating_sub(2);
    pattern(size, |y, x| {
        let is_pole_or_roof = x == cols / 2 || y == rows - 1;
        let along = from_side(size, x);
        // The snakes keep clear of both the pole and the roof.
        if is_pole_or_roof || along >= width || y + 2 >= rows {
            return is_pole_or_roof;
        }
        let is_level_run = y % 3 == 1;
        let is_stud = y % 3 == 2 && along.is_multiple_of(2);
        // The column in which the snake climbs to its next level run changes every three rows.
        let climbs_at = if (y + 1) % 6 < 3 { 0 } else { width - 1 };
        is_level_run || is_stud || along == climbs_at
    })
}

/// Two snakes whose level runs are square waves, joined by a roof. When one snake is cut it hangs
/// from the other, so nothing falls, and only a search all the way round shows that.
///
/// ```text
/// y % 4 == 2    x.xxx.xx      a square wave
/// y % 4 == 1    xxx.xxx.
/// ```
pub fn arch(size: Size) -> Cave {
    let width = (size.cols / 2).saturating_sub(1).max(1);
    pattern(size, |y, x| {
        let along = from_side(size, x);
        let is_wave = matches!((y % 4, along % 4), (1, 0..=2) | (2, 0 | 2 | 3));
        // The column in which the snake climbs to its next wave changes every four rows.
        let climbs_at = if (y + 2) % 8 < 4 { 0 } else { width - 1 };
        let is_roof = y == size.rows - 1;
        is_roof || (along < width && (is_wave || along == climbs_at))
    })
}
