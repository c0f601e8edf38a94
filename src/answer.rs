//! Reads a solver's output as the judge does, forgiving a little white space.

use crate::{Cave, Size};

/// The lines of a text, without CRs, without one space at the end of each line, and without blank
/// lines at the end.
pub fn lines_that_count(text: &[u8]) -> Vec<Vec<u8>> {
    let text: Vec<u8> = text.iter().copied().filter(|&byte| byte != b'\r').collect();
    let mut lines = vec![];
    for line in text.split(|&byte| byte == b'\n') {
        lines.push(line.strip_suffix(b" ").unwrap_or(line).to_vec());
    }
    while lines.last().is_some_and(|line| line.trim_ascii().is_empty()) {
        lines.pop();
    }
    lines
}

/// Whether the judge would take two texts for the same answer.
pub fn same_answer(a: &[u8], b: &[u8]) -> bool {
    a == b || lines_that_count(a) == lines_that_count(b)
}

/// Whether a line of output is a row of `cols` cells.
pub fn is_row(line: &[u8], cols: usize) -> bool {
    line.len() == cols && line.iter().all(|cell| b".x".contains(cell))
}

/// The cave that an output draws, unless the output is no cave of this size.
pub fn as_cave(output: &[u8], size: Size) -> Option<Cave> {
    let lines = lines_that_count(output);
    if lines.len() != size.rows || !lines.iter().all(|line| is_row(line, size.cols)) {
        return None;
    }
    Cave::from_fn(size, |row, col| lines[size.rows - row.height()][col.0] == b'x').ok()
}
