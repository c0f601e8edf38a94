//! Throws and counts in words, and others' text made safe to show.

use crate::{Fall, Outcome, Puzzle, Side};

/// `1 row`, `2 rows`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `3x4 with 2 throws`.
pub fn measures(puzzle: &Puzzle) -> String {
    format!("{} with {}", puzzle.cave().size(), counted(puzzle.throws().len(), "throw"))
}

/// A throw in two short lines, less the full stop: the stick, and what came of it.
pub fn describe(outcome: &Outcome) -> String {
    let side = if outcome.side == Side::Left { "left" } else { "right" };
    let hit = outcome.hit.map_or("misses".into(), |col| format!("breaks column {}", col.0 + 1));
    let fall =
        |fall: &Fall| format!("of {} falls {}", fall.minerals(), counted(fall.distance(), "row"));
    let falls = match &outcome.falls[..] {
        [] => "nothing falls".into(),
        [one] => format!("a cluster {}", fall(one)),
        [one, other] => format!("one cluster {}, and another {}", fall(one), fall(other)),
        many => format!("{} clusters fall", many.len()),
    };
    format!("from the {side} at height {}, {hit};\n{falls}", outcome.row.height())
}

/// Spells out the characters that a terminal would act on, or hide.
pub fn as_text(text: &str) -> String {
    let spelt = |c: char| {
        c.is_control()
            || matches!(c, '\u{061C}' | '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}')
            || matches!(c, '\u{2060}'..='\u{2069}' | '\u{FEFF}')
    };
    text.chars().map(|c| if spelt(c) { c.escape_default().to_string() } else { c.into() }).collect()
}

/// The start of a line that a program printed, safe to show.
pub fn readable(line: &[u8], most: usize) -> String {
    let line = String::from_utf8_lossy(line).replace('\t', "    ");
    let text = as_text(&line.chars().take(most + 1).collect::<String>());
    text.chars().take(most).chain(text.chars().nth(most).map(|_| '…')).collect()
}
