//! What was measured, for the table, the CSV and the chart.

use super::rounds::FEWEST_ROUNDS;
use crate::judging::Verdict;
use mineral::Size;
use mineral::internals::bench::{Timing, geometric_mean};
use std::ops::Range;
use textwrap::core::display_width;

/// An entrant is an index into a row's entries. The processes follow these two, `mineral` first.
pub const BITSET: usize = 0;
pub const NAIVE: usize = 1;
pub const MINERAL: usize = 2;

/// A run is noisy if the speed-up has a greater spread than this in most rows.
const STEADY: f64 = 0.1;

pub struct Figures {
    /// The name of each process.
    pub programs: Vec<String>,
    /// A sentence on what was generated.
    pub inputs: Option<String>,
    /// Each shape has a row for each of several sizes.
    pub by_size: bool,
    pub rows: Vec<TimedRow>,
}

pub struct TimedRow {
    /// The shape or the file.
    pub name: String,
    /// The name, and the size if there are several.
    pub label: String,
    pub size: Size,
    pub throws: usize,
    /// The inputs were so few that the processor could learn their branches.
    pub repeated: bool,
    pub entries: Vec<Entry>,
}

/// How an entrant did on a row.
#[derive(Clone, Default)]
pub struct Entry {
    pub timing: Timing,
    pub stop: Option<Halt>,
}

#[derive(Clone, Copy)]
pub enum Halt {
    Failed(Verdict),
    OutOfTime,
}

impl From<Timing> for Entry {
    fn from(timing: Timing) -> Entry {
        Entry { timing, stop: None }
    }
}

impl Entry {
    pub fn failure(&self) -> Option<Verdict> {
        if let Some(Halt::Failed(verdict)) = self.stop { Some(verdict) } else { None }
    }

    pub fn seconds(&self) -> Option<f64> {
        (self.failure().is_none() && self.timing.inputs() > 0).then(|| self.timing.seconds())
    }
}

impl TimedRow {
    /// How many times as long an entrant takes as the first of its kind, and the spread of that.
    /// The first itself has no ratio, and the spread of its own time.
    pub fn ratio(&self, entrant: usize) -> (Option<f64>, Option<f64>) {
        let first = if entrant < MINERAL { BITSET } else { MINERAL };
        let (own, base) = (&self.entries[entrant], &self.entries[first]);
        match own.seconds().zip(base.seconds()) {
            None => (None, None),
            Some(_) if entrant == first => (None, own.timing.spread(None)),
            Some((a, b)) => (Some(a / b), own.timing.spread(Some(&base.timing))),
        }
    }

    /// An entrant's time or verdict, its ratio and its spread.
    pub fn in_words(&self, entrant: usize) -> [String; 3] {
        let (entry, (ratio, spread)) = (&self.entries[entrant], self.ratio(entrant));
        let about = if entry.timing.is_estimate { "~" } else { "" };
        let time = entry.seconds().map(|seconds| format!("{about}{}", duration(seconds)));
        let ratio = ratio.map(|ratio| format!("{about}{ratio:.0$}x", usize::from(ratio < 9.95)));
        [
            time.or(entry.failure().map(|verdict| verdict.to_string())).unwrap_or("-".into()),
            ratio.unwrap_or_default(),
            spread.map_or(String::new(), |spread| format!("±{:.0}%", spread * 100.0)),
        ]
    }
}

impl Figures {
    /// The engines, and the processes if there are any.
    pub fn kinds(&self) -> Vec<(&'static str, Range<usize>)> {
        let processes = MINERAL..MINERAL + self.programs.len();
        let kinds = [("in process", BITSET..MINERAL), ("whole process", processes)];
        kinds.into_iter().filter(|(_, entrants)| !entrants.is_empty()).collect()
    }

    /// The geometric mean of each entrant that has a time in every row, if there is a point in one.
    pub fn mean(&self) -> Option<TimedRow> {
        let entry = |entrant: usize| {
            let (mut mean, all) =
                (Timing::default(), self.rows.iter().map(|row| &row.entries[entrant]));
            mean.is_estimate = all.clone().any(|entry| entry.timing.is_estimate);
            if let Some(times) = all.map(Entry::seconds).collect::<Option<Vec<_>>>() {
                mean.record(0, geometric_mean(times.into_iter()));
            }
            Entry::from(mean)
        };
        let ([first, _, ..], false) = (&self.rows[..], self.by_size) else { return None };
        let entries = (0..first.entries.len()).map(entry).collect();
        let label = "geometric mean".to_owned();
        Some(TimedRow { name: label.clone(), label, repeated: false, entries, ..*first })
    }

