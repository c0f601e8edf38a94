//! The tables that `mineral bench` prints: the engines', and then the programs'.

use super::figures::{BITSET, Figures, MINERAL, NAIVE, TimedRow, shortened};
use crate::terminal;
use textwrap::core::display_width;

/// With the engines' columns, this fills 80.
const WIDEST_LABEL: usize = 31;
/// That of a time with its ratio and its spread.
const WIDEST_PROGRAM: usize = 17;

pub fn text(figures: &Figures) -> String {
    let mean = figures.mean();
    let table = |headings: Vec<String>, fields: &dyn Fn(&TimedRow) -> Vec<String>| {
        let line =
            |row: &TimedRow| [vec![shortened(&row.label, WIDEST_LABEL)], fields(row)].concat();
        aligned([headings].into_iter().chain(figures.rows.iter().chain(&mean).map(line)).collect())
    };
    let headings = ["in process", "naive", "   bitset", " speed-up", "", ""].map(String::from);
    let mut text = table(headings.into(), &|row| {
        let ([naive, speed_up, spread], [bitset, ..]) = (row.in_words(NAIVE), row.in_words(BITSET));
        vec![naive, bitset, speed_up, spread, if row.repeated { "repeated" } else { "" }.into()]
    });
    if !figures.programs.is_empty() {
        let names = figures.programs.iter().map(|name| shortened(name, WIDEST_PROGRAM));
        text += &table(["whole process".into()].into_iter().chain(names).collect(), &|row| {
            let field = |entrant| match row.in_words(entrant) {
                [time, ..] if entrant == MINERAL => time,
                [time, ratio, spread] => format!("{time} {ratio:>4} {spread:>4}"),
            };
            (MINERAL..row.entries.len()).map(field).collect()
        });
    }
    let mut entries = figures.rows.iter().flat_map(|row| &row.entries);
    text + &terminal::wrapped(&figures.method_with(&[
        (!figures.programs.is_empty(), "Beside a program's time is its ratio to that of mineral."),
        (
            figures.rows.iter().any(|row| row.repeated),
            "repeated: the processor learns the branches of an input that it sees again and again, \
             so a first solve is slower.",
        ),
        (
            entries.any(|entry| entry.seconds().is_none() && entry.failure().is_none()),
            "- marks a run that the time ran out for: raise --seconds.",
        ),
    ]))
}

/// The first column to the left, the others to the right, and a blank line below.
fn aligned(lines: Vec<Vec<String>>) -> String {
    let width = |column: usize| lines.iter().map(|line| display_width(&line[column])).max();
    let widths: Vec<_> = (0..lines[0].len()).filter_map(width).collect();
    let padded = |(column, field): (usize, &String)| {
        let padding = " ".repeat(widths[column] - display_width(field));
        if column == 0 { format!("{field}{padding}") } else { format!("  {padding}{field}") }
    };
    let joined = |line: &Vec<String>| line.iter().enumerate().map(padded).collect::<String>();
    lines.iter().map(|line| joined(line).trim_end().to_owned() + "\n").collect::<String>() + "\n"
}

#[test]
fn rows_line_up_within_80_columns_and_their_marks_are_explained() {
    let text = text(&Figures::example("a/long/path/to/a/folder/of/tests/예제.txt"));
    let expected = "\
in process                          naive     bitset   speed-up
...o/a/folder/of/tests/예제.txt    ~400 s    10.0 ms    ~40000x  ±0%  repeated
maze                              4.00 µs    1.00 µs       4.0x  ±7%
geometric mean                   ~40.0 ms     100 µs      ~400x

whole process                    mineral              naive        @home/main
...o/a/folder/of/tests/예제.txt  20.0 ms        -            2.00 s 100x  ±0%
maze                             1.00 ms  3.00 ms 3.0x  ±0%      WA
geometric mean                   4.47 ms        -                 -
";
    assert!(text.starts_with(expected), "{text}");
    assert!(["\n~ is", "\nrepeated: ", "\n- marks"].iter().all(|note| text.contains(note)));
    assert!(text.lines().all(|line| display_width(line) <= 80));
}
