//! Commands as the user would type them.

use crate::terminal;
use std::ffi::{OsStr, OsString};

/// What goes before the name of a program in this folder.
pub const HERE: &str = if cfg!(windows) { ".\\" } else { "./" };
/// On Windows, `python3` is often a stub that only points to the Store.
pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// One word of a command, quoted for this system's shell.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    #[cfg(unix)]
    let word = os_display::Quotable::maybe_quote(word.as_ref()).to_string();
    #[cfg(not(unix))]
    let word = for_windows(&word.as_ref().to_string_lossy());
    terminal::as_text(&word)
}

pub fn quoted_command(command: &[OsString]) -> String {
    command.iter().map(quoted).collect::<Vec<_>>().join(" ")
}

/// Double quotes work in both cmd.exe and PowerShell. Within them each shell expands something,
/// so `%` stands outside, behind cmd's escape, and a word with `$` or a backtick gets PowerShell's
/// single quotes, unless cmd would act on what they hold.
#[cfg(any(test, not(unix)))]
fn for_windows(word: &str) -> String {
    let plain = |c: char| c.is_alphanumeric() || "-_./\\:+=".contains(c);
    if !word.is_empty() && word.chars().all(plain) {
        return word.into();
    } else if word.contains(['$', '`']) && !word.contains(['&', '|', '<', '>', '^', '%', '"']) {
        return format!("'{}'", word.replace('\'', "''"));
    }
    // Backslashes are doubled where a quote follows.
    let closed = |part: &str| part.to_owned() + &part[part.trim_end_matches('\\').len()..];
    let escaped = |part: &str| part.split('"').map(closed).collect::<Vec<_>>().join("\"\"");
    let parts: Vec<_> = word.split('%').map(escaped).collect();
    format!("\"{}\"", parts.join("\"^%\"").replace('`', "``").replace('$', "`$"))
}

#[test]
fn windows_words_stay_text() {
    for (word, typed) in [
        (r"C:\code\main.exe", r"C:\code\main.exe"),
        (r"C:\My Code\", r#""C:\My Code\\""#),
        ("", r#""""#),
        ("a&b", r#""a&b""#),
        (r#"say "hi""#, r#""say ""hi""""#),
        ("%PATH%", r#"""^%"PATH"^%"""#),
        ("$(rm it's)", "'$(rm it''s)'"),
        ("$a&b", r#""`$a&b""#),
    ] {
        assert_eq!(for_windows(word), typed);
    }
}
