//! Reads the files in a folder of tests that hold no valid puzzle: answers, notes and broken
//! inputs.

use super::blame;
use super::header::{self, Found, Search};
use super::lexer::{Lexer, MAX_STRETCH};
use super::scanner::Scanner;
use super::token::{Kind, Token};
use super::trailer::starts_with_heights;
use crate::Size;
use std::collections::VecDeque;
use std::io;

/// What a text that is no valid puzzle looks like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Likeness {
    /// The text has rows, and numbers above or below them where a puzzle has its header or heights.
    Puzzle,
    /// The text has rows, but no such numbers.
    Rows,
    /// The text has no rows.
    Prose,
}

impl Likeness {
    /// Reads `source` up to its end, or up to the first byte that shows it to be no text.
    pub fn of(source: impl io::Read) -> Likeness {
        let mut lexer = Lexer::new(Scanner::from_stream(source));
        // The size of the last row that was seen, which helps to tell the next one from prose.
        let mut last_row: Option<Size> = None;
        loop {
            let Search { skipped, found } = header::search(&mut lexer, last_row, MAX_STRETCH);
            let has_heights = last_row.is_some()
                && starts_with_heights(&skipped)
                && skipped.get(1).is_some_and(Token::is_number);
            if has_heights || blame::check_for_other_signs(&skipped).is_err() {
                return Likeness::Puzzle;
            }
            match found {
                Found::Header => return Likeness::Puzzle,
                Found::Rows => {
                    let row = lexer.next();
                    if blame::intended_header(&skipped, &row).is_some() {
                        return Likeness::Puzzle;
                    }
                    last_row = Some(Size { rows: 1, cols: row.text.len() });
                }
                Found::End | Found::TooMuchText(_) => {
                    return if last_row.is_some() { Likeness::Rows } else { Likeness::Prose };
                }
            }
        }
    }
}

/// Gives the rows of an answer file one by one, and skips the labels and notes round them.
pub struct AnswerReader<'a> {
    lexer: Lexer<'a>,
    /// The rows still to be given of an answer that is written as one line of spaced cells.
    waiting: VecDeque<Vec<u8>>,
    /// At least one row has been read.
    has_begun: bool,
}

impl<'a> AnswerReader<'a> {
    /// Starts to read an answer file.
    pub fn new(source: impl io::Read + 'a) -> AnswerReader<'a> {
        let lexer = Lexer::new(Scanner::from_stream(source));
        AnswerReader { lexer, waiting: VecDeque::new(), has_begun: false }
    }

    /// Gives the cells of the next row in lower case, however many they are. `size` is the size
    /// that the answer should have, which helps to tell rows from prose.
    pub fn next_row(&mut self, size: Size) -> Option<Vec<u8>> {
        if let Some(row) = self.waiting.pop_front() {
            return Some(row);
        }
        let token = self.next_cells(size)?;
        self.has_begun = true;
        let cells = token.text.to_ascii_lowercase().into_bytes();
        if token.kind == Kind::SpacedCells && cells.len() == size.rows * size.cols {
            self.waiting.extend(cells.chunks(size.cols).map(Vec::from));
            return self.waiting.pop_front();
        }
        Some(cells)
    }

    /// Skips to the next token that is a row, and consumes it.
    fn next_cells(&mut self, size: Size) -> Option<Token> {
        let lexer = &mut self.lexer;
        if self.has_begun {
            // After a closing quote or tag, the line may go on to another string of rows.
            if !lexer.peek(0).gap.has_quote {
                lexer.skip_comment();
            }
            // Right after a row, cells of the same width are a row even if a comment follows them.
            if size.cols > 1 && lexer.peek(0).cells() == Some(size.cols) {
                return Some(lexer.next());
            }
        }
        match header::search(lexer, Some(size), MAX_STRETCH).found {
            Found::Rows => {}
            Found::Header => {
                // The answer has its size, `R C`, above it.
                lexer.next();
                lexer.next();
            }
            Found::End | Found::TooMuchText(_) => return None,
        }
        Some(lexer.next())
    }
}
