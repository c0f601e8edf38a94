//! What the code for every shape uses: a way to draw a cave, and the type that holds the result.

use crate::{Cave, Col, Row, Size};

/// The cave of a generated puzzle, before its throws are chosen.
pub struct Sketch {
    pub cave: Cave,
    /// The rows along which a stick sets off what the shape was drawn for, such as the fall of its
    /// heavy block. The puzzle's first throw is along the first of them. Most shapes have none.
    pub key_rows: Vec<Row>,
}

/// A cave with mineral wherever `is_mineral(y, x)` says. `y` is the row, counted from 0 on the
/// floor, and `x` is the column, counted from 0 on the left. The size must be within the limits.
pub fn pattern(size: Size, mut is_mineral: impl FnMut(usize, usize) -> bool) -> Cave {
    Cave::from_fn(size, |Row(y), Col(x)| is_mineral(y, x)).expect("the size was checked")
}
