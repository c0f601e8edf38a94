//! What Ctrl-C, Ctrl-Z and other signals do to `mineral` and to the programs that it is running.

use super::{assert_children_are_gone, judge, state};
use crate::{MINERAL, command, eventually, run};
use signal_hook::consts::{SIGHUP, SIGINT, SIGKILL, SIGQUIT, SIGTERM};
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use tempfile::TempDir;

/// Starts `mineral stress`, and returns once its three programs are each waiting for a child. The
/// children's ids are in the file `pids` of the returned folder.
fn waiting_search() -> (Child, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let mut stress = command("stress --timeout 60 --jobs 3 -- sh -c");
    stress.arg("sleep 60 & sleep 0.2; echo $! >> pids; wait").current_dir(&folder);
    let child = stress.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let listed = || fs::read_to_string(folder.path().join("pids"));
    assert!(eventually(|| listed().is_ok_and(|pids| pids.lines().count() == 3)));
    (child, folder)
}

fn send(signal: &str, child: &Child) {
    run(Command::new("kill").args([format!("-{signal}"), child.id().to_string()]), "").says(0, &[]);
}

#[test]
fn we_end_by_the_signal_and_children_end_with_us() {
    // The tests may be run under nohup. A child inherits an ignored signal, but not a caught one.
    signal_hook::flag::register(SIGHUP, Arc::default()).unwrap();
    for signal in [SIGINT, SIGTERM, SIGQUIT, SIGHUP, SIGKILL] {
        let (mut child, folder) = waiting_search();
        send(&signal.to_string(), &child);
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_children_are_gone(folder.path());
    }
}

#[test]
fn children_stop_and_go_on_with_us() {
    let (mut child, folder) = waiting_search();
    let pids = fs::read_to_string(folder.path().join("pids")).unwrap() + &child.id().to_string();
    let followed = [("TSTP", true), ("CONT", false), ("TSTP", true)].map(|(signal, stopped)| {
        send(signal, &child);
        pids.lines().all(|pid| eventually(|| (state(pid) == Some('T')) == stopped))
    });
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(followed, [true; 3]);
    assert_children_are_gone(folder.path());
}

/// The test uses GNU's `env` because not every shell passes on an ignored SIGCHLD.
#[cfg(target_os = "linux")]
#[test]
fn an_ignored_sigchld_does_no_harm() {
    let words = ["--ignore-signal=CHLD", MINERAL, "stress", "--cases", "1", "--", MINERAL];
    run(Command::new("env").args(words), "").says(0, &["1 case passed"]);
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
fn time_for_which_we_are_suspended_is_not_charged() {
    judge("kill -STOP $PPID; sleep 1.5; kill -CONT $PPID; echo .").0.says(0, &["case  AC"]);
}

#[test]
fn ctrl_c_says_how_many_passed() {
    let folder = tempfile::tempdir().unwrap();
    let mut stress = command("stress --jobs 1 -- sh -c");
    stress.args([
        "echo >> runs; [ $(wc -l < runs) -lt 4 ] || { kill -INT $PPID; sleep 60; }; \"$0\"",
        MINERAL,
    ]);
    let ran = run(stress.current_dir(&folder), "");
    assert!(!ran.says(130, &["Interrupted: 3 cases passed"]).out.contains("AC"));
}

#[cfg(target_os = "linux")]
#[test]
fn nohup_is_honoured() {
    let mut nohup = Command::new("nohup");
    nohup.args([
        MINERAL,
        "stress",
        "--cases",
        "1",
        "--",
        "sh",
        "-c",
        "kill -HUP $PPID; \"$0\"",
        MINERAL,
    ]);
    run(&mut nohup, "").says(0, &["1 case passed"]);
}
