//! The suite's cases at the edges of machine words.
//!
//! A solver that keeps rows or columns as bits needs extra code where one word ends and the next
//! begins: after 32 or 64 cells. Each case here is a small puzzle, moved so that such an edge runs
//! through it in both directions. `tests/suite.rs` defines what must happen at an edge, and fails
//! if no case shows it.

use super::parse;
use crate::transform::{Placement, Support};
use crate::{Col, Puzzle, Row, Size};

const WORD_SIZES: [usize; 2] = [32, 64];

/// The side of every cave here. An edge that is 32 cells from one wall is 64 from the other, so the
/// cases also serve a solver that counts its bits from the top, or from the right.
const SIDE: usize = 32 + 64;

pub struct EdgeCase {
    pub name: &'static str,
    pub puzzle: &'static str,
    /// The row of the small puzzle that becomes the first of a new word.
    pub row: Row,
    /// The column of the small puzzle that becomes the first of a new word.
    pub col: Col,
    pub support: Support,
}

impl EdgeCase {
    /// The puzzle in a square cave of this side, with the edge after `edge` rows and columns.
    pub fn placed(&self, small: &Puzzle, edge: usize, side: usize) -> Puzzle {
        let placement = Placement {
            size: Size { rows: side, cols: side },
            row: Row(edge - self.row.0),
            col: Col(edge - self.col.0),
            support: self.support,
        };
        placement.apply(small)
    }
}

/// Every one of [`EDGE_CASES`] at each size of word.
pub fn cases() -> Vec<(String, Puzzle)> {
    let mut cases = vec![];
    for edge in WORD_SIZES {
        for case in EDGE_CASES {
            let puzzle = case.placed(&parse(case.puzzle), edge, SIDE);
            cases.push((format!("edge-{edge}-{}", case.name), puzzle));
        }
    }
    cases
}

pub const EDGE_CASES: &[EdgeCase] = &[
    EdgeCase {
        name: "cluster-across-from-the-right",
        puzzle: "6 4  x..x xxxx x.x. xxxx x.xx .x.x  2  1 2",
        row: Row(2),
        col: Col(3),
        support: Support::Stilts,
    },
    EdgeCase {
        name: "caught-on-the-left",
        puzzle: "6 4  xxx. ..x. .xx. xx.. xx.. .xx.  2  6 2",
        row: Row(1),
        col: Col(2),
        support: Support::Stilts,
    },
    EdgeCase {
        name: "held-from-across",
        puzzle: "5 4  xxxx xx.x x..x x.xx .xxx  3  2 1 4",
        row: Row(4),
        col: Col(3),
        support: Support::Rock,
    },
    EdgeCase {
        name: "falls-a-whole-word",
        puzzle: "2 2  xx x.  1  2",
        row: Row(1),
        col: Col(0),
        support: Support::Stilts,
    },
    EdgeCase {
        name: "falls-over-a-word",
        puzzle: "2 2  xx x.  1  2",
        row: Row(0),
        col: Col(1),
        support: Support::Stilts,
    },
    EdgeCase {
        name: "linked-under-the-edge",
        puzzle: "3 3  x.x xxx .x.  1  1",
        row: Row(2),
        col: Col(0),
        support: Support::Rock,
    },
    EdgeCase {
        name: "hangs-under-the-hit",
        puzzle: "3 3  xxx x.x ..x  1  3",
        row: Row(2),
        col: Col(0),
        support: Support::Rock,
    },
    EdgeCase {
        name: "wall-hit-under-the-edge",
        puzzle: "5 5  ....x xxxxx xxx.x xx.xx x.x.x  2  5 2",
        row: Row(2),
        col: Col(0),
        support: Support::Stilts,
    },
    EdgeCase {
        name: "wall-hit-over-the-edge",
        puzzle: "5 5  ....x xxxxx xxx.x xx.xx x.x.x  2  5 2",
        row: Row(1),
        col: Col(3),
        support: Support::Stilts,
    },
    EdgeCase {
        name: "hook-over-the-edge",
        puzzle: "10 5  xxx.. x.... x.... x.xxx x...x x...x xxx.x ..xxx ....x ....x  1  3",
        row: Row(8),
        col: Col(1),
        support: Support::Rock,
    },
    EdgeCase {
        name: "hook-lands-on-the-edge",
        puzzle: "7 5  xxx.. x.... x.xxx x...x xxx.x ..xxx ....x  1  2",
        row: Row(5),
        col: Col(3),
        support: Support::Rock,
    },
];
