//! Cuts a text into tokens: numbers, runs of cells, and words of prose.
//!
//! ```text
//! // Sample 1: "2 3\nx.X\nx x ." 왜죠?...
//!    ~~~~~~ ~~  = =  ---  -----  ~~~~ ~~~     ~ prose   = a number   - cells
//! ```
//!
//! The white space and signs between two tokens are a *gap*. Each token carries a record of the gap
//! before it. For speed, the callers' *fast paths* take clean input as raw bytes, with no tokens.

use super::gap::{Context, Gap, Spot, is_space};
use super::scanner::Scanner;
use super::token::{Kind, Token, are_cells, is_cell};
use crate::kernel::text::Lines;
use crate::{Error, Place};
use std::collections::VecDeque;

/// The most bytes in one token, gap or comment, so that endless input is refused. The widest legal
/// row is shorter.
pub const MAX_STRETCH: usize = 1 << 20;

/// A long run of cells is tested this many bytes at a time.
const CHUNK: usize = 32;

pub struct Lexer<'a> {
    pub scanner: Scanner<'a>,
    /// The part of the current gap that the scanner has consumed.
    pub gap: Gap,
    /// The text so far has had a quote or a tag, so the scanner may be inside a string or a
    /// `<pre>` block.
    pub has_seen_a_quote: bool,
    /// The last `/*` or `<!--` after a token, until it is closed.
    pub open_block_comment: Option<Spot>,
    /// The current line has had nothing but white space, so `gap.line` does not count it yet.
    line_is_blank: bool,
    /// How many round and square brackets are open.
    open_brackets: usize,
    /// Tokens that have been read from the scanner, but not yet given out by `next`.
    lookahead: VecDeque<Token>,
}

/// Where skipping a gap stops, if no token comes first.
#[derive(Clone, Copy, PartialEq)]
enum Until {
    EndOfLine,
    EndOfText,
}

fn is_in_ascii_token(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'.'
}

/// Whether `c` is a letter or digit outside ASCII. Such letters make tokens of their own, since
/// Korean needs no space between a label and a number. Bytes that are not UTF-8 count too, since
/// they are most likely prose in an older encoding.
fn is_other_letter(c: char) -> bool {
    !c.is_ascii() && (c.is_alphanumeric() || c == char::REPLACEMENT_CHARACTER)
}

/// The error for a stretch of text that starts at `place` and is longer than [`MAX_STRETCH`].
pub fn too_long(place: Place) -> Error {
    let found = "more white space or other text in one stretch than the limit of 1 MiB";
    Error::malformed(place, found, "a row, a number or the end")
}

