//! Finds the first mineral in a row without walking the whole row.
//!
//! Above a wide band stands a tree of summaries. Each is a word with a one for every row that
//! *may* have mineral in the 128 words under it. A search that comes back empty clears that
//! row's bit, and a landing sets the summaries above it to all ones again.
//!
//! ```text
//! summaries    0           1           1          one row's bits, four words to a summary
//! words     0 0 0 0     0 0 0 0     0 1 1 0
//!           skipped     cleared       ^ hit
//! ```

use super::grid::{Band, Row, Side, Size, Slot};

const FAN_OUT: usize = 128;

/// The summaries at one height of the tree, band after band.
#[derive(Clone)]
struct Level {
    width: usize,
    words: Vec<u64>,
}

#[derive(Clone)]
pub struct RowSearch {
    size: Size,
    /// From the leaves up. A narrow cave has none.
    levels: Vec<Level>,
}

impl RowSearch {
    pub fn new(size: Size) -> RowSearch {
        let (mut levels, mut width) = (vec![], size.stride());
        while width > FAN_OUT {
            width = (width + FAN_OUT - 1) / FAN_OUT;
            levels.push(Level { width, words: vec![!0; width * size.bands()] });
        }
        RowSearch { size, levels }
    }

    #[inline(always)]
    pub fn first_mineral(&mut self, cave: &[u64], row: Row, side: Side) -> Option<Slot> {
        if row.0 >= self.size.rows {
            return None;
        }
        let words = &cave[self.size.index(row.band(), Slot(0))..][..self.size.stride()];
        if self.levels.is_empty() {
            scan(words, row, side).map(Slot)
        } else {
            descend(&mut self.levels, words, 0, row, side).map(Slot)
        }
    }

    /// Notes that `count` words of the band, from `first` on, may have gained mineral.
    #[inline(always)]
    pub fn refill(&mut self, band: Band, first: Slot, count: usize) {
        let mut under = first.0..first.0 + count;
        for level in &mut self.levels {
            under = under.start / FAN_OUT..(under.end + FAN_OUT - 1) / FAN_OUT;
            level.words[band.0 * level.width..][under.clone()].fill(!0);
        }
    }
}

/// Searches under the `group`th run of `FAN_OUT` words on the top level of `tree`.
fn descend(tree: &mut [Level], words: &[u64], group: usize, row: Row, by: Side) -> Option<usize> {
    let within = |width: usize| group * FAN_OUT..width.min((group + 1) * FAN_OUT);
    let (level, lower) = match tree.split_last_mut() {
        Some(split) => split,
        None => return scan(&words[within(words.len())], row, by).map(|at| group * FAN_OUT + at),
    };
    let summaries = &mut level.words[row.band().0 * level.width..][within(level.width)];
    loop {
        let at = scan(summaries, row, by)?;
        match descend(lower, words, group * FAN_OUT + at, row, by) {
            None => summaries[at] &= !row.bit(),
            hit => return hit,
        }
    }
}

/// The word nearest to `side` that has the row's bit. Eight words are passed in one test.
#[inline(always)]
fn scan(words: &[u64], row: Row, side: Side) -> Option<usize> {
    let hit = |word: &u64| word & row.bit() != 0;
    let clear = |eight: &&[u64]| !hit(&eight.iter().fold(0, |any, word| any | word));
    match side {
        Side::Left => {
            let passed = 8 * words.chunks_exact(8).take_while(clear).count();
            words[passed..].iter().position(hit).map(|at| passed + at)
        }
        Side::Right => {
            let passed = 8 * words.rchunks_exact(8).take_while(clear).count();
            words[..words.len() - passed].iter().rposition(hit)
        }
    }
}
