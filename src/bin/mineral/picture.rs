//! Caves as text, side by side. Every mark has its own character, so colour only helps.

use crate::terminal::{BAD, GOOD, NOTABLE, counted};
use anstyle::Style;
use mineral::{Cave, Col, Fall, Outcome, Row, Side};
use std::collections::HashSet;
use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Air,
    Mineral,
    Stick(Side),
    Broken,
    Falling,
    Extra,
    Missing,
}

impl Mark {
    pub fn cell(mineral: bool) -> Mark {
        if mineral { Mark::Mineral } else { Mark::Air }
    }

    fn look(self) -> (char, Style) {
        match self {
            Mark::Air => ('.', Style::new().dimmed()),
            Mark::Mineral => ('x', Style::new()),
            Mark::Stick(Side::Left) => ('>', NOTABLE),
            Mark::Stick(Side::Right) => ('<', NOTABLE),
            Mark::Broken => ('*', NOTABLE),
            Mark::Falling => ('o', GOOD),
            Mark::Extra => ('+', BAD),
            Mark::Missing => ('-', BAD),
        }
    }
}

pub const THROW_LEGEND: &str = "> < the stick   * the mineral that breaks   o what falls";

pub struct Panel<'a> {
    title: &'a str,
    mark: Box<dyn Fn(Row, Col) -> Mark + 'a>,
}

impl<'a> Panel<'a> {
    pub fn new(title: &'a str, mark: impl Fn(Row, Col) -> Mark + 'a) -> Panel<'a> {
        Panel { title, mark: Box::new(mark) }
    }

    /// The cave as the stick flies: its path, what it breaks, and what that cuts loose.
    pub fn before_throw(title: &'a str, cave: &'a Cave, outcome: &'a Outcome) -> Panel<'a> {
        let loose: HashSet<_> = outcome.falls.iter().flat_map(|fall| fall.cells()).collect();
        let passes =
            |col: Col| outcome.hit.is_none_or(|hit| (col < hit) == (outcome.side == Side::Left));
        Panel::new(title, move |row, col| match row == outcome.row {
            true if outcome.hit == Some(col) => Mark::Broken,
            true if passes(col) => Mark::Stick(outcome.side),
            _ if loose.contains(&(row, col)) => Mark::Falling,
            _ => Mark::cell(cave.get(row, col)),
        })
    }

    /// The cave once all has landed.
    pub fn after_throw(title: &'a str, cave: &'a Cave, outcome: &Outcome) -> Panel<'a> {
        let falls = outcome.falls.iter();
        let landed: HashSet<_> = falls
            .flat_map(|fall| fall.cells().map(|(row, col)| (Row(row.0 - fall.distance()), col)))
            .collect();
        Panel::new(title, move |row, col| match landed.contains(&(row, col)) {
            true => Mark::Falling,
            false => Mark::cell(cave.get(row, col)),
        })
    }

    /// Styles are switched only where the mark changes.
    fn line(&self, row: Row, cols: Range<usize>) -> String {
        let marks: Vec<_> = cols.map(|col| (self.mark)(row, Col(col))).collect();
        let runs = marks.chunk_by(Mark::eq).map(|run| (run[0].look(), run.len()));
        runs.map(|((c, style), length)| format!("{style}{}{style:#}", c.to_string().repeat(length)))
            .collect()
    }
}

/// The part of a cave that is drawn.
pub struct Window {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

/// The lines of a picture: the titles, then each row after its height.
pub fn side_by_side(panels: &[Panel], Window { rows, cols }: Window) -> Vec<(String, String)> {
    let margin = rows.end.to_string().len() + 2;
    // A width in `format!` is at most 65,535, and a cave can be wider.
    let gap = |panel: &Panel, used| " ".repeat(panel.title.len().max(cols.len()) + 3 - used);
    let title = |panel: &Panel| panel.title.to_owned() + &gap(panel, panel.title.len());
    let titles: String = panels.iter().map(title).collect();
    let rows = rows.rev().map(Row).map(|row| {
        let padded = |panel: &Panel| panel.line(row, cols.clone()) + &gap(panel, cols.len());
        (format!("{:>margin$}  ", row.height()), panels.iter().map(padded).collect())
    });
    let lines = std::iter::once((" ".repeat(margin + 2), titles)).chain(rows);
    lines.map(|(height, cells): (String, String)| (height, cells.trim_end().into())).collect()
}

pub fn in_full(lines: &[(String, String)]) -> String {
    lines.iter().flat_map(|(height, cells)| [height, cells, "\n"]).collect()
}

/// With long stretches of equal rows left out.
pub fn abridged(lines: &[(String, String)]) -> String {
    let stretch = |alike: &[(String, String)]| match alike.len() {
        count @ 7.. => {
            let gap = format!("{:1$}({2} more like this)\n", "", alike[0].0.len(), count - 2);
            in_full(&alike[..1]) + &gap + &in_full(&alike[count - 1..])
        }
        _ => in_full(alike),
    };
    lines.chunk_by(|a, b| a.1 == b.1).map(stretch).collect()
}

/// A throw in two short lines, less the full stop: the stick, and what came of it.
pub fn describe(outcome: &Outcome) -> String {
    let side = if outcome.side == Side::Left { "left" } else { "right" };
    let hit = outcome.hit.map_or("misses".into(), |col| format!("breaks column {}", col.0 + 1));
    let fall =
        |fall: &Fall| format!("of {} falls {}", fall.minerals(), counted(fall.distance(), "row"));
    let falls = match &outcome.falls[..] {
        [] => "nothing falls".into(),
        [one] => format!("a cluster {}", fall(one)),
        [one, other] => format!("one cluster {}, and another {}", fall(one), fall(other)),
        many => format!("{} clusters fall", many.len()),
    };
    format!("from the {side} at height {}, {hit};\n{falls}", outcome.row.height())
}
