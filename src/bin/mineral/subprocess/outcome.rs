//! The limits of a run, and how it went.

use std::process::ExitStatus;
use std::time::Duration;

pub const MB: u64 = 1 << 20;

#[derive(Clone, Copy)]
pub struct Limits {
    /// Time that is charged to the program.
    pub time: Duration,
    /// Time on the clock, however busy the machine is.
    pub clock: Duration,
    pub memory: Option<u64>,
}

impl Limits {
    pub fn new(time: Duration, memory: Option<u64>) -> Limits {
        // Only Linux tells a program that waits for a core from one that naps between polls.
        let patience = if cfg!(target_os = "linux") { 100 } else { 10 };
        Limits { time, clock: patience * time, memory }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Ending {
    #[default]
    Succeeded,
    Failed {
        status: String,
        fault: Option<Fault>,
    },
    OutOfTime(Duration),
    OutOfMemory(u64),
    TooMuchOutput,
}

/// What an exit status gives away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    BadAccess,
    WindowsStackOverflow,
    WindowsNotFound,
}

impl From<ExitStatus> for Ending {
    fn from(status: ExitStatus) -> Ending {
        #[cfg(unix)]
        let fault = {
            use signal_hook::consts::{SIGBUS, SIGSEGV};
            // A shell that ran the program passes the signal on as a status.
            let signal = std::os::unix::process::ExitStatusExt::signal(&status);
            let signal = signal.or(status.code().map(|code| code - 128));
            matches!(signal, Some(SIGSEGV | SIGBUS)).then_some(Fault::BadAccess)
        };
        #[cfg(not(unix))]
        let fault = None;
        let fault = fault.or(match status.code().map(|code| code as u32) {
            Some(0xC000_0005) => Some(Fault::BadAccess),
            Some(0xC000_00FD) => Some(Fault::WindowsStackOverflow),
            Some(9009) => Some(Fault::WindowsNotFound),
            _ => None,
        });
        match status.success() {
            true => Ending::Succeeded,
            false => Ending::Failed { status: status.to_string(), fault },
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// Running or asleep, but not waiting for a core.
    pub charged: Duration,
    pub clock: Duration,
    /// The peak resident bytes of its largest process.
    pub memory: u64,
}

impl Usage {
    pub fn megabytes(self) -> u64 {
        self.memory.div_ceil(MB)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Finished {
    pub ending: Ending,
    pub usage: Usage,
    pub output: Vec<u8>,
    /// Standard error, less the middle if it is very long.
    pub errors: Vec<u8>,
    /// The offset of its input file moved. A program that maps or reopens the file leaves it alone.
    pub read_input: bool,
}
