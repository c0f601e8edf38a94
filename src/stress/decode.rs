//! Reads any bytes as a puzzle that keeps the rules, so that a fuzzer's coverage steers the cave.
//!
//! ```text
//! | rows | columns | canvas | start | strokes ...
//! ```
//!
//! The canvas is a bare cave, one of the generator's shapes, or a whole generated puzzle. On the
//! first two, each stroke moves a pen or throws a stick. So a few bytes draw a long corridor, and a
//! byte that is added, dropped or changed is one small step.
//!
//! ```text
//! 0._dd_llll   draw, in one of four directions, for one of 16 lengths
//! 10_dd_llll   rub out, likewise
//! 11_0_..hhh   throw, near the pen's height
//! 11_1_hhhhh   throw, at a share of the cave's height
//! ```
//!
//! A pen hardly ever draws a hook or noise, and seldom aims well. The generated puzzles have all
//! three, and their strokes serve only as the seed.

use crate::generate::dice::Dice;
use crate::generate::{self, Request, Shape};
use crate::rules::JUDGE_LIMIT;
use crate::transform::{Placement, Support};
use crate::{Cave, Cell, Col, Puzzle, Row, Rules, Size};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// A cave may be tall or wide, but hardly both.
const MOST_CELLS: usize = 18_000;
/// The most cells in a generated puzzle, and in a shaped canvas under the rules `free`.
const MOST_GENERATED_CELLS: usize = 1500;
const MOST_STROKES: usize = 200;
/// The most throws that strokes may add.
const MOST_STROKE_THROWS: usize = 16;
/// A plain solver passes over every cell and searches every mineral for each throw. This bounds
/// that work, or a corpus would drift to inputs on which the solver takes all of the time.
const MOST_WORK: usize = 40_000;
/// Searching a mineral costs as much as passing over this many cells.
const WORK_FOR_A_MINERAL: usize = 30;

/// A side is one of these, plus 1 to 16: most are small, and the rest lie near a multiple of 64
/// or near the judges' limit.
const SIDES: [usize; 16] = [0, 0, 0, 0, 0, 0, 16, 36, 58, 58, 86, 122, 122, 186, 186, 250];
const STROKE_LENGTHS: [usize; 16] = [1, 1, 2, 2, 3, 4, 5, 7, 10, 17, 33, 60, 64, 70, 128, 300];
/// Right, left, up and down, each as a change of row and a change of column.
const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (0, -1), (1, 0), (-1, 0)];
/// The least number of throws, picked by the low three bits of `start`. The first throw is repeated
/// to reach it.
const LEAST_THROWS: [usize; 8] = [1, 1, 1, 1, 1, 2, 4, JUDGE_LIMIT];

/// The puzzle for some bytes. There is none for fewer than four bytes, nor in the rare cave where
/// every throw would break the rules.
pub fn decode(rules: Rules, bytes: &[u8]) -> Option<Puzzle> {
    let (&[rows, cols, canvas, start], strokes) = bytes.split_first_chunk()?;
    let rows = side(rows, rules);
    let size = Size { rows, cols: side(cols, rules).min(MOST_CELLS / rows) };

    // The canvas byte is `ss_nnnnnn`. An n under 32 is a bare cave, the next few are the shapes,
    // drawn with the seed s, and the rest are generated puzzles.
    let seed = u64::from(canvas / 64);
    let cave = match usize::from(canvas % 64).checked_sub(32) {
        None => Cave::bare(size),
        Some(index) if index < Shape::ALL.len() => shaped(Shape::ALL[index], size, seed, rules),
        Some(_) => return generated(size, &bytes[2..], rules),
    };
    drawn(cave, start, strokes, rules)
}

/// The number of rows or columns for a byte. Its high half picks from [`SIDES`].
fn side(byte: u8, rules: Rules) -> usize {
    let side = SIDES[usize::from(byte / 16)] + usize::from(byte % 16) + 1;
    if rules == Rules::Free { side } else { side.min(JUDGE_LIMIT) }
}

/// How many throws a plain solver can play within [`MOST_WORK`]. One is always allowed.
fn most_throws(size: Size, minerals: usize) -> usize {
    let work_per_throw = size.rows * size.cols + WORK_FOR_A_MINERAL * minerals;
    (MOST_WORK / work_per_throw).clamp(1, JUDGE_LIMIT)
}

