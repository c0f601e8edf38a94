//! Chooses the small inputs of a survey. They depend on nothing but the failure.

use super::cause::Model;
use super::facts;
use super::throw::Throw;
use crate::generate::{Request, Shape};
use crate::{Cave, Col, Puzzle, Row, Rules, Size};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use std::collections::{HashSet, VecDeque};

/// How many puzzles of each kind are made to choose from.
const CANDIDATES: u64 = 1500;
/// How many of them are weighed for each place in the table.
const WEIGHED: usize = 40;
const MOST_THROWS: usize = 3;
/// A failure of more cells has no small inputs near it.
const MOST_CELLS: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Group {
    Far,
    Near,
}

/// The inputs of a survey, mixed so that any first part has its share of each group.
pub fn choose(failure: &Throw, rules: Rules) -> Vec<(Throw, Group)> {
    let mut near = near(failure, rules, 120).into_iter();
    let mut inputs = vec![];
    for two in far(failure, rules, 240).chunks(2) {
        inputs.extend(two.iter().map(|throw| (throw.clone(), Group::Far)));
        inputs.extend(near.next().map(|throw| (throw, Group::Near)));
    }
    inputs
}

/// Throws that owe nothing to the failure but their choice.
fn far(failure: &Throw, rules: Rules, count: usize) -> Vec<Throw> {
    let puzzles = (0..CANDIDATES).filter_map(|seed| {
        let mut below = dice(seed);
        let (rows, cols) = (1 + below(12), 1 + below(9));
        let cols = if below(2) == 0 { rows } else { cols };
        let request = Request::new(rules).rows(rows).cols(cols).throws(MOST_THROWS);
        let hooks = (below(6) == 0).then(|| request.shape(Shape::Hooks).generate(seed).ok());
        let puzzle = hooks.flatten().or_else(|| request.generate(seed).ok())?;
        let puzzle = if below(2) == 0 { puzzle } else { roughened(&puzzle, &mut below)? };
        restarted(&puzzle, 0, below(5).saturating_sub(2))
    });
    let throws = puzzles.flat_map(|puzzle| Throw::each_of(puzzle).take(MOST_THROWS));
    balanced(throws, failure, rules, count)
}

/// Throws like the failure, which are likely to fail too.
fn near(failure: &Throw, rules: Rules, count: usize) -> Vec<Throw> {
    let Size { rows, cols } = failure.size();
    let seeds = (0..CANDIDATES).filter(|_| rows * cols <= MOST_CELLS);
    let throws = seeds.filter_map(|seed| {
        let mut below = dice(seed);
        let kept = failure.number().min(1 + below(MOST_THROWS));
        let last = restarted(&failure.puzzle, failure.number() - kept, 0)?;
        let changed = roughened(&stretched(&last, &mut below)?, &mut below)?;
        Throw::last_of(&restarted(&changed, 0, below(MOST_THROWS - kept + 1))?)
    });
    balanced(throws, failure, rules, count)
}

/// Gives a random number below any other.
fn dice(seed: u64) -> impl FnMut(usize) -> usize {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    move |end| (random.next_u64() % end as u64) as usize
}

/// The puzzle as it stands after `skipped` throws, and opened with `misses` along a new top row. It
/// is mirrored if its sticks change sides.
fn restarted(puzzle: &Puzzle, skipped: usize, misses: usize) -> Option<Puzzle> {
    let cave = Throw::of(puzzle, skipped + 1)?.before;
    let Size { rows, cols } = cave.size();
    let source = |Col(x)| Col(if (skipped + misses) % 2 == 1 { cols - 1 - x } else { x });
    let size = Size { rows: rows + misses.min(1), cols };
    let cave = Cave::from_fn(size, |row, col| cave.get(row, source(col))).ok()?;
    Puzzle::new(cave, [&vec![Row(rows); misses], &puzzle.throws()[skipped..]].concat()).ok()
}

