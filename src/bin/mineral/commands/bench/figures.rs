//! What was measured, for the table, the CSV and the chart.

use crate::judging::Verdict;
use mineral::Size;
use mineral::bench::{Median, Times, geometric_mean};
use textwrap::core::display_width;

pub const MEAN: &str = "geometric mean";
pub const SPREAD: &str = "Each time is a median, and ± is half the gap between the quartiles.";
pub const ESTIMATE: &str = "~ is an estimate, from what the naive engine had time for.";

pub struct Figures {
    /// The name of each of a row's processes.
    pub programs: Vec<String>,
    /// A sentence on what was generated.
    pub inputs: Option<String>,
    /// Each shape has a row for each of several sizes.
    pub by_size: bool,
    pub rows: Vec<Row>,
}

pub struct Row {
    /// The shape or the file.
    pub name: String,
    /// The name, and the size if there are several.
    pub label: String,
    pub size: Size,
    pub throws: usize,
    pub times: Times,
    /// The inputs were so few that the processor could learn their branches.
    pub repeated: bool,
    pub processes: Vec<Cell>,
}

/// How a program did on a row.
#[derive(Clone, Copy)]
pub enum Cell {
    Seconds(Median),
    Failed(Verdict),
    Unfinished,
}

impl Cell {
    pub fn seconds(self) -> Option<f64> {
        if let Cell::Seconds(median) = self { Some(median.value) } else { None }
    }

    pub fn failure(self) -> Option<Verdict> {
        if let Cell::Failed(verdict) = self { Some(verdict) } else { None }
    }
}

impl Row {
    pub fn is_past_judges(&self) -> bool {
        self.size.rows.max(self.size.cols).max(self.throws) > 100
    }
}

impl Figures {
    /// The geometric mean of each column, where there is a point in one.
    pub fn mean(&self) -> Option<(Times, Vec<Cell>)> {
        if self.by_size || self.rows.len() < 2 {
            return None;
        }
        let rows = || self.rows.iter();
        let times = Times {
            naive: geometric_mean(rows().map(|row| row.times.naive)),
            bitset: geometric_mean(rows().map(|row| row.times.bitset)),
            spread: None,
            estimated: self.has_estimate(),
        };
        let process = |index: usize| {
            let all: Option<Vec<_>> = rows().map(|row| row.processes[index].seconds()).collect();
            all.map_or(Cell::Unfinished, |all| {
                Cell::Seconds(Median { value: geometric_mean(all.into_iter()), spread: None })
            })
        };
        Some((times, (0..self.programs.len()).map(process).collect()))
    }

    pub fn has_estimate(&self) -> bool {
        self.rows.iter().any(|row| row.times.estimated)
    }

    /// What a figure must be published with, and then the notes that apply: a sentence to a line.
    pub fn method_with(&self, notes: &[(bool, &str)]) -> String {
        let build = if cfg!(debug_assertions) { ", in a debug build" } else { "" };
        let in_process = format!(
            "In process: CPU time for one input, text to text, on the {} path{build}.",
            mineral::instructions()
        );
        let whole = "Whole process: time from start to exit, less any wait for a core.";
        let mut lines = Vec::from_iter(self.inputs.as_deref());
        lines.push(&in_process);
        lines.extend((!self.programs.is_empty()).then_some(whole));
        lines.extend(notes.iter().filter_map(|&(applies, note)| applies.then_some(note)));
        lines.join("\n")
    }
}

/// Three digits and a unit.
pub fn duration(seconds: f64) -> String {
    let (value, unit) = in_unit(seconds);
    format!("{value:.0$} {unit}", usize::from(value < 99.95) + usize::from(value < 9.995))
}

pub fn in_unit(seconds: f64) -> (f64, &'static str) {
    match seconds {
        ..0.999_5e-6 => (seconds * 1e9, "ns"),
        ..0.999_5e-3 => (seconds * 1e6, "µs"),
        ..0.999_5 => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    }
}

/// The naive engine's time, with the mark of an estimate.
pub fn naive_time(times: Times) -> String {
    format!("{}{}", about(times), duration(times.naive))
}

pub fn speed_up(times: Times) -> String {
    format!("{}{:.2$}x", about(times), times.speed_up(), usize::from(times.speed_up() < 9.95))
}

fn about(times: Times) -> &'static str {
    if times.estimated { "~" } else { "" }
}

pub fn spread(spread: Option<f64>) -> String {
    spread.map_or(String::new(), |spread| format!("±{:.0}%", spread * 100.0))
}

/// As much of a name as fits in so many columns. The end of a path or a command tells most.
pub fn shortened(name: &str, columns: usize) -> String {
    if display_width(name) <= columns {
        return name.into();
    }
    let mut ends = name.char_indices().map(|(at, _)| &name[at..]);
    format!("...{}", ends.find(|end| display_width(end) + 3 <= columns).unwrap_or_default())
}

#[cfg(test)]
impl Figures {
    /// Two rows that have every mark between them, the first under the given name.
    pub fn example(name: &str) -> Figures {
        let timed = |value| Cell::Seconds(Median { value, spread: Some(0.1) });
        let row = |name: &str, side, times: Times, yours| Row {
            name: name.into(),
            label: name.into(),
            size: Size { rows: side, cols: side },
            throws: side,
            times,
            repeated: times.estimated,
            processes: vec![timed(0.0015), yours],
        };
        let slow = Times { naive: 400.0, bitset: 0.01, spread: None, estimated: true };
        let quick = Times { naive: 4e-6, bitset: 1e-6, spread: Some(0.03), estimated: false };
        Figures {
            programs: vec!["mineral".into(), "@home/main".into()],
            inputs: None,
            by_size: false,
            rows: vec![
                row(name, 5000, slow, timed(2.0)),
                row("maze", 3, quick, Cell::Failed(Verdict::WrongAnswer)),
            ],
        }
    }
}
