//! Tests a condition on games that are longer than those of the survey that it was read off.
//!
//! Within three throws, "the stick comes from the left and is not the first" is the same as "the
//! throw is the third". Only longer games can tell such conditions apart.

use super::attempt::Solver;
use super::condition::{Condition, Counts};
use super::inputs::long_games;
use super::throw::Throw;
use crate::Rules;
use std::time::Instant;

/// How many games are run that should fail by the condition, and how many that should pass.
const GAMES_OF_EACH_KIND: usize = 20;
/// A condition may be wrong about one game in this many.
const GAMES_PER_EXCEPTION: usize = 20;

/// Whether longer games agree with the condition. `None` if the deadline comes first.
pub fn agree_with<S: Solver>(
    condition: &Condition,
    solver: &S,
    failure: &Throw,
    rules: Rules,
    deadline: Instant,
) -> Result<Option<bool>, S::Error> {
    let mut should_fail = vec![];
    let mut should_pass = vec![];
    for game in long_games(failure, rules) {
        // A later throw can repair a mistake, so only the last may meet the condition.
        let first_to_meet = Throw::each_of(game.clone()).find(|throw| condition.is_met_by(throw));
        match first_to_meet {
            None => should_pass.push(game),
            Some(throw) if throw.puzzle == game => should_fail.push(game),
            Some(_) => {}
        }
        if should_fail.len().min(should_pass.len()) >= GAMES_OF_EACH_KIND {
            break;
        }
    }
    should_fail.truncate(GAMES_OF_EACH_KIND);
    should_pass.truncate(GAMES_OF_EACH_KIND);

    let mut counts = Counts::default();
    for (games, is_claimed) in [(&should_fail, true), (&should_pass, false)] {
        let attempts = solver
            .run_tasks(games.len(), deadline, |solver, index| solver.attempt(&games[index]))?;
        if attempts.len() < games.len() {
            return Ok(None);
        }
        for attempt in attempts {
            counts.add(is_claimed, !attempt.passed());
        }
    }
    let games = should_fail.len() + should_pass.len();
    Ok(Some(counts.exceptions() * GAMES_PER_EXCEPTION <= games))
}
