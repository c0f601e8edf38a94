//! Reads N, the number of throws, and then their heights.
//!
//! If a puzzle has too few heights, the missing ones must not be taken from a comment, or from the
//! text below, such as `#2` or `2 more cases`. Most of the checks here guard against that.
//!
//! A line's *mark* is the sign that opens it. The *margin* is the signs that open every line of a
//! puzzle that stands in a comment or a quoted reply.

use super::gap::Spot;
use super::lexer::Lexer;
use super::margin::Margin;
use super::rows::whole_row;
use super::token::{Kind, Token, plain_number};
use crate::puzzle::MAX_THROWS;
use crate::{Error, Place, Row, Size};

/// The heights are handed over this many at a time, so that they need not all be kept.
const BATCH: usize = 4096;

/// Reads N and the heights, and gives them to `take` in batches. It waits for no input past the end
/// of the last height's line.
pub fn read(
    lexer: &mut Lexer,
    size: Size,
    margin: &Margin,
    take: &mut dyn FnMut(&[Row]),
) -> Result<(), Error> {
    // The whole puzzle may stand in a block comment, so only one that opens from here on counts.
    let line_of_last_row = lexer.scanner.place.line;
    let mut heights = Heights {
        size,
        margin,
        mark_of_rows: lexer.gap.mark,
        count: 0,
        line_of_count: 0,
        run_on: None,
    };
    heights.count = heights.read_count(lexer)?;
    heights.line_of_count = lexer.scanner.place.line;

    let mut batch = Vec::with_capacity(heights.count.min(BATCH));
    let mut done = 0;
    while done < heights.count {
        batch.clear();
        heights.read_batch(lexer, done, &mut batch)?;
        take(&batch);
        done += batch.len();
    }
    if let Some(opener) = lexer.open_block_comment
        && opener.place.line >= line_of_last_row
    {
        let found = "a block comment that is still open at the last height";
        return Err(Error::malformed(opener.place, found, "N and its heights outside any comment"));
    }
    heights.check_last_line(lexer)
}

/// What must be remembered while the heights of one puzzle are read.
struct Heights<'a> {
    size: Size,
    margin: &'a Margin,
    /// The sign that opens the last row's line. No later line may open with another.
    mark_of_rows: Option<Spot>,
    /// N, the number of throws.
    count: usize,
    /// The line that N is on.
    line_of_count: u64,
    /// The start of the current line, if the heights have run on to it from an earlier one.
    run_on: Option<LineStart>,
}

/// The first height on a line.
#[derive(Clone, Copy)]
struct LineStart {
    place: Place,
    /// The number of the height's throw, counted from 1.
    throw: usize,
}

