//! The figures as CSV, with a record for each row.
//!
//! Users' scripts may find a column by its position, so a new column only ever goes at the end.

use super::figures::{Figure, Figures, NAIVE_PROGRAM, NoTime, TimedRow};
use mineral::internals::bench::{BITSET, NAIVE, SCALAR};

/// One field of a record, with the heading of its column.
struct Field {
    heading: String,
    value: String,
}

/// The figures as CSV, under a line of headings. Panics if they have no row.
pub fn csv(figures: &Figures) -> anyhow::Result<Vec<u8>> {
    let records: Vec<_> = figures.rows.iter().map(|row| record(row, &figures.programs)).collect();
    let mut csv = csv::Writer::from_writer(vec![]);
    csv.write_record(records[0].iter().map(|field| &field.heading))?;
    for record in &records {
        csv.write_record(record.iter().map(|field| &field.value))?;
    }
    Ok(csv.into_inner()?)
}

fn record(row: &TimedRow, program_names: &[String]) -> Vec<Field> {
    // The user's programs come straight after `mineral`, and the naive engine's process is last.
    let mut programs: Vec<_> = program_names.iter().zip(&row.programs).collect();
    if !programs.is_empty() {
        let naive = programs.remove(NAIVE_PROGRAM);
        programs.push(naive);
    }

    let mut record = vec![];
    let mut add = |heading: &str, value| record.push(Field { heading: as_text(heading), value });
    add("name", as_text(&row.name));
    add("rows", row.size.rows.to_string());
    add("cols", row.size.cols.to_string());
    add("throws", row.throws.to_string());
    add("naive_seconds", seconds(row.engine(NAIVE)));
    add("bitset_seconds", seconds(row.engine(BITSET)));
    add("naive_is_estimate", row.engine(NAIVE).is_estimate.to_string());
    for &(name, &figure) in &programs {
        add(name, seconds(figure));
    }
    add("speed_up_spread", spread(row.engine(NAIVE)));
    for &(name, &figure) in &programs {
        add(&format!("{name}_spread"), spread(figure));
    }
    add("scalar_seconds", seconds(row.engine(SCALAR)));
    add("scalar_is_estimate", row.engine(SCALAR).is_estimate.to_string());
    add("scalar_spread", spread(row.engine(SCALAR)));
    record
}

fn seconds(figure: Figure) -> String {
    match figure.seconds {
        Ok(seconds) => format!("{seconds:.9}"),
        Err(NoTime::Failed(verdict)) => verdict.to_string(),
        Err(NoTime::OutOfTime | NoTime::NotApplicable) => String::new(),
    }
}

fn spread(figure: Figure) -> String {
    figure.spread.map_or(String::new(), |spread| format!("{spread:.4}"))
}

/// Puts an apostrophe before a name that starts like a formula, so that no spreadsheet runs it.
fn as_text(name: &str) -> String {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{name}") } else { name.to_owned() }
}

#[test]
fn numbers_are_plain_and_names_stay_text() {
    let expected = r#"name,rows,cols,throws,naive_seconds,bitset_seconds,naive_is_estimate,mineral,'@home/main,naive,speed_up_spread,mineral_spread,'@home/main_spread,naive_spread,scalar_seconds,scalar_is_estimate,scalar_spread
"'=SUM(1,""2"")",5000,5000,5000,400.000000000,0.010000000,true,0.020000000,2.000000000,,0.0000,0.0000,0.0000,,,false,
maze,3,3,3,0.000004000,0.000001000,false,0.001000000,WA,0.003000000,0.0714,0.0001,,0.0001,0.000002000,false,0.0455
"#;
    let csv = csv(&Figures::example(r#"=SUM(1,"2")"#)).unwrap();
    assert_eq!(String::from_utf8(csv).unwrap(), expected);
}
