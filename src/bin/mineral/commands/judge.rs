//! `mineral judge`

use crate::case_files::{self, Case};
use crate::options::{RulesOption, TrialOptions};
use crate::report::{Finding, Report};
use crate::run::Usage;
use crate::run::interrupt::{self, Interrupted};
use crate::shell::quoted;
use crate::status::Status;
use crate::terminal::{self, BAD, GOOD, counted};
use crate::trial::{Confirmed, Failure, Program, Records, Verdict, all_cores, confirm};
use mineral::Rules;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// After this many timeouts in a row, the rest of the built-in suite is left.
const MOST_TIMEOUTS: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesOption,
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
        let rules = self.rules.rules;
        let mut ours = format!("mineral judge --rules {rules}");
        let cases: Vec<_> = match &self.tests {
            Some(path) => {
                ours += &format!(" --tests={}", quoted(path));
                case_files::load(path, rules)?
            }
            None => mineral::generate::suite(rules).into_iter().map(Case::solved).collect(),
        };
        let program =
            Program::new(ours, self.trial.command.clone(), rules, self.trial.limits(rules))?;

        let mut first_failure = None;
        let listed = self.list(&program, cases, &mut first_failure);
        let Some((name, finding)) = first_failure else {
            return listed.and(Ok(interrupt::check()?)).map(|()| Status::Success);
        };
        // A case of the user's may be outside the rules. It shrinks within the next that it keeps.
        let kept = |rules: &Rules| rules.check(&finding.failure().puzzle).is_ok();
        let report = Report {
            program: &program,
            rules: [rules, Rules::P18500].into_iter().find(kept).unwrap_or(Rules::Free),
            jobs: all_cores(),
            out: self.trial.out.as_deref(),
            repeat_options: self.trial.typed_limits(),
        };
        match listed {
            Ok(()) if !self.brief => report.give(&format!("The first to fail is {name}."), finding),
            listed => report.only_save(&finding, listed),
        }
    }

    /// Prints the verdict on each case, and the summary.
    fn list(
        &self,
        program: &Program,
        cases: Vec<Case>,
        first_failure: &mut Option<(String, Finding)>,
    ) -> anyhow::Result<()> {
        let width = cases.iter().map(|case| case.name.chars().count()).fold(0, usize::max);
        let (mut tally, mut records) = (BTreeMap::new(), Records::default());
        let answers = cases.iter().filter(|case| case.has_answer).count();
        let (count, mut timeouts) = (cases.len(), 0);
        for case in cases {
            let name = case.name.clone();
            let (verdict, usage) = match try_case(program, case, first_failure) {
                // What has been found so far is still worth having.
                Err(error) if error.is::<Interrupted>() => break,
                run => run?,
            };
            let style = if verdict == Verdict::Accepted { GOOD } else { BAD };
            let (seconds, megabytes) = (usage.cpu.as_secs_f64(), usage.megabytes());
            terminal::print(format_args!(
                "{name:width$}  {style}{verdict:3}{style:#} {seconds:7.3} s {megabytes:5} MB\n"
            ))?;
            records.add(&name, usage);
            *tally.entry(verdict).or_insert(0) += 1;
            timeouts = if verdict == Verdict::TimeLimit { timeouts + 1 } else { 0 };
            if timeouts == MOST_TIMEOUTS && self.tests.is_none() {
                break;
            }
        }

        let total: usize = tally.values().sum();
        let left = match counted(count - total, "case") {
            _ if total == count => String::new(),
            left if timeouts == MOST_TIMEOUTS => {
                format!("Stopped after {MOST_TIMEOUTS} timeouts in a row, with {left} left.\n")
            }
            left => format!("Interrupted, with {left} left.\n"),
        };
        if first_failure.is_none() {
            program.warn_of_the_sites_limits();
        }
        let tally: Vec<_> =
            tally.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
        if answers > 0 {
            terminal::remark(format_args!("{} used.", counted(answers, "answer")));
        }
        let summary = [counted(total, "case"), tally.join(", ")].join(": ");
        terminal::print(format_args!(
            "\n{left}{}{}.\n",
            records.lines(),
            summary.trim_end_matches(": ")
        ))
    }
}

/// Runs a case, and again if it would be the first to fail.
fn try_case(
    program: &Program,
    Case { name, puzzle, answer, disputed, .. }: Case,
    first_failure: &mut Option<(String, Finding)>,
) -> anyhow::Result<(Verdict, Usage)> {
    let input = puzzle.to_string();
    let attempt = || program.run(&input, &answer, program.limits);
    let mut run = attempt()?;
    if !run.passed() && first_failure.is_none() {
        let confirmed = confirm(run, false, attempt)?;
        confirmed.warning(&name).into_iter().for_each(terminal::warning);
        let flaky = matches!(confirmed, Confirmed::Flaky(_));
        run = confirmed.into_run();
        let failure = Failure { puzzle, run: run.clone() };
        let finding = match (disputed, flaky) {
            (true, _) => Finding::Disputed(failure, answer),
            (false, true) => Finding::Flaky(failure),
            (false, false) => Finding::Steady(failure),
        };
        *first_failure = (!run.passed()).then(|| (name.clone(), finding));
    }
    if run.passed() {
        program.passed().add(&name, run.process.usage);
    }
    Ok((run.verdict, run.process.usage))
}
