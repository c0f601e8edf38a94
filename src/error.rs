//! The library's error and its warnings.
//!
//! An [`Error`] means that there is no answer. A [`Warning`] comes with an answer, and says that
//! the input is not one that a judge would send.

use std::{fmt, io};

/// A place in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line, counted from 1.
    pub line: u64,
    /// The character within the line, counted from 1.
    pub column: u64,
}

/// Input that cannot be read or is malformed, or a request that cannot be met.
///
/// The message names the cause and the place. It holds no control character from the input.
#[derive(Debug)]
pub struct Error(Box<Cause>);

/// The kinds of error. An `Error` boxes its cause, which keeps every `Result` small.
#[derive(Debug, thiserror::Error)]
enum Cause {
    /// The text is not a puzzle.
    #[error("{place}: found {found}, expected {expected}")]
    Malformed { place: Place, found: String, expected: String },
    /// The file or stream could not be read.
    #[error("{0}")]
    Io(io::Error),
    /// A request is past a limit, or contradicts itself.
    #[error("{0}")]
    Refused(String),
}

impl Error {
    /// Where the text is malformed, if that is the cause.
    pub fn place(&self) -> Option<Place> {
        match *self.0 {
            Cause::Malformed { place, .. } => Some(place),
            _ => None,
        }
    }

    /// The error that reading the file or stream gave, if that is the cause.
    pub fn io(&self) -> Option<&io::Error> {
        match &*self.0 {
            Cause::Io(error) => Some(error),
            _ => None,
        }
    }

    /// An error that prints as `PLACE: found FOUND, expected EXPECTED`.
    #[cold]
    pub(crate) fn malformed(
        place: Place,
        found: impl Into<String>,
        expected: impl Into<String>,
    ) -> Error {
        Error(Box::new(Cause::Malformed { place, found: found.into(), expected: expected.into() }))
    }

    /// An error for a file or stream that could not be read.
    pub(crate) fn unreadable(error: io::Error) -> Error {
        Error(Box::new(Cause::Io(error)))
    }

    /// An error for a request that cannot be met. `reason` is the whole message.
    pub(crate) fn refused(reason: String) -> Error {
        Error(Box::new(Cause::Refused(reason)))
    }
}

impl std::error::Error for Error {}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// Something about an input that has an answer, but that no judge would send.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// Text follows the last height, and is ignored.
    #[non_exhaustive]
    Surplus {
        /// Where that text starts.
        place: Place,
        /// Where another puzzle starts, if one was seen in that text.
        next_puzzle: Option<Place>,
    },
    /// Mineral floats at the start.
    #[non_exhaustive]
    Floating,
    /// A throw drops more than one cluster.
    #[non_exhaustive]
    SeveralClusters {
        /// The first throw that does, counted from 1.
        throw: usize,
    },
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const UNPROMISED: &str = "which the judges rule out; other solvers may answer differently";
        match self {
            Warning::Surplus { next_puzzle: Some(place), .. } => {
                write!(f, "{place}: another puzzle follows, and only the first is used")
            }
            Warning::Surplus { place, .. } => {
                write!(f, "{place}: text after the last of the N heights is ignored")
            }
            Warning::Floating => write!(f, "mineral floats at the start, {UNPROMISED}"),
            Warning::SeveralClusters { throw } => {
                write!(f, "throw {throw} drops two clusters, {UNPROMISED}")
            }
        }
    }
}
