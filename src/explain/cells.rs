//! Works on a cave cell by cell, as a learner's program does.

use crate::{Cave, Cell, Col, Row, Side};

/// A move from one cell to a neighbour.
#[derive(Clone, Copy)]
pub struct Step {
    up: isize,
    right: isize,
}

pub const UP: Step = Step { up: 1, right: 0 };
pub const LEFT: Step = Step { up: 0, right: -1 };
pub const RIGHT: Step = Step { up: 0, right: 1 };
pub const DOWN: Step = Step { up: -1, right: 0 };

pub const SIDES: [Step; 4] = [UP, LEFT, RIGHT, DOWN];
pub const CORNERS: [Step; 4] = [
    Step { up: 1, right: -1 },
    Step { up: 1, right: 1 },
    Step { up: -1, right: -1 },
    Step { up: -1, right: 1 },
];

/// The cell one step away. A step out of the cave may wrap round, and such a cell reads as air.
pub fn neighbour((row, col): Cell, step: Step) -> Cell {
    (Row(row.0.wrapping_add_signed(step.up)), Col(col.0.wrapping_add_signed(step.right)))
}

/// How many of a cell's neighbours, at these steps, are mineral.
pub fn minerals_around(cave: &Cave, cell: Cell, steps: [Step; 4]) -> usize {
    let neighbours = steps.map(|step| neighbour(cell, step));
    neighbours.iter().filter(|&&(row, col)| cave.get(row, col)).count()
}

/// The number of rows of air straight under a cell, down to mineral or the floor.
pub fn gap_under(cave: &Cave, (row, col): Cell) -> usize {
    (0..row.0).rev().take_while(|&y| !cave.get(Row(y), col)).count()
}

/// The mineral that a stick from this side would hit.
pub fn first_mineral(cave: &Cave, row: Row, side: Side) -> Option<Cell> {
    let cells = (0..cave.size().cols).map(|col| (row, Col(col)));
    let mut minerals = cells.filter(|&(row, col)| cave.get(row, col));
    match side {
        Side::Left => minerals.next(),
        Side::Right => minerals.next_back(),
    }
}

/// Whether every mineral of `part` is in `whole` too.
pub fn is_within(part: &Cave, whole: &Cave) -> bool {
    part.mineral_cells().all(|(row, col)| whole.get(row, col))
}

/// A copy of the cave with mineral in these cells.
pub fn with(cave: &Cave, cells: impl IntoIterator<Item = Cell>) -> Cave {
    let mut cave = cave.clone();
    for (row, col) in cells {
        cave.set(row, col, true);
    }
    cave
}

/// A copy of the cave with air in these cells.
pub fn without(cave: &Cave, cells: impl IntoIterator<Item = Cell>) -> Cave {
    let mut cave = cave.clone();
    for (row, col) in cells {
        cave.set(row, col, false);
    }
    cave
}

/// The cells that are `distance` rows under these.
pub fn lowered(cells: &[Cell], distance: usize) -> impl Iterator<Item = Cell> {
    cells.iter().map(move |&(row, col)| (Row(row.0 - distance), col))
}

/// The cave after these cells have fallen together as far as they can.
pub fn dropped(cave: &Cave, cells: &[Cell]) -> Cave {
    let rest = without(cave, cells.iter().copied());
    let distance = cells.iter().map(|&cell| gap_under(&rest, cell)).min().unwrap_or(0);
    with(&rest, lowered(cells, distance))
}

/// Takes the cluster at `start` out of the cave, and returns its cells: none if `start` is air.
pub fn take_cluster(cave: &mut Cave, start: Cell) -> Vec<Cell> {
    let mut cluster = vec![];
    let mut reached = vec![start];
    while let Some((row, col)) = reached.pop() {
        if cave.get(row, col) {
            cave.set(row, col, false);
            cluster.push((row, col));
            reached.extend(SIDES.map(|step| neighbour((row, col), step)));
        }
    }
    cluster
}

/// The cells of each cluster in the cave.
pub fn clusters(cave: &Cave) -> Vec<Vec<Cell>> {
    let mut unseen = cave.clone();
    let mut clusters = vec![];
    for (row, col) in cave.size().cells() {
        if unseen.get(row, col) {
            clusters.push(take_cluster(&mut unseen, (row, col)));
        }
    }
    clusters
}