/// The puzzle with a row and a column stretched, and perhaps some air added.
fn stretched(puzzle: &Puzzle, below: &mut impl FnMut(usize) -> usize) -> Option<Puzzle> {
    let mut lines = |count: usize| {
        let (line, copies, air) = (below(count), below(6), below(5).saturating_sub(2));
        (0..line).chain(vec![line; copies]).chain(line..count + air).collect::<Vec<_>>()
    };
    let Size { rows, cols } = puzzle.cave().size();
    let (mut ys, mut xs) = (lines(rows), lines(cols));
    if below(2) == 0 {
        let side = ys.len().max(xs.len());
        ys.resize(side, rows);
        xs.resize(side, cols);
    }
    let throws = puzzle.throws().iter().map(|row| Row(ys.partition_point(|&y| y < row.0)));

    let size = Size { rows: ys.len(), cols: xs.len() };
    let cave = Cave::from_fn(size, |Row(y), Col(x)| puzzle.cave().get(Row(ys[y]), Col(xs[x])));
    Puzzle::new(cave.ok()?, throws.collect()).ok()
}

/// The puzzle with a few cells flipped, or none.
fn roughened(puzzle: &Puzzle, below: &mut impl FnMut(usize) -> usize) -> Option<Puzzle> {
    let (mut cave, Size { rows, cols }) = (puzzle.cave().clone(), puzzle.cave().size());
    for _ in 0..below(2 + rows * cols / 8) {
        let (row, col) = (Row(below(rows)), Col(below(cols)));
        cave.set(row, col, !cave.get(row, col));
    }
    Puzzle::new(cave.without_floating(), puzzle.throws().into()).ok()
}

/// Chooses throws so that each two facts come together, and apart, about equally often, and so that
/// this also holds of any first part of the choice. That a fitting rule errs counts as a fact.
fn balanced(
    candidates: impl Iterator<Item = Throw>,
    failure: &Throw,
    rules: Rules,
    count: usize,
) -> Vec<Throw> {
    let mut models = Model::fitting(failure);
    models.dedup_by_key(|model| model.cause.name);
    let own = facts::of(failure);
    // A bit for each fact, set where the throw is unlike the failure.
    let unlike = |throw: &Throw| {
        let facts = facts::of(throw).into_iter().zip(&own).map(|(holds, own)| holds != *own);
        let errors = models.iter().map(|model| !model.errs(throw));
        facts.chain(errors).fold(0u64, |bits, bit| bits << 1 | u64::from(bit))
    };
    let mut seen = HashSet::new();
    let candidates = candidates.filter(|throw| {
        rules.check(&throw.puzzle).is_ok() && seen.insert(throw.puzzle.to_string())
    });
    let mut left: VecDeque<_> = candidates.map(|throw| (unlike(&throw), Box::new(throw))).collect();

    let bits = || (0..own.len() + models.len()).map(|at| 1u64 << at);
    let pairs = bits().flat_map(|one| bits().map(move |other| (one, other)));
    let mut kinds: Vec<_> = pairs.flat_map(|(one, other)| Likeness::of(one, other)).collect();
    let mut chosen = vec![];
    while chosen.len() < count {
        let Some(rarest) = (0..kinds.len()).min_by_key(|&at| kinds[at].chosen) else { break };
        let fitting = (0..left.len()).filter(|&at| kinds[rarest].has(left[at].0));
        let worth = |&at: &usize| {
            let served = kinds.iter().filter(|kind| kind.has(left[at].0));
            served.map(|kind| (1u64 << 40) >> kind.chosen.min(40)).sum::<u64>()
        };
        let best = match chosen.len() % 3 {
            // One that is like the failure in most facts is the likeliest to fail.
            2 => fitting.min_by_key(|&at| left[at].0.count_ones()),
            _ => fitting.take(WEIGHED).max_by_key(worth),
        };
        let Some(best) = best else {
            kinds.swap_remove(rarest);
            continue;
        };
        // Those that were passed over go to the back.
        left.rotate_left(best + 1);
        let (bits, throw) = left.pop_back().expect("the best is the last");
        kinds.iter_mut().filter(|kind| kind.has(bits)).for_each(|kind| kind.chosen += 1);
        chosen.push(*throw);
    }
    chosen
}

/// The throws that are like the failure in one fact, and like or unlike it in another.
struct Likeness {
    facts: u64,
    unlike: u64,
    chosen: usize,
}

impl Likeness {
    fn of(one: u64, other: u64) -> [Likeness; 2] {
        [0, other].map(|unlike| Likeness { facts: one | other, unlike, chosen: 0 })
    }

    fn has(&self, bits: u64) -> bool {
        bits & self.facts == self.unlike
    }
}
