//! What a comment, a quote or a string literal puts between the parts of a puzzle.
//!
//! ```text
//!  * 2 2          > 2 2          "2 2\n" +
//!  * x.           > x.           "x.\n" +
//!  ^ margin       ^ margin       ^  ^^^ ^ quoted
//! ```

use super::scanner::{Scanner, is_blank, is_line_end, is_space};

#[derive(Default)]
pub struct Wrapping {
    /// The marks that start each line, less the blanks among them.
    pub margin: Vec<char>,
    /// Quotes, escaped line ends, and the `+` or `,` between strings count as space.
    pub quoted: bool,
    /// A bracket is open. Otherwise `2)` is the next item of a list, and no height.
    pub bracketed: bool,
    /// All the rows may stand on one line, even with their cells spaced.
    pub one_line: bool,
}

/// Ends a text file that was typed at a DOS prompt.
const CTRL_Z: char = '\x1A';

pub fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '‘' | '’' | '“' | '”')
}

/// Whether it may end what the puzzle was copied from, right after the last height or row.
pub fn is_closer(c: char) -> bool {
    is_quote(c) || matches!(c, '\\' | '*' | '~' | ')' | ']' | '}' | '<' | ';' | CTRL_Z)
}

impl Wrapping {
    pub fn ends_number(&self, c: char) -> bool {
        let is_bracket = matches!(c, ')' | ']' | '}');
        is_space(c) || c == ',' || is_closer(c) && (self.bracketed || !is_bracket)
    }

    pub fn starts_gap(&self, c: char) -> bool {
        is_space(c) || self.quoted && (is_quote(c) || matches!(c, '\\' | '+' | ','))
    }

    /// Passes all up to the next row or number.
    #[inline]
    pub fn skip_gap(&self, scanner: &mut Scanner) {
        if self.margin.is_empty() && !self.quoted {
            return scanner.skip(is_space);
        }
        loop {
            if scanner.place().column == 1 {
                self.skip_margin(scanner);
            }
            self.skip_within_line(scanner);
            if scanner.next_if(is_line_end).is_none() {
                return;
            }
        }
    }

    pub fn skip_within_line(&self, scanner: &mut Scanner) {
        while let Some(c) = scanner.next_if(|c| self.starts_gap(c) && !is_line_end(c)) {
            if c == '\\' {
                scanner.next_if(|c| matches!(c, 'n' | 'r' | 't'));
            }
        }
    }

    /// A line may have only part of the margin, as ` *` has of `/*`.
    fn skip_margin(&self, scanner: &mut Scanner) {
        for &mark in &self.margin {
            scanner.skip(is_blank);
            scanner.next_if(|c| c == mark);
        }
    }
}
