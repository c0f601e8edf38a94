//! `mineral judge`

use crate::case_files::{self, Case};
use crate::judging::{self, Confirmed, Failure, Program, Records, Retrial, Verdict};
use crate::options::{self, TrialOptions};
use crate::report::{Caught, Report};
use crate::shell::quoted;
use crate::status::Status;
use crate::subprocess::Usage;
use crate::subprocess::interrupt::{self, Interrupted};
use crate::terminal::{self, BAD, GOOD, counted};
use anyhow::bail;
use mineral::Rules;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// After this many timeouts in a row, the rest of the built-in suite is left.
const MOST_TIMEOUTS: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// What the input promises. Cases that break that are skipped [default: 2933, with none skipped]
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
        let mut cases: Vec<_> = match &self.tests {
            Some(path) => {
                ours += &format!(" --tests={}", quoted(path));
                case_files::load(path)?
            }
            None => mineral::generate::suite(rules).into_iter().map(Case::solved).collect(),
        };
        let width = cases.iter().map(|case| case.name.chars().count()).fold(0, usize::max);
        let (skipped, summary) = self.choose(&mut cases, rules, width)?;
        let program = self.trial.program(ours, rules)?;

        let (mut judge, count) = (Judge::new(&program, rules), cases.len());
        let listed = terminal::print(skipped)
            .and_then(|()| judge.list(cases, width, self.tests.is_none()))
            .and_then(|()| judge.sum_up(count, &summary));
        let Some((name, caught)) = judge.first_failure.take() else {
            if let Some(name) = judge.first_outside_failure {
                interrupt::check()?;
                bail!(
                    "it fails only cases that break the promises of 2933, such as {name}.\n\
                     Give --rules 18500 or --rules free to count them, or --rules 2933 to skip them."
                );
            }
            // With cases left to run, a closed pipe must not pass for success.
            let so_far = if judge.tried() == count { Status::Success } else { Status::NotDone };
            return so_far.if_pipe_closed(listed.and(Ok(interrupt::check()?)).map(|()| {
                options::hint_at_18500(rules);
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
            Ok(()) if !self.brief => report.give(&format!("The first to fail is {name}."), caught),
            listed => report.only_save(&caught, listed),
        }
    }

    /// Takes out the cases that break rules which the user gave. Gives a line for each, and the
    /// summary's lines on what is judged.
    fn choose(
        &self,
        cases: &mut Vec<Case>,
        rules: Rules,
        width: usize,
    ) -> anyhow::Result<(String, String)> {
        let (mut skipped, mut outside) = (String::new(), vec![]);
        cases.retain(|Case { name, puzzle, .. }| {
            let Err(violation) = rules.check(puzzle) else { return true };
            outside.push(Rules::P18500.check(puzzle).map_or(Rules::Free, |()| Rules::P18500));
            skipped.extend(self.rules.map(|_| format!("{name:width$}  skipped: {violation}\n")));
            self.rules.is_none()
        });
        let line = |needs: Rules| {
            let count = outside.iter().filter(|&&rules| rules == needs).count();
            let cases = counted(count, "case");
            match self.rules {
                _ if count == 0 => String::new(),
                Some(_) => format!("Skipped {cases} that --rules {needs} would run.\n"),
                None => format!("Also ran {cases} that only --rules {needs} would count.\n"),
            }
        };
        let counts = [Rules::P18500, Rules::Free].map(line).concat();
        if let (Some(first), []) = (skipped.lines().next(), &cases[..]) {
            bail!("no case keeps rules {rules}.\n{first}\n{}", counts.trim_end());
        }
        let answers = counted(cases.iter().filter(|case| case.has_answer).count(), "answer");
        let used = self.tests.as_ref().map_or(String::new(), |_| format!(", with {answers} used"));
        Ok((skipped, format!("Judged under rules {rules}{used}.\n{counts}")))
    }
}

struct Judge<'a> {
    program: &'a Program,
    rules: Rules,
    retrial: Retrial,
    tally: BTreeMap<Verdict, usize>,
    records: Records,
    /// Of the cases that keep the rules.
    first_failure: Option<(String, Caught)>,
    first_outside_failure: Option<String>,
}

impl Judge<'_> {
    fn new(program: &Program, rules: Rules) -> Judge<'_> {
        let (retrial, tally, records, first_failure, first_outside_failure) = Default::default();
        Judge { program, rules, retrial, tally, records, first_failure, first_outside_failure }
    }

    fn tried(&self) -> usize {
        self.tally.values().sum()
    }

    /// Prints the verdict on each case.
    fn list(&mut self, cases: Vec<Case>, width: usize, is_suite: bool) -> anyhow::Result<()> {
        let mut timeouts_in_a_row = 0;
        for case in cases {
            let (name, is_outside) = (case.name.clone(), self.rules.check(&case.puzzle).is_err());
            let (verdict, usage) = match self.try_case(case, is_outside) {
                // What has been found so far is still worth having.
                Err(error) if error.is::<Interrupted>() => break,
                run => run?,
            };
            self.records.add(&name, usage);
            *self.tally.entry(verdict).or_insert(0) += 1;
            let style = if verdict == Verdict::Accepted { GOOD } else { BAD };
            let (seconds, megabytes) = (usage.cpu.as_secs_f64(), usage.megabytes());
            let note = if is_outside { "  outside 2933" } else { "" };
            terminal::print(format_args!(
                "{name:width$}  {style}{verdict:3}{style:#} {seconds:7.3} s {megabytes:5} MB{note}\n"
            ))?;
            timeouts_in_a_row =
                if verdict == Verdict::TimeLimit { timeouts_in_a_row + 1 } else { 0 };
            if is_suite && timeouts_in_a_row == MOST_TIMEOUTS {
                break;
            }
        }
        Ok(())
    }

    /// Runs a case, and again if it would be the first of its kind to fail.
    fn try_case(&mut self, case: Case, is_outside: bool) -> anyhow::Result<(Verdict, Usage)> {
        let Case { name, puzzle, answer, .. } = case;
        let (program, input) = (self.program, puzzle.to_string());
        let mut attempt = || program.run(&input, &answer, program.limits);
        let mut run = attempt()?;
        let is_first =
            self.first_failure.is_none() && !(is_outside && self.first_outside_failure.is_some());
        if !run.passed() && is_first {
            let confirmed = self.retrial.confirm(run, false, &mut attempt)?;
            let (Confirmed::Fails(counts) | Confirmed::Flaky(counts) | Confirmed::SlowOnce(counts)) =
                &confirmed;
            run = counts.clone();
            let (name, failure) = (name.clone(), Failure { puzzle, run: run.clone() });
            match confirmed {
                Confirmed::SlowOnce(_) => judging::warn_of_one_timeout(&name),
                _ if is_outside => self.first_outside_failure = Some(name),
                Confirmed::Flaky(_) => self.first_failure = Some((name, Caught::Flaky(failure))),
                Confirmed::Fails(_) => self.first_failure = Some((name, Caught::Steady(failure))),
            }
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
        let limits = self.program.limits_in_words(self.tally.contains_key(&Verdict::TimeLimit));
        let records = self.records.lines();
        terminal::print(format_args!(
            "\n{left}{records}{limits}\n{what_was_judged}{}.\n",
            tally.trim_end_matches(": ")
        ))
    }
}
