//! Catches a solver's panics and keeps their messages, of which shrinking would print hundreds.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

thread_local! {
    static CATCHING: Cell<bool> = const { Cell::new(false) };
    static MESSAGE: Cell<Option<String>> = const { Cell::new(None) };
}

/// If `work` panics, the error is `panicked at PLACE:` and the message. Every other panic, on any
/// thread, still goes to the hook that was there, such as libFuzzer's, which aborts.
pub fn caught<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let previous = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match CATCHING.get() {
            true => MESSAGE.set(Some(panic.to_string())),
            false => previous(panic),
        }));
    });
    let before = CATCHING.replace(true);
    let result = panic::catch_unwind(AssertUnwindSafe(work));
    CATCHING.set(before);
    let message = MESSAGE.take();
    result.map_err(|_| message.unwrap_or_else(|| "panicked".into()))
}
