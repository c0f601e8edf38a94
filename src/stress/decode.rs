//! Reads any bytes as a puzzle that keeps the rules, so that a fuzzer's coverage steers the cave.
//!
//! The first 24 bytes sketch a cave of up to 8×8. After its size, each byte flips a cell or throws
//! a stick wherever it stands, so a byte that is added, dropped or changed is one small step:
//!
//! ```text
//! ff_rrr_ccc   the rows and columns; under `free`, ff = 11 lets mineral float
//! 11_hhhhhh    a throw
//! .._yyy_xxx   any other byte flips the cell at row y, column x
//! ```
//!
//! Bytes past those make the cave large. They put a bitmap on top of the sketch, and stretch one row
//! and one column, which makes long falls and moves an outline across any edge of a word:
//!
//! ```text
//! | width | throws | row, copies | column, copies | a bit for each cell | a byte for each throw |
//! ```

use crate::rules::JUDGE_LIMIT;
use crate::{Cave, Col, Game, Puzzle, Row, Rules, Size, naive};

/// The longest side under [`Rules::Free`]: a throw's byte can still name every row.
const FREE_LIMIT: usize = 256;
const SKETCH_BYTES: usize = 24;
const SKETCH_SIDE: usize = 8;

/// Rows of cells, from the floor up.
type Drawing = Vec<Vec<bool>>;

/// `None` in the rare cave where every throw would break the rules.
pub fn puzzle(rules: Rules, bytes: &[u8]) -> Option<Puzzle> {
    let limit = if rules == Rules::Free { FREE_LIMIT } else { JUDGE_LIMIT };
    let (sketch, rest) = bytes.split_at(bytes.len().min(SKETCH_BYTES));
    let (&size, steps) = sketch.split_first().unwrap_or((&0, &[]));
    let (&[width, count, row, row_copies, col, col_copies], rest) =
        rest.split_first_chunk().unwrap_or((&[0; 6], &[]));
    let (bitmap, throws) = rest.split_at(rest.len() - mostly_few(count).min(rest.len() / 2));

    let is_throw = |step: &u8| step >> 6 == 3;
    let may_float = rules == Rules::Free && size >> 6 == 3;
    let mut drawing =
        sketched(size, steps.iter().copied().filter(|step| !is_throw(step)), may_float);
    add_rows(&mut drawing, bitmap, mostly_few(width).min(limit), limit);
    if !may_float && !bitmap.is_empty() {
        prop_up(&mut drawing);
    }
    let rows = stretched(drawing.len(), row, row_copies, limit);
    let cols = stretched(drawing[0].len(), col, col_copies, limit);
    let size = Size { rows: rows.len(), cols: cols.len() };
    let cave = Cave::from_fn(size, |Row(y), Col(x)| drawing[rows[y]][cols[x]]).ok()?;

    let throws =
        steps.iter().copied().filter(is_throw).map(|step| step << 2).chain(throws.to_vec());
    let mut throws: Vec<_> = throws.take(limit).map(|byte| Row(pick(byte, size.rows))).collect();
    throws.resize(throws.len().max(1), Row(0));
    let throws = if rules == Rules::Free { throws } else { within_rules(&cave, &throws, rules) };
    Puzzle::new(cave, throws).ok().filter(|puzzle| !puzzle.throws().is_empty())
}

/// The fuzzer keeps every input that takes a new branch, ours as well as the solver's. The bitset
/// engine has so many that it would crowd out the solver's, so a sketch gets the naive engine.
fn is_sketch(cave: &Cave) -> bool {
    cave.size().rows.max(cave.size().cols) <= SKETCH_SIDE
}

pub fn answer(puzzle: &Puzzle) -> Cave {
    if !is_sketch(puzzle.cave()) {
        return puzzle.answer();
    }
    let mut game = naive::Game::new(puzzle.cave().clone());
    game.throw_all(puzzle.throws());
    game.to_cave()
}

/// 1 to 16 for half of the bytes, and 17 to 144 for the others.
fn mostly_few(byte: u8) -> usize {
    usize::from(if byte < 128 { 1 + byte / 8 } else { byte - 111 })
}

/// One of `0..count`. Bytes that are close pick numbers that are close.
fn pick(byte: u8, count: usize) -> usize {
    usize::from(byte) * count / 256
}

