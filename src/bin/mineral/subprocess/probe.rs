//! Looks at a running program on systems other than Linux, which give no state for its threads.

use super::clock::Sample;
use std::time::Duration;
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// A look lists all processes, and CPU time must have a chance to grow between two.
pub const INTERVAL: Duration = Duration::from_millis(100);

pub fn sample(root: u32) -> Sample {
    let (mut system, root) = (System::new(), Pid::from_u32(root));
    let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
    // A process may name a parent that is gone, and whose number a later one has taken.
    let parent = |child: &&Process| {
        system.process(child.parent()?).filter(|parent| parent.start_time() <= child.start_time())
    };
    let mut sample = Sample::default();
    for process in system.processes().values() {
        let mut ancestors = std::iter::successors(Some(process), parent).take(16);
        if ancestors.any(|ancestor| ancestor.pid() == root) {
            sample.cpu += Duration::from_millis(process.accumulated_cpu_time());
            sample.memory = sample.memory.max(process.memory());
        }
    }
    sample
}

/// How much of the system's figure for a child's peak memory may be its parent's.
pub fn inherited_memory() -> u64 {
    0
}

/// The name of this machine's processor.
pub fn processor() -> Option<String> {
    let mut system = System::new();
    system.refresh_cpu_list(sysinfo::CpuRefreshKind::nothing());
    system.cpus().first().map(|cpu| cpu.brand().into())
}
