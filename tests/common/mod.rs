//! Puzzles and checks for several test programs, each of which uses only some.
#![allow(dead_code)]

pub mod compare;

use mineral::{Cave, Col, Puzzle, Row, Size};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use std::panic::resume_unwind;

/// Small sides, and those next to the edges of words, vectors and summaries.
pub const SIDES: [usize; 20] =
    [1, 2, 3, 4, 5, 7, 8, 9, 13, 20, 31, 32, 33, 63, 64, 65, 100, 127, 128, 129];

pub fn puzzle(text: &str) -> Puzzle {
    text.parse().unwrap()
}

/// Uniform noise and uniform throws, owing nothing to the product's generator. Half of the caves
/// start with nothing floating.
pub fn random_puzzle(seed: u64, longest_side: usize) -> Puzzle {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let sides = SIDES.partition_point(|&side| side <= longest_side);
    let mut side = || SIDES[rng.random_range(0..sides)];
    let size = Size { rows: side(), cols: side() };
    let density = rng.random_range(0.3..0.85);
    let mut cave = Cave::from_fn(size, |_, _| rng.random_bool(density)).unwrap();
    if rng.random_bool(0.5) {
        cave = cave.without_floating();
    }
    let throws =
        (0..rng.random_range(1..40)).map(|_| Row(rng.random_range(0..size.rows))).collect();
    Puzzle::new(cave, throws).unwrap()
}

pub fn mirrored(cave: &Cave) -> Cave {
    let size = cave.size();
    Cave::from_fn(size, |row, col| cave.get(row, Col(size.cols - 1 - col.0))).unwrap()
}

/// The naive engine's answer. Unlike `naive::solve`, this owes nothing to the reader or the
/// printer.
pub fn expected(puzzle: &Puzzle) -> String {
    let mut game = mineral::naive::Game::new(puzzle.cave().clone());
    game.throw_all(puzzle.throws());
    compare::drawn(&game.to_cave())
}

/// Runs `work` on each of `0..count` across all cores, and adds up what it returns.
pub fn parallel_sum<T: std::iter::Sum + Send>(count: u64, work: impl Fn(u64) -> T + Sync) -> T {
    let (work, threads) = (&work, std::thread::available_parallelism().map_or(1, usize::from));
    std::thread::scope(|scope| {
        let share =
            |first| scope.spawn(move || (first..count).step_by(threads).map(work).sum::<T>());
        let shares: Vec<_> = (0..threads as u64).map(share).collect();
        shares
            .into_iter()
            .map(|share| share.join().unwrap_or_else(|panic| resume_unwind(panic)))
            .sum()
    })
}

/// FNV-1a, which unlike std's hashers is the same in every release.
pub fn fingerprint(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811C_9DC5, |hash, &byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
