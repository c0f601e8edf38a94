//! The tables that `mineral bench` prints: one for the engines, and one for any programs.
//!
//! A table has a column of labels, and then a column for each engine or program. A cell of those
//! holds a time, a ratio and a spread, each lined up with the ones above and below it.

use super::figures::{Figure, Figures, Kind, TimedRow, shortened};
use super::notes;
use crate::terminal;
use textwrap::core::display_width;

/// With this label, the table of the engines fits in 80 columns even when it has estimates.
const WIDEST_LABEL: usize = 25;
/// A name is cut to about the width of a time with its ratio and its spread.
const WIDEST_NAME: usize = 17;
const GAP: &str = "   ";

pub fn text(figures: &Figures) -> String {
    let mean = figures.mean();
    let rows: Vec<_> = figures.rows.iter().chain(&mean).collect();
    let mut text = String::new();
    for &kind in figures.kinds() {
        text += &table(kind, &figures.names(kind), &rows);
        text += "\n";
    }
    let notes = [notes::method(figures), notes::key(figures)].concat();
    text + &terminal::wrapped(&notes.join("\n"))
}

fn table(kind: Kind, names: &[&str], rows: &[&TimedRow]) -> String {
    let mut labels = vec![kind.heading().to_owned()];
    labels.extend(rows.iter().map(|row| shortened(&row.label, WIDEST_LABEL) + row.repeated_mark()));
    let mut columns = vec![left_aligned(&labels)];
    for (index, name) in names.iter().enumerate() {
        let figures: Vec<_> = rows.iter().map(|row| row.figures(kind)[index]).collect();
        let mut column = vec![shortened(name, WIDEST_NAME)];
        column.extend(cells(&figures));
        columns.push(left_aligned(&column));
    }

    let mut text = String::new();
    for line in 0..labels.len() {
        let fields: Vec<_> = columns.iter().map(|column| column[line].as_str()).collect();
        text += fields.join(GAP).trim_end();
        text += "\n";
    }
    text
}

/// The cells of one engine or program, with their times, ratios and spreads lined up.
fn cells(figures: &[Figure]) -> Vec<String> {
    let part = |text: fn(Figure) -> String| {
        right_aligned(&figures.iter().copied().map(text).collect::<Vec<_>>())
    };
    let times = part(Figure::time_text);
    let ratios = part(Figure::ratio_text);
    let spreads = part(Figure::spread_text);
    let cell = |row: usize| format!("{} {} {}", times[row], ratios[row], spreads[row]);
    (0..figures.len()).map(|row| cell(row).trim_end().to_owned()).collect()
}

fn left_aligned(fields: &[String]) -> Vec<String> {
    fields
        .iter()
        .zip(paddings(fields))
        .map(|(field, padding)| format!("{field}{padding}"))
        .collect()
}

fn right_aligned(fields: &[String]) -> Vec<String> {
    fields
        .iter()
        .zip(paddings(fields))
        .map(|(field, padding)| format!("{padding}{field}"))
        .collect()
}

/// The spaces that make each field as wide as the widest. `format!` would count characters, and a
/// Korean character takes two columns.
fn paddings(fields: &[String]) -> impl Iterator<Item = String> {
    let widest = fields.iter().map(|field| display_width(field)).max().unwrap_or(0);
    fields.iter().map(move |field| " ".repeat(widest - display_width(field)))
}

#[test]
fn rows_line_up_within_80_columns_and_their_marks_are_explained() {
    let text = text(&Figures::example("a/long/path/to/a/folder/of/tests/예제.txt"));
    let expected = "\
in process                   bitset    scalar             naive
...lder/of/tests/예제.txt*   10.0 ms       n/a              ~400 s ~40000x ±0%
maze                         1.00 µs   2.00 µs 2.0x ±5%    4.00 µs    4.0x ±7%
geometric mean                100 µs   2.00 µs 2.0x       ~40.0 ms   ~400x

whole process                mineral   naive              @home/main
...lder/of/tests/예제.txt*   20.0 ms         -            2.00 s 100x ±0%
maze                         1.00 ms   3.00 ms 3.0x ±0%       WA
geometric mean               4.47 ms         -                WA
";
    assert!(text.starts_with(expected), "{text}");
    for note in ["\n~ is", "\nn/a: ", "\n* repeated: ", "\n- marks", "fails on 1 of 2: maze (WA)."]
    {
        assert!(text.contains(note), "{note} in {text}");
    }
    assert!(text.lines().all(|line| display_width(line) <= 80));
}
