//! What the names of test files say: which are inputs, which are answers, and which belong
//! together.
//!
//! A path is cut into *parts*, which are its runs of letters and of digits, in lower case. The
//! *role words* among them, such as `in` and `out`, say what a file holds. An answer belongs to the
//! input whose path has the same parts, apart from role words.

use std::collections::HashMap;
use std::path::Path;

// In both lists a word comes before its own abbreviations, so that the longest is stripped first.
const INPUT_WORDS: &[&str] = &["inputs", "input", "inp", "in", "입력"];
#[rustfmt::skip]
const ANSWER_WORDS: &[&str] = &[
    "outputs", "output", "out", "answers", "answer", "ans", "expected", "results", "result", "res",
    "sol", "출력", "정답", "결과", "답",
];
/// These extensions say nothing about what a file holds.
const PLAIN_EXTENSIONS: &[&str] = &["txt", "dat"];

/// What a name says that a file or a folder holds.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Input,
    Answer,
}

impl Role {
    pub fn of_word(word: &str) -> Option<Role> {
        if INPUT_WORDS.contains(&word) {
            Some(Role::Input)
        } else if ANSWER_WORDS.contains(&word) {
            Some(Role::Answer)
        } else {
            None
        }
    }

    /// Goes by the last word of the file's or folder's own name, as in `1.in`, `input1.txt` and
    /// `reljef.out.1a`. Polygon's `01.a` is an answer too.
    pub fn of_name(path: &Path) -> Option<Role> {
        let name = lower_name(path);
        // A single ASCII letter numbers a case.
        let is_word = |word: &&str| word.len() > 1 && !PLAIN_EXTENSIONS.contains(word);
        let last_word = name.rsplit(|c: char| !c.is_alphabetic()).find(is_word);
        let role = last_word.and_then(Role::of_word);
        if role.is_none() && extension(path) == "a" { Some(Role::Answer) } else { role }
    }

    /// Goes by the file's own name, or for a plain file such as `in/3.txt` by its folder's.
    pub fn of_file(path: &Path) -> Option<Role> {
        if let Some(role) = Role::of_name(path) {
            return Some(role);
        }
        let extension = extension(path);
        let is_plain = extension.is_empty() || PLAIN_EXTENSIONS.contains(&&*extension);
        if is_plain { Role::of_name(path.parent()?) } else { None }
    }
}

/// The file's own name, without its folder, in lower case.
pub fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The file's extension in lower case, or an empty string.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Cuts a path into its parts, less any plain extension and leading zeros: `In/Test07.txt` gives
/// `in`, `test` and `7`.
fn parts(path: &Path) -> Vec<String> {
    let text: Vec<char> = path.to_string_lossy().to_lowercase().chars().collect();
    let class = |c: &char| (c.is_ascii_digit(), c.is_alphanumeric());
    let mut parts = vec![];
    for run in text.chunk_by(|a, b| class(a) == class(b)).filter(|run| run[0].is_alphanumeric()) {
        let zeros = run[..run.len() - 1].iter().take_while(|&&c| c == '0').count();
        parts.push(String::from_iter(&run[zeros..]));
    }
    let extension = extension(path);
    if PLAIN_EXTENSIONS.contains(&&*extension) {
        parts.pop();
    } else if ends_in_a_for_answer(path) {
        parts.pop();
        parts.push("answer".into());
    }
    parts
}

/// Whether the extension is an `a` that is short for `answer`, as in `01.a` but not `reljef.out.a`.
pub fn ends_in_a_for_answer(path: &Path) -> bool {
    extension(path) == "a" && Role::of_name(&path.with_extension("")).is_none()
}

/// Strips role words from both ends of `part`, so that `bigin`, `bigout` and `big` are the same.
fn without_joined_role_words(mut part: &str) -> &str {
    loop {
        let mut words = INPUT_WORDS.iter().chain(ANSWER_WORDS);
        match words.find_map(|word| part.strip_prefix(word).or(part.strip_suffix(word))) {
            Some(rest) => part = rest,
            None => return part,
        }
    }
}

/// How many times an answer word occurs in a path, by itself or at either end of a longer word.
fn count_answer_words(path: &Path) -> usize {
    let occurrences = |part: &String| {
        let starts = ANSWER_WORDS.iter().any(|word| part.starts_with(word));
        let ends = ANSWER_WORDS.iter().any(|word| part.ends_with(word));
        usize::from(starts) + usize::from(ends)
    };
    parts(path).iter().map(occurrences).sum()
}

