//! What to try next. A hint needs evidence, and is never one that the program already follows.

use crate::judging::{Failure, Language, Verdict};
use crate::subprocess::executable::with_its_files;
use crate::subprocess::{Ending, Fault, Finished, MB};
use std::ffi::OsString;

/// No runtime's stack is too small for a search that enters each of this many cells once.
const FEW_CELLS: usize = 400;

// What the runtimes call each error.
const NO_STACK: [&str; 5] = [
    "RecursionError",
    "StackOverflowError",
    "Maximum call stack",
    "has overflowed its stack",
    "Sanitizer: stack-overflow",
];
const NO_MEMORY: [&str; 3] = ["MemoryError", "bad_alloc", "heap out of memory"];
const NO_FILE: [&str; 4] = ["FileNotFound", "NoSuchFileException", "ENOENT", "kind: NotFound"];

const BUILD_WITH_CHECKS: &str = match cfg!(windows) {
    true => {
        "If an index is out of bounds, gdb shows where after a build with\n  -g -D_GLIBCXX_ASSERTIONS"
    }
    false => {
        "If an index is out of bounds, you get its line from a build with\n  -g -fsanitize=address,undefined"
    }
};

/// What is known of a program besides its failure.
pub struct Background<'a> {
    pub command: &'a [OsString],
    pub language: Language,
    /// The most that a run which passed has taken, or 0.
    pub usual_memory: u64,
    /// It does just the same on an unrelated input.
    pub is_constant: bool,
    pub has_cause: bool,
}

fn says(run: &Finished, errors: &[&str]) -> bool {
    let text = String::from_utf8_lossy(&run.errors);
    errors.iter().any(|error| text.contains(error))
}

/// Whether it ran out of stack or memory, which no single throw is to blame for.
pub fn ran_out_of_room(run: &Finished) -> bool {
    says(run, &NO_STACK) || says(run, &NO_MEMORY)
}

pub fn hint(Failure { puzzle, run }: &Failure, program: &Background) -> Option<&'static str> {
    let (verdict, run, size) = (run.verdict, &run.process, puzzle.cave().size());
    let Background { language, usual_memory, is_constant, has_cause, .. } = *program;
    let (failed, fault) = match run.ending {
        Ending::Failed { fault, .. } => (true, fault),
        _ => (false, None),
    };
    // A script for Node.js mostly opens /dev/stdin afresh, which leaves no trace.
    let may_have_read = run.read_input || language == Language::Node;
    let is_python = matches!(language, Language::Python | Language::PyPy);
    let sets_limit = || is_python && with_its_files(program.command).contains("setrecursionlimit");

    let no_stack = failed && says(run, &NO_STACK)
        || fault == Some(Fault::WindowsStackOverflow)
        || fault == Some(Fault::BadAccess) && sets_limit();
    let grew = match run.ending {
        // Java, Node.js and PyPy take much memory while idle, and more for their garbage.
        Ending::OutOfTime(_) => usual_memory > 0 && run.usage.memory > 3 * usual_memory + 32 * MB,
        Ending::OutOfMemory(limit) if usual_memory > 0 => limit > 2 * usual_memory,
        Ending::OutOfMemory(_) => may_have_read,
        _ => failed && may_have_read && says(run, &NO_MEMORY),
    };
    let reads_elsewhere = match run.ending {
        Ending::Succeeded => !may_have_read || !run.output.trim_ascii().is_empty(),
        _ => failed && says(run, &NO_FILE),
    };

    let is_small = size.rows * size.cols <= FEW_CELLS;
    let is_silent = verdict == Verdict::WrongAnswer && run.output.trim_ascii().is_empty();

    Some(if no_stack && may_have_read && is_small {
        "In so small a cave, the recursion must be endless. Mark a cell before you go on from it, and test the mark."
    } else if grew && is_small {
        // With the site's stack, Java runs out of memory before it overflows.
        "In so small a cave, a queue or a recursion must be endless to fill its memory. Mark a cell when it enters the queue or the call, and test the mark."
    } else if no_stack && is_python && !sets_limit() {
        "Python allows deeper recursion after `sys.setrecursionlimit(10**6)`."
    } else if fault == Some(Fault::WindowsStackOverflow) && language == Language::Native {
        "Its stack overflowed. The site's is larger: link it with `\"-Wl,--stack,536870912\"` for g++, or `/STACK:536870912` for MSVC."
    } else if grew {
        "Does a queue or a recursion fill its memory? Mark a cell when it enters the queue or the call, not when it leaves."
    } else if fault == Some(Fault::BadAccess) && language == Language::Native {
        BUILD_WITH_CHECKS
    } else if fault == Some(Fault::WindowsNotFound) && program.command[0] == "python3" {
        "`python3` may be the Microsoft Store's stub. Try `python` or `py`."
    } else if failed && says(run, &["(wrong name: "]) {
        "Take the `package` line out of its source, and compile it again."
    } else if reads_elsewhere && is_constant && !run.read_input {
        match language {
            Language::Native | Language::Sanitized => {
                "It did not read standard input. Look for a `freopen` or an `input.txt` left in from testing. If an `#ifndef` guards that, build with -DONLINE_JUDGE, as the site does."
            }
            _ => "It did not read standard input. Look for an `input.txt` left in from testing.",
        }
    } else if is_silent && is_constant {
        "The answer must go to standard output. Look for a `freopen` or an `output.txt` left in from testing, or output that is never flushed."
    } else if verdict == Verdict::WrongAnswer && !has_cause && language == Language::Native {
        BUILD_WITH_CHECKS
    } else {
        return None;
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judging::Run;
    use crate::subprocess::Usage;
    use Language::*;
    use mineral::generate::Request;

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

    fn said(
        language: Language,
        Case { command, side, usual_megabytes, run }: Case,
    ) -> &'static str {
        let puzzle = Request::default().rows(side).cols(side).generate(1).unwrap();
        let (command, usual_memory) = (&[command.into()], usual_megabytes * MB);
        let program =
            Background { command, language, usual_memory, is_constant: true, has_cause: false };
        hint(&Failure { puzzle, run: Run::judged(run, b"x") }, &program).unwrap_or_default()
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
        let (deep, command) = (crash(None, "RecursionError"), "sys.setrecursionlimit(9999)");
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
        let (segfault, missing) = (crash(Fault::BadAccess, ""), crash(Fault::WindowsNotFound, ""));
        assert!(said(Native, segfault.clone()).contains("a build with\n  -g "));
        for language in [Python, Unknown, Sanitized] {
            assert_eq!(said(language, segfault.clone()), "");
        }
        assert!(said(Python, Case { command: "python3", ..missing.clone() }).contains("`py`"));
        assert_eq!(said(Python, Case { command: "python", ..missing }), "");
    }
}
