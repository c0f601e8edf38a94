//! `mineral stress`

use crate::judging::{self, Confirmed, Failure, Program, Retrial, Run, Verdict};
use crate::options::{self, RulesOption, SeedOption, TrialOptions};
use crate::progress::Progress;
use crate::report::{Caught, Report};
use crate::status::Status;
use crate::subprocess::interrupt::{self, Interrupted};
use crate::terminal::{self, GOOD, counted};
use clap::builder::RangedU64ValueParser;
use mineral::internals::stress::{case, limit_cases};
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
        let program = self.trial.program(ours, rules)?;
        let cases = self.cases.map_or(usize::MAX, usize::from);
        let time = self.seconds.or(self.cases.is_none().then_some(DEFAULT_SEARCH));
        terminal::remark(format_args!("seed {seed}"));

        let jobs = self.jobs.unwrap_or_else(judging::all_cores);
        let mut search = Search {
            program: &program,
            jobs,
            passed: 0,
            retrial: Retrial::default(),
            clashes: false,
        };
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
        let (number, caught) = match found {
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
        let mut heading = format!("{kind} {number} fails under rules {rules}.");
        let verdict = caught.failure().run.verdict;
        if verdict.is_over_budget() {
            heading += &format!("\n{}", program.limits_in_words(verdict == Verdict::TimeLimit));
        }
        report.give(&heading, caught)
    }
}

/// `numbered` is how many of the cases that `passed` came before those at the limits, if any did.
fn sum_up(
    program: &Program,
    rules: Rules,
    passed: usize,
    numbered: Option<usize>,
) -> anyhow::Result<Status> {
    let cases = counted(numbered.unwrap_or(passed), "case");
    let count = format!("{cases} passed under rules {rules}");
    let summary = match (interrupt::check(), passed - numbered.unwrap_or(passed)) {
        (Ok(()), fixed) => format!("{GOOD}AC{GOOD:#}: {count}, and so did {fixed} at the limits."),
        (Err(_), _) => format!("Interrupted: {count}."),
    };
    program.warn_of_the_sites_limits();
    let (records, limits) = (program.passed().lines(), program.limits_in_words(false));
    terminal::print(format_args!("{records}{limits}\n{summary}\n"))?;
    interrupt::check()?;
    options::hint_at_18500(rules);
    Ok(Status::Success)
}

struct Search<'a> {
    program: &'a Program,
    jobs: usize,
    passed: usize,
    retrial: Retrial,
    /// Copies of the program have been shown to get in each other's way.
    clashes: bool,
}

impl Search<'_> {
    /// The first case whose failure counts, numbered from 1. After a failure that does not, the
    /// search goes on with one job.
    fn first_failure(
        &mut self,
        kind: &str,
        count: usize,
        time: Option<Duration>,
        puzzle: impl Fn(usize) -> Puzzle + Sync,
    ) -> anyhow::Result<Option<(usize, Caught)>> {
        let (program, started, bar) = (self.program, Instant::now(), Progress::new("searching"));
        let name = |number: usize| format!("{kind} {}", number + 1);
        let mut from = 0;
        loop {
            let (passed, jobs) = (AtomicUsize::new(0), self.jobs);
            let deadline = time.map(|time| started + time);
            let failures = judging::first_matches(from..count, jobs, deadline, |number| {
                let time_used = time.map_or(0.0, |time| started.elapsed().div_duration_f64(time));
                bar.show(time_used.max(number as f64 / count as f64), &name(number));
                let run = program.run_on(&puzzle(number), program.limits)?;
                if run.passed() {
                    program.passed().add(&name(number), run.process.usage);
                    passed.fetch_add(1, Relaxed);
                }
                Ok((!run.passed()).then_some(run))
            });
            if !matches!(failures.first(), Some(Ok(_))) {
                self.passed += passed.into_inner();
                return failures.into_iter().next().transpose().map(|_| None);
            }
            let beside = if count - from > 1 { jobs } else { 1 };
            bar.clear();
            for failure in failures {
                let (number, run) = failure?;
                self.passed += number - from;
                if let Some(caught) = self.retry(run, number, &name(number), beside, &puzzle)? {
                    return Ok(Some((number + 1, caught)));
                }
                (from, self.passed, self.jobs) = (number + 1, self.passed + 1, 1);
            }
        }
    }

    /// Gives nothing if the failure, which came while `jobs` copies ran, is excused.
    fn retry(
        &mut self,
        first: Run,
        number: usize,
        name: &str,
        jobs: usize,
        puzzle: &(impl Fn(usize) -> Puzzle + Sync),
    ) -> anyhow::Result<Option<Caught>> {
        let program = self.program;
        let attempt = |number| program.run_on(&puzzle(number), program.limits);
        let failure = |run| Failure { puzzle: puzzle(number), run };
        let run = match self.retrial.confirm(first, jobs > 1, &mut || attempt(number))? {
            Confirmed::Fails(run) => return Ok(Some(Caught::Steady(failure(run)))),
            Confirmed::Flaky(run) => run,
            Confirmed::SlowOnce(run) => {
                judging::warn_of_one_timeout(name);
                program.passed().add(name, run.process.usage);
                return Ok(None);
            }
        };
        if jobs == 1 || run.verdict == Verdict::TimeLimit {
            return Ok(Some(Caught::Flaky(failure(run))));
        }
        if !self.clashes {
            // Copies that share a file may go wrong only if their inputs differ.
            let last = number.max(1);
            let passes = |run: usize| Ok(attempt(last - run % (last + 1))?.passed());
            if !judging::copies_clash(jobs, passes)? {
                return Ok(Some(Caught::Flaky(failure(run))));
            }
            self.clashes = true;
            terminal::warning(format_args!(
                "{name} got {} beside other runs, but passed alone.\n\
                 Do its copies share a file? Going on with one job.",
                run.verdict
            ));
        }
        Ok(None)
    }
}
