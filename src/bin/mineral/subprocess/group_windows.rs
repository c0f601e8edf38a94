//! A program and all that it starts, as a job. It is out of reach of the console's Ctrl-C.

use std::io;
use std::os::windows::{io::AsRawHandle, process::CommandExt};
use std::process::{Child, Command};
use win32job::{ExtendedLimitInfo, Job};

const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

/// The system kills a job when its last handle closes, even if we are killed ourselves.
pub struct Group {
    _job: Job,
}

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Group)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let mut child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
        match job.assign_process(child.as_raw_handle() as isize) {
            Err(error) if child.try_wait()?.is_none() => child.kill().and(Err(error.into())),
            _ => Ok((child, Group { _job: job })),
        }
    }

    /// No process can leave the job.
    pub fn kill_leader(&self) {}
}