    /// Why the figures cannot be trusted, if they cannot.
    pub fn doubt(&self) -> Option<&'static str> {
        let is_short =
            |row: &TimedRow| row.entries[BITSET].timing.rounds() < FEWEST_ROUNDS as usize;
        let noisy = self.rows.iter().filter(|row| row.ratio(NAIVE).1 > Some(STEADY));
        if self.rows.iter().any(is_short) {
            Some("the run was too short for its figures to be trusted: raise --seconds")
        } else {
            (2 * noisy.count() > self.rows.len()).then_some(
                "the machine was too noisy for the figures to be trusted: raise --seconds",
            )
        }
    }

    /// What a figure must be published with, and then the notes that apply: a sentence to a line.
    pub fn method_with(&self, notes: &[(bool, &str)]) -> String {
        let (version, path) =
            (env!("CARGO_PKG_VERSION"), mineral::internals::engine::instructions());
        let build = if cfg!(debug_assertions) { ", in a debug build" } else { "" };
        let processor = crate::subprocess::processor().unwrap_or(std::env::consts::ARCH.into());
        let machine = format!("mineral {version} on the {path} path{build}. {}.", processor.trim());
        let has_estimate = self.rows.iter().any(|row| row.entries[NAIVE].timing.is_estimate);
        let method = [
            (true, machine.as_str()),
            (true, "In process: CPU time for one input, text to text."),
            (!self.programs.is_empty(), "Whole process: start to exit, less any wait for a core."),
            (true, "Each input counts with its least time. ± is how far the rounds differ."),
            (has_estimate, "~ is an estimate, from what the naive engine had time for."),
        ];
        let lines =
            method.iter().chain(notes).filter_map(|&(applies, line)| applies.then_some(line));
        Vec::from_iter(self.inputs.as_deref().into_iter().chain(lines)).join("\n")
    }
}

/// Three digits and a unit.
pub fn duration(seconds: f64) -> String {
    let (value, unit) = match seconds {
        ..0.999_5e-6 => (seconds * 1e9, "ns"),
        ..0.999_5e-3 => (seconds * 1e6, "µs"),
        ..0.999_5 => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    };
    format!("{value:.0$} {unit}", usize::from(value < 99.95) + usize::from(value < 9.995))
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
        let row = |name: &str, side, times: [f64; 5]| {
            let mut entries = vec![Entry::default(); 5];
            for (entry, seconds) in entries.iter_mut().zip(times) {
                [seconds, seconds + 2e-7].into_iter().for_each(|time| entry.timing.record(0, time));
            }
            let (size, label) = (Size { rows: side, cols: side }, name.to_owned());
            TimedRow { name: name.into(), label, size, throws: side, repeated: side > 100, entries }
        };
        let mut slow = row(name, 5000, [0.01, 400.0, 0.02, 1.0, 2.0]);
        (slow.entries[NAIVE].timing.is_estimate, slow.entries[3]) = (true, Entry::default());
        let mut quick = row("maze", 3, [1e-6, 4e-6, 0.001, 0.003, 1.0]);
        quick.entries[4].stop = Some(Halt::Failed(Verdict::WrongAnswer));
        let programs = ["mineral", "naive", "@home/main"].map(String::from).into();
        Figures { programs, inputs: None, by_size: false, rows: vec![slow, quick] }
    }
}

#[test]
fn a_short_run_and_a_noisy_one_are_doubted() {
    let mut figures = Figures::example("solid");
    for (wanted, noise) in [(Some("short"), 1.0), (None, 9.0), (Some("noisy"), 1.0)] {
        assert_eq!(
            figures.doubt().map(|doubt| doubt.contains(wanted.unwrap())),
            wanted.map(|_| true)
        );
        for entries in figures.rows.iter_mut().map(|row| &mut row.entries) {
            for (entrant, factor) in [(BITSET, 1.0), (NAIVE, noise)] {
                let timing = &mut entries[entrant].timing;
                timing.record(0, timing.seconds() * factor);
            }
        }
    }
}
