//! Folders of tests as people have them, for `judge --tests` and `validate`.

use crate::mistakes::on_learner;
use crate::{MINERAL, Ran, mineral_in, run};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

const PUZZLE: &str = "1 2\nxx\n1\n1\n";
const RIGHT: &str = ".x\n";
const WRONG: &str = "xx\n";
const OTHER: &str = "2 1\nx\nx\n1\n1\n";
const OTHER_RIGHT: &str = ".\nx\n";

fn data(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(folder)
}

/// Makes a temporary folder of files, each given by its path and its text.
fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// Judges a right program, run in `folder`. `tests` is the path for `--tests`, and any more
/// options.
fn judge(folder: impl AsRef<Path>, tests: &str) -> Ran {
    on_learner(folder.as_ref(), &format!("judge --tests {tests}"), "none")
}

/// The documented check of the answers in `tests`, which is a path that may hold spaces.
fn check_answers(folder: impl AsRef<Path>, tests: &str) -> Ran {
    let arguments = ["judge", "--tests", tests, "--", MINERAL];
    run(Command::new(MINERAL).args(arguments).current_dir(folder), "")
}

/// Checks that all the `cases` passed with no warning, and that `answers` of them had an answer.
#[track_caller]
fn passes(ran: &Ran, cases: usize, answers: usize) {
    let summary = [format!(": {cases} AC"), format!("with {answers} answer")];
    ran.says(0, &[&summary[0], &summary[1]]).check(!ran.err.contains("warning"));
}

#[test]
fn each_layout_runs_its_two_cases() {
    let folders = data("test-folders").read_dir().unwrap();
    let folders: Vec<_> = folders.map(|entry| entry.unwrap().path()).collect();
    assert_eq!(folders.len(), 7);
    for folder in folders {
        judge(&folder, ".").says(0, &["2 AC"]);
        let validated = mineral_in(&folder, "validate .");
        assert_eq!(validated.says(0, &[]).out.matches(": valid").count(), 2);
    }
}

#[test]
fn names_pair_an_answer_with_its_input() {
    for [input, answer, other, other_answer] in [
        ["1.in", "1.Out", "10.in", "10.ans"],
        ["01", "01.a", "02", "02.a"],
        ["in1.txt", "ans1.txt", "in3.txt", "ans3.txt"],
        ["예제4.txt", "정답4.txt", "5.inp", "5.out"],
        ["a.txt", "a.result", "b.txt", "b.result"],
        ["inputA.txt", "outputA.txt", "inputB.txt", "outputB.txt"],
        ["bigin.txt", "bigout.txt", "smallin.txt", "smallout.txt"],
        ["x/reljef.in.1a", "x/reljef.out.1a", "x/reljef.in.1b", "x/reljef.out.1b"],
        ["reljef.in.a", "reljef.out.a", "reljef.in.c", "reljef.out.c"],
        ["1.dat", "1.ans", "02.cave", "2.sol"],
        ["1.in", "1.in.out", "2.in", "out/2.txt"],
        ["input.txt", "output.txt", "cave.txt", "cave_expected.txt"],
        ["예제 입력 1.txt", "예제 출력 1.txt", "예제입력2.txt", "예제출력2.txt"],
        ["cave-in.in", "cave-in.out", "cave-out.in", "cave-out.out"],
        ["inside.in", "inside.out", "outside.in", "outside.out"],
        ["chainin.txt", "chainout.txt", "test2.txt", "answer2.txt"],
        ["in/small/1.txt", "out/small/1.txt", "in/large/1.txt", "out/large/1.txt"],
        ["out/wa-1.in", "out/wa-1.out", "out/re-1.in", "out/re-1.out"],
        ["sample/1.in", "sample/1.ans", "secret/1.in", "secret/1.ans"],
        ["inputs/a", "outputs/a", "inputs/b", "outputs/b"],
        ["input/input00.txt", "output/output00.txt", "input/input01.txt", "output/output01.txt"],
    ] {
        let folder = folder_of(&[
            (input, PUZZLE),
            (answer, RIGHT),
            (other, OTHER),
            (other_answer, OTHER_RIGHT),
        ]);
        passes(&judge(&folder, "."), 2, 2);
        fs::write(folder.path().join(answer), WRONG).unwrap();
        passes(&check_answers(&folder, other), 1, 1);
        let message = format!("{} is not the answer", answer.rsplit('/').next().unwrap());
        check_answers(&folder, input).fails(&[&message, "row 1 is wrong"]);
        for wrong in [WRONG, "", OTHER_RIGHT] {
            fs::write(folder.path().join(answer), wrong).unwrap();
            judge(&folder, ".").fails(&[&message, "row 1"]);
        }
    }
}

