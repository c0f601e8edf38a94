//! Puts a report into words and pictures that fit one screen.

use super::cause::Cause;
use super::diagnosis::Diagnosis;
use super::ending;
use super::throw::Throw;
use crate::judging::{Failure, Verdict};
use crate::terminal::{BAD, NOTABLE, painted, wrapped};
use anstyle::Style;
use mineral::internals::picture::{self, measures};
use mineral::internals::stress::same_answer;
use mineral::{Cave, Puzzle};

/// Of 70 lines, the rest are for the seed, warnings, the heading and the commands below.
const MOST_LINES: usize = 58;
/// The rows of each picture and of standard error, tried in turn until the report fits.
const ROWS: [usize; 5] = [20, 14, 10, 7, 4];

pub struct Layout<'a> {
    pub failure: &'a Failure,
    pub expected: &'a Cave,
    /// What it was shrunk from.
    pub origin: &'a Puzzle,
    pub remark: Option<String>,
    pub diagnosis: &'a Diagnosis,
    pub hint: Option<&'a str>,
}

impl Layout<'_> {
    /// `save_input` is called if the input does not fit, and says where it can be found.
    pub fn text(&self, save_input: impl FnOnce() -> String) -> String {
        let fitting = |input: &str, rows: &[usize]| {
            rows.iter()
                .map(|&rows| self.with(input, rows))
                .find(|text| text.lines().count() <= MOST_LINES)
        };
        let input = format!("Input:\n{}", self.failure.puzzle);
        let narrow = input.lines().all(|line| line.len() <= 80);
        narrow.then(|| fitting(&input, &ROWS[..4])).flatten().unwrap_or_else(|| {
            let input = format!("The input is too large to show. {}\n", save_input());
            fitting(&input, &ROWS).unwrap_or_else(|| self.with(&input, 2))
        })
    }

    fn with(&self, input: &str, rows: usize) -> String {
        let Failure { puzzle, run } = self.failure;
        let (verdict, process, diagnosis) = (run.verdict, &run.process, self.diagnosis);
        let origin = Some(measures(self.origin)).filter(|origin| *origin != measures(puzzle));
        let origin = origin.map_or(String::new(), |origin| format!(" (shrunk from {origin})"));
        let heading = format!(": {} on {}{origin}", verdict.in_words(), measures(puzzle));
        let heading = labelled(BAD, &verdict.to_string(), &heading);
        let remark = self.remark.as_deref().map_or(String::new(), wrapped);

        let errors = ending::excerpt(&process.errors, rows.clamp(4, 12));
        let errors =
            if errors.is_empty() { errors } else { format!("Its standard error:\n{errors}") };
        let hint = self.hint.map_or(String::new(), wrapped);
        let (lead, trail) = match ending::in_words(process) {
            Some(how) => (wrapped(&format!("{verdict}: it {how}.")) + &errors, String::new()),
            None => (String::new(), errors),
        };

        let printed = match &process.output {
            output if same_answer(output, self.expected.to_string().as_bytes()) => {
                "What it printed was right.\n".into()
            }
            output if output.trim_ascii().is_empty() && verdict != Verdict::WrongAnswer => {
                "It printed nothing.\n".into()
            }
            output => painted(&picture::expected_and_actual(self.expected, output, rows)),
        };
        let throw = diagnosis
            .throw
            .as_ref()
            .map(|throw| drawn(throw, diagnosis.is_first, puzzle.throws().len(), rows));
        let symptom = diagnosis
            .symptom
            .iter()
            .map(|symptom| labelled(NOTABLE, "Symptom:", &format!(" {symptom}.")));
        let condition = diagnosis.condition.iter().map(|condition| wrapped(&condition.to_string()));
        let cause = diagnosis.cause.map(|Cause { name, advice, .. }| {
            labelled(NOTABLE, &format!("Likely cause ({name}):"), &format!(" {advice}"))
        });
        let late =
            diagnosis.ran_out_of_time.then(|| wrapped("The search for a cause ran out of time."));
        let verdict = symptom.chain(condition).chain(cause).chain(late).chain([hint]).collect();

        let parts = [
            heading + &remark,
            lead,
            input.into(),
            printed,
            throw.unwrap_or_default(),
            trail,
            verdict,
        ];
        parts.iter().filter(|part| !part.is_empty()).map(|part| format!("\n{part}")).collect()
    }
}

/// The style is added after wrapping, since it takes no room.
fn labelled(style: Style, label: &str, rest: &str) -> String {
    wrapped(&format!("{label}{rest}")).replacen(label, &format!("{style}{label}{style:#}"), 1)
}

fn drawn(throw: &Throw, is_first: bool, count: usize, rows: usize) -> String {
    let Throw { before, outcome, expected, actual, .. } = throw;
    let when = if is_first { "first goes wrong at" } else { "has gone wrong by" };
    let picture = picture::wrong_throw((before, outcome, expected), actual.as_ref(), rows);
    format!("It {when} throw {} of {count},\n{}", throw.number(), painted(&picture))
}
