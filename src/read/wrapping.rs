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
}

pub fn is_quote(c: char) -> bool {
    matches!(c, '"' | '\'' | '`' | '‘' | '’' | '“' | '”')
}

/// Whether it may end what the puzzle was copied from, right after the last height.
pub fn is_closer(c: char) -> bool {
    is_quote(c) || matches!(c, '\\' | '*' | '~' | ')' | ']' | '}' | '<' | ';')
}

impl Wrapping {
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

    /// An empty line of a comment may have only part of the margin.
    fn skip_margin(&self, scanner: &mut Scanner) {
        for &mark in &self.margin {
            scanner.skip(is_blank);
            if scanner.next_if(|c| c == mark).is_none() {
                return;
            }
        }
    }
}
