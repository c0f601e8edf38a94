//! Every cave up to a number of cells, in every rectangle, with every throw from either side: as
//! shipped, with no shortcut, and with each shortcut forced.

use crate::common::compare::PrintOnPanic;
use crate::common::parallel_sum;
use crate::shortcuts::{ALL, PLAIN, TUNED, forcing, uses};
use mineral::switches::{Shortcut, Switches};
use mineral::{Cave, Game, Outcome, Puzzle, Row, Size, naive};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

#[test]
fn every_cave_of_12_cells() {
    assert_eq!(every_cave(12, |_, _| vec![0]), 197_592);
}

/// Each cave is raised to one of the heights at which it meets the border between two words.
#[test]
fn every_cave_of_12_cells_on_stilts() {
    assert_eq!(
        every_cave(12, |size, bits| vec![64 - bits as usize % 13 % (size.rows + 1)]),
        197_592
    );
}

#[test]
#[ignore = "takes minutes"]
fn every_cave_in_full() {
    println!("{} distinct throws on the floor", every_cave(20, |_, _| vec![0]));
    let every_height = |size: Size, _| (64 - size.rows..=64).collect();
    println!("{} distinct throws on stilts", every_cave(15, every_height));
}

/// Returns how many distinct throws were compared.
fn every_cave(cells: usize, stilts: fn(Size, u64) -> Vec<usize>) -> usize {
    let sizes =
        (1..=cells).flat_map(|rows| (1..=cells / rows).map(move |cols| Size { rows, cols }));
    let taken = ALL.map(|_| AtomicUsize::new(0));
    let each_cave = |size: Size| {
        parallel_sum(1 << (size.rows * size.cols), |bits| {
            stilts(size, bits).into_iter().map(|up| every_throw(size, bits, up, &taken)).sum()
        })
    };
    let throws = sizes.map(each_cave).sum();
    for (shortcut, taken) in ALL.iter().zip(taken.map(AtomicUsize::into_inner)) {
        println!("{shortcut:?} was taken {taken} times");
        assert!(taken > 0, "{shortcut:?} was never taken");
    }
    throws
}

fn every_throw(size: Size, bits: u64, up: usize, taken: &[AtomicUsize]) -> usize {
    // The top row is empty, so that a miss there can hand the turn to the right.
    let (raised, miss) = (Size { rows: up + size.rows + 1, ..size }, Row(up + size.rows));
    let mineral = |row: Row, col: mineral::Col| {
        bits >> (row.0.saturating_sub(up) * size.cols + col.0) & 1 == 1
    };
    let cave = Cave::from_fn(raised, mineral).unwrap();
    let floating = naive::Game::new(cave.clone()).floating();
    let rows = || (up..up + size.rows).map(Row);
    // What floats has fallen by the right's turn, and then it is another of these caves.
    let from_the_right = rows().filter(|_| !floating).map(|row| vec![miss, row]);
    let cases: Vec<_> = rows()
        .map(|row| vec![row])
        .chain(from_the_right)
        .map(|throws| Case::new(&cave, throws))
        .collect();

    for case in &cases {
        case.check(TUNED, floating);
    }
    // Only the test for floating mineral has shortcuts that such a cave can take.
    let (cases_to_force, shortcuts) =
        if floating { (&cases[..1], &ALL[..2]) } else { (&cases[..], &ALL[..]) };
    for case in cases_to_force {
        case.check(PLAIN, floating);
        for (&shortcut, taken) in shortcuts.iter().zip(taken) {
            let count = uses(shortcut, || {
                case.check(forcing(shortcut), floating);
                // The frame is learned from one fall, and used in the next.
                if shortcut == Shortcut::Frame && case.has_fall() {
                    let then = |row| Case::new(&cave, [case.puzzle.throws(), &[row]].concat());
                    rows().for_each(|row| then(row).check(forcing(shortcut), floating));
                }
            });
            if count > 0 {
                taken.fetch_add(count, Relaxed);
            }
        }
    }
    cases.len()
}

/// A puzzle, and what the naive engine makes of it.
struct Case {
    puzzle: Puzzle,
    outcomes: Vec<Outcome>,
    answer: Cave,
}

impl Case {
    fn new(cave: &Cave, throws: Vec<Row>) -> Case {
        let mut naive = naive::Game::new(cave.clone());
        let outcomes = throws.iter().map(|&row| naive.throw(row)).collect();
        Case {
            puzzle: Puzzle::new(cave.clone(), throws).unwrap(),
            outcomes,
            answer: naive.to_cave(),
        }
    }

    fn has_fall(&self) -> bool {
        self.outcomes.iter().any(|outcome| !outcome.falls.is_empty())
    }

    fn check(&self, switches: Switches, floating: bool) {
        let _guard = PrintOnPanic(&self.puzzle);
        let mut game = Game::with_switches(self.puzzle.cave().clone(), switches);
        assert_eq!(game.floating(), floating, "{switches:?}");
        for outcome in &self.outcomes {
            assert_eq!(game.throw(outcome.row), *outcome, "{switches:?}");
        }
        assert_eq!(*game.cave(), self.answer, "{switches:?}");
    }
}
