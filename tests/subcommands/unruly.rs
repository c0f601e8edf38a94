//! Programs that hang, crash, flood, grow and leave children behind, and right ones that look so.

mod languages;
mod rules;

use crate::programs::test_program;
use crate::{Ran, command, eventually, run};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;
use std::{fs, thread};
use tempfile::TempDir;

pub static UNRULY: LazyLock<PathBuf> = LazyLock::new(|| test_program("unruly"));

/// `mineral WORDS -- unruly HABIT`, in a folder that has one small case.
fn trial(words: &str, habit: &str) -> (Command, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("case.in"), "2 1 x x 1 1").unwrap();
    let mut command = command(words);
    command.arg("--").arg(&*UNRULY).args(habit.split(' ')).current_dir(&folder);
    (command, folder)
}

fn tried(words: &str, habit: &str) -> Ran {
    let (mut command, _folder) = trial(words, habit);
    run(&mut command, "")
}

fn judged(options: &str, habit: &str) -> Ran {
    tried(&format!("judge --tests . {options}"), habit)
}

/// The seconds and the megabytes in the first row.
pub fn measured(ran: &Ran) -> (f64, f64) {
    let words: Vec<_> = ran.out.split_whitespace().collect();
    (words[2].parse().unwrap(), words[4].parse().unwrap())
}

#[track_caller]
fn assert_child_is_gone(folder: &Path) {
    let beats = || fs::read(folder.join("beats")).unwrap().len();
    let still = || {
        let before = beats();
        thread::sleep(Duration::from_millis(400));
        before == beats()
    };
    assert!((0..10).any(|_| still()), "the child lives on");
}

#[test]
fn each_gets_its_verdict_and_brief_ends_with_the_summary() {
    for (habit, verdict) in
        [("silent", "WA"), ("exits 3", "RE"), ("floods", "OLE"), ("sleeps 60000", "TLE")]
    {
        let timeout = if verdict == "TLE" { "--timeout 0.5" } else { "" };
        let ran = judged(&format!("--brief {timeout}"), habit);
        ran.says(1, &[&format!("case  {verdict}"), "Slowest run: ", "Largest run: "]);
        assert!(ran.out.ends_with(&format!("\n1 case: 1 {verdict}.\n")), "{}", ran.out);
    }
}

#[test]
fn input_is_a_file_and_output_may_come_through_a_child() {
    for habit in ["reads-by-size", "answers-through-a-child 300"] {
        judged("", habit).says(0, &["1 AC"]).is_quiet();
    }
}

#[test]
fn time_is_measured() {
    let spinning = judged("--brief --timeout 2", "spins");
    let (cpu, _) = measured(spinning.says(1, &["TLE"]).remarks(&["site builds with -O2"]));
    assert!(cpu > 0.3, "{cpu}");
    // A busy machine makes our looks late, and that part of a sleep is not charged.
    let asleep = judged("--timeout 60", "sleeps 6000");
    asleep.says(0, &[]).remarks(&["the site's limit of 1 s for C and C++"]);
    assert!(measured(&asleep).0 < 0.5 && measured(&asleep).1 < 50.0, "{}", asleep.out);
}

#[test]
fn memory_is_measured() {
    let large = judged("--timeout 60 --memory 300", "holds 150");
    large.says(0, &["Limits: 60 s and 300 MB (as given)"]);
    large.remarks(&["MB is over the site's limit of 128 MB"]);
    assert!((150.0..200.0).contains(&measured(&large).1), "{}", large.out);
}

#[test]
fn the_limits_are_the_sites() {
    let sites = "Limits: 1 s and 128 MB (the site's for C and C++)";
    let asleep = judged("--brief", "sleeps 4000");
    assert!(!asleep.says(1, &["case  TLE", sites]).err.contains("-O2"), "{}", asleep.err);
    tried("stress --cases 1", "right").says(0, &[sites]);
    judged("--brief --timeout 60", "holds 150").says(1, &["case  MLE", "(as given) and 128 MB"]);
    tried("stress --timeout 60 --jobs 1", "holds 150").says(1, &["MLE: ", "128 MB (the site's"]);
    judged("--timeout 60 --rules 18500", "holds 150").says(0, &["512 MB (the site's"]).is_quiet();
    judged("--rules free", "right").says(0, &["Limits: 5 s and 1152 MB (the most generous"]);
}

#[test]
fn the_limits_do_not_depend_on_other_files() {
    let (mut judge, folder) = trial("judge --tests case.in", "right");
    fs::write(folder.path().join("right"), "").unwrap();
    run(&mut judge, "").says(0, &["Limits: 1 s and 128 MB"]);
}

#[test]
fn time_runs_until_the_answer_is_complete() {
    judged("--brief --timeout 0.2", "answers-through-a-child 5000").says(1, &["case  TLE"]);
}

#[test]
fn too_much_memory_is_a_verdict() {
    judged("--brief --timeout 60 --memory 100", "holds 150").says(1, &["case  MLE"]);
    let runaway = judged("--timeout 60 --memory 60", "grows");
    runaway.says(1, &["MLE: it took more than 60 MB", "--memory 60 --"]);
    assert!(measured(&runaway).1 < 400.0 && !runaway.out.contains("at throw"), "{}", runaway.out);
}

