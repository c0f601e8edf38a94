//! Reads the grid, up to 64 rows at a time.

use super::scanner::{Scanner, is_blank, is_cell, is_line_end};
use super::word::unexpected;
use super::wrapping::{Wrapping, is_closer};
use crate::cave::CaveBuilder;
use crate::kernel::text::Lines;
use crate::{Cave, Error, Size};

pub fn read(scanner: &mut Scanner, wrapping: &Wrapping, size: Size) -> Result<Cave, Error> {
    let mut cave = CaveBuilder::new(size);
    let shared_line = wrapping.one_line.then_some(scanner.place().line);
    let mut tidy = Tidy { size, cells: vec![], rows_read: 0, last_line: 0, shared_line };
    while let Some(count) = cave.rows_wanted() {
        wrapping.skip_gap(scanner);
        match even_lines(scanner.window(), count, size.cols) {
            Some(lines) if cave.append(scanner.window(), lines)? => {
                scanner.pass_lines(count - 1, (count - 1) * lines.pitch);
                scanner.pass_cells(size.cols);
                tidy.rows_read += count;
            }
            _ => {
                tidy.cells.clear();
                (0..count).try_for_each(|_| tidy.read_row(scanner, wrapping))?;
                cave.append(&tidy.cells, Lines { count, pitch: size.cols })?;
            }
        }
    }
    Ok(cave.finish())
}

/// The error for a row that does not start here.
pub fn missing(scanner: &mut Scanner, row: usize, Size { rows, cols }: Size) -> Error {
    let expected = format!("row {row} of {rows}, with {cols} cells of `.` or `x`");
    unexpected(scanner.place(), scanner.peek(), expected)
}

/// The layout of `count` lines of `cols` bytes, if the window starts with them.
fn even_lines(window: &[u8], count: usize, cols: usize) -> Option<Lines> {
    let crlf = *window.get(cols)? == b'\r';
    let pitch = cols + 1 + usize::from(crlf);
    let lines = window.get(..count * pitch)?;
    let all = |first: usize, byte: u8| lines[first..].iter().step_by(pitch).all(|&end| end == byte);
    (all(pitch - 1, b'\n') && (!crlf || all(cols, b'\r'))).then_some(Lines { count, pitch })
}

/// Rewrites rows of any form as plain cells.
struct Tidy {
    size: Size,
    cells: Vec<u8>,
    rows_read: usize,
    last_line: u64,
    /// The line on which spaced rows may follow each other. Elsewhere they would be one long row.
    shared_line: Option<u64>,
}

impl Tidy {
    fn read_row(&mut self, scanner: &mut Scanner, wrapping: &Wrapping) -> Result<(), Error> {
        let (Size { rows, cols }, start) = (self.size, self.cells.len());
        wrapping.skip_gap(scanner);
        self.rows_read += 1;
        let (row, first) = (self.rows_read, scanner.place());
        let shares_line = std::mem::replace(&mut self.last_line, first.line) == first.line;

        self.take_cells(scanner, start + cols);
        let spaced = self.cells.len() == start + 1 && scanner.peek().is_some_and(is_blank);
        while spaced && self.cells.len() < start + cols && scanner.peek().is_some_and(is_blank) {
            scanner.skip(is_blank);
            self.take_cells(scanner, self.cells.len() + 1);
        }

        let taken = self.cells.len() - start;
        let ends = |c| wrapping.starts_gap(c) || row == rows && is_closer(c);
        let mut ended = scanner.peek().is_none_or(ends);
        if taken == cols && spaced && self.shared_line != Some(first.line) {
            scanner.skip(is_blank);
            ended &= !scanner.peek().is_some_and(is_cell);
        }

        let (place, next) = (scanner.place(), scanner.peek());
        let end_of = |row| format!("the end of row {row}, which has {cols} cells");
        let mut expected = if taken == cols && ended {
            return Ok(());
        } else if taken == cols {
            end_of(row)
        } else if taken == 0 {
            return Err(missing(scanner, row, self.size));
        } else if spaced && next.is_some_and(is_cell) {
            format!("a space, as between the other cells of row {row}")
        } else if shares_line && next.is_some_and(is_line_end) {
            return Err(Error::malformed(first, "another cell", end_of(row - 1)));
        } else {
            format!("`.` or `x` (cell {} of {cols} in row {row})", taken + 1)
        };
        if row == 1 && rows != cols && self.line_has(rows, scanner) {
            expected += &format!("; this row has {rows}, so R and C may be swapped");
        }
        Err(unexpected(place, next, expected))
    }

    /// Reads on in the first row, and says whether its line ends after this many cells.
    fn line_has(&mut self, cells: usize, scanner: &mut Scanner) -> bool {
        scanner.skip(is_blank);
        while self.cells.len() < cells && scanner.peek().is_some_and(is_cell) {
            self.take_cells(scanner, cells);
            scanner.skip(is_blank);
        }
        self.cells.len() == cells && scanner.peek().is_none_or(|c| is_line_end(c) || is_closer(c))
    }

    /// Copies the cells that stand side by side, until there are `until` in all.
    fn take_cells(&mut self, scanner: &mut Scanner, until: usize) {
        while self.cells.len() < until && scanner.peek().is_some_and(is_cell) {
            let window = scanner.window();
            let ahead = &window[..window.len().min(until - self.cells.len())];
            // Testing every byte without stopping early is what lets the compiler use vectors.
            let all_cells = ahead.iter().fold(true, |all, &byte| all & is_cell(byte.into()));
            let count = if all_cells {
                ahead.len()
            } else {
                ahead.iter().take_while(|&&b| is_cell(b.into())).count()
            };
            // Bit 5 makes `X` lower case, and a dot has it already.
            self.cells.extend(ahead[..count].iter().map(|byte| byte | 0x20));
            scanner.pass_cells(count);
        }
    }
}
