//! Loads the cases in a file or a folder of tests.
//!
//! A *case* is one puzzle with its answer. That answer always comes from our solver. An answer that
//! came with the puzzle, below it or in a file of its own, is only checked against ours.

mod answers;
mod folder;
mod names;

use crate::files::{self, Input};
use crate::terminal;
use anyhow::Context;
use folder::{Content, TestFile};
use mineral::Puzzle;
use mineral::internals::read::{Entry, Trailer, read_all};
use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub struct Case {
    pub name: String,
    pub puzzle: Puzzle,
    /// The file that the puzzle came from, unless it was generated.
    pub file: Option<PathBuf>,
    /// The solver's answer, as text.
    pub answer: Vec<u8>,
    /// The user's tests have an answer to this case, and it is the same as the solver's.
    pub has_answer: bool,
}

impl Case {
    /// Makes a case by solving a named puzzle.
    pub fn solved((name, puzzle): (String, Puzzle)) -> Case {
        let answer = puzzle.answer().to_string().into();
        Case { name, puzzle, file: None, answer, has_answer: false }
    }

    /// Checks the text that follows the puzzle in `file`. A wrong cave there gets only a warning,
    /// since a forum post may show a program's wrong output.
    fn check_trailer(&mut self, file: &str, trailer: &Trailer) {
        if let Some(place) = trailer.surplus_heights {
            terminal::warning(format_args!("{file}: {place}: heights after the Nth are ignored"));
        }
        let mut caves = trailer.answers.iter().map(|(_, cave)| cave.to_string());
        self.has_answer = caves.any(|cave| cave.as_bytes() == self.answer);
        if !self.has_answer
            && let Some((place, _)) = trailer.answers.first()
        {
            terminal::warning(format_args!(
                "the cave at line {} of {file} is not the answer, so it is not used",
                place.line
            ));
        }
    }
}

/// Gives the files in a folder that hold puzzles, or are meant to.
pub fn inputs_in(root: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let mut inputs = vec![];
    let mut left_out = vec![];
    for TestFile { path, content } in folder::files_in(root)? {
        match content {
            Content::Puzzles(_) | Content::Malformed(_) => inputs.push(path),
            Content::Rows => {}
            Content::Prose | Content::Other => left_out.push(path),
        }
    }
    folder::list_as_left_out(&left_out);
    Ok(inputs)
}

/// Gives every case in a file, or in a folder and its subfolders, whatever rules it keeps. Fails if
/// an input is malformed, or if its answer files are all wrong.
pub fn load(root: &Path) -> anyhow::Result<Vec<Case>> {
    let files = if root.is_dir() { folder::files_in(root)? } else { vec![single_file(root)?] };
    let neighbours = folder::neighbours(root);
    let answers_by_input = answers::pair(files.iter().chain(&neighbours));
    let answer_files: HashSet<_> = answers_by_input.values().flatten().collect();

    let mut inputs = vec![];
    let mut others = vec![];
    for TestFile { path, content } in files {
        match content {
            Content::Malformed(error) => return Err(error).context(files::name(&path)),
            Content::Puzzles(entries) if path == root || !answer_files.contains(&path) => {
                inputs.push((path, entries));
            }
            _ => others.push(path),
        }
    }

    let mut cases = vec![];
    let mut right_answers = HashSet::new();
    for (path, entries) in inputs {
        let mut cases_in_file = cases_of(root, &path, entries);
        if let Some(answers) = answers_by_input.get(&path) {
            right_answers.extend(answers::check(&mut cases_in_file, answers)?);
        }
        cases.append(&mut cases_in_file);
    }
    others.retain(|path| !right_answers.contains(path));
    folder::list_as_left_out(&others);
    Ok(cases)
}

/// Reads a file that the user has named, which is an input whatever it is called.
fn single_file(path: &Path) -> anyhow::Result<TestFile> {
    let content = match read_all(Input::open(Some(path))?.source).collect() {
        Ok(entries) => Content::Puzzles(entries),
        Err(error) => Content::Malformed(error),
    };
    Ok(TestFile { path: path.into(), content })
}

/// Solves the puzzles of the file at `path`. If it has several, their names are numbered.
fn cases_of(root: &Path, path: &Path, entries: Vec<Entry>) -> Vec<Case> {
    let name = case_name(root, path);
    let are_several = entries.len() > 1;
    let mut cases = vec![];
    for (Entry { puzzle, trailer }, number) in entries.into_iter().zip(1..) {
        let name = if are_several { format!("{name} #{number}") } else { name.clone() };
        let mut case = Case::solved((name, puzzle));
        case.file = Some(path.into());
        case.check_trailer(&files::name(path), &trailer);
        cases.push(case);
    }
    cases
}

/// The file's path within the folder `root`, or its own name if it is `root`, less any `.in`.
fn case_name(root: &Path, path: &Path) -> String {
    let mut shown = match path.strip_prefix(root) {
        Ok(within) if path != root => within.to_owned(),
        _ => path.file_name().map_or(path, Path::new).to_owned(),
    };
    if names::extension(&shown) == "in" {
        shown.set_extension("");
    }
    files::name(&shown)
}
