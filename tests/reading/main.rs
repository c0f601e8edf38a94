//! Input as people bring it: every form gives the clean answer, or an error that says why not.

mod notes;
mod pasted;
mod several;
mod signs;

use mineral::{Engine, Place, Warning, solve, solve_stream};
use std::io::{self, Read};

const CLEAN: &str = "3 4\nxxx.\n.x..\n.x.x\n2\n2 1\n";
const ANSWER: &str = "....\nxxx.\n.x..\n";

/// A stream that gives one byte for each read.
struct ByteByByte<'a>(&'a [u8]);

impl Read for ByteByByte<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(&mut buffer[..1])
    }
}

/// A stream on which every read fails.
struct Failing;

impl Read for Failing {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::Error::other("the disk is gone"))
    }
}

/// Solves `input` as text, as a stream and a byte at a time. All three must agree.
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

/// Checks that `input` gives the answer to [`CLEAN`], with no warning.
#[track_caller]
fn same_as_clean(input: impl AsRef<[u8]>) {
    assert_eq!(read(input.as_ref()).as_deref(), Ok(ANSWER));
    assert_eq!(solve_stream(input.as_ref(), Engine::Bitset).unwrap().warnings, []);
}

/// Checks that `input` gives an error that starts with `message`.
#[track_caller]
fn refused(input: impl AsRef<[u8]>, message: &str) {
    let error = read(input.as_ref()).unwrap_err();
    assert!(error.starts_with(message), "{error}");
}

