//! What a program is started with: its words, its environment and its stack.

#[cfg(unix)]
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::ffi::OsString;
use std::process::Command;

pub struct Launch {
    pub words: Vec<OsString>,
    /// Set on top of our own environment.
    pub variables: Vec<(&'static str, OsString)>,
    pub stack: Stack,
}

impl Launch {
    pub(super) fn command(&self) -> Command {
        self.stack.hand_down();
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).envs(self.variables.iter().cloned());
        command
    }
}

/// The bytes to which a program's stack can grow.
#[derive(Clone, Copy)]
pub struct Stack(pub u64);

#[cfg(unix)]
impl Stack {
    /// What a program would have had without us.
    pub fn usual() -> Stack {
        static INHERITED: std::sync::OnceLock<Option<u64>> = std::sync::OnceLock::new();
        Stack(INHERITED.get_or_init(|| getrlimit(Resource::Stack).current).unwrap_or(u64::MAX))
    }

    /// As far as the system allows.
    pub fn raised_to(bytes: u64) -> Stack {
        let most = getrlimit(Resource::Stack).maximum.unwrap_or(u64::MAX);
        Stack(bytes.min(most).max(Stack::usual().0))
    }

    /// What `ulimit -v` or `-d` allows. Both count each thread's whole stack, used or not.
    pub fn address_space() -> Option<u64> {
        [Resource::As, Resource::Data].into_iter().filter_map(|of| getrlimit(of).current).min()
    }

    /// A child takes its limit from ours.
    fn hand_down(self) {
        let current = Some(self.0).filter(|&bytes| bytes < u64::MAX);
        // A program that then overflows is told how to find out.
        let _ = setrlimit(Resource::Stack, Rlimit { current, ..getrlimit(Resource::Stack) });
    }
}

/// The size is fixed when a program is linked. This is the most that Node.js is linked with.
#[cfg(windows)]
impl Stack {
    pub fn usual() -> Stack {
        Stack(8 * super::MB)
    }

    pub fn raised_to(_: u64) -> Stack {
        Stack::usual()
    }

    pub fn address_space() -> Option<u64> {
        None
    }

    fn hand_down(self) {}
}
