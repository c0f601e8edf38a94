//! The `mineral` command, run as users run it.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/programs.rs"]
mod programs;

mod bench;
mod bundle;
#[cfg(unix)]
mod docs;
mod folders;
mod mistakes;
mod replay;
mod solving;
mod test_data;
#[cfg(unix)]
mod unix;
mod unruly;

use programs::MINERAL;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

#[derive(Debug, PartialEq)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Ran {
    /// Checks the exit status, and that each text is on standard output.
    #[track_caller]
    fn says(&self, status: i32, texts: &[&str]) -> &Ran {
        self.check(self.status == status && texts.iter().all(|text| self.out.contains(text)))
    }

    /// Checks that each text is on standard error.
    #[track_caller]
    fn remarks(&self, texts: &[&str]) -> &Ran {
        self.check(texts.iter().all(|text| self.err.contains(text)))
    }

    /// Checks that it warned of nothing, unless of its time, which a slow start can bring on.
    #[track_caller]
    fn is_quiet(&self) -> &Ran {
        let harmless = ["the site's limit of 1 s", "For problem 18500"];
        self.check(self.err.lines().all(|line| harmless.iter().any(|text| line.contains(text))))
    }

    /// Checks that it could not do its job, printed no result, and said each text.
    #[track_caller]
    fn fails(&self, texts: &[&str]) -> &Ran {
        self.check(self.status == 2 && self.out.is_empty()).remarks(texts)
    }

    #[track_caller]
    fn check(&self, holds: bool) -> &Ran {
        assert!(holds, "status {}\nstdout:\n{}\nstderr:\n{}", self.status, self.out, self.err);
        self
    }
}

fn run(command: &mut Command, input: &str) -> Ran {
    let mut command = assert_cmd::Command::from_std(std::mem::replace(command, Command::new("")));
    command.env("RUST_BACKTRACE", "0").env_remove("CLICOLOR_FORCE");
    command.write_stdin(input).timeout(Duration::from_secs(300));
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: as_a_shell_reports(output.status),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

fn as_a_shell_reports(status: std::process::ExitStatus) -> i32 {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return 128 + signal;
    }
    status.code().unwrap()
}

/// Waits up to ten seconds.
fn eventually(condition: impl Fn() -> bool) -> bool {
    (0..1000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        condition()
    })
}

/// `mineral` with the given words, which hold no spaces.
fn command(words: &str) -> Command {
    let mut command = Command::new(MINERAL);
    command.args(words.split_whitespace());
    command
}

fn mineral(words: &str, input: &str) -> Ran {
    run(&mut command(words), input)
}

fn mineral_in(folder: &Path, words: &str) -> Ran {
    run(command(words).current_dir(folder), "")
}
