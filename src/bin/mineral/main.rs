//! The `mineral` command.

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
    // Where memory runs out, Rust says so and aborts. That is a job not done, and no crash.
    let _ = register_conditional_shutdown(SIGABRT, Status::NotDone as i32, Arc::new(true.into()));
    // As a judge's solver it gets no arguments, and need not even set up their parser.
    let result = match std::env::args_os().len() {
        ..=1 => commands::solve::Args::default().run(),
        _ => cli::run(),
    };
    let status = match Status::Success.if_pipe_closed(result) {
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
