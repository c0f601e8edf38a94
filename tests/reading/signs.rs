//! Signs inside a puzzle: a separator is space, and any other sign starts a comment or is an error.

use crate::several::entries;
use crate::{ANSWER, CLEAN, data, read, refused, same_as_clean};

/// Signs that are no separators.
const FOREIGN: [&str; 22] = [
    "//", "/*", "#", "--", "<-", "->", "=>", "←", "※", "…", "*", "%", "!", "?", "@", "~", "=", "-",
    ";;", "||", "(", "+",
];

/// Checks that `text` holds just the clean puzzle, with no surplus heights and no answer below it.
#[track_caller]
fn is_only_the_clean_puzzle(text: &str) {
    assert_eq!(read(text.as_bytes()).as_deref(), Ok(ANSWER), "{text}");
    let all = entries(text).expect(text);
    assert_eq!(all.len(), 1, "{text}");
    assert_eq!(all[0].puzzle.to_string(), CLEAN, "{text}");
    assert_eq!(all[0].trailer.surplus_heights, None, "{text}");
    assert!(all[0].trailer.answers.is_empty(), "{text}");
}

#[test]
fn the_saved_errors_name_their_sign() {
    for (file, message) in [
        (
            "comment-heights-played.in",
            "line 7, column 5: found `/`, expected a height from 1 to 4 (throw 3 of 4), so there \
             are too few heights",
        ),
        ("sign-in-row.in", "line 2, column 2: found `#`"),
        ("ellipsis-row.in", "line 2, column 1: found `…`"),
        ("swapped-hint.in", "line 2, column 2: found `?`"),
    ] {
        let error = read(&data(&format!("signs/{file}"))).unwrap_err();
        assert!(error.starts_with(message) && !error.contains("swapped"), "{file}: {error}");
    }
}

#[test]
fn the_saved_comments_and_notes_are_no_data() {
    let square = "4 4\nxxx.\n.xx.\n.x..\n.x..\n2\n4 3\n";
    let small = "3 3\nxxx\n.x.\n.x.\n1\n2\n";
    for (file, puzzle, answers) in [
        ("comment-number-invalid.in", square, 0),
        ("floor-label-is-n.in", square, 0),
        ("korean-full-stop.txt", small, 0),
        ("dots-below.txt", small, 0),
        ("dots-before-answer.txt", small, 1),
    ] {
        let all = entries(data(&format!("signs/{file}"))).expect(file);
        assert_eq!(all.len(), 1, "{file}");
        assert_eq!(all[0].puzzle.to_string(), puzzle, "{file}");
        assert_eq!(all[0].trailer.surplus_heights, None, "{file}");
        assert_eq!(all[0].trailer.answers.len(), answers, "{file}");
    }
}

#[test]
fn a_comment_may_follow_a_row_or_n_or_the_heights() {
    let lines: Vec<_> = CLEAN.lines().collect();
    for sign in FOREIGN {
        for remark in ["1", "2 1", "x", "xxx.", "....", "2번째 줄.", "\"3\" is the top", "1 4"] {
            for line in 1..lines.len() {
                // A round bracket between N and a number opens the list of heights.
                if sign == "(" && lines[line] == "2" {
                    continue;
                }
                let mut commented = lines.clone();
                let end = if sign == "/*" { " */" } else { "" };
                let with_comment = format!("{} {sign} {remark}{end}", lines[line]);
                commented[line] = &with_comment;
                is_only_the_clean_puzzle(&commented.join("\n"));
                is_only_the_clean_puzzle(&format!("> {}\r\n", commented.join("\r\n> ")));
            }
        }
    }
}

#[test]
fn heights_go_on_after_a_comment_in_words() {
    for heights in ["2 // first\n1 // second", "2 <- left\n1", "2 # 1번째\n1 # 2번째"] {
        is_only_the_clean_puzzle(&CLEAN.replace("2 1", heights));
    }
}

#[test]
fn a_comment_gives_no_heights() {
    for sign in FOREIGN {
        let message = format!("line 6, column 3: found `{}`", sign.chars().next().unwrap());
        for rest in ["1", "1\n1", "1번째", "one\nThe end", &format!("1\n{CLEAN}")] {
            refused(CLEAN.replace("2 1", &format!("2 {sign} {rest}")), &message);
        }
    }
    refused(CLEAN.replace("2\n2 1", "2 // 2 1"), "line 5, column 3: found `/`");
    refused(CLEAN.replace("2 1", "2 1번째"), "line 6, column 3: found `1번째`");
}

#[test]
fn a_sign_in_place_of_any_cell_is_blamed() {
    let cells = CLEAN.match_indices(['.', 'x']).map(|(at, _)| at);
    for (index, at) in cells.enumerate() {
        for sign in ['#', '*', '?', '@', '_', '■', '·', '…'] {
            let text = format!("{}{sign}{}", &CLEAN[..at], &CLEAN[at + 1..]);
            let place = format!("line {}, column {}", 2 + index / 4, 1 + index % 4);
            refused(text, &format!("{place}: found `{sign}`"));
        }
    }
}

