//! Putting someone else's program on trial: running it, finding and shrinking a failure, and
//! explaining it.

mod cases;
mod difference;
mod edits;
mod interrupt;
mod launch_help;
mod process;
mod program;
mod report;
mod search;
mod shrink;

pub use cases::stress_case;
pub use interrupt::Interrupted;
pub use launch_help::quoted;
pub use program::{Failure, Program, Verdict, lines_that_count};
pub use report::Report;
pub use search::{Search, all_cores, first_match};
