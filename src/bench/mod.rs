//! The workloads and the method that `mineral bench` and `cargo bench` share.

#![allow(missing_docs)]

mod clock;
mod engines;
mod timing;
mod workload;

pub use clock::Stopwatch;
pub use engines::{Engines, solve_naively};
pub use timing::{Timing, geometric_mean};
pub use workload::{Workload, check_at_any_size};
