//! Lists the files of a folder of tests, and sorts them by what they hold.
//!
//! Any file that holds a puzzle is an input. If a file does not, its name helps to decide whether
//! it was meant to: a `1.in` that cannot be read is an error, but a `notes.txt` is just left out.

use super::names::{Role, extension, lower_name};
use crate::subprocess::executable::NATIVE_MAGIC;
use crate::{files, shell, terminal};
use anyhow::{Context, bail};
use mineral::Error;
use mineral::internals::read::{Entry, Likeness, read_all};
use std::io::Read;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The extensions of source code. Such a file is no test, even if it quotes a puzzle.
const SOURCES: &[&str] = &[
    "asm", "bat", "c", "c++", "cc", "cjs", "clj", "cmd", "cpp", "cs", "cxx", "d", "dart", "erl",
    "ex", "f90", "fs", "go", "groovy", "h", "hpp", "hs", "html", "ipynb", "java", "jl", "js", "kt",
    "kts", "lisp", "lua", "mjs", "ml", "nim", "pas", "php", "pl", "ps1", "py", "rb", "rkt", "rs",
    "scala", "scm", "sh", "svg", "swift", "tex", "ts", "vb", "zig",
];
/// The words with which a problem package names its folders of tests that are meant to be bad.
const BAD_TESTS: &[&str] = &["invalid", "validator", "checker"];
/// Of the files that are left out, at most this many are named.
const MOST_LISTED: usize = 10;

pub struct TestFile {
    pub path: PathBuf,
    pub content: Content,
}

pub enum Content {
    Puzzles(Vec<Entry>),
    /// The file is meant as an input, but has this error.
    Malformed(Error),
    /// The file has rows of cells, and may be an answer.
    Rows,
    /// The file has no rows. It may be a note, or an answer that is empty or spoilt.
    Prose,
    /// A source, a program, an editor's backup, or something that is no file.
    Other,
}

impl Content {
    pub fn is_input(&self) -> bool {
        matches!(self, Content::Puzzles(_) | Content::Malformed(_))
    }

    /// Reads the file at `path` to see what it holds.
    fn of(path: &Path) -> anyhow::Result<Content> {
        let name = lower_name(path);
        if is_source(path) || name.ends_with('~') || !path.is_file() || is_program(path)? {
            return Ok(Content::Other);
        }
        let error = match read_all(files::open(path)?).collect() {
            Ok(entries) => return Ok(Content::Puzzles(entries)),
            Err(error) => error,
        };
        // Such files often draw caves, or give an answer before its puzzle.
        if name.starts_with("readme") || extension(path) == "json" {
            return Ok(Content::Other);
        }
        let likeness = Likeness::of(files::open(path)?);
        // Polygon's inputs have a bare number for a name.
        let is_numbered = name.parse::<u64>().is_ok() && likeness == Likeness::Prose;
        let is_meant_as_input = match Role::of_file(path) {
            Some(role) => role == Role::Input,
            None => likeness == Likeness::Puzzle || is_numbered,
        };
        Ok(if is_meant_as_input {
            Content::Malformed(error)
        } else if likeness == Likeness::Prose {
            Content::Prose
        } else {
            Content::Rows
        })
    }
}

/// Gives every file in a folder and its subfolders, in natural order. Fails if none is an input.
pub fn files_in(root: &Path) -> anyhow::Result<Vec<TestFile>> {
    let mut files = vec![];
    for path in paths_in(root)? {
        files.push(TestFile { content: Content::of(&path)?, path });
    }
    if files.iter().any(|file| file.content.is_input()) {
        return Ok(files);
    }
    let mut advice = String::new();
    let cph = root.join(".cph");
    if cph.is_dir() {
        let cph = shell::quoted(cph.strip_prefix(".").unwrap_or(&cph));
        advice = format!("; `--tests {cph}` reads those of cph");
    }
    bail!("no file in {} or its subfolders holds a puzzle{advice}", files::name(root));
}

