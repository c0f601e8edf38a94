//! Times the engines side by side with criterion, as `SHAPE/ENGINE/SIZE` or `GROUP/ENGINE/NAME`.
//!
//! A time is the thread's CPU time for one input, and the throughput is in throws. The report is
//! written to `target/criterion/report/index.html`.

use criterion::measurement::WallTime;
use criterion::{
    AxisScale, BenchmarkGroup, BenchmarkId, Criterion, PlotConfiguration, SamplingMode, Throughput,
};
use mineral::generate::Shape;
use mineral::internals::bench::{BITSET, NAIVE, SOLVERS, Solver, Stopwatch, Workload};
use mineral::{Cave, Col, Puzzle, Row, Rules, Size};
use std::cell::LazyCell;
use std::hint::black_box;
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

/// These shapes are also timed at other sizes than the judges'.
const SHAPES_AT_EVERY_SIZE: [Shape; 2] = [Shape::Maze, Shape::Porous];
/// Criterion calls a change noise unless it is surely over this fraction. Two runs of the same code
/// have differed by up to 18% on a shared machine, which is far over the default of 1%.
const NOISE_THRESHOLD: f64 = 0.2;

type Group<'a> = BenchmarkGroup<'a, WallTime>;

/// A group of benchmarks, which the report draws together. The scale is logarithmic, because the
/// engines differ by up to a thousand times.
fn new_group<'a>(criterion: &'a mut Criterion, name: &str) -> Group<'a> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    group.plot_config(PlotConfiguration::default().summary_scale(AxisScale::Logarithmic));
    group
}

/// Adds a benchmark for each solver on the same puzzles, which have `throws` throws each.
///
/// The puzzles are made, and the answers checked, only if the filter lets a benchmark run.
fn side_by_side(
    group: &mut Group,
    parameter: &str,
    throws: usize,
    solvers: &[Solver],
    make_puzzles: impl FnOnce() -> Vec<Puzzle>,
) {
    let inputs = LazyCell::new(|| make_puzzles().iter().map(Puzzle::to_string).collect::<Vec<_>>());
    group.throughput(Throughput::Elements(throws as u64));
    for solver in solvers {
        let mut is_checked = false;
        // Each iteration has the next input, so that the processor cannot learn its branches.
        let mut turns = 0..;
        group.bench_function(BenchmarkId::new(solver.name, parameter), |bencher| {
            let inputs = &*inputs;
            // The other solvers are checked against the bitset engine.
            if !is_checked && solver.name != BITSET.name {
                for input in inputs {
                    solver.time_and_check(input).unwrap();
                }
                is_checked = true;
            }
            bencher.iter_custom(|iterations| {
                let watch = Stopwatch::start();
                for turn in turns.by_ref().take(iterations as usize) {
                    let input = &inputs[turn % inputs.len()];
                    black_box((solver.solve)(black_box(input)).unwrap());
                }
                watch.elapsed()
            });
        });
    }
}

/// Adds a benchmark for each of the solvers that can take the workload.
fn generated(group: &mut Group, workload: Workload, solvers: &[Solver]) {
    let keeps_promises = workload.check().unwrap() != Rules::Free;
    let mut solvers = solvers.to_vec();
    solvers.retain(|solver| keeps_promises || solver.needs == Rules::Free);
    let side = workload.size.rows.to_string();
    side_by_side(group, &side, workload.throws, &solvers, || workload.puzzles().unwrap());
}

fn shapes(criterion: &mut Criterion) {
    for &shape in Shape::ALL {
        let group = &mut new_group(criterion, shape.name());
        if !SHAPES_AT_EVERY_SIZE.contains(&shape) {
            generated(group, Workload::square(shape, 100), &SOLVERS);
            continue;
        }
        for side in [10, 30, 100, 300] {
            generated(group, Workload::square(shape, side), &SOLVERS);
        }
        // At this size, ten samples of a baseline would take from seconds to minutes.
        generated(group, Workload::square(shape, 1000), &[BITSET]);
    }
}

/// The puzzles in `benches/slow`, which were bred to slow the bitset engine.
fn slow(criterion: &mut Criterion) {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/slow")).unwrap();
    let mut files: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    let group = &mut new_group(criterion, "slow");
    for file in files {
        let puzzle: Puzzle = fs::read_to_string(&file).unwrap().parse().unwrap();
        let name = file.file_stem().unwrap().to_string_lossy();
        side_by_side(group, &name, puzzle.throws().len(), &SOLVERS, || vec![puzzle]);
    }
}

/// The very tall and very wide caves on which the bitset engine gains least, or has most to search.
fn thin(criterion: &mut Criterion) {
    const LONG: usize = 300_000;
    let group = &mut new_group(criterion, "thin");
    let mut add =
        |name, solvers: &[Solver], size, is_mineral: fn(Row, Col) -> bool, throws: &[Row]| {
            side_by_side(group, name, throws.len(), solvers, || {
                let cave = Cave::from_fn(size, is_mineral).unwrap();
                vec![Puzzle::new(cave, throws.to_vec()).unwrap()]
            });
        };

    // Pillars under a roof. The throws open the slits between them, and nothing falls.
    let slits = |Row(y), Col(x)| y == LONG - 2 || (y < LONG - 2 && x % 2 == 0);
    add("tall-slits", &SOLVERS, Size { rows: LONG, cols: 21 }, slits, &[Row(LONG - 3); 8]);

    // The scalar engine cannot take the other two, because they start with floating mineral.
    // One mineral falls from the very top.
    let speck = |Row(y), _| y == LONG - 1;
    add("tall-speck", &[BITSET, NAIVE], Size { rows: LONG, cols: 1 }, speck, &[Row(0)]);

    // A roof floats over specks. The bitset engine spends a whole word on each column's three rows.
    let roof = |Row(y), Col(x)| y == 2 || (y == 0 && x % 2 == 0);
    add("wide-roof", &[BITSET, NAIVE], Size { rows: 3, cols: LONG }, roof, &[Row(0)]);
}

/// Caves of 10^8 cells, with a million throws.
fn huge(criterion: &mut Criterion) {
    for shape in [Shape::Solid, Shape::Porous, Shape::Cage] {
        let square = Workload::square(shape, 10_000);
        let workload = Workload { throws: 1_000_000, rules: Some(Rules::Free), ..square };
        generated(&mut new_group(criterion, &format!("huge-{shape}")), workload, &[BITSET]);
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .nresamples(2000)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500))
        .noise_threshold(NOISE_THRESHOLD)
        .configure_from_args();
    eprintln!("The bitset engine is on the {} path.", mineral::internals::engine::instructions());
    shapes(&mut criterion);
    slow(&mut criterion);
    thin(&mut criterion);
    // These take minutes, so they run only if the filter names them.
    if env::args().skip(1).any(|filter| filter.contains("huge")) {
        huge(&mut criterion);
    }
    criterion.final_summary();
}
