//! What every shape is drawn on.

use crate::{Cave, Col, Row, Size};

pub struct Sketch {
    pub cave: Cave,
    /// Rows that set off what the shape is for. The first is the opening throw.
    pub keys: Vec<Row>,
}

/// A cave with mineral wherever `is_mineral(y, x)` says.
pub fn pattern(size: Size, mut is_mineral: impl FnMut(usize, usize) -> bool) -> Cave {
    Cave::from_fn(size, |Row(y), Col(x)| is_mineral(y, x)).expect("the size was checked")
}
