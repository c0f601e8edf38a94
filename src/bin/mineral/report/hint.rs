//! Hints: what to try next, from the way that a program's run ended.
//!
//! A hint needs evidence in the run, and is never one that the program is known to follow already.

use crate::judging::{Failure, Language, Run, Verdict};
use crate::subprocess::executable::text_of_command_and_files;
use crate::subprocess::{Ending, Fault, Finished, MB};
use mineral::internals::picture::readable;
use std::ffi::OsString;

/// No runtime's stack is too small for a search that enters each of this many cells once.
const FEW_CELLS: usize = 400;
/// The most characters that are shown of a file's name.
const LONGEST_NAME: usize = 200;

// What the runtimes write to standard error for each kind of error.
const NO_STACK: [&str; 5] = [
    "RecursionError",
    "StackOverflowError",
    "Maximum call stack",
    "has overflowed its stack",
    "Sanitizer: stack-overflow",
];
const NO_MEMORY: [&str; 3] = ["MemoryError", "bad_alloc", "heap out of memory"];
const NO_FILE: [&str; 4] = ["FileNotFound", "NoSuchFileException", "ENOENT", "kind: NotFound"];

/// The text before and after the name of a missing file: in Node.js, in Python, and twice in Java.
const AROUND_A_MISSING_FILE: [(&str, &str); 4] = [
    ("ENOENT: no such file or directory, open '", "'"),
    ("No such file or directory: '", "'"),
    ("FileNotFoundException: ", " ("),
    ("NoSuchFileException: ", "\n"),
];

const BUILD_WITH_CHECKS: &str = if cfg!(windows) {
    "If an index is out of bounds, gdb shows where after a build with\n  -g -D_GLIBCXX_ASSERTIONS"
} else {
    "If an index is out of bounds, you get its line from a build with\n  -g -fsanitize=address,undefined"
};

/// What is known of a program besides its failure.
pub struct Background<'a> {
    pub command: &'a [OsString],
    pub language: Language,
    /// The most bytes that a passing run has taken, or 0 if none has passed.
    pub usual_memory: u64,
    /// The program does just the same on an unrelated input.
    pub ignores_its_input: bool,
    /// The report already has a cause, a condition or a fault of format.
    pub is_explained: bool,
}

/// The hints for a failure, the best first.
pub fn hints(failure: &Failure, program: &Background) -> Vec<String> {
    let clues = Clues { failure, run: &failure.run.process, program };
    // Each of these looks for one kind of evidence. The first that finds any gives the hint.
    let kinds =
        [Clues::stack_or_memory, Clues::failure_to_start, Clues::input_or_output, Clues::bad_index];
    let mut hints: Vec<String> = kinds.iter().find_map(|kind| kind(&clues)).into_iter().collect();
    hints.extend(optimisation(&failure.run, program.language).map(String::from));
    hints
}

/// The advice to optimise, for a native program that spent its time computing and not asleep.
pub fn optimisation(run: &Run, language: Language) -> Option<&'static str> {
    let Ending::OutOfTime(limit) = run.process.ending else { return None };
    let was_computing = run.process.usage.cpu > limit / 2;
    (language == Language::Native && was_computing)
        .then_some("The site builds with -O2. A build without it can be many times as slow.")
}

/// Whether the run's standard error says that it ran out of stack or memory.
pub fn ran_out_of_room(run: &Finished) -> bool {
    mentions(run, &NO_STACK) || mentions(run, &NO_MEMORY)
}

/// Whether the run's standard error has any of these texts.
fn mentions(run: &Finished, texts: &[&str]) -> bool {
    let errors = String::from_utf8_lossy(&run.errors);
    texts.iter().any(|text| errors.contains(text))
}

struct Clues<'a> {
    failure: &'a Failure,
    run: &'a Finished,
    program: &'a Background<'a>,
}

