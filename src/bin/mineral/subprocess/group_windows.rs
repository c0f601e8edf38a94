//! Keeps a program and every process that it starts in one Windows job object, so that they can be
//! killed together.

use std::io;
use std::os::windows::{io::AsRawHandle, process::CommandExt};
use std::process::{Child, Command};
use win32job::{ExtendedLimitInfo, Job};

/// This flag of `CreateProcess` keeps the console's Ctrl-C from reaching the program.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// The processes of one run. Windows kills them when the job's handle closes, which happens when
/// the `Group` is dropped and also if `mineral` itself is killed.
pub struct Group {
    _job: Job,
}

impl Group {
    /// Starts a command in a new job.
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Group)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let mut child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        if let Err(error) = job.assign_process(child.as_raw_handle() as isize) {
            // A program that has already ended cannot join a job, and does not need to.
            let is_running = child.try_wait()?.is_none();
            if is_running {
                child.kill()?;
                return Err(error.into());
            }
        }
        Ok((child, Group { _job: job }))
    }

    /// Does nothing. On Unix the first process can leave its group and must be killed separately,
    /// but no process can leave a job.
    pub fn kill_leader(&self) {}
}
