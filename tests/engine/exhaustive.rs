//! Every cave up to a number of cells, in every rectangle, with every throw from either side.

use crate::common::compare::{Reach, engines_agree};
use crate::common::parallel_sum;
use mineral::{Cave, Col, Puzzle, Row, Size, naive};

#[test]
fn every_cave_of_12_cells() {
    let reach = every_cave(12, |_, _| vec![0]);
    assert_eq!(reach.submitted, 197_592);
    assert!(reach.wins.iter().all(|&wins| wins > 1000), "{reach:?}");
}

/// Each cave is raised to one of the heights at which it meets the edge between two words.
#[test]
fn every_cave_of_12_cells_on_pillars() {
    let reach = every_cave(12, |size, bits| {
        let heights = [64, 128].map(|row| across(row, size)).concat();
        vec![heights[bits as usize % 53 % heights.len()]]
    });
    assert!(reach.wins.iter().chain(&reach.crossings).all(|&count| count > 300), "{reach:?}");
}

#[test]
#[ignore = "takes minutes"]
fn every_cave_in_full() {
    let reach = every_cave(20, |_, _| vec![0])
        + every_cave(15, |size, _| across(64, size))
        + every_cave(12, |size, _| across(128, size));
    println!("{reach:?}");
    assert!(reach.wins.iter().chain(&reach.crossings).all(|&count| count > 10_000));
}

/// Every height at which a cave touches or straddles the edge under that row.
fn across(row: usize, size: Size) -> Vec<usize> {
    (row - size.rows..=row).collect()
}

fn every_cave(cells: usize, heights: fn(Size, u64) -> Vec<usize>) -> Reach {
    let sizes =
        (1..=cells).flat_map(|rows| (1..=cells / rows).map(move |cols| Size { rows, cols }));
    let each_cave = |size: Size| {
        parallel_sum(1 << (size.rows * size.cols), |bits| {
            heights(size, bits).into_iter().map(|up| every_throw(size, bits, up)).sum::<Reach>()
        })
    };
    sizes.map(each_cave).sum()
}

/// The cave is raised by repeating its lowest row.
fn every_throw(size: Size, bits: u64, up: usize) -> Reach {
    // The top row is empty, so that a miss there can hand the turn to the right.
    let (raised, miss) = (Size { rows: up + size.rows + 1, ..size }, Row(up + size.rows));
    let mineral = |Row(y), Col(x)| bits >> (usize::saturating_sub(y, up) * size.cols + x) & 1 == 1;
    let cave = Cave::from_fn(raised, mineral).unwrap();
    let floating = naive::Game::new(cave.clone()).floating();
    let rows = || (up..up + size.rows).map(Row);
    // What floats has fallen by the right's turn, and then it is another of these caves.
    let from_the_right = rows().filter(|_| !floating).map(|row| vec![miss, row]);
    let throws = rows().map(|row| vec![row]).chain(from_the_right);
    throws.map(|throws| engines_agree(&Puzzle::new(cave.clone(), throws).unwrap())).sum()
}
