//! Cuts a text into words. A word is a number, a run of cells, or prose, and all other signs are
//! space.
//!
//! ```text
//! // Sample 1: "2 3\nx.X\nx x ."
//!    ~~~~~~ ~~  = =  ---  -----       ~ prose   = a number   - cells
//! ```

use super::scanner::Scanner;
use super::word::{Gap, Kind, Word, are_cells, is_cell, unexpected};
use crate::{Error, Place};
use std::collections::VecDeque;

/// The most bytes in a word or a gap, so that endless input ends. The widest row is shorter.
pub const MAX_STRETCH: usize = 1 << 20;

pub struct Lexer<'a> {
    pub scanner: Scanner<'a>,
    /// That which has been passed since the last word.
    pub gap: Gap,
    /// A string or a block may have been opened.
    pub has_passed_a_quote: bool,
    line_is_blank: bool,
    open_brackets: usize,
    ahead: VecDeque<Word>,
}

/// White space, the invisible kinds included.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
}

fn is_in_ascii_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'.'
}

/// Other scripts make words of their own, since Korean puts no space round a number.
fn is_other_letter(c: char) -> bool {
    !c.is_ascii() && (c.is_alphanumeric() || c == char::REPLACEMENT_CHARACTER)
}

pub fn too_long(place: Place) -> Error {
    let found = "more white space or other text in one stretch than the limit of 1 MiB";
    Error::malformed(place, found, "a row, a number or the end")
}

