//! Aims throws: tries a few rows, and keeps the one that best serves a randomly chosen aim.

use super::canvas::Sketch;
use super::dice::Dice;
use crate::{Fall, Game, Outcome, Row, Rules};

/// Trying a throw copies the cave, so large puzzles are aimed only as far as these allow, and
/// then thrown at random. No puzzle of a judge's size reaches them.
const MOST_AIMED_THROWS: usize = 2000;
const MOST_AIMED_WORDS: usize = 1 << 17;
const WORD_BUDGET: usize = 1 << 24;

const CANDIDATES: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Anywhere,
    Miss,
    Floor,
    Key,
    LongFall,
    HeavyFall,
    /// At or under the cluster that fell last, so that it falls again.
    Again,
    ManyClusters,
}

/// `count` throws that keep the rules, unless the cave comes to allow none.
pub fn aim(sketch: &Sketch, rules: Rules, count: usize, dice: &mut Dice) -> Option<Vec<Row>> {
    let size = sketch.cave.size();
    let aimed = match size.rows.div_ceil(64) * size.cols {
        words @ ..=MOST_AIMED_WORDS => count.min(MOST_AIMED_THROWS).min(WORD_BUDGET / words),
        _ => 0,
    };
    let mut throws: Vec<Row> = sketch.keys.iter().copied().take(count.min(1)).collect();
    if aimed > 0 {
        let mut game = Game::new(sketch.cave.clone());
        game.throw_all(&throws);
        let mut thrower = Thrower { game, rules, keys: &sketch.keys, last_landing: Row(0), dice };
        while throws.len() < aimed {
            throws.push(thrower.throw(throws.len() + 1 == count)?);
        }
    }
    throws.resize_with(count, || Row(dice.below(size.rows)));
    Some(throws)
}

struct Thrower<'a> {
    game: Game,
    rules: Rules,
    keys: &'a [Row],
    /// Where the lowest cell of the last fall came to rest.
    last_landing: Row,
    dice: &'a mut Dice,
}

impl Thrower<'_> {
    fn throw(&mut self, last: bool) -> Option<Row> {
        use Aim::*;
        let aims = [
            Anywhere,
            Anywhere,
            Anywhere,
            Miss,
            Floor,
            Key,
            LongFall,
            LongFall,
            HeavyFall,
            Again,
            ManyClusters,
        ];
        // A last throw that does something exposes a program that stops one short.
        let aim = if last { LongFall } else { self.dice.pick(&aims) };
        let tries =
            if matches!(aim, Anywhere | Floor) || self.game.floating() { 1 } else { CANDIDATES };
        let rows: Vec<Row> = (0..tries).map(|_| self.candidate(aim)).collect();

        let legal = |row| self.rules.try_throw(&self.game, row);
        let best =
            rows.into_iter().filter_map(legal).max_by_key(|(outcome, _)| score(aim, outcome));
        let (outcome, game) =
            best.or_else(|| (0..self.game.cave().size().rows).map(Row).find_map(legal))?;
        if let Some(fall) = outcome.falls.first() {
            self.last_landing = Row(fall.lowest_of_each_word().min()?.0.0 - fall.distance());
        }
        self.game = game;
        Some(outcome.row)
    }

    fn candidate(&mut self, aim: Aim) -> Row {
        match aim {
            Aim::Floor => Row(0),
            Aim::Key if !self.keys.is_empty() => self.dice.pick(self.keys),
            Aim::Again => Row(self.last_landing.0.saturating_sub(self.dice.below(4))),
            _ => Row(self.dice.below(self.game.cave().size().rows)),
        }
    }
}

fn score(aim: Aim, outcome: &Outcome) -> (usize, bool) {
    let (falls, hit) = (outcome.falls.iter(), outcome.hit.is_some());
    match aim {
        Aim::Miss => (0, !hit),
        Aim::LongFall => (falls.map(Fall::distance).sum(), hit),
        Aim::ManyClusters => (falls.count(), hit),
        _ => (falls.map(Fall::minerals).sum(), hit),
    }
}