#[test]
fn signs_must_open_every_line_or_none() {
    for (text, message) in [
        ("2 2\n#..\nxx\n1\n1", "line 2, column 1: found `#`"),
        ("2 2\n#..\n#xx\n1\n1", "line 2, column 1: found `#`"),
        ("2 2\n..\n# xx\n1\n1", "line 3, column 1: found `#`"),
        ("3 2\n..\n……\nxx\n1\n1", "line 3, column 1: found `…` (U+2026), expected row 2"),
        ("> 2 2\n> #..\n> xx\n> 1\n> 1", "line 2, column 3: found `#`"),
        ("> 3 2\n> ..\n> ……\n> xx\n> 1\n> 1", "line 3, column 3: found `…`"),
        ("# 2 2\n# ..\n# xx\n# 1\n# # 2\n# 1", "line 5, column 3: found `#`"),
    ] {
        let error = read(text.as_bytes()).unwrap_err();
        assert!(error.starts_with(message), "{text}\n{error}");
    }
}

#[test]
fn a_rule_among_the_rows_is_skipped() {
    same_as_clean(CLEAN.replace("4\n", "4\n-----\n"));
    same_as_clean("3 4\n|x|x|x|.|\n|-|-|-|-|\n|.|x|.|.|\n|.|x|.|x|\n2\n2 1\n");
}

#[test]
fn lone_separators_and_lists_separate() {
    for separator in [",", ";", "/", "|", " / ", "\", \"", "\" + \"", "][", "), ("] {
        let text = format!("({})", CLEAN.trim_end().replace([' ', '\n'], separator));
        same_as_clean(text);
    }
    for heights in ["2 [2, 1]", "2 (2, 1)", "2\n{2, 1}", "+2\n+2 +1"] {
        same_as_clean(CLEAN.replace("2\n2 1", heights));
    }
}

#[test]
fn r_and_c_are_called_swapped_only_if_that_would_help() {
    for text in
        ["4 2\nx.x.\nxxxx\nxxxx\nxxxx\n1\n1", "4 2\nx.x.\nxx\n1\n1", "4 2\nx.x.\nxxxx\n1\n4"]
    {
        let error = read(text.as_bytes()).unwrap_err();
        assert!(error.starts_with("line 2, column 1") && !error.contains("swapped"), "{error}");
    }
    let error = entries(format!("{CLEAN}3 2\nx.x\nxxx\n1\n2\n")).unwrap_err();
    assert!(error.to_string().ends_with("R and C may be swapped"), "{error}");
}

#[test]
fn dots_that_touch_prose_are_prose() {
    for note in [
        "반례입니다.",
        "왜 틀리죠?....",
        "....그런데",
        "(a hook).",
        "see [1].",
        "(2)....",
        "글쎄,....",
        "....?",
        "\"quoted\"....",
        "틀림 ㅠㅠ....",
        "ошибка.",
        "間違い....",
        "cases (1, 1).",
    ] {
        is_only_the_clean_puzzle(&format!("{note}\n{note}\n\n1\n{CLEAN}{note}\n{note}"));
        let all = entries(format!("{CLEAN}{note}\n{ANSWER}")).expect(note);
        assert_eq!(all[0].trailer.answers[0].1.to_string(), ANSWER, "{note}");
    }
}

#[test]
fn no_height_is_taken_from_a_block_comment() {
    for (open, close) in [("/*", "*/"), ("<!--", "-->")] {
        for (end, line) in [
            (format!("\n2\n2 {open} was:\n1 {close}\n"), 5),
            (format!("\n2 {open} was\n1 2\n{close}\n2 1\n"), 4),
            (format!(" {open} old\n1\n2\n{close}\n1\n1\n"), 3),
        ] {
            let error = read(format!("2 2\nxx\nxx{end}").as_bytes()).unwrap_err();
            assert!(error.starts_with(&format!("line {line}, ")), "{end}: {error}");
        }
        // A comment that is closed, that opens after the heights or that holds the whole puzzle.
        for text in [
            format!(
                "2 2\nxx\nxx {open} floor {close}\n2 {open} N {close}\n2 1 {open} was\n1 {close}"
            ),
            format!("int n; {open}\n2 2\nxx\nxx\n2\n2 1\n{close}"),
        ] {
            assert_eq!(read(text.as_bytes()).as_deref(), Ok("..\nxx\n"), "{text}");
        }
    }
}

#[test]
fn a_comment_after_the_header_is_named_as_the_cause() {
    for comment in ["# size", "// R C", "<- 행과 열"] {
        let error = read(format!("2 2 {comment}\nxx\nxx\n1\n1\n").as_bytes()).unwrap_err();
        assert!(error.ends_with("no comment may follow `R C`"), "{error}");
    }
}
