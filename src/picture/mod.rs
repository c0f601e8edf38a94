//! Draws caves side by side as plain text, for reports and for `mineral replay`.
//!
//! ```text
//!      before   after       the titles of two panels
//!   2  o.       ..
//!   1  *x       ox          a height in the margin, and that row of each panel
//! ```

#![allow(missing_docs, reason = "only `internals` exports these items")]

mod difference;
mod panel;
mod words;

pub(crate) use difference::{expected_and_actual, wrong_throw};
pub use panel::{Panel, THROW_LEGEND};
pub use words::{as_text, counted, measures, readable, wrapped};

use crate::{Cell, Row, Size};
use std::iter::repeat_n;
use std::ops::Range;

/// Three panels this wide fit a terminal of 80 columns.
const SHOWN_COLS: usize = 21;
/// The spaces between two panels.
const GUTTER: usize = 3;
/// From this many equal lines on, only the first and the last are shown.
const LEAST_FOLDED: usize = 7;
/// A cave of more rows is not drawn whole just to see whether it folds small.
const MOST_FOLDED_ROWS: usize = 1000;

/// One line of a picture.
struct Line {
    /// The row's height, or spaces in the line of titles.
    margin: String,
    /// The row of each panel, or their titles.
    panels: String,
}

/// Draws every cell of the panels.
pub fn in_full(panels: &[Panel], size: Size) -> String {
    joined(&side_by_side(panels, 0..size.rows, 0..size.cols))
}

/// Draws the panels, but of a large cave only the part round one cell.
fn around(panels: &[Panel], size: Size, (row, col): Cell, most_rows: usize) -> String {
    let cols = window(col.0, SHOWN_COLS, size.cols);
    let draw = |rows| folded(&side_by_side(panels, rows, cols.clone()));
    // A tall cave fits whole if most of its rows are alike, as they are beside a long fall.
    let fits_whole =
        size.rows <= MOST_FOLDED_ROWS && draw(0..size.rows).lines().count() <= most_rows;
    let rows = if fits_whole { 0..size.rows } else { window(row.0, most_rows, size.rows) };
    let mut text = draw(rows.clone());
    for (name, shown, count) in [("heights", rows, size.rows), ("columns", cols, size.cols)] {
        if shown.len() < count {
            text += &format!("  ({name} {} to {} of {count})\n", shown.start + 1, shown.end);
        }
    }
    text
}

/// Up to `length` numbers out of `0..count`, centred on `middle` as far as the ends allow.
fn window(middle: usize, length: usize, count: usize) -> Range<usize> {
    let start = middle.saturating_sub(length / 2).min(count.saturating_sub(length));
    start..count.min(start + length)
}

/// The line of titles, and then the lines of these rows from the top down.
fn side_by_side(panels: &[Panel], rows: Range<usize>, cols: Range<usize>) -> Vec<Line> {
    let margin = rows.end.to_string().len() + 2;
    let line = |height: &str, part_of: &dyn Fn(&Panel) -> &str| {
        let mut text = String::new();
        for panel in panels {
            let end = text.len() + panel.title.len().max(cols.len()) + GUTTER;
            text += part_of(panel);
            // `format!` cannot pad here: its widths end at 65,535, and a cave can be wider.
            text.extend(repeat_n(' ', end - text.len()));
        }
        text.truncate(text.trim_end().len());
        Line { margin: format!("{height:>margin$}  "), panels: text }
    };
    let mut lines = vec![line("", &|panel| panel.title)];
    for row in rows.rev().map(Row) {
        lines.push(line(&row.height().to_string(), &|panel| panel.row(row, cols.clone())));
    }
    lines
}

fn joined(lines: &[Line]) -> String {
    lines.iter().flat_map(|line| [&line.margin, &line.panels, "\n"]).collect()
}

/// Joins the lines, and puts a note in place of the middle of each long stretch of equal rows.
fn folded(lines: &[Line]) -> String {
    let mut text = String::new();
    for alike in lines.chunk_by(|a, b| a.panels == b.panels) {
        if alike.len() < LEAST_FOLDED {
            text += &joined(alike);
            continue;
        }
        let indent = " ".repeat(alike[0].margin.len());
        text += &joined(&alike[..1]);
        text += &format!("{indent}({} more like this)\n", alike.len() - 2);
        text += &joined(&alike[alike.len() - 1..]);
    }
    text
}