#[test]
fn each_kind_of_wrong_answer_file_is_an_error() {
    for (folder, message) in [
        ("answers-swap", "1.out is not the answer to 1: its row 1 is wrong"),
        ("answers-dup", "2.out is not the answer to 2: its row 1 is wrong"),
        ("answers-trunc", "2.out is not the answer to 2: its row 6 is missing"),
        ("answers-empty", "2.out is not the answer to 2: its row 1 is missing"),
        ("answers-wrongmy", "2.out is not the answer to 2: its row 1 is wrong"),
    ] {
        check_answers(data("answer-folders").join(folder), ".").fails(&[message]);
    }
    for (text, message) in [
        (".x\n.x\n", "its row 2 is one too many"),
        (".\nx\n", "its row 1 is wrong"),
        (".#x\n", "its row 1 is"),
        ("01\n", "its row 1 is missing"),
        (PUZZLE, "its row 1 is wrong"),
    ] {
        let folder = folder_of(&[("1.in", PUZZLE), ("1.out", text)]);
        judge(&folder, ".").fails(&["1.out is not the answer to 1", message]);
    }
}

#[test]
fn a_file_that_is_not_named_as_an_answer_is_left_out() {
    for name in ["1.my", "1.old.out", "my_output1.txt", "2.out", "1.out.bak", "1.log", "old/1.out"]
    {
        for text in [RIGHT, WRONG] {
            let ran = judge(folder_of(&[("1.in", PUZZLE), (name, text)]), ".");
            passes(ran.remarks(&["Not taken as tests", name.rsplit('/').next().unwrap()]), 1, 0);
        }
    }
    let two_alike = [("big1.txt", PUZZLE), ("small1.txt", OTHER), ("out1.txt", WRONG)];
    passes(&judge(folder_of(&two_alike), "."), 2, 0);
    passes(&judge(folder_of(&[("cave.txt", PUZZLE), ("results.txt", "All passed.")]), "."), 1, 0);
    passes(&judge(folder_of(&[("a.in", PUZZLE), ("a.out", "\x7FELF\0")]), "."), 1, 0);
}

#[test]
fn a_letter_that_numbers_a_case_is_no_source_extension() {
    passes(&judge(data("lettered"), "."), 4, 4);
}

#[test]
fn a_letter_numbers_a_case_in_other_layouts_too() {
    let lettered = |answer| {
        folder_of(&[
            ("input.a", PUZZLE),
            ("output.a", RIGHT),
            ("input.c", PUZZLE),
            ("output.c", answer),
        ])
    };
    passes(&judge(lettered(RIGHT), "."), 2, 2);
    judge(lettered(WRONG), ".").fails(&["output.c is not the answer"]);
    passes(&judge(folder_of(&[("test.a", PUZZLE), ("test.b", PUZZLE)]), "."), 2, 0);
}

#[test]
fn a_folder_of_inputs_finds_the_folder_of_answers() {
    passes(&judge(folder_of(&[("in/7", PUZZLE), ("out/7", RIGHT)]), "in"), 1, 1);
    judge(folder_of(&[("in/a/7", PUZZLE), ("out/a/7", WRONG)]), "in").fails(&["not the answer"]);
}

#[test]
fn answers_are_read_as_people_save_them() {
    passes(&judge(data("answers"), "."), 4, 4);
    for wrong in ["X X", "x\tx\r", "3 4\nxx"] {
        judge(folder_of(&[("1.in", PUZZLE), ("1.out", wrong)]), ".").fails(&["is not the answer"]);
    }
}

