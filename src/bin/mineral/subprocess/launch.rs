//! What a program is started with: its command line, its environment and its stack size.

#[cfg(unix)]
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use std::ffi::OsString;
use std::process::Command;

pub struct Launch {
    /// The program's name, followed by its arguments.
    pub words: Vec<OsString>,
    /// Environment variables to set, on top of those that the program inherits from us.
    pub variables: Vec<(&'static str, OsString)>,
    pub stack: Stack,
}

impl Launch {
    /// Builds the command, and sets the stack limit that the program will inherit.
    pub(super) fn command(&self) -> Command {
        self.stack.set_for_children();
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).envs(self.variables.iter().cloned());
        command
    }
}

/// The size to which a program's stack can grow.
#[derive(Clone, Copy)]
pub struct Stack {
    /// `u64::MAX` means that there is no limit.
    pub bytes: u64,
}

#[cfg(unix)]
impl Stack {
    /// The stack that `mineral` was started with, which a program would get from the user's shell.
    fn inherited() -> Stack {
        // The limit is read only once, because `set_for_children` changes it.
        static LIMIT: std::sync::OnceLock<Option<u64>> = std::sync::OnceLock::new();
        let limit = LIMIT.get_or_init(|| getrlimit(Resource::Stack).current);
        Stack { bytes: limit.unwrap_or(u64::MAX) }
    }

    /// A stack of `bytes`, or as near as the system allows. An inherited larger stack is kept.
    pub fn raised_to(bytes: u64) -> Stack {
        let hard_limit = getrlimit(Resource::Stack).maximum.unwrap_or(u64::MAX);
        Stack { bytes: bytes.min(hard_limit).max(Stack::inherited().bytes) }
    }

    /// The bytes that `ulimit -v` and `ulimit -d` allow a process, if either is set. Both limits
    /// count each thread's whole stack, used or not.
    pub fn address_space() -> Option<u64> {
        let resources = [Resource::As, Resource::Data];
        resources.into_iter().filter_map(|resource| getrlimit(resource).current).min()
    }

    /// Sets our own stack limit, because a child process inherits its limit from us.
    fn set_for_children(self) {
        let current = (self.bytes < u64::MAX).then_some(self.bytes);
        // A refusal is no error. If the program then overflows its stack, the report has a hint.
        let _ = setrlimit(Resource::Stack, Rlimit { current, ..getrlimit(Resource::Stack) });
    }
}

/// On Windows a program's stack size is fixed when the program is linked, so we cannot change it.
#[cfg(windows)]
impl Stack {
    /// Always 8 MB, the largest stack that Node.js is linked with.
    pub fn raised_to(_bytes: u64) -> Stack {
        Stack { bytes: 8 * super::MB }
    }

    pub fn address_space() -> Option<u64> {
        None
    }

    fn set_for_children(self) {}
}
