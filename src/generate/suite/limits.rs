//! The suite's cases at the limits: the most rows, columns and throws that the rules allow.

use crate::generate::{Request, Shape};
use crate::rules::JUDGE_LIMIT;
use crate::{Cave, Puzzle, Row, Rules, Size};

/// Shapes to be generated at one size.
struct Batch {
    shapes: &'static [Shape],
    rows: usize,
    cols: usize,
    throws: usize,
}

const FULL: usize = JUDGE_LIMIT;

const AT_THE_JUDGES_LIMITS: &[Batch] = &[
    Batch { shapes: &[Shape::Solid], rows: 1, cols: FULL, throws: FULL },
    Batch { shapes: &[Shape::Solid], rows: FULL, cols: 1, throws: FULL },
    Batch { shapes: &[Shape::Cliff], rows: FULL, cols: 2, throws: 1 },
    Batch { shapes: &[Shape::Pillars], rows: 3, cols: FULL, throws: 6 },
    Batch { shapes: &[Shape::Porous, Shape::Vines], rows: 9, cols: FULL, throws: 40 },
    Batch { shapes: &[Shape::Porous, Shape::Vines], rows: FULL, cols: 9, throws: FULL },
    // Later throws can repair a mistake, so the extremes are also met with one throw alone.
    Batch {
        shapes: &[Shape::Block, Shape::Cliff, Shape::Pillars],
        rows: FULL,
        cols: FULL,
        throws: 1,
    },
    Batch { shapes: Shape::ALL, rows: FULL, cols: FULL, throws: FULL },
];

const PAST_THE_JUDGES_LIMITS: &[Batch] = &[
    Batch { shapes: &[Shape::Vines, Shape::Hooks, Shape::Rain], rows: 129, cols: 129, throws: 129 },
    Batch {
        shapes: &[
            Shape::Porous,
            Shape::Maze,
            Shape::Block,
            Shape::Cliff,
            Shape::Pillars,
            Shape::Rain,
        ],
        rows: 300,
        cols: 300,
        throws: 300,
    },
];

pub fn cases(rules: Rules) -> Vec<(String, Puzzle)> {
    let mut cases = vec![(format!("misses-at-width-{FULL}"), long_misses())];
    for &Batch { shapes, rows, cols, throws } in
        AT_THE_JUDGES_LIMITS.iter().chain(PAST_THE_JUDGES_LIMITS)
    {
        let request = Request::new(rules).rows(rows).cols(cols).throws(throws);
        let seed = (rows * cols + throws) as u64;
        let suffix = if throws == 1 { "-one-throw" } else { "" };
        for &shape in shapes {
            // A shape or a size that the rules forbid is refused, and left out.
            if let Ok(puzzle) = request.shape(shape).generate(seed) {
                cases.push((format!("{shape}-{rows}x{cols}{suffix}"), puzzle));
            }
        }
    }
    cases
}

/// Sticks that fly the whole width from each side, and so run off the end of a tight array.
fn long_misses() -> Puzzle {
    let floor = Cave::from_fn(Size { rows: 2, cols: FULL }, |row, _| row == Row(0));
    let floor = floor.expect("the size is within the limits");
    Puzzle::new(floor, vec![Row(1); 3]).expect("the throws are within the cave")
}
