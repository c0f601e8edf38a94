//! The one-file submission, built as a judge builds it.

use crate::common::{expected, random_puzzle};
use crate::programs::{bundle_source, compile};
use crate::{command, run};
use mineral::Rules;
use mineral::generate::Request;
use std::process::Command;

fn check(rustc: &str, edition: &str) {
    let source = bundle_source();
    assert!(source.len() <= 64_000, "{} bytes", source.len());
    let text = str::from_utf8(&source).unwrap();
    for unwanted in ["assert", "dead_code", "submission", "admit", "Isa", "witness"] {
        assert!(!text.contains(unwanted), "it has `{unwanted}`");
    }
    let program = compile(rustc, edition, &format!("bundle_{edition}"), &source);

    let generated = (0..150).map(|seed| Request::new(Rules::P18500).generate(seed).unwrap());
    let spaces = ["\n", "\r\n", " ", "\t \n\n", "\x0B\x0C\r"].into_iter().cycle();
    for (puzzle, space) in
        generated.chain((0..150).map(|seed| random_puzzle(seed, 129))).zip(spaces)
    {
        let input = format!("{space}{}", puzzle.to_string().trim_end().replace(['\n', ' '], space));
        assert_eq!(
            run(&mut Command::new(&program), &input).says(0, &[]).out,
            expected(&puzzle),
            "on\n{puzzle}"
        );
    }
    for malformed in ["", "0 0 0", "2 2 xx x 1 1", "1 2 xo 1 1", "1 1 x 1 2"] {
        assert_eq!(
            run(&mut Command::new(&program), malformed).says(1, &[]).remarks(&["expected"]).out,
            ""
        );
    }
    run(command("judge --rules free --").arg(&program), "").says(0, &[]);
    run(command("stress --rules 18500 --seed 1 --cases 200 --").arg(&program), "")
        .says(0, &["200 cases passed"]);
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
