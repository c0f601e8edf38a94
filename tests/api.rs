//! The library's conventions: constructors, conversions and the standard traits.

use mineral::bitvec::prelude::*;
use mineral::generate::{Request, Shape};
use mineral::{Cave, Col, Engine, Game, Puzzle, Row, Rules, Side, Size, naive};
use std::collections::HashSet;

fn generated(shape: Shape, rows: usize, cols: usize, throws: usize) -> Puzzle {
    Request::new(Rules::Free).shape(shape).rows(rows).cols(cols).throws(throws).generate(1).unwrap()
}

fn columns(cave: &Cave) -> Vec<BitVec<u64>> {
    (0..cave.size().cols).map(|col| cave.column(Col(col)).to_bitvec()).collect()
}

#[test]
fn a_new_cave_is_empty_and_within_the_limits() {
    let cave = Cave::new(Size { rows: 65, cols: 2 }).unwrap();
    assert_eq!(cave.minerals(), 0);
    assert_eq!(cave.to_string(), "..\n".repeat(65));
    for (rows, cols) in [(0, 1), (1, 0), (1_000_001, 1), (40_000, 40_000), (usize::MAX, 2)] {
        assert!(Cave::new(Size { rows, cols }).is_err(), "{rows}x{cols}");
    }
}

#[test]
fn from_columns_is_the_inverse_of_to_bitvec() {
    for rows in [1, 63, 64, 65, 128, 200] {
        let puzzle = generated(Shape::Rain, rows, 9, 0);
        assert_eq!(&Cave::from_columns(&columns(puzzle.cave())).unwrap(), puzzle.cave());
    }
}

#[test]
fn columns_may_be_slices_at_any_offset_and_of_any_layout() {
    let cave = generated(Shape::Rain, 150, 5, 0).cave().clone();
    let wide = columns(&cave);
    let narrow: Vec<BitVec<u8, Msb0>> =
        wide.iter().map(|column| column.iter().by_vals().collect()).collect();
    assert_eq!(Cave::from_columns(&narrow).unwrap(), cave);

    for start in 0..70 {
        let slices: Vec<_> = wide.iter().map(|column| &column[start..start + 70]).collect();
        let size = Size { rows: 70, cols: 5 };
        let window = Cave::from_fn(size, |row, col| cave.get(Row(row.0 + start), col)).unwrap();
        assert_eq!(Cave::from_columns(&slices).unwrap(), window);
    }
}

#[test]
fn columns_that_make_no_cave_are_refused() {
    let refusal = |columns: &[BitVec]| Cave::from_columns(columns).unwrap_err().to_string();
    assert_eq!(
        refusal(&[bitvec![1, 0], bitvec![1, 0], bitvec![1]]),
        "the column at index 2 has length 1, but the first has length 2"
    );
    assert!(refusal(&[]).ends_with("not 0x0"));
    assert!(refusal(&[bitvec![]]).ends_with("not 0x1"));
}

#[test]
fn equal_caves_hash_alike_however_they_were_made() {
    let puzzle = generated(Shape::Porous, 70, 9, 50);
    let played = puzzle.answer();
    let mut caves = vec![played.clone(); 20];
    caves.push(played.to_string().parse().unwrap());
    caves.push(played.without_floating());
    caves.push(Cave::from_columns(&columns(&played)).unwrap());
    caves.push(Cave::from_fn(played.size(), |row, col| played.get(row, col)).unwrap());
    let mut distinct: HashSet<Cave> = caves.into_iter().collect();
    assert_eq!(distinct.len(), 1);
    assert!(distinct.insert(puzzle.cave().clone()));
}

#[test]
fn puzzles_that_differ_only_in_their_throws_are_distinct_keys() {
    let puzzle = generated(Shape::Maze, 10, 10, 5);
    let reread: Puzzle = puzzle.to_string().parse().unwrap();
    assert_eq!(HashSet::from([puzzle.opening(4), reread, puzzle]).len(), 2);
}

