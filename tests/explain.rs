//! The explainer, with functions in place of programs.

#[allow(dead_code)]
#[path = "programs/learner.rs"]
mod learner;
#[path = "programs/stepper.rs"]
mod stepper;

use mineral::generate::Request;
use mineral::internals::explain::{
    Attempt, Budget, CAUSES, Diagnosis, Ending, Failure, Layout, Throw, same_answer,
};
use mineral::internals::stress::small_cases;
use mineral::stress::shrink;
use mineral::{Puzzle, Rules, solve};
use std::panic::{RefUnwindSafe, catch_unwind};
use std::time::Duration;

/// Gives a solver the whole survey, as if it were quick to start.
const WHOLE: Budget = Budget { usual: Duration::from_secs(600), most: Duration::from_secs(600) };
/// Gives a solver as little of the survey as it would get if it were slow to start.
const SHORT: Budget = Budget { usual: Duration::ZERO, ..WHOLE };

trait Solver: Fn(&str) -> String + RefUnwindSafe {}
impl<T: Fn(&str) -> String + RefUnwindSafe> Solver for T {}

fn printing(output: &str, puzzle: &Puzzle) -> Attempt {
    let is_right = same_answer(output.as_bytes(), puzzle.answer().to_string().as_bytes());
    let ending = if is_right { Ending::RightAnswer } else { Ending::WrongAnswer };
    Attempt { ending, output: output.into(), time: Duration::ZERO }
}

fn crash() -> Attempt {
    Attempt { ending: Ending::Crash, output: vec![], time: Duration::ZERO }
}

fn run(solver: &impl Solver, puzzle: &Puzzle) -> Attempt {
    match catch_unwind(|| solver(&puzzle.to_string())) {
        Ok(output) => printing(&output, puzzle),
        Err(_) => crash(),
    }
}

/// A shrunk failure. Seed 1 looks in the suite first, as a search does. The other seeds go straight
/// to random puzzles, to find failures of their own.
fn failure(seed: u64, solver: &impl Solver) -> Failure {
    let fixed = small_cases(Rules::P18500).into_iter().filter(|_| seed == 1).map(|(_, case)| case);
    let random = (0..20_000).map(|number| {
        let request = Request::new(Rules::P18500).rows(2 + number % 11).cols(1 + number % 7);
        request.throws(1 + number % 10).generate(seed << 32 | number as u64).unwrap()
    });
    let found = fixed.chain(random).find(|case| !run(solver, case).passed()).unwrap();
    let ending = run(solver, &found).ending;
    let puzzle = shrink(found, Rules::P18500, |puzzle| run(solver, puzzle).ending == ending);
    Failure { attempt: run(solver, &puzzle), puzzle }
}

fn diagnosis(failure: &Failure, program: impl Fn(&Puzzle) -> Attempt, budget: Budget) -> Diagnosis {
    let mut diagnosis = Diagnosis::at_a_glance(failure, &failure.puzzle.answer());
    let Ok(()) = diagnosis.deepen(&program, failure, Rules::P18500, budget);
    diagnosis
}

fn surveyed(failure: &Failure, solver: &impl Solver, budget: Budget) -> Diagnosis {
    diagnosis(failure, |puzzle| run(solver, puzzle), budget)
}

/// The report, with as many lines of the solver's messages as it has room for.
fn text(failure: &Failure, diagnosis: &Diagnosis) -> String {
    let layout = Layout {
        title: "failure",
        failure,
        expected: &failure.puzzle.answer(),
        origin: &failure.puzzle,
        remarks: &[],
        messages: &|lines| "a message\n".repeat(lines),
        diagnosis,
        hints: &[],
        highlight: |_, text| text.into(),
    };
    layout.text(|| "The input is saved.\n".into())
}

fn diagnose(failure: &Failure, program: impl Fn(&Puzzle) -> Attempt) -> String {
    text(failure, &diagnosis(failure, program, WHOLE))
}

fn report(seed: u64, solver: impl Solver) -> String {
    diagnose(&failure(seed, &solver), |puzzle| run(&solver, puzzle))
}

/// Under five seeds, the report has a symptom or a crash, and names this cause or none.
fn names(cause: Option<&str>, solve: fn(&str, &str) -> String, mistake: &str) {
    for seed in 1..=5 {
        let report = report(seed, |input: &str| solve(input, mistake));
        let named =
            report.split_once("Likely cause (").and_then(|(_, rest)| rest.split(')').next());
        assert_eq!(named, cause, "{mistake}, seed {seed}:{report}");
        assert!(
            report.contains("\nSymptom: ") || report.contains("\nIt printed nothing."),
            "{report}"
        );
        assert!(cause.is_none() || report.contains("goes wrong at throw"), "{report}");
    }
    let solver = |input: &str| solve(input, mistake);
    let if_slow = surveyed(&failure(1, &solver), &solver, SHORT).cause;
    assert_eq!(if_slow.map(|cause| cause.name), cause, "{mistake}");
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
    names(Some("lone-floor-cell"), stepper::solve, "start-untested");
}

