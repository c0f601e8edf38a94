//! The bitset engine beside the naive one, on every shape and at growing sizes. With
//! `UPDATE_DOCS=1`, the run also rewrites the table in `docs/speed.md` and the chart.

mod chart;

use criterion::{BenchmarkId, Criterion, SamplingMode};
use mineral::bench::{Times, Workload, geometric_mean, round};
use mineral::generate::Shape;
use mineral::{Puzzle, Size};
use std::cell::LazyCell;
use std::error::Error;
use std::path::Path;
use std::time::Duration;
use std::{env, fs};

type Fallible<T> = Result<T, Box<dyn Error>>;
/// The times for a shape at a length of side.
type Measured = (Shape, usize, Times);

const JUDGE_SIDE: usize = 100;
const SERIES: [Shape; 3] = [Shape::Porous, Shape::Twins, Shape::Arch];
const OTHER_SIDES: [usize; 5] = [25, 50, 200, 400, 1000];
const NAIVE_LIMIT: Duration = Duration::from_millis(600);

/// Each of criterion's iterations is a round in which both engines have a turn, so that noise
/// falls on both alike. Criterion tracks the bitset engine's time, and the fastest of each is kept.
fn measure(criterion: &mut Criterion, shape: Shape, side: usize) -> Option<Measured> {
    let size = Size { rows: side, cols: side };
    let workload = Workload { size, throws: side, ..Workload::at_judge_size(shape) };
    let inputs: LazyCell<Vec<String>, _> =
        LazyCell::new(|| workload.puzzles().unwrap().iter().map(Puzzle::to_string).collect());
    let mut best: Option<Times> = None;
    let mut group = criterion.benchmark_group(shape.name());
    group.sampling_mode(SamplingMode::Flat).bench_function(
        BenchmarkId::from_parameter(side),
        |b| {
            b.iter_custom(|rounds| {
                let each = (0..rounds).map(|_| {
                    let times = round(&inputs, NAIVE_LIMIT).unwrap();
                    best = Some(best.map_or(times, |best| best.fastest(times)));
                    Duration::from_secs_f64(times.bitset)
                });
                each.sum()
            })
        },
    );
    best.map(|times| (shape, side, times))
}

fn table(shapes: &[Measured]) -> String {
    let mut text = String::from(
        "| Shape | Naive, µs | Bitset, µs | Speed-up |\n| --- | ---: | ---: | ---: |\n",
    );
    for (shape, _, times) in shapes {
        let (naive, bitset, speed_up) = (times.naive * 1e6, times.bitset * 1e6, times.speed_up());
        text += &format!("| {shape} | {naive:.0} | {bitset:.1} | {speed_up:.0}× |\n");
    }
    let mean = geometric_mean(shapes.iter().map(|row| row.2.speed_up()));
    text + &format!("| Geometric mean | | | **{mean:.0}×** |\n")
}

fn update_docs(shapes: &[Measured], sizes: &[Measured]) -> Fallible<()> {
    const START: &str = "<!-- table -->\n";
    const END: &str = "<!-- end -->";
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
    let text = fs::read_to_string(docs.join("speed.md"))?;
    let (before, rest) = text.split_once(START).ok_or("speed.md has no place for the table")?;
    let (_, after) = rest.split_once(END).ok_or("the table in speed.md has no end")?;
    fs::write(docs.join("speed.md"), [before, START, &table(shapes), END, after].concat())?;
    chart::draw(&docs.join("speed.svg"), shapes, sizes)
}

fn main() -> Fallible<()> {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .nresamples(2000)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_secs(1))
        .configure_from_args();
    let mut shapes: Vec<_> =
        Shape::ALL.iter().filter_map(|&shape| measure(&mut criterion, shape, JUDGE_SIDE)).collect();
    let series = SERIES.into_iter().flat_map(|shape| OTHER_SIDES.map(|side| (shape, side)));
    let mut sizes: Vec<_> =
        series.filter_map(|(shape, side)| measure(&mut criterion, shape, side)).collect();
    criterion.final_summary();

    sizes.extend(shapes.iter().filter(|row| SERIES.contains(&row.0)));
    sizes.sort_by_key(|row| row.1);
    shapes.sort_by(|a, b| b.2.speed_up().total_cmp(&a.2.speed_up()));
    if !shapes.is_empty() {
        println!("{}", table(&shapes));
    }
    if env::var_os("UPDATE_DOCS").is_some() {
        let complete =
            shapes.len() + sizes.len() == Shape::ALL.len() + SERIES.len() * (OTHER_SIDES.len() + 1);
        assert!(complete, "the docs take a whole run, with no filter");
        update_docs(&shapes, &sizes)?;
    }
    Ok(())
}
