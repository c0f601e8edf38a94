//! The engines, against known answers, against each other, and against the laws of the game.

#[path = "../common/mod.rs"]
mod common;

mod exhaustive;
mod known;
mod offsets;
mod properties;
mod random;
