//! Opens the user's files, and writes new ones. Nothing here ever overwrites a file.

use crate::terminal;
use anyhow::{Context, bail};
use mineral::Puzzle;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

/// A file to read, or standard input.
pub struct Input {
    /// What messages call the input.
    pub name: String,
    pub source: Box<dyn Read>,
}

impl Input {
    /// Opens the file at `path`, or standard input if that is `None` or `-`.
    pub fn open(path: Option<&Path>) -> anyhow::Result<Input> {
        match path {
            Some(path) if path != Path::new("-") => {
                Ok(Input { name: name(path), source: Box::new(open(path)?) })
            }
            _ => Ok(Input::standard_input()),
        }
    }

    /// Opens standard input. On a terminal, it first tells the user what to type.
    fn standard_input() -> Input {
        if io::stdin().is_terminal() {
            terminal::remark(
                "Paste a puzzle: R C, the rows, N and the heights. (Help: mineral --help)",
            );
        }
        Input { name: "standard input".into(), source: Box::new(io::stdin().lock()) }
    }

    /// Reads the first puzzle of the input, and warns the user if more text follows it.
    pub fn puzzle(self) -> anyhow::Result<Puzzle> {
        let (puzzle, warning) = Puzzle::read(self.source).context(self.name.clone())?;
        if let Some(warning) = warning {
            terminal::warning(format_args!("{}: {warning}", self.name));
        }
        Ok(puzzle)
    }
}

/// Opens a file to read. The error names the file.
pub fn open(path: &Path) -> anyhow::Result<File> {
    File::open(path).with_context(|| format!("cannot open {}", name(path)))
}

/// A path as it is shown to the user, with any control characters spelt out.
pub fn name(path: &Path) -> String {
    terminal::as_text(&path.to_string_lossy())
}

/// The paths of the two files that a test case is saved in.
pub struct CaseFiles {
    pub input: PathBuf,
    pub answer: PathBuf,
}

impl CaseFiles {
    /// Names the files `CASE.in` and `CASE.ANSWER_EXTENSION` in `folder`.
    pub fn new(folder: &Path, case: &str, answer_extension: &str) -> CaseFiles {
        let file = |extension| folder.join(format!("{case}.{extension}"));
        CaseFiles { input: file("in"), answer: file(answer_extension) }
    }

    /// Gives one of the two paths that is already taken, if any. A dangling link counts as taken.
    pub fn existing(&self) -> Option<&Path> {
        [&self.input, &self.answer]
            .into_iter()
            .map(PathBuf::as_path)
            .find(|path| path.symlink_metadata().is_ok())
    }

    /// Writes the puzzle and its answer. If either cannot be written, neither new file is left.
    pub fn write(&self, puzzle: &Puzzle) -> anyhow::Result<()> {
        create(&self.input, |file| puzzle.write_to(file))?;
        let written = create(&self.answer, |file| puzzle.answer().write_to(file));
        if written.is_err() {
            let _ = std::fs::remove_file(&self.input);
        }
        written
    }
}

/// Makes a folder and any missing parents, unless it is already there.
pub fn create_folder(folder: &Path) -> anyhow::Result<()> {
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", name(folder)))
}

/// Writes a command's whole result to a new file, and tells the user so. If `path` is `-`, the
/// result goes to standard output instead.
pub fn deliver(path: &Path, result: &[u8]) -> anyhow::Result<()> {
    if path == Path::new("-") {
        return terminal::write_plain(|out| out.write_all(result));
    }
    create(path, |file| file.write_all(result))?;
    terminal::print(format_args!("Wrote {}\n", name(path)))
}

/// Makes a new file and lets `write` fill it. Fails if the file exists already. If `write` fails,
/// the unfinished file is removed.
pub fn create(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> anyhow::Result<()> {
    let cannot_write = || format!("cannot write {}", name(path));
    let mut file = match File::create_new(path) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            bail!("{} already exists, and is not overwritten", name(path))
        }
        created => created.with_context(cannot_write)?,
    };
    let written = write(&mut file);
    if written.is_err() {
        let _ = std::fs::remove_file(path);
    }
    written.with_context(cannot_write)
}
