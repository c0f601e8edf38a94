//! A file for each command.

pub mod bench;
pub mod bundle;
pub mod generate;
pub mod judge;
pub mod replay;
pub mod solve;
pub mod stress;
pub mod suite;
pub mod validate;
