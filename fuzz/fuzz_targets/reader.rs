//! Raw bytes, cut into chunks at any point: streaming and `solve` must agree, errors included.
#![no_main]

use mineral::internals::read::{Rows, read_all};
use mineral::{Engine, Puzzle, solve, solve_stream};
use std::io::{self, Read};

/// Hands out the text in pieces of the given lengths, round and round.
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

fn streamed(source: impl Read) -> Result<String, String> {
    let solution = solve_stream(source, Engine::Bitset).map_err(|error| error.to_string())?;
    Ok(solution.cave.to_string())
}

/// What `judge` makes of it, as a file of puzzles and as a file with an answer.
fn judged<R: Read>(open: impl Fn() -> R) -> String {
    format!("{:?} {:?}", read_all(open()), Rows::read(open()))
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
