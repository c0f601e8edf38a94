//! Finds out whether copies of a program get in each other's way, as they do if they share a file.

use super::search::first_match;
use std::time::{Duration, Instant};

/// A clash has this many runs, or this long, to show itself again.
const MOST_RUNS: usize = 300;
const MOST_TIME: Duration = Duration::from_secs(5);

/// Whether a run fails again when `jobs` copies run side by side, while twice as many runs pass one
/// at a time. `passes` makes the run with a given number.
pub fn copies_clash(
    jobs: usize,
    passes: impl Fn(usize) -> anyhow::Result<bool> + Sync,
) -> anyhow::Result<bool> {
    let fails = |number| Ok(if passes(number)? { None } else { Some(()) });
    let deadline = Instant::now() + MOST_TIME;
    let Some((number, ())) = first_match(0..MOST_RUNS, jobs, Some(deadline), fails)? else {
        return Ok(false);
    };
    let runs_side_by_side = number + jobs;
    let failure_alone = first_match(0..2 * runs_side_by_side, 1, None, fails)?;
    Ok(failure_alone.is_none())
}

#[test]
fn a_failure_that_also_comes_alone_is_no_clash() {
    assert!(!copies_clash(2, |_| Ok(true)).unwrap());
    assert!(!copies_clash(2, |number| Ok(number % 10 != 9)).unwrap());
}
