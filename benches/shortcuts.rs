//! What each of the kernel's shortcuts earns: the time without it, over the time with it.

mod mode;

use mineral::bench::{Workload, geometric_mean};
use mineral::generate::Shape;
use mineral::switches::Shortcut::*;
use mineral::switches::Switches;
use mineral::{Cave, Col, Game, Puzzle, Row, Size};
use std::hint::black_box;
use std::time::Instant;

/// The cage, with a block that hangs from the roof beside the upper half of each snake. No shape
/// of `gen` has standing mineral over a cluster and level with it, which is what the frame is for.
fn with_eaves(cage: &Puzzle) -> Puzzle {
    let Size { rows, cols } = cage.cave().size();
    let (half, narrow) = (rows / 12 * 6, cols / 4);
    let cave = Cave::from_fn(cage.cave().size(), |Row(y), Col(x)| {
        let across = x.min(cols - 1 - x);
        match across {
            _ if y <= half || y + 1 == rows => cage.cave().get(Row(y), Col(x)),
            _ if across == narrow => y + 2 < rows && cage.cave().get(Row(y), Col(cols / 2 - 3)),
            _ if across < narrow => cage.cave().get(Row(y), Col(x)),
            _ => y > half + 3 && across > narrow + 3 || x == cols / 2,
        }
    });
    Puzzle::new(cave.unwrap().without_floating(), cage.throws().to_vec()).unwrap()
}

fn solve(text: &str, switches: Switches) -> String {
    let puzzle: Puzzle = text.parse().unwrap();
    let mut game = Game::with_switches(puzzle.cave().clone(), switches);
    game.throw_all(puzzle.throws());
    game.cave().to_string()
}

fn cost(puzzles: &[Puzzle], off: u16, rounds: usize) -> f64 {
    let texts: Vec<_> = puzzles.iter().map(Puzzle::to_string).collect();
    let both = [Switches::default(), Switches { off, forced: 0 }];
    assert!(texts.iter().all(|text| solve(text, both[0]) == solve(text, both[1])));
    let mut fastest = [f64::MAX; 2];
    for side in (0..2).cycle().take(2 * rounds) {
        let started = Instant::now();
        texts.iter().for_each(|text| drop(black_box(solve(text, both[side]))));
        fastest[side] = fastest[side].min(started.elapsed().as_secs_f64());
    }
    fastest[1] / fastest[0]
}

fn main() {
    let sides: &[_] = match mode::of("shortcuts") {
        mode::Mode::Skipped => return,
        mode::Mode::SmokeTest => &[(30, 1)],
        mode::Mode::Measured => &[(100, 15), (1000, 3)],
    };
    for &(side, rounds) in sides {
        let puzzles = |shape| {
            let size = Size { rows: side, cols: side };
            Workload { size, throws: side, ..Workload::at_judge_size(shape) }.puzzles().unwrap()
        };
        let mut shapes: Vec<_> =
            Shape::ALL.iter().map(|&shape| (shape.name(), puzzles(shape))).collect();
        shapes.push(("eaves", puzzles(Shape::Cage).iter().map(with_eaves).collect()));
        for shortcut in [QuickProof, Merge, Block, Skyline, Top, Frame, Level, Sink, Corridor] {
            let off = 1 << shortcut as u16;
            let costs: Vec<_> =
                shapes.iter().map(|(name, all)| (name, cost(all, off, rounds))).collect();
            let mean = geometric_mean(costs.iter().map(|cost| cost.1));
            let (shape, worst) = costs.iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
            println!("{side}x{side} without {shortcut:?}: mean {mean:.2}x, {shape} {worst:.1}x");
        }
    }
}
