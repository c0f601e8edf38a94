//! Putting someone else's program on trial: verdicts, and finding and shrinking a failure.

mod confirm;
mod program;
mod records;
mod search;
mod shrink;
mod site;
mod verdict;

pub use confirm::{Confirmed, confirm};
pub use program::Program;
pub use records::Records;
pub use search::{all_cores, first_match};
pub use shrink::{Shrunk, Stop, shrink};
#[cfg(test)]
pub use verdict::Run;
pub use verdict::{Failure, Runner, Verdict};
