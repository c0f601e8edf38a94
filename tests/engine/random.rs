//! The engines side by side on seeded random puzzles, compared after every throw.

use crate::common::compare::{Reach, engines_agree};
use crate::common::{parallel_sum, random_puzzle};
use mineral::generate::{Request, Shape};
use mineral::{Cave, Col, Puzzle, Row, Rules, Size};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

#[track_caller]
fn assert_reaches_everything(reach: Reach, times: usize) {
    println!("{reach:?}");
    assert!(reach.wins.iter().chain(&reach.crossings).all(|&count| count >= times), "{reach:?}");
}

fn noise(seeds: u64) -> Reach {
    parallel_sum(seeds, |seed| engines_agree(&random_puzzle(seed, 129)))
}

/// Every shape in turn, at heights on both sides of a word's edge, and at a random one.
fn shapes(rounds: u64) -> Reach {
    let heights = [Some(63), Some(64), Some(100), Some(150), None];
    let requests = Shape::ALL
        .iter()
        .flat_map(|&shape| heights.map(|rows| Request::new(Rules::Free).shape(shape).rows(rows)));
    let requests: Vec<_> = requests.collect();
    parallel_sum(rounds * requests.len() as u64, |seed| {
        engines_agree(&requests[seed as usize % requests.len()].generate(seed).unwrap())
    })
}

#[test]
fn uniform_noise() {
    let reach = noise(6000);
    assert!(reach.wins.iter().all(|&wins| wins > 1000) && reach.submitted > 4000, "{reach:?}");
}

#[test]
fn generated_shapes() {
    assert_reaches_everything(shapes(3), 100);
}

/// Thin bars and thick patches at random, under a roof on a pole. Much stands over what falls, so
/// the air's way out winds, and often leads back to the stick's path.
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

fn bars(seeds: u64) -> Reach {
    parallel_sum(seeds, |seed| engines_agree(&roofed(seed)))
}

#[test]
fn bars_under_a_roof() {
    assert_reaches_everything(bars(1500), 100);
}

#[test]
#[ignore = "takes minutes"]
fn long_campaign() {
    assert_reaches_everything(noise(50_000) + shapes(30) + bars(20_000), 10_000);
}
