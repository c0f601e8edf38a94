//! The figures as CSV.

use super::figures::{Cell, Figures, Row};

const COLUMNS: [&str; 7] =
    ["name", "rows", "cols", "throws", "naive_seconds", "bitset_seconds", "naive_is_estimate"];

pub fn csv(figures: &Figures) -> anyhow::Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(vec![]);
    let headings = COLUMNS.into_iter().chain(figures.programs.iter().map(String::as_str));
    csv.write_record(headings.map(text))?;
    for Row { name, size, throws, times, processes, .. } in &figures.rows {
        let own = [
            text(name),
            size.rows.to_string(),
            size.cols.to_string(),
            throws.to_string(),
            seconds(times.naive),
            seconds(times.bitset),
            times.estimated.to_string(),
        ];
        csv.write_record(own.into_iter().chain(processes.iter().map(|cell| match cell {
            Cell::Seconds(median) => seconds(median.value),
            Cell::Failed(verdict) => verdict.to_string(),
            Cell::Unfinished => String::new(),
        })))?;
    }
    Ok(csv.into_inner()?)
}

fn seconds(seconds: f64) -> String {
    format!("{seconds:.9}")
}

/// A spreadsheet would run what starts like a formula, unless an apostrophe goes before it.
fn text(name: &str) -> String {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{name}", if is_formula { "'" } else { "" })
}

#[test]
fn numbers_are_plain_and_names_stay_text() {
    let expected = r#"name,rows,cols,throws,naive_seconds,bitset_seconds,naive_is_estimate,mineral,'@home/main
"'=SUM(1,""2"")",5000,5000,5000,400.000000000,0.010000000,true,0.001500000,2.000000000
maze,3,3,3,0.000004000,0.000001000,false,0.001500000,WA
"#;
    let csv = csv(&Figures::example(r#"=SUM(1,"2")"#)).unwrap();
    assert_eq!(String::from_utf8(csv).unwrap(), expected);
}
