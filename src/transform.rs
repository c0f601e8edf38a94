//! Makes one puzzle out of another in which the same things happen: later, or in another place.

#![allow(missing_docs, reason = "only `internals` exports these items")]

use crate::rules::JUDGE_LIMIT;
use crate::{Cave, Col, Puzzle, Row, Size};

/// What a puzzle stands on once it has been raised.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Support {
    /// Solid mineral across the whole cave, which acts as the puzzle's floor.
    Rock,
    /// A pillar under each mineral of the puzzle's floor row. A cluster can fall between them.
    Stilts,
}

/// Where a puzzle goes in a larger cave.
///
/// ```text
///           .....
///   xx      ...xx      size 5x5, with the puzzle's lower left cell
///   x.  ->  ...x.      at row 2 and column 3, on stilts
///           ...x.
///           ...x.
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    pub size: Size,
    /// The row to which the puzzle's floor row moves.
    pub row: Row,
    /// The column to which the puzzle's first column moves.
    pub col: Col,
    pub support: Support,
}

impl Placement {
    /// The puzzle in its new place. Panics if the new cave is too low for one of its throws.
    pub fn apply(self, puzzle: &Puzzle) -> Puzzle {
        let cave = Cave::from_fn(self.size, |row, col| {
            if row < self.row && self.support == Support::Rock {
                return true;
            }
            // Every row under the puzzle repeats its floor row, which makes the stilts.
            let old_row = Row(row.0.saturating_sub(self.row.0));
            col >= self.col && puzzle.cave().get(old_row, Col(col.0 - self.col.0))
        });
        let throws = puzzle.throws().iter().map(|row| Row(row.0 + self.row.0)).collect();
        let cave = cave.expect("the size is within the limits");
        Puzzle::new(cave, throws).expect("the new cave has room for the puzzle")
    }
}

/// The game from after its first `count` throws. An odd count mirrors the cave, so that each stick
/// that is left still hits what it did.
pub(crate) fn skip_throws(puzzle: &Puzzle, count: usize) -> Puzzle {
    let cave = mirrored_if_odd(puzzle.opening(count).answer(), count);
    Puzzle { cave, throws: puzzle.throws()[count..].to_vec() }
}

/// The puzzle with `count` misses before its throws. An odd count mirrors the cave, so that each
/// stick still hits what it did.
pub fn open_with_misses(puzzle: &Puzzle, count: usize) -> Puzzle {
    if count == 0 {
        return puzzle.clone();
    }
    let (cave, top) = with_empty_top_row(puzzle.cave());
    let mut throws = vec![top; count];
    throws.extend(puzzle.throws());
    Puzzle { cave: mirrored_if_odd(cave, count), throws }
}

/// The puzzle with a miss in place of its last throw.
pub(crate) fn end_with_a_miss(puzzle: &Puzzle) -> Puzzle {
    let (cave, top) = with_empty_top_row(puzzle.cave());
    let mut throws = puzzle.throws().to_vec();
    throws.pop();
    throws.push(top);
    Puzzle { cave, throws }
}

/// The cave with an empty row added on top, and that row. A cave of the judges' full height, or of
/// the most that we take, has its own top row emptied instead.
fn with_empty_top_row(cave: &Cave) -> (Cave, Row) {
    let Size { rows, cols } = cave.size();
    let taller = Size { rows: rows + 1, cols };
    let may_grow = rows != JUDGE_LIMIT && taller.check_limits().is_ok();
    let size = if may_grow { taller } else { cave.size() };
    let top = Row(size.rows - 1);
    let roomy = Cave::from_fn(size, |row, col| row < top && cave.get(row, col));
    let roomy = roomy.expect("the size is within the limits");
    // What hung from the emptied row would float.
    (if may_grow { roomy } else { roomy.without_floating() }, top)
}

fn mirrored_if_odd(cave: Cave, count: usize) -> Cave {
    if count % 2 == 1 { cave.mirrored() } else { cave }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn puzzle(text: &str) -> Puzzle {
        text.parse().unwrap()
    }

    #[test]
    fn a_puzzle_is_raised_on_stilts_or_on_rock() {
        let small = puzzle("2 2  xx x.  1  2");
        let size = Size { rows: 4, cols: 3 };
        let placed = |support| Placement { size, row: Row(1), col: Col(1), support }.apply(&small);
        assert_eq!(placed(Support::Stilts), puzzle("4 3  ... .xx .x. .x.  1  3"));
        assert_eq!(placed(Support::Rock), puzzle("4 3  ... .xx .x. xxx  1  3"));
    }

    #[test]
    fn sticks_keep_their_targets_when_throws_are_added_or_skipped() {
        let small = puzzle("2 3  xx. xxx  2  2 1");
        assert_eq!(open_with_misses(&small, 1), puzzle("3 3  ... .xx xxx  3  3 2 1"));
        assert_eq!(skip_throws(&small, 1), puzzle("2 3  .x. xxx  1  1"));
        assert_eq!(end_with_a_miss(&small), puzzle("3 3  ... xx. xxx  2  2 3"));
    }

    #[test]
    fn a_miss_keeps_a_cave_of_full_height_within_the_rules() {
        let hanging = puzzle(&format!("100 3  xxx x.x {} 1  1", "x.. ".repeat(98)));
        let missed = end_with_a_miss(&hanging);
        assert_eq!(crate::Rules::P2933.check(&missed), Ok(()));
        assert_eq!(missed.answer(), *missed.cave());
    }
}
