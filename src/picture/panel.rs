//! A panel: one cave in a picture, with a title and a character for each cell.

use crate::{Cave, Cell, Col, Outcome, Row, Side, Size};
use std::ops::Range;

pub const THROW_LEGEND: &str = "> < the stick   * the mineral that breaks   o what falls";

pub struct Panel {
    pub(super) title: &'static str,
    size: Size,
    /// The cave as it prints, top row first and with line ends, with marks in place of some cells.
    text: Vec<u8>,
}

impl Panel {
    /// The cave as `.` and `x`, with no marks.
    pub(super) fn plain(title: &'static str, cave: &Cave) -> Panel {
        Panel { title, size: cave.size(), text: cave.to_string().into_bytes() }
    }

    /// The actual cave, with `+` for mineral that should not be there and `-` for what is missing.
    pub(super) fn difference(title: &'static str, expected: &Cave, actual: &Cave) -> Panel {
        let mut panel = Panel::plain(title, actual);
        for (row, col) in expected.difference(actual).mineral_cells() {
            panel.mark((row, col), if actual.get(row, col) { b'+' } else { b'-' });
        }
        panel
    }

    /// The cave as the stick flies: its path, what it breaks, and what that cuts loose.
    pub fn before_throw(cave: &Cave, outcome: &Outcome) -> Panel {
        let mut panel = Panel::plain("before", cave);
        for cell in outcome.falls.iter().flat_map(|fall| fall.cells()) {
            panel.mark(cell, b'o');
        }
        let cols = cave.size().cols;
        let (path, arrow) = match outcome.side {
            Side::Left => (0..outcome.hit.map_or(cols, |hit| hit.0), b'>'),
            Side::Right => (outcome.hit.map_or(0, |hit| hit.0 + 1)..cols, b'<'),
        };
        for col in path {
            panel.mark((outcome.row, Col(col)), arrow);
        }
        if let Some(hit) = outcome.hit {
            panel.mark((outcome.row, hit), b'*');
        }
        panel
    }

    /// The cave once everything has landed, with what fell marked.
    pub fn after_throw(cave: &Cave, outcome: &Outcome) -> Panel {
        let mut panel = Panel::plain("after", cave);
        for fall in &outcome.falls {
            for (row, col) in fall.cells() {
                panel.mark((Row(row.0 - fall.distance()), col), b'o');
            }
        }
        panel
    }

    /// The characters of a row in these columns.
    pub(super) fn row(&self, row: Row, cols: Range<usize>) -> &str {
        let line = &self.text[self.start_of(row)..];
        str::from_utf8(&line[cols]).expect("cells and marks are ASCII")
    }

    fn mark(&mut self, (row, col): Cell, mark: u8) {
        let index = self.start_of(row) + col.0;
        self.text[index] = mark;
    }

    /// Where a row starts in the text.
    fn start_of(&self, row: Row) -> usize {
        (self.size.rows - row.height()) * (self.size.cols + 1)
    }
}
