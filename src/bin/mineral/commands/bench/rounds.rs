//! The loop that does the timing, and shares out the time that is allowed for it.
//!
//! A *row* is one line of the table: a set of inputs. A *round* runs every engine and every program
//! once on each input of every row, so a spell of noise falls on all of them alike.
//!
//! The first round also makes the inputs, and finds how many of them there is time for. Later
//! rounds repeat the same work until the time is used, or more rounds would not help.

use super::figures::{Figure, NoTime, TimedRow};
use super::inputs::{Source, warn_left_out};
use super::notes::FEWEST_ROUNDS;
use super::programs::{Deadline, ProgramTimes, TimedProgram};
use crate::case_files::Case;
use crate::progress::Progress;
use crate::subprocess::interrupt;
use crate::terminal::counted;
use anyhow::Context;
use mineral::internals::bench::{Comparison, Stopwatch};
use mineral::{Puzzle, Size};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

/// A run stops early once it has had this many rounds and has also lasted `ENOUGH_TIME`, which
/// outlasts a spell of noise. More rounds would hardly lower a least time.
const ENOUGH_ROUNDS: usize = 30;
const ENOUGH_TIME: Duration = Duration::from_secs(1);
/// A new process has learnt no branches, so a program needs fewer inputs than an engine.
const MOST_INPUTS_FOR_A_PROGRAM: usize = 8;
/// A row gets another round only if there is time for this many times its last one.
const ROUND_MARGIN: f64 = 1.25;
/// How often a wait for another thread redraws the progress bar and looks for Ctrl-C.
const POLL_INTERVAL: Duration = Duration::from_millis(100);

/// How long the whole run may take.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub started: Instant,
    /// The run ends after this long, if it has had `FEWEST_ROUNDS` by then.
    pub usual: Duration,
    /// The run ends after this long in any case.
    pub most: Duration,
}

/// A row that is being timed.
struct RowInProgress {
    name: String,
    label: String,
    size: Size,
    throws: usize,
    repeated: bool,
    engines: Comparison,
    /// The inputs that the programs are run on.
    cases: Vec<Case>,
    /// The times of each program.
    programs: Vec<ProgramTimes>,
    /// How long this row's latest round took, by the wall clock.
    last_round: Duration,
}

/// What every step of a run needs.
struct Runner<'a> {
    programs: &'a mut [TimedProgram],
    schedule: Schedule,
    deadline: Deadline,
    bar: Progress,
    /// How many rows there are to time.
    row_count: u32,
}

/// Times every source. Returns the rows, and a warning if the time ran out before some were begun.
pub fn run(
    sources: Vec<Source>,
    programs: &mut [TimedProgram],
    schedule: Schedule,
) -> anyhow::Result<(Vec<TimedRow>, Option<String>)> {
    let row_count = sources.len() as u32;
    // `mineral` itself is quick, so it needs no share of the time.
    let slow_programs = programs.len().saturating_sub(1).max(1) as u32;
    let deadline = Deadline {
        for_one_run: schedule.most / row_count / slow_programs,
        end: schedule.started + schedule.most,
    };
    let bar = Progress::new("timing");
    let mut runner = Runner { programs, schedule, deadline, bar, row_count };

    let mut rows = vec![];
    let mut cut_short = None;
    for (rows_left, source) in (1..=row_count).rev().zip(sources) {
        let label = source.label();
        let budget = runner.budget(rows_left);
        let start_row = move || RowInProgress::start(source, budget);
        let started = finish_by(deadline.end, start_row, || runner.show_progress(&label))?;
        runner.bar.clear();
        let Some(started) = started else {
            let left = counted(rows_left as usize, "row");
            cut_short =
                Some(format!("the time ran out at {label}, with {left} left: raise --seconds"));
            break;
        };
        if let Some(mut row) = started? {
            runner.first_round_of_programs(&mut row, budget)?;
            rows.push(row);
        }
    }
    runner.later_rounds(&mut rows)?;
    Ok((rows.into_iter().map(RowInProgress::finish).collect(), cut_short))
}

