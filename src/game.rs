//! Throw-by-throw play on the bitset engine.

use crate::kernel::engine::Engine;
use crate::kernel::vector::Isa;
use crate::{Cave, Fall, Outcome, Row, Side};
use std::fmt;

/// A game in progress on the bitset engine.
///
/// ```
/// use mineral::{Col, Game, Puzzle, Row};
///
/// let puzzle: Puzzle = "3 2
///                       xx
///                       x.
///                       x.
///                       0".parse()?;
/// let mut game = Game::new(puzzle.cave().clone());
/// let outcome = game.throw(Row(2));
/// assert_eq!(outcome.hit, Some(Col(0)));
/// assert_eq!(outcome.falls[0].distance(), 2);
/// assert_eq!(game.cave().to_string(), "..\nx.\nxx\n");
/// # Ok::<(), mineral::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    cave: Cave,
    engine: Engine,
}

impl Game {
    /// A game in which the next stick comes from the left. Takes one look at the whole cave.
    pub fn new(cave: Cave) -> Game {
        Game { engine: Engine::new(Isa::detect(), cave.size(), cave.words()), cave }
    }

    /// Throws the next stick along `row` and lets loose clusters fall. Above the cave, it misses.
    pub fn throw(&mut self, row: Row) -> Outcome {
        let (side, mut landings) = (Side::of_turn(self.engine.turn()), vec![]);
        let hit = self.engine.throw(self.cave.words_mut(), row, Some(&mut landings)).hit;
        let falls =
            landings.into_iter().map(|landing| Fall::new(landing.patches, landing.distance));
        Outcome::new(side, row, hit, falls.collect())
    }

    /// Throws a stick along each of `rows`, without the cost of reporting.
    pub fn throw_all(&mut self, rows: &[Row]) {
        self.engine.play(self.cave.words_mut(), rows);
    }

    /// Whether some mineral is drawn floating. It falls after the first throw, hit or miss.
    pub fn floating(&self) -> bool {
        self.engine.floating()
    }

    /// The cave as it is now.
    pub fn cave(&self) -> &Cave {
        &self.cave
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Game after {} throws in {:?}", self.engine.turn(), self.cave)
    }
}
