//! `mineral bundle`

use crate::status::Status;
use crate::{files, terminal};
use std::io::Write;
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
        match self.out.filter(|path| path.as_os_str() != "-") {
            Some(path) => {
                files::create(&path, |file| file.write_all(SOURCE))?;
                terminal::print(format_args!("Wrote {}\n", files::name(&path)))?;
            }
            None => terminal::write_plain(|out| out.write_all(SOURCE))?,
        }
        Ok(Status::Success)
    }
}
