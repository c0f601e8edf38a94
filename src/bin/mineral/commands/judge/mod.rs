//! `mineral judge`: runs a program on the suite, or on a folder of tests, and gives each verdict.

mod selection;
mod trial;

use crate::case_files::{self, Case};
use crate::judging;
use crate::options::{self, TrialOptions};
use crate::report::Report;
use crate::shell::quoted;
use crate::status::Status;
use crate::subprocess::interrupt;
use crate::terminal::{self, counted};
use anyhow::bail;
use mineral::Rules;
use selection::Selection;
use std::path::PathBuf;
use trial::Trial;

#[derive(clap::Args)]
pub struct Args {
    /// What the input promises. Cases that break that are skipped [default: 2933, with none
    /// skipped]
    #[arg(long, value_parser = options::rules_parser())]
    rules: Option<Rules>,
    /// Use the cases in this folder, such as NAME.in with NAME.out, or this one file
    #[arg(long, value_name = "PATH")]
    tests: Option<PathBuf>,
    /// End with the summary: no shrinking, and no report
    #[arg(long)]
    brief: bool,
    #[command(flatten)]
    trial: TrialOptions,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let rules = self.rules.unwrap_or(Rules::P2933);
        let mut ours = format!("mineral judge --rules {rules}");
        let cases: Vec<_> = match &self.tests {
            Some(path) => {
                ours += &format!(" --tests={}", quoted(path));
                case_files::load(path)?
            }
            None => mineral::generate::suite(rules).into_iter().map(Case::solved).collect(),
        };
        let selection = Selection::of(cases, self.rules)?;
        let program = self.trial.program(ours, rules)?;

        // An error here may be a closed pipe, after which a failure must still be saved.
        let mut trial = Trial::new(&program, rules);
        let printed = self.try_all(&mut trial, &selection);

        let Some((name, caught)) = &trial.first_failure else {
            return conclude_without_failure(&trial, &selection, printed);
        };
        let report = Report {
            program: &program,
            rules,
            jobs: judging::all_cores(),
            out: self.trial.out.as_deref(),
            repeat_options: self.trial.typed_limits(),
        };
        if self.brief || printed.is_err() {
            return report.only_save(caught, printed);
        }
        report.give(&format!("The first to fail is {name}."), caught)
    }

    /// Runs the cases, and prints their verdicts and the summary.
    fn try_all(&self, trial: &mut Trial, selection: &Selection) -> anyhow::Result<()> {
        let Selection { cases, name_width, skipped, counts } = selection;
        terminal::print(skipped)?;
        let is_suite = self.tests.is_none();
        for case in cases {
            let has_run = trial.try_and_print(case, *name_width)?;
            if !has_run || (is_suite && trial.keeps_timing_out()) {
                break;
            }
        }

        let mut judged = format!("Judged under rules {}", trial.rules);
        if !is_suite {
            let answers = cases.iter().filter(|case| case.has_answer).count();
            judged += &format!(", with {} used", counted(answers, "answer"));
        }
        trial.sum_up(cases.len(), &format!("{judged}.\n{counts}"))
    }
}

/// The status of a trial in which no case that keeps the rules has failed. `printed` says whether
/// all of its output could be written.
fn conclude_without_failure(
    trial: &Trial,
    selection: &Selection,
    printed: anyhow::Result<()>,
) -> anyhow::Result<Status> {
    if let Some(name) = &trial.first_failure_outside_rules {
        interrupt::check()?;
        bail!(
            "it fails only cases that break the promises of 2933, such as {name}.\n\
             Give --rules 18500 or --rules free to count them, or --rules 2933 to skip them."
        );
    }
    if let Err(error) = printed {
        // With cases left to run, a closed pipe must not pass for success.
        let is_complete = trial.tried() == selection.cases.len();
        let so_far = if is_complete { Status::Success } else { Status::NotDone };
        return so_far.or_if_pipe_closed(Err(error));
    }
    interrupt::check()?;
    options::hint_at_18500(trial.rules);
    Ok(Status::Success)
}
