//! `mineral bench`

mod table;

use crate::files::Input;
use crate::options::{self, rules_parser, shape_parser};
use crate::progress::Progress;
use crate::run::{Limits, interrupt};
use crate::status::Status;
use crate::terminal::{self, counted};
use crate::trial::{Program, Verdict};
use anyhow::{Context, anyhow};
use mineral::bench::{Times, Workload, round};
use mineral::generate::Shape;
use mineral::{Puzzle, Rules, Size};
use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use table::{Cell, Row, Table};

/// The whole run, without a COMMAND and with one.
const DEFAULT_TIME: [Duration; 2] = [Duration::from_secs(12), Duration::from_secs(60)];
/// More rounds than this would hardly change the fastest.
const MOST_ROUNDS: usize = 20;
const MOST_RUNS: usize = 200;

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mineral bench cave.txt\n  mineral bench --shape maze -- java Main"
)]
pub struct Args {
    /// Puzzles to time, or `-` for standard input [default: generated ones of each shape]
    #[arg(value_name = "FILE", conflicts_with_all = ["shape", "rows", "cols", "throws", "rules", "seed"])]
    files: Vec<PathBuf>,
    /// Only this kind of cave; `mineral gen --help` lists them
    #[arg(long, value_parser = shape_parser(), hide_possible_values = true)]
    shape: Option<Shape>,
    /// How many rows
    #[arg(long, value_name = "R", default_value_t = 100)]
    rows: usize,
    /// How many columns
    #[arg(long, value_name = "C", default_value_t = 100)]
    cols: usize,
    /// How many throws
    #[arg(long, value_name = "N", default_value_t = 100)]
    throws: usize,
    /// What the inputs promise [default: 18500, or free where the size or shape needs that]
    #[arg(long, value_parser = rules_parser())]
    rules: Option<Rules>,
    /// The seed of each shape's first input
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
    /// The time for the whole run [default: 12, or 60 with a COMMAND]
    #[arg(long, value_name = "S", value_parser = options::seconds)]
    seconds: Option<Duration>,
    /// Your program, to be timed beside `mineral` as a whole process. It is no sandbox
    #[arg(last = true)]
    command: Vec<OsString>,
}

enum Source {
    File(Puzzle),
    Generated(Workload),
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let total = self.seconds.unwrap_or(DEFAULT_TIME[usize::from(!self.command.is_empty())]);
        let (end, sources) = (Instant::now() + total, self.sources()?);
        let programs = self.programs()?;
        let mut table = Table::new(sources.iter().map(|source| &source.0[..]), programs.is_some());
        let (bar, count, mut status) = (Progress::new("timing"), sources.len(), Status::Success);
        let left = || end.saturating_duration_since(Instant::now());

        for (index, (name, source)) in sources.into_iter().enumerate() {
            let show = || bar.show(1.0 - left().div_duration_f64(total), &name);
            // A little is kept back, so that the last row is not cut off.
            let share = left().mul_f64(0.9) / (count - index) as u32;
            let (row_end, own) =
                (Instant::now() + share, if programs.is_some() { share / 4 } else { share });
            let Some(timed) = before(end, move || time_engines(source, own), show)? else { break };
            let (inputs, times, repeated) = timed.context(name.clone())?;
            let processes =
                programs.as_ref().map(|programs| time_processes(programs, &inputs, row_end, end));
            let row = Row { name, times, repeated, processes: processes.transpose()? };
            if row.has_failure() {
                status = Status::NegativeVerdict;
            }
            bar.clear();
            if let Err(error) = terminal::print(table.add(row)) {
                return status.if_pipe_closed(Err(error));
            }
        }
        drop(bar);
        anyhow::ensure!(
            table.rows() > 0,
            "the time ran out before anything was timed: raise --seconds"
        );
        if table.rows() < count {
            terminal::warning(format_args!(
                "the time ran out with {} left: raise --seconds",
                counted(count - table.rows(), "row")
            ));
        }
        status.if_pipe_closed(terminal::print(table.foot()).map(|()| status))
    }

    fn sources(&self) -> anyhow::Result<Vec<(String, Source)>> {
        if !self.files.is_empty() {
            let read = |input: Input| Ok((input.name.clone(), Source::File(input.puzzle()?)));
            let sources: anyhow::Result<_> =
                self.files.iter().map(|path| Input::open(Some(path)).and_then(read)).collect();
            return sources.map_err(|error| {
                anyhow!("{error:#}\nEach FILE is one puzzle. A program to time goes after `--`.")
            });
        }
        let Args { throws, rules, seed, .. } = *self;
        let workload = |shape| Workload {
            shape,
            size: Size { rows: self.rows, cols: self.cols },
            throws,
            rules,
            seed,
        };
        // Unless it is asked for by name, a shape that the rules or the size forbid is left out.
        let allowed = |shape: &Shape| {
            self.shape.map_or_else(|| workload(*shape).is_possible(), |only| only == *shape)
        };
        let mut shapes: Vec<_> = Shape::ALL.iter().copied().filter(allowed).collect();
        // If none is allowed, the first will say why.
        shapes.extend(shapes.is_empty().then_some(Shape::ALL[0]));
        Ok(shapes
            .into_iter()
            .map(|shape| (shape.to_string(), Source::Generated(workload(shape))))
            .collect())
    }

    /// Our own command, and the user's.
    fn programs(&self) -> anyhow::Result<Option<[Program; 2]>> {
        if self.command.is_empty() {
            return Ok(None);
        }
        let ours = std::env::current_exe().context("cannot find the `mineral` command itself")?;
        let rules = self.rules.unwrap_or(Rules::P18500);
        let program =
            |command| Program::with_default_limits("mineral bench".into(), command, rules);
        Ok(Some([program(vec![ours.into()])?, program(self.command.clone())?]))
    }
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

