//! Times whole processes: `mineral` itself, and the user's programs.

use super::figures::{Cell, Row};
use crate::case_files::Case;
use crate::judging::{GivenLimits, Program, Verdict};
use crate::shell::quoted_command;
use crate::status::Status;
use crate::subprocess::Limits;
use crate::terminal;
use anyhow::{Context, bail};
use mineral::Rules;
use mineral::bench::Median;
use std::ffi::OsString;
use std::time::{Duration, Instant};

/// More turns than this would hardly move the median.
const MOST_TURNS: usize = 32;
/// A short run is mostly noise, so in its turn a program runs again while it is within both.
const RUNS_IN_TURN: usize = 3;
const SHORT_TURN: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub struct ProgramOptions {
    /// A program to time as a whole process, beside `mineral`. Quote it with its arguments. It may
    /// be repeated, and it is no sandbox
    #[arg(long, value_name = "COMMAND", value_parser = Words::split)]
    program: Vec<Words>,
    /// One more program, and its arguments
    #[arg(last = true)]
    command: Vec<OsString>,
}

#[derive(Clone)]
struct Words(Vec<OsString>);

impl Words {
    fn split(line: &str) -> anyhow::Result<Words> {
        // On Windows a backslash is part of a path, and escapes nothing.
        let line = if cfg!(windows) { &line.replace('\\', "\\\\") } else { line };
        let words = shell_words::split(line)?;
        anyhow::ensure!(!words.is_empty(), "expected a command, such as ./main");
        Ok(Words(words.into_iter().map(OsString::from).collect()))
    }
}

pub struct Entrant {
    pub name: String,
    typed: String,
    program: Program,
    rules: Rules,
    timeouts: usize,
}

impl ProgramOptions {
    pub fn any(&self) -> bool {
        !self.program.is_empty() || !self.command.is_empty()
    }

    /// Our own command and then the user's, if there are any. No two have one name.
    pub fn entrants(&self, rules: Rules) -> anyhow::Result<Vec<Entrant>> {
        let mut entrants: Vec<Entrant> = vec![];
        if !self.any() {
            return Ok(entrants);
        }
        let ours = std::env::current_exe().context("cannot find the `mineral` command itself")?;
        let users = self.program.iter().map(|words| &words.0).chain([&self.command]);
        let users = users.filter(|words| !words.is_empty());
        let users = users.map(|words| (quoted_command(words), words.clone()));
        for (typed, words) in [("mineral".into(), vec![ours.into()])].into_iter().chain(users) {
            let name = match entrants.iter().filter(|other| other.typed == typed).count() {
                0 => typed.clone(),
                earlier => format!("{typed} ({})", earlier + 1),
            };
            let program =
                Program::new("mineral bench".into(), words, rules, GivenLimits::default())?;
            entrants.push(Entrant { name, typed, program, rules, timeouts: 0 });
        }
        Ok(entrants)
    }
}

/// Runs the programs in turns, all on one case and then all on the next, until `row_end`. No run
/// goes past `end`.
pub fn race(
    entrants: &mut [Entrant],
    cases: &[Case],
    row_end: Instant,
    end: Instant,
) -> anyhow::Result<Vec<Cell>> {
    let count = entrants.len();
    let (mut seconds, mut stopped) = (vec![vec![]; count], vec![None; count]);
    for case in cases.iter().cycle().take(MOST_TURNS) {
        let mut next_turn = Duration::ZERO;
        for (index, entrant) in entrants.iter_mut().enumerate() {
            let started = Instant::now();
            let share = row_end.saturating_duration_since(started) / (count - index) as u32;
            for run in 0..RUNS_IN_TURN {
                if stopped[index].is_none() && (run == 0 || started.elapsed() < SHORT_TURN) {
                    match entrant.time(case, share, end)? {
                        Ok(time) => seconds[index].push(time.as_secs_f64()),
                        Err(cell) => stopped[index] = Some(cell),
                    }
                }
            }
            if stopped[index].is_none() {
                next_turn += started.elapsed();
            }
        }
        if Instant::now() + next_turn > row_end {
            break;
        }
    }
    let cell = |(seconds, stopped): (Vec<f64>, Option<Cell>)| match stopped {
        Some(failed @ Cell::Failed(_)) => failed,
        _ if seconds.is_empty() => Cell::Unfinished,
        _ => Cell::Seconds(Median::of(seconds)),
    };
    Ok(seconds.into_iter().zip(stopped).map(cell).collect())
}

impl Entrant {
    /// The time of one right run, less any wait for a core.
    ///
    /// Input that a judge may send is held to the judge's limits. On any other, and once the
    /// program is known to time out, it is cut off after its `share`, which is no failure.
    fn time(
        &mut self,
        case: &Case,
        share: Duration,
        end: Instant,
    ) -> anyhow::Result<Result<Duration, Cell>> {
        let (site, left) = (self.program.limits, end.saturating_duration_since(Instant::now()));
        let is_judges = Rules::P18500.check(&case.puzzle).is_ok();
        let limits = match is_judges {
            true => Limits { clock: if self.timeouts < 2 { left } else { share }, ..site },
            false => Limits { time: left, clock: share, memory: None },
        };
        let run = self.program.run(&case.puzzle.to_string(), &case.answer, limits)?;
        let charged = run.process.usage.charged;
        Ok(match run.verdict {
            Verdict::Accepted => Ok(charged),
            Verdict::TimeLimit if !is_judges || charged <= site.time => Err(Cell::Unfinished),
            Verdict::TimeLimit => {
                self.timeouts += 1;
                // One timeout in a whole run is excused, if the same case then passes.
                let again =
                    (self.timeouts == 1).then(|| self.time(case, share, end)).transpose()?;
                again.filter(Result::is_ok).unwrap_or(Err(Cell::Failed(run.verdict)))
            }
            verdict => Err(Cell::Failed(verdict)),
        })
    }
}

/// Says where each program first failed. One that neither failed nor got a time is an error.
pub fn conclude(entrants: &[Entrant], rows: &[Row]) -> anyhow::Result<Status> {
    let (mut status, mut untimed) = (Status::Success, None);
    for (index, Entrant { name, typed, rules, .. }) in entrants.iter().enumerate() {
        let failure = |row: &Row| Some((row.label.clone(), row.processes[index].failure()?));
        let (large, small): (Vec<_>, Vec<_>) = rows.iter().partition(|row| row.is_past_judges());
        if let Some((label, verdict)) = small.into_iter().find_map(failure) {
            terminal::remark(format_args!(
                "{name} gets {verdict} on {label}. To look for the cause:\n    \
                 mineral stress --rules {rules} -- {typed}"
            ));
        } else if let Some((label, verdict)) = large.into_iter().find_map(failure) {
            terminal::remark(format_args!(
                "{name} gets {verdict} on {label}. No judge sends more than 100 rows, columns or \
                 throws, so its arrays may only be too small."
            ));
        } else {
            if rows.iter().all(|row| row.processes[index].seconds().is_none()) {
                untimed = Some(name);
            }
            continue;
        }
        status = Status::NegativeVerdict;
    }
    match untimed {
        Some(name) if status == Status::Success => {
            bail!("the time ran out before any run of {name} ended: raise --seconds")
        }
        _ => Ok(status),
    }
}
