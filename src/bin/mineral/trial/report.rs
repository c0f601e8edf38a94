//! Turns a failure into an explanation: shrinks it, draws it, and saves it.

use super::difference::{self, as_cave, excerpt, expected_and_actual};
use super::interrupt;
use super::process::Ending;
use super::program::{Failure, Program, Run, Verdict, lines_that_count};
use super::search::first_match;
use super::shrink::shrink;
use crate::files::{self, CaseFiles};
use crate::picture::{self, Panel};
use crate::terminal::{self, BAD, counted};
use mineral::{Col, Game, Puzzle, Rules};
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
        let failure = shrunk.failure.unwrap_or(found);
        let note = match (measures(&failure.puzzle) == was, shrunk.cut_short) {
            (true, false) => String::new(),
            (true, true) => " (shrinking stopped early)".into(),
            (false, false) => format!(" (shrunk from {was})"),
            (false, true) => format!(" (shrunk from {was}, and stopped early)"),
        };
        let answer = failure.puzzle.answer().to_string();
        // Even after Ctrl-C, what has been found is worth having.
        let throw = self.first_bad_throw(&failure);
        let text = describe(&failure, &note, answer.as_bytes()) + throw.as_deref().unwrap_or("");
        self.conclude(&failure, &text)?;
        throw.map(drop)
    }

    /// Shows a failure against an answer that is not the solver's, so that nothing else can be tried.
    pub fn show(&self, failure: &Failure, answer: &[u8]) -> anyhow::Result<()> {
        self.conclude(
            failure,
            &describe(failure, " (not shrunk: the given answer is not the solver's)", answer),
        )
    }

    fn conclude(&self, failure: &Failure, text: &str) -> anyhow::Result<()> {
        // A failed save must not cost the report, nor a failed print the save.
        let saved = self.out.map(|folder| save(folder, failure)).transpose();
        let ending = ending(&failure.run);
        let repeat = self.program.repeat_command(&self.repeat_options);
        terminal::print(format_args!("{text}{ending}\nTo repeat this run:\n  {repeat}\n"))?;
        if let Some(CaseFiles { input, answer }) = saved? {
            terminal::print(format_args!(
                "Saved as {} and {}\n",
                files::name(&input),
                files::name(&answer)
            ))?;
        }
        Ok(interrupt::check()?)
    }

    /// Runs the program on ever more of the throws, and draws the one that it first gets wrong.
    fn first_bad_throw(&self, failure: &Failure) -> anyhow::Result<String> {
        let (cave, throws) = (failure.puzzle.cave(), failure.puzzle.throws());
        if throws.is_empty() {
            return Ok(String::new());
        } else if cave.minerals() == 0
            && throws.len() == 1
            && cave.size().rows * cave.size().cols == 1
        {
            return Ok("\nIt fails on the simplest input there is, so no throw is to blame. Check the command,\n\
                       how the program reads, and that it prints nothing but the cave.\n".into());
        }
        let search =
            first_match(1..throws.len(), self.jobs, Some(Instant::now() + BUDGET), |count| {
                let shorter = Puzzle::new(cave.clone(), throws[..count].to_vec())?;
                let earlier = self.program.failure_on(shorter, self.program.timeout)?;
                Ok(earlier.filter(|earlier| earlier.run.verdict == failure.run.verdict))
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
        let focus = actual.as_ref().and_then(|actual| difference::first(expected, actual));
        let focus = focus.unwrap_or((outcome.row, outcome.hit.unwrap_or(Col(0))));

        let when = if sure { "first goes wrong at" } else { "has gone wrong by" };
        Ok(format!(
            "\nIt {when} throw {number} of {},\n{}.\n{}  {}\n",
            throws.len(),
            picture::describe(&outcome),
            difference::draw(&panels, cave.size(), focus),
            picture::THROW_LEGEND,
        ))
    }
}

fn measures(puzzle: &Puzzle) -> String {
    format!("{} with {}", puzzle.cave().size(), counted(puzzle.throws().len(), "throw"))
}

/// The verdict, the input, and what the program printed.
fn describe(Failure { puzzle, run }: &Failure, note: &str, answer: &[u8]) -> String {
    let (verdict, output) = (run.verdict, &run.process.output);
    let printed = match lines_that_count(output) {
        lines if lines == lines_that_count(answer) => "What it printed was right.\n".into(),
        lines if lines.is_empty() && verdict != Verdict::WrongAnswer => {
            "It printed nothing.\n".into()
        }
        _ => expected_and_actual(answer, output, puzzle.cave().size()),
    };
    format!(
        "\n{BAD}{verdict}{BAD:#}: {} on {}{note}\n\nInput:\n{puzzle}\n{printed}",
        verdict.in_words(),
        measures(puzzle)
    )
}

/// How the run ended. This comes last, where a long report does not scroll it away.
fn ending(Run { verdict, process }: &Run) -> String {
    let how = match process.ending {
        Ending::OutOfTime(limit) => {
            Some(format!("was still running after {} s", limit.as_secs_f64()))
        }
        Ending::TooMuchOutput => {
            Some(format!("was stopped after printing {} bytes", process.output.len()))
        }
        Ending::Exited(status) => (!status.success()).then(|| format!("ended with {status}")),
    };
    let mut text = how.map_or(String::new(), |how| format!("\n{BAD}{verdict}{BAD:#}: it {how}.\n"));
    let errors = lines_that_count(&process.error_tail);
    if !errors.is_empty() {
        text += "\nThe end of its standard error:\n";
        let tail = &errors[errors.len().saturating_sub(ERROR_LINES)..];
        text.extend(tail.iter().map(|line| format!("  | {}\n", excerpt(line, 300))));
    }
    text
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
