//! The cases in a file or a folder of tests. The solver's answer judges each, and a file of rows is
//! only a check on that.

mod answers;
mod folder;

use crate::files::{self, Input};
use crate::terminal;
use anyhow::Context;
use folder::Content;
use mineral::Puzzle;
use mineral::internals::read::{Below, read_all};
use std::path::{Path, PathBuf};

pub struct Case {
    pub name: String,
    pub puzzle: Puzzle,
    /// The file that it came from.
    pub file: Option<PathBuf>,
    pub answer: Vec<u8>,
    /// The same answer came with it.
    pub has_answer: bool,
}

impl Case {
    pub fn solved((name, puzzle): (String, Puzzle)) -> Case {
        let answer = puzzle.answer().to_string().into();
        Case { name, puzzle, file: None, answer, has_answer: false }
    }

    /// A post may show a program's wrong output as well as the answer, or instead of it.
    fn check_below(&mut self, file: &str, below: &Below) {
        if let Some(place) = below.surplus_heights {
            terminal::warning(format_args!("{file}: {place}: heights after the Nth are ignored"));
        }
        let mut caves = below.answers.iter().map(|(_, cave)| cave.to_string());
        self.has_answer = caves.any(|cave| cave.as_bytes() == self.answer);
        if let Some((place, _)) = below.answers.first().filter(|_| !self.has_answer) {
            terminal::warning(format_args!(
                "the cave at line {} of {file} is not the answer, so it is not used",
                place.line
            ));
        }
    }
}

/// The files in a folder that hold puzzles, or are meant to.
pub fn inputs_in(root: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let (mut inputs, mut others) = (vec![], vec![]);
    for (path, content) in folder::contents(root)? {
        match content {
            Content::Puzzles(_) | Content::Malformed(_) => inputs.push(path),
            Content::Rows(_) => {}
            Content::Other => others.push(path),
        }
    }
    folder::list_as_left_out(&others);
    Ok(inputs)
}

/// Every case under a folder, or in a file, whatever rules it keeps.
pub fn load(root: &Path) -> anyhow::Result<Vec<Case>> {
    let contents = match root.is_dir() {
        true => folder::contents(root)?,
        false => match read_all(Input::open(Some(root))?.source) {
            (puzzles, None) => vec![(root.into(), Content::Puzzles(puzzles))],
            (_, Some(error)) => vec![(root.into(), Content::Malformed(error))],
        },
    };
    let (mut cases, mut answers, mut left_out) = (vec![], vec![], vec![]);
    for (path, content) in contents {
        match content {
            Content::Puzzles(puzzles) => cases.extend(cases_of(root, &path, puzzles)),
            Content::Malformed(error) => return Err(error).context(files::name(&path)),
            Content::Rows(rows) => answers.push((path, rows)),
            Content::Other => left_out.push(path),
        }
    }
    // A neighbour's puzzle is no case, but it accounts for its own answer.
    let mut not_ours = vec![];
    for path in folder::neighbours(root) {
        match Content::of(&path) {
            Ok(Content::Puzzles(puzzles)) => {
                not_ours.extend(puzzles.iter().map(|(puzzle, _)| puzzle.answer()))
            }
            Ok(Content::Rows(rows)) => answers.push((path, rows)),
            _ => {}
        }
    }
    let strays = answers::check(&mut cases, answers, &not_ours)?;
    left_out.extend(strays.into_iter().filter(|path| path.starts_with(root)));
    folder::list_as_left_out(&left_out);
    Ok(cases)
}

/// Each is named by its file's path within the folder, less any `.in`.
fn cases_of(root: &Path, path: &Path, puzzles: Vec<(Puzzle, Below)>) -> Vec<Case> {
    let within = path.strip_prefix(root).ok().filter(|path| path.file_name().is_some());
    let mut shown = PathBuf::from(within.or(path.file_name().map(Path::new)).unwrap_or(path));
    if shown.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in")) {
        shown.set_extension("");
    }
    let (name, several) = (files::name(&shown), puzzles.len() > 1);
    let case = |((puzzle, below), number)| {
        let name = if several { format!("{name} #{number}") } else { name.clone() };
        let mut case = Case { file: Some(path.into()), ..Case::solved((name, puzzle)) };
        case.check_below(&files::name(path), &below);
        case
    };
    puzzles.into_iter().zip(1..).map(case).collect()
}
