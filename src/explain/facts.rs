//! Facts: things that can be true of a throw, whatever a solver makes of it.

use super::cells::{
    DOWN, LEFT, RIGHT, SIDES, Step, UP, clusters, first_mineral, gap_under, minerals_around,
    neighbour,
};
use super::throw::Throw;
use crate::{Cell, Col, Row, Side};

pub type Predicate = fn(&Throw) -> bool;

pub struct Fact {
    /// The fact in words that can follow "It fails when".
    pub words: &'static str,
    pub holds: Predicate,
}

const fn fact(words: &'static str, holds: Predicate) -> Fact {
    Fact { words, holds }
}

/// Where several facts explain a solver's failures equally well, a report gives the earliest.
pub const FACTS: &[Fact] = &[
    fact("the stick comes from the right", |throw| throw.outcome.side == Side::Right),
    fact("the stick comes from the left", |throw| throw.outcome.side == Side::Left),
    fact("the stick misses", |throw| throw.hit().is_none()),
    fact("the stick hits", |throw| throw.hit().is_some()),
    fact("the hit is in the first column", |throw| throw.outcome.hit == Some(Col(0))),
    fact("the hit is in the last column", |throw| throw.outcome.hit == Some(last_column(throw))),
    fact("the throw is at height 1", |throw| throw.outcome.row.height() == 1),
    fact("the throw is along the top row", |throw| throw.outcome.row == top_row(throw)),
    fact("the height has two digits", |throw| throw.outcome.row.height() >= 10),
    fact("the stick's row has several minerals", row_has_several_minerals),
    fact("the broken mineral has no neighbour", |throw| neighbours_of_hit(throw) == Some(0)),
    fact("the broken mineral has several neighbours", |throw| neighbours_of_hit(throw) > Some(1)),
    fact("something falls", |throw| !throw.loose.is_empty()),
    fact("nothing falls", |throw| throw.loose.is_empty()),
    fact("all the mineral falls", |throw| {
        !throw.loose.is_empty() && throw.standing.minerals() == 0
    }),
    fact("the hit leaves nothing on the floor", |throw| throw.standing.minerals() == 0),
    fact("a single mineral falls", |throw| throw.loose.len() == 1),
    fact("a cluster falls more than one row", |throw| throw.distance() > 1),
    fact("a cluster falls more than two rows", |throw| throw.distance() > 2),
    fact("a cluster falls from the top row to the floor", falls_full_height),
    fact("a cluster lands on the floor", |throw| {
        any_loose(throw, |(row, _)| row.0 == throw.distance())
    }),
    fact("a cluster lands on mineral", |throw| {
        any_loose(throw, |(row, col)| row.0 > throw.distance() && stops_the_fall(throw, (row, col)))
    }),
    fact("a cluster is caught by an upper arm", |throw| {
        rests_on_nothing(throw, |(y, x)| !any_loose(throw, |(row, col)| col == x && row < y))
    }),
    fact("the bottom row of what falls lands on nothing", |throw| {
        rests_on_nothing(throw, |(y, _)| !any_loose(throw, |(row, _)| row < y))
    }),
    fact("the leftmost cell in the bottom row of what falls lands on nothing", |throw| {
        rests_on_nothing(throw, |cell| !any_loose(throw, |other| other < cell))
    }),
    fact("the rightmost cell in the bottom row of what falls lands on nothing", |throw| {
        rests_on_nothing(throw, |(y, x)| {
            !any_loose(throw, |(row, col)| row < y || (row == y && col > x))
        })
    }),
    fact("the leftmost column of what falls lands on nothing", |throw| {
        rests_on_nothing(throw, |(_, x)| !any_loose(throw, |(_, col)| col < x))
    }),
    fact("the rightmost column of what falls lands on nothing", |throw| {
        rests_on_nothing(throw, |(_, x)| !any_loose(throw, |(_, col)| col > x))
    }),
    fact("what falls hangs one row above the floor", |throw| {
        any_loose(throw, |(row, _)| row == Row(1))
    }),
    fact("what falls is in the top row", |throw| {
        any_loose(throw, |(row, _)| row == top_row(throw))
    }),
    fact("what falls is in the first column", |throw| any_loose(throw, |(_, col)| col == Col(0))),
    fact("what falls is in the last column", |throw| {
        any_loose(throw, |(_, col)| col == last_column(throw))
    }),
    fact("what falls is over one row tall", |throw| {
        any_loose(throw, |(row, _)| row != throw.loose[0].0)
    }),
    fact("what falls is over one column wide", |throw| {
        any_loose(throw, |(_, col)| col != throw.loose[0].1)
    }),
    fact("what falls has a gap within a column", has_gap_within_a_column),
    fact("what falls has standing mineral over it", has_standing_mineral_overhead),
    fact("the mineral above the hit falls", |throw| falls_next_to_hit(throw, UP)),
    fact("the mineral under the hit falls", |throw| falls_next_to_hit(throw, DOWN)),
    fact("the mineral beside the hit falls", |throw| {
        falls_next_to_hit(throw, LEFT) || falls_next_to_hit(throw, RIGHT)
    }),
    fact("a lone mineral lies on the floor", has_lone_mineral),
    fact("a mineral next to the hit is its cluster's only one on the floor", is_next_to_only_foot),
    fact("the mineral under the hit is left alone on the floor", is_over_a_lone_mineral),
    fact("several clusters stand", |throw| clusters(&throw.standing).len() > 1),
    fact("R is not C", |throw| throw.size().rows != throw.size().cols),
    fact("R is more than C", |throw| throw.size().rows > throw.size().cols),
    fact("C is more than R", |throw| throw.size().cols > throw.size().rows),
    fact("the cave has one row", |throw| throw.size().rows == 1),
    fact("the cave has one column", |throw| throw.size().cols == 1),
    fact("the throw is not the first", |throw| throw.number() > 1),
    fact("the throw is the third or later", |throw| throw.number() >= 3),
    fact("an earlier throw dropped something", |throw| {
        throw.earlier.iter().any(|earlier| !earlier.falls.is_empty())
    }),
    fact("an earlier throw missed", |throw| throw.earlier_hits() < throw.earlier.len()),
    fact("an earlier throw had the same height", |throw| {
        throw.earlier.iter().any(|earlier| earlier.row == throw.outcome.row)
    }),
];

