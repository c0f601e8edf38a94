//! The results of a run, as the table, the CSV and the chart all show them.
//!
//! A *row* is one shape at one size, or one puzzle of the user's. It has a `Figure` for each
//! engine, timed in process, and one for each program, timed as a whole process. A figure's *ratio*
//! is its time over that of the first of its kind: the bitset engine, or the `mineral` command.

use crate::judging::Verdict;
use mineral::Size;
use mineral::internals::bench::{SOLVERS, Solver, Timing, geometric_mean};
use textwrap::core::display_width;

/// Among the programs, `mineral` is first, and `mineral --engine naive` is at this index.
pub const NAIVE_PROGRAM: usize = 1;
/// The user's own programs start at this index.
pub const FIRST_USER_PROGRAM: usize = 2;

pub struct Figures {
    /// The name of each program. There are none unless the user gave one.
    pub programs: Vec<String>,
    /// A sentence that describes the inputs, if they were generated.
    pub inputs: Option<String>,
    /// True if each shape has a row for each of several sizes.
    pub by_size: bool,
    pub rows: Vec<TimedRow>,
    /// A warning, if the time ran out before some rows were begun.
    pub cut_short: Option<String>,
}

/// The two ways in which something is timed. Each has its own table, and its own panel in a chart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    InProcess,
    WholeProcess,
}

pub struct TimedRow {
    /// The name of the shape or of the file.
    pub name: String,
    /// The name, followed by the size if there are several sizes.
    pub label: String,
    pub size: Size,
    pub throws: usize,
    /// True if the inputs were so few that the processor could learn their branches.
    pub repeated: bool,
    /// How many times each input was run.
    pub rounds: usize,
    /// A figure for each of `SOLVERS`.
    pub engines: Vec<Figure>,
    /// A figure for each of `Figures::programs`.
    pub programs: Vec<Figure>,
}

/// How one engine or program did on one row.
#[derive(Clone, Copy)]
pub struct Figure {
    /// The time for one input, or the reason that there is none.
    pub seconds: Result<f64, NoTime>,
    /// The first of a kind has no ratio.
    pub ratio: Option<f64>,
    /// How far the rounds differ in the ratio, as a fraction. For the first of a kind, it is how
    /// far they differ in the time.
    pub spread: Option<f64>,
    /// True if the time is scaled up from a part of the work.
    pub is_estimate: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NoTime {
    Failed(Verdict),
    /// The time for the whole run was used up first.
    OutOfTime,
    /// The inputs break a promise that the engine relies on, so it was not run.
    NotApplicable,
}

impl Kind {
    pub fn heading(self) -> &'static str {
        match self {
            Kind::InProcess => "in process",
            Kind::WholeProcess => "whole process",
        }
    }
}

impl Figures {
    /// The kinds that were timed.
    pub fn kinds(&self) -> &'static [Kind] {
        if self.programs.is_empty() {
            &[Kind::InProcess]
        } else {
            &[Kind::InProcess, Kind::WholeProcess]
        }
    }

    /// The names of the engines or of the programs, in the order of a row's figures.
    pub fn names(&self, kind: Kind) -> Vec<&str> {
        match kind {
            Kind::InProcess => SOLVERS.iter().map(|solver| solver.name).collect(),
            Kind::WholeProcess => self.programs.iter().map(String::as_str).collect(),
        }
    }

    /// A row of geometric means. There is none for a single row, or across several sizes.
    pub fn mean(&self) -> Option<TimedRow> {
        if self.rows.len() < 2 || self.by_size {
            return None;
        }
        let means = |kind| {
            let column = |index| self.rows.iter().map(move |row| row.figures(kind)[index]);
            (0..self.names(kind).len()).map(|index| Figure::mean(column(index))).collect()
        };
        Some(TimedRow {
            name: "geometric mean".into(),
            label: "geometric mean".into(),
            repeated: false,
            engines: means(Kind::InProcess),
            programs: means(Kind::WholeProcess),
            ..self.rows[0]
        })
    }
}

impl TimedRow {
    pub fn figures(&self, kind: Kind) -> &[Figure] {
        match kind {
            Kind::InProcess => &self.engines,
            Kind::WholeProcess => &self.programs,
        }
    }

    pub fn engine(&self, solver: Solver) -> Figure {
        self.engines[engine_index(solver)]
    }

    /// The mark that follows the label of a row whose inputs are `repeated`.
    pub fn repeated_mark(&self) -> &'static str {
        if self.repeated { "*" } else { "" }
    }
}

/// Where a solver's figure is among the engines of a row.
pub fn engine_index(solver: Solver) -> usize {
    SOLVERS.iter().position(|other| other.name == solver.name).expect("every solver is listed")
}

impl Figure {
    /// A figure for each timing of one kind, with its ratio to the first.
    pub fn compare(timings: &[Result<&Timing, NoTime>]) -> Vec<Figure> {
        let mut figures = vec![];
        for &timing in timings {
            let mut figure = Figure {
                seconds: timing.map(Timing::seconds),
                ratio: None,
                spread: None,
                is_estimate: timing.is_ok_and(|timing| timing.is_estimate),
            };
            if let (Ok(own), Ok(first)) = (timing, timings[0]) {
                if figures.is_empty() {
                    figure.spread = own.spread();
                } else {
                    figure.ratio = Some(own.seconds() / first.seconds());
                    figure.spread = own.spread_of_ratio(first);
                }
            }
            figures.push(figure);
        }
        figures
    }

