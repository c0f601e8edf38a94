//! What `judge` says of the rules, and does with cases that break them.

use super::{judged, trial};
use crate::{Ran, run};
use std::fs;

const HOOK: &str = "7 5  xxx.. x.... x.xxx x...x xxx.x ..xxx ....x  1 2";
const FLOATING: &str = "2 1  x .  1 1";

/// A right program, in a folder with the usual `case.in` and these files.
fn judged_with(options: &str, files: &[(&str, &str)]) -> Ran {
    let (mut judge, folder) = trial(&format!("judge {options}"), "right");
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    run(&mut judge, "")
}

#[test]
fn the_summary_names_the_rules() {
    judged("", "right").says(0, &["under rules 2933"]).remarks(&["put --rules 18500 before"]);
    let other = judged("--rules 18500", "right");
    assert!(!other.says(0, &["under rules 18500"]).err.contains("--rules"));
}

#[test]
fn the_summary_counts_the_answers_used() {
    let two = "1 2\nxx\n1\n1\n\nAnswer:\n.x\n\n1 1\nx\n1\n1\n";
    judged_with("--tests .", &[("case.out", ".\nx\n"), ("two.txt", two)])
        .says(0, &["with 2 answers used.\n3 cases: 3 AC."]);
}

#[test]
fn a_case_outside_the_rules_is_skipped_and_counted() {
    let files = [("hook.in", HOOK), ("floating.in", FLOATING)];
    let needs = |rules| format!("Skipped 1 case that --rules {rules} would run.");
    judged_with("--tests .", &files)
        .says(0, &["hook      skipped: throw 1", &needs("18500"), &needs("free"), "1 case: 1 AC."]);
    judged_with("--tests . --rules 18500", &files).says(0, &[&needs("free"), "2 cases: 2 AC."]);
    judged_with("--tests hook.in", &files).fails(&["no case keeps rules 2933", &needs("18500")]);
}
