//! Runs a first failure again, alone, before it is held against the program.

use super::verdict::{Run, Verdict};
use crate::run::interrupt::Interrupted;

#[derive(Debug)]
pub enum Confirmed {
    Fails(Run),
    /// It ran out of time only once.
    SlowOnce(Run),
    /// It failed only beside other runs.
    Clashes(Run, Verdict),
    /// It failed alone, and then did something else.
    Flaky(Run),
}

pub fn confirm(
    first: Run,
    beside_others: bool,
    mut alone: impl FnMut() -> anyhow::Result<Run>,
) -> anyhow::Result<Confirmed> {
    let excused = beside_others || first.verdict == Verdict::TimeLimit;
    let again = match alone() {
        // It counts whether or not it would have repeated, so it is still worth a report.
        Err(error) if error.is::<Interrupted>() && !excused => return Ok(Confirmed::Fails(first)),
        again => again?,
    };
    Ok(match again.verdict {
        Verdict::Accepted if first.verdict == Verdict::TimeLimit => Confirmed::SlowOnce(again),
        Verdict::Accepted if beside_others => Confirmed::Clashes(again, first.verdict),
        Verdict::Accepted => Confirmed::Flaky(first),
        verdict if verdict == first.verdict || !excused => Confirmed::Fails(again),
        // The first is excused, so the second is a first failure in its turn.
        _ => match alone()? {
            third if !third.passed() => Confirmed::Fails(third),
            third if again.verdict == Verdict::TimeLimit => Confirmed::SlowOnce(third),
            _ => Confirmed::Flaky(again),
        },
    })
}

impl Confirmed {
    /// The run that counts.
    pub fn into_run(self) -> Run {
        use Confirmed::*;
        let (Fails(run) | SlowOnce(run) | Clashes(run, _) | Flaky(run)) = self;
        run
    }

    /// What to tell the user if the case passes after all.
    pub fn warning(&self, case: &str) -> Option<String> {
        match self {
            Confirmed::SlowOnce(_) => {
                Some(format!("{case} ran out of time once, but passed when run again"))
            }
            Confirmed::Clashes(_, verdict) => Some(format!(
                "{case} got {verdict} beside other runs, but passed alone.\n\
                 Do its copies share a file? Going on with one job."
            )),
            _ => None,
        }
    }
}

#[test]
fn only_a_failure_that_repeats_or_came_alone_counts() {
    use Verdict::*;
    let run = |verdict| Run { verdict, process: Default::default() };
    for (first, beside_others, later, expected) in [
        (WrongAnswer, true, &[WrongAnswer][..], "Fails(Run { verdict: WrongAnswer"),
        (TimeLimit, false, &[TimeLimit], "Fails(Run { verdict: TimeLimit"),
        (TimeLimit, false, &[Accepted], "SlowOnce"),
        (TimeLimit, true, &[Accepted], "SlowOnce"),
        (RuntimeError, true, &[Accepted], "Clashes"),
        (WrongAnswer, false, &[Accepted], "Flaky(Run { verdict: WrongAnswer"),
        (WrongAnswer, false, &[RuntimeError], "Fails(Run { verdict: RuntimeError"),
        (TimeLimit, false, &[WrongAnswer, WrongAnswer], "Fails(Run { verdict: WrongAnswer"),
        (TimeLimit, false, &[WrongAnswer, Accepted], "Flaky(Run { verdict: WrongAnswer"),
        (WrongAnswer, true, &[TimeLimit, Accepted], "SlowOnce"),
    ] {
        let mut later = later.iter();
        let confirmed =
            confirm(run(first), beside_others, || Ok(run(*later.next().unwrap()))).unwrap();
        assert!(
            format!("{confirmed:?}").starts_with(expected) && later.len() == 0,
            "{confirmed:?}"
        );
    }
}
