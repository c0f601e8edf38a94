//! The `mineral` command. This file runs the chosen subcommand, and turns its result into an error
//! message and an exit status.

mod case_files;
mod cli;
mod commands;
mod files;
mod judging;
mod options;
mod progress;
mod report;
mod shell;
mod status;
mod subprocess;
mod svg;
mod terminal;

use signal_hook::{consts::SIGABRT, flag::register_conditional_shutdown};
use status::Status;
use std::process::ExitCode;
use std::sync::Arc;
use subprocess::interrupt::{self, Interrupted};

fn main() -> ExitCode {
    // When memory runs out, Rust prints a message and aborts. This handler turns the abort into the
    // exit status for a job that was not done, so that it does not look like a crash.
    let always = Arc::new(true.into());
    let _ = register_conditional_shutdown(SIGABRT, Status::NotDone as i32, always);
    // A judge starts the solver with no arguments. Skipping the argument parser then saves time.
    let has_arguments = std::env::args_os().len() > 1;
    let result = if has_arguments { cli::run() } else { commands::solve::Args::default().run() };
    let status = match Status::Success.or_if_pipe_closed(result) {
        Ok(status) => status,
        Err(error) if error.is::<Interrupted>() => Status::NotDone,
        Err(error) => {
            terminal::error(format_args!("{error:#}"));
            Status::NotDone
        }
    };
    if interrupt::check().is_err() {
        interrupt::end_by_the_signal();
    }
    ExitCode::from(status as u8)
}
