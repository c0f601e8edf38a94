//! Lets a test or a benchmark turn each shortcut on or off, and see how often it was of use.

#![allow(missing_docs)]

use std::cell::RefCell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shortcut {
    QuickProof,
    Merge,
    Block,
    Skyline,
    Top,
    Frame,
    Level,
    Sink,
    Corridor,
}

/// A bit for each shortcut. One that is forced is tried wherever it can be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Switches {
    pub off: u16,
    pub forced: u16,
}

thread_local! {
    /// By shortcut. Only games in which one is forced are counted.
    pub static USES: RefCell<[u64; 9]> = const { RefCell::new([0; 9]) };
}

impl Switches {
    /// Whether the shortcut is forced or off, if it is either.
    pub(super) fn setting(self, shortcut: Shortcut) -> Option<bool> {
        let bit = 1 << shortcut as u16;
        ((self.off | self.forced) & bit != 0).then_some(self.off & bit == 0)
    }

    #[inline(always)]
    pub(super) fn admit(self, shortcut: Shortcut) -> bool {
        self.off & 1 << shortcut as u16 == 0 && (self.forced == 0 || count(shortcut))
    }
}

#[cold]
fn count(shortcut: Shortcut) -> bool {
    USES.with_borrow_mut(|uses| uses[shortcut as usize] += 1);
    true
}
