//! The example of `docs/library.md`: a benchmark that times a solver of your own beside ours.

// The macro `criterion_group!` makes a public function with no documentation.
#![allow(missing_docs)]

use criterion::{Criterion, criterion_group, criterion_main};
use mineral::{Rules, generate::Request, generate::Shape};

fn compare(criterion: &mut Criterion) {
    let request = Request::new(Rules::P18500).shape(Shape::Maze).rows(100).cols(100).throws(100);
    // The inputs take turns, so that the processor cannot learn the branches of any one.
    let texts: Vec<_> = (1..=32).map(|seed| request.generate(seed).unwrap().to_string()).collect();
    let mut inputs = texts.iter().cycle();
    let mut next = || inputs.next().unwrap();
    let mut group = criterion.benchmark_group("maze");
    group.bench_function("mine", |b| b.iter(|| my_solver(next())));
    group.bench_function("bitset", |b| b.iter(|| mineral::solve(next())));
    group.bench_function("scalar", |b| b.iter(|| mineral::scalar::solve(next())));
    group.bench_function("naive", |b| b.iter(|| mineral::naive::solve(next())));
}

criterion_group!(benches, compare);
criterion_main!(benches);

/// Stands in for the reader's own solver.
fn my_solver(input: &str) -> String {
    mineral::naive::solve(input).unwrap()
}