#[test]
fn a_wrong_answer_does_not_let_a_wrong_program_pass() {
    let hook = "7 5\nxxx..\nx....\nx.xxx\nx...x\nxxx.x\n..xxx\n....x\n1\n2\n";
    let output = ".....\n.....\nxxxxx\nx...x\nx...x\nx..xx\nxxx.x\n";
    let folder = folder_of(&[("hook.in", hook), ("hook.out", output)]);
    on_learner(folder.path(), "judge --rules 18500 --tests .", "lowest-cell")
        .fails(&["hook.out is not the answer to hook: its row 2 is wrong"]);
}

#[test]
fn outside_the_promises_a_wrong_answer_is_a_warning() {
    let folder = folder_of(&[("1.in", "2 2\n.x\nx.\n1\n1\n"), ("1.out", ".x\n..\n")]);
    judge(&folder, ". --rules free")
        .says(0, &["1 AC"])
        .remarks(&["warning: ", "1.out is not the answer"]);
}

#[test]
fn an_extra_file_stops_nothing() {
    for (folder, cases, answers, listed) in [
        ("backup", 2, 1, &[][..]),
        ("memo", 1, 1, &["memo.txt"]),
        ("polygon", 1, 1, &["checker-tests", "validator-tests", "problem-properties.json"]),
    ] {
        let folder = data("crowded-folders").join(folder);
        passes(judge(&folder, ".").remarks(listed), cases, answers);
        mineral_in(&folder, "validate .").says(0, &[": valid"]);
    }
    for text in [WRONG, "", "01\n", ".\0x\0", ".x\n.x\n", "took 3 5 ms"] {
        let ran = judge(folder_of(&[("1.in", PUZZLE), ("1.out", RIGHT), ("2.ans", text)]), ".");
        passes(ran.remarks(&["Not taken as tests", "2.ans"]), 1, 1);
    }
}

/// `1.out` is wrong beside a right `1.ans`, but the empty `2.out` is the only answer to `2.in`.
#[test]
fn one_right_answer_file_excuses_the_others() {
    let folder = data("crowded-folders/own-output");
    passes(&judge(&folder, "1.in"), 1, 1);
    judge(&folder, ".").fails(&["2.out is not the answer to 2: its row 1 is missing"]);
    let ran = judge(folder_of(&[("1.in", PUZZLE), ("1.ans", RIGHT), ("1.out", WRONG)]), ".");
    passes(ran.remarks(&["Not taken as tests", "1.out"]), 1, 1);
}

#[test]
fn the_tests_of_cph_are_pointed_to() {
    let tests = format!(
        r#"{{"tests":[{{"id":7,"input":{PUZZLE:?},"output":{RIGHT:?}}}],"timeLimit":3000}}"#
    );
    let folder = folder_of(&[("main.cpp", ""), (".cph/.main.cpp_9f.prob", &tests)]);
    judge(&folder, ".").fails(&["`--tests .cph` reads"]);
    passes(&judge(&folder, ".cph"), 1, 1);
}

#[test]
fn a_malformed_input_stops_all() {
    for (name, text, message) in [
        ("2.txt", "1x2\nxx\n1\n1\n", "2.txt: line 1, column 1: found `1x2`"),
        ("2.txt", "1 2\n##\n1\n1\n", "2.txt: line 2, column 1: found `#`"),
        ("2.txt", "1 2\n.x\n", "2.txt: line 3, column 1: found the end"),
        ("2.txt", "1 2\nxo\n1\n1\n", "2.txt: line 2, column 2: found `o`"),
        ("3.in", "", "3.in: line 1, column 1"),
        ("in/3", "to do", "3: line 1, column 1"),
        ("3.txt", "1 2 x", "3.txt: line 1, column 6"),
    ] {
        let folder = folder_of(&[("1.in", PUZZLE), ("1.out", RIGHT), (name, text)]);
        judge(&folder, ".").fails(&[message]);
        mineral_in(folder.path(), "validate .").says(1, &[message.split_once(": ").unwrap().1]);
    }
    let no_tests = folder_of(&[("notes.txt", "To do")]);
    judge(&no_tests, ".").fails(&["holds a puzzle"]);
    mineral_in(no_tests.path(), "validate .").fails(&["holds a puzzle"]);
}

