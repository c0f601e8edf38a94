//! The ways to make a puzzle smaller. The shrinker tries each, and keeps those that still fail.

use crate::transform::skip_throws;
use crate::{Cave, Col, Puzzle, Row, Size};
use std::ops::Range;

/// Clearing a large cave in more blocks than this would take all of the shrinker's time.
const MOST_BLOCKS: usize = 400;

#[derive(Clone)]
pub enum Edit {
    DropThrows(Range<usize>),
    /// Starts from the cave as it is after this many throws.
    SkipThrows(usize),
    RemoveRows(Range<usize>, Removal),
    RemoveCols(Range<usize>, Removal),
    /// Turns a block of cells into air.
    Clear {
        rows: Range<usize>,
        cols: Range<usize>,
    },
}

/// What becomes of rows or columns that are removed.
#[derive(Clone, Copy, PartialEq)]
pub enum Removal {
    /// Their cells go, and so do the throws along them.
    Whole,
    /// Their cells go, and their throws move to the next row, so that later sticks keep their
    /// sides.
    KeepThrows,
    /// Their mineral and their throws move to the next row or column, so that no link is cut.
    Merge,
}

/// Each pass lists the edits of one kind for a puzzle, the boldest first.
pub const PASSES: [fn(&Puzzle) -> Vec<Edit>; 5] =
    [cut_the_ends, remove_columns, remove_rows, drop_throws, clear_blocks];

/// Cuts throws off each end of the game by turns. This comes first, since throws make a run slow.
fn cut_the_ends(puzzle: &Puzzle) -> Vec<Edit> {
    let count = puzzle.throws().len();
    let mut edits = vec![];
    if count > 1 {
        edits.push(Edit::SkipThrows(count - 1));
    }
    // Only a game of one throw is tried with none at all.
    for length in halves(count).filter(|&length| length < count || count == 1) {
        edits.push(Edit::DropThrows(count - length..count));
        // Skipping an odd number mirrors the cave, which can hide a mistake, so try an even one
        // too.
        for skipped in [length, length - length % 2] {
            if (1..count).contains(&skipped) {
                edits.push(Edit::SkipThrows(skipped));
            }
        }
    }
    edits
}

fn remove_columns(puzzle: &Puzzle) -> Vec<Edit> {
    let mut edits = vec![];
    for cols in stretches(puzzle.cave().size().cols) {
        for removal in [Removal::Whole, Removal::Merge] {
            edits.push(Edit::RemoveCols(cols.clone(), removal));
        }
    }
    edits
}

fn remove_rows(puzzle: &Puzzle) -> Vec<Edit> {
    let mut edits = vec![];
    for rows in stretches(puzzle.cave().size().rows) {
        for removal in [Removal::KeepThrows, Removal::Whole, Removal::Merge] {
            edits.push(Edit::RemoveRows(rows.clone(), removal));
        }
    }
    edits
}

fn drop_throws(puzzle: &Puzzle) -> Vec<Edit> {
    let count = puzzle.throws().len();
    // Dropping two throws in a row leaves the later sticks on their sides.
    let pairs = (2..=count).map(|end| end - 2..end);
    stretches(count).chain(pairs).map(Edit::DropThrows).collect()
}

fn clear_blocks(puzzle: &Puzzle) -> Vec<Edit> {
    let size = puzzle.cave().size();
    let mut edits = vec![];
    for side in halves(size.rows.max(size.cols)) {
        if size.rows.div_ceil(side) * size.cols.div_ceil(side) > MOST_BLOCKS {
            break;
        }
        for rows in pieces(size.rows, side) {
            for cols in pieces(size.cols, side) {
                edits.push(Edit::Clear { rows: rows.clone(), cols });
            }
        }
    }
    edits
}

/// `most`, half of that, and so on down to 1.
fn halves(most: usize) -> impl Iterator<Item = usize> {
    let first = (most > 0).then_some(most);
    std::iter::successors(first, |&length| (length > 1).then(|| length.div_ceil(2)))
}

/// Cuts `0..count` into ranges of this length. The last may be shorter.
fn pieces(count: usize, length: usize) -> impl Iterator<Item = Range<usize>> {
    (0..count).step_by(length).map(move |start| start..count.min(start + length))
}

/// The halves of `0..count`, then its quarters, and so on down to single numbers.
fn stretches(count: usize) -> impl Iterator<Item = Range<usize>> {
    halves(count).skip(1).flat_map(move |length| pieces(count, length))
}

impl Edit {
    /// The edited puzzle, unless nothing would be left of its cave.
    pub fn apply(&self, puzzle: &Puzzle) -> Option<Puzzle> {
        let old = puzzle.cave();
        let Size { rows, cols } = old.size();
        let mut throws = puzzle.throws().to_vec();
        let cave = match self {
            Edit::SkipThrows(count) => return Some(skip_throws(puzzle, *count)),
            Edit::DropThrows(turns) => {
                throws.drain(turns.clone());
                Ok(old.clone())
            }
            Edit::RemoveRows(gone, removal) => {
                let left = rows - gone.len();
                if *removal == Removal::Whole {
                    throws.retain(|row| !gone.contains(&row.0));
                }
                for row in &mut throws {
                    *row = Row(new_line(row.0, gone, left));
                }
                Cave::from_fn(Size { rows: left, cols }, |row, col| {
                    old_lines(row.0, gone, *removal, left).any(|row| old.get(Row(row), col))
                })
            }
            Edit::RemoveCols(gone, removal) => {
                let left = cols - gone.len();
                Cave::from_fn(Size { rows, cols: left }, |row, col| {
                    old_lines(col.0, gone, *removal, left).any(|col| old.get(row, Col(col)))
                })
            }
            Edit::Clear { rows, cols } => Cave::from_fn(old.size(), |row, col| {
                let is_cleared = rows.contains(&row.0) && cols.contains(&col.0);
                old.get(row, col) && !is_cleared
            }),
        };
        Puzzle::new(cave.ok()?, throws).ok()
    }
}

/// The new number of a row or column, once those in `gone` are removed and `left` remain. A removed
/// one gets the number of the next that remains, or of the last.
fn new_line(old: usize, gone: &Range<usize>, left: usize) -> usize {
    if old < gone.start {
        old
    } else if old < gone.end {
        gone.start.min(left.saturating_sub(1))
    } else {
        old - gone.len()
    }
}

/// The old rows or columns whose mineral makes up a new one.
fn old_lines(
    new: usize,
    gone: &Range<usize>,
    removal: Removal,
    left: usize,
) -> impl Iterator<Item = usize> {
    let own = if new < gone.start { new } else { new + gone.len() };
    let takes_the_removed = removal == Removal::Merge && new == new_line(gone.start, gone, left);
    let merged = if takes_the_removed { gone.clone() } else { 0..0 };
    merged.chain([own])
}
