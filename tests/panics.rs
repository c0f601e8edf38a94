//! What a user sees when a solver panics in a way that is hard to catch.
//!
//! Each test runs this test program again, on some of its ignored `scene_` tests, and reads what
//! that prints.

use mineral::stress::{assert_solves, fuzz};
use mineral::{Puzzle, Rules, solve};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;
use std::{env, fs, thread};

/// Set for the inner run. Without it the scenes do nothing, since they are meant to fail.
const IN_SCENE: &str = "MINERAL_PANIC_SCENE";

/// What the scenes print when they run side by side, on both streams.
fn printed_by(scenes: &[&str]) -> String {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--ignored", "--test-threads=4", "--exact"]).args(scenes);
    let output = command.env(IN_SCENE, "1").env("RUST_BACKTRACE", "0").output().unwrap();
    assert!(!output.status.success());
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

macro_rules! scene {
    ($name:ident, $body:expr) => {
        #[test]
        #[ignore = "another test runs it"]
        fn $name() {
            if env::var_os(IN_SCENE).is_some() {
                $body;
            }
        }
    };
}

/// A solver that panics from nine rows on.
fn short_of_rows(input: &str) -> String {
    let rows = input.parse::<Puzzle>().unwrap().cave().size().rows;
    assert!(rows < 9, "no room for {rows} rows");
    solve(input).unwrap()
}

/// Runs the solver on a thread of its own, as many do for a large stack.
fn on_a_thread(builder: thread::Builder, input: &str) -> String {
    let input = input.to_owned();
    builder.spawn(move || short_of_rows(&input)).unwrap().join().unwrap()
}

fn threaded(input: &str) -> String {
    on_a_thread(thread::Builder::new(), input)
}

fn on_a_named_thread(input: &str) -> String {
    on_a_thread(thread::Builder::new().name("solver".into()), input)
}

/// A panic cannot unwind out of this function, as it cannot out of a failed check of unsafe code.
#[allow(improper_ctypes_definitions, reason = "only Rust calls it")]
extern "C" fn cannot_unwind(input: &str) -> String {
    short_of_rows(input)
}

scene!(scene_threaded, assert_solves(Rules::P2933, threaded));
scene!(scene_threaded_too, assert_solves(Rules::P18500, threaded));
scene!(scene_named, assert_solves(Rules::P2933, on_a_named_thread));
scene!(scene_fuzzed, fuzz(Rules::P2933, &[11; 40], threaded));
scene!(scene_abort, assert_solves(Rules::P2933, |input| cannot_unwind(input)));

// Each run is slow enough to overlap several panics of `scene_threaded`.
scene!(
    scene_slow_and_wrong,
    assert_solves(Rules::P2933, |_| {
        thread::sleep(Duration::from_millis(3));
        "wrong".into()
    })
);

static IS_SOLVING: AtomicBool = AtomicBool::new(false);
static HAS_PANICKED: AtomicBool = AtomicBool::new(false);

fn wait_for(flag: &AtomicBool) {
    while !flag.load(Relaxed) {
        thread::yield_now();
    }
}

// The other test panics, on its own thread and on a new one, during a run that fails.
scene!(
    scene_beside_another,
    assert_solves(Rules::P2933, |input| {
        if input.parse::<Puzzle>().unwrap().cave().size().rows >= 9 {
            IS_SOLVING.store(true, Relaxed);
            wait_for(&HAS_PANICKED);
        }
        threaded(input)
    })
);
scene!(scene_other, {
    wait_for(&IS_SOLVING);
    thread::spawn(|| panic!("the other test's helper fails")).join().unwrap_err();
    let own = std::panic::catch_unwind(|| panic!("the other test fails"));
    HAS_PANICKED.store(true, Relaxed);
    std::panic::resume_unwind(own.unwrap_err());
});

#[track_caller]
fn assert_reports(printed: &str, reports: usize, messages: usize) {
    assert_eq!(printed.matches("\nIt panicked at tests").count(), reports, "{printed}");
    assert_eq!(printed.matches("no room for ").count(), messages, "{printed}");
    assert_eq!(printed.matches("\nInput:\n9 1\n").count(), reports, "{printed}");
    assert!(!printed.contains("Any { .. }"), "{printed}");
}

#[test]
fn a_panic_on_the_solvers_own_thread_gets_one_report() {
    assert_reports(&printed_by(&["scene_threaded"]), 1, 1);
    assert_reports(&printed_by(&["scene_fuzzed"]), 1, 1);
    assert_reports(&printed_by(&["scene_threaded", "scene_threaded_too"]), 2, 2);
    // A thread with a name could be another test's, so its first panic is shown too.
    assert_reports(&printed_by(&["scene_named"]), 1, 2);
}

#[test]
fn a_wrong_answer_is_not_given_the_panic_of_another_tests_solver() {
    let printed = printed_by(&["scene_threaded", "scene_slow_and_wrong"]);
    assert_reports(&printed, 1, 1);
    assert!(printed.contains("Symptom: the output has `w`"), "{printed}");
}

#[test]
fn the_panics_of_another_test_are_still_shown() {
    let printed = printed_by(&["scene_beside_another", "scene_other"]);
    assert_reports(&printed, 1, 1);
    for message in ["the other test fails", "the other test's helper fails"] {
        assert_eq!(printed.matches(message).count(), 1, "{printed}");
    }
}

#[track_caller]
fn assert_has_last_words(printed: &str) {
    let (panic, input) = printed.split_once("\nInput:\n").expect(printed);
    assert!(panic.contains("The solver panicked at ") && panic.contains(".rs:"), "{printed}");
    let rows = input.parse::<Puzzle>().unwrap().cave().size().rows;
    assert!(panic.contains(&format!("no room for {rows} rows")), "{printed}");
}

#[test]
fn a_panic_that_cannot_unwind_leaves_its_message_place_and_input() {
    assert_has_last_words(&printed_by(&["scene_abort"]));
}

#[test]
#[ignore = "builds the library again"]
fn so_does_any_panic_in_a_build_that_aborts() {
    let package = tempfile::tempdir().unwrap();
    let root = env!("CARGO_MANIFEST_DIR");
    let manifest = format!(
        "package = {{ name = 'aborts', edition = '2024' }}
         bin = [{{ name = 'aborts', path = 'main.rs' }}]
         dependencies.mineral-solver = {{ path = {root:?}, default-features = false }}
         profile.dev.panic = 'abort'"
    );
    let source = r#"fn main() {
        mineral::stress::assert_solves(mineral::Rules::P2933, |_| panic!("no room for 1 rows"));
    }"#;
    fs::write(package.path().join("Cargo.toml"), manifest).unwrap();
    fs::write(package.path().join("main.rs"), source).unwrap();
    fs::copy(format!("{root}/Cargo.lock"), package.path().join("Cargo.lock")).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    let output =
        cargo.args(["run", "--quiet", "--offline"]).current_dir(&package).output().unwrap();
    assert_has_last_words(&String::from_utf8(output.stderr).unwrap());
}
