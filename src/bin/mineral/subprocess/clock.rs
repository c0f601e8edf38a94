//! Decides how much time a program is charged: running and sleeping, but not waiting for a core.

use super::outcome::Usage;
use std::time::Duration;

/// If a tick is late by more than this, we were suspended or starved. The program is not charged.
const LONGEST_TICK: Duration = Duration::from_millis(150);
/// Windows counts CPU time in steps this long, so a short run may seem to have used none.
const CPU_STEP: Duration = Duration::from_millis(if cfg!(windows) { 16 } else { 0 });

/// A look at a program and its descendants.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    pub cpu: Duration,
    pub memory: u64,
    /// Whether any of them has a core or waits for the machine, if the system tells.
    pub runnable: Option<bool>,
}

#[derive(Default)]
pub struct Clock {
    asleep: Duration,
    awake: Duration,
    cpu: Duration,
    memory: u64,
}

impl Clock {
    /// Counts the time up to a sample as spent in the state that the sample shows.
    pub fn tick(&mut self, elapsed: Duration, sample: Sample) {
        let awake = sample.runnable.unwrap_or(sample.cpu > self.cpu);
        *if awake { &mut self.awake } else { &mut self.asleep } += elapsed.min(LONGEST_TICK);
        (self.cpu, self.memory) = (self.cpu.max(sample.cpu), self.memory.max(sample.memory));
    }

    pub fn usage(&self) -> Usage {
        // Threads on several cores use CPU time faster than the clock runs.
        let charged = self.asleep + self.awake.min(self.cpu + CPU_STEP);
        Usage { cpu: self.cpu, charged, clock: self.asleep + self.awake, memory: self.memory }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STEP: u128 = CPU_STEP.as_millis();

    /// Milliseconds charged for ten ticks of 100, in each of which the CPU time grows by `cpu`.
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
    fn without_a_state_it_goes_by_whether_cpu_time_grows() {
        assert_eq!((charged(20, None), charged(0, None)), (200 + STEP, 1000));
    }

    #[cfg(windows)]
    #[test]
    fn a_run_shorter_than_a_step_of_cpu_time_is_not_free() {
        let (mut clock, short) = (Clock::default(), Duration::from_millis(3));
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
