//! Runs the user's program once, within limits of time and memory, and measures it.
//!
//! A `Launch` says what to start. `Process::start` starts it, and `Process::finish` watches it to
//! its end and returns a `Finished`. The `group` and `probe` modules have a file for each kind of
//! system.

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
