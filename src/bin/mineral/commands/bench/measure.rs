//! Times one row, within its share of the run.

use super::figures::Row;
use super::inputs::Source;
use super::programs::{self, Entrant};
use crate::case_files::Case;
use crate::subprocess::interrupt;
use anyhow::Context;
use mineral::bench::{Budget, Times, compare};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub struct Share {
    /// For the engines.
    pub cpu: Duration,
    /// For the engines and the programs.
    pub clock: Duration,
    /// The end of the whole run. A row may overrun its share, but not this.
    pub end: Instant,
}

pub enum Untimed {
    NoInput(mineral::Error),
    NoTime,
}

pub fn row(
    source: Source,
    entrants: &mut [Entrant],
    share: Share,
    tick: impl Fn(),
) -> anyhow::Result<Result<Row, Untimed>> {
    let (name, label, row_end) = (source.name(), source.label(), Instant::now() + share.clock);
    let clock = if entrants.is_empty() { share.clock } else { share.clock / 4 };
    let work = move || time_engines(source, &Budget::new(share.cpu, clock));
    let Timed { cases, times, repeated } = match before(share.end, work, tick)? {
        None => return Ok(Err(Untimed::NoTime)),
        Some(Err(why)) => return Ok(Err(Untimed::NoInput(why))),
        Some(Ok(timed)) => timed,
    };
    let times = times.context(label.clone())?;
    let processes = programs::race(entrants, &cases, row_end, share.end)?;
    let (size, throws) = (cases[0].puzzle.cave().size(), cases[0].puzzle.throws().len());
    Ok(Ok(Row { name, label, size, throws, times, repeated, processes }))
}

/// Does `work` on a thread that is left behind at `end`, since one throw can outlast any budget.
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

struct Timed {
    cases: Vec<Case>,
    /// An error if the engines disagree.
    times: Result<Times, mineral::Error>,
    /// The inputs were too few for their branches to stay new to the processor.
    repeated: bool,
}

/// Fails if no input can be generated.
fn time_engines(source: Source, budget: &Budget) -> Result<Timed, mineral::Error> {
    let (name, mut cases, mut unmade) = (source.name(), vec![], 0);
    match source {
        Source::File(case) => cases.push(case),
        Source::Generated { workload, .. } => {
            let mut puzzles = workload.each_puzzle()?;
            while cases.is_empty() || budget.spent() < 0.6 {
                let Some(puzzle) = puzzles.next() else { break };
                cases.push(Case::solved((name.clone(), puzzle?)));
            }
            unmade = puzzles.len();
        }
    }
    let inputs: Vec<_> = cases.iter().map(|case| case.puzzle.to_string()).collect();
    let repeated = cases.len() == 1 || unmade > cases.len();
    Ok(Timed { cases, times: compare(&inputs, budget), repeated })
}
