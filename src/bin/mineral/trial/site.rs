//! What the site allows each language, and how near a program's runs have come to that.

use crate::run::{MB, Usage};
use mineral::Rules;
use std::ffi::OsString;
use std::path::Path;
use std::time::Duration;

/// The share of a limit from which a run counts as near it.
const NEAR: f64 = 0.7;

#[derive(Debug, PartialEq)]
pub struct Allowance {
    language: &'static str,
    pub seconds: u64,
    megabytes: u64,
}

/// The limit of the problem itself, which native programs get. `free` has none.
pub fn base_megabytes(rules: Rules) -> Option<u64> {
    match rules {
        Rules::P2933 => Some(128),
        Rules::P18500 => Some(512),
        _ => None,
    }
}

impl Allowance {
    /// Goes by the first word of the command that names an interpreter or a kind of file.
    pub fn of(command: &[OsString], rules: Rules) -> Option<Allowance> {
        let base = base_megabytes(rules)?;
        let by_word = |word: &OsString| {
            let name = Path::new(word).file_name()?.to_string_lossy().to_lowercase();
            let name = name.trim_end_matches(".exe");
            let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
            match name.rsplit('.').next()? {
                "pypy" => Some(("PyPy", 5, 128)),
                "python" | "py" => Some(("Python", 5, 32)),
                "java" | "kotlin" | "jar" => Some(("Java and Kotlin", 3, 16)),
                "node" | "nodejs" | "js" | "mjs" => Some(("Node.js", 5, 0)),
                _ => None,
            }
        };
        Some(match command.iter().find_map(by_word) {
            Some((language, seconds, extra)) => {
                Allowance { language, seconds, megabytes: 2 * base + extra }
            }
            None => Allowance { language: "C and C++", seconds: 1, megabytes: base },
        })
    }
}

/// The slowest and the largest of the runs so far, each with the name of its case.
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
        let (seconds, megabytes) = (self.most_charged.as_secs_f64(), self.largest.0.div_ceil(MB));
        let measures = [
            (seconds, format!("{seconds:.2} s"), site.seconds, "s"),
            (megabytes as f64, format!("{megabytes} MB"), site.megabytes, "MB"),
        ];
        let near = measures.into_iter().filter(|measure| measure.0 >= NEAR * measure.2 as f64);
        let warning = |(used, shown, limit, unit)| {
            let (how, language) =
                (if used > limit as f64 { "over" } else { "near" }, site.language);
            format!("{shown} is {how} the site's limit of {limit} {unit} for {language}")
        };
        near.map(warning).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowance(command: &str, rules: Rules) -> Option<Allowance> {
        Allowance::of(&command.split(' ').map(OsString::from).collect::<Vec<_>>(), rules)
    }

    #[test]
    fn each_language_has_its_limits() {
        for (command, rules, limits) in [
            ("./main", Rules::P2933, (1, 128)),
            ("./main", Rules::P18500, (1, 512)),
            ("/usr/bin/python3.11 main.py", Rules::P2933, (5, 288)),
            ("./main.py", Rules::P2933, (5, 288)),
            ("pypy3 main.py", Rules::P2933, (5, 384)),
            ("Java.exe -Xss512m Main", Rules::P18500, (3, 1040)),
            ("env node main", Rules::P2933, (5, 256)),
        ] {
            let site = allowance(command, rules).unwrap();
            assert_eq!((site.seconds, site.megabytes), limits, "{command}");
        }
        assert_eq!(allowance("./main", Rules::Free), None);
    }

    #[test]
    fn a_run_near_a_limit_or_over_it_gets_a_warning() {
        let (site, mut records) = (allowance("./main", Rules::P2933).unwrap(), Records::default());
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
}
