//! What the site allows each language, and what we allow a program that the site would not run.

use super::language::Language;
use mineral::Rules;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Allowance {
    pub seconds: u64,
    pub megabytes: u64,
    pub basis: Basis,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Basis {
    #[error("the site's for {0}")]
    Site(&'static str),
    #[error("the most generous, as the language is not known")]
    UnknownLanguage,
    #[error("the most generous, as the rules are free")]
    FreeRules,
    #[error("for a build with sanitizers, so time and memory were not judged")]
    Sanitized,
}

/// The limit of the problem itself, which native programs get.
pub fn base_megabytes(rules: Rules) -> u64 {
    if rules == Rules::P2933 { 128 } else { 512 }
}

impl Allowance {
    pub fn of(language: Language, rules: Rules) -> Allowance {
        let (base, free) = (base_megabytes(rules), rules == Rules::Free);
        // That of PyPy in problem 18500.
        let most = 1152;
        let (seconds, megabytes, basis) = match language {
            // It is up to 20 times as slow, and holds on to what it frees.
            Language::Sanitized => (20, most, Basis::Sanitized),
            _ if free => (5, most, Basis::FreeRules),
            Language::Unknown => (5, most, Basis::UnknownLanguage),
            Language::Native => (1, base, Basis::Site("C and C++")),
            Language::Java => (3, 2 * base + 16, Basis::Site("Java and Kotlin")),
            Language::Node => (5, 2 * base, Basis::Site("Node.js")),
            Language::PyPy => (5, 2 * base + 128, Basis::Site("PyPy")),
            Language::Python => (5, 2 * base + 32, Basis::Site("Python")),
        };
        Allowance { seconds, megabytes, basis }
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
        let found = (allowed.map(|one| one.seconds), allowed.map(|one| one.megabytes));
        assert_eq!(found, (seconds, megabytes), "{language:?}");
    }
}