/// A cave of the shape, or a bare one if the shape does not fit or would take too long to draw.
fn shaped(shape: Shape, size: Size, seed: u64, rules: Rules) -> Cave {
    if rules == Rules::Free && size.rows * size.cols > MOST_GENERATED_CELLS {
        return Cave::bare(size);
    }
    generate::cave(shape, size, seed).unwrap_or_else(|| Cave::bare(size))
}

/// A puzzle from the generator, with its aimed throws, in the top right corner of a cave of `size`.
///
/// A long side ends near a multiple of 64, so a small puzzle in that corner is played across the
/// edge of a machine word. It also takes less work than one that fills the cave, so it gets more
/// throws.
fn generated(size: Size, seed: &[u8], rules: Rules) -> Option<Puzzle> {
    let dice = &mut Dice::new(BuildHasherDefault::<DefaultHasher>::default().hash_one(seed));
    let mut part_of =
        |side: usize| if dice.percent(40) { side } else { side.min(dice.between(6, 16)) };
    let rows = part_of(size.rows);
    let cols = part_of(size.cols).min(MOST_GENERATED_CELLS / rows);
    // The cave is not drawn yet, so this reckons with a typical share of mineral.
    let throws = most_throws(size, rows * cols / 3).min(MOST_STROKE_THROWS);
    let corner = Request::new(rules).rows(rows).cols(cols).throws(throws).sample(None, dice);

    // Rock under a wide cave would be too much mineral to search.
    let may_be_rock = size.rows * size.cols <= MOST_GENERATED_CELLS;
    let support = if may_be_rock && dice.percent(50) { Support::Rock } else { Support::Stilts };
    let placement =
        Placement { size, row: Row(size.rows - rows), col: Col(size.cols - cols), support };
    rules.enforce(placement.apply(&corner)).ok()
}

/// The puzzle that the strokes make on a canvas. The high five bits of `start` place the pen.
fn drawn(mut cave: Cave, start: u8, strokes: &[u8], rules: Rules) -> Option<Puzzle> {
    let size = cave.size();
    let mut pen = (Row(0), Col(usize::from(start / 8) * size.cols / 32));
    let mut throws = vec![];
    for &stroke in strokes.iter().take(MOST_STROKES) {
        let stroke = usize::from(stroke);
        match stroke >> 5 {
            0b110 => {
                let (Row(pen_row), _) = pen;
                let row = (pen_row + stroke % 8).saturating_sub(4);
                throws.push(Row(row.min(size.rows - 1)));
            }
            0b111 => throws.push(Row(stroke % 32 * size.rows / 32)),
            _ => pen = move_pen(&mut cave, pen, stroke),
        }
    }
    if rules != Rules::Free {
        cave = cave.without_floating();
    }

    let most = most_throws(size, cave.minerals());
    let least = LEAST_THROWS[usize::from(start % 8)].min(most);
    let first = throws.first().copied().unwrap_or(Row(0));
    let repeats = vec![first; least.saturating_sub(throws.len())];
    throws.splice(..0, repeats);
    throws.truncate(MOST_STROKE_THROWS.clamp(least, most));
    rules.enforce(Puzzle::new(cave, throws).ok()?).ok()
}

/// Draws or rubs out one stroke from the pen's cell, and returns the cell where the pen stops.
fn move_pen(cave: &mut Cave, (mut row, mut col): Cell, stroke: usize) -> Cell {
    let Size { rows, cols } = cave.size();
    let is_drawing = stroke < 128;
    let (up, right) = DIRECTIONS[stroke / 16 % 4];
    let mut length = STROKE_LENGTHS[stroke % 16];
    let room = if up == 0 { cols } else { rows };
    if room <= 16 {
        // In a small cave most long strokes would end at a wall, so lengths wrap round.
        length = 1 + (length - 1) % room;
    }
    for _ in 0..length {
        cave.set(row, col, is_drawing);
        let next_row = row.0.wrapping_add_signed(up);
        let next_col = col.0.wrapping_add_signed(right);
        if next_row >= rows || next_col >= cols {
            break;
        }
        (row, col) = (Row(next_row), Col(next_col));
    }
    (row, col)
}
