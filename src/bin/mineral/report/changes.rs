//! Changes to an input that leave its last throw as hard as it was, for a right program.

use super::cells::{Cell, SIDES, moved, touching, with};
use super::throw::Throw;
use mineral::{Cave, Col, Puzzle, Row, Side, Size};

/// `None` where the change cannot be made.
pub type Edit = fn(&Throw) -> Option<Puzzle>;

/// With air on top and to the left, so that an index that runs off the end still does.
fn padded(throw: &Throw, rows: usize, cols: usize) -> Option<Puzzle> {
    let (old, added) = (throw.puzzle.cave(), cols - throw.size().cols);
    let cave = Cave::from_fn(Size { rows, cols }, |row, Col(x)| {
        x >= added && old.get(row, Col(x - added))
    });
    Puzzle::new(cave.ok()?, throw.puzzle.throws().into()).ok()
}

pub fn squared(throw: &Throw) -> Option<Puzzle> {
    let Size { rows, cols } = throw.size();
    padded(throw, rows.max(cols), rows.max(cols))
}

/// One more row or column, but not yet a square.
pub fn nearer_square(throw: &Throw) -> Option<Puzzle> {
    let Size { rows, cols } = throw.size();
    let least = rows.min(cols) + 1;
    padded(throw, rows.max(least), cols.max(least)).filter(|_| rows.abs_diff(cols) > 1)
}

pub fn with_row_on_top(throw: &Throw) -> Option<Puzzle> {
    padded(throw, throw.size().rows + 1, throw.size().cols)
}

/// What was in the top row still is, so a fault that lies there stays.
pub fn on_a_solid_row(throw: &Throw) -> Option<Puzzle> {
    let (cave, size) = (throw.puzzle.cave(), Size { rows: throw.size().rows + 1, ..throw.size() });
    let raised = Cave::from_fn(size, |Row(y), col| y == 0 || cave.get(Row(y - 1), col));
    let throws = throw.puzzle.throws().iter().map(|row| Row(row.0 + 1));
    Puzzle::new(raised.ok()?, throws.collect()).ok()
}

pub fn without_lone_cells(throw: &Throw) -> Option<Puzzle> {
    with_none_lone(throw, throw.lone_cells(), false)
}

/// No clusters join, so a fault that depends on their number or order stays.
pub fn with_lone_cells_grown(throw: &Throw) -> Option<Puzzle> {
    let Size { rows, cols } = throw.size();
    grown(throw).or_else(|| grown(&Throw::last_of(&padded(throw, rows, cols + 1)?)?))
}

fn grown(throw: &Throw) -> Option<Puzzle> {
    let (cave, Size { rows, cols }) = (throw.hanging(), throw.size());
    let is_free = |&(row, col): &Cell| {
        row.0 < rows && col.0 < cols && touching(&cave, (row, col), SIDES) == 1
    };
    let neighbour = |cell| SIDES.map(|step| moved(cell, step)).into_iter().find(is_free);
    with_none_lone(
        throw,
        throw.lone_cells().into_iter().map(neighbour).collect::<Option<_>>()?,
        true,
    )
}

fn with_none_lone(throw: &Throw, cells: Vec<Cell>, mineral: bool) -> Option<Puzzle> {
    let cave = with(throw.puzzle.cave(), cells, mineral);
    let changed = Throw::last_of(&Puzzle::new(cave, throw.puzzle.throws().into()).ok()?)?;
    let is_alike = changed.hit() == throw.hit() && changed.loose == throw.loose;
    let none_lone =
        Throw::each_of(changed.puzzle.clone()).all(|throw| throw.lone_cells().is_empty());
    (is_alike && none_lone).then_some(changed.puzzle)
}

/// On the cave as it then stood, mirrored if the stick came from the right.
pub fn thrown_first(throw: &Throw) -> Option<Puzzle> {
    let (size, side) = (throw.size(), throw.outcome.side);
    let source = |Col(x)| Col(if side == Side::Left { x } else { size.cols - 1 - x });
    let cave = Cave::from_fn(size, |row, col| throw.before.get(row, source(col)));
    Puzzle::new(cave.ok()?, vec![throw.outcome.row]).ok()
}

/// On the cave as it then stood, with a miss along a new top row for each earlier throw.
pub fn after_misses(throw: &Throw) -> Option<Puzzle> {
    let size = Size { rows: throw.size().rows + 1, ..throw.size() };
    let cave = Cave::from_fn(size, |row, col| throw.before.get(row, col)).ok()?;
    let misses = vec![Row(size.rows - 1); throw.number() - 1];
    Puzzle::new(cave, [misses, vec![throw.outcome.row]].concat()).ok()
}
