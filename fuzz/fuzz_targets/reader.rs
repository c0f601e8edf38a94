//! Feeds raw bytes to the reader, whole and cut into chunks. Every way of reading them must give
//! the same result, or the same error. The first four bytes choose the lengths of the chunks.
#![no_main]

use mineral::internals::read::{AnswerReader, Likeness, read_all};
use mineral::{Engine, Size, solve, solve_stream};
use std::io::{self, Read};

/// Hands out the text in chunks. Their lengths are one more than each of `lengths` in turn.
struct Chunked<'a> {
    text: &'a [u8],
    lengths: [u8; 4],
}

impl Read for Chunked<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.lengths.rotate_left(1);
        let length = buffer.len().min(1 + usize::from(self.lengths[0]));
        self.text.read(&mut buffer[..length])
    }
}

/// The answer to the puzzle in a stream, or the error.
fn streamed(source: impl Read) -> Result<String, String> {
    let solution = solve_stream(source, Engine::Bitset).map_err(|error| error.to_string())?;
    Ok(solution.cave.to_string())
}

/// Describes what `judge` and `validate` make of a text, as an input and as an answer file.
fn judged<R: Read>(open: impl Fn() -> R) -> String {
    let entries: Vec<_> = read_all(open()).collect();
    let mut answer = AnswerReader::new(open());
    let rows: Vec<_> = std::iter::from_fn(|| answer.next_row(Size { rows: 2, cols: 2 })).collect();
    format!("{entries:?} {:?} {rows:?}", Likeness::of(open()))
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&lengths, text)) = bytes.split_first_chunk() else { return };
    let finding = text.to_vec();
    mineral_fuzz::reporting(
        move || finding.clone(),
        || {
            let whole = streamed(text);
            assert_eq!(streamed(Chunked { text, lengths }), whole, "in chunks of {lengths:?} + 1");
            assert_eq!(judged(|| Chunked { text, lengths }), judged(|| text));
            if let Ok(text) = str::from_utf8(text) {
                assert_eq!(solve(text).map_err(|error| error.to_string()), whole);
            }
            if let Err(message) = whole {
                assert!(
                    message.starts_with("line ") && !message.contains(char::is_control),
                    "{message:?}"
                );
            }
        },
    );
});
