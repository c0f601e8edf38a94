//! How a command ends, unless a signal ends it.

use std::io;

#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Success = 0,
    NegativeVerdict = 1,
    /// It could not do its job, or not all of it.
    NotDone = 2,
}

impl Status {
    /// A closed pipe ends a command quietly, with the status that it had come to by then.
    pub fn if_pipe_closed(self, result: anyhow::Result<Status>) -> anyhow::Result<Status> {
        result.or_else(|error| if is_closed_pipe(&error) { Ok(self) } else { Err(error) })
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
