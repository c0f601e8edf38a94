//! The verdict on one run of a program, as the site would give it.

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

/// A finished run, with its verdict.
#[derive(Clone, Debug)]
pub struct Run {
    pub verdict: Verdict,
    pub process: Finished,
}

/// A puzzle, and a run that failed on it.
#[derive(Clone)]
pub struct Failure {
    pub puzzle: Puzzle,
    pub run: Run,
}

impl Run {
    /// Judges a run. Its output is compared with `answer` only if the program ended well.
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
    /// Whether the program was stopped for its time or memory, for which no one throw is to blame.
    pub fn is_over_budget(self) -> bool {
        matches!(self, Verdict::TimeLimit | Verdict::MemoryLimit)
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Verdict::Accepted => "accepted",
            Verdict::WrongAnswer => "wrong answer",
            Verdict::TimeLimit => "time limit exceeded",
            Verdict::MemoryLimit => "memory limit exceeded",
            Verdict::RuntimeError => "runtime error",
            Verdict::OutputLimit => "output limit exceeded",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Verdict::Accepted => "AC",
            Verdict::WrongAnswer => "WA",
            Verdict::TimeLimit => "TLE",
            Verdict::MemoryLimit => "MLE",
            Verdict::RuntimeError => "RE",
            Verdict::OutputLimit => "OLE",
        })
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
