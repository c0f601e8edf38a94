//! The one-file submission, built as a judge builds it.

use crate::common::{expected, random_puzzle};
use crate::programs::{bundle_source, compile};
use crate::{command, run};
use mineral::Rules;
use mineral::generate::Request;
use std::process::Command;

fn check(rustc: &str, edition: &str) {
    let program = compile(rustc, edition, &format!("bundle_{edition}"), &bundle_source());

    let generated = (0..50).map(|seed| Request::new(Rules::P18500).generate(seed).unwrap());
    let spaces = ["\n", "\r\n", " ", "\t \n\n", "\x0B\x0C\r"].into_iter().cycle();
    for (puzzle, space) in generated.chain((0..50).map(|seed| random_puzzle(seed, 100))).zip(spaces)
    {
        let input = format!("{space}{}", puzzle.to_string().trim_end().replace(['\n', ' '], space));
        assert_eq!(
            run(&mut Command::new(&program), &input).says(0, &[]).out,
            expected(&puzzle),
            "on\n{puzzle}"
        );
    }
    for (input, cause) in [
        ("", "R from 1 to 100"),
        ("0 0 0", "R from 1 to 100, found `0`"),
        ("101 1", "R from 1 to 100, found `101`"),
        ("1 101", "C from 1 to 100, found `101`"),
        ("2 2 xx x 1 1", "2 of `.` or `x` in row 2"),
        ("1 2 xxx 1 1", "in row 1"),
        ("1 2 xo 1 1", "in row 1"),
        ("1 1 x x 1 1", "N from 0"),
        ("1 1 x 2 1", "a height from 1 to 1"),
        ("1 1 x 1 2", "a height from 1 to 1, found `2`"),
        ("1 1 x 1 \x1b", "found `"),
    ] {
        let ran = run(&mut Command::new(&program), input);
        assert!(ran.says(1, &[]).remarks(&[cause]).out.is_empty() && !ran.err.contains('\x1b'));
    }
    run(command("judge --rules 18500 --").arg(&program), "").says(0, &[]);
}

#[test]
fn it_is_the_source_file_byte_for_byte() {
    assert_eq!(bundle_source(), include_bytes!("../../src/submission.rs"));
}

#[test]
fn out_writes_the_same_bytes_to_a_new_file() {
    let folder = tempfile::tempdir().unwrap();
    crate::mineral_in(folder.path(), "bundle --out Main.rs").says(0, &["Wrote Main.rs"]);
    crate::mineral_in(folder.path(), "bundle --out Main.rs").fails(&["already exists"]);
    assert_eq!(std::fs::read(folder.path().join("Main.rs")).unwrap(), bundle_source());
}

#[test]
fn on_current_rust() {
    check("rustc", "2024");
}

#[test]
#[ignore = "needs OLD_RUSTC, the path of Rust 1.63"]
fn on_old_rust() {
    let rustc = std::env::var("OLD_RUSTC").expect("OLD_RUSTC is set");
    check(&rustc, "2018");
    check(&rustc, "2021");
}
