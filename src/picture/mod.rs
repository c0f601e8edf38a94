//! Caves as plain text, side by side, for every report and for `replay`.

#![allow(missing_docs)]

mod difference;
mod words;

pub use difference::{as_cave, expected_and_actual, wrong_throw};
pub use words::{as_text, counted, describe, measures, readable};

use crate::{Cave, Cell, Col, Fall, Outcome, Row, Side, Size};
use std::ops::Range;

pub const THROW_LEGEND: &str = "> < the stick   * the mineral that breaks   o what falls";

/// Three panels this wide fit a terminal of 80 columns.
const SHOWN_COLS: usize = 21;

pub struct Panel<'a> {
    title: &'a str,
    mark: Box<dyn Fn(Row, Col) -> char + 'a>,
}

/// A line of a picture: its height or a margin, and its cells or the titles.
type Line = (String, String);

impl<'a> Panel<'a> {
    /// The cave, but for the cells that have a mark of their own.
    fn new(title: &'a str, cave: &'a Cave, own: impl Fn(Row, Col) -> Option<char> + 'a) -> Self {
        let plain = |row, col| if cave.get(row, col) { 'x' } else { '.' };
        Panel { title, mark: Box::new(move |row, col| own(row, col).unwrap_or(plain(row, col))) }
    }

    /// The cave as the stick flies: its path, what it breaks, and what that cuts loose.
    pub fn before_throw(cave: &'a Cave, outcome: &'a Outcome) -> Panel<'a> {
        let (standing, is_left) = (less_falls(cave, outcome, |_| 0), outcome.side == Side::Left);
        let passes = move |col| outcome.hit.is_none_or(|hit| (col < hit) == is_left);
        Panel::new("before", cave, move |row, col| match row == outcome.row {
            true if outcome.hit == Some(col) => Some('*'),
            true if passes(col) => Some(if is_left { '>' } else { '<' }),
            _ => (cave.get(row, col) != standing.get(row, col)).then_some('o'),
        })
    }

    /// The cave once all has landed.
    pub fn after_throw(cave: &'a Cave, outcome: &Outcome) -> Panel<'a> {
        let standing = less_falls(cave, outcome, Fall::distance);
        let landed = move |row, col| cave.get(row, col) != standing.get(row, col);
        Panel::new("after", cave, move |row, col| landed(row, col).then_some('o'))
    }
}

fn less_falls(cave: &Cave, outcome: &Outcome, fallen: fn(&Fall) -> usize) -> Cave {
    let mut cave = cave.clone();
    for fall in &outcome.falls {
        fall.cells().for_each(|(row, col)| cave.set(Row(row.0 - fallen(fall)), col, false));
    }
    cave
}

pub fn in_full(panels: &[Panel], size: Size) -> String {
    joined(&side_by_side(panels, 0..size.rows, 0..size.cols))
}

/// Of a large cave, only the part around one cell.
fn around(panels: &[Panel], size: Size, (row, col): Cell, most_rows: usize) -> String {
    let window = |middle: usize, shown: usize, count: usize| {
        let start = middle.saturating_sub(shown / 2).min(count.saturating_sub(shown));
        start..count.min(start + shown)
    };
    let cols = window(col.0, SHOWN_COLS, size.cols);
    let drawn = |rows| abridged(&side_by_side(panels, rows, cols.clone()));
    // A tall cave that is mostly alike, as a long fall is, fits whole.
    let whole = size.rows <= 1000 && drawn(0..size.rows).lines().count() <= most_rows;
    let rows = if whole { 0..size.rows } else { window(row.0, most_rows, size.rows) };
    let mut text = drawn(rows.clone());
    for (name, shown, count) in [("heights", rows, size.rows), ("columns", cols, size.cols)] {
        if shown.len() < count {
            text += &format!("  ({name} {} to {} of {count})\n", shown.start + 1, shown.end);
        }
    }
    text
}

fn side_by_side(panels: &[Panel], rows: Range<usize>, cols: Range<usize>) -> Vec<Line> {
    let margin = rows.end.to_string().len() + 2;
    let line = |height: String, text: &dyn Fn(&Panel) -> String| {
        // A width in `format!` is at most 65,535, and a cave can be wider.
        let padded = |panel: &Panel| {
            let text = text(panel);
            let gap = panel.title.len().max(cols.len()) + 3 - text.len();
            text + &" ".repeat(gap)
        };
        let texts: String = panels.iter().map(padded).collect();
        (format!("{height:>margin$}  "), texts.trim_end().into())
    };
    let cells = |panel: &Panel, row| cols.clone().map(|x| (panel.mark)(row, Col(x))).collect();
    let mut lines = vec![line(String::new(), &|panel| panel.title.into())];
    for row in rows.rev().map(Row) {
        lines.push(line(row.height().to_string(), &|panel| cells(panel, row)));
    }
    lines
}

fn joined(lines: &[Line]) -> String {
    lines.iter().flat_map(|(height, cells)| [height, cells, "\n"]).collect()
}

/// With long stretches of equal rows left out.
fn abridged(lines: &[Line]) -> String {
    let stretch = |alike: &[Line]| match alike.len() {
        count @ 7.. => {
            let gap = format!("{:1$}({2} more like this)\n", "", alike[0].0.len(), count - 2);
            joined(&alike[..1]) + &gap + &joined(&alike[count - 1..])
        }
        _ => joined(alike),
    };
    lines.chunk_by(|a, b| a.1 == b.1).map(stretch).collect()
}
