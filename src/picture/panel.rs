//! A panel: one cave in a picture, with a title and a character for each cell.

use crate::{Cave, Col, Fall, Outcome, Row, Side};

pub const THROW_LEGEND: &str = "> < the stick   * the mineral that breaks   o what falls";

pub struct Panel<'a> {
    pub(super) title: &'a str,
    pub(super) character: Box<dyn Fn(Row, Col) -> char + 'a>,
}

impl<'a> Panel<'a> {
    /// The cave as `.` and `x`, but for the cells to which `mark` gives another character.
    fn new(title: &'a str, cave: &'a Cave, mark: impl Fn(Row, Col) -> Option<char> + 'a) -> Self {
        let character = move |row, col| {
            let plain = if cave.get(row, col) { 'x' } else { '.' };
            mark(row, col).unwrap_or(plain)
        };
        Panel { title, character: Box::new(character) }
    }

    pub(super) fn plain(title: &'a str, cave: &'a Cave) -> Panel<'a> {
        Panel::new(title, cave, |_, _| None)
    }

    /// The actual cave, with `+` for mineral that should not be there and `-` for what is missing.
    pub(super) fn difference(title: &'a str, expected: &'a Cave, actual: &'a Cave) -> Panel<'a> {
        Panel::new(title, actual, |row, col| match (expected.get(row, col), actual.get(row, col)) {
            (false, true) => Some('+'),
            (true, false) => Some('-'),
            _ => None,
        })
    }

    /// The cave as the stick flies: its path, what it breaks, and what that cuts loose.
    pub fn before_throw(cave: &'a Cave, outcome: &'a Outcome) -> Panel<'a> {
        let standing = without_falls(cave, outcome, |_| 0);
        Panel::new("before", cave, move |row, col| {
            if row == outcome.row
                && let Some(mark) = stick_mark(outcome, col)
            {
                return Some(mark);
            }
            (cave.get(row, col) != standing.get(row, col)).then_some('o')
        })
    }

    /// The cave once everything has landed, with what fell marked.
    pub fn after_throw(cave: &'a Cave, outcome: &Outcome) -> Panel<'a> {
        let standing = without_falls(cave, outcome, Fall::distance);
        Panel::new("after", cave, move |row, col| {
            (cave.get(row, col) != standing.get(row, col)).then_some('o')
        })
    }
}

/// The character for a column of the stick's own row, unless the stick stops before that column.
fn stick_mark(outcome: &Outcome, col: Col) -> Option<char> {
    if outcome.hit == Some(col) {
        return Some('*');
    }
    match outcome.side {
        Side::Left => outcome.hit.is_none_or(|hit| col < hit).then_some('>'),
        Side::Right => outcome.hit.is_none_or(|hit| col > hit).then_some('<'),
    }
}

/// The cave without the clusters that a throw drops. `rows_fallen` says how far each has come.
fn without_falls(cave: &Cave, outcome: &Outcome, rows_fallen: fn(&Fall) -> usize) -> Cave {
    let mut cave = cave.clone();
    for fall in &outcome.falls {
        for (row, col) in fall.cells() {
            cave.set(Row(row.0 - rows_fallen(fall)), col, false);
        }
    }
    cave
}
