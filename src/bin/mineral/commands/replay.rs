//! `mineral replay`

use crate::files::{self, Input};
use crate::status::Status;
use crate::terminal::counted;
use crate::{svg, terminal};
use anyhow::ensure;
use mineral::internals::picture::{self, Panel};
use mineral::{Game, Puzzle};
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::PathBuf;

/// Two caves up to this wide fit side by side in 80 columns. Wider ones are stacked.
const SIDE_BY_SIDE: usize = 35;
/// Nobody reads more, and the report of a throw may take 100 bytes for each cell.
const MOST_CELLS: usize = 1_000_000;

#[derive(clap::Args)]
pub struct Args {
    /// The puzzle [default: standard input]
    file: Option<PathBuf>,
    /// Show only this throw, counted from 1
    #[arg(long, value_name = "N")]
    throw: Option<NonZeroUsize>,
    /// Write an animation instead, to this new file or to `-`
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<Status> {
        let puzzle = Input::open(self.file.as_deref())?.puzzle()?;
        let (size, count) = (puzzle.cave().size(), puzzle.throws().len());
        ensure!(
            size.rows * size.cols <= MOST_CELLS,
            "a cave of {size} is past replay's limit of {MOST_CELLS} cells"
        );
        let turns = self.throw.map_or(0..count, |number| number.get() - 1..number.get());
        ensure!(
            turns.end <= count,
            "there is no throw {}: the puzzle has {}",
            turns.end,
            counted(count, "throw")
        );
        match self.svg {
            Some(path) => files::deliver(&path, svg::animate(&puzzle, turns)?.as_bytes())?,
            None => {
                let last = print_throws(&puzzle, turns)?;
                if self.throw.is_none() {
                    terminal::print(format_args!("\nThe final cave:\n{}", last.cave()))?;
                }
            }
        }
        Ok(Status::Success)
    }
}

/// Returns the game as those turns leave it.
fn print_throws(puzzle: &Puzzle, turns: Range<usize>) -> anyhow::Result<Game> {
    let (size, count) = (puzzle.cave().size(), puzzle.throws().len());
    let abreast = if size.cols <= SIDE_BY_SIDE { 2 } else { 1 };
    terminal::print(format_args!("{}\n", picture::THROW_LEGEND))?;
    let mut game = Game::new(puzzle.cave().clone());
    game.throw_all(&puzzle.throws()[..turns.start]);
    for (number, &row) in (turns.start + 1..).zip(&puzzle.throws()[turns]) {
        let before = game.cave().clone();
        let outcome = game.throw(row);
        let panels =
            [Panel::before_throw(&before, &outcome), Panel::after_throw(game.cave(), &outcome)];
        let pictures = panels.chunks(abreast).map(|panels| picture::in_full(panels, size));
        let pictures = pictures.collect::<String>();
        let pictures = terminal::painted(&pictures);
        terminal::print(format_args!("\nThrow {number} of {count}: {outcome}.\n{pictures}"))?;
    }
    Ok(game)
}