#[test]
fn what_is_no_case_is_named() {
    let others = [
        ("main.py", "sample = '''1 2\nxx\n1\n1'''"),
        ("run", "#!/bin/sh\necho 1 2 xx 1 1 | ./a.out"),
        ("a.out", "\x7FELF\0"),
        ("README.md", "A cave:\nx.\nxx\n"),
        ("notes.txt", "x is mineral\n..."),
        ("nohup.out", ""),
    ];
    let cases = [("1.in", PUZZLE), (".git/b.in", ""), ("invalid_input/1.in", "1 2 x")];
    let ran = judge(folder_of(&[&cases[..], &others].concat()), ".");
    passes(&ran, 1, 0);
    ran.remarks(&others.map(|(name, _)| name)).remarks(&["Not taken as tests", "invalid_input"]);
}

#[test]
fn every_puzzle_in_a_file_is_judged() {
    passes(&judge(data("saved"), "two-puzzles.in"), 2, 0);
    let post =
        format!("Input 1\n{PUZZLE}Output 1\n{RIGHT}\nInput 2\n{OTHER}\nOutput 2\n{OTHER_RIGHT}");
    let ran = judge(folder_of(&[("post.txt", &post)]), ".");
    passes(ran.says(0, &["post.txt #1", "post.txt #2"]), 2, 2);
    judge(folder_of(&[("post.txt", &post.replace(RIGHT, WRONG))]), ".")
        .says(0, &["2 AC"])
        .remarks(&["the cave at line 7 of", "is not the answer"]);

    let inputs = [PUZZLE, OTHER].concat();
    let answers = [RIGHT, OTHER_RIGHT].concat();
    passes(&judge(folder_of(&[("all.in", &inputs), ("all.out", &answers)]), "."), 2, 2);
    judge(folder_of(&[("all.in", &inputs), ("all.out", RIGHT)]), ".")
        .fails(&["all.out is not the answer to all #2: its row 1 is missing"]);
    judge(folder_of(&[("all.in", &inputs), ("all.out", ".x\n.\n.\n")]), ".")
        .fails(&["all.out is not the answer to all #2: its row 2 is wrong"]);
}

#[test]
fn cases_go_in_natural_order() {
    let ran = judge(folder_of(&[("10.in", PUZZLE), ("2.in", PUZZLE)]), ".");
    ran.check(ran.out.find("2   AC").unwrap() < ran.out.find("10  AC").unwrap());
}

#[test]
fn a_saved_suite_is_read_whole() {
    let folder = tempfile::tempdir().unwrap();
    mineral_in(folder.path(), "suite . --rules 18500").says(0, &[]);
    let count = folder.path().read_dir().unwrap().count() / 2;
    passes(&judge(&folder, ". --rules 18500"), count, count);
}

/// Release 0.1.0 wrote these with `stress --out`, `suite` and `suite --ext ans`. They must never be
/// written anew: they stand for what users have kept.
#[test]
fn what_a_release_wrote_is_read_whole() {
    for (folder, count) in [("saved", 4), ("suite", 9), ("suite-ans", 3)] {
        let folder = data("written-by-0.1.0").join(folder);
        let judge = ["judge", "--tests", ".", "--rules", "free", "--", MINERAL];
        passes(&run(Command::new(MINERAL).args(judge).current_dir(&folder), ""), count, count);
        let validated = mineral_in(&folder, "validate . --strict --rules free");
        assert_eq!(validated.says(0, &[]).out.matches(": valid").count(), count);
    }
}

#[test]
fn only_a_folder_that_is_named_for_bad_tests_may_hold_them() {
    let files = [("01", PUZZLE), ("tests_invalid/02", "3 3"), ("bad-cases/wa-1.in", OTHER)];
    passes(&judge(folder_of(&files), "."), 2, 0);
    judge(folder_of(&[("01", PUZZLE), ("02", "3 3")]), ".").fails(&["02: line 1"]);
}
