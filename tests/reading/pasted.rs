//! Puzzles as they are copied from comments, quotes, string literals and blogs.

use crate::{CLEAN, read, refused, same_as_clean, saved};

#[test]
fn titles_that_start_with_numbers() {
    for title in [
        "2933 18500",
        "2024 1 5",
        "2933 7\nMineral",
        "2024 03 15",
        "2024-03-15 10:30",
        "1 2 (an example)",
        "20240315 1",
        "3 4\nExample",
        "Problems 2933 18500\nx is mineral",
        "BOJ 2933 18500\n...",
        "test 1 2\nex",
        "2933 18500\nX-mas test",
        "x is mineral\n. is empty",
        "- 'x': mineral\n- '.': air",
        "100 x 100",
        "int xx = 0;\nx++;",
        "1\n2\n...",
        "..........",
    ] {
        same_as_clean(format!("{title}\n{CLEAN}"));
        same_as_clean(format!("{title}\r\n\r\n{CLEAN}"));
    }
    for file in ["title-of-numbers.txt", "title-over-a-name.txt"] {
        assert_eq!(read(&saved(file)).as_deref(), Ok("...\nxxx\n.x.\n"));
    }
}

#[test]
fn comments_and_quoted_replies() {
    for margin in [
        "# ", "#", "// ", "/// ", "//! ", "    * ", "> ", "> > ", ">>", "-- ", "--", "; ", "% ",
        "\t// ", "│ ", "> # ",
    ] {
        let lines = |end: &str| {
            CLEAN.lines().map(|line| format!("{margin}{line}{end}")).collect::<String>()
        };
        same_as_clean(format!("{margin}반례 1\n{}", lines("\n")));
        same_as_clean(lines(&format!("\r\n{}\r\n", margin.trim_end())));
    }
    let starred = CLEAN.trim_end().replace('\n', "\n * ");
    same_as_clean(format!("/**\n * Input\n * {starred}\n */\n"));
    same_as_clean(format!("/* {starred} */"));
    same_as_clean(format!("// Input: {}", CLEAN.replace('\n', "\n// ")));
}

#[test]
fn labels_and_quotes_that_touch_the_puzzle() {
    for (before, after) in [
        ("Input: ", ""),
        ("Input:", ""),
        ("입력", ""),
        ("예제 입력 1 ", ""),
        ("Case #2: ", ""),
        ("Case #2 ", ""),
        ("```", "```"),
        ("~~~", "~~~"),
        ("const input = `", "`.split(\"\\n\");\n"),
        ("data = \"\"\"", "\"\"\".strip()"),
        ("'''\n", "\n'''"),
        ("let s = r#\"", "\"#;"),
        ("R\"(", ")\";"),
        ("/*", "*/"),
        ("<pre>", "</pre>"),
        ("“", "”"),
    ] {
        same_as_clean(format!("{before}{}{after}", CLEAN.trim_end()));
    }
}

#[test]
fn string_literals() {
    same_as_clean(format!("solve({CLEAN:?});"));
    same_as_clean(format!("{:?}", CLEAN.replace('\n', "\r\n")));
    same_as_clean(format!("{:?}", CLEAN.lines().collect::<Vec<_>>()));
    same_as_clean(format!("{:#?}", CLEAN.lines().collect::<Vec<_>>()));
    same_as_clean(format!("String s = \"{}\";", CLEAN.replace('\n', "\\n\" +\n    \"")));
    same_as_clean(format!("let s = \"\\\n{}\";", CLEAN.replace('\n', "\\n\\\n    ")));
}

#[test]
fn an_error_points_at_its_cause() {
    refused("# 2 2\n# xx\n# xo\n# 1\n# 1", "line 3, column 4: found `o`");
    refused("-- 2 1\n-- x\n-- x\n-- 1\n-- -1", "line 5, column 4: found `-1`");
    refused(
        "2933 18500\n2 2\n##\n##\n2\n1 2\n",
        "line 3, column 1: found `#`, expected row 1 of 2",
    );
    refused("2 2\n01\n11\n2\n1 2\n", "line 2, column 1: found `01`, expected row 1 of 2");
    refused("2 2\n##\n#x\n1\n1\n", "line 2, column 1: found `#`, expected row 1 of 2");
    refused(
        format!("999 99\n{}", ("#".repeat(99) + "\n").repeat(999)),
        "line 2, column 1: found `#`",
    );
    refused("2024 03 15\nSample\n\nxx\nxx\n1\n1\n", "line 4, column 1: found `xx`, expected `R C`");
}

#[test]
fn a_nul_suggests_utf16() {
    refused(saved("utf16-without-bom.txt"), "line 1, column 2: found a NUL byte");
    for title in ["", "예제\r\n"] {
        for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let input: Vec<_> = format!("{title}{CLEAN}").encode_utf16().flat_map(bytes).collect();
            assert!(read(&input).unwrap_err().contains("if the file is UTF-16"));
        }
    }
}

#[test]
fn a_cave_parses_from_its_rows_alone() {
    let parsed = |text: &str| {
        text.parse::<mineral::Cave>()
            .map(|cave| cave.to_string())
            .map_err(|error| error.to_string())
    };
    assert_eq!(parsed("\n  x.X\r\n\n  x x .").as_deref(), Ok("x.x\nxx.\n"));
    for (text, message) in [
        ("", "line 1, column 1: found the end of the input"),
        ("xx\nx\n", "line 2, column 2: found the end of the line"),
        ("1 1\nx\n", "line 1, column 1: found `1`"),
        ("xx\nxx xx", "line 2, column 4: found `xx`, expected one row to a line"),
    ] {
        assert!(parsed(text).unwrap_err().starts_with(message), "{:?}", parsed(text));
    }
}

/// Each puzzle in `tests/data/pasted` has the answer in `answer.out`.
#[test]
fn the_saved_samples() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/pasted");
    let answer = std::fs::read_to_string(folder.join("answer.out")).unwrap();
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let results: Vec<_> = paths
        .filter(|path| !path.ends_with("answer.out"))
        .map(|path| read(&std::fs::read(path).unwrap()))
        .collect();
    assert_eq!(results, vec![Ok(answer); 8]);
}

#[test]
fn a_quote_that_closes_nothing_does_not_make_prose_a_height() {
    for prose in ["2 \"second\"", "2's the next sample"] {
        refused(format!("2 2\nxx\nxx\n2\n1\n{prose}"), "line 6, column 1: found a line with more");
    }
}

#[test]
fn a_first_row_with_a_letter_too_many_is_blamed() {
    refused("2 3\n.x.o\n.x.\n1\n2\n", "line 2, column 1: found `.x.o`, expected row 1 of 2");
}