/// The inputs, the fastest times, and whether the inputs were too few for branches to stay fresh.
fn time_engines(
    source: Source,
    share: Duration,
) -> Result<(Vec<Puzzle>, Times, bool), mineral::Error> {
    let (started, mut puzzles, mut repeated) = (Instant::now(), vec![], false);
    match source {
        Source::File(puzzle) => puzzles.push(puzzle),
        Source::Generated(workload) => {
            let mut each = workload.each_puzzle()?;
            while puzzles.is_empty() || started.elapsed() < share * 2 / 3 {
                let Some(puzzle) = each.next() else { break };
                puzzles.push(puzzle?);
            }
            repeated = each.len() > puzzles.len();
        }
    }
    let texts: Vec<_> = puzzles.iter().map(Puzzle::to_string).collect();
    let left = || share.saturating_sub(started.elapsed());
    let (first, mut best) = (Instant::now(), round(&texts, left() / 2)?);
    let each_round = first.elapsed();
    for _ in (1..MOST_ROUNDS).take_while(|_| left() > each_round) {
        best = best.fastest(round(&texts, left())?);
    }
    Ok((puzzles, best, repeated || texts.len() == 1))
}

/// Runs both programs in turns until `row_end`, and gives the mean over the inputs of each input's
/// fastest run. No run goes past `end`, and one cut off there fails only if the site would fail it.
fn time_processes(
    programs: &[Program; 2],
    puzzles: &[Puzzle],
    row_end: Instant,
    end: Instant,
) -> anyhow::Result<[Cell; 2]> {
    let mut fastest: Vec<[f64; 2]> = vec![];
    let mean = |fastest: &[[f64; 2]], side: usize| match fastest.len() {
        0 => Cell::Unfinished,
        count => Cell::Seconds(fastest.iter().map(|both| both[side]).sum::<f64>() / count as f64),
    };
    let mut last_turn = Duration::ZERO;
    for (turn, (index, puzzle)) in puzzles.iter().enumerate().cycle().take(MOST_RUNS).enumerate() {
        let (started, mut times) = (Instant::now(), [0.0; 2]);
        if turn > 0 && started + last_turn > row_end {
            break;
        }
        let (input, answer) = (puzzle.to_string(), puzzle.answer().to_string());
        for (side, program) in programs.iter().enumerate() {
            // Only input that a judge may send is held to a judge's limits.
            let left = end.saturating_duration_since(Instant::now());
            let is_judges = Rules::P18500.check(puzzle).is_ok();
            let limits = match is_judges {
                true => Limits { clock: left, ..program.limits },
                false => Limits { time: left, clock: left, memory: None },
            };
            let run = program.run(&input, answer.as_bytes(), limits)?;
            let usage = run.process.usage;
            times[side] = usage.clock.as_secs_f64();
            if !run.passed() {
                let cut_off = run.verdict == Verdict::TimeLimit
                    && (!is_judges || usage.charged <= program.site_time());
                let so_far = if fastest.is_empty() && side == 1 {
                    Cell::Seconds(times[0])
                } else {
                    mean(&fastest, 0)
                };
                let mut cells = [so_far, mean(&fastest, 1)];
                if !cut_off {
                    cells[side] = Cell::Failed(run.verdict);
                }
                return Ok(cells);
            }
        }
        match fastest.get_mut(index) {
            Some(best) => *best = [0, 1].map(|side| best[side].min(times[side])),
            None => fastest.push(times),
        }
        last_turn = started.elapsed();
    }
    Ok([0, 1].map(|side| mean(&fastest, side)))
}
