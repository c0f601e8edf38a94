//! Runs a program on one case after another for `judge`, and keeps the score.

use crate::case_files::Case;
use crate::judging::{Caught, Failure, Program, Records, Retrial, Ruling, Run, Verdict};
use crate::subprocess::interrupt::{self, Interrupted};
use crate::terminal::{self, BAD, GOOD, counted};
use mineral::Rules;
use std::collections::BTreeMap;

/// After this many timeouts in a row, the rest of the built-in suite is left.
const MOST_TIMEOUTS: usize = 3;

pub struct Trial<'a> {
    program: &'a Program,
    pub rules: Rules,
    retrial: Retrial,
    /// How many cases have got each verdict.
    tally: BTreeMap<Verdict, usize>,
    timeouts_in_a_row: usize,
    /// The slowest and the largest run, whether it passed or not.
    records: Records,
    /// The first failure on a case that keeps the rules, with the case's name.
    pub first_failure: Option<(String, Caught)>,
    /// The name of the first failed case that breaks the rules.
    pub first_failure_outside_rules: Option<String>,
}

impl Trial<'_> {
    pub fn new(program: &Program, rules: Rules) -> Trial<'_> {
        Trial {
            program,
            rules,
            retrial: Retrial::default(),
            tally: BTreeMap::new(),
            timeouts_in_a_row: 0,
            records: Records::default(),
            first_failure: None,
            first_failure_outside_rules: None,
        }
    }

    /// How many cases have a verdict.
    pub fn tried(&self) -> usize {
        self.tally.values().sum()
    }

    pub fn keeps_timing_out(&self) -> bool {
        self.timeouts_in_a_row >= MOST_TIMEOUTS
    }

    /// Runs a case and prints its line of the table. Returns false if the run was interrupted.
    pub fn try_and_print(&mut self, case: &Case, name_width: usize) -> anyhow::Result<bool> {
        let is_outside_rules = self.rules.check(&case.puzzle).is_err();
        let Run { verdict, process } = match self.try_case(case, is_outside_rules) {
            // What has been found so far is still worth a summary.
            Err(error) if error.is::<Interrupted>() => return Ok(false),
            run => run?,
        };
        self.records.add(&case.name, process.usage);
        *self.tally.entry(verdict).or_default() += 1;
        if verdict == Verdict::TimeLimit {
            self.timeouts_in_a_row += 1;
        } else {
            self.timeouts_in_a_row = 0;
        }

        let name = &case.name;
        let style = if verdict == Verdict::Accepted { GOOD } else { BAD };
        let seconds = process.usage.cpu.as_secs_f64();
        let megabytes = process.usage.megabytes();
        let note = if is_outside_rules { "  outside 2933" } else { "" };
        terminal::print(format_args!(
            "{name:name_width$}  {style}{verdict:3}{style:#} {seconds:7.3} s {megabytes:5} MB{note}\n"
        ))?;
        Ok(true)
    }

    /// Runs a case, and again if its failure would decide the trial. Returns the run that counts.
    fn try_case(&mut self, case: &Case, is_outside_rules: bool) -> anyhow::Result<Run> {
        let Case { name, puzzle, .. } = case;
        let run = self.program.run_case(name, puzzle)?;
        let has_failed_before = self.first_failure.is_some()
            || (is_outside_rules && self.first_failure_outside_rules.is_some());
        if run.passed() || has_failed_before {
            return Ok(run);
        }

        let failure = Failure { puzzle: puzzle.clone(), run };
        let caught = match self.retrial.retry(self.program, name, failure, true)? {
            Ruling::Excused(run) => return Ok(run),
            Ruling::Counts(caught) => caught,
        };
        let run = caught.failure.run.clone();
        if is_outside_rules {
            self.first_failure_outside_rules = Some(name.clone());
        } else {
            self.first_failure = Some((name.clone(), caught));
        }
        Ok(run)
    }

    /// Prints the summary. `count` is the number of cases that there were to try.
    pub fn sum_up(&self, count: usize, what_was_judged: &str) -> anyhow::Result<()> {
        if self.first_failure.is_none() {
            self.program.warn_of_the_sites_limits();
        }
        let mut text = String::from("\n");
        if self.tried() < count {
            let reason = match interrupt::check() {
                Err(Interrupted) => "Interrupted".into(),
                Ok(()) => format!("Stopped after {MOST_TIMEOUTS} timeouts in a row"),
            };
            text += &format!("{reason}, with {} left.\n", counted(count - self.tried(), "case"));
        }
        text += &self.records.lines();
        text += &format!("{}\n{what_was_judged}", self.program.limits_in_words());

        text += &counted(self.tried(), "case");
        let tally: Vec<_> =
            self.tally.iter().map(|(verdict, count)| format!("{count} {verdict}")).collect();
        if !tally.is_empty() {
            text += &format!(": {}", tally.join(", "));
        }
        terminal::print(format_args!("{text}.\n"))
    }
}
