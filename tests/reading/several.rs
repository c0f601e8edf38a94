//! Texts with more than one puzzle, or with answers.

use crate::{ANSWER, CLEAN, Failing, read, refused, saved};
use mineral::internals::read::{AnswerReader, Entry, Likeness, read_all};
use mineral::{Engine, Error, Size, Warning, solve_stream};
use std::io::Read;

const SECOND: &str = "2 2\n..\nxx\n1\n1\n";

/// Every puzzle in a text, or the first error.
pub fn entries(text: impl AsRef<[u8]>) -> Result<Vec<Entry>, Error> {
    read_all(text.as_ref()).collect()
}

/// The line that the warning gives for the next puzzle.
fn next_puzzle(text: &[u8]) -> Option<u64> {
    match solve_stream(text, Engine::Bitset).unwrap().warnings[..] {
        [Warning::Surplus { next_puzzle, .. }] => next_puzzle.map(|place| place.line),
        ref other => panic!("{other:?}"),
    }
}

#[test]
fn the_first_is_solved_and_the_next_is_named() {
    for (first, line) in [
        (format!("Input: {CLEAN}\nInput:\n"), 9),
        (format!("```{CLEAN}```\n```\n"), 9),
        (format!("{CLEAN:?}, "), 1),
        (format!("{CLEAN}Output\n{ANSWER}"), 11),
    ] {
        let text = format!("{first}{SECOND}");
        assert_eq!(read(text.as_bytes()).as_deref(), Ok(ANSWER));
        assert_eq!(next_puzzle(text.as_bytes()), Some(line), "{first}");
    }
    assert_eq!(next_puzzle(&saved("commented-out.txt")), Some(6));
    assert_eq!(next_puzzle(format!("{CLEAN}{ANSWER}").as_bytes()), None);
}

#[test]
fn surplus_heights_are_no_puzzle() {
    for file in ["surplus-heights.txt", "surplus-called-a-puzzle.txt"] {
        let all = entries(saved(file)).unwrap();
        assert_eq!(all.len(), 1);
        assert_eq!(next_puzzle(&saved(file)), None);
        assert_eq!(all[0].trailer.surplus_heights, Some(mineral::Place { line: 6, column: 3 }));
    }
}

#[test]
fn rows_above_the_header_are_an_error() {
    for (first, line) in [
        ("R=2, C=2\nx.\nxx\n2\n1 2\n..\n", "line 2"),
        ("2x2\n..\n..\n1\n1\n", "line 2"),
        ("1x3\n...\n1\n1\n", "line 2"),
        ("1x2 xx 1 1\n", "line 1"),
        ("in: 2x2 x . x x 1 1\n", "line 1"),
        ("Title\n\n// x\n// 1\n// 1\n", "line 3"),
        ("Expected:\n....\nxxx.\n\nInput:\n", "line 2"),
    ] {
        let error = read(format!("{first}{CLEAN}").as_bytes()).unwrap_err();
        assert!(error.contains(line) && error.contains("expected `R C`"), "{first}: {error}");
    }
    for row in ["ox", "##", "11", &"o".repeat(100)] {
        let first = format!("2 {}\n{row}\n{row}\n1\n1\n", row.len());
        refused(format!("{first}{CLEAN}"), &format!("line 2, column 1: found `{}", &row[..1]));
        assert!(entries(format!("{CLEAN}{first}{CLEAN}")).is_err());
    }
    refused(format!("2 2 ox ox 1 1\n{CLEAN}"), "line 1, column 5: found `ox`");
}

#[test]
fn every_puzzle_is_read_whatever_stands_between() {
    let commented =
        |text: &str| text.lines().map(|line| format!("// {line}\n")).collect::<String>();
    for (between, answers) in [
        (String::new(), 0),
        ("\n2)\n".into(), 0),
        ("\n2\n".into(), 0),
        ("Case 2\n".into(), 0),
        ("-----\nx is mineral, and so on...\n".into(), 0),
        (ANSWER.into(), 1),
        (format!("{ANSWER}2\n"), 1),
        (format!("\n예제 출력 1\n{ANSWER}\n예제 입력 2\n"), 1),
        (format!("```\n답: {ANSWER}```\nMine:\n```\n{}```\n", ANSWER.replace('x', "X")), 2),
        (commented(ANSWER), 1),
    ] {
        let text = &format!("{CLEAN}{between}{SECOND}");
        for text in [text, &commented(text), &text.replace('\n', "\r\n")] {
            let all = entries(text).expect(text);
            let puzzles: Vec<_> = all.iter().map(|entry| entry.puzzle.to_string()).collect();
            assert_eq!(puzzles, [CLEAN, SECOND], "{text}");
            let trailer = &all[0].trailer;
            let caves: Vec<_> = trailer.answers.iter().map(|(_, cave)| cave.to_string()).collect();
            assert_eq!(caves, vec![ANSWER; answers], "{text}");
            assert_eq!(trailer.surplus_heights, None, "{text}");
        }
    }
}

