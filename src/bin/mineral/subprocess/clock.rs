//! Works out how much time to charge a program against its time limit. Running and sleeping are
//! charged. Waiting for a core is not, so a busy machine does not make a program fail.
//!
//! The program is sampled at short intervals. Each interval, or *tick*, counts as asleep or awake.
//! Awake means running or waiting for a core, so awake time is charged only up to the CPU time
//! used.

use super::outcome::Usage;
use std::time::Duration;

/// No tick counts for more than this. A longer one means that `mineral` itself was suspended or
/// got no core, which is not the program's fault.
const LONGEST_TICK: Duration = Duration::from_millis(150);
/// Windows counts CPU time in steps this long, so a short run may seem to have used none.
const CPU_STEP: Duration = Duration::from_millis(if cfg!(windows) { 16 } else { 0 });

/// One measurement of a program, together with the processes that it has started.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    /// The CPU time that all the processes have used so far.
    pub cpu: Duration,
    /// The resident bytes of the largest process.
    pub memory: u64,
    /// Whether any thread is running, or waiting for a core or the disk. This is `None` on systems
    /// that do not tell.
    pub runnable: Option<bool>,
}

/// The totals of one run's samples.
#[derive(Default)]
pub struct Clock {
    asleep: Duration,
    awake: Duration,
    cpu: Duration,
    peak_memory: u64,
}

impl Clock {
    /// Adds a sample. All the time since the previous one counts as spent in this sample's state.
    pub fn tick(&mut self, elapsed: Duration, sample: Sample) {
        let elapsed = elapsed.min(LONGEST_TICK);
        let cpu_has_grown = sample.cpu > self.cpu;
        if sample.runnable.unwrap_or(cpu_has_grown) {
            self.awake += elapsed;
        } else {
            self.asleep += elapsed;
        }
        self.cpu = self.cpu.max(sample.cpu);
        self.peak_memory = self.peak_memory.max(sample.memory);
    }

    pub fn usage(&self) -> Usage {
        // CPU time is the smaller figure if the program waited for a core. Awake time is the
        // smaller if the program ran on several cores at once.
        let running = self.awake.min(self.cpu + CPU_STEP);
        Usage {
            cpu: self.cpu,
            charged: self.asleep + running,
            clock: self.asleep + self.awake,
            memory: self.peak_memory,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STEP: u128 = CPU_STEP.as_millis();

    /// The milliseconds charged for ten ticks of 100 ms, each of which uses `cpu` ms of CPU time.
    fn charged(cpu: u64, runnable: Option<bool>) -> u128 {
        let mut clock = Clock::default();
        for tick in 1..=10 {
            let sample = Sample { cpu: Duration::from_millis(cpu * tick), memory: 0, runnable };
            clock.tick(Duration::from_millis(100), sample);
        }
        clock.usage().charged.as_millis()
    }

    #[test]
    fn waiting_for_a_core_is_free_and_sleeping_is_not() {
        assert_eq!(charged(20, Some(true)), 200 + STEP);
        assert_eq!(charged(0, Some(true)), STEP);
        assert_eq!(charged(0, Some(false)), 1000);
        assert_eq!(charged(400, Some(true)), 1000);
    }

    #[test]
    fn without_thread_states_a_program_is_awake_while_its_cpu_time_grows() {
        assert_eq!(charged(20, None), 200 + STEP);
        assert_eq!(charged(0, None), 1000);
    }

    #[cfg(windows)]
    #[test]
    fn a_run_shorter_than_a_step_of_cpu_time_is_not_free() {
        let mut clock = Clock::default();
        let short = Duration::from_millis(3);
        clock.tick(short, Sample { runnable: Some(true), ..Sample::default() });
        assert_eq!(clock.usage().charged, short);
    }

    #[test]
    fn our_own_pause_is_not_charged() {
        let mut clock = Clock::default();
        clock.tick(Duration::from_secs(60), Sample::default());
        assert_eq!(clock.usage().charged, LONGEST_TICK);
    }
}
