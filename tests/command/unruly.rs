//! Programs that hang, crash, flood and leave children behind.

use crate::{MINERAL, Ran, command, run};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, thread};
use tempfile::TempDir;

/// Judges a shell script, in which `$0` is the solver, on one tiny case.
fn judge(script: &str) -> (Ran, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("case.in"), "1 1 . 1 1").unwrap();
    let mut judge = command("judge --tests . --timeout 1 -- sh -c");
    (run(judge.args([script, MINERAL]).current_dir(&folder), ""), folder)
}

/// Waits up to five seconds.
fn eventually(condition: impl Fn() -> bool) -> bool {
    (0..500).any(|_| {
        thread::sleep(Duration::from_millis(10));
        condition()
    })
}

#[track_caller]
fn assert_children_are_gone(folder: &Path) {
    for pid in fs::read_to_string(folder.join("pids")).unwrap().lines() {
        let state = || run(Command::new("ps").args(["-o", "stat=", "-p", pid]), "").out;
        assert!(
            eventually(|| matches!(state().trim().chars().next(), None | Some('Z'))),
            "{pid} lives on"
        );
    }
}

#[test]
fn each_gets_its_verdict() {
    for (script, status, verdict) in [
        ("echo .", 0, "AC"),
        ("printf '. \\t\\r\\n\\n\\n'", 0, "AC"),
        ("head -c 3000000 /dev/zero >&2; echo .", 0, "AC"),
        ("echo; echo .", 1, "WA"),
        ("echo ' .'", 1, "WA"),
        ("true", 1, "WA"),
        ("echo .; exit 3", 1, "RE"),
        ("kill -SEGV $$", 1, "RE"),
        ("yes", 1, "OLE"),
        ("yes >&2", 1, "TLE"),
        ("echo .; exec >&- 2>&-; sleep 60", 1, "TLE"),
    ] {
        judge(script).0.says(status, &[&format!("case  {verdict}")]);
    }
}

#[test]
fn a_large_input_need_not_be_read() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("case.in"), format!("1 1 x 100000 {}", "1 ".repeat(100_000)))
        .unwrap();
    run(command("judge --rules free --tests . -- echo .").current_dir(&folder), "")
        .says(0, &["1 AC"]);
}

#[test]
fn children_end_with_the_run() {
    for (rest, status) in [("\"$0\"", 0), ("trap '' TERM; wait", 1)] {
        let (ran, folder) = judge(&format!("sleep 60 & echo $! >> pids; {rest}"));
        ran.says(status, &[]);
        assert_children_are_gone(folder.path());
    }
}

#[test]
fn children_end_on_ctrl_c() {
    for signal in ["-INT", "-TERM", "-QUIT", "-HUP"] {
        let folder = tempfile::tempdir().unwrap();
        let mut stress = command("stress --timeout 60 --jobs 3 -- sh -c");
        stress.arg("sleep 60 & echo $! >> pids; wait").current_dir(&folder).stderr(Stdio::null());
        let mut child = stress.spawn().unwrap();
        assert!(eventually(|| fs::read_to_string(folder.path().join("pids"))
            .is_ok_and(|pids| pids.lines().count() == 3)));
        run(Command::new("kill").args([signal, &child.id().to_string()]), "").says(0, &[]);
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_children_are_gone(folder.path());
    }
}

#[test]
fn what_is_printed_stays_text() {
    let (ran, _) = judge(
        "printf '\x1B]0;title\x07\\302\\233\\377'; printf 'last \x1B[2J\u{202E}words' >&2; exit 1",
    );
    ran.says(1, &["\\u{1b}]0;title\\u{7}\\u{9b}", "| last \\u{1b}[2J\\u{202e}words"]);
    assert!(
        !ran.out.contains(|c: char| c.is_control() && c != '\n' || c == '\u{202E}'),
        "{:?}",
        ran.out
    );
}

#[test]
fn the_printed_command_repeats_the_run() {
    let mut stress = command("stress --timeout 9.5 -- sh -c");
    let first = run(stress.args(["\"$0\" | tr 'x' \"$1\" # ; $(false)", MINERAL, "."]), "");
    let repeat = first
        .says(1, &["--timeout 9.5"])
        .out
        .lines()
        .last()
        .unwrap()
        .trim()
        .strip_prefix("mineral")
        .unwrap();
    let again = run(Command::new("sh").args(["-c", &format!("\"$0\"{repeat}"), MINERAL]), "");
    assert_eq!(again, first);
}

#[test]
fn ctrl_c_after_a_failure_still_gives_the_report() {
    for words in ["stress --seed 1 --jobs 1", "judge"] {
        let folder = tempfile::tempdir().unwrap();
        let mut trial = command(&format!("{words} --out saved -- sh -c"));
        trial.arg("if [ -e failed ]; then kill -INT $PPID; sleep 60; fi; touch failed");
        run(trial.current_dir(&folder), "").says(130, &["WA: ", "Input:", "To repeat", "wa-1.in"]);
    }
}

#[test]
fn a_program_slowed_by_its_own_copies_is_not_blamed() {
    let folder = tempfile::tempdir().unwrap();
    let mut stress = command("stress --seed 1 --cases 4 --jobs 2 --timeout 1 -- sh -c");
    stress.args(["if mkdir slow-once; then sleep 60; fi; \"$0\"", MINERAL]);
    run(stress.current_dir(&folder), "").says(0, &["4 cases passed"]);
}

#[test]
fn time_for_which_we_are_suspended_is_not_charged() {
    judge("kill -STOP $PPID; sleep 1.5; kill -CONT $PPID; echo .").0.says(0, &["case  AC"]);
}

#[test]
fn a_program_that_never_works_is_not_blamed_for_a_throw() {
    let ran = run(&mut command("stress -- false --rules 18500"), "");
    ran.says(
        1,
        &["simplest input", "RE: it ended with exit status: 1", "--rules is after the `--`"],
    );
    assert!(!ran.out.contains("goes wrong at throw"));
}
