//! Shows how an output differs from the right cave.

use super::{Panel, THROW_LEGEND, around, describe, readable};
use crate::stress::answer::lines_that_count;
use crate::{Cave, Cell, Col, Outcome, Row, Size};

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

fn marked<'a>(title: &'a str, expected: &'a Cave, actual: &'a Cave) -> Panel<'a> {
    Panel::new(title, actual, |row, col| match (expected.get(row, col), actual.get(row, col)) {
        (false, true) => Some('+'),
        (true, false) => Some('-'),
        _ => None,
    })
}

/// The first cell that differs, in reading order.
fn first(expected: &Cave, actual: &Cave) -> Option<Cell> {
    expected.size().cells().find(|&(row, col)| expected.get(row, col) != actual.get(row, col))
}

/// A throw in words and as a picture, beside the cave that a program made of it.
pub fn wrong_throw(
    (before, outcome, after): (&Cave, &Outcome, &Cave),
    actual: Option<&Cave>,
    most_rows: usize,
) -> String {
    let mut panels = vec![Panel::before_throw(before, outcome), Panel::after_throw(after, outcome)];
    panels.extend(actual.map(|actual| marked("yours", after, actual)));
    let hit = (outcome.row, outcome.hit.unwrap_or(Col(0)));
    let focus = actual.and_then(|actual| first(after, actual)).unwrap_or(hit);
    let picture = around(&panels, before.size(), focus, most_rows);
    format!("{}.\n{picture}  {THROW_LEGEND}\n", describe(outcome))
}

/// The right answer beside the output: as caves if that is one, or else as lines of text.
pub fn expected_and_actual(expected: &Cave, output: &[u8], most_rows: usize) -> String {
    let Some(actual) = as_cave(output, expected.size()) else {
        let answer = lines_that_count(expected.to_string().as_bytes());
        return as_lines(&answer, &lines_that_count(output), most_rows);
    };
    let panels = [
        Panel::new("expected", expected, |_, _| None),
        Panel::new("actual", &actual, |_, _| None),
        marked("difference", expected, &actual),
    ];
    let focus = first(expected, &actual).unwrap_or((Row(0), Col(0)));
    format!("{}  {LEGEND}\n", around(&panels, expected.size(), focus, most_rows))
}

fn as_lines(expected: &[Vec<u8>], actual: &[Vec<u8>], most_rows: usize) -> String {
    let count = expected.len().max(actual.len());
    let differs = |line: &usize| expected.get(*line) != actual.get(*line);
    let first = (0..count).find(differs).unwrap_or(0);
    let shown = first.saturating_sub(1)..count.min(first.saturating_sub(1) + most_rows);

    // A long line is shown from a little before its first difference.
    let both = expected.get(first).zip(actual.get(first));
    let same = both.map_or(0, |(a, b)| a.iter().zip(b).take_while(|(a, b)| a == b).count());
    let skipped = if same < SHOWN_CHARACTERS - 4 { 0 } else { same - SHOWN_CHARACTERS / 2 };
    let show = |lines: &[Vec<u8>], line: usize| match lines.get(line) {
        Some(line) => readable(&line[skipped.min(line.len())..], SHOWN_CHARACTERS),
        None => "(no line)".into(),
    };
    let width = shown.clone().map(|line| show(expected, line).chars().count()).fold(8, usize::max);

    let mut text = format!("  line  {:width$}     actual\n", "expected");
    for line in shown {
        let (right, printed) = (show(expected, line), show(actual, line));
        let flag = if differs(&line) { "!=" } else { "  " };
        text += &format!("{:>6}  {right:width$} {flag}  {printed}\n", line + 1);
    }
    if skipped > 0 {
        text += &format!("  (from column {} on)\n", skipped + 1);
    }
    text
}
