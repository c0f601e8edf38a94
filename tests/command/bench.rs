//! `mineral bench`. Only the form of its figures is checked, never a time.

use crate::mistakes::on_learner;
use crate::{mineral, mineral_in};
use std::path::Path;

fn speed_up(line: &str) -> f64 {
    line.split_whitespace()
        .find_map(|word| word.trim_start_matches('~').strip_suffix('x')?.parse().ok())
        .unwrap()
}

#[test]
fn each_shape_that_fits_gets_a_row_and_they_get_a_mean() {
    let ran = mineral("bench --rows 6 --cols 6 --throws 5 --rules 2933 --seconds 2", "");
    let rows: Vec<_> = ran
        .says(0, &["naive", "bitset", "speed-up"])
        .out
        .lines()
        .skip(1)
        .take_while(|line| !line.is_empty())
        .collect();
    let (mean, rows) = rows.split_last().unwrap();
    assert!(
        mean.starts_with("geometric mean")
            && rows[0].starts_with("solid")
            && !ran.out.contains("rain")
    );
    let expected = mineral::bench::geometric_mean(rows.iter().map(|row| speed_up(row)));
    assert!((speed_up(mean) / expected - 1.0).abs() < 0.2, "{}", ran.out);
}

#[test]
fn a_file_is_said_to_be_repeated() {
    let ran = mineral("bench -", "3 3  xxx .x. .x.  1  2");
    assert!(!ran.says(0, &["standard input", "x  repeated\n"]).out.contains("mean"));
}

#[test]
fn a_cave_too_large_for_the_naive_engine_gets_an_estimate() {
    let (row, heights) = ("x".repeat(500) + "\n", "1 500 250 ".repeat(30_000));
    let ran =
        mineral("bench - --seconds 5", &format!("500 500\n{}90000\n{heights}", row.repeat(500)));
    ran.says(0, &[" ~", "is an estimate"]);
}

#[test]
fn a_program_gets_a_time_or_a_verdict() {
    let words = "bench --shape hooks --rows 9 --cols 9 --throws 1 --seconds 4";
    let right = on_learner(Path::new("."), words, "none");
    assert!(
        right.says(0, &["mineral      yours"]).out.lines().all(|line| line.chars().count() <= 80)
    );
    on_learner(Path::new("."), words, "lowest-cell").says(1, &["   WA"]);
}

#[test]
fn what_cannot_be_timed_is_an_error() {
    let here = Path::new(".");
    mineral_in(here, "bench missing.txt").fails(&["cannot open missing.txt", "goes after `--`"]);
    mineral_in(here, "bench --rules 2933 --shape hooks").fails(&["2933 allows no hook"]);
    mineral_in(here, "bench --rules 2933 --rows 200").fails(&["allow 1 to 100 rows"]);
    mineral_in(here, "bench --rows 9000 --cols 9000 --seconds 0.01").fails(&["raise --seconds"]);
}
