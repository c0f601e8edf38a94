//! A failure in this process, shrunk, and its report.

#![allow(missing_docs)]

use super::{panics, shrink};
use crate::answer::as_cave;
use crate::picture::{expected_and_actual, measures, readable, wrong_throw};
use crate::{Puzzle, Rules, naive};
use std::fmt;
use std::mem::discriminant;

// With the titles, the legends and a panic's own heading, these make under 70 lines.
const MESSAGE_LINES: usize = 8;
const INPUT_LINES: usize = 18;
const PICTURE_ROWS: usize = 12;

/// What is wrong with a solver on one puzzle.
pub enum Flaw {
    /// It printed this.
    Answer(String),
    /// It did this, such as `panicked at ...`.
    Deed(String),
}

pub struct Finding {
    who: String,
    /// It ends with the first throw that goes wrong.
    pub puzzle: Puzzle,
    flaw: Flaw,
}

impl Flaw {
    /// What `check` finds, or its panic.
    pub fn caught(check: impl FnOnce() -> Option<Flaw>) -> Option<Flaw> {
        panics::caught(check).unwrap_or_else(|panic| Some(Flaw::Deed(panic)))
    }
}

impl Finding {
    /// Shrinks the puzzle if it has a flaw. A panic stays a panic, and a wrong answer a wrong answer.
    pub fn of(
        who: &str,
        puzzle: Puzzle,
        rules: Rules,
        check: impl Fn(&Puzzle) -> Option<Flaw>,
    ) -> Option<Finding> {
        let mut flaw = Flaw::caught(|| check(&puzzle))?;
        let kind = discriminant(&flaw);
        let mut fails = |puzzle: &Puzzle| {
            let alike = Flaw::caught(|| check(puzzle)).filter(|new| kind == discriminant(new));
            alike.map(|new| flaw = new).is_some()
        };
        let small = shrink(puzzle, rules, &mut fails);
        let mut openings = (1..small.throws().len()).map(|count| small.opening(count));
        let puzzle = openings.find(&mut fails).unwrap_or(small);
        Some(Finding { who: who.into(), puzzle, flaw })
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Finding { who, puzzle, flaw } = self;
        // The naive engine draws it, since the flaw may be the bitset engine's.
        let mut game = naive::Game::new(puzzle.cave().clone());
        let last = puzzle.throws().split_last().map(|(&last, earlier)| {
            game.throw_all(earlier);
            (game.to_cave(), game.throw(last))
        });
        let expected = game.to_cave();

        writeln!(f, "{who} differs from the reference on {}", measures(puzzle))?;
        let mut actual = None;
        if let Flaw::Deed(deed) = flaw {
            for line in format!("It {deed}").lines().take(MESSAGE_LINES) {
                writeln!(f, "{}", readable(line.as_bytes(), 500))?;
            }
        }
        match puzzle.to_string() {
            input if input.lines().count() <= INPUT_LINES => write!(f, "\nInput:\n{input}")?,
            input => writeln!(f, "\nInput, as a string:\n{input:?}")?,
        }
        if let Flaw::Answer(output) = flaw {
            write!(f, "\n{}", expected_and_actual(&expected, output.as_bytes(), PICTURE_ROWS))?;
            actual = as_cave(output.as_bytes(), expected.size());
        }
        let Some((before, outcome)) = last else { return Ok(()) };
        let throw = wrong_throw(&before, &outcome, &expected, actual.as_ref(), PICTURE_ROWS);
        write!(f, "\nIt first goes wrong at throw {0} of {0},\n{throw}", puzzle.throws().len())
    }
}
