//! One figure from several.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Median {
    pub value: f64,
    /// Half the gap between the quartiles, as a fraction of the value. One sample has none.
    pub spread: Option<f64>,
}

impl Median {
    /// There must be a sample.
    pub fn of(samples: impl IntoIterator<Item = f64>) -> Median {
        let mut sorted = Vec::from_iter(samples);
        sorted.sort_by(f64::total_cmp);
        let last = sorted.len() - 1;
        let value = sorted[last / 2].midpoint(sorted[last - last / 2]);
        let gap = sorted[last - last / 4] - sorted[last / 4];
        Median { value, spread: (last > 0).then(|| gap / 2.0 / value) }
    }
}

pub fn geometric_mean(values: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = values.len() as f64;
    (values.map(f64::ln).sum::<f64>() / count).exp()
}

#[test]
fn an_outlier_moves_neither_the_median_nor_its_spread() {
    assert_eq!(Median::of([5.0, 900.0, 3.0, 4.0, 1.0]), Median { value: 4.0, spread: Some(0.25) });
    assert_eq!(Median::of([3.0, 1.0]), Median { value: 2.0, spread: Some(0.5) });
    assert_eq!(Median::of([3.0]), Median { value: 3.0, spread: None });
}
