//! The three engines, compared after every throw.
#![no_main]

#[path = "../../tests/common/compare.rs"]
mod compare;

use compare::{Reach, engines_agree};
use std::cell::Cell;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mineral::stress::fuzz(
    mineral::Rules::Free,
    bytes,
    solve
));

fn solve(input: &str) -> String {
    tally(engines_agree(&input.parse().unwrap()));
    mineral::solve(input).unwrap()
}

/// Shows now and then that the runs are worth making.
fn tally(reach: Reach) {
    thread_local!(static TOTAL: Cell<(usize, Reach)> = Cell::default());
    let (runs, total) = TOTAL.get();
    TOTAL.set((runs + 1, total + reach));
    if runs % 10_000 == 0 && runs > 0 {
        eprintln!("{runs} runs reached {total:?}");
    }
}
