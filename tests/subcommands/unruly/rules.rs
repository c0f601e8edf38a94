//! What `judge` says of the rules, and does with cases that break them.

use super::{judged, trial};
use crate::mistakes::on_learner;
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
    judged_with("--tests . --rules 2933", &files)
        .says(0, &["hook      skipped: throw 1", &needs("18500"), &needs("free"), "1 case: 1 AC."]);
    judged_with("--tests . --rules 18500", &files).says(0, &[&needs("free"), "2 cases: 2 AC."]);
    judged_with("--tests hook.in --rules 2933", &files)
        .fails(&["no case keeps rules 2933", &needs("18500")]);
}

#[test]
fn with_no_rules_given_every_case_is_run() {
    judged_with("--tests .", &[("hook.in", HOOK)])
        .says(0, &["Also ran 1 case that only --rules 18500 would count.", "2 cases: 2 AC."]);

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("plain.in"), "2 1 x x 1 1").unwrap();
    let tried = |words, mistake| on_learner(folder.path(), words, mistake);
    tried("stress --rules 18500 --seed 1 --out .", "lowest-cell").says(1, &["wa-1.in"]);
    tried("judge --tests .", "lowest-cell")
        .says(2, &["wa-1   WA", "outside 2933", "2 cases: 1 AC, 1 WA."])
        .remarks(&["such as wa-1", "--rules 18500 or --rules free", "--rules 2933 to skip"]);
    tried("judge --tests . --rules 2933", "lowest-cell").says(0, &["1 case: 1 AC."]);
    tried("judge --tests . --rules 18500 --brief", "lowest-cell").says(1, &["1 WA"]);
    tried("judge --tests .", "never-falls").says(1, &["The first to fail is plain."]);
}
