//! Reads the rows of a cave, one *band* of up to 64 rows at a time.
//!
//! A band of clean lines is packed into bits straight from the buffer. Any other band is read token
//! by token, and all errors are found that way.

use super::gap::{Gap, Spot, is_space};
use super::lexer::Lexer;
use super::margin::Margin;
use super::token::{Kind, Token, is_cell};
use crate::cave::CaveBuilder;
use crate::kernel::text::Lines;
use crate::{Cave, Error, Place, Size};

/// Nobody types a cave of more cells than this. So for a larger one, the reader may wait for a
/// whole band of input without keeping anyone from seeing an error.
const MOST_TYPED: usize = 1 << 14;

/// What is known of the rows before they are read.
pub struct Layout<'a> {
    pub size: Size,
    /// The gap on the header's line or, where there is no header, on the first row's. Only on that
    /// line may spaced cells run on from one row into the next.
    pub first_line: &'a Gap,
    /// The signs that may open a line, or `None` if any may.
    pub margin: Option<&'a Margin>,
}

/// A line of nothing but signs among the rows. It may be a rule, such as `-----`, or a row that is
/// drawn in the wrong signs, such as `……`.
#[derive(Clone, Copy)]
struct SkippedLine {
    /// The first sign on the line.
    sign: Spot,
    /// The number that the line would have as a row.
    row: usize,
}

