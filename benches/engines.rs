//! The naive and the bitset engine side by side, as `SHAPE/ENGINE/SIZE` or `GROUP/ENGINE/NAME`.
//! The time is the thread's CPU time for one input, and the throughput is in throws.

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, BenchmarkId, Criterion, SamplingMode, Throughput};
use mineral::generate::Shape;
use mineral::internals::bench::{Stopwatch, Workload, solve_naively};
use mineral::{Cave, Error, Puzzle, Row, Rules, Size};
use std::cell::LazyCell;
use std::hint::black_box;
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

type Engine = (&'static str, fn(&str) -> Result<String, Error>);

const NAIVE: Engine = ("naive", solve_naively);
const BITSET: Engine = ("bitset", mineral::solve);

/// These are also timed at other sizes than the judges'.
const GROWING: [Shape; 2] = [Shape::Maze, Shape::Porous];

/// The inputs are made, and the answers compared, only if the filter lets a benchmark run.
fn side_by_side(
    group: &mut BenchmarkGroup<WallTime>,
    parameter: &str,
    throws: usize,
    engines: &[Engine],
    puzzles: impl FnOnce() -> Vec<Puzzle>,
) {
    let inputs = LazyCell::new(|| {
        let inputs: Vec<_> = puzzles().iter().map(Puzzle::to_string).collect();
        if let [(_, one), (_, other)] = engines {
            assert!(inputs.iter().all(|input| one(input).unwrap() == other(input).unwrap()));
        }
        inputs
    });
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(throws as u64));
    for (name, solve) in engines {
        // Each iteration has the next input, so that the processor cannot learn its branches.
        let mut turns = 0..;
        group.bench_function(BenchmarkId::new(*name, parameter), |bencher| {
            let inputs = &*inputs;
            bencher.iter_custom(|iterations| {
                let watch = Stopwatch::start();
                for turn in turns.by_ref().take(iterations as usize) {
                    black_box(solve(black_box(&inputs[turn % inputs.len()])).unwrap());
                }
                watch.elapsed()
            });
        });
    }
}

fn generated(group: &mut BenchmarkGroup<WallTime>, workload: Workload, engines: &[Engine]) {
    let side = workload.size.rows.to_string();
    side_by_side(group, &side, workload.throws, engines, || workload.puzzles().unwrap());
}

fn shapes(criterion: &mut Criterion) {
    for &shape in Shape::ALL {
        let group = &mut criterion.benchmark_group(shape.name());
        let sides: &[usize] = if GROWING.contains(&shape) { &[10, 30, 100, 300] } else { &[100] };
        for &side in sides {
            generated(group, Workload::square(shape, side), &[NAIVE, BITSET]);
        }
        if GROWING.contains(&shape) {
            // The naive engine takes seconds for one of these.
            generated(group, Workload::square(shape, 1000), &[BITSET]);
        }
    }
}

/// Puzzles that were bred to be slow.
fn slow(criterion: &mut Criterion) {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/slow")).unwrap();
    let mut files: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    let group = &mut criterion.benchmark_group("slow");
    for file in files {
        let puzzle: Puzzle = fs::read_to_string(&file).unwrap().parse().unwrap();
        let name = file.file_stem().unwrap().to_string_lossy();
        side_by_side(group, &name, puzzle.throws().len(), &[NAIVE, BITSET], || vec![puzzle]);
    }
}

/// The very tall and very wide caves on which the bitset engine gains least, or has most to search.
fn thin(criterion: &mut Criterion) {
    type Pattern = fn(usize, usize) -> bool;
    const LONG: usize = 300_000;
    let cases: [(&str, [usize; 2], Pattern, &[usize]); 3] = [
        // Closed slits, each opened near its top. Nothing falls.
        (
            "tall-slits",
            [LONG, 21],
            |y, x| y == LONG - 2 || y < LONG - 2 && x % 2 == 0,
            &[LONG - 3; 8],
        ),
        ("tall-speck", [LONG, 1], |y, _| y == LONG - 1, &[0]),
        // A floating roof over specks. Three rows take a whole word, in each copy of the cave.
        ("wide-roof", [3, LONG], |y, x| y == 2 || y == 0 && x % 2 == 0, &[0]),
    ];
    let group = &mut criterion.benchmark_group("thin");
    for (name, [rows, cols], is_mineral, throws) in cases {
        side_by_side(group, name, throws.len(), &[NAIVE, BITSET], || {
            let cave = Cave::from_fn(Size { rows, cols }, |row, col| is_mineral(row.0, col.0));
            vec![Puzzle::new(cave.unwrap(), throws.iter().copied().map(Row).collect()).unwrap()]
        });
    }
}

/// 10^8 cells and a million throws.
fn huge(criterion: &mut Criterion) {
    for shape in [Shape::Solid, Shape::Porous, Shape::Cage] {
        let (throws, rules) = (1_000_000, Some(Rules::Free));
        let workload = Workload { throws, rules, ..Workload::square(shape, 10_000) };
        generated(&mut criterion.benchmark_group(format!("huge-{shape}")), workload, &[BITSET]);
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .nresamples(2000)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500))
        .configure_from_args();
    eprintln!("The bitset engine is on the {} path.", mineral::internals::engine::instructions());
    shapes(&mut criterion);
    slow(&mut criterion);
    thin(&mut criterion);
    if env::args().skip(1).any(|filter| filter.contains("huge")) {
        huge(&mut criterion);
    }
    criterion.final_summary();
}
