//! Passes titles and notes, up to the next header or rows.
//!
//! The header is the first two numbers that a row of that width follows. Rows are never passed:
//! with no header they are an answer, or a puzzle that is malformed.

use super::lexer::Lexer;
use super::word::{Gap, Kind, Word, are_cells, plain_number};
use crate::cave::{MAX_CELLS, MAX_SIDE};
use crate::{Error, Place, Size};

pub struct Header {
    pub place: Place,
    pub size: Size,
    /// That before C.
    pub gap: Gap,
}

pub enum Found {
    /// It has been passed. An error is about its numbers.
    Header(Result<Header, Error>),
    /// They come next.
    Rows,
    End,
    TooMuchText(Place),
}

/// Takes a valid `R C` that is the whole of the first line, if its row is the second.
pub fn take_plain(lexer: &mut Lexer) -> Option<Header> {
    let (place, window) = (lexer.scanner.place, lexer.scanner.window(1));
    let (rows, [b' ', rest @ ..]) = plain_number(window)? else { return None };
    let (cols, end @ ([b'\n', row @ ..] | [b'\r', b'\n', row @ ..])) = plain_number(rest)? else {
        return None;
    };
    let (size, length) = (Size { rows, cols }, window.len() - end.len());
    let fits = matches!(row.get(cols)?, b'\n' | b'\r') && are_cells(&row[..cols]);
    (fits && size.check_limits().is_ok()).then(|| {
        lexer.pass(0, 0, length);
        Header { place, size, gap: lexer.gap }
    })
}

/// Also gives the words that it has passed, up to `most` bytes of them. `width` is that of an
/// answer, if one may come.
pub fn search(lexer: &mut Lexer, width: Option<usize>, most: usize) -> (Vec<Word>, Found) {
    let (start, mut passed) = (lexer.scanner.offset(), Vec::<Word>::new());
    let found = loop {
        let word = lexer.peek(0);
        if let [.., rows, cols] = &passed[..] {
            let holds_all = word.kind == Kind::SpacedCells && !word.gap.starts_line;
            let fits = |cols| word.cells() == Some(cols) || holds_all && word.text.len() > cols;
            if rows.offset > start + most as u64 {
                break Found::TooMuchText(rows.place);
            } else if rows.is_number() && cols.number().is_some_and(fits) {
                let header = Header::of(rows, cols);
                passed.truncate(passed.len() - 2);
                break Found::Header(header);
            }
        }
        if word.kind == Kind::End {
            break Found::End;
        } else if is_row(lexer, width) {
            break Found::Rows;
        }
        passed.push(lexer.next());
    };
    (passed, found)
}

/// Whether the next word is a row, and not prose such as `x is mineral` or `and so on ...`.
fn is_row(lexer: &mut Lexer, width: Option<usize>) -> bool {
    let word = lexer.peek(0);
    let Some(cells) = word.cells() else { return false };
    let (gap, is_unlike_prose) = (word.gap, cells > 1 && word.text.contains(['x', 'X']));
    let next = lexer.peek(1);
    let (ends_line, number_follows) =
        (next.gap.starts_line || next.gap.has_quote, next.is_number());
    if next.cells() == Some(cells) {
        true
    } else if !ends_line {
        is_unlike_prose && number_follows && !next.gap.has_sign
    } else if is_unlike_prose && gap.starts_line {
        true
    } else if let Some(width) = width {
        cells == width && (gap.starts_line || gap.has_sign || is_unlike_prose)
    } else {
        // A number alone on the next line would be N.
        next.kind == Kind::End || number_follows && lexer.peek(2).gap.starts_line
    }
}

impl Header {
    pub fn of(rows: &Word, cols: &Word) -> Result<Header, Error> {
        let side = |word: &Word, name: &str| {
            let expected = || format!("the number of {name}, from 1 to the limit of {MAX_SIDE}");
            let side = word.number().filter(|side| (1..=MAX_SIDE).contains(side));
            side.ok_or_else(|| word.unexpected(expected()))
        };
        let size = Size { rows: side(rows, "rows")?, cols: side(cols, "columns")? };
        if size.rows * size.cols > MAX_CELLS {
            let expected = format!("no more than the limit of {MAX_CELLS} (2^30) cells");
            return Err(Error::malformed(rows.place, format!("a cave of {size}"), expected));
        }
        Ok(Header { place: rows.place, size, gap: cols.gap })
    }
}
