//! What can go wrong, and what is worth a warning.

use std::{fmt, io};

/// A place in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// Counted from 1.
    pub line: u64,
    /// In characters, counted from 1.
    pub column: u64,
}

/// Input that cannot be read or is malformed, or a request that cannot be met.
///
/// The message names the cause and the place. It holds no control character from the input.
#[derive(Debug)]
pub struct Error(Box<Cause>);

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("{place}: found {found}, expected {expected}")]
    Malformed { place: Place, found: String, expected: String },
    #[error("{0}")]
    Io(io::Error),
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

    /// The failure of the source, if that is the cause.
    pub fn io(&self) -> Option<&io::Error> {
        match &*self.0 {
            Cause::Io(error) => Some(error),
            _ => None,
        }
    }

    #[cold]
    pub(crate) fn malformed(
        place: Place,
        found: impl Into<String>,
        expected: impl Into<String>,
    ) -> Error {
        Error(Box::new(Cause::Malformed { place, found: found.into(), expected: expected.into() }))
    }

    pub(crate) fn unreadable(error: io::Error) -> Error {
        Error(Box::new(Cause::Io(error)))
    }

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
    /// Text follows the last height. It is ignored.
    #[non_exhaustive]
    Surplus {
        /// Where it starts.
        place: Place,
        /// Where another puzzle starts, if one was seen in it.
        next_puzzle: Option<Place>,
    },
    /// Mineral floats at the start.
    #[non_exhaustive]
    Floating,
    /// A throw drops more than one cluster.
    #[non_exhaustive]
    SeveralClusters {
        /// The first that does, counted from 1.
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
