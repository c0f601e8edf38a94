//! `mineral solve`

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
        let bare_word =
            |path: &Path| !path.exists() && path.to_string_lossy().chars().all(char::is_alphabetic);
        let input =
            Input::open(self.file.as_deref()).map_err(|error| match self.file.as_deref() {
                Some(path) if bare_word(path) => {
                    anyhow!("{error:#}\nIf you meant a command, see `mineral --help`.")
                }
                _ => error,
            })?;
        let path = self.file.as_deref().filter(|&path| path.as_os_str() != "-");
        let solution = match path.unwrap_or(Path::new("/dev/stdin")).is_file() {
            true => mineral::internals::engine::solve_file(input.source, engine),
            false => mineral::solve_stream(input.source, engine),
        };
        let solution = solution.context(input.name)?;
        solution.warnings.iter().for_each(terminal::warning);
        terminal::write_plain(|out| solution.cave.write_to(out))?;
        Ok(Status::Success)
    }
}
