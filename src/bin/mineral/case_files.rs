//! Finds the cases in a folder of tests, and their answers, for `judge --tests` and `validate`.

use crate::files::{self, Input};
use crate::terminal;
use anyhow::{Context, bail};
use encoding_rs_io::DecodeReaderBytesBuilder;
use mineral::stress::{lines_that_count, same_answer};
use mineral::{Puzzle, Rules};
use std::io::Read;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

const LAYOUTS: &str = "\
In it or in its subfolders, a case is one of these, and its answer may be left out:
    NAME.in      with NAME.out or NAME.ans
    NAME.in.K    with NAME.out.K
    inputK.txt   with outputK.txt
    in/NAME      with out/NAME, or the same in input/ and output/";

pub struct Case {
    pub name: String,
    pub puzzle: Puzzle,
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
            has_answer: false,
            disputed: false,
        }
    }
}

/// Every case under a folder, or in a file.
pub fn load(root: &Path, rules: Rules) -> anyhow::Result<Vec<Case>> {
    find(root)?.iter().map(|case| load_one(case, rules)).collect()
}

fn load_one(found: &FoundCase, rules: Rules) -> anyhow::Result<Case> {
    let puzzle = Input::open(Some(&found.input))?.puzzle()?;
    if let Err(violation) = rules.check(&puzzle) {
        terminal::warning(format_args!(
            "{} is outside rules {rules}: {violation}",
            files::name(&found.input)
        ));
    }
    let (answers, case) = (found.answers()?, Case::solved((found.name.clone(), puzzle)));
    let case = Case { has_answer: !answers.is_empty(), ..case };
    let agreed = answers.iter().any(|(_, answer)| same_answer(answer, &case.answer));
    let Some((name, answer)) = answers.into_iter().next().filter(|_| !agreed) else {
        return Ok(case);
    };
    terminal::warning(format_args!(
        "{name} is not the solver's answer; judging by it all the same"
    ));
    Ok(Case { answer, disputed: true, ..case })
}

pub struct FoundCase {
    pub name: String,
    pub input: PathBuf,
}

/// The cases under a folder, in natural order, or the one case that a file is.
pub fn find(root: &Path) -> anyhow::Result<Vec<FoundCase>> {
    let case = |input: &Path, shown: &Path| {
        let plain = shown.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("in"));
        let name = if plain { files::name(&shown.with_extension("")) } else { files::name(shown) };
        FoundCase { name, input: input.into() }
    };
    if !root.is_dir() {
        return Ok(vec![case(root, root.file_name().map_or(root, Path::new))]);
    }
    let hidden = |entry: &DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    let walk = WalkDir::new(root).follow_links(true).into_iter();
    let mut cases = vec![];
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !hidden(entry)) {
        match entry {
            Ok(entry) if entry.file_type().is_file() && is_input(entry.path()) => {
                cases.push(case(entry.path(), entry.path().strip_prefix(root)?));
            }
            // A link that leads nowhere, or round in a circle, matters only if it is named as a case.
            Err(error)
                if !error.path().is_some_and(|path| path.is_symlink() && !is_input(path)) =>
            {
                return Err(error).context(format!("cannot read the folder {}", files::name(root)));
            }
            _ => {}
        }
    }
    if cases.is_empty() {
        bail!("there is no .in file in {}, nor any other case.\n{LAYOUTS}", files::name(root));
    }
    cases.sort_by(|a, b| natord::compare(&a.name, &b.name).then(a.input.cmp(&b.input)));
    Ok(cases)
}

fn is_input(path: &Path) -> bool {
    // In `in/`, any name will do, but a README or a script beside the inputs is no case.
    let (folders, name) = (answer_folders(path), path.file_name().unwrap_or_default());
    let is_text = path.extension().is_none_or(|extension| extension == "txt");
    let lower = name.to_string_lossy().to_lowercase();
    let is_other = lower.starts_with("out") || lower.starts_with("readme");
    !answer_names(path).is_empty()
        || folders.iter().any(|folder| is_text && !is_other || folder.join(name).is_file())
}

/// What the answer may be called, if the file's name is that of an input.
fn answer_names(input: &Path) -> Vec<PathBuf> {
    let name = Path::new(input.file_name().unwrap_or_default());
    let (text, endings) = (name.to_string_lossy(), ["out", "ans", "OUT", "ANS"]);
    let lower = text.to_ascii_lowercase();
    let is_number = |rest: &str| rest.starts_with(|c: char| c.is_ascii_digit()) || rest == "txt";
    if lower.ends_with(".in") {
        endings.map(|ending| name.with_extension(ending)).into()
    } else if let Some(at) = lower.rfind(".in.").filter(|at| is_number(&lower[at + 4..])) {
        endings.map(|ending| format!("{}.{ending}{}", &text[..at], &text[at + 3..]).into()).into()
    } else if lower.starts_with("input") && lower.ends_with(".txt") {
        ["output", "Output", "OUTPUT"].map(|start| format!("{start}{}", &text[5..]).into()).into()
    } else {
        vec![]
    }
}

/// Where its answer may be, if the file is in `in/` or `input/`.
fn answer_folders(input: &Path) -> Vec<PathBuf> {
    let is_inputs = |folder: &&Path| {
        folder.file_name().is_some_and(|name| {
            name.eq_ignore_ascii_case("in") || name.eq_ignore_ascii_case("input")
        })
    };
    let folder = input.parent().filter(is_inputs);
    folder
        .iter()
        .flat_map(|folder| {
            ["out", "output", "Out", "Output"].map(|name| folder.with_file_name(name))
        })
        .collect()
}

impl FoundCase {
    /// Each answer that came with it and has any row, with the name of its file.
    pub fn answers(&self) -> anyhow::Result<Vec<(String, Vec<u8>)>> {
        let (names, own) = (answer_names(&self.input), self.input.file_name().unwrap_or_default());
        let beside = names.iter().map(|name| self.input.with_file_name(name));
        let apart = answer_folders(&self.input).into_iter().flat_map(|folder| {
            names
                .iter()
                .map(PathBuf::as_path)
                .chain([Path::new(own)])
                .map(move |name| folder.join(name))
        });
        let mut answers = vec![];
        for path in beside.chain(apart).filter(|path| path.is_file()) {
            let (Input { name, source }, mut text) = (Input::open(Some(&path))?, vec![]);
            let mut decoded =
                DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
            decoded.read_to_end(&mut text).with_context(|| format!("cannot read {name}"))?;
            answers.extend(rows_of(&text).map(|rows| (name, rows)));
        }
        Ok(answers)
    }
}

/// An answer's rows, without a title above them, an indent, blank lines or a note below.
fn rows_of(answer: &[u8]) -> Option<Vec<u8>> {
    let lines = lines_that_count(answer);
    let is_row = |line: &&[u8]| line.iter().all(|cell| b".x".contains(cell));
    let lines = lines.iter().map(|line| line.trim_ascii()).filter(|line| !line.is_empty());
    let rows: Vec<_> = lines.skip_while(|line| !is_row(line)).take_while(is_row).collect();
    (!rows.is_empty()).then(|| rows.join(&b'\n'))
}
