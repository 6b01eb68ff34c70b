//! Statistics. Every function beyond arithmetic comes from `libm`, which gives the same bits everywhere.

mod growth;
mod student;
mod summary;
mod wilcoxon;

pub(crate) use growth::{LogSample, exponent};
pub(crate) use summary::{Summary, geometric_mean, quantile, wilson};
pub(crate) use wilcoxon::{holm, wilcoxon};

/// A value, with its 95% interval where that is defined.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Estimate {
    pub(crate) value: f64,
    pub(crate) interval: Option<(f64, f64)>,
}

impl Estimate {
    pub(crate) fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self {
            value: change(self.value),
            interval: self.interval.map(|(low, high)| (change(low), change(high))),
        }
    }

    /// `freedom` is the degrees of freedom of `error`, the standard error.
    fn student(value: f64, error: f64, freedom: u64) -> Self {
        let margin = (freedom > 0).then(|| student::critical_value(freedom) * error);
        Self { value, interval: margin.map(|margin| (value - margin, value + margin)) }
    }
}

#[cfg(test)]
#[track_caller]
fn assert_near(got: f64, expected: f64) {
    assert!((got - expected).abs() <= 1e-10 * expected.abs().max(1.0), "{got} is not {expected}");
}
