//! Times each public function beside `solve` on the same input, as `interfaces/FUNCTION/INPUT`.
//!
//! `solve` is the tuned path, so a function that takes many times as long on the same input
//! deserves a look. One input is timed over and over, so the processor learns its branches. Compare
//! these times with each other, and not with those of `benches/engines.rs`.

use criterion::{BenchmarkId, Criterion, SamplingMode};
use mineral::generate::{Request, Shape};
use mineral::{Cave, Col, Engine, Game, Puzzle, Rules};
use std::cell::LazyCell;
use std::hint::black_box;
use std::time::Duration;

const SEED: u64 = 1;

/// The shape, rows, columns and throws of each input: three squares, a wide cave and a tall one.
const INPUTS: [(Shape, usize, usize, usize); 5] = [
    (Shape::Slab, 10, 10, 10),
    (Shape::Slab, 100, 100, 100),
    (Shape::Slab, 1000, 1000, 1000),
    (Shape::Cage, 3, 100_000, 100),
    (Shape::Cage, 100_000, 3, 100),
];

/// One puzzle, in each form that some function starts from.
struct Input {
    request: Request,
    puzzle: Puzzle,
    text: String,
    cave_text: String,
    /// The game after the last throw.
    game: Game,
}

impl Input {
    fn new(shape: Shape, rows: usize, cols: usize, throws: usize) -> Input {
        // Only a puzzle of a judge's size is played to its end by `Rules::check`.
        let rules = if rows.max(cols) <= 100 { Rules::P2933 } else { Rules::Free };
        let request = Request::new(rules).shape(shape).rows(rows).cols(cols).throws(throws);
        let puzzle = request.generate(SEED).unwrap();
        let mut game = Game::new(puzzle.cave().clone());
        game.throw_all(puzzle.throws());
        let text = puzzle.to_string();
        let cave_text = puzzle.cave().to_string();
        Input { request, puzzle, text, cave_text, game }
    }
}

/// A name, and a call of the function with that name.
type Interface = (&'static str, fn(&Input));

const INTERFACES: &[Interface] = &[
    ("solve", |input| keep(mineral::solve(&input.text))),
    ("solve_stream", |input| keep(mineral::solve_stream(input.text.as_bytes(), Engine::Bitset))),
    ("Puzzle::from_str", |input| keep(input.text.parse::<Puzzle>())),
    ("Puzzle::read", |input| keep(Puzzle::read(input.text.as_bytes()))),
    ("Puzzle::to_string", |input| keep(input.puzzle.to_string())),
    ("Puzzle::write_to", |input| keep(input.puzzle.write_to(black_box(&mut vec![])))),
    ("Puzzle::answer", |input| keep(input.puzzle.answer())),
    ("Game::new", |input| keep(Game::new(input.puzzle.cave().clone()))),
    ("Game::throw", throw_one_by_one),
    ("Game::clone", |input| keep(input.game.clone())),
    ("Rules::check", |input| keep(Rules::P2933.check(&input.puzzle))),
    ("Request::generate", |input| keep(input.request.generate(SEED))),
    ("Cave::from_str", |input| keep(input.cave_text.parse::<Cave>())),
    ("Cave::to_string", |input| keep(input.puzzle.cave().to_string())),
    ("Cave::from_fn", copy_cell_by_cell),
    ("Cave::minerals", |input| keep(input.puzzle.cave().minerals())),
    ("Cave::without_floating", |input| keep(input.puzzle.cave().without_floating())),
    ("Column::to_bitvec", copy_each_column),
];

/// Stops the compiler from leaving out the work that made `result`.
fn keep<T>(result: T) {
    black_box(result);
}

fn throw_one_by_one(input: &Input) {
    let mut game = Game::new(input.puzzle.cave().clone());
    for &row in input.puzzle.throws() {
        keep(game.throw(row));
    }
}

fn copy_cell_by_cell(input: &Input) {
    let cave = input.puzzle.cave();
    keep(Cave::from_fn(cave.size(), |row, col| cave.get(row, col)));
}

fn copy_each_column(input: &Input) {
    let cave = input.puzzle.cave();
    for col in (0..cave.size().cols).map(Col) {
        keep(cave.column(col).to_bitvec());
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(10)
        .nresamples(2000)
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(200))
        .noise_threshold(0.2)
        .configure_from_args();
    let mut group = criterion.benchmark_group("interfaces");
    group.sampling_mode(SamplingMode::Flat);
    for (shape, rows, cols, throws) in INPUTS {
        // The input is made only if the filter lets one of its benchmarks run.
        let input = LazyCell::new(|| Input::new(shape, rows, cols, throws));
        for (name, call) in INTERFACES {
            let id = BenchmarkId::new(*name, format!("{rows}x{cols}"));
            group.bench_function(id, |bencher| {
                let input = &*input;
                bencher.iter(|| call(black_box(input)));
            });
        }
    }
    group.finish();
    criterion.final_summary();
}
