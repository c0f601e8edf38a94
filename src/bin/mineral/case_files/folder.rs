//! Sorts the files of a folder by what they hold. A name counts only where that leaves doubt:
//! `1.in` that cannot be read is an error, and `notes.txt` is no case.

use crate::subprocess::executable::NATIVE;
use crate::{files, terminal};
use anyhow::{Context, bail};
use mineral::internals::read::{Below, Rows, read_all};
use mineral::{Error, Puzzle};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// A source may quote a puzzle, in a comment or a string.
const SOURCES: &[&str] = &[
    "asm", "bat", "c", "c++", "cc", "cjs", "clj", "cmd", "cpp", "cs", "cxx", "d", "dart", "erl",
    "ex", "f90", "fs", "go", "groovy", "h", "hpp", "hs", "html", "ipynb", "java", "jl", "js", "kt",
    "kts", "lisp", "lua", "mjs", "ml", "nim", "pas", "php", "pl", "ps1", "py", "rb", "rkt", "rs",
    "scala", "scm", "sh", "svg", "swift", "tex", "ts", "vb", "zig",
];
/// How a problem package names its folders of tests that are meant to be bad.
const BAD_TESTS: &[&str] = &["invalid", "validator", "checker"];
const INPUT_WORDS: &[&str] = &["in", "inp", "input", "inputs", "입력"];
const ANSWER_WORDS: &[&str] =
    &["out", "output", "outputs", "ans", "answer", "answers", "expected", "출력", "정답"];
/// How many of the files that are left out are named.
const LISTED: usize = 10;

pub enum Content {
    Puzzles(Vec<(Puzzle, Below)>),
    Malformed(Error),
    Rows(Rows),
    Other,
}

impl Content {
    pub fn is_input(&self) -> bool {
        matches!(self, Content::Puzzles(_) | Content::Malformed(_))
    }

    pub fn of(path: &Path) -> anyhow::Result<Content> {
        let name = lower_name(path);
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        if SOURCES.contains(&extension) || name.ends_with('~') || !path.is_file() {
            return Ok(Content::Other);
        }
        let open =
            || File::open(path).with_context(|| format!("cannot read {}", files::name(path)));
        let mut start = vec![];
        open()?.take(4).read_to_end(&mut start).context(files::name(path))?;
        if start.starts_with(b"#!") || NATIVE.iter().any(|native| start.starts_with(native)) {
            return Ok(Content::Other);
        }
        let error = match read_all(open()?) {
            (puzzles, None) => return Ok(Content::Puzzles(puzzles)),
            // These may also draw caves, or give an answer before its puzzle.
            _ if name.starts_with("readme") || extension == "json" => return Ok(Content::Other),
            (_, Some(error)) => error,
        };
        let folder = path.parent().filter(|_| ["", "txt"].contains(&extension));
        let is_named =
            |words| is_named(path, words) || folder.is_some_and(|to| is_named(to, words));
        let (rows, is_answer) = (Rows::read(open()?), extension == "a" || is_named(ANSWER_WORDS));
        // Polygon's inputs have a bare number for a name.
        let is_numbered = name.parse::<u64>().is_ok() && rows.cells.is_empty();
        Ok(match !is_answer && (rows.is_like_a_puzzle || is_named(INPUT_WORDS) || is_numbered) {
            true => Content::Malformed(error),
            false if rows.cells.is_empty() => Content::Other,
            false => Content::Rows(rows),
        })
    }
}

/// Every file in a folder and its subfolders, in natural order. At least one is an input.
pub fn contents(root: &Path) -> anyhow::Result<Vec<(PathBuf, Content)>> {
    // cph hides its files as well as their folder.
    let is_seen = |path: &Path| path == root || lower_name(root) == ".cph" || !is_hidden(path);
    let walk = WalkDir::new(root).follow_links(true).into_iter();
    let (mut walk, mut contents) = (walk.filter_entry(|entry| is_seen(entry.path())), vec![]);
    while let Some(entry) = walk.next() {
        let path = match entry {
            Ok(entry) if !entry.file_type().is_dir() => entry.into_path(),
            Ok(entry) if entry.depth() > 0 && holds_bad_tests(entry.path()) => {
                walk.skip_current_dir();
                entry.into_path()
            }
            Ok(_) => continue,
            // A link that leads nowhere, or round in a circle, matters only if it is named an input.
            Err(error) => match error.path() {
                Some(path) if !is_seen(path) => continue,
                Some(path) if path.is_symlink() && !is_named(path, INPUT_WORDS) => path.into(),
                _ => bail!("cannot read the folder {}: {error}", files::name(root)),
            },
        };
        contents.push((path.clone(), Content::of(&path)?));
    }
    if !contents.iter().any(|(_, content)| content.is_input()) {
        let cph = Some(root.join(".cph")).filter(|cph| cph.is_dir());
        let cph = cph.map(|cph| crate::shell::quoted(cph.strip_prefix(".").unwrap_or(&cph)));
        let advice =
            cph.map_or(String::new(), |cph| format!("; `--tests {cph}` reads those of cph"));
        bail!("no file in {} or its subfolders holds a puzzle{advice}", files::name(root));
    }
    let text = |path: &PathBuf| path.to_string_lossy().into_owned();
    contents.sort_by(|(a, _), (b, _)| natord::compare(&text(a), &text(b)).then(a.cmp(b)));
    Ok(contents)
}

/// The files outside `root` that may hold its answers, or the puzzles that those belong to: in
/// `out/` or the like for `in/`, and beside a single file if their names have its numbers.
pub fn neighbours(root: &Path) -> Vec<PathBuf> {
    let list = |folder: &Path| {
        // `folder` is empty for a bare file name.
        let entries = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
        entries.map(|entry| folder.join(entry.file_name())).collect::<Vec<_>>()
    };
    let (folder, mut paths) = match root.parent() {
        Some(folder) if root.is_file() => (folder, list(folder)),
        _ => (root, vec![]),
    };
    if let Some(parent) = folder.parent().filter(|_| is_named(folder, INPUT_WORDS)) {
        let answers = list(parent).into_iter().filter(|path| is_named(path, ANSWER_WORDS));
        paths.extend(answers.flat_map(|folder| list(&folder)));
    }
    let number =
        |path: &Path| lower_name(path).replace(|c: char| !c.is_ascii_digit(), "").parse::<u64>();
    paths.retain(|path| {
        path != root && !is_hidden(path) && (root.is_dir() || number(path) == number(root))
    });
    paths.sort();
    paths
}

pub fn list_as_left_out(paths: &[PathBuf]) {
    let mut names: Vec<_> = paths.iter().take(LISTED).map(|path| files::name(path)).collect();
    if paths.len() > LISTED {
        names.push(format!("and {} more", paths.len() - LISTED));
    }
    if !names.is_empty() {
        terminal::remark(format_args!("Not taken as tests: {}", names.join(", ")));
    }
}

fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn is_hidden(path: &Path) -> bool {
    lower_name(path).starts_with('.')
}

fn holds_bad_tests(folder: &Path) -> bool {
    let name = lower_name(folder);
    name == "bad" || name.split(['-', '_', ' ']).any(|word| BAD_TESTS.contains(&word))
}

/// Goes by the last word of the name, as in `1.in`, `reljef.out.1` and `input1.txt`.
fn is_named(path: &Path, words: &[&str]) -> bool {
    let name = lower_name(path);
    let mut own = name.rsplit(|c: char| !c.is_alphabetic());
    own.find(|word| !["", "txt"].contains(word)).is_some_and(|word| words.contains(&word))
}
