//! Small hard cases, moved across the edges between words and between summaries.

use crate::common::compare::engines_agree;
use crate::common::puzzle;
use crate::known::CASES;
use mineral::generate::{Request, Shape};
use mineral::internals::transform::{Placement, Support, open_with_misses};
use mineral::{Cave, Col, Puzzle, Row, Rules, Size};

fn hard_cases() -> impl Iterator<Item = Puzzle> {
    let request = Request::new(Rules::Free).rows(9).cols(19).throws(6);
    let drawn = Shape::ALL.iter().map(move |&shape| request.shape(shape).generate(0).unwrap());
    CASES.iter().map(|(_, input, _)| puzzle(input)).chain(drawn)
}

/// Every offset at which something of this length touches or straddles 63/64 or 127/128.
fn offsets(length: usize) -> impl Iterator<Item = usize> {
    [64, 128].into_iter().flat_map(move |edge| edge - length - 1..=edge + 1)
}

/// Raises a case by `up` rows and moves it `right` columns.
fn moved(case: &Puzzle, up: usize, right: usize, support: Support) -> Puzzle {
    let Size { rows, cols } = case.cave().size();
    let size = Size { rows: rows + up, cols: cols + right };
    Placement { size, row: Row(up), col: Col(right), support }.apply(case)
}

/// Plays the case as it is, and mirrored after a miss. Returns how many throws dropped something.
fn from_both_sides(case: &Puzzle) -> usize {
    engines_agree(case).falls + engines_agree(&open_with_misses(case, 1)).falls
}

#[test]
fn raised_across_the_edges_of_words() {
    let mut falls = 0;
    for case in hard_cases() {
        for up in offsets(case.cave().size().rows) {
            falls += from_both_sides(&moved(&case, up, 0, Support::Rock))
                + from_both_sides(&moved(&case, up, 0, Support::Stilts));
        }
    }
    assert!(falls > 4000, "only {falls} falls");
}

#[test]
fn moved_sideways_across_the_same_numbers() {
    let mut falls = 0;
    for case in hard_cases() {
        for right in offsets(case.cave().size().cols) {
            falls += from_both_sides(&moved(&case, 0, right, Support::Rock))
                + from_both_sides(&moved(&case, 60, right, Support::Stilts));
        }
    }
    assert!(falls > 4000, "only {falls} falls");
}

#[test]
fn every_length_of_fall() {
    for rows in 2..=200 {
        let cave = Cave::from_fn(Size { rows: rows + 3, cols: 3 }, |row, col| {
            row.0 < rows && col.0 == 0
                || (rows - 1..rows + 2).contains(&row.0) && col.0 == 2
                || (row.0, col.0) == (rows - 1, 1)
        });
        let case = Puzzle::new(cave.unwrap(), vec![Row(rows - 1)]).unwrap();
        assert_eq!(from_both_sides(&case), 2);
    }
}

/// A row that has been searched and found empty must be searched again after a landing.
#[test]
fn landing_in_an_emptied_row_of_a_very_wide_cave() {
    for pole in [127, 128, 16_383, 16_384, 16_500] {
        for height in [3, 66] {
            let cave = Cave::from_fn(Size { rows: height + 2, cols: 17_000 }, |row, col| {
                col.0 == pole && row.0 <= height
                    || row.0 == height && (pole..pole + 3).contains(&col.0)
            });
            let throws = [height + 1, 0, height - 1, 0, 0, 0, 0, 0].map(Row).to_vec();
            assert!(from_both_sides(&Puzzle::new(cave.unwrap(), throws).unwrap()) >= 2);
        }
    }
}

#[test]
fn landing_under_the_last_summary_of_a_row() {
    for cols in 250..260 {
        let cave = Cave::from_fn(Size { rows: 4, cols }, |row, col| row.0 < 3 && col.0 + 1 == cols);
        assert_eq!(from_both_sides(&Puzzle::new(cave.unwrap(), vec![Row(1), Row(0)]).unwrap()), 4);
    }
}
