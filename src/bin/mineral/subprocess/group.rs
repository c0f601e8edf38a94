//! A program and all that it starts, as a process group. It is out of reach of the terminal's
//! signals, so it is we who stop it when we are stopped, and kill it when it is dropped.
//!
//! After SIGKILL we can do nothing. For that there is a guard: a shell that we keep told of the
//! live groups, through a pipe that the system closes however we end. It is no parent of theirs,
//! so it adds nothing to their time or memory.

use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::{Mutex, MutexGuard, RwLock};

const GUARD: &str = "while read -r line; do groups=$line; done; kill -s KILL -- $groups";

static LIVE: Mutex<Live> = Mutex::new(Live { groups: vec![], guard: None });
/// Held from the start of a program until it is listed, so that none slips past a suspension.
static STARTING: RwLock<()> = RwLock::new(());

struct Live {
    groups: Vec<Pid>,
    guard: Option<ChildStdin>,
}

impl Live {
    fn lock() -> MutexGuard<'static, Live> {
        LIVE.lock().expect("no holder panics")
    }

    fn change(change: impl FnOnce(&mut Vec<Pid>)) {
        let Live { groups, guard } = &mut *Live::lock();
        change(groups);
        let names: Vec<_> = groups.iter().map(|id| format!("-{}", id.as_raw_nonzero())).collect();
        if let Some(guard) = guard {
            let _ = guard.write_all((names.join(" ") + "\n").as_bytes());
        }
    }

    fn signal(&self, signal: Signal) {
        for &group in &self.groups {
            let _ = kill_process_group(group, signal);
        }
    }
}

/// A system with no shell goes without.
pub fn start_guard() {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", GUARD]).env_clear().process_group(0);
    shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    Live::lock().guard = shell.spawn().ok().and_then(|shell| shell.stdin);
}

/// Stops every group and then ourselves, and returns when we are continued.
pub fn suspend() {
    let (_no_starts, live) = (STARTING.write(), Live::lock());
    live.signal(Signal::STOP);
    let _ = signal_hook::low_level::raise(signal_hook::consts::SIGSTOP);
    live.signal(Signal::CONT);
}

pub struct Group(Pid);

impl Group {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Group)> {
        let _starting = STARTING.read();
        let child = command.process_group(0).spawn()?;
        let id = Pid::from_child(&child);
        Live::change(|groups| groups.push(id));
        Ok((child, Group(id)))
    }

    /// For a program that has not ended, and may have moved itself to another group.
    pub fn kill_leader(&self) {
        let _ = kill_process(self.0, Signal::KILL);
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // This fails only if nothing is left to kill.
        let _ = kill_process_group(self.0, Signal::KILL);
        Live::change(|groups| groups.retain(|&id| id != self.0));
    }
}
