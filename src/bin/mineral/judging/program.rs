//! The program on trial.

use super::language::Language;
use super::records::Records;
use super::runtime::Runtime;
use super::site::Allowance;
use super::verdict::{Run, Verdict};
use crate::subprocess::{self, Limits, MB, Process, interrupt, launch_help};
use crate::terminal;
use mineral::{Puzzle, Rules};
use std::ffi::OsString;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

pub struct Program {
    /// As the user typed it.
    pub command: Vec<OsString>,
    /// Our own command up to the `--`.
    pub ours: String,
    pub limits: Limits,
    pub language: Language,
    given: GivenLimits,
    allowance: Allowance,
    runtime: Runtime,
    /// Of the runs that passed.
    passed: Mutex<Records>,
}

/// The limits that the user has set in place of the site's.
#[derive(Clone, Copy, Default)]
pub struct GivenLimits {
    pub time: Option<Duration>,
    pub megabytes: Option<u64>,
}

impl Program {
    pub fn new(
        ours: String,
        command: Vec<OsString>,
        rules: Rules,
        given: GivenLimits,
    ) -> anyhow::Result<Program> {
        launch_help::check_needs_no_shell(&ours, &command)?;
        interrupt::watch()?;
        if command.iter().any(|word| word.as_encoded_bytes().starts_with(b"--rules")) {
            terminal::warning(
                "--rules is after the `--`, so it goes to your program, not to mineral",
            );
        }
        let language = Language::of(&command);
        let allowance = Allowance::of(language, rules);
        let limits = Limits::new(
            given.time.unwrap_or(Duration::from_secs(allowance.seconds)),
            Some(MB * given.megabytes.unwrap_or(allowance.megabytes)),
        );
        let runtime = Runtime::new(&command, language, rules)?;
        Ok(Program {
            command,
            ours,
            limits,
            language,
            given,
            allowance,
            runtime,
            passed: Mutex::default(),
        })
    }

    pub fn run(&self, input: &str, answer: &[u8], limits: Limits) -> anyhow::Result<Run> {
        let started = Process::start(&self.runtime.launch, subprocess::input_file(input)?)
            .map_err(|error| launch_help::cannot_start(&self.ours, &self.command, error))?;
        let mut finished = started.finish(limits, answer)?;
        Runtime::tidy(&mut finished.errors);
        Ok(Run::judged(finished, answer))
    }

    /// Runs it against the solver's answer.
    pub fn run_on(&self, puzzle: &Puzzle, limits: Limits) -> anyhow::Result<Run> {
        self.run(&puzzle.to_string(), puzzle.answer().to_string().as_bytes(), limits)
    }

    pub fn passed(&self) -> MutexGuard<'_, Records> {
        self.passed.lock().expect("no holder panics")
    }

    /// Limits for runs like this failure, which a program that runs away hits soon.
    pub fn limits_like(&self, Run { verdict, process }: &Run) -> Limits {
        let (passed, Limits { time, memory, .. }) = (self.passed(), self.limits);
        let tight_time = time.min(Duration::from_millis(250) + 5 * passed.most_charged);
        let tight_memory = memory.map(|limit| limit.min(64 * MB + 2 * passed.most_memory()));
        let ample_time = tight_time.max(time.min(5 * process.usage.charged));
        match verdict {
            Verdict::TimeLimit => Limits::new(tight_time, memory),
            Verdict::MemoryLimit => Limits::new(ample_time, tight_memory),
            _ => Limits::new(ample_time, memory),
        }
    }

    /// What the limits are, and where they come from.
    pub fn limits_in_words(&self, has_timed_out: bool) -> String {
        let Allowance { megabytes, basis, .. } = self.allowance;
        let time = format!("{} s", self.limits.time.as_secs_f64());
        let memory = format!("{} MB", self.given.megabytes.unwrap_or(megabytes));
        let line = match (self.given.time, self.given.megabytes) {
            (None, None) => format!("Limits: {time} and {memory} ({basis})"),
            (Some(_), None) => format!("Limits: {time} (as given) and {memory} ({basis})"),
            (None, Some(_)) => format!("Limits: {time} ({basis}) and {memory} (as given)"),
            (Some(_), Some(_)) => format!("Limits: {time} and {memory} (as given)"),
        };
        match has_timed_out && self.language == Language::Native {
            true => {
                line + "\nThe site builds with -O2. A build without it can be many times as slow."
            }
            false => line,
        }
    }

    pub fn warn_of_the_sites_limits(&self) {
        self.passed().warnings(&self.allowance).iter().for_each(terminal::warning);
    }
}
