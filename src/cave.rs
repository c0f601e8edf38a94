//! The cave: one bitset per column.

use crate::kernel::aligned::Aligned;
use crate::kernel::grid::Band;
use crate::kernel::text::Lines;
use crate::kernel::word::{TOP, ones};
use crate::kernel::{standing, vector};
use crate::{Col, Error, Row, Size};
use bitvec::{order::Lsb0, vec::BitVec, view::BitView};
use std::{fmt, io};

pub(crate) const MAX_SIDE: usize = 1_000_000;
pub(crate) const MAX_CELLS: usize = 1 << 30;

/// A grid of minerals. It prints as the puzzle draws it, top row first, and parses from that.
///
/// Each column is a bitset with its lowest row at bit 0. The columns share one
/// [`BitSlice`](bitvec::slice::BitSlice), their words interleaved, and [`Game`](crate::Game) plays on
/// those words.
///
/// ```
/// use mineral::{Cave, Col, Row, Size};
///
/// let stairs = Cave::from_fn(Size { rows: 2, cols: 3 }, |row, col| row.0 < col.0)?;
/// assert_eq!(stairs.to_string(), "..x\n.xx\n");
/// assert!(stairs.get(Row(0), Col(1)));
/// assert!(stairs.column(Col(2)).words().eq([0b11]));
/// # Ok::<(), mineral::Error>(())
/// ```
#[derive(Clone)]
pub struct Cave {
    size: Size,
    /// Laid out as `kernel::grid` says. Walls and rows above the cave are zero, and the floor is there.
    words: Aligned,
}

/// One column of a [`Cave`], as a bitset with its lowest row at bit 0.
#[derive(Clone, Copy, Debug)]
pub struct Column<'a> {
    cave: &'a Cave,
    col: Col,
}

/// The row and the column of a cell.
pub type Cell = (Row, Col);

impl Size {
    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).rev().flat_map(move |y| (0..self.cols).map(move |x| (Row(y), Col(x))))
    }

    pub(crate) fn check_limits(self) -> Result<(), Error> {
        let Size { rows, cols } = self;
        if ![rows, cols].iter().all(|side| (1..=MAX_SIDE).contains(side)) {
            Err(Error::refused(format!("a cave has 1 to {MAX_SIDE} rows and columns, not {self}")))
        } else if rows * cols > MAX_CELLS {
            Err(Error::refused(format!("{self} is past the limit of {MAX_CELLS} (2^30) cells")))
        } else {
            Ok(())
        }
    }
}

impl Row {
    /// The row at a height as the input writes it: 1 is the floor, and 0 is none.
    ///
    /// ```
    /// # use mineral::Row;
    /// assert_eq!([0, 1, 5].map(Row::from_height), [None, Some(Row(0)), Some(Row(4))]);
    /// ```
    pub fn from_height(height: usize) -> Option<Row> {
        height.checked_sub(1).map(Row)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}

impl Cave {
    /// A cave with mineral wherever `is_mineral` says. It is asked row by row from the floor up,
    /// and from left to right.
    ///
    /// # Errors
    /// If a side is 0 or over 1,000,000, or there are over 2^30 cells.
    pub fn from_fn(
        size: Size,
        mut is_mineral: impl FnMut(Row, Col) -> bool,
    ) -> Result<Cave, Error> {
        size.check_limits()?;
        let mut words = size.bare_floor();
        for row in (0..size.rows).map(Row) {
            for (col, word) in words[size.inside(row.band())].iter_mut().enumerate() {
                *word |= row.bit() * u64::from(is_mineral(row, Col(col)));
            }
        }
        Ok(Cave { size, words })
    }

    /// How high and wide it is.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether the cell holds mineral. Outside the cave, none does.
    pub fn get(&self, row: Row, col: Col) -> bool {
        self.bit_index(row, col).is_some_and(|index| self.words.view_bits::<Lsb0>()[index])
    }

    /// Fills or empties a cell.
    ///
    /// # Panics
    /// If the cell is outside the cave.
    pub fn set(&mut self, row: Row, col: Col, mineral: bool) {
        match self.bit_index(row, col) {
            Some(index) => self.words.view_bits_mut::<Lsb0>().set(index, mineral),
            None => panic!("{row:?}, {col:?} is outside a cave of {}", self.size),
        }
    }

    /// How many cells hold mineral.
    pub fn minerals(&self) -> usize {
        self.words.view_bits::<Lsb0>().count_ones() - self.size.cols
    }

    /// A column as a bitset.
    ///
    /// # Panics
    /// If the column is outside the cave.
    pub fn column(&self, col: Col) -> Column<'_> {
        assert!(col.0 < self.size.cols, "{col:?} is outside a cave of {}", self.size);
        Column { cave: self, col }
    }