/// Reads a file under `tests/data`.
fn data(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/data/{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Reads a file in `tests/data/saved`.
fn saved(name: &str) -> Vec<u8> {
    data(&format!("saved/{name}"))
}

#[test]
fn a_stray_byte_is_text_wherever_a_read_ends() {
    refused(b"-\n\xFF\n..", "line 3, column 1: found `..`");
}

#[test]
fn half_of_an_invisible_character_at_the_end_of_a_read_is_no_text() {
    let input = format!("{CLEAN}\u{200B}");
    for cut in CLEAN.len()..input.len() {
        let (first, second) = input.as_bytes().split_at(cut);
        assert_eq!(solve_stream(first.chain(second), Engine::Bitset).unwrap().warnings, []);
    }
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
fn a_header_on_two_lines_or_with_a_comma() {
    for header in ["3\n4", "3\r\n\r\n4", "3,4", "3, 4", "Sample 1\n3\n4", "Input: 3\n4", "1\n3\n4"]
    {
        same_as_clean(CLEAN.replace("3 4", header));
    }
    same_as_clean(format!("# 3\n# 4{}", CLEAN[3..].replace('\n', "\n# ")));
    assert_eq!(read(&saved("header-two-lines.txt")).as_deref(), Ok("...\nxxx\n.x.\n"));
}

#[test]
fn a_header_that_cannot_be_read_is_blamed_itself() {
    refused(saved("label-and-short-row.txt"), "line 2, column 3: found the end of the line");
    let titled = |header| format!("Sample\n{}", CLEAN.replace("3 4", header));
    for header in ["3x4", "３ ４", "3 x 4", "R 3 C 4", "3", "3.0 4.0"] {
        refused(titled(header), &format!("line 2, column 1: found `{header}`, expected `R C`"));
    }
    refused(titled("3 4 2"), "line 3, column 1: found 4 cells, expected row 1 of 4, with 2 cells");
    refused(titled("3 4 // R C"), "line 2, column 8: found `R`, expected row 1 of 3");
}

#[test]
fn swapped_sides_are_named() {
    let plain = ["4 2\nx.x.\nxxxx\n1\n1\n", "2 4\nx.\nx.\nx.\nxx\n0\n", "3 1\nx . x\n1\n1\n"];
    let quoted = format!("{:?}", "4 2\nx . x .\nx x x x\n1\n1\n");
    let inputs = plain.into_iter().chain([quoted.as_str()]).map(Vec::from);
    for input in inputs.chain([saved("swapped-spaced.txt")]) {
        assert!(read(&input).unwrap_err().ends_with("; R and C may be swapped"));
    }
    refused("4 2\nx .\nx .\nx x x x\n0\n", "line 4, column 1: found 4 cells, expected row 3");
}

#[test]
fn what_follows_too_few_heights_is_no_height() {
    let expected = "expected a height from 1 to 3 (throw 2 of 2)";
    refused(saved("missing-height.txt"), &format!("line 8, column 1: found `2)`, {expected}"));
    refused("[a] 3 1 x x x 2 2 2] b", &format!("line 1, column 19: found `2]`, {expected}"));
    for next in ["2 more cases\n", "2 2\n..\nxx\n1\n1\n"] {
        let message = format!("line 4, column 1: found a line with more on it, {expected}");
        refused(format!("3 1 x x x\n2 2\n\n{next}"), &message);
    }
    for (file, line) in [("height-from-prose.txt", 7), ("height-from-title.txt", 8)] {
        refused(saved(file), &format!("line {line}, column 1: found a line with more on it"));
    }
    for next in ["#2", "[2]", "2:", "2.", "-----\n2", "\n2 (hook)"] {
        for heights in ["1", "2\n2"] {
            assert!(read(format!("3 1 x x x\n{heights}\n{next}\n{CLEAN}").as_bytes()).is_err());
        }
    }
    same_as_clean(format!("({})", CLEAN.trim_end()));
}

#[test]
fn a_line_that_is_commented_out_gives_no_heights() {
    refused(
        CLEAN.replace("2\n", "# 1\n# 3\n2\n"),
        "line 5, column 1: found `#`, expected the number",
    );
    refused(CLEAN.replace("2\n", "2\n// 3 3\n"), "line 6, column 1: found `/`, expected a height");
}

#[test]
fn separators_are_space() {
    same_as_clean("[3][4]\n|x|x|x|.|\n., x, ., .\n.x.x;\n2;\n[2; 1]\n");
    same_as_clean("let s = `3 4\nxxx.\n.x..\n.x.x\n2\n2\n1`.split(' ');");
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
    refused("", "line 1, column 1: found the end of the input, expected `R C`");
    refused("xx\nxx\n2\n1 2\n", "line 1, column 1: found `xx`, expected `R C`");
    refused("Hello, world", "line 1, column 1: found `Hello`, expected `R C`");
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
        "line 3, column 3: found the end of the line, expected `.` or `x`: row 2 has 2 of its 3 cells",
    );
    refused(
        "2 3\r\nxxxx\r\nxxx\r\n1\r\n1",
        "line 2, column 1: found 4 cells, expected row 1 of 2, with 3 cells",
    );
    refused("2 3\nx x x x\nx x x\n1\n1", "line 2, column 1: found 4 cells");
    refused("2 3\nxxx x\nxxx\n0", "line 2, column 6: found the end of the line");
    refused("2 3\nx xx\nxxx\n1\n1", "line 2, column 2: found a space");
    refused("2 3\nxx x\nxxx\n1\n1", "line 2, column 3: found a space, expected `.` or `x`");
    refused("2 3\rxxx\r1\r1", "line 3, column 1: found `1`, expected row 2 of 2");
    refused(
        "1 3\nxxx\nxxx\n1\n1",
        "line 3, column 1: found `xxx`, expected the number of throws, after the last row of a 1x3",
    );
    refused("1 3\n\u{A0}x×x\n0", "line 2, column 3: found `×` (U+00D7), expected `.` or `x`");
    refused(b"1 3\nx\xFFx\n0", "line 2, column 2: found a byte that is not UTF-8 text");
}

#[test]
fn a_bad_cell_is_found_in_any_row() {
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
    let before_all = ["0", "9", " ", "\n", "a", "1 ", ","].map(|unit| ("", unit));
    let within = [
        ("3 3\n", "\n"),
        ("3 3", " "),
        ("3\n3\n", "\r\n"),
        ("# 3 3\n", "#\n"),
        ("# 3 3\n# xxx\n", "#\n"),
        ("\"3 3\\nxxx", "\\n"),
        ("3 3\nxxx\n", "\u{A0}"),
        ("3 3\nx ", "\t"),
        ("3 2\nxxx", " "),
        ("1 1 x\n", "\n"),
        ("1 1 x 2 1", ", "),
        ("1 1 x 1 1", " "),
        ("1 1 x //", " a"),
        ("1 1 x 1 #", " 1"),
    ];
    for (start, unit) in before_all.into_iter().chain(within) {
        // The text is far past the limits, so a reader that reaches its end would never stop.
        let text = start.to_owned() + &unit.repeat((2 << 20) / unit.len());
        let error = solve_stream(text.as_bytes().chain(Failing), Engine::Bitset).unwrap_err();
        let message = error.to_string();
        assert!(message.contains("the limit of") || unit == "1 ", "{start:?}: {error}");
        assert!(error.place().is_some());
        assert_eq!(solve(&text).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_stretch_of_white_space_may_be_a_mebibyte() {
    let padded = |bytes| CLEAN.replace("x\n2", &format!("x{}2", "\n".repeat(bytes)));
    same_as_clean(padded(1 << 20));
    refused(padded((1 << 20) + 1), "line 4, column 5: found more white space");
    // Cells and heights each start a new stretch.
    let spaced = format!("1 600000\n{}\n600000\n{}", ". ".repeat(600_000), "1,\n".repeat(600_000));
    assert_eq!(solve(&spaced).unwrap().len(), 600_001);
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
        assert_eq!(error.io().unwrap().to_string(), "the disk is gone");
        assert_eq!(error.place(), None);
    }
}
