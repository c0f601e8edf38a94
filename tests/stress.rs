//! `mineral::stress`, on solvers in this process.

#[allow(dead_code)]
#[path = "programs/learner.rs"]
mod learner;

use mineral::internals::explain::CAUSES;
use mineral::internals::stress::{Cases, large_cases, shrink_in_batches, small_cases};
use mineral::stress::{assert_solves, counterexample, fuzz, shrink};
use mineral::{Fall, Game, Puzzle, Row, Rules, solve};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, RngExt, SeedableRng};
use std::cell::{Cell, RefCell};

fn cells(puzzle: &Puzzle) -> usize {
    puzzle.cave().size().rows * puzzle.cave().size().cols
}

/// The random cases of a search, which come after the fixed ones.
fn random_cases(rules: Rules, seed: u64) -> impl Iterator<Item = Puzzle> {
    let cases = Cases::new(rules, seed);
    (0..).map(move |number| cases.random(number))
}

/// The practice program's switch for a cause.
fn mistake_for(cause: &str) -> &str {
    match cause {
        "full-height-fall" => "full-height-vanishes",
        "stale-state" => "stale-marks",
        name => name,
    }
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
fn a_search_starts_with_the_small_cases_and_they_catch_every_known_mistake() {
    let small: Vec<_> = small_cases(Rules::P18500).into_iter().map(|(_, case)| case).collect();
    assert!(small.len() < 100 && small.iter().all(|case| cells(case) < 50));
    for seed in [0, 1, u64::MAX] {
        let cases = Cases::new(Rules::P18500, seed);
        assert!(small.iter().cloned().eq((0..small.len()).map(|number| cases.get(number))));
    }
    for cause in CAUSES {
        assert!(small.iter().any(fails(mistake_for(cause.name))), "{}", cause.name);
    }
}

#[test]
fn random_cases_keep_their_rules() {
    for rules in [Rules::P2933, Rules::P18500] {
        for case in random_cases(rules, 7).take(700) {
            assert_eq!(rules.check(&case), Ok(()), "{case}");
        }
    }
}

#[test]
fn a_unit_test_mostly_crosses_the_edge_of_a_word() {
    let sizes = RefCell::new(vec![]);
    assert_solves(Rules::P2933, |input| {
        let puzzle: Puzzle = input.parse().unwrap();
        assert_eq!(Rules::P2933.check(&puzzle), Ok(()));
        sizes.borrow_mut().push(puzzle.cave().size());
        puzzle.answer().to_string()
    });
    let sizes = sizes.take();
    let tall = sizes.iter().filter(|size| size.rows > 64).count();
    let wide = sizes.iter().filter(|size| size.cols > 64).count();
    assert!(3 * tall > sizes.len() && 10 * wide > sizes.len(), "{tall} {wide} {}", sizes.len());
}

#[test]
fn each_known_mistake_gets_its_cause_on_one_screen() {
    for cause in CAUSES {
        let solver = |input: &str| learner::solve(input, mistake_for(cause.name));
        let report = message(|| assert_solves(Rules::P18500, solver));
        assert!(report.contains(&format!("\nLikely cause ({}):", cause.name)), "{report}");
        assert!(report.lines().count() <= 66, "{report}");
    }
}

#[test]
fn extra_text_is_a_symptom_and_no_throw_is_blamed() {
    let chatty = |input: &str| format!("Case #1\n{}", solve(input).unwrap());
    let report = message(|| assert_solves(Rules::P2933, chatty));
    assert!(report.contains("\nSymptom: it printed extra text besides the cave"), "{report}");
    assert!(!report.contains("at throw") && !report.contains("It fails "), "{report}");
}

/// The solver has a known mistake, but only in a game with a throw at height 64.
#[test]
fn a_fault_at_the_edge_of_a_word_gets_no_false_cause() {
    let solver = |input: &str| {
        let puzzle: Puzzle = input.parse().unwrap();
        let is_at_the_edge = puzzle.throws().contains(&Row(63));
        learner::solve(input, if is_at_the_edge { "one-row" } else { "none" })
    };
    let report = message(|| assert_solves(Rules::P2933, solver));
    assert!(
        report.contains("seems to need its height") && report.contains("Symptom: "),
        "{report}"
    );
    assert!(!report.contains("Likely cause") && !report.contains("It fails when"), "{report}");
    assert!(report.lines().count() <= 66, "{report}");
}

#[test]
fn a_hook_shrinks_in_few_runs() {
    for seed in 1..=8 {
        let mut cases = random_cases(Rules::P18500, seed);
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
    let found = random_cases(Rules::P2933, 1).find(|case| case.throws().len() == 100).unwrap();
    let mut tried = vec![];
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
    let found = random_cases(Rules::P2933, 1).find(&fails).unwrap();
    let in_batches = |batch| {
        let first = |batch: &[Puzzle]| Ok::<_, ()>(batch.iter().position(&fails));
        shrink_in_batches(found.clone(), Rules::P2933, batch, first)
    };
    assert_eq!([in_batches(2), in_batches(7)], [in_batches(1), in_batches(1)]);
    assert_eq!(shrink_in_batches(found.clone(), Rules::P2933, 1, |_| Err("stop")), Err("stop"));
}

#[test]
fn the_cases_at_the_limits_catch_mistakes_at_the_limits() {
    let cases: Vec<_> = large_cases(Rules::P2933).into_iter().map(|(_, case)| case).collect();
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
fn a_failure_shows_the_input_both_caves_and_the_throw() {
    let idle = |input: &str| input.parse::<Puzzle>().unwrap().cave().to_string();
    let report = "\
the solver differs from the reference on 1x1 with 1 throw

Input:
1 1
x
1
1

     expected   actual   difference
  1  .          x        +
  + mineral that should not be there   - mineral that is missing

It first goes wrong at throw 1 of 1,
from the left at height 1, breaks column 1;
nothing falls.
     before   after   yours
  1  *        .       +
  > < the stick   * the mineral that breaks   o what falls

Symptom: no mineral broke, but the stick hits height 1, column 1.
It fails when the stick hits: ";
    let asserted = message(|| assert_solves(Rules::P2933, idle));
    assert!(asserted.starts_with(report), "{asserted}");
    // Only the first line differs, which says what the input was shrunk from.
    let fuzzed = message(|| fuzz(Rules::P2933, &[3; 40], idle));
    assert_eq!(fuzzed.split_once("\nInput").unwrap().1, asserted.split_once("\nInput").unwrap().1);
}

#[test]
fn a_large_failure_fits_70_lines_and_keeps_its_input() {
    for mistake in ["last-row", "last-column", "last-throw", "longest-fall", "heaviest"] {
        let report = message(|| assert_solves(Rules::P2933, |text| learner::solve(text, mistake)));
        assert!(report.lines().count() <= 66 && report.contains("goes wrong at throw"), "{report}");
        let shown: Puzzle = report.split_once("\nInput").unwrap().1.parse().unwrap();
        assert!(fails(mistake)(&shown), "{report}");
    }
}

#[test]
fn a_panic_is_told_by_its_own_message_and_place_as_text() {
    let report = message(|| assert_solves(Rules::P2933, |_| panic!("{}", "full\x1B\n".repeat(99))));
    assert!(report.contains("\nIt panicked at tests") && report.contains("stress.rs:"), "{report}");
    assert!(report.contains("\nfull\\u{1b}\n") && report.lines().count() <= 66, "{report}");
}

#[test]
fn one_assertion_tells_the_two_problems_apart() {
    let solver = |input: &str| learner::solve(input, "lowest-cell");
    assert_solves(Rules::P2933, solver);
    assert!(message(|| assert_solves(Rules::P18500, solver)).contains("Input:\n7 5\n"));
}

/// Those that `fuzz` gives to a solver for random bytes.
fn decoded(rules: Rules, count: u64) -> Vec<Puzzle> {
    let given = RefCell::new(vec![]);
    for seed in 0..count {
        let random = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut bytes = vec![0; random.random_range(0..120)];
        random.fill_bytes(&mut bytes);
        fuzz(rules, &bytes, |input| {
            given.borrow_mut().push(input.parse().unwrap());
            solve(input).unwrap()
        });
    }
    given.take()
}

#[test]
fn any_bytes_keep_the_rules_and_some_reach_hooks_and_the_limits() {
    let puzzles = decoded(Rules::P2933, 2000);
    for puzzle in &puzzles {
        assert_eq!(Rules::P2933.check(puzzle), Ok(()), "{puzzle}");
    }
    let puzzles = decoded(Rules::P18500, 20_000);
    for puzzle in &puzzles {
        assert_eq!(Rules::P18500.check(puzzle), Ok(()), "{puzzle}");
    }
    assert!(puzzles.iter().any(|puzzle| cells(puzzle) == 100 * 100));
    for mistake in ["lowest-cell", "last-row", "last-column", "last-throw"] {
        assert!(puzzles.iter().any(fails(mistake)), "{mistake}");
    }
}

#[test]
fn under_free_the_work_is_bounded_and_rare_things_happen() {
    let mut seen = [0; 6];
    for puzzle in decoded(Rules::Free, 20_000) {
        assert!(cells(&puzzle) * puzzle.throws().len() <= 40_000);
        let (size, mut game) = (puzzle.cave().size(), Game::new(puzzle.cave().clone()));
        let floats = game.floating();
        let outcomes: Vec<_> = puzzle.throws().iter().map(|&row| game.throw(row)).collect();
        // The first throw drops what was drawn floating, which proves nothing of the others.
        let falls = || outcomes[1..].iter().flat_map(|outcome| &outcome.falls);
        let has = |fall: &Fall, y| fall.cells().any(|(row, _)| row == Row(y));
        let across = |edge| falls().any(|fall| has(fall, edge - 1) && has(fall, edge));
        let events = [
            floats,
            outcomes[1..].iter().any(|outcome| outcome.falls.len() > 1),
            across(64),
            across(128),
            falls().any(|fall| fall.distance() > 64),
            falls().count() > 0 && size.cols > 128 && size.rows > 64,
        ];
        seen.iter_mut().zip(events).for_each(|(count, event)| *count += usize::from(event));
    }
    assert!(seen.iter().all(|&count| count >= 3), "{seen:?}");
}
