//! Says what a failure seems to need, where shrinking has left its puzzle large.

use super::cells::clusters;
use crate::{Puzzle, Size};

/// A mistake in the rules shows with fewer rows, columns, clusters or throws than this.
const MANY: usize = 16;
/// It also shows in a cave of fewer cells than this.
const MANY_CELLS: usize = 100;

/// Names what is still large in a shrunk puzzle, if anything is.
pub fn what_it_needs(puzzle: &Puzzle) -> Option<String> {
    let Size { rows, cols } = puzzle.cave().size();
    let throws = puzzle.throws().len();
    if rows.max(cols).max(throws) < MANY && rows * cols < MANY_CELLS {
        return None;
    }
    let clusters = clusters(puzzle.cave());
    let heaviest = clusters.iter().map(Vec::len).max().unwrap_or(0);
    // A long cave needs a bar or two from end to end, and those are not a heavy cluster.
    let is_heavy = heaviest > 2 * rows.max(cols) + MANY;

    // Many clusters, or a heavy one, need room. So they explain the cave's size.
    let mut needs = vec![];
    if clusters.len() >= MANY {
        needs.push(format!("its many clusters ({})", clusters.len()));
    } else if is_heavy {
        // In a thin cave, a few bars make a heavy cluster too, so its length may be the point.
        let or_length = match (rows >= MANY, cols >= MANY) {
            (true, false) => format!("its height ({rows} rows) or "),
            (false, true) => format!("its width ({cols} columns) or "),
            _ => String::new(),
        };
        needs.push(format!("{or_length}its one heavy cluster ({heaviest} minerals)"));
    } else {
        if rows >= MANY {
            needs.push(format!("its height ({rows} rows)"));
        }
        if cols >= MANY {
            needs.push(format!("its width ({cols} columns)"));
        }
    }
    if throws >= MANY {
        needs.push(format!("its many throws ({throws})"));
    }
    if needs.is_empty() {
        return None;
    }
    let mut sentences = format!("The failure seems to need {}.", needs.join(" and "));
    if clusters.len() < MANY {
        sentences.extend(note_on_word_size(rows, "rows").or(note_on_word_size(cols, "columns")));
    }
    Some(sentences)
}

/// A sentence for a side that has shrunk to just past the size of a machine word.
fn note_on_word_size(side: usize, name: &str) -> Option<String> {
    let bits = [32, 64].into_iter().find(|&bits| (bits..=bits + 4).contains(&side))?;
    Some(format!(" If {name} are kept as bits, check the shifts and carries at bit {bits}."))
}

#[test]
fn it_names_what_is_left_to_be_large() {
    let said = |rows, cols, throws, is_mineral: fn(usize, usize) -> bool| {
        let cave = crate::Cave::from_fn(Size { rows, cols }, |row, col| is_mineral(row.0, col.0));
        let puzzle = Puzzle::new(cave.unwrap(), vec![crate::Row(0); throws]).unwrap();
        what_it_needs(&puzzle).unwrap_or_default().replace("The failure seems to need its ", "")
    };
    assert_eq!(said(7, 5, 1, |_, _| true), "");
    assert_eq!(said(100, 2, 1, |y, x| x == 0 || y == 99), "height (100 rows).");
    assert_eq!(said(1, 100, 1, |_, x| x == 99), "width (100 columns).");
    assert_eq!(said(1, 67, 1, |_, x| x % 2 == 0), "many clusters (34).");
    assert_eq!(said(100, 91, 1, |_, _| true), "one heavy cluster (9100 minerals).");
    assert_eq!(
        said(80, 4, 1, |_, _| true),
        "height (80 rows) or its one heavy cluster (320 minerals)."
    );
    assert!(
        said(65, 1, 1, |_, _| true)
            .ends_with("rows are kept as bits, check the shifts and carries at bit 64.")
    );
    assert_eq!(said(2, 1, 100, |y, _| y == 0), "many throws (100).");
}
