//! Shows how a solver's output differs from the right cave.

use super::panel::{Panel, THROW_LEGEND};
use super::{around, readable};
use crate::answer::{as_cave, lines_that_count};
use crate::{Cave, Cell, Col, Outcome, Row};
use std::cmp::Reverse;

/// The most characters that are shown of a line of text.
const SHOWN_CHARACTERS: usize = 32;
const LEGEND: &str = "+ mineral that should not be there   - mineral that is missing";

/// The first cell in which two caves differ, in reading order.
fn first_difference(expected: &Cave, actual: &Cave) -> Option<Cell> {
    expected.difference(actual).mineral_cells().min_by_key(|&(row, col)| (Reverse(row), col))
}

/// A throw in words and as a picture, beside the solver's cave if it printed one.
pub fn wrong_throw(
    before: &Cave,
    outcome: &Outcome,
    after: &Cave,
    actual: Option<&Cave>,
    most_rows: usize,
) -> String {
    let mut panels = vec![Panel::before_throw(before, outcome), Panel::after_throw(after, outcome)];
    let mut focus = (outcome.row, outcome.hit.unwrap_or(Col(0)));
    if let Some(actual) = actual {
        panels.push(Panel::difference("yours", after, actual));
        focus = first_difference(after, actual).unwrap_or(focus);
    }
    let picture = around(&panels, before.size(), focus, most_rows);
    format!("{outcome}.\n{picture}  {THROW_LEGEND}\n")
}

/// The right answer beside the output: as caves if the output is one, or else as lines of text.
pub fn expected_and_actual(expected: &Cave, output: &[u8], most_rows: usize) -> String {
    let Some(actual) = as_cave(output, expected.size()) else {
        let answer = lines_that_count(expected.to_string().as_bytes());
        return as_lines(&answer, &lines_that_count(output), most_rows);
    };
    let panels = [
        Panel::plain("expected", expected),
        Panel::plain("actual", &actual),
        Panel::difference("difference", expected, &actual),
    ];
    let focus = first_difference(expected, &actual).unwrap_or((Row(0), Col(0)));
    format!("{}  {LEGEND}\n", around(&panels, expected.size(), focus, most_rows))
}

/// Two texts side by side, from the line above their first difference.
fn as_lines(expected: &[Vec<u8>], actual: &[Vec<u8>], most_rows: usize) -> String {
    let count = expected.len().max(actual.len());
    let differs = |index: usize| expected.get(index) != actual.get(index);
    let first_different = (0..count).find(|&index| differs(index)).unwrap_or(0);
    let first_shown = first_different.saturating_sub(1);
    let shown = first_shown..count.min(first_shown + most_rows);

    let skipped = match (expected.get(first_different), actual.get(first_different)) {
        (Some(right), Some(printed)) => columns_to_skip(right, printed),
        _ => 0,
    };
    let show = |lines: &[Vec<u8>], index: usize| match lines.get(index) {
        Some(line) => readable(&line[skipped.min(line.len())..], SHOWN_CHARACTERS),
        None => "(no line)".into(),
    };
    let widths = shown.clone().map(|index| show(expected, index).chars().count());
    let width = widths.fold("expected".len(), usize::max);

    let mut text = format!("  line  {:width$}     actual\n", "expected");
    for index in shown {
        let right = show(expected, index);
        let printed = show(actual, index);
        let flag = if differs(index) { "!=" } else { "  " };
        text += &format!("{:>6}  {right:width$} {flag}  {printed}\n", index + 1);
    }
    if skipped > 0 {
        text += &format!("  (from column {} on)\n", skipped + 1);
    }
    text
}

/// How many bytes to leave out at the start of two lines, so that their first difference is shown.
fn columns_to_skip(a: &[u8], b: &[u8]) -> usize {
    let same = a.iter().zip(b).take_while(|(a, b)| a == b).count();
    let is_in_view = same + 4 < SHOWN_CHARACTERS;
    if is_in_view { 0 } else { same - SHOWN_CHARACTERS / 2 }
}
