//! Opening the user's files, and making new ones without losing any.

use crate::terminal;
use anyhow::{Context, bail};
use mineral::Puzzle;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

/// A file to read, or standard input.
pub struct Input {
    pub name: String,
    pub source: Box<dyn Read>,
}

impl Input {
    pub fn open(path: Option<&Path>) -> anyhow::Result<Input> {
        let Some(path) = path.filter(|&path| path != Path::new("-")) else {
            if io::stdin().is_terminal() {
                terminal::remark(
                    "Paste a puzzle: R C, the rows, N and the heights. (Help: mineral --help)",
                );
            }
            return Ok(Input {
                name: "standard input".into(),
                source: Box::new(io::stdin().lock()),
            });
        };
        let file = File::open(path).with_context(|| format!("cannot open {}", name(path)))?;
        Ok(Input { name: name(path), source: Box::new(file) })
    }

    /// Reads it, and passes on any warning.
    pub fn puzzle(self) -> anyhow::Result<Puzzle> {
        let (puzzle, warning) = Puzzle::read(self.source).context(self.name.clone())?;
        if let Some(warning) = warning {
            terminal::warning(format_args!("{}: {warning}", self.name));
        }
        Ok(puzzle)
    }
}

/// A path as it is shown to the user.
pub fn name(path: &Path) -> String {
    terminal::as_text(&path.to_string_lossy())
}

/// Where a case and its answer go.
pub struct CaseFiles {
    pub input: PathBuf,
    pub answer: PathBuf,
}

impl CaseFiles {
    pub fn new(folder: &Path, case: &str, answer_extension: &str) -> CaseFiles {
        let file = |extension| folder.join(format!("{case}.{extension}"));
        CaseFiles { input: file("in"), answer: file(answer_extension) }
    }

    /// One of the two that is already there, if only as a dangling link.
    pub fn existing(&self) -> Option<&Path> {
        [&self.input, &self.answer]
            .into_iter()
            .map(PathBuf::as_path)
            .find(|path| path.symlink_metadata().is_ok())
    }

    pub fn write(&self, puzzle: &Puzzle) -> anyhow::Result<()> {
        create(&self.input, |file| puzzle.write_to(file))?;
        create(&self.answer, |file| puzzle.answer().write_to(file))
            .inspect_err(|_| drop(std::fs::remove_file(&self.input)))
    }
}

pub fn create_folder(folder: &Path) -> anyhow::Result<()> {
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot make the folder {}", name(folder)))
}

/// Writes a command's whole result to a new file, and says so, or for `-` to standard output.
pub fn deliver(path: &Path, result: &[u8]) -> anyhow::Result<()> {
    if path == Path::new("-") {
        return terminal::write_plain(|out| out.write_all(result));
    }
    create(path, |file| file.write_all(result))?;
    terminal::print(format_args!("Wrote {}\n", name(path)))
}

/// Writes a file that is not there yet. If that fails, no part of it is left.
pub fn create(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> anyhow::Result<()> {
    let written = match File::create_new(path) {
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            bail!("{} already exists, and is not overwritten", name(path))
        }
        Err(error) => Err(error),
        Ok(mut file) => write(&mut file).inspect_err(|_| drop(std::fs::remove_file(path))),
    };
    written.with_context(|| format!("cannot write {}", name(path)))
}
