//! Checks the answer files of a folder of tests against the solver's answers.
//!
//! A file's name says which input it answers. If an input has such files, at least one must be
//! right.

use super::Case;
use super::folder::{Content, TestFile};
use super::names::{self, InputIndex, Role};
use crate::{files, terminal};
use anyhow::bail;
use mineral::Rules;
use mineral::internals::read::AnswerReader;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// The first wrong row of an answer, counted from 1 at the top.
#[derive(Clone, Copy, Debug, thiserror::Error)]
enum WrongRow {
    #[error("its row {0} is wrong")]
    Different(usize),
    #[error("its row {0} is missing")]
    Missing(usize),
    #[error("its row {0} is one too many")]
    Surplus(usize),
}

/// Gives, for each input among `files`, the files that are named as its answer.
pub fn pair<'a>(
    files: impl Iterator<Item = &'a TestFile> + Clone,
) -> HashMap<PathBuf, Vec<PathBuf>> {
    let inputs = files.clone().filter(|file| file.content.is_input());
    let index = InputIndex::new(inputs.map(|file| file.path.as_path()));
    let mut answers = HashMap::<_, Vec<_>>::new();
    for TestFile { path, content } in files {
        let may_be_an_answer = match content {
            Content::Rows | Content::Prose => true,
            // A `1.out` with a puzzle in it is a wrong answer to `1.in`, and no case of its own.
            // But `test.a` may be the first of `test.a`, `test.b` and so on.
            Content::Puzzles(_) if names::ends_in_a_for_answer(path) => {
                path.with_extension("").is_file()
            }
            Content::Puzzles(_) => Role::of_file(path) == Some(Role::Answer),
            Content::Malformed(_) | Content::Other => false,
        };
        if !may_be_an_answer {
            continue;
        }
        // A `results.txt` with no rows is a note, unless there is an `input.txt` for it to answer.
        let may_be_a_note = !matches!(content, Content::Rows) && names::is_only_role_words(path);
        for input in index.inputs_answered_by(path) {
            if !may_be_a_note || Role::of_name(input) == Some(Role::Input) {
                answers.entry(input.to_owned()).or_default().push(path.clone());
            }
        }
    }
    answers
}

/// Compares the `answers` of one input file with its `cases`, and notes which cases have a right
/// one. Gives the files that are right.
///
/// Fails if there are answers and none is right. For a case outside the promises of 18500, on which
/// right solvers may differ, that is only a warning.
pub fn check(cases: &mut [Case], answers: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let mut right_files = vec![];
    let mut first_wrong_file = None;
    for path in answers {
        let faults = compare(path, cases)?;
        for (case, fault) in cases.iter_mut().zip(&faults) {
            case.has_answer |= fault.is_none();
        }
        if faults.iter().all(Option::is_none) {
            right_files.push(path.clone());
        } else {
            first_wrong_file.get_or_insert((path, faults));
        }
    }
    if let Some((path, faults)) = first_wrong_file.filter(|_| right_files.is_empty()) {
        for (case, fault) in cases.iter().zip(faults) {
            if let Some(fault) = fault {
                report(path, case, fault)?;
            }
        }
    }
    Ok(right_files)
}

/// Reads the file as the answers to all the `cases` in turn, and gives the fault in each, if any.
fn compare(path: &Path, cases: &[Case]) -> anyhow::Result<Vec<Option<WrongRow>>> {
    let mut reader = AnswerReader::new(files::open(path)?);
    let mut faults = vec![];
    for (index, case) in cases.iter().enumerate() {
        let size = case.puzzle.cave().size();
        let mut fault = None;
        for (line, row) in case.answer.chunks(size.cols + 1).zip(1..) {
            match reader.next_row(size) {
                Some(cells) if cells == line[..size.cols] => {}
                Some(_) => fault = fault.or(Some(WrongRow::Different(row))),
                None => fault = fault.or(Some(WrongRow::Missing(row))),
            }
        }
        let is_last = index + 1 == cases.len();
        if is_last && fault.is_none() && reader.next_row(size).is_some() {
            fault = Some(WrongRow::Surplus(size.rows + 1));
        }
        faults.push(fault);
    }
    Ok(faults)
}

/// Fails because of a wrong answer file, or only warns if the case is one that solvers differ on.
fn report(path: &Path, case: &Case, fault: WrongRow) -> anyhow::Result<()> {
    let message = format!("{} is not the answer to {}: {fault}", files::name(path), case.name);
    if Rules::P18500.check(&case.puzzle).is_ok() {
        bail!("{message}. Correct it or delete it; `mineral solve` prints the right one");
    }
    terminal::warning(format_args!(
        "{message}, by our solver. Outside the promises of 18500 solvers may differ, and ours is used"
    ));
    Ok(())
}
