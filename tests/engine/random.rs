//! The engines side by side on seeded random puzzles, compared after every throw.

use crate::common::compare::engines_agree;
use crate::common::{expected, parallel_sum, random_puzzle};
use crate::shortcuts::{VARIED, forcing, uses};
use mineral::generate::Request;
use mineral::switches::Shortcut;
use mineral::{Cave, Col, Row, Size};
use mineral::{Puzzle, Rules, solve};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

/// Returns how many throws were compared.
fn check(puzzle: &Puzzle) -> usize {
    engines_agree(puzzle, VARIED);
    assert_eq!(solve(&puzzle.to_string()).unwrap(), expected(puzzle), "the text path on\n{puzzle}");
    puzzle.throws().len()
}

fn noise(seeds: u64) -> usize {
    parallel_sum(seeds, |seed| check(&random_puzzle(seed, 129)))
}

fn shapes(seeds: u64) -> usize {
    parallel_sum(seeds, |seed| check(&Request::new(Rules::Free).generate(seed).unwrap()))
}

#[test]
fn uniform_noise() {
    assert!(noise(6000) > 100_000);
}

#[test]
fn generated_shapes() {
    assert!(shapes(300) > 10_000);
}

/// Thin bars and thick patches at random, under a roof on a pole. Much stands over what falls, so
/// traces end at a top, leave a frame, and run into a frame that is out of date.
fn roofed(seed: u64) -> Puzzle {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let size = Size { rows: rng.random_range(8..150), cols: rng.random_range(5..30) };
    let pole = rng.random_range(0..size.cols);
    let mut cave = Cave::from_fn(size, |row, col| col.0 == pole || row.0 + 1 == size.rows).unwrap();
    for _ in 0..size.rows * size.cols / rng.random_range(12..30) {
        let (y, x) = (rng.random_range(0..size.rows), rng.random_range(0..size.cols));
        let (high, wide) = [(1, 12), (16, 1), (16, 1), (2, 2)][rng.random_range(0..4)];
        let rows = y.saturating_sub(rng.random_range(0..high))..=y;
        let cols = x.saturating_sub(rng.random_range(0..wide))..=x;
        rows.for_each(|row| cols.clone().for_each(|col| cave.set(Row(row), Col(col), true)));
    }
    let throws = (0..60).map(|_| Row(rng.random_range(0..size.rows - 1))).collect();
    Puzzle::new(cave.without_floating(), throws).unwrap()
}

#[test]
fn bars_under_a_roof() {
    let framed = parallel_sum(1500, |seed| {
        uses(Shortcut::Frame, || {
            _ = engines_agree(&roofed(seed), &[VARIED[2], forcing(Shortcut::Frame)])
        })
    });
    assert!(framed > 5000, "only {framed} traces left a frame");
}

#[test]
#[ignore = "takes minutes"]
fn long_campaign() {
    let bars = parallel_sum(20_000, |seed| check(&roofed(seed)));
    println!("{} throws on noise, {} on shapes, {bars} on bars", noise(50_000), shapes(3000));
}
