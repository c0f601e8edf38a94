//! Hooks, which chance all but never makes.
//!
//! ```text
//! xxx..      upper arm                  .....
//! x....                                 xxx..     caught by the ledge,
//! x.xxx      ledge                      x.xxx
//! x...x                         -->     x...x
//! xxx.x      lower arm                  x...x
//! ..Kxx      the key, which is hit      xxxxx     with air under every lowest cell
//! ....x      room to fall               ....x
//! ```

use super::canvas::{Sketch, pattern};
use super::dice::Dice;
use crate::{Col, Row, Size};

pub const LEAST: Size = Size { rows: 7, cols: 5 };

/// Stacks hooks up the left of a pole, and up the right if there is room.
pub fn draw(size: Size, dice: &mut Dice) -> Sketch {
    let pole = dice.between(LEAST.cols - 1, size.cols - 1);
    let mut sketch = Sketch { cave: pattern(size, |_, x| x == pole), key_rows: vec![] };
    stack(&mut sketch, pole, |out| Col(pole - out), dice);
    stack(&mut sketch, size.cols - 1 - pole, |out| Col(pole + out), dice);
    sketch
}

/// Draws on one side. Columns are counted out from the pole, up to `room`.
fn stack(sketch: &mut Sketch, room: usize, col: impl Fn(usize) -> Col, dice: &mut Dice) {
    let (rows, mut base) = (sketch.cave.size().rows, 0);
    while room >= LEAST.cols - 1 && rows - base >= LEAST.rows {
        let spare = dice.below(rows - base - LEAST.rows + 1);
        let distance = 1 + dice.below(spare / 2 + 1);
        let key = base + distance;
        let ledge = key + 3 + dice.below(spare - 2 * (distance - 1) + 1);
        let top = ledge + 1 + distance;

        let spine = dice.between(4, room);
        let lower_tip = dice.between(2, spine - 2);
        let upper_tip = dice.between(lower_tip, spine - 2);
        let ledge_tip = dice.between(upper_tip, spine - 2);
        let bars = [
            (key, 0..=lower_tip),
            (key + 1, lower_tip..=spine),
            (ledge, 0..=ledge_tip),
            (top, upper_tip..=spine),
        ];
        for (row, outs) in bars {
            outs.for_each(|out| sketch.cave.set(Row(row), col(out), true));
        }
        (key + 1..top).for_each(|row| sketch.cave.set(Row(row), col(spine), true));
        sketch.key_rows.push(Row(key));
        base = top + 1;
    }
}
