//! A program and all that it starts: a process group on Unix, a job on Windows. Both are out of
//! reach of the terminal's Ctrl-C, and are killed when dropped.

use std::io;
use std::process::{Child, Command};

#[cfg(unix)]
pub struct Group(rustix::process::Pid);

#[cfg(unix)]
impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Group)> {
        let child = std::os::unix::process::CommandExt::process_group(command, 0).spawn()?;
        let group = Group(rustix::process::Pid::from_child(&child));
        Ok((child, group))
    }

    /// For a program that has not ended, and may have moved itself to another group.
    pub fn kill_leader(&self) {
        let _ = rustix::process::kill_process(self.0, rustix::process::Signal::KILL);
    }
}

#[cfg(unix)]
impl Drop for Group {
    fn drop(&mut self) {
        // This fails only if nothing is left to kill.
        let _ = rustix::process::kill_process_group(self.0, rustix::process::Signal::KILL);
    }
}

/// The system kills a job when its last handle closes, even if we are killed ourselves.
#[cfg(windows)]
pub struct Group {
    _job: win32job::Job,
}

#[cfg(windows)]
impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Group)> {
        use std::os::windows::{io::AsRawHandle, process::CommandExt};
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        const ERROR_INTERNAL_ERROR: i32 = 1359;
        let job = win32job::Job::create_with_limit_info(
            win32job::ExtendedLimitInfo::new().limit_kill_on_job_close(),
        )?;
        command.creation_flags(CREATE_NEW_PROCESS_GROUP);
        // Wine fails one start in some thousands this way, which says nothing of the program.
        let mut child = match command.spawn() {
            Err(error) if error.raw_os_error() == Some(ERROR_INTERNAL_ERROR) => command.spawn()?,
            spawned => spawned?,
        };
        match job.assign_process(child.as_raw_handle() as isize) {
            Err(error) if child.try_wait()?.is_none() => child.kill().and(Err(error.into())),
            _ => Ok((child, Group { _job: job })),
        }
    }

    /// No process can leave the job.
    pub fn kill_leader(&self) {}
}

/// Lets the programs that we start grow their stack to `bytes`, as far as the system allows. On
/// Windows the size is fixed when a program is linked.
#[cfg_attr(windows, expect(unused_variables))]
pub fn allow_stack(bytes: u64) {
    #[cfg(unix)]
    {
        use rustix::process::{Resource::Stack, Rlimit, getrlimit, setrlimit};
        let Rlimit { current, maximum } = getrlimit(Stack);
        let wanted = bytes.min(maximum.unwrap_or(u64::MAX));
        if current.is_some_and(|current| current < wanted) {
            // A program that then overflows is told how to find out.
            let _ = setrlimit(Stack, Rlimit { current: Some(wanted), maximum });
        }
    }
}
