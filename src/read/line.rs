//! A line of the text around a puzzle: what has been passed of it, and whether a row comes next.

use super::scanner::{Scanner, is_blank, is_cell, is_space};
use super::word::Word;
use super::wrapping::{Wrapping, is_closer, is_quote};
use crate::Size;

const MAX_MARGIN: usize = 16;
/// How many bytes of a line are looked at to tell a row from prose.
const LOOK_AHEAD: usize = 256;

/// What has been passed of a line.
#[derive(Default)]
pub struct Line {
    /// Its start, to be quoted in an error.
    pub start: Option<Word>,
    /// The marks before its first word, and whether it has a quote.
    pub wrapping: Wrapping,
    pub has_word: bool,
    pub has_number: bool,
    /// It has a mark that may open a comment.
    pub has_mark: bool,
    /// It has a closing quote or the like, so the rest is code.
    pub closed: bool,
    pub ending: Ending,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Ending {
    /// `Sample` or `Case #`: a number that comes next may be the label's own.
    Label,
    /// `Output:` or `s = "`
    Opener,
    #[default]
    Other,
}

pub fn is_mark(c: char) -> bool {
    !(c.is_alphanumeric() || is_space(c) || is_quote(c) || matches!(c, '.' | '\\' | '\0'))
}

impl Line {
    /// Notes a character that is in no word, and is not white space.
    pub fn mark(&mut self, c: char) {
        self.wrapping.quoted |= is_quote(c);
        self.has_number |= c.is_numeric();
        self.has_mark |= is_mark(c) && c != ':';
        self.closed |= is_closer(c) && c != '*';
        self.ending = match c {
            '#' => self.ending,
            _ if is_quote(c) || matches!(c, ':' | '=' | '>') => Ending::Opener,
            _ => Ending::Other,
        };
        if is_mark(c) && !self.has_word && self.wrapping.margin.len() < MAX_MARGIN {
            self.wrapping.margin.push(c);
        }
    }
}

/// The cells that come next on a line, side by side or spaced. They may be a row, or prose such
/// as `x is mineral` or `and so on ...`.
pub struct CellsAhead {
    pub count: usize,
    mineral: bool,
    /// There may be more than were counted.
    long: bool,
    end_line: bool,
    number_follows: bool,
}

impl CellsAhead {
    pub fn look(scanner: &mut Scanner) -> CellsAhead {
        let text = String::from_utf8_lossy(scanner.line_ahead(LOOK_AHEAD));
        let rest = text.trim_start_matches(|c| is_cell(c) || is_blank(c));
        let cells = &text[..text.len() - rest.len()];
        let long = cells.len() + size_of::<char>() > LOOK_AHEAD;
        let has_word = rest.contains(|c: char| c.is_alphanumeric() && !is_cell(c));
        let closed = rest.starts_with('\\') || rest.starts_with("</");
        CellsAhead {
            count: cells.matches(is_cell).count(),
            mineral: cells.contains(['x', 'X']),
            long,
            end_line: long || rest.is_empty() || closed || rest.starts_with(is_closer) && !has_word,
            number_follows: cells.ends_with(is_blank) && rest.starts_with(char::is_numeric),
        }
    }

    /// How many there are, in words.
    pub fn in_words(&self) -> String {
        match (self.long, self.count) {
            (true, _) => "the cells".into(),
            (_, 1) => "the 1 cell".into(),
            (_, count) => format!("the {count} cells"),
        }
    }

    pub fn fill(&self, line: &Line) -> bool {
        self.end_line && !line.has_word
    }

    /// Whether they are a row of some cave, or all the rows of a puzzle on one line.
    pub fn are_a_row(&self, line: &Line) -> bool {
        self.mineral && (self.fill(line) || self.count > 1 && self.number_follows)
    }

    /// Whether they are the first row of a cave of this size, or all of its rows.
    pub fn start(&self, Size { rows, cols }: Size, line: &Line) -> bool {
        let fit =
            [cols, rows * cols].contains(&self.count) || self.long && self.count < rows * cols;
        let unlike_prose = !line.has_word || line.ending == Ending::Opener || self.count > 3;
        self.end_line && fit && unlike_prose
    }
}
