//! The two engines, compared after every throw: as shipped, and with switches of the fuzzer's choice.
#![no_main]

use libfuzzer_sys::arbitrary::Unstructured;
use mineral::switches::Switches;
use mineral_fuzz::compare::engines_agree;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The last bytes set the switches. A shortcut is off only if two of them say so.
    let Some((bytes, &[a, b, c, d, e, f])) = bytes.split_last_chunk() else { return };
    let [off, also_off, forced] = [[a, b], [c, d], [e, f]].map(u16::from_le_bytes);
    let switches = [Switches::default(), Switches { off: off & also_off, forced }];
    let Ok(puzzle) = mineral_fuzz::puzzle(&mut Unstructured::new(bytes)) else { return };
    let finding = puzzle.clone();
    let falls = mineral_fuzz::reporting(
        move || finding.to_string().into(),
        || engines_agree(&puzzle, &switches),
    );
    let size = puzzle.cave().size();
    tally([
        1,
        puzzle.throws().len(),
        usize::from(falls > 0),
        usize::from(size.rows.min(size.cols) > 128),
    ]);
});

/// Shows now and then that the runs are worth making.
fn tally(counts: [usize; 4]) {
    static TOTALS: [AtomicUsize; 4] = [const { AtomicUsize::new(0) }; 4];
    let [runs, throws, with_fall, large] =
        [0, 1, 2, 3].map(|i| TOTALS[i].fetch_add(counts[i], Relaxed) + counts[i]);
    if runs % 10_000 == 0 {
        eprintln!(
            "{runs} runs, {throws} throws, {with_fall} runs with a fall, {large} over 128x128"
        );
    }
}
