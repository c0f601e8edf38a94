//! `mineral stress`: searches for an input that a program fails, and reports on it.
//!
//! The search starts with the suite's small cases, and goes on with random ones. If they all pass,
//! it ends with every case of the suite that has not been run yet.

mod search;

use crate::judging::{self, Caught, Program};
use crate::options::{self, RulesOption, SeedOption, TrialOptions};
use crate::report::Report;
use crate::status::Status;
use crate::subprocess::interrupt::{self, Interrupted};
use crate::terminal::{self, GOOD, counted};
use clap::builder::RangedU64ValueParser;
use mineral::Rules;
use mineral::generate::suite;
use mineral::internals::stress::Cases;
use search::{Search, Stage};
use std::num::NonZeroUsize;
use std::time::Duration;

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
    #[arg(long, value_name = "S", value_parser = options::seconds)]
    seconds: Option<Duration>,
    /// How many copies of the program run at once [default: one for each core]
    #[arg(long, value_name = "J", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    jobs: Option<usize>,
    #[command(flatten)]
    trial: TrialOptions,
}

/// The failure that ends a search.
struct Found {
    /// The case's name, to open a sentence.
    case: String,
    /// The least `--cases` with which the same seed comes to this case again.
    cases_to_repeat: usize,
    caught: Caught,
}

/// How many cases have passed in each stage.
#[derive(Default)]
struct Passed {
    searched: usize,
    rest_of_suite: usize,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let rules = self.rules.rules;
        let seed = self.seed.or_random();
        let program = self.trial.program(format!("mineral stress --rules {rules}"), rules)?;
        terminal::remark(format_args!("seed {seed}"));

        let mut search = Search::new(&program, self.jobs.unwrap_or_else(judging::all_cores));
        let mut passed = Passed::default();
        let found = match self.find(&mut search, seed, &mut passed) {
            Ok(Some(found)) => found,
            Err(error) if !error.is::<Interrupted>() => return Err(error),
            _ => return sum_up(&program, rules, &passed),
        };

        let limits = self.trial.typed_limits();
        let report = Report {
            program: &program,
            rules,
            jobs: search.jobs,
            out: self.trial.out.as_deref(),
            repeat_options: format!(" --seed {seed} --cases {}{limits}", found.cases_to_repeat),
        };
        let mut heading = format!("{} fails under rules {rules}.", found.case);
        if found.caught.failure.run.verdict.is_over_budget() {
            heading += &format!("\n{}", program.limits_in_words());
        }
        report.give(&heading, &found.caught)
    }

    /// Runs both stages, up to the first failure that counts.
    fn find(
        &self,
        search: &mut Search,
        seed: u64,
        passed: &mut Passed,
    ) -> anyhow::Result<Option<Found>> {
        let rules = self.rules.rules;
        let cases = Cases::new(rules, seed);
        let has_no_bound = self.cases.is_none() && self.seconds.is_none();
        let stage = Stage {
            name: &|index| format!("case {}", index + 1),
            count: self.cases.map_or(usize::MAX, usize::from),
            time: if has_no_bound { Some(DEFAULT_SEARCH) } else { self.seconds },
            puzzle: &|index| cases.get(index),
        };
        if let Some((index, caught)) = search.first_failure(&stage, &mut passed.searched)? {
            let number = index + 1;
            return Ok(Some(Found {
                case: format!("Case {number}"),
                cases_to_repeat: number,
                caught,
            }));
        }

        let rest = suite(rules).split_off(passed.searched.min(cases.fixed_count()));
        let stage = Stage {
            name: &|index| format!("case {}", rest[index].0),
            count: rest.len(),
            time: None,
            puzzle: &|index| rest[index].1.clone(),
        };
        let failure = search.first_failure(&stage, &mut passed.rest_of_suite)?;
        Ok(failure.map(|(index, caught)| Found {
            case: format!("Case {} of the suite", rest[index].0),
            cases_to_repeat: 1,
            caught,
        }))
    }
}

/// Prints the summary of a search that has found no failure, or has been interrupted.
fn sum_up(program: &Program, rules: Rules, passed: &Passed) -> anyhow::Result<Status> {
    let count = format!("{} passed under rules {rules}", counted(passed.searched, "case"));
    let summary = match interrupt::check() {
        Ok(()) => {
            format!(
                "{GOOD}AC{GOOD:#}: {count}, and so did {} more from the suite.",
                passed.rest_of_suite
            )
        }
        Err(Interrupted) => format!("Interrupted: {count}."),
    };
    program.warn_of_the_sites_limits();
    let records = program.passed().lines();
    terminal::print(format_args!("{records}{}\n{summary}\n", program.limits_in_words()))?;
    interrupt::check()?;
    options::hint_at_18500(rules);
    Ok(Status::Success)
}