#[test]
fn other_mistakes_get_no_cause() {
    let mistakes = "loses-last-column never-falls always-right three-rows";
    mistakes.split(' ').for_each(|mistake| names(None, learner::solve, mistake));
}

/// Each shares a cause's fact, or looks like one of the rules.
#[test]
fn mistakes_that_resemble_a_cause_get_none() {
    let mistakes = "top-wraps skips-top-row skips-right-edge always-left no-fall-from-right no-fall-at-floor no-late-fall no-fall-when-lanky fall-keeps-turn leaves-a-trail";
    mistakes.split(' ').for_each(|mistake| names(None, stepper::solve, mistake));
}

#[test]
fn a_search_for_a_cause_that_is_cut_short_says_so() {
    let solver = |input: &str| learner::solve(input, "one-row");
    let failure = failure(1, &solver);
    let report =
        text(&failure, &surveyed(&failure, &solver, Budget { most: Duration::ZERO, ..WHOLE }));
    assert!(report.contains("\nThe search for a cause ran out of time.\n"), "{report}");
}

#[test]
fn a_condition_is_told_with_its_counts() {
    for (mistake, condition) in [
        ("skips-first-column", "the stick comes from the right and the hit is in the first column"),
        ("always-left", "the stick comes from the right and the stick's row has several minerals"),
        ("air-holds", "what falls hangs one row above the floor"),
        ("needs-a-floor", "all the mineral falls"),
        ("no-fall-from-right", "the stick comes from the right and something falls"),
    ] {
        for seed in 1..=5 {
            let report =
                report(seed, |input: &str| stepper::solve(input, mistake)).replace('\n', " ");
            let counts =
                report.split_once(&format!("It fails when {condition}: ")).expect(&report).1;
            let words: Vec<_> = counts.split(' ').collect();
            assert_eq!((words[0], words[6]), (words[2], "0"), "{report}");
            assert!(!report.contains("Likely cause"), "{report}");
        }
        let solver = |input: &str| stepper::solve(input, mistake);
        let if_slow = surveyed(&failure(1, &solver), &solver, SHORT).condition;
        assert!(if_slow.expect(mistake).to_string().contains(condition), "{mistake}");
    }
}

/// Whatever condition is told, it also parts throws that the survey has not seen, in longer games.
#[test]
fn a_condition_holds_beyond_its_table() {
    let mistakes = "top-wraps skips-top-row skips-right-edge always-left no-fall-at-floor no-late-fall
        fall-keeps-turn leaves-a-trail rows-cols-mixed full-height-fall lone-floor-cell start-untested
        stale-state";
    let mut told = 0;
    for (mistake, budget) in
        mistakes.split_whitespace().flat_map(|name| [WHOLE, SHORT].map(|budget| (name, budget)))
    {
        let solver = |input: &str| stepper::solve(input, mistake);
        let found = surveyed(&failure(1, &solver), &solver, budget);
        let Some(condition) = found.condition else { continue };
        let (mut failures, mut exceptions) = (0, 0);
        for seed in 5000..6000 {
            let request =
                Request::new(Rules::P18500).rows(2 + seed % 7).cols(2 + seed % 6).throws(8);
            for throw in Throw::each_of(request.generate(seed as u64).unwrap()) {
                let fails = !run(&solver, &throw.puzzle).passed();
                exceptions += usize::from(fails != condition.is_met_by(&throw));
                failures += usize::from(fails);
                if fails {
                    break;
                }
            }
        }
        assert!(5 * exceptions <= failures, "{mistake}: {condition} {exceptions} of {failures}");
        told += 1;
    }
    assert!(told >= 6, "{told}");
}

#[test]
fn a_fault_of_long_games_is_told_as_that_or_not_at_all() {
    for least in [3, 4, 5, 9] {
        let solver = |input: &str| {
            let is_long = input.parse::<Puzzle>().unwrap().throws().len() >= least;
            if is_long { String::new() } else { solve(input).unwrap() }
        };
        let report = report(1, solver);
        let is_told = report.contains("It fails when the throw is the third or later: ");
        assert_eq!((is_told, report.contains("It fails ")), (least == 3, least == 3), "{report}");
    }
}

