//! Runs someone else's program once, within limits, and measures it.

mod clock;
pub mod executable;
#[cfg_attr(windows, path = "group_windows.rs")]
mod group;
pub mod interrupt;
mod launch;
pub mod launch_help;
mod outcome;
#[cfg_attr(target_os = "linux", path = "probe_linux.rs")]
mod probe;
mod process;

pub use launch::{Launch, Stack};
pub use outcome::{Ending, Fault, Finished, Limits, MB, Usage};
pub use probe::processor;
pub use process::{Process, input_file};
