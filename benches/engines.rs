//! The bitset engine beside the naive one: on every shape, step by step, and at growing sizes.

use criterion::measurement::WallTime;
use criterion::{BatchSize, BenchmarkGroup, BenchmarkId, Criterion, SamplingMode};
use mineral::generate::{Request, Shape};
use mineral::{Engine, Game, Puzzle, Rules};
use std::cell::LazyCell;
use std::hint::black_box;
use std::time::Duration;

const SERIES: [Shape; 3] = [Shape::Porous, Shape::Twins, Shape::Cage];
const SIDES: [usize; 6] = [25, 50, 100, 200, 400, 1000];
/// Beyond this, ten samples of the naive engine would take minutes.
const LARGEST_NAIVE: usize = 400;

type Group<'a> = BenchmarkGroup<'a, WallTime>;

struct Workload {
    puzzle: Puzzle,
    text: String,
    answer: String,
}

/// A square cave with as many aimed throws as rows. It keeps 18500's promises where it can.
fn workload(shape: Shape, side: usize) -> Workload {
    let generate =
        |rules| Request::new(rules).shape(shape).rows(side).cols(side).throws(side).generate(1);
    let puzzle = generate(Rules::P18500).or_else(|_| generate(Rules::Free)).unwrap();
    let text = puzzle.to_string();
    Workload { answer: naive(&text), puzzle, text }
}

fn bitset(text: &str) -> String {
    mineral::solve(text).unwrap()
}

fn naive(text: &str) -> String {
    mineral::solve_stream(text.as_bytes(), Engine::Naive).unwrap().cave.to_string()
}

/// Times `step` on a fresh `input`, after checking that its result leads to the answer.
fn time<I, O>(
    group: &mut Group,
    id: BenchmarkId,
    workload: &LazyCell<Workload, impl FnOnce() -> Workload>,
    input: impl Fn(&Workload) -> I,
    step: impl Fn(I, &Workload) -> O,
    answer: impl Fn(O) -> String,
) {
    let checked =
        LazyCell::new(|| assert!(answer(step(input(workload), workload)) == workload.answer));
    group.bench_function(id, |bencher| {
        LazyCell::force(&checked);
        bencher.iter_batched(
            || input(workload),
            |input| drop(black_box(step(input, black_box(workload)))),
            BatchSize::NumIterations(16),
        );
    });
}

fn shapes(group: &mut Group) {
    for &shape in Shape::ALL {
        let (work, id) =
            (&LazyCell::new(|| workload(shape, 100)), |name| BenchmarkId::new(name, shape));
        time(group, id("bitset"), work, |_| (), |(), w| bitset(&w.text), |answer| answer);
        time(group, id("naive"), work, |_| (), |(), w| naive(&w.text), |answer| answer);
        time(
            group,
            id("read"),
            work,
            |_| (),
            |(), w| w.text.parse::<Puzzle>().unwrap(),
            |read| read.answer().to_string(),
        );
        let play = |cave, w: &Workload| {
            let mut game = Game::new(cave);
            game.throw_all(w.puzzle.throws());
            game
        };
        time(
            group,
            id("play"),
            work,
            |w| w.puzzle.cave().clone(),
            play,
            |game| game.cave().to_string(),
        );
        let last = LazyCell::new(|| work.puzzle.answer());
        time(group, id("print"), work, |_| &*last, |cave, _| cave.to_string(), |answer| answer);
    }
}

fn sizes(group: &mut Group) {
    for (shape, side) in SERIES.into_iter().flat_map(|shape| SIDES.map(|side| (shape, side))) {
        let (work, id) = (&LazyCell::new(|| workload(shape, side)), |name| {
            BenchmarkId::new(format!("{shape} {name}"), side)
        });
        time(group, id("bitset"), work, |_| (), |(), w| bitset(&w.text), |answer| answer);
        if side <= LARGEST_NAIVE {
            time(group, id("naive"), work, |_| (), |(), w| naive(&w.text), |answer| answer);
        }
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .nresamples(2000)
        .warm_up_time(Duration::from_millis(150))
        .measurement_time(Duration::from_millis(700))
        .configure_from_args();
    shapes(criterion.benchmark_group("shapes").sampling_mode(SamplingMode::Flat));
    sizes(criterion.benchmark_group("sizes").sampling_mode(SamplingMode::Flat));
    criterion.final_summary();
}
