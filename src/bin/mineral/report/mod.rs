//! Reports on a program's failure: shrinks it, has the library explain it, and saves it.
//!
//! This module adds what only a process has: its verdict, its standard error, and hints.

pub mod ending;
mod hint;
mod save;
mod solver;

use crate::files::{self, CaseFiles};
use crate::judging::{Caught, Failure, Program, Run, Stop, shrink};
use crate::shell::quoted_command;
use crate::status::Status;
use crate::subprocess::interrupt::{self, Interrupted};
use crate::terminal::{self, BAD, NOTABLE};
use hint::Background;
use mineral::internals::explain::{self, Budget, Diagnosis, Highlight, Layout, what_it_needs};
use mineral::{Puzzle, Rules};
use solver::ProgramSolver;
use std::path::Path;

const DID_NOT_REPEAT: &str = "The failure did not repeat: run again on this input, the program passed. So it is not shrunk, and no throw is blamed. Look for a variable that is never set, a read out of bounds, randomness, or a file that is kept between runs.";

pub struct Report<'a> {
    pub program: &'a Program,
    pub rules: Rules,
    /// How many copies of the program may run at once.
    pub jobs: usize,
    /// The folder in which to save the failure, if the user gave one.
    pub out: Option<&'a Path>,
    /// What to add to our own options to come to this failure again.
    pub repeat_options: String,
}

/// A failure after shrinking.
struct Smallest {
    failure: Failure,
    /// Sentences about how the shrinking went.
    remarks: Vec<String>,
    /// The number of jobs for further runs. `None` if the program fails only now and then, so that
    /// further runs would show nothing.
    jobs: Option<usize>,
}

impl Report<'_> {
    /// Prints the heading and the whole report, and saves the failure.
    pub fn give(&self, heading: &str, caught: &Caught) -> anyhow::Result<Status> {
        if let Err(error) = terminal::print(format_args!("{heading}\n")) {
            return self.only_save(caught, Err(error));
        }
        let Smallest { failure, remarks, jobs } = self.shrink(caught)?;
        let Failure { puzzle, run } = &failure;
        let expected = puzzle.answer();
        let attempted = explain::Failure { puzzle: puzzle.clone(), attempt: run.to_attempt() };
        let mut diagnosis = Diagnosis::at_a_glance(&attempted, &expected);
        if let Some(jobs) = jobs {
            self.deepen(&mut diagnosis, &attempted, run, jobs)?;
        }

        // A save that fails must not cost the report, so its error waits until the end.
        let saved = self.save(&failure);
        let saved_files = saved.as_ref().ok().and_then(Option::as_ref);
        let background = Background {
            command: &self.program.command,
            language: self.program.language,
            usual_memory: self.program.passed().most_memory(),
            ignores_its_input: diagnosis.ignores_its_input,
            is_explained: diagnosis.explains_the_failure(),
        };
        let layout = Layout {
            title: &format!("{}: {}", run.verdict, run.verdict.in_words()),
            failure: &attempted,
            expected: &expected,
            origin: &caught.failure.puzzle,
            remarks: &remarks,
            messages: &|lines| messages(run, lines),
            diagnosis: &diagnosis,
            hints: &hint::hints(&failure, &background),
            highlight,
        };
        let mut text = layout.text(|| where_the_input_is(puzzle, saved_files));
        let command = quoted_command(&self.program.command);
        text += "\nTo repeat this run:\n";
        text += &format!("  {}{} -- {command}\n", self.program.ours, self.repeat_options);
        if let Some(files) = saved_files {
            text += &format!("{}\n", saved_as(files));
        }
        conclude(terminal::print(text), saved)
    }

    /// Saves the failure as it was found, where no report is wanted or none can be printed.
    /// `printed` says how the printing has gone so far.
    pub fn only_save(
        &self,
        caught: &Caught,
        printed: anyhow::Result<()>,
    ) -> anyhow::Result<Status> {
        let saved = self.save(&caught.failure);
        if printed.is_ok() {
            if !caught.repeats {
                terminal::warning("the first failure did not repeat when it was run again");
            }
            if let Some(advice) = hint::optimisation(&caught.failure.run, self.program.language) {
                terminal::remark(advice);
            }
            if let Ok(Some(files)) = &saved {
                terminal::remark(saved_as(files));
            }
        }
        conclude(printed, saved)
    }

    fn shrink(&self, caught: &Caught) -> anyhow::Result<Smallest> {
        let found = &caught.failure;
        if !caught.repeats {
            let remarks = vec![DID_NOT_REPEAT.into()];
            return Ok(Smallest { failure: found.clone(), remarks, jobs: None });
        }
        let shrunk = shrink(self.program, self.rules, self.jobs, found)?;
        let mut remarks = vec![];
        if let Some(stop) = shrunk.stop {
            remarks.push(format!("Shrinking stopped early: {stop}."));
        }
        // What is still large is needed only if shrinking has had a fair try. A program that is
        // slow to start never finishes with a large case, so some progress has to do.
        let had_a_fair_try = match shrunk.stop {
            None => true,
            Some(Stop::OutOfTime) => shrunk.failure.puzzle != found.puzzle,
            Some(_) => false,
        };
        if had_a_fair_try {
            remarks.extend(what_it_needs(&shrunk.failure.puzzle));
        }
        let jobs = (shrunk.stop != Some(Stop::Unsteady)).then_some(shrunk.jobs);
        Ok(Smallest { failure: shrunk.failure, remarks, jobs })
    }

    /// Runs the program on related inputs, to add to the diagnosis of the failed `run`.
    fn deepen(
        &self,
        diagnosis: &mut Diagnosis,
        failure: &explain::Failure,
        run: &Run,
        jobs: usize,
    ) -> anyhow::Result<()> {
        // No one throw is to blame for using up the time, the memory or the stack.
        let has_run_out = run.verdict.is_over_budget() || hint::ran_out_of_room(&run.process);
        if has_run_out || interrupt::check().is_err() {
            return Ok(());
        }
        let limits = self.program.limits_like(run);
        let solver = ProgramSolver { program: self.program, limits, jobs };
        match diagnosis.deepen(&solver, failure, self.rules, Budget::DEFAULT) {
            // Even after Ctrl-C, what has been found is worth having.
            Err(error) if error.is::<Interrupted>() => Ok(()),
            result => result,
        }
    }

    fn save(&self, failure: &Failure) -> anyhow::Result<Option<CaseFiles>> {
        self.out.map(|folder| save::in_folder(folder, failure)).transpose()
    }
}

