//! Turns a failure into an explanation: shrinks it, finds what is to blame, draws it and saves it.

pub mod ending;
mod hint;
mod save;
mod solver;

use crate::files::{self, CaseFiles};
use crate::judging::{Failure, Program, Run, Shrunk, Stop, shrink};
use crate::shell::quoted_command;
use crate::status::Status;
use crate::subprocess::interrupt::{self, Interrupted};
use crate::terminal::{self, BAD, NOTABLE};
use hint::Background;
use mineral::Rules;
use mineral::internals::explain::{self, Budget, Diagnosis, Highlight, Layout, what_it_needs};
use solver::ProgramSolver;
use std::path::Path;

const FLAKY: &str = "The failure did not repeat: run again on this input, the program passed. So it is not shrunk, and no throw is blamed. Look for a variable that is never set, a read out of bounds, randomness, or a file that is kept between runs.";

pub enum Caught {
    Steady(Failure),
    /// It came alone, and did not repeat.
    Flaky(Failure),
}

impl Caught {
    pub fn failure(&self) -> &Failure {
        let (Caught::Steady(failure) | Caught::Flaky(failure)) = self;
        failure
    }
}

pub struct Report<'a> {
    pub program: &'a Program,
    pub rules: Rules,
    pub jobs: usize,
    pub out: Option<&'a Path>,
    /// What to add to our own options to come to this failure again.
    pub repeat_options: String,
}

impl Report<'_> {
    pub fn give(&self, heading: &str, caught: Caught) -> anyhow::Result<Status> {
        if let Err(error) = terminal::print(format_args!("{heading}\n")) {
            return self.only_save(&caught, Err(error));
        }
        let found = caught.failure();
        let mut jobs = self.jobs;
        let (failure, remark, steady) = match &caught {
            Caught::Flaky(_) => (found.clone(), Some(FLAKY.into()), false),
            Caught::Steady(_) => {
                let (failure, stop);
                Shrunk { failure, stop, jobs } = shrink(self.program, self.rules, jobs, found)?;
                let stopped = stop.map(|stop| format!("Shrinking stopped early: {stop}."));
                // A large case takes the whole budget of a program that is slow to start.
                let tried = failure.puzzle != found.puzzle && stop == Some(Stop::OutOfTime);
                let kept = what_it_needs(&failure.puzzle).filter(|_| stop.is_none() || tried);
                let remark = stopped.into_iter().chain(kept).reduce(|a, b| format!("{a}\n{b}"));
                (failure, remark, stop != Some(Stop::Unsteady))
            }
        };
        let expected = failure.puzzle.answer();
        let explained =
            explain::Failure { puzzle: failure.puzzle.clone(), attempt: failure.run.to_attempt() };
        let mut diagnosis = Diagnosis::at_a_glance(&explained, &expected);
        let is_out_of_room =
            failure.run.verdict.is_over_budget() || hint::ran_out_of_room(&failure.run.process);
        if steady && !is_out_of_room && interrupt::check().is_ok() {
            let limits = self.program.limits_like(&failure.run);
            let solver = ProgramSolver { program: self.program, limits, jobs };
            // Even after Ctrl-C, what has been found is worth having.
            diagnosis
                .deepen(&solver, &explained, self.rules, Budget::DEFAULT)
                .or_else(|error| error.downcast::<Interrupted>().map(drop))?;
        }

        // A failed save must not cost the report, nor a failed print the save.
        let saved = self.out.map(|folder| save::in_folder(folder, &failure)).transpose();
        let background = Background {
            command: &self.program.command,
            language: self.program.language,
            usual_memory: self.program.passed().most_memory(),
            is_constant: diagnosis.ignores_its_input,
            has_cause: diagnosis.cause.is_some() || diagnosis.is_only_printed_wrongly,
        };
        let layout = Layout {
            title: &format!("{}: {}", failure.run.verdict, failure.run.verdict.in_words()),
            failure: &explained,
            expected: &expected,
            origin: &found.puzzle,
            remarks: remark.as_slice(),
            messages: &|lines| messages(&failure.run, lines),
            diagnosis: &diagnosis,
            hints: &Vec::from_iter(hint::hint(&failure, &background).map(String::from)),
            highlight,
        };
        let text = layout.text(|| {
            let in_folder = saved.iter().flatten().next().map(|saved| Ok(saved.input.clone()));
            match in_folder.unwrap_or_else(|| save::temporarily(&failure.puzzle)) {
                Ok(path) => format!(
                    "The input is too large to show. It is saved as\n  {}\n",
                    files::name(&path)
                ),
                Err(error) => {
                    format!("The input is too large to show. It could not be saved:\n  {error:#}\n")
                }
            }
        });
        let (ours, command) = (&self.program.ours, quoted_command(&self.program.command));
        let mut text =
            format!("{text}\nTo repeat this run:\n  {ours}{} -- {command}\n", self.repeat_options);
        text.extend(saved.iter().flatten().map(saved_as));
        conclude(terminal::print(text), saved)
    }

    /// For when no report is wanted, or none can be `printed`.
    pub fn only_save(
        &self,
        caught: &Caught,
        printed: anyhow::Result<()>,
    ) -> anyhow::Result<Status> {
        let saved = self.out.map(|folder| save::in_folder(folder, caught.failure())).transpose();
        if printed.is_ok() {
            if let Caught::Flaky(_) = caught {
                terminal::warning("the first failure did not repeat when it was run again");
            }
            saved.iter().flatten().for_each(|saved| terminal::remark(saved_as(saved).trim_end()));
        }
        conclude(printed, saved)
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

fn conclude(
    printed: anyhow::Result<()>,
    saved: anyhow::Result<Option<CaseFiles>>,
) -> anyhow::Result<Status> {
    saved?;
    let status = Status::NegativeVerdict;
    status.if_pipe_closed(printed.map(|()| status))?;
    interrupt::check()?;
    Ok(status)
}

fn saved_as(CaseFiles { input, answer }: &CaseFiles) -> String {
    format!("Saved as {} and {}\n", files::name(input), files::name(answer))
}
