//! Handles Ctrl-C, Ctrl-Z, `kill` and hangups while the user's programs run.
//!
//! Those programs are in their own process groups, where the terminal's signals do not reach them.
//! So a handler only records the signal. Each run notices it through `check` and kills its program,
//! the command reports what it has found so far, and then `mineral` ends by that same signal.

use anyhow::Context;
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;
use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Once};
use std::thread;
use std::time::{Duration, Instant};

/// How often the watchdog thread looks for a recorded signal.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How long the command has to finish after a signal, before the watchdog ends it. The command may
/// be stuck where it never calls `check`, as in a write to a full pipe.
const GRACE_PERIOD: Duration = Duration::from_secs(2);
/// The exit status that a Unix shell reports after Ctrl-C.
const INTERRUPTED_STATUS: i32 = 130;

/// The number of the last signal that asked us to end, or 0 if none has.
static END_SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// Ctrl-Z sets this to 1. It goes back to 0 when we suspend, or if SIGCONT arrives first.
#[cfg(unix)]
static SUSPEND_REQUESTED: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// Fails if a signal has asked us to end.
pub fn check() -> Result<(), Interrupted> {
    if END_SIGNAL.load(Relaxed) == 0 { Ok(()) } else { Err(Interrupted) }
}

/// Ends `mineral` as the recorded signal would have with no handler. An exit status is not enough
/// on Unix: a shell stops a loop only if the command in the loop has died of the signal.
pub fn end_by_the_signal() -> ! {
    if cfg!(unix) {
        let _ = signal_hook::low_level::emulate_default_handler(END_SIGNAL.load(Relaxed) as c_int);
    }
    std::process::exit(INTERRUPTED_STATUS)
}

/// Installs the signal handlers and starts the watchdog thread. Call this before starting any
/// program. Later calls do nothing.
pub fn watch() -> anyhow::Result<()> {
    static FIRST_CALL: Once = Once::new();
    let mut result = Ok(());
    FIRST_CALL.call_once(|| result = start_watching());
    result.context("cannot watch for Ctrl-C")
}

fn start_watching() -> io::Result<()> {
    let record_as_end =
        |signal: c_int| flag::register_usize(signal, END_SIGNAL.clone(), signal as usize);
    for &signal in TERM_SIGNALS {
        record_as_end(signal)?;
    }
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGCHLD, SIGCONT, SIGHUP, SIGTSTP};
        if !is_under_nohup() {
            record_as_end(SIGHUP)?;
        }
        flag::register_usize(SIGTSTP, SUSPEND_REQUESTED.clone(), 1)?;
        flag::register_usize(SIGCONT, SUSPEND_REQUESTED.clone(), 0)?;
        // If our parent left SIGCHLD ignored, the system would discard each child's exit status.
        // Any handler prevents that, so this one sets a flag that nothing reads.
        flag::register(SIGCHLD, Arc::default())?;
        super::group::start_guard();
    }
    thread::Builder::new().spawn(watchdog)?;
    Ok(())
}

/// Carries out Ctrl-Z, and ends `mineral` if it is still running `GRACE_PERIOD` after a signal.
fn watchdog() {
    while check().is_ok() {
        sleep_and_obey_ctrl_z();
    }
    let signalled = Instant::now();
    while signalled.elapsed() < GRACE_PERIOD {
        sleep_and_obey_ctrl_z();
    }
    end_by_the_signal()
}

fn sleep_and_obey_ctrl_z() {
    thread::sleep(POLL_INTERVAL);
    #[cfg(unix)]
    if SUSPEND_REQUESTED.swap(0, Relaxed) == 1 {
        super::group::suspend();
    }
}

/// Whether `mineral` was started with SIGHUP ignored, as `nohup` does. Only Linux shows this
/// without `unsafe` code, so on other systems the answer is always false.
#[cfg(unix)]
fn is_under_nohup() -> bool {
    #[cfg(target_os = "linux")]
    if let Ok(stat) = procfs::process::Process::myself().and_then(|process| process.stat()) {
        // Bit 0 of the mask of ignored signals stands for signal 1, which is SIGHUP.
        return stat.sigignore & 1 == 1;
    }
    false
}