/// How a run ended, unless it ended well, and about `lines` lines of its standard error.
fn messages(run: &Run, lines: usize) -> String {
    let mut text = String::new();
    if let Some(how) = ending::in_words(&run.process) {
        text += &terminal::wrapped(&format!("{}: it {how}.", run.verdict));
    }
    let errors = ending::excerpt(&run.process.errors, lines);
    if !errors.is_empty() {
        text += &format!("Its standard error:\n{errors}");
    }
    text
}

fn highlight(part: Highlight, text: &str) -> String {
    match part {
        Highlight::Verdict => format!("{BAD}{text}{BAD:#}"),
        Highlight::Label => format!("{NOTABLE}{text}{NOTABLE:#}"),
        Highlight::Picture => terminal::painted(text),
    }
}

/// What a report says in place of a large input. If the input is not saved yet, this saves it.
fn where_the_input_is(puzzle: &Puzzle, saved: Option<&CaseFiles>) -> String {
    let path = match saved {
        Some(files) => Ok(files.input.clone()),
        None => save::temporarily(puzzle),
    };
    let place = match path {
        Ok(path) => format!("It is saved as\n  {}", files::name(&path)),
        Err(error) => format!("It could not be saved:\n  {error:#}"),
    };
    format!("The input is too large to show. {place}\n")
}

fn saved_as(CaseFiles { input, answer }: &CaseFiles) -> String {
    format!("Saved as {} and {}", files::name(input), files::name(answer))
}

/// The command's status after a failure: a negative verdict, even if the output pipe has closed.
/// Any other error in saving or printing is passed on, and so is an interruption.
fn conclude(
    printed: anyhow::Result<()>,
    saved: anyhow::Result<Option<CaseFiles>>,
) -> anyhow::Result<Status> {
    saved?;
    let status = Status::NegativeVerdict;
    status.or_if_pipe_closed(printed.map(|()| status))?;
    interrupt::check()?;
    Ok(status)
}
