//! The command-line options that several subcommands share, and the parsers of their values. The
//! doc comment on each option's field is its text in `--help`.

use crate::judging::{GivenLimits, Program};
use crate::terminal;
use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use mineral::Rules;
use mineral::generate::Shape;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

/// The largest value of `--memory`. Its size in bytes still fits a `u64`.
const MOST_MEGABYTES: u64 = 1 << 30;

#[derive(clap::Args, Clone, Copy)]
pub struct RulesOption {
    /// What the input promises
    #[arg(long, default_value = "2933", value_parser = rules_parser())]
    pub rules: Rules,
}

/// Tells a user whose program has passed under the rules of problem 2933 how to test it under those
/// of 18500. The default is 2933, so the user may have meant the other problem.
pub fn hint_at_18500(rules: Rules) {
    if rules == Rules::P2933 {
        terminal::remark(
            "For problem 18500, which also has hooks, put --rules 18500 before the `--`.",
        );
    }
}

/// Parses the name of a set of rules, and lists the names in `--help`.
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
    /// The seed that the user gave, or else a random one.
    pub fn or_random(self) -> u64 {
        use std::hash::{BuildHasher, RandomState};
        // A random seed has at most nine digits, so that it is easy to retype.
        self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000)
    }
}

/// Parses the name of a cave's shape, and lists the names in `--help`.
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
    #[arg(long, value_name = "MB", value_parser = RangedU64ValueParser::<u64>::new().range(1..=MOST_MEGABYTES))]
    memory: Option<u64>,
    /// Save the failing input and its right answer in this folder
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Your program and its arguments. It is no sandbox: the program runs as you
    #[arg(required = true, last = true)]
    command: Vec<OsString>,
}

impl TrialOptions {
    /// Prepares the user's program to be run. `ours` is the `mineral` command before the `--`,
    /// which is repeated in messages that suggest what to type.
    pub fn program(&self, ours: String, rules: Rules) -> anyhow::Result<Program> {
        let given = GivenLimits { time: self.timeout, megabytes: self.memory };
        Program::new(ours, self.command.clone(), rules, given)
    }

    /// The `--timeout` and `--memory` options that the user gave, each with a space before it, for
    /// a command that repeats this one.
    pub fn typed_limits(&self) -> String {
        let mut options = String::new();
        if let Some(timeout) = self.timeout {
            options += &format!(" --timeout {}", timeout.as_secs_f64());
        }
        if let Some(megabytes) = self.memory {
            options += &format!(" --memory {megabytes}");
        }
        options
    }
}

/// Parses an option's value as a number of seconds, which may have a fraction.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds) if (0.001..=1e9).contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("expected a number of seconds from 0.001 to 1000000000, such as 5 or 0.5"),
    }
}
