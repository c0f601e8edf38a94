//! Measures a running program on Linux, through `/proc`. Unlike other systems, Linux shows the
//! state of each thread, so a program that waits for a core can be told from one that sleeps.

use super::clock::Sample;
use procfs::process::Process;
use procfs::{CpuInfo, Current};
use std::time::Duration;

/// The time between two samples of a program.
pub const INTERVAL: Duration = Duration::from_millis(10);
/// A sample covers at most this many processes, in case the program forks without end.
const MOST_PROCESSES: usize = 64;

/// Measures the process with the id `root`, together with its descendants.
pub fn sample(root: u32) -> Sample {
    let mut cpu_ticks = 0;
    let mut largest_pages = 0;
    let mut any_alive = false;
    let mut any_runnable = false;
    let mut unvisited = vec![root];
    for _ in 0..MOST_PROCESSES {
        let Some(pid) = unvisited.pop() else { break };
        let Ok(process) = Process::new(pid as i32) else { continue };
        // We read `stat` and not `status`, which fails to parse if the system has cut the program's
        // name in the middle of a character.
        let Ok(stat) = process.stat() else { continue };
        // `cutime` and `cstime` are the time of the children that the process has waited for.
        cpu_ticks += (stat.utime + stat.stime).saturating_add_signed(stat.cutime + stat.cstime);
        largest_pages = largest_pages.max(stat.rss);
        let Ok(threads) = process.tasks() else { continue };
        for thread in threads.flatten() {
            if let Ok(stat) = thread.stat() {
                // Z and X are the states of a thread that has exited.
                any_alive |= !matches!(stat.state, 'Z' | 'X');
                // R is running or waiting for a core. D is waiting for the disk, which is no more
                // the program's fault than a busy core is.
                any_runnable |= matches!(stat.state, 'R' | 'D');
            }
            unvisited.extend(thread.children().unwrap_or_default());
        }
    }
    Sample {
        cpu: Duration::from_millis(1000 * cpu_ticks / procfs::ticks_per_second()),
        memory: largest_pages * procfs::page_size(),
        // A program with no live thread is not asleep. It has ended, and we have yet to notice.
        runnable: Some(any_runnable || !any_alive),
    }
}

/// Our own peak memory in bytes. Linux starts a child's peak at its parent's, so a child's figure
/// up to this size may be ours.
pub fn inherited_memory() -> u64 {
    let Ok(status) = Process::myself().and_then(|process| process.status()) else { return 0 };
    let kilobytes = status.vmhwm.unwrap_or(0);
    1024 * kilobytes
}

/// The name of this machine's processor.
pub fn processor() -> Option<String> {
    CpuInfo::current().ok()?.model_name(0).map(String::from)
}
