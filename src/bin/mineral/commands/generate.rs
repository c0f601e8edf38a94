//! `mineral gen`: prints one generated puzzle.
//!
//! The library's `generate` module does the work. A seed that the user did not choose is printed to
//! standard error, so that the same puzzle can be made again.

use crate::options::{RulesOption, SeedOption, shape_parser};
use crate::status::Status;
use crate::terminal;
use mineral::generate::{Request, Shape};

#[derive(clap::Args)]
#[command(
    after_help = "Whatever is not given varies with the seed: up to 100, or 300 under `free`."
)]
pub struct Args {
    #[command(flatten)]
    rules: RulesOption,
    /// The kind of cave
    #[arg(long, value_parser = shape_parser())]
    shape: Option<Shape>,
    /// How many rows
    #[arg(long, value_name = "R")]
    rows: Option<usize>,
    /// How many columns
    #[arg(long, value_name = "C")]
    cols: Option<usize>,
    /// How many throws
    #[arg(long, value_name = "N")]
    throws: Option<usize>,
    #[command(flatten)]
    seed: SeedOption,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let request = Request::new(self.rules.rules)
            .shape(self.shape)
            .rows(self.rows)
            .cols(self.cols)
            .throws(self.throws);
        let seed = self.seed.or_random();
        let puzzle = request.generate(seed)?;
        if self.seed.seed.is_none() {
            terminal::remark(format_args!("seed {seed}"));
        }
        terminal::write_plain(|out| puzzle.write_to(out))?;
        Ok(Status::Success)
    }
}
