//! The validator, the generator and the suite.

mod common;

use common::puzzle;
use mineral::generate::{Request, Shape, suite};
use mineral::{Game, Puzzle, Rules, Size, Violation};

const ALL_RULES: [Rules; 3] = [Rules::P2933, Rules::P18500, Rules::Free];

fn has_fall(puzzle: &Puzzle) -> bool {
    let mut game = Game::new(puzzle.cave().clone());
    puzzle.throws().iter().any(|&row| !game.throw(row).falls.is_empty())
}

fn has_hook(puzzle: &Puzzle) -> bool {
    matches!(Rules::P2933.check(puzzle), Err(Violation::Hook { .. }))
}

#[test]
fn each_promise_is_checked() {
    let both = |text: &str| {
        let verdicts = ALL_RULES.map(|rules| rules.check(&puzzle(text)));
        assert_eq!((verdicts[0], verdicts[2]), (verdicts[1], Ok(())));
        verdicts[0].map_or_else(|violation| violation.to_string(), |()| "valid".into())
    };
    for (text, verdict) in [
        (format!("1 100 {} 100 {}", "x".repeat(100), "1 ".repeat(100)), "valid"),
        (format!("1 101 {} 1 1", "x".repeat(101)), "the cave is 1x101,"),
        (format!("101 1 {} 1 1", "x ".repeat(101)), "the cave is 101x1,"),
        ("1 1 x 0".into(), "there are 0 throws,"),
        (format!("1 1 x 101 {}", "1 ".repeat(101)), "there are 101 throws,"),
        ("2 3  ..x x..  1  2".into(), "the mineral at height 2, column 3 floats"),
        ("4 2  .. .x xx .x  2  4 2".into(), "throw 2 drops two clusters"),
    ] {
        assert!(both(&text).starts_with(verdict), "{}", both(&text));
    }
}

#[test]
fn a_hook_is_a_landing_with_no_lowest_cell_supported() {
    let hook = puzzle("7 5  xxx.. x.... x.xxx x...x xxx.x ..xxx ....x  1  2");
    assert!(matches!(Rules::P2933.check(&hook), Err(Violation::Hook { throw: 1, .. })));
    assert_eq!(Rules::P18500.check(&hook), Ok(()));
    // The same landing, with the underside also on the floor, or on mineral.
    assert!(!has_hook(&puzzle("6 5  xxx.. x.... x.xxx x...x xxx.x ..xxx  1  1")));
    assert!(!has_hook(&puzzle("7 5  xxx.. x.... x.xxx x...x xxx.x ..xxx x...x  1  2")));
}

#[test]
fn seeds_alone_give_valid_and_eventful_puzzles() {
    for rules in ALL_RULES {
        let puzzles: Vec<_> =
            (0..200).map(|seed| Request::new(rules).generate(seed).unwrap()).collect();
        let count = |property: &dyn Fn(&Puzzle) -> bool| {
            puzzles.iter().filter(|puzzle| property(puzzle)).count()
        };
        let (falls, hooks) = (count(&has_fall), count(&has_hook));
        println!("{rules}: {falls} with a fall, {hooks} with a hook");
        assert_eq!(count(&|puzzle| rules.check(puzzle).is_ok()), 200);
        assert!(falls >= 150 && (rules != Rules::P18500 || hooks >= 20));

        let limit = if rules == Rules::Free { 300 } else { 100 };
        for measure in [
            |p: &Puzzle| p.cave().size().rows,
            |p: &Puzzle| p.cave().size().cols,
            |p: &Puzzle| p.throws().len(),
        ] {
            let measures = puzzles.iter().map(measure);
            assert_eq!((measures.clone().min(), measures.max()), (Some(1), Some(limit)));
        }
    }
}

#[test]
fn every_shape_fits_every_small_size() {
    for (&shape, rows) in
        Shape::ALL.iter().flat_map(|shape| (1..=12).map(move |rows| (shape, rows)))
    {
        for (cols, rules) in (1..=12).flat_map(|cols| ALL_RULES.map(|rules| (cols, rules))) {
            let possible = match shape {
                Shape::Hooks => rules != Rules::P2933 && rows >= 7 && cols >= 5,
                Shape::Rain => rules == Rules::Free,
                _ => true,
            };
            let generated =
                Request::new(rules).shape(shape).rows(rows).cols(cols).throws(5).generate(3);
            assert_eq!(generated.is_ok(), possible, "{shape} {rows}x{cols} {rules}");
            let Ok(puzzle) = generated else { continue };
            assert_eq!((puzzle.cave().size(), puzzle.throws().len()), (Size { rows, cols }, 5));
            assert_eq!(rules.check(&puzzle), Ok(()));
            assert!(shape != Shape::Hooks || has_hook(&puzzle), "{puzzle}");
        }
    }
}

