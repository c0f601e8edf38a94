//! Mineral (acmicpc.net 2933 and 18500), for caves of up to 100x100. MIT licence. Rust 1.63+.
//!
//! Sticks fly along rows, from the left and the right in turn. Each breaks the first mineral that
//! it hits. Mineral that is then loose falls, keeping its shape, until it rests on something.
//!
//! Before a hit, all mineral stands: it is linked, side to side, with the floor. To learn what the
//! hit cuts loose, search the air, by BFS over the corners of cells. A step runs along an edge of
//! a cell, and is allowed unless mineral lies on both sides of that edge. So a walk never crosses
//! a link. The floor counts as mineral.
//!
//! Leave the hit cell H in place, and start at a corner on its far side, between two branches of
//! mineral that H links. Here that is its upper right corner:
//!
//! ```text
//!    . . x x x .      . . o o o .      >  the stick's path
//!    > > H . x .      > > H . o .      o  what falls
//!    . . x . x .      . . x . . .
//!    ===========      ===========
//! ```
//!
//! On the left, the search is shut in. Only a loop of mineral through H can do that, and a loop
//! that is cut once still holds together. Nothing falls.
//!
//! On the right, it finds a way to the sky. Go on from there, down the thrower's wall, along the
//! stick's path and through H, back to the start. That is a closed outline with the floor outside
//! it, and H is its only door. All mineral inside reached the floor through one branch of H, so it
//! is one cluster, and now loose. All mineral outside never needed the door, so it still stands.
//!
//! A column is one number with a bit for each row, so `&`, `|` and `<<` treat all rows at once.

use std::io::{self, Read, Write};

/// A set of rows. Bit 0 is the floor itself, and bit `h` is the row at height `h`.
type Rows = u128;
/// A set of corners on a line. Line `x` runs up between columns `x` and `x + 1`, and bit `h` is
/// its corner just under the row at height `h`.
type Corners = u128;
/// Columns 1 to C, with bare floor on both sides.
type Cave = [Rows; LIMIT + 2];

/// The most rows, and the most columns.
const LIMIT: usize = 100;
const FLOOR: Rows = 1;
/// A corner that is above any cave.
const SKY: Corners = 1 << 127;

/// An entry in the BFS queue: corners of a line, and the entry from which they were reached.
#[derive(Clone, Copy)]
struct Step {
    line: usize,
    corners: Corners,
    from: usize,
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut input = Vec::with_capacity(1 << 14);
    io::stdin().read_to_end(&mut input)?;
    Ok(io::stdout().write_all(&solve(&input)?)?)
}

/// From the text of a puzzle to the text of its answer.
pub fn solve(input: &[u8]) -> Result<Vec<u8>, String> {
    let mut tokens = input.split(|&byte| byte <= b' ').filter(|token| !token.is_empty());
    let rows = number(tokens.next(), 1, LIMIT, "R")?;
    let cols = number(tokens.next(), 1, LIMIT, "C")?;
    let mut cave = read_cave(&mut tokens, rows, cols)?;
    for turn in 0..number(tokens.next(), 0, usize::MAX, "N")? {
        let height = number(tokens.next(), 1, rows, "a height")?;
        throw(&mut cave, cols, turn, 1 << height);
    }
    Ok(print(&cave, rows, cols))
}

/// Parses a token as a number from `least` to `most`. `name` is what an error calls the number.
fn number(token: Option<&[u8]>, least: usize, most: usize, name: &str) -> Result<usize, String> {
    let token = String::from_utf8_lossy(token.unwrap_or_default());
    let number = token.parse().ok().filter(|number| (least..=most).contains(number));
    number.ok_or_else(|| format!("expected {name} from {least} to {most}, found `{token:.20}`"))
}

