//! Reads Cargo's arguments for the benchmarks that do without criterion.

pub enum Mode {
    /// `cargo bench` wants figures.
    Measure,
    /// `cargo test` wants only to see the benchmark run.
    Test,
    /// A filter asks for some other benchmark. Cargo hands the same filter to all of them.
    Skip,
}

impl Mode {
    /// What the benchmark called `name` is to do.
    pub fn of(name: &str) -> Mode {
        let arguments: Vec<String> = std::env::args().skip(1).collect();
        let has_flag = |flag: &str| arguments.iter().any(|argument| argument == flag);
        if arguments.iter().any(|argument| !argument.starts_with('-') && argument != name) {
            Mode::Skip
        } else if has_flag("--bench") && !has_flag("--test") {
            Mode::Measure
        } else {
            Mode::Test
        }
    }
}
