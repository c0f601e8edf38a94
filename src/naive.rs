//! The reference engine: a grid of cells, a queue, and one row of falling at a time.
//!
//! It shares data types with the bitset engine and no logic, so each is a check on the other.

use crate::{Cave, Col, Error, Fall, Outcome, Puzzle, Row, Side, Size};

/// Solves a puzzle, text to text, on the naive engine. It gives the same answer as
/// [`mineral::solve`](crate::solve) on every input.
///
/// ```
/// assert_eq!(mineral::naive::solve("3 3  xxx .x. .x.  1  2")?, "...\nxxx\n.x.\n");
/// # Ok::<(), mineral::Error>(())
/// ```
///
/// # Errors
/// The same as those of [`mineral::solve`](crate::solve).
pub fn solve(input: &str) -> Result<String, Error> {
    let puzzle: Puzzle = input.parse()?;
    let mut game = Game::new(puzzle.cave().clone());
    game.throw_all(puzzle.throws());
    Ok(game.to_cave().to_string())
}

/// A cell, as `row * cols + col`.
type Index = u32;

/// A game in progress on the naive engine. Every hit costs a search of the whole cave.
#[derive(Clone, Debug)]
pub struct Game {
    size: Size,
    mineral: Vec<bool>,
    turn: usize,
}

impl Game {
    /// A game in which the next stick comes from the left.
    pub fn new(cave: Cave) -> Game {
        let size = cave.size();
        let mut mineral = vec![false; size.rows * size.cols];
        for col in 0..size.cols {
            cave.column(Col(col))
                .minerals()
                .for_each(|row| mineral[row.0 * size.cols + col] = true);
        }
        Game { size, mineral, turn: 0 }
    }

    /// Throws the next stick along `row` and lets loose clusters fall. Above the cave, it misses.
    pub fn throw(&mut self, row: Row) -> Outcome {
        let (size, cols) = (self.size, self.size.cols);
        let patch = |cell| size.cell(Row(cell as usize / cols), Col(cell as usize % cols).slot());
        let mut falls = vec![];
        let (side, hit) = self.play(row, |cluster, distance| {
            falls.push(Fall::new(size, cluster.into_iter().map(patch).collect(), distance));
        });
        Outcome::new(side, row, hit, falls)
    }

    /// Throws a stick along each of `rows`, without the cost of reporting.
    pub fn throw_all(&mut self, rows: &[Row]) {
        for &row in rows {
            self.play(row, |_, _| {});
        }
    }

    /// Whether some mineral is drawn floating. It falls after the first throw, hit or miss.
    pub fn floating(&self) -> bool {
        !self.loose_clusters().is_empty()
    }

    /// A copy of the cave as it is now.
    pub fn to_cave(&self) -> Cave {
        Cave::from_fn(self.size, |row, col| self.mineral[row.0 * self.size.cols + col.0])
            .expect("the size came from a cave")
    }

    pub(crate) fn play(
        &mut self,
        row: Row,
        landed: impl FnMut(Vec<Index>, usize),
    ) -> (Side, Option<Col>) {
        let side = if self.turn.is_multiple_of(2) { Side::Left } else { Side::Right };
        let cells = self.mineral.chunks_mut(self.size.cols).nth(row.0).unwrap_or_default();
        let hit = match side {
            Side::Left => cells.iter().position(|&mineral| mineral),
            Side::Right => cells.iter().rposition(|&mineral| mineral),
        };
        if let Some(col) = hit {
            cells[col] = false;
        }
        if hit.is_some() || self.turn == 0 {
            self.lower(self.loose_clusters(), landed);
        }
        self.turn += 1;
        (side, hit.map(Col))
    }

    /// Lowers the clusters together. One that rests is put back, where it can stop the others.
    fn lower(&mut self, mut falling: Vec<Vec<Index>>, mut landed: impl FnMut(Vec<Index>, usize)) {
        let cols = self.size.cols;
        falling.iter().flatten().for_each(|&cell| self.mineral[cell as usize] = false);
        let mut distance = 0;
        while !falling.is_empty() {
            let now = |cell: &Index| *cell as usize - distance * cols;
            let before = falling.len();
            falling.retain_mut(|cluster| {
                let rests = cluster.iter().map(now).any(|at| at < cols || self.mineral[at - cols]);
                if rests {
                    cluster.iter().map(now).for_each(|at| self.mineral[at] = true);
                    landed(std::mem::take(cluster), distance);
                }
                !rests
            });
            if falling.len() == before {
                distance += 1;
            }
        }
    }

    fn loose_clusters(&self) -> Vec<Vec<Index>> {
        let mut unseen = self.mineral.clone();
        let floor = (0..self.size.cols as Index).filter(|&cell| self.mineral[cell as usize]);
        self.search(floor.collect(), &mut unseen);
        let (mut clusters, mut from) = (vec![], 0);
        while let Some(skipped) = unseen[from..].iter().position(|&unseen| unseen) {
            from += skipped;
            clusters.push(self.search(vec![from as Index], &mut unseen));
        }
        clusters
    }

    /// Breadth-first search. The queue is never emptied, so it ends as the list of cells found.
    fn search(&self, mut queue: Vec<Index>, unseen: &mut [bool]) -> Vec<Index> {
        let cols = self.size.cols as Index;
        queue.iter().for_each(|&cell| unseen[cell as usize] = false);
        let mut next = 0;
        while let Some(&cell) = queue.get(next) {
            next += 1;
            let mut visit = |inside: bool, neighbour: Index| {
                if inside && unseen.get(neighbour as usize) == Some(&true) {
                    unseen[neighbour as usize] = false;
                    queue.push(neighbour);
                }
            };
            visit(cell % cols > 0, cell.wrapping_sub(1));
            visit(cell % cols < cols - 1, cell + 1);
            visit(cell >= cols, cell.wrapping_sub(cols));
            visit(true, cell + cols);
        }
        queue
    }
}
