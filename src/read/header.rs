//! `R C`, and whether a row follows it.

use super::scanner::{Scanner, is_cell, is_line_end};
use super::word::{Word, plain_number};
use super::wrapping::Wrapping;
use crate::cave::{MAX_CELLS, MAX_SIDE};
use crate::{Error, Place, Size};

/// This many cells side by side are a row, whatever stands above them.
const SURELY_A_ROW: usize = 8;
/// No cave of the judges is wider, so a larger number may be that of a problem.
const USUAL_WIDTH: usize = 100;

pub struct Header {
    pub place: Place,
    pub size: Size,
    pub wrapping: Wrapping,
}

/// Takes a valid `R C` that is the whole of the first line, if a row starts the second.
pub fn take_plain(scanner: &mut Scanner) -> Option<Header> {
    let (place, length) = (scanner.place(), scanner.line_ahead(16).len());
    let (rows, [b' ', rest @ ..]) = plain_number(scanner.window())? else { return None };
    let (cols, [b'\n', row @ ..] | [b'\r', b'\n', row @ ..]) = plain_number(rest)? else {
        return None;
    };
    let leading = row.iter().take(SURELY_A_ROW).take_while(|&&byte| is_cell(byte.into())).count();
    let fits = leading == cols && row.get(cols).is_some_and(|&byte| is_line_end(byte.into()));
    let size = Size { rows, cols };
    if !(leading == SURELY_A_ROW || fits) || size.check_limits().is_err() {
        return None;
    }
    scanner.pass_cells(length);
    Some(Header { place, size, wrapping: Wrapping::default() })
}

/// Whether a row starts here, or what was meant for one: then its fault must be an error.
/// If the numbers above are as likely to be a title, a short word must fit them.
pub fn starts_row(scanner: &mut Scanner, cols: &Word, may_be_title: bool) -> bool {
    let line = scanner.line_ahead(USUAL_WIDTH + 1);
    let cell = |byte: &&u8| is_cell(char::from(**byte));
    let word = line.split(u8::is_ascii_whitespace).next().unwrap_or_default();
    let (leading, cells) = (word.iter().take_while(cell).count(), word.iter().filter(cell).count());
    let is_cols = |length: usize| cols.integer == Some(length as i64);
    if word.len() < SURELY_A_ROW && (may_be_title || cols.integer > Some(USUAL_WIDTH as i64)) {
        let second = line[leading..].trim_ascii_start().first();
        let spaced = leading == 1 && second.is_some_and(|byte| cell(&byte) || !byte.is_ascii());
        return leading > 0 && is_cols(leading) || spaced;
    }
    let ends_well = word.get(leading).is_none_or(|next| !next.is_ascii_alphanumeric());
    // The cave may be drawn in other signs, such as `#` or `1`.
    let fits = is_cols(word.len()) && (cells > 0 || word == line.trim_ascii_end());
    leading >= SURELY_A_ROW
        || leading > 0 && ends_well
        || fits && !word.is_empty()
        || 2 * cells > word.len()
}

pub fn size(scanner: &mut Scanner, rows: &Word, cols: &Word) -> Result<Size, Error> {
    let mut side = |word: &Word, name: &str| {
        word.within(1..=MAX_SIDE).ok_or_else(|| {
            word.unexpected(
                scanner,
                format!("the number of {name}, from 1 to the limit of {MAX_SIDE}"),
            )
        })
    };
    let size = Size { rows: side(rows, "rows")?, cols: side(cols, "columns")? };
    if size.rows * size.cols > MAX_CELLS {
        let expected = format!("no more than the limit of {MAX_CELLS} (2^30) cells");
        return Err(Error::malformed(rows.place, format!("a cave of {size}"), expected));
    }
    Ok(size)
}
