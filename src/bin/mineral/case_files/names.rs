//! What the names of test files say, and how near two of them are.

use std::path::Path;

const INPUT_WORDS: &[&str] = &["in", "inp", "input", "inputs", "입력"];
const ANSWER_WORDS: &[&str] =
    &["out", "output", "outputs", "ans", "answer", "answers", "expected", "출력", "정답"];

/// A path as its words and numbers, in lower case: `In/Test07.txt` is `in test 07 txt`.
pub struct Name {
    parts: Vec<String>,
    stem: String,
}

/// What must be changed, added or dropped to make one name from another.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Distance {
    pub words: usize,
    /// Before the extension. It tells `inputA.txt` from `inputB.txt`, for `outputA.txt`.
    letters: usize,
}

/// What a name says that a file or a folder holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Input,
    Answer,
}

impl Name {
    pub fn of(path: impl AsRef<Path>) -> Name {
        let path = path.as_ref();
        let text: Vec<char> = path.to_string_lossy().to_lowercase().chars().collect();
        let class = |c: &char| (c.is_ascii_digit(), c.is_alphanumeric());
        let runs = text.chunk_by(|a, b| class(a) == class(b));
        Name {
            parts: runs.filter(|run| run[0].is_alphanumeric()).map(String::from_iter).collect(),
            stem: path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase(),
        }
    }

    /// Its numbers, less leading zeros. An input and its answer have the same.
    pub fn numbers(&self) -> Vec<&str> {
        let numbers = self.parts.iter().filter(|part| is_number(part));
        numbers.map(|number| number.trim_start_matches('0')).collect()
    }

    pub fn distance(&self, other: &Name) -> Distance {
        Distance {
            words: strsim::generic_levenshtein(&self.parts, &other.parts),
            letters: strsim::levenshtein(&self.stem, &other.stem),
        }
    }
}

impl Role {
    /// Goes by the last word of the name, as in `1.in`, `reljef.out.1`, `input1.txt` and `01.a`.
    pub fn of(path: &Path) -> Option<Role> {
        let name = Name::of(path.file_name()?);
        let word = name.parts.iter().rfind(|part| !is_number(part) && *part != "txt")?.as_str();
        if INPUT_WORDS.contains(&word) {
            return Some(Role::Input);
        }
        let dot_a = path.extension().is_some_and(|extension| extension == "a");
        (dot_a || ANSWER_WORDS.contains(&word)).then_some(Role::Answer)
    }
}

fn is_number(part: &str) -> bool {
    part.starts_with(|c: char| c.is_ascii_digit())
}
