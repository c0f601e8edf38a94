//! Characters and their places, from text in memory or from a stream.

use crate::{Error, Place};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::borrow::Cow;
use std::io::{self, Read};

/// A judge's whole input fits in the first buffer. It doubles while reads keep filling it.
const FIRST_BUFFER: usize = 1 << 14;
const USUAL_BUFFER: usize = 1 << 18;

pub struct Scanner<'a> {
    buffer: Cow<'a, [u8]>,
    at: usize,
    end: usize,
    /// Bytes that have left the buffer.
    dropped: u64,
    /// `None` once it has ended or failed.
    source: Option<Box<dyn Read + 'a>>,
    /// It makes the input seem to end, so it overrides any result.
    pub failure: Option<Error>,
    pub place: Place,
    /// Where the last CR ended: an LF right there ends no second line. Looking ahead for it
    /// instead would block on a pipe.
    after_cr: Option<u64>,
}

impl<'a> Scanner<'a> {
    pub fn from_text(text: &'a str) -> Scanner<'a> {
        Scanner {
            buffer: Cow::Borrowed(text.as_bytes()),
            at: 0,
            end: text.len(),
            dropped: 0,
            source: None,
            failure: None,
            place: Place { line: 1, column: 1 },
            after_cr: None,
        }
    }

    pub fn from_stream(source: impl Read + 'a) -> Scanner<'a> {
        // Only UTF-16 passes through the decoder's own buffer, so a small one starts sooner.
        let decoded = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .build_with_buffer(Box::new(source) as Box<dyn Read>, [0; 256])
            .expect("any buffer of four bytes will do");
        let buffer = Cow::Owned(vec![0; FIRST_BUFFER]);
        Scanner { buffer, source: Some(Box::new(decoded)), ..Scanner::from_text("") }
    }

    /// How many bytes have been passed.
    pub fn offset(&self) -> u64 {
        self.dropped + self.at as u64
    }

    /// What has been read and not yet passed. It waits until that is so many bytes, or the end.
    #[inline]
    pub fn window(&mut self, least: usize) -> &[u8] {
        while self.end - self.at < least && self.refill(least) {}
        &self.buffer[self.at..self.end]
    }

    /// Passes ASCII bytes of the window: whole lines that each end in LF, and then a part of one.
    pub fn pass(&mut self, lines: usize, pitch: usize, columns: usize) {
        self.at += lines * pitch + columns;
        if lines > 0 {
            self.place = Place { line: self.place.line + lines as u64, column: 1 };
        }
        self.place.column += columns as u64;
    }

    /// The next character. A byte that is not UTF-8 reads as U+FFFD.
    #[inline]
    pub fn peek(&mut self) -> Option<char> {
        self.peek_sized().map(|(c, _)| c)
    }

    /// Passes the next character if it is `wanted`.
    #[inline]
    pub fn next_if(&mut self, wanted: impl FnOnce(char) -> bool) -> Option<char> {
        let (c, bytes) = self.peek_sized().filter(|&(c, _)| wanted(c))?;
        match c {
            '\n' if self.after_cr == Some(self.offset()) => {}
            '\n' | '\r' => self.place = Place { line: self.place.line + 1, column: 1 },
            _ => self.place.column += u64::from(c != '\u{FEFF}'),
        }
        self.at += bytes;
        self.after_cr = (c == '\r').then_some(self.offset());
        Some(c)
    }

    /// Treats what has been read so far as all that there is, less a character that it cuts in two.
    pub fn stop_reading(&mut self) {
        self.source = None;
        self.end -= self.window(0).utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
    }

    #[cold]
    pub fn fail(&mut self, error: Error) {
        self.failure.get_or_insert(error);
        (self.source, self.end) = (None, self.at);
    }

    #[inline]
    fn peek_sized(&mut self) -> Option<(char, usize)> {
        match *self.window(1).first()? {
            byte @ ..0x80 => Some((char::from(byte), 1)),
            byte => Some(self.decode(byte.leading_ones().min(4) as usize)),
        }
    }

    fn decode(&mut self, bytes: usize) -> (char, usize) {
        let text = self.window(bytes).get(..bytes).and_then(|head| str::from_utf8(head).ok());
        let decoded = text.and_then(|text| text.chars().next());
        decoded.map_or((char::REPLACEMENT_CHARACTER, 1), |c| (c, bytes))
    }

    /// Reads once more, towards a window of `least` bytes, and returns whether that brought any.
    fn refill(&mut self, least: usize) -> bool {
        let Some(source) = &mut self.source else { return false };
        let buffer = self.buffer.to_mut();
        if self.end == buffer.len() {
            buffer.resize(USUAL_BUFFER.max(least).clamp(self.end, 2 * self.end), 0);
        }
        if self.at > 0 {
            buffer.copy_within(self.at..self.end, 0);
        }
        self.dropped += self.at as u64;
        (self.at, self.end) = (0, self.end - self.at);
        match source.read(&mut buffer[self.end..]) {
            Ok(0) => self.source = None,
            Ok(read) => self.end += read,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => self.fail(Error::unreadable(error)),
        }
        self.source.is_some()
    }
}
