//! What to time: generated workloads, or the user's files.

use crate::case_files::{self, Case};
use crate::files::{self, Input};
use crate::options::shape_parser;
use crate::terminal::{self, counted};
use anyhow::{Context, anyhow, ensure};
use clap::builder::RangedU64ValueParser;
use mineral::generate::Shape;
use mineral::internals::bench::{Workload, check_at_any_size};
use mineral::{Rules, Size};
use std::fmt::Display;
use std::path::{Path, PathBuf};

/// The text, its answer and the naive engine's grid and queue are all held at once. Within these
/// limits they fit in 2 GB.
const MOST_CELLS: usize = 25_000_000;
const MOST_THROWS: usize = 10_000_000;

const DEFAULT_SIDE: usize = 100;

const NOT_A_PROGRAM: &str =
    "Each FILE holds puzzles. A program to time goes after `--`, or in quotes after --program.";

#[derive(clap::Args)]
pub struct InputOptions {
    /// Puzzles or folders of tests to time, or `-` for standard input [default: generated ones]
    #[arg(value_name = "FILE", conflicts_with_all = ["shape", "size", "rows", "cols", "throws", "seed"])]
    files: Vec<PathBuf>,
    /// Only these kinds of cave, as in maze,porous; `mineral gen --help` lists them
    #[arg(long, value_delimiter = ',', value_parser = shape_parser(), hide_possible_values = true)]
    shape: Vec<Shape>,
    /// Caves of N by N with N throws, as in 10,100,1000 [default: 100]
    #[arg(long, value_name = "N", value_delimiter = ',', conflicts_with_all = ["rows", "cols"])]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..))]
    size: Vec<usize>,
    /// How many rows
    #[arg(long, value_name = "R", default_value_t = DEFAULT_SIDE)]
    rows: usize,
    /// How many columns
    #[arg(long, value_name = "C", default_value_t = DEFAULT_SIDE)]
    cols: usize,
    /// How many throws [default: the size]
    #[arg(long, value_name = "N")]
    throws: Option<usize>,
    /// The seed of each workload's first input
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,
}

pub enum Source {
    File(Case),
    Generated { workload: Workload, among_sizes: bool },
}

impl Source {
    pub fn name(&self) -> String {
        match self {
            Source::File(case) => case.name.clone(),
            Source::Generated { workload, .. } => workload.shape.to_string(),
        }
    }

    /// Tells it from the other sources.
    pub fn label(&self) -> String {
        match self {
            Source::Generated { workload: Workload { shape, size, .. }, among_sizes: true } => {
                format!("{shape} {size}")
            }
            _ => self.name(),
        }
    }

    /// As many as there is time to make, and whether they are so few that the processor will
    /// learn their branches.
    pub fn cases(self, is_late: impl Fn() -> bool) -> Result<(Vec<Case>, bool), mineral::Error> {
        let (name, mut cases) = (self.name(), vec![]);
        let mut puzzles = match self {
            Source::File(case) => return Ok((vec![case], true)),
            Source::Generated { workload, .. } => workload.each_puzzle()?,
        };
        while let Some(puzzle) = (cases.is_empty() || !is_late()).then(|| puzzles.next()).flatten()
        {
            cases.push(Case::solved((name.clone(), puzzle?)));
        }
        let are_few = cases.len() == 1 || puzzles.len() > cases.len();
        Ok((cases, are_few))
    }

    fn check(&self, rules: Option<Rules>) -> anyhow::Result<()> {
        match self {
            Source::File(case) => check_at_any_size(rules.unwrap_or(Rules::Free), &case.puzzle)?,
            Source::Generated { workload, .. } => _ = Workload { rules, ..*workload }.check()?,
        }
        Ok(())
    }
}

impl InputOptions {
    pub fn are_generated(&self) -> bool {
        self.files.is_empty()
    }

    pub fn has_several_sizes(&self) -> bool {
        self.sizes().len() > 1
    }