#[test]
fn a_condition_that_holds_only_for_three_throws_is_not_told() {
    // After two falls the sticks are on their right sides again.
    let report = report(1, |input: &str| stepper::solve(input, "fall-keeps-turn"));
    assert!(report.contains("Symptom: ") && !report.contains("It fails "), "{report}");
}

#[test]
fn a_program_that_nearly_always_fails_is_not_told_that_first_throws_do() {
    let report = report(1, |input: &str| solve(input).unwrap().replace('x', "."));
    assert!(!report.contains("It fails when"), "{report}");
    let one_line = self::report(1, |input: &str| solve(input).unwrap().replace('\n', ""));
    assert!(one_line.contains("It fails unless the cave has one row: "), "{one_line}");
}

#[test]
fn a_side_that_depends_on_n_is_blamed_on_no_throw_and_no_state() {
    for mistake in ["side-by-count", "side-by-countdown"] {
        let solver = |input: &str| stepper::solve(input, mistake);
        let puzzle = "2 2  .. xx  2  1 2".parse().unwrap();
        let report = diagnose(&Failure { attempt: run(&solver, &puzzle), puzzle }, |puzzle| {
            run(&solver, puzzle)
        });
        assert!(!report.contains("at throw"), "{report}");
        names(None, stepper::solve, mistake);
    }
}

#[test]
fn upside_down_is_claimed_only_of_a_program_that_always_is() {
    let flipped = |input: &str| solve(input).unwrap().lines().rev().collect::<Vec<_>>().join("\n");
    assert!(report(1, flipped).contains("Symptom: the cave is printed upside down"));
    let by_chance =
        |input: &str| if input.starts_with("2 1") { flipped(input) } else { solve(input).unwrap() };
    let puzzle = "2 1  x x  1  2".parse().unwrap();
    let failure = Failure { attempt: run(&by_chance, &puzzle), puzzle };
    let report = diagnose(&failure, |puzzle| run(&by_chance, puzzle));
    assert!(report.contains("Symptom: ") && !report.contains("upside down"), "{report}");
}

#[test]
fn a_fault_that_needs_no_hit_blames_no_throw() {
    let report = report(1, |input: &str| learner::solve(input, "loses-last-column"));
    assert!(!report.contains("at throw"), "{report}");
}

#[test]
fn a_fault_of_format_blames_no_throw() {
    for (from, to, symptom) in
        [("\n", "", "no line ends"), (".", ". ", "spaces between"), ("x", "X", "has `X`")]
    {
        let report = report(1, |input: &str| solve(input).unwrap().replace(from, to));
        assert!(report.contains(symptom), "{report}");
        assert!(!report.contains("at throw"), "{report}");
    }
}

#[test]
fn output_that_ignores_the_input_blames_no_throw() {
    for output in ["", "x\n", "..\nxx\n"] {
        let report = report(1, |_: &str| output.into());
        assert!(!report.contains("at throw"), "{report}");
    }
}

#[test]
fn a_crash_leads_with_its_error() {
    let failure = Failure { puzzle: "3 1  x x x  1  1".parse().unwrap(), attempt: crash() };
    let report = diagnose(&failure, |other| printing(&other.answer().to_string(), other));
    assert!(report.split_once("a message").unwrap().1.contains("Input:"), "{report}");
    assert!(report.contains("at throw 1 of 1"), "{report}");
}

#[test]
fn a_crash_at_every_fall_is_blamed_on_the_throw() {
    let crashes = |puzzle: &Puzzle| {
        let mut game = mineral::Game::new(puzzle.cave().clone());
        if puzzle.throws().iter().any(|&row| !game.throw(row).falls.is_empty()) {
            crash()
        } else {
            printing(&puzzle.answer().to_string(), puzzle)
        }
    };
    for input in ["2 1  x x  1  1", "3 3  xxx .x. .x.  1  2"] {
        let puzzle = input.parse().unwrap();
        let report = diagnose(&Failure { attempt: crashes(&puzzle), puzzle }, crashes);
        assert!(report.contains("at throw 1"), "{report}");
    }
}

#[test]
fn any_report_fits_the_screen() {
    for seed in 0..30 {
        let puzzle = Request::new(Rules::P18500).generate(seed).unwrap();
        let noise = (0..200).map(|line| "y".repeat(line) + "\n").collect::<String>();
        let idle = |puzzle: &Puzzle| match seed % 2 {
            0 => printing(&learner::solve(&puzzle.to_string(), "right-first"), puzzle),
            _ => printing(&noise, puzzle),
        };
        let report = diagnose(&Failure { attempt: idle(&puzzle), puzzle }, idle);
        assert!(
            report.lines().count() <= 58 && report.lines().all(|line| line.chars().count() <= 80),
            "{report}"
        );
    }
}
