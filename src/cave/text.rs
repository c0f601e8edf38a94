//! A cave to and from its text: one line of `.` and `x` for each row, top row first.
//!
//! The kernel converts one *band* at a time, which is up to 64 rows. Bands are numbered upward,
//! from the floor (band 0) to the empty sky, so the text has them in reverse order.

use crate::kernel::aligned::Aligned;
use crate::kernel::grid::Band;
use crate::kernel::text::Lines;
use crate::kernel::vector;
use crate::kernel::word::TOP;
use crate::{Cave, Error, Size};
use std::{fmt, io};

impl Cave {
    /// Writes what [`Display`](fmt::Display) shows, holding no more than 64 rows of text.
    pub fn write_to(&self, mut out: impl io::Write) -> io::Result<()> {
        self.write_bands(|text| out.write_all(text))
    }

    /// As `to_string`, but drawn in place, with no copying.
    pub(crate) fn to_text(&self) -> String {
        let mut text = self.blank_lines(self.size.rows);
        let mut drawn = 0;
        for band in self.size.bands().rev() {
            drawn += self.draw_band(band, &mut text[drawn..]);
        }
        String::from_utf8(text).expect("a drawing is ASCII")
    }

    /// Hands the text of each band to `write`, top band first.
    fn write_bands<E>(&self, mut write: impl FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
        let mut text = self.blank_lines(self.size.rows.min(64));
        for band in self.size.bands().rev() {
            let length = self.draw_band(band, &mut text);
            write(&text[..length])?;
        }
        Ok(())
    }

    /// Room for this many lines. Every byte is a line end, so that only the cells need drawing.
    fn blank_lines(&self, count: usize) -> Vec<u8> {
        vec![b'\n'; count * (self.size.cols + 1)]
    }

    /// Draws the band's cells at the start of some blank lines, and returns how many bytes that is.
    fn draw_band(&self, band: Band, text: &mut [u8]) -> usize {
        let lines = Lines { count: self.size.rows_in(band), pitch: self.size.cols + 1 };
        vector::unpack(&self.words()[self.size.inside(band)], lines, text);
        lines.count * lines.pitch
    }
}

impl fmt::Display for Cave {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.write_bands(|text| f.write_str(str::from_utf8(text).expect("a drawing is ASCII")))
    }
}

/// Makes a cave from its text, a band at a time.
///
/// Memory is taken only as the text arrives, so a header that claims a huge cave costs nothing.
/// For that, the bands are stored upside down as they come, and turned over at the end.
pub(crate) struct CaveBuilder {
    size: Size,
    /// The sky, the bands that have been read from the top down, and one empty band.
    words: Aligned,
    /// The band of the cave whose text comes next.
    next: Band,
}

impl CaveBuilder {
    pub fn new(size: Size) -> CaveBuilder {
        CaveBuilder { size, words: Aligned::default(), next: size.sky().below() }
    }

    /// How many rows `append` takes next, or `None` once it has had them all.
    pub fn rows_wanted(&self) -> Option<usize> {
        (self.next > Band(0)).then(|| self.size.rows_in(self.next))
    }

    /// Takes the lines as the next band if every cell is `.` or `x`, and says whether it did.
    pub fn append(&mut self, text: &[u8], lines: Lines) -> Result<bool, Error> {
        let size = self.size;
        let stored_as = Band(size.sky().0 - self.next.0);
        // The words reach one band further than this one. After the last, that band is the floor.
        let len = (stored_as.0 + 2) * size.stride();
        // Room doubles, and takes in as many cells as the text that is already at hand could hold.
        let room = size.words().min(2 * len + text.len() / 64);
        if self.words.grow(len, room).is_err() {
            return Err(Error::refused(format!("a cave of {size} does not fit in the memory")));
        }
        let is_clean = vector::pack(text, lines, &mut self.words[size.inside(stored_as)]);
        if is_clean {
            self.next = self.next.below();
        }
        Ok(is_clean)
    }

    /// The cave, once `append` has had every row.
    pub fn finish(self) -> Cave {
        let CaveBuilder { size, mut words, .. } = self;
        // The words are still upside down, so the floor is in the sky's place.
        words[size.inside(size.sky())].fill(TOP);
        let mut bands = words.chunks_exact_mut(size.stride());
        while let (Some(upper), Some(lower)) = (bands.next(), bands.next_back()) {
            upper.swap_with_slice(lower);
        }
        Cave::from_words(size, words)
    }
}
