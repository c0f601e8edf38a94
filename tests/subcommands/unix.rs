//! How `judge` and `stress` treat badly behaved programs on Unix. Most of the programs are one-line
//! shell scripts that hang, crash, flood their output or leave children behind.

mod java_options;
mod signals;

use crate::unruly::{UNRULY, measured};
use crate::{MINERAL, Ran, command, eventually, run};
use std::fs;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

/// Judges a shell script on one tiny case, whose answer is `.`. In the script, `$0` is a correct
/// solver. Returns the result and the folder in which the script ran.
fn judge(script: &str) -> (Ran, TempDir) {
    judge_with("--brief", script)
}

fn judge_with(options: &str, script: &str) -> (Ran, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("case.in"), "1 1 . 1 1").unwrap();
    let mut judge = command(&format!("judge --tests . --timeout 1 {options} -- sh -c"));
    (run(judge.args([script, MINERAL]).current_dir(&folder), ""), folder)
}

/// The letter that `ps` shows for a process's state, or `None` if the process is gone.
fn state(pid: &str) -> Option<char> {
    run(Command::new("ps").args(["-o", "stat=", "-p", pid]), "").out.trim().chars().next()
}

/// Checks that every process listed in the folder's `pids` file has ended.
#[track_caller]
fn assert_children_are_gone(folder: &Path) {
    for pid in fs::read_to_string(folder.join("pids")).unwrap().lines() {
        assert!(eventually(|| matches!(state(pid), None | Some('Z'))), "{pid} lives on");
    }
}

#[test]
fn a_program_on_the_path_needs_no_shell_whatever_its_name() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink(MINERAL, folder.path().join("mine&yours")).unwrap();
    let mut stress = command("stress --cases 1 -- mine&yours");
    run(stress.env("PATH", folder.path()), "").says(0, &[]);
}

#[test]
fn each_script_gets_its_verdict() {
    for (script, status, verdict) in [
        ("echo .", 0, "AC"),
        ("printf '. \\r\\n\\n\\n'", 0, "AC"),
        ("echo '.   '", 1, "WA"),
        ("(sleep 5; echo .) &", 1, "TLE"),
        ("head -c 3000000 /dev/zero >&2; echo .", 0, "AC"),
        ("printf '\\r\\r\\r'; (sleep 0.4; echo .) &", 0, "AC"),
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
fn a_language_that_is_not_known_gets_the_most_generous_limits() {
    let (ran, _) = judge_with("", "sleep 0; echo .");
    ran.says(0, &["1152 MB (the most generous, as the language is not known)"]).is_quiet();
}

/// Linux keeps only 15 bytes of a program's name, which cuts this name in the middle of a
/// character.
#[test]
fn a_program_with_a_long_korean_name_is_watched() {
    let script = format!("ln -s '{}' 1번미네랄풀이; ./1번미네랄풀이 grows", UNRULY.display());
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("case.in"), "1 1 . 1 1").unwrap();
    let mut judge = command("judge --brief --tests case.in --timeout 60 --memory 30 -- sh -c");
    let ran = run(judge.arg(script).current_dir(&folder), "");
    assert!(measured(ran.says(1, &["case  MLE"])).1 < 1000.0, "{}", ran.out);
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
fn what_is_printed_stays_text() {
    let (ran, _) = judge_with(
        "",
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
fn rules_after_the_dashes_get_a_warning() {
    let ran = run(&mut command("stress -- false --rules 18500"), "");
    ran.says(1, &["RE: it ended with exit status: 1"]).remarks(&["--rules is after the `--`"]);
}

#[test]
fn a_bare_segfault_gets_the_sanitizers_flags() {
    let crashed = run(command("stress --").arg(&*UNRULY).arg("segfaults"), "");
    crashed.says(1, &["SIGSEGV", "\n  -g -fsanitize=address,undefined\n"]);
    let (script, _) = judge_with("", "kill -SEGV $$");
    assert!(!script.says(1, &["SIGSEGV"]).out.contains("fsanitize"), "{}", script.out);
}

#[test]
fn an_answer_that_goes_to_a_file_gets_a_hint() {
    let (ran, _) = judge_with("", "\"$0\" > answer.txt");
    ran.says(1, &["it printed nothing", "The answer must go to standard output"]);
}

#[test]
fn a_file_without_the_execute_bit_gets_chmod() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("main"), "#!/bin/sh\n").unwrap();
    crate::mineral_in(folder.path(), "stress -- ./main").fails(&["chmod +x ./main"]);
}

/// The program needs 0.4 s of CPU but shares a core with five busy loops, so its wall-clock time is
/// over twice its limit of 1 s.
#[cfg(target_os = "linux")]
#[test]
fn waiting_for_a_core_is_not_charged() {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    let allowed = status.split_once("Cpus_allowed_list:").unwrap().1.trim_start();
    let core = allowed.split(|c: char| !c.is_ascii_digit()).next().unwrap();
    let spin = |_| {
        Command::new("taskset")
            .args(["-c", core, "timeout", "20", "sh", "-c", "while :; do :; done"])
            .spawn()
            .unwrap()
    };
    let rivals: Vec<_> = (0..5).map(spin).collect();
    let until_used = "until read -r _ _ _ _ _ _ _ _ _ _ _ _ _ user system _ < /proc/$$/stat; [ $((user + system)) -gt 40 ]; do :; done";
    let (ran, _) = judge(&format!("taskset -c {core} sh -c '{until_used}'; echo ."));
    for mut rival in rivals {
        run(Command::new("kill").arg(rival.id().to_string()), "");
        rival.wait().unwrap();
    }
    assert!(!ran.says(0, &["case  AC"]).err.contains("ran out of time"));
}
