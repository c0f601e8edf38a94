//! A property test: titles, notes and comments, in English and Korean, never change a puzzle.

use crate::read;
use crate::several::entries;
use mineral::Rules;
use mineral::generate::Request;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

/// Each `N` stands for a small number, which could pass for a height, or for R or C.
const PHRASES: &[&str] = &[
    "Sample N",
    "case #N",
    "it fails at throw N",
    "rows N, N and N differ",
    "x is mineral",
    "see (N)",
    "the \"hook\"",
    "Nth try",
    "N more to come",
    "about N% of runs",
    "took N.N s",
    "height N -> N or so",
    "예제 입력 N",
    "반례입니다",
    "N번째에서 틀림",
    "테스트 N, N는 예제입니다",
    "높이 N에서 x가 떨어짐",
    "왜 틀리죠",
    "정답은",
    "(N층)",
    "미네랄 N개 ㅠㅠ",
];
const PUNCTUATION: &[&str] =
    &["", "", ".", ".", "..", "...", "....", "?", "?...", "!.", "…", ",", ":", "~", ")."];
const COMMENT_SIGNS: &[&str] = &["//", "#", "--", "<-", "←", "/*", "※", "%", "-", "=>"];
const MARGINS: &[&str] = &["", "", "", "> ", "// ", "# "];

fn phrase() -> impl Strategy<Value = String> {
    let parts = (select(PHRASES), [1..7_u8, 1..7, 1..7], select(PUNCTUATION));
    parts.prop_map(|(phrase, numbers, punctuation)| {
        let mut text = phrase.to_owned();
        for number in numbers {
            text = text.replacen('N', &number.to_string(), 1);
        }
        text + punctuation
    })
}

/// A line of prose. It starts with a word, since a line that starts with a number, right below a
/// lone N, cannot be told from a height with a remark.
fn note() -> impl Strategy<Value = String> {
    let starts_with_a_word =
        |phrase: &String| !phrase.split(' ').next().unwrap().chars().all(char::is_numeric);
    let first = phrase().prop_filter("starts with a number", starts_with_a_word);
    (first, prop::option::of(phrase())).prop_map(|(first, second)| match second {
        Some(second) => format!("{first} and {second}"),
        None => first,
    })
}

/// A few lines of notes, some of them blank.
fn notes() -> impl Strategy<Value = Vec<String>> {
    prop::collection::vec(prop_oneof![3 => note(), 1 => Just(String::new())], 0..4)
}

/// What to append to a line: a comment, or nothing.
fn comment() -> impl Strategy<Value = String> {
    let remark =
        prop_oneof![phrase(), select(&["1", "2 1", "x", "..", "x.x"][..]).prop_map(String::from)];
    let comment = (select(COMMENT_SIGNS), remark).prop_map(|(sign, remark)| {
        let end = if sign == "/*" { " */" } else { "" };
        format!(" {sign} {remark}{end}")
    });
    prop_oneof![Just(String::new()), comment]
}

/// Everything that is put round a puzzle.
#[derive(Debug)]
struct Wrapping {
    titles: Vec<String>,
    /// One for each line after the header, with some to spare.
    comments: Vec<String>,
    notes: Vec<String>,
    margin: &'static str,
}

impl Wrapping {
    fn round(&self, puzzle: &str) -> String {
        let mut lines: Vec<_> = puzzle.lines().map(String::from).collect();
        for (line, comment) in lines[1..].iter_mut().zip(&self.comments) {
            *line += comment;
        }
        let all = self.titles.iter().chain(&lines).chain(&self.notes);
        all.map(|line| format!("{}{line}\n", self.margin)).collect()
    }
}

fn wrapping() -> impl Strategy<Value = Wrapping> {
    (notes(), prop::collection::vec(comment(), 8), notes(), select(MARGINS))
        .prop_map(|(titles, comments, notes, margin)| Wrapping { titles, comments, notes, margin })
}

proptest! {
    #![proptest_config(Config {
        cases: 4000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn prose_changes_no_puzzle_and_gives_no_height(
        rows in 1..7_usize,
        cols in 1..7_usize,
        throws in 1..5_usize,
        seed: u64,
        wrapping in wrapping(),
    ) {
        let request = Request::new(Rules::Free).rows(rows).cols(cols).throws(throws);
        let puzzle = request.generate(seed).unwrap();
        let clean = puzzle.to_string();

        let text = wrapping.round(&clean);
        prop_assert_eq!(read(text.as_bytes()), Ok(puzzle.answer().to_string()), "{}", text);
        let all = entries(&text).expect(&text);
        prop_assert_eq!(all.len(), 1, "{}", text);
        prop_assert_eq!(&all[0].puzzle, &puzzle, "{}", text);
        prop_assert_eq!(all[0].trailer.surplus_heights, None, "{}", text);
        prop_assert!(all[0].trailer.answers.is_empty(), "{}", text);

        let without_last_height = clean.trim_end().trim_end_matches(char::is_numeric);
        let short = wrapping.round(&format!("{without_last_height}\n"));
        prop_assert!(read(short.as_bytes()).is_err(), "{}", short);
    }
}
