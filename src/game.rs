//! Throw-by-throw play on the bitset engine.

use crate::kernel::grid::Slot;
use crate::kernel::player::Player;
use crate::kernel::race::Terms;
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
    player: Player,
}

impl Game {
    /// A game in which the next stick comes from the left. Takes one look at the whole cave.
    pub fn new(cave: Cave) -> Game {
        Game { player: Player::new(cave.size(), cave.words()), cave }
    }

    /// Throws the next stick along `row` and lets loose clusters fall. Above the cave, it misses.
    pub fn throw(&mut self, row: Row) -> Outcome {
        let (side, mut report) = (Side::of_turn(self.player.turn), Some(vec![]));
        let hit =
            self.player.play(self.cave.words_mut(), &[row], &mut report).last_hit.map(Slot::col);
        let fall = |(patches, distance)| Fall::new(self.cave.size(), patches, distance);
        Outcome::new(side, row, hit, report.into_iter().flatten().map(fall).collect())
    }

    /// Throws a stick along each of `rows`, without the cost of reporting.
    pub fn throw_all(&mut self, rows: &[Row]) {
        self.play(rows);
    }

    /// Returns the first turn that dropped several clusters.
    pub(crate) fn play(&mut self, rows: &[Row]) -> Option<usize> {
        self.player.play(self.cave.words_mut(), rows, &mut None).several
    }

    /// Whether some mineral is drawn floating. It falls after the first throw, hit or miss.
    pub fn floating(&self) -> bool {
        self.player.floating
    }

    /// The cave as it is now.
    pub fn cave(&self) -> &Cave {
        &self.cave
    }

    pub(crate) fn into_cave(self) -> Cave {
        self.cave
    }
}

/// How the next race of the two floods is run, for the tests to set and to watch.
pub fn race_terms(game: &mut Game) -> &mut Terms {
    &mut game.player.terms
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Game after {} throws in {:?}", self.player.turn, self.cave)
    }
}
