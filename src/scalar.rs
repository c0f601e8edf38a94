//! The fastest method without bitsets, as a baseline to time the bitset engine against.
//!
//! When a stick breaks a mineral, only that mineral's neighbours can lose their hold. So this
//! engine searches from each neighbour, depth first and downward, and stops as soon as it reaches
//! the floor. A search that never gets there has found the loose cluster.
//!
//! The engine relies on the promises of [problem 18500](crate::Rules::P18500): no mineral floats
//! at the start, and at most one cluster falls after a throw.

use crate::{Error, Puzzle, Row, Side};

const AIR: u8 = b'.';
const MINERAL: u8 = b'x';
/// Mineral that the search in progress has reached.
const VISITED: u8 = b'v';
/// Mineral that an earlier search of the same throw has shown to be linked with the floor.
const GROUNDED: u8 = b'g';

/// Solves a puzzle of any size, text to text, with a search from each hit.
///
/// If the puzzle breaks a promise of problem 18500, the answer may be wrong. Use
/// [`mineral::solve`](crate::solve) for answers, and this function to compare speeds.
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
    let mut drawing = puzzle.cave().to_text().into_bytes();
    let mut grid = Grid { cells: &mut drawing, pitch: puzzle.cave().size().cols + 1 };
    // Every throw reuses the memory of these two lists.
    let mut visited = vec![];
    let mut stack = vec![];
    for (&row, side) in puzzle.throws().iter().zip([Side::Left, Side::Right].into_iter().cycle()) {
        let Some(hit) = grid.find_hit(row, side) else { continue };
        grid.cells[hit] = AIR;
        if grid.may_cut_loose(hit) {
            grid.settle(hit, &mut visited, &mut stack);
        }
    }
    Ok(String::from_utf8(drawing).expect("a drawing is ASCII"))
}

/// The cave, played in its own drawing. A cell is named by its index in that text.
///
/// The line end after each row serves as the wall on both sides. An index above the top row wraps
/// round to a huge number, so it is past the text, just as an index under the floor is.
struct Grid<'a> {
    /// The rows, from the top down.
    cells: &'a mut [u8],
    /// The length of a line, which is how far a cell's index is from that of the cell below.
    pitch: usize,
}

