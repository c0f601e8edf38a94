//! Runs the program on a few related inputs, to learn what is to blame for a failure.

use super::cause::{self, Cause};
use super::difference::as_cave;
use super::{ending, first_throws, symptom};
use crate::trial::{Failure, Runner, Verdict};
use mineral::stress::same_answer;
use mineral::{Cave, Game, Outcome, Puzzle, Row, Rules, Size};
use std::time::{Duration, Instant};

/// For finding the first throw that goes wrong.
const BUDGET: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Diagnosis {
    pub symptom: Option<String>,
    pub cause: Option<&'static Cause>,
    pub throw: Option<BadThrow>,
    pub ignores_input: bool,
}

pub struct BadThrow {
    /// Counted from 1.
    pub number: usize,
    /// Whether all the throws before it are known to go right.
    pub is_first: bool,
    pub before: Cave,
    pub outcome: Outcome,
    pub expected: Cave,
    pub actual: Option<Cave>,
}

impl Diagnosis {
    /// What the output shows, with no further run.
    pub fn at_a_glance(Failure { puzzle, run }: &Failure, answer: &[u8]) -> Diagnosis {
        let (size, output) = (puzzle.cave().size(), &run.process.output);
        let symptom = match (as_cave(answer, size), as_cave(output, size)) {
            (Some(expected), Some(actual)) => symptom::of_cave(&expected, &actual),
            (None, Some(_)) => {
                "it printed a cave, but the given answer is not one of this size".into()
            }
            (_, None) => symptom::of_format(output, size),
        };
        let wrong = run.verdict == Verdict::WrongAnswer;
        let ignores_input = wrong && output.trim_ascii().is_empty();
        Diagnosis { symptom: wrong.then_some(symptom), ignores_input, ..Diagnosis::default() }
    }

    /// Adds to it step by step, so that what is known survives an interruption.
    pub fn deepen(&mut self, failure: &Failure, rules: Rules, run: Runner) -> anyhow::Result<()> {
        let (verdict, size) = (failure.run.verdict, failure.puzzle.cave().size());
        let is_cave = as_cave(&failure.run.process.output, size).is_some();
        let blocked = failure.run.process.usage.cpu < failure.run.process.usage.charged / 10;
        if verdict.is_over_budget() && !blocked || ending::explains_itself(&failure.run.process) {
            return Ok(());
        }
        self.ignores_input = self.ignores_input || ignores_input(failure, run)?;
        if self.ignores_input
            || verdict.is_over_budget()
            || verdict == Verdict::WrongAnswer && !is_cave
        {
            return Ok(());
        }

        let (first, is_first) = first_bad_prefix(failure, run)?;
        let Some(throw) = BadThrow::last_of(&first, is_first) else { return Ok(()) };
        if throw.actual.is_some() {
            self.cause = cause::find(&first, rules, run)?;
        }
        // A program that also fails when the stick just misses has its fault elsewhere.
        if self.cause.is_some() || throw.number > 1 || run(&with_a_miss(&throw.before))?.passed() {
            if let Some(actual) = &throw.actual {
                self.symptom =
                    Some(symptom::of_throw(&throw.before, &throw.outcome, &throw.expected, actual));
            }
            self.throw = Some(throw);
        }
        Ok(())
    }
}

/// Whether it does just the same on an unrelated input, in which nothing falls.
fn ignores_input(Failure { puzzle, run: first }: &Failure, run: Runner) -> anyhow::Result<bool> {
    let others =
        ["3 3  .x. xxx xxx  1  2", "4 2  .. .x xx xx  1  2"].map(|text| text.parse::<Puzzle>());
    let other =
        others.into_iter().flatten().find(|other| other.cave().size() != puzzle.cave().size());
    let second = run(&other.expect("the two sizes differ"))?;
    Ok(second.verdict == first.verdict
        && same_answer(&second.process.output, &first.process.output))
}

/// The failure cut after the first throw that goes wrong, and whether there was time to be sure.
fn first_bad_prefix(failure: &Failure, run: Runner) -> anyhow::Result<(Failure, bool)> {
    let started = Instant::now();
    for puzzle in
        (1..failure.puzzle.throws().len()).filter_map(|count| first_throws(&failure.puzzle, count))
    {
        if started.elapsed() > BUDGET {
            return Ok((failure.clone(), false));
        }
        let run = run(&puzzle)?;
        if run.verdict == failure.run.verdict {
            return Ok((Failure { puzzle, run }, true));
        }
    }
    Ok((failure.clone(), true))
}

/// The cave with one throw along an empty top row: a new one, unless that would pass 100 rows.
fn with_a_miss(cave: &Cave) -> Puzzle {
    let Size { rows, cols } = cave.size();
    let top = Row(if rows < 100 { rows } else { rows - 1 });
    let roomy = Cave::from_fn(Size { rows: top.height(), cols }, |row, col| {
        row < top && cave.get(row, col)
    });
    let roomy = roomy.unwrap_or_else(|_| cave.clone()).without_floating();
    let top = Row(roomy.size().rows - 1);
    Puzzle::new(roomy, vec![top]).expect("the throw is within the cave")
}

impl BadThrow {
    fn last_of(Failure { puzzle, run }: &Failure, is_first: bool) -> Option<BadThrow> {
        let (&last, earlier) = puzzle.throws().split_last()?;
        let mut game = Game::new(puzzle.cave().clone());
        game.throw_all(earlier);
        let (before, outcome) = (game.cave().clone(), game.throw(last));
        let actual = as_cave(&run.process.output, before.size())
            .filter(|_| run.verdict == Verdict::WrongAnswer);
        Some(BadThrow {
            number: earlier.len() + 1,
            is_first,
            before,
            outcome,
            expected: game.cave().clone(),
            actual,
        })
    }
}
