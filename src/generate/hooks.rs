//! Draws *hooks*: clusters that are caught by an upper arm, with air under all their lowest cells.
//!
//! Random caves almost never have such a fall, so it is built. A C-shaped hook reaches round a
//! ledge, and rests on a *key* that sticks out from a pole. When a stick breaks the key, it falls.
//!
//! ```text
//! xxx..      upper arm                  .....
//! x....      spine, on the left         xxx..     caught by the ledge,
//! x.xxx      ledge                      x.xxx
//! x...x                         -->     x...x
//! xxx.x      lower arm                  x...x
//! ..Kxx      key, hit at K              xxxxx     with air under every lowest cell
//! ....x      room to fall               ....x
//!     ^ pole
//! ```

use super::canvas::{Sketch, pattern};
use super::dice::Dice;
use crate::{Col, Row, Size};

/// The size of the smallest hook with its pole, as in the diagram.
pub const LEAST: Size = Size { rows: 7, cols: 5 };
/// The columns that the smallest hook takes beside its pole.
const LEAST_WIDTH: usize = LEAST.cols - 1;

/// Stacks hooks up the left of a pole, and up its right too if there is room.
pub fn draw(size: Size, dice: &mut Dice) -> Sketch {
    let pole = dice.between(LEAST_WIDTH, size.cols - 1);
    let mut sketch = Sketch { cave: pattern(size, |_, x| x == pole), key_rows: vec![] };
    stack(&mut sketch, pole, |reach| Col(pole - reach), dice);
    stack(&mut sketch, size.cols - 1 - pole, |reach| Col(pole + reach), dice);
    sketch
}

/// Draws hooks of random sizes one above another, on a side of the pole that has `width` columns.
/// A *reach* is a distance from the pole, and `col` gives the column at a reach.
fn stack(sketch: &mut Sketch, width: usize, col: impl Fn(usize) -> Col, dice: &mut Dice) {
    if width < LEAST_WIDTH {
        return;
    }
    let rows = sketch.cave.size().rows;
    let mut lowest_free_row = 0;
    while rows - lowest_free_row >= LEAST.rows {
        // The hook takes some spare rows beyond the least height. Each row of its fall after the
        // first uses two of them: one under the key, and one over the ledge.
        let spare_rows = dice.between(0, rows - lowest_free_row - LEAST.rows);
        let fall = 1 + dice.below(spare_rows / 2 + 1);
        let still_spare = spare_rows - 2 * (fall - 1);
        let key = lowest_free_row + fall;
        let lower_arm = key + 1;
        let ledge = lower_arm + 2 + dice.below(still_spare + 1);
        let upper_arm = ledge + 1 + fall;

        // The next four are reaches. The lower arm is under all of the upper arm, so the cells that
        // the ledge catches are never the lowest in their columns.
        let spine = dice.between(LEAST_WIDTH, width);
        let lower_tip = dice.between(2, spine - 2);
        let upper_tip = dice.between(lower_tip, spine - 2);
        let ledge_tip = dice.between(upper_tip, spine - 2);

        let level_bars = [
            (key, 0..=lower_tip),
            (lower_arm, lower_tip..=spine),
            (ledge, 0..=ledge_tip),
            (upper_arm, upper_tip..=spine),
        ];
        for (row, reaches) in level_bars {
            for reach in reaches {
                sketch.cave.set(Row(row), col(reach), true);
            }
        }
        for row in lower_arm..upper_arm {
            sketch.cave.set(Row(row), col(spine), true);
        }
        sketch.key_rows.push(Row(key));
        lowest_free_row = upper_arm + 1;
    }
}
