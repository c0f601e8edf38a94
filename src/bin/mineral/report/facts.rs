//! What can be true of a throw, in words that follow "It fails when".

use super::cells::{SIDES, Step, clusters, first_mineral, gap, moved, touching};
use super::throw::Throw;
use mineral::{Cell, Side};

pub type Holds = fn(&Throw) -> bool;

/// Of facts that fit the table equally well, the earlier is told.
pub const FACTS: &[(&str, Holds)] = &[
    ("the stick comes from the right", |throw| throw.outcome.side == Side::Right),
    ("the stick comes from the left", |throw| throw.outcome.side == Side::Left),
    ("the stick misses", |throw| throw.hit().is_none()),
    ("the stick hits", |throw| throw.hit().is_some()),
    ("the hit is in the first column", |throw| throw.hit().is_some_and(|(_, col)| col.0 == 0)),
    ("the hit is in the last column", |throw| {
        throw.hit().is_some_and(|(_, col)| col.0 + 1 == throw.size().cols)
    }),
    ("the throw is at height 1", |throw| throw.outcome.row.height() == 1),
    ("the throw is along the top row", |throw| throw.outcome.row.height() == throw.size().rows),
    ("the height has two digits", |throw| throw.outcome.row.height() >= 10),
    ("the stick's row has several minerals", |throw| {
        let hit_from = |side| first_mineral(&throw.before, throw.outcome.row, side);
        hit_from(Side::Left) != hit_from(Side::Right)
    }),
    ("the broken mineral has no neighbour", |throw| neighbours(throw) == Some(0)),
    ("the broken mineral has several neighbours", |throw| neighbours(throw) > Some(1)),
    ("something falls", |throw| !throw.loose.is_empty()),
    ("nothing falls", |throw| throw.loose.is_empty()),
    ("all the mineral falls", |throw| !throw.loose.is_empty() && throw.standing().minerals() == 0),
    ("the hit leaves nothing on the floor", |throw| throw.standing().minerals() == 0),
    ("a single mineral falls", |throw| throw.loose.len() == 1),
    ("a cluster falls more than one row", |throw| throw.distance() > 1),
    ("a cluster falls from the top row to the floor", falls_full_height),
    ("a cluster lands on the floor", |throw| loose(throw, |(row, _)| row.0 == throw.distance())),
    ("a cluster lands on mineral", |throw| {
        let standing = throw.standing();
        loose(throw, |cell| cell.0.0 > throw.distance() && gap(&standing, cell) == throw.distance())
    }),
    ("what falls hangs one row above the floor", |throw| loose(throw, |(row, _)| row.0 == 1)),
    ("what falls is in the top row", |throw| {
        loose(throw, |(row, _)| row.height() == throw.size().rows)
    }),
    ("what falls is in the first column", |throw| loose(throw, |(_, col)| col.0 == 0)),
    ("what falls is in the last column", |throw| {
        loose(throw, |(_, col)| col.0 + 1 == throw.size().cols)
    }),
    ("what falls is over one row tall", |throw| loose(throw, |(row, _)| row != throw.loose[0].0)),
    ("what falls is over one column wide", |throw| {
        loose(throw, |(_, col)| col != throw.loose[0].1)
    }),
    ("what falls has a gap within a column", |throw| {
        let is_below = |(row, col): Cell| loose(throw, |other| other.0 < row && other.1 == col);
        loose(throw, |cell| !throw.loose.contains(&moved(cell, (-1, 0))) && is_below(cell))
    }),
    ("the mineral above the hit falls", |throw| falls_beside_hit(throw, (1, 0))),
    ("the mineral under the hit falls", |throw| falls_beside_hit(throw, (-1, 0))),
    ("the mineral beside the hit falls", |throw| {
        falls_beside_hit(throw, (0, -1)) || falls_beside_hit(throw, (0, 1))
    }),
    ("a lone mineral lies on the floor", has_lone_mineral),
    ("a mineral next to the hit is its cluster's only one on the floor", is_next_to_only_foot),
    ("several clusters stand", |throw| clusters(&throw.standing()).len() > 1),
    ("R is not C", |throw| throw.size().rows != throw.size().cols),
    ("R is more than C", |throw| throw.size().rows > throw.size().cols),
    ("C is more than R", |throw| throw.size().cols > throw.size().rows),
    ("the cave has one row", |throw| throw.size().rows == 1),
    ("the cave has one column", |throw| throw.size().cols == 1),
    ("the throw is not the first", |throw| !throw.earlier.is_empty()),
    ("an earlier throw dropped something", |throw| {
        throw.earlier.iter().any(|earlier| !earlier.falls.is_empty())
    }),
    ("an earlier throw missed", |throw| throw.earlier_hits() < throw.earlier.len()),
    ("an earlier throw had the same height", |throw| {
        throw.earlier.iter().any(|earlier| earlier.row == throw.outcome.row)
    }),
];

/// Whether each fact holds.
pub fn of(throw: &Throw) -> Vec<bool> {
    FACTS.iter().map(|(_, holds)| holds(throw)).collect()
}

pub fn falls_full_height(throw: &Throw) -> bool {
    throw.distance() == (throw.size().rows - 1).max(1)
}

pub fn has_lone_mineral(throw: &Throw) -> bool {
    clusters(&throw.standing()).iter().any(|cluster| cluster.len() == 1)
}

pub fn is_next_to_only_foot(throw: &Throw) -> bool {
    let Some(hit) = throw.hit() else { return false };
    clusters(&throw.standing()).into_iter().any(|mut feet| {
        feet.retain(|(row, _)| row.0 == 0);
        SIDES.iter().any(|&step| feet == [moved(hit, step)])
    })
}

/// Whether any cell that falls is of this kind.
fn loose(throw: &Throw, is_of_the_kind: impl Fn(Cell) -> bool) -> bool {
    throw.loose.iter().copied().any(is_of_the_kind)
}

fn neighbours(throw: &Throw) -> Option<usize> {
    throw.hit().map(|hit| touching(&throw.before, hit, SIDES))
}

pub fn falls_beside_hit(throw: &Throw, step: Step) -> bool {
    throw.hit().is_some_and(|hit| throw.loose.contains(&moved(hit, step)))
}
