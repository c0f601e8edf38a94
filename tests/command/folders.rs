//! Folders of tests as people have them, for `judge --tests` and `validate`.

use crate::mineral_in;
use crate::mistakes::on_learner;
use std::fs;
use std::path::Path;

#[test]
fn each_layout_runs_its_two_cases() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/test-folders");
    let folders: Vec<_> = root.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert_eq!(folders.len(), 7);
    for folder in folders {
        on_learner(&folder, "judge --tests .", "none").says(0, &["2 cases: 2 AC."]).is_quiet();
        assert_eq!(
            mineral_in(&folder, "validate .").says(0, &[]).out.matches(": valid").count(),
            2
        );
    }
}

#[test]
fn each_layout_finds_its_answer() {
    for (input, answer) in [
        ("a.IN", "a.ans"),
        ("deep/er/reljef.in.1a", "deep/er/reljef.out.1a"),
        ("input.txt", "output.txt"),
        ("in/7", "out/7"),
        ("in/a.in", "out/a.out"),
        ("input/input00.txt", "output/output00.txt"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [
            (input, "1 2 xx 1 1"),
            (answer, "Output:\n```\nxx\n```\nA note"),
            (".git/b.in", ""),
            ("in/README", ""),
        ] {
            fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
            fs::write(folder.path().join(name), text).unwrap();
        }
        for tests in [".", input] {
            let ran = on_learner(folder.path(), &format!("judge --tests {tests}"), "none");
            ran.says(1, &["1 case: 1 WA", "not shrunk", "1 mineral vanished"])
                .remarks(&["is not the solver's answer"]);
        }
    }
}

#[test]
fn cases_go_in_natural_order_and_a_bad_one_stops_all() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let judge = || on_learner(folder.path(), "judge --tests .", "none");
    let layouts = ["no .in file", "NAME.in.K", "inputK.txt", "in/NAME"];
    judge().fails(&layouts);
    mineral_in(folder.path(), "validate .").fails(&layouts);

    write("2.in", "\u{FEFF}Sample\r\n2 1\r\nX\r\nX\r\n1\r\n1");
    write("2.ans", "\u{FEFF}. \r\nx\r\n\r\n");
    write("10.in", "1 2 xx 1 1");
    let passed = judge();
    assert!(passed.says(0, &["2 cases: 2 AC."]).is_quiet().out.starts_with("2   AC"));
    write("3.in", "1 2 x");
    judge().fails(&["3.in: line 1, column 6"]);
}
