//! The figures as CSV.

use super::figures::{BITSET, Figures, MINERAL, NAIVE, TimedRow};

type Column = (String, Box<dyn Fn(&TimedRow) -> String>);

fn column(heading: &str, field: impl Fn(&TimedRow) -> String + 'static) -> Column {
    (text(heading), Box::new(field))
}

fn seconds(heading: &str, entrant: usize) -> Column {
    column(heading, move |row| {
        let entry = &row.entries[entrant];
        let seconds = entry.seconds().map(|seconds| format!("{seconds:.9}"));
        seconds.or(entry.failure().map(|verdict| verdict.to_string())).unwrap_or_default()
    })
}

fn spread(name: &str, entrant: usize) -> Column {
    column(&format!("{name}_spread"), move |row| {
        row.ratio(entrant).1.map_or(String::new(), |spread| format!("{spread:.4}"))
    })
}

pub fn csv(figures: &Figures) -> anyhow::Result<Vec<u8>> {
    let mut columns = vec![
        column("name", |row| text(&row.name)),
        column("rows", |row| row.size.rows.to_string()),
        column("cols", |row| row.size.cols.to_string()),
        column("throws", |row| row.throws.to_string()),
        seconds("naive_seconds", NAIVE),
        seconds("bitset_seconds", BITSET),
        column("naive_is_estimate", |row| row.entries[NAIVE].timing.is_estimate.to_string()),
    ];
    // Scripts may count columns, and find the user's programs straight after `mineral`.
    let mut programs: Vec<_> = figures.programs.iter().zip(MINERAL..).collect();
    programs.sort_by_key(|&(_, entrant)| entrant == MINERAL + 1);
    columns.extend(programs.iter().map(|&(name, entrant)| seconds(name, entrant)));
    columns.push(spread("speed_up", NAIVE));
    columns.extend(programs.iter().map(|&(name, entrant)| spread(name, entrant)));

    let mut csv = csv::Writer::from_writer(vec![]);
    csv.write_record(columns.iter().map(|(heading, _)| heading))?;
    for row in &figures.rows {
        csv.write_record(columns.iter().map(|(_, field)| field(row)))?;
    }
    Ok(csv.into_inner()?)
}

/// A spreadsheet would run what starts like a formula, unless an apostrophe goes before it.
fn text(name: &str) -> String {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{name}", if is_formula { "'" } else { "" })
}

#[test]
fn numbers_are_plain_and_names_stay_text() {
    let expected = r#"name,rows,cols,throws,naive_seconds,bitset_seconds,naive_is_estimate,mineral,'@home/main,naive,speed_up_spread,mineral_spread,'@home/main_spread,naive_spread
"'=SUM(1,""2"")",5000,5000,5000,400.000000000,0.010000000,true,0.020000000,2.000000000,,0.0000,0.0000,0.0000,
maze,3,3,3,0.000004000,0.000001000,false,0.001000000,WA,0.003000000,0.0714,0.0001,,0.0001
"#;
    let csv = csv(&Figures::example(r#"=SUM(1,"2")"#)).unwrap();
    assert_eq!(String::from_utf8(csv).unwrap(), expected);
}
