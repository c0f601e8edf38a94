//! Reads any bytes as a puzzle that keeps the rules, so that a fuzzer's coverage steers the cave.
//!
//! Four bytes set the scene. Each later one moves a pen or throws a stick, so a few bytes draw a
//! long corridor, and a byte that is added, dropped or changed is one small step.
//!
//! ```text
//! | rows | columns | canvas | pen, throws | strokes ...
//!
//! 0._dd_llll   draw, in one of four directions, for one of 16 lengths
//! 10_dd_llll   rub out, likewise
//! 11_0_..hhh   throw, near the pen's height
//! 11_1_hhhhh   throw, at a share of the cave's height
//! ```

use crate::generate::{self, Shape};
use crate::rules::JUDGE_LIMIT;
use crate::{Cave, Cell, Col, Puzzle, Row, Rules, Size};

/// A cave may be tall or wide, but hardly both.
const MOST_CELLS: usize = 18_000;
/// Past the judges' rules, only a cave this small may start from a shape.
const MOST_SHAPED_CELLS: usize = 1500;
const MOST_STROKES: usize = 200;
const MOST_OWN_THROWS: usize = 16;
/// A plain solver passes over every cell and searches every mineral for each throw. This bounds
/// that work, or a corpus would drift to inputs on which it takes all of the time.
const MOST_WORK: usize = 40_000;
const WORK_FOR_A_MINERAL: usize = 30;

/// A side is one of these, plus 1 to 16: most are small, and the rest lie round the edges of words
/// and the judges' limit.
const SIDES: [usize; 16] = [0, 0, 0, 0, 0, 0, 16, 36, 58, 58, 86, 122, 122, 186, 186, 250];
const LENGTHS: [usize; 16] = [1, 1, 2, 2, 3, 4, 5, 7, 10, 17, 33, 60, 64, 70, 128, 300];
const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (0, -1), (1, 0), (-1, 0)];
/// The first throw is repeated until there are this many in all.
const LEAST_THROWS: [usize; 8] = [1, 1, 1, 1, 1, 2, 4, JUDGE_LIMIT];

/// `None` for too few bytes, and in the rare cave where every throw would break the rules.
pub fn decode(rules: Rules, bytes: &[u8]) -> Option<Puzzle> {
    let (&[rows, cols, canvas, start], strokes) = bytes.split_first_chunk()?;
    let limit = if rules == Rules::Free { usize::MAX } else { JUDGE_LIMIT };
    let side = |byte: u8| limit.min(SIDES[usize::from(byte >> 4)] + usize::from(byte % 16) + 1);
    let size = Size { rows: side(rows), cols: side(cols).min(MOST_CELLS / side(rows)) };

    // Mostly bare, or else one of the generator's shapes, which few strokes could not draw.
    let may_be_shaped = rules != Rules::Free || size.rows * size.cols <= MOST_SHAPED_CELLS;
    let shape = Shape::ALL.get(usize::from(canvas % 64).wrapping_sub(32)).filter(|_| may_be_shaped);
    let shaped = shape.and_then(|&shape| generate::cave(shape, size, u64::from(canvas / 64)));
    let (mut cave, mut throws) = (shaped.unwrap_or_else(|| Cave::bare(size)), vec![]);
    let mut pen = (Row(0), Col(usize::from(start >> 3) * size.cols / 32));
    for stroke in strokes.iter().take(MOST_STROKES).map(|&byte| usize::from(byte)) {
        match stroke >> 5 {
            0b110 => throws.push(Row((pen.0.0 + stroke % 8).saturating_sub(4).min(size.rows - 1))),
            0b111 => throws.push(Row(stroke % 32 * size.rows / 32)),
            _ => pen = draw(&mut cave, pen, stroke),
        }
    }
    if rules != Rules::Free {
        cave = cave.without_floating();
    }

    let work = size.rows * size.cols + WORK_FOR_A_MINERAL * cave.minerals();
    let most = (MOST_WORK / work).clamp(1, JUDGE_LIMIT);
    let least = LEAST_THROWS[usize::from(start % 8)].min(most);
    let first = throws.first().copied().unwrap_or(Row(0));
    throws.splice(..0, vec![first; least.saturating_sub(throws.len())]);
    throws.truncate(most.min(least.max(MOST_OWN_THROWS)));
    rules.enforce(Puzzle::new(cave, throws).ok()?).ok()
}

/// Returns where the pen stops. In a small cave a long stroke is folded, or most would end at a wall.
fn draw(cave: &mut Cave, (mut row, mut col): Cell, stroke: usize) -> Cell {
    let (Size { rows, cols }, (up, right)) = (cave.size(), DIRECTIONS[stroke / 16 % 4]);
    let (length, room) = (LENGTHS[stroke % 16], if up == 0 { cols } else { rows });
    for _ in 0..if room <= 16 { 1 + (length - 1) % room } else { length } {
        cave.set(row, col, stroke < 128);
        let (y, x) = (row.0.wrapping_add_signed(up), col.0.wrapping_add_signed(right));
        if y >= rows || x >= cols {
            break;
        }
        (row, col) = (Row(y), Col(x));
    }
    (row, col)
}
