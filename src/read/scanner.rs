//! Characters and their places, from text in memory or from a stream.

use crate::{Error, Place};
use encoding_rs_io::DecodeReaderBytesBuilder;
use std::borrow::Cow;
use std::io::{self, Read};

/// A judge's whole input fits in the first buffer. It doubles while reads keep filling it.
const FIRST_BUFFER: usize = 1 << 14;
const LARGEST_BUFFER: usize = 1 << 18;
/// The most bytes from one cell or height to the next, so that endless white space ends.
const MAX_STRETCH: u64 = 1 << 20;

pub struct Scanner<'a> {
    buffer: Cow<'a, [u8]>,
    at: usize,
    end: usize,
    /// Bytes that have left the buffer.
    dropped: u64,
    /// `None` once it has ended or failed.
    source: Option<Box<dyn Read + 'a>>,
    failure: Option<Error>,
    place: Place,
    /// The offset and the place just after the last cell or height.
    stretch: (u64, Place),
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
        let place = Place { line: 1, column: 1 };
        Scanner {
            buffer: Cow::Borrowed(text.as_bytes()),
            at: 0,
            end: text.len(),
            dropped: 0,
            source: None,
            failure: None,
            place,
            stretch: (0, place),
            after_cr: None,
        }
    }

    pub fn from_stream(source: Box<dyn Read + 'a>) -> Scanner<'a> {
        // Only UTF-16 passes through the decoder's own buffer, so a small one starts sooner.
        let decoded = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .build_with_buffer(source, [0; 256])
            .expect("any buffer of four bytes will do");
        let buffer = Cow::Owned(vec![0; FIRST_BUFFER]);
        Scanner { buffer, source: Some(Box::new(decoded)), ..Scanner::from_text("") }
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

    /// Passes ASCII bytes of the window that are part of the puzzle, and hold no line end.
    pub fn pass_cells(&mut self, bytes: usize) {
        self.at += bytes;
        self.place.column += bytes as u64;
        self.start_stretch();
    }

    /// Passes whole lines of the window that each end in LF.
    pub fn pass_lines(&mut self, lines: usize, bytes: usize) {
        self.at += bytes;
        if lines > 0 {
            self.place = Place { line: self.place.line + lines as u64, column: 1 };
        }
    }

    /// Notes that what has just been passed is part of the puzzle.
    pub fn start_stretch(&mut self) {
        self.stretch = (self.offset(), self.place);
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

    /// Treats what has been read so far as all that there is, less a character that it cuts in two.
    pub fn stop_reading(&mut self) {
        self.source = None;
        self.end -= self.window().utf8_chunks().last().map_or(0, |chunk| chunk.invalid().len());
    }

    /// A failed source or too long a stretch looks like the end of the input, so its error
    /// overrides any result.
    pub fn unless_failed<T>(&mut self, result: Result<T, Error>) -> Result<T, Error> {
        self.failure.take().map_or(result, Err)
    }

    #[cold]
    fn refuse_stretch(&mut self) {
        let found = "more white space or other text in one stretch than the limit of 1 MiB";
        let error = Error::malformed(self.stretch.1, found, "a row, a number or the end");
        self.failure.get_or_insert(error);
        (self.source, self.end) = (None, self.at);
    }

    #[inline]
    fn peek_sized(&mut self) -> Option<(char, usize)> {
        if self.offset() - self.stretch.0 > MAX_STRETCH {
            self.refuse_stretch();
        }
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
                Err(error) => {
                    self.failure = Some(Error::unreadable(error));
                    break 0;
                }
                Ok(read) => break read,
            }
        };
        self.end += read;
        if read == 0 {
            self.source = None;
        }
        read > 0
    }
}
