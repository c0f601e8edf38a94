//! The ways to make a puzzle smaller. Shrinking tries each, and checks the result.

use crate::{Cave, Col, Game, Puzzle, Row, Size};
use std::ops::Range;

#[derive(Clone)]
pub enum Edit {
    DropThrows(Range<usize>),
    /// Starts from the cave after this many throws, mirrored if the next was from the right.
    SkipAhead(usize),
    RemoveRows(Range<usize>, Removal),
    RemoveCols(Range<usize>, Removal),
    Clear {
        rows: Range<usize>,
        cols: Range<usize>,
    },
}

/// What becomes of rows or columns that are removed.
#[derive(Clone, Copy, PartialEq)]
pub enum Removal {
    /// They go, and so do the throws along them.
    Whole,
    /// They go, and the throws move to the next row, which keeps everyone's turn.
    KeepThrows,
    /// They are merged into the next, which keeps connected what was.
    Merge,
}

/// The edits to try, a pass at a time, the boldest of each pass first.
pub const PASSES: [fn(&Puzzle) -> Vec<Edit>; 5] = [
    |puzzle| {
        let count = puzzle.throws().len();
        // Cutting each end by turns halves the throws early, and they are what makes a run slow.
        let cuts = |length| {
            let skips = [length, length & !1]
                .into_iter()
                .filter(move |skipped| (1..count).contains(skipped));
            [Edit::DropThrows(count - length..count)].into_iter().chain(skips.map(Edit::SkipAhead))
        };
        let last_alone = (count > 1).then(|| Edit::SkipAhead(count - 1));
        last_alone
            .into_iter()
            .chain(halves(count).skip(usize::from(count > 1)).flat_map(cuts))
            .collect()
    },
    |puzzle| {
        let removals = |cols: Range<usize>| {
            [Removal::Whole, Removal::Merge].map(|how| Edit::RemoveCols(cols.clone(), how))
        };
        stretches(puzzle.cave().size().cols).flat_map(removals).collect()
    },
    |puzzle| {
        let removals = |rows: Range<usize>| {
            [Removal::KeepThrows, Removal::Whole, Removal::Merge]
                .map(|how| Edit::RemoveRows(rows.clone(), how))
        };
        stretches(puzzle.cave().size().rows).flat_map(removals).collect()
    },
    |puzzle| {
        // Dropping a pair leaves the later throws on their sides.
        let count = puzzle.throws().len();
        stretches(count).chain((2..=count).map(|end| end - 2..end)).map(Edit::DropThrows).collect()
    },
    |puzzle| {
        // Where a cave has to stay large, clearing it cell by cell would take all of the budget.
        let Size { rows, cols } = puzzle.cave().size();
        let sides = halves(rows.max(cols))
            .filter(|side| rows.div_ceil(*side) * cols.div_ceil(*side) <= 400);
        let blocks = sides.flat_map(|side| {
            pieces(rows, side)
                .flat_map(move |rows| pieces(cols, side).map(move |cols| (rows.clone(), cols)))
        });
        blocks.map(|(rows, cols)| Edit::Clear { rows, cols }).collect()
    },
];

/// `most`, half of that, and so on down to 1.
fn halves(most: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(most), |&length| (length > 1).then(|| length.div_ceil(2)))
        .filter(|&length| length > 0)
}

fn pieces(count: usize, length: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count).step_by(length).map(move |start| start..count.min(start + length))
}

fn stretches(count: usize) -> impl Iterator<Item = Range<usize>> {
    halves(count).skip(1).flat_map(move |length| pieces(count, length))
}

impl Edit {
    /// `None` if nothing would be left of the cave.
    pub fn apply(&self, puzzle: &Puzzle) -> Option<Puzzle> {
        let (old, mut throws) = (puzzle.cave(), puzzle.throws().to_vec());
        let Size { rows, cols } = old.size();
        let cave = match self {
            Edit::DropThrows(turns) => {
                throws.drain(turns.clone());
                Ok(old.clone())
            }
            Edit::SkipAhead(turns) => {
                let mut game = Game::new(old.clone());
                game.throw_all(throws.drain(..turns).as_slice());
                let source = |col: Col| if turns % 2 == 0 { col } else { Col(cols - 1 - col.0) };
                Cave::from_fn(old.size(), |row, col| game.cave().get(row, source(col)))
            }
            Edit::RemoveRows(gone, how) => {
                let left = rows - gone.len();
                throws.retain(|row| *how != Removal::Whole || !gone.contains(&row.0));
                for Row(row) in &mut throws {
                    *row = (*row)
                        .min(gone.start)
                        .max(row.saturating_sub(gone.len()))
                        .min(left.saturating_sub(1));
                }
                Cave::from_fn(Size { rows: left, cols }, |row, col| {
                    sources(row.0, gone, *how, left).any(|row| old.get(Row(row), col))
                })
            }
            Edit::RemoveCols(gone, how) => {
                let left = cols - gone.len();
                Cave::from_fn(Size { rows, cols: left }, |row, col| {
                    sources(col.0, gone, *how, left).any(|col| old.get(row, Col(col)))
                })
            }
            Edit::Clear { rows, cols } => Cave::from_fn(old.size(), |row, col| {
                old.get(row, col) && !(rows.contains(&row.0) && cols.contains(&col.0))
            }),
        };
        Puzzle::new(cave.ok()?, throws).ok()
    }
}

/// The old lines that make up line `new` of the `left` that remain.
fn sources(
    new: usize,
    gone: &Range<usize>,
    how: Removal,
    left: usize,
) -> impl Iterator<Item = usize> {
    let own = if new < gone.start { new } else { new + gone.len() };
    let merged = how == Removal::Merge && new == gone.start.min(left - 1);
    std::iter::once(own).chain(if merged { gone.clone() } else { 0..0 })
}

/// Brings a puzzle up to `count` throws with misses along a new top row. This keeps a small cave
/// whole for a mistake that shows only in a late throw.
pub fn after_misses(puzzle: &Puzzle, count: usize) -> Option<Puzzle> {
    let Size { rows, cols } = puzzle.cave().size();
    let cave = Cave::from_fn(Size { rows: rows + 1, cols }, |row, col| puzzle.cave().get(row, col));
    let misses = vec![Row(rows); count.saturating_sub(puzzle.throws().len())];
    Puzzle::new(cave.ok()?, [&misses, puzzle.throws()].concat()).ok()
}
