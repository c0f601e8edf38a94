//! The differential check that the tests and the fuzz targets share.

#[path = "../../src/submission.rs"]
#[allow(dead_code, reason = "its `main` is not called here")]
mod submission;

use mineral::{Fall, Game, Puzzle, Row, Runner, Terms, naive};

const ALONE: usize = usize::MAX / 2;
const AIR: Terms = Terms { leader: Runner::Air, savings: ALONE, turn: 1 };
const MINERAL: Terms = Terms { leader: Runner::Mineral, ..AIR };
/// With no savings and short turns, so that even a small cave has a real race.
const LEVEL: Terms = Terms { savings: 0, turn: 7, ..MINERAL };

/// What a comparison reached, to show that it was worth making.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reach {
    pub throws: usize,
    /// Throws that made something fall.
    pub falls: usize,
    /// Level races that the air, or the mineral, was seen to win.
    pub wins: [usize; 2],
    /// Outlines that crossed from row 63 to 64, or from 127 to 128.
    pub crossings: [usize; 2],
    /// Puzzles that were small enough for the submission.
    pub submitted: usize,
}

/// Plays all three engines, and panics with the puzzle, ready for `mineral` to read, if one ever
/// differs from the naive one in the cave or in its report.
///
/// The bitset engine plays as shipped, with each flood alone, and in a level race. It plays each
/// way twice, since a fall that nobody asks about takes a faster path.
pub fn engines_agree(puzzle: &Puzzle) -> Reach {
    let _guard = PrintOnPanic(puzzle);
    let mut naive = naive::Game::new(puzzle.cave().clone());
    let start = Game::new(puzzle.cave().clone());
    assert_eq!(start.floating(), naive.floating(), "whether mineral floats");
    // A throw at mineral that is drawn floating has no race.
    let ways = if naive.floating() && puzzle.throws().len() == 1 { 1 } else { 4 };
    let start_with = |&terms| {
        let mut game = start.clone();
        *game.terms() = terms;
        (terms, game.clone(), game)
    };
    let mut games: Vec<_> =
        [LEVEL, AIR, MINERAL, Terms::default()][..ways].iter().map(start_with).collect();

    let mut reach = Reach { throws: puzzle.throws().len(), ..Reach::default() };
    for (number, &row) in (1..).zip(puzzle.throws()) {
        let (is_outlined, old_leader) = (!naive.floating(), games[0].1.terms().leader);
        let (outcome, cave) = (naive.throw(row), naive.to_cave());
        for (terms, reporting, silent) in &mut games {
            assert_eq!(reporting.throw(row), outcome, "the report of throw {number}, {terms:?}");
            silent.throw_all(&[row]);
            for game in [reporting, silent] {
                assert_eq!(*game.cave(), cave, "the cave after throw {number}, {terms:?}");
            }
        }
        let leader = games[0].1.terms().leader;
        let is_new_win = leader != old_leader || !outcome.falls.is_empty() && is_outlined;
        reach.wins[leader as usize] += usize::from(is_new_win);
        reach.falls += usize::from(!outcome.falls.is_empty());
        for (crossings, edge) in reach.crossings.iter_mut().zip([64, 128].map(Row)) {
            let crossing = outcome.falls.iter().filter(|fall| is_outlined && spans(fall, edge));
            *crossings += crossing.count();
        }
    }

    let size = puzzle.cave().size();
    if size.rows.max(size.cols) <= 100 {
        let answer = submission::solve(puzzle.to_string().as_bytes()).map(String::from_utf8);
        assert_eq!(answer, Ok(Ok(naive.to_cave().to_string())), "the submission's answer");
        reach.submitted = 1;
    }
    reach
}

fn spans(fall: &Fall, edge: Row) -> bool {
    fall.cells().any(|(row, _)| row < edge) && fall.cells().any(|(row, _)| row >= edge)
}

impl std::ops::Add for Reach {
    type Output = Reach;

    fn add(self, other: Reach) -> Reach {
        Reach {
            throws: self.throws + other.throws,
            falls: self.falls + other.falls,
            wins: [0, 1].map(|i| self.wins[i] + other.wins[i]),
            crossings: [0, 1].map(|i| self.crossings[i] + other.crossings[i]),
            submitted: self.submitted + other.submitted,
        }
    }
}

impl std::iter::Sum for Reach {
    fn sum<I: Iterator<Item = Reach>>(parts: I) -> Reach {
        parts.fold(Reach::default(), |sum, part| sum + part)
    }
}

/// Shows the puzzle however the check fails, even by a panic within an engine.
struct PrintOnPanic<'a>(&'a Puzzle);

impl Drop for PrintOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("The puzzle:\n{}", self.0);
        }
    }
}
