//! Laws of the game, checked on the bitset engine without the naive one's help.

use crate::common::compare::PrintOnPanic;
use crate::common::{mirrored, random_puzzle};
use mineral::generate::Request;
use mineral::{Cave, Col, Game, Puzzle, Row, Rules, Size};

fn for_each_puzzle(check: impl Fn(&Puzzle)) {
    let generated =
        (0..100).map(|seed| Request::new(Rules::P18500).throws(20).generate(seed).unwrap());
    for puzzle in (0..300).map(|seed| random_puzzle(seed, 129)).chain(generated) {
        let _guard = PrintOnPanic(&puzzle);
        check(&puzzle);
    }
}

fn taller(cave: &Cave, extra: usize) -> Cave {
    let size = Size { rows: cave.size().rows + extra, ..cave.size() };
    Cave::from_fn(size, |row, col| cave.get(row, col)).unwrap()
}

#[test]
fn a_hit_removes_exactly_one_mineral() {
    for_each_puzzle(|puzzle| {
        let mut game = Game::new(puzzle.cave().clone());
        for &row in puzzle.throws() {
            let before = game.cave().minerals();
            let in_the_way =
                (0..puzzle.cave().size().cols).any(|col| game.cave().get(row, Col(col)));
            assert_eq!(game.throw(row).hit.is_some(), in_the_way);
            assert_eq!(game.cave().minerals() + usize::from(in_the_way), before);
        }
    });
}

#[test]
fn nothing_floats_after_a_throw() {
    for_each_puzzle(|puzzle| {
        let mut game = Game::new(puzzle.cave().clone());
        for &row in puzzle.throws() {
            game.throw(row);
            assert!(!Game::new(game.cave().clone()).floating());
        }
    });
}

#[test]
fn the_mirror_image_plays_the_same() {
    for_each_puzzle(|puzzle| {
        // Two misses leave the turn with the left, and one hands it to the right.
        let above = Row(puzzle.cave().size().rows);
        let (mut game, mut mirror) =
            (Game::new(puzzle.cave().clone()), Game::new(mirrored(puzzle.cave())));
        game.throw_all(&[&[above, above], puzzle.throws()].concat());
        mirror.throw_all(&[&[above], puzzle.throws()].concat());
        assert_eq!(*game.cave(), mirrored(mirror.cave()));
    });
}

#[test]
fn empty_rows_on_top_change_nothing() {
    for_each_puzzle(|puzzle| {
        for extra in [1, 64] {
            let roomy =
                Puzzle::new(taller(puzzle.cave(), extra), puzzle.throws().to_vec()).unwrap();
            assert_eq!(roomy.answer(), taller(&puzzle.answer(), extra));
        }
    });
}

#[test]
fn printing_and_reading_back_is_the_identity() {
    for_each_puzzle(|puzzle| {
        let text = puzzle.to_string();
        assert_eq!(text.parse::<Puzzle>().unwrap(), *puzzle);
        assert_eq!(Puzzle::read(text.as_bytes()).unwrap(), (puzzle.clone(), None));
    });
}
