//! Tests of `mineral bench`. They check the form of its figures, and never how large a time is.

use crate::mistakes::on_learner;
use crate::{MINERAL, Ran, command, mineral, mineral_in, run};
use mineral::internals::bench::geometric_mean;
use mineral::internals::engine::instructions;
use std::fs;
use std::path::Path;

const SMALL: &str = "3 3  xxx .x. .x.  1  2";
const LAST_COLUMNS: &str = "scalar_seconds,scalar_is_estimate,scalar_spread";
const FIRST_COLUMNS: &str = "name,rows,cols,throws,naive_seconds,bitset_seconds,naive_is_estimate";

fn here() -> &'static Path {
    Path::new(".")
}

/// The records of the CSV that was printed, less its headings.
fn records(ran: &Ran) -> Vec<Vec<String>> {
    let records = csv::Reader::from_reader(ran.out.as_bytes()).into_records();
    records.map(|record| record.unwrap().iter().map(String::from).collect()).collect()
}

/// Whether a field is a positive number with no exponent, which any spreadsheet can read.
fn is_time(field: &str) -> bool {
    !field.contains('e') && field.parse().is_ok_and(|seconds: f64| seconds > 0.0)
}

fn texts_of(svg: &str) -> Vec<String> {
    let svg = roxmltree::Document::parse(svg).unwrap();
    svg.descendants().filter_map(|node| Some(node.text()?.trim().to_owned())).collect()
}

/// The ratios in a line of the table, such as `2.5x` or `~120x`, from left to right.
fn ratios(line: &str) -> Vec<f64> {
    let ratio = |word: &str| word.trim_start_matches('~').strip_suffix('x')?.parse().ok();
    line.split_whitespace().filter_map(ratio).collect()
}

#[test]
fn each_shape_that_fits_gets_a_row_and_the_others_are_named() {
    let ran = mineral("bench --rows 6 --cols 6 --throws 5 --rules 2933 --seconds 3", "");
    ran.says(0, &["bitset", "scalar", "naive", instructions(), "under rules 2933"]);
    ran.remarks(&["hooks is left out", "rain is left out"]);
    let rows: Vec<_> = ran.out.lines().skip(1).take_while(|line| !line.is_empty()).collect();
    let (mean, rows) = rows.split_last().unwrap();
    assert!(mean.starts_with("geometric mean") && rows[0].starts_with("solid"));
    assert!(!ran.out.contains("rain"));
    for baseline in 0..2 {
        let expected = geometric_mean(rows.iter().map(|row| ratios(row)[baseline]));
        assert!((ratios(mean)[baseline] / expected - 1.0).abs() < 0.2, "{}", ran.out);
    }
}

#[test]
fn scalar_is_timed_only_where_the_promises_of_18500_hold() {
    let ran = mineral("bench --shape maze,rain --size 12", "");
    let lines: Vec<_> = ran.says(0, &["n/a: scalar needs the promises"]).out.lines().collect();
    let [_headings, maze, rain, mean, ..] = lines[..] else { panic!("{}", ran.out) };
    assert!(rain.contains(" n/a ") && ratios(rain).len() == 1);
    assert_eq!(ratios(mean)[0], ratios(maze)[0]);

    let floating = mineral("bench - --csv", "2 1  x .  1  1");
    assert!(floating.says(0, &[]).out.ends_with(",,false,\n"));
}

#[test]
fn one_input_has_a_spread_and_is_said_to_be_repeated() {
    let ran = mineral("bench -", SMALL);
    assert!(!ran.says(0, &["standard input*", "%\n", "* repeated: "]).out.contains("mean"));
}

#[test]
fn a_cave_too_large_for_the_naive_engine_gets_an_estimate() {
    let (row, heights) = ("x".repeat(500) + "\n", "1 500 250 ".repeat(30_000));
    let ran =
        mineral("bench - --seconds 5", &format!("500 500\n{}90000\n{heights}", row.repeat(500)));
    ran.says(0, &[" ~", "is an estimate"]);
}

