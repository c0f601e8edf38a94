//! The commands that check and make test data: `validate`, `gen` and `suite`.

use crate::common::{expected, puzzle};
use crate::{mineral, mineral_in};
use std::fs;

const HOOK: &str = "7 5\nxxx..\nx....\nx.xxx\nx...x\nxxx.x\n..xxx\n....x\n1\n2\n";

#[test]
fn validate_names_the_promise_and_the_throw() {
    mineral("validate", HOOK).says(1, &["invalid under 2933: throw 1 ends in a hook"]);
    mineral("validate --rules 18500 --strict", HOOK).says(0, &["valid under 18500"]);
    mineral("validate --rules free", "1 1 y").says(1, &["line 1, column 5"]);
}

#[test]
fn strict_demands_the_very_bytes() {
    for (input, fault) in [
        (HOOK.replace('\n', "\r\n"), "line 1, column 4: found a carriage return"),
        (HOOK.replace("7 5", "7  5"), "line 1, column 3: found a space"),
        (HOOK.replace("....x", "....X"), "line 8, column 5: found `X`"),
        (HOOK.trim_end().into(), "line 10, column 2: found the end of the input"),
        (format!("{HOOK}\n"), "line 11, column 1: found a line end"),
    ] {
        mineral("validate --rules 18500", &input).says(0, &[]);
        mineral("validate --rules 18500 --strict", &input).says(1, &[fault]);
    }
}

#[test]
fn validate_calls_surplus_heights_invalid() {
    for (rest, place) in [
        ("1 1\n", "line 4, column 3"),
        ("1, 1 // two\n", "line 4, column 4"),
        ("1\n1\n", "line 5, column 1"),
        ("1\n\n1 1\nThe end\n", "line 6, column 1"),
        ("1\n1\n\n1 1\nx\n1\n1\n", "line 5, column 1"),
    ] {
        let fault = format!("invalid under 2933: {place}: found more heights than N, which is 1");
        mineral("validate", &format!("1 1\nx\n1\n{rest}")).says(1, &[&fault]);
    }
    for rest in [
        "1 // one\n",
        "1 // 1\n",
        "1\n2) to do\n",
        "1\n#2\n1 1\nx\n1\n1",
        "1\n\n2\n1 1\nx\n1\n1\n",
        "1 1 1 x 1 1",
    ] {
        mineral("validate", &format!("1 1\nx\n1\n{rest}")).says(0, &[]);
    }
}

#[test]
fn validate_checks_every_puzzle_in_a_text() {
    let text = format!("1 1 x 1 1\nAnswer:\n.\n\nA hook\n{HOOK}\n1 2\nxo\n0\n");
    mineral("validate", &text).says(
        1,
        &["input #1: valid", "#2: invalid under 2933: throw 1", "#3: invalid under 2933: line 18"],
    );
    mineral("validate --strict", "1 1\nx\n1\n1\n1 1\nx\n1\n1\n")
        .says(1, &["line 5, column 1: found `1`, but the strict form has the end of the input"]);
}

#[test]
fn validate_names_a_sketch_and_goes_on() {
    let text = include_str!("../data/signs/sketch-between.txt");
    let sketch = "#2: invalid under 2933: line 7, column 1: found `xx.`";
    mineral("validate", text).says(1, &["#1: valid", sketch, "#3: valid"]);
}

#[test]
fn validate_goes_through_every_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("hook"), HOOK).unwrap();
    fs::write(folder.path().join("plain"), "1 1 x 1 1").unwrap();
    mineral_in(folder.path(), "validate hook plain").says(1, &["hook: invalid", "plain: valid"]);
    mineral_in(folder.path(), "validate missing hook")
        .says(2, &["hook: invalid"])
        .remarks(&["cannot open missing"]);
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let closed = crate::command("validate plain hook").current_dir(&folder).stdout(writer).status();
    assert_eq!(closed.unwrap().code(), Some(1));
}

#[test]
fn gen_prints_the_seed_that_repeats_it() {
    let first = mineral("gen --rules 18500", "");
    let again = mineral(&format!("gen --rules 18500 --{}", first.err), "");
    assert_eq!(again.out, first.out);
    assert_eq!(again.err, "");
    mineral("validate --rules 18500 --strict", &first.out).says(0, &[]);
}

#[test]
fn gen_explains_shapes_and_refusals() {
    mineral("gen --help", "").says(0, &["hooks:", "caught by an upper arm"]);
    mineral("gen --rows 200", "").fails(&["allow 1 to 100 rows"]);
}

#[test]
fn suite_writes_right_answers_and_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let tests = folder.path().join("new/tests");
    mineral_in(folder.path(), "suite new/tests --ext ans").says(0, &["Wrote"]);
    for (name, case) in mineral::generate::suite(mineral::Rules::P2933) {
        let read =
            |extension| fs::read_to_string(tests.join(&name).with_extension(extension)).unwrap();
        assert_eq!(puzzle(&read("in")), case);
        assert_eq!(read("ans"), expected(&case));
    }

    let mine = folder.path().join("003-miss-uses-a-turn.out");
    fs::write(&mine, "mine").unwrap();
    mineral_in(folder.path(), "suite .").fails(&["already exists"]);
    assert_eq!(fs::read_to_string(mine).unwrap(), "mine");
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

/// A limit on the size of a file stops `suite` half-way, either with an error or by killing it.
#[cfg(unix)]
#[test]
fn a_suite_that_fails_does_not_block_the_next() {
    for on_signal in ["trap '' XFSZ", "ulimit -c 0"] {
        let folder = tempfile::tempdir().unwrap();
        let script = format!("{on_signal}; ulimit -f 8; exec \"$0\" suite .");
        let mut limited = std::process::Command::new("sh");
        limited.args(["-c", &script, crate::MINERAL]).current_dir(&folder);
        assert!(!limited.output().unwrap().status.success());
        mineral_in(folder.path(), "suite .").says(0, &["Wrote"]);
    }
}
