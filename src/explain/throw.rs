//! One throw of a puzzle: what it should do, and what the solver under test made of it.
//!
//! The naive engine plays here, since the solver under test may be our own bitset engine.

use super::attempt::Attempt;
use super::cells::{clusters, first_mineral, gap_under, lowered, with, without};
use crate::answer::as_cave;
use crate::{Cave, Cell, Col, Fall, Outcome, Puzzle, Row, Side, Size, naive};

/// The most minerals that are tried in the search for one that a solver broke by mistake.
pub const MOST_WRONG_HITS: usize = 1000;

#[derive(Clone)]
pub struct Throw {
    /// The puzzle, cut so that this throw is its last.
    pub puzzle: Puzzle,
    /// What the throws before this one did.
    pub earlier: Vec<Outcome>,
    /// The cave as the stick sets out.
    pub before: Cave,
    pub outcome: Outcome,
    /// The cells that fall, at their places before the fall.
    pub loose: Vec<Cell>,
    /// The mineral that neither breaks nor falls.
    pub standing: Cave,
    /// The right cave after the throw.
    pub expected: Cave,
    /// The solver's cave after the throw, if the solver was run, ended well and printed a cave.
    pub actual: Option<Cave>,
}

impl Throw {
    /// The throw with this number, counted from 1, if the puzzle has one.
    pub fn of(puzzle: &Puzzle, number: usize) -> Option<Throw> {
        let (&row, earlier_rows) = puzzle.throws().get(..number)?.split_last()?;
        let mut game = naive::Game::new(puzzle.cave().clone());
        let earlier = earlier_rows.iter().map(|&row| game.throw(row)).collect();
        let before = game.to_cave();
        let outcome = game.throw(row);
        let loose: Vec<Cell> = outcome.falls.iter().flat_map(Fall::cells).collect();
        let hit = outcome.hit.map(|col| (row, col));
        Some(Throw {
            puzzle: puzzle.opening(number),
            earlier,
            standing: without(&before, loose.iter().copied().chain(hit)),
            before,
            outcome,
            loose,
            expected: game.to_cave(),
            actual: None,
        })
    }

    pub fn last_of(puzzle: &Puzzle) -> Option<Throw> {
        Throw::of(puzzle, puzzle.throws().len())
    }

    pub fn each_of(puzzle: Puzzle) -> impl Iterator<Item = Throw> {
        (1..).map_while(move |number| Throw::of(&puzzle, number))
    }

    /// Adds the solver's cave, from its attempt at this throw's puzzle.
    pub fn answered(mut self, attempt: &Attempt) -> Throw {
        if attempt.passed() {
            self.actual = Some(self.expected.clone());
        } else if attempt.has_answer() {
            self.actual = as_cave(&attempt.output, self.size());
        }
        self
    }

    pub fn went_right(&self) -> bool {
        self.solver_printed(&self.expected)
    }

    fn solver_printed(&self, cave: &Cave) -> bool {
        self.actual.as_ref() == Some(cave)
    }

    /// The throw's number, counted from 1.
    pub fn number(&self) -> usize {
        self.puzzle.throws().len()
    }

    /// How many of the earlier sticks hit a mineral.
    pub fn earlier_hits(&self) -> usize {
        self.earlier.iter().filter(|earlier| earlier.hit.is_some()).count()
    }

    pub fn size(&self) -> Size {
        self.before.size()
    }

    /// The mineral that should break, unless the stick misses.
    pub fn hit(&self) -> Option<Cell> {
        self.outcome.hit.map(|col| (self.outcome.row, col))
    }

    /// How many rows the loose cluster should fall: 0 if there is none.
    pub fn distance(&self) -> usize {
        self.outcome.falls.first().map_or(0, Fall::distance)
    }

    /// The cave after the hit, and before the fall.
    pub fn hanging(&self) -> Cave {
        without(&self.before, self.hit())
    }

    /// The cave that results if the loose cluster falls this many rows.
    pub fn falling_by(&self, distance: usize) -> Cave {
        with(&self.standing, lowered(&self.loose, distance))
    }

