//! Says how a failed run ended, and picks the lines of its standard error that are worth showing.

use crate::subprocess::{Ending, Finished, MB};
use crate::terminal::counted;
use mineral::internals::explain::lines_that_count;
use mineral::internals::picture::readable;
use std::collections::BTreeSet;
use std::path::Path;

/// The columns that are left for a line of standard error, after its margin.
const WIDTH: usize = 75;
/// A line is read up to this length, since a stack frame's path may follow a long signature.
const LONGEST_LINE: usize = 1000;

/// Words with which the runtimes and sanitizers announce an error.
const KEY_WORDS: [&str; 6] =
    ["Error", "ERROR", "error:", "Exception", "panicked", "terminate called"];
/// Texts that show that a frame of a stack trace is not in the user's own code.
const LIBRARIES: [&str; 9] = [
    "/usr/",
    "/include/",
    "sanitizer",
    "libasan",
    "__asan",
    "/asan/",
    "java.base/",
    "node:",
    "/rustc/",
];

/// How the run ended, in words that follow "it". `None` if the program ended well.
pub fn in_words(Finished { ending, usage, output, .. }: &Finished) -> Option<String> {
    Some(match ending {
        Ending::Succeeded => return None,
        Ending::Failed { status, .. } => format!("ended with {status}"),
        Ending::OutOfTime(limit) => format!(
            "was still running after {} s, with {:.1} s of CPU and {} MB",
            limit.as_secs_f64(),
            usage.cpu.as_secs_f64(),
            usage.megabytes()
        ),
        Ending::OutOfMemory(limit) => format!("took more than {} MB of memory", limit / MB),
        Ending::TooMuchOutput => {
            format!("was stopped after printing {} MB", output.len() as u64 / MB)
        }
    })
}

/// A line of standard error, and how many times in a row it came.
struct Line {
    text: String,
    repeats: usize,
}

impl Line {
    /// The line as the report shows it, in one or more rows.
    fn rows(&self) -> Vec<String> {
        let mut rows: Vec<_> =
            wrapped(&self.text).iter().map(|row| format!("  | {row}\n")).collect();
        if self.repeats > 1 {
            rows.push(format!("  (the same line {} times)\n", self.repeats));
        }
        rows
    }

    fn has_any(&self, words: &[&str]) -> bool {
        words.iter().any(|word| self.text.contains(word))
    }

    /// Whether the line is a frame of a stack trace, in the user's own code.
    fn is_own_frame(&self) -> bool {
        let text = self.text.trim_start();
        (text.starts_with('#') || text.starts_with("at ")) && !self.has_any(&LIBRARIES)
    }
}

/// The most useful lines of standard error, in their own order, with a note for each stretch that
/// is left out. The lines take up to `most_rows` rows.
pub fn excerpt(errors: &[u8], most_rows: usize) -> String {
    let lines = folded(errors);
    let mut shown = BTreeSet::new();
    let mut room = most_rows;
    for index in by_usefulness(&lines, most_rows) {
        let rows = lines[index].rows().len();
        if rows <= room && shown.insert(index) {
            room -= rows;
        }
    }

    let mut text = String::new();
    let mut next = 0;
    for index in shown {
        text += &note_of(&lines[next..index]);
        text += &lines[index].rows().concat();
        next = index + 1;
    }
    text + &note_of(&lines[next..])
}

/// The lines that are not blank, with each stretch of equal lines as one.
fn folded(errors: &[u8]) -> Vec<Line> {
    let lines = lines_that_count(errors);
    let trimmed = lines.iter().map(|line| line.trim_ascii_end());
    let lines: Vec<_> = trimmed.filter(|line| !line.is_empty()).collect();
    let fold =
        |equal: &[&[u8]]| Line { text: readable(equal[0], LONGEST_LINE), repeats: equal.len() };
    lines.chunk_by(PartialEq::eq).map(fold).collect()
}

