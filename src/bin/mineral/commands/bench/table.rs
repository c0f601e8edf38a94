//! The tables that `mineral bench` prints: the engines' a row at a time, and then the programs'.

use super::figures::{
    Cell, ESTIMATE, Figures, MEAN, Row, SPREAD, duration, naive_time, shortened, speed_up, spread,
};
use crate::terminal::{self, BAD};
use mineral::bench::Times;
use textwrap::core::display_width;

/// With the engines' columns, this fills 80.
const WIDEST_LABEL: usize = 31;
const WIDEST_PROGRAM: usize = 24;
const TIME: usize = 11;
const PERCENT: usize = 6;

pub struct Table {
    label_width: usize,
}

impl Table {
    pub fn new(labels: impl Iterator<Item = String>) -> Table {
        let widest = labels.map(|label| display_width(&label)).fold(MEAN.len(), usize::max);
        Table { label_width: widest.min(WIDEST_LABEL) }
    }

    pub fn line(&self, row: &Row, with_headings: bool) -> String {
        let headings = ["naive", "bitset", "speed-up"].map(|title| format!("{title:>TIME$}"));
        let headings = with_headings.then(|| self.labelled("in process", &headings.concat()));
        let repeated = if row.repeated { "  repeated" } else { "" };
        headings.unwrap_or_default() + &self.labelled(&row.label, &(engines(row.times) + repeated))
    }

    /// The mean, the programs, and what the figures and marks stand for.
    pub fn foot(&self, figures: &Figures) -> String {
        let (mean, mut text) = (figures.mean(), String::new());
        if let Some((times, _)) = mean {
            text += &self.labelled(MEAN, &engines(times));
        }
        if !figures.programs.is_empty() {
            let names = figures.programs.iter().map(|name| shortened(name, WIDEST_PROGRAM));
            let headings: Vec<_> = names.map(|name| heading(&name)).collect();
            let cells = |cells: &[Cell]| -> String {
                cells.iter().zip(&headings).map(|(&cell, heading)| process(cell, heading)).collect()
            };
            text = text + "\n" + &self.labelled("whole process", &headings.concat());
            for row in &figures.rows {
                text += &self.labelled(&row.label, &cells(&row.processes));
            }
            text.extend(mean.map(|(_, means)| self.labelled(MEAN, &cells(&means))));
        }
        text + "\n" + &terminal::wrapped(&notes(figures))
    }

    fn labelled(&self, label: &str, cells: &str) -> String {
        let label = shortened(label, self.label_width);
        let padding = " ".repeat(self.label_width - display_width(&label));
        format!("{label}{padding}{}\n", cells.trim_end())
    }
}

fn engines(times: Times) -> String {
    let (naive, bitset) = (naive_time(times), duration(times.bitset));
    let (speed_up, spread) = (speed_up(times), spread(times.spread));
    format!("{naive:>TIME$}{bitset:>TIME$}{speed_up:>TIME$}{spread:>PERCENT$}")
}

fn heading(program: &str) -> String {
    let padding = (TIME + PERCENT).saturating_sub(display_width(program)).max(2);
    " ".repeat(padding) + program
}

fn process(cell: Cell, heading: &str) -> String {
    let width = display_width(heading) - PERCENT;
    match cell {
        Cell::Seconds(time) => {
            format!("{:>width$}{:>PERCENT$}", duration(time.value), spread(time.spread))
        }
        Cell::Failed(verdict) => format!("{BAD}{verdict:>width$}{BAD:#}{:PERCENT$}", ""),
        Cell::Unfinished => format!("{:>width$}{:PERCENT$}", "-", ""),
    }
}

fn notes(figures: &Figures) -> String {
    let mut cells = figures.rows.iter().flat_map(|row| &row.processes);
    figures.method_with(&[
        (true, SPREAD),
        (figures.has_estimate(), ESTIMATE),
        (
            figures.rows.iter().any(|row| row.repeated),
            "repeated: the processor learns the branches of an input that it sees again and again, \
             so a first solve is slower.",
        ),
        (
            cells.any(|cell| matches!(cell, Cell::Unfinished)),
            "- marks a run that the time ran out for: raise --seconds.",
        ),
    ])
}

#[test]
fn rows_line_up_within_80_columns_and_their_marks_are_explained() {
    let figures = Figures::example("a/long/path/to/a/folder/of/tests/예제.txt");
    let table = Table::new(figures.rows.iter().map(|row| row.label.clone()));
    let text = table.line(&figures.rows[0], true) + &table.line(&figures.rows[1], false);
    let text = anstream::adapter::strip_str(&(text + &table.foot(&figures))).to_string();
    let expected = "\
in process                           naive     bitset   speed-up
...o/a/folder/of/tests/예제.txt     ~400 s    10.0 ms    ~40000x        repeated
maze                               4.00 µs    1.00 µs       4.0x   ±3%
geometric mean                    ~40.0 ms     100 µs      ~400x

whole process                            mineral       @home/main
...o/a/folder/of/tests/예제.txt    1.50 ms  ±10%     2.00 s  ±10%
maze                               1.50 ms  ±10%         WA
geometric mean                     1.50 ms                -
";
    assert!(text.starts_with(expected), "{text}");
    assert!(text.contains("\n~ is an estimate") && text.contains("\nrepeated: "), "{text}");
    assert!(text.lines().all(|line| display_width(line) <= 80));
}
