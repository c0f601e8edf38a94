//! What stands between two tokens: white space and signs. A token is a number, a run of cells or a
//! word of prose, and a *sign* is any other visible character.
//!
//! A few signs are *separators*, which only keep tokens apart: quotes, list brackets, the joins of
//! string literals, and a lone `,` `;` `/` or `|`. Every other sign is *foreign*. After a token, a
//! foreign sign starts a *comment*. Before the line's first token, it is part of the line's
//! *margin*.
//!
//! ```text
//! > # [4, 3] // 2 1
//! ^ ^ ^ ^  ^ ^
//! | | | |  | the start of a comment
//! | | separators
//! the margin
//! ```
//!
//! A gap only records these facts. The readers of rows and of heights decide what they mean.

use crate::Place;

/// Only this many signs of a margin are kept, since each token of the line carries a copy of them.
const LONGEST_MARGIN: usize = 8;

/// A character of the text, and its place.
#[derive(Clone, Copy)]
pub struct Spot {
    pub place: Place,
    /// `None` at the end of the text.
    pub character: Option<char>,
}

/// The gap before a token, and what is known of that token's line.
#[derive(Clone, Default)]
pub struct Gap {
    /// The token's line number. Blank lines are not counted, and an escaped `\n` counts as a line
    /// end.
    pub line: u64,
    /// The token is the first on its line.
    pub starts_line: bool,
    /// An earlier token on the line is prose.
    pub follows_prose: bool,
    /// The token touches prose, or the punctuation of prose, as the dots do in `why?...`.
    pub touches_prose: bool,
    /// The gap has a sign on the token's line.
    pub has_sign: bool,
    /// The gap has a quote or an HTML tag on the token's line, before any comment. That may close
    /// a string literal or a `<pre>` block.
    pub has_quote: bool,
    /// The sign in this gap that starts a comment.
    pub comment: Option<Spot>,
    /// The line's *mark*, which tells a title from data: its first sign before any token, such as
    /// the `#` of `#2`. A line of signs just above takes precedence. Quotes, tags, commas and the
    /// joins of string literals do not count.
    pub mark: Option<Spot>,
    /// The foreign signs before the first token of the line.
    pub margin: Vec<Spot>,
    /// The foreign signs of a line just above that has no token, such as `-----`. Of several such
    /// lines, this is the one with the most.
    pub signs_above: Vec<Spot>,
}

/// What a sign does, which may depend on the characters round it.
#[derive(Clone, Copy, PartialEq)]
enum Role {
    Quote,
    /// The `+` or `\` between two string literals, or the plus sign of a number.
    Join,
    /// A separator that is neither a quote nor a join.
    Divider,
    /// The `<` of an HTML tag. It is foreign, but like a quote it may end a `<pre>` block.
    Tag,
    /// A sign that is no separator.
    Foreign,
}

/// The characters on both sides of a sign.
pub struct Context {
    pub follows_space: bool,
    pub next_byte: Option<u8>,
}

/// Whether `c` is white space, the invisible kinds included.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
}

impl Gap {
    /// Whether the token can be taken as data with no further checks.
    #[inline]
    pub fn is_plain(&self) -> bool {
        !self.follows_prose
            && !self.touches_prose
            && self.comment.is_none()
            && self.mark.is_none()
            && self.margin.is_empty()
            && self.signs_above.is_empty()
    }

    /// The line's mark, unless it is the same sign as `other`.
    pub fn mark_unlike(&self, other: Option<Spot>) -> Option<Spot> {
        let other_sign = other.and_then(|spot| spot.character);
        self.mark.filter(|mark| mark.character != other_sign)
    }

    /// Begins a new gap after a token, and keeps what is known of the line.
    #[inline]
    pub fn restart(&mut self) {
        self.starts_line = false;
        self.touches_prose = false;
        self.has_sign = false;
        self.has_quote = false;
        self.comment = None;
    }

    /// Records a line end.
    #[inline]
    pub fn add_line_end(&mut self) {
        let line_had_a_token = !self.starts_line;
        if line_had_a_token {
            self.mark = None;
            self.signs_above.clear();
        } else if self.margin.len() > self.signs_above.len() {
            std::mem::swap(&mut self.margin, &mut self.signs_above);
        }
        self.restart();
        self.margin.clear();
        self.starts_line = true;
        self.follows_prose = false;
    }

    /// Records a sign. Returns whether it is a quote or a tag, which may open a string or a
    /// `<pre>` block.
    pub fn add_sign(&mut self, sign: char, place: Place, context: &Context) -> bool {
        let spot = Spot { place, character: Some(sign) };
        let role = self.role_of(sign, context);
        let is_quote = matches!(role, Role::Quote | Role::Tag);
        let is_foreign = matches!(role, Role::Foreign | Role::Tag);

        self.has_sign = true;
        self.has_quote |= is_quote && self.comment.is_none();
        if role != Role::Quote {
            self.touches_prose = self.is_punctuation(sign, role, context);
        }
        if self.starts_line {
            if !is_quote && role != Role::Join && sign != ',' {
                self.mark.get_or_insert(spot);
            }
            if is_foreign && self.margin.len() < LONGEST_MARGIN {
                self.margin.push(spot);
            }
        } else if is_foreign {
            self.comment.get_or_insert(spot);
        }
        is_quote
    }

    /// Whether `sign` is the punctuation of prose, so that dots right after it are prose too.
    fn is_punctuation(&self, sign: char, role: Role, context: &Context) -> bool {
        match sign {
            // A row may come right after a label's sign, as in `Output:....` or `<pre>....`.
            ':' | '=' | '>' | '#' => false,
            // A comma is punctuation in `well,...`, but a separator in `x,.` and `"out","..."`.
            ',' => self.touches_prose && context.next_byte == Some(b'.'),
            ')' => true,
            ']' => self.follows_prose,
            _ => self.follows_prose && role == Role::Foreign,
        }
    }

    /// Decides what `sign` does, when it is the next character of this gap.
    fn role_of(&self, sign: char, context: &Context) -> Role {
        let next = context.next_byte.map_or(' ', char::from);
        match sign {
            '"' | '\'' | '`' | '‘' | '’' | '“' | '”' => Role::Quote,
            '<' if next == '/' || next.is_ascii_alphabetic() => Role::Tag,
            '+' | '\\' if self.starts_line || self.has_quote || next == '"' => Role::Join,
            '+' if context.follows_space && next.is_ascii_digit() => Role::Join,
            '[' | ']' | '{' | '}' | ')' => Role::Divider,
            // Straight after a token, a round bracket opens a remark: `4 3 (2 more to come)`.
            '(' if self.starts_line || self.has_sign => Role::Divider,
            // A spreadsheet saves an empty row as a line of commas.
            ',' if self.starts_line => Role::Divider,
            '/' if next == '*' => Role::Foreign,
            ',' | ';' | '/' | '|' if next != sign => Role::Divider,
            _ => Role::Foreign,
        }
    }
}
