//! The built-in test suite.

use super::canvas::pattern;
use super::{Request, Shape};
use crate::rules::JUDGE_LIMIT;
use crate::{Puzzle, Row, Rules, Size};

/// Small cases that each show one thing. A rule set gets those that keep it.
const WRITTEN: &[(&str, &str)] = &[
    ("one-mineral", "1 1  x  1  1"),
    ("one-empty-cell", "1 1  .  1  1"),
    ("last-foot", "2 1  x x  1  1"),
    ("lone-floor-cell", "2 2  x. xx  1  1"),
    ("miss-uses-a-turn", "2 2  .. xx  2  2 1"),
    ("falls-again", "3 1  x x x  2  1 1"),
    ("from-the-right", "3 3  .xx ..x x.x  2  1 3"),
    ("falls-from-below-the-hit", "4 3  .xx xxx x.x ..x  1  3"),
    ("corners-do-not-join", "3 3  xx. x.x x.x  1  3"),
    ("slides-past", "5 3  xx. x.. x.x x.x x.x  1  5"),
    ("lands-on-mineral", "4 4  xxxx x... x.x. x.x.  1  3"),
    ("joins-then-falls", "5 3  xxx x.. x.x x.x x.x  4  4 1 1 1"),
    ("still-held", "3 3  xxx x.x x.x  2  2 2"),
    ("hook", "7 5  xxx.. x.... x.xxx x...x xxx.x ..xxx ....x  1  2"),
    ("middle-arm", "9 5  ..xxx ..x.x xxx.x x...x x.xxx x...x xxx.x ....x ....x  1  9"),
    ("no-throws", "2 1  x .  0"),
    ("floating-and-a-miss", "3 1  x . .  1  1"),
    ("floating-and-hit", "2 2  xx ..  1  2"),
    ("two-side-by-side", "4 3  x.. xxx x.x x..  1  3"),
    ("one-lands-on-another", "5 2  xx x. xx x. x.  1  3"),
    ("interlocked", "7 5  xxx.. x.... x.xxx x...x xxx.x ....x ..xxx  1  1"),
];

/// Named cases that keep `rules`, from 1×1 up to 100×100, or 300×300 under
/// [`Rules::Free`]. The names are fit for files, and sort in this order.
pub fn suite(rules: Rules) -> Vec<(String, Puzzle)> {
    let written = WRITTEN
        .iter()
        .map(|(name, text)| (name.to_string(), text.parse().expect("it is well formed")));
    let mut cases: Vec<_> = written.filter(|(_, puzzle)| rules.check(puzzle).is_ok()).collect();

    let (request, judge) = (Request::new(rules), JUDGE_LIMIT);
    // Sticks that fly the whole width from each side, and on past the end of a tight array.
    let floor = pattern(Size { rows: 2, cols: judge }, |y, _| y == 0);
    let misses = Puzzle::new(floor, vec![Row(1); 3]).expect("the throws are within the cave");
    cases.push((format!("misses-at-width-{judge}"), misses));

    let mut add = |shapes: &[Shape], rows, cols, throws| {
        let short = if throws == 1 { "-one-throw" } else { "" };
        for &shape in shapes {
            let request = request.shape(shape).rows(rows).cols(cols).throws(throws);
            // A shape that the rules forbid is refused, and left out.
            let puzzle = request.generate((rows * cols + throws) as u64).ok();
            cases.extend(puzzle.map(|puzzle| (format!("{shape}-{rows}x{cols}{short}"), puzzle)));
        }
    };
    add(Shape::ALL, 12, 11, 16);
    add(&[Shape::Solid], 1, judge, judge);
    add(&[Shape::Solid], judge, 1, judge);
    add(&[Shape::Cliff], judge, 2, 1);
    add(&[Shape::Pillars], 3, judge, 6);
    add(&[Shape::Porous, Shape::Vines], 9, judge, 40);
    add(&[Shape::Porous, Shape::Vines], judge, 9, judge);
    add(&[Shape::Vines, Shape::Maze], 65, 65, judge);
    // Later throws can repair a mistake, so the extremes are also met with one throw alone.
    add(&[Shape::Block, Shape::Cliff, Shape::Pillars], judge, judge, 1);
    add(Shape::ALL, judge, judge, judge);
    if rules == Rules::Free {
        add(&[Shape::Vines, Shape::Hooks, Shape::Rain], 129, 129, 129);
        let most = request.limit();
        add(
            &[Shape::Porous, Shape::Maze, Shape::Block, Shape::Cliff, Shape::Pillars, Shape::Rain],
            most,
            most,
            most,
        );
    }
    cases
        .into_iter()
        .zip(1..)
        .map(|((name, puzzle), number)| (format!("{number:02}-{name}"), puzzle))
        .collect()
}
