//! `mineral suite` writes the built-in test cases to a folder, as an input file and an answer file
//! for each case. It never replaces a file, and it writes either the whole suite or nothing.

use crate::files::{self, CaseFiles};
use crate::options::RulesOption;
use crate::status::Status;
use crate::terminal;
use anyhow::{Context, bail};
use mineral::Puzzle;
use std::fs;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// Where to write NAME.in and NAME.out; made if it is missing
    dir: PathBuf,
    #[command(flatten)]
    rules: RulesOption,
    /// The extension of the answers
    #[arg(long, default_value = "out", value_parser = ["out", "ans"])]
    ext: String,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let cases = mineral::generate::suite(self.rules.rules);
        let targets: Vec<_> =
            cases.iter().map(|(name, _)| CaseFiles::new(&self.dir, name, &self.ext)).collect();
        if let Some(taken) = targets.iter().find_map(CaseFiles::existing) {
            bail!(
                "{} already exists, so nothing was written; choose another folder",
                files::name(taken)
            );
        }
        files::create_folder(&self.dir)?;
        let folder = files::name(&self.dir);
        self.write(&cases, &targets).with_context(|| {
            format!("cannot write the suite to {folder}, so none of it is there")
        })?;
        let count = cases.len();
        let rules = self.rules.rules;
        terminal::print(format_args!("Wrote {count} cases for rules {rules} to {folder}\n"))?;
        Ok(Status::Success)
    }

    /// Writes each named case to its pair of files in `targets`. The files are written in a hidden
    /// folder and then moved, so a run that fails or is killed leaves none in the way of the next.
    fn write(&self, cases: &[(String, Puzzle)], targets: &[CaseFiles]) -> anyhow::Result<()> {
        let hidden = tempfile::tempdir_in(&self.dir)?;
        let mut moves = vec![];
        for ((name, puzzle), target) in cases.iter().zip(targets) {
            let written = CaseFiles::new(hidden.path(), name, &self.ext);
            written.write(puzzle)?;
            moves.push(Move { from: written.input, to: &target.input });
            moves.push(Move { from: written.answer, to: &target.answer });
        }
        let mut created = vec![];
        let result = move_files(&moves, &mut created);
        if result.is_err() {
            for path in created {
                let _ = fs::remove_file(path);
            }
        }
        result
    }
}

/// A finished file in the hidden folder, and the path that it is to have.
struct Move<'a> {
    from: PathBuf,
    to: &'a Path,
}

/// Moves files until a move fails. Each path that this creates is added to `created`.
fn move_files<'a>(moves: &[Move<'a>], created: &mut Vec<&'a Path>) -> anyhow::Result<()> {
    for Move { from, to } in moves {
        // A rename would silently replace a file that has appeared since we checked. Creating an
        // empty file first fails in that case.
        files::create(to, |_| Ok(()))?;
        created.push(to);
        fs::rename(from, to)?;
    }
    Ok(())
}
