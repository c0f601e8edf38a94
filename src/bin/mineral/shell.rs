//! Writes commands for the user to paste into a shell. Each word is quoted so that the shell passes
//! it on unchanged, and control characters are escaped so that they cannot act on the terminal.

use crate::terminal;
use std::ffi::{OsStr, OsString};

/// The prefix that makes a shell run a program from the current folder.
pub const HERE: &str = if cfg!(windows) { ".\\" } else { "./" };
/// The command for Python. On Windows, `python3` is often a stub that opens the Microsoft Store.
pub const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };

/// One word of a command, quoted for this system's shell.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    #[cfg(unix)]
    let word = os_display::Quotable::maybe_quote(word.as_ref()).to_string();
    #[cfg(not(unix))]
    let word = for_windows(&word.as_ref().to_string_lossy());
    terminal::as_text(&word)
}

/// A whole command, with each word quoted for this system's shell.
pub fn quoted_command(command: &[OsString]) -> String {
    command.iter().map(quoted).collect::<Vec<_>>().join(" ")
}

/// Quotes a word for Windows, where we cannot know whether the shell is cmd.exe or PowerShell.
///
/// Both shells take double quotes, but each expands something inside them: cmd.exe expands `%`, and
/// PowerShell expands `$` and the backtick.
#[cfg(any(test, not(unix)))]
fn for_windows(word: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_./\\:+=".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        return word.into();
    }
    let powershell_expands = word.contains(['$', '`']);
    let is_special_to_cmd = word.contains(['&', '|', '<', '>', '^', '%', '"']);
    if powershell_expands && !is_special_to_cmd {
        // PowerShell expands nothing in single quotes. They do not protect a word from cmd.exe.
        return format!("'{}'", word.replace('\'', "''"));
    }
    // Each `%` goes outside the quotes, behind cmd's escape character: `a%b` becomes `"a"^%"b"`.
    let parts: Vec<_> = word.split('%').map(in_double_quotes).collect();
    parts.join("^%").replace('`', "``").replace('$', "`$")
}

/// Puts text in double quotes by the rules of a Windows command line: a quote in the text is
/// doubled, and so are any backslashes that come straight before a quote.
#[cfg(any(test, not(unix)))]
fn in_double_quotes(text: &str) -> String {
    let mut result = String::new();
    for piece in text.split('"') {
        let final_backslashes = &piece[piece.trim_end_matches('\\').len()..];
        // Where two pieces meet, their closing and opening quotes form the doubled quote.
        result += &format!("\"{piece}{final_backslashes}\"");
    }
    result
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
