//! What our own command, tests, benchmarks and fuzz targets need beyond the public API.
//!
//! Nothing here is promised: any release may change it.

#![allow(missing_docs)]

pub use crate::rules::JUDGE_LIMIT;

#[cfg(feature = "bench")]
pub mod bench {
    pub use crate::bench::*;
}

pub mod engine {
    pub use crate::game::race_terms;
    pub use crate::kernel::race::{Runner, Terms};
    pub use crate::kernel::vector::instructions;
    pub use crate::solver::solve_file;
}

pub mod explain {
    pub use crate::answer::{lines_that_count, same_answer};
    pub use crate::explain::*;
}

pub mod picture {
    pub use crate::picture::*;
}

pub mod read {
    pub use crate::read::*;
}

pub mod stress {
    pub use crate::generate::suite::{EDGE_CASES, EdgeCase, large_cases, small_cases};
    pub use crate::stress::cases::Cases;
    pub use crate::stress::decode::decode;
    pub use crate::stress::finding::{Finding, Flaw};
    pub use crate::stress::panics::watch;
    pub use crate::stress::shrink::shrink_in_batches;
}

pub mod transform {
    pub use crate::transform::*;
}
