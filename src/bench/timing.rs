//! One entrant's times on the inputs of one row, round after round.

#[derive(Clone, Debug, Default)]
pub struct Timing {
    /// For each input, its seconds in each round.
    by_input: Vec<Vec<f64>>,
    /// It is scaled from a part of the work.
    pub is_estimate: bool,
}

impl Timing {
    pub fn record(&mut self, input: usize, seconds: f64) {
        self.by_input.resize(self.inputs().max(input + 1), vec![]);
        // A coarse clock may show no time at all, which has no ratio.
        self.by_input[input].push(seconds.max(1e-9));
    }

    pub fn inputs(&self) -> usize {
        self.by_input.len()
    }

    pub fn rounds(&self) -> usize {
        self.by_input.iter().map(Vec::len).min().unwrap_or(0)
    }

    /// For one input. Noise only adds time, so each counts with its least.
    pub fn seconds(&self) -> f64 {
        let least =
            self.by_input.iter().map(|times| times.iter().copied().fold(f64::MAX, f64::min));
        least.sum::<f64>() / self.inputs() as f64
    }

    /// How far the rounds differ, in their time or in its ratio to that of `base`: half the gap
    /// between the quartiles, as a fraction of the median. One round has none.
    pub fn spread(&self, base: Option<&Timing>) -> Option<f64> {
        let total = |of: &Timing, round: usize| of.by_input.iter().map(|times| times[round]).sum();
        let figure = |round| total(self, round) / base.map_or(1.0, |base| total(base, round));
        let last = self.rounds().min(base.unwrap_or(self).rounds()).checked_sub(1)?;
        let mut sorted: Vec<f64> = (0..=last).map(figure).collect();
        sorted.sort_by(f64::total_cmp);
        (last > 0).then(|| (sorted[last - last / 4] - sorted[last / 4]) / 2.0 / sorted[last / 2])
    }
}

pub fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}

#[test]
fn a_noisy_round_moves_neither_the_time_nor_the_spread() {
    let mut timing = Timing::default();
    for round in [[1.0, 4.0], [900.0, 5.0], [2.0, 2.0], [3.0, 5.0], [2.0, 5.0]] {
        assert_eq!(timing.spread(None).is_some(), timing.rounds() > 1);
        (0..2).for_each(|input| timing.record(input, round[input]));
    }
    assert_eq!((timing.seconds(), timing.spread(None)), (1.5, Some(1.5 / 7.0)));
    assert_eq!(timing.spread(Some(&timing)), Some(0.0));
}
