//! `judge` and `stress` on wrong programs, and on right ones.

use crate::common::{expected, fingerprint, puzzle};
use crate::programs::compile;
use crate::{MINERAL, Ran, command, run};
use mineral::{Puzzle, Rules};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub static LEARNER: LazyLock<PathBuf> =
    LazyLock::new(|| compile("rustc", "2021", "learner", include_bytes!("../programs/learner.rs")));

fn on_learner(folder: &Path, words: &str, mistake: &str) -> Ran {
    run(command(words).current_dir(folder).arg("--").arg(&*LEARNER).arg(mistake), "")
}

fn reported_input(report: &Ran) -> Puzzle {
    puzzle(report.out.split_once("\nInput:\n").unwrap().1)
}

/// `stress` finds the mistake and shrinks it within the rules, and `judge` fails it too.
fn caught(mistake: &str, rules: Rules, verdict: &str, most_cells: usize) {
    let (here, heading) = (Path::new("."), format!("\n{verdict}: "));
    for command in ["stress --seed 1 --cases 300", "judge"] {
        let report = on_learner(here, &format!("{command} --rules {rules}"), mistake);
        let smallest = reported_input(report.says(1, &[&heading, "goes wrong at throw"]));
        let size = smallest.cave().size();
        assert!(size.rows * size.cols <= most_cells, "{}", report.out);
        assert_eq!(rules.check(&smallest), Ok(()));
    }
}

macro_rules! mistakes {
    ($($name:ident: $rules:ident, $verdict:literal, $cells:literal;)*) => {$(
        #[test]
        fn $name() {
            caught(&stringify!($name).replace('_', "-"), Rules::$rules, $verdict, $cells);
        }
    )*};
}

mistakes! {
    lone_floor_cell: P2933, "WA", 4;
    only_if_split: P2933, "WA", 2;
    full_height_vanishes: P2933, "WA", 2;
    rows_cols_mixed: P2933, "WA", 6;
    stale_marks: P2933, "WA", 3;
    miss_keeps_turn: P2933, "WA", 4;
    corners_join: P2933, "WA", 4;
    only_above: P2933, "WA", 4;
    floods: P2933, "OLE", 6;
    last_throw: P2933, "WA", 2;
    lowest_cell: P18500, "WA", 35;
    last_row: P2933, "WA", 100;
    last_column: P2933, "WA", 100;
    longest_fall: P2933, "WA", 200;
    many_clusters: P2933, "RE", 200;
    most_clusters: P2933, "RE", 300;
    heaviest: P2933, "RE", 9100;
}

#[test]
fn a_hang_is_shrunk() {
    let report = on_learner(Path::new("."), "stress --seed 2 --timeout 0.5", "hangs");
    let size =
        reported_input(report.says(1, &["TLE: ", "still running after 0.5 s"])).cave().size();
    assert_eq!((size.rows, size.cols), (3, 2));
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
        .says(0, &["200 cases passed"]);
    }
    run(command("stress --rules free --seconds 0.5 --").arg(MINERAL), "").says(0, &["passed"]);
}

#[test]
fn a_seed_gives_one_report_with_any_number_of_jobs() {
    let report = |jobs| {
        on_learner(Path::new("."), &format!("stress --seed 3 --jobs {jobs}"), "rows-cols-mixed").out
    };
    let first = report(1);
    assert_eq!([report(2), report(7)], [first.clone(), first]);
}

/// The hash is a promise to users, whose notes hold commands with seeds.
#[cfg(unix)]
#[test]
fn the_cases_of_a_seed_never_change() {
    let folder = tempfile::tempdir().unwrap();
    let mut stress = command("stress --rules 18500 --seed 5 --cases 160 --jobs 1 -- sh -c");
    run(stress.args(["tee -a cases | \"$0\"", MINERAL]).current_dir(&folder), "").says(0, &[]);
    assert_eq!(fingerprint(&fs::read(folder.path().join("cases")).unwrap()), 3_990_893_178);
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
fn judge_takes_a_folder_with_or_without_answers() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let judge = || on_learner(folder.path(), "judge --tests .", "none");
    judge().says(2, &["no .in file"]);

    write("2.in", "\u{FEFF}Sample\r\n2 1\r\nX\r\nX\r\n1\r\n1");
    write("2.ans", "\u{FEFF}. \r\nx\r\n\r\n");
    write("10.in", "1 2 xx 1 1");
    let passed = judge();
    assert!(passed.says(0, &["2 cases: 2 AC."]).out.starts_with("2   AC") && passed.err.is_empty());

    write("10.out", "x.\n");
    judge().says(1, &["10.out is not the solver's answer", "1 AC, 1 WA", "not shrunk"]);
    write("3.in", "1 2 x");
    assert_eq!(judge().says(2, &["3.in: line 1, column 6"]).out, "");
}

#[test]
fn a_source_file_gets_the_command_to_type() {
    for (program, advice) in
        [("main.py", " main.py\n"), ("main.cpp", "g++ -O2 -o main"), ("Main.java", "-- java Main")]
    {
        assert_eq!(
            run(command("stress --").arg(program), "").says(2, &["cannot start", advice]).out,
            ""
        );
    }
}
