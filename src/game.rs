//! Throw-by-throw play on the bitset engine.
//!
//! A [`Game`] owns a cave, and lends the cave's words to the kernel's `Player` for each throw.

use crate::kernel::grid::Slot;
use crate::kernel::player::Player;
use crate::kernel::race::Terms;
use crate::{Cave, Fall, Outcome, Row, Side};
use std::fmt;

/// A game in progress on the bitset engine.
///
/// ```
/// use mineral::{Col, Game, Puzzle, Row, Side};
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
/// assert_eq!(game.next_side(), Side::Right);
/// assert_eq!(game.into_cave().to_string(), "..\nx.\nxx\n");
/// # Ok::<(), mineral::Error>(())
/// ```
#[derive(Clone)]
pub struct Game {
    cave: Cave,
    player: Player,
}

/// A throw that has been made, and that is taken back unless it is [kept](TentativeThrow::keep).
///
/// Taking a throw back costs about as much as the throw did, where a copy of the game would cost a
/// pass over the whole cave.
pub(crate) struct TentativeThrow<'a> {
    game: &'a mut Game,
    /// What the throw did. It is `None` once the throw has been kept.
    outcome: Option<Outcome>,
    /// What [`Game::floating`] said before the throw.
    was_floating: bool,
}

impl Game {
    /// A game in which the next stick comes from the left. Takes one look at the whole cave.
    pub fn new(cave: Cave) -> Game {
        Game { player: Player::new(cave.size(), cave.words()), cave }
    }

    /// Throws the next stick along `row` and lets loose clusters fall. Above the cave, it misses.
    pub fn throw(&mut self, row: Row) -> Outcome {
        let side = self.next_side();
        let mut report = Some(vec![]);
        let played = self.player.play(self.cave.words_mut(), &[row], &mut report);
        let falls = report.unwrap_or_default().into_iter().map(Fall).collect();
        Outcome::new(side, row, played.last_hit.map(Slot::col), falls)
    }

    /// Throws a stick along each of `rows`, without the cost of reporting.
    pub fn throw_all(&mut self, rows: &[Row]) {
        self.play(rows);
    }

    /// As [`Game::throw_all`], but returns the first of these turns whose hit freed two clusters.
    /// Turns are counted from 0 at the start of the game.
    pub(crate) fn play(&mut self, rows: &[Row]) -> Option<usize> {
        self.player.play(self.cave.words_mut(), rows, &mut None).first_double_fall
    }

    /// Makes a throw that can be taken back.
    pub(crate) fn attempt(&mut self, row: Row) -> TentativeThrow<'_> {
        let was_floating = self.floating();
        let outcome = Some(self.throw(row));
        TentativeThrow { game: self, outcome, was_floating }
    }

    /// The side from which the next stick comes.
    pub fn next_side(&self) -> Side {
        Side::of_turn(self.player.turn)
    }

    /// Whether some mineral is drawn floating. It falls after the first throw, hit or miss.
    pub fn floating(&self) -> bool {
        self.player.floating
    }

    /// The cave as it is now.
    pub fn cave(&self) -> &Cave {
        &self.cave
    }

    /// Ends the game, and returns the cave as it is now without copying it.
    pub fn into_cave(self) -> Cave {
        self.cave
    }
}

impl TentativeThrow<'_> {
    pub fn outcome(&self) -> &Outcome {
        self.outcome.as_ref().expect("only `keep` takes the outcome")
    }

    /// The cave after the throw.
    pub fn cave(&self) -> &Cave {
        self.game.cave()
    }

    /// Lets the throw stand.
    pub fn keep(mut self) -> Outcome {
        self.outcome.take().expect("only `keep` takes the outcome")
    }
}

impl Drop for TentativeThrow<'_> {
    fn drop(&mut self) {
        let Some(outcome) = &self.outcome else { return };
        let Game { cave, player } = &mut *self.game;
        for fall in &outcome.falls {
            player.undo_fall(cave.words_mut(), &fall.0);
        }
        if let Some(col) = outcome.hit {
            player.undo_hit(cave.words_mut(), outcome.row, col.slot());
        }
        player.turn -= 1;
        player.floating = self.was_floating;
    }
}

/// The settings of the kernel's next race between its two searches. Tests change them to force
/// either search, and read them to see which one won.
pub fn race_terms(game: &mut Game) -> &mut Terms {
    &mut game.player.terms
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Game after {} throws in {:?}", self.player.turn, self.cave)
    }
}

#[cfg(test)]
mod tests {
    use crate::generate::{self, Shape};
    use crate::{Game, Row, Size};

    /// The wide cave has the kernel's summaries of empty rows, which an undone throw must reset.
    #[test]
    fn a_throw_that_is_taken_back_leaves_no_trace() {
        let mut falls = 0;
        for size in [Size { rows: 140, cols: 12 }, Size { rows: 9, cols: 300 }] {
            for &shape in Shape::ALL {
                let mut plain = Game::new(generate::cave(shape, size, 1).unwrap());
                let mut game = plain.clone();
                for turn in 0..40 {
                    for row in (0..size.rows).step_by(1 + size.rows / 10).map(Row) {
                        let attempt = game.attempt(row);
                        assert_eq!(*attempt.outcome(), plain.clone().throw(row), "{shape}");
                        falls += attempt.outcome().falls.len();
                        drop(attempt);
                        assert_eq!(game.cave(), plain.cave(), "{shape}");
                        assert_eq!(game.floating(), plain.floating());
                    }
                    let row = Row(turn * 37 % size.rows);
                    assert_eq!(game.attempt(row).keep(), plain.throw(row), "{shape}");
                }
            }
        }
        assert!(falls > 1000, "{falls}");
    }
}
