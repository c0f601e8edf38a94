//! Finds `R C`: the first line that starts with two integers.

use super::scanner::{Scanner, is_blank, is_cell, is_line_end, is_space};
use super::word::Word;
use crate::cave::{MAX_CELLS, MAX_SIDE};
use crate::{Error, Size};

const MAX_PREAMBLE: u64 = 64 * 1024;
const HEADER: &str = "a line that starts with `R C`, the numbers of rows and columns";

pub fn read(scanner: &mut Scanner) -> Result<Size, Error> {
    // If no usable header comes, the error points at the first row, or else at the first word.
    let (mut first_word, mut first_row): (Option<Word>, Option<Word>) = (None, None);
    let mut in_title = false;
    loop {
        while scanner.offset() <= MAX_PREAMBLE {
            match scanner.next_if(|c| in_title || is_space(c)) {
                Some(c) => in_title &= !is_line_end(c),
                None => break,
            }
        }
        if scanner.offset() > MAX_PREAMBLE {
            let found = "more text above `R C` than the limit of 64 KiB";
            return Err(Error::malformed(scanner.place(), found, HEADER));
        }
        let rows = Word::read(scanner, is_space);
        if rows.is_empty() {
            return Err(first_row
                .or(first_word)
                .unwrap_or(rows)
                .unexpected(scanner, HEADER.into()));
        }
        if rows.integer.is_some() {
            scanner.skip(is_blank);
            let cols = Word::read(scanner, is_space);
            if cols.integer.is_some() || rows.is_cut_short() {
                return match first_row {
                    // Rows above and none below: these integers are the heights.
                    Some(row) if !cell_follows(scanner) => {
                        Err(row.unexpected(scanner, HEADER.into()))
                    }
                    _ => check(scanner, &rows, &cols),
                };
            }
        }
        in_title = true;
        if rows.looks_like_a_row() { &mut first_row } else { &mut first_word }.get_or_insert(rows);
    }
}

fn cell_follows(scanner: &mut Scanner) -> bool {
    scanner.skip(is_space);
    scanner.peek().is_some_and(is_cell)
}

fn check(scanner: &mut Scanner, rows: &Word, cols: &Word) -> Result<Size, Error> {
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
