//! The default time and memory limits for each language. They are those of the site (acmicpc.net)
//! where it has any, and generous ones of our own for a program that the site would not run.

use super::language::Language;
use mineral::Rules;

/// The site's longest time limit in any language.
const MOST_SECONDS: u64 = 5;
/// The site's largest memory limit, which PyPy gets in problem 18500.
const MOST_MEGABYTES: u64 = 1152;
/// Sanitizers make a program up to 20 times as slow, so they get 20 times the limit of C++.
const SANITIZED_SECONDS: u64 = 20;

/// The time and memory that a program is allowed unless the user sets other limits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Allowance {
    pub seconds: u64,
    pub megabytes: u64,
    pub basis: Basis,
}

/// Why an allowance was chosen. It is no error: `thiserror` only supplies the text for the summary.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Basis {
    /// The site's own limits for the named languages.
    #[error("the site's for {0}")]
    Site(&'static str),
    #[error("the most generous, as the language is not known")]
    UnknownLanguage,
    #[error("the most generous, as the rules are free")]
    FreeRules,
    #[error("for a build with sanitizers, so time and memory were not judged")]
    Sanitized,
}

/// The memory limit in the problem's statement. C and C++ get this limit, and the site computes
/// those of other languages from it.
pub fn base_megabytes(rules: Rules) -> u64 {
    if rules == Rules::P2933 { 128 } else { 512 }
}

impl Allowance {
    pub fn of(language: Language, rules: Rules) -> Allowance {
        let generous =
            |basis| Allowance { seconds: MOST_SECONDS, megabytes: MOST_MEGABYTES, basis };
        if rules == Rules::Free && language != Language::Sanitized {
            return generous(Basis::FreeRules);
        }
        let site =
            |name, seconds, megabytes| Allowance { seconds, megabytes, basis: Basis::Site(name) };
        let base = base_megabytes(rules);
        match language {
            Language::Native => site("C and C++", 1, base),
            Language::Java => site("Java and Kotlin", 3, 2 * base + 16),
            Language::Node => site("Node.js", 5, 2 * base),
            Language::PyPy => site("PyPy", 5, 2 * base + 128),
            Language::Python => site("Python", 5, 2 * base + 32),
            Language::Unknown => generous(Basis::UnknownLanguage),
            // Sanitizers need the most memory too, because they hold on to what the program frees.
            Language::Sanitized => {
                Allowance { seconds: SANITIZED_SECONDS, ..generous(Basis::Sanitized) }
            }
        }
    }
}

#[test]
fn each_language_has_its_limits() {
    for (language, seconds, megabytes) in [
        (Language::Native, [1, 1, 5], [128, 512, 1152]),
        (Language::Sanitized, [20, 20, 20], [1152, 1152, 1152]),
        (Language::Java, [3, 3, 5], [272, 1040, 1152]),
        (Language::Node, [5, 5, 5], [256, 1024, 1152]),
        (Language::PyPy, [5, 5, 5], [384, 1152, 1152]),
        (Language::Python, [5, 5, 5], [288, 1056, 1152]),
        (Language::Unknown, [5, 5, 5], [1152, 1152, 1152]),
    ] {
        let rules = [Rules::P2933, Rules::P18500, Rules::Free];
        let allowed = rules.map(|rules| Allowance::of(language, rules));
        assert_eq!(allowed.map(|allowance| allowance.seconds), seconds, "{language:?}");
        assert_eq!(allowed.map(|allowance| allowance.megabytes), megabytes, "{language:?}");
    }
}
