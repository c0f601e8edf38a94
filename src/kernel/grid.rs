//! Where each cell lives.
//!
//! A column is a bitset with the floor at bit 0. Word `b` of every column is stored side by
//! side as *band* `b`, so a step sideways is a step to the next word. An empty wall word at both
//! ends of a band stops whatever moves sideways.
//!
//! ```text
//!           wall   col 0  col 1  wall
//! band 1   [  4  ][  5  ][  6  ][  7  ]   rows 64..128      the index of each word
//! band 0   [  0  ][  1  ][  2  ][  3  ]   rows  0..64
//! slot        0      1      2      3
//! ```

/// A row, counted from 0 on the floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Row(pub usize);

/// A column, counted from 0 on the left.
#[cfg(not(submission))]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Col(pub usize);

/// The size of a cave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    /// How many cells high.
    pub rows: usize,
    /// How many cells wide.
    pub cols: usize,
}

/// The side from which a stick is thrown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The first throw, the third, and so on.
    Left,
    /// The second throw, the fourth, and so on.
    Right,
}

/// A word's place within its band: its column, plus one for the wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot(pub usize);

/// Sixty-four rows: one word of every column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Band(pub usize);

/// Some cells of one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Patch {
    pub band: Band,
    pub slot: Slot,
    pub bits: u64,
}

/// One of the two ways along a band. It is as wide as an index, to which it is added.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(isize)]
pub enum Heading {
    West = -1,
    East = 1,
}

impl Row {
    /// The row as the input writes it: 1 on the floor.
    #[cfg(not(submission))]
    pub fn height(self) -> usize {
        self.0 + 1
    }

    pub(crate) fn band(self) -> Band {
        Band(self.0 / 64)
    }

    pub(crate) fn bit(self) -> u64 {
        1 << (self.0 % 64)
    }
}

#[cfg(not(submission))]
impl Col {
    pub(crate) fn slot(self) -> Slot {
        Slot(self.0 + 1)
    }
}

impl Side {
    pub(crate) fn of_turn(turn: usize) -> Side {
        [Side::Left, Side::Right][turn % 2]
    }
}

impl Slot {
    #[cfg(not(submission))]
    pub fn col(self) -> Col {
        Col(self.0 - 1)
    }

    pub fn step(self, heading: Heading) -> Slot {
        Slot(heading.after(self.0))
    }
}

impl Band {
    pub fn row(self, bit: u32) -> Row {
        Row(self.0 * 64 + bit as usize)
    }

    /// The band's rows from `row` upward, which may be all or none.
    #[inline(always)]
    pub fn rows_from(self, row: u32) -> u64 {
        u64::MAX.checked_shl(row.saturating_sub(self.0 as u32 * 64)).unwrap_or(0)
    }
}

impl Patch {
    pub fn cell(row: Row, slot: Slot) -> Patch {
        Patch { band: row.band(), slot, bits: row.bit() }
    }

    pub fn lowest(self) -> Row {
        self.band.row(self.bits.trailing_zeros())
    }
}

impl Heading {
    /// The next index this way.
    pub fn after(self, at: usize) -> usize {
        self.after_few(at, 1)
    }

    pub fn after_few(self, at: usize, count: usize) -> usize {
        at.wrapping_add((self as isize * count as isize) as usize)
    }

    /// The next `count` indices this way. If they would pass 0, no slice has them.
    pub fn next_few(self, at: usize, count: usize) -> std::ops::Range<usize> {
        match self {
            Heading::West => at.wrapping_sub(count)..at,
            Heading::East => at + 1..at + 1 + count,
        }
    }

    pub fn reversed(self) -> Heading {
        match self {
            Heading::West => Heading::East,
            Heading::East => Heading::West,
        }
    }
}

impl Size {
    pub(crate) fn bands(self) -> usize {
        (self.rows + 63) / 64
    }

    /// How many of the band's 64 rows are inside the cave.
    pub(crate) fn rows_in(self, band: Band) -> usize {
        (self.rows - band.0 * 64).min(64)
    }

    /// Words in a band, walls included. The right wall is thickened to end on a whole quad.
    pub(crate) fn stride(self) -> usize {
        (self.cols + 2 + 3) & !3
    }

    pub(crate) fn words(self) -> usize {
        self.bands() * self.stride()
    }

    pub(crate) fn index(self, band: Band, slot: Slot) -> usize {
        band.0 * self.stride() + slot.0
    }

    /// The indices of the band's words, walls left out.
    pub(crate) fn inside(self, band: Band) -> std::ops::Range<usize> {
        self.index(band, Slot(1))..self.index(band, Slot(self.cols + 1))
    }

    /// Whether `words` has any cell of the patch.
    pub(crate) fn touches(self, words: &[u64], patch: Patch) -> bool {
        words[self.index(patch.band, patch.slot)] & patch.bits != 0
    }
}