impl Grid<'_> {
    fn is_mineral(&self, cell: usize) -> bool {
        self.cells.get(cell) == Some(&MINERAL)
    }

    fn is_on_floor(&self, cell: usize) -> bool {
        cell + self.pitch >= self.cells.len()
    }

    /// The cells above, left of, right of and below `cell`, in that order.
    fn neighbours(&self, cell: usize) -> [usize; 4] {
        [cell.wrapping_sub(self.pitch), cell.wrapping_sub(1), cell + 1, cell + self.pitch]
    }

    fn paint(&mut self, cells: &[usize], content: u8) {
        for &cell in cells {
            self.cells[cell] = content;
        }
    }

    /// The first mineral that a stick meets as it flies along `row` from `side`.
    fn find_hit(&self, row: Row, side: Side) -> Option<usize> {
        let start = self.cells.len() - (row.0 + 1) * self.pitch;
        let mut line = self.cells[start..start + self.pitch].iter();
        let col = match side {
            Side::Left => line.position(|&cell| cell == MINERAL)?,
            Side::Right => line.rposition(|&cell| cell == MINERAL)?,
        };
        Some(start + col)
    }

    /// Whether a search is needed. It is not if the hit is above the floor, and the eight cells
    /// round it still link its neighbours with each other.
    ///
    /// ```text
    ///   . x x                 . x .
    ///   . H x    one group    . H x    two groups
    ///   . x x                 . x x
    /// ```
    fn may_cut_loose(&self, hit: usize) -> bool {
        let [above, left, right, below] = self.neighbours(hit);
        let mut groups = 0;
        // Going round the hit, count each neighbour that no corner links with the next one.
        for (side, next_side) in [(above, right), (right, below), (below, left), (left, above)] {
            let corner = side.wrapping_add(next_side).wrapping_sub(hit);
            if self.is_mineral(side) && !(self.is_mineral(corner) && self.is_mineral(next_side)) {
                groups += 1;
            }
        }
        groups > 1 || self.is_on_floor(hit)
    }

    /// Searches from each neighbour of the hit, and drops the loose cluster if there is one.
    fn settle(&mut self, hit: usize, visited: &mut Vec<usize>, stack: &mut Vec<usize>) {
        visited.clear();
        for start in self.neighbours(hit).into_iter().rev() {
            if !self.is_mineral(start) {
                continue;
            }
            let visited_before = visited.len();
            let is_grounded = self.reaches_floor(start, visited, stack);
            let found = &mut visited[visited_before..];
            if !is_grounded {
                self.lower(found);
                break;
            }
            self.paint(found, GROUNDED);
        }
        self.paint(visited, MINERAL);
    }

    /// Whether `start` is linked with the floor. Each cell that the search reaches is marked as
    /// `VISITED` and added to `visited`.
    ///
    /// Inlining this loop into its caller makes the whole engine a fifth slower.
    #[inline(never)]
    fn reaches_floor(
        &mut self,
        start: usize,
        visited: &mut Vec<usize>,
        stack: &mut Vec<usize>,
    ) -> bool {
        self.cells[start] = VISITED;
        visited.push(start);
        stack.clear();
        stack.push(start);
        while let Some(cell) = stack.pop() {
            if self.is_on_floor(cell) {
                return true;
            }
            // The cell below is pushed last, so the search tries it first.
            for next in self.neighbours(cell) {
                match self.cells.get(next) {
                    Some(&MINERAL) => {
                        self.cells[next] = VISITED;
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

    /// Erases a loose cluster, and moves each index in `cluster` to where that cell lands.
    fn lower(&mut self, cluster: &mut [usize]) {
        let shift = self.shortest_gap(cluster);
        self.paint(cluster, AIR);
        for cell in cluster {
            *cell += shift;
        }
    }

    /// How far a loose cluster falls, as a difference of indices. Its cells are still `VISITED`.
    fn shortest_gap(&self, cluster: &[usize]) -> usize {
        let mut shortest = usize::MAX;
        for &cell in cluster {
            let content_under = |gap| self.cells.get(cell + gap + self.pitch);
            let mut gap = 0;
            while gap < shortest && content_under(gap) == Some(&AIR) {
                gap += self.pitch;
            }
            // A gap that ends on the cluster itself does not stop it.
            if content_under(gap) != Some(&VISITED) {
                shortest = gap;
            }
            // No fall is shorter than one row.
            if shortest == self.pitch {
                break;
            }
        }
        shortest
    }
}

#[cfg(test)]
mod tests {
    use super::solve;
    use crate::Rules;
    use crate::stress::assert_solves;
    use crate::stress::cases::Cases;

    #[test]
    fn it_is_right_where_the_promises_are_kept() {
        for rules in [Rules::P2933, Rules::P18500] {
            assert_solves(rules, |input| solve(input).unwrap());
        }
    }

    #[test]
    fn it_still_draws_a_cave_where_the_promises_are_broken() {
        let mut wrong_answers = 0;
        let cases = Cases::new(Rules::Free, 1);
        for number in 0..300 {
            let puzzle = cases.get(number);
            let answer: crate::Cave = solve(&puzzle.to_string()).unwrap().parse().unwrap();
            assert_eq!(answer.size(), puzzle.cave().size());
            wrong_answers += usize::from(answer != puzzle.answer());
        }
        assert!(wrong_answers > 0, "no case broke a promise");
    }

    /// Lowering this cluster a row at a time would take 10^11 steps.
    #[test]
    fn a_tall_cluster_falls_a_long_way() {
        let half = 400_000;
        let cave = ["x.\n".repeat(half), "xx\n".into(), ".x\n".repeat(half)].concat();
        let input = format!("{} 2\n{cave}2\n{} {}", 2 * half + 1, 2 * half + 1, half + 1);
        assert!(solve(&input).unwrap() == crate::solve(&input).unwrap());
    }

    #[test]
    fn both_baselines_give_the_errors_of_solve() {
        for input in ["", "1 3\nxox\n0", "2 2\nxx\n", "1 1 x 2 1", "1 1 x 1 2", "0 5", "1 1 x"] {
            let message = |result: Result<String, crate::Error>| result.unwrap_err().to_string();
            assert_eq!(message(solve(input)), message(crate::solve(input)));
            assert_eq!(message(crate::naive::solve(input)), message(crate::solve(input)));
        }
    }
}
