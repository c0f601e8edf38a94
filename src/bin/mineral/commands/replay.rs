//! `mineral replay`: shows a puzzle throw by throw, as pictures in text or as an SVG animation.
//!
//! A *turn* is the index of a throw, counted from 0. The user counts throws from 1.

use crate::files::{self, Input};
use crate::status::Status;
use crate::terminal::counted;
use crate::{svg, terminal};
use anstream::{AutoStream, ColorChoice};
use anyhow::ensure;
use mineral::internals::picture::{self, Panel};
use mineral::{Cave, Game, Outcome, Puzzle};
use std::io;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::path::PathBuf;

/// Two caves up to this wide fit side by side in a terminal of 80 columns. Wider ones are stacked.
const MOST_COLS_SIDE_BY_SIDE: usize = 35;
/// The largest cave that is shown. Nobody reads a larger picture, and the text for one throw may
/// take 100 bytes of memory for each cell.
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
        let size = puzzle.cave().size();
        ensure!(
            size.rows * size.cols <= MOST_CELLS,
            "a cave of {size} is past replay's limit of {MOST_CELLS} cells"
        );
        let turns = self.turns_to_show(puzzle.throws().len())?;
        if let Some(path) = &self.svg {
            files::deliver(path, svg::animate(&puzzle, turns)?.as_bytes())?;
            return Ok(Status::Success);
        }
        let last_cave = print_throws(&puzzle, turns)?;
        if self.throw.is_none() {
            terminal::write_plain(|out| write!(out, "\nThe final cave:\n{last_cave}"))?;
        }
        Ok(Status::Success)
    }

    /// The one turn that `--throw` names, or else all of the puzzle's `count` turns.
    fn turns_to_show(&self, count: usize) -> anyhow::Result<Range<usize>> {
        let Some(number) = self.throw.map(NonZeroUsize::get) else { return Ok(0..count) };
        ensure!(
            number <= count,
            "there is no throw {number}: the puzzle has {}",
            counted(count, "throw")
        );
        Ok(number - 1..number)
    }
}

/// Prints each of these turns in words and pictures, and returns the cave after the last of them.
fn print_throws(puzzle: &Puzzle, turns: Range<usize>) -> anyhow::Result<Cave> {
    let count = puzzle.throws().len();
    // Adding colours, only for `terminal::print` to strip them, would take most of the time.
    let shows_colours = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
    terminal::print(format_args!("{}\n", picture::THROW_LEGEND))?;
    let mut game = Game::new(puzzle.cave().clone());
    game.throw_all(&puzzle.throws()[..turns.start]);
    for turn in turns {
        let before = game.cave().clone();
        let outcome = game.throw(puzzle.throws()[turn]);
        let heading = format!("\nThrow {} of {count}: {outcome}.\n", turn + 1);
        let pictures = before_and_after(&before, &outcome, game.cave());
        if shows_colours {
            terminal::print(heading + &terminal::painted(&pictures))?;
        } else {
            terminal::write_plain(|out| out.write_all((heading + &pictures).as_bytes()))?;
        }
    }
    Ok(game.into_cave())
}

/// The two pictures of a throw: side by side if they fit, or else one above the other.
fn before_and_after(before: &Cave, outcome: &Outcome, after: &Cave) -> String {
    let size = before.size();
    let panels = [Panel::before_throw(before, outcome), Panel::after_throw(after, outcome)];
    let panels_per_line = if size.cols <= MOST_COLS_SIDE_BY_SIDE { 2 } else { 1 };
    panels.chunks(panels_per_line).map(|panels| picture::in_full(panels, size)).collect()
}
