//! Reads the grid, up to 64 rows at a time.

use super::lexer::{Lexer, is_space};
use super::word::{Gap, Kind, Word, is_cell, unexpected};
use crate::cave::CaveBuilder;
use crate::kernel::text::Lines;
use crate::{Cave, Error, Place, Size};

/// Nobody types a cave of more cells, so there is no harm in waiting for a whole band of it.
const MOST_TYPED: usize = 1 << 14;

/// Spaced rows may follow each other only on the line of `above`. Elsewhere they are one long row.
pub fn read(lexer: &mut Lexer, size: Size, above: Gap) -> Result<Cave, Error> {
    let (mut cave, mut cells, mut rows_read) = (CaveBuilder::new(size), vec![], 0);
    while let Some(count) = cave.rows_wanted() {
        let wanted = count * size.cols;
        let window =
            lexer.plain(if size.rows * size.cols > MOST_TYPED { wanted + 2 * count } else { 0 });
        match even_lines(window, count, size.cols).filter(|_| cells.is_empty()) {
            Some(lines) if cave.append(window, lines)? => {
                lexer.pass(count - 1, lines.pitch, size.cols)
            }
            _ => {
                while cells.len() < wanted {
                    let (word, done) = (lexer.next(), rows_read * size.cols + cells.len());
                    let is_part = word.gap.line == above.line
                        && (word.kind == Kind::SpacedCells || word.cells() == Some(1))
                        && done + word.text.len() <= size.rows * size.cols;
                    if !is_part && (word.cells() != Some(size.cols) || done % size.cols > 0) {
                        return Err(misfit(&word, done / size.cols + 1, size, above));
                    }
                    // Bit 5 makes `X` lower case, and a dot has it already.
                    cells.extend(word.text.bytes().map(|cell| cell | 0x20));
                }
                cave.append(&cells, Lines { count, pitch: size.cols })?;
                cells.drain(..wanted);
            }
        }
        rows_read += count;
    }
    Ok(cave.finish())
}

/// The layout of `count` lines of `cols` bytes, if the window starts with them.
fn even_lines(window: &[u8], count: usize, cols: usize) -> Option<Lines> {
    let crlf = *window.get(cols)? == b'\r';
    let pitch = cols + 1 + usize::from(crlf);
    let lines = window.get(..count * pitch)?;
    let all = |first: usize, byte: u8| lines[first..].iter().step_by(pitch).all(|&end| end == byte);
    (all(pitch - 1, b'\n') && (!crlf || all(cols, b'\r'))).then_some(Lines { count, pitch })
}

/// The error for a word that is not this row, counted from 1.
pub fn misfit(word: &Word, row: usize, Size { rows, cols }: Size, above: Gap) -> Error {
    let whole_row = format!("row {row} of {rows}, with {cols} cells of `.` or `x`");
    let (length, cells) =
        (word.text.len(), word.text.bytes().take_while(|&byte| is_cell(byte)).count());
    let swapped = if row == 1 && cells == rows { "; R and C may be swapped" } else { "" };
    match word.gap.mark_unlike(above) {
        _ if (1..length.min(cols)).contains(&cells) => {
            let place = Place { column: word.place.column + cells as u64, ..word.place };
            let expected = format!("`.` or `x` (cell {} of {cols} in row {row})", cells + 1);
            unexpected((place, word.text.chars().nth(cells)), expected)
        }
        Some(mark) if cells < cols => unexpected(mark, whole_row),
        _ if word.cells().is_none() => word.unexpected(whole_row),
        _ if cells < cols && (word.kind == Kind::Cells || !word.stop.1.is_some_and(is_space)) => {
            unexpected(
                word.stop,
                format!("`.` or `x`: row {row} has {cells} of its {cols} cells{swapped}"),
            )
        }
        _ => Error::malformed(word.place, format!("{cells} cells"), whole_row + swapped),
    }
}
