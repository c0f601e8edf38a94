//! Explains why a solver fails a puzzle, for the library's tests and for the command alike.
//!
//! The explainer sees a solver only as a function from a puzzle to an [`Attempt`], so it knows
//! nothing of processes. It works in four steps:
//!
//! 1. `diagnosis` finds the first throw that goes wrong, and `symptom` says what is wrong with it.
//! 2. `survey` runs the solver on a few hundred small puzzles, which `inputs` chooses.
//! 3. `claims` looks in the results for a known mistake (`cause`), or for the `facts` about a throw
//!    that tell the failures from the passes. `long_games` tests such a `condition` further.
//! 4. `layout` puts all that on one screen.

#![allow(missing_docs, reason = "only `internals` exports these items")]

mod attempt;
mod balance;
mod cause;
mod cells;
mod claims;
mod condition;
mod diagnosis;
mod facts;
mod inputs;
mod layout;
mod long_games;
mod needs;
mod survey;
mod symptom;
mod throw;
mod wrong_rules;

pub use attempt::{Attempt, Ending, Failure, Solver};
pub use cause::CAUSES;
pub use cells::clusters;
pub use diagnosis::Diagnosis;
pub use facts::FACTS;
pub use layout::{Highlight, Layout};
pub use needs::what_it_needs;
pub use survey::Budget;
pub use throw::Throw;
