//! The sentences that go with the figures: how they were measured, what their marks mean, and any
//! reason to doubt them. The table and the chart both take them from here, so they say the same.

use super::figures::{Figures, Kind, NoTime, TimedRow};
use crate::subprocess;
use mineral::internals::bench::NAIVE;
use mineral::internals::engine::instructions;

/// Figures from fewer rounds than this cannot be trusted.
pub const FEWEST_ROUNDS: usize = 3;
/// A row is noisy if the spread of the naive engine's ratio is over this fraction.
const MOST_SPREAD: f64 = 0.1;

/// What any figure must be published with: the inputs, the machine and the method.
pub fn method(figures: &Figures) -> Vec<String> {
    let mut notes = Vec::from_iter(figures.inputs.clone());
    notes.push(machine());
    notes.push("In process: CPU time for one input, text to text.".into());
    if !figures.programs.is_empty() {
        notes.push("Whole process: start to exit, less any wait for a core.".into());
    }
    notes.push("Each input counts with its least time. ± is how far the rounds differ.".into());
    notes
}

fn machine() -> String {
    let version = env!("CARGO_PKG_VERSION");
    let build = if cfg!(debug_assertions) { ", in a debug build" } else { "" };
    let processor = subprocess::processor().unwrap_or(std::env::consts::ARCH.into());
    format!("mineral {version} on the {} path{build}. {}.", instructions(), processor.trim())
}

/// What the ratios are, what each mark that was used means, and where programs failed.
pub fn key(figures: &Figures) -> Vec<String> {
    let all: Vec<_> =
        figures.rows.iter().flat_map(|row| row.engines.iter().chain(&row.programs)).collect();
    let is_used = |mark| all.iter().any(|figure| figure.seconds == Err(mark));

    let mut notes = vec![if figures.programs.is_empty() {
        "A ratio is a time over that of bitset."
    } else {
        "A ratio is a time over that of bitset, or for a process over that of mineral."
    }];
    if all.iter().any(|figure| figure.is_estimate) {
        notes.push("~ is an estimate, from what the engine had time for.");
    }
    if is_used(NoTime::NotApplicable) {
        notes.push("n/a: scalar needs the promises of 18500. Its mean leaves such rows out.");
    }
    if figures.rows.iter().any(|row| row.repeated) {
        notes.push(
            "* repeated: the processor learns the branches of an input that it sees again and \
             again, so a first solve is slower.",
        );
    }
    if is_used(NoTime::OutOfTime) {
        notes.push("- marks a run that the time ran out for: raise --seconds.");
    }
    notes.into_iter().map(String::from).chain(failures(figures)).collect()
}

/// A sentence for each program that failed, which names every row that it failed on.
fn failures(figures: &Figures) -> Vec<String> {
    let mut notes = vec![];
    for (index, name) in figures.names(Kind::WholeProcess).into_iter().enumerate() {
        let mut failed = vec![];
        for row in &figures.rows {
            if let Err(NoTime::Failed(verdict)) = row.programs[index].seconds {
                failed.push(format!("{} ({verdict})", row.label));
            }
        }
        if !failed.is_empty() {
            let count = format!("{} of {}", failed.len(), figures.rows.len());
            notes.push(format!("{name} fails on {count}: {}.", failed.join(", ")));
        }
    }
    notes
}

/// Any reasons that the figures are incomplete, or cannot be trusted.
pub fn warnings(figures: &Figures) -> Vec<String> {
    let is_noisy = |row: &&TimedRow| row.engine(NAIVE).spread > Some(MOST_SPREAD);
    let noisy_rows = figures.rows.iter().filter(is_noisy).count();

    let mut warnings = Vec::from_iter(figures.cut_short.clone());
    if figures.rows.iter().any(|row| row.rounds < FEWEST_ROUNDS) {
        warnings
            .push("the run was too short for its figures to be trusted: raise --seconds".into());
    } else if 2 * noisy_rows > figures.rows.len() {
        warnings.push(
            "the machine was too noisy for the figures to be trusted: raise --seconds".into(),
        );
    }
    warnings
}

#[test]
fn a_short_run_and_a_noisy_one_are_doubted() {
    let mut figures = Figures::example("solid");
    assert!(warnings(&figures).concat().contains("too short"));
    for row in &mut figures.rows {
        row.rounds = FEWEST_ROUNDS;
    }
    // One noisy row of the two is not enough.
    for row in 0..2 {
        assert!(warnings(&figures).is_empty());
        figures.rows[row].engines[super::figures::engine_index(NAIVE)].spread = Some(0.2);
    }
    assert!(warnings(&figures).concat().contains("too noisy"));
}