/// The sketch is drawn in one word: a byte for each row, from the floor up.
fn sketched(size: u8, flips: impl Iterator<Item = u8>, may_float: bool) -> Drawing {
    let fields = |byte: u8| [byte >> 3, byte].map(|field| usize::from(field) % SKETCH_SIDE);
    let [rows, cols] = fields(size).map(|last| last + 1);
    let bit = |y: usize, x: usize| 1u64 << (SKETCH_SIDE * y + x);
    let flip = |cave, cell| if may_float { cave ^ cell } else { flipped(cave, cell) };
    let cave = flips.map(fields).map(|[y, x]| bit(y % rows, x % cols)).fold(0, flip);
    (0..rows).map(|y| (0..cols).map(|x| cave & bit(y, x) != 0).collect()).collect()
}

/// What would float grows down until it stands. That is done after every flip, so that a later one
/// can take the prop away. If only `cell` itself could hold it, nothing changes.
fn flipped(before: u64, cell: u64) -> u64 {
    let mut cave = before ^ cell;
    while let loose @ 1.. = cave & !standing(cave) {
        let room = loose >> 8 & !cave & !cell;
        if room == 0 {
            return before;
        }
        cave |= 1 << room.trailing_zeros();
    }
    cave
}

fn standing(cave: u64) -> u64 {
    const LEFT_WALL: u64 = 0x0101_0101_0101_0101;
    let (mut known, mut reached) = (0, cave & 0xFF);
    while reached != known {
        known = reached;
        reached |=
            cave & (known << 8 | known >> 8 | known << 1 & !LEFT_WALL | (known & !LEFT_WALL) >> 1);
    }
    reached
}

/// Each row of the bitmap takes whole bytes.
fn add_rows(drawing: &mut Drawing, bitmap: &[u8], cols: usize, most_rows: usize) {
    for bytes in bitmap.chunks(cols.div_ceil(8)).take(most_rows - drawing.len()) {
        let cells = bytes.iter().flat_map(|byte| (0..8).map(move |x| byte << x >= 128));
        drawing.push(cells.take(cols).collect());
    }
    let widest = drawing.iter().map(Vec::len).fold(0, usize::max);
    drawing.iter_mut().for_each(|row| row.resize(widest, false));
}

/// Puts a pole under the lowest cell of each cluster that floats. To remove the cluster instead
/// would hide its bytes from the fuzzer.
fn prop_up(drawing: &mut Drawing) {
    let (mut unseen, mut reached) = (drawing.clone(), vec![]);
    for y in 0..drawing.len() {
        while let Some(x) = unseen[y].iter().position(|&unseen| unseen) {
            let gap = drawing[..y].iter_mut().rev().take_while(|row| !row[x]);
            gap.for_each(|row| row[x] = true);
            reached.push((y, x));
            while let Some((y, x)) = reached.pop() {
                if unseen.get_mut(y).and_then(|row| row.get_mut(x)).is_some_and(std::mem::take) {
                    let (down, left) = (y.wrapping_sub(1), x.wrapping_sub(1));
                    reached.extend([(y + 1, x), (down, x), (y, x + 1), (y, left)]);
                }
            }
        }
    }
}

/// `0..lines`, with one line there up to 128 more times.
fn stretched(lines: usize, line: u8, copies: u8, limit: usize) -> Vec<usize> {
    let (line, copies) = (pick(line, lines), usize::from(copies.saturating_sub(127)));
    (0..line).chain(vec![line; copies.min(limit - lines)]).chain(line..lines).collect()
}

fn within_rules(cave: &Cave, throws: &[Row], rules: Rules) -> Vec<Row> {
    let rows = cave.size().rows;
    if !is_sketch(cave) {
        let legal = |game: &Game, row| rules.try_throw(game, row).map(|(_, after)| after);
        return moved_up(throws, rows, Game::new(cave.clone()), legal);
    }
    moved_up(throws, rows, naive::Game::new(cave.clone()), |game, row| {
        let mut game = game.clone();
        rules.check_throw(0, &game.throw(row), &game.to_cave()).is_ok().then_some(game)
    })
}

/// A throw that is not `legal` moves up to the next row where it is, so the others keep their sides.
fn moved_up<G>(
    throws: &[Row],
    rows: usize,
    mut game: G,
    legal: impl Fn(&G, Row) -> Option<G>,
) -> Vec<Row> {
    let throw = |wanted: &Row| {
        let mut upward = (wanted.0..rows).chain(0..wanted.0).map(Row);
        let row;
        (row, game) = upward.find_map(|row| Some((row, legal(&game, row)?)))?;
        Some(row)
    };
    throws.iter().map_while(throw).collect()
}
