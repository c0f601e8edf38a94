//! A file for each command.

pub mod bundle;
pub mod generate;
pub mod solve;
pub mod suite;
pub mod validate;
