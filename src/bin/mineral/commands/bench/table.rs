//! The table that `mineral bench` prints, a row at a time.

use crate::terminal::{self, BAD};
use crate::trial::Verdict;
use mineral::bench::{Times, geometric_mean};

const MEAN: &str = "geometric mean";
/// With all five columns, this fills 80.
const WIDEST_NAME: usize = 23;

#[derive(Clone, Copy)]
pub enum Cell {
    Seconds(f64),
    Failed(Verdict),
    Unfinished,
}

pub struct Row {
    pub name: String,
    pub times: Times,
    pub repeated: bool,
    /// `mineral` and the user's program, as whole processes.
    pub processes: Option<[Cell; 2]>,
}

impl Row {
    pub fn has_failure(&self) -> bool {
        self.processes.iter().flatten().any(|cell| matches!(cell, Cell::Failed(_)))
    }
}

pub struct Table {
    width: usize,
    processes: bool,
    rows: Vec<Row>,
}

impl Table {
    pub fn new<'a>(names: impl Iterator<Item = &'a str>, processes: bool) -> Table {
        let widest = if processes { WIDEST_NAME } else { WIDEST_NAME + 22 };
        let width = names.map(|name| name.chars().count()).fold(MEAN.len(), usize::max).min(widest);
        Table { width, processes, rows: vec![] }
    }

    pub fn rows(&self) -> usize {
        self.rows.len()
    }

    /// The row's line, under the headings if it is the first.
    pub fn add(&mut self, row: Row) -> String {
        let (width, mut text) = (self.width, String::new());
        if self.rows.is_empty() {
            if self.processes {
                text += &format!(
                    "{:width$}  {:-^31}  {:-^20}\n",
                    "", " in process ", " whole process "
                );
            }
            let titles = ["naive", "bitset", "speed-up", "mineral", "yours"];
            let titles = titles.iter().take(if self.processes { 5 } else { 3 });
            text += &format!(
                "{:width$}{}\n",
                "",
                titles.map(|title| format!("{title:>11}")).collect::<String>()
            );
        }
        text += &self.line(&row);
        self.rows.push(row);
        text
    }

    /// The mean of several rows, and what the marks stand for.
    pub fn foot(&self) -> String {
        let rows = || self.rows.iter();
        let mut text = String::new();
        if self.rows.len() > 1 {
            let times = Times {
                naive: geometric_mean(rows().map(|row| row.times.naive)),
                bitset: geometric_mean(rows().map(|row| row.times.bitset)),
                estimated: rows().any(|row| row.times.estimated),
            };
            let process = |side: usize| {
                let seconds = rows().map(|row| match row.processes?[side] {
                    Cell::Seconds(seconds) => Some(seconds),
                    _ => None,
                });
                let all: Option<Vec<_>> = seconds.collect();
                all.map_or(Cell::Unfinished, |all| Cell::Seconds(geometric_mean(all.into_iter())))
            };
            let processes = self.processes.then(|| [0, 1].map(process));
            text += &self.line(&Row { name: MEAN.into(), times, repeated: false, processes });
        }
        let unfinished =
            |row: &Row| row.processes.iter().flatten().any(|cell| matches!(cell, Cell::Unfinished));
        let notes = [
            (
                rows().any(|row| row.times.estimated),
                "~ is an estimate, scaled from the throws that the naive engine had time for.",
            ),
            (
                rows().any(|row| row.repeated),
                "repeated: the processor learns the branches of an input that it sees again and again, so a first solve is slower.",
            ),
            (rows().any(unfinished), "- marks a run that the time ran out for: raise --seconds."),
            (
                rows().any(Row::has_failure),
                "To see why a program fails, give it to `mineral stress --rules 18500`. The shape `rain` and larger caves need --rules free.",
            ),
        ];
        let notes: Vec<_> = notes.iter().filter(|note| note.0).map(|note| note.1).collect();
        text + if notes.is_empty() { "" } else { "\n" } + &terminal::wrapped(&notes.join("\n"))
    }

    fn line(&self, Row { name, times, repeated, processes }: &Row) -> String {
        // The end of a path tells most.
        let name = match name.chars().count().checked_sub(self.width + 1) {
            Some(over) => ['…'].into_iter().chain(name.chars().skip(over + 2)).collect(),
            None => name.clone(),
        };
        let (about, speed_up) = (if times.estimated { "~" } else { "" }, times.speed_up());
        let speed_up = format!("{about}{speed_up:.0$}x", usize::from(speed_up < 9.95));
        let (naive, bitset) = (about.to_owned() + &duration(times.naive), duration(times.bitset));
        let mut line = format!("{name:0$}{naive:>11}{bitset:>11}{speed_up:>11}", self.width);
        line.extend(processes.iter().flatten().map(|cell| match *cell {
            Cell::Seconds(seconds) => format!("{:>11}", duration(seconds)),
            Cell::Failed(verdict) => format!("{BAD}{verdict:>11}{BAD:#}"),
            Cell::Unfinished => format!("{:>11}", "-"),
        }));
        let fits = self.width + if self.processes { 55 } else { 33 } + "  repeated".len() <= 80;
        line + match (repeated, fits) {
            (false, _) => "\n",
            (true, true) => "  repeated\n",
            (true, false) => "\n  repeated\n",
        }
    }
}

/// Three digits and a unit.
fn duration(seconds: f64) -> String {
    let (value, unit) = match seconds {
        ..0.000_999_5 => (seconds * 1e6, "µs"),
        ..0.9995 => (seconds * 1e3, "ms"),
        _ => (seconds, "s"),
    };
    format!("{value:.0$} {unit}", usize::from(value < 99.95) + usize::from(value < 9.995))
}

#[test]
fn rows_fit_80_columns_and_their_marks_are_explained() {
    let long = "a/long/path/to/a/folder/of/tests/cave.txt";
    let mut table = Table::new([long, "maze"].into_iter(), true);
    let mut row = |name: &str, naive, bitset, marked, yours| {
        let times = Times { naive, bitset, estimated: marked };
        table.add(Row {
            name: name.into(),
            times,
            repeated: marked,
            processes: Some([Cell::Seconds(0.0015), yours]),
        })
    };
    let text = row(long, 400.0, 0.01, true, Cell::Seconds(2.0))
        + &row("maze", 4e-6, 1e-6, false, Cell::Failed(Verdict::WrongAnswer));
    let text = anstream::adapter::strip_str(&(text + &table.foot())).to_string();
    let expected = "\
…lder/of/tests/cave.txt     ~400 s    10.0 ms    ~40000x    1.50 ms     2.00 s
  repeated
maze                       4.00 µs    1.00 µs       4.0x    1.50 ms         WA
geometric mean            ~40.0 ms     100 µs      ~400x    1.50 ms          -

~ is an estimate";
    assert!(text.contains(expected) && text.contains("repeated: "), "{text}");
    assert!(text.lines().all(|line| line.chars().count() <= 80));
}
