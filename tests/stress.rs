//! `mineral::stress`, on solvers in this process.

#[allow(dead_code)]
#[path = "programs/learner.rs"]
mod learner;

use mineral::stress::{
    assert_solves, case, counterexample, fuzz, limit_cases, shrink, shrink_in_batches,
};
use mineral::{Col, Fall, Game, Puzzle, Row, Rules, solve};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};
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
fn mistakes_in_rare_falls_are_found_before_any_large_case() {
    let first: Vec<_> = (0..32).map(|number| case(Rules::P2933, 1, number)).collect();
    assert!(first.iter().all(|case| cells(case) < 50 && Rules::P2933.check(case).is_ok()));
    assert!(first.iter().any(fails("self-block")) && first.iter().any(fails("falls-twice")));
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

fn message(test: impl FnOnce() + std::panic::UnwindSafe) -> String {
    *std::panic::catch_unwind(test).unwrap_err().downcast().unwrap()
}

#[test]
fn a_failure_shows_the_input_and_both_caves() {
    let idle = |input: &str| input.parse::<Puzzle>().unwrap().cave().to_string();
    let report =
        "the solver's answer is wrong\n\nInput:\n1 1\nx\n1\n1\n\nExpected:\n.\n\nActual:\nx\n";
    assert_eq!(message(|| assert_solves(Rules::P2933, idle)), report);
    assert_eq!(message(|| fuzz(Rules::P2933, &[255; 40], idle)), report);
}

#[test]
fn a_panic_is_told_by_its_own_message_and_place() {
    let report = message(|| assert_solves(Rules::P2933, |input| learner::solve(input, "heaviest")));
    assert!(report.starts_with("the solver panicked at tests"), "{report}");
    assert!(report.contains("learner.rs:") && report.contains("\nthe queue is full\n"), "{report}");
    assert!(report.contains("\nExpected:\n") && !report.contains("Actual:"), "{report}");
}

#[test]
fn one_assertion_tells_the_two_problems_apart() {
    let solver = |input: &str| learner::solve(input, "lowest-cell");
    assert_solves(Rules::P2933, solver);
    assert!(message(|| assert_solves(Rules::P18500, solver)).contains("Input:\n7 5\n"));
}

fn decoded(rules: Rules, bytes: &[u8]) -> Puzzle {
    let given = Cell::new(None);
    fuzz(rules, bytes, |input| {
        given.set(input.parse().ok());
        solve(input).unwrap()
    });
    given.take().unwrap()
}

/// From none to 4,096 of them, as often short as long, and with as many zeros as a fuzzer's have.
fn random_bytes(seed: u64) -> Vec<u8> {
    let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut bytes = vec![0; random.random_range(0..=1 << (seed % 13))];
    random.fill_bytes(&mut bytes);
    bytes
        .iter_mut()
        .skip(30)
        .filter(|_| random.random_ratio(seed as u32 % 4, 4))
        .for_each(|byte| *byte = 0);
    bytes
}

#[test]
fn any_bytes_keep_the_rules_and_some_reach_the_limits() {
    for rules in [Rules::P2933, Rules::P18500] {
        let puzzles: Vec<_> = (0..1000).map(|seed| decoded(rules, &random_bytes(seed))).collect();
        puzzles.iter().for_each(|puzzle| assert_eq!(rules.check(puzzle), Ok(()), "{puzzle}"));
        assert!(puzzles.iter().any(|p| cells(p) == 100 * 100 && p.throws().len() == 100));
    }
}

#[test]
fn under_free_600_bytes_make_large_caves_in_which_things_happen() {
    let inputs = (0..4000).map(random_bytes);
    let puzzles = inputs.map(|bytes| decoded(Rules::Free, &bytes[..bytes.len().min(600)]));
    let mut seen = [0; 5];
    for puzzle in puzzles {
        let (size, mut game) = (puzzle.cave().size(), Game::new(puzzle.cave().clone()));
        let floats = game.floating();
        let outcomes: Vec<_> = puzzle.throws().iter().map(|&row| game.throw(row)).collect();
        // The first throw drops what was drawn floating, which proves nothing of the others.
        let falls = || outcomes[1..].iter().flat_map(|outcome| &outcome.falls);
        let has = |fall: &Fall, y| fall.cells().any(|(row, _)| row == Row(y));
        let across = |edge| falls().any(|fall| has(fall, edge - 1) && has(fall, edge));
        let several = outcomes[1..].iter().any(|outcome| outcome.falls.len() > 1);
        let large = size.rows.min(size.cols) > 128;
        let [a, b, c, d] = [floats, several, across(64), across(128)].map(|event| event && large);
        let events = [a, b, c, d, falls().any(|fall| fall.distance() > 64)];
        seen.iter_mut().zip(events).for_each(|(count, event)| *count += usize::from(event));
    }
    assert!(seen.iter().all(|&count| count >= 3), "{seen:?}");
}

#[test]
fn a_flipped_bit_mostly_changes_a_few_cells() {
    let few_change = |&seed: &u64| {
        let mut bytes = random_bytes(13 * seed + 8);
        let before = decoded(Rules::P18500, &bytes);
        let at = seed as usize % bytes.len().max(1);
        bytes.get_mut(at).into_iter().for_each(|byte| *byte ^= 1 << (seed % 8));
        let after = decoded(Rules::P18500, &bytes);
        let all = (0..100).flat_map(|y| (0..100).map(move |x| (Row(y), Col(x))));
        all.filter(|&(y, x)| before.cave().get(y, x) != after.cave().get(y, x)).count() <= 4
    };
    let count = (0..200).filter(few_change).count();
    assert!(count >= 160, "{count}");
}
