//! Ctrl-C and its kin. A program in its own process group does not get the terminal's signals,
//! so we note them, each run ends its program at its next tick, and then we end by the signal.

use anyhow::Context;
use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;
use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Once};
use std::thread;
use std::time::{Duration, Instant};

const POLL: Duration = Duration::from_millis(20);
/// How long we have to sum up. We may be stuck outside a run, as on a full pipe.
const GRACE: Duration = Duration::from_secs(2);

/// The last signal that asked us to end, or 0.
static ENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// 1 from Ctrl-Z until it is acted on or taken back.
#[cfg(unix)]
static STOPPING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

pub fn check() -> Result<(), Interrupted> {
    if ENDING.load(Relaxed) == 0 { Ok(()) } else { Err(Interrupted) }
}

/// A shell leaves a loop only if the command in it has died of the signal.
pub fn end_by_the_signal() -> ! {
    if cfg!(unix) {
        let _ = signal_hook::low_level::emulate_default_handler(ENDING.load(Relaxed) as c_int);
    }
    // What a Unix shell reports after Ctrl-C.
    std::process::exit(130)
}

/// To be called before any program is started.
pub fn watch() -> anyhow::Result<()> {
    static FIRST: Once = Once::new();
    let mut watching = Ok(());
    FIRST.call_once(|| watching = start_watching());
    watching.context("cannot watch for Ctrl-C")
}

fn start_watching() -> io::Result<()> {
    let ends_us = |signal: c_int| flag::register_usize(signal, ENDING.clone(), signal as usize);
    for &signal in TERM_SIGNALS {
        ends_us(signal)?;
    }
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGCHLD, SIGCONT, SIGHUP, SIGTSTP};
        if !under_nohup() {
            ends_us(SIGHUP)?;
        }
        flag::register_usize(SIGTSTP, STOPPING.clone(), 1)?;
        flag::register_usize(SIGCONT, STOPPING.clone(), 0)?;
        // If we have inherited this as ignored, the system throws each child's status away.
        flag::register(SIGCHLD, Arc::default())?;
        super::group::start_guard();
    }
    thread::Builder::new().spawn(keep_watch).map(drop)
}

fn keep_watch() {
    let mut asked_to_end = None;
    while asked_to_end.is_none_or(|at: Instant| at.elapsed() < GRACE) {
        thread::sleep(POLL);
        asked_to_end = asked_to_end.or(check().is_err().then(Instant::now));
        #[cfg(unix)]
        if STOPPING.swap(0, Relaxed) == 1 {
            super::group::suspend();
        }
    }
    end_by_the_signal()
}

/// Only Linux tells, without `unsafe`, that a hangup is being ignored.
#[cfg(unix)]
fn under_nohup() -> bool {
    #[cfg(target_os = "linux")]
    if let Ok(stat) = procfs::process::Process::myself().and_then(|us| us.stat()) {
        // The lowest bit stands for signal 1, the hangup.
        return stat.sigignore & 1 == 1;
    }
    false
}
