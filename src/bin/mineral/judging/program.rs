//! The program on trial: its command, its limits, and how to run it on a puzzle.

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
    /// The program and its arguments, as the user typed them.
    pub command: Vec<OsString>,
    /// Our own command line up to the `--`, for messages that say what to type.
    pub ours: String,
    pub limits: Limits,
    pub language: Language,
    given: GivenLimits,
    /// What the site would allow the program.
    allowance: Allowance,
    runtime: Runtime,
    /// The slowest and the largest of the cases that have passed.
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

    /// Runs the program once on an input, and judges its output against `answer`.
    pub fn run(&self, input: &str, answer: &[u8], limits: Limits) -> anyhow::Result<Run> {
        let started = Process::start(&self.runtime.launch, subprocess::input_file(input)?)
            .map_err(|error| launch_help::cannot_start(&self.ours, &self.command, error))?;
        let mut finished = started.finish(limits, answer)?;
        Runtime::remove_java_note(&mut finished.errors);
        Ok(Run::judged(finished, answer))
    }

    /// Runs the program once on a puzzle, and judges it against our own answer.
    pub fn run_on(&self, puzzle: &Puzzle, limits: Limits) -> anyhow::Result<Run> {
        self.run(&puzzle.to_string(), puzzle.answer().to_string().as_bytes(), limits)
    }

    /// Runs the program on a named case under its own limits, and keeps the record of a pass.
    pub fn run_case(&self, name: &str, puzzle: &Puzzle) -> anyhow::Result<Run> {
        let run = self.run_on(puzzle, self.limits)?;
        if run.passed() {
            self.passed().add(name, run.process.usage);
        }
        Ok(run)
    }

    /// The records of the cases that have passed so far.
    pub fn passed(&self) -> MutexGuard<'_, Records> {
        self.passed.lock().expect("no holder panics")
    }

    /// Limits for the many runs that shrink and explain this failure. They are a few times what the
    /// passing runs took, so that a program that runs away is stopped soon.
    pub fn limits_like(&self, failure: &Run) -> Limits {
        let passed = self.passed();
        let Limits { time, memory, .. } = self.limits;
        let tight_time = time.min(Duration::from_millis(250) + 5 * passed.most_charged);
        let tight_memory = memory.map(|limit| limit.min(64 * MB + 2 * passed.most_memory()));
        // A failure of another kind must have the time to happen again.
        let ample_time = (5 * failure.process.usage.charged).clamp(tight_time, time);
        match failure.verdict {
            Verdict::TimeLimit => Limits::new(tight_time, memory),
            Verdict::MemoryLimit => Limits::new(ample_time, tight_memory),
            _ => Limits::new(ample_time, memory),
        }
    }

    /// A line that says what the limits are, and where they come from.
    pub fn limits_in_words(&self) -> String {
        let Allowance { megabytes, basis, .. } = self.allowance;
        let time = format!("{} s", self.limits.time.as_secs_f64());
        let memory = format!("{} MB", self.given.megabytes.unwrap_or(megabytes));
        match (self.given.time, self.given.megabytes) {
            (None, None) => format!("Limits: {time} and {memory} ({basis})"),
            (Some(_), None) => format!("Limits: {time} (as given) and {memory} ({basis})"),
            (None, Some(_)) => format!("Limits: {time} ({basis}) and {memory} (as given)"),
            (Some(_), Some(_)) => format!("Limits: {time} and {memory} (as given)"),
        }
    }

    /// Warns if a case that passed came near the site's limits, or went over them.
    pub fn warn_of_the_sites_limits(&self) {
        for warning in self.passed().warnings(&self.allowance) {
            terminal::warning(warning);
        }
    }
}
