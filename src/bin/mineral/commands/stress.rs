//! `mineral stress`

use crate::options::{self, RulesOption, SeedOption, TrialOptions};
use crate::progress::Progress;
use crate::report::{Finding, Report};
use crate::run::interrupt::{self, Interrupted};
use crate::status::Status;
use crate::terminal::{self, GOOD, counted};
use crate::trial::{Confirmed, Failure, Program, all_cores, confirm, first_match};
use clap::builder::RangedU64ValueParser;
use mineral::stress::{case, limit_cases};
use mineral::{Puzzle, Rules};
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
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
    #[arg(long, value_name = "S", value_parser = options::seconds)]
    seconds: Option<Duration>,
    /// How many copies of the program run at once [default: one for each core]
    #[arg(long, value_name = "J", value_parser = RangedU64ValueParser::<usize>::new().range(1..=1024))]
    jobs: Option<usize>,
    #[command(flatten)]
    trial: TrialOptions,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let (rules, seed) = (self.rules.rules, self.seed.or_random());
        let ours = format!("mineral stress --rules {rules}");
        let program =
            Program::new(ours, self.trial.command.clone(), rules, self.trial.limits(rules))?;
        let cases = self.cases.map_or(usize::MAX, usize::from);
        let time = self.seconds.or(self.cases.is_none().then_some(DEFAULT_SEARCH));
        terminal::remark(format_args!("seed {seed}"));

        let jobs = self.jobs.unwrap_or_else(all_cores);
        let mut search = Search { program: &program, jobs, passed: 0, warned_of_time: false };
        let mut numbered = None;
        let found = search
            .first_failure("case", cases, time, |number| case(rules, seed, number))
            .and_then(|found| {
                if found.is_some() {
                    return Ok(found);
                }
                numbered = Some(search.passed);
                let fixed = limit_cases(rules);
                search
                    .first_failure("limit case", fixed.len(), None, |number| fixed[number].clone())
            });
        let (number, finding) = match found {
            Ok(Some(found)) => found,
            Err(error) if !error.is::<Interrupted>() => return Err(error),
            _ => return sum_up(&program, rules, search.passed, numbered),
        };

        // The cases at the limits come after any number of others.
        let (kind, cases) = if numbered.is_some() { ("Limit case", 1) } else { ("Case", number) };
        let repeat_options = format!(" --seed {seed} --cases {cases}{}", self.trial.typed_limits());
        let report = Report {
            program: &program,
            rules,
            jobs: search.jobs,
            out: self.trial.out.as_deref(),
            repeat_options,
        };
        report.give(&format!("{kind} {number} fails under rules {rules}."), finding)
    }
}

/// `numbered` is how many of the cases that `passed` came before those at the limits, if any did.
fn sum_up(
    program: &Program,
    rules: Rules,
    passed: usize,
    numbered: Option<usize>,
) -> anyhow::Result<Status> {
    let count =
        format!("{} passed under rules {rules}", counted(numbered.unwrap_or(passed), "case"));
    let summary = match (interrupt::check(), passed - numbered.unwrap_or(passed)) {
        (Ok(()), fixed) => format!("{GOOD}AC{GOOD:#}: {count}, and so did {fixed} at the limits."),
        (Err(_), _) => format!("Interrupted: {count}."),
    };
    program.warn_of_the_sites_limits();
    let records = program.passed().lines();
    terminal::print(format_args!("{records}{summary}\n"))?;
    interrupt::check()?;
    if rules == Rules::P2933 {
        terminal::remark(
            "For problem 18500, which also has hooks, put --rules 18500 before the `--`.",
        );
    }
    Ok(Status::Success)
}

struct Search<'a> {
    program: &'a Program,
    jobs: usize,
    passed: usize,
    warned_of_time: bool,
}

impl Search<'_> {
    /// The first case whose failure counts, numbered from 1. After a failure that does not, the
    /// search goes on with fewer jobs.
    fn first_failure(
        &mut self,
        kind: &str,
        count: usize,
        time: Option<Duration>,
        puzzle: impl Fn(usize) -> Puzzle + Sync,
    ) -> anyhow::Result<Option<(usize, Finding)>> {
        let (program, started, bar) = (self.program, Instant::now(), Progress::new("searching"));
        let name = |number: usize| format!("{kind} {}", number + 1);
        let mut from = 0;
        loop {
            let (passed, jobs) = (AtomicUsize::new(0), self.jobs);
            let search =
                first_match(from..count, jobs, time.map(|time| started + time), |number| {
                    let time_used =
                        time.map_or(0.0, |time| started.elapsed().div_duration_f64(time));
                    bar.show(time_used.max(number as f64 / count as f64), &name(number));
                    let run = program.run_on(&puzzle(number), program.limits)?;
                    if run.passed() {
                        program.passed().add(&name(number), run.process.usage);
                        passed.fetch_add(1, Relaxed);
                    }
                    Ok((!run.passed()).then_some(run))
                });
            let (number, run) = match search {
                Ok(Some(found)) => found,
                ended => {
                    self.passed += passed.into_inner();
                    return ended.map(|_| None);
                }
            };
            self.passed += number - from;
            let (puzzle, beside_others) = (puzzle(number), jobs.min(count - from) > 1);
            match confirm(run, beside_others, || program.run_on(&puzzle, program.limits))? {
                Confirmed::Fails(run) => {
                    return Ok(Some((number + 1, Finding::Steady(Failure { puzzle, run }))));
                }
                Confirmed::Flaky(run) => {
                    return Ok(Some((number + 1, Finding::Flaky(Failure { puzzle, run }))));
                }
                excused => self.excuse(excused, &name(number), &bar),
            }
            from = number + 1;
        }
    }

    fn excuse(&mut self, excused: Confirmed, name: &str, bar: &Progress) {
        let slow = matches!(excused, Confirmed::SlowOnce(_));
        // One warning says it, and leaves room on the screen for a report.
        if !(slow && self.warned_of_time) {
            bar.clear();
            excused.warning(name).into_iter().for_each(terminal::warning);
        }
        self.warned_of_time |= slow;
        self.jobs = if slow { self.jobs.div_ceil(2) } else { 1 };
        self.passed += 1;
        self.program.passed().add(name, excused.into_run().process.usage);
    }
}