impl Layout<'_> {
    /// Reads all the rows. If a token is no row, it is left unconsumed.
    pub fn read(&self, lexer: &mut Lexer) -> Result<Cave, Error> {
        let cols = self.size.cols;
        let mut cave = CaveBuilder::new(self.size);
        let mut rows_done = 0;
        // The cells that have been read as tokens, but are not yet in the cave.
        let mut cells = vec![];
        let mut skipped_line = None;
        while let Some(count) = cave.rows_wanted() {
            let was_plain = cells.is_empty() && self.take_plain_band(lexer, count, &mut cave)?;
            if !was_plain {
                while cells.len() < count * cols {
                    let cells_done = rows_done * cols + cells.len();
                    let token = self.next_cells(lexer, cells_done, &mut skipped_line)?;
                    cells.extend(token.text.bytes().map(|cell| cell.to_ascii_lowercase()));
                }
                cave.append(&cells, Lines { count, pitch: cols })?;
                cells.drain(..count * cols);
            }
            rows_done += count;
        }
        Ok(cave.finish())
    }

    /// The fast path: adds the next `count` rows to `cave` if they are clean lines of `.` and `x`.
    /// Returns whether they were.
    #[inline]
    fn take_plain_band(
        &self,
        lexer: &mut Lexer,
        count: usize,
        cave: &mut CaveBuilder,
    ) -> Result<bool, Error> {
        if self.margin.is_some_and(|margin| !margin.is_empty()) {
            return Ok(false);
        }
        let Size { rows, cols } = self.size;
        let bytes_to_wait_for = if rows * cols > MOST_TYPED { count * (cols + 2) } else { 0 };
        let window = lexer.plain_bytes(bytes_to_wait_for);
        let Some(lines) = even_lines(window, count, cols) else { return Ok(false) };
        let is_clean = cave.append(window, lines)?;
        if is_clean {
            lexer.consume_rows(lines, cols);
        }
        Ok(is_clean)
    }

    /// Consumes the next token of cells, when `cells_done` cells have been read before it. The
    /// first line of signs among the rows is noted in `skipped_line`.
    #[cold]
    fn next_cells(
        &self,
        lexer: &mut Lexer,
        cells_done: usize,
        skipped_line: &mut Option<SkippedLine>,
    ) -> Result<Token, Error> {
        let Size { rows, cols } = self.size;
        let row = cells_done / cols + 1;
        let is_mid_row = !cells_done.is_multiple_of(cols);
        let comment = lexer.skip_comment();
        let token = lexer.peek(0);
        if let Some(sign) = comment.filter(|_| is_mid_row || token.kind == Kind::End) {
            return Err(sign.early_comment(&whole_row(row, self.size)));
        }
        if let Some(sign) = self.margin.and_then(|margin| margin.extra_sign_above(token)) {
            skipped_line.get_or_insert(SkippedLine { sign, row });
        }
        if token.is_number() || token.kind == Kind::End {
            // The rows have run out, so the line of signs was meant as one.
            if let Some(SkippedLine { sign, row }) = *skipped_line {
                return Err(sign.unexpected(whole_row(row, self.size)));
            }
        }
        if let Some(sign) = self.margin.and_then(|margin| margin.extra_sign(token)) {
            return Err(sign.unexpected(whole_row(row, self.size)));
        }
        let is_whole_row = token.cells() == Some(cols) && !is_mid_row;
        let runs_on = token.gap.line == self.first_line.line
            && (token.kind == Kind::SpacedCells || token.cells() == Some(1))
            && cells_done + token.text.len() <= rows * cols;
        if !is_whole_row && !runs_on {
            return Err(self.misfit(token, row, ""));
        }
        if let Some(sign) = self.margin.and_then(|margin| margin.false_sign(token)) {
            return Err(sign.unexpected(whole_row(1, self.size)));
        }
        Ok(lexer.next())
    }

    /// The error for a token that stands where row number `row` should, counted from 1. If the
    /// token is cells, but too few or too many, the message ends with `hint`.
    pub fn misfit(&self, token: &Token, row: usize, hint: &str) -> Error {
        let cols = self.size.cols;
        let cells = token.text.bytes().take_while(|&byte| is_cell(byte)).count();
        let is_short = cells < cols;
        if is_short && 0 < cells && cells < token.text.len() {
            // The token starts with cells, and goes on with something else, as `x.o` does.
            let place = Place { column: token.place.column + cells as u64, ..token.place };
            let bad_cell = Spot { place, character: token.text.chars().nth(cells) };
            let number = cells + 1;
            return bad_cell
                .unexpected(format!("`.` or `x` (cell {number} of {cols} in row {row})"));
        }
        let expected = whole_row(row, self.size);
        let mark = token.gap.mark_unlike(self.first_line.mark);
        if let Some(mark) = mark.filter(|_| is_short && token.gap.starts_line) {
            return mark.unexpected(expected);
        }
        if token.cells().is_none() {
            if row == 1 && token.gap.comment.is_some() {
                return token.unexpected(expected + "; no comment may follow `R C`");
            }
            return token.unexpected(expected);
        }
        let has_a_clear_end =
            token.kind == Kind::Cells || !token.stop.character.is_some_and(is_space);
        if is_short && has_a_clear_end {
            let expected = format!("`.` or `x`: row {row} has {cells} of its {cols} cells{hint}");
            return token.stop.unexpected(expected);
        }
        Error::malformed(token.place, format!("{cells} cells"), expected + hint)
    }
}

/// Describes row number `row`, as what an error expected.
pub fn whole_row(row: usize, Size { rows, cols }: Size) -> String {
    format!("row {row} of {rows}, with {cols} cells of `.` or `x`")
}

/// If `window` starts with `count` lines of `cols` bytes, which all end in LF or all in CRLF, gives
/// their layout.
fn even_lines(window: &[u8], count: usize, cols: usize) -> Option<Lines> {
    let has_cr = *window.get(cols)? == b'\r';
    let pitch = cols + 1 + usize::from(has_cr);
    let lines = window.get(..count * pitch)?;
    let every_line_has =
        |byte: u8, column: usize| lines.chunks_exact(pitch).all(|line| line[column] == byte);
    let are_even = every_line_has(b'\n', pitch - 1) && (!has_cr || every_line_has(b'\r', cols));
    are_even.then_some(Lines { count, pitch })
}
