//! Looks at a running program through `/proc`, which alone shows the state of each thread.

use super::clock::Sample;
use std::fs;
use std::time::Duration;

pub const INTERVAL: Duration = Duration::from_millis(10);
/// No solution has more. This bounds the look at one that forks without end.
const MOST_PROCESSES: usize = 64;

pub fn sample(root: u32) -> Sample {
    let (mut ticks, mut memory, mut runnable) = (0, 0, None);
    let (mut family, mut seen) = (vec![root.to_string()], 0);
    while let Some(pid) = family.pop().filter(|_| seen < MOST_PROCESSES) {
        seen += 1;
        // Its own user and system time, and that of the children that it has waited for.
        let times = stat(&format!("/proc/{pid}/stat"), |fields| {
            fields.skip(11).take(4).filter_map(|field| field.parse::<u64>().ok()).sum::<u64>()
        });
        (ticks, memory) = (ticks + times.unwrap_or(0), memory.max(peak_memory(&pid)));
        for task in fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten() {
            let task = task.path().display().to_string();
            let running = stat(&format!("{task}/stat"), |mut fields| fields.next() == Some("R"));
            runnable = runnable.max(running);
            let children = fs::read_to_string(format!("{task}/children")).unwrap_or_default();
            family.extend(children.split_whitespace().map(String::from));
        }
    }
    let cpu = Duration::from_millis(1000 * ticks / rustix::param::clock_ticks_per_second());
    Sample { cpu, memory, runnable }
}

/// The system's figure for a child's peak memory starts at its parent's.
pub fn inherited_memory() -> u64 {
    peak_memory("self")
}

fn peak_memory(pid: &str) -> u64 {
    let kilobytes = status(pid, "VmHWM:").and_then(|field| field.parse::<u64>().ok());
    1024 * kilobytes.unwrap_or(0)
}

/// The first word after `name` in the process's status.
pub fn status(pid: &str, name: &str) -> Option<String> {
    let text = fs::read(format!("/proc/{pid}/status")).ok()?;
    let text = String::from_utf8_lossy(&text);
    text.lines()
        .find_map(|line| line.strip_prefix(name))?
        .split_whitespace()
        .next()
        .map(String::from)
}

/// Reads the fields after the program's name, which may hold anything.
fn stat<T>(path: &str, read: impl Fn(std::str::SplitWhitespace) -> T) -> Option<T> {
    let text = fs::read(path).ok()?;
    Some(read(String::from_utf8_lossy(&text).rsplit_once(')')?.1.split_whitespace()))
}
