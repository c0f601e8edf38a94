//! Parses the command line and runs the subcommand that it names. Two common slips get a better
//! error than clap's own: a misspelt subcommand, and a missing `--` before the user's program.

use crate::commands::{bench, bundle, generate, judge, replay, solve, stress, suite, validate};
use crate::shell::{PYTHON, quoted_command};
use crate::status::Status;
use crate::subprocess::launch_help;
use crate::terminal;
use anyhow::anyhow;
use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};
use std::ffi::OsString;
use std::path::Path;

/// A word is taken for a misspelt subcommand if their Jaro similarity, from 0 to 1, is above this.
const MISSPELLING_SIMILARITY: f64 = 0.8;

const EXAMPLE: &str = "\
Example:
  $ echo \"3 3  xxx .x. .x.  1  2\" | mineral
  ...
  xxx
  .x.

The input is R and C, then R rows of C cells (`.` empty, `x` mineral), then N, then N heights.
Height 1 is the floor. Sticks come from the left and the right in turn.

Exit status: 0 success, 1 a negative verdict, 2 the command could not do its job,
130 interrupted.";

/// Solves the puzzle Mineral, and finds the input on which your own solution fails.
#[derive(Parser)]
#[command(name = "mineral", bin_name = "mineral", version, after_help = EXAMPLE)]
#[command(args_conflicts_with_subcommands = true)]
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
    /// Time the bitset engine beside two baselines, and beside your program
    Bench(bench::Args),
    /// Say whether input keeps the judges' promises
    Validate(validate::Args),
    /// Print one input that keeps the rules
    Gen(generate::Args),
    /// Write the built-in test suite to a folder
    Suite(suite::Args),
    /// Run your program on the built-in suite, or on a folder of tests
    #[command(after_help = "Example:\n  mineral judge --rules 18500 -- java Main")]
    Judge(judge::Args),
    /// Search for the smallest input on which your program fails
    #[command(after_help = format!("Example:\n  mineral stress -- {PYTHON} main.py"))]
    Stress(stress::Args),
    /// Show a puzzle throw by throw
    Replay(replay::Args),
}

pub(crate) fn run() -> anyhow::Result<Status> {
    let words: Vec<_> = std::env::args_os().skip(1).collect();
    if let Some(error) = misspelt_subcommand(&words) {
        return Err(error);
    }
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => match missing_dashes(&words, &error) {
            Some(better_error) => return Err(better_error),
            None => with_escaped_arguments(error).exit(),
        },
    };
    match cli.command.unwrap_or(Command::Solve(cli.solve)) {
        Command::Solve(args) => args.run(),
        Command::Bundle(args) => args.run(),
        Command::Bench(args) => args.run(),
        Command::Validate(args) => args.run(),
        Command::Gen(args) => args.run(),
        Command::Suite(args) => args.run(),
        Command::Judge(args) => args.run(),
        Command::Stress(args) => args.run(),
        Command::Replay(args) => args.run(),
    }
}

/// Clap's errors repeat arguments as they are, control characters included. This gets the same
/// error in a form that is safe to print, by parsing escaped copies of the arguments.
fn with_escaped_arguments(error: clap::Error) -> clap::Error {
    let words = std::env::args_os().map(|word| terminal::as_text(&word.to_string_lossy()));
    Cli::try_parse_from(words).err().unwrap_or(error)
}

/// The error for a first argument that is no file, and is nearly the name of a subcommand. Clap
/// would suggest nothing, because it takes any unknown first argument for a file to solve.
fn misspelt_subcommand(words: &[OsString]) -> Option<anyhow::Error> {
    let word = words.first()?.to_str()?;
    if !word.chars().all(char::is_alphabetic) || word == "help" || Path::new(word).exists() {
        return None;
    }
    let similarity = |name: &str| strsim::jaro(&word.to_lowercase(), name);
    let cli = Cli::command();
    let names = cli.get_subcommands().map(clap::Command::get_name);
    let meant = names.max_by(|a, b| similarity(a).total_cmp(&similarity(b)))?;
    if word == meant || similarity(meant) <= MISSPELLING_SIMILARITY {
        return None;
    }
    let corrected = format!("mineral {meant} {}", quoted_command(&words[1..]));
    Some(anyhow!(
        "there is no command or file `{word}`. Did you mean `{meant}`?\n    {}",
        corrected.trim_end()
    ))
}

/// The error for `judge` or `stress` with no `--` before the user's program, as in
/// `mineral judge ./main`. Returns `None` if clap's `error` has another cause.
fn missing_dashes(words: &[OsString], error: &clap::Error) -> Option<anyhow::Error> {
    let unexpected = error.get(ContextKind::InvalidArg)?.to_string();
    let (subcommand, arguments) = words.split_first()?;
    let takes_program = subcommand == "judge" || subcommand == "stress";
    let could_be_program =
        error.kind() == ErrorKind::UnknownArgument && !unexpected.starts_with('-');
    let has_dashes = arguments.iter().any(|word| word == "--");
    if !takes_program || !could_be_program || has_dashes {
        return None;
    }
    let program_at = 1 + arguments.iter().position(|word| *word == *unexpected)?;
    let (ours, program) = words.split_at(program_at);
    Some(launch_help::needs_dashes(&format!("mineral {}", quoted_command(ours)), program))
}