    /// The right cave if `falls` is true, and otherwise the cave with the cluster left hanging.
    pub fn falling_if(&self, falls: bool) -> Cave {
        self.falling_by(if falls { self.distance() } else { 0 })
    }

    /// The cave that results if only some of the loose cells can stop the fall.
    pub fn landing_on(&self, can_stop: impl Fn(Cell) -> bool) -> Cave {
        let feet = self.loose.iter().filter(|&&cell| can_stop(cell));
        let gaps = feet.map(|&cell| gap_under(&self.standing, cell));
        self.falling_by(gaps.min().unwrap_or(0))
    }

    /// How far the solver let the one loose cluster fall, if only that distance can be wrong.
    pub fn actual_distance(&self) -> Option<usize> {
        if self.outcome.falls.len() != 1 {
            return None;
        }
        let to_floor = self.loose.iter().map(|(row, _)| row.0).min()?;
        (0..=to_floor).find(|&distance| self.solver_printed(&self.falling_by(distance)))
    }

    /// The mineral that the solver broke in place of the right one, if its cave shows that.
    ///
    /// The candidates are the minerals in the stick's row, and the two outermost of every row.
    pub fn wrong_hit(&self) -> Option<Cell> {
        let actual = self.actual.as_ref()?;
        let Size { rows, cols } = self.size();
        let own_row = (0..cols).map(|col| (self.outcome.row, Col(col)));
        let outermost =
            |y| [Side::Left, Side::Right].map(|side| first_mineral(&self.before, Row(y), side));
        // In the column of the right hit, a fall into the hole looks just like a hit higher up.
        let is_telling = |&(row, col): &Cell| {
            self.before.get(row, col) && (Some(col) != self.outcome.hit || row < self.outcome.row)
        };
        let candidates = own_row.chain((0..rows).flat_map(outermost).flatten()).filter(is_telling);
        candidates
            .take(MOST_WRONG_HITS)
            .find(|&cell| after_hit(&self.before, Some(cell)) == *actual)
    }

    /// Whether the solver broke nothing, though the stick hits.
    pub fn failed_to_hit(&self) -> bool {
        let Some((row, col)) = self.hit() else { return false };
        // A cluster that is drawn lower and not rubbed out could fill the hole, and look the same.
        let may_be_refilled = self.loose.iter().any(|loose| loose.0 > row && loose.1 == col);
        self.solver_printed(&self.before) && !may_be_refilled
    }

    /// Whether a wrong cave may be due to a stick and not to a fall: this stick missed or broke
    /// another mineral, or some stick came from the wrong side. Takes 2^n time for the nth throw.
    pub fn stick_went_astray(&self) -> bool {
        if self.solver_printed(&self.before) {
            return true;
        }
        if self.wrong_hit().is_some() && self.actual_distance().is_none() {
            return true;
        }
        let mut caves = vec![self.puzzle.cave().clone()];
        for &row in self.puzzle.throws() {
            let from_either_side =
                |cave| [Side::Left, Side::Right].map(|side| Stick { row, side }.thrown_at(cave));
            caves = caves.iter().flat_map(from_either_side).collect();
        }
        caves.iter().any(|cave| self.solver_printed(cave))
    }
}

/// A stick that a solver may have thrown in place of the right one.
#[derive(Clone, Copy)]
pub struct Stick {
    pub row: Row,
    pub side: Side,
}

impl Stick {
    /// The cave after this stick.
    pub fn thrown_at(self, cave: &Cave) -> Cave {
        after_hit(cave, first_mineral(cave, self.row, self.side))
    }

    pub fn drops_several_clusters(self, cave: &Cave) -> bool {
        let broken = without(cave, first_mineral(cave, self.row, self.side));
        let is_loose = |cluster: &&Vec<Cell>| cluster.iter().all(|&(row, _)| row > Row(0));
        clusters(&broken).iter().filter(is_loose).count() > 1
    }
}

/// The cave once this mineral, if any, has broken and all loose clusters have fallen.
fn after_hit(cave: &Cave, hit: Option<Cell>) -> Cave {
    let mut game = naive::Game::new(without(cave, hit));
    // What floats falls after a game's first throw, even one that passes above the cave.
    game.throw_all(&[Row(cave.size().rows)]);
    game.to_cave()
}
