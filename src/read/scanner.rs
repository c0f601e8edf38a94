//! Characters and their places, from text in memory or from a stream.

use crate::{Error, Place};
use std::borrow::Cow;
use std::io::{self, Read};

/// A judge's whole input fits in the first buffer. It doubles while reads keep filling it.
const FIRST_BUFFER: usize = 1 << 14;
const LARGEST_BUFFER: usize = 1 << 18;

pub struct Scanner<'a> {
    buffer: Cow<'a, [u8]>,
    at: usize,
    end: usize,
    /// Bytes that have left the buffer.
    dropped: u64,
    /// `None` once it has ended or failed.
    source: Option<Box<dyn Read + 'a>>,
    failure: Option<io::Error>,
    place: Place,
    /// Where the last CR ended: an LF right there ends no second line. Looking ahead for it
    /// instead would block on a pipe.
    after_cr: Option<u64>,
}

pub fn is_cell(c: char) -> bool {
    matches!(c, '.' | 'x' | 'X')
}

pub fn is_line_end(c: char) -> bool {
    c == '\n' || c == '\r'
}

/// White space within a line, the invisible kinds included.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() && !is_line_end(c)
        || matches!(c, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
}

pub fn is_space(c: char) -> bool {
    is_line_end(c) || is_blank(c)
}

impl<'a> Scanner<'a> {
    pub fn from_text(text: &'a str) -> Scanner<'a> {
        let (buffer, place) = (Cow::Borrowed(text.as_bytes()), Place { line: 1, column: 1 });
        let (source, failure, after_cr) = (None, None, None);
        Scanner { buffer, at: 0, end: text.len(), dropped: 0, source, failure, place, after_cr }
    }

    pub fn from_stream(source: Box<dyn Read + 'a>) -> Scanner<'a> {
        let buffer = Cow::Owned(vec![0; FIRST_BUFFER]);
        let mut scanner = Scanner { buffer, source: Some(source), ..Scanner::from_text("") };
        while scanner.end < 2 && scanner.refill() {}
        if let ([0xFF, 0xFE, ..] | [0xFE, 0xFF, ..], true) =
            (scanner.window(), scanner.source.is_some())
        {
            let head = io::Cursor::new(scanner.window().to_vec());
            scanner.end = 0;
            scanner.source = scanner.source.take().map(|rest| -> Box<dyn Read> {
                Box::new(encoding_rs_io::DecodeReaderBytes::new(head.chain(rest)))
            });
        }
        scanner
    }

    pub fn place(&self) -> Place {
        self.place
    }

    /// How many bytes have been passed.
    pub fn offset(&self) -> u64 {
        self.dropped + self.at as u64
    }

    /// What has been read and not yet passed.
    pub fn window(&self) -> &[u8] {
        &self.buffer[self.at..self.end]
    }

    /// Up to `most` bytes of the rest of the line. It waits for nothing beyond its end.
    pub fn line_ahead(&mut self, most: usize) -> &[u8] {
        loop {
            let ahead = self.window().iter().take(most);
            let length = ahead.take_while(|&&byte| !is_line_end(byte.into())).count();
            if length == most || length < self.window().len() || !self.refill() {
                return &self.window()[..length];
            }
        }
    }

    /// Passes ASCII bytes of the window that hold no line end.
    pub fn pass_cells(&mut self, bytes: usize) {
        self.at += bytes;
        self.place.column += bytes as u64;
    }

    /// Passes whole lines of the window that each end in LF.
    pub fn pass_lines(&mut self, lines: usize, bytes: usize) {
        self.at += bytes;
        self.place = Place { line: self.place.line + lines as u64, column: 1 };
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
        let second_half = c == '\n' && self.after_cr == Some(self.offset());
        self.at += bytes;
        if c == '\r' {
            self.after_cr = Some(self.offset());
        }
        if !is_line_end(c) {
            self.place.column += u64::from(c != '\u{FEFF}');
        } else if !second_half {
            self.place = Place { line: self.place.line + 1, column: 1 };
        }
        Some(c)
    }

    #[inline]
    pub fn skip(&mut self, wanted: impl Fn(char) -> bool) {
        while self.next_if(&wanted).is_some() {}
    }

    /// Treats what has been read so far as all that there is.
    pub fn stop_reading(&mut self) {
        self.source = None;
    }

    /// A failed source looks like the end of the input, so its error overrides any result.
    pub fn unless_failed<T>(&mut self, result: Result<T, Error>) -> Result<T, Error> {
        self.failure.take().map_or(result, |failure| Err(Error::unreadable(failure)))
    }

    #[inline]
    fn peek_sized(&mut self) -> Option<(char, usize)> {
        match self.window().first() {
            Some(&byte) if byte.is_ascii() => Some((char::from(byte), 1)),
            _ => self.decode(),
        }
    }

    fn decode(&mut self) -> Option<(char, usize)> {
        loop {
            let head = &self.window()[..self.window().len().min(4)];
            if let Some(c) =
                head.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next())
            {
                return Some((c, c.len_utf8()));
            }
            let invalid = std::str::from_utf8(head).is_err_and(|error| error.error_len().is_some());
            if invalid || !self.refill() {
                return (self.at < self.end).then_some((char::REPLACEMENT_CHARACTER, 1));
            }
        }
    }

    /// Reads once more, and returns whether that brought anything.
    fn refill(&mut self) -> bool {
        let Some(source) = &mut self.source else { return false };
        let buffer = self.buffer.to_mut();
        if self.end == buffer.len() && buffer.len() < LARGEST_BUFFER {
            buffer.resize(2 * buffer.len(), 0);
        }
        buffer.copy_within(self.at..self.end, 0);
        self.dropped += self.at as u64;
        (self.at, self.end) = (0, self.end - self.at);
        let read = loop {
            match source.read(&mut buffer[self.end..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result.map_err(|error| self.failure = Some(error)).unwrap_or(0),
            }
        };
        self.end += read;
        if read == 0 {
            self.source = None;
        }
        read > 0
    }
}
