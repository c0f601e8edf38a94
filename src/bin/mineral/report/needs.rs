//! Says what a case that stays large seems to need.

use super::cells::clusters;
use mineral::{Puzzle, Size};

/// A mistake in the rules shows in fewer rows, columns, clusters or throws than this.
const MANY: usize = 16;

pub fn what_it_needs(puzzle: &Puzzle) -> Option<String> {
    let (Size { rows, cols }, throws) = (puzzle.cave().size(), puzzle.throws().len());
    if rows.max(cols).max(throws) < MANY && rows * cols < 100 {
        return None;
    }
    let clusters = clusters(puzzle.cave());
    let heaviest = clusters.iter().map(Vec::len).max().unwrap_or(0);
    // Clusters need room, so they explain the sides. A tall cave needs a pole, which is no weight.
    let mut kept = if clusters.len() >= MANY {
        vec![format!("its many clusters ({})", clusters.len())]
    } else if heaviest > 2 * rows + MANY {
        vec![format!("its one heavy cluster ({heaviest} minerals)")]
    } else {
        let height = (rows >= MANY).then(|| format!("its height ({rows} rows)"));
        height
            .into_iter()
            .chain((cols >= MANY).then(|| format!("its width ({cols} columns)")))
            .collect()
    };
    kept.extend((throws >= MANY).then(|| format!("its many throws ({throws})")));
    (!kept.is_empty()).then(|| format!("The failure seems to need {}.", kept.join(" and ")))
}

#[test]
fn it_names_what_is_left_to_be_large() {
    let said = |rows, cols, throws, is_mineral: fn(usize, usize) -> bool| {
        let cave = mineral::Cave::from_fn(Size { rows, cols }, |row, col| is_mineral(row.0, col.0));
        let puzzle = Puzzle::new(cave.unwrap(), vec![mineral::Row(0); throws]).unwrap();
        what_it_needs(&puzzle).unwrap_or_default().replace("The failure seems to need its ", "")
    };
    assert_eq!(said(7, 5, 1, |_, _| true), "");
    assert_eq!(said(100, 2, 1, |y, x| x == 0 || y == 99), "height (100 rows).");
    assert_eq!(said(1, 100, 1, |_, x| x == 99), "width (100 columns).");
    assert_eq!(said(1, 67, 1, |_, x| x % 2 == 0), "many clusters (34).");
    assert_eq!(said(100, 91, 1, |_, _| true), "one heavy cluster (9100 minerals).");
    assert_eq!(said(2, 1, 100, |y, _| y == 0), "many throws (100).");
}
