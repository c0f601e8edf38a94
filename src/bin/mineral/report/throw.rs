//! One throw: what it should do, what a program made of it, and what else it might have done.

use super::cells::{self, first_mineral, gap, with};
use crate::judging::{Run, Verdict};
use mineral::internals::picture::as_cave;
use mineral::{Cave, Cell, Col, Fall, Game, Outcome, Puzzle, Row, Side, Size};

const BOTH: [Side; 2] = [Side::Left, Side::Right];

#[derive(Clone)]
pub struct Throw {
    /// It ends with this throw.
    pub puzzle: Puzzle,
    pub earlier: Vec<Outcome>,
    pub before: Cave,
    pub outcome: Outcome,
    /// The cells that fall, where they were.
    pub loose: Vec<Cell>,
    pub expected: Cave,
    /// What the program printed, if it was run, ended well and printed a cave.
    pub actual: Option<Cave>,
}

impl Throw {
    /// The throw of this number, counted from 1.
    pub fn of(puzzle: &Puzzle, number: usize) -> Option<Throw> {
        let (&last, earlier) = puzzle.throws().get(..number)?.split_last()?;
        let mut game = Game::new(puzzle.cave().clone());
        let earlier = earlier.iter().map(|&row| game.throw(row)).collect();
        let (before, outcome) = (game.cave().clone(), game.throw(last));
        Some(Throw {
            puzzle: puzzle.opening(number),
            earlier,
            before,
            loose: outcome.falls.iter().flat_map(Fall::cells).collect(),
            outcome,
            expected: game.cave().clone(),
            actual: None,
        })
    }

    pub fn last_of(puzzle: &Puzzle) -> Option<Throw> {
        Throw::of(puzzle, puzzle.throws().len())
    }

    pub fn each_of(puzzle: Puzzle) -> impl Iterator<Item = Throw> {
        (1..).map_while(move |number| Throw::of(&puzzle, number))
    }

    pub fn answered(self, run: &Run) -> Throw {
        let actual = as_cave(&run.process.output, self.size());
        Throw { actual: actual.filter(|_| run.verdict <= Verdict::WrongAnswer), ..self }
    }

    pub fn went_right(&self) -> bool {
        self.actual.as_ref() == Some(&self.expected)
    }

    pub fn number(&self) -> usize {
        self.puzzle.throws().len()
    }

    pub fn earlier_hits(&self) -> usize {
        self.earlier.iter().filter_map(|earlier| earlier.hit).count()
    }

    pub fn size(&self) -> Size {
        self.before.size()
    }

    pub fn hit(&self) -> Option<Cell> {
        self.outcome.hit.map(|col| (self.outcome.row, col))
    }

    pub fn distance(&self) -> usize {
        self.outcome.falls.first().map_or(0, Fall::distance)
    }

    /// The cave after the hit, and before the fall.
    pub fn hanging(&self) -> Cave {
        with(&self.before, self.hit(), false)
    }

    /// The mineral that neither breaks nor falls.
    pub fn standing(&self) -> Cave {
        with(&self.before, self.loose.iter().copied().chain(self.hit()), false)
    }

    pub fn falling_by(&self, distance: usize) -> Cave {
        with(&self.standing(), cells::lowered(&self.loose, distance), true)
    }

    pub fn falling_if(&self, falls: bool) -> Cave {
        self.falling_by(if falls { self.distance() } else { 0 })
    }

    /// As if only some of the loose cells could stop the fall.
    pub fn landing_on(&self, is_foot: impl Fn(Cell) -> bool) -> Cave {
        let (standing, feet) = (self.standing(), self.loose.iter().filter(|&&cell| is_foot(cell)));
        self.falling_by(feet.map(|&cell| gap(&standing, cell)).min().unwrap_or(0))
    }

    /// As if the stick flew along `row`, from the side whose turn comes after `turns` others.
    pub fn thrown(&self, row: Row, turns: usize) -> Cave {
        broken(&self.before, first_mineral(&self.before, row, BOTH[turns % 2]))
    }

    /// How far the program let the one loose cluster fall, if it did just that.
    pub fn fell(&self) -> Option<usize> {
        let actual = self.actual.as_ref().filter(|_| self.outcome.falls.len() == 1)?;
        let to_floor = self.loose.iter().map(|(row, _)| row.0).min()?;
        (0..=to_floor).find(|&distance| self.falling_by(distance) == *actual)
    }

    /// The mineral that the program broke in place of the right one, if its cave shows that.
    pub fn wrong_hit(&self) -> Option<Cell> {
        let (Size { rows, cols }, actual) = (self.size(), self.actual.as_ref()?);
        let own_row = (0..cols).map(|col| (self.outcome.row, Col(col)));
        let ends = |y| BOTH.map(|side| first_mineral(&self.before, Row(y), side));
        // Within one column, a fall into the hole looks just like a hit higher up.
        let stands_out = |&(row, col): &Cell| {
            self.before.get(row, col) && (Some(col) != self.outcome.hit || row < self.outcome.row)
        };
        let others = own_row.chain((0..rows).flat_map(ends).flatten()).filter(stands_out);
        others.take(1000).find(|&cell| broken(&self.before, Some(cell)) == *actual)
    }

    /// Whether the program broke nothing. A cluster that is drawn lower and not rubbed out can look
    /// the same.
    pub fn no_hit(&self) -> bool {
        let refills =
            |(row, col): Cell| self.loose.iter().any(|cell| cell.0 > row && cell.1 == col);
        self.actual.as_ref() == Some(&self.before) && self.hit().is_some_and(|hit| !refills(hit))
    }

    /// For one of the first few throws that went wrong: whether its stick may have missed or broken
    /// another mineral, or any stick have come from the wrong side.
    pub fn went_astray(&self) -> bool {
        let from_sides = |sides: usize| {
            let throws = self.puzzle.throws().iter().enumerate();
            throws.fold(self.puzzle.cave().clone(), |cave, (turn, &row)| {
                broken(&cave, first_mineral(&cave, row, BOTH[sides >> turn & 1]))
            })
        };
        self.actual.as_ref() == Some(&self.before)
            || self.wrong_hit().is_some() && self.fell().is_none()
            || (0..1 << self.number()).any(|sides| Some(from_sides(sides)) == self.actual)
    }
}

/// The cave once this mineral has broken, and all has fallen.
fn broken(cave: &Cave, cell: Option<Cell>) -> Cave {
    let mut game = Game::new(with(cave, cell, false));
    game.throw(Row(usize::MAX));
    game.cave().clone()
}
