//! `mineral validate`

mod strict;

use crate::case_files;
use crate::files::Input;
use crate::options::RulesOption;
use crate::status::Status;
use crate::terminal::{self, BAD, GOOD};
use anyhow::{Context, bail};
use mineral::internals::read::read_all;
use mineral::{Error, Puzzle};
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

struct Checked {
    name: String,
    /// What makes the puzzle invalid.
    fault: Option<String>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let mut inputs: Vec<_> = self.files.iter().flat_map(|path| inputs_in(path)).collect();
        if self.files.is_empty() {
            inputs.push(Ok("-".into()));
            if std::io::stdin().is_terminal() {
                let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                terminal::remark(format_args!("After the last puzzle, press {end}."));
            }
        }

        let (rules, count) = (self.rules.rules, inputs.len());
        let (mut status, mut unread) = (Status::Success, 0);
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
            if checked.iter().any(|finding| finding.fault.is_some()) {
                status = Status::NegativeVerdict;
            }
            let lines = checked.iter().map(|Checked { name, fault }| match fault {
                None => format!("{name}: {GOOD}valid{GOOD:#} under {rules}\n"),
                Some(fault) => format!("{name}: {BAD}invalid{BAD:#} under {rules}: {fault}\n"),
            });
            // A closed pipe does not end the check, or the files left would pass for valid.
            status.if_pipe_closed(terminal::print(lines.collect::<String>()).map(|()| status))?;
        }
        if unread > 0 {
            bail!("{unread} of {count} files could not be checked");
        }
        Ok(status)
    }

    /// One finding for each puzzle in the file, up to the first that is malformed.
    fn check(&self, path: &Path) -> anyhow::Result<Vec<Checked>> {
        let Input { name, source } = Input::open(Some(path))?;
        let mut recording = Recording { source, bytes: vec![] };
        let (puzzles, error) = match self.strict {
            true => read_all(&mut recording),
            false => read_all(&mut recording.source),
        };
        let malformed = match error {
            Some(error) if error.io().is_some() => return Err(error).context(name),
            error => error.as_ref().map(Error::to_string),
        };
        let faults = puzzles.iter().map(|(puzzle, below)| {
            let count = puzzle.throws().len();
            let surplus = |place| format!("{place}: found more heights than N, which is {count}");
            let broken = self.rules.rules.check(puzzle).err();
            below.surplus_heights.map(surplus).or(broken.map(|broken| broken.to_string()))
        });
        let mut faults: Vec<_> = faults.chain(malformed.map(Some)).collect();
        // The strict form has one puzzle, so the first answers for the whole file.
        if let (true, Some((first, _)), None) = (self.strict, puzzles.first(), &faults[0]) {
            faults = vec![strict::first_difference(&recording.bytes, first)];
        }
        let several = faults.len() > 1;
        let name = |number| if several { format!("{name} #{number}") } else { name.clone() };
        Ok((1..).zip(faults).map(|(number, fault)| Checked { name: name(number), fault }).collect())
    }
}

/// The file itself, or a folder's inputs.
fn inputs_in(path: &Path) -> Vec<anyhow::Result<PathBuf>> {
    let inputs = if path.is_dir() { case_files::inputs_in(path) } else { Ok(vec![path.into()]) };
    inputs.map_or_else(|error| vec![Err(error)], |inputs| inputs.into_iter().map(Ok).collect())
}
