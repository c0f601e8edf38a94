//! `mineral bench`

mod chart;
mod figures;
mod inputs;
mod measure;
mod programs;
mod spreadsheet;
mod table;

use crate::files;
use crate::options::{self, rules_parser};
use crate::progress::Progress;
use crate::status::Status;
use crate::terminal::{self, counted};
use figures::Figures;
use inputs::{InputOptions, Source};
use measure::Share;
use mineral::Rules;
use programs::{Entrant, ProgramOptions};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use table::Table;

/// The engines' CPU time in a default run: in all, and at least for each generated workload.
const CPU_IN_ALL: Duration = Duration::from_secs(12);
const CPU_FOR_EACH: Duration = Duration::from_millis(500);
/// A default run may take this many times as long on the clock, so a busy machine does the same work.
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
        self.check_chart_file()?;
        let rules = self.rules.or(self.programs.any().then_some(Rules::P2933));
        let mut entrants = self.programs.entrants(rules.unwrap_or_default())?;
        let sources = self.inputs.sources(rules)?;

        let mut figures = Figures {
            programs: entrants.iter().map(|entrant| entrant.name.clone()).collect(),
            inputs: self.inputs.in_words(rules),
            by_size: self.inputs.has_several_sizes(),
            rows: vec![],
        };
        let table = Table::new(sources.iter().map(Source::label));
        let wants_table = !self.csv && !self.chart_is_printed();
        let mut printed = Ok(());
        self.time_each(sources, &mut entrants, started, |row| {
            if wants_table && printed.is_ok() {
                printed = terminal::print(table.line(&row, figures.rows.is_empty()));
            }
            figures.rows.push(row);
            // With a closed pipe the run goes on only if there is a chart or a verdict to come.
            printed.is_ok() || self.svg.is_some() || self.programs.any()
        })?;
        anyhow::ensure!(!figures.rows.is_empty(), "nothing could be timed");

        if let Some(path) = self.svg.as_ref().filter(|_| !self.chart_is_printed()) {
            let chart = chart::draw(&figures)?;
            files::create(path, |file| file.write_all(chart.as_bytes()))?;
        }
        let printed = printed.and_then(|()| self.print_rest(&figures, &table));
        let status = programs::conclude(&entrants, &figures.rows)?;
        status.if_pipe_closed(printed.map(|()| status))
    }

    fn chart_is_printed(&self) -> bool {
        self.svg.as_deref() == Some(Path::new("-"))
    }

    /// A chart that cannot be saved is better refused before the run than after it.
    fn check_chart_file(&self) -> anyhow::Result<()> {
        if self.chart_is_printed() {
            anyhow::ensure!(!self.csv, "--csv and `--svg -` cannot both have standard output");
        } else if let Some(path) = &self.svg {
            files::create(path, |_| Ok(()))?;
            std::fs::remove_file(path)?;
        }
        Ok(())
    }

    /// Hands over each row as it is timed, for as long as `take` wants more.
    fn time_each(
        &self,
        sources: Vec<Source>,
        entrants: &mut [Entrant],
        started: Instant,
        mut take: impl FnMut(figures::Row) -> bool,
    ) -> anyhow::Result<()> {
        let (bar, count) = (Progress::new("timing"), sources.len() as u32);
        let generated = if self.inputs.are_generated() { count } else { 0 };
        let cpu = self.seconds.unwrap_or(CPU_IN_ALL.max(CPU_FOR_EACH * generated));
        let users_programs = entrants.len().saturating_sub(1) as u32;
        let end = started + self.seconds.unwrap_or(cpu * PATIENCE * users_programs.max(1));

        for (done, source) in (0..).zip(sources) {
            let label = source.label();
            let show = || bar.show(f64::from(done) / f64::from(count), &label);
            // A little is kept back, so that the last row is not cut off.
            let clock = end.saturating_duration_since(Instant::now()).mul_f64(0.9) / (count - done);
            let share = Share { cpu: cpu / count, clock, end };
            let measured = measure::row(source, entrants, share, show)?;
            bar.clear();
            match measured {
                Ok(row) => {
                    if !take(row) {
                        break;
                    }
                }
                Err(measure::Untimed::NoInput(why)) => inputs::leave_out(&label, why),
                Err(measure::Untimed::NoTime) => {
                    let left = counted((count - done) as usize, "row");
                    terminal::warning(format_args!(
                        "the time ran out at {label}, with {left} left: raise --seconds"
                    ));
                    break;
                }
            }
        }
        Ok(())
    }

    fn print_rest(&self, figures: &Figures, table: &Table) -> anyhow::Result<()> {
        if self.csv {
            terminal::remark(figures.method_with(&[]));
            let csv = spreadsheet::csv(figures)?;
            terminal::write_plain(|out| out.write_all(&csv))
        } else if self.chart_is_printed() {
            let chart = chart::draw(figures)?;
            terminal::write_plain(|out| out.write_all(chart.as_bytes()))
        } else {
            terminal::print(table.foot(figures))
        }
    }
}
