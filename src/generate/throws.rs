//! Chooses the throws of a generated puzzle.
//!
//! Throws at random rows seldom do anything of interest. So each throw gets a random *aim*, such as
//! a long fall or a miss. A few candidate rows are tried, and the one that serves the aim best is
//! kept. A row that would break the rules is never kept.

use super::canvas::Sketch;
use super::dice::Dice;
use crate::{Fall, Game, Outcome, Row, Rules, Size};

// Aiming plays each throw several times, so a large puzzle is aimed only as far as these limits
// allow, and its other throws are at random. No puzzle of a judge's size reaches them. A change to
// any of them changes the puzzles that seeds give.

/// The most throws that are aimed in one puzzle.
const MOST_AIMED_THROWS: usize = 2000;
/// In a cave of more 64-bit words than this, no throw is aimed.
const MOST_AIMED_WORDS: usize = 1 << 17;
/// The most that the aimed throws times the cave's words may come to.
const WORD_BUDGET: usize = 1 << 24;

/// How many rows are tried for one throw.
const CANDIDATES: usize = 6;

/// What a throw is meant to do.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    /// Fly along any row.
    Anywhere,
    /// Hit nothing.
    Miss,
    /// Fly along the lowest row.
    Floor,
    /// Fly along one of the shape's key rows, which set off what the shape was drawn for.
    KeyRow,
    /// Make a cluster fall as far as possible.
    LongFall,
    /// Make as many minerals fall as possible.
    HeavyFall,
    /// Hit at or just under the cluster that fell last, so that it falls again.
    FallAgain,
    /// Make as many clusters fall as possible.
    ManyClusters,
}

/// Aims are picked from this list, so one that is listed twice is twice as likely.
const AIMS: [Aim; 11] = [
    Aim::Anywhere,
    Aim::Anywhere,
    Aim::Anywhere,
    Aim::Miss,
    Aim::Floor,
    Aim::KeyRow,
    Aim::LongFall,
    Aim::LongFall,
    Aim::HeavyFall,
    Aim::FallAgain,
    Aim::ManyClusters,
];

/// How well a throw serves its aim. The greater score is the better.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Score {
    /// How much there is of what the aim asks for: rows fallen, minerals or clusters.
    amount: usize,
    /// Breaks a tie: whether the stick hit, or missed if that was the aim.
    hit_as_wanted: bool,
}

/// Chooses `count` throws that keep the rules. Returns `None` if the game reaches a state in which
/// every row would break them.
pub fn choose(sketch: &Sketch, rules: Rules, count: usize, dice: &mut Dice) -> Option<Vec<Row>> {
    let size = sketch.cave.size();
    let mut throws = vec![];
    if count > 0 {
        throws.extend(sketch.key_rows.first());
    }
    let aimed = count.min(most_aimed_throws(size));
    if aimed > 0 {
        let mut game = Game::new(sketch.cave.clone());
        game.throw_all(&throws);
        let key_rows = &sketch.key_rows;
        let mut thrower = Thrower { game, rules, key_rows, last_landing: Row(0), dice };
        while throws.len() < aimed {
            // A last throw that does something exposes a program that stops one throw short.
            let is_last = throws.len() + 1 == count;
            let aim = if is_last { Aim::LongFall } else { thrower.dice.pick(&AIMS) };
            throws.push(thrower.throw(aim)?);
        }
    }
    throws.resize_with(count, || Row(dice.below(size.rows)));
    Some(throws)
}

/// How many throws may be aimed in a cave of this size.
fn most_aimed_throws(size: Size) -> usize {
    let words = size.rows.div_ceil(64) * size.cols;
    if words > MOST_AIMED_WORDS { 0 } else { MOST_AIMED_THROWS.min(WORD_BUDGET / words) }
}

/// Plays a game, and chooses each throw as it goes.
struct Thrower<'a> {
    game: Game,
    rules: Rules,
    /// The rows that [`Aim::KeyRow`] picks from.
    key_rows: &'a [Row],
    /// The row in which the lowest cell of the last fall came to rest.
    last_landing: Row,
    dice: &'a mut Dice,
}

impl Thrower<'_> {
    /// Makes a throw with this aim, and returns its row. Returns `None` if no row keeps the rules.
    fn throw(&mut self, aim: Aim) -> Option<Row> {
        // Mineral that is drawn floating falls whatever the row, so there is little to choose.
        let is_any_row_good = matches!(aim, Aim::Anywhere | Aim::Floor) || self.game.floating();
        let count = if is_any_row_good { 1 } else { CANDIDATES };
        let candidates: Vec<Row> = (0..count).map(|_| self.candidate(aim)).collect();

        let outcome = self.throw_best(aim, &candidates).or_else(|| self.throw_lowest_allowed())?;
        if let Some(fall) = outcome.falls.first() {
            let (lowest_row, _) = fall.lowest_cell();
            self.last_landing = Row(lowest_row.0 - fall.distance());
        }
        Some(outcome.row)
    }

    /// A random row that might serve the aim.
    fn candidate(&mut self, aim: Aim) -> Row {
        match aim {
            Aim::Floor => Row(0),
            Aim::KeyRow if !self.key_rows.is_empty() => self.dice.pick(self.key_rows),
            Aim::FallAgain => Row(self.last_landing.0.saturating_sub(self.dice.below(4))),
            _ => Row(self.dice.below(self.game.cave().size().rows)),
        }
    }

    /// Throws along the candidate with the best score, or the last of several that tie. Makes no
    /// throw if every candidate would break the rules.
    fn throw_best(&mut self, aim: Aim, candidates: &[Row]) -> Option<Outcome> {
        let mut best: Option<(Score, Row)> = None;
        for (index, &row) in candidates.iter().enumerate() {
            let later = &candidates[index + 1..];
            if later.contains(&row) {
                continue;
            }
            let Some(attempt) = self.rules.attempt(&mut self.game, row) else { continue };
            let score = score(aim, attempt.outcome());
            if best.is_some_and(|(best_score, _)| score < best_score) {
                continue;
            }
            if later.is_empty() {
                return Some(attempt.keep());
            }
            best = Some((score, row));
        }
        best.map(|(_, row)| self.game.throw(row))
    }

    /// Throws along the lowest row that keeps the rules, if there is one.
    fn throw_lowest_allowed(&mut self) -> Option<Outcome> {
        let rows = (0..self.game.cave().size().rows).map(Row);
        self.rules.throw_first_allowed(&mut self.game, rows)
    }
}

fn score(aim: Aim, outcome: &Outcome) -> Score {
    let amount = match aim {
        Aim::Miss => 0,
        Aim::LongFall => outcome.falls.iter().map(Fall::distance).sum(),
        Aim::ManyClusters => outcome.falls.len(),
        _ => outcome.falls.iter().map(Fall::minerals).sum(),
    };
    let wants_hit = aim != Aim::Miss;
    Score { amount, hit_as_wanted: outcome.hit.is_some() == wants_hit }
}