impl Heights<'_> {
    /// Reads N, straight from the buffer if it ends a clean line.
    #[inline]
    fn read_count(&self, lexer: &mut Lexer) -> Result<usize, Error> {
        if self.margin.is_empty() {
            let window = lexer.plain_bytes(0);
            if let Some((count, rest @ [b'\n' | b'\r', ..])) = plain_number(window) {
                let length = window.len() - rest.len();
                lexer.consume(length);
                return Ok(count);
            }
        }
        self.read_count_as_token(lexer)
    }

    /// Reads N, after any comment on the last row, and checks the signs that open its line.
    #[cold]
    fn read_count_as_token(&self, lexer: &mut Lexer) -> Result<usize, Error> {
        const EXPECTED: &str = "the number of throws";
        let comment = lexer.skip_comment();
        let token = lexer.peek(0);
        if let Some(sign) = comment.filter(|_| token.kind == Kind::End) {
            return Err(sign.early_comment(EXPECTED));
        }
        if token.cells().is_some() {
            let size = self.size;
            return Err(
                token.unexpected(format!("{EXPECTED}, after the last row of a {size} cave"))
            );
        }
        if let Some(sign) = self.stray_mark(token).or(self.extra_sign(token)) {
            return Err(sign.unexpected(EXPECTED));
        }
        let Some(count @ ..=MAX_THROWS) = token.number() else {
            return Err(
                token.unexpected(format!("{EXPECTED}, from 0 to the limit of {MAX_THROWS}"))
            );
        };
        if let Some(sign) = self.margin.false_sign(token) {
            return Err(sign.unexpected(whole_row(1, self.size)));
        }
        lexer.next();
        Ok(count)
    }

    /// Fills `batch` with the heights that follow the first `done`.
    #[inline]
    fn read_batch(
        &mut self,
        lexer: &mut Lexer,
        done: usize,
        batch: &mut Vec<Row>,
    ) -> Result<(), Error> {
        let wanted = BATCH.min(self.count - done);
        while batch.len() < wanted {
            let throw = done + batch.len() + 1;
            let plain_length = take_plain(lexer.plain_bytes(0), self.size, wanted, batch);
            if plain_length == 0 {
                batch.push(self.read_height_as_token(lexer, throw)?);
                continue;
            }
            if lexer.gap.starts_line {
                self.note_line_start(LineStart { place: lexer.scanner.place, throw });
            }
            lexer.consume(plain_length);
        }
        Ok(())
    }

    /// Reads the height of throw number `throw`, which may be on the line after a comment.
    #[cold]
    fn read_height_as_token(&mut self, lexer: &mut Lexer, throw: usize) -> Result<Row, Error> {
        let token = lexer.peek(0);
        let is_number = token.is_number();
        let Some(sign) = token.gap.comment else { return self.take_height(lexer, throw) };
        if is_number && self.opens_the_list(sign, throw) {
            return self.take_height(lexer, throw);
        }
        let expected = self.expected(throw);
        let too_few = || sign.early_comment(&format!("{expected}, so there are too few heights"));
        // In `4 3 // 2 1` the last heights are commented out, and the next line is something else.
        if is_number && throw > 1 {
            return Err(too_few());
        }
        lexer.skip_comment();
        if throw == 1 && lexer.peek(0).kind != Kind::End {
            return self.take_height(lexer, throw);
        }
        self.take_height(lexer, throw).map_err(|_| too_few())
    }

    /// Consumes the next token if it is a valid height, and its line is not commented out.
    fn take_height(&mut self, lexer: &mut Lexer, throw: usize) -> Result<Row, Error> {
        let token = lexer.peek(0);
        let mark = self.stray_mark(token).filter(|&mark| !self.opens_the_list(mark, throw));
        if let Some(sign) = mark.or(self.extra_sign(token)) {
            return Err(sign.unexpected(self.expected(throw)));
        }
        let Some(height) = token.number().filter(|height| (1..=self.size.rows).contains(height))
        else {
            return Err(token.unexpected(self.expected(throw)));
        };
        if token.gap.starts_line {
            self.note_line_start(LineStart { place: token.place, throw });
        }
        lexer.next();
        Ok(Row(height - 1))
    }

    /// The sign before `token` that opens its line, unless the rows' lines open with the same.
    fn stray_mark(&self, token: &Token) -> Option<Spot> {
        if !token.gap.starts_line || token.kind == Kind::End {
            return None;
        }
        token.gap.mark_unlike(self.mark_of_rows)
    }

    /// A sign that is no part of the margin, on the token's line or on a line of signs above it. A
    /// rule such as `-----` may end the puzzle, so no number below it is taken.
    fn extra_sign(&self, token: &Token) -> Option<Spot> {
        let above = self.margin.extra_sign_above(token).filter(|_| token.kind != Kind::End);
        above.or(self.margin.extra_sign(token))
    }

    /// Whether `sign`, before the height of `throw`, opens a list of all the heights. A single
    /// number in brackets is more likely a label.
    fn opens_the_list(&self, sign: Spot, throw: usize) -> bool {
        throw == 1 && self.count > 1 && matches!(sign.character, Some('(' | '[' | '{'))
    }

    /// Records that a height starts a line, and whether the heights have run on to that line.
    fn note_line_start(&mut self, start: LineStart) {
        // A single height that a blank line parts from N may just as well be the start of a note.
        let is_far_from_count = self.count == 1 && start.place.line > self.line_of_count + 1;
        self.run_on = (start.throw > 1 || is_far_from_count).then_some(start);
    }

    /// Skips to the end of the last height's line, or to its next token. If the heights ran on to
    /// this line and there is more on it, the line is probably a note, which is an error.
    fn check_last_line(&self, lexer: &mut Lexer) -> Result<(), Error> {
        let may_be_in_a_string = lexer.has_seen_a_quote;
        if !lexer.line_goes_on() {
            return Ok(());
        }
        let Some(LineStart { place, throw }) = self.run_on else { return Ok(()) };
        let string_ends = may_be_in_a_string && lexer.gap.has_quote;
        // A note may well start with `2 - ` or `2 (`, but not with `2 //` or `2 #`.
        let comment_sign = lexer.gap.comment.and_then(|sign| sign.character);
        if string_ends || matches!(comment_sign, Some('/' | '#')) {
            return Ok(());
        }
        let expected = self.expected(throw) + ", on a line that the heights have to themselves";
        Err(Error::malformed(place, "a line with more on it", expected))
    }

    /// Describes the height of throw number `throw`, as what an error expected.
    fn expected(&self, throw: usize) -> String {
        format!("a height from 1 to {} (throw {throw} of {})", self.size.rows, self.count)
    }
}

/// The fast path: moves valid heights with single spaces between them from the start of `window` to
/// `batch`, until that holds `wanted`. Returns the number of bytes up to the end of the last one.
fn take_plain(window: &[u8], size: Size, wanted: usize, batch: &mut Vec<Row>) -> usize {
    let mut rest = window;
    let mut bytes_left = window.len();
    for _ in batch.len()..wanted {
        let (height, after_height) = match *rest {
            // Nine in ten of a judge's heights have two digits.
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9', b' ', ..] => {
                (usize::from(10 * (tens - b'0') + (ones - b'0')), &rest[2..])
            }
            _ => match plain_number(rest) {
                Some(number @ (_, [b' ' | b'\n' | b'\r', ..])) => number,
                _ => break,
            },
        };
        if !(1..=size.rows).contains(&height) {
            break;
        }
        batch.push(Row(height - 1));
        bytes_left = after_height.len();
        let [b' ', after_space @ ..] = after_height else { break };
        rest = after_space;
    }
    window.len() - bytes_left
}
