//! `mineral validate`: says of each puzzle whether it is well formed and keeps a judge's promises.

mod strict;

use crate::case_files;
use crate::files::Input;
use crate::options::RulesOption;
use crate::status::Status;
use crate::terminal::{self, BAD, GOOD};
use anyhow::{Context, bail};
use mineral::internals::read::{Entry, read_all};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use strict::Recording;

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

/// The verdicts on one file.
struct Checked {
    name: String,
    /// For each puzzle or malformed part in turn, what makes it invalid, or `None` if it is valid.
    faults: Vec<Option<String>>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let inputs = self.inputs();
        let count = inputs.len();
        let mut status = Status::Success;
        let mut unread = 0;
        for input in inputs {
            let checked = match input.and_then(|path| self.check(&path)) {
                Ok(checked) => checked,
                Err(error) if count == 1 => return Err(error),
                Err(error) => {
                    unread += 1;
                    terminal::error(format_args!("{error:#}"));
                    continue;
                }
            };
            if checked.faults.iter().any(Option::is_some) {
                status = Status::NegativeVerdict;
            }
            // A closed pipe does not end the loop, or the remaining files would pass for valid.
            let printed = terminal::print(self.lines(&checked));
            status.or_if_pipe_closed(printed.map(|()| status))?;
        }
        if unread > 0 {
            bail!("{unread} of {count} files could not be checked");
        }
        Ok(status)
    }

    /// The files to check. A folder stands for its inputs, or for one error if it cannot be listed.
    fn inputs(&self) -> Vec<anyhow::Result<PathBuf>> {
        if self.files.is_empty() {
            if std::io::stdin().is_terminal() {
                let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                terminal::remark(format_args!("After the last puzzle, press {end}."));
            }
            return vec![Ok("-".into())];
        }
        let mut inputs = vec![];
        for path in &self.files {
            if !path.is_dir() {
                inputs.push(Ok(path.clone()));
                continue;
            }
            match case_files::inputs_in(path) {
                Ok(paths) => inputs.extend(paths.into_iter().map(Ok)),
                Err(error) => inputs.push(Err(error)),
            }
        }
        inputs
    }

    /// Checks every puzzle in a file. Fails only if the file cannot be read.
    fn check(&self, path: &Path) -> anyhow::Result<Checked> {
        let Input { name, source } = Input::open(Some(path))?;
        let mut recording = Recording { source, bytes: vec![] };
        let entries: Vec<_> = if self.strict {
            read_all(&mut recording).collect()
        } else {
            read_all(&mut recording.source).collect()
        };
        let mut faults = vec![];
        for entry in entries {
            match entry {
                Err(error) if error.io().is_some() => return Err(error).context(name),
                Err(error) => faults.push(Some(error.to_string())),
                Ok(entry) => {
                    let fault = self.fault_of(&entry);
                    if self.strict && faults.is_empty() && fault.is_none() {
                        // `--strict` allows one puzzle in a file, so the whole file is compared
                        // with this one.
                        faults.push(strict::first_difference(&recording.bytes, &entry.puzzle));
                        break;
                    }
                    faults.push(fault);
                }
            }
        }
        Ok(Checked { name, faults })
    }

    /// Says why a puzzle that could be read is invalid, if it is.
    fn fault_of(&self, Entry { puzzle, trailer }: &Entry) -> Option<String> {
        if let Some(place) = trailer.surplus_heights {
            let count = puzzle.throws().len();
            return Some(format!("{place}: found more heights than N, which is {count}"));
        }
        self.rules.rules.check(puzzle).err().map(|violation| violation.to_string())
    }

    /// One line for each verdict on a file. If there are several, they are numbered.
    fn lines(&self, Checked { name, faults }: &Checked) -> String {
        let rules = self.rules.rules;
        let mut lines = String::new();
        for (fault, number) in faults.iter().zip(1..) {
            let name = if faults.len() > 1 { format!("{name} #{number}") } else { name.clone() };
            lines += &match fault {
                None => format!("{name}: {GOOD}valid{GOOD:#} under {rules}\n"),
                Some(fault) => format!("{name}: {BAD}invalid{BAD:#} under {rules}: {fault}\n"),
            };
        }
        lines
    }
}
