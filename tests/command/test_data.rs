//! `validate`, `gen` and `suite`.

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
    let closed = crate::command("validate hook").current_dir(&folder).stdout(writer).status();
    assert_eq!(closed.unwrap().code(), Some(1));
}

#[test]
fn gen_prints_the_seed_that_repeats_it() {
    let first = mineral("gen --rules 18500", "");
    let again = mineral(&format!("gen --rules 18500 --{}", first.err), "");
    assert_eq!((&again.out, again.err.as_str()), (&first.out, ""));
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
        assert_eq!((puzzle(&read("in")), read("ans")), (case.clone(), expected(&case)));
    }

    let mine = folder.path().join("05-miss-uses-a-turn.out");
    fs::write(&mine, "mine").unwrap();
    mineral_in(folder.path(), "suite .").fails(&["already exists"]);
    assert_eq!(
        (fs::read_to_string(mine).unwrap().as_str(), folder.path().read_dir().unwrap().count()),
        ("mine", 2)
    );
}
