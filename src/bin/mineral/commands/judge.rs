//! `mineral judge`

use crate::case_files::{self, Case};
use crate::judging::{self, Confirmed, Failure, Program, Records, Retrial, Verdict};
use crate::options::{RulesOption, TrialOptions};
use crate::report::{Finding, Report};
use crate::shell::quoted;
use crate::status::Status;
use crate::subprocess::Usage;
use crate::subprocess::interrupt::{self, Interrupted};
use crate::terminal::{self, BAD, GOOD, counted};
use anyhow::bail;
use mineral::{Rules, Violation};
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
                case_files::load(path)?
            }
            None => mineral::generate::suite(rules).into_iter().map(Case::solved).collect(),
        };
        let (cases, skipped) = within(rules, cases)?;
        let program = self.trial.program(ours, rules)?;

        let mut judge = Judge::new(&program);
        let summary = self.summary_of(&cases, &skipped);
        let (count, is_suite) = (cases.len(), self.tests.is_none());
        let listed =
            judge.list(cases, &skipped, is_suite).and_then(|()| judge.sum_up(count, &summary));
        let Some((name, finding)) = judge.first_failure.take() else {
            // With cases left to run, a closed pipe must not pass for success.
            let so_far = if judge.tried() == count { Status::Success } else { Status::NotDone };
            return so_far.if_pipe_closed(listed.and(Ok(interrupt::check()?)).map(|()| {
                self.rules.hint_at_18500();
                Status::Success
            }));
        };
        let report = Report {
            program: &program,
            rules,
            jobs: judging::all_cores(),
            out: self.trial.out.as_deref(),
            repeat_options: self.trial.typed_limits(),
        };
        match listed {
            Ok(()) if !self.brief => report.give(&format!("The first to fail is {name}."), finding),
            listed => report.only_save(&finding, listed),
        }
    }

    /// The summary's lines on what was judged, and what was not.
    fn summary_of(&self, cases: &[Case], skipped: &[Skipped]) -> String {
        let mut lines = format!("Judged under rules {}", self.rules.rules);
        if self.tests.is_some() {
            let answers = cases.iter().filter(|case| case.has_answer).count();
            lines += &format!(", with {} used", counted(answers, "answer"));
        }
        format!("{lines}.\n{}", Skipped::in_words(skipped))
    }
}

/// A case that breaks a promise on which a right program may rely.
struct Skipped {
    name: String,
    violation: Violation,
    /// The narrowest rules that allow it.
    needs: Rules,
}

impl Skipped {
    fn in_words(all: &[Skipped]) -> String {
        let line = |rules| match all.iter().filter(|case| case.needs == rules).count() {
            0 => String::new(),
            count => {
                format!("Skipped {} that --rules {rules} would run.\n", counted(count, "case"))
            }
        };
        [Rules::P18500, Rules::Free].map(line).concat()
    }
}

/// The cases that keep the rules, of which there is at least one, and those that do not.
fn within(rules: Rules, cases: Vec<Case>) -> anyhow::Result<(Vec<Case>, Vec<Skipped>)> {
    let (mut kept, mut skipped) = (vec![], vec![]);
    for case in cases {
        if let Err(violation) = rules.check(&case.puzzle) {
            let needs = Rules::P18500.check(&case.puzzle).map_or(Rules::Free, |()| Rules::P18500);
            skipped.push(Skipped { name: case.name, violation, needs });
        } else {
            kept.push(case);
        }
    }
    if let ([], [Skipped { name, violation, .. }, ..]) = (&kept[..], &skipped[..]) {
        let counts = Skipped::in_words(&skipped);
        bail!("no case keeps rules {rules}. In {name}, {violation}.\n{}", counts.trim_end());
    }
    Ok((kept, skipped))
}

struct Judge<'a> {
    program: &'a Program,
    retrial: Retrial,
    tally: BTreeMap<Verdict, usize>,
    records: Records,
    timeouts_in_a_row: usize,
    first_failure: Option<(String, Finding)>,
}