/// Reads one token for each row, top row first.
fn read_cave<'a>(
    mut tokens: impl Iterator<Item = &'a [u8]>,
    rows: usize,
    cols: usize,
) -> Result<Cave, String> {
    // `bytes[i][x]` is byte `i` of column `x`. The processor can fill 16 such bytes at a time.
    let mut bytes = [[0; LIMIT + 2]; 16];
    for height in (1..=rows).rev() {
        let cells = tokens.next().unwrap_or_default();
        let mut has_other_signs = false;
        for (byte, &cell) in bytes[height / 8][1..].iter_mut().zip(cells) {
            *byte |= u8::from(cell == b'x') << (height % 8);
            has_other_signs |= cell != b'x' && cell != b'.';
        }
        if has_other_signs || cells.len() != cols {
            return Err(format!("expected {cols} of `.` or `x` in row {}", rows + 1 - height));
        }
    }
    let column = |x: usize| Rows::from_le_bytes(std::array::from_fn(|i| bytes[i][x]));
    Ok(std::array::from_fn(|x| column(x) | FLOOR))
}

/// Throws a stick along `row`, which has one bit, and lets what is loose fall. Turns count from 0.
fn throw(cave: &mut Cave, cols: usize, turn: usize, row: Rows) {
    let from_left = turn & 1 == 0;
    let mut in_the_way = (1..cols + 1).filter(|&x| cave[x] & row != 0);
    let nearest = if from_left { in_the_way.next() } else { in_the_way.next_back() };
    let hit = match nearest {
        Some(hit) => hit,
        None if turn == 0 => return settle(cave),
        None => return,
    };
    let next = if from_left { hit + 1 } else { hit - 1 };
    let path = if from_left { 1..hit + 1 } else { hit..cols + 1 };

    // A far corner parts two branches if H has a neighbour on each side of it, unless a fourth
    // mineral at that corner links the two.
    //
    //          up
    //     -->  H  ahead      the upper corner is between up and ahead, the lower under it
    //         down
    let has = |x: usize, row: Rows| cave[x] & row != 0;
    let up = has(hit, row << 1);
    let ahead = has(next, row);
    let down = has(hit, row >> 1);
    let upper = up && (ahead || down) && !(ahead && has(next, row << 1));
    let lower = down && ahead && !has(next, row >> 1);
    // Until the first throw, mineral may be drawn floating.
    if turn == 0 || (upper && lower) {
        cave[hit] ^= row;
        return settle(cave);
    }

    let start = Step { line: hit.min(next), corners: if upper { row << 1 } else { row }, from: 0 };
    let way = if upper || lower { search(cave, start) } else { None };
    let inside = way.map(|way| outline(cave, &way));
    cave[hit] ^= row;
    if let Some(mut inside) = inside {
        // The stick's path closes the outline, along the underside of its row.
        for rows in &mut inside[path] {
            *rows ^= and_above(row);
        }
        fall(cave, &inside);
    }
}

/// Searches the air by BFS. If the search gets to the sky, returns its queue, cut off after the
/// step that got there.
fn search(cave: &Cave, start: Step) -> Option<Vec<Step>> {
    let mut queue = Vec::with_capacity(256);
    let mut seen = [0; LIMIT + 1];
    queue.push(start);
    for from in 0.. {
        let Step { line, corners, .. } = *queue.get(from)?;
        let reached = spread(corners & !seen[line], !(cave[line] & cave[line + 1]));
        if reached & SKY != 0 {
            queue.truncate(from + 1);
            break;
        }
        seen[line] |= reached;
        // A wall's line is open to the sky, so this line has a neighbour on both sides.
        for (line, crossed) in [(line - 1, cave[line]), (line + 1, cave[line + 1])] {
            // A column can be crossed at any corner but one between two of its minerals.
            let corners = reached & !(crossed & crossed << 1) & !seen[line];
            if corners != 0 {
                queue.push(Step { line, corners, from });
            }
        }
    }
    Some(queue)
}

/// Walks the way back from the sky, and returns the cells that are inside it. A cell is inside a
/// closed outline if that passes under it an odd number of times, so each crossing of a column
/// flips all the rows above it.
fn outline(cave: &Cave, way: &[Step]) -> Cave {
    let mut inside = [0; LIMIT + 2];
    let mut corner = SKY;
    let mut index = way.len() - 1;
    while index > 0 {
        let Step { line, corners, from } = way[index];
        if corners & corner == 0 {
            // Move along the line to a corner by which the search entered it.
            let entries = corners & spread(corner, !(cave[line] & cave[line + 1]));
            corner = 1 << entries.trailing_zeros();
        }
        inside[line.max(way[from].line)] ^= and_above(corner);
        index = from;
    }
    inside
}

