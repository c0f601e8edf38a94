//! Writing to the user: results to standard output, remarks to standard error.

use anstyle::{AnsiColor, Style};
use anyhow::Context;
pub use mineral::internals::picture::{as_text, counted};
use std::fmt::Display;
use std::io::{self, Write};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default().bold();

/// Writes a result that holds no styles.
pub fn write_plain(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    write(&mut out).and_then(|()| out.flush()).context("cannot write to standard output")
}

/// Writes a result. Its styles are dropped unless a terminal wants them.
pub fn print(text: impl Display) -> anyhow::Result<()> {
    let mut out = anstream::stdout().lock();
    out.write_all(text.to_string().as_bytes())
        .and_then(|()| out.flush())
        .context("cannot write to standard output")
}

pub fn remark(message: impl Display) {
    labelled(Style::new(), "", message);
}

pub fn warning(message: impl Display) {
    labelled(NOTABLE, "warning: ", message);
}

pub fn error(message: impl Display) {
    labelled(BAD, "error: ", message);
}

fn labelled(style: Style, label: &str, message: impl Display) {
    let lines: Vec<String> = message.to_string().split('\n').map(as_text).collect();
    // If standard error is gone, there is nowhere left to say so.
    let _ = anstream::stderr()
        .write_all(format!("{style}{label}{style:#}{}\n", lines.join("\n")).as_bytes());
}

/// Colours the marks of a picture, in the lines that start with a height.
pub fn painted(picture: &str) -> String {
    let style = |mark: &u8| match mark {
        b'.' => Style::new().dimmed(),
        b'>' | b'<' | b'*' => NOTABLE,
        b'o' => GOOD,
        b'+' | b'-' => BAD,
        _ => Style::new(),
    };
    let paint = |run: &[u8]| format!("{0}{1}{0:#}", style(&run[0]), String::from_utf8_lossy(run));
    let line = |line: &str| match line.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
        true => line.as_bytes().chunk_by(|a, b| style(a) == style(b)).map(paint).collect(),
        false => line.to_owned(),
    };
    picture.split_inclusive('\n').map(line).collect()
}

/// Prose as whole lines that fit a terminal of 80 columns. A line that starts with a space is a
/// command, and stays as it is.
pub fn wrapped(text: &str) -> String {
    let fill = |line: &str| match line.starts_with(' ') {
        true => format!("{line}\n"),
        false => {
            textwrap::fill(
                line,
                textwrap::Options::new(79).word_splitter(textwrap::WordSplitter::NoHyphenation),
            ) + "\n"
        }
    };
    text.lines().map(fill).collect()
}
