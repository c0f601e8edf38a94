//! Reads the grid, a band of 64 rows at a time.

use super::scanner::{Scanner, is_blank, is_cell, is_line_end};
use super::word::describe;
use super::wrapping::Wrapping;
use crate::cave::CaveBuilder;
use crate::kernel::text::Lines;
use crate::{Cave, Error, Place, Size};

pub fn read(scanner: &mut Scanner, wrapping: &Wrapping, size: Size) -> Result<Cave, Error> {
    let mut cave = CaveBuilder::new(size, scanner.window().len());
    let mut tidy = Tidy { size, cells: vec![], rows_read: 0, last_line: 0 };
    while let Some(count) = cave.rows_wanted() {
        wrapping.skip_gap(scanner);
        match even_lines(scanner.window(), count, size.cols) {
            Some(lines) if cave.append(scanner.window(), lines) => {
                scanner.pass_lines(count, count * lines.pitch);
                tidy.rows_read += count;
            }
            _ => {
                tidy.cells.clear();
                (0..count).try_for_each(|_| tidy.read_row(scanner, wrapping))?;
                cave.append(&tidy.cells, Lines { count, pitch: size.cols });
            }
        }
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

/// Rewrites rows of any form as plain cells.
struct Tidy {
    size: Size,
    cells: Vec<u8>,
    rows_read: usize,
    last_line: u64,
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

        let (taken, place, next) = (self.cells.len() - start, scanner.place(), scanner.peek());
        let expected = if taken == cols && next.is_none_or(|c| wrapping.starts_gap(c)) {
            return Ok(());
        } else if taken == cols {
            return Err(long_row(place, describe(next), row, cols));
        } else if taken == 0 {
            format!("row {row} of {rows}, with {cols} cells of `.` or `x`")
        } else if spaced && next.is_some_and(is_cell) {
            format!("a space, as between the other cells of row {row}")
        } else if shares_line && next.is_some_and(is_line_end) {
            return Err(long_row(first, "another cell".into(), row - 1, cols));
        } else {
            format!("`.` or `x` (cell {} of {cols} in row {row})", taken + 1)
        };
        Err(Error::malformed(place, describe(next), expected))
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

fn long_row(place: Place, found: String, row: usize, cols: usize) -> Error {
    Error::malformed(place, found, format!("the end of row {row}, which has {cols} cells"))
}
