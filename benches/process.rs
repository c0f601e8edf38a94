//! Times whole processes, from start to exit: the `mineral` command and the compiled submission,
//! each beside an empty Rust program, whose time is the cost of starting any process.
//!
//! The programs take turns, which criterion cannot do, so that noise falls on all of them alike.

mod mode;
#[path = "../tests/common/programs.rs"]
mod programs;

use mineral::generate::Shape;
use mineral::internals::bench::{Workload, geometric_mean};
use mineral::naive;
use mode::Mode;
use programs::{MINERAL, bundle_source, compile};
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

/// The rows, columns and throws of every input.
const SIDE: usize = 100;
/// How often each program is run on each shape. Every round has the shape's next input.
const ROUNDS: usize = 320;

/// Runs a program from one file to another, checks that it prints `expected`, and returns the
/// seconds that it took.
fn time(program: &Path, input: &Path, expected: &str) -> f64 {
    let output = input.with_extension("out");
    let mut command = Command::new(program);
    command.stdin(File::open(input).unwrap());
    command.stdout(File::create(&output).unwrap());
    command.stderr(Stdio::null());
    // Cargo sets a library path, and the search of it would add to every program's time.
    command.env_remove("LD_LIBRARY_PATH");

    let start = Instant::now();
    let status = command.status().unwrap();
    let seconds = start.elapsed().as_secs_f64();

    assert!(status.success());
    assert!(fs::read_to_string(&output).unwrap() == expected, "{program:?} is wrong");
    fs::remove_file(&output).unwrap();
    seconds
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// The median seconds on one shape of the empty program, the submission and the command.
fn time_shape(shape: Shape, empty: &Path, submission: &Path, rounds: usize) -> [f64; 3] {
    let folder = tempfile::tempdir().unwrap();
    let puzzles = Workload::square(shape, SIDE).each_puzzle().unwrap().take(rounds);
    let mut cases = vec![];
    for (index, puzzle) in puzzles.enumerate() {
        let text = puzzle.unwrap().to_string();
        let file = folder.path().join(index.to_string());
        fs::write(&file, &text).unwrap();
        cases.push((file, naive::solve(&text).unwrap()));
    }

    let mut empty_times = vec![];
    let mut submission_times = vec![];
    let mut command_times = vec![];
    for (file, answer) in cases.iter().cycle().take(rounds) {
        empty_times.push(time(empty, file, ""));
        submission_times.push(time(submission, file, answer));
        command_times.push(time(Path::new(MINERAL), file, answer));
    }
    [empty_times, submission_times, command_times].map(median)
}

fn main() {
    let rounds = match Mode::of("process") {
        Mode::Measure => ROUNDS,
        Mode::Test => 1,
        Mode::Skip => return,
    };
    let empty_program = compile("rustc", "2021", "empty", b"fn main() {}");
    let submission = compile("rustc", "2021", "bundle", &bundle_source());

    let mut bundle_ratios = vec![];
    let mut command_ratios = vec![];
    for &shape in Shape::ALL {
        let [empty, bundle, command] = time_shape(shape, &empty_program, &submission, rounds);
        bundle_ratios.push(bundle / empty);
        command_ratios.push(command / empty);
        println!(
            "{shape:9} empty program {:.0} us, bundle {:.2}x, command {:.2}x",
            empty * 1e6,
            bundle / empty,
            command / empty,
        );
    }
    let bundle = geometric_mean(bundle_ratios.into_iter());
    let command = geometric_mean(command_ratios.into_iter());
    println!("Geometric mean: bundle {bundle:.2}x, command {command:.2}x");
}
