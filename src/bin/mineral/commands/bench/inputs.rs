//! Chooses what to time: generated puzzles, or those in the user's files.
//!
//! Each row of the table has a `Source`. That is one puzzle of the user's, or a *workload*: several
//! generated puzzles of one shape and size, which are made only when their row is reached.

use crate::case_files::{self, Case};
use crate::files::{self, Input};
use crate::options::shape_parser;
use crate::terminal::{self, counted};
use anyhow::{Context, bail, ensure};
use clap::builder::RangedU64ValueParser;
use mineral::generate::Shape;
use mineral::internals::bench::{Workload, check_at_any_size};
use mineral::{Rules, Size};
use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};

/// The limits of one input. Its text, its answer and an engine's grid and queue are all held at
/// once, and within these limits they fit in 2 GB.
const MOST_CELLS: usize = 25_000_000;
const MOST_THROWS: usize = 10_000_000;

/// The number of rows, columns and throws where none is given.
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

/// Where the inputs of one row come from.
pub enum Source {
    File(Case),
    Generated {
        workload: Workload,
        /// True if other rows have the same shape at other sizes.
        among_sizes: bool,
    },
}

/// The inputs of one row. There is at least one.
pub struct Inputs {
    pub cases: Vec<Case>,
    /// True if they are so few that the processor will learn their branches.
    pub are_too_few: bool,
}

/// The size of a generated puzzle.
#[derive(Clone, Copy)]
struct Dimensions {
    size: Size,
    throws: usize,
}

impl Source {
    pub fn name(&self) -> String {
        match self {
            Source::File(case) => case.name.clone(),
            Source::Generated { workload, .. } => workload.shape.to_string(),
        }
    }

    /// The name, with the size if that is needed to tell this row from the others.
    pub fn label(&self) -> String {
        match self {
            Source::Generated { workload: Workload { shape, size, .. }, among_sizes: true } => {
                format!("{shape} {size}")
            }
            _ => self.name(),
        }
    }

    /// Makes one input, and then more until there are enough or `is_late` returns true.
    pub fn make_inputs(self, is_late: impl Fn() -> bool) -> Result<Inputs, mineral::Error> {
        let name = self.name();
        let puzzles = match self {
            Source::File(case) => return Ok(Inputs { cases: vec![case], are_too_few: true }),
            Source::Generated { workload, .. } => workload.each_puzzle()?,
        };
        let wanted = puzzles.len();
        let mut cases = vec![];
        for puzzle in puzzles {
            cases.push(Case::solved((name.clone(), puzzle?)));
            if is_late() {
                break;
            }
        }
        let are_too_few = cases.len() == 1 || 2 * cases.len() < wanted;
        Ok(Inputs { cases, are_too_few })
    }

    /// Fails, with the reason, if this source's puzzles break `rules`, size limits aside. With
    /// `None`, no rules are required.
    fn check(&self, rules: Option<Rules>) -> anyhow::Result<()> {
        match self {
            Source::File(case) => check_at_any_size(rules.unwrap_or(Rules::Free), &case.puzzle)?,
            Source::Generated { workload, .. } => {
                Workload { rules, ..*workload }.check()?;
            }
        }
        Ok(())
    }

    /// The stricter of 18500 and `free` that this source can keep, size limits aside.
    fn looser_rules(&self) -> Option<Rules> {
        [Rules::P18500, Rules::Free].into_iter().find(|&rules| self.check(Some(rules)).is_ok())
    }
}

impl InputOptions {
    pub fn are_generated(&self) -> bool {
        self.files.is_empty()
    }

    pub fn has_several_sizes(&self) -> bool {
        self.dimensions().len() > 1
    }

    /// The sources that can keep `rules`, size limits aside. Each of the others gets a warning.
    pub fn sources(&self, rules: Option<Rules>) -> anyhow::Result<Vec<Source>> {
        let all = if self.are_generated() { self.workloads(rules)? } else { self.read_files()? };
        let mut kept = vec![];
        for source in all {
            let Err(why) = source.check(rules) else {
                kept.push(source);
                continue;
            };
            let mut why = why.to_string();
            if let Some(looser) = source.looser_rules() {
                why += &format!(". To keep it, give --rules {looser}");
            }
            warn_left_out(&source.label(), why);
        }
        ensure!(!kept.is_empty(), "there is nothing left to time");
        Ok(kept)
    }

