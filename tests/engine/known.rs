//! Answers worked out from the rules, which both engines must give.

use crate::common::compare::engines_agree;
use crate::common::puzzle;
use mineral::{Cave, Col, Engine, Game, Puzzle, Row, Side, Size, solve, solve_stream};

/// A name, a puzzle on one line, and the rows of its answer.
pub const CASES: &[(&str, &str, &str)] = &[
    ("the last foot", "2 1  x x  1  1", ". x"),
    ("a lone floor cell", "2 2  x. xx  1  1", ".. xx"),
    ("falling twice", "3 1  x x x  2  1 1", ". . x"),
    ("a miss uses up a turn", "2 2  .. xx  2  2 1", ".. x."),
    ("no throws", "2 1  x .  0", "x ."),
    ("floating, and a miss", "2 1  x .  1  1", ". x"),
    ("floating, and hit where it is drawn", "2 2  xx ..  1  2", ".. .x"),
    ("corners do not join", "3 3  xx. x.x x.x  1  3", "... x.x xxx"),
    ("sliding past", "5 3  xx. x.. x.x x.x x.x  1  5", "... x.. x.x x.x xxx"),
    ("from below the hit", "4 3  .xx xxx x.x ..x  1  3", ".xx .xx ..x x.x"),
    ("held by a loop", "3 3  xxx x.x x.x  1  2", "xxx ..x x.x"),
    ("a cluster on one below it", "4 2  xx .x xx x.  1  2", ".. xx .x xx"),
    ("a tall cave", "6 3  xxx x.x .xx .x. .x. .x.  1  6", ".xx ..x .xx .x. .x. xx."),
    ("two, unequally far", "4 2  x. xx x. x.  1  3", ".. x. x. xx"),
    ("two, one onto the other", "5 2  xx x. xx x. x.  1  3", ".. xx x. x. xx"),
    (
        "two, the lower stopping the upper",
        "6 3  xxx x.. xx. x.. xx. xx.  1  4",
        "... xxx x.. xx. xx. xx.",
    ),
    ("three floating in a stack", "6 1  x . x . x .  1  1", ". . . x x x"),
    (
        "a ring around a speck",
        "6 5  xxxxx x...x x.x.x x...x xxxxx .....  1  1",
        "..... xxxxx x...x x...x x.x.x xxxxx",
    ),
    (
        "a hook",
        "7 5  xxx.. x.... x.xxx xx..x .xx.x ..xxx ...x.  1  2",
        "..... xxx.. x.xxx x...x xx..x .xxxx ...x.",
    ),
    (
        "interlocked",
        "7 5  xxx.. x.... x.xxx x...x xxx.x ....x ..xxx  1  1",
        "..... xxx.. x.xxx x...x x...x xxx.x ...xx",
    ),
];

#[test]
fn both_engines_give_the_known_answers() {
    for (name, input, rows) in CASES {
        let expected = rows.replace(' ', "\n") + "\n";
        assert_eq!(solve(input).unwrap(), expected, "{name}");
        for engine in [Engine::Bitset, Engine::Naive] {
            let solution = solve_stream(input.as_bytes(), engine).unwrap();
            assert_eq!(solution.cave.to_string(), expected, "{name}, {engine:?}");
        }
    }
}

#[test]
fn a_throw_reports_the_hit_and_each_fall() {
    let mut game = Game::new(puzzle("5 2  xx .x xx .x .x  0").cave().clone());
    let miss = game.throw(Row(5));
    assert_eq!((miss.side, miss.hit, miss.falls.len()), (Side::Left, None, 0));
    let hit = game.throw(Row(2));
    assert_eq!((hit.side, hit.row, hit.hit), (Side::Right, Row(2), Some(Col(1))));
    let falls: Vec<_> =
        hit.falls.iter().map(|f| (f.distance(), f.minerals(), f.cells().collect())).collect();
    let upper = vec![(Row(4), Col(0)), (Row(3), Col(1)), (Row(4), Col(1))];
    assert_eq!(falls, [(2, 1, vec![(Row(2), Col(0))]), (1, 3, upper)]);
    assert_eq!(game.throw(Row(usize::MAX)).hit, None);
}

