//! The limits of one run of a program, and the record of how that run went.
//!
//! A program is *charged* for the time that it runs or sleeps, but not for time that it waits for a
//! core. So a busy machine does not make a program fail.

use std::process::ExitStatus;
use std::time::Duration;

/// The number of bytes in a megabyte.
pub const MB: u64 = 1 << 20;

#[derive(Clone, Copy)]
pub struct Limits {
    /// The limit on charged time.
    pub time: Duration,
    /// The limit on wall-clock time, which ends a run however busy the machine is.
    pub clock: Duration,
    /// The limit on peak resident memory, in bytes.
    pub memory: Option<u64>,
}

impl Limits {
    /// Limits with a wall-clock limit that is a generous multiple of `time`.
    pub fn new(time: Duration, memory: Option<u64>) -> Limits {
        // Off Linux, a program that sleeps in short naps looks like one that waits for a core. Only
        // the wall-clock limit stops such a program in good time, so that limit is lower there.
        let multiple = if cfg!(target_os = "linux") { 100 } else { 10 };
        Limits { time, clock: multiple * time, memory }
    }
}

/// How a run ended. Whether its output is right is decided elsewhere.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Ending {
    /// The program exited with status 0.
    #[default]
    Succeeded,
    /// The program exited with another status, or was killed by a signal.
    Failed {
        /// The status or signal, in words.
        status: String,
        fault: Option<Fault>,
    },
    /// The program went over a time limit. The value is the limit on charged time.
    OutOfTime(Duration),
    /// The program went over this memory limit, in bytes.
    OutOfMemory(u64),
    TooMuchOutput,
}

impl From<ExitStatus> for Ending {
    fn from(status: ExitStatus) -> Ending {
        if status.success() {
            Ending::Succeeded
        } else {
            Ending::Failed { status: status.to_string(), fault: Fault::shown_by(status) }
        }
    }
}

/// A cause of failure that the exit status alone reveals.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// An invalid memory access, such as a segmentation fault.
    BadAccess,
    WindowsStackOverflow,
    /// Windows could not find the command.
    WindowsNotFound,
}

impl Fault {
    fn shown_by(status: ExitStatus) -> Option<Fault> {
        const WINDOWS_ACCESS_VIOLATION: u32 = 0xC000_0005;
        const WINDOWS_STACK_OVERFLOW: u32 = 0xC000_00FD;
        const WINDOWS_COMMAND_NOT_FOUND: u32 = 9009;

        #[cfg(unix)]
        {
            use signal_hook::consts::{SIGBUS, SIGSEGV};
            use std::os::unix::process::ExitStatusExt;
            // If a shell ran the program, the shell exits with 128 plus the signal's number.
            let signal_through_shell = status.code().map(|code| code - 128);
            if let Some(SIGSEGV | SIGBUS) = status.signal().or(signal_through_shell) {
                return Some(Fault::BadAccess);
            }
        }
        match status.code()? as u32 {
            WINDOWS_ACCESS_VIOLATION => Some(Fault::BadAccess),
            WINDOWS_STACK_OVERFLOW => Some(Fault::WindowsStackOverflow),
            WINDOWS_COMMAND_NOT_FOUND => Some(Fault::WindowsNotFound),
            _ => None,
        }
    }
}

/// The time and memory that a run has used.
#[derive(Clone, Copy, Debug, Default)]
pub struct Usage {
    pub cpu: Duration,
    /// Time spent running or asleep, but not waiting for a core.
    pub charged: Duration,
    /// Wall-clock time.
    pub clock: Duration,
    /// The peak resident bytes of the program's largest process.
    pub memory: u64,
}

impl Usage {
    /// The peak memory, rounded up.
    pub fn megabytes(self) -> u64 {
        self.memory.div_ceil(MB)
    }
}

/// Everything that is known about a run once it is over.
#[derive(Clone, Debug, Default)]
pub struct Finished {
    pub ending: Ending,
    pub usage: Usage,
    pub output: Vec<u8>,
    /// Standard error. If it is very long, its middle is left out.
    pub errors: Vec<u8>,
    /// Whether the program moved the offset of its input file. This stays false for a program that
    /// reads its input by mapping the file or by opening it again.
    pub read_input: bool,
}
