//! The lowest layer of the reader: it gives the characters of a text, and their lines and columns.
//!
//! The text is either in memory, or a stream that is read into a buffer as it is needed. The
//! *window* is the part of the buffer that has been read from the stream but not yet consumed.

use crate::{Error, Place};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::borrow::Cow;
use std::io::{self, Read};

/// The bytes in a stream's buffer at first. A judge's whole input fits in it.
const FIRST_BUFFER: usize = 1 << 14;
/// The buffer doubles while reads keep filling it, up to this size, or further for a larger window.
const USUAL_BUFFER: usize = 1 << 18;
const BYTE_ORDER_MARK: char = '\u{FEFF}';

pub struct Scanner<'a> {
    buffer: Cow<'a, [u8]>,
    /// The window is `buffer[start..end]`.
    start: usize,
    end: usize,
    /// How many bytes of the text came before the start of the buffer.
    dropped: u64,
    /// The stream, until it ends or fails.
    source: Option<Box<dyn Read + 'a>>,
    /// An error that stopped the scanning. The text then seems to end early, so the caller must
    /// report this error in place of whatever it made of the text.
    pub failure: Option<Error>,
    /// The place of the next character.
    pub place: Place,
    /// The offset just after the last CR. An LF at this offset completes a CRLF, and starts no
    /// further line. Looking ahead from the CR instead would block on a pipe.
    after_cr: Option<u64>,
}

impl<'a> Scanner<'a> {
    pub fn from_text(text: &'a str) -> Scanner<'a> {
        Scanner {
            buffer: Cow::Borrowed(text.as_bytes()),
            start: 0,
            end: text.len(),
            dropped: 0,
            source: None,
            failure: None,
            place: Place { line: 1, column: 1 },
            after_cr: None,
        }
    }

    /// Scans a stream of UTF-8, or of UTF-16 with a byte order mark.
    pub fn from_stream(source: impl Read + 'a) -> Scanner<'a> {
        // Only UTF-16 goes through the decoder's own buffer, and a small one is quicker to set up.
        let decoded = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .build_with_buffer(Box::new(source) as Box<dyn Read>, [0; 256])
            .expect("any buffer of four bytes will do");
        let buffer = Cow::Owned(vec![0; FIRST_BUFFER]);
        Scanner { buffer, source: Some(Box::new(decoded)), ..Scanner::from_text("") }
    }

    /// How many bytes have been consumed.
    pub fn offset(&self) -> u64 {
        self.dropped + self.start as u64
    }

    /// Gives the window, after reading on until it holds `least` bytes or the text has ended.
    #[inline]
    pub fn window(&mut self, least: usize) -> &[u8] {
        while self.end - self.start < least && self.refill(least) {}
        &self.buffer[self.start..self.end]
    }

    /// Consumes `count` bytes of the window, which must be ASCII and hold no line end.
    pub fn skip_columns(&mut self, count: usize) {
        self.start += count;
        self.place.column += count as u64;
    }

    /// Consumes `count` whole lines of the window. Each has `pitch` bytes, of which the last is LF.
    pub fn skip_lines(&mut self, count: usize, pitch: usize) {
        self.start += count * pitch;
        if count > 0 {
            self.place = Place { line: self.place.line + count as u64, column: 1 };
        }
    }

    /// Gives the next character without consuming it. A byte that is not UTF-8 reads as U+FFFD.
    #[inline]
    pub fn peek(&mut self) -> Option<char> {
        self.peek_with_length().map(|(c, _)| c)
    }

    /// Gives the byte after the next one.
    pub fn second_byte(&mut self) -> Option<u8> {
        self.window(2).get(1).copied()
    }

    /// Consumes the next character, if there is one.
    #[inline]
    pub fn advance(&mut self) {
        let Some((c, length)) = self.peek_with_length() else { return };
        match c {
            '\n' if self.after_cr == Some(self.offset()) => {}
            '\n' | '\r' => self.place = Place { line: self.place.line + 1, column: 1 },
            BYTE_ORDER_MARK => {}
            _ => self.place.column += 1,
        }
        self.start += length;
        if c == '\r' {
            self.after_cr = Some(self.offset());
        }
    }

    /// Makes the text end with the window, so that nothing waits for the stream any more. If the
    /// last read cut a character in two, its first part is dropped.
    pub fn stop_reading(&mut self) {
        self.source = None;
        let last_chunk = self.window(0).utf8_chunks().last();
        self.end -= last_chunk.map_or(0, |chunk| chunk.invalid().len());
    }

    /// Records `error` as the failure, unless there already is one, and makes the text end here.
    #[cold]
    pub fn fail(&mut self, error: Error) {
        self.failure.get_or_insert(error);
        self.source = None;
        self.end = self.start;
    }

    /// Gives the next character and its length in bytes.
    #[inline]
    fn peek_with_length(&mut self) -> Option<(char, usize)> {
        let first = *self.window(1).first()?;
        if first.is_ascii() {
            return Some((char::from(first), 1));
        }
        // In UTF-8, a character's first byte has one leading 1 for each of its bytes.
        Some(self.decode(first.leading_ones().min(4) as usize))
    }

    /// Decodes the next `length` bytes as one character. If they are not one, the first byte alone
    /// stands for U+FFFD.
    #[cold]
    fn decode(&mut self, length: usize) -> (char, usize) {
        let bytes = self.window(length).get(..length).unwrap_or_default();
        match str::from_utf8(bytes).unwrap_or_default().chars().next() {
            Some(c) => (c, length),
            None => (char::REPLACEMENT_CHARACTER, 1),
        }
    }

    /// Reads once from the stream, to bring the window nearer to `least` bytes. Returns whether the
    /// stream may have more.
    #[cold]
    fn refill(&mut self, least: usize) -> bool {
        let Some(source) = &mut self.source else { return false };
        let buffer = self.buffer.to_mut();
        if self.end == buffer.len() {
            let wanted = USUAL_BUFFER.max(least);
            buffer.resize(wanted.clamp(self.end, 2 * self.end), 0);
        }
        if self.start > 0 {
            buffer.copy_within(self.start..self.end, 0);
            self.dropped += self.start as u64;
            self.end -= self.start;
            self.start = 0;
        }
        match source.read(&mut buffer[self.end..]) {
            Ok(0) => self.source = None,
            Ok(read) => self.end += read,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => self.fail(Error::unreadable(error)),
        }
        self.source.is_some()
    }
}
