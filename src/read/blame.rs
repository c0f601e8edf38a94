//! Finds what was meant for a puzzle among the words that a search has passed, and its fault.

use super::header::Header;
use super::rows;
use super::word::{Word, are_cells, quoted};
use crate::Error;

pub const HEADER: &str = "`R C`, the numbers of rows and columns";

/// Where two numbers stand side by side.
fn pairs(words: &[Word]) -> impl DoubleEndedIterator<Item = usize> {
    (0..words.len().saturating_sub(1)).filter(|&at| words[at..at + 2].iter().all(Word::is_number))
}

/// The error of a puzzle that starts with these words, or ends them with `next`.
fn as_puzzle(words: &[Word], next: &Word) -> Error {
    match Header::of(&words[0], &words[1]) {
        Ok(Header { size, gap, .. }) => rows::misfit(words.get(2).unwrap_or(next), 1, size, gap),
        Err(error) => error,
    }
}

/// A cave in other signs than `.` and `x`: two numbers, R lines or words of C, and a number.
pub fn other_signs(passed: &[Word]) -> Option<Error> {
    let is_puzzle = |&at: &usize| {
        let Ok(Header { size, gap, .. }) = Header::of(&passed[at], &passed[at + 1]) else {
            return false;
        };
        let rest = &passed[at + 2..];
        let from_line =
            |line: usize| rest.partition_point(|word| word.gap.line < gap.line + line as u64);
        let length = |word: &Word| word.text.chars().count();
        let Some(first) = rest.first() else { return false };
        let count = if first.gap.starts_line {
            let width: usize = rest[..from_line(2)].iter().map(length).sum();
            let count = rest.get(from_line(size.rows + 1));
            let is_row = width == size.cols || first.gap.mark_unlike(gap).is_some();
            count.filter(|count| is_row && count.gap.line == gap.line + 1 + size.rows as u64)
        } else {
            let is_row = |word: &Word| length(word) == size.cols && !word.is_number();
            rest.get(size.rows).filter(|_| rest[..size.rows].iter().all(is_row))
        };
        count.is_some_and(Word::is_number)
    };
    pairs(passed).find(is_puzzle).map(|at| as_puzzle(&passed[at..], &passed[at]))
}

/// Two numbers that this row, or a spoilt one just above it, does not fit.
pub fn misfit(passed: &[Word], row: &Word) -> Option<Error> {
    let words = &passed[pairs(passed).next_back()?..];
    let is_meant_for_a_row = |word: &Word| {
        let starts_as_a_row = word.text.as_bytes().get(..2).is_some_and(are_cells);
        let fits = words[1].number() == Some(word.text.chars().count());
        (fits || starts_as_a_row || word.cells().is_some() || !word.gap.starts_line)
            && row.gap.line <= words[1].gap.line + 2
    };
    words.get(2).is_none_or(is_meant_for_a_row).then(|| as_puzzle(words, row))
}

/// For rows that are no answer. The line above them was meant for `R C` if it has a digit.
pub fn headless(passed: &[Word], row: &Word) -> Error {
    let above = passed.chunk_by(|a, b| a.gap.line == b.gap.line).next_back().unwrap_or_default();
    let line = Vec::from_iter(above.iter().map(|word| word.text.as_str())).join(" ");
    misfit(passed, row).unwrap_or_else(|| match line.contains(char::is_numeric) {
        true => {
            let expected = format!("{HEADER}, to fit the cells in line {}", row.place.line);
            Error::malformed(above[0].place, quoted(&line), expected)
        }
        false => row.unexpected(format!("{HEADER}, before any cells")),
    })
}

/// For a text with no rows: the first two numbers that no third follows, or else its first word.
pub fn rowless(passed: &[Word], next: &Word) -> Error {
    let is_last = |&at: &usize| {
        passed.get(at + 2).is_none_or(|word| !word.is_number() || word.gap.mark.is_some())
    };
    match pairs(passed).find(is_last) {
        Some(at) => as_puzzle(&passed[at..], next),
        None => passed.first().unwrap_or(next).unexpected(HEADER),
    }
}