impl<'a> Lexer<'a> {
    pub fn new(scanner: Scanner<'a>) -> Lexer<'a> {
        Lexer {
            scanner,
            gap: Gap { starts_line: true, ..Gap::default() },
            has_seen_a_quote: false,
            open_block_comment: None,
            line_is_blank: true,
            open_brackets: 0,
            lookahead: VecDeque::new(),
        }
    }

    pub fn next(&mut self) -> Token {
        self.lookahead.pop_front().unwrap_or_else(|| self.read_token())
    }

    /// Looks `n` tokens ahead, and consumes none. `peek(0)` is the token that `next` would give.
    pub fn peek(&mut self, n: usize) -> &Token {
        while self.lookahead.len() <= n {
            let token = self.read_token();
            self.lookahead.push_back(token);
        }
        &self.lookahead[n]
    }

    /// Undoes `next`.
    pub fn put_back(&mut self, token: Token) {
        self.lookahead.push_front(token);
    }

    /// For the fast paths: gives the bytes from the next token on, at least `least` of them if the
    /// text has so many. Gives none if that token has been peeked at, or its gap needs checking.
    #[inline]
    pub fn plain_bytes(&mut self, least: usize) -> &[u8] {
        if self.lookahead.is_empty() && self.skip_gap(Until::EndOfText) && self.gap.is_plain() {
            self.scanner.window(least)
        } else {
            &[]
        }
    }

    /// Consumes `count` ASCII bytes on one line. The last of them must be the end of a token.
    #[inline]
    pub fn consume(&mut self, count: usize) {
        self.scanner.skip_columns(count);
        self.gap.restart();
    }

    /// Consumes rows of `cols` cells, one to a line, but not the line end after the last row.
    #[inline]
    pub fn consume_rows(&mut self, lines: Lines, cols: usize) {
        self.scanner.skip_lines(lines.count - 1, lines.pitch);
        self.gap.line += lines.count as u64 - 1;
        self.consume(cols);
    }

    /// Whether the current line has another token. This never waits for input past the line's end.
    #[inline]
    pub fn line_goes_on(&mut self) -> bool {
        self.skip_gap(Until::EndOfLine)
    }

    /// If the next token is in a comment, skips the rest of its line, and gives the comment's sign.
    pub fn skip_comment(&mut self) -> Option<Spot> {
        let sign = self.peek(0).gap.comment?;
        while let Some(token) = self.lookahead.front() {
            if token.gap.starts_line {
                return Some(sign);
            }
            self.lookahead.pop_front();
        }
        self.skip_rest_of_line();
        Some(sign)
    }

    /// Consumes everything up to the line end, which inside a string may be a `\n`, or up to a NUL.
    fn skip_rest_of_line(&mut self) {
        let start = self.scanner.offset();
        let place = self.scanner.place;
        while let Some(c) = self.scanner.peek() {
            let may_be_escape = c == '\\' && self.has_seen_a_quote;
            let is_escaped_end = may_be_escape && self.scanner.second_byte() == Some(b'n');
            if is_escaped_end || matches!(c, '\n' | '\r' | '\0') {
                break;
            }
            self.track_block_comment(c);
            self.scanner.advance();
            if self.scanner.offset() - start > MAX_STRETCH as u64 {
                self.scanner.fail(too_long(place));
            }
        }
        self.gap.restart();
    }

    /// Consumes white space and signs, and records them in `self.gap`. Returns whether a token
    /// comes next.
    fn skip_gap(&mut self, until: Until) -> bool {
        let start = self.scanner.offset();
        let place = self.scanner.place;
        let mut follows_space = false;
        while let Some(first) = self.scanner.peek() {
            if self.scanner.offset() - start > MAX_STRETCH as u64 {
                self.scanner.fail(too_long(place));
                break;
            }
            let pair = self.pair_starting_with(first);
            let c = pair.unwrap_or(first);
            if matches!(c, '\n' | '\r') {
                if until == Until::EndOfLine {
                    break;
                }
                self.gap.add_line_end();
                self.line_is_blank = true;
            } else if is_space(c) {
                self.gap.touches_prose = false;
                follows_space = true;
            } else {
                if self.line_is_blank {
                    self.line_is_blank = false;
                    self.gap.line += 1;
                }
                if self.starts_token(c) {
                    return true;
                }
                self.add_sign(c, follows_space);
                follows_space = false;
            }
            self.scanner.advance();
            if pair.is_some() {
                self.scanner.advance();
            }
        }
        false
    }

    /// If the next two characters count as one, gives that one. An escape such as `\n` counts as
    /// what it stands for, and `--` counts as one dash, so that `--2` is no negative number.
    #[inline]
    fn pair_starting_with(&mut self, first: char) -> Option<char> {
        if !matches!(first, '\\' | '-') {
            return None;
        }
        match (first, self.scanner.second_byte()?) {
            ('\\', b'n' | b'r') => Some('\n'),
            ('\\', b't') => Some('\t'),
            ('-', b'-') => Some('-'),
            _ => None,
        }
    }

    /// Whether a token starts with `c`, which is the next character.
    #[inline]
    fn starts_token(&mut self, c: char) -> bool {
        if c == '-' {
            return self.scanner.second_byte().is_some_and(|byte| byte.is_ascii_digit());
        }
        u8::try_from(c).is_ok_and(is_in_ascii_token) || is_other_letter(c)
    }

    /// Records `sign`, which is the next character, in the gap. A NUL stops the scanner.
    #[cold]
    fn add_sign(&mut self, sign: char, follows_space: bool) {
        match sign {
            '\0' => {
                let error = self.next_spot().unexpected("text");
                self.scanner.fail(error);
                return;
            }
            '(' | '[' => self.open_brackets += 1,
            ')' | ']' => self.open_brackets = self.open_brackets.saturating_sub(1),
            _ => {}
        }
        self.track_block_comment(sign);
        // Only these signs depend on the next byte, and waiting for it could block on a pipe.
        let next_byte = if "<+\\,;/|".contains(sign) { self.scanner.second_byte() } else { None };
        let context = Context { follows_space, next_byte };
        self.has_seen_a_quote |= self.gap.add_sign(sign, self.scanner.place, &context);
    }

    /// Notes whether `c`, which is the next character, opens or closes a block comment.
    fn track_block_comment(&mut self, c: char) {
        let opener = self.open_block_comment.and_then(|spot| spot.character);
        match (opener, c) {
            (None, '/' | '<') if !self.gap.starts_line => {
                let wanted = if c == '/' { b'*' } else { b'!' };
                if self.scanner.second_byte() == Some(wanted) {
                    self.open_block_comment = Some(self.next_spot());
                }
            }
            (Some('/'), '*') if self.scanner.second_byte() == Some(b'/') => {
                self.open_block_comment = None;
            }
            (Some('<'), '>') => self.open_block_comment = None,
            _ => {}
        }
    }

    fn next_spot(&mut self) -> Spot {
        Spot { place: self.scanner.place, character: self.scanner.peek() }
    }

    /// Reads the next gap and token from the scanner, and not from the lookahead.
    fn read_token(&mut self) -> Token {
        let is_end = !self.skip_gap(Until::EndOfText);
        let place = self.scanner.place;
        let offset = self.scanner.offset();
        let mut gap = self.gap.clone();
        gap.starts_line |= is_end;

        let mut text = self.read_run();
        let kind = if is_end { Kind::End } else { self.classify(&mut text, &gap) };
        self.gap.restart();
        if kind == Kind::Prose {
            self.gap.follows_prose = true;
            self.gap.touches_prose = true;
        }
        let mut token = Token { kind, text, place, offset, gap, stop: self.next_spot() };
        if token.cells() == Some(1) {
            self.add_spaced_cells(&mut token);
        }
        token
    }

    /// Decides what kind of token `text` is, which has just been read after `gap`. A number that
    /// turns out to be prose gets the suffix that makes it so.
    fn classify(&mut self, text: &mut String, gap: &Gap) -> Kind {
        let next = self.scanner.peek();
        let letter_follows = next.is_some_and(is_other_letter);
        if are_cells(text.as_bytes()) {
            let touches_prose = gap.touches_prose || letter_follows;
            let is_punctuation = touches_prose && text.bytes().all(|byte| byte == b'.');
            return if is_punctuation { Kind::Prose } else { Kind::Cells };
        }
        if !text.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit()) {
            return Kind::Prose;
        }
        if letter_follows {
            // `2번째` is a word, just as `2nd` is.
            *text += &self.read_run();
            return Kind::Prose;
        }
        match next {
            // `2:` and `2)` number the items of a list.
            Some(':') => text.push(':'),
            Some(bracket @ (')' | ']')) if self.open_brackets == 0 => text.push(bracket),
            _ => return Kind::Number(text.parse().unwrap_or(usize::MAX)),
        }
        Kind::Prose
    }

