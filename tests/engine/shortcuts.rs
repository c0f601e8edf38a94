//! The ways in which the tests set the kernel's switches.

use mineral::switches::Shortcut::{self, *};
use mineral::switches::{Switches, USES};

pub const ALL: [Shortcut; 9] =
    [QuickProof, Merge, Block, Skyline, Top, Frame, Level, Sink, Corridor];

const fn bit(shortcut: Shortcut) -> u16 {
    1 << shortcut as u16
}

pub const TUNED: Switches = Switches { off: 0, forced: 0 };
/// Nothing but plain floods.
pub const PLAIN: Switches = Switches { off: u16::MAX, forced: 0 };

/// Forces a shortcut and what it is part of, and turns off what would get there first.
pub const fn forcing(shortcut: Shortcut) -> Switches {
    let (within, off) = match shortcut {
        QuickProof | Block => (0, 0),
        Merge => (0, bit(QuickProof)),
        Skyline => (0, bit(Block) | bit(Top) | bit(Level) | bit(Sink)),
        Top | Level | Sink => (bit(Skyline), bit(Block)),
        Frame => (bit(Skyline), bit(Block) | bit(Top)),
        Corridor => (0, bit(Block) | bit(Skyline)),
    };
    Switches { off, forced: bit(shortcut) | within }
}

/// As shipped, with no shortcut, with all forced, and with each way to the loose cluster forced.
pub const VARIED: &[Switches] =
    &[TUNED, PLAIN, Switches { off: 0, forced: u16::MAX }, forcing(Skyline), forcing(Frame)];

/// Runs `work`, and returns how often it took the shortcut.
pub fn uses(shortcut: Shortcut, work: impl FnOnce()) -> usize {
    let count = || USES.with_borrow(|uses| uses[shortcut as usize]);
    let before = count();
    work();
    (count() - before) as usize
}
