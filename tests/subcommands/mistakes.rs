//! `judge` and `stress` on wrong programs, and on right ones.

use crate::common::{expected, puzzle};
use crate::programs::test_program;
use crate::{MINERAL, Ran, command, run};
use mineral::{Puzzle, Rules};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

static LEARNER: LazyLock<PathBuf> = LazyLock::new(|| test_program("learner"));

pub fn on_learner(folder: &Path, words: &str, mistake: &str) -> Ran {
    run(command(words).current_dir(folder).arg("--").arg(&*LEARNER).arg(mistake), "")
}

/// The input that a report shows, or else the one that it has saved.
fn reported_input(report: &Ran) -> Puzzle {
    match report.out.split_once("It is saved as\n") {
        Some((_, rest)) => {
            puzzle(&fs::read_to_string(rest.lines().next().unwrap().trim()).unwrap())
        }
        None => puzzle(report.out.split_once("\nInput:\n").unwrap().1),
    }
}

/// `stress` finds the mistake, shrinks it within the rules and says `what`, on one screen. `judge`
/// fails it too.
fn caught(mistake: &str, rules: Rules, verdict: &str, most_cells: usize, what: &str) {
    let here = Path::new(".");
    on_learner(here, &format!("judge --brief --rules {rules}"), mistake).says(1, &[verdict]);
    let report = on_learner(here, &format!("stress --seed 1 --cases 300 --rules {rules}"), mistake);
    let smallest = reported_input(report.says(1, &[&format!("\n{verdict}: ")]));
    assert_eq!(rules.check(&smallest), Ok(()));
    let all = report.err.clone() + &report.out;
    let is_prose = |line: &&str| !line.starts_with("  mineral ") && !line.ends_with(".in");
    assert!(
        all.lines().count() <= 70
            && all.lines().filter(is_prose).all(|line| line.chars().count() <= 80),
        "{all}"
    );
    assert!(what.contains("Likely cause") || !all.contains("Likely cause"), "{all}");
    // Where a launch is slow, as under Wine, the time for shrinking may be up first.
    if std::env::var_os("PREBUILT").is_none() || !all.contains("stopped early") {
        let size = smallest.cave().size();
        assert!(size.rows * size.cols <= most_cells && all.contains(what), "{all}");
        assert!(all.contains("goes wrong at throw"), "{all}");
    }
}

macro_rules! mistakes {
    ($($name:ident: $rules:ident, $verdict:literal, $cells:literal, $what:literal;)*) => {$(
        #[test]
        fn $name() {
            caught(&stringify!($name).replace('_', "-"), Rules::$rules, $verdict, $cells, $what);
        }
    )*};
}

mistakes! {
    lone_floor_cell: P2933, "WA", 4, "Likely cause (lone-floor-cell)";
    only_if_split: P2933, "WA", 2, "Likely cause (only-if-split)";
    full_height_vanishes: P2933, "WA", 2, "Likely cause (full-height-fall)";
    rows_cols_mixed: P2933, "WA", 6, "Likely cause (rows-cols-mixed)";
    stale_marks: P2933, "WA", 3, "Likely cause (stale-state)";
    miss_keeps_turn: P2933, "WA", 4, "Likely cause (miss-keeps-turn)";
    corners_join: P2933, "WA", 4, "Likely cause (corners-join)";
    only_above: P2933, "WA", 4, "Likely cause (only-above)";
    floods: P2933, "OLE", 6, "was stopped after printing 1 MB";
    last_throw: P2933, "WA", 2, "seems to need its many throws";
    lowest_cell: P18500, "WA", 35, "Likely cause (lowest-cell)";
    last_row: P2933, "WA", 200, "seems to need its height";
    last_column: P2933, "WA", 100, "seems to need its width";
    longest_fall: P2933, "WA", 200, "seems to need its height";
    many_clusters: P2933, "RE", 200, "seems to need its many clusters";
    most_clusters: P2933, "RE", 300, "no room for another cluster";
    heaviest: P2933, "RE", 9100, "seems to need its one heavy cluster";
}