#[test]
fn impossible_requests_say_why() {
    let (judge, free) = (Request::new(Rules::P2933), Request::new(Rules::Free));
    for (request, reason) in [
        (judge.rows(200), "rules 2933 allow 1 to 100 rows, not 200"),
        (judge.throws(0), "rules 2933 allow 1 to 100 throws, not 0"),
        (judge.shape(Shape::Hooks), "2933 allows no hook"),
        (free.shape(Shape::Hooks).rows(2).cols(2), "at least 7 rows and 5 columns"),
        (free.cols(0), "1 to 1000000 rows and columns"),
        (free.rows(100_000).cols(100_000), "2^30"),
        (free.throws(usize::MAX), "limit of 100000000"),
    ] {
        let error = request.generate(0).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}

#[test]
fn each_suite_keeps_its_rules_and_spans_its_sizes() {
    for rules in ALL_RULES {
        let cases = suite(rules);
        assert!(cases.is_sorted_by(|a, b| a.0 < b.0));
        assert!(cases.iter().all(|(_, puzzle)| rules.check(puzzle).is_ok()));
        assert_eq!(cases.iter().any(|(_, puzzle)| has_hook(puzzle)), rules != Rules::P2933);
        let limit = if rules == Rules::Free { 300 } else { 100 };
        let measures =
            |(_, puzzle): &(String, Puzzle)| (puzzle.cave().size(), puzzle.throws().len());
        assert_eq!(measures(&cases[0]), (Size { rows: 1, cols: 1 }, 1));
        assert_eq!(measures(cases.last().unwrap()), (Size { rows: limit, cols: limit }, limit));
    }
}

#[test]
fn the_suite_has_every_shape_and_the_cases_that_chance_misses() {
    let names: String = suite(Rules::Free).into_iter().map(|(name, _)| name + " ").collect();
    for shape in Shape::ALL {
        assert!(names.contains(&format!("-{shape}-100x100 ")));
    }
    assert!(names.contains("-middle-arm ") && names.contains("-misses-at-width-100 "), "{names}");
}

/// These hashes are of what release 0.1.0 prints: a change that moves one must be undone.
#[test]
fn a_named_shape_and_a_seed_give_one_puzzle_in_every_release() {
    let text =
        |request: Request, seed| request.generate(seed).map_or(String::new(), |p| p.to_string());
    let free = Request::new(Rules::Free);
    for (name, hash) in [
        ("solid", 3_633_908_691),
        ("porous", 4_040_688_007),
        ("vines", 1_610_253_501),
        ("maze", 3_750_036_196),
        ("snake", 2_869_072_636),
        ("twins", 3_596_379_729),
        ("zigzag", 2_698_837_685),
        ("diagonals", 3_831_409_184),
        ("spiral", 544_572_458),
        ("lattice", 2_229_005_172),
        ("slab", 1_834_711_940),
        ("block", 24_946_123),
        ("cliff", 356_199_077),
        ("shelves", 1_694_102_270),
        ("comb", 4_092_325_535),
        ("rings", 155_502_910),
        ("pillars", 3_602_171_618),
        ("hooks", 3_545_769_645),
        ("rain", 179_029_354),
        ("cage", 559_234_074),
        ("arch", 2_306_623_962),
    ] {
        let shape: Shape = name.parse().unwrap();
        let open = |rules| (0..4).map(move |seed| text(Request::new(rules).shape(shape), seed));
        let sized = text(free.shape(shape).rows(70).cols(41), u64::MAX);
        let all: String = ALL_RULES.into_iter().flat_map(open).chain([sized]).collect();
        assert_eq!(common::fingerprint(all.as_bytes()), hash, "{name}");
    }
    // Past the sizes up to which throws are aimed.
    let large = [(70, 9, 2500), (1, 140_000, 9), (3, 99_000, 200)].map(|(rows, cols, throws)| {
        text(free.shape(Shape::Porous).rows(rows).cols(cols).throws(throws), 1)
    });
    assert_eq!(common::fingerprint(large.concat().as_bytes()), 1_425_360_088);
}