impl Runner<'_> {
    fn show_progress(&self, label: &str) {
        self.bar.show(self.schedule.started.elapsed().div_duration_f64(self.schedule.usual), label);
    }

    /// What each program may spend on the next row in one round. The slower engines get the same
    /// between them. It is small enough to leave time for `FEWEST_ROUNDS` of every row.
    fn budget(&self, rows_left: u32) -> Duration {
        let time_left = self.deadline.end.saturating_duration_since(Instant::now());
        let for_this_row = (self.schedule.most / self.row_count).min(time_left / rows_left);
        let shares = (1 + self.programs.len()) * FEWEST_ROUNDS;
        (for_this_row / shares as u32).min(self.schedule.usual / self.row_count / 2)
    }

    /// Runs the programs on as many of the row's cases as fit in their budgets, and at least on
    /// one. The other cases are dropped.
    fn first_round_of_programs(
        &mut self,
        row: &mut RowInProgress,
        budget: Duration,
    ) -> anyhow::Result<()> {
        if self.programs.is_empty() {
            row.cases.clear();
        }
        row.programs.resize(self.programs.len(), ProgramTimes::default());
        let begun = Instant::now();
        for input in 0..row.cases.len() {
            self.run_programs(row, input)?;
            let done = input as u32 + 1;
            let with_one_more = begun.elapsed() / done * (done + 1);
            if with_one_more >= budget * self.programs.len() as u32 {
                row.cases.truncate(input + 1);
                break;
            }
        }
        row.last_round += begun.elapsed();
        Ok(())
    }

    /// Runs every round after the first. A row sits out once another round of it would not fit.
    fn later_rounds(&mut self, rows: &mut [RowInProgress]) -> anyhow::Result<()> {
        let Schedule { started, usual, most } = self.schedule;
        for round in 2.. {
            if round > ENOUGH_ROUNDS && started.elapsed() >= ENOUGH_TIME {
                break;
            }
            let time_allowed = if round <= FEWEST_ROUNDS { most } else { usual };
            let fits = |row: &RowInProgress| {
                started.elapsed() + row.last_round.mul_f64(ROUND_MARGIN) < time_allowed
            };
            if !rows.iter().any(fits) {
                break;
            }
            self.show_progress(&format!("round {round}"));
            for row in rows.iter_mut().filter(|row| fits(row)) {
                let begun = Instant::now();
                row.engines.run_round();
                for input in 0..row.cases.len() {
                    self.run_programs(row, input)?;
                }
                row.last_round = begun.elapsed();
                interrupt::check()?;
            }
        }
        Ok(())
    }

    /// Runs each program once on the row's case whose index is `input`.
    fn run_programs(&mut self, row: &mut RowInProgress, input: usize) -> anyhow::Result<()> {
        for (program, times) in self.programs.iter_mut().zip(&mut row.programs) {
            program.time(&row.label, input, &row.cases[input], self.deadline, times)?;
        }
        Ok(())
    }
}

impl RowInProgress {
    /// Makes the inputs, and gives the engines their first round. Each of the two steps may take
    /// about `budget`. If no input can be made, it warns and returns `None`.
    fn start(source: Source, budget: Duration) -> anyhow::Result<Option<RowInProgress>> {
        let name = source.name();
        let label = source.label();
        let watch = Stopwatch::start();
        let mut inputs = match source.make_inputs(|| watch.is_past(budget)) {
            Ok(inputs) => inputs,
            Err(why) => {
                warn_left_out(&label, why);
                return Ok(None);
            }
        };
        let puzzles: Vec<Puzzle> = inputs.cases.iter().map(|case| case.puzzle.clone()).collect();
        inputs.cases.truncate(MOST_INPUTS_FOR_A_PROGRAM);

        let begun = Instant::now();
        let engines = Comparison::start(&puzzles, budget).context(label.clone())?;
        Ok(Some(RowInProgress {
            name,
            label,
            size: puzzles[0].cave().size(),
            throws: puzzles[0].throws().len(),
            repeated: inputs.are_too_few,
            engines,
            cases: inputs.cases,
            programs: vec![],
            last_round: begun.elapsed(),
        }))
    }

    fn finish(self) -> TimedRow {
        let engines: Vec<_> =
            self.engines.timings().map(|timing| timing.ok_or(NoTime::NotApplicable)).collect();
        let programs: Vec<_> = self.programs.iter().map(ProgramTimes::timing).collect();
        TimedRow {
            name: self.name,
            label: self.label,
            size: self.size,
            throws: self.throws,
            repeated: self.repeated,
            rounds: engines.iter().flatten().map(|timing| timing.rounds()).min().unwrap_or(0),
            engines: Figure::compare(&engines),
            programs: Figure::compare(&programs),
        }
    }
}

/// Does `work` on another thread, and calls `while_waiting` now and then. If the work has not
/// finished by `end`, the thread is abandoned and the result is `None`.
///
/// A thread is needed because an engine cannot be interrupted, and one input can outlast any run.
fn finish_by<T: Send + 'static>(
    end: Instant,
    work: impl FnOnce() -> T + Send + 'static,
    while_waiting: impl Fn(),
) -> anyhow::Result<Option<T>> {
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || sender.send(work()).is_ok())?;
    while let Some(time_left) = end.checked_duration_since(Instant::now()) {
        while_waiting();
        match receiver.recv_timeout(time_left.min(POLL_INTERVAL)) {
            Err(RecvTimeoutError::Timeout) => interrupt::check()?,
            received => return Ok(Some(received?)),
        }
    }
    Ok(None)
}
