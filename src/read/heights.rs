//! Reads N and the heights.

use super::lexer::Lexer;
use super::word::{plain_number, unexpected};
use crate::puzzle::MAX_THROWS;
use crate::{Error, Row, Size};

const BATCH: usize = 4096;

/// Waits for the end of the last height's line, and no longer.
///
/// A height must not come from a line that is commented out, nor, if there are too few, from what
/// comes next, such as `#2` or `2 more cases`.
pub fn read(lexer: &mut Lexer, size: Size, take: &mut dyn FnMut(&[Row])) -> Result<(), Error> {
    let last_row = lexer.gap;
    let count = throw_count(lexer, size)?;
    let mark = |lexer: &Lexer| lexer.gap.mark_unlike(last_row);
    if let Some(mark) = mark(lexer) {
        return Err(unexpected(mark, "the number of throws"));
    }
    let count_line = lexer.scanner.place.line;
    let expected = |throw| format!("a height from 1 to {} (throw {throw} of {count})", size.rows);
    let (mut batch, mut run_on) = (Vec::with_capacity(count.min(BATCH)), None);
    for done in (0..count).step_by(BATCH) {
        let wanted = BATCH.min(count - done);
        batch.clear();
        while batch.len() < wanted {
            let throw = done + batch.len() + 1;
            let plain = take_plain(lexer.plain(0), size, wanted, &mut batch);
            let (place, opens_list) = (lexer.scanner.place, throw == 1 && count > 1);
            if lexer.gap.starts_line {
                if let Some(mark) = mark(lexer)
                    .filter(|mark| !(opens_list && matches!(mark.1, Some('(' | '[' | '{'))))
                {
                    return Err(unexpected(mark, expected(throw)));
                }
                run_on = (throw > 1 || count == 1 && place.line > count_line + 1)
                    .then_some((place, throw));
            }
            if plain > 0 {
                lexer.pass(0, 0, plain);
                continue;
            }
            let word = lexer.next();
            let height = word.number().filter(|height| (1..=size.rows).contains(height));
            batch.push(Row(height.ok_or_else(|| word.unexpected(expected(throw)))? - 1));
        }
        take(&batch);
    }
    let may_be_quoted = lexer.has_passed_a_quote;
    let goes_on = lexer.skip_gap(true) && !(may_be_quoted && lexer.gap.has_quote);
    let Some((place, throw)) = run_on.filter(|_| goes_on) else { return Ok(()) };
    let expected = expected(throw) + ", on a line that the heights have to themselves";
    Err(Error::malformed(place, "a line with more on it", expected))
}

fn throw_count(lexer: &mut Lexer, size: Size) -> Result<usize, Error> {
    let window = lexer.plain(0);
    if let Some((count, rest @ [b'\n' | b'\r', ..])) = plain_number(window) {
        let length = window.len() - rest.len();
        lexer.pass(0, 0, length);
        return Ok(count);
    }
    let word = lexer.next();
    word.number().filter(|&count| count <= MAX_THROWS).ok_or_else(|| {
        word.unexpected(match word.cells() {
            Some(_) => format!("the number of throws, after the last row of a {size} cave"),
            None => format!("the number of throws, from 0 to the limit of {MAX_THROWS}"),
        })
    })
}

/// Takes valid heights with single spaces between them, and returns how many bytes that was.
fn take_plain(window: &[u8], size: Size, wanted: usize, batch: &mut Vec<Row>) -> usize {
    let (mut rest, mut left) = (window, window.len());
    for _ in batch.len()..wanted {
        let (height, end) = match *rest {
            // Nine in ten of a judge's heights.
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
        left = end.len();
        let [b' ', after @ ..] = end else { break };
        rest = after;
    }
    window.len() - left
}