/// Indices of lines, the most useful first: the error, the user's first frame under it, the last
/// line, a sanitizer's summary and the first line. Then come those up to `reach` lines from these.
fn by_usefulness(lines: &[Line], reach: usize) -> Vec<usize> {
    let last = lines.len().saturating_sub(1);
    let error = lines.iter().position(|line| line.has_any(&KEY_WORDS));
    let mut indices = vec![];
    if let Some(error) = error {
        indices.push(error);
        indices.extend((error..lines.len()).find(|&index| lines[index].is_own_frame()));
    }
    indices.push(last);
    indices.extend(lines.iter().position(|line| line.has_any(&["SUMMARY:"])));
    indices.push(0);
    for distance in 1..reach {
        indices.push(error.unwrap_or(0) + distance);
        indices.extend(last.checked_sub(distance));
        indices.push(distance);
    }
    indices.retain(|&index| index < lines.len());
    indices
}

/// The note that stands for lines that are left out, if there are any.
fn note_of(left_out: &[Line]) -> String {
    match left_out.iter().map(|line| line.repeats).sum() {
        0 => String::new(),
        count => format!("  ({} left out)\n", counted(count, "line")),
    }
}

/// Wraps a line into a few rows. It stays whole up to the end of any source location, such as
/// `a.cpp:17`, so that an editor can follow that.
fn wrapped(line: &str) -> Vec<String> {
    let (whole, rest) = line.split_at(end_of_source_location(line).unwrap_or(0));
    let rest = readable(rest.as_bytes(), 3 * WIDTH);
    let rows = textwrap::wrap(&rest, textwrap::Options::new(WIDTH).initial_indent(whole));
    rows.into_iter().map(String::from).collect()
}

/// Where the line's last `a.cpp:17:5`, `a.cpp(17)` or `"a.py", line 17` ends.
fn end_of_source_location(line: &str) -> Option<usize> {
    let ends_in_a_file = |text: &str| {
        let extension = Path::new(text.trim_end_matches('"')).extension();
        extension.is_some_and(|extension| {
            extension.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic)
        })
    };
    let mut number_starts = vec![];
    for separator in [":", "(", ", line "] {
        for (start, _) in line.match_indices(separator) {
            let end = start + separator.len();
            if ends_in_a_file(&line[..start])
                && line[end..].starts_with(|c: char| c.is_ascii_digit())
            {
                number_starts.push(end);
            }
        }
    }
    let start = number_starts.into_iter().max()?;
    Some(line[start..].find(' ').map_or(line.len(), |length| start + length))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_error_is_kept_and_repeats_are_folded() {
        let java = format!(
            "Exception: java.lang.StackOverflowError\n{}",
            "\tat Deep.search\n".repeat(1024)
        );
        let folded = "  | Exception: java.lang.StackOverflowError\n  |     at Deep.search\n  (the same line 1024 times)\n";
        assert_eq!(excerpt(java.as_bytes(), 10), folded);

        let numbered =
            |name: &str| (0..500).map(|number| format!("{name} {number}\n")).collect::<String>();
        let buried = format!("{}RangeError: deep\n{}", numbered("debug"), numbered("frame"));
        let expected = "  | debug 0\n  (499 lines left out)\n  | RangeError: deep\n  | frame 0\n  (498 lines left out)\n  | frame 499\n";
        assert_eq!(excerpt(buried.as_bytes(), 4), expected);
        assert_eq!(excerpt(b"\n", 4), "");
    }

    #[test]
    fn a_path_with_its_line_number_is_never_wrapped() {
        let folder = "/my long-named folder".repeat(12);
        for place in [format!("{folder}/a.cpp:17:5:"), format!("File \"{folder}/a.py\", line 17,")]
        {
            let text = excerpt(format!("{place} {}", "word ".repeat(20)).as_bytes(), 10);
            let (first, rest) = text.split_once('\n').unwrap();
            assert_eq!(first, format!("  | {place}"));
            assert!(rest.lines().all(|row| row.len() <= 80) && rest.matches("word").count() == 20);
        }
    }

    #[test]
    fn what_is_not_utf8_is_marked() {
        assert_eq!(excerpt(b"\xBF\xC0 1", 4), "  | \u{FFFD}\u{FFFD} 1\n");
    }

    #[test]
    fn the_users_own_frame_is_kept() {
        let header = |number| format!("    #{number} 0x55 in std::min /usr/include/algo.h:235\n");
        let headers: String = (0..9).map(header).collect();
        let own = "in main /home/pleasant/a.cpp:7";
        let errors = format!("ERROR: overflow\n{headers}    #9 0x56 {own}\n{headers}");
        assert!(excerpt(errors.as_bytes(), 4).contains(own));
    }
}
