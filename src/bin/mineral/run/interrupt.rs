//! Ctrl-C and its kin. A program in its own process group does not get the terminal's signals,
//! so we note them, and each run ends its program at its next tick.

use anyhow::Context;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

static SIGNALLED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

impl Interrupted {
    /// What a shell reports after Ctrl-C.
    pub const STATUS: u8 = 130;
}

pub fn watch() -> anyhow::Result<()> {
    let signals = signal_hook::consts::TERM_SIGNALS.iter();
    #[cfg(unix)]
    let signals = signals.chain(Some(&signal_hook::consts::SIGHUP).filter(|_| !under_nohup()));
    for &signal in signals {
        signal_hook::flag::register(signal, SIGNALLED.clone())
            .context("cannot watch for Ctrl-C")?;
    }
    // This is for when we are stuck outside a run, as on a full pipe.
    thread::Builder::new().spawn(|| {
        while check().is_ok() {
            thread::sleep(Duration::from_millis(200));
        }
        thread::sleep(Duration::from_secs(2));
        std::process::exit(Interrupted::STATUS.into())
    })?;
    Ok(())
}

/// Only Linux tells, without `unsafe`, that a hangup is being ignored.
#[cfg(unix)]
fn under_nohup() -> bool {
    #[cfg(target_os = "linux")]
    if let Some(ignored) = super::probe::status("self", "SigIgn:") {
        // The lowest bit stands for signal 1, the hangup.
        return u128::from_str_radix(&ignored, 16).is_ok_and(|ignored| ignored & 1 == 1);
    }
    false
}

pub fn check() -> Result<(), Interrupted> {
    if SIGNALLED.load(Ordering::Relaxed) { Err(Interrupted) } else { Ok(()) }
}