/// Drops the mineral that is inside, by the least gap between it and the rest.
fn fall(cave: &mut Cave, inside: &Cave) {
    let mut distance = u32::MAX;
    for (column, inside) in cave.iter().zip(inside).filter(|(_, inside)| **inside != 0) {
        let loose = column & inside;
        let rest = column & !inside;
        // A carry starts on top of the rest, and runs up through air to each cell that can land.
        let mut feet = (!column).wrapping_add(rest << 1) & loose;
        while feet != 0 {
            // Shift the foot out at the top. The zeros that now lead are the air under it.
            distance = distance.min((rest << (128 - feet.trailing_zeros())).leading_zeros());
            feet &= feet - 1;
        }
        if distance == 1 {
            break;
        }
    }
    for (column, inside) in cave.iter_mut().zip(inside).filter(|(_, inside)| **inside != 0) {
        *column = *column & !inside | (*column & inside) >> distance;
    }
}

/// The plain way, for what one outline cannot do: mineral that is drawn floating, and a hit between
/// three branches. Take all mineral out, put back what rests on something, lower the remainder by
/// one row, and repeat.
fn settle(cave: &mut Cave) {
    let mut loose = cave.map(|column| column & !FLOOR);
    *cave = [FLOOR; LIMIT + 2];
    while loose.iter().any(|&column| column != 0) {
        // A loose cell is stopped if it is on top of mineral that is back, or beside such mineral.
        let mut stopped = cave.map(|column| column << 1);
        let mut stack: Vec<_> = (1..=LIMIT).filter(|&x| loose[x] & stopped[x] != 0).collect();
        while let Some(x) = stack.pop() {
            let run = spread(loose[x] & stopped[x], loose[x] & loose[x] >> 1);
            loose[x] ^= run;
            cave[x] |= run;
            for beside in [x - 1, x + 1] {
                if loose[beside] & run != 0 {
                    stopped[beside] |= run;
                    stack.push(beside);
                }
            }
        }
        for column in &mut loose {
            *column >>= 1;
        }
    }
}

/// The text of the cave, top row first.
fn print(cave: &Cave, rows: usize, cols: usize) -> Vec<u8> {
    let mut text = Vec::with_capacity(rows * (cols + 1));
    let bytes: [_; 16] = std::array::from_fn(|i| cave.map(|column| column.to_le_bytes()[i]));
    for height in (1..=rows).rev() {
        let cell = |byte: &u8| if byte & 1 << (height % 8) == 0 { b'.' } else { b'x' };
        text.extend(bytes[height / 8][1..=cols].iter().map(cell));
        text.push(b'\n');
    }
    text
}

/// Spreads each bit up and down as far as it can go. Bit `h` of `joins` links bits `h` and `h + 1`.
///
/// ```text
/// joins          0 0 1 1 1 1 0 1    the highest bit is on the left
/// bits           0 0 0 0 1 0 0 0
/// joins + bits   0 1 0 0 0 1 0 1    up: the carry runs to the end of the ones
/// result         0 1 1 1 1 1 0 0    down: by 1 row, then 2, 4, ...
/// ```
#[inline(always)]
fn spread(bits: u128, joins: u128) -> u128 {
    let mut all = bits | (joins.wrapping_add(bits & joins) ^ joins);
    let mut open = joins;
    for rows in [1, 2, 4, 8, 16, 32, 64] {
        all |= all >> rows & open;
        open &= open >> rows;
        if all >> 1 & joins & !all == 0 {
            break;
        }
    }
    all
}

/// One bit, and all the bits above it: `00100` gives `11100`.
fn and_above(bit: u128) -> Rows {
    bit.wrapping_neg()
}
