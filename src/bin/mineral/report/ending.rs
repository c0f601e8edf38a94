//! How a run ended that was no plain wrong answer, and what it wrote to standard error.

use crate::subprocess::{Ending, Finished, MB};
use crate::terminal::counted;
use mineral::internals::explain::lines_that_count;
use mineral::internals::picture::readable;
use std::path::Path;

const WIDTH: usize = 75;
/// A frame's path may come after a long signature.
const LONGEST_LINE: usize = 1000;

/// What the error is called by each runtime and sanitizer.
const KEY_WORDS: [&str; 6] =
    ["Error", "ERROR", "error:", "Exception", "panicked", "terminate called"];
/// What shows that a frame of a stack trace is not in the user's own code.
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

/// A sentence less its subject, unless the program ended well.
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

/// About `most` lines of standard error: the first that names an error, the user's first frame
/// after it, the head and the tail.
pub fn excerpt(errors: &[u8], most: usize) -> String {
    let lines = lines_that_count(errors);
    let lines = lines.iter().map(|line| line.trim_ascii_end());
    let lines: Vec<_> = lines.filter(|line| !line.is_empty()).collect();
    let folded: Vec<_> = lines
        .chunk_by(PartialEq::eq)
        .map(|alike| (readable(alike[0], LONGEST_LINE), alike.len()))
        .collect();
    let named = |words: &[&str]| {
        folded.iter().position(|(line, _)| words.iter().any(|word| line.contains(word)))
    };
    let (key, last) = (named(&KEY_WORDS), folded.len().saturating_sub(1));
    let is_own_frame = |&index: &usize| {
        let line = folded[index].0.trim_start();
        (line.starts_with('#') || line.starts_with("at "))
            && !LIBRARIES.iter().any(|library| line.contains(library))
    };
    let own_frame = key.and_then(|key| (key..folded.len()).find(is_own_frame));

    let rows = |index: usize| {
        let (line, count): &(String, usize) = &folded[index];
        let rows = wrapped(line).into_iter().map(|row| format!("  | {row}\n"));
        rows.chain((*count > 1).then(|| format!("  (the same line {count} times)\n")))
            .collect::<Vec<_>>()
    };
    let by_worth =
        [key, own_frame, Some(last), named(&["SUMMARY:"]), Some(0)].into_iter().flatten();
    let nearby =
        (1..most).flat_map(|step| [key.unwrap_or(0) + step, last.wrapping_sub(step), step]);
    let (mut shown, mut room) = (std::collections::BTreeSet::new(), most);
    for index in by_worth.chain(nearby).filter(|&index| index < folded.len()) {
        if !shown.contains(&index) && rows(index).len() <= room {
            room -= rows(index).len();
            shown.insert(index);
        }
    }

    let (mut text, mut next) = (String::new(), 0);
    for index in shown.into_iter().chain([folded.len()]) {
        let left_out: usize = folded[next..index].iter().map(|line| line.1).sum();
        text.extend(
            (left_out > 0).then(|| format!("  ({} left out)\n", counted(left_out, "line"))),
        );
        text.extend(folded.get(index).map(|_| rows(index).concat()));
        next = index + 1;
    }
    text
}

/// A line in a few rows. It stays whole up to a path with a line number, for an editor to follow.
fn wrapped(line: &str) -> Vec<String> {
    let is_place = |&(at, sign): &(usize, &str)| {
        let extension = Path::new(line[..at].trim_end_matches('"')).extension();
        let is_file =
            extension.is_some_and(|end| end.as_encoded_bytes().iter().all(u8::is_ascii_alphabetic));
        is_file && line[at + sign.len()..].starts_with(|c: char| c.is_ascii_digit())
    };
    let places = [":", "(", ", line "].into_iter().flat_map(|sign| line.match_indices(sign));
    let number = places.filter(is_place).map(|(at, sign)| at + sign.len()).max();
    let end = number.map_or(0, |at| line[at..].find(' ').map_or(line.len(), |more| at + more));
    let (whole, rest) = (&line[..end], readable(&line.as_bytes()[end..], 3 * WIDTH));
    let rows = textwrap::wrap(&rest, textwrap::Options::new(WIDTH).initial_indent(whole));
    rows.into_iter().map(String::from).collect()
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
