//! The slowest and the largest run, and how near they have come to the site's limits.

use super::site::{Allowance, Basis};
use crate::subprocess::{MB, Usage};
use std::time::Duration;

/// The share of a limit from which a run counts as near it.
const NEAR: f64 = 0.7;

/// Each record has the name of its case.
#[derive(Default)]
pub struct Records {
    slowest: (Duration, String),
    largest: (u64, String),
    pub most_charged: Duration,
}

impl Records {
    pub fn add(&mut self, case: &str, usage: Usage) {
        if usage.cpu >= self.slowest.0 {
            self.slowest = (usage.cpu, case.into());
        }
        if usage.memory >= self.largest.0 {
            self.largest = (usage.memory, case.into());
        }
        self.most_charged = self.most_charged.max(usage.charged);
    }

    pub fn most_memory(&self) -> u64 {
        self.largest.0
    }

    /// Nothing, if there has been no run.
    pub fn lines(&self) -> String {
        let ((cpu, slowest), (memory, largest)) = (&self.slowest, &self.largest);
        let (seconds, megabytes) = (cpu.as_secs_f64(), memory.div_ceil(MB));
        match slowest.is_empty() {
            true => String::new(),
            false => format!(
                "Slowest run: {seconds:.3} s of CPU ({slowest})\nLargest run: {megabytes} MB ({largest})\n"
            ),
        }
    }

    pub fn warnings(&self, site: &Allowance) -> Vec<String> {
        let Basis::Site(language) = site.basis else { return vec![] };
        let (seconds, megabytes) = (self.most_charged.as_secs_f64(), self.largest.0.div_ceil(MB));
        let measures = [
            (seconds, format!("{seconds:.2} s"), site.seconds, "s"),
            (megabytes as f64, format!("{megabytes} MB"), site.megabytes, "MB"),
        ];
        let near = measures.into_iter().filter(|measure| measure.0 >= NEAR * measure.2 as f64);
        let warning = |(used, shown, limit, unit)| {
            let how = if used > limit as f64 { "over" } else { "near" };
            format!("{shown} is {how} the site's limit of {limit} {unit} for {language}")
        };
        near.map(warning).collect()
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
