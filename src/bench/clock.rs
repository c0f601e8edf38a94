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
}

/// Time to work in. It is over when either its CPU time or its time on the clock is.
pub struct Budget {
    started: Stopwatch,
    cpu: Duration,
    clock: Duration,
}

impl Budget {
    pub fn new(cpu: Duration, clock: Duration) -> Budget {
        Budget { started: Stopwatch::start(), cpu, clock }
    }

    /// From 0 at the start to 1 at the end, and on past that.
    pub fn spent(&self) -> f64 {
        let fraction = |used: Duration, of: Duration| match of.is_zero() {
            true => f64::INFINITY,
            false => used.div_duration_f64(of),
        };
        let on_the_clock = fraction(self.started.clock.elapsed(), self.clock);
        fraction(self.started.elapsed(), self.cpu).max(on_the_clock)
    }

    /// A fraction of what is left.
    pub(super) fn part(&self, fraction: f64) -> Budget {
        let cpu = self.cpu.saturating_sub(self.started.elapsed());
        let clock = self.clock.saturating_sub(self.started.clock.elapsed());
        Budget::new(cpu.mul_f64(fraction), clock.mul_f64(fraction))
    }
}

#[test]
fn time_without_a_core_counts_only_against_the_clock() {
    let (long, short) = (Duration::from_secs(1000), Duration::from_millis(200));
    let (watch, of_cpu, of_clock) =
        (Stopwatch::start(), Budget::new(short, long), Budget::new(long, short));
    std::thread::sleep(short);
    assert!(watch.elapsed() < short / 2);
    assert!(of_cpu.spent() < 0.5 && of_clock.spent() >= 1.0);
}
