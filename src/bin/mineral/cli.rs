//! The command line.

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
    /// Time the bitset engine beside the naive one, and beside your program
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
    if let Some(error) = misspelt(&words) {
        return Err(error);
    }
    let cli = Cli::try_parse()
        .map_err(|error| missing_dashes(&words, &error).unwrap_or_else(|| as_text(error).exit()))?;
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

/// Clap quotes arguments as they are, so its error is made again from words that are safe to show.
fn as_text(error: clap::Error) -> clap::Error {
    let words = std::env::args_os().map(|word| terminal::as_text(&word.to_string_lossy()));
    Cli::try_parse_from(words).err().unwrap_or(error)
}

/// The first word is a file to solve unless it names a command, so clap suggests nothing for it.
fn misspelt(words: &[OsString]) -> Option<anyhow::Error> {
    let word = words.first()?.to_str()?;
    if !word.chars().all(char::is_alphabetic) || word == "help" || Path::new(word).exists() {
        return None;
    }
    let cli = Cli::command();
    let likeness = cli
        .get_subcommands()
        .map(|command| (strsim::jaro(&word.to_lowercase(), command.get_name()), command));
    let (likeness, meant) = likeness.max_by(|a, b| a.0.total_cmp(&b.0))?;
    let (meant, rest) = (meant.get_name(), quoted_command(&words[1..]));
    (likeness > 0.8 && word != meant).then(|| {
        let typed = format!("mineral {meant} {rest}");
        anyhow!(
            "there is no command or file `{word}`. Did you mean `{meant}`?\n    {}",
            typed.trim_end()
        )
    })
}

fn missing_dashes(words: &[OsString], error: &clap::Error) -> Option<anyhow::Error> {
    let stray = error.get(ContextKind::InvalidArg)?.to_string();
    let takes_program = ["judge", "stress"].iter().any(|name| words[0] == *name);
    let is_word = error.kind() == ErrorKind::UnknownArgument && !stray.starts_with('-');
    if !takes_program || !is_word || words.iter().any(|word| word == "--") {
        return None;
    }
    let (ours, program) = words.split_at(1 + words[1..].iter().position(|word| *word == *stray)?);
    Some(launch_help::needs_dashes(&format!("mineral {}", quoted_command(ours)), program))
}
