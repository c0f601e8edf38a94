//! Finds a puzzle's header, `R C`, by skipping the titles and notes above it.
//!
//! The header is the first two numbers that are followed by a row of C cells. The search never
//! skips rows: with no header above them, they are an answer or a malformed puzzle.

use super::gap::Gap;
use super::lexer::Lexer;
use super::token::{Kind, Token, are_cells, plain_number};
use crate::cave::{MAX_CELLS, MAX_SIDE};
use crate::{Error, Place, Size};

pub struct Header {
    /// The place of R.
    pub place: Place,
    pub size: Size,
    /// The gap between R and C, which also tells of the line that the header ends on.
    pub gap: Gap,
}

/// Why a search stopped.
#[derive(Clone, Copy, PartialEq)]
pub enum Found {
    /// The next two tokens are a header.
    Header,
    /// The next token is a row with no header above it.
    Rows,
    End,
    /// The search reached its limit at this place.
    TooMuchText(Place),
}

pub struct Search {
    /// The tokens that the search consumed.
    pub skipped: Vec<Token>,
    pub found: Found,
}

/// The fast path: consumes a valid `R C` that is the whole first line, if a row is the second line.
pub fn take_plain(lexer: &mut Lexer) -> Option<Header> {
    let place = lexer.scanner.place;
    // A stream's first read gives only the three bytes that were tested for a byte order mark.
    // Every puzzle is longer than that, so asking for a fourth keeps nobody waiting.
    let window = lexer.scanner.window(4);
    let (rows, after_rows) = plain_number(window)?;
    let (cols, after_cols) = plain_number(after_rows.strip_prefix(b" ")?)?;
    let ([b'\n', row @ ..] | [b'\r', b'\n', row @ ..]) = after_cols else { return None };
    let size = Size { rows, cols };
    let row_fits = matches!(row.get(cols)?, b'\n' | b'\r') && are_cells(&row[..cols]);
    if !row_fits || size.check_limits().is_err() {
        return None;
    }
    let length = window.len() - after_cols.len();
    lexer.consume(length);
    Some(Header { place, size, gap: Gap::default() })
}

/// Skips tokens up to the next header or rows, but no more than `most_bytes` of text. `answer` is
/// the size of the answer that may come, if any, which helps to tell its rows from prose.
pub fn search(lexer: &mut Lexer, answer: Option<Size>, most_bytes: usize) -> Search {
    let last_offset = lexer.scanner.offset() + most_bytes as u64;
    let mut skipped = Vec::<Token>::new();
    let found = loop {
        let next = lexer.peek(0);
        if let [.., rows, cols] = &skipped[..] {
            if rows.offset > last_offset {
                break Found::TooMuchText(rows.place);
            }
            if rows.is_number() && cols.number().is_some_and(|cols| is_first_row(next, cols)) {
                for token in skipped.drain(skipped.len() - 2..).rev() {
                    lexer.put_back(token);
                }
                break Found::Header;
            }
        }
        if next.kind == Kind::End {
            break Found::End;
        }
        if row_comes_next(lexer, answer) {
            break Found::Rows;
        }
        skipped.push(lexer.next());
    };
    Search { skipped, found }
}

/// Whether `token` can start a cave of `cols` columns, whose header is just before it.
fn is_first_row(token: &Token, cols: usize) -> bool {
    // On the header's own line, spaced cells may be several rows: `2 2 x . x x`.
    let may_be_several_rows = token.kind == Kind::SpacedCells && !token.gap.starts_line;
    token.cells() == Some(cols) || may_be_several_rows && token.text.len() > cols
}

/// Whether the next token is a row, and not prose such as `x is mineral` or `...?`.
fn row_comes_next(lexer: &mut Lexer, answer: Option<Size>) -> bool {
    let token = lexer.peek(0);
    let Some(cells) = token.cells() else { return false };
    // Prose often has a lone `x` or some dots, but hardly ever `xx` or `.x.`.
    let is_unlike_prose = cells > 1 && token.text.contains(['x', 'X']);
    if !is_unlike_prose && matches!(token.stop.character, Some('?' | '!')) {
        return false;
    }
    let Gap { starts_line, follows_prose, has_sign, .. } = token.gap;

    let next = lexer.peek(1);
    if next.cells() == Some(cells) && next.gap.comment.is_none() {
        return true;
    }
    let ends_line = next.gap.starts_line || next.gap.has_quote;
    if !ends_line {
        // In a puzzle on one line, N follows the last row.
        return is_unlike_prose && next.is_number() && !next.gap.has_sign;
    }
    if is_unlike_prose && starts_line {
        return true;
    }
    if let Some(size) = answer {
        // No second row follows, so after a label this can only be an answer of one row.
        let is_set_apart = starts_line || has_sign || is_unlike_prose;
        return cells == size.cols && is_set_apart && (size.rows == 1 || !follows_prose);
    }
    if follows_prose && !is_unlike_prose {
        return false;
    }
    // A number alone on the next line would be N.
    next.kind == Kind::End || next.is_number() && lexer.peek(2).gap.starts_line
}

impl Header {
    /// Makes a header from the tokens for R and C, if they are numbers within the limits.
    pub fn new(rows: &Token, cols: &Token) -> Result<Header, Error> {
        let size = Size { rows: side(rows, "rows")?, cols: side(cols, "columns")? };
        if size.rows * size.cols > MAX_CELLS {
            let expected = format!("no more than the limit of {MAX_CELLS} (2^30) cells");
            return Err(Error::malformed(rows.place, format!("a cave of {size}"), expected));
        }
        Ok(Header { place: rows.place, size, gap: cols.gap.clone() })
    }
}

/// Reads `token` as a number of rows or of columns. `name` says which, for the error.
fn side(token: &Token, name: &str) -> Result<usize, Error> {
    match token.number() {
        Some(side @ 1..=MAX_SIDE) => Ok(side),
        _ => {
            let expected = format!("the number of {name}, from 1 to the limit of {MAX_SIDE}");
            Err(token.unexpected(expected))
        }
    }
}
