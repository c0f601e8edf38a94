//! Puts a failure and its diagnosis into words and pictures that fit one screen.

use super::attempt::Failure;
use super::diagnosis::Diagnosis;
use super::throw::Throw;
use crate::answer::same_answer;
use crate::picture::{self, measures, wrapped};
use crate::{Cave, Puzzle};

/// A screen has 70 lines. The rest are left for what the caller prints above and below the report.
const MOST_LINES: usize = 58;
const MOST_COLUMNS: usize = 80;
/// The rows that each picture may take. The first number with which the report fits is used.
const PICTURE_ROWS: [usize; 6] = [20, 14, 10, 7, 4, 2];
/// Sooner than give the pictures fewer rows than this, the report leaves out the input.
const LEAST_ROWS_BESIDE_INPUT: usize = 7;

/// The parts of a report that a terminal may colour.
#[derive(Clone, Copy)]
pub enum Highlight {
    Verdict,
    Label,
    Picture,
}

pub struct Layout<'a> {
    /// The report opens with this text, and then says " on 3x4 with 2 throws". The part before any
    /// colon is highlighted.
    pub title: &'a str,
    pub failure: &'a Failure,
    pub expected: &'a Cave,
    /// The puzzle that the failure was shrunk from.
    pub origin: &'a Puzzle,
    /// Sentences that go under the title.
    pub remarks: &'a [String],
    /// Gives what the solver said besides its answer, such as its crash, in about so many lines.
    pub messages: &'a dyn Fn(usize) -> String,
    pub diagnosis: &'a Diagnosis,
    /// Sentences that end the report.
    pub hints: &'a [String],
    /// Adds colour to a text, or leaves it as it is.
    pub highlight: fn(Highlight, &str) -> String,
}

impl Layout<'_> {
    /// The report. If the input does not fit, `in_place_of_input` gives the lines to show instead.
    pub fn text(&self, in_place_of_input: impl FnOnce() -> String) -> String {
        let fits = |report: &String| report.lines().count() <= MOST_LINES;
        let input = format!("Input:\n{}", self.failure.puzzle);
        if input.lines().all(|line| line.len() <= MOST_COLUMNS) {
            let roomy = PICTURE_ROWS.into_iter().filter(|&rows| rows >= LEAST_ROWS_BESIDE_INPUT);
            if let Some(report) = roomy.map(|rows| self.compose(&input, rows)).find(fits) {
                return report;
            }
        }
        let input = in_place_of_input();
        let mut report = String::new();
        for rows in PICTURE_ROWS {
            report = self.compose(&input, rows);
            if fits(&report) {
                break;
            }
        }
        report
    }

    /// The report with pictures of up to `rows` rows. A blank line opens each of its paragraphs.
    fn compose(&self, input: &str, rows: usize) -> String {
        let mut paragraphs = vec![self.heading(), input.into(), self.output(rows)];
        if let Some(throw) = &self.diagnosis.blamed {
            paragraphs.push(self.wrong_throw(throw, rows));
        }
        let messages = (self.messages)(rows.clamp(4, 12));
        if self.failure.attempt.has_answer() {
            paragraphs.push(messages);
        } else {
            // The error of a crash is the most useful part, so it follows the heading.
            paragraphs.insert(1, messages);
        }
        paragraphs.push(self.conclusion());
        paragraphs.retain(|paragraph| !paragraph.is_empty());
        paragraphs.iter().map(|paragraph| format!("\n{paragraph}")).collect()
    }

    fn heading(&self) -> String {
        let shrunk = measures(&self.failure.puzzle);
        let original = measures(self.origin);
        let mut line = format!("{} on {shrunk}", self.title);
        if original != shrunk {
            line += &format!(" (shrunk from {original})");
        }
        let verdict = self.title.split(':').next().unwrap_or_default();
        self.highlighted(&line, verdict, Highlight::Verdict) + &wrapped(&self.remarks.join("\n"))
    }

    /// The solver's output beside the right answer.
    fn output(&self, rows: usize) -> String {
        let attempt = &self.failure.attempt;
        if same_answer(&attempt.output, self.expected.to_string().as_bytes()) {
            "What it printed was right.\n".into()
        } else if attempt.output.trim_ascii().is_empty() && !attempt.has_answer() {
            "It printed nothing.\n".into()
        } else {
            let picture = picture::expected_and_actual(self.expected, &attempt.output, rows);
            (self.highlight)(Highlight::Picture, &picture)
        }
    }

    fn wrong_throw(&self, throw: &Throw, rows: usize) -> String {
        let Throw { before, outcome, expected, actual, .. } = throw;
        let picture = picture::wrong_throw(before, outcome, expected, actual.as_ref(), rows);
        let picture = (self.highlight)(Highlight::Picture, &picture);
        let when = if self.diagnosis.is_first_wrong_throw {
            "first goes wrong at"
        } else {
            "has gone wrong by"
        };
        let count = self.failure.puzzle.throws().len();
        format!("It {when} throw {} of {count},\n{picture}", throw.number())
    }

    /// The symptom, the condition, the cause and the hints, as far as they are known.
    fn conclusion(&self) -> String {
        let mut text = String::new();
        if let Some(symptom) = &self.diagnosis.symptom {
            text += &self.labelled("Symptom:", &format!("{symptom}."));
        }
        if let Some(condition) = &self.diagnosis.condition {
            text += &wrapped(&condition.to_string());
        }
        if let Some(cause) = self.diagnosis.cause {
            text += &self.labelled(&format!("Likely cause ({}):", cause.name), cause.advice);
        }
        if self.diagnosis.ran_out_of_time {
            text += "The search for a cause ran out of time.\n";
        }
        text + &wrapped(&self.hints.join("\n"))
    }

    fn labelled(&self, label: &str, sentence: &str) -> String {
        self.highlighted(&format!("{label} {sentence}"), label, Highlight::Label)
    }

    /// Wraps a text, and only then highlights a part of it, since colour codes take no room.
    fn highlighted(&self, text: &str, part: &str, highlight: Highlight) -> String {
        wrapped(text).replacen(part, &(self.highlight)(highlight, part), 1)
    }
}
