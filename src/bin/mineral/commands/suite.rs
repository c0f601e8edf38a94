//! `mineral suite`

use crate::files::{self, CaseFiles};
use crate::options::RulesOption;
use crate::status::Status;
use crate::terminal;
use anyhow::bail;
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
        for (target, (_, puzzle)) in targets.iter().zip(&cases) {
            target.write(puzzle)?;
        }
        let (count, rules, folder) = (cases.len(), self.rules.rules, files::name(&self.dir));
        terminal::print(format_args!("Wrote {count} cases for rules {rules} to {folder}\n"))?;
        Ok(Status::Success)
    }
}