    /// Consumes the characters of one token: either ASCII letters, digits and dots, with any minus
    /// before them, or letters outside ASCII.
    fn read_run(&mut self) -> String {
        let place = self.scanner.place;
        let mut text = String::new();
        if self.scanner.peek() == Some('-') {
            self.scanner.advance();
            text.push('-');
        }
        let is_ascii = self.scanner.peek().is_some_and(|c| c.is_ascii());
        loop {
            let length_before = text.len();
            if is_ascii {
                self.append_ascii(&mut text);
            } else if let Some(letter) = self.scanner.peek().filter(|&c| is_other_letter(c)) {
                self.scanner.advance();
                text.push(letter);
            }
            if text.len() > MAX_STRETCH {
                self.scanner.fail(too_long(place));
            }
            if text.len() == length_before {
                return text;
            }
        }
    }

    /// Moves as much of an ASCII token to `text` as the scanner has in its window.
    fn append_ascii(&mut self, text: &mut String) {
        let window = self.scanner.window(1);
        let cells = CHUNK * window.chunks_exact(CHUNK).take_while(|chunk| are_cells(chunk)).count();
        let others = window[cells..].iter().take_while(|&&byte| is_in_ascii_token(byte)).count();
        let length = cells + others;
        text.push_str(str::from_utf8(&window[..length]).expect("it is ASCII"));
        self.scanner.skip_columns(length);
    }

    /// Extends a token of one cell by the single cells that follow on its line, up to any comment.
    fn add_spaced_cells(&mut self, token: &mut Token) {
        while token.text.len() < MAX_STRETCH && self.line_goes_on() {
            let stops_at_a_space = token.stop.character.is_some_and(is_space);
            if let Some(sign) = self.gap.comment {
                if stops_at_a_space {
                    token.stop = sign;
                }
                break;
            }
            let &[cell, ref rest @ ..] = self.scanner.window(2) else { break };
            if !is_cell(cell) || rest.first().is_some_and(|&next| is_in_ascii_token(next)) {
                break;
            }
            self.consume(1);
            token.kind = Kind::SpacedCells;
            token.text.push(cell.into());
            if stops_at_a_space {
                token.stop = self.next_spot();
            }
        }
    }
}
