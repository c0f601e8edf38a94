//! `mineral::stress`, on solvers in this process.

#[allow(dead_code)]
#[path = "programs/learner.rs"]
mod learner;

use mineral::stress::{case, counterexample, limit_cases, shrink, shrink_in_batches};
use mineral::{Puzzle, Rules, solve};
use std::cell::Cell;

fn cells(puzzle: &Puzzle) -> usize {
    puzzle.cave().size().rows * puzzle.cave().size().cols
}

fn fails(mistake: &str) -> impl Fn(&Puzzle) -> bool {
    move |puzzle| {
        let output = std::panic::catch_unwind(|| learner::solve(&puzzle.to_string(), mistake));
        output.ok() != Some(puzzle.answer().to_string())
    }
}

#[test]
fn a_right_solver_gets_just_its_cases() {
    let calls = Cell::new(0);
    let padded = |input: &str| {
        calls.set(calls.get() + 1);
        solve(input).unwrap().replace('\n', " \r\n")
    };
    assert_eq!((counterexample(Rules::P18500, 1, 90, padded), calls.get()), (None, 90));
}

#[test]
fn a_wrong_answer_or_a_panic_comes_back_small() {
    let wrong = |input: &str| learner::solve(input, "three-rows");
    let panics =
        |input: &str| Some(wrong(input)).filter(|output| *output == solve(input).unwrap()).unwrap();
    for seed in 0..5 {
        let found = counterexample(Rules::P2933, seed, 1000, wrong).unwrap();
        assert!(cells(&found) <= 10 && fails("three-rows")(&found), "{found}");
        assert_eq!(Rules::P2933.check(&found), Ok(()));
        assert_eq!(counterexample(Rules::P2933, seed, 1000, panics), Some(found));
    }
}

#[test]
fn a_hook_shrinks_in_few_runs() {
    for seed in 1..=8 {
        let mut cases = (0..).map(|number| case(Rules::P18500, seed, number));
        let (found, mut runs) = (cases.find(fails("lowest-cell")).unwrap(), 0);
        let smallest = shrink(found, Rules::P18500, |puzzle| {
            runs += 1;
            fails("lowest-cell")(puzzle)
        });
        assert!(cells(&smallest) <= 35 && runs < 230, "{runs} runs for\n{smallest}");
    }
}

#[test]
fn only_new_smaller_puzzles_within_the_rules_are_tried() {
    let (found, mut tried) = (case(Rules::P2933, 1, 39), vec![]);
    let smallest = shrink(found.clone(), Rules::P2933, |puzzle| {
        assert!(Rules::P2933.check(puzzle).is_ok() && cells(puzzle) <= cells(&found));
        assert!(!tried.contains(puzzle), "{puzzle}");
        tried.push(puzzle.clone());
        puzzle.cave().minerals() >= 7 && puzzle.throws().len() >= 3
    });
    assert_eq!((cells(&smallest), smallest.throws().len()), (7, 3));
    assert_eq!(shrink(found.clone(), Rules::P2933, |_| false), found);
}

#[test]
fn batches_change_no_result_and_an_error_stops_them() {
    let fails = fails("corners-join");
    let found = (40..).map(|number| case(Rules::P2933, 1, number)).find(&fails).unwrap();
    let in_batches = |batch| {
        let first = |batch: &[Puzzle]| Ok::<_, ()>(batch.iter().position(&fails));
        shrink_in_batches(found.clone(), Rules::P2933, batch, first)
    };
    assert_eq!([in_batches(2), in_batches(7)], [in_batches(1), in_batches(1)]);
    assert_eq!(shrink_in_batches(found.clone(), Rules::P2933, 1, |_| Err("stop")), Err("stop"));
}

#[test]
fn the_cases_at_the_limits_catch_mistakes_at_the_limits() {
    let cases = limit_cases(Rules::P2933);
    assert!(cases.iter().all(|case| Rules::P2933.check(case).is_ok()));
    for mistake in
        ["last-row", "last-column", "last-throw", "longest-fall", "heaviest", "most-clusters"]
    {
        assert!(cases.iter().any(fails(mistake)), "{mistake}");
    }
}
