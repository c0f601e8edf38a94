//! The differential check that the tests and the fuzz target share.

#[path = "../../src/submission.rs"]
#[allow(dead_code, reason = "its `main` is not called here")]
mod submission;

use mineral::internals::engine::{Runner, Terms, race_terms};
use mineral::internals::stress::{Finding, Flaw, watch};
use mineral::{Cave, Col, Fall, Game, Outcome, Puzzle, Row, Rules, Size, naive};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

const ALONE: usize = usize::MAX / 2;
const AIR: Terms = Terms { leader: Runner::Air, savings: ALONE, turn: 1 };
const MINERAL: Terms = Terms { leader: Runner::Mineral, ..AIR };
/// With no savings and short turns, so that even a small cave has a real race.
const LEVEL: Terms = Terms { savings: 0, turn: 7, ..MINERAL };

/// One way to play a puzzle. A fall that nobody asks about takes a faster path.
#[derive(Clone, Copy)]
pub enum Way {
    Reporting(Terms),
    Silent(Terms),
    Text,
    Submission,
}

pub const BITSET: [(&str, Way); 9] = [
    ("the bitset engine in a level race, reporting", Way::Reporting(LEVEL)),
    ("the bitset engine in a level race", Way::Silent(LEVEL)),
    ("the bitset engine with the air alone, reporting", Way::Reporting(AIR)),
    ("the bitset engine with the air alone", Way::Silent(AIR)),
    ("the bitset engine with the mineral alone, reporting", Way::Reporting(MINERAL)),
    ("the bitset engine with the mineral alone", Way::Silent(MINERAL)),
    ("the bitset engine, reporting", Way::Reporting(Terms::USUAL)),
    ("the bitset engine", Way::Silent(Terms::USUAL)),
    ("the bitset engine from text to text", Way::Text),
];
const SUBMISSION: (&str, Way) = ("the submission", Way::Submission);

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

/// Plays the bitset engine every way, and the submission, and panics if one differs from the naive
/// engine. A fault fails many tests, so only the first gives the report.
pub fn engines_agree(puzzle: &Puzzle) -> Reach {
    static REPORTED: AtomicBool = AtomicBool::new(false);
    let reference = Reference::of(puzzle);
    // A throw at mineral that is drawn floating has no race.
    let ways = if reference.floating && puzzle.throws().len() == 1 { 2 } else { BITSET.len() };
    reference.compare(&BITSET[..ways]).unwrap_or_else(|culprit| {
        let is_first = !REPORTED.swap(true, Relaxed);
        assert!(is_first, "{} differs from the reference: see the first report", culprit.0);
        panic!("{}", explained(puzzle, culprit).1)
    })
}

/// Shrinks a puzzle that is played wrongly in this way, and gives the result with its report.
pub fn explained(puzzle: &Puzzle, (who, way): (&str, Way)) -> (Puzzle, String) {
    let check = |puzzle: &Puzzle| Reference::of(puzzle).check(way, &mut Reach::default()).err();
    let finding = Finding::of(puzzle.clone(), Rules::Free, check).expect("the flaw repeats");
    let report = finding.report(who);
    (finding.puzzle, report)
}

/// The naive engine's game.
pub struct Reference<'a> {
    puzzle: &'a Puzzle,
    floating: bool,
    throws: Vec<(Outcome, Cave)>,
}

impl Reference<'_> {
    pub fn of(puzzle: &Puzzle) -> Reference<'_> {
        let (mut game, mut cave) = (naive::Game::new(puzzle.cave().clone()), puzzle.cave().clone());
        let floating = game.floating();
        let throw = |&row| {
            let outcome = game.throw(row);
            if outcome.hit.is_some() || !outcome.falls.is_empty() {
                cave = game.to_cave();
            }
            (outcome, cave.clone())
        };
        Reference { puzzle, floating, throws: puzzle.throws().iter().map(throw).collect() }
    }

    /// Fails with the first of the ways, or the submission, that differs.
    pub fn compare<'a>(&self, ways: &[(&'a str, Way)]) -> Result<Reach, (&'a str, Way)> {
        let mut reach = Reach { throws: self.throws.len(), ..Reach::default() };
        for &(who, way) in ways.iter().chain([&SUBMISSION]) {
            let checked = watch(self.puzzle, || self.check(way, &mut reach));
            if !matches!(checked.result, Ok(Ok(()))) {
                return Err((who, way));
            }
        }
        for (turn, (Outcome { falls, .. }, _)) in self.throws.iter().enumerate() {
            reach.falls += usize::from(!falls.is_empty());
            for (crossings, edge) in reach.crossings.iter_mut().zip([64, 128].map(Row)) {
                let outlined = falls.iter().filter(|_| turn > 0 || !self.floating);
                *crossings += outlined.filter(|fall| spans(fall, edge)).count();
            }
        }
        Ok(reach)
    }

    fn check(&self, way: Way, reach: &mut Reach) -> Result<(), Flaw> {
        let (size, input) = (self.puzzle.cave().size(), || self.puzzle.to_string());
        let last = self.throws.last().map_or(self.puzzle.cave(), |(_, cave)| cave);
        let (output, answer) = match way {
            Way::Reporting(terms) => return self.play(terms, true, reach),
            Way::Silent(terms) => return self.play(terms, false, reach),
            Way::Text => (mineral::solve(&input()).unwrap().into(), drawn(last)),
            Way::Submission if size.rows.max(size.cols) > 100 => return Ok(()),
            Way::Submission => {
                reach.submitted = 1;
                (submission::solve(input().as_bytes()).unwrap(), last.to_string())
            }
        };
        let wrong = || Flaw::WrongAnswer(String::from_utf8_lossy(&output).into());
        if output == answer.as_bytes() { Ok(()) } else { Err(wrong()) }
    }

    fn play(&self, terms: Terms, reports: bool, reach: &mut Reach) -> Result<(), Flaw> {
        let mut game = Game::new(self.puzzle.cave().clone());
        *race_terms(&mut game) = terms;
        if game.floating() != self.floating {
            let what = if self.floating { "nothing" } else { "mineral" };
            return Err(Flaw::Crash(format!("says that {what} floats at the start")));
        }
        for (expected, cave) in &self.throws {
            let (is_outlined, old_leader) = (!game.floating(), race_terms(&mut game).leader);
            let outcome = reports.then(|| game.throw(expected.row));
            if !reports {
                game.throw_all(&[expected.row]);
            }
            if game.cave() != cave {
                return Err(Flaw::WrongAnswer(drawn(game.cave())));
            } else if let Some(outcome) = outcome.filter(|outcome| outcome != expected) {
                return Err(Flaw::Crash(format!("reports the throw as\n{outcome}")));
            }
            let leader = race_terms(&mut game).leader;
            let is_new_win = leader != old_leader || !expected.falls.is_empty() && is_outlined;
            reach.wins[leader as usize] += usize::from(is_new_win && reports && terms == LEVEL);
        }
        Ok(())
    }
}

/// A cell at a time, so that it owes nothing to the text kernel.
pub fn drawn(cave: &Cave) -> String {
    let Size { rows, cols } = cave.size();
    let line = |y| (0..cols).map(move |x| if cave.get(Row(y), Col(x)) { 'x' } else { '.' });
    (0..rows).rev().flat_map(|y| line(y).chain(['\n'])).collect()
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
