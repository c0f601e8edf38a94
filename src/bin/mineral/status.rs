//! The exit statuses of the `mineral` command.

use std::io;

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Success = 0,
    /// The command did its job and the answer is no: a program failed, or an input is not valid.
    NegativeVerdict = 1,
    /// The command could not do its job, or not all of it.
    NotDone = 2,
}

impl Status {
    /// Returns `result`, except that an error from a closed pipe becomes this status. So a command
    /// that is piped into `head` ends quietly, with the status that it had reached by then.
    pub fn or_if_pipe_closed(self, result: anyhow::Result<Status>) -> anyhow::Result<Status> {
        match result {
            Err(error) if is_closed_pipe(&error) => Ok(self),
            other => other,
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
