//! Diagnosis and layout together, with a function in place of the program.

#[allow(dead_code)]
#[path = "../../../../tests/programs/learner.rs"]
mod learner;

use super::diagnosis::Diagnosis;
use super::layout::Layout;
use crate::run::{Ending, Finished};
use crate::trial::{Failure, Run};
use mineral::generate::Request;
use mineral::stress::counterexample;
use mineral::{Puzzle, Rules, solve};

fn text(failure: &Failure, diagnosis: &Diagnosis) -> String {
    let answer = failure.puzzle.answer().to_string();
    let layout =
        Layout { failure, answer: answer.as_bytes(), origin: None, remark: None, diagnosis };
    anstream::adapter::strip_str(&layout.text(|| "It is saved.".into())).to_string()
}

fn diagnose(failure: &Failure, program: impl Fn(&Puzzle) -> Run) -> String {
    let mut diagnosis =
        Diagnosis::at_a_glance(failure, failure.puzzle.answer().to_string().as_bytes());
    diagnosis.deepen(failure, Rules::P18500, &|puzzle| Ok(program(puzzle))).unwrap();
    text(failure, &diagnosis)
}

fn report(seed: u64, solver: impl Fn(&str) -> String) -> String {
    let program = |puzzle: &Puzzle| Run::printing(&solver(&puzzle.to_string()), puzzle);
    let puzzle = counterexample(Rules::P18500, seed, 2000, &solver).unwrap();
    diagnose(&Failure { run: program(&puzzle), puzzle }, program)
}

#[test]
fn each_cause_is_named() {
    let causes = "lowest-cell bottom-row one-row corners-join only-if-split only-above miss-keeps-turn right-first heights-from-top";
    for (mistake, seed) in causes.split(' ').flat_map(|cause| [(cause, 1), (cause, 2)]) {
        let report = report(seed, |input| learner::solve(input, mistake));
        for wanted in
            ["\nSymptom: ", &format!("\nLikely cause ({mistake}): "), "goes wrong at throw"]
        {
            assert!(report.contains(wanted), "{mistake}:{report}");
        }
    }
}

#[test]
fn other_mistakes_get_a_symptom_and_no_cause() {
    let mistakes = "loses-last-column never-falls always-right three-rows stale-marks lone-floor-cell full-height-vanishes rows-cols-mixed";
    for (mistake, seed) in mistakes.split(' ').flat_map(|mistake| [(mistake, 1), (mistake, 2)]) {
        let report = report(seed, |input| learner::solve(input, mistake));
        assert!(
            report.contains("\nSymptom: ") && !report.contains("Likely cause"),
            "{mistake}:{report}"
        );
        assert_eq!(
            report.contains("goes wrong at throw"),
            mistake != "loses-last-column",
            "{report}"
        );
    }
}

#[test]
fn a_fault_of_format_blames_no_throw() {
    for (from, to, symptom) in
        [("\n", "", "no line ends"), (".", ". ", "spaces between"), ("x", "X", "has `X`")]
    {
        let report = report(1, |input| solve(input).unwrap().replace(from, to));
        assert!(report.contains(symptom), "{report}");
        assert!(!report.contains("at throw") && !report.contains("standard input"), "{report}");
    }
}

#[test]
fn output_that_ignores_the_input_is_asked_about() {
    for output in ["", "x\n", "..\nxx\n"] {
        let report = report(1, |_| output.into());
        assert!(
            ["freopen", "input.txt", "-DONLINE_JUDGE"].iter().all(|hint| report.contains(hint)),
            "{report}"
        );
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
        let mut run = Run::printing(&puzzle.answer().to_string(), puzzle);
        if puzzle.throws().iter().any(|&row| !game.throw(row).falls.is_empty()) {
            let ending = Ending::Failed { status: String::new(), fault: None };
            run = Run::judged(Finished { ending, ..Finished::default() }, b"");
        }
        run
    };
    for input in ["2 1  x x  1  1", "3 3  xxx .x. .x.  1  2"] {
        let puzzle = input.parse().unwrap();
        let report = diagnose(&Failure { run: crashes(&puzzle), puzzle }, crashes);
        assert!(report.contains("at throw 1") && !report.contains("standard input"), "{report}");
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
