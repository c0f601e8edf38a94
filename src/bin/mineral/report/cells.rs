//! A cave, cell by cell, as a learner's program sees it.

use mineral::{Cave, Cell, Col, Row, Side};

/// Rows up, and columns to the right.
pub type Step = (isize, isize);

pub const SIDES: [Step; 4] = [(1, 0), (0, -1), (0, 1), (-1, 0)];
pub const CORNERS: [Step; 4] = [(1, -1), (1, 1), (-1, -1), (-1, 1)];

/// A cell that is outside the cave reads as air.
pub fn moved((row, col): Cell, (up, right): Step) -> Cell {
    (Row(row.0.wrapping_add_signed(up)), Col(col.0.wrapping_add_signed(right)))
}

/// How many of the cells at these steps are mineral.
pub fn touching(cave: &Cave, cell: Cell, steps: [Step; 4]) -> usize {
    steps.map(|step| moved(cell, step)).iter().filter(|&&(row, col)| cave.get(row, col)).count()
}

/// The rows of air straight under a cell.
pub fn gap(cave: &Cave, (row, col): Cell) -> usize {
    (0..row.0).rev().take_while(|&y| !cave.get(Row(y), col)).count()
}

pub fn first_mineral(cave: &Cave, row: Row, side: Side) -> Option<Cell> {
    let cells = (0..cave.size().cols).map(|col| (row, Col(col)));
    let mut minerals = cells.filter(|&(row, col)| cave.get(row, col));
    if side == Side::Left { minerals.next() } else { minerals.next_back() }
}

/// Whether every mineral of `part` is in `whole` too.
pub fn within(part: &Cave, whole: &Cave) -> bool {
    part.size().cells().all(|(row, col)| whole.get(row, col) || !part.get(row, col))
}

/// The cave with these cells made mineral, or air.
pub fn with(cave: &Cave, cells: impl IntoIterator<Item = Cell>, mineral: bool) -> Cave {
    let mut cave = cave.clone();
    cells.into_iter().for_each(|(row, col)| cave.set(row, col, mineral));
    cave
}

pub fn lowered(cells: &[Cell], distance: usize) -> impl Iterator<Item = Cell> {
    cells.iter().map(move |&(row, col)| (Row(row.0 - distance), col))
}

/// The cave after these cells have fallen together as far as they can.
pub fn dropped(cave: &Cave, cells: &[Cell]) -> Cave {
    let rest = with(cave, cells.iter().copied(), false);
    let distance = cells.iter().map(|&cell| gap(&rest, cell)).min().unwrap_or(0);
    with(&rest, lowered(cells, distance), true)
}

/// Takes the cluster at `start` out of the cave.
pub fn take_cluster(cave: &mut Cave, start: Cell) -> Vec<Cell> {
    let (mut cluster, mut reached) = (vec![], vec![start]);
    while let Some((row, col)) = reached.pop() {
        if cave.get(row, col) {
            cave.set(row, col, false);
            cluster.push((row, col));
            reached.extend(SIDES.map(|step| moved((row, col), step)));
        }
    }
    cluster
}

pub fn clusters(cave: &Cave) -> Vec<Vec<Cell>> {
    let mut unseen = cave.clone();
    let found = cave.size().cells().map(|start| take_cluster(&mut unseen, start));
    found.filter(|cluster| !cluster.is_empty()).collect()
}
