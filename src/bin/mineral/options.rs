//! The options that several commands share.

use crate::run::{Limits, MB};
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

pub const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);
/// More than the site allows any language.
const DEFAULT_MEGABYTES: u64 = 1200;

/// What `judge` and `stress` need to know about the program on trial.
#[derive(clap::Args)]
pub struct TrialOptions {
    /// The time limit for each case. Waiting for a core does not count [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// The memory limit for each case [default: 1200, and none under `free`]
    #[arg(long, value_name = "MB", value_parser = RangedU64ValueParser::<u64>::new().range(1..=1 << 30))]
    memory: Option<u64>,
    /// Save the failing input and its right answer in this folder
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Your program and its arguments. It is no sandbox: the program runs as you
    #[arg(required = true, last = true)]
    pub command: Vec<OsString>,
}

pub fn default_memory(rules: Rules) -> Option<u64> {
    (rules != Rules::Free).then_some(DEFAULT_MEGABYTES * MB)
}

impl TrialOptions {
    pub fn limits(&self, rules: Rules) -> Limits {
        let memory = self.memory.map(|megabytes| megabytes * MB).or(default_memory(rules));
        Limits::new(self.timeout.unwrap_or(DEFAULT_TIMEOUT), memory)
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
