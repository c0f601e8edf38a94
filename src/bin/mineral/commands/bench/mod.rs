//! `mineral bench`

mod chart;
mod figures;
mod inputs;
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

/// What a default run takes: in all, and at least for each generated row.
const USUAL: Duration = Duration::from_secs(12);
const USUAL_FOR_A_ROW: Duration = Duration::from_millis(500);
/// It may take this many times as long on a busy machine, and for each program.
const PATIENCE: u32 = 5;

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
        let programs = self.programs.commands().count() as u32;
        let rules = self.rules.or((programs > 0).then_some(Rules::P2933));
        let mut entrants = self.programs.entrants(rules.unwrap_or_default())?;
        let sources = self.inputs.sources(rules)?;

        let generated = if self.inputs.are_generated() { sources.len() as u32 } else { 0 };
        let quiet = USUAL.max(USUAL_FOR_A_ROW * generated);
        let most = self.seconds.unwrap_or(quiet * PATIENCE * programs.max(1));
        let usual = if self.seconds.is_none() && programs == 0 { quiet } else { most };
        let figures = Figures {
            programs: entrants.iter().map(|entrant| entrant.name.clone()).collect(),
            inputs: self.inputs.in_words(rules),
            by_size: self.inputs.has_several_sizes(),
            rows: rounds::run(sources, &mut entrants, Schedule { started, usual, most })?,
        };
        anyhow::ensure!(!figures.rows.is_empty(), "nothing could be timed");

        if let Some(path) = chart_file {
            let chart = chart::draw(&figures)?;
            files::create(path, |file| file.write_all(chart.as_bytes()))?;
        }
        let printed = if self.csv {
            terminal::remark(figures.method_with(&[]));
            let csv = spreadsheet::csv(&figures)?;
            terminal::write_plain(|out| out.write_all(&csv))
        } else if self.svg.is_some() && chart_file.is_none() {
            let chart = chart::draw(&figures)?;
            terminal::write_plain(|out| out.write_all(chart.as_bytes()))
        } else {
            terminal::print(table::text(&figures))
        };
        figures.doubt().into_iter().for_each(terminal::warning);
        let status = programs::conclude(&entrants)?;
        status.if_pipe_closed(printed.map(|()| status))
    }

    /// A chart that cannot be saved is better refused before the run than after it.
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
