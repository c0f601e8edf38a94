//! Reads any bytes as a puzzle that keeps the rules, so that a fuzzer's coverage steers the cave.
//!
//! ```text
//! | header | the drawing, a column at a time | a byte for each throw |
//!
//!                              xx.x     A set bit is mineral, and bit 0 is the floor.
//! 0b111 0b100 0b000 0b110  ->  x..x
//!                              x..+     + is a prop for a cluster that would float.
//! ```
//!
//! A flipped bit is one cell, and in a low cave an added byte is one more column. The header can
//! stretch one row and one column of the drawing, so a few bytes also make a long fall, or put an
//! outline across any edge of a word.

use crate::rules::JUDGE_LIMIT;
use crate::{Cave, Col, Game, Puzzle, Row, Rules, Size};

/// The longest side under [`Rules::Free`]: a throw's byte can still name every row.
const FREE_LIMIT: usize = 256;
const HEADER: usize = 7;

/// `None` in the rare cave where every throw would break the rules.
pub fn puzzle(rules: Rules, bytes: &[u8]) -> Option<Puzzle> {
    let header: [u8; HEADER] = std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0));
    let [rows, throws, row, more_rows, col, more_cols, floats] = header;
    let body = bytes.get(HEADER..).unwrap_or_default();
    let limit = if rules == Rules::Free { FREE_LIMIT } else { JUDGE_LIMIT };
    let throws = mostly_few(throws).min(limit).min(body.len().div_ceil(2));
    let (drawing, throws) = body.split_at(body.len() - throws);

    let mut drawing = draw(drawing, mostly_few(rows).min(limit), limit);
    if rules != Rules::Free || floats < 192 {
        prop_up(&mut drawing);
    }
    let rows = Stretch::new(drawing.size().rows, row, more_rows, limit);
    let cols = Stretch::new(drawing.size().cols, col, more_cols, limit);
    let cave = Cave::from_fn(Size { rows: rows.length, cols: cols.length }, |row, col| {
        drawing.get(Row(rows.source(row.0)), Col(cols.source(col.0)))
    });
    aim(cave.ok()?, if throws.is_empty() { &[0] } else { throws }, rules)
}

/// 1 to 16 for half of the bytes, since small puzzles run fastest, and 17 to 144 for the others.
fn mostly_few(byte: u8) -> usize {
    usize::from(if byte < 128 { 1 + byte / 8 } else { byte - 111 })
}

/// One of `0..count`. Bytes that are close pick numbers that are close.
fn pick(byte: u8, count: usize) -> usize {
    usize::from(byte) * count / 256
}

fn draw(bytes: &[u8], rows: usize, most_cols: usize) -> Cave {
    let per_column = rows.div_ceil(8);
    let size = Size { rows, cols: bytes.len().div_ceil(per_column).clamp(1, most_cols) };
    let is_mineral = |Row(y), Col(x)| {
        bytes.get(x * per_column + y / 8).is_some_and(|byte| byte >> (y % 8) & 1 == 1)
    };
    Cave::from_fn(size, is_mineral).expect("the size is within the limits")
}

/// Puts a pole under the lowest cell of each floating cluster. To remove the cluster instead
/// would hide its bits from the fuzzer.
fn prop_up(cave: &mut Cave) {
    let floating = Game::new(cave.clone()).throw(Row(cave.size().rows)).falls;
    for (lowest, col) in floating.iter().filter_map(|cluster| cluster.cells().min()) {
        let gap = (0..lowest.0).rev().take_while(|&y| !cave.get(Row(y), col)).count();
        (lowest.0 - gap..lowest.0).for_each(|y| cave.set(Row(y), col, true));
    }
}

/// The rows or the columns of a drawing, with `copies` more of one of them.
struct Stretch {
    line: usize,
    copies: usize,
    length: usize,
}

impl Stretch {
    fn new(lines: usize, line: u8, copies: u8, limit: usize) -> Stretch {
        let copies = usize::from(copies.saturating_sub(127)).min(limit - lines);
        Stretch { line: pick(line, lines), copies, length: lines + copies }
    }

    /// The line of the drawing that is seen at this line of the cave.
    fn source(&self, line: usize) -> usize {
        line.min(self.line).max(line.saturating_sub(self.copies))
    }
}

/// A throw that would break the rules moves up to the next row that keeps them.
fn aim(cave: Cave, bytes: &[u8], rules: Rules) -> Option<Puzzle> {
    let (rows, mut game) = (cave.size().rows, Game::new(cave.clone()));
    let throw = |&byte: &u8| {
        let mut upward = (0..rows).map(|step| Row((pick(byte, rows) + step) % rows));
        let outcome;
        (outcome, game) = upward.find_map(|row| rules.try_throw(&game, row))?;
        Some(outcome.row)
    };
    let throws: Vec<Row> = bytes.iter().map_while(throw).collect();
    Puzzle::new(cave, throws).ok().filter(|puzzle| !puzzle.throws().is_empty())
}