#[test]
fn lists_of_shapes_and_sizes_give_a_record_for_each_pair_and_a_chart_of_lines() {
    let folder = tempfile::tempdir().unwrap();
    let words = "bench --shape maze,rain,maze --size 12,5,12 --csv --svg chart.svg";
    let ran = mineral_in(folder.path(), words);
    let headings = ran.says(0, &[]).out.lines().next().unwrap();
    assert_eq!(headings, format!("{FIRST_COLUMNS},speed_up_spread,{LAST_COLUMNS}"));
    ran.remarks(&[instructions()]);
    let records = records(&ran);
    let workloads: Vec<_> = records.iter().map(|record| record[..4].join(" ")).collect();
    assert_eq!(workloads, ["maze 5 5 5", "maze 12 12 12", "rain 5 5 5", "rain 12 12 12"]);
    assert!(records.iter().all(|record| is_time(&record[4]) && is_time(&record[5])));
    assert!(is_time(&records[1][8]), "scalar is timed on a maze");

    let chart = fs::read_to_string(folder.path().join("chart.svg")).unwrap();
    let texts = texts_of(&chart);
    let wanted = ["maze, in process", "rain, in process", "5", "12"];
    assert!(wanted.iter().all(|text| texts.contains(&text.to_string())));

    mineral_in(folder.path(), words).fails(&["chart.svg already exists"]);
    assert_eq!(fs::read_to_string(folder.path().join("chart.svg")).unwrap(), chart);
}

#[test]
fn a_chart_of_bars_has_the_programs_too() {
    let ran = on_learner(here(), "bench --shape maze,comb --size 5 --svg -", "none");
    let texts = texts_of(&ran.says(0, &["whole process", env!("CARGO_PKG_VERSION")]).out);
    assert!(texts.iter().any(|text| text.contains("learner") && text.ends_with(" none")));
    assert!(texts.contains(&"comb".into()) && texts.contains(&"■ bitset, in mineral".into()));
    assert!(texts.contains(&"■ scalar".into()) && texts.contains(&"geometric mean".into()));
    let ran = on_learner(here(), "bench --shape maze --size 5,9 --svg -", "none");
    ran.says(0, &["maze, in process", "maze, whole process"]);
}

#[test]
fn a_chart_names_every_row_that_a_program_fails_on() {
    let mut bench = command("bench --shape maze,comb --size 5,6 --svg - --");
    let ran = run(bench.args([MINERAL, "gen", "--seed", "1"]), "");
    let text = texts_of(&ran.says(1, &[]).out).join(" ");
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    for label in ["maze 5x5", "maze 6x6", "comb 5x5", "comb 6x6"] {
        assert!(text.contains(&format!("{label} (WA)")), "{label} in {text}");
    }
}

#[test]
fn each_program_gets_a_column_of_times_or_verdicts() {
    let mut bench = command("bench --shape maze --size 8 --csv");
    for words in ["solve", "'solve'", "gen --seed \"1\""] {
        bench.arg("--program").arg(format!("'{MINERAL}' {words}"));
    }
    let ran = run(bench.args(["--", MINERAL, "--engine", "naive"]), "");
    ran.says(1, &[&format!("{FIRST_COLUMNS},mineral,"), " solve (2)"])
        .remarks(&["gets WA on maze"]);
    let times: Vec<_> = records(&ran)[0][7..13].iter().map(|field| is_time(field)).collect();
    assert_eq!(times, [true, true, true, false, true, true]);
    ran.says(1, &[",naive,speed_up_spread,mineral_spread,"]);
    assert_eq!(records(&ran)[0][10], "WA");
}

#[test]
fn a_program_that_is_right_for_2933_is_blamed_only_under_other_rules() {
    let words = "bench --shape hooks,rain,solid --rows 9 --cols 9 --throws 1";
    let ran = on_learner(here(), words, "lowest-cell");
    ran.says(0, &["whole process", "under rules 2933"]).remarks(&["hooks is left", "rain is left"]);
    assert!(ran.out.lines().all(|line| line.chars().count() <= 80));
    let table = ran.out.split_once("whole process").unwrap().1;
    assert!(table.contains(" naive ") && table.lines().nth(1).unwrap().matches("x ").count() == 2);
    let ran = on_learner(here(), &format!("{words} --rules 18500"), "lowest-cell");
    ran.says(1, &["   WA"]).remarks(&["WA on hooks", "mineral stress --rules 18500 -- "]);
}