#[test]
fn a_timeout_that_does_not_repeat_passes() {
    for words in ["judge --tests .", "stress --cases 2 --jobs 1", "stress --cases 2 --jobs 2"] {
        let ran = tried(&format!("{words} --timeout 1.5"), "slow-first");
        ran.says(0, &["AC"]).remarks(&["ran out of time once"]);
    }
}

#[test]
fn a_second_timeout_counts() {
    for words in ["judge --brief", "stress --cases 20 --jobs 1", "stress --cases 20 --jobs 2"] {
        let every = if words.starts_with("judge") { 25 } else { 7 };
        tried(&format!("{words} --timeout 0.7"), &format!("slow-every {every}")).says(1, &["TLE"]);
    }
}

#[test]
fn a_failure_beside_other_runs_is_not_always_a_clash() {
    for habit in ["wrong-first", "wrong-every 10"] {
        let ran = tried("stress --seed 1 --cases 12 --jobs 2", habit);
        assert!(!ran.says(1, &["did not repeat"]).err.contains("share a file"), "{}", ran.err);
    }
}

#[test]
fn copies_that_clash_go_on_one_at_a_time() {
    let ran = tried("stress --seed 1 --cases 4 --jobs 2", "needs-to-be-alone 250");
    ran.says(0, &["4 cases passed"]).remarks(&["beside other runs, but passed alone", "one job"]);
}

#[test]
fn a_lone_failure_that_does_not_repeat_blames_no_throw() {
    for words in ["judge --tests .", "stress --jobs 1"] {
        let ran = tried(words, "wrong-first");
        assert!(!ran.says(1, &["did not repeat"]).out.contains("at throw"));
    }
}

/// On Windows the size is fixed at link time, and Wine gives an overflow the status 0.
#[cfg(unix)]
#[test]
fn the_stack_is_as_large_as_the_sites() {
    judged("--memory 300", "recurses 60").says(0, &["1 AC"]);
}

#[test]
fn the_suite_is_left_after_three_timeouts() {
    let ran = tried("judge --brief --timeout 0.2", "sleeps 60000");
    let left = mineral::generate::suite(mineral::Rules::P2933).len() - 3;
    ran.says(1, &[&format!("in a row, with {left} cases left"), "3 cases: 3 TLE."]);
}

#[test]
fn a_crash_leads_with_its_error() {
    let ran = tried("stress", "korean");
    let (lead, rest) = ran.says(1, &["RE: it ended with exit"]).out.split_once("Input:").unwrap();
    assert!(
        lead.contains("| 오류 \u{FFFD}") && !rest.contains("freopen") && !rest.contains("at throw")
    );
}

#[test]
fn children_end_with_the_run() {
    for (options, habit, status) in
        [("", "leaves-a-child", 0), ("--timeout 2.5", "leaves-a-child 60000", 1)]
    {
        let (mut judge, folder) = trial(&format!("judge --tests . --brief {options}"), habit);
        run(&mut judge, "").says(status, &[]);
        assert_child_is_gone(folder.path());
    }
}

#[test]
fn children_end_when_we_are_killed() {
    let (mut judge, folder) = trial("judge --tests . --timeout 60", "leaves-a-child 60000");
    let mut mineral = judge.stdout(Stdio::null()).spawn().unwrap();
    assert!(eventually(|| folder.path().join("beats").exists()));
    mineral.kill().unwrap();
    mineral.wait().unwrap();
    assert_child_is_gone(folder.path());
}

#[test]
fn a_closed_pipe_keeps_a_known_verdict_and_makes_none_up() {
    for (words, habit, status) in [
        ("judge --tests .", "silent", 1),
        ("stress", "silent", 1),
        ("judge --tests .", "right", 0),
        ("judge", "wrong-every 10", 2),
    ] {
        let (mut trial, folder) = trial(&format!("{words} --out saved"), habit);
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = trial.stdout(writer).output().unwrap();
        assert!(!String::from_utf8_lossy(&output.stderr).contains("error"));
        assert_eq!(output.status.code(), Some(status));
        assert_eq!(folder.path().join("saved/wa-1.out").exists(), status == 1);
    }
}

#[test]
fn a_program_in_this_folder_gets_its_path_and_the_printed_command_repeats_the_run() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["main", "my main&co"] {
        fs::copy(&*UNRULY, folder.path().join(format!("{name}{}", std::env::consts::EXE_SUFFIX)))
            .unwrap();
    }
    let here = if cfg!(windows) { ".\\" } else { "./" };
    // Through a shell, since a file that a thread of ours has just written may still count as busy.
    let in_shell = |line: &str| {
        let script = folder.path().join("script.bat");
        let line = line.replacen("mineral", &format!("\"{}\"", crate::MINERAL), 1);
        fs::write(&script, format!("{}{line}\n", if cfg!(windows) { "@" } else { "" })).unwrap();
        let shell: &[_] = if cfg!(windows) { &["cmd", "/c"] } else { &["sh"] };
        run(Command::new(shell[0]).args(&shell[1..]).arg("script.bat").current_dir(&folder), "")
    };
    in_shell("mineral stress -- main").fails(&[&format!("-- {here}main")]);
    let first = in_shell(&format!("mineral stress --timeout 9.5 -- \"{here}my main&co\" silent"));
    let repeat = first.says(1, &["--timeout 9.5"]).out.lines().last().unwrap().trim();
    assert_eq!(in_shell(repeat), first);
}
