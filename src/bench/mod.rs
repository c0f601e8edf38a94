//! The workloads and the method that `mineral bench` and `cargo bench` share.

#![allow(missing_docs)]

mod clock;
mod engines;
mod statistics;
mod workload;

pub use clock::{Budget, Stopwatch};
pub use engines::{Times, compare, solve_naively};
pub use statistics::{Median, geometric_mean};
pub use workload::{Workload, check_at_any_size};
