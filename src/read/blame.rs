//! Words the error for a text in which the search for a header, `R C`, went wrong.
//!
//! The search skips whatever is no header, so a malformed puzzle may be among the skipped tokens.
//! These functions look there for what was meant as a puzzle, and name its first fault. A *mark* is
//! the sign that opens a line.

use super::header::Header;
use super::heights;
use super::lexer::Lexer;
use super::margin::Margin;
use super::rows::Layout;
use super::token::{Token, are_cells, quoted};
use crate::Error;

/// Describes a header, as what an error expected.
pub const HEADER: &str = "`R C`, the numbers of rows and columns";

/// The indices at which two numbers stand side by side.
fn pairs(tokens: &[Token]) -> impl DoubleEndedIterator<Item = usize> {
    let starts = 0..tokens.len().saturating_sub(1);
    starts.filter(|&at| tokens[at].is_number() && tokens[at + 1].is_number())
}

/// The error for a puzzle whose header is the first two of `tokens`, and whose first row is wrong.
/// That row is the third of `tokens`, or else `next`. An error about its length ends with `hint`.
fn bad_start(tokens: &[Token], next: &Token, hint: &str) -> Error {
    match Header::new(&tokens[0], &tokens[1]) {
        Ok(Header { size, gap, .. }) => {
            let layout = Layout { size, first_line: &gap, margin: None };
            layout.misfit(tokens.get(2).unwrap_or(next), 1, hint)
        }
        Err(error) => error,
    }
}

/// Fails if the skipped tokens hold a puzzle that is drawn with other signs than `.` and `x`.
pub fn check_for_other_signs(skipped: &[Token]) -> Result<(), Error> {
    match pairs(skipped).find(|&at| has_the_shape_of_a_puzzle(&skipped[at..])) {
        Some(at) => Err(bad_start(&skipped[at..], &skipped[at], "")),
        None => Ok(()),
    }
}

/// Whether `tokens` start with R and C, then R lines or words of C characters, and then N.
fn has_the_shape_of_a_puzzle(tokens: &[Token]) -> bool {
    let [rows, cols, body @ ..] = tokens else { return false };
    let Ok(Header { size, gap, .. }) = Header::new(rows, cols) else { return false };
    let Some(first) = body.first() else { return false };
    let length = |token: &Token| token.text.chars().count();
    // N is a number that does not start a sentence.
    let has_count = |at: usize, line: u64| {
        let is_number = body.get(at).is_some_and(|n| n.is_number() && n.gap.line == line);
        is_number && body.get(at + 1).is_none_or(|next| next.is_number() || next.gap.starts_line)
    };

    if !first.gap.starts_line {
        // The puzzle would be on one line, with a word for each row. In a sentence, such as
        // `see 1, 3 and 4`, only a word with an `x` can be one.
        let is_row = |token: &Token| {
            let may_be_a_row = !gap.follows_prose || token.text.contains(['x', 'X']);
            may_be_a_row && length(token) == size.cols && !token.is_number()
        };
        return has_count(size.rows, gap.line) && body[..size.rows].iter().all(is_row);
    }
    let tokens_above = |line: u64| body.partition_point(|token| token.gap.line < line);
    let first_width: usize = body[..tokens_above(gap.line + 2)].iter().map(length).sum();
    // A row such as `##` has no tokens, and shows only as a mark before the next one.
    let has_a_first_row = first_width == size.cols || first.gap.mark_unlike(gap.mark).is_some();
    let line_of_count = gap.line + 1 + size.rows as u64;
    has_a_first_row && has_count(tokens_above(line_of_count), line_of_count)
}

/// Looks for two numbers that were meant as the header of `row`, which is the token after
/// `skipped`. Gives the tokens from those numbers on.
pub fn intended_header<'a>(skipped: &'a [Token], row: &Token) -> Option<&'a [Token]> {
    let tokens = &skipped[pairs(skipped).next_back()?..];
    let cols = &tokens[1];
    let Some(between) = tokens.get(2) else { return Some(tokens) };
    // What stands between the numbers and `row` may be a first row with a fault in it.
    let is_like_a_row = cols.number() == Some(between.text.chars().count())
        || between.text.as_bytes().get(..2).is_some_and(are_cells)
        || between.cells().is_some()
        || !between.gap.starts_line;
    let is_near = row.gap.line <= cols.gap.line + 2;
    (is_like_a_row && is_near).then_some(tokens)
}

/// The error for `row`, which follows `skipped` and has no header that fits it.
pub fn headless(skipped: &[Token], row: &Token) -> Error {
    if let Some(tokens) = intended_header(skipped, row) {
        return bad_start(tokens, row, "");
    }
    let mut lines = skipped.chunk_by(|a, b| a.gap.line == b.gap.line);
    let line_above = lines.next_back().unwrap_or_default();
    let words: Vec<_> = line_above.iter().map(|token| token.text.as_str()).collect();
    let text = words.join(" ");
    // A line with a digit in it, such as `3x4`, was probably meant as the header.
    if text.contains(char::is_numeric) {
        let expected = format!("{HEADER}, to fit the cells in line {}", row.place.line);
        return Error::malformed(line_above[0].place, quoted(&text), expected);
    }
    row.unexpected(format!("{HEADER}, before any cells"))
}

/// As [`headless`] for the lexer's next token, but the error also says if R and C are swapped.
/// Finding that out may consume the rest of the puzzle.
pub fn headless_or_swapped(skipped: &[Token], lexer: &mut Lexer) -> Error {
    let row = lexer.peek(0).clone();
    if let Some(header) = skipped.last_chunk()
        && reads_when_swapped(header, lexer)
    {
        return bad_start(header, &row, "; R and C may be swapped");
    }
    headless(skipped, &row)
}

/// Whether the lexer has the rows and heights of a puzzle with this header, if that is `C R`.
fn reads_when_swapped([cols, rows]: &[Token; 2], lexer: &mut Lexer) -> bool {
    let Ok(Header { size, gap, .. }) = Header::new(rows, cols) else { return false };
    let margin = Margin::new(&gap, &lexer.peek(0).gap);
    let layout = Layout { size, first_line: &gap, margin: Some(&margin) };
    layout.read(lexer).is_ok() && heights::read(lexer, size, &margin, &mut |_| {}).is_ok()
}

/// The error for a text with no rows at all, whose tokens are `skipped` and then `end`. The header
/// is taken to be the first two numbers that no third follows. With none, the first token is
/// blamed.
pub fn rowless(skipped: &[Token], end: &Token) -> Error {
    let is_third_number = |token: &Token| token.is_number() && token.gap.mark.is_none();
    match pairs(skipped).find(|&at| !skipped.get(at + 2).is_some_and(is_third_number)) {
        Some(at) => bad_start(&skipped[at..], end, ""),
        None => skipped.first().unwrap_or(end).unexpected(HEADER),
    }
}
