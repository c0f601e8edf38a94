//! The suite's small cases, each as its name and its text.
//!
//! What matters in a case is its last throw, since a later throw could repair a mistake.
//! `tests/suite.rs` defines the situations that a last throw can be in. It fails if one has no case
//! here, and prints cases that would fill the gap.

pub const CASES: &[(&str, &str)] = &[
    // Last throws that drop nothing.
    ("one-mineral", "1 1  x  1  1"),
    ("one-empty-cell", "1 1  .  1  1"),
    ("miss-uses-a-turn", "2 2  .. xx  2  2 1"),
    ("leaves-one-on-the-floor", "1 2  xx  1  1"),
    ("misses-in-an-emptied-cave", "1 2  .x  3  1 1 1"),
    ("hits-what-fell", "2 1  x x  3  1 2 1"),
    ("still-held", "2 3  xxx x.x  1  2"),
    ("one-row-of-clusters", "1 6  xx.x.x  2  1 1"),
    ("misses-after-a-fall", "5 3  ... ... ... x.x x.x  2  1 5"),
    // Hits that drop something, smallest first. A name gives the side that the stick comes from,
    // and then what becomes of the cells up from the hit, ahead of it and down from it. Each is
    // `outside` the cave, is `air`, `falls`, `stands`, or stands `alone` as a cluster of one.
    ("left-up-falls-ahead-outside-down-outside", "2 1  x x  1  1"),
    ("right-up-falls-ahead-outside-down-outside", "3 1  . x x  2  3 1"),
    ("left-up-falls-ahead-outside-down-stands", "4 1  x x x x  1  3"),
    ("right-up-falls-ahead-alone-down-outside", "2 2  xx xx  2  2 1"),
    ("right-up-outside-ahead-falls-down-alone", "2 2  xx xx  2  1 2"),
    ("right-up-falls-ahead-outside-down-alone", "4 1  . x x x  2  4 2"),
    ("right-up-falls-ahead-outside-down-stands", "5 1  . x x x x  2  5 3"),
    ("left-up-falls-ahead-outside-down-alone", "5 1  x x x x x  3  2 5 2"),
    ("left-up-falls-ahead-stands-down-outside", "2 3  x.. xxx  1  1"),
    ("left-up-outside-ahead-falls-down-alone", "2 3  xx. x.x  1  2"),
    ("right-up-outside-ahead-falls-down-stands", "2 3  xx. xxx  2  1 2"),
    ("right-up-falls-ahead-air-down-alone", "3 2  xx .x xx  2  1 2"),
    ("right-up-falls-ahead-air-down-stands", "3 2  xx .x xx  2  3 2"),
    ("right-up-falls-ahead-falls-down-alone", "3 2  xx xx xx  2  1 2"),
    ("right-up-falls-ahead-stands-down-air", "3 2  xx xx x.  2  3 2"),
    ("right-up-falls-ahead-stands-down-stands", "3 2  xx xx xx  2  3 2"),
    ("right-up-falls-ahead-stands-down-outside", "2 4  x.xx xxx.  2  2 1"),
    ("right-up-falls-ahead-falls-down-stands", "4 2  xx xx xx xx  2  2 3"),
    ("left-up-falls-ahead-stands-down-alone", "3 3  x.x xxx x.x  1  2"),
    ("right-up-falls-ahead-stands-down-alone", "3 3  x.x xxx x.x  2  3 2"),
    ("left-up-air-ahead-falls-down-alone", "3 3  ... xxx x.x  3  3 2 2"),
    ("right-up-air-ahead-falls-down-stands", "5 2  .. xx .x .x .x  2  5 4"),
    ("right-up-falls-ahead-air-down-outside", "3 4  xxxx ..xx ...x  2  3 1"),
    ("left-up-air-ahead-falls-down-stands", "6 2  .x .x xx x. x. x.  1  4"),
    ("right-up-air-ahead-falls-down-alone", "6 2  xx x. xx x. xx xx  2  1 2"),
    ("left-up-falls-ahead-air-down-outside", "7 2  .. xx .x xx x. x. x.  3  1 6 1"),
    ("left-up-falls-ahead-air-down-stands", "5 3  xxx x.x x.x xx. xx.  1  3"),
    ("left-up-stands-ahead-air-down-falls", "5 3  xx. xxx x.x x.x ..x  1  3"),
    ("left-up-stands-ahead-falls-down-air", "4 4  xxxx x..x xx.x ...x  1  2"),
    ("left-up-stands-ahead-falls-down-alone", "4 4  xxxx x.xx xx.x x.xx  1  2"),
    ("left-up-stands-ahead-stands-down-falls", "4 4  xxxx xxx. x.x. .xxx  1  3"),
    ("right-up-stands-ahead-stands-down-falls", "4 4  xxxx xxxx .x.x xxx.  2  4 3"),
    ("right-up-stands-ahead-air-down-falls", "6 3  xxx xxx x.x x.x x.. xxx  2  6 4"),
    ("left-up-falls-ahead-falls-down-alone", "4 5  .xx.. xx... xxx.. x..xx  1  2"),
    ("left-up-stands-ahead-falls-down-falls", "5 4  xxxx x..x xx.x xx.x ...x  1  3"),
    ("right-up-stands-ahead-falls-down-alone", "4 5  .xxxx xxx.x xx.xx xx..x  2  2 2"),
    ("right-up-stands-ahead-falls-down-air", "5 4  .... xxxx x..x x.xx x...  2  5 2"),
    ("left-up-falls-ahead-falls-down-stands", "4 5  xxxxx x..xx ...xx x..x.  3  4 2 3"),
    ("right-up-stands-ahead-falls-down-falls", "6 4  .... xxxx x..x x.xx x.xx x...  2  6 3"),
    ("right-up-stands-ahead-falls-down-stands", "7 4  .xxx .xx. xx.x xx.x x.xx xx.x x..x  2  6 3"),
    ("left-up-falls-ahead-air-down-alone", "7 4  .... .x.. .xxx .xx. xxxx ..xx .xx.  3  1 2 2"),
    ("right-up-outside-ahead-stands-down-falls", "5 6  .xxxx. xxx.x. xx.xx. xxx... xxxxx.  2  5 5"),
    ("left-up-falls-ahead-stands-down-air", "5 6  x..... xxxxx. .xx.x. ..x... .xxxx.  3  3 4 4"),
    (
        "right-up-air-ahead-stands-down-falls",
        "8 4  .... xxxx xx.x x.xx xx.x xxx. .xx. xx..  2  8 7",
    ),
    (
        "left-up-falls-ahead-alone-down-outside",
        "7 5  ..xxx ..xx. .xx.. x.xxx xx.xx x.xxx xx.x.  1  1",
    ),
    (
        "left-up-outside-ahead-falls-down-stands",
        "7 5  .xxxx xxx.x x.x.x xxxx. .x.xx .xxx. xx..x  3  7 3 7",
    ),
    (
        "left-up-outside-ahead-stands-down-falls",
        "6 6  .xxxx. xx.xxx ..xxxx ...x.x ..xxx. .x.x..  1  6",
    ),
    (
        "left-up-stands-ahead-falls-down-stands",
        "6 6  ..xxxx ..x.xx ..xx.x xxx.xx xxx.xx .xx.xx  1  4",
    ),
    (
        "left-up-falls-ahead-stands-down-stands",
        "7 6  xxxxx. .xxxx. xx.xx. .xx.x. xxxx.x xx.x.x xxx.xx  1  4",
    ),
    (
        "left-up-air-ahead-stands-down-falls",
        "8 6  ...... xxx... x.x... x.xx.x xx.xxx ..xxxx .xx..x xxxxxx  3  8 4 7",
    ),
    // Falls in which a cluster meets its own earlier place.
    ("falls-further-than-its-own-gap", "5 3  xx. x.. xx. .xx ..x  1  2"),
    ("lands-next-to-the-hit", "4 2  xx .x xx x.  1  2"),
    // Hooks, which 2933 rules out.
    ("hook", "7 5  xxx.. x.... x.xxx x...x xxx.x ..xxx ....x  1  2"),
    ("middle-arm", "9 5  ..xxx ..x.x xxx.x x...x x.xxx x...x xxx.x ....x ....x  1  9"),
    // What only `free` allows.
    ("no-throws", "2 1  x .  0"),
    ("floating-and-a-miss", "3 1  x . .  1  1"),
    ("floating-and-hit", "2 2  xx ..  1  2"),
    ("two-side-by-side", "4 3  x.. xxx x.x x..  1  3"),
    ("one-lands-on-another", "5 2  xx x. xx x. x.  1  3"),
    ("interlocked", "7 5  xxx.. x.... x.xxx x...x xxx.x ....x ..xxx  1  1"),
];
