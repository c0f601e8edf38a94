//! Reads N and the heights.

use super::MAX_THROWS;
use super::scanner::{Scanner, is_blank};
use super::word::{Word, plain_number};
use super::wrapping::Wrapping;
use crate::{Error, Row, Size};

const BATCH: usize = 4096;

fn skip_separators(scanner: &mut Scanner, wrapping: &Wrapping) {
    wrapping.skip_gap(scanner);
    while scanner.next_if(|c| c == ',').is_some() {
        wrapping.skip_gap(scanner);
    }
}

/// A number is part of neither the stretch before it nor the one after.
fn read_word(scanner: &mut Scanner, wrapping: &Wrapping) -> Word {
    scanner.start_stretch();
    let word = Word::read(scanner, |c| wrapping.ends_number(c));
    scanner.start_stretch();
    word
}

/// Waits for the end of the last height's line, and no longer.
pub fn read(
    scanner: &mut Scanner,
    wrapping: &Wrapping,
    size: Size,
    take: &mut dyn FnMut(&[Row]),
) -> Result<(), Error> {
    let count = throw_count(scanner, wrapping, size)?;
    let expected = |throw| format!("a height from 1 to {} (throw {throw} of {count})", size.rows);
    let mut batch = Vec::with_capacity(count.min(BATCH));
    let mut after_blank_line = None;
    for done in (0..count).step_by(BATCH) {
        let wanted = BATCH.min(count - done);
        batch.clear();
        while batch.len() < wanted {
            let (throw, last_line) = (done + batch.len() + 1, scanner.place().line);
            skip_separators(scanner, wrapping);
            if throw > 1 && scanner.place().line > last_line + 1 {
                after_blank_line = Some((scanner.place(), throw));
            }
            let plain = take_plain(scanner.window(), size, wanted, &mut batch);
            if plain > 0 {
                scanner.pass_cells(plain);
                continue;
            }
            let word = read_word(scanner, wrapping);
            let height = word.within(1..=size.rows);
            let height = height.ok_or_else(|| word.unexpected(scanner, expected(throw)))?;
            batch.push(Row(height - 1));
        }
        take(&batch);
    }
    scanner.skip(|c| is_blank(c) || c == ',');
    // Too few heights must not be made up from what comes next, such as `2 more cases`.
    if let Some((place, throw)) = after_blank_line
        && place.line == scanner.place().line
        && scanner.peek().is_some_and(char::is_alphanumeric)
    {
        return Err(Error::malformed(place, "the start of another paragraph", expected(throw)));
    }
    Ok(())
}

fn throw_count(scanner: &mut Scanner, wrapping: &Wrapping, size: Size) -> Result<usize, Error> {
    wrapping.skip_gap(scanner);
    if let Some((count, rest @ [b'\n' | b'\r', ..])) = plain_number(scanner.window()) {
        scanner.pass_cells(scanner.window().len() - rest.len());
        return Ok(count);
    }
    let word = read_word(scanner, wrapping);
    word.within(0..=MAX_THROWS).ok_or_else(|| {
        let expected = match word.looks_like_a_row() {
            true => format!("the number of throws, after the last row of a {size} cave"),
            false => format!("the number of throws, from 0 to the limit of {MAX_THROWS}"),
        };
        word.unexpected(scanner, expected)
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