/// Walks a folder, and gives its files in natural order, less the hidden ones. A folder of bad
/// tests is not entered, and is given as if it were a file.
fn paths_in(root: &Path) -> anyhow::Result<Vec<PathBuf>> {
    // The editor extension cph hides its files as well as their folder.
    let is_cph = lower_name(root) == ".cph";
    let is_wanted = |path: &Path| path == root || is_cph || !is_hidden(path);
    let walk = WalkDir::new(root).follow_links(true).into_iter();
    let mut walk = walk.filter_entry(|entry| is_wanted(entry.path()));
    let mut paths = vec![];
    while let Some(entry) = walk.next() {
        match entry {
            Ok(entry) if !entry.file_type().is_dir() => paths.push(entry.into_path()),
            Ok(entry) if entry.depth() > 0 && holds_bad_tests(entry.path()) => {
                walk.skip_current_dir();
                paths.push(entry.into_path());
            }
            Ok(_) => {}
            Err(error) => match error.path() {
                Some(path) if !is_wanted(path) => {}
                // A link that leads nowhere, or in a circle, matters only if it is named as an
                // input.
                Some(path) if path.is_symlink() && Role::of_name(path) != Some(Role::Input) => {
                    paths.push(path.into());
                }
                _ => bail!("cannot read the folder {}: {error}", files::name(root)),
            },
        }
    }
    paths
        .sort_by(|a, b| natord::compare(&a.to_string_lossy(), &b.to_string_lossy()).then(a.cmp(b)));
    Ok(paths)
}

/// Gives the files outside `root` that may be its answers, or other inputs that those answers
/// belong to. They are sought beside a single file, and in `out/` or the like beside that file, or
/// beside a folder `in/` that `root` is in.
pub fn neighbours(root: &Path) -> Vec<TestFile> {
    let mut paths = vec![];
    // Among these, the folders that are named for answers are searched.
    let mut nearby = vec![];
    if root.is_file() {
        paths = siblings(root);
        nearby = paths.clone();
    }
    let mut folders = root.ancestors().filter(|path| path.is_dir());
    if let Some(inputs) = folders.find(|folder| Role::of_name(folder) == Some(Role::Input)) {
        nearby.extend(siblings(inputs));
    }
    for path in nearby {
        if path.is_dir() && Role::of_name(&path) == Some(Role::Answer) {
            paths.extend(paths_in(&path).unwrap_or_default());
        }
    }
    // A file with other numbers in its name cannot matter to a single file, so it is not read.
    paths.retain(|path| path != root && (root.is_dir() || number_in(path) == number_in(root)));
    let readable = |path: PathBuf| Some(TestFile { content: Content::of(&path).ok()?, path });
    paths.into_iter().filter_map(readable).collect()
}

/// Tells the user which files were not taken as tests, if any.
pub fn list_as_left_out(paths: &[PathBuf]) {
    let mut names: Vec<_> = paths.iter().take(MOST_LISTED).map(|path| files::name(path)).collect();
    if paths.len() > MOST_LISTED {
        names.push(format!("and {} more", paths.len() - MOST_LISTED));
    }
    if !names.is_empty() {
        terminal::remark(format_args!("Not taken as tests: {}", names.join(", ")));
    }
}

/// The files and folders in the same folder as `path`, in order, less the hidden ones.
fn siblings(path: &Path) -> Vec<PathBuf> {
    // For a bare file name `folder` is empty, and `read_dir` needs `.` instead.
    let Some(folder) = path.parent() else { return vec![] };
    let Ok(entries) = Path::new(".").join(folder).read_dir() else { return vec![] };
    let mut paths: Vec<_> = entries.flatten().map(|entry| folder.join(entry.file_name())).collect();
    paths.retain(|path| !is_hidden(path));
    paths.sort();
    paths
}

/// All the digits in a file's own name, read as one number.
fn number_in(path: &Path) -> Option<u64> {
    lower_name(path).replace(|c: char| !c.is_ascii_digit(), "").parse().ok()
}

/// Whether the file's extension is that of source code.
fn is_source(path: &Path) -> bool {
    let last = extension(path);
    // In `reljef.in.c` and `input.c` the last letter numbers a case.
    let stem = lower_name(&path.with_extension(""));
    let word_before = stem.rsplit('.').next().unwrap_or_default();
    let is_lettered_case = last.len() == 1 && Role::of_word(word_before).is_some();
    SOURCES.contains(&&*last) && !is_lettered_case
}

/// Whether the file starts as a script or a native executable does.
fn is_program(path: &Path) -> anyhow::Result<bool> {
    let mut start = vec![];
    files::open(path)?.take(4).read_to_end(&mut start).context(files::name(path))?;
    Ok(start.starts_with(b"#!") || NATIVE_MAGIC.iter().any(|magic| start.starts_with(magic)))
}

fn is_hidden(path: &Path) -> bool {
    lower_name(path).starts_with('.')
}

fn holds_bad_tests(folder: &Path) -> bool {
    let name = lower_name(folder);
    name == "bad" || name.split(['-', '_', ' ']).any(|word| BAD_TESTS.contains(&word))
}