#[test]
fn a_puzzle_prints_any_number_of_heights_on_one_line() {
    let cave = Cave::new(Size { rows: 12_000, cols: 1 }).unwrap();
    for count in [0, 1, 1023, 1024, 1025, 2048, 12_000] {
        let puzzle = Puzzle::new(cave.clone(), (0..count).map(Row).collect()).unwrap();
        let mut expected = format!("12000 1\n{}{count}\n", ".\n".repeat(12_000));
        if count > 0 {
            let heights: Vec<String> = (1..=count).map(|height| height.to_string()).collect();
            expected += &(heights.join(" ") + "\n");
        }
        assert_eq!(puzzle.to_string(), expected);

        let mut written = vec![];
        puzzle.write_to(&mut written).unwrap();
        assert_eq!(written, expected.as_bytes());
    }
}

#[test]
fn a_writer_that_fails_gives_its_own_error() {
    let puzzle = generated(Shape::Solid, 200, 200, 5000);
    for room in [0, 20_000, puzzle.to_string().len() - 1] {
        let error = puzzle.write_to(&mut vec![0; room][..]).unwrap_err();
        assert_eq!(error.kind(), std::io::ErrorKind::WriteZero);
    }
}

#[test]
fn the_sides_alternate_whether_a_stick_hits_or_not() {
    let mut game = Game::new("x.x\nxxx".parse().unwrap());
    assert_eq!(game.next_side(), Side::Left);
    assert_eq!(game.throw(Row(9)).side, Side::Left);
    assert_eq!(game.next_side(), Side::Right);
    game.throw_all(&[Row(1), Row(0), Row(9)]);
    assert_eq!(game.next_side(), Side::Left);
    assert_eq!(game.into_cave().to_string(), "...\nxxx\n");
}

#[test]
fn a_copy_of_a_game_plays_on_as_the_original_does() {
    for &shape in Shape::ALL {
        let puzzle = generated(shape, 70, 140, 40);
        let mut original = Game::new(puzzle.cave().clone());
        let mut copy = original.clone();
        for &row in puzzle.throws() {
            assert_eq!(copy.throw(row), original.throw(row), "{shape}");
            copy = copy.clone();
        }
        assert_eq!(copy.into_cave(), puzzle.answer(), "{shape}");
    }
}

#[test]
fn an_engine_parses_from_its_name() {
    for (engine, name) in [(Engine::Bitset, "bitset"), (Engine::Naive, "naive")] {
        assert_eq!(engine.to_string(), name);
        assert_eq!(name.parse::<Engine>().unwrap(), engine);
    }
    let error = "fast\x1b".parse::<Engine>().unwrap_err();
    assert_eq!(error.to_string(), r#"the engine is bitset or naive, not "fast\u{1b}""#);
}

#[test]
fn an_outcome_prints_in_words() {
    let cases = [
        (". x", 1, "from the left at height 2, misses;\nnothing falls"),
        ("x x x", 0, "from the left at height 1, breaks column 1;\na cluster of 2 falls 1 row"),
        (
            "x.. xxx x.. x..",
            2,
            "from the left at height 3, breaks column 1;\n\
             one cluster of 2 falls 2 rows, and another of 1 falls 1 row",
        ),
        ("x.x.x .....", 0, "from the left at height 1, misses;\n3 clusters fall"),
    ];
    for (rows, row, words) in cases {
        let cave: Cave = rows.replace(' ', "\n").parse().unwrap();
        assert_eq!(Game::new(cave.clone()).throw(Row(row)).to_string(), words);
        assert_eq!(naive::Game::new(cave).throw(Row(row)).to_string(), words);
    }

    let mut game = Game::new("xx".parse().unwrap());
    game.throw(Row(0));
    let words = "from the right at height 1, breaks column 2;\nnothing falls";
    assert_eq!(game.throw(Row(0)).to_string(), words);
}
