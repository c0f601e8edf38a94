//! Turns each of the kernel's forms of a falling cluster into a [`Fall`].

use crate::kernel::avalanche::{Fallen, Run};
use crate::kernel::block::Block;
use crate::kernel::grid::{Band, Patch, Slot};
use crate::kernel::player::Witness;
use crate::kernel::region::Region;
use crate::kernel::traced::Traced;
use crate::{Fall, Row};
use std::ops::Range;

/// `None` if nobody is asking.
pub struct FallLog(pub Option<Vec<Fall>>);

impl FallLog {
    #[inline(always)]
    fn add(&mut self, distance: usize, patches: impl FnOnce() -> Vec<Patch>) {
        if let Some(falls) = &mut self.0 {
            falls.push(Fall::new(patches(), distance));
        }
    }
}

impl Witness for FallLog {
    #[inline(always)]
    fn block(&mut self, cave: &[u64], block: &Block) {
        let bands = block.rows.start.band().0..block.size.bands();
        let bits = |band, slot| cave[block.size.index(band, slot)] & block.rows_in(band);
        self.add(1, || gather(bands, block.slots.clone(), bits));
    }

    #[inline(always)]
    fn traced(&mut self, cave: &[u64], cluster: &Traced, distance: usize) {
        let bits = |band: Band, slot: Slot| {
            let rows = band.rows_from(cluster.cuts[slot.0]) & !band.rows_from(cluster.top);
            cluster.unframed(cave, cluster.size.index(band, slot)) & rows
        };
        self.add(distance, || gather(cluster.bands(), cluster.slots.range(), bits));
    }

    #[inline(always)]
    fn lifted(&mut self, cluster: &Region, distance: usize) {
        self.add(distance, || cluster.patches().collect());
    }

    fn avalanche(&mut self, (runs, starts, distances): &Fallen) {
        let patch = |run: &Run| Patch {
            band: Row(run.foot as usize).band(),
            slot: Slot(run.slot as usize),
            bits: u64::MAX >> (64 - run.length) << (run.foot % 64),
        };
        for (bounds, &distance) in starts.windows(2).zip(distances) {
            self.add(distance as usize, || runs[bounds[0]..bounds[1]].iter().map(patch).collect());
        }
    }
}

/// A cluster is connected, so it ends at the first band that it skips.
#[inline(never)]
fn gather(
    bands: Range<usize>,
    slots: Range<usize>,
    bits: impl Fn(Band, Slot) -> u64,
) -> Vec<Patch> {
    let mut patches = vec![];
    for band in bands.map(Band) {
        let before = patches.len();
        let words =
            slots.clone().map(Slot).map(|slot| Patch { band, slot, bits: bits(band, slot) });
        patches.extend(words.filter(|patch| patch.bits != 0));
        if patches.len() == before {
            break;
        }
    }
    patches
}
