//! `mineral bench`: times the engines, and any programs of the user's, on the same inputs.
//!
//! `inputs` chooses what to time, and `rounds` times it, with the help of `programs`. The result is
//! a `Figures`, which `table`, `spreadsheet` and `chart` each show in their own way.

mod chart;
mod figures;
mod inputs;
mod notes;
mod programs;
mod rounds;
mod spreadsheet;
mod table;

use crate::files;
use crate::options::{self, rules_parser};
use crate::status::Status;
use crate::terminal;
use figures::Figures;
use inputs::InputOptions;
use mineral::Rules;
use programs::ProgramOptions;
use rounds::Schedule;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

/// How long a run takes by default, on a quiet machine and with no program.
const USUAL_TIME: Duration = Duration::from_secs(12);
/// A run with many generated rows takes at least this long for each.
const USUAL_TIME_FOR_A_ROW: Duration = Duration::from_millis(500);
/// A run may take this many times the usual time on a busy machine, and as much for each program.
const MOST_OVER_USUAL: u32 = 5;

const EXAMPLES: &str = "\
Examples:
  mineral bench --shape maze,porous --size 10,30,100,300,1000 --svg chart.svg
  mineral bench --program ./main --program \"python3 main.py\" --csv > times.csv
  mineral bench tests/ -- java Main";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    inputs: InputOptions,
    /// What the inputs promise, size aside [default: 2933 with a program, or else 18500 where the
    /// shape allows]
    #[arg(long, value_parser = rules_parser())]
    rules: Option<Rules>,
    /// The most time for the whole run [default: about 12, or 60 for each program]
    #[arg(long, value_name = "S", value_parser = options::seconds)]
    seconds: Option<Duration>,
    /// Print CSV in place of the table
    #[arg(long)]
    csv: bool,
    /// Also draw a chart: bars by shape, or lines if there are several sizes
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    programs: ProgramOptions,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let started = Instant::now();
        let chart_file = self.chart_file()?;
        let rules = self.rules();
        let mut programs = self.programs.to_time(rules.unwrap_or_default())?;
        let sources = self.inputs.sources(rules)?;

        let schedule = self.schedule(started, sources.len());
        let (rows, cut_short) = rounds::run(sources, &mut programs, schedule)?;
        if rows.is_empty() {
            if let Some(warning) = cut_short {
                terminal::warning(warning);
            }
            anyhow::bail!("nothing could be timed");
        }
        let figures = Figures {
            programs: programs.iter().map(|program| program.name.clone()).collect(),
            inputs: self.inputs.in_words(rules),
            by_size: self.inputs.has_several_sizes(),
            rows,
            cut_short,
        };

        if let Some(path) = chart_file {
            let chart = chart::draw(&figures)?;
            files::create(path, |file| file.write_all(chart.as_bytes()))?;
        }
        let printed = if self.csv {
            terminal::remark(notes::method(&figures).join("\n"));
            let csv = spreadsheet::csv(&figures)?;
            terminal::write_plain(|out| out.write_all(&csv))
        } else if self.svg.is_some() && chart_file.is_none() {
            let chart = chart::draw(&figures)?;
            terminal::write_plain(|out| out.write_all(chart.as_bytes()))
        } else {
            terminal::print(table::text(&figures))
        };
        for warning in notes::warnings(&figures) {
            terminal::warning(warning);
        }
        let status = programs::report_failures(&programs)?;
        status.or_if_pipe_closed(printed.map(|()| status))
    }

    /// A user's program may have been written for either problem, so it gets the easier rules
    /// unless others are asked for. `None` leaves the choice to each input.
    fn rules(&self) -> Option<Rules> {
        if self.rules.is_none() && self.programs.count() > 0 {
            return Some(Rules::P2933);
        }
        self.rules
    }

    fn schedule(&self, started: Instant, rows: usize) -> Schedule {
        if let Some(seconds) = self.seconds {
            return Schedule { started, usual: seconds, most: seconds };
        }
        let generated_rows = if self.inputs.are_generated() { rows as u32 } else { 0 };
        let usual = USUAL_TIME.max(USUAL_TIME_FOR_A_ROW * generated_rows);
        let programs = self.programs.count() as u32;
        let most = usual * MOST_OVER_USUAL * programs.max(1);
        Schedule { started, usual: if programs == 0 { usual } else { most }, most }
    }

    /// The file to save the chart in, unless there is no chart or it goes to standard output.
    ///
    /// The file is created and removed again here, so that a bad path is refused before the run.
    fn chart_file(&self) -> anyhow::Result<Option<&Path>> {
        let Some(path) = self.svg.as_deref() else { return Ok(None) };
        if path == Path::new("-") {
            anyhow::ensure!(!self.csv, "--csv and `--svg -` cannot both have standard output");
            return Ok(None);
        }
        files::create(path, |_| Ok(()))?;
        std::fs::remove_file(path)?;
        Ok(Some(path))
    }
}