#[test]
fn input_outside_the_promises_gets_one_warning() {
    for (input, warnings) in [
        ("2 1  x x  1  1", vec![]),
        ("2 1  x .  0", vec!["Floating"]),
        ("5 1  x . x . .  2  1 1", vec!["Floating"]),
        ("4 3  .x. xxx .x. .x.  3  3 4 3", vec![]),
        ("6 2  .x xx .x xx .x .x  4  1 4 6 2", vec!["SeveralClusters { throw: 2 }"]),
    ] {
        for engine in [Engine::Bitset, Engine::Naive] {
            let given = solve_stream(input.as_bytes(), engine).unwrap().warnings;
            assert_eq!(format!("{given:?}"), format!("[{}]", warnings.concat()), "{input}");
        }
    }
}

#[test]
fn a_column_is_a_bitset_from_the_floor_up() {
    let size = Size { rows: 130, cols: 2 };
    let cave =
        Cave::from_fn(size, |row, col| col == Col(1) && [0, 64, 129].contains(&row.0)).unwrap();
    let column = cave.column(Col(1));
    assert!(column.words().eq([1, 1, 2]));
    assert!(column.minerals().eq([Row(0), Row(64), Row(129)]));
    assert!(column.to_bitvec().iter_ones().eq([0, 64, 129]));
    assert_eq!((column.to_bitvec().len(), cave.minerals()), (130, 3));
    assert!(!cave.get(Row(0), Col(5)) && !cave.get(Row(500), Col(1)));
}

#[test]
fn impossible_caves_and_throws_are_refused() {
    for (rows, cols) in [(0, 1), (1, 0), (1_000_001, 1), (40_000, 40_000), (usize::MAX, usize::MAX)]
    {
        assert!(Cave::from_fn(Size { rows, cols }, |_, _| true).is_err());
    }
    let error = Puzzle::new(puzzle("1 1 x 0").cave().clone(), vec![Row(0), Row(1)]).unwrap_err();
    assert_eq!(error.to_string(), "throw 2 is above a cave of 1x1");
}

/// A loose bar that ends just short of the slot between two prongs of a standing fork.
#[test]
fn a_corridor_does_not_go_on_through_air() {
    for (bar, prongs) in (2..12).flat_map(|bar| (7..11).map(move |prongs| (bar, prongs))) {
        let pole = bar + prongs + 1;
        let cave = Cave::from_fn(Size { rows: 6, cols: pole + 1 }, |Row(y), Col(x)| match y {
            _ if x == pole || x == 0 && y < 4 => true,
            3 => x <= bar,
            2 | 4 => x > bar,
            _ => false,
        });
        let case = Puzzle::new(cave.unwrap(), vec![Row(3)]).unwrap();
        assert_eq!(engines_agree(&case).falls, 1);
    }
}

/// A hit where three sides meet: a small arch above, a pillar ahead, and a long snake below.
/// Any of them may stand or hang, so the races between them end in every order.
#[test]
fn three_sides_stand_or_fall_in_every_combination() {
    for feet in 1..8 {
        let cave = Cave::from_fn(Size { rows: 36, cols: 45 }, |Row(y), Col(x)| match (y, x) {
            (0, _) => [44, 42, 0]
                .iter()
                .enumerate()
                .any(|(side, &foot)| x == foot && feet >> side & 1 == 1),
            (_, 44) | (35, 40..) | (32.., 40) | (33, 41) | (..=33, 42) => true,
            (..=31, ..=40) => y % 2 == 1 || x == [0, 40][y / 2 % 2],
            _ => false,
        });
        let case = Puzzle::new(cave.unwrap(), vec![Row(33)]).unwrap();
        let falls = Game::new(case.cave().clone()).throw(Row(33)).falls;
        assert_eq!(falls.len() as u32, 3 - u32::count_ones(feet), "{case}");
        engines_agree(&case);
    }
}
