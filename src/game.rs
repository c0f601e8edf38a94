//! Throw-by-throw play on the bitset engine.

use crate::fall_log::FallLog;
use crate::kernel::grid::Slot;
use crate::kernel::hot::Hot;
use crate::kernel::player::Player;
use crate::kernel::switches::Switches;
use crate::kernel::vector::Isa;
use crate::{Cave, Outcome, Row, Side};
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

/// What some throws did, in brief.
struct Played {
    last_hit: Option<Slot>,
    /// The first turn that dropped several clusters.
    several: Option<usize>,
}

impl Game {
    /// A game in which the next stick comes from the left. Takes one look at the whole cave.
    pub fn new(cave: Cave) -> Game {
        Game::with_switches(cave, Switches::default())
    }

    pub(crate) fn start(cave: Cave, hot: Hot) -> Game {
        Game { player: Player::new(hot, cave.size(), cave.words()), cave }
    }

    /// For tests and benchmarks: a game with some shortcuts turned on or off.
    #[doc(hidden)]
    pub fn with_switches(cave: Cave, switches: Switches) -> Game {
        Game::start(cave, Hot { isa: Isa::detect(), switches })
    }

    /// Throws the next stick along `row` and lets loose clusters fall. Above the cave, it misses.
    pub fn throw(&mut self, row: Row) -> Outcome {
        let (side, mut falls) = (Side::of_turn(self.player.turn), FallLog(Some(vec![])));
        let hit = self.play_logged(&[row], &mut falls).last_hit.map(Slot::col);
        Outcome::new(side, row, hit, falls.0.unwrap_or_default())
    }

    /// Throws a stick along each of `rows`, without the cost of reporting.
    pub fn throw_all(&mut self, rows: &[Row]) {
        self.play(rows);
    }

    /// Returns the first turn that dropped several clusters.
    pub(crate) fn play(&mut self, rows: &[Row]) -> Option<usize> {
        self.play_logged(rows, &mut FallLog(None)).several
    }

    /// A throw is compiled only here, so the code that is checked is the code that is timed.
    #[inline(never)]
    fn play_logged(&mut self, rows: &[Row], log: &mut FallLog) -> Played {
        let (cave, player) = (self.cave.words_mut(), &mut self.player);
        player.hot.run(
            #[inline(always)]
            move || {
                let mut played = Played { last_hit: None, several: None };
                for &row in rows {
                    let clusters;
                    (played.last_hit, clusters) = player.throw(cave, row, log);
                    if clusters > 1 {
                        played.several.get_or_insert(player.turn - 1);
                    }
                }
                played
            },
        )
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

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Game after {} throws in {:?}", self.player.turn, self.cave)
    }
}
