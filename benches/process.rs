//! Whole processes, from start to exit. They take turns, which criterion cannot do, so that the
//! machine's noise falls on all alike.

#[path = "../tests/common/programs.rs"]
mod programs;

use mineral::generate::Shape;
use mineral::internals::bench::{Workload, geometric_mean};
use mineral::{Puzzle, naive};
use programs::{MINERAL, bundle_source, compile};
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

/// A program, and whether it prints the answer or nothing.
type Entrant<'a> = (&'a Path, bool);

/// Each program's median time in seconds, from a file to a file. Each round has the next puzzle.
fn race(programs: &[Entrant], puzzles: &[(Puzzle, String)], rounds: usize) -> Vec<f64> {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) =
        (|index: usize| folder.path().join(index.to_string()), folder.path().join("out"));
    for (index, (puzzle, _)) in puzzles.iter().enumerate() {
        puzzle.write_to(File::create(input(index)).unwrap()).unwrap();
    }
    let mut times = vec![vec![]; programs.len()];
    for case in (0..puzzles.len()).cycle().take(rounds) {
        for (&(program, solves), times) in programs.iter().zip(&mut times) {
            let mut command = Command::new(program);
            command.stdin(File::open(input(case)).unwrap()).stdout(File::create(&output).unwrap());
            // Cargo sets a library path, and searching it would pad every time alike.
            command.stderr(std::process::Stdio::null()).env_remove("LD_LIBRARY_PATH");
            let start = Instant::now();
            assert!(command.status().unwrap().success());
            times.push(start.elapsed().as_secs_f64());
            let answer = if solves { &puzzles[case].1[..] } else { "" };
            assert!(fs::read_to_string(&output).unwrap() == answer, "{program:?} is wrong");
            fs::remove_file(&output).unwrap();
        }
    }
    let median = |mut times: Vec<f64>| *times.select_nth_unstable_by(rounds / 2, f64::total_cmp).1;
    times.into_iter().map(median).collect()
}

fn start_up(rounds: usize) {
    let empty = compile("rustc", "2021", "empty", b"fn main() {}");
    let bundle = compile("rustc", "2021", "bundle", &bundle_source());
    let programs = [(&*empty, false), (&*bundle, true), (Path::new(MINERAL), true)];
    let with_answer = |puzzle: Puzzle| {
        let mut game = naive::Game::new(puzzle.cave().clone());
        game.throw_all(puzzle.throws());
        (puzzle, game.to_cave().to_string())
    };
    let mut ratios = vec![];
    for &shape in Shape::ALL {
        let puzzles = Workload::square(shape, 100).puzzles().unwrap();
        let puzzles: Vec<_> = puzzles.into_iter().take(rounds).map(with_answer).collect();
        let times = race(&programs, &puzzles, rounds);
        let (empty, [bundle, command]) = (times[0] * 1e6, [1, 2].map(|i| times[i] / times[0]));
        println!(
            "{shape:9} empty program {empty:.0} us, bundle {bundle:.2}x, command {command:.2}x"
        );
        ratios.push([bundle, command]);
    }
    let [bundle, command] = [0, 1].map(|i| geometric_mean(ratios.iter().map(|ratios| ratios[i])));
    println!("Geometric mean: bundle {bundle:.2}x, command {command:.2}x");
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let given = |flag: &str| arguments.iter().any(|argument| argument == flag);
    // Cargo hands a filter to every benchmark, and `--bench` only if it is to measure.
    if arguments.iter().all(|filter| filter.starts_with('-') || filter == "process") {
        start_up(if given("--bench") && !given("--test") { 320 } else { 1 });
    }
}
