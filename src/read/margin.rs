//! Checks the signs that open the lines of a puzzle.
//!
//! A puzzle may stand in a comment or a quoted reply, with the same signs before every line, such
//! as `//` or `> >`. These signs are its *margin*, and its first row shows what they are. A line
//! of data that opens with further signs is commented out or misdrawn, so it is an error.

use super::gap::{Gap, Spot};
use super::token::{Kind, Token};

#[derive(Default)]
pub struct Margin {
    /// The signs before the first row.
    signs: Vec<Spot>,
    /// How many of those signs open the header's line too, and so are surely no part of a row.
    shared_with_header: usize,
}

/// How many signs at the start of two lists are the same.
fn common_length(first: &[Spot], second: &[Spot]) -> usize {
    first.iter().zip(second).take_while(|(a, b)| a.character == b.character).count()
}

impl Margin {
    /// Finds the margin from the gaps before the header's C and before the first row.
    pub fn new(header: &Gap, first_row: &Gap) -> Margin {
        let shared_with_header = common_length(&header.margin, &first_row.margin);
        Margin { signs: first_row.margin.clone(), shared_with_header }
    }

    pub fn is_empty(&self) -> bool {
        self.signs.is_empty()
    }

    /// If `token` starts its line, finds a sign before it that is no part of the margin.
    pub fn extra_sign(&self, token: &Token) -> Option<Spot> {
        let starts_line = token.gap.starts_line && token.kind != Kind::End;
        if starts_line { self.first_extra(&token.gap.margin) } else { None }
    }

    /// If a line of nothing but signs is just above `token`, finds one that is no part of the
    /// margin.
    pub fn extra_sign_above(&self, token: &Token) -> Option<Spot> {
        if token.gap.starts_line { self.first_extra(&token.gap.signs_above) } else { None }
    }

    fn first_extra(&self, line: &[Spot]) -> Option<Spot> {
        line.get(common_length(line, &self.signs)).copied()
    }

    /// Finds a sign before the first row that opens neither the header's line nor the token's. Such
    /// a sign was no margin after all, but a fault in the first row, as in `#..` above `xx`.
    pub fn false_sign(&self, token: &Token) -> Option<Spot> {
        let confirmed = token.gap.margin.len().max(self.shared_with_header);
        self.signs.get(confirmed).copied()
    }
}
