//! Putting someone else's program on trial: verdicts, and finding and shrinking a failure.

mod confirm;
mod language;
mod program;
mod records;
mod runtime;
mod search;
mod shrink;
mod site;
mod verdict;

pub use confirm::{Confirmed, Retrial, copies_clash, warn_of_one_timeout};
pub use language::Language;
pub use program::{GivenLimits, Program};
pub use records::Records;
pub use search::{all_cores, first_match, first_matches};
pub use shrink::{Shrunk, Stop, shrink};
pub use verdict::{Failure, Run, Verdict};
