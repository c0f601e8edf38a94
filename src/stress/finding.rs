//! Finds, shrinks and reports the failure of a solver that runs in this process.
//!
//! The solver is given as a *check*: a function that tries it on a puzzle, and returns its flaw.

#![allow(missing_docs, reason = "only `internals` exports these items")]

use super::panics::{Watched, watch};
use super::shrink;
use crate::explain::{Attempt, Budget, Diagnosis, Ending, Failure, Layout, what_it_needs};
use crate::picture::readable;
use crate::{Puzzle, Rules, naive};
use std::sync::RwLock;
use std::time::Instant;

/// The most characters that are shown of one line of a panic's message.
const LONGEST_LINE: usize = 500;

/// Each check holds this lock for reading while it runs. Holding it for writing keeps the solvers
/// of other tests still, so that their panics cannot be taken for those of this one.
static RUNNING: RwLock<()> = RwLock::new(());

/// What is wrong with a solver on one puzzle.
pub enum Flaw {
    /// The solver gave this wrong output.
    WrongAnswer(String),
    /// The solver gave no answer to compare. The text follows "It", as in `panicked at ...`.
    Crash(String),
}

impl Flaw {
    /// Runs the check, and takes a panic for a flaw too.
    fn find(puzzle: &Puzzle, check: impl Fn(&Puzzle) -> Option<Flaw>) -> Option<Flaw> {
        let Watched { result, elsewhere } = {
            let _beside_others = RUNNING.read();
            watch(puzzle, || check(puzzle))
        };
        let mut flaw = result.unwrap_or_else(|panic| Some(Flaw::Crash(panic)))?;
        if elsewhere.is_empty() {
            return Some(flaw);
        }

        // Another thread panicked meanwhile. It was one of the solver's if a second run brings a
        // panic at the same place. Its message then says more than the solver's own.
        let _alone = RUNNING.write();
        let second_run = watch(puzzle, || check(puzzle));
        for again in second_run.elsewhere.iter().rev().filter(|again| again.is_held) {
            for first in elsewhere.iter().filter(|first| first.place == again.place) {
                first.claim();
                again.claim();
                flaw = Flaw::Crash(again.text.clone());
            }
        }
        Some(flaw)
    }

    fn ending(&self) -> Ending {
        match self {
            Flaw::WrongAnswer(_) => Ending::WrongAnswer,
            Flaw::Crash(_) => Ending::Crash,
        }
    }

    fn output(&self) -> Vec<u8> {
        match self {
            Flaw::WrongAnswer(output) => output.clone().into(),
            Flaw::Crash(_) => vec![],
        }
    }

    /// Up to `most` lines about a crash. A wrong answer has none.
    fn message(&self, most: usize) -> String {
        let Flaw::Crash(crash) = self else { return String::new() };
        let show = |line: &str| readable(line.as_bytes(), LONGEST_LINE) + "\n";
        format!("It {crash}").lines().take(most).map(show).collect()
    }
}

/// A failure that has been shrunk.
pub struct Finding<Check> {
    pub puzzle: Puzzle,
    flaw: Flaw,
    /// The puzzle on which the check first failed.
    origin: Puzzle,
    rules: Rules,
    check: Check,
}

impl<Check: Fn(&Puzzle) -> Option<Flaw>> Finding<Check> {
    /// Shrinks the puzzle if the check fails on it. A crash stays a crash, and a wrong answer a
    /// wrong answer.
    pub fn of(origin: Puzzle, rules: Rules, check: Check) -> Option<Finding<Check>> {
        let mut flaw = Flaw::find(&origin, &check)?;
        let puzzle =
            shrink(origin.clone(), rules, |candidate| match Flaw::find(candidate, &check) {
                Some(new) if new.ending() == flaw.ending() => {
                    flaw = new;
                    true
                }
                _ => false,
            });
        Some(Finding { puzzle, flaw, origin, rules, check })
    }

    /// Runs the check on related puzzles to explain the failure. `who` names the solver.
    pub fn report(&self, who: &str) -> String {
        // The naive engine gives the answer, since the flaw may be the bitset engine's.
        let mut game = naive::Game::new(self.puzzle.cave().clone());
        game.throw_all(self.puzzle.throws());
        let expected = game.to_cave();

        let attempt = Attempt {
            ending: self.flaw.ending(),
            output: self.flaw.output(),
            time: Default::default(),
        };
        let failure = Failure { puzzle: self.puzzle.clone(), attempt };
        let mut diagnosis = Diagnosis::default();
        // The bitset engine helps to make the survey's inputs. If it panics, the report goes on.
        let explained = watch(&self.puzzle, || {
            diagnosis = Diagnosis::at_a_glance(&failure, &expected);
            let solver = |puzzle: &Puzzle| self.attempt(puzzle);
            let Ok(()) = diagnosis.deepen(&solver, &failure, self.rules, Budget::DEFAULT);
        });

        let mut remarks = Vec::from_iter(what_it_needs(&self.puzzle));
        if let Err(panic) = explained.result {
            remarks.push(format!("The search for a cause is not complete, since it {panic}"));
        }
        let layout = Layout {
            title: &format!("{who} differs from the reference"),
            failure: &failure,
            expected: &expected,
            origin: &self.origin,
            remarks: &remarks,
            messages: &|lines| self.flaw.message(lines),
            diagnosis: &diagnosis,
            hints: &[],
            highlight: |_, text| text.into(),
        };
        let report =
            layout.text(|| format!("Input, as a string:\n{:?}\n", self.puzzle.to_string()));
        report.trim_start().into()
    }

    fn attempt(&self, puzzle: &Puzzle) -> Attempt {
        let started = Instant::now();
        let flaw = Flaw::find(puzzle, &self.check);
        Attempt {
            ending: flaw.as_ref().map_or(Ending::RightAnswer, Flaw::ending),
            output: flaw.as_ref().map(Flaw::output).unwrap_or_default(),
            time: started.elapsed(),
        }
    }
}
