//! Common mistakes in the rules of the game. Each function gives the cave that a solver with that
//! mistake makes of a throw, or the stick that it throws. Each has the name of its entry in
//! `cause`.

use super::cells::{
    CORNERS, SIDES, Step, UP, dropped, gap_under, lowered, minerals_around, neighbour,
    take_cluster, without,
};
use super::facts::falls_next_to_hit;
use super::throw::{Stick, Throw};
use crate::{Cave, Cell, Row, Side};
use std::cmp::Reverse;

/// The number of orders in which a cell's four neighbours can be visited.
const NEIGHBOUR_ORDERS: usize = 24;
/// A search for loose clusters starts from the hit's neighbours, or else from every cell.
pub const SEARCH_ORDERS: usize = NEIGHBOUR_ORDERS + 1;

/// Only the lowest cell of each column can stop the fall.
pub fn lowest_cell(throw: &Throw) -> Cave {
    throw.landing_on(|(y, x)| throw.loose.iter().all(|&(row, col)| col != x || row >= y))
}

/// Only the cluster's bottom row can stop the fall.
pub fn bottom_row(throw: &Throw) -> Cave {
    throw.landing_on(|(y, _)| throw.loose.iter().all(|&(row, _)| row >= y))
}

/// A cluster never falls more than one row.
pub fn one_row(throw: &Throw) -> Cave {
    throw.falling_by(1)
}

/// Each loose cell falls by itself: the lowest first in variant 0, and the highest first in 1.
pub fn cells_fall_alone(throw: &Throw, variant: usize) -> Cave {
    let mut cells = throw.loose.clone();
    if variant == 0 {
        cells.sort_by_key(|&(row, _)| row);
    } else {
        cells.sort_by_key(|&(row, _)| Reverse(row));
    }
    cells.iter().fold(throw.hanging(), |cave, &cell| dropped(&cave, &[cell]))
}

/// The cluster's own cells stop its fall. Variant 1 passes over a cell that has no gap under it.
pub fn self_block(throw: &Throw, variant: usize) -> Cave {
    let hanging = throw.hanging();
    let gaps = throw.loose.iter().map(|&cell| gap_under(&hanging, cell));
    let counted_gaps = gaps.filter(|&gap| variant == 0 || gap > 0);
    throw.falling_by(counted_gaps.min().unwrap_or(0))
}

/// At worst, the cluster's last move erases every cell that it starts from. That move is the whole
/// fall in some solvers, and the last row of the fall in others.
pub fn overwrite(throw: &Throw) -> Cave {
    let before_the_fall = throw.loose.iter().copied();
    let before_the_last_row = lowered(&throw.loose, throw.distance().saturating_sub(1));
    without(&throw.expected, before_the_fall.chain(before_the_last_row))
}

/// The search goes on after a fall with its old marks, so it finds a part of the cluster again.
/// `order` is below [`SEARCH_ORDERS`], and says where the searches start.
pub fn falls_twice(throw: &Throw, order: usize) -> Cave {
    let starts: Vec<Cell> = match throw.hit() {
        Some(hit) if order < NEIGHBOUR_ORDERS => {
            nth_order(order).into_iter().map(|step| neighbour(hit, step)).collect()
        }
        _ => throw.size().cells().collect(),
    };
    let mut cave = throw.hanging();
    let mut marked = vec![];
    let mut unmarked = cave.clone();
    for start in starts {
        let part = take_cluster(&mut unmarked, start);
        if !part.is_empty() {
            cave = dropped(&cave, &part);
            marked.extend(part);
            unmarked = without(&cave, marked.iter().copied());
        }
    }
    cave
}

/// One of the 24 orders of the four sides. Each digit of `number`, in the bases 4, 3, 2 and 1,
/// picks one of the sides that are left.
fn nth_order(mut number: usize) -> Vec<Step> {
    let mut left = SIDES.to_vec();
    let mut order = vec![];
    while !left.is_empty() {
        let base = left.len();
        order.push(left.remove(number % base));
        number /= base;
    }
    order
}

/// A cluster that touches standing mineral at a corner stays up.
pub fn corners_join(throw: &Throw) -> Cave {
    let is_held = |&cell: &Cell| minerals_around(&throw.standing, cell, CORNERS) > 0;
    throw.falling_if(!throw.loose.iter().any(is_held))
}

/// A cluster falls only if the broken mineral had several neighbours.
pub fn only_if_split(throw: &Throw) -> Cave {
    throw.falling_if(throw.hit().is_some_and(|hit| minerals_around(&throw.before, hit, SIDES) > 1))
}

/// Only a cluster straight above the hit falls.
pub fn only_above(throw: &Throw) -> Cave {
    throw.falling_if(falls_next_to_hit(throw, UP))
}

/// Only hits count as turns.
pub fn miss_keeps_turn(throw: &Throw) -> Stick {
    Stick { row: throw.outcome.row, side: Side::of_turn(throw.earlier_hits()) }
}

/// Every stick comes from the side whose turn is next.
pub fn right_first(throw: &Throw) -> Stick {
    Stick { row: throw.outcome.row, side: Side::of_turn(throw.earlier.len() + 1) }
}

/// Heights are counted down from the top row.
pub fn heights_from_top(throw: &Throw) -> Stick {
    let row = Row(throw.size().rows - throw.outcome.row.height());
    Stick { row, side: throw.outcome.side }
}