impl<'a> Lexer<'a> {
    pub fn new(scanner: Scanner<'a>) -> Lexer<'a> {
        let gap = Gap { starts_line: true, ..Gap::default() };
        Lexer {
            scanner,
            gap,
            has_passed_a_quote: false,
            line_is_blank: true,
            open_brackets: 0,
            ahead: VecDeque::new(),
        }
    }

    pub fn next(&mut self) -> Word {
        self.ahead.pop_front().unwrap_or_else(|| self.read_word())
    }

    /// The word that so many others come before.
    pub fn peek(&mut self, others: usize) -> &Word {
        while self.ahead.len() <= others {
            let word = self.read_word();
            self.ahead.push_back(word);
        }
        &self.ahead[others]
    }

    /// For the fast paths: the bytes from the next word on, or none if that has been peeked at.
    #[inline]
    pub fn plain(&mut self, least: usize) -> &[u8] {
        if self.ahead.is_empty() && self.skip_gap(false) { self.scanner.window(least) } else { &[] }
    }

    /// Passes what a fast path has taken, up to the end of a word.
    #[inline]
    pub fn pass(&mut self, lines: usize, pitch: usize, columns: usize) {
        self.scanner.pass(lines, pitch, columns);
        self.gap =
            Gap { line: self.gap.line + lines as u64, mark: self.gap.mark, ..Gap::default() };
    }

    /// Says whether a word comes next. Within a line, it waits for nothing past the end of that.
    pub fn skip_gap(&mut self, within_line: bool) -> bool {
        let (start, place) = (self.scanner.offset(), self.scanner.place);
        while let Some(c) = self.scanner.peek() {
            if self.scanner.offset() - start > MAX_STRETCH as u64 {
                self.scanner.fail(too_long(place));
                break;
            }
            let second = if matches!(c, '-' | '\\') { self.scanner.window(2).get(1) } else { None };
            // An escape counts as what it stands for, and the second of two dashes is no minus.
            let (c, length) = match (c, second) {
                ('\\', Some(b'n' | b'r')) => ('\n', 2),
                ('\\', Some(b't')) => ('\t', 2),
                ('-', Some(b'-')) => ('-', 2),
                ('-', Some(b'0'..=b'9')) => ('0', 1),
                _ => (c, 1),
            };
            match c {
                '\0' => self.scanner.fail(unexpected((self.scanner.place, Some(c)), "text")),
                '\n' | '\r' if within_line => break,
                '\n' | '\r' => self.start_line(),
                _ if is_space(c) => {}
                _ => {
                    self.gap.line += u64::from(std::mem::take(&mut self.line_is_blank));
                    if u8::try_from(c).is_ok_and(is_in_ascii_word) || is_other_letter(c) {
                        return true;
                    }
                    self.note_sign(c);
                }
            }
            (0..length).for_each(|_| _ = self.scanner.next_if(|_| true));
        }
        false
    }

    fn start_line(&mut self) {
        let mark = self.gap.mark.filter(|_| self.gap.starts_line);
        self.gap = Gap { line: self.gap.line, starts_line: true, mark, ..Gap::default() };
        self.line_is_blank = true;
    }

    fn note_sign(&mut self, sign: char) {
        self.gap.has_sign = true;
        match sign {
            '(' | '[' => self.open_brackets += 1,
            ')' | ']' => self.open_brackets = self.open_brackets.saturating_sub(1),
            _ => {}
        }
        let is_quote = matches!(sign, '"' | '\'' | '`' | '‘' | '’' | '“' | '”' | '<');
        self.gap.has_quote |= is_quote;
        self.has_passed_a_quote |= is_quote;
        // The others stand between the strings of a literal.
        if self.gap.starts_line && !is_quote && !matches!(sign, '+' | ',' | '\\') {
            self.gap.mark.get_or_insert((self.scanner.place, Some(sign)));
        }
    }

    fn read_word(&mut self) -> Word {
        let is_end = !self.skip_gap(false);
        let (place, offset) = (self.scanner.place, self.scanner.offset());
        let gap = Gap { starts_line: self.gap.starts_line || is_end, ..self.gap };
        let mut text = self.read_text();
        let stop = (self.scanner.place, self.scanner.peek());

        let is_number = text.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
        // `2)` and `2:` number the items of a list.
        let label =
            stop.1.filter(|&c| c == ':' || matches!(c, ')' | ']') && self.open_brackets == 0);
        text.extend(label.filter(|_| is_number));
        let kind = match is_number && label.is_none() {
            _ if is_end => Kind::End,
            true => Kind::Number(text.parse().unwrap_or(usize::MAX)),
            false if are_cells(text.as_bytes()) => Kind::Cells,
            false => Kind::Prose,
        };
        let mut word = Word { kind, text, place, offset, gap, stop };
        if word.cells() == Some(1) {
            self.add_spaced_cells(&mut word);
        }
        word
    }

    fn read_text(&mut self) -> String {
        let (mut text, place) = (String::new(), self.scanner.place);
        text.extend(self.scanner.next_if(|c| c == '-'));
        let is_ascii = self.scanner.peek().is_some_and(|c| c.is_ascii());
        loop {
            let (before, window) = (text.len(), self.scanner.window(1));
            let cells = 32 * window.chunks_exact(32).take_while(|chunk| are_cells(chunk)).count();
            let length =
                cells + window[cells..].iter().take_while(|&&byte| is_in_ascii_word(byte)).count();
            if is_ascii {
                text.push_str(str::from_utf8(&window[..length]).expect("it is ASCII"));
                self.pass(0, 0, length);
            } else {
                text.extend(self.scanner.next_if(is_other_letter));
                self.pass(0, 0, 0);
            }
            if text.len() > MAX_STRETCH {
                self.scanner.fail(too_long(place));
            }
            if text.len() == before {
                return text;
            }
        }
    }

    fn add_spaced_cells(&mut self, word: &mut Word) {
        while word.text.len() < MAX_STRETCH && self.skip_gap(true) {
            let &[cell, ref rest @ ..] = self.scanner.window(2) else { break };
            if !is_cell(cell) || rest.first().is_some_and(|&next| is_in_ascii_word(next)) {
                break;
            }
            self.pass(0, 0, 1);
            word.kind = Kind::SpacedCells;
            word.text.push(cell.into());
            if word.stop.1.is_some_and(is_space) {
                word.stop = (self.scanner.place, self.scanner.peek());
            }
        }
    }
}