impl Judge<'_> {
    fn new(program: &Program) -> Judge<'_> {
        let (retrial, tally, records) = Default::default();
        Judge { program, retrial, tally, records, timeouts_in_a_row: 0, first_failure: None }
    }

    fn tried(&self) -> usize {
        self.tally.values().sum()
    }

    /// Prints the verdict on each case.
    fn list(
        &mut self,
        cases: Vec<Case>,
        skipped: &[Skipped],
        is_suite: bool,
    ) -> anyhow::Result<()> {
        let names =
            cases.iter().map(|case| &case.name).chain(skipped.iter().map(|case| &case.name));
        let width = names.map(|name| name.chars().count()).fold(0, usize::max);
        for Skipped { name, violation, .. } in skipped {
            terminal::print(format_args!("{name:width$}  skipped: {violation}\n"))?;
        }
        for case in cases {
            let name = case.name.clone();
            let (verdict, usage) = match self.try_case(case) {
                // What has been found so far is still worth having.
                Err(error) if error.is::<Interrupted>() => break,
                run => run?,
            };
            self.records.add(&name, usage);
            *self.tally.entry(verdict).or_insert(0) += 1;
            let style = if verdict == Verdict::Accepted { GOOD } else { BAD };
            let (seconds, megabytes) = (usage.cpu.as_secs_f64(), usage.megabytes());
            terminal::print(format_args!(
                "{name:width$}  {style}{verdict:3}{style:#} {seconds:7.3} s {megabytes:5} MB\n"
            ))?;
            self.timeouts_in_a_row =
                if verdict == Verdict::TimeLimit { self.timeouts_in_a_row + 1 } else { 0 };
            if is_suite && self.timeouts_in_a_row == MOST_TIMEOUTS {
                break;
            }
        }
        Ok(())
    }

    /// Runs a case, and again if it would be the first to fail.
    fn try_case(&mut self, case: Case) -> anyhow::Result<(Verdict, Usage)> {
        let Case { name, puzzle, answer, .. } = case;
        let (program, input) = (self.program, puzzle.to_string());
        let mut attempt = || program.run(&input, &answer, program.limits);
        let mut run = attempt()?;
        if !run.passed() && self.first_failure.is_none() {
            let confirmed = self.retrial.confirm(run, false, &mut attempt)?;
            let (Confirmed::Fails(counts) | Confirmed::Flaky(counts) | Confirmed::SlowOnce(counts)) =
                &confirmed;
            run = counts.clone();
            let failure = Failure { puzzle, run: run.clone() };
            let finding = match confirmed {
                Confirmed::SlowOnce(_) => {
                    judging::warn_of_one_timeout(&name);
                    None
                }
                Confirmed::Flaky(_) => Some(Finding::Flaky(failure)),
                Confirmed::Fails(_) => Some(Finding::Steady(failure)),
            };
            self.first_failure = finding.map(|finding| (name.clone(), finding));
        }
        if run.passed() {
            program.passed().add(&name, run.process.usage);
        }
        Ok((run.verdict, run.process.usage))
    }

    /// `count` is how many cases there were to try.
    fn sum_up(&self, count: usize, what_was_judged: &str) -> anyhow::Result<()> {
        let left = match counted(count - self.tried(), "case") {
            _ if self.tried() == count => String::new(),
            left if interrupt::check().is_err() => format!("Interrupted, with {left} left.\n"),
            left => format!("Stopped after {MOST_TIMEOUTS} timeouts in a row, with {left} left.\n"),
        };
        if self.first_failure.is_none() {
            self.program.warn_of_the_sites_limits();
        }
        let tally: Vec<_> =
            self.tally.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
        let tally = [counted(self.tried(), "case"), tally.join(", ")].join(": ");
        let (records, limits) = (self.records.lines(), self.program.limits_in_words());
        terminal::print(format_args!(
            "\n{left}{records}{limits}\n{what_was_judged}{}.\n",
            tally.trim_end_matches(": ")
        ))
    }
}
