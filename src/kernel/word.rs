//! Bit tricks on one word, which is 64 rows of a column. A *run* is some ones that are next to each
//! other. The diagrams put the highest row on the left, as numbers are written.

/// The highest row of a word.
pub const TOP: u64 = 1 << 63;

/// Fills a word with its highest row.
#[inline(always)]
pub fn top(word: u64) -> u64 {
    (word as i64 >> 63) as u64
}

/// The row of `bit`, and all above it.
///
/// ```text
/// bit     0 0 0 0 1 0 0 0
/// -bit    1 1 1 1 1 0 0 0
/// ```
#[inline(always)]
pub fn and_above(bit: u64) -> u64 {
    bit.wrapping_neg()
}

/// Grows `seeds`, which lie in `open`, to the top of their runs of ones.
///
/// ```text
/// open           0 1 1 1 1 0 1 1
/// seeds          0 0 0 1 0 0 0 0
/// open + seeds   1 0 0 0 1 0 1 1    the carry clears the run from the seed upward
/// result         0 1 1 1 0 0 0 0
/// ```
#[inline(always)]
pub fn fill_up(seeds: u64, open: u64) -> u64 {
    open & !open.wrapping_add(seeds) | seeds
}

/// Grows `seeds`, which lie in `open`, to the bottom of their runs of ones. No carry goes downward,
/// so this uses shifts that double. After each shift, `open` keeps only the rows from which the run
/// goes up far enough for the next one. Most runs end within eight rows, and skip the longer
/// shifts.
///
/// ```text
/// open       1 1 1 1 1 1 0 1
/// seeds      1 0 0 0 0 0 0 0
/// shift 1    1 1 0 0 0 0 0 0
/// shift 2    1 1 1 1 0 0 0 0
/// shift 4    1 1 1 1 1 1 0 0
/// ```
#[inline(always)]
pub fn fill_down(mut seeds: u64, mut open: u64) -> u64 {
    for shift in [1, 2, 4, 8, 16, 32] {
        if shift == 8 && seeds >> shift & open == 0 {
            break;
        }
        seeds |= seeds >> shift & open;
        open &= open >> shift;
    }
    seeds
}

/// The whole runs of `open` that hold a seed.
#[inline(always)]
pub fn fill(seeds: u64, open: u64) -> u64 {
    let near = fill_up(seeds, open) | seeds >> 1 & open;
    // Thin paths end within one step down, and skip the doubling.
    if near >> 1 & open & !near == 0 { near } else { near | fill_down(seeds, open) }
}

/// The feet of `cluster` that could land. A foot is the lowest cell of a run, and it could land if
/// the next thing below it is mineral of `rest`, or the end of the word.
/// A foot above more of its own cluster never lands first.
///
/// ```text
/// cluster           1 0 1 0 0 0 0 0
/// rest              0 0 0 0 0 1 0 0
/// air               0 1 0 1 1 0 1 1
/// rest << 1 | 1     0 0 0 0 1 0 0 1    a carry starts on top of each obstacle
/// sum               0 1 1 0 0 1 0 0    and rises through the air until it meets something
/// result            0 0 1 0 0 0 0 0
/// ```
#[inline(always)]
pub fn exposed_feet(cluster: u64, rest: u64) -> u64 {
    (!(cluster | rest)).wrapping_add(rest << 1 | 1) & cluster
}

/// The positions of the ones, lowest first.
pub fn ones(mut bits: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = bits.trailing_zeros();
        bits &= bits.wrapping_sub(1);
        (lowest < 64).then_some(lowest)
    })
}

#[cfg(test)]
pub mod tests {
    use super::*;

    /// Every word that is a single run of ones.
    pub fn runs() -> impl Iterator<Item = u64> {
        (0..64).flat_map(|foot| (foot..64).map(move |top| !0 << foot & !0 >> (63 - top)))
    }

    #[test]
    fn the_diagrams_are_right() {
        assert_eq!(fill_up(0b0001_0000, 0b0111_1011), 0b0111_0000);
        assert_eq!(fill_down(0b1000_0000, 0b1111_1101), 0b1111_1100);
        assert_eq!(exposed_feet(0b1010_0000, 0b0000_0100), 0b0010_0000);
    }

    #[test]
    fn a_run_of_any_length_is_filled_from_any_of_its_cells() {
        for run in runs() {
            let open = run | !(run << 1 | run >> 1);
            assert!(ones(run).all(|seed| fill(1 << seed, open) == run), "{run:b}");
        }
    }
}
