//! Small inputs to try a theory on. They are the same in every run.

use mineral::generate::{Request, Shape};
use mineral::{Cave, Col, Puzzle, Row, Rules, Size};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

const SEEDS: u64 = 1200;

pub fn unrelated(rules: Rules) -> impl Iterator<Item = Puzzle> {
    (0..SEEDS).filter_map(move |seed| {
        let (rows, cols) = (3 + seed as usize % 10, 2 + seed as usize % 9);
        let request = Request::new(rules).rows(rows).cols(cols).throws(6);
        let hooks = (seed % 7 == 0).then(|| request.shape(Shape::Hooks).generate(seed).ok());
        let puzzle = hooks.flatten().or_else(|| request.generate(seed).ok())?;
        if seed % 4 == 3 { from_the_right(&puzzle) } else { Some(puzzle) }
    })
}

/// Mirrored, and opened with a miss along a new top row, so that each stick changes sides.
fn from_the_right(puzzle: &Puzzle) -> Option<Puzzle> {
    let Size { rows, cols } = puzzle.cave().size();
    let mirrored = |row, Col(x)| puzzle.cave().get(row, Col(cols - 1 - x));
    let cave = Cave::from_fn(Size { rows: rows + 1, cols }, mirrored).ok()?;
    Puzzle::new(cave, [&[Row(rows)], puzzle.throws()].concat()).ok()
}

/// Inputs like the failure, which are likely to fail too. A wide cave does not turn tall, nor a tall
/// one wide.
pub fn related(failure: &Puzzle, rules: Rules) -> impl Iterator<Item = Puzzle> {
    let relatives = (0..SEEDS / 2).filter_map(|seed| relative(failure, seed));
    let lean = |puzzle: &Puzzle| puzzle.cave().size().rows.cmp(&puzzle.cave().size().cols);
    let is_turned =
        move |puzzle: &Puzzle| lean(puzzle).is_ne() && lean(puzzle) == lean(failure).reverse();
    relatives.filter(move |puzzle| !is_turned(puzzle) && rules.check(puzzle).is_ok())
}

pub fn both_by_turns(failure: &Puzzle, rules: Rules) -> impl Iterator<Item = Puzzle> {
    related(failure, rules).zip(unrelated(rules)).flat_map(<[Puzzle; 2]>::from)
}

/// The puzzle with a row and a column stretched, and perhaps some air added and cells flipped.
fn relative(puzzle: &Puzzle, seed: u64) -> Option<Puzzle> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut below = |end: usize| (random.next_u64() % end as u64) as usize;
    let mut stretched = |lines: usize| {
        let (line, copies, air) = (below(lines), below(7), below(5).saturating_sub(2));
        (0..line).chain(vec![line; copies]).chain(line..lines + air).collect::<Vec<_>>()
    };
    let Size { rows, cols } = puzzle.cave().size();
    let (ys, xs) = (stretched(rows), stretched(cols));
    let throws = puzzle.throws().iter().map(|row| Row(ys.partition_point(|&y| y < row.0)));

    let size = Size { rows: ys.len(), cols: xs.len() };
    let cave = Cave::from_fn(size, |Row(y), Col(x)| puzzle.cave().get(Row(ys[y]), Col(xs[x])));
    let mut cave = cave.ok()?;
    for _ in 0..below(4) {
        let (row, col) = (Row(below(size.rows)), Col(below(size.cols)));
        cave.set(row, col, !cave.get(row, col));
    }
    let puzzle = Puzzle::new(cave.without_floating(), throws.collect()).ok()?;
    if below(3) == 0 { from_the_right(&puzzle) } else { Some(puzzle) }
}
