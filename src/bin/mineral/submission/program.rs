// Mineral (acmicpc.net 2933 and 18500). Printed by `mineral bundle`. MIT licence. Rust 1.63+.
//
// Each column of the cave is a bitset with the floor at bit 0, so one u64 holds 64 rows.
// Everything stood before a throw, so only mineral next to the broken cell can have come loose.
// Its neighbours form up to three branches, and with just one, nothing falls. Otherwise two
// branches are flood-filled in turns, a whole word at a step: if they meet, or both reach the
// floor, they stay; if one is filled completely without reaching the floor, it is the loose
// cluster. A large cluster is mostly found sooner, by drawing a border around it through air.
// It falls by the least gap under any of its cells, which is a count of leading zeros, and
// moving it is a shift. `main` reads and prints; start reading the rest at `Player::throw`.

//! Reads a puzzle from standard input and prints the final cave.

use kernel::grid::{Band, Row, Size};
use kernel::hot::Hot;
use kernel::player::Player;
use kernel::text::{self, Lines};
use std::io::{self, Read, Write};

fn main() -> io::Result<()> {
    let mut text = Vec::with_capacity(1 << 14);
    io::stdin().read_to_end(&mut text)?;
    let mut input = Input { text, at: 0 };
    let size = Size { rows: input.number()?, cols: input.number()? };
    if size.rows == 0 || size.cols == 0 {
        return Err(expected("at least one row and one column"));
    }
    let length = input.gather_rows(size)?;
    let throws = (0..input.number()?).map(|_| match input.number()? {
        height if (1..=size.rows).contains(&height) => Ok(Row(height - 1)),
        _ => Err(expected("a height within the cave")),
    });
    let throws = throws.collect::<io::Result<Vec<Row>>>()?;

    let pitch = size.cols + 1;
    let bands = (0..size.bands()).map(Band).map(|band| {
        let count = size.rows_in(band);
        (size.inside(band), Lines { count, pitch }, (size.rows - band.row(0).0 - count) * pitch)
    });
    let (mut text, mut cave) = (input.text, vec![0; size.words()]);
    for (words, lines, start) in bands.clone() {
        if !text::pack(&text[start..], lines, &mut cave[words]) {
            return Err(expected("rows of `.` and `x`"));
        }
    }
    let mut player = Player::new(Hot {}, size, &cave);
    for row in throws {
        player.throw(&mut cave, row);
    }
    for (words, lines, start) in bands {
        text::unpack(&cave[words], lines, &mut text[start..]);
    }
    io::stdout().write_all(&text[..length])
}

struct Input {
    text: Vec<u8>,
    at: usize,
}

impl Input {
    fn pass(&mut self, wanted: impl Fn(&u8) -> bool) -> &[u8] {
        let start = self.at;
        self.at += self.text[start..].iter().take_while(|byte| wanted(byte)).count();
        &self.text[start..self.at]
    }

    fn number(&mut self) -> io::Result<usize> {
        self.pass(|&byte| byte <= b' ');
        let digits = std::str::from_utf8(self.pass(u8::is_ascii_digit)).unwrap_or("");
        digits.parse().map_err(|_| expected("a number"))
    }

    /// Moves the rows to the front of the text, one to a line, where the answer is later drawn
    /// over them. Returns their length in bytes.
    fn gather_rows(&mut self, size: Size) -> io::Result<usize> {
        for row in 0..size.rows {
            self.pass(|&byte| byte <= b' ');
            let (end, to) = (self.at.saturating_add(size.cols), row * (size.cols + 1));
            if !matches!(self.text.get(end), Some(0..=b' ')) {
                return Err(expected("R rows of C cells"));
            }
            self.text.copy_within(self.at..end, to);
            self.text[to + size.cols] = b'\n';
            self.at = end;
        }
        Ok(size.rows * (size.cols + 1))
    }
}

fn expected(what: &str) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, format!("expected {what}"))
}
