//! Turns a failure into an explanation: shrinks it, draws it, and saves it.

use super::difference::{self, as_cave, excerpt, expected_and_actual};
use super::process::Ending;
use super::program::{Failure, Program, Verdict, lines_that_count};
use super::search::first_match;
use super::shrink::shrink;
use crate::files::{self, CaseFiles};
use crate::picture::{self, Panel};
use crate::terminal::{self, BAD, counted};
use mineral::{Game, Puzzle, Rules};
use std::path::Path;
use std::time::{Duration, Instant};

/// For finding the first throw that goes wrong.
const BUDGET: Duration = Duration::from_secs(10);
const ERROR_LINES: usize = 12;

pub struct Report<'a> {
    pub program: &'a Program,
    pub rules: Rules,
    pub jobs: usize,
    pub out: Option<&'a Path>,
    /// What to add to our own options to come to this failure again.
    pub repeat_options: String,
}

impl Report<'_> {
    /// Explains a failure against the solver's answer.
    pub fn explain(&self, found: Failure) -> anyhow::Result<()> {
        let was = measures(&found.puzzle);
        let shrunk = shrink(self.program, self.rules, self.jobs, &found)?;
        let note = match (&shrunk.failure, shrunk.out_of_time) {
            (Some(_), false) => format!(" (shrunk from {was})"),
            (Some(_), true) => format!(" (shrunk from {was} until time ran out)"),
            (None, _) => String::new(),
        };
        let failure = shrunk.failure.unwrap_or(found);
        let answer = failure.puzzle.answer().to_string();
        let text =
            describe(&failure, &note, answer.as_bytes()) + &self.first_bad_throw(&failure)?;
        self.conclude(&failure, &text)
    }

    /// Shows a failure against an answer that is not the solver's, so that nothing else can be tried.
    pub fn show(&self, failure: &Failure, answer: &[u8]) -> anyhow::Result<()> {
        self.conclude(
            failure,
            &describe(failure, " (not shrunk: the given answer is not the solver's)", answer),
        )
    }

    fn conclude(&self, failure: &Failure, text: &str) -> anyhow::Result<()> {
        // Saving comes first, so that a closed pipe cannot prevent it.
        let saved = self.out.map(|folder| save(folder, failure)).transpose();
        let repeat = self.program.repeat_command(&self.repeat_options);
        terminal::print(format_args!("{text}\nTo repeat this run:\n  {repeat}\n"))?;
        saved?.map_or(Ok(()), |CaseFiles { input, answer }| {
            terminal::print(format_args!(
                "Saved as {} and {}\n",
                files::name(&input),
                files::name(&answer)
            ))
        })
    }

    /// Runs the program on ever more of the throws, and draws the one that it first gets wrong.
    fn first_bad_throw(&self, failure: &Failure) -> anyhow::Result<String> {
        let (cave, throws) = (failure.puzzle.cave(), failure.puzzle.throws());
        if throws.is_empty() {
            return Ok(String::new());
        }
        let search =
            first_match(1..throws.len(), self.jobs, Some(Instant::now() + BUDGET), |count| {
                self.program.failure_on(
                    Puzzle::new(cave.clone(), throws[..count].to_vec())?,
                    self.program.timeout,
                )
            })?;
        let sure = search.found.is_some() || search.reached >= throws.len();
        let first = search.found.as_ref().map_or(failure, |(_, earlier)| earlier);
        let number = first.puzzle.throws().len();

        let mut game = Game::new(cave.clone());
        game.throw_all(&throws[..number - 1]);
        let before = game.cave().clone();
        let outcome = game.throw(throws[number - 1]);
        let (expected, actual) = (game.cave(), as_cave(&first.run.process.output, cave.size()));
        let actual = actual.filter(|_| first.run.verdict == Verdict::WrongAnswer);
        let mut panels = vec![
            Panel::before_throw("before", &before, &outcome),
            Panel::after_throw("after", expected, &outcome),
        ];
        panels.extend(actual.as_ref().map(|actual| difference::marked("yours", expected, actual)));
        let focus =
            actual.as_ref().and_then(|actual| difference::first_differing_col(expected, actual));

        let when = if sure { "first goes wrong at" } else { "has gone wrong by" };
        Ok(format!(
            "\nIt {when} throw {number} of {}:\n{}.\n{}  {}\n",
            throws.len(),
            picture::describe(&outcome),
            difference::draw(&panels, cave.size(), focus.or(outcome.hit)),
            picture::THROW_LEGEND,
        ))
    }
}

fn measures(puzzle: &Puzzle) -> String {
    format!("{} with {}", puzzle.cave().size(), counted(puzzle.throws().len(), "throw"))
}

/// The verdict, the input, and what the program did with it.
fn describe(Failure { puzzle, run }: &Failure, note: &str, answer: &[u8]) -> String {
    let (verdict, process) = (run.verdict, &run.process);
    let mut text = format!(
        "\n{BAD}{verdict}{BAD:#}: {} on {}{note}\n\nInput:\n{puzzle}\n",
        verdict.in_words(),
        measures(puzzle)
    );
    text += &match process.ending {
        Ending::OutOfTime(limit) => {
            format!("It was still running after {} s.\n", limit.as_secs_f64())
        }
        Ending::TooMuchOutput => {
            format!("It was stopped after printing {} bytes.\n", process.output.len())
        }
        Ending::Exited(status) if !status.success() => format!("It ended with {status}.\n"),
        Ending::Exited(_) => String::new(),
    };
    let errors = lines_that_count(&process.error_tail);
    if !errors.is_empty() {
        text += "The end of its standard error:\n";
        let tail = &errors[errors.len().saturating_sub(ERROR_LINES)..];
        text.extend(tail.iter().map(|line| format!("  | {}\n", excerpt(line, 300))));
    }
    if verdict != Verdict::WrongAnswer || !errors.is_empty() {
        text += "\n";
    }
    if lines_that_count(&process.output) == lines_that_count(answer) {
        return text + "What it printed was right.\n";
    }
    text + &expected_and_actual(answer, &process.output, puzzle.cave().size())
}

/// Saves the case under the first name that is free.
fn save(folder: &Path, failure: &Failure) -> anyhow::Result<CaseFiles> {
    files::create_folder(folder)?;
    let verdict = failure.run.verdict.to_string().to_lowercase();
    let mut names =
        (1u64..).map(|number| CaseFiles::new(folder, &format!("{verdict}-{number}"), "out"));
    let free = names.find(|files| files.existing().is_none()).expect("the names are endless");
    free.write(&failure.puzzle)?;
    Ok(free)
}
