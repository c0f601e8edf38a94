//! The times of one engine or program on a set of inputs, and the statistics drawn from them.
//!
//! In a *round*, each input is run once. So every input has one time for each round.

/// A coarse clock may show no time at all. Such a time counts as this, so that it has a ratio.
const LEAST_SECONDS: f64 = 1e-9;

#[derive(Clone, Debug, Default)]
pub struct Timing {
    /// For each input, its seconds in each round.
    by_input: Vec<Vec<f64>>,
    /// True if there was time for only a part of the work, and the times stand for all of it.
    pub is_estimate: bool,
}

impl Timing {
    /// Adds the time of the next round to the input whose index is `input`.
    pub fn record(&mut self, input: usize, seconds: f64) {
        if input >= self.by_input.len() {
            self.by_input.resize(input + 1, vec![]);
        }
        self.by_input[input].push(seconds.max(LEAST_SECONDS));
    }

    /// How many inputs have been timed.
    pub fn inputs(&self) -> usize {
        self.by_input.len()
    }

    /// How many rounds every input has had.
    pub fn rounds(&self) -> usize {
        self.by_input.iter().map(Vec::len).min().unwrap_or(0)
    }

    /// The mean time for one input. Noise only adds time, so each input counts with its least.
    pub fn seconds(&self) -> f64 {
        let least = |times: &Vec<f64>| times.iter().copied().fold(f64::MAX, f64::min);
        self.by_input.iter().map(least).sum::<f64>() / self.inputs() as f64
    }

    /// How far the rounds differ in their total time, as [`relative_spread`] measures it.
    pub fn spread(&self) -> Option<f64> {
        relative_spread(self.round_totals().collect())
    }

    /// How far the rounds differ in the ratio of their total time to that of `base`.
    pub fn spread_of_ratio(&self, base: &Timing) -> Option<f64> {
        let pairs = self.round_totals().zip(base.round_totals());
        relative_spread(pairs.map(|(own, base)| own / base).collect())
    }

    /// For each round, the seconds of all the inputs together.
    fn round_totals(&self) -> impl Iterator<Item = f64> {
        (0..self.rounds()).map(|round| self.by_input.iter().map(|times| times[round]).sum())
    }
}

/// Half the gap between the quartiles, as a fraction of the median. It takes two values or more.
fn relative_spread(mut values: Vec<f64>) -> Option<f64> {
    if values.len() < 2 {
        return None;
    }
    values.sort_by(f64::total_cmp);
    let last = values.len() - 1;
    let lower_quartile = values[last / 4];
    let median = values[last / 2];
    let upper_quartile = values[last - last / 4];
    Some((upper_quartile - lower_quartile) / 2.0 / median)
}

pub fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}

#[test]
fn a_noisy_round_moves_neither_the_time_nor_the_spread() {
    let mut timing = Timing::default();
    for [first, second] in [[1.0, 4.0], [900.0, 5.0], [2.0, 2.0], [3.0, 5.0], [2.0, 5.0]] {
        assert_eq!(timing.spread().is_some(), timing.rounds() > 1);
        timing.record(0, first);
        timing.record(1, second);
    }
    assert_eq!(timing.seconds(), 1.5);
    assert_eq!(timing.spread(), Some(1.5 / 7.0));
    assert_eq!(timing.spread_of_ratio(&timing), Some(0.0));
}
