//! The `mineral` command, run as users run it.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/programs.rs"]
mod programs;

mod bundle;
#[cfg(unix)]
mod docs;
mod mistakes;
mod replay;
mod solving;
mod test_data;
#[cfg(unix)]
mod unruly;

use programs::MINERAL;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

#[derive(Debug, PartialEq)]
struct Ran {
    status: i32,
    out: String,
    err: String,
}

impl Ran {
    /// Checks the exit status, and that each text is on standard output or standard error.
    #[track_caller]
    fn says(&self, status: i32, texts: &[&str]) -> &Ran {
        let said = |text: &&str| self.out.contains(text) || self.err.contains(text);
        assert!(
            self.status == status && texts.iter().all(said),
            "status {}\n{}{}",
            self.status,
            self.out,
            self.err
        );
        self
    }
}

fn run(command: &mut Command, input: &str) -> Ran {
    let command = command.env("RUST_BACKTRACE", "0").env_remove("CLICOLOR_FORCE");
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A command that fails early does not read its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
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
