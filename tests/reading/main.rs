//! Input as people bring it: every form gives the clean answer, or an error that says why not.

mod pasted;

use mineral::{Engine, Place, Warning, solve, solve_stream};
use std::io::{self, Read};

const CLEAN: &str = "3 4\nxxx.\n.x..\n.x.x\n2\n2 1\n";
const ANSWER: &str = "....\nxxx.\n.x..\n";

struct ByteByByte<'a>(&'a [u8]);

impl Read for ByteByByte<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

struct Failing;

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("the disk is gone"))
    }
}

/// Reads it as text, as a stream and a byte at a time, which must all agree.
fn read(input: &[u8]) -> Result<String, String> {
    let streamed = |source: &mut dyn Read| match solve_stream(source, Engine::Bitset) {
        Ok(solution) => Ok(solution.cave.to_string()),
        Err(error) => Err(error.to_string()),
    };
    let result = streamed(&mut { input });
    assert_eq!(streamed(&mut ByteByByte(input)), result);
    if let Ok(text) = str::from_utf8(input) {
        assert_eq!(solve(text).map_err(|error| error.to_string()), result);
    }
    result
}

#[track_caller]
fn same_as_clean(input: impl AsRef<[u8]>) {
    assert_eq!(read(input.as_ref()).as_deref(), Ok(ANSWER));
    assert_eq!(solve_stream(input.as_ref(), Engine::Bitset).unwrap().warnings, []);
}

#[track_caller]
fn refused(input: impl AsRef<[u8]>, message: &str) {
    let error = read(input.as_ref()).unwrap_err();
    assert!(error.starts_with(message), "{error}");
}

