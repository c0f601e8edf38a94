//! Shows how a program's output differs from the right cave.

use super::cells::cells;
use crate::picture::{self, Mark, Panel, Window};
use crate::terminal::{BAD, as_text};
use mineral::stress::lines_that_count;
use mineral::{Cave, Col, Row, Size};

/// Three panels this wide fit a terminal of 80 columns.
const SHOWN_COLS: usize = 21;
const SHOWN_CHARACTERS: usize = 32;

const LEGEND: &str = "+ mineral that should not be there   - mineral that is missing";

/// The output as a cave, if it is one of this size.
pub fn as_cave(output: &[u8], size: Size) -> Option<Cave> {
    let lines = lines_that_count(output);
    let is_row =
        |line: &Vec<u8>| line.len() == size.cols && line.iter().all(|cell| b".x".contains(cell));
    let is_cave = lines.len() == size.rows && lines.iter().all(is_row);
    is_cave
        .then(|| Cave::from_fn(size, |row, col| lines[size.rows - 1 - row.0][col.0] == b'x').ok())?
}

fn plain<'a>(title: &'a str, cave: &'a Cave) -> Panel<'a> {
    Panel::new(title, |row, col| Mark::cell(cave.get(row, col)))
}

pub fn marked<'a>(title: &'a str, expected: &'a Cave, actual: &'a Cave) -> Panel<'a> {
    Panel::new(title, |row, col| match (expected.get(row, col), actual.get(row, col)) {
        (false, true) => Mark::Extra,
        (true, false) => Mark::Missing,
        (both, _) => Mark::cell(both),
    })
}

/// The first cell that differs, in reading order.
pub fn first(expected: &Cave, actual: &Cave) -> Option<(Row, Col)> {
    cells(expected.size()).find(|&(row, col)| expected.get(row, col) != actual.get(row, col))
}

/// Draws the panels. Of a large cave, only the part around `focus` is shown.
pub fn draw(panels: &[Panel], size: Size, (row, col): (Row, Col), most_rows: usize) -> String {
    let around = |middle: usize, shown: usize, count: usize| {
        let start = middle.saturating_sub(shown / 2).min(count.saturating_sub(shown));
        start..count.min(start + shown)
    };
    let cols = around(col.0, SHOWN_COLS, size.cols);
    let drawn = |rows| {
        picture::abridged(&picture::side_by_side(panels, Window { rows, cols: cols.clone() }))
    };
    // A tall cave that is mostly alike, as a long fall is, fits whole.
    let whole = size.rows <= 1000 && drawn(0..size.rows).lines().count() <= most_rows;
    let rows = if whole { 0..size.rows } else { around(row.0, most_rows, size.rows) };
    let mut text = drawn(rows.clone());
    for (name, shown, count) in [("heights", rows, size.rows), ("columns", cols, size.cols)] {
        if shown.len() < count {
            text += &format!("  ({name} {} to {} of {count})\n", shown.start + 1, shown.end);
        }
    }
    text
}

/// The right answer beside the output: as caves if both are, or else as lines of text.
pub fn expected_and_actual(answer: &[u8], output: &[u8], size: Size, most_rows: usize) -> String {
    let (Some(expected), Some(actual)) = (as_cave(answer, size), as_cave(output, size)) else {
        return as_lines(&lines_that_count(answer), &lines_that_count(output), most_rows);
    };
    let panels = [
        plain("expected", &expected),
        plain("actual", &actual),
        marked("difference", &expected, &actual),
    ];
    format!(
        "{}  {LEGEND}\n",
        draw(&panels, size, first(&expected, &actual).unwrap_or((Row(0), Col(0))), most_rows)
    )
}

fn as_lines(expected: &[Vec<u8>], actual: &[Vec<u8>], most_rows: usize) -> String {
    let count = expected.len().max(actual.len());
    let differs = |line: &usize| expected.get(*line) != actual.get(*line);
    let first = (0..count).find(differs).unwrap_or(0);
    let shown = first.saturating_sub(1)..count.min(first.saturating_sub(1) + most_rows);

    // A long line is shown from a little before its first difference.
    let same = expected
        .get(first)
        .zip(actual.get(first))
        .map_or(0, |(a, b)| a.iter().zip(b).take_while(|(a, b)| a == b).count());
    let skipped = if same < SHOWN_CHARACTERS - 4 { 0 } else { same - SHOWN_CHARACTERS / 2 };
    let show = |line: Option<&Vec<u8>>| {
        line.map_or("(no line)".into(), |line| {
            readable(&line[skipped.min(line.len())..], SHOWN_CHARACTERS)
        })
    };
    let width =
        shown.clone().map(|line| show(expected.get(line)).chars().count()).fold(8, usize::max);

    let mut text = format!("  line  {:width$}     actual\n", "expected");
    for line in shown.clone() {
        let flag = if differs(&line) { "!=" } else { "  " };
        text += &format!(
            "{:>6}  {:width$} {BAD}{flag}{BAD:#}  {}\n",
            line + 1,
            show(expected.get(line)),
            show(actual.get(line))
        );
    }
    if skipped > 0 {
        text += &format!("  (from column {} on)\n", skipped + 1);
    }
    text
}

/// The start of a line that a program printed, safe to show.
pub fn readable(line: &[u8], most: usize) -> String {
    let line = String::from_utf8_lossy(line).replace('\t', "    ");
    let text = as_text(&line.chars().take(most + 1).collect::<String>());
    if text.chars().count() > most {
        text.chars().take(most).chain(['…']).collect()
    } else {
        text
    }
}
