//! What `mineral bench` and `cargo bench` share: the engines, their inputs, and the way to time
//! them.
//!
//! A *workload* is a set of inputs of one shape and size. A *round* runs an engine once on each of
//! those inputs. Noise only ever adds time, so an input's time is its minimum over all rounds.

#![allow(missing_docs)]

mod clock;
mod estimate;
mod measurement;
mod solvers;
mod timing;
mod workload;

pub use clock::Stopwatch;
pub use measurement::{Comparison, Measurement};
pub use solvers::{BITSET, NAIVE, SCALAR, SOLVERS, Solver};
pub use timing::{Timing, geometric_mean};
pub use workload::{Workload, check_at_any_size};
