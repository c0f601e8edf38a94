//! Laws of the game, checked on the bitset engine without the naive one's help. A failure is
//! shrunk, and printed as a puzzle.

use crate::common::{SIDES, mirrored};
use mineral::{Cave, Col, Game, Puzzle, Row, Size};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Noise, which shrinks towards fewer throws, fewer minerals and smaller sides.
fn puzzles() -> impl Strategy<Value = Puzzle> {
    let side = || proptest::sample::select(&SIDES[..]);
    // Sides shrink apart from the cells, which are drawn for the largest cave.
    let columns = vec(any::<[[u64; 3]; 2]>(), 129);
    (side(), side(), columns, any::<bool>(), vec(0..129usize, 1..30)).prop_map(
        |(rows, cols, columns, standing, throws)| {
            let cave = Cave::from_fn(Size { rows, cols }, |row, col| {
                let [a, b] = columns[col.0].map(|words| words[row.0 / 64] >> (row.0 % 64) & 1 == 1);
                a || b && (row.0 + col.0) % 2 == 0
            });
            let cave = if standing { cave.unwrap().without_floating() } else { cave.unwrap() };
            Puzzle::new(cave, throws.iter().map(|row| Row(row % rows)).collect()).unwrap()
        },
    )
}

fn taller(cave: &Cave, extra: usize) -> Cave {
    let size = Size { rows: cave.size().rows + extra, ..cave.size() };
    Cave::from_fn(size, |row, col| cave.get(row, col)).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 300,
        rng_seed: RngSeed::Fixed(2933),
        failure_persistence: None,
        max_shrink_iters: 100_000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_hit_removes_exactly_one_mineral(puzzle in puzzles()) {
        let mut game = Game::new(puzzle.cave().clone());
        for &row in puzzle.throws() {
            let before = game.cave().minerals();
            let in_the_way =
                (0..puzzle.cave().size().cols).any(|col| game.cave().get(row, Col(col)));
            prop_assert_eq!(game.throw(row).hit.is_some(), in_the_way);
            prop_assert_eq!(game.cave().minerals() + usize::from(in_the_way), before);
        }
    }

    #[test]
    fn nothing_floats_after_a_throw(puzzle in puzzles()) {
        let mut game = Game::new(puzzle.cave().clone());
        for &row in puzzle.throws() {
            game.throw(row);
            prop_assert!(!Game::new(game.cave().clone()).floating());
        }
    }

    #[test]
    fn the_mirror_image_plays_the_same(puzzle in puzzles()) {
        // Two misses leave the turn with the left, and one hands it to the right.
        let above = Row(puzzle.cave().size().rows);
        let (mut game, mut mirror) =
            (Game::new(puzzle.cave().clone()), Game::new(mirrored(puzzle.cave())));
        game.throw_all(&[&[above, above], puzzle.throws()].concat());
        mirror.throw_all(&[&[above], puzzle.throws()].concat());
        prop_assert_eq!(game.cave(), &mirrored(mirror.cave()));
    }

    #[test]
    fn empty_rows_on_top_change_nothing(puzzle in puzzles(), extra in 1..70usize) {
        let roomy = Puzzle::new(taller(puzzle.cave(), extra), puzzle.throws().to_vec()).unwrap();
        prop_assert_eq!(roomy.answer(), taller(&puzzle.answer(), extra));
    }

    #[test]
    fn printing_and_reading_back_is_the_identity(puzzle in puzzles()) {
        let text = puzzle.to_string();
        prop_assert_eq!(&text.parse::<Puzzle>().unwrap(), &puzzle);
        prop_assert_eq!(&puzzle.cave().to_string().parse::<Cave>().unwrap(), puzzle.cave());
        prop_assert_eq!(Puzzle::read(text.as_bytes()).unwrap(), (puzzle.clone(), None));
    }
}
