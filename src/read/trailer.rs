//! Reads a puzzle's *trailer*: all that follows its last height, up to the next puzzle's header.
//!
//! A trailer may hold a comment, notes, answers, and the next puzzle's title. An answer is a cave
//! of the puzzle's size. Any other rows are an error, since they may be a puzzle with a bad header.

use super::blame;
use super::gap::{Gap, Spot};
use super::header::{self, Found, Search};
use super::lexer::{Lexer, MAX_STRETCH, too_long};
use super::rows::Layout;
use super::token::{Kind, Token};
use crate::{Cave, Error, Place, Size};

/// The most answers in one trailer.
const MOST_ANSWERS: usize = 100_000;

/// What follows a puzzle's heights, up to the next puzzle.
#[derive(Debug, Default)]
pub struct Trailer {
    /// Where the first text starts. The code that closes a string, as in `".split()`, is no text.
    pub text: Option<Place>,
    /// Where the heights go on, if there are more than N.
    pub surplus_heights: Option<Place>,
    /// Each cave of the puzzle's size, with the place where it starts.
    pub answers: Vec<(Place, Cave)>,
}

/// What a trailer ends at.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Next {
    Header,
    End,
}

impl Trailer {
    /// Reads the trailer of a puzzle of `size` into `self`, which keeps what was read before any
    /// error. A header that follows is left unconsumed.
    pub(super) fn read(&mut self, lexer: &mut Lexer, size: Size) -> Result<Next, Error> {
        let mark_of_heights = lexer.gap.mark;
        // After a closing quote or tag, the line may go on to another string that holds data.
        if lexer.gap.comment.is_some() && !lexer.gap.has_quote && lexer.line_goes_on() {
            self.text = Some(lexer.scanner.place);
            lexer.skip_comment();
        }
        // The error for the last answer, in case heights follow and show it to be a puzzle's cave.
        let mut error_if_heights_follow = None;
        loop {
            let start = lexer.scanner.place;
            let search = header::search(lexer, Some(size), MAX_STRETCH);
            let skipped = &search.skipped[..];
            self.text = self.text.or(first_text(skipped));

            let next_line = skipped.iter().position(|token| token.gap.starts_line).unwrap_or(0);
            blame::check_for_other_signs(&skipped[next_line..])?;

            if starts_with_heights(skipped) && !starts_with_title(&search, start, mark_of_heights) {
                match error_if_heights_follow {
                    None => self.surplus_heights = Some(skipped[0].place),
                    Some(error) if skipped.get(1).is_some_and(Token::is_number) => {
                        return Err(error);
                    }
                    Some(_) => {}
                }
            }
            match search.found {
                Found::Header => return Ok(Next::Header),
                Found::End => return Ok(Next::End),
                Found::TooMuchText(_) => return Err(too_long(start)),
                Found::Rows => {
                    error_if_heights_follow = Some(blame::headless(skipped, lexer.peek(0)));
                    self.read_answer(lexer, size, skipped)?;
                }
            }
        }
    }

    /// Reads the rows that come next, after the tokens in `skipped`, as an answer of `size`.
    fn read_answer(
        &mut self,
        lexer: &mut Lexer,
        size: Size,
        skipped: &[Token],
    ) -> Result<(), Error> {
        let first_row = lexer.peek(0).clone();
        let place = first_row.place;
        self.text.get_or_insert(place);
        if ![size.cols, size.rows * size.cols].contains(&first_row.text.len()) {
            return Err(blame::headless_or_swapped(skipped, lexer));
        }
        // The sign of a label, as in `Output: ....`, does not make the first row a comment.
        let mut uncommented = lexer.next();
        uncommented.gap.comment = None;
        lexer.put_back(uncommented);

        let first_line = Gap { line: first_row.gap.line, ..Gap::default() };
        let layout = Layout { size, first_line: &first_line, margin: None };
        let answer = layout.read(lexer).map_err(|_| blame::headless(skipped, &first_row))?;
        if self.answers.len() == MOST_ANSWERS {
            let expected = format!("the limit of {MOST_ANSWERS} answers to one puzzle");
            return Err(Error::malformed(place, "one more", expected));
        }
        self.answers.push((place, answer));
        Ok(())
    }
}

/// The place of the first token that is text. If a quote comes before the tokens, a string has
/// ended, and the prose on that line is code.
fn first_text(tokens: &[Token]) -> Option<Place> {
    let first = tokens.first()?;
    let is_code = |token: &Token| {
        first.gap.has_quote && token.kind == Kind::Prose && token.place.line == first.place.line
    };
    tokens.iter().find(|token| !is_code(token)).map(|token| token.place)
}

/// Whether `tokens` start as heights would: with a number that continues the line before them, or
/// with a line of nothing but numbers and separators.
pub(super) fn starts_with_heights(tokens: &[Token]) -> bool {
    let is_height = |token: &Token| token.is_number() && token.gap.comment.is_none();
    let Some(first) = tokens.first().filter(|first| is_height(first)) else { return false };
    let mut line = tokens.iter().take_while(|token| token.gap.line == first.gap.line);
    !first.gap.starts_line || line.all(is_height)
}

/// Whether the first token that `search` skipped is the next puzzle's title, as in `#2`, and not a
/// surplus height. It is if a blank line comes before it and a header after it, or if its line
/// opens with a sign other than `mark_of_heights`, which opens the last height's line.
///
/// `start` is where the search began.
fn starts_with_title(search: &Search, start: Place, mark_of_heights: Option<Spot>) -> bool {
    let first = &search.skipped[0];
    let follows_a_blank_line = first.place.line > start.line + 1;
    follows_a_blank_line && search.found == Found::Header
        || first.gap.mark_unlike(mark_of_heights).is_some()
}
