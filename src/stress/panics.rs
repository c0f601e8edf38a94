//! Catches a solver's panics and keeps their messages, of which shrinking would print hundreds.
//!
//! The first call of [`watch`] sets a panic hook for the process. While some work is being watched,
//! the hook sorts each panic by the thread that it comes from:
//!
//! | Thread | The message is |
//! | --- | --- |
//! | The one that does the work | Kept for the caller of `watch` |
//! | Another test's | Handed to the hook that was there before |
//! | Any other, which the solver may have started | Held back, and printed unless a caller claims it |
//!
//! A panic that cannot unwind will end the process, so the hook prints it at once, with the input.

#![allow(missing_docs, reason = "only `internals` exports these items")]

use crate::Puzzle;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError};
use std::thread::{self, Thread, ThreadId};

/// What came of some work that was watched.
pub struct Watched<T> {
    /// If the work panicked, the error is `panicked at PLACE:` and the message.
    pub result: Result<T, String>,
    /// The panics on other threads while the work ran.
    pub elsewhere: Vec<Arc<OtherPanic>>,
}

/// A panic on a thread that was not being watched.
pub struct OtherPanic {
    /// The file, line and column.
    pub place: String,
    /// `panicked at PLACE:` and the message.
    pub text: String,
    /// The message was not handed on to the earlier hook, so it has not been printed.
    pub is_held: bool,
    is_claimed: AtomicBool,
}

impl OtherPanic {
    /// Takes the panic for the solver's own, so that it is not printed.
    pub fn claim(&self) {
        self.is_claimed.store(true, Relaxed);
    }
}

/// Several tests may have seen the panic. When the last lets go of it unclaimed, it is printed.
impl Drop for OtherPanic {
    fn drop(&mut self) {
        if self.is_held && !self.is_claimed.load(Relaxed) {
            print(&format!("a thread {}", self.text));
        }
    }
}

/// Some work that is being watched now.
struct Watch {
    thread: ThreadId,
    input: Puzzle,
    /// The panics on its own thread. A second can come while the first unwinds.
    own: Vec<String>,
    elsewhere: Vec<Arc<OtherPanic>>,
}

struct State {
    /// In the order in which they began, so a thread's last is its innermost.
    watches: Vec<Watch>,
    /// For each name of a thread that has panicked, the first thread that did so.
    named_threads: BTreeMap<String, ThreadId>,
}

fn state() -> MutexGuard<'static, State> {
    static STATE: Mutex<State> =
        Mutex::new(State { watches: vec![], named_threads: BTreeMap::new() });
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does some work on a puzzle, and catches its panic.
pub fn watch<T>(input: &Puzzle, work: impl FnOnce() -> T) -> Watched<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let earlier_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            let is_taken = state().take(panic);
            if !is_taken {
                earlier_hook(panic);
            }
        }));
    });

    let thread = thread::current().id();
    let watch = Watch { thread, input: input.clone(), own: vec![], elsewhere: vec![] };
    state().watches.push(watch);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    let mut watch = {
        let mut state = state();
        let index = state.innermost_watch(thread).expect("the watch was added above");
        state.watches.remove(index)
    };
    // `resume_unwind` calls no hook, and so leaves no message.
    let result = result.map_err(|_| watch.own.pop().unwrap_or_else(|| "panicked".into()));
    Watched { result, elsewhere: watch.elsewhere }
}

impl State {
    fn innermost_watch(&self, thread: ThreadId) -> Option<usize> {
        self.watches.iter().rposition(|watch| watch.thread == thread)
    }

    /// Notes a panic, and returns whether that deals with it. If not, the earlier hook must.
    fn take(&mut self, panic: &PanicHookInfo) -> bool {
        let thread = thread::current();
        let text = panic.to_string();
        if let Some(index) = self.innermost_watch(thread.id()) {
            let watch = &mut self.watches[index];
            watch.own.push(text);
            if ends_the_process(panic) {
                print_last_words(&watch.own.join("\nand then "), &watch.input);
            }
            return true;
        }
        let Some(latest) = self.watches.last() else { return false };
        if ends_the_process(panic) {
            print_last_words(&text, &latest.input);
            return true;
        }

        let is_held = !self.is_a_test(&thread);
        let place = panic.location().map(ToString::to_string).unwrap_or_default();
        let other = Arc::new(OtherPanic { place, text, is_held, is_claimed: false.into() });
        for watch in &mut self.watches {
            watch.elsewhere.push(other.clone());
        }
        is_held
    }

    /// Each test runs on a thread with a name that no other has. A solver's threads have no name,
    /// or the same one in every run. Under cargo-fuzz there are no tests.
    fn is_a_test(&mut self, thread: &Thread) -> bool {
        let Some(name) = thread.name() else { return false };
        let first = *self.named_threads.entry(name.into()).or_insert(thread.id());
        first == thread.id() && !cfg!(fuzzing)
    }
}

/// Whether the process will abort once the hook returns.
fn ends_the_process(panic: &PanicHookInfo) -> bool {
    // Stable Rust shows `can_unwind` only in this text. A test fails if that changes.
    cfg!(panic = "abort") || format!("{panic:?}").contains("can_unwind: false")
}

fn print_last_words(panic: &str, input: &Puzzle) {
    let lines: Vec<String> = panic.lines().map(crate::picture::as_text).collect();
    let panic = lines.join("\n");
    print(&format!(
        "\nThe solver {panic}\n\nThat panic ends the process, so the input is not shrunk.\n\nInput:\n{input}"
    ));
}

/// Writes straight to standard error. The test harness would keep back what `eprintln!` writes, and
/// lose it if the test passes or the process aborts.
fn print(text: &str) {
    // If standard error is gone, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{text}");
}