#[test]
fn a_hang_is_shrunk() {
    let report = on_learner(Path::new("."), "stress --seed 2 --timeout 0.5", "hangs");
    let size =
        reported_input(report.says(1, &["TLE: ", "still running after 0.5 s"])).cave().size();
    assert_eq!((size.rows, size.cols), (3, 2));
    assert!(!report.out.contains("at throw"), "{}", report.out);
}

#[test]
fn sanitizers_are_advised_only_where_nothing_else_explains_a_wrong_answer() {
    for (mistake, is_advised) in [("last-column", true), ("never-falls", false), ("one-row", false)]
    {
        let report = on_learner(Path::new("."), "stress --seed 1 --cases 100", mistake);
        let out = &report.says(1, &["WA: "]).out;
        assert_eq!(out.contains("If an index is out of bounds"), is_advised, "{out}");
    }
}

#[test]
fn right_programs_are_not_blamed() {
    for (rules, mistake) in [("18500", "none"), ("2933", "lowest-cell")] {
        on_learner(Path::new("."), &format!("judge --rules {rules}"), mistake).says(0, &[]);
        on_learner(
            Path::new("."),
            &format!("stress --rules {rules} --seed 1 --cases 200"),
            mistake,
        )
        .says(0, &["Slowest run: ", " MB (", "200 cases passed"]);
    }
    run(command("stress --rules free --seconds 0.5 --").arg(MINERAL), "").says(0, &["passed"]);
}

#[test]
fn a_short_search_still_runs_the_whole_suite() {
    let report = on_learner(Path::new("."), "stress --seed 1 --cases 2", "last-column");
    report.says(1, &["-solid-1x100 of the suite fails", "--seed 1 --cases 1 --"]);
    let small = on_learner(Path::new("."), "stress --seed 1 --cases 2", "self-block");
    small.says(1, &["-falls-further-than-its-own-gap of the suite fails"]);
}

#[test]
fn judge_reports_on_its_first_failure() {
    let report = on_learner(Path::new("."), "judge", "corners-join");
    report.says(
        1,
        &[
            "The first to fail is ",
            "Likely cause (corners-join)",
            "  mineral judge --rules 2933 --",
        ],
    );
}

#[test]
fn a_seed_gives_one_report_with_any_number_of_jobs() {
    // Under Wine one job may not finish the survey in time. A wrong rule needs only a part of it.
    let mistake = if cfg!(windows) { "one-row" } else { "rows-cols-mixed" };
    let report = |jobs| {
        let ran = on_learner(Path::new("."), &format!("stress --seed 3 --jobs {jobs}"), mistake);
        ran.says(1, &[&format!("Likely cause ({mistake})")]).out.clone()
    };
    let first = report(1);
    assert_eq!([report(2), report(7)], [first.clone(), first]);
}

#[test]
fn a_failure_is_saved_beside_what_is_there() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("wa-1.out"), "mine").unwrap();
    let report = on_learner(folder.path(), "stress --seed 1 --out .", "corners-join");
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    let smallest = reported_input(report.says(1, &["wa-2.in"]));
    assert_eq!(
        ["wa-1.out", "wa-2.in", "wa-2.out"].map(read),
        ["mine".into(), smallest.to_string(), expected(&smallest)]
    );
    on_learner(folder.path(), "judge --tests .", "corners-join").says(1, &["wa-2  WA"]);
}

#[test]
fn a_source_file_gets_the_command_to_type() {
    for (program, advice) in [
        ("main.py", " main.py\n"),
        ("main.cpp", "g++ -O2 -DONLINE_JUDGE -o main"),
        ("main.c", " main.c -lm\n"),
        ("main.rs", "rustc --edition 2021 -O"),
        ("Main.java", "-- java Main"),
    ] {
        run(command("stress --").arg(program), "").fails(&["cannot start", advice]);
        run(command("judge --rules 18500").arg(program), "").fails(&[
            "after `--`",
            "judge --rules 18500 -- ",
            advice,
        ]);
    }
    run(&mut command("stress java -Xss512m Main"), "")
        .fails(&["mineral stress -- java -Xss512m Main"]);
    run(&mut command("stres -- ./main"), "").fails(&["mineral stress -- ./main"]);
}
