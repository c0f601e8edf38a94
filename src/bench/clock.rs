//! A stopwatch that leaves out the time in which other processes had the core.

use cpu_time::ThreadTime;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// The step in which a thread's CPU time grows: under a microsecond on Linux, 16 ms on Windows.
static CPU_TICK: LazyLock<Duration> =
    LazyLock::new(|| (0..3).map(|_| wait_for_cpu_tick()).min().unwrap_or_default());

/// Spins until this thread's CPU time changes, and returns by how much it did.
fn wait_for_cpu_tick() -> Duration {
    let started = ThreadTime::now();
    loop {
        let elapsed = started.elapsed();
        if !elapsed.is_zero() {
            return elapsed;
        }
    }
}

/// Measures the time for which this thread has had a core.
pub struct Stopwatch {
    cpu_tick: Duration,
    cpu_start: ThreadTime,
    wall_start: Instant,
}

impl Stopwatch {
    pub fn start() -> Stopwatch {
        Stopwatch { cpu_tick: *CPU_TICK, cpu_start: ThreadTime::now(), wall_start: Instant::now() }
    }

    /// The lower of two readings, neither of which can be too low.
    ///
    /// The wall clock is precise, but it runs on while the thread waits for a core. The CPU time
    /// leaves such waits out, but it may lag by a tick, so a tick is added to it.
    pub fn elapsed(&self) -> Duration {
        let wall = self.wall_start.elapsed();
        let cpu = self.cpu_start.elapsed() + self.cpu_tick;
        wall.min(cpu)
    }

    /// Whether more than `time` has elapsed. The wall clock is asked first, because reading the
    /// CPU time takes a system call.
    pub fn is_past(&self, time: Duration) -> bool {
        self.wall_start.elapsed() > time && self.elapsed() > time
    }
}

#[test]
fn time_without_a_core_does_not_count() {
    let nap = Duration::from_millis(200);
    let watch = Stopwatch::start();
    std::thread::sleep(nap);
    assert!(watch.elapsed() < nap / 2);
    assert!(!watch.is_past(nap / 2));
}
