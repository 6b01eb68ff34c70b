//! The exponent k in work ∝ cells^k, by least squares on the logarithms.

use super::Estimate;
use super::summary::moments;

/// All that the fit needs of the mazes of one size.
#[derive(Clone, Copy)]
pub(crate) struct LogSample {
    pub(crate) n: u64,
    mean: f64,
    squares: f64,
}

impl LogSample {
    /// Leaves out zeros.
    pub(crate) fn of(values: &[f64]) -> Option<Self> {
        let logarithms: Vec<f64> =
            values.iter().copied().filter(|&value| value > 0.0).map(libm::log).collect();
        moments(&logarithms).map(|(mean, squares)| Self {
            n: logarithms.len() as u64,
            mean,
            squares,
        })
    }
}

/// From each number of cells with its sample. `None` with fewer than two numbers of cells.
pub(crate) fn exponent(samples: &[(f64, LogSample)]) -> Option<Estimate> {
    samples.iter().find(|(cells, _)| *cells != samples[0].0)?;
    let sum = |term: &dyn Fn(f64, f64) -> f64| {
        samples
            .iter()
            .map(|&(cells, sample)| sample.n as f64 * term(libm::log(cells), sample.mean))
            .sum::<f64>()
    };
    let n = sum(&|_, _| 1.0);
    let (mean_x, mean_y) = (sum(&|x, _| x) / n, sum(&|_, y| y) / n);
    let spread = sum(&|x, _| (x - mean_x) * (x - mean_x));
    let slope = sum(&|x, y| (x - mean_x) * (y - mean_y)) / spread;
    let residual = |x: f64, y: f64| y - mean_y - slope * (x - mean_x);
    let squares = sum(&|x, y| residual(x, y) * residual(x, y))
        + samples.iter().map(|(_, sample)| sample.squares).sum::<f64>();
    Some(Estimate::student(slope, (squares / (n - 2.0) / spread).sqrt(), n as u64 - 2))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::assert_near;

    #[test]
    fn the_fit_is_that_of_scipy_linregress() {
        let groups: [(f64, &[f64]); 3] =
            [(1.0, &[1.1, 0.9]), (2.0, &[2.3, 1.9]), (3.0, &[2.8, 3.3, 3.0])];
        let samples = groups.map(|(x, ys)| {
            (x.exp(), LogSample::of(&ys.iter().map(|y| y.exp()).collect::<Vec<_>>()).unwrap())
        });
        let fit = exponent(&samples).unwrap();
        assert_near(fit.value, 1.011764705882353);
        assert_near(fit.interval.unwrap().0, 0.758109044672767);
        assert_near(fit.interval.unwrap().1, 1.2654203670919388);
        assert_eq!(exponent(&samples[..1]), None);
    }
}
