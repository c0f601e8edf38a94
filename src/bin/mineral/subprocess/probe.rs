//! Measures a running program on systems other than Linux. They give its CPU time and memory, but
//! not whether its threads are asleep.

use super::clock::Sample;
use std::time::Duration;
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// The time between two samples of a program. The interval is long because each sample lists every
/// process, and because a busy program's CPU time must visibly grow from one sample to the next.
pub const INTERVAL: Duration = Duration::from_millis(100);
/// How many generations of a program's processes a sample covers.
const MOST_GENERATIONS: usize = 16;

/// Measures the process with the id `root`, together with its descendants.
pub fn sample(root: u32) -> Sample {
    let root = Pid::from_u32(root);
    let mut system = System::new();
    let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory();
    system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
    let mut sample = Sample::default();
    for process in system.processes().values() {
        let lineage = std::iter::successors(Some(process), |child| parent_of(child, &system));
        if lineage.take(MOST_GENERATIONS).any(|ancestor| ancestor.pid() == root) {
            sample.cpu += Duration::from_millis(process.accumulated_cpu_time());
            sample.memory = sample.memory.max(process.memory());
        }
    }
    sample
}

fn parent_of<'a>(child: &Process, system: &'a System) -> Option<&'a Process> {
    let parent = system.process(child.parent()?)?;
    // If the real parent has ended, a younger process may have been given its id.
    (parent.start_time() <= child.start_time()).then_some(parent)
}

/// How many bytes of a child's peak memory may really be its parent's. On these systems, none.
pub fn inherited_memory() -> u64 {
    0
}

/// The name of this machine's processor.
pub fn processor() -> Option<String> {
    let mut system = System::new();
    system.refresh_cpu_list(sysinfo::CpuRefreshKind::nothing());
    system.cpus().first().map(|cpu| cpu.brand().into())
}