#[test]
fn a_right_program_passes_past_the_judges_size_and_one_with_small_arrays_is_told_why_not() {
    let words = "bench --shape maze,vines --rows 128 --cols 20 --throws 128 --seconds 6";
    on_learner(here(), words, "none").says(0, &[]);
    let ran =
        on_learner(here(), "bench --shape solid --rows 2 --cols 101 --throws 2", "last-column");
    ran.says(1, &["   WA"]).remarks(&["No judge sends more than 100"]);
}

#[test]
fn a_folder_gets_a_record_for_each_case_that_keeps_the_rules() {
    let folder = tempfile::tempdir().unwrap();
    let wide = |last: &str| format!("2 101  {0}x {0}{last}  1  1", ".".repeat(100));
    for (name, text) in [("=1+1", SMALL), ("wide", &wide("x")), ("floating", &wide("."))] {
        fs::write(folder.path().join(name).with_extension("in"), text).unwrap();
    }
    let names = |ran: &Ran| records(ran).into_iter().map(|record| record[0].clone()).collect();
    let all: Vec<_> = names(mineral_in(folder.path(), "bench . --csv").says(0, &[]));
    assert_eq!(all, ["'=1+1", "floating", "wide"]);
    let ran = on_learner(folder.path(), "bench . --csv", "none");
    ran.says(0, &[]).remarks(&["floating is left out", "floats at the start", "give --rules free"]);
    assert_eq!(names(&ran), ["'=1+1", "wide"]);
}

#[test]
fn a_failure_on_a_file_shows_its_error_and_is_sent_to_judge() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("pegs.in"), format!("1 70 {} 1 1", "x.".repeat(35))).unwrap();
    on_learner(folder.path(), "bench pegs.in", "many-clusters")
        .says(1, &[" RE"])
        .remarks(&["| no room for another cluster", "judge --rules 2933 --tests=pegs.in -- "]);
}

#[test]
fn a_command_for_a_shell_gets_one_message() {
    let message = ["no shell is started", if cfg!(windows) { "cmd /c" } else { "-- sh -c '" }];
    for line in ["~/main", "A=1 ./main", "./main 2>/dev/null", "python3 ~/a.py", "./a | ./b"] {
        run(command("bench --program").arg(line), "").fails(&message);
        run(&mut command(&format!("judge -- {line}")), "").fails(&message);
    }
    run(command("stress --").arg("./main 2>/dev/null"), "").fails(&message);
}

#[cfg(unix)]
#[test]
fn a_program_that_never_ends_gets_a_verdict_only_at_the_judges_size() {
    mineral("bench --shape solid --rows 101 --cols 1 --seconds 4 -- sleep 100", "")
        .says(2, &["- marks a run"])
        .remarks(&["before any run of sleep 100 ended"]);
    on_learner(here(), "bench --shape cliff --size 20 --seconds 100", "hangs").says(1, &["  TLE"]);
}

#[test]
fn what_is_past_the_limits_is_refused_before_anything_is_timed() {
    for (words, limit) in [
        ("--shape solid --rows 2 --cols 2 --throws 100000000", "limit of 10000000"),
        ("--shape solid --rows 30000 --cols 30000 --throws 1", "limit of 25000000 cells"),
        ("--size 10,5001", "5001x5001 is past"),
        ("--size 18446744073709551615", "limit of 25000000 cells"),
        ("--rows 1 --cols 1000001", "1000000"),
    ] {
        mineral(&format!("bench {words}"), "").fails(&[limit]);
    }
    let many_throws = format!("1 1 x 10000001 {}", "1 ".repeat(10_000_001));
    mineral("bench -", &many_throws).fails(&["standard input: 10000001 throws are past"]);
}

#[test]
fn what_cannot_be_timed_is_an_error() {
    for (words, message) in [
        ("missing.txt", "goes after `--`"),
        ("--rules 2933 --shape hooks", "2933 allows no hook"),
        ("--shape rain -- mineral", "nothing left to time"),
        ("--size 5000 --seconds 0.01", "raise --seconds"),
        ("--size 0", "--size"),
        ("--program '", "missing closing quote"),
        ("--program=", "expected a command"),
        ("--size 3 --program ./missing", "missing"),
        ("--svg missing/chart.svg", "cannot write missing/chart.svg"),
        ("--svg - --csv", "cannot both"),
    ] {
        mineral(&format!("bench {words}"), "").fails(&[message]);
    }
}
