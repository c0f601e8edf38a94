//! The one reader of puzzles, for text in memory and for streams alike.
//!
//! Clean rows and heights are taken straight from the buffer. Anything else goes a character at
//! a time, which is also where every error is found.

mod header;
mod heights;
mod rows;
mod scanner;
mod word;

use crate::kernel::vector::Isa;
use crate::{Cave, Error, Row, Size, Warning};
use scanner::Scanner;
use std::io;

pub const MAX_THROWS: usize = 100_000_000;

pub struct Reader<'a> {
    scanner: Scanner<'a>,
    streaming: bool,
}

impl<'a> Reader<'a> {
    pub fn from_text(text: &'a str) -> Reader<'a> {
        Reader { scanner: Scanner::from_text(text), streaming: false }
    }

    pub fn from_stream(source: impl io::Read + 'a) -> Reader<'a> {
        Reader { scanner: Scanner::from_stream(Box::new(source)), streaming: true }
    }

    pub fn isa(&self, size: Size) -> Isa {
        if self.streaming { size.worthwhile_isa() } else { Isa::detect() }
    }

    /// Reads `R C` and the rows.
    pub fn cave(&mut self) -> Result<Cave, Error> {
        let cave = header::read(&mut self.scanner).and_then(|size| {
            let isa = self.isa(size);
            rows::read(&mut self.scanner, size, isa)
        });
        self.scanner.unless_failed(cave)
    }

    /// Reads N and the heights, and hands them over in batches.
    pub fn throws(
        &mut self,
        size: Size,
        mut take: impl FnMut(&[Row]),
    ) -> Result<Option<Warning>, Error> {
        let surplus = heights::read(&mut self.scanner, size, &mut take);
        self.scanner.unless_failed(surplus)
    }
}
