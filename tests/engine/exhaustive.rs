//! Every cave up to a number of cells, in every rectangle, with every throw from either side.

use crate::common::parallel_sum;
use mineral::{Cave, Game, Puzzle, Row, Size, naive};

#[test]
fn every_cave_of_12_cells() {
    assert_eq!(every_cave(12), 340_668);
}

#[test]
#[ignore = "takes minutes"]
fn every_cave_of_20_cells() {
    println!("{} throws compared", every_cave(20));
}

fn every_cave(cells: usize) -> usize {
    let sizes =
        (1..=cells).flat_map(|rows| (1..=cells / rows).map(move |cols| Size { rows, cols }));
    sizes
        .map(|size| parallel_sum(1 << (size.rows * size.cols), |bits| every_throw(size, bits)))
        .sum()
}

/// Returns how many throws were compared.
fn every_throw(size: Size, bits: u64) -> usize {
    let cave =
        Cave::from_fn(size, |row, col| bits >> (row.0 * size.cols + col.0) & 1 == 1).unwrap();
    let (mut bitset, mut naive) = (Game::new(cave.clone()), naive::Game::new(cave.clone()));
    let mut compared = 0;
    // A stick above the cave hands the turn to the right, and lets floating mineral fall first.
    for earlier in 0..2 {
        for row in (0..size.rows).map(Row) {
            let (mut bitset, mut naive) = (bitset.clone(), naive.clone());
            let agree = bitset.throw(row) == naive.throw(row) && *bitset.cave() == naive.to_cave();
            assert!(agree, "the engines differ on\n{}", as_puzzle(&cave, earlier, row));
            compared += 1;
        }
        assert_eq!(bitset.throw(Row(size.rows)), naive.throw(Row(size.rows)), "on\n{cave}");
    }
    compared
}

fn as_puzzle(cave: &Cave, misses: usize, row: Row) -> Puzzle {
    let size = cave.size();
    let taller = Cave::from_fn(Size { rows: size.rows + 1, ..size }, |row, col| cave.get(row, col));
    Puzzle::new(taller.unwrap(), [vec![Row(size.rows); misses], vec![row]].concat()).unwrap()
}