#[test]
fn line_ends_and_encodings() {
    same_as_clean(CLEAN.replace('\n', "\r\n"));
    same_as_clean(CLEAN.replace('\n', "\r"));
    same_as_clean(format!("\u{FEFF}{CLEAN}"));
    same_as_clean(CLEAN.trim_end());
    same_as_clean(format!("{CLEAN}\x1A"));
    same_as_clean(format!("{}\x1A", CLEAN.trim_end()));
    let powershell = format!("\u{FEFF}예제\r\n{}", CLEAN.replace('\n', "\r\n"));
    same_as_clean(powershell.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    same_as_clean(powershell.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<_>>());
}

#[test]
fn spaces_and_blank_lines() {
    for space in [" ", "\t", "\u{A0}", "\u{200B}", "\u{3000}", "\n", " \r\n\n"] {
        same_as_clean(format!("{space}{}", CLEAN.replace('\n', &format!("{space}\n{space}"))));
    }
}

#[test]
fn capitals_and_spaced_cells() {
    same_as_clean(CLEAN.replace('x', "X"));
    same_as_clean("3 4\nx x x .\n.\tX  .\u{A0}. \n.x.x\n2\n2 1\n");
}

#[test]
fn heights_in_any_arrangement() {
    for throws in ["2\n2\n1\n", "2 2 1\n", "2\n2,1\n", "2\n2, 1,\n", "2\n02\n\n+1"] {
        same_as_clean(CLEAN.replace("2\n2 1\n", throws));
    }
    same_as_clean(CLEAN.replace('\n', " "));
    same_as_clean("3 4 x x x . . x . . . x . x 2 2 1");
}

#[test]
fn titles_and_code_fences() {
    for title in
        ["예제 입력 1", "2933번: 미네랄", "Sample input", "2933", "1 case", "...", "# 1\n\n## 2"]
    {
        same_as_clean(format!("{title}\n{CLEAN}"));
    }
    same_as_clean(format!("```text\n{CLEAN}```\n"));
    // A Korean title saved in the Windows code page.
    same_as_clean([b"\xBF\xB9\xC1\xA6 1\n", CLEAN.as_bytes()].concat());
}

#[test]
fn surplus_text_is_ignored_with_a_warning() {
    for (rest, line, column) in [(" 3\n", 6, 5), ("\n3\n", 7, 1), ("\n```\n\n 예제 출력 1\n", 9, 2)]
    {
        let input = format!("{}{rest}", CLEAN.trim_end());
        assert_eq!(read(input.as_bytes()).as_deref(), Ok(ANSWER));
        let warnings = solve_stream(input.as_bytes(), Engine::Bitset).unwrap().warnings;
        assert!(
            matches!(warnings[..], [Warning::Surplus { place, .. }] if place == Place { line, column })
        );
    }
}

#[test]
fn a_bad_header_is_named() {
    refused(
        "",
        "line 1, column 1: found the end of the input, expected a line that starts with `R C`",
    );
    refused(
        "xx\nxx\n2\n1 2\n",
        "line 1, column 1: found `xx`, expected a line that starts with `R C`",
    );
    refused(
        "1\n1\nx\n1\n1\n",
        "line 3, column 1: found `x`, expected a line that starts with `R C`",
    );
    refused(
        b"\x7FELF\x02\0\x1B",
        "line 1, column 1: found `\\u{7f}ELF\\u{2}\\0\\u{1b}`, expected a line",
    );
    refused("0 3\n", "line 1, column 1: found `0`, expected the number of rows, from 1");
    refused("3 -1\n", "line 1, column 3: found `-1`, expected the number of columns, from 1");
    refused(
        format!("{} 1\n", "9".repeat(40)),
        "line 1, column 1: found `999999999999999999999999…`, expected the number of rows",
    );
}

#[test]
fn a_bad_row_is_named() {
    refused(
        "2 3\nxxx\nxx\n1\n1",
        "line 3, column 3: found the end of the line, expected `.` or `x` (cell 3 of 3 in row 2)",
    );
    refused(
        "2 3\r\nxxxx\r\nxxx\r\n1\r\n1",
        "line 2, column 4: found `x`, expected the end of row 1, which has 3 cells",
    );
    refused(
        "2 3\nx x x x\nx x x\n1\n1",
        "line 2, column 7: found another cell, expected the end of row 1",
    );
    refused("2 3\nx xx\nxxx\n1\n1", "line 2, column 4: found `x`, expected a space");
    refused("2 3\nxx x\nxxx\n1\n1", "line 2, column 3: found a space, expected `.` or `x`");
    refused("2 3\rxxx\r1\r1", "line 3, column 1: found `1`, expected row 2 of 2");
    refused(
        "1 3\nxxx\nxxx\n1\n1",
        "line 3, column 1: found `xxx`, expected the number of throws, after 1 rows",
    );
    refused("1 3\n\u{A0}x×x\n0", "line 2, column 3: found `×` (U+00D7), expected `.` or `x`");
    refused(b"1 3\nx\xFFx\n0", "line 2, column 2: found a byte that is not UTF-8 text");
}

#[test]
fn a_bad_cell_is_found_in_any_band() {
    for bad_row in [1, 2, 3, 66, 67, 130] {
        let row =
            |number| if number == bad_row { "x".repeat(39) + "o\n" } else { "x".repeat(40) + "\n" };
        let input = format!("130 40\n{}0\n", (1..=130).map(row).collect::<String>());
        refused(
            input,
            &format!(
                "line {}, column 40: found `o`, expected `.` or `x` (cell 40 of 40 in row {bad_row})",
                bad_row + 1
            ),
        );
    }
}

#[test]
fn a_bad_height_is_named() {
    refused(
        "2 1\nx\nx\n",
        "line 4, column 1: found the end of the input, expected the number of throws",
    );
    refused(
        "2 1\nx\nx\n3\n1 2\n",
        "line 6, column 1: found the end of the input, expected a height from 1 to 2 (throw 3 of 3)",
    );
    for height in ["0", "3", "-1", "1.5", "1x", "18446744073709551617"] {
        refused(
            format!("2 1\nx\nx\n2\n1 {height}\n"),
            &format!("line 5, column 3: found `{height}`, expected a height from 1 to 2"),
        );
    }
}

#[test]
fn each_limit_is_named() {
    refused(
        "1000001 1\n",
        "line 1, column 1: found `1000001`, expected the number of rows, from 1 to the limit of 1000000",
    );
    refused(
        "32768 32769\n",
        "line 1, column 1: found a cave of 32768x32769, expected no more than the limit of 1073741824",
    );
    refused(
        "1 1 x 100000001",
        "line 1, column 7: found `100000001`, expected the number of throws, from 0 to the limit of 100000000",
    );
    same_as_clean(format!("{}\n{CLEAN}", "#".repeat(65_535)));
    refused(
        format!("{}\n{CLEAN}", "#".repeat(65_536)),
        "line 2, column 1: found more text above `R C` than the limit of 64 KiB",
    );
}

#[test]
fn endless_input_is_refused() {
    for byte in [0, b'0', b'9', b' ', b'\n', b'x'] {
        let error = solve_stream(io::repeat(byte), Engine::Bitset).unwrap_err();
        assert!(error.to_string().contains("the limit of"), "{error}");
    }
}

#[test]
fn throws_go_on_from_one_batch_to_the_next() {
    let input = format!("1 9000\n{}\n8193\n{}", "x".repeat(9000), "1 ".repeat(8193));
    assert_eq!(
        read(input.as_bytes()),
        Ok(format!("{}{}{}\n", ".".repeat(4097), "x".repeat(807), ".".repeat(4096)))
    );
}

#[test]
fn nothing_is_read_past_the_line_with_the_last_height() {
    for input in [CLEAN.into(), CLEAN.replace('\n', "\r"), format!("{} 3", CLEAN.trim_end())] {
        let solution = solve_stream(ByteByByte(input.as_bytes()).chain(Failing), Engine::Bitset);
        assert_eq!(solution.unwrap().cave.to_string(), ANSWER);
    }
}

#[test]
fn a_source_that_fails_gives_no_answer() {
    for length in 0..CLEAN.len() {
        let error =
            solve_stream(CLEAN.as_bytes()[..length].chain(Failing), Engine::Bitset).unwrap_err();
        assert_eq!(
            (error.io().unwrap().to_string().as_str(), error.place()),
            ("the disk is gone", None)
        );
    }
}
