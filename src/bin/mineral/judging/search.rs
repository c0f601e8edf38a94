//! A parallel search whose result does not depend on how many threads take part.

use std::ops::Range;
use std::sync::Mutex;
use std::time::Instant;

pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The lowest number that matches, and what it gave.
pub fn first_match<T: Send>(
    numbers: Range<usize>,
    jobs: usize,
    deadline: Option<Instant>,
    attempt: impl Fn(usize) -> anyhow::Result<Option<T>> + Sync,
) -> anyhow::Result<Option<(usize, T)>> {
    first_matches(numbers, jobs, deadline, attempt).into_iter().next().transpose()
}

/// Tries the numbers in order, `jobs` at a time. None is begun after a match, an error or the
/// deadline, and all that were begun are finished. Gives each match or error, the lowest first.
pub fn first_matches<T: Send>(
    numbers: Range<usize>,
    jobs: usize,
    deadline: Option<Instant>,
    attempt: impl Fn(usize) -> anyhow::Result<Option<T>> + Sync,
) -> Vec<anyhow::Result<(usize, T)>> {
    let jobs = jobs.min(numbers.len());
    let shared = Mutex::new((numbers, vec![]));
    let lock = || shared.lock().expect("no holder panics");
    let next = || {
        let (numbers, results) = &mut *lock();
        let go_on = results.is_empty() && deadline.is_none_or(|deadline| Instant::now() < deadline);
        if go_on { numbers.next() } else { None }
    };
    let work = || {
        while let Some(number) = next() {
            if let Some(result) = attempt(number).transpose() {
                lock().1.push((number, result));
            }
        }
    };
    std::thread::scope(|scope| {
        // If the system has fewer threads to give, the search goes on with those.
        (1..jobs).for_each(|_| drop(std::thread::Builder::new().spawn_scoped(scope, work)));
        work();
    });
    let (_, mut results) = shared.into_inner().expect("no holder panics");
    results.sort_by_key(|(number, _)| *number);
    results.into_iter().map(|(number, result)| result.map(|found| (number, found))).collect()
}