    /// The geometric mean of a column, less the rows that its engine does not apply to. If any
    /// other row has no time then neither has the mean, since the rest would flatter it.
    fn mean(column: impl Iterator<Item = Figure>) -> Figure {
        let column: Vec<_> =
            column.filter(|figure| figure.seconds != Err(NoTime::NotApplicable)).collect();
        if column.is_empty() {
            let seconds = Err(NoTime::NotApplicable);
            return Figure { seconds, ratio: None, spread: None, is_estimate: false };
        }
        let times: Result<Vec<_>, _> = column.iter().map(|figure| figure.seconds).collect();
        let ratios: Option<Vec<_>> = column.iter().map(|figure| figure.ratio).collect();
        Figure {
            seconds: times.map(|times| geometric_mean(times.into_iter())),
            ratio: ratios.map(|ratios| geometric_mean(ratios.into_iter())),
            spread: None,
            is_estimate: column.iter().any(|figure| figure.is_estimate),
        }
    }

    /// The time, as in `~1.50 ms`, or the verdict or mark that stands in its place.
    pub fn time_text(self) -> String {
        match self.seconds {
            Ok(seconds) => format!("{}{}", self.estimate_mark(), duration(seconds)),
            Err(NoTime::Failed(verdict)) => verdict.to_string(),
            Err(NoTime::OutOfTime) => "-".into(),
            Err(NoTime::NotApplicable) => "n/a".into(),
        }
    }

    /// The ratio, as in `2.5x` or `~120x`. The text is empty if there is no ratio.
    pub fn ratio_text(self) -> String {
        let Some(ratio) = self.ratio else { return String::new() };
        let decimals = if ratio < 9.95 { 1 } else { 0 };
        format!("{}{ratio:.decimals$}x", self.estimate_mark())
    }

    /// The spread of the ratio, as in `±3%`. The text is empty if either is missing.
    pub fn spread_text(self) -> String {
        match (self.ratio, self.spread) {
            (Some(_), Some(spread)) => format!("±{:.0}%", spread * 100.0),
            _ => String::new(),
        }
    }

    fn estimate_mark(self) -> &'static str {
        if self.is_estimate { "~" } else { "" }
    }
}

/// A time with three digits and a unit. Each bound is where rounding would add a fourth digit.
pub fn duration(seconds: f64) -> String {
    let (value, unit) = match seconds {
        ..0.999_5e-6 => (seconds * 1e9, "ns"),
        ..0.999_5e-3 => (seconds * 1e6, "µs"),
        ..0.999_5 => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    };
    let decimals = match value {
        ..9.995 => 2,
        ..99.95 => 1,
        _ => 0,
    };
    format!("{value:.decimals$} {unit}")
}

/// The name, cut to at most `width` columns. The end is kept, since it tells most about a path.
pub fn shortened(name: &str, width: usize) -> String {
    const ELLIPSIS: &str = "...";
    if display_width(name) <= width {
        return name.into();
    }
    let mut endings = name.char_indices().map(|(start, _)| &name[start..]);
    let ending = endings.find(|ending| ELLIPSIS.len() + display_width(ending) <= width);
    format!("{ELLIPSIS}{}", ending.unwrap_or_default())
}

#[cfg(test)]
impl Figures {
    /// Two rows that have every mark between them. The first row has the given name.
    pub fn example(name: &str) -> Figures {
        let timing = |seconds: f64| {
            let mut timing = Timing::default();
            timing.record(0, seconds);
            timing.record(0, seconds + 2e-7);
            timing.is_estimate = seconds > 100.0;
            timing
        };
        let compare = |times: [Result<f64, NoTime>; 3]| {
            let timings = times.map(|time| time.map(timing));
            Figure::compare(&timings.each_ref().map(|timing| timing.as_ref().map_err(|why| *why)))
        };
        let row = |name: &str, side, engines, programs| TimedRow {
            name: name.into(),
            label: name.into(),
            size: Size { rows: side, cols: side },
            throws: side,
            repeated: side > 100,
            rounds: 2,
            engines: compare(engines),
            programs: compare(programs),
        };
        let wrong = Err(NoTime::Failed(Verdict::WrongAnswer));
        let slow_engines = [Ok(0.01), Err(NoTime::NotApplicable), Ok(400.0)];
        let rows = vec![
            row(name, 5000, slow_engines, [Ok(0.02), Err(NoTime::OutOfTime), Ok(2.0)]),
            row("maze", 3, [Ok(1e-6), Ok(2e-6), Ok(4e-6)], [Ok(0.001), Ok(0.003), wrong]),
        ];
        let programs = ["mineral", "naive", "@home/main"].map(String::from).into();
        Figures { programs, inputs: None, by_size: false, rows, cut_short: None }
    }
}
