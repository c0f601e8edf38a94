//! `mineral suite`

use crate::files::{self, CaseFiles};
use crate::options::RulesOption;
use crate::status::Status;
use crate::terminal;
use anyhow::{Context, bail};
use mineral::Puzzle;
use std::fs;
use std::path::PathBuf;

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
        self.write(&cases, &targets).with_context(|| {
            format!("cannot write the suite to {}, so none of it is there", files::name(&self.dir))
        })?;
        let (count, rules, folder) = (cases.len(), self.rules.rules, files::name(&self.dir));
        terminal::print(format_args!("Wrote {count} cases for rules {rules} to {folder}\n"))?;
        Ok(Status::Success)
    }

    /// Writes to a hidden folder first, so that a run that fails or is killed leaves nothing in
    /// the way of the next.
    fn write(&self, cases: &[(String, Puzzle)], targets: &[CaseFiles]) -> anyhow::Result<()> {
        let hidden = tempfile::tempdir_in(&self.dir)?;
        let mut moves = vec![];
        for ((name, puzzle), target) in cases.iter().zip(targets) {
            let written = CaseFiles::new(hidden.path(), name, &self.ext);
            written.write(puzzle)?;
            moves.extend([(written.input, &target.input), (written.answer, &target.answer)]);
        }
        let mut taken = vec![];
        let moved = moves.iter().try_for_each(|(from, to)| {
            // A rename would replace a file that has appeared since, so the name is taken first.
            files::create(to, |_| Ok(()))?;
            taken.push(to);
            Ok(fs::rename(from, to)?)
        });
        moved.inspect_err(|_| taken.iter().for_each(|path| drop(fs::remove_file(path))))
    }
}
