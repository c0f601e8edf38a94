//! Keeps track of a program's slowest run and of the run that used most memory, and warns when
//! either comes near the limits of the site (acmicpc.net).

use super::site::{Allowance, Basis};
use crate::subprocess::{MB, Usage};
use std::time::Duration;

/// A run that uses at least this fraction of a limit is near that limit.
const NEAR_FRACTION: f64 = 0.7;

/// The highest figures among the runs that have been added.
#[derive(Default)]
pub struct Records {
    cpu: Record<Duration>,
    /// Peak memory, in bytes.
    memory: Record<u64>,
    /// The longest time that any run spent running or asleep, which is what the time limit counts.
    pub most_charged: Duration,
}

/// The highest value so far, and the name of the test case that reached it.
#[derive(Default)]
struct Record<T> {
    value: T,
    case: String,
}

impl<T: Ord> Record<T> {
    fn update(&mut self, value: T, case: &str) {
        if value >= self.value {
            *self = Record { value, case: case.into() };
        }
    }
}

impl Records {
    pub fn add(&mut self, case: &str, usage: Usage) {
        self.cpu.update(usage.cpu, case);
        self.memory.update(usage.memory, case);
        self.most_charged = self.most_charged.max(usage.charged);
    }

    /// The highest peak memory of any run, in bytes.
    pub fn most_memory(&self) -> u64 {
        self.memory.value
    }

    fn most_megabytes(&self) -> u64 {
        self.memory.value.div_ceil(MB)
    }

    /// Two lines that name the slowest and the largest run, or no text if there has been no run.
    pub fn lines(&self) -> String {
        if self.cpu.case.is_empty() {
            return String::new();
        }
        format!(
            "Slowest run: {:.3} s of CPU ({})\nLargest run: {} MB ({})\n",
            self.cpu.value.as_secs_f64(),
            self.cpu.case,
            self.most_megabytes(),
            self.memory.case,
        )
    }

    /// A warning for each of the site's limits that a run came near or went over. There are none if
    /// the allowance is not the site's own.
    pub fn warnings(&self, site: &Allowance) -> Vec<String> {
        let Basis::Site(language) = site.basis else { return vec![] };
        let mut warnings = vec![];
        let mut warn_if_near = |used: f64, decimals: usize, limit: u64, unit: &str| {
            if used >= NEAR_FRACTION * limit as f64 {
                let how = if used > limit as f64 { "over" } else { "near" };
                warnings.push(format!(
                    "{used:.decimals$} {unit} is {how} the site's limit of {limit} {unit} for {language}"
                ));
            }
        };
        warn_if_near(self.most_charged.as_secs_f64(), 2, site.seconds, "s");
        warn_if_near(self.most_megabytes() as f64, 0, site.megabytes, "MB");
        warnings
    }
}

#[test]
fn a_run_near_a_limit_or_over_it_gets_a_warning() {
    let site = Allowance { seconds: 1, megabytes: 128, basis: Basis::Site("C and C++") };
    let mut records = Records::default();
    let usage = |milliseconds, megabytes| {
        let cpu = Duration::from_millis(milliseconds);
        Usage { cpu, charged: cpu, clock: cpu, memory: megabytes * MB }
    };
    records.add("a", usage(500, 60));
    assert!(records.warnings(&site).is_empty());
    records.add("b", usage(900, 1));
    records.add("c", usage(1, 129));
    assert_eq!(records.lines(), "Slowest run: 0.900 s of CPU (b)\nLargest run: 129 MB (c)\n");
    let expected = [
        "0.90 s is near the site's limit of 1 s for C and C++",
        "129 MB is over the site's limit of 128 MB for C and C++",
    ];
    assert_eq!(records.warnings(&site), expected);
}
