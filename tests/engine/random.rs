//! The engines side by side on seeded random puzzles, compared after every throw.

use crate::common::compare::engines_agree;
use crate::common::{expected, parallel_sum, random_puzzle};
use mineral::generate::Request;
use mineral::{Puzzle, Rules, solve};

/// Returns how many throws were compared.
fn check(puzzle: &Puzzle) -> usize {
    engines_agree(puzzle);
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

#[test]
#[ignore = "takes minutes"]
fn long_campaign() {
    println!("{} throws compared on noise, {} on shapes", noise(200_000), shapes(10_000));
}
