//! A parallel search whose result does not depend on how many threads take part.

use std::ops::Range;
use std::sync::Mutex;
use std::time::Instant;

pub fn all_cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The lowest number that matches, and what it gave. Tries them in order, `jobs` at a time.
/// None is begun after a match, an error or the deadline, and all that were begun are finished.
pub fn first_match<T: Send>(
    numbers: Range<usize>,
    jobs: usize,
    deadline: Option<Instant>,
    attempt: impl Fn(usize) -> anyhow::Result<Option<T>> + Sync,
) -> anyhow::Result<Option<(usize, T)>> {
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
    let (_, results) = shared.into_inner().expect("no holder panics");
    let first = results.into_iter().min_by_key(|(number, _)| *number);
    first.map(|(number, result)| result.map(|found| (number, found))).transpose()
}
