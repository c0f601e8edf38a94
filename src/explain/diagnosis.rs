//! Finds what is to blame for a failure: first from the output alone, and then by running the
//! solver on related puzzles.

use super::attempt::{Ending, Failure, Solver};
use super::cause::Cause;
use super::condition::Condition;
use super::long_games;
use super::survey::{Budget, Survey};
use super::symptom;
use super::throw::{MOST_WRONG_HITS, Throw};
use crate::answer::{as_cave, same_answer};
use crate::transform::end_with_a_miss;
use crate::{Cave, Puzzle, Rules, Size};
use std::time::{Duration, Instant};

/// The time allowed for finding the first throw that goes wrong, and again for testing a condition
/// on longer games.
const SEARCH_TIME: Duration = Duration::from_secs(10);
/// The limit on `cells * throws` for replaying a puzzle on the naive engine: a few seconds' work.
const MOST_NAIVE_WORK: usize = 500_000_000;

#[derive(Default)]
pub struct Diagnosis {
    /// What is wrong with the output, if the solver ran to its end.
    pub symptom: Option<String>,
    pub condition: Option<Condition>,
    pub cause: Option<&'static Cause>,
    /// No cause was found, but more time might have shown one.
    pub ran_out_of_time: bool,
    /// The fault is in how the answer is printed: it is no cave of the right size, or upside down.
    pub is_fault_of_format: bool,
    /// The throw that is to blame, if the fault lies in a throw.
    pub blamed: Option<Throw>,
    /// The throws before the blamed one are known to go right.
    pub is_first_wrong_throw: bool,
    /// The solver does just the same on an unrelated puzzle.
    pub ignores_its_input: bool,
}

impl Diagnosis {
    /// What the output shows, with no further run of the solver.
    pub fn at_a_glance(failure: &Failure, expected: &Cave) -> Diagnosis {
        if failure.attempt.ending != Ending::WrongAnswer {
            return Diagnosis::default();
        }
        let output = &failure.attempt.output;
        let actual = as_cave(output, expected.size());
        let symptom = match &actual {
            Some(actual) => symptom::of_cave(expected, actual),
            None => symptom::of_format(output, expected.size()),
        };
        Diagnosis {
            symptom: Some(symptom),
            is_fault_of_format: actual.is_none(),
            ..Diagnosis::default()
        }
    }

    /// Whether more is known of the fault than what it did to one cave.
    pub fn explains_the_failure(&self) -> bool {
        self.cause.is_some() || self.condition.is_some() || self.is_fault_of_format
    }

    /// Runs the solver to learn more. Each finding is stored at once, so that an error, such as an
    /// interruption, loses none of the earlier ones.
    pub fn deepen<S: Solver>(
        &mut self,
        solver: &S,
        failure: &Failure,
        rules: Rules,
        budget: Budget,
    ) -> Result<(), S::Error> {
        self.ignores_its_input = ignores_its_input(solver, failure)?;
        if self.ignores_its_input || is_too_large_to_replay(&failure.puzzle) {
            return Ok(());
        }

        let earliest = failure.earliest(solver, Instant::now() + SEARCH_TIME)?;
        self.is_first_wrong_throw = earliest.is_some();
        let Failure { puzzle, attempt } = earliest.as_ref().unwrap_or(failure);
        let Some(throw) = Throw::last_of(puzzle) else { return Ok(()) };
        let throw = throw.answered(attempt);

        let is_malformed = attempt.has_answer() && throw.actual.is_none();
        // A solver that also fails when this stick misses has its fault outside the throw.
        if !is_malformed && solver.attempt(&end_with_a_miss(puzzle))?.passed() {
            self.blame(&throw);
        }

        // The known causes take the promises of 18500 for granted.
        let rules = if rules == Rules::Free { Rules::P18500 } else { rules };
        if !self.is_first_wrong_throw {
            self.ran_out_of_time = true;
        } else if rules.check(puzzle).is_ok() {
            let survey = Survey::take(solver, &throw, rules, budget)?;
            self.find_the_cause(&survey);
            self.find_the_condition(solver, &survey, rules)?;
        }
        Ok(())
    }

    /// Looks for a known mistake: a wrong rule, a cave printed upside down, or a telling fact.
    fn find_the_cause(&mut self, survey: &Survey) {
        self.cause = survey.cause_by_rule();
        if self.cause.is_none() {
            if survey.always_shows(symptom::is_upside_down) {
                self.symptom = Some("the cave is printed upside down".into());
                self.is_fault_of_format = true;
                return;
            }
            self.cause = survey.cause_by_fact();
            self.ran_out_of_time = self.cause.is_none() && survey.ran_out_of_time;
        }

        // A wrong rule lies in the throw, even if the solver also failed when the stick missed.
        // So does any cause that needs an earlier throw to show.
        let Some(cause) = self.cause else { return };
        if cause.is_a_wrong_rule() || survey.failure.number() > 1 {
            self.blame(&survey.failure);
        }
    }

    /// Looks for a condition under which the solver fails, unless a wrong rule or an upside-down
    /// cave already explains every failure.
    fn find_the_condition<S: Solver>(
        &mut self,
        solver: &S,
        survey: &Survey,
        rules: Rules,
    ) -> Result<(), S::Error> {
        if self.cause.is_some_and(Cause::is_a_wrong_rule)
            || survey.always_shows(symptom::is_upside_down)
        {
            return Ok(());
        }
        let Some(condition) = survey.condition() else { return Ok(()) };
        let deadline = Instant::now() + SEARCH_TIME;
        match long_games::agree_with(&condition, solver, &survey.failure, rules, deadline)? {
            Some(true) => self.condition = Some(condition),
            Some(false) => {}
            None => self.ran_out_of_time = self.cause.is_none(),
        }
        Ok(())
    }

    fn blame(&mut self, throw: &Throw) {
        if let Some(symptom) = symptom::of_throw(throw) {
            self.symptom = Some(symptom);
        }
        self.blamed = Some(throw.clone());
    }
}

fn is_too_large_to_replay(puzzle: &Puzzle) -> bool {
    let Size { rows, cols } = puzzle.cave().size();
    rows * cols * (puzzle.throws().len() + MOST_WRONG_HITS) > MOST_NAIVE_WORK
}

/// Whether the solver ends and prints just the same on an easy puzzle of another size.
fn ignores_its_input<S: Solver>(solver: &S, failure: &Failure) -> Result<bool, S::Error> {
    let text = if failure.puzzle.cave().size() == (Size { rows: 3, cols: 3 }) {
        "4 2  .. .x xx xx  1  2"
    } else {
        "3 3  .x. xxx xxx  1  2"
    };
    let other = solver.attempt(&text.parse().expect("the puzzle is well formed"))?;
    let first = &failure.attempt;
    Ok(other.ending == first.ending && same_answer(&other.output, &first.output))
}
