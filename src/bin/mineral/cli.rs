//! The command line, and the options that several commands share.

use crate::Status;
use crate::commands::{bundle, generate, judge, replay, solve, stress, suite, validate};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand};
use mineral::Rules;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

const EXAMPLE: &str = "\
Example:
  $ echo \"3 3  xxx .x. .x.  1  2\" | mineral
  ...
  xxx
  .x.

The input is R and C, then R rows of C cells (`.` empty, `x` mineral), then N, then N heights.
Height 1 is the floor. Sticks come from the left and the right in turn.

Exit status: 0 success, 1 a negative verdict, 2 the command could not do its job.";

/// Solves the puzzle Mineral, and finds the input on which your own solution fails.
#[derive(Parser)]
#[command(name = "mineral", version, after_help = EXAMPLE, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    solve: solve::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Print the final cave (the default)
    #[command(after_help = EXAMPLE)]
    Solve(solve::Args),
    /// Print the solver as one Rust file to submit to a judge
    Bundle(bundle::Args),
    /// Say whether input keeps the judges' promises
    Validate(validate::Args),
    /// Print one input that keeps the rules
    Gen(generate::Args),
    /// Write the built-in test suite to a folder
    Suite(suite::Args),
    /// Run your program on the built-in suite, or on a folder of tests
    #[command(after_help = "Example:\n  mineral judge --rules 18500 -- ./main")]
    Judge(judge::Args),
    /// Search for the smallest input on which your program fails
    #[command(after_help = "Example:\n  mineral stress -- python3 main.py")]
    Stress(stress::Args),
    /// Show a puzzle throw by throw
    Replay(replay::Args),
}

pub(crate) fn run() -> anyhow::Result<Status> {
    let cli = Cli::parse();
    match cli.command.unwrap_or(Command::Solve(cli.solve)) {
        Command::Solve(args) => args.run(),
        Command::Bundle(args) => args.run(),
        Command::Validate(args) => args.run(),
        Command::Gen(args) => args.run(),
        Command::Suite(args) => args.run(),
        Command::Judge(args) => args.run(),
        Command::Stress(args) => args.run(),
        Command::Replay(args) => args.run(),
    }
}

#[derive(clap::Args, Clone, Copy)]
pub struct RulesOption {
    /// What the input promises
    #[arg(long, default_value = "2933", value_parser = rules_parser())]
    pub rules: Rules,
}

fn rules_parser() -> impl TypedValueParser<Value = Rules> {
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

pub const DEFAULT_TIMEOUT: &str = "5";

/// What `judge` and `stress` need to know about the program on trial.
#[derive(clap::Args)]
pub struct TrialOptions {
    /// The time limit for each case
    #[arg(long, value_name = "SECONDS", default_value = DEFAULT_TIMEOUT, value_parser = seconds)]
    pub timeout: Duration,
    /// Save the failing input and its right answer in this folder
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Your program and its arguments. It is no sandbox: the program runs as you
    #[arg(required = true, last = true)]
    pub command: Vec<OsString>,
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e9).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or("expected a number of seconds from 0.001 to 1000000000, such as 5 or 0.5")
}
