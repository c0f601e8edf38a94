//! Times whole processes: `mineral` with each of its two engines, and the user's programs.
//!
//! Every answer is checked. A program that fails on a row, or runs out of time there, is not run on
//! that row again, but it still runs on the others.

use super::figures::{FIRST_USER_PROGRAM, NoTime};
use crate::case_files::Case;
use crate::judging::{GivenLimits, Program, Run, Verdict};
use crate::report::ending;
use crate::shell::{quoted, quoted_command};
use crate::status::Status;
use crate::subprocess::Limits;
use crate::terminal;
use anyhow::{Context, bail};
use mineral::internals::JUDGE_LIMIT;
use mineral::internals::bench::Timing;
use mineral::{Puzzle, Rules};
use std::ffi::OsString;
use std::time::{Duration, Instant};

/// The name of each of our own processes, and its arguments to `mineral`.
const OUR_PROGRAMS: [(&str, &[&str]); FIRST_USER_PROGRAM] =
    [("mineral", &[]), ("naive", &["--engine", "naive"])];
/// How many lines of a failed program's standard error are shown.
const ERROR_LINES: usize = 6;

#[derive(clap::Args)]
pub struct ProgramOptions {
    /// A program to time as a whole process, beside `mineral`. Quote it with its arguments. It may
    /// be repeated, and it is no sandbox
    #[arg(long, value_name = "COMMAND", value_parser = CommandLine::split)]
    program: Vec<CommandLine>,
    /// One more program, and its arguments
    #[arg(last = true)]
    command: Vec<OsString>,
}

/// A program and its arguments.
#[derive(Clone)]
struct CommandLine(Vec<OsString>);

/// A program that is being timed, with what is known about it from all the rows so far.
pub struct TimedProgram {
    pub name: String,
    program: Program,
    rules: Rules,
    /// How often it has gone past the site's time limit.
    timeouts: usize,
    has_passed_once: bool,
    /// The failure to report: the first at a judge's size, or else the first of all.
    failure: Option<Failure>,
}

struct Failure {
    message: String,
    is_past_judges_size: bool,
}

/// One program's times on one row.
#[derive(Clone, Default)]
pub struct ProgramTimes {
    timing: Timing,
    /// Why the program is no longer run on this row, if it is not.
    stopped: Option<NoTime>,
}

/// How long one run of a program may take, where the site's time limit does not decide.
#[derive(Clone, Copy)]
pub struct Deadline {
    /// The most for one run, so that a program cannot use up the time of the other rows.
    pub for_one_run: Duration,
    /// When the whole benchmark must end.
    pub end: Instant,
}

impl CommandLine {
    fn split(line: &str) -> anyhow::Result<CommandLine> {
        // On Windows a backslash is part of a path, and escapes nothing.
        let line = if cfg!(windows) { &line.replace('\\', "\\\\") } else { line };
        let words = shell_words::split(line)?;
        anyhow::ensure!(!words.is_empty(), "expected a command, such as ./main");
        Ok(CommandLine(words.into_iter().map(OsString::from).collect()))
    }
}

impl ProgramOptions {
    /// How many programs the user gave.
    pub fn count(&self) -> usize {
        self.commands().count()
    }

    /// Our own processes and then the user's, or nothing if the user gave none.
    pub fn to_time(&self, rules: Rules) -> anyhow::Result<Vec<TimedProgram>> {
        if self.count() == 0 {
            return Ok(vec![]);
        }
        let mineral = std::env::current_exe().context("cannot find the `mineral` command")?;
        let mut commands = vec![];
        for (name, arguments) in OUR_PROGRAMS {
            let mut words = vec![OsString::from(&mineral)];
            words.extend(arguments.iter().map(OsString::from));
            commands.push((name.to_owned(), words));
        }
        commands.extend(self.commands().map(|words| (quoted_command(words), words.clone())));

        let mut programs = vec![];
        for (index, (name, words)) in commands.iter().enumerate() {
            // A name that comes again is numbered, so that no two columns have the same heading.
            let earlier = commands[..index].iter().filter(|(other, _)| other == name).count();
            let name =
                if earlier == 0 { name.clone() } else { format!("{name} ({})", earlier + 1) };
            programs.push(TimedProgram::new(name, words.clone(), rules)?);
        }
        Ok(programs)
    }

    fn commands(&self) -> impl Iterator<Item = &Vec<OsString>> {
        let all = self.program.iter().map(|line| &line.0).chain([&self.command]);
        all.filter(|words| !words.is_empty())
    }
}

impl ProgramTimes {
    /// The times that count. A failure voids them, but running out of time does not.
    pub fn timing(&self) -> Result<&Timing, NoTime> {
        if let Some(failure @ NoTime::Failed(_)) = self.stopped {
            return Err(failure);
        }
        if self.timing.inputs() == 0 {
            return Err(NoTime::OutOfTime);
        }
        Ok(&self.timing)
    }
}

