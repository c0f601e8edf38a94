//! The `solve` command, and what all commands share: statuses, colour, and closed pipes.

use crate::{command, mineral, mineral_in};
use std::io::{Read, Write};
use std::process::Stdio;

const PUZZLE: &str = "3 3\nxxx\n.x.\n.x.\n1\n2\n";
const ANSWER: &str = "...\nxxx\n.x.\n";

#[test]
fn every_way_to_ask_gives_the_cave_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("cave.txt"), PUZZLE).unwrap();
    let piped = ["", "-", "solve", "solve -", "--engine naive", "solve --engine bitset"]
        .map(|words| mineral(words, PUZZLE));
    let named =
        ["cave.txt", "solve cave.txt --engine naive"].map(|words| mineral_in(folder.path(), words));
    for ran in piped.iter().chain(&named) {
        assert_eq!((ran.status, ran.out.as_str(), ran.err.as_str()), (0, ANSWER, ""));
    }
}

#[test]
fn failures_have_status_2_and_print_no_result() {
    for (words, input, message) in [
        (
            "",
            "2 2\nxx\nx\n1\n1\n",
            "error: standard input: line 3, column 2: found the end of the line",
        ),
        ("", "1 1\nx\n2\n1 2\n", "expected a height from 1 to 1"),
        ("no-such-file", "", "error: cannot open no-such-file"),
        ("a\x1B[31mb", "", "cannot open a\\u{1b}[31mb"),
        ("--engine fast", "", "invalid value"),
        ("stress --timeout nan -- x", "", "a number of seconds"),
        ("stress --jobs 0 -- x", "", "invalid value"),
        ("judge", "", "COMMAND"),
    ] {
        mineral(words, input).fails(&[message]);
    }
}

/// Clap drops escape sequences from a pipe, so colour is forced to see what a terminal would get.
#[test]
fn a_usage_error_spells_out_control_characters() {
    for words in
        ["--EVIL", "--engine EVIL", "gen --seed EVIL", "gen EVIL", "help EVIL", "judge EVIL"]
    {
        let mut forced = command(&words.replace("EVIL", "a\x1B]0;b\x07\x08\u{9B}\u{202E}"));
        let output = forced.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR").output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap().replace("\x1B[", "");
        assert!(said.contains("]0;b") && output.status.code() == Some(2), "{said}");
        assert!(!said.contains(['\x1B', '\x07', '\x08', '\u{9B}', '\u{202E}']), "{said:?}");
    }
}

#[test]
fn a_pipe_gets_colour_only_if_it_is_forced() {
    let coloured = |variables: &[&str]| {
        let mut validate = command("validate");
        validate.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE").stdin(Stdio::null());
        validate
            .envs(variables.iter().map(|name| (name, "1")))
            .output()
            .unwrap()
            .stdout
            .contains(&0x1B)
    };
    assert!(!coloured(&[]) && coloured(&["CLICOLOR_FORCE"]));
    assert!(!coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn another_puzzle_is_noticed_however_far_down_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let text = format!("{PUZZLE}{}{PUZZLE}", "\n".repeat(100_000));
    std::fs::write(folder.path().join("two.txt"), text).unwrap();
    mineral_in(folder.path(), "two.txt")
        .says(0, &[ANSWER])
        .remarks(&["line 100007, column 1: another puzzle follows"]);
}

#[test]
fn a_broken_promise_is_one_warning() {
    let ran = mineral("", "5 1  x . x . .  1  1\n");
    assert_eq!(
        ran.says(0, &[]).remarks(&["warning: mineral floats at the start"]).out,
        ".\n.\n.\nx\nx\n"
    );
    assert_eq!(ran.err.lines().count(), 1);
}

#[test]
fn the_example_in_the_help_is_true() {
    let input = "3 3  xxx .x. .x.  1  2";
    let answer =
        mineral("", input).out.lines().map(|line| format!("  {line}\n")).collect::<String>();
    mineral("--help", "").says(0, &[input, &answer]);
}

/// cmd.exe's `echo` keeps the quotes.
#[test]
fn the_example_in_the_help_works_with_its_quotes() {
    assert_eq!(mineral("", "\"3 3  xxx .x. .x.  1  2\" \r\n"), mineral("", PUZZLE));
}

#[test]
fn the_answer_does_not_wait_for_the_end_of_the_input() {
    let mut child = command("").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut open_pipe = child.stdin.take().unwrap();
    let mut answer = String::new();
    open_pipe.write_all(PUZZLE.as_bytes()).unwrap();
    child.stdout.take().unwrap().read_to_string(&mut answer).unwrap();
    assert_eq!(answer, ANSWER);
    assert_eq!(child.wait().unwrap().code(), Some(0));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    for words in
        ["gen --rules free --shape solid --rows 999 --cols 999 --throws 1 --seed 1", "bundle"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(words).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let output =
        command("bundle").stdout(std::fs::File::create("/dev/full").unwrap()).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(output.stderr.starts_with(b"error: cannot write to standard output"));
}

#[cfg(target_os = "linux")]
#[test]
fn memory_follows_the_input_and_not_the_header() {
    for input in ["32768 32768\nxx", "1000 1000000\n", "1 1 x 100000000 1 1"] {
        let mut limited = std::process::Command::new("sh");
        crate::run(limited.args(["-c", "ulimit -v 50000; exec \"$0\"", crate::MINERAL]), input)
            .fails(&["found"]);
    }
}

/// Bits for 8,200 rows of 32,768 cells take 34 MB, and a search three times as much again.
#[cfg(target_os = "linux")]
#[test]
fn a_cave_takes_only_its_bits_and_too_little_memory_is_status_2() {
    let limited = |kilobytes: usize, throws: &str| {
        let row = "$(head -c 32768 /dev/zero | tr '\\0' x)";
        let input = format!("echo 8200 32768; yes \"{row}\" | head -n 8198; echo {throws}");
        let script = format!("({input}) | (ulimit -v {kilobytes}; exec \"$0\" > /dev/null)");
        crate::run(std::process::Command::new("sh").args(["-c", &script, crate::MINERAL]), "")
    };
    let post = format!("x{0} x{0}", ".".repeat(32767));
    limited(60_000, &format!("{post} 1 8200")).says(0, &[]);
    limited(30_000, &format!("{post} 1 8200")).fails(&["8200x32768 does not fit in the memory"]);
    limited(60_000, &format!("{post} 1 1")).fails(&["memory allocation of"]);
}
