//! A parallel search through a range of numbers, such as the indices of test cases. The lowest
//! match is the same however many threads take part.
//!
//! The caller's `attempt` function tries one number. It returns `Some` if the number matches.

use std::ops::Range;
use std::sync::Mutex;
use std::thread;
use std::time::Instant;

const NOT_POISONED: &str = "no thread panics while it holds the lock";

/// The number of threads that this machine can run at once.
pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// The lowest number that matches, with what `attempt` returned for it. If a lower number gave an
/// error, the result is that error.
pub fn first_match<T: Send>(
    numbers: Range<usize>,
    jobs: usize,
    deadline: Option<Instant>,
    attempt: impl Fn(usize) -> anyhow::Result<Option<T>> + Sync,
) -> anyhow::Result<Option<(usize, T)>> {
    first_matches(numbers, jobs, deadline, attempt).into_iter().next().transpose()
}

/// What the threads of a search share.
struct Search<T> {
    untried: Range<usize>,
    /// Each number that has matched or given an error, with that result.
    results: Vec<(usize, anyhow::Result<T>)>,
}

/// Tries the numbers in order, on `jobs` threads. No attempt starts after a match, an error or the
/// deadline, but those under way are finished, so there can be several results. Returns every match
/// and error, in the order of their numbers.
pub fn first_matches<T: Send>(
    numbers: Range<usize>,
    jobs: usize,
    deadline: Option<Instant>,
    attempt: impl Fn(usize) -> anyhow::Result<Option<T>> + Sync,
) -> Vec<anyhow::Result<(usize, T)>> {
    let jobs = jobs.min(numbers.len());
    let search = Mutex::new(Search { untried: numbers, results: vec![] });
    let next_number = || {
        let mut search = search.lock().expect(NOT_POISONED);
        let is_late = deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late || !search.results.is_empty() {
            return None;
        }
        search.untried.next()
    };
    let work = || {
        while let Some(number) = next_number() {
            if let Some(result) = attempt(number).transpose() {
                search.lock().expect(NOT_POISONED).results.push((number, result));
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..jobs {
            // If the system refuses a thread, the search goes on with fewer.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    let mut results = search.into_inner().expect(NOT_POISONED).results;
    results.sort_by_key(|(number, _)| *number);
    results.into_iter().map(|(number, result)| result.map(|found| (number, found))).collect()
}
