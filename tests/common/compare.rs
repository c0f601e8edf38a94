//! The differential check that the tests and the fuzz targets share.

use mineral::switches::Switches;
use mineral::{Game, Puzzle, naive};

/// Plays both engines, and panics with the puzzle, ready for `mineral` to read, if they ever
/// differ in the cave or in their report. The bitset engine plays once for each set of switches.
/// Returns how many throws made something fall.
pub fn engines_agree(puzzle: &Puzzle, switches: &[Switches]) -> usize {
    let _guard = PrintOnPanic(puzzle);
    let start = |&switches| (Game::with_switches(puzzle.cave().clone(), switches), switches);
    let mut games: Vec<_> = switches.iter().map(start).collect();
    let mut naive = naive::Game::new(puzzle.cave().clone());
    let (floating, mut falls) = (naive.floating(), 0);
    for (game, switches) in &games {
        assert_eq!(game.floating(), floating, "whether mineral floats, {switches:?}");
    }
    for (number, &row) in (1..).zip(puzzle.throws()) {
        let (outcome, cave) = (naive.throw(row), naive.to_cave());
        for (game, switches) in &mut games {
            assert_eq!(game.throw(row), outcome, "the report of throw {number}, {switches:?}");
            assert_eq!(*game.cave(), cave, "the cave after throw {number}, {switches:?}");
        }
        falls += usize::from(!outcome.falls.is_empty());
    }
    falls
}

/// Shows the puzzle however the check fails, even by a panic within an engine.
pub struct PrintOnPanic<'a>(pub &'a Puzzle);

impl Drop for PrintOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The puzzle:\n{}", self.0);
        }
    }
}
