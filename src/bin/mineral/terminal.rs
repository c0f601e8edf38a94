//! Writing to the user: results to standard output, remarks to standard error.

use anstyle::{AnsiColor, Style};
use anyhow::Context;
pub use mineral::internals::picture::{as_text, counted, wrapped};
use std::fmt::Display;
use std::io::{self, Write};

pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default().bold();

/// Writes a result that holds no colour codes, such as a cave, straight to standard output.
pub fn write_plain(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> anyhow::Result<()> {
    let mut out = io::stdout().lock();
    write(&mut out).and_then(|()| out.flush()).context("cannot write to standard output")
}

/// Writes a result. Its colour codes are dropped unless the output is a terminal that wants them.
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

/// Colours the marks in a picture of caves. Only lines that start with a height hold cells.
pub fn painted(picture: &str) -> String {
    let mut painted = String::new();
    for line in picture.split_inclusive('\n') {
        if !line.trim_start().starts_with(|c: char| c.is_ascii_digit()) {
            painted += line;
            continue;
        }
        for marks in line.as_bytes().chunk_by(|&a, &b| style_of(a) == style_of(b)) {
            let style = style_of(marks[0]);
            painted += &format!("{style}{}{style:#}", String::from_utf8_lossy(marks));
        }
    }
    painted
}

fn style_of(mark: u8) -> Style {
    match mark {
        b'.' => Style::new().dimmed(),
        b'>' | b'<' | b'*' => NOTABLE,
        b'o' => GOOD,
        b'+' | b'-' => BAD,
        _ => Style::new(),
    }
}
