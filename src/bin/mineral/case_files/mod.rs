//! The cases in a file or a folder of tests, with their answers.

mod folder;
mod names;
mod pairing;

pub use folder::Folder;

use crate::files::{self, Input};
use crate::terminal;
use anyhow::{Context, bail};
use mineral::{Cave, Place, Puzzle, Rules};
use pairing::TestFiles;
use std::path::{Path, PathBuf};

pub struct Case {
    pub name: String,
    pub puzzle: Puzzle,
    /// The file that it came from.
    pub file: Option<PathBuf>,
    pub answer: Vec<u8>,
    /// An answer came with it.
    pub has_answer: bool,
    /// The answer came with it, and is not the solver's.
    pub disputed: bool,
}

impl Case {
    pub fn solved((name, puzzle): (String, Puzzle)) -> Case {
        Case {
            name,
            answer: puzzle.answer().to_string().into(),
            puzzle,
            file: None,
            has_answer: false,
            disputed: false,
        }
    }

    fn is_answer(&self, cave: &Cave) -> bool {
        cave.to_string().as_bytes() == self.answer
    }

    /// Where these promises are kept, all right solvers agree.
    fn has_one_answer(&self) -> bool {
        Rules::P18500.check(&self.puzzle).is_ok()
    }

    fn dispute(&mut self, answer: &Cave, source: &str) {
        terminal::warning(format_args!(
            "{source} is not the solver's answer to {}. It is used, since the case is outside the \
             promises of 18500, where solvers may differ",
            self.name
        ));
        (self.answer, self.disputed) = (answer.to_string().into(), true);
    }

    fn take_answer_file(&mut self, path: &Path, answer: &Cave) -> anyhow::Result<()> {
        let (file, name) = (files::name(path), &self.name);
        if !self.is_answer(answer) {
            let (given, right) = (answer.to_string(), String::from_utf8_lossy(&self.answer));
            let row = 1 + given.lines().zip(right.lines()).take_while(|(a, b)| a == b).count();
            if self.has_one_answer() {
                bail!(
                    "{file} is not the answer to {name}: its row {row} is wrong. Correct it or \
                     delete it; `mineral solve` prints the right one"
                );
            } else if self.has_answer {
                bail!("{name} has two answers that differ in row {row}; one of them is {file}");
            }
            self.dispute(answer, &file);
        }
        self.has_answer = true;
        Ok(())
    }

    /// A post may show a program's wrong output as well as the answer, or instead of it.
    fn take_answers_below(&mut self, file: &str, caves: &[(Place, Cave)]) {
        let Some((Place { line, .. }, first)) = caves.first() else { return };
        let source = format!("the cave at line {line} of {file}");
        if caves.iter().any(|(_, cave)| self.is_answer(cave)) {
            self.has_answer = true;
        } else if self.has_answer || caves.len() > 1 || self.has_one_answer() {
            terminal::warning(format_args!("{source} is not the answer, so it is not used"));
        } else {
            self.dispute(first, &source);
            self.has_answer = true;
        }
    }
}

/// Every case under a folder, or in a file, whatever rules it keeps.
pub fn load(root: &Path) -> anyhow::Result<Vec<Case>> {
    let mut cases = vec![];
    for files in Folder::read(root)?.pair()? {
        cases.extend(load_file(root, &files)?);
    }
    Ok(cases)
}

fn load_file(root: &Path, TestFiles { input, answers }: &TestFiles) -> anyhow::Result<Vec<Case>> {
    let Input { name: file, source } = Input::open(Some(input))?;
    let (posted, error) = Puzzle::read_all(source);
    if let Some(error) = error {
        return Err(error).context(file);
    }
    let (name, several) = (case_name(root, input), posted.len() > 1);
    let (mut cases, mut below) = (vec![], vec![]);
    for (number, posted) in (1..).zip(posted) {
        if let Some(place) = posted.surplus_heights {
            terminal::warning(format_args!("{file}: {place}: heights after the Nth are ignored"));
        }
        let name = if several { format!("{name} #{number}") } else { name.clone() };
        cases.push(Case { file: Some(input.clone()), ..Case::solved((name, posted.puzzle)) });
        below.push(posted.answers);
    }
    let sizes: Vec<_> = cases.iter().map(|case| case.puzzle.cave().size()).collect();
    for path in answers {
        let caves = Cave::read_all(Input::open(Some(path))?.source, &sizes).with_context(|| {
            format!("cannot read {} as the answer to {file}", files::name(path))
        })?;
        for (case, cave) in cases.iter_mut().zip(&caves) {
            case.take_answer_file(path, cave)?;
        }
    }
    for (case, caves) in cases.iter_mut().zip(&below) {
        case.take_answers_below(&file, caves);
    }
    Ok(cases)
}

/// The path within the folder, less any `.in`.
fn case_name(root: &Path, input: &Path) -> String {
    let within = input.strip_prefix(root).ok().filter(|path| path.file_name().is_some());
    let mut shown = PathBuf::from(within.or(input.file_name().map(Path::new)).unwrap_or(input));
    if shown.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in")) {
        shown.set_extension("");
    }
    files::name(&shown)
}
