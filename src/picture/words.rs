//! Words for reports: counts, wrapped prose, and other programs' text made safe to show.

use crate::Puzzle;

/// A count with its noun, as in `1 row` and `2 rows`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A puzzle's size in words, as in `3x4 with 2 throws`.
pub fn measures(puzzle: &Puzzle) -> String {
    format!("{} with {}", puzzle.cave().size(), counted(puzzle.throws().len(), "throw"))
}

/// Escapes the characters that a terminal would act on or hide, so that a text shows as it is.
pub fn as_text(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        if c.is_control() || is_invisible(c) {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

/// Whether a character has no width, breaks the line, or turns the direction of writing.
fn is_invisible(c: char) -> bool {
    matches!(c, '\u{061C}' | '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}')
        || matches!(c, '\u{2060}'..='\u{2069}' | '\u{FEFF}')
}

/// Up to `most` characters of a line that a program printed, safe to show. `…` marks a cut.
pub fn readable(line: &[u8], most: usize) -> String {
    let line = String::from_utf8_lossy(line).replace('\t', "    ");
    let start: String = line.chars().take(most + 1).collect();
    let text = as_text(&start);
    match text.char_indices().nth(most) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text,
    }
}

/// Wraps prose to fit a terminal of 80 columns, and ends every line. A line that starts with a
/// space is a command or a path, and stays whole.
pub fn wrapped(text: &str) -> String {
    let options = textwrap::Options::new(79).word_splitter(textwrap::WordSplitter::NoHyphenation);
    let mut lines = String::new();
    for line in text.lines() {
        if line.starts_with(' ') {
            lines += line;
        } else {
            lines += &textwrap::fill(line, &options);
        }
        lines.push('\n');
    }
    lines
}
