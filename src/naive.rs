//! The reference engine, which is slow and plainly right.
//!
//! The cave is a grid of `bool`. After every hit, a breadth-first search from the floor finds all
//! the mineral that stands, and whatever is left falls one row at a time.
//!
//! This engine shares its data types with the bitset engine but none of its logic, so each is a
//! check on the other.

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

/// The index of a cell: `row * cols + col`, where row 0 is on the floor.
type Index = u32;

/// A game in progress on the naive engine. Every hit costs a search of the whole cave.
#[derive(Clone, Debug)]
pub struct Game {
    size: Size,
    /// For each `Index`, whether that cell holds mineral.
    mineral: Vec<bool>,
    /// How many sticks have been thrown.
    turn: usize,
}

impl Game {
    /// A game in which the next stick comes from the left.
    pub fn new(cave: Cave) -> Game {
        let size = cave.size();
        let mut mineral = vec![false; size.rows * size.cols];
        for col in 0..size.cols {
            for row in cave.column(Col(col)).minerals() {
                mineral[row.0 * size.cols + col] = true;
            }
        }
        Game { size, mineral, turn: 0 }
    }

    /// Throws the next stick along `row` and lets loose clusters fall. Above the cave, it misses.
    pub fn throw(&mut self, row: Row) -> Outcome {
        let size = self.size;
        // A `Fall` takes each cell as a bit in a word of the bitset engine's layout.
        let as_bit = |cell: Index| {
            let row = Row(cell as usize / size.cols);
            let col = Col(cell as usize % size.cols);
            size.cell(row, col.slot())
        };
        let mut falls = vec![];
        let (side, hit) = self.play(row, |cluster, distance| {
            falls.push(Fall::new(size, cluster.into_iter().map(as_bit).collect(), distance));
        });
        Outcome::new(side, row, hit, falls)
    }

    /// Throws a stick along each of `rows`. This is quicker than [`throw`](Self::throw), because it
    /// does not report what happens.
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

    /// Plays one throw. Returns the side that the stick came from, and the column of its hit.
    ///
    /// For each cluster that falls, `landed` gets the cells that it had before the fall, and the
    /// number of rows that it fell.
    pub(crate) fn play(
        &mut self,
        row: Row,
        landed: impl FnMut(Vec<Index>, usize),
    ) -> (Side, Option<Col>) {
        let side = if self.turn.is_multiple_of(2) { Side::Left } else { Side::Right };
        // A row above the cave has no cells.
        let cells = self.mineral.chunks_mut(self.size.cols).nth(row.0).unwrap_or_default();
        let hit = match side {
            Side::Left => cells.iter().position(|&mineral| mineral),
            Side::Right => cells.iter().rposition(|&mineral| mineral),
        };
        if let Some(col) = hit {
            cells[col] = false;
        }
        // A miss cuts nothing loose, but mineral that was drawn floating falls at the first throw.
        if hit.is_some() || self.turn == 0 {
            self.lower(self.loose_clusters(), landed);
        }
        self.turn += 1;
        (side, hit.map(Col))
    }

    /// Takes the `falling` clusters out of the grid, and lowers them together a row at a time.
    /// A cluster that comes to rest is put back into the grid, where it can stop the others.
    fn lower(&mut self, mut falling: Vec<Vec<Index>>, mut landed: impl FnMut(Vec<Index>, usize)) {
        let cols = self.size.cols;
        for &cell in falling.iter().flatten() {
            self.mineral[cell as usize] = false;
        }
        let mut distance = 0;
        while !falling.is_empty() {
            let lowered = |cell: &Index| *cell as usize - distance * cols;
            let falling_before = falling.len();
            falling.retain_mut(|cluster| {
                let is_held_up = |cell| cell < cols || self.mineral[cell - cols];
                let rests = cluster.iter().map(lowered).any(is_held_up);
                if rests {
                    for cell in cluster.iter().map(lowered) {
                        self.mineral[cell] = true;
                    }
                    landed(std::mem::take(cluster), distance);
                }
                !rests
            });
            // If a cluster has just landed, another may rest on it, so try the same distance again.
            if falling.len() == falling_before {
                distance += 1;
            }
        }
    }

    /// The cells of each cluster that has no link with the floor.
    fn loose_clusters(&self) -> Vec<Vec<Index>> {
        let mut unseen = self.mineral.clone();
        let floor = (0..self.size.cols as Index).filter(|&cell| self.mineral[cell as usize]);
        self.search(floor.collect(), &mut unseen);

        let mut clusters = vec![];
        let mut start = 0;
        while let Some(skipped) = unseen[start..].iter().position(|&unseen| unseen) {
            start += skipped;
            clusters.push(self.search(vec![start as Index], &mut unseen));
        }
        clusters
    }

    /// Searches breadth first from the cells in `queue`, through mineral that is still `unseen`.
    /// Nothing is removed from the queue, so it ends as the list of all the cells found.
    fn search(&self, mut queue: Vec<Index>, unseen: &mut [bool]) -> Vec<Index> {
        let cols = self.size.cols as Index;
        for &cell in &queue {
            unseen[cell as usize] = false;
        }
        let mut next = 0;
        while let Some(&cell) = queue.get(next) {
            next += 1;
            let mut visit = |is_inside: bool, neighbour: Index| {
                if is_inside && unseen.get(neighbour as usize) == Some(&true) {
                    unseen[neighbour as usize] = false;
                    queue.push(neighbour);
                }
            };
            visit(cell % cols > 0, cell.wrapping_sub(1));
            visit(cell % cols < cols - 1, cell + 1);
            visit(cell >= cols, cell.wrapping_sub(cols));
            // A cell above the top row is past the end of `unseen`, so it needs no test here.
            visit(true, cell + cols);
        }
        queue
    }
}
