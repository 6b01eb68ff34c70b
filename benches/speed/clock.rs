//! Criterion takes the samples; this keeps their medians, for the ratios.

use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode};

pub(crate) struct Clock(Criterion);

impl Clock {
    pub(crate) fn from_arguments() -> Self {
        let brief = Criterion::default()
            .sample_size(10)
            .nresamples(2000)
            .warm_up_time(Duration::from_millis(100));
        Self(brief.measurement_time(Duration::from_millis(500)).configure_from_args())
    }

    /// The median seconds of `work`; NaN where a filter leaves it out.
    pub(crate) fn time<T>(&mut self, group: &str, name: &str, mut work: impl FnMut() -> T) -> f64 {
        let mut samples = Vec::new();
        self.0.benchmark_group(group).sampling_mode(SamplingMode::Flat).bench_function(
            name,
            |bencher| {
                bencher.iter_custom(|rounds| {
                    let began = Instant::now();
                    (0..rounds).for_each(|_| drop(black_box(work())));
                    let elapsed = began.elapsed();
                    samples.push(elapsed.as_secs_f64() / rounds as f64);
                    elapsed
                });
            },
        );
        samples.sort_by(f64::total_cmp);
        samples.get(samples.len() / 2).copied().unwrap_or(f64::NAN)
    }
}

/// A table in Markdown. Rows that were not measured are left out.
pub(crate) fn table(caption: &str, header: &[&str], rows: &[(String, Vec<f64>)]) -> String {
    let cell = |value: &f64| {
        if value.is_nan() {
            " |".to_owned()
        } else {
            format!(" {value:.*} |", usize::from(*value < 99.95))
        }
    };
    let measured = rows.iter().filter(|(_, values)| values.iter().any(|value| !value.is_nan()));
    let body: String = measured
        .map(|(name, values)| {
            format!("| {name} |{}\n", values.iter().map(cell).collect::<String>())
        })
        .collect();
    if body.is_empty() {
        return body;
    }
    format!(
        "\n{caption}\n\n| {} |\n|---|{}\n{body}",
        header.join(" | "),
        "--:|".repeat(header.len() - 1)
    )
}
