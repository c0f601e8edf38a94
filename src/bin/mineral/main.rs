//! The `mineral` command.

mod cli;
mod commands;
mod files;
mod picture;
mod submission;
mod svg;
mod terminal;
mod trial;

use std::io;
use std::process::ExitCode;

/// How a command that could do its job ends. One that could not ends with status 2.
#[derive(Clone, Copy, PartialEq)]
enum Status {
    Success = 0,
    NegativeVerdict = 1,
}

fn main() -> ExitCode {
    // As a judge's solver it gets no arguments, and need not even set up their parser.
    let result = match std::env::args_os().len() {
        ..=1 => commands::solve::Args::default().run(),
        _ => cli::run(),
    };
    match result {
        Ok(status) => ExitCode::from(status as u8),
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) if error.is::<trial::Interrupted>() => {
            ExitCode::from(trial::Interrupted::STATUS)
        }
        Err(error) => {
            terminal::error(format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
