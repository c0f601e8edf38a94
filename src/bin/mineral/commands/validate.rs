//! `mineral validate`

use crate::Status;
use crate::cli::RulesOption;
use crate::files::Input;
use crate::terminal::{self, BAD, GOOD};
use anyhow::{Context, bail};
use mineral::{Place, Puzzle};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    /// The puzzles [default: standard input]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    rules: RulesOption,
    /// Also demand the very bytes that `gen` would print
    #[arg(long)]
    strict: bool,
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        let standard_input = [PathBuf::from("-")];
        let paths = if self.files.is_empty() { &standard_input } else { &self.files[..] };
        let (rules, mut status, mut unread) = (self.rules.rules, Status::Success, 0);
        for path in paths {
            match self.find_fault(path) {
                Ok((name, None)) => {
                    terminal::print(format_args!("{name}: {GOOD}valid{GOOD:#} under {rules}\n"))?
                }
                Ok((name, Some(fault))) => {
                    status = Status::NegativeVerdict;
                    terminal::print(format_args!(
                        "{name}: {BAD}invalid{BAD:#} under {rules}: {fault}\n"
                    ))?;
                }
                Err(error) if paths.len() == 1 => return Err(error),
                Err(error) => {
                    unread += 1;
                    terminal::error(format_args!("{error:#}"));
                }
            }
        }
        if unread > 0 {
            bail!("{unread} of {} files could not be read", paths.len());
        }
        Ok(status)
    }

    /// The input's name, and what makes it invalid.
    fn find_fault(&self, path: &Path) -> anyhow::Result<(String, Option<String>)> {
        let Input { name, source } = Input::open(Some(path))?;
        let mut source = Recorder { source, copy: self.strict.then(Vec::new) };
        let (puzzle, surplus) = match Puzzle::read(&mut source) {
            Ok(read) => read,
            Err(error) if error.io().is_some() => return Err(error).context(name),
            Err(malformed) => return Ok((name, Some(malformed.to_string()))),
        };
        let mut fault =
            self.rules.rules.check(&puzzle).err().map(|violation| violation.to_string());
        if self.strict {
            // Two more bytes are enough to tell a final line end from anything beyond it.
            source.by_ref().take(2).read_to_end(&mut vec![]).context(name.clone())?;
            fault =
                fault.or_else(|| first_difference(&source.copy?, puzzle.to_string().as_bytes()));
        } else if let Some(surplus) = surplus {
            terminal::warning(format_args!("{name}: {surplus}"));
        }
        Ok((name, fault))
    }
}

/// Keeps a copy of what is read, if asked to.
struct Recorder {
    source: Box<dyn Read>,
    copy: Option<Vec<u8>>,
}

impl Read for Recorder {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        if let Some(copy) = &mut self.copy {
            copy.extend_from_slice(&buffer[..length]);
        }
        Ok(length)
    }
}

fn first_difference(actual: &[u8], strict: &[u8]) -> Option<String> {
    let same = actual.iter().zip(strict).take_while(|(a, b)| a == b).count();
    let lines = || strict[..same].split(|&byte| byte == b'\n');
    let place =
        Place { line: lines().count() as u64, column: lines().next_back()?.len() as u64 + 1 };
    let describe = |text: &[u8]| match text.get(same) {
        None => "the end of the input".into(),
        Some(b'\n') => "a line end (LF)".into(),
        Some(b'\r') => "a carriage return (CR)".into(),
        Some(b' ') => "a space".into(),
        Some(&byte) => format!("`{}`", byte.escape_ascii()),
    };
    (actual != strict).then(|| {
        format!("{place}: found {}, but the strict form has {}", describe(actual), describe(strict))
    })
}
