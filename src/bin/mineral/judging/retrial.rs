//! Runs a program's first failure again, alone, to decide whether it counts against the program.

use super::program::Program;
use super::verdict::{Failure, Run, Verdict};
use crate::subprocess::interrupt::Interrupted;
use crate::terminal;

/// A failure that counts.
pub struct Caught {
    pub failure: Failure,
    /// False if the program passed when it was run again.
    pub repeats: bool,
}

pub enum Ruling {
    Counts(Caught),
    /// The trial's first timeout did not repeat. This is the run that passed.
    Excused(Run),
}

/// The state of one trial. A busy machine can cause a timeout, so one in each trial may be excused.
#[derive(Default)]
pub struct Retrial {
    has_timed_out: bool,
}

impl Retrial {
    /// Runs the failure of the named case again, and warns if it is excused. `ran_alone` says that
    /// no other copy of the program was running when it failed.
    pub fn retry(
        &mut self,
        program: &Program,
        case: &str,
        failure: Failure,
        ran_alone: bool,
    ) -> anyhow::Result<Ruling> {
        let puzzle = failure.puzzle.clone();
        let ruling = self.rule(failure, ran_alone, &mut || program.run_case(case, &puzzle))?;
        if let Ruling::Excused(_) = ruling {
            terminal::warning(format_args!(
                "{case} ran out of time once, but passed when run again"
            ));
        }
        Ok(ruling)
    }

    fn rule(
        &mut self,
        first: Failure,
        ran_alone: bool,
        run_again: &mut impl FnMut() -> anyhow::Result<Run>,
    ) -> anyhow::Result<Ruling> {
        let is_timeout = first.run.verdict == Verdict::TimeLimit;
        let is_excusable = is_timeout && !self.has_timed_out;
        self.has_timed_out |= is_timeout;

        let second = match run_again() {
            // Such a failure counts whether or not it would repeat, so it is still worth a report.
            Err(error) if error.is::<Interrupted>() && !is_excusable && ran_alone => {
                return Ok(Ruling::Counts(Caught { failure: first, repeats: true }));
            }
            second => second?,
        };
        if second.passed() {
            if is_excusable {
                return Ok(Ruling::Excused(second));
            }
            return Ok(Ruling::Counts(Caught { failure: first, repeats: false }));
        }

        let second = Failure { puzzle: first.puzzle, run: second };
        if is_excusable && second.run.verdict != Verdict::TimeLimit {
            // The timeout is excused, so the second failure is a first in its turn.
            return self.rule(second, true, run_again);
        }
        Ok(Ruling::Counts(Caught { failure: second, repeats: true }))
    }
}

#[test]
fn only_the_first_timeout_is_excused() {
    use Verdict::{Accepted, RuntimeError, TimeLimit, WrongAnswer};
    let run = |verdict| Run { verdict, process: Default::default() };
    for (has_timed_out, first, later, expected) in [
        (false, WrongAnswer, &[WrongAnswer][..], Some((WrongAnswer, true))),
        (false, WrongAnswer, &[Accepted], Some((WrongAnswer, false))),
        (false, WrongAnswer, &[RuntimeError], Some((RuntimeError, true))),
        (false, TimeLimit, &[TimeLimit], Some((TimeLimit, true))),
        (false, TimeLimit, &[Accepted], None),
        (true, TimeLimit, &[Accepted], Some((TimeLimit, false))),
        (false, TimeLimit, &[WrongAnswer, WrongAnswer], Some((WrongAnswer, true))),
        (false, TimeLimit, &[WrongAnswer, Accepted], Some((WrongAnswer, false))),
    ] {
        let failure = Failure { puzzle: "1 1 x 1 1".parse().unwrap(), run: run(first) };
        let mut later = later.iter();
        let mut run_again = || Ok(run(*later.next().unwrap()));
        let counted = match (Retrial { has_timed_out }).rule(failure, true, &mut run_again).unwrap()
        {
            Ruling::Counts(Caught { failure, repeats }) => Some((failure.run.verdict, repeats)),
            Ruling::Excused(_) => None,
        };
        assert_eq!(counted, expected);
        assert_eq!(later.len(), 0);
    }
}
