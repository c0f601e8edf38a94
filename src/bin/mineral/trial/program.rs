//! The program on trial.

use super::records::Records;
use super::site::{Allowance, base_megabytes};
use super::verdict::Run;
use crate::options::{DEFAULT_TIMEOUT, default_memory};
use crate::run::{self, Limits, MB, Process, interrupt, launch_help};
use crate::terminal;
use mineral::{Puzzle, Rules};
use std::ffi::OsString;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

pub struct Program {
    pub command: Vec<OsString>,
    /// Our own command up to the `--`.
    pub ours: String,
    pub limits: Limits,
    rules: Rules,
    /// Of the runs that passed.
    passed: Mutex<Records>,
}

impl Program {
    pub fn new(
        ours: String,
        command: Vec<OsString>,
        rules: Rules,
        limits: Limits,
    ) -> anyhow::Result<Program> {
        interrupt::watch()?;
        run::allow_stack(MB * base_megabytes(rules).or(base_megabytes(Rules::P18500)).unwrap_or(0));
        if command.iter().any(|word| word.as_encoded_bytes().starts_with(b"--rules")) {
            terminal::warning(
                "--rules is after the `--`, so it goes to your program, not to mineral",
            );
        }
        Ok(Program { command, ours, limits, rules, passed: Mutex::default() })
    }

    pub fn with_default_limits(
        ours: String,
        command: Vec<OsString>,
        rules: Rules,
    ) -> anyhow::Result<Program> {
        Program::new(ours, command, rules, Limits::new(DEFAULT_TIMEOUT, default_memory(rules)))
    }

    pub fn run(&self, input: &str, answer: &[u8], limits: Limits) -> anyhow::Result<Run> {
        let started = Process::start(&self.command, run::input_file(input)?)
            .map_err(|error| launch_help::cannot_start(&self.ours, &self.command, error))?;
        Ok(Run::judged(started.finish(limits, answer)?, answer))
    }

    /// Runs it against the solver's answer.
    pub fn run_on(&self, puzzle: &Puzzle, limits: Limits) -> anyhow::Result<Run> {
        self.run(&puzzle.to_string(), puzzle.answer().to_string().as_bytes(), limits)
    }

    pub fn passed(&self) -> MutexGuard<'_, Records> {
        self.passed.lock().expect("no holder panics")
    }

    /// Limits that a runaway program hits soon, and one that works most likely does not.
    pub fn tight_limits(&self) -> Limits {
        let passed = self.passed();
        let time = self.limits.time.min(Duration::from_millis(250) + 5 * passed.most_charged);
        Limits::new(
            time,
            self.limits.memory.map(|limit| limit.min(64 * MB + 2 * passed.most_memory())),
        )
    }

    /// The time that the site allows its language.
    pub fn site_time(&self) -> Duration {
        Allowance::of(&self.command, self.rules)
            .map_or(self.limits.time, |site| Duration::from_secs(site.seconds))
    }

    pub fn warn_of_the_sites_limits(&self) {
        if let Some(site) = Allowance::of(&self.command, self.rules) {
            self.passed().warnings(&site).iter().for_each(terminal::warning);
        }
    }
}