    /// Those that can keep the rules. The others are named.
    pub fn sources(&self, rules: Option<Rules>) -> anyhow::Result<Vec<Source>> {
        let mut sources = if self.are_generated() { self.generated(rules)? } else { self.read()? };
        sources.retain(|source| {
            let Err(why) = source.check(rules) else { return true };
            let keeps = |rules: &Rules| source.check(Some(*rules)).is_ok();
            let wider = [Rules::P18500, Rules::Free].into_iter().find(keeps);
            let advice = wider.map(|rules| format!(". To keep it, give --rules {rules}"));
            leave_out(&source.label(), format!("{why}{}", advice.unwrap_or_default()));
            false
        });
        ensure!(!sources.is_empty(), "there is nothing left to time");
        Ok(sources)
    }

    /// What the inputs are, unless they are the user's own.
    pub fn in_words(&self, rules: Option<Rules>) -> Option<String> {
        let size = match (&self.sizes()[..], self.throws) {
            (&[(size, throws)], _) => format!("{size} with {}", counted(throws, "throw")),
            (_, Some(throws)) => format!("NxN with {}", counted(throws, "throw")),
            (_, None) => "NxN with N throws".into(),
        };
        let rules = match rules {
            Some(rules) => format!("rules {rules}"),
            None => "rules 18500 where the shape allows".into(),
        };
        self.are_generated().then(|| format!("Caves of {size}, under {rules}."))
    }

    /// Each size with its number of throws, from the smallest.
    fn sizes(&self) -> Vec<(Size, usize)> {
        let mut sides = self.size.clone();
        sides.sort_unstable();
        sides.dedup();
        let sized = |rows, cols, throws| (Size { rows, cols }, self.throws.unwrap_or(throws));
        match sides.is_empty() {
            true => vec![sized(self.rows, self.cols, DEFAULT_SIDE)],
            false => sides.into_iter().map(|side| sized(side, side, side)).collect(),
        }
    }

    fn generated(&self, rules: Option<Rules>) -> anyhow::Result<Vec<Source>> {
        let (sizes, seed, mut sources) = (self.sizes(), self.seed, vec![]);
        for &(size, throws) in &sizes {
            check_limits(size, throws)?;
            // What no shape can do is said once.
            Workload { shape: Shape::Solid, size, throws, rules, seed }.check()?;
        }
        let shapes = if self.shape.is_empty() { Shape::ALL } else { &self.shape };
        for (index, &shape) in shapes.iter().enumerate() {
            if !shapes[..index].contains(&shape) {
                sources.extend(sizes.iter().map(|&(size, throws)| Source::Generated {
                    workload: Workload { shape, size, throws, rules, seed },
                    among_sizes: sizes.len() > 1,
                }));
            }
        }
        Ok(sources)
    }

    fn read(&self) -> anyhow::Result<Vec<Source>> {
        let mut sources = vec![];
        for path in &self.files {
            let cases = cases_in(path, self.files.len() > 1).map_err(|error| {
                if path.is_dir() { error } else { anyhow!("{error:#}\n{NOT_A_PROGRAM}") }
            })?;
            for case in cases {
                check_limits(case.puzzle.cave().size(), case.puzzle.throws().len())
                    .context(case.name.clone())?;
                sources.push(Source::File(case));
            }
        }
        Ok(sources)
    }
}

fn cases_in(path: &Path, among_others: bool) -> anyhow::Result<Vec<Case>> {
    if path == Path::new("-") {
        let input = Input::open(None)?;
        return Ok(vec![Case::solved((input.name.clone(), input.puzzle()?))]);
    }
    let mut cases = case_files::load(path)?;
    if let ([only], false) = (&mut cases[..], path.is_dir()) {
        only.name = files::name(path);
    } else if among_others {
        let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        cases.iter_mut().for_each(|case| case.name = files::name(&folder.join(&case.name)));
    }
    Ok(cases)
}

fn check_limits(size: Size, throws: usize) -> anyhow::Result<()> {
    ensure!(
        size.rows.saturating_mul(size.cols) <= MOST_CELLS,
        "a cave of {size} is past bench's limit of {MOST_CELLS} cells"
    );
    ensure!(throws <= MOST_THROWS, "{throws} throws are past bench's limit of {MOST_THROWS}");
    Ok(())
}

pub fn leave_out(label: &str, why: impl Display) {
    terminal::warning(format_args!("{label} is left out: {why}"));
}
