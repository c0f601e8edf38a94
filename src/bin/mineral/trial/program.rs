//! The program on trial, and the verdict on one run of it.

use super::interrupt;
use super::launch_help::{cannot_start, quoted_command};
use super::process::{Ending, Finished, Limits, Process};
use crate::cli::{DEFAULT_TIMEOUT, TrialOptions};
use crate::terminal;
use mineral::Puzzle;
use std::ffi::OsString;
use std::fmt;
use std::sync::Mutex;
use std::time::Duration;

/// Output beyond twice the answer plus this is cut off. Up to it, stray printing is a wrong answer.
const SPARE_OUTPUT: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    RuntimeError,
    OutputLimit,
}

pub struct Run {
    pub verdict: Verdict,
    pub process: Finished,
}

pub struct Failure {
    pub puzzle: Puzzle,
    pub run: Run,
}

pub struct Program {
    command: Vec<OsString>,
    /// Our own command up to the `--`, with all that it takes to repeat this run.
    ours: String,
    pub timeout: Duration,
    slowest_accepted: Mutex<Duration>,
}

impl Program {
    pub fn new(ours: String, options: &TrialOptions) -> anyhow::Result<Program> {
        interrupt::watch()?;
        if options.command.iter().any(|word| word.as_encoded_bytes().starts_with(b"--rules")) {
            terminal::warning(
                "--rules is after the `--`, so it goes to your program and not to mineral",
            );
        }
        let (command, timeout) = (options.command.clone(), options.timeout);
        Ok(Program { command, ours, timeout, slowest_accepted: Mutex::default() })
    }

    /// The command that repeats this run, with `options` added.
    pub fn repeat_command(&self, options: &str) -> String {
        let seconds = self.timeout.as_secs_f64().to_string();
        let timeout = if seconds == DEFAULT_TIMEOUT {
            String::new()
        } else {
            format!(" --timeout {seconds}")
        };
        format!("{}{options}{timeout} -- {}", self.ours, quoted_command(&self.command))
    }

    /// A limit that a program which hangs hits soon, and one that works most likely does not.
    pub fn short_timeout(&self) -> Duration {
        let slowest = *self.slowest_accepted.lock().expect("no holder panics");
        self.timeout.min(Duration::from_millis(250) + 5 * slowest)
    }

    pub fn run(&self, puzzle: &Puzzle, answer: &[u8], timeout: Duration) -> anyhow::Result<Run> {
        let input = puzzle.to_string();
        let started = Process::start(&self.command)
            .map_err(|error| cannot_start(&self.ours, &self.command, error))?;
        let process = started
            .finish(input, Limits { time: timeout, output: 2 * answer.len() + SPARE_OUTPUT })?;
        let verdict = match process.ending {
            Ending::OutOfTime(_) => Verdict::TimeLimit,
            Ending::TooMuchOutput => Verdict::OutputLimit,
            Ending::Exited(status) if !status.success() => Verdict::RuntimeError,
            _ if lines_that_count(&process.output) != lines_that_count(answer) => {
                Verdict::WrongAnswer
            }
            _ => Verdict::Accepted,
        };
        if verdict == Verdict::Accepted {
            let mut slowest = self.slowest_accepted.lock().expect("no holder panics");
            *slowest = process.time.max(*slowest);
        }
        Ok(Run { verdict, process })
    }

    /// Runs it against the solver's answer.
    pub fn failure_on(&self, puzzle: Puzzle, timeout: Duration) -> anyhow::Result<Option<Failure>> {
        let run = self.run(&puzzle, puzzle.answer().to_string().as_bytes(), timeout)?;
        Ok((run.verdict != Verdict::Accepted).then_some(Failure { puzzle, run }))
    }
}

/// As at the judge: without CRs, and without white space at the end of a line or of the text.
pub fn lines_that_count(text: &[u8]) -> Vec<Vec<u8>> {
    let text = text.trim_ascii_end();
    let lines = text.split_inclusive(|&byte| byte == b'\n').map(<[u8]>::trim_ascii_end);
    lines.map(|line| line.iter().copied().filter(|&byte| byte != b'\r').collect()).collect()
}

impl Verdict {
    pub fn in_words(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Verdict::Accepted => ("AC", "accepted"),
            Verdict::WrongAnswer => ("WA", "wrong answer"),
            Verdict::TimeLimit => ("TLE", "time limit exceeded"),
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
