//! Keeps a program and every process that it starts in one Unix process group, so that they can be
//! killed together. The terminal's signals do not reach that group, so we pause it on Ctrl-Z and
//! kill it when its `Group` is dropped.
//!
//! If `mineral` itself gets SIGKILL, it cannot clean up. The *guard* does so: a shell that reads
//! the list of live groups from a pipe, and kills those groups when the pipe closes. The system
//! closes the pipe however we end. The guard is not the programs' parent, and adds nothing to their
//! time or memory.

use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::{Mutex, MutexGuard, RwLock};

/// The guard remembers the last line that it has read, and kills those groups at the end of input.
const GUARD_SCRIPT: &str = "while read -r line; do groups=$line; done; kill -s KILL -- $groups";

static LIVE_GROUPS: Mutex<LiveGroups> = Mutex::new(LiveGroups { ids: vec![], guard: None });
/// `Group::spawn` holds a read lock from starting a program until its group is listed. `suspend`
/// takes the write lock, so that it cannot miss a program that is just starting.
static SPAWNING: RwLock<()> = RwLock::new(());

/// The process groups of all the programs that are running now.
struct LiveGroups {
    ids: Vec<Pid>,
    /// The pipe to the guard, if there is a guard.
    guard: Option<ChildStdin>,
}

impl LiveGroups {
    fn lock() -> MutexGuard<'static, LiveGroups> {
        LIVE_GROUPS.lock().expect("no thread panics while it holds the lock")
    }

    fn add(&mut self, id: Pid) {
        self.ids.push(id);
        self.tell_guard();
    }

    fn remove(&mut self, id: Pid) {
        self.ids.retain(|&other| other != id);
        self.tell_guard();
    }

    /// Sends the guard the whole list as one line. To `kill`, a negative id means a process group.
    fn tell_guard(&mut self) {
        let Some(guard) = &mut self.guard else { return };
        let words: Vec<_> = self.ids.iter().map(|id| format!("-{}", id.as_raw_nonzero())).collect();
        let line = words.join(" ") + "\n";
        let _ = guard.write_all(line.as_bytes());
    }

    fn signal_all(&self, signal: Signal) {
        for &id in &self.ids {
            let _ = kill_process_group(id, signal);
        }
    }
}

/// Starts the guard. On a system with no `/bin/sh`, programs run without one.
pub fn start_guard() {
    let mut command = Command::new("/bin/sh");
    command.args(["-c", GUARD_SCRIPT]).env_clear().process_group(0);
    command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
    if let Ok(shell) = command.spawn() {
        LiveGroups::lock().guard = shell.stdin;
    }
}

/// Pauses every group and then `mineral` itself. Once `mineral` is continued, as by the shell's
/// `fg`, this continues the groups and returns.
pub fn suspend() {
    let _no_new_programs = SPAWNING.write();
    let groups = LiveGroups::lock();
    groups.signal_all(Signal::STOP);
    let _ = signal_hook::low_level::raise(signal_hook::consts::SIGSTOP);
    groups.signal_all(Signal::CONT);
}

/// The process group of one run. Dropping it kills every process in the group.
pub struct Group {
    /// The id of the group, which is also the id of its leader: the process that we started.
    id: Pid,
}

impl Group {
    /// Starts a command as the leader of a new process group.
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Group)> {
        let _spawning = SPAWNING.read();
        let child = command.process_group(0).spawn()?;
        let id = Pid::from_child(&child);
        LiveGroups::lock().add(id);
        Ok((child, Group { id }))
    }

    /// Kills the process that we started, even if it has moved to another group. Call this only
    /// while that process has not ended, since its id may be reused afterwards.
    pub fn kill_leader(&self) {
        let _ = kill_process(self.id, Signal::KILL);
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // The kill fails only if no process is left in the group.
        let _ = kill_process_group(self.id, Signal::KILL);
        LiveGroups::lock().remove(self.id);
    }
}
