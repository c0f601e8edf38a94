//! `mineral gen`

use crate::cli::{RulesOption, SeedOption};
use crate::{Status, terminal};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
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

fn shape_parser() -> impl TypedValueParser<Value = Shape> {
    let shapes =
        Shape::ALL.iter().map(|shape| PossibleValue::new(shape.name()).help(shape.reason()));
    PossibleValuesParser::new(shapes).try_map(|name| name.parse())
}

impl Args {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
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
