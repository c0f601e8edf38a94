//! `mineral stress`

use crate::Status;
use crate::cli::{self, RulesOption, SeedOption, TrialOptions};
use crate::terminal::{self, GOOD, counted};
use crate::trial::{
    Failure, Program, Report, Search, Verdict, all_cores, first_match, stress_case,
};
use clap::builder::RangedU64ValueParser;
use mineral::Rules;
use std::num::NonZeroUsize;
use std::time::{Duration, Instant};

const DEFAULT_SEARCH: Duration = Duration::from_secs(30);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    rules: RulesOption,
    #[command(flatten)]
    seed: SeedOption,
    /// Stop searching after this many cases
    #[arg(long, value_name = "N")]
    cases: Option<NonZeroUsize>,
    /// Stop searching after this long [default: 30, unless --cases is given]
    #[arg(long, value_name = "S", value_parser = cli::seconds)]
    seconds: Option<Duration>,
    /// How many copies of the program run at once [default: one for each core]
    #[arg(long, value_name = "J", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    jobs: Option<usize>,
    #[command(flatten)]
    trial: TrialOptions,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        let (rules, seed) = (self.rules.rules, self.seed.or_random());
        let program = Program::new(format!("mineral stress --rules {rules}"), &self.trial)?;
        let (jobs, cases) =
            (self.jobs.unwrap_or_else(all_cores), self.cases.map_or(usize::MAX, usize::from));
        let time = self.seconds.or(self.cases.is_none().then_some(DEFAULT_SEARCH));
        terminal::remark(format_args!("seed {seed}"));

        let (started, bar) = (Instant::now(), terminal::progress_bar("searching"));
        let deadline = time.map(|time| started + time);
        let search = first_failure(cases, jobs, deadline, |number| {
            let time_used = time.map_or(0.0, |time| started.elapsed().div_duration_f64(time));
            let fraction = time_used.max(number as f64 / cases as f64);
            terminal::show_progress(&bar, fraction, counted(number, "case"));
            program.failure_on(stress_case(rules, seed, number)?, program.timeout)
        })?;
        drop(bar);

        let Some((number, failure)) = search.found else {
            let passed = counted(search.reached, "case");
            terminal::print(format_args!(
                "{GOOD}AC{GOOD:#}: {passed} passed under rules {rules}.\n"
            ))?;
            if rules == Rules::P2933 {
                terminal::remark(
                    "For problem 18500, which also has hooks, put --rules 18500 before the `--`.",
                );
            }
            return Ok(Status::Success);
        };
        terminal::print(format_args!("Case {} fails under rules {rules}.\n", number + 1))?;
        let repeat_options = format!(" --seed {seed} --cases {}", number + 1);
        Report { program: &program, rules, jobs, out: self.trial.out.as_deref(), repeat_options }
            .explain(failure)?;
        Ok(Status::NegativeVerdict)
    }
}

/// A program can run out of time just because its copies share the cores. So such a case is run
/// again alone, and if it then passes, the search goes on with fewer copies.
fn first_failure(
    cases: usize,
    mut jobs: usize,
    deadline: Option<Instant>,
    attempt: impl Fn(usize) -> anyhow::Result<Option<Failure>> + Sync,
) -> anyhow::Result<Search<Failure>> {
    let mut from = 0;
    loop {
        let search = first_match(from..cases, jobs, deadline, &attempt)?;
        let number = match &search.found {
            Some((number, failure)) if jobs > 1 && failure.run.verdict == Verdict::TimeLimit => {
                *number
            }
            _ => return Ok(search),
        };
        if let Some(failure) = attempt(number)? {
            return Ok(Search { found: Some((number, failure)), ..search });
        }
        (from, jobs) = (number + 1, jobs / 2);
    }
}
