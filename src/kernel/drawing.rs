//! Caves drawn as pictures, for the tests. A dot is air, and any other mark is mineral.
//!
//! ```text
//! . o o      `>` or `<` is the mineral that a stick has reached, heading that way.
//! . > .      Letters tell parts of the mineral apart.
//! . x .
//! ```

use super::cut::Hit;
use super::grid::{Col, Heading, Row, Size};

pub struct Drawing {
    pub size: Size,
    /// The rows of the picture, from the floor up.
    rows: Vec<String>,
}

impl Drawing {
    pub fn new(picture: &str) -> Drawing {
        let rows: Vec<String> = picture.split_whitespace().rev().map(String::from).collect();
        Drawing { size: Size { rows: rows.len(), cols: rows[0].len() }, rows }
    }

    /// Raises the picture by `height` rows, which are copies of its lowest row.
    pub fn on_pillars(mut self, height: usize) -> Drawing {
        self.rows.splice(..0, vec![self.rows[0].clone(); height]);
        self.size.rows += height;
        self
    }

    fn cells(&self) -> impl Iterator<Item = (Row, Col, char)> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(y, row)| row.char_indices().map(move |(x, mark)| (Row(y), Col(x), mark)))
    }

    /// Adds to `words` the cells whose marks are wanted.
    fn add(&self, mut words: Vec<u64>, wanted: impl Fn(char) -> bool) -> Vec<u64> {
        for (row, col, _) in self.cells().filter(|&(.., mark)| wanted(mark)) {
            self.size.cell(row, col.slot()).toggle(&mut words);
        }
        words
    }

    /// The words of the whole cave: all of the mineral, and the floor.
    pub fn cave(&self) -> Vec<u64> {
        self.add(self.size.bare_floor().to_vec(), |mark| mark != '.')
    }

    /// Words with only the cells that have one of these marks, and no floor.
    pub fn only(&self, marks: &str) -> Vec<u64> {
        self.add(vec![0; self.size.words()], |mark| marks.contains(mark))
    }

    /// The hit that the picture marks with `>` or `<`.
    pub fn hit(&self) -> Hit {
        let (row, col, mark) = self.cells().find(|&(.., mark)| "<>".contains(mark)).expect("a hit");
        let heading = if mark == '>' { Heading::East } else { Heading::West };
        Hit { row, slot: col.slot(), heading }
    }
}
