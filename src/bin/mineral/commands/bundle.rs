//! `mineral bundle` prints the solver as one Rust source file, ready to submit to an online judge.

use crate::files;
use crate::status::Status;
use std::path::PathBuf;

const SOURCE: &[u8] = include_bytes!("../../../submission.rs");

#[derive(clap::Args)]
pub struct Args {
    /// Write it to this new file. PowerShell's `>` writes UTF-16, which rustc refuses
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        // The path `-` stands for standard output.
        let destination = self.out.unwrap_or("-".into());
        files::deliver(&destination, SOURCE)?;
        Ok(Status::Success)
    }
}
