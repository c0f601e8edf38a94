//! Times whole processes: `mineral` with each of its engines, and the user's programs.

use super::figures::{Halt, TimedRow};
use crate::case_files::Case;
use crate::judging::{GivenLimits, Program, Run, Verdict};
use crate::report::ending;
use crate::shell::{quoted, quoted_command};
use crate::status::Status;
use crate::subprocess::Limits;
use crate::terminal;
use anyhow::{Context, bail};
use mineral::Rules;
use std::ffi::OsString;
use std::time::{Duration, Instant};

/// The first entrants, each with its options to `mineral`.
const OURS: [(&str, &[&str]); 2] = [("mineral", &[]), ("naive", &["--engine", "naive"])];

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
    program: Program,
    rules: Rules,
    timeouts: usize,
    has_time: bool,
    /// What to say of its first failure, and whether that was past the judges' size.
    failure: Option<(String, bool)>,
}

impl ProgramOptions {
    pub fn commands(&self) -> impl Iterator<Item = &Vec<OsString>> {
        let all = self.program.iter().map(|words| &words.0).chain([&self.command]);
        all.filter(|words| !words.is_empty())
    }

    /// Ours and then the user's, if there are any. No two have one name.
    pub fn entrants(&self, rules: Rules) -> anyhow::Result<Vec<Entrant>> {
        let mut commands = vec![];
        for (name, options) in OURS.into_iter().filter(|_| self.commands().count() > 0) {
            let ours = std::env::current_exe().context("cannot find the `mineral` command")?;
            let words = [ours.into()].into_iter().chain(options.iter().map(OsString::from));
            commands.push((name.to_owned(), words.collect()));
        }
        commands.extend(self.commands().map(|words| (quoted_command(words), words.clone())));
        let entrant = |(index, (typed, words)): (usize, &(String, Vec<OsString>))| {
            let name = match commands[..index].iter().filter(|other| other.0 == *typed).count() {
                0 => typed.clone(),
                earlier => format!("{typed} ({})", earlier + 1),
            };
            let ours = "mineral bench".into();
            let program = Program::new(ours, words.clone(), rules, GivenLimits::default())?;
            Ok(Entrant { name, program, rules, timeouts: 0, has_time: false, failure: None })
        };
        commands.iter().enumerate().map(entrant).collect()
    }
}

/// Runs each entrant that has not been stopped on one of the row's inputs.
pub fn take_turns(
    entrants: &mut [Entrant],
    row: &mut TimedRow,
    cases: &[Case],
    input: usize,
    cutoff: Duration,
    end: Instant,
) -> anyhow::Result<()> {
    let is_large = row.size.rows.max(row.size.cols).max(row.throws) > 100;
    let turns = entrants.iter_mut().zip(&mut row.entries);
    for (entrant, entry) in turns.filter(|(_, entry)| entry.stop.is_none()) {
        match entrant.run(&cases[input], cutoff, end)? {
            None => entry.stop = Some(Halt::OutOfTime),
            Some(run) if run.passed() => {
                entry.timing.record(input, run.process.usage.charged.as_secs_f64());
                entrant.has_time = true;
            }
            Some(run) => {
                entry.stop = Some(Halt::Failed(run.verdict));
                if entrant.failure.as_ref().is_none_or(|&(_, was_large)| was_large && !is_large) {
                    let advice = entrant.advice(&run, &row.label, &cases[input], is_large);
                    entrant.failure = Some((advice, is_large));
                }
            }
        }
    }
    Ok(())
}

impl Entrant {
    /// Input that a judge may send is held to the site's limits. On any other, and once the
    /// program is known to time out, it gets only the `cutoff`, and then no verdict.
    fn run(&mut self, case: &Case, cutoff: Duration, end: Instant) -> anyhow::Result<Option<Run>> {
        let (site, left) = (self.program.limits, end.saturating_duration_since(Instant::now()));
        let is_judges = Rules::P18500.check(&case.puzzle).is_ok();
        let clock = if is_judges && self.timeouts < 2 { left } else { cutoff.min(left) };
        let unbounded = Limits { time: left, clock, memory: None };
        let limits = if is_judges { Limits { clock, ..site } } else { unbounded };
        let run = self.program.run(&case.puzzle.to_string(), &case.answer, limits)?;
        if run.verdict != Verdict::TimeLimit {
            return Ok(Some(run));
        } else if !is_judges || run.process.usage.charged <= site.time {
            return Ok(None);
        }
        // One timeout in a whole run is excused, if the same case then passes.
        self.timeouts += 1;
        let again = if self.timeouts == 1 { self.run(case, cutoff, end)? } else { None };
        Ok(again.filter(Run::passed).or(Some(run)))
    }

    fn advice(&self, run: &Run, label: &str, case: &Case, is_large: bool) -> String {
        let mut text = format!("{} gets {} on {label}", self.name, run.verdict);
        text.extend(ending::in_words(&run.process).map(|how| format!(": it {how}")));
        text += &format!(".\n{}", ending::excerpt(&run.process.errors, 6));
        if is_large {
            return text
                + "No judge sends more than 100 rows, columns or throws, so its arrays may only \
                   be too small.";
        }
        let (rules, typed) = (self.rules, quoted_command(&self.program.command));
        let trial = match &case.file {
            Some(file) => format!("judge --rules {rules} --tests={}", quoted(file)),
            None => format!("stress --rules {rules}"),
        };
        format!("{text}To look for the cause:\n    mineral {trial} -- {typed}")
    }
}

/// Says where each program first failed. A user's that neither failed nor got a time is an error.
pub fn conclude(entrants: &[Entrant]) -> anyhow::Result<Status> {
    let failures = entrants.iter().filter_map(|entrant| entrant.failure.as_ref());
    if failures.inspect(|(advice, _)| terminal::remark(advice)).count() > 0 {
        return Ok(Status::NegativeVerdict);
    }
    match entrants.iter().skip(OURS.len()).find(|entrant| !entrant.has_time) {
        Some(Entrant { name, .. }) => {
            bail!("the time ran out before any run of {name} ended: raise --seconds")
        }
        None => Ok(Status::Success),
    }
}
