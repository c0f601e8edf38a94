//! `mineral validate`

mod strict;

use crate::case_files;
use crate::files::Input;
use crate::options::RulesOption;
use crate::status::Status;
use crate::terminal::{self, BAD, GOOD};
use anyhow::{Context, bail};
use mineral::Puzzle;
use std::path::{Path, PathBuf};
use strict::StrictReader;

#[derive(clap::Args)]
pub struct Args {
    /// The puzzles, or folders of tests [default: standard input]
    #[arg(value_name = "FILE or DIR")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    rules: RulesOption,
    /// Also demand the very bytes that `gen` would print
    #[arg(long)]
    strict: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let mut inputs = vec![];
        for path in &self.files {
            match case_files::find(path) {
                Ok(cases) => inputs.extend(cases.into_iter().map(|case| Ok(case.input))),
                Err(error) => inputs.push(Err(error)),
            }
        }
        inputs.extend(self.files.is_empty().then(|| Ok("-".into())));

        let (rules, count) = (self.rules.rules, inputs.len());
        let (mut status, mut unread) = (Status::Success, 0);
        for input in inputs {
            let line = match input.and_then(|path| self.find_fault(&path)) {
                Ok((name, None)) => format!("{name}: {GOOD}valid{GOOD:#} under {rules}\n"),
                Ok((name, Some(fault))) => {
                    status = Status::NegativeVerdict;
                    format!("{name}: {BAD}invalid{BAD:#} under {rules}: {fault}\n")
                }
                Err(error) if count == 1 => return Err(error),
                Err(error) => {
                    unread += 1;
                    terminal::error(format_args!("{error:#}"));
                    continue;
                }
            };
            if let Err(error) = terminal::print(line) {
                return status.if_pipe_closed(Err(error));
            }
        }
        if unread > 0 {
            bail!("{unread} of {count} files could not be read");
        }
        Ok(status)
    }

    /// The input's name, and what makes it invalid.
    fn find_fault(&self, path: &Path) -> anyhow::Result<(String, Option<String>)> {
        let Input { name, source } = Input::open(Some(path))?;
        let (read, strict) = if self.strict {
            let mut strict = StrictReader::new(source);
            (Puzzle::read(&mut strict), Some(strict))
        } else {
            (Puzzle::read(source), None)
        };
        let (puzzle, warning) = match read {
            Ok(read) => read,
            Err(error) if error.io().is_some() => return Err(error).context(name),
            Err(malformed) => return Ok((name, Some(malformed.to_string()))),
        };
        let mut fault =
            self.rules.rules.check(&puzzle).err().map(|violation| violation.to_string());
        if let Some(strict) = strict {
            fault = fault.or(strict.fault().context(name.clone())?);
        } else if let Some(warning) = warning {
            terminal::warning(format_args!("{name}: {warning}"));
        }
        Ok((name, fault))
    }
}
