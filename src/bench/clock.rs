//! Time that other processes do not add to.

use cpu_time::ThreadTime;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// The least by which a thread's CPU time grows: under a microsecond on Linux, 16 ms on Windows.
static CPU_TICK: LazyLock<Duration> = LazyLock::new(|| {
    let tick = |_| {
        let started = ThreadTime::now();
        std::iter::repeat_with(|| started.elapsed()).find(|elapsed| !elapsed.is_zero())
    };
    (0..3).filter_map(tick).min().unwrap_or_default()
});

/// Measures the time for which this thread has had a core.
pub struct Stopwatch {
    cpu_tick: Duration,
    cpu: ThreadTime,
    clock: Instant,
}

impl Stopwatch {
    pub fn start() -> Stopwatch {
        Stopwatch { cpu_tick: *CPU_TICK, cpu: ThreadTime::now(), clock: Instant::now() }
    }

    /// Neither reading is ever too low, so the lower is the nearer: the clock's if the thread has
    /// kept its core, and otherwise the CPU time.
    pub fn elapsed(&self) -> Duration {
        self.clock.elapsed().min(self.cpu.elapsed() + self.cpu_tick)
    }

    /// Reads the CPU time, which takes a system call, only once the clock allows it.
    pub fn is_past(&self, time: Duration) -> bool {
        self.clock.elapsed() > time && self.elapsed() > time
    }
}

#[test]
fn time_without_a_core_does_not_count() {
    let (watch, nap) = (Stopwatch::start(), Duration::from_millis(200));
    std::thread::sleep(nap);
    assert!(watch.elapsed() < nap / 2 && !watch.is_past(nap / 2));
}
