//! The bitset engine, played the way that the first byte chooses, and the submission, against the
//! naive engine.
#![no_main]

#[path = "../../tests/common/compare.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod compare;

use compare::{BITSET, Reach, Reference, explained};
use mineral::Rules;
use mineral::internals::stress::decode;
use std::cell::Cell;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&way, rest)) = bytes.split_first() else { return };
    let Some(puzzle) = decode(Rules::Free, rest) else { return };
    match Reference::of(&puzzle).compare(&[BITSET[usize::from(way) % BITSET.len()]]) {
        Ok(reach) => tally(reach),
        Err(culprit) => {
            let (shrunk, report) = explained(&puzzle, culprit);
            mineral_fuzz::report(&shrunk, &report, bytes)
        }
    }
});

/// Shows now and then that the runs are worth making.
fn tally(reach: Reach) {
    thread_local!(static TOTAL: Cell<(usize, Reach)> = Cell::default());
    let (runs, total) = TOTAL.get();
    TOTAL.set((runs + 1, total + reach));
    if runs % 100_000 == 0 && runs > 0 {
        eprintln!("{runs} runs reached {total:?}");
    }
}