/// For each of [`FACTS`], whether it is true of the throw.
pub fn of(throw: &Throw) -> Vec<bool> {
    FACTS.iter().map(|fact| (fact.holds)(throw)).collect()
}

pub fn falls_full_height(throw: &Throw) -> bool {
    throw.distance() > 0 && throw.distance() == top_row(throw).0
}

/// Whether a cluster of one mineral stands on the floor after the hit.
pub fn has_lone_mineral(throw: &Throw) -> bool {
    clusters(&throw.standing).iter().any(|cluster| cluster.len() == 1)
}

/// Whether a neighbour of the hit is the only cell that its cluster has on the floor.
pub fn is_next_to_only_foot(throw: &Throw) -> bool {
    let Some(hit) = throw.hit() else { return false };
    clusters(&throw.standing).into_iter().any(|cluster| {
        let feet: Vec<Cell> = cluster.into_iter().filter(|&(row, _)| row == Row(0)).collect();
        SIDES.iter().any(|&step| feet == [neighbour(hit, step)])
    })
}

/// Whether the cell one step from the hit is part of what falls.
pub fn falls_next_to_hit(throw: &Throw, step: Step) -> bool {
    throw.hit().is_some_and(|hit| throw.loose.contains(&neighbour(hit, step)))
}

fn row_has_several_minerals(throw: &Throw) -> bool {
    let hit_from = |side| first_mineral(&throw.before, throw.outcome.row, side);
    hit_from(Side::Left) != hit_from(Side::Right)
}

/// Whether some column has two loose cells with a cell between them that is not loose.
fn has_gap_within_a_column(throw: &Throw) -> bool {
    any_loose(throw, |(row, col)| {
        let has_loose_further_down = any_loose(throw, |other| other.0 < row && other.1 == col);
        has_loose_further_down && !throw.loose.contains(&neighbour((row, col), DOWN))
    })
}

fn has_standing_mineral_overhead(throw: &Throw) -> bool {
    let rows = throw.size().rows;
    any_loose(throw, |(row, col)| (row.0..rows).any(|above| throw.standing.get(Row(above), col)))
}

fn is_over_a_lone_mineral(throw: &Throw) -> bool {
    let Some(hit) = throw.hit() else { return false };
    let (row, col) = neighbour(hit, DOWN);
    throw.standing.get(row, col) && minerals_around(&throw.standing, (row, col), SIDES) == 0
}

/// Whether something falls, and no cell in this part of it is what stops the fall.
fn rests_on_nothing(throw: &Throw, is_in_part: impl Fn(Cell) -> bool) -> bool {
    !throw.loose.is_empty()
        && !any_loose(throw, |cell| stops_the_fall(throw, cell) && is_in_part(cell))
}

/// Whether a loose cell comes to rest straight on the floor or on standing mineral.
fn stops_the_fall(throw: &Throw, cell: Cell) -> bool {
    gap_under(&throw.standing, cell) == throw.distance()
}

/// Whether any cell that falls passes the test.
fn any_loose(throw: &Throw, test: impl Fn(Cell) -> bool) -> bool {
    throw.loose.iter().copied().any(test)
}

/// How many minerals share a side with the one that breaks. A miss gives `None`.
fn neighbours_of_hit(throw: &Throw) -> Option<usize> {
    throw.hit().map(|hit| minerals_around(&throw.before, hit, SIDES))
}

fn top_row(throw: &Throw) -> Row {
    Row(throw.size().rows - 1)
}

fn last_column(throw: &Throw) -> Col {
    Col(throw.size().cols - 1)
}
