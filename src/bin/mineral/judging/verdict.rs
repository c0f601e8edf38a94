//! The verdict on one run.

use crate::subprocess::{Ending, Finished};
use mineral::Puzzle;
use mineral::internals::explain::{self, Attempt, same_answer};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
}

#[derive(Clone, Debug)]
pub struct Run {
    pub verdict: Verdict,
    pub process: Finished,
}

#[derive(Clone)]
pub struct Failure {
    pub puzzle: Puzzle,
    pub run: Run,
}

impl Run {
    pub fn judged(process: Finished, answer: &[u8]) -> Run {
        let verdict = match process.ending {
            Ending::OutOfTime(_) => Verdict::TimeLimit,
            Ending::OutOfMemory(_) => Verdict::MemoryLimit,
            Ending::TooMuchOutput => Verdict::OutputLimit,
            Ending::Failed { .. } => Verdict::RuntimeError,
            Ending::Succeeded if same_answer(&process.output, answer) => Verdict::Accepted,
            Ending::Succeeded => Verdict::WrongAnswer,
        };
        Run { verdict, process }
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    /// The run as the explainer sees it, which knows nothing of processes.
    pub fn to_attempt(&self) -> Attempt {
        let ending = match self.verdict {
            Verdict::Accepted => explain::Ending::RightAnswer,
            Verdict::WrongAnswer => explain::Ending::WrongAnswer,
            Verdict::RuntimeError => explain::Ending::Crash,
            Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit => {
                explain::Ending::Stopped
            }
        };
        Attempt { ending, output: self.process.output.clone(), time: self.process.usage.charged }
    }
}

impl Verdict {
    /// Whether the program was stopped for what it used, which no single throw is to blame for.
    pub fn is_over_budget(self) -> bool {
        matches!(self, Verdict::TimeLimit | Verdict::MemoryLimit)
    }

    pub fn in_words(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Verdict::Accepted => ("AC", "accepted"),
            Verdict::WrongAnswer => ("WA", "wrong answer"),
            Verdict::TimeLimit => ("TLE", "time limit exceeded"),
            Verdict::MemoryLimit => ("MLE", "memory limit exceeded"),
            Verdict::RuntimeError => ("RE", "runtime error"),
            Verdict::OutputLimit => ("OLE", "output limit exceeded"),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.names().0)
    }
}

#[test]
fn the_ending_counts_before_the_output() {
    let failed = Ending::Failed { status: String::new(), fault: None };
    for (ending, output, verdict) in [
        (Ending::Succeeded, "x. \r\n\n", "AC"),
        (Ending::Succeeded, "x.\n \t\n", "AC"),
        (Ending::Succeeded, "x.  \n", "WA"),
        (Ending::Succeeded, "x.\t", "WA"),
        (Ending::Succeeded, "\nx.", "WA"),
        (failed, "x.", "RE"),
        (Ending::OutOfTime(Default::default()), "x.", "TLE"),
        (Ending::OutOfMemory(1), "x.", "MLE"),
        (Ending::TooMuchOutput, "x.", "OLE"),
    ] {
        let process = Finished { ending, output: output.into(), ..Finished::default() };
        assert_eq!(Run::judged(process, b"x.\n").verdict.to_string(), verdict);
    }
}
