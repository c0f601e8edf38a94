//! Whole processes, from start to exit. They take turns, which criterion cannot do, so that the
//! machine's noise falls on all alike.

#[path = "../tests/common/programs.rs"]
mod programs;

use mineral::generate::{Request, Shape};
use mineral::{Cave, Puzzle, Row, Rules, Size, naive};
use programs::{MINERAL, bundle_source, compile};
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::time::Instant;

/// Each program's median time in seconds, from a file to a file.
fn race(programs: &[&Path], puzzle: &Puzzle, answers: &[&str], rounds: usize) -> Vec<f64> {
    let folder = tempfile::tempdir().unwrap();
    let (input, output) = (folder.path().join("in"), folder.path().join("out"));
    puzzle.write_to(File::create(&input).unwrap()).unwrap();
    let mut times = vec![vec![]; programs.len()];
    for (index, program) in (0..rounds).flat_map(|_| programs.iter().enumerate()) {
        let mut command = Command::new(program);
        command.stdin(File::open(&input).unwrap()).stdout(File::create(&output).unwrap());
        // Cargo sets a library path, and searching it would pad every time alike.
        command.stderr(std::process::Stdio::null()).env_remove("LD_LIBRARY_PATH");
        let start = Instant::now();
        assert!(command.status().unwrap().success());
        times[index].push(start.elapsed().as_secs_f64());
        assert!(fs::read_to_string(&output).unwrap() == answers[index], "{program:?} is wrong");
        fs::remove_file(&output).unwrap();
    }
    let median = |mut times: Vec<f64>| *times.select_nth_unstable_by(rounds / 2, f64::total_cmp).1;
    times.into_iter().map(median).collect()
}

fn start_up(rounds: usize) {
    let empty = compile("rustc", "2021", "empty", b"fn main() {}");
    let bundle = compile("rustc", "2021", "bundle", &bundle_source());
    for shape in [Shape::Solid, Shape::Porous, Shape::Maze, Shape::Cage] {
        let puzzle = Request::new(Rules::P18500)
            .shape(shape)
            .rows(100)
            .cols(100)
            .throws(100)
            .generate(1)
            .unwrap();
        let mut game = naive::Game::new(puzzle.cave().clone());
        game.throw_all(puzzle.throws());
        let answer = game.to_cave().to_string();
        let times =
            race(&[&empty, &bundle, Path::new(MINERAL)], &puzzle, &["", &answer, &answer], rounds);
        let [bundle, command] = [times[1] / times[0], times[2] / times[0]];
        println!(
            "{shape:6} 100x100: empty program {:.0} us, bundle {bundle:.2}x, command {command:.2}x",
            times[0] * 1e6
        );
    }
}

/// The naive engine cannot finish these, so the command is checked against the library.
fn million_throws(rounds: usize) {
    let huge = Request::new(Rules::Free).rows(10_000).cols(10_000).throws(1_000_000);
    let row = Cave::from_fn(Size { rows: 1, cols: 1_000_000 }, |_, _| true).unwrap();
    for (name, puzzle) in [
        ("solid", huge.shape(Shape::Solid).generate(1)),
        ("porous", huge.shape(Shape::Porous).generate(1)),
        ("solid", Puzzle::new(row, vec![Row(0); 1_000_000])),
    ] {
        let puzzle = puzzle.unwrap();
        let seconds =
            race(&[Path::new(MINERAL)], &puzzle, &[&puzzle.answer().to_string()], rounds)[0];
        println!("{name:6} {}, 1,000,000 throws: command {seconds:.3} s", puzzle.cave().size());
    }
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let given = |flag: &str| arguments.iter().any(|argument| argument == flag);
    if arguments.iter().any(|filter| !filter.starts_with('-') && filter != "process") {
        return;
    }
    let smoke_test = given("--test") || !given("--bench");
    start_up(if smoke_test { 1 } else { 1000 });
    million_throws(if smoke_test { 1 } else { 5 });
}
