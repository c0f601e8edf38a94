//! Runs the program on related inputs, to learn what is to blame for a failure.

use super::cause::{Cause, Test};
use super::claims::Condition;
use super::survey::{self, Attempt, Survey};
use super::symptom;
use super::throw::Throw;
use crate::judging::{Failure, Verdict};
use mineral::internals::picture::as_cave;
use mineral::internals::stress::same_answer;
use mineral::{Cave, Puzzle, Row, Rules, Size};
use std::time::{Duration, Instant};

/// For finding the first throw that goes wrong.
const BUDGET: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Diagnosis {
    pub symptom: Option<String>,
    pub condition: Option<Condition>,
    pub cause: Option<&'static Cause>,
    pub ran_out_of_time: bool,
    /// The cells are right, and their layout is not.
    pub is_only_printed_wrongly: bool,
    pub throw: Option<Throw>,
    /// Whether all the throws before that one are known to go right.
    pub is_first: bool,
    /// It does just the same on an unrelated input.
    pub is_constant: bool,
}

impl Diagnosis {
    /// What the output shows, with no further run.
    pub fn at_a_glance(Failure { puzzle, run }: &Failure, expected: &Cave) -> Diagnosis {
        let (size, output) = (puzzle.cave().size(), &run.process.output);
        let symptom = match as_cave(output, size) {
            Some(actual) => symptom::of_cave(expected, &actual),
            None => symptom::of_format(output, size),
        };
        let symptom = (run.verdict == Verdict::WrongAnswer).then_some(symptom);
        let cells = |text: &[u8]| {
            Vec::from_iter(text.iter().copied().filter(|byte| !byte.is_ascii_whitespace()))
        };
        let is_only_printed_wrongly = cells(output) == cells(expected.to_string().as_bytes());
        Diagnosis { symptom, is_only_printed_wrongly, ..Diagnosis::default() }
    }

    /// Adds to it step by step, so that what is known survives an interruption.
    pub fn deepen(
        &mut self,
        failure: &Failure,
        rules: Rules,
        jobs: usize,
        run: Attempt,
    ) -> anyhow::Result<()> {
        let verdict = failure.run.verdict;
        if verdict.is_over_budget() || super::hint::ran_out_of_room(&failure.run.process) {
            return Ok(());
        }
        self.is_constant = is_constant(failure, run)?;
        if self.is_constant {
            return Ok(());
        }

        let first;
        (first, self.is_first) = first_bad_prefix(failure, run)?;
        let Some(throw) = Throw::last_of(&first.puzzle) else { return Ok(()) };
        let throw = throw.answered(&first.run);
        // A program that also fails when the stick just misses has its fault elsewhere.
        if (throw.actual.is_some() || verdict != Verdict::WrongAnswer)
            && run(&with_a_miss(&throw.puzzle))?.passed()
        {
            self.blame(&throw);
        }
        // The causes take the judges' promises for granted.
        let rules = if rules == Rules::P2933 { rules } else { Rules::P18500 };
        self.ran_out_of_time = !self.is_first;
        if self.is_first && rules.check(&throw.puzzle).is_ok() {
            self.conclude(&throw, &Survey::take(&throw, rules, jobs, survey::BUDGET, run)?);
        }
        Ok(())
    }

    pub fn conclude(&mut self, throw: &Throw, survey: &Survey) {
        self.cause = survey.rule();
        if self.cause.is_none() && survey.bears_out(symptom::is_upside_down) {
            self.symptom = Some("the cave is printed upside down".into());
            self.is_only_printed_wrongly = true;
        } else if self.cause.is_none() {
            (self.cause, self.condition) = (survey.cause_by_fact(), survey.condition());
            self.ran_out_of_time = self.cause.is_none() && survey.ran_out_of_time;
        }
        // A rule is about the throw, whatever a miss does, and so is what an earlier throw left over.
        if self
            .cause
            .is_some_and(|cause| throw.number() > 1 || !matches!(cause.test, Test::Fact(..)))
        {
            self.blame(throw);
        }
    }

    fn blame(&mut self, throw: &Throw) {
        self.symptom = symptom::of_throw(throw).or(self.symptom.take());
        self.throw = Some(throw.clone());
    }
}

/// Whether it does just the same on an unrelated input, in which nothing falls.
fn is_constant(Failure { puzzle, run: first }: &Failure, run: Attempt) -> anyhow::Result<bool> {
    let others =
        ["3 3  .x. xxx xxx  1  2", "4 2  .. .x xx xx  1  2"].map(|text| text.parse::<Puzzle>());
    let other =
        others.into_iter().flatten().find(|other| other.cave().size() != puzzle.cave().size());
    let second = run(&other.expect("the two sizes differ"))?;
    Ok(second.verdict == first.verdict
        && same_answer(&second.process.output, &first.process.output))
}

/// The failure cut after the first throw that goes wrong, and whether there was time to be sure.
fn first_bad_prefix(failure: &Failure, run: Attempt) -> anyhow::Result<(Failure, bool)> {
    let started = Instant::now();
    for count in 1..failure.puzzle.throws().len() {
        if started.elapsed() > BUDGET {
            return Ok((failure.clone(), false));
        }
        let puzzle = failure.puzzle.opening(count);
        let run = run(&puzzle)?;
        if run.verdict == failure.run.verdict {
            return Ok((Failure { puzzle, run }, true));
        }
    }
    Ok((failure.clone(), true))
}

/// The puzzle with its last throw along an empty top row: a new one, unless that would pass 100 rows.
fn with_a_miss(puzzle: &Puzzle) -> Puzzle {
    let cave = puzzle.cave();
    let Size { rows, cols } = cave.size();
    let top = Row(if rows < 100 { rows } else { rows - 1 });
    let roomy = Cave::from_fn(Size { rows: top.height(), cols }, |row, col| {
        row < top && cave.get(row, col)
    });
    let roomy = roomy.unwrap_or_else(|_| cave.clone()).without_floating();
    let mut throws = puzzle.throws().to_vec();
    throws.pop();
    throws.push(Row(roomy.size().rows - 1));
    Puzzle::new(roomy, throws).expect("the throws are within the cave")
}
