//! `mineral solve`: reads one puzzle, and prints the cave after its last throw. This is also what
//! `mineral` does when it is given no command.

use crate::files::Input;
use crate::status::Status;
use crate::terminal;
use anyhow::{Context, anyhow};
use std::path::{Path, PathBuf};

#[derive(clap::Args, Default)]
pub struct Args {
    /// The puzzle [default: standard input]
    file: Option<PathBuf>,
    /// Which engine plays
    #[arg(long, value_enum, default_value_t)]
    engine: Engine,
}

/// The choices for `--engine`. The library's own enum does not depend on clap.
#[derive(clap::ValueEnum, Clone, Copy, Default)]
enum Engine {
    /// One bitset per column
    #[default]
    Bitset,
    /// The textbook method, as a reference
    Naive,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let engine = match self.engine {
            Engine::Bitset => mineral::Engine::Bitset,
            Engine::Naive => mineral::Engine::Naive,
        };
        let input = self.open()?;
        // A file can be read to its end, to warn of a second puzzle. A pipe might never end.
        let solution = if self.reads_a_file() {
            mineral::internals::engine::solve_file(input.source, engine)
        } else {
            mineral::solve_stream(input.source, engine)
        };
        let solution = solution.context(input.name)?;
        for warning in &solution.warnings {
            terminal::warning(warning);
        }
        terminal::write_plain(|out| solution.cave.write_to(out))?;
        Ok(Status::Success)
    }

    /// Opens the input. A mistyped command arrives here as a file name, so the error allows for
    /// that.
    fn open(&self) -> anyhow::Result<Input> {
        let may_be_a_command =
            |path: &Path| !path.exists() && path.to_string_lossy().chars().all(char::is_alphabetic);
        match Input::open(self.file.as_deref()) {
            Err(error) if self.file.as_deref().is_some_and(may_be_a_command) => {
                Err(anyhow!("{error:#}\nIf you meant a command, see `mineral --help`."))
            }
            opened => opened,
        }
    }

    /// Whether the input is a regular file, either named or redirected to standard input.
    fn reads_a_file(&self) -> bool {
        match &self.file {
            Some(path) if path.as_os_str() != "-" => path.is_file(),
            _ => Path::new("/dev/stdin").is_file(),
        }
    }
}
