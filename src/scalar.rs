//! The fastest method without bitsets, as a baseline to time the bitset engine against.
//!
//! After a hit it searches only from the hit's neighbours, depth first and downward, and stops as
//! soon as it reaches the floor. A search that never gets there has found the loose cluster.
//!
//! It relies on the promises of [problem 18500](crate::Rules::P18500): no mineral floats at the
//! start, and at most one cluster falls after a throw.

use crate::{Error, Puzzle, Row};

const AIR: u8 = b'.';
const MINERAL: u8 = b'x';
/// Mineral that the search in progress has reached.
const VISITED: u8 = b'v';
/// Mineral that an earlier search of the same throw has shown to stand on the floor.
const GROUNDED: u8 = b'g';

/// Solves a puzzle of any size, text to text, with a search from each hit.
///
/// If the puzzle breaks a promise of problem 18500, the answer may be wrong. Use
/// [`mineral::solve`](crate::solve) for answers, and this function for comparing speeds.
///
/// ```
/// assert_eq!(mineral::scalar::solve("3 3  xxx .x. .x.  1  2")?, "...\nxxx\n.x.\n");
/// # Ok::<(), mineral::Error>(())
/// ```
///
/// # Errors
/// The same as those of [`mineral::solve`](crate::solve).
pub fn solve(input: &str) -> Result<String, Error> {
    let puzzle: Puzzle = input.parse()?;
    let mut grid = Grid {
        cells: puzzle.cave().to_text().into_bytes(),
        pitch: puzzle.cave().size().cols + 1,
        visited: vec![],
        stack: vec![],
    };
    for (turn, &row) in puzzle.throws().iter().enumerate() {
        if let Some(hit) = grid.find_hit(row, turn) {
            grid.break_mineral(hit);
        }
    }
    Ok(String::from_utf8(grid.cells).expect("a drawing is ASCII"))
}

/// The cave, played in its own drawing. A cell is named by its index in that text.
struct Grid {
    /// The rows from the top down. The line end after each row serves as the wall on both sides.
    cells: Vec<u8>,
    /// How far the index of a cell is from that of the cell below it.
    pitch: usize,
    /// The cells that the searches of this throw have marked.
    visited: Vec<usize>,
    /// The cells that the search has yet to look at. It is kept here to reuse its memory.
    stack: Vec<usize>,
}

impl Grid {
    fn find_hit(&self, row: Row, turn: usize) -> Option<usize> {
        let start = self.cells.len() - (row.0 + 1) * self.pitch;
        let mut line = self.cells[start..start + self.pitch].iter();
        let col = if turn.is_multiple_of(2) {
            line.position(|&cell| cell == MINERAL)
        } else {
            line.rposition(|&cell| cell == MINERAL)
        };
        Some(start + col?)
    }

    fn break_mineral(&mut self, hit: usize) {
        self.cells[hit] = AIR;
        for start in [hit + self.pitch, hit + 1, hit.wrapping_sub(1), hit.wrapping_sub(self.pitch)]
        {
            if self.cells.get(start) != Some(&MINERAL) {
                continue;
            }
            let first = self.visited.len();
            if !self.reaches_floor(start) {
                self.drop_cluster(first);
                break;
            }
            for &cell in &self.visited[first..] {
                self.cells[cell] = GROUNDED;
            }
        }
        for cell in self.visited.drain(..) {
            self.cells[cell] = MINERAL;
        }
    }

    fn reaches_floor(&mut self, start: usize) -> bool {
        let Grid { cells, pitch, visited, stack } = self;
        stack.clear();
        stack.push(start);
        cells[start] = VISITED;
        visited.push(start);
        while let Some(cell) = stack.pop() {
            if cell + *pitch >= cells.len() {
                return true;
            }
            for next in [cell.wrapping_sub(*pitch), cell.wrapping_sub(1), cell + 1, cell + *pitch] {
                match cells.get(next) {
                    Some(&MINERAL) => {
                        cells[next] = VISITED;
                        visited.push(next);
                        stack.push(next);
                    }
                    Some(&GROUNDED) => return true,
                    _ => {}
                }
            }
        }
        false
    }

    fn drop_cluster(&mut self, first: usize) {
        let Grid { cells, pitch, visited, .. } = self;
        let cluster = &mut visited[first..];
        for &cell in cluster.iter() {
            cells[cell] = AIR;
        }
        let mut shift = *pitch;
        while cluster.iter().all(|&cell| cells.get(cell + shift + *pitch) == Some(&AIR)) {
            shift += *pitch;
        }
        for cell in cluster {
            *cell += shift;
        }
    }
}

#[test]
fn it_is_right_where_the_promises_are_kept() {
    for rules in [crate::Rules::P2933, crate::Rules::P18500] {
        crate::stress::assert_solves(rules, |input| solve(input).unwrap());
    }
}