impl Clues<'_> {
    fn stack_or_memory(&self) -> Option<String> {
        let size = self.failure.puzzle.cave().size();
        let is_small = size.rows * size.cols <= FEW_CELLS;
        let hint = if self.overflowed_its_stack() && self.may_have_read() && is_small {
            "In so small a cave, the recursion must be endless. Mark a cell before you go on from it, and test the mark."
        } else if self.memory_grew() && is_small {
            // With the site's large stack, Java runs out of memory before a recursion overflows.
            "In so small a cave, a queue or a recursion must be endless to fill its memory. Mark a cell when it enters the queue or the call, and test the mark."
        } else if self.overflowed_its_stack() && self.is_python() && !self.sets_recursion_limit() {
            "Python allows deeper recursion after `sys.setrecursionlimit(10**6)`."
        } else if self.has_fault(Fault::WindowsStackOverflow) && self.is_native() {
            "Its stack overflowed. The site's is larger: link it with `\"-Wl,--stack,536870912\"` for g++, or `/STACK:536870912` for MSVC."
        } else if self.memory_grew() {
            "Does a queue or a recursion fill its memory? Mark a cell when it enters the queue or the call, not when it leaves."
        } else {
            return None;
        };
        Some(hint.into())
    }

    fn failure_to_start(&self) -> Option<String> {
        if self.has_fault(Fault::WindowsNotFound) && self.program.command[0] == "python3" {
            Some("`python3` may be the Microsoft Store's stub. Try `python` or `py`.".into())
        } else if self.crashed_with(&["(wrong name: "]) {
            Some("Take the `package` line out of its source, and compile it again.".into())
        } else {
            None
        }
    }

    /// For a program that reads or writes a file in place of a standard stream.
    fn input_or_output(&self) -> Option<String> {
        if !self.program.ignores_its_input {
            return None;
        }
        let ended_well = self.run.ending == Ending::Succeeded;
        let is_silent = self.run.output.trim_ascii().is_empty();
        if ended_well && is_silent && self.may_have_read() {
            return Some("The answer must go to standard output. Look for a `freopen` or an `output.txt` left in from testing, or output that is never flushed.".into());
        }
        if self.run.read_input || !(ended_well || self.crashed_with(&NO_FILE)) {
            return None;
        }

        if let Some(name) = self.missing_file() {
            let way = match self.program.language {
                Language::Node => ": `readFileSync(0)` works on every system",
                Language::Python | Language::PyPy => ", with `input()` or `sys.stdin`",
                Language::Java => ", with `System.in`",
                _ => "",
            };
            return Some(format!(
                "It could not open the file\n  {name}\nRead standard input instead{way}."
            ));
        }
        let hint = match self.program.language {
            Language::Native | Language::Sanitized => {
                "It did not read standard input. Look for a `freopen` or an `input.txt` left in from testing. If an `#ifndef` guards that, build with -DONLINE_JUDGE, as the site does."
            }
            _ => "It did not read standard input. Look for an `input.txt` left in from testing.",
        };
        Some(hint.into())
    }

    /// In C and C++ an index out of bounds can cause anything, so this is the last resort.
    fn bad_index(&self) -> Option<String> {
        let may_be_one =
            self.has_fault(Fault::BadAccess) || self.failure.run.verdict == Verdict::WrongAnswer;
        (self.is_native() && may_be_one && !self.program.is_explained)
            .then(|| BUILD_WITH_CHECKS.into())
    }

    /// The name of the file that the program could not open, if its standard error gives one.
    fn missing_file(&self) -> Option<String> {
        let errors = String::from_utf8_lossy(&self.run.errors);
        AROUND_A_MISSING_FILE.iter().find_map(|(before, after)| {
            let (_, rest) = errors.split_once(before)?;
            let (name, _) = rest.split_once(after)?;
            Some(readable(name.trim_end().as_bytes(), LONGEST_NAME))
        })
    }

    fn overflowed_its_stack(&self) -> bool {
        self.crashed_with(&NO_STACK)
            || self.has_fault(Fault::WindowsStackOverflow)
            // With its limit raised, Python recurses until the system stops it.
            || (self.has_fault(Fault::BadAccess) && self.sets_recursion_limit())
    }

    /// Whether the run took far more memory than the program needs anyway. Java, Node.js and PyPy
    /// take much while idle, and more for their garbage.
    fn memory_grew(&self) -> bool {
        let usual = self.program.usual_memory;
        match self.run.ending {
            Ending::OutOfTime(_) => usual > 0 && self.run.usage.memory > 3 * usual + 32 * MB,
            Ending::OutOfMemory(limit) if usual > 0 => limit > 2 * usual,
            Ending::OutOfMemory(_) => self.may_have_read(),
            _ => self.may_have_read() && self.crashed_with(&NO_MEMORY),
        }
    }

    /// Whether the program may have read its input. Node.js scripts often open `/dev/stdin` anew,
    /// which leaves no trace that we can see.
    fn may_have_read(&self) -> bool {
        self.run.read_input || self.program.language == Language::Node
    }

    fn crashed_with(&self, errors: &[&str]) -> bool {
        matches!(self.run.ending, Ending::Failed { .. }) && mentions(self.run, errors)
    }

    fn has_fault(&self, wanted: Fault) -> bool {
        matches!(self.run.ending, Ending::Failed { fault, .. } if fault == Some(wanted))
    }

    fn is_native(&self) -> bool {
        self.program.language == Language::Native
    }

    fn is_python(&self) -> bool {
        matches!(self.program.language, Language::Python | Language::PyPy)
    }

    fn sets_recursion_limit(&self) -> bool {
        self.is_python()
            && text_of_command_and_files(self.program.command).contains("setrecursionlimit")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::subprocess::Usage;
    use Language::{Java, Native, Node, PyPy, Python, Sanitized, Unknown};
    use mineral::generate::Request;
    use std::time::Duration;

    /// A run on a square cave, and what is known besides.
    #[derive(Clone)]
    struct Case {
        command: &'static str,
        side: usize,
        usual_megabytes: u64,
        run: Finished,
    }

    fn case(ending: Ending, errors: &str) -> Case {
        let run =
            Finished { ending, errors: errors.into(), read_input: true, ..Finished::default() };
        Case { command: "main", side: 3, usual_megabytes: 0, run }
    }

    fn crash(fault: impl Into<Option<Fault>>, errors: &str) -> Case {
        case(Ending::Failed { status: String::new(), fault: fault.into() }, errors)
    }

    fn unread(case: Case) -> Case {
        Case { run: Finished { read_input: false, ..case.run }, ..case }
    }

    /// The hints for a case, on one line each.
    fn said(language: Language, Case { command, side, usual_megabytes, run }: Case) -> String {
        let puzzle = Request::default().rows(side).cols(side).generate(1).unwrap();
        let program = Background {
            command: &[command.into()],
            language,
            usual_memory: usual_megabytes * MB,
            ignores_its_input: true,
            is_explained: false,
        };
        hints(&Failure { puzzle, run: Run::judged(run, b"x") }, &program).join("\n")
    }

    #[test]
    fn a_file_that_cannot_be_opened_is_named_with_the_way_to_read_standard_input() {
        let node = "Error: ENOENT: no such file or directory, open";
        for (language, errors, name, way) in [
            (Node, format!("{node} 'dev/stdin'\n"), "dev/stdin", "readFileSync(0)"),
            (Node, format!("{node} 'C:\\dev\\stdin'\r\n"), r"C:\dev\stdin", "readFileSync(0)"),
            (Node, format!("{node} '\x1B[2J'"), r"\u{1b}[2J", "readFileSync(0)"),
            (
                Python,
                "FileNotFoundError: [Errno 2] No such file or directory: '/dev/stdin'".into(),
                "/dev/stdin",
                "sys.stdin",
            ),
            (
                Java,
                "java.io.FileNotFoundException: my in.txt (No such file)".into(),
                "my in.txt",
                "System.in",
            ),
            (Java, "java.nio.file.NoSuchFileException: a.in\r\n\tat".into(), "a.in", "System.in"),
        ] {
            let hint = said(language, unread(crash(None, &errors)));
            assert!(hint.contains(&format!("\n  {name}\n")) && hint.contains(way), "{hint}");
            assert!(!hint.contains("input.txt"), "{hint}");
        }
    }

    #[test]
    fn optimisation_is_advised_last_and_only_for_cpu_time() {
        let timeout = |cpu_milliseconds, megabytes| {
            let mut case = case(Ending::OutOfTime(Duration::from_secs(1)), "");
            case.run.usage.cpu = Duration::from_millis(cpu_milliseconds);
            case.run.usage.memory = megabytes * MB;
            Case { usual_megabytes: 2, ..case }
        };
        assert!(said(Native, timeout(990, 2)).starts_with("The site builds with -O2"));
        assert_eq!([said(Native, timeout(5, 2)), said(Python, timeout(990, 2))], ["", ""]);
        let both = said(Native, timeout(990, 100));
        assert!(both.find("fill its memory").unwrap() < both.find("-O2").unwrap());
    }

    #[test]
    fn standard_input_is_in_doubt_only_if_it_was_not_read() {
        let silent = case(Ending::Succeeded, "");
        assert!(said(Native, unread(silent.clone())).contains("-DONLINE_JUDGE"));
        assert!(said(Python, unread(crash(None, "FileNotFoundError"))).contains("input.txt"));
        assert!(said(Java, unread(crash(None, "(wrong name: a/Main)"))).contains("`package`"));
        assert!(said(Native, silent.clone()).starts_with("The answer must go to standard output"));
        assert!(!said(Node, unread(silent)).contains("standard input"));
        assert_eq!(said(Python, crash(None, "IndexError")), "");
        assert_eq!(said(Python, unread(crash(None, "can't open file: No such file"))), "");
        assert_eq!(said(Native, unread(crash(None, "thread 'main' has overflowed its stack"))), "");
    }

    #[test]
    fn memory_is_in_doubt_only_if_it_grew() {
        let hang = |usual_megabytes, megabytes| {
            let Case { run, command, side, .. } = case(Ending::OutOfTime(Default::default()), "");
            let usage = Usage { memory: megabytes * MB, ..Usage::default() };
            Case { command, side, usual_megabytes, run: Finished { usage, ..run } }
        };
        let full = case(Ending::OutOfMemory(128 * MB), "");
        assert!(said(Python, hang(10, 90)).contains("fill its memory"));
        assert!(said(Native, Case { side: 50, ..full.clone() }).starts_with("Does a queue"));
        assert!(said(Java, full.clone()).contains("recursion must be endless"));
        assert!(said(Native, crash(None, "std::bad_alloc")).contains("fill its memory"));
        assert_eq!([said(Java, hang(40, 90)), said(PyPy, hang(0, 90))], ["", ""]);
        assert_eq!(said(Native, Case { usual_megabytes: 120, ..full.clone() }), "");
        assert_eq!(said(Native, unread(full)), "");
    }

    #[test]
    fn a_limit_is_to_be_raised_only_if_that_can_help() {
        let deep = crash(None, "RecursionError");
        let command = "sys.setrecursionlimit(9999)";
        assert!(said(Python, Case { side: 50, ..deep.clone() }).contains("setrecursionlimit"));
        assert_eq!(said(Python, Case { side: 50, command, ..deep.clone() }), "");
        for (language, case) in [
            (Python, deep),
            (Python, Case { command, ..crash(Fault::BadAccess, "") }),
            (Java, crash(None, "java.lang.StackOverflowError")),
            (Node, unread(crash(None, "Maximum call stack size exceeded"))),
        ] {
            assert!(said(language, case).contains("must be endless"));
        }
        let overflow = crash(Fault::WindowsStackOverflow, "");
        assert!(said(Native, Case { side: 50, ..overflow }).contains("--stack,"));
    }

    #[test]
    fn a_build_or_a_command_is_suggested_only_where_it_is_new() {
        let segfault = crash(Fault::BadAccess, "");
        let missing = crash(Fault::WindowsNotFound, "");
        assert!(said(Native, segfault.clone()).contains("a build with\n  -g "));
        for language in [Python, Unknown, Sanitized] {
            assert_eq!(said(language, segfault.clone()), "");
        }
        assert!(said(Python, Case { command: "python3", ..missing.clone() }).contains("`py`"));
        assert_eq!(said(Python, Case { command: "python", ..missing }), "");
    }
}
