//! What the site allows each language.

use mineral::Rules;
use std::ffi::OsString;
use std::path::Path;

#[derive(Debug, PartialEq)]
pub struct Allowance {
    pub language: &'static str,
    pub seconds: u64,
    pub megabytes: u64,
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
}
