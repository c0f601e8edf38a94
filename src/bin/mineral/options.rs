//! The options that several commands share.

use crate::judging::{GivenLimits, Program};
use crate::terminal;
use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use mineral::Rules;
use mineral::generate::Shape;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

#[derive(clap::Args, Clone, Copy)]
pub struct RulesOption {
    /// What the input promises
    #[arg(long, default_value = "2933", value_parser = rules_parser())]
    pub rules: Rules,
}

/// For a program that has passed: it may be meant for the other problem.
pub fn hint_at_18500(rules: Rules) {
    if rules == Rules::P2933 {
        terminal::remark(
            "For problem 18500, which also has hooks, put --rules 18500 before the `--`.",
        );
    }
}

pub fn rules_parser() -> impl TypedValueParser<Value = Rules> {
    PossibleValuesParser::new([
        PossibleValue::new("2933").help("As 18500, and a cluster always lands on its underside"),
        PossibleValue::new("18500")
            .help("1 to 100 rows, columns and throws; nothing floats; one fall at a time"),
        PossibleValue::new("free").help("No promises"),
    ])
    .try_map(|name| name.parse())
}

#[derive(clap::Args, Clone, Copy)]
pub struct SeedOption {
    /// Makes the run repeatable [default: picked at random]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
}

impl SeedOption {
    pub fn or_random(self) -> u64 {
        use std::hash::{BuildHasher, RandomState};
        // Nine digits are easy to retype.
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
    }
}

pub fn shape_parser() -> impl TypedValueParser<Value = Shape> {
    let shapes =
        Shape::ALL.iter().map(|shape| PossibleValue::new(shape.name()).help(shape.reason()));
    PossibleValuesParser::new(shapes).try_map(|name| name.parse())
}

/// What `judge` and `stress` need to know about the program on trial.
#[derive(clap::Args)]
pub struct TrialOptions {
    /// The time limit for each case. Waiting for a core does not count [default: the site's for
    /// the program's language]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// The memory limit for each case [default: the site's for the program's language]
    #[arg(long, value_name = "MB", value_parser = RangedU64ValueParser::<u64>::new().range(1..=1 << 30))]
    memory: Option<u64>,
    /// Save the failing input and its right answer in this folder
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Your program and its arguments. It is no sandbox: the program runs as you
    #[arg(required = true, last = true)]
    command: Vec<OsString>,
}

impl TrialOptions {
    /// `ours` is our own command up to the `--`.
    pub fn program(&self, ours: String, rules: Rules) -> anyhow::Result<Program> {
        let given = GivenLimits { time: self.timeout, megabytes: self.memory };
        Program::new(ours, self.command.clone(), rules, given)
    }

    /// The limits that were given, as they would be typed again.
    pub fn typed_limits(&self) -> String {
        let timeout = self.timeout.map(|time| format!(" --timeout {}", time.as_secs_f64()));
        let memory = self.memory.map(|megabytes| format!(" --memory {megabytes}"));
        timeout.into_iter().chain(memory).collect()
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e9).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected a number of seconds from 0.001 to 1000000000, such as 5 or 0.5")
}
