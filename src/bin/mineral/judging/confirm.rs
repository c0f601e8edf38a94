//! Decides whether a first failure is held against the program, by running it again.

use super::search::first_match;
use super::verdict::{Run, Verdict};
use crate::subprocess::interrupt::Interrupted;
use crate::terminal;
use std::time::{Duration, Instant};

/// A clash has this many runs, or this long, to show itself again.
const CLASH_RUNS: usize = 300;
const CLASH_TIME: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub enum Confirmed {
    Fails(Run),
    /// It failed, and then passed. It holds the run that failed.
    Flaky(Run),
    /// It was the trial's first timeout, and then passed. It holds the run that passed.
    SlowOnce(Run),
}

/// One for a whole trial, in which one timeout may be the machine's fault.
#[derive(Default)]
pub struct Retrial {
    has_timed_out: bool,
}

impl Retrial {
    pub fn confirm(
        &mut self,
        first: Run,
        beside_others: bool,
        alone: &mut impl FnMut() -> anyhow::Result<Run>,
    ) -> anyhow::Result<Confirmed> {
        let excusable = first.verdict == Verdict::TimeLimit
            && !std::mem::replace(&mut self.has_timed_out, true);
        let again = match alone() {
            // It counts whether or not it would have repeated, so it is still worth a report.
            Err(error) if error.is::<Interrupted>() && !excusable && !beside_others => {
                return Ok(Confirmed::Fails(first));
            }
            again => again?,
        };
        Ok(match again.verdict {
            Verdict::Accepted if excusable => Confirmed::SlowOnce(again),
            Verdict::Accepted => Confirmed::Flaky(first),
            // The timeout is excused, so this is a first failure in its turn.
            verdict if excusable && verdict != first.verdict => {
                self.confirm(again, false, alone)?
            }
            _ => Confirmed::Fails(again),
        })
    }
}

pub fn warn_of_one_timeout(case: &str) {
    terminal::warning(format_args!("{case} ran out of time once, but passed when run again"));
}

/// Whether copies of a program get in each other's way: runs side by side fail again, and twice
/// as many, one at a time, do not. `passes` makes the run of a given number.
pub fn copies_clash(
    jobs: usize,
    passes: impl Fn(usize) -> anyhow::Result<bool> + Sync,
) -> anyhow::Result<bool> {
    let fails = |number| Ok((!passes(number)?).then_some(()));
    match first_match(0..CLASH_RUNS, jobs, Some(Instant::now() + CLASH_TIME), fails)? {
        Some((number, ())) => Ok(first_match(0..2 * (number + jobs), 1, None, fails)?.is_none()),
        None => Ok(false),
    }
}

#[test]
fn only_the_first_timeout_is_excused() {
    use Verdict::*;
    let run = |verdict| Run { verdict, process: Default::default() };
    for (has_timed_out, first, later, expected) in [
        (false, WrongAnswer, &[WrongAnswer][..], "Fails(Run { verdict: WrongAnswer"),
        (false, WrongAnswer, &[Accepted], "Flaky(Run { verdict: WrongAnswer"),
        (false, WrongAnswer, &[RuntimeError], "Fails(Run { verdict: RuntimeError"),
        (false, TimeLimit, &[TimeLimit], "Fails(Run { verdict: TimeLimit"),
        (false, TimeLimit, &[Accepted], "SlowOnce"),
        (true, TimeLimit, &[Accepted], "Flaky(Run { verdict: TimeLimit"),
        (false, TimeLimit, &[WrongAnswer, WrongAnswer], "Fails(Run { verdict: WrongAnswer"),
        (false, TimeLimit, &[WrongAnswer, Accepted], "Flaky(Run { verdict: WrongAnswer"),
    ] {
        let mut later = later.iter();
        let mut alone = || Ok(run(*later.next().unwrap()));
        let confirmed = Retrial { has_timed_out }.confirm(run(first), false, &mut alone).unwrap();
        let confirmed = format!("{confirmed:?}");
        assert!(confirmed.starts_with(expected) && later.len() == 0, "{confirmed}");
    }
}

#[test]
fn a_failure_that_also_comes_alone_is_no_clash() {
    assert!(!copies_clash(2, |_| Ok(true)).unwrap());
    assert!(!copies_clash(2, |number| Ok(number % 10 != 9)).unwrap());
}