#[test]
fn a_later_puzzle_with_no_header_is_not_passed_over() {
    for later in [SECOND.replace("2 2", "2x2"), CLEAN.replace("3 4", "3x4")] {
        for last in ["", SECOND] {
            let error = entries(format!("{CLEAN}{later}{last}")).unwrap_err();
            assert!(error.to_string().starts_with("line 7, column 1: found `"), "{error}");
        }
    }
}

#[test]
fn a_text_holds_a_limited_number_of_puzzles_and_answers() {
    for unit in ["1 1 x 0\n", "x\n"] {
        let text = format!("1 1 x 0\n{}", unit.repeat(100_001));
        let error = entries(text).unwrap_err();
        assert!(error.to_string().contains("the limit of 100000"), "{error}");
    }
}

#[test]
fn an_answer_is_read_as_rows_are() {
    let bare = ANSWER.trim_end();
    for text in [
        ANSWER.replace('\n', "\r"),
        ANSWER.replace('\n', "\u{A0}\n\n"),
        ANSWER.replace('\n', " "),
        ANSWER.to_uppercase(),
        ANSWER.chars().map(|c| format!("{c} ")).collect(),
        ANSWER.chars().map(|c| format!("{c}\t")).collect(),
        format!("\u{FEFF}{bare}\x1A"),
        format!("```{bare}```"),
        format!("<pre>\n{bare}</pre>"),
        format!("/* {} */", bare.replace('\n', "\n * ")),
        format!("Output: {ANSWER}That is all."),
        format!("Output {ANSWER}"),
        format!("3 4\n{ANSWER}"),
        format!("Wait...\n...\nSample 1\n{ANSWER}"),
        format!("want = {ANSWER:?}"),
        format!("Output:{ANSWER}"),
        format!("정답은...\n{ANSWER}맞나요?...."),
        ANSWER.replace("xxx.", "xxx. <- x fell"),
        format!("{:?}", ANSWER.lines().collect::<Vec<_>>()),
    ] {
        let mut reader = AnswerReader::new(text.as_bytes());
        let rows = std::iter::from_fn(|| reader.next_row(Size { rows: 3, cols: 4 }));
        assert!(rows.eq(ANSWER.lines().map(Vec::from)), "{text}");
        let likeness = if text.starts_with('3') { Likeness::Puzzle } else { Likeness::Rows };
        assert_eq!(Likeness::of(text.as_bytes()), likeness, "{text}");
    }
}

#[test]
fn the_puzzles_after_a_malformed_part_are_still_read() {
    for malformed in [
        "xx.\n.x.\n",
        "xx..\n.x..\n",
        "A sketch:\nx.\nxx\n\nAnd then:\n",
        "2 2\nxx\nxo\n1\n1\n",
        "2 2\nxx\nxx\n1\n9\n",
        "2 2\n##\n##\n1\n1\n",
        "3x4\nxxx.\n.x..\n.x.x\n2\n2 1\n",
    ] {
        let text = format!("{malformed}{CLEAN}{malformed}{SECOND}");
        let puzzles = read_all(text.as_bytes()).map(|entry| Some(entry.ok()?.puzzle.to_string()));
        let expected = [None, Some(CLEAN.into()), None, Some(SECOND.into())];
        assert_eq!(puzzles.collect::<Vec<_>>(), expected, "{text}");
    }
}

#[test]
fn the_search_for_a_later_puzzle_gives_up_on_endless_rows() {
    let text = "xx\n".repeat(1 << 20);
    let mut items = read_all(text.as_bytes().chain(Failing));
    assert!(items.next().unwrap().unwrap_err().place().is_some());
    assert!(items.next().is_none());
}
