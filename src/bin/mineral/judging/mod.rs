//! Puts a program on trial: runs it, gives verdicts, and confirms and shrinks a failure.
//!
//! A *trial* is one `judge` or `stress` command, and makes many *runs* of the program.

mod clash;
mod language;
mod program;
mod records;
mod retrial;
mod runtime;
mod search;
mod shrink;
mod site;
mod verdict;

pub use clash::copies_clash;
pub use language::Language;
pub use program::{GivenLimits, Program};
pub use records::Records;
pub use retrial::{Caught, Retrial, Ruling};
pub use search::{all_cores, first_match, first_matches};
pub use shrink::{Stop, shrink};
pub use verdict::{Failure, Run, Verdict};