/// The ways in which an answer's path can match its input's, from the closest to the loosest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Match {
    /// Only an extension that is a role word differs: `1.in` and `1.out`, or `01` and `01.ans`.
    Extension,
    /// Only role words differ: `in/1.txt` and `out/1.txt`, or `reljef.in.a` and `reljef.out.a`.
    RoleWords,
    /// The same, where role words are joined to other words: `bigin.txt` and `bigout.txt`.
    JoinedRoleWords,
    /// The input has no role word, and the answer has one in place of some other word:
    /// `cave4.txt` and `answer4.txt`.
    ReplacedWord,
}

const MATCHES: [Match; 4] =
    [Match::Extension, Match::RoleWords, Match::JoinedRoleWords, Match::ReplacedWord];

impl Match {
    /// Gives the *key* of `path`: what is left of it when all that may differ is taken out.
    fn key(self, path: &Path) -> Vec<String> {
        let mut parts = parts(path);
        match self {
            Match::Extension => {
                let has_role = Role::of_word(&extension(path)).is_some();
                let stem = if has_role { path.with_extension("") } else { path.into() };
                parts = vec![stem.to_string_lossy().into()];
            }
            Match::RoleWords | Match::ReplacedWord => {
                parts.retain(|part| Role::of_word(part).is_none());
            }
            Match::JoinedRoleWords => {
                parts = parts.iter().map(|part| without_joined_role_words(part).into()).collect();
                parts.retain(|part| !part.is_empty());
            }
        }
        parts
    }

    /// Every key that an answer to the input at `path` may have.
    fn keys_for_input(self, path: &Path) -> Vec<Vec<String>> {
        let key = self.key(path);
        if self != Match::ReplacedWord {
            return vec![key];
        }
        if Role::of_name(path).is_some() {
            return vec![];
        }
        let words = (0..key.len()).filter(|&at| key[at].starts_with(char::is_alphabetic));
        let mut keys: Vec<_> = words.map(|at| [&key[..at], &key[at + 1..]].concat()).collect();
        keys.dedup();
        keys
    }
}

/// The inputs of a folder, arranged so that those of an answer are found in constant time.
pub struct InputIndex<'a> {
    /// For each way to match, the inputs that an answer with a given key belongs to.
    by_key: HashMap<(Match, Vec<String>), Vec<&'a Path>>,
}

impl<'a> InputIndex<'a> {
    pub fn new(inputs: impl Iterator<Item = &'a Path>) -> InputIndex<'a> {
        let mut by_key = HashMap::<_, Vec<_>>::new();
        for input in inputs {
            for way in MATCHES {
                for key in way.keys_for_input(input) {
                    by_key.entry((way, key)).or_default().push(input);
                }
            }
        }
        InputIndex { by_key }
    }

    /// The inputs whose answer `file` is, by its name. There is seldom more than one.
    pub fn inputs_answered_by(&self, file: &Path) -> Vec<&'a Path> {
        let answer_words = count_answer_words(file);
        if answer_words == 0 {
            return vec![];
        }
        for way in MATCHES {
            let Some(inputs) = self.by_key.get(&(way, way.key(file))) else { continue };
            if way == Match::ReplacedWord && inputs.len() > 1 {
                // `out1.txt` is named after neither `big1.txt` nor `small1.txt`.
                break;
            }
            // A word that both paths have, such as that of a folder above them, marks no answer.
            let mut inputs = inputs.clone();
            inputs.retain(|input| count_answer_words(input) < answer_words);
            // `1.out` belongs to `1.in`, and not also to `1.txt`.
            let is_named_as_input = |input: &&Path| Role::of_file(input) == Some(Role::Input);
            if inputs.iter().any(is_named_as_input) {
                inputs.retain(is_named_as_input);
            }
            if !inputs.is_empty() {
                return inputs;
            }
        }
        vec![]
    }
}

/// Whether a file's own name is nothing but role words, as `results.txt` is.
pub fn is_only_role_words(path: &Path) -> bool {
    Match::RoleWords.key(Path::new(&lower_name(path))).is_empty()
}