impl TimedProgram {
    fn new(name: String, words: Vec<OsString>, rules: Rules) -> anyhow::Result<TimedProgram> {
        let program = Program::new("mineral bench".into(), words, rules, GivenLimits::default())?;
        Ok(TimedProgram {
            name,
            program,
            rules,
            timeouts: 0,
            has_passed_once: false,
            failure: None,
        })
    }

    /// Runs the program once on `case`, which is input number `input` of the row called `label`,
    /// and adds the result to `times`. It does nothing if the program has stopped on that row.
    pub fn time(
        &mut self,
        label: &str,
        input: usize,
        case: &Case,
        deadline: Deadline,
        times: &mut ProgramTimes,
    ) -> anyhow::Result<()> {
        if times.stopped.is_some() {
            return Ok(());
        }
        let Some(run) = self.run(case, deadline)? else {
            times.stopped = Some(NoTime::OutOfTime);
            return Ok(());
        };
        if run.passed() {
            times.timing.record(input, run.process.usage.charged.as_secs_f64());
            self.has_passed_once = true;
        } else {
            times.stopped = Some(NoTime::Failed(run.verdict));
            self.note_failure(&run, label, case);
        }
        Ok(())
    }

    /// Runs the program once. The result is `None` if the deadline stopped it, which is no verdict.
    ///
    /// Only input that a judge may send is held to the site's limits.
    fn run(&mut self, case: &Case, deadline: Deadline) -> anyhow::Result<Option<Run>> {
        let site = self.program.limits;
        let time_left = deadline.end.saturating_duration_since(Instant::now());
        let cutoff = deadline.for_one_run.min(time_left);
        let judge_may_send = Rules::P18500.check(&case.puzzle).is_ok();
        let limits = if judge_may_send {
            // Once a program has timed out twice, it is not worth waiting for the site's limit.
            Limits { clock: if self.timeouts < 2 { time_left } else { cutoff }, ..site }
        } else {
            Limits { time: time_left, clock: cutoff, memory: None }
        };

        let run = self.program.run(&case.puzzle.to_string(), &case.answer, limits)?;
        if run.verdict != Verdict::TimeLimit {
            return Ok(Some(run));
        }
        if !judge_may_send || run.process.usage.charged <= site.time {
            return Ok(None);
        }
        self.timeouts += 1;
        if self.timeouts > 1 {
            return Ok(Some(run));
        }
        // The first timeout may be noise, so it is excused if the same case then passes.
        match self.run(case, deadline)? {
            Some(again) if again.passed() => Ok(Some(again)),
            _ => Ok(Some(run)),
        }
    }

    /// Keeps this failure for the report, unless one that is as useful has been kept already.
    fn note_failure(&mut self, run: &Run, label: &str, case: &Case) {
        let is_past_judges_size = is_past_judges_size(&case.puzzle);
        let is_more_useful = |kept: &Failure| kept.is_past_judges_size && !is_past_judges_size;
        if !self.failure.as_ref().is_none_or(is_more_useful) {
            return;
        }
        let mut message = format!("{} gets {} on {label}", self.name, run.verdict);
        if let Some(how_it_ended) = ending::in_words(&run.process) {
            message += &format!(": it {how_it_ended}");
        }
        message += &format!(".\n{}", ending::excerpt(&run.process.errors, ERROR_LINES));
        if is_past_judges_size {
            message += &format!(
                "No judge sends more than {JUDGE_LIMIT} rows, columns or throws, so its arrays may \
                 only be too small."
            );
        } else {
            message += &format!("To look for the cause:\n    {}", self.command_to_find_cause(case));
        }
        self.failure = Some(Failure { message, is_past_judges_size });
    }

    fn command_to_find_cause(&self, case: &Case) -> String {
        let rules = self.rules;
        let program = quoted_command(&self.program.command);
        match &case.file {
            Some(file) => {
                format!("mineral judge --rules {rules} --tests={} -- {program}", quoted(file))
            }
            None => format!("mineral stress --rules {rules} -- {program}"),
        }
    }
}

fn is_past_judges_size(puzzle: &Puzzle) -> bool {
    let size = puzzle.cave().size();
    size.rows.max(size.cols).max(puzzle.throws().len()) > JUDGE_LIMIT
}

/// Prints one failure of each program that failed, and returns the command's exit status.
/// If none failed, it is an error for a program of the user's to have no time at all.
pub fn report_failures(programs: &[TimedProgram]) -> anyhow::Result<Status> {
    let failures: Vec<_> = programs.iter().filter_map(|program| program.failure.as_ref()).collect();
    for failure in &failures {
        terminal::remark(&failure.message);
    }
    if !failures.is_empty() {
        return Ok(Status::NegativeVerdict);
    }
    for program in programs.iter().skip(FIRST_USER_PROGRAM) {
        if !program.has_passed_once {
            bail!("the time ran out before any run of {} ended: raise --seconds", program.name);
        }
    }
    Ok(Status::Success)
}
