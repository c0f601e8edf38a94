//! The generator against the validator: a request is met in full and within its rules, or it is
//! one of those that cannot be met.
#![no_main]

use mineral::generate::{Request, Shape};
use mineral::{Rules, Violation};

libfuzzer_sys::fuzz_target!(|input: (u8, Option<u8>, [Option<u8>; 3], u64)| {
    let (rules, shape, numbers, seed) = input;
    let rules = [Rules::P2933, Rules::P18500, Rules::Free][usize::from(rules) % 3];
    let shape = shape.map(|shape| Shape::ALL[usize::from(shape) % Shape::ALL.len()]);
    let [rows, cols, throws] = numbers.map(|number| number.map(|number| usize::from(number) % 140));
    let request = Request::new(rules).shape(shape).rows(rows).cols(cols).throws(throws);

    let within = |least: [usize; 3], most| {
        [rows, cols, throws]
            .iter()
            .zip(least)
            .all(|(n, least)| n.is_none_or(|n| (least..=most).contains(&n)))
    };
    let possible = within([1, 1, 0], usize::MAX)
        && (rules == Rules::Free || within([1, 1, 1], 100) && shape != Some(Shape::Rain))
        && (shape != Some(Shape::Hooks) || rules != Rules::P2933 && within([7, 5, 1], usize::MAX));
    let generated = mineral_fuzz::reporting(
        move || format!("(none yet) {request:?}, seed {seed}").into(),
        || {
            let generated = request.generate(seed);
            assert_eq!(generated.is_ok(), possible, "{generated:?}");
            generated
        },
    );
    let Ok(puzzle) = generated else { return };

    let finding = puzzle.clone();
    mineral_fuzz::reporting(
        move || finding.to_string().into(),
        || {
            let (size, count) = (puzzle.cave().size(), puzzle.throws().len());
            assert_eq!(rules.check(&puzzle), Ok(()), "{request:?}, seed {seed}");
            assert_eq!(
                [rows.unwrap_or(size.rows), cols.unwrap_or(size.cols), throws.unwrap_or(count)],
                [size.rows, size.cols, count]
            );
            if shape == Some(Shape::Hooks) && rules == Rules::P18500 {
                assert!(matches!(Rules::P2933.check(&puzzle), Err(Violation::Hook { .. })));
            }
        },
    );
});