    /// A sentence that describes the inputs, unless they are the user's own.
    pub fn in_words(&self, rules: Option<Rules>) -> Option<String> {
        if !self.are_generated() {
            return None;
        }
        let size = match (&self.dimensions()[..], self.throws) {
            ([only], _) => format!("{} with {}", only.size, counted(only.throws, "throw")),
            (_, Some(throws)) => format!("NxN with {}", counted(throws, "throw")),
            (_, None) => "NxN with N throws".into(),
        };
        let rules = match rules {
            Some(rules) => format!("rules {rules}"),
            None => "rules 18500 where the shape allows".into(),
        };
        Some(format!("Caves of {size}, under {rules}."))
    }

    /// Each size that was asked for, once, from the smallest.
    fn dimensions(&self) -> Vec<Dimensions> {
        if self.size.is_empty() {
            let size = Size { rows: self.rows, cols: self.cols };
            return vec![Dimensions { size, throws: self.throws.unwrap_or(DEFAULT_SIDE) }];
        }
        let square = |&side: &usize| Dimensions {
            size: Size { rows: side, cols: side },
            throws: self.throws.unwrap_or(side),
        };
        BTreeSet::from_iter(&self.size).into_iter().map(square).collect()
    }

    /// A source for each shape at each size.
    fn workloads(&self, rules: Option<Rules>) -> anyhow::Result<Vec<Source>> {
        let dimensions = self.dimensions();
        let workload = |shape, Dimensions { size, throws }| Workload {
            shape,
            size,
            throws,
            rules,
            seed: self.seed,
        };
        for &each in &dimensions {
            check_limits(each.size, each.throws)?;
            // A size at which not even a solid cave can be made is one error, not a warning for
            // every shape.
            workload(Shape::Solid, each).check()?;
        }

        let shapes = if self.shape.is_empty() { Shape::ALL } else { &self.shape };
        let among_sizes = dimensions.len() > 1;
        let mut sources = vec![];
        for (index, &shape) in shapes.iter().enumerate() {
            if shapes[..index].contains(&shape) {
                continue;
            }
            for &each in &dimensions {
                sources.push(Source::Generated { workload: workload(shape, each), among_sizes });
            }
        }
        Ok(sources)
    }

    /// A source for each puzzle in the user's files and folders.
    fn read_files(&self) -> anyhow::Result<Vec<Source>> {
        let mut sources = vec![];
        for path in &self.files {
            let cases = match self.cases_in(path) {
                Ok(cases) => cases,
                Err(error) if path.is_dir() => return Err(error),
                Err(error) => bail!("{error:#}\n{NOT_A_PROGRAM}"),
            };
            for case in cases {
                check_limits(case.puzzle.cave().size(), case.puzzle.throws().len())
                    .context(case.name.clone())?;
                sources.push(Source::File(case));
            }
        }
        Ok(sources)
    }

    /// The cases in one file or folder, with names that tell them from those of the other paths.
    fn cases_in(&self, path: &Path) -> anyhow::Result<Vec<Case>> {
        if path == Path::new("-") {
            let input = Input::open(None)?;
            return Ok(vec![Case::solved((input.name.clone(), input.puzzle()?))]);
        }
        let mut cases = case_files::load(path)?;
        if cases.len() == 1 && !path.is_dir() {
            cases[0].name = files::name(path);
        } else if self.files.len() > 1 {
            let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
            for case in &mut cases {
                case.name = files::name(&folder.join(&case.name));
            }
        }
        Ok(cases)
    }
}

fn check_limits(size: Size, throws: usize) -> anyhow::Result<()> {
    ensure!(
        size.rows.saturating_mul(size.cols) <= MOST_CELLS,
        "a cave of {size} is past bench's limit of {MOST_CELLS} cells"
    );
    ensure!(throws <= MOST_THROWS, "{throws} throws are past bench's limit of {MOST_THROWS}");
    Ok(())
}

pub fn warn_left_out(label: &str, why: impl Display) {
    terminal::warning(format_args!("{label} is left out: {why}"));
}
