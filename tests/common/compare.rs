//! The differential check that the tests and the fuzz targets share.

use mineral::{Game, Puzzle, naive};

/// Plays both engines, and panics with the puzzle, ready for `mineral` to read, if they ever
/// differ in the cave or in their report. Returns how many throws made something fall.
pub fn engines_agree(puzzle: &Puzzle) -> usize {
    let _guard = PrintOnPanic(puzzle);
    let mut bitset = Game::new(puzzle.cave().clone());
    let mut naive = naive::Game::new(puzzle.cave().clone());
    assert_eq!(bitset.floating(), naive.floating(), "whether mineral floats");
    let mut falls = 0;
    for (number, &row) in (1..).zip(puzzle.throws()) {
        let outcome = bitset.throw(row);
        assert_eq!(outcome, naive.throw(row), "the report of throw {number}");
        assert_eq!(*bitset.cave(), naive.to_cave(), "the cave after throw {number}");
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
