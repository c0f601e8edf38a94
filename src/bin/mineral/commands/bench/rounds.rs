//! The one loop: make the inputs, then go round all rows and all entrants until the time is used.

use super::figures::{Entry, TimedRow};
use super::inputs::{Source, leave_out};
use super::programs::{self, Entrant};
use crate::case_files::Case;
use crate::progress::Progress;
use crate::subprocess::interrupt;
use crate::terminal::{self, counted};
use anyhow::Context;
use mineral::internals::bench::{Engines, Stopwatch};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

/// Fewer rounds cannot be trusted, so a run takes all its time to come to these.
pub const FEWEST_ROUNDS: u32 = 3;
/// More rounds would hardly lower a least time, once they outlast a spell of noise.
const ENOUGH: (u32, Duration) = (30, Duration::from_secs(1));
/// A new process has learnt no branches, so it needs fewer inputs than an engine.
const PROCESS_INPUTS: usize = 8;

pub struct Schedule {
    pub started: Instant,
    pub usual: Duration,
    pub most: Duration,
}

/// A row that is being timed.
struct Heat {
    /// So far with the entries of the processes alone.
    row: TimedRow,
    engines: Engines,
    cases: Vec<Case>,
    last_round: Duration,
}

pub fn run(
    sources: Vec<Source>,
    entrants: &mut [Entrant],
    Schedule { started, usual, most }: Schedule,
) -> anyhow::Result<Vec<TimedRow>> {
    let (bar, rows, end) = (Progress::new("timing"), sources.len() as u32, started + most);
    let show = |label: &str| bar.show(started.elapsed().div_duration_f64(usual), label);
    let (mut heats, processes) = (vec![], entrants.len() as u32);
    // No program can use up the time of the other rows.
    let cutoff = most / rows / processes.saturating_sub(1).max(1);

    for (rows_left, source) in (1..=rows).rev().zip(sources) {
        // What each entrant but the bitset engine may spend on this row, in a round.
        let left = end.saturating_duration_since(Instant::now());
        let share = (most / rows).min(left / rows_left) / (1 + processes);
        let (label, turn) = (source.label(), (share / FEWEST_ROUNDS).min(usual / rows / 2));
        let made = before(end, move || Heat::new(source, turn), || show(&label))?;
        bar.clear();
        let Some(made) = made else {
            let left = counted(rows_left as usize, "row");
            terminal::warning(format_args!(
                "the time ran out at {label}, with {left} left: raise --seconds"
            ));
            break;
        };
        let Some(mut heat) = made? else { continue };
        heat.row.entries.resize(entrants.len(), Entry::default());
        let (begun, mut inputs) = (Instant::now(), 0);
        let fits =
            |inputs: u32| inputs == 0 || begun.elapsed() / inputs * (inputs + 1) < turn * processes;
        while inputs < heat.cases.len() && fits(inputs as u32) {
            programs::take_turns(entrants, &mut heat.row, &heat.cases, inputs, cutoff, end)?;
            inputs += 1;
        }
        heat.cases.truncate(if entrants.is_empty() { 0 } else { inputs });
        heat.last_round += begun.elapsed();
        heats.push(heat);
    }

    for done in (1..).take_while(|&done| done < ENOUGH.0 || started.elapsed() < ENOUGH.1) {
        let until = started + if done < FEWEST_ROUNDS { most } else { usual };
        let fits = |heat: &&mut Heat| Instant::now() + heat.last_round.mul_f64(1.25) < until;
        let mut fitting = heats.iter_mut().filter(fits).peekable();
        if fitting.peek().is_none() {
            break;
        }
        show(&format!("round {}", done + 1));
        for heat in fitting {
            let begun = Instant::now();
            heat.engines.round();
            for input in 0..heat.cases.len() {
                programs::take_turns(entrants, &mut heat.row, &heat.cases, input, cutoff, end)?;
            }
            heat.last_round = begun.elapsed();
            interrupt::check()?;
        }
    }
    Ok(heats.into_iter().map(Heat::into_row).collect())
}

impl Heat {
    /// Makes the inputs and gives the engines their first round. None, if it can have no input.
    fn new(source: Source, turn: Duration) -> anyhow::Result<Option<Heat>> {
        let (name, label, watch) = (source.name(), source.label(), Stopwatch::start());
        let made = source.cases(|| watch.is_past(turn));
        let Ok((mut cases, repeated)) = made.map_err(|why| leave_out(&label, why)) else {
            return Ok(None);
        };
        let inputs = cases.iter().map(|case| case.puzzle.to_string()).collect();
        let begun = Instant::now();
        let engines = Engines::first_round(inputs, turn).context(label.clone())?;
        let (size, throws) = (cases[0].puzzle.cave().size(), cases[0].puzzle.throws().len());
        let row = TimedRow { name, label, size, throws, repeated, entries: vec![] };
        cases.truncate(PROCESS_INPUTS);
        Ok(Some(Heat { row, engines, cases, last_round: begun.elapsed() }))
    }

    fn into_row(mut self) -> TimedRow {
        self.row.entries.splice(..0, [self.engines.bitset, self.engines.naive].map(Entry::from));
        self.row
    }
}

/// Does `work` on a thread that is left behind at `end`, since one throw can outlast any run.
fn before<T: Send + 'static>(
    end: Instant,
    work: impl FnOnce() -> T + Send + 'static,
    tick: impl Fn(),
) -> anyhow::Result<Option<T>> {
    let (sender, result) = mpsc::channel();
    std::thread::Builder::new().spawn(move || sender.send(work()).is_ok())?;
    while let Some(left) = end.checked_duration_since(Instant::now()) {
        tick();
        match result.recv_timeout(left.min(Duration::from_millis(100))) {
            Err(RecvTimeoutError::Timeout) => interrupt::check()?,
            result => return Ok(Some(result?)),
        }
    }
    Ok(None)
}