    /// Writes what [`Display`](fmt::Display) shows, holding no more than 64 rows of text.
    pub fn write_to(&self, mut out: impl io::Write) -> io::Result<()> {
        let mut text = vec![b'\n'; self.size.rows.min(64) * (self.size.cols + 1)];
        for band in self.size.bands().rev() {
            let length = self.draw_band(band, &mut text);
            out.write_all(&text[..length])?;
        }
        Ok(())
    }

    pub(crate) fn to_text(&self) -> String {
        let (mut text, mut length) = (vec![b'\n'; self.size.rows * (self.size.cols + 1)], 0);
        for band in self.size.bands().rev() {
            length += self.draw_band(band, &mut text[length..]);
        }
        String::from_utf8(text).expect("a drawing is ASCII")
    }

    /// Draws over a text of line ends, and returns how many bytes the band takes.
    fn draw_band(&self, band: Band, text: &mut [u8]) -> usize {
        let lines = Lines { count: self.size.rows_in(band), pitch: self.size.cols + 1 };
        vector::unpack(&self.words()[self.size.inside(band)], lines, text);
        lines.count * lines.pitch
    }

    /// The cave less every cluster that does not stand on the floor.
    ///
    /// ```
    /// let cave: mineral::Cave = ".x\nx.".parse()?;
    /// assert_eq!(cave.without_floating().to_string(), "..\nx.\n");
    /// # Ok::<(), mineral::Error>(())
    /// ```
    #[must_use]
    pub fn without_floating(&self) -> Cave {
        Cave { size: self.size, words: standing::ground(self.size, self.words()) }
    }

    pub(crate) fn bare(size: Size) -> Cave {
        Cave { size, words: size.bare_floor() }
    }

    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    fn bit_index(&self, row: Row, col: Col) -> Option<usize> {
        let inside = row.0 < self.size.rows && col.0 < self.size.cols;
        inside.then(|| self.size.at(row.band(), col.slot()).0 * 64 + row.0 % 64)
    }
}

/// Makes a cave from its text, top row first, up to 64 rows at a time.
pub(crate) struct CaveBuilder {
    size: Size,
    /// The bands from the sky down.
    words: Aligned,
    next: Band,
}

impl CaveBuilder {
    pub fn new(size: Size) -> CaveBuilder {
        CaveBuilder { size, words: Aligned::default(), next: size.sky().below() }
    }

    /// How many rows `append` takes next, unless it has had them all.
    pub fn rows_wanted(&self) -> Option<usize> {
        (self.next > Band(0)).then(|| self.size.rows_in(self.next))
    }

    /// Takes the lines if every cell is `.` or `x`, and says whether it did.
    pub fn append(&mut self, text: &[u8], lines: Lines) -> Result<bool, Error> {
        let (size, place) = (self.size, Band(self.size.sky().0 - self.next.0));
        // Up to the band after this one. Room follows the text, never what a header claims.
        let len = (place.0 + 2) * size.stride();
        let no_room = |_| Error::refused(format!("a cave of {size} does not fit in the memory"));
        self.words.grow(len, size.words().min(2 * len + text.len() / 64)).map_err(no_room)?;
        let clean = vector::pack(text, lines, &mut self.words[size.inside(place)]);
        self.next.0 -= usize::from(clean);
        Ok(clean)
    }

    pub fn finish(self) -> Cave {
        let CaveBuilder { size, mut words, .. } = self;
        words[size.inside(size.sky())].fill(TOP);
        let mut bands = words.chunks_exact_mut(size.stride());
        while let (Some(upper), Some(lower)) = (bands.next(), bands.next_back()) {
            upper.swap_with_slice(lower);
        }
        Cave { size, words }
    }
}

impl PartialEq for Cave {
    fn eq(&self, other: &Cave) -> bool {
        self.size == other.size && self.words() == other.words()
    }
}

impl Eq for Cave {}

impl fmt::Display for Cave {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.to_text())
    }
}

impl fmt::Debug for Cave {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Cave {}\n{self}", self.size)
    }
}

impl<'a> Column<'a> {
    /// Its words, lowest first. Bit `i` of word `b` is row `64 * b + i`.
    pub fn words(self) -> impl Iterator<Item = u64> + 'a {
        let (size, words) = (self.cave.size, self.cave.words());
        size.bands().map(move |band| words[size.at(band, self.col.slot())])
    }

    /// The rows that hold mineral, lowest first.
    pub fn minerals(self) -> impl Iterator<Item = Row> + 'a {
        let bands = self.cave.size.bands().zip(self.words());
        bands.flat_map(|(band, word)| ones(word).map(move |bit| band.row(bit)))
    }

    /// A copy in one piece, with a bit for each row.
    pub fn to_bitvec(self) -> BitVec<u64, Lsb0> {
        let mut bits = BitVec::from_vec(self.words().collect());
        bits.truncate(self.cave.size.rows);
        bits
    }
}
