//! Looks at a running program through `/proc`, which alone shows the state of each thread.

use super::clock::Sample;
use procfs::process::Process;
use std::time::Duration;

pub const INTERVAL: Duration = Duration::from_millis(10);
/// No solution has more. This bounds the look at one that forks without end.
const MOST_PROCESSES: usize = 64;

pub fn sample(root: u32) -> Sample {
    let (mut ticks, mut pages, mut runnable) = (0, 0, None);
    let (mut family, mut seen) = (vec![root], 0);
    while let Some(pid) = family.pop().filter(|_| seen < MOST_PROCESSES) {
        seen += 1;
        let Ok(process) = Process::new(pid as i32) else { continue };
        // Not its status, which cannot be read if its name is cut in the middle of a character.
        let Ok(stat) = process.stat() else { continue };
        // Its own time, and that of the children that it has waited for.
        ticks += (stat.utime + stat.stime).saturating_add_signed(stat.cutime + stat.cstime);
        pages = pages.max(stat.rss);
        for task in process.tasks().into_iter().flatten().flatten() {
            // A wait for the disk (D), like one for a core, is the machine's doing.
            let alive = task.stat().ok().filter(|stat| !matches!(stat.state, 'Z' | 'X'));
            runnable = runnable.max(alive.map(|stat| matches!(stat.state, 'R' | 'D')));
            family.extend(task.children().unwrap_or_default());
        }
    }
    let cpu = Duration::from_millis(1000 * ticks / procfs::ticks_per_second());
    // With no thread left it has ended, and waits only for us to notice.
    Sample { cpu, memory: pages * procfs::page_size(), runnable: runnable.or(Some(true)) }
}

/// The system's figure for a child's peak memory starts at its parent's.
pub fn inherited_memory() -> u64 {
    let status = Process::myself().and_then(|us| us.status());
    1024 * status.ok().and_then(|status| status.vmhwm).unwrap_or(0)
}

/// The name of this machine's processor.
pub fn processor() -> Option<String> {
    <procfs::CpuInfo as procfs::Current>::current().ok()?.model_name(0).map(String::from)
}
