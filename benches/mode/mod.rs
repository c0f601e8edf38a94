//! Reads cargo's arguments for the benchmarks that do not use criterion.

pub enum Mode {
    /// A filter names another benchmark.
    Skipped,
    SmokeTest,
    Measured,
}

pub fn of(benchmark: &str) -> Mode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let given = |flag: &str| arguments.iter().any(|argument| argument == flag);
    if arguments.iter().any(|filter| !filter.starts_with('-') && filter != benchmark) {
        Mode::Skipped
    } else if given("--test") || !given("--bench") {
        Mode::SmokeTest
    } else {
        Mode::Measured
    }
}
