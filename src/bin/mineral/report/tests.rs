//! Diagnosis and layout together, with a function in place of the program.

#[allow(dead_code)]
#[path = "../../../../tests/programs/learner.rs"]
mod learner;
#[path = "../../../../tests/programs/stepper.rs"]
mod stepper;

use super::cause::CAUSES;
use super::diagnosis::Diagnosis;
use super::layout::Layout;
use crate::judging::{Failure, Run, Stop};
use crate::subprocess::{Ending, Finished};
use mineral::generate::Request;
use mineral::stress::counterexample;
use mineral::{Puzzle, Rules, solve};
use std::panic::{RefUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

fn text(failure: &Failure, diagnosis: &Diagnosis) -> String {
    let answer = failure.puzzle.answer().to_string();
    let layout = Layout {
        failure,
        answer: answer.as_bytes(),
        origin: None,
        remark: None,
        diagnosis,
        hint: None,
    };
    anstream::adapter::strip_str(&layout.text(|| "It is saved.".into())).to_string()
}

fn diagnose(failure: &Failure, program: impl Fn(&Puzzle) -> Run) -> String {
    let mut diagnosis =
        Diagnosis::at_a_glance(failure, failure.puzzle.answer().to_string().as_bytes());
    diagnosis.deepen(failure, Rules::P18500, &|puzzle| Ok(program(puzzle))).unwrap();
    text(failure, &diagnosis)
}

fn report(seed: u64, solver: impl Fn(&str) -> String + RefUnwindSafe) -> String {
    let program = |puzzle: &Puzzle| match catch_unwind(|| solver(&puzzle.to_string())) {
        Ok(output) => Run::printing(&output, puzzle),
        Err(_) => crash(),
    };
    let puzzle = counterexample(Rules::P18500, seed, 2000, &solver).unwrap();
    diagnose(&Failure { run: program(&puzzle), puzzle }, program)
}

fn crash() -> Run {
    let ending = Ending::Failed { status: String::new(), fault: None };
    Run::judged(Finished { ending, ..Finished::default() }, b"")
}

/// Under five seeds, the report has a symptom or a crash, and names this cause or none.
fn names(cause: Option<&str>, solve: fn(&str, &str) -> String, mistake: &str) {
    for seed in 1..=5 {
        let report = report(seed, |input| solve(input, mistake));
        let named =
            report.split_once("Likely cause (").and_then(|(_, rest)| rest.split(')').next());
        assert_eq!(named, cause, "{mistake}, seed {seed}:{report}");
        assert!(report.contains("\nSymptom: ") || report.contains("\nRE: "), "{report}");
        assert!(cause.is_none() || report.contains("goes wrong at throw"), "{report}");
    }
}

#[test]
fn each_cause_is_named() {
    for cause in CAUSES {
        let mistake = match cause.name {
            "full-height-fall" => "full-height-vanishes",
            "stale-state" => "stale-marks",
            name => name,
        };
        names(Some(cause.name), learner::solve, mistake);
    }
}

#[test]
fn causes_are_named_in_a_program_that_is_written_otherwise() {
    let causes = "cells-fall-alone self-block overwrite falls-twice rows-cols-mixed full-height-fall lone-floor-cell stale-state";
    causes.split(' ').for_each(|cause| names(Some(cause), stepper::solve, cause));
}

#[test]
fn other_mistakes_get_no_cause() {
    let mistakes = "loses-last-column never-falls always-right three-rows";
    mistakes.split(' ').for_each(|mistake| names(None, learner::solve, mistake));
}

/// Each is mended by one of the changes, or looks like one of the rules.
#[test]
fn mistakes_that_resemble_a_cause_get_none() {
    let mistakes = "top-wraps skips-top-row skips-right-edge always-left no-fall-from-right no-fall-at-floor no-late-fall fall-keeps-turn leaves-a-trail";
    mistakes.split(' ').for_each(|mistake| names(None, stepper::solve, mistake));
}

#[test]
fn a_search_for_a_cause_that_is_cut_short_says_so() {
    let solver = |input: &str| learner::solve(input, "one-row");
    let program = |puzzle: &Puzzle| Run::printing(&solver(&puzzle.to_string()), puzzle);
    let puzzle = counterexample(Rules::P18500, 1, 2000, solver).unwrap();
    let (failure, runs) = (Failure { run: program(&puzzle), puzzle }, AtomicUsize::new(0));
    let slow = |puzzle: &Puzzle| {
        anyhow::ensure!(runs.fetch_add(1, Relaxed) < 8, Stop::OutOfTime);
        Ok(program(puzzle))
    };
    let mut diagnosis = Diagnosis::default();
    diagnosis.deepen(&failure, Rules::P18500, &slow).unwrap();
    let report = text(&failure, &diagnosis);
    assert!(report.contains("\nThe search for a cause ran out of time.\n"), "{report}");
}

#[test]
fn a_fault_that_needs_many_throws_gets_a_fact() {
    let report = report(1, |input| learner::solve(input, "last-throw"));
    assert!(report.contains("\nIt is right when this throw comes first"), "{report}");
}

#[test]
fn a_fault_that_needs_no_hit_blames_no_throw() {
    let report = report(1, |input| learner::solve(input, "loses-last-column"));
    assert!(!report.contains("at throw") && !report.contains("It is right"), "{report}");
}

#[test]
fn a_fault_of_format_blames_no_throw() {
    for (from, to, symptom) in
        [("\n", "", "no line ends"), (".", ". ", "spaces between"), ("x", "X", "has `X`")]
    {
        let report = report(1, |input| solve(input).unwrap().replace(from, to));
        assert!(report.contains(symptom), "{report}");
        assert!(!report.contains("at throw"), "{report}");
    }
}

#[test]
fn output_that_ignores_the_input_blames_no_throw() {
    for output in ["", "x\n", "..\nxx\n"] {
        let report = report(1, |_| output.into());
        assert!(!report.contains("at throw"), "{report}");
    }
}

#[test]
fn a_timeout_blames_no_throw_and_a_crash_leads_with_its_error() {
    let puzzle: Puzzle = "3 1  x x x  1  1".parse().unwrap();
    let failing_by = |ending: Ending| {
        let process = Finished { ending, errors: "IndexError".into(), ..Finished::default() };
        let failure = Failure { puzzle: puzzle.clone(), run: Run::judged(process, b"") };
        diagnose(&failure, |other| Run::printing(&other.answer().to_string(), other))
    };
    assert!(!failing_by(Ending::OutOfTime(Default::default())).contains("at throw"));
    let crash = failing_by(Ending::Failed { status: "exit status: 1".into(), fault: None });
    assert!(
        crash.split_once("| IndexError").unwrap().1.contains("Input:")
            && crash.contains("at throw 1 of 1")
    );
}

#[test]
fn a_crash_at_every_fall_is_blamed_on_the_throw() {
    let crashes = |puzzle: &Puzzle| {
        let mut game = mineral::Game::new(puzzle.cave().clone());
        match puzzle.throws().iter().any(|&row| !game.throw(row).falls.is_empty()) {
            true => crash(),
            false => Run::printing(&puzzle.answer().to_string(), puzzle),
        }
    };
    for input in ["2 1  x x  1  1", "3 3  xxx .x. .x.  1  2"] {
        let puzzle = input.parse().unwrap();
        let report = diagnose(&Failure { run: crashes(&puzzle), puzzle }, crashes);
        assert!(report.contains("at throw 1"), "{report}");
    }
}

#[test]
fn any_report_fits_the_screen() {
    for seed in 0..60 {
        let puzzle = Request::new(Rules::P18500).generate(seed).unwrap();
        let noise = (0..200).map(|line| "y".repeat(line) + "\n").collect::<String>();
        let idle = |puzzle: &Puzzle| match seed % 2 {
            0 => Run::printing(&learner::solve(&puzzle.to_string(), "right-first"), puzzle),
            _ => Run::printing(&noise, puzzle),
        };
        let mut run = idle(&puzzle);
        run.process.errors = noise.clone().into();
        let report = diagnose(&Failure { puzzle, run }, idle);
        assert!(
            report.lines().count() <= 58 && report.lines().all(|line| line.chars().count() <= 80),
            "{report}"
        );
    }
}
