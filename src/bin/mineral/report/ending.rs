//! How a run ended that was no plain wrong answer: its error, and what to try.

use super::difference::readable;
use crate::run::{Ending, Fault, Finished, MB};
use crate::terminal::counted;
use mineral::stress::lines_that_count;

const WIDTH: usize = 75;
/// A run that hangs at this size may have grown for some reason other than the cave.
const SUSPICIOUS_MEMORY: u64 = 32 * MB;

/// What the error is called by each runtime and sanitizer.
const KEY_WORDS: [&str; 6] =
    ["Error", "ERROR", "error:", "Exception", "panicked", "terminate called"];

const GROWTH: &str =
    "Does a queue fill its memory? Mark a cell when it enters the queue, not when it leaves.";
const HINTS: [(&str, &str); 6] = [
    ("StackOverflowError", "The site runs Java with a larger stack, as `java -Xss512m` does."),
    (
        "Maximum call stack",
        "The site runs Node.js with a larger stack, as `node --stack-size=65536` does.",
    ),
    ("RecursionError", "Python allows deeper recursion after `sys.setrecursionlimit(10**6)`."),
    ("OutOfMemoryError", GROWTH),
    ("MemoryError", GROWTH),
    ("bad_alloc", GROWTH),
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

/// Whether its own words already say what went wrong.
pub fn explains_itself(run: &Finished) -> bool {
    let errors = String::from_utf8_lossy(&run.errors);
    HINTS.iter().any(|(text, _)| errors.contains(text))
}

pub fn hint(Finished { ending, usage, errors, .. }: &Finished) -> Option<&'static str> {
    let errors = String::from_utf8_lossy(errors);
    let by_text = HINTS.iter().find(|(text, _)| errors.contains(text)).map(|hint| hint.1);
    match ending {
        Ending::OutOfMemory(_) => Some(GROWTH),
        Ending::OutOfTime(_) if usage.memory > SUSPICIOUS_MEMORY => Some(GROWTH),
        Ending::Failed { fault: None, .. } => by_text,
        Ending::Failed { fault: Some(fault), .. } => Some(match fault {
            Fault::BadAccess => "To see where, build it with `-g -fsanitize=address,undefined`.",
            Fault::WindowsStackOverflow => {
                "Its stack overflowed. The site's is larger: link it with `\"-Wl,--stack,536870912\"` for g++, or `/STACK:536870912` for MSVC."
            }
            Fault::WindowsNotFound => {
                "`python3` may be the Microsoft Store's stub. Try `python` or `py`."
            }
        }),
        _ => None,
    }
}

/// About `most` lines of standard error: the first that names an error, the head and the tail.
pub fn excerpt(errors: &[u8], most: usize) -> String {
    let lines = lines_that_count(errors);
    let lines: Vec<_> = lines.iter().filter(|line| !line.is_empty()).collect();
    let folded: Vec<_> = lines
        .chunk_by(PartialEq::eq)
        .map(|alike| (readable(alike[0], 3 * WIDTH), alike.len()))
        .collect();
    let named = |words: &[&str]| {
        folded.iter().position(|(line, _)| words.iter().any(|word| line.contains(word)))
    };
    let (key, last) = (named(&KEY_WORDS), folded.len().saturating_sub(1));

    let rows = |index: usize| {
        let (line, count): &(String, usize) = &folded[index];
        let rows = textwrap::wrap(line, WIDTH).into_iter().map(|row| format!("  | {row}\n"));
        rows.chain((*count > 1).then(|| format!("  (the same line {count} times)\n")))
            .collect::<Vec<_>>()
    };
    let by_worth = [key, Some(last), named(&["SUMMARY:"]), Some(0)].into_iter().flatten();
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
    fn korean_in_the_windows_code_page_is_shown() {
        assert_eq!(excerpt(b"\xBF\xC0\xB7\xF9 1", 4), "  | 오류 1\n");
    }

    #[test]
    fn each_runtime_gets_its_hint() {
        for (errors, fault, advice) in [
            ("java.lang.StackOverflowError", None, "-Xss512m"),
            ("RangeError: Maximum call stack size exceeded", None, "--stack-size=65536"),
            ("RecursionError: maximum recursion depth", None, "setrecursionlimit"),
            ("std::bad_alloc", None, "when it enters the queue"),
            ("", Some(Fault::BadAccess), "-fsanitize=address"),
            ("", Some(Fault::WindowsStackOverflow), "--stack,"),
            ("", Some(Fault::WindowsNotFound), "Try `python`"),
        ] {
            let ending = Ending::Failed { status: String::new(), fault };
            let run = Finished { ending, errors: errors.into(), ..Finished::default() };
            assert!(hint(&run).unwrap().contains(advice));
        }
        assert_eq!(hint(&Finished { errors: "MemoryError".into(), ..Finished::default() }), None);
    }
}
