//! Ranges, ticks and labels. Plotters is never left to choose them: it hangs on an empty range.

use std::ops::Range;

use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};

use crate::text;

/// Values that span more than this factor get a logarithmic axis.
const WIDE: f64 = 25.0;
const ROW_LABEL: usize = 44;

#[derive(Clone)]
pub(crate) struct Axis {
    pub(super) label: String,
    low: f64,
    high: f64,
    is_log: bool,
    pub(super) ticks: Vec<(f64, String)>,
    /// For an axis of names.
    pub(super) rows: Option<usize>,
}

fn bounds(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let finite = values.into_iter().filter(|value| value.is_finite());
    finite
        .map(|value| (value, value))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .unwrap_or((0.0, 1.0))
}

/// 0.25, 500, 10k, 2.5M.
fn short(value: f64) -> String {
    let unit = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")]
        .into_iter()
        .find(|&(unit, _)| value.abs() >= unit * 0.999_999);
    let (unit, suffix) = unit.unwrap_or((1.0, ""));
    text::trimmed(value / unit, 7) + suffix
}

impl Axis {
    /// For counts and times: from 0, or logarithmic where they span a wide range.
    pub(crate) fn amounts(label: &str, values: impl IntoIterator<Item = f64>) -> Self {
        Self::above(0.0, label, values)
    }

    /// For values that are at least `floor`.
    pub(crate) fn above(floor: f64, label: &str, values: impl IntoIterator<Item = f64>) -> Self {
        match bounds(values) {
            (low, high) if low > 0.0 && high / low > WIDE => Self::logarithmic(label, low, high),
            (_, high) => Self::linear(label, floor, high),
        }
    }

    /// For a parameter. Where it is spread over a wide range, each of a few values is a tick.
    pub(crate) fn parameter(label: &str, values: &[f64]) -> Self {
        let (low, high) = bounds(values.iter().copied());
        if low <= 0.0 || high / low < 8.0 || (low >= 1.0 && high <= 20.0) {
            return Self::linear(label, low, high);
        }
        let mut axis = Self::logarithmic(label, low, high);
        let mut values = values.to_vec();
        values.sort_by(f64::total_cmp);
        values.dedup();
        let apart = |pair: &[f64]| axis.share(pair[1]) - axis.share(pair[0]) > 0.1;
        if values.windows(2).all(apart) {
            let name =
                |value: f64| if value < 1e5 { text::trimmed(value, 7) } else { short(value) };
            axis.ticks = values.into_iter().map(|value| (value, name(value))).collect();
        }
        axis
    }

    pub(crate) fn percent(label: &str) -> Self {
        Self::linear(label, 0.0, 100.0)
    }

    /// Row 0 is at the top.
    pub(crate) fn rows(names: &[String]) -> Self {
        let ticks = (0..).zip(names).map(|(row, name)| {
            (f64::from(row), text::shortened(&text::printable(name), ROW_LABEL))
        });
        let (low, rows) = (names.len().max(1) as f64 - 0.5, Some(names.len()));
        Self { label: String::new(), low, high: -0.5, is_log: false, ticks: ticks.collect(), rows }
    }

    fn linear(label: &str, low: f64, high: f64) -> Self {
        let high =
            if high - low > 1e-5 * low.abs() { high } else { low + low.abs().max(1.0) / 10.0 };
        let power = libm::exp10(libm::log10((high - low) / 6.0).floor());
        let step = [1.0, 2.0, 5.0]
            .into_iter()
            .map(|factor| factor * power)
            .find(|step| (high - low) / step <= 6.5);
        let (step, margin) = (step.unwrap_or(10.0 * power), (high - low) * 0.04);
        let (low, high) = (low - margin, high + margin);
        let ticks = ((low / step).ceil() as i64..=(high / step).floor() as i64)
            .map(|count| count as f64 * step);
        Self {
            label: label.to_owned(),
            low,
            high,
            is_log: false,
            ticks: ticks.map(|tick| (tick, short(tick))).collect(),
            rows: None,
        }
    }

    fn logarithmic(label: &str, low: f64, high: f64) -> Self {
        let (first, last) = (libm::log10(low), libm::log10(high));
        let margin = libm::exp10((last - first) * 0.05);
        let (low, high) = (low / margin, high * margin);
        let factors: &[f64] = match last - first {
            ..2.0 => &[1.0, 2.0, 5.0],
            ..3.2 => &[1.0, 3.0],
            _ => &[1.0],
        };
        let powers = (first.floor() as i32 - 1..=last.ceil() as i32)
            .step_by(1 + (last - first) as usize / 8);
        let ticks = powers
            .flat_map(|power| factors.iter().map(move |factor| factor * libm::exp10(power.into())));
        let ticks = ticks
            .filter(|tick| (low..=high).contains(tick))
            .map(|tick| (tick, short(tick)))
            .collect();
        Self { label: format!("{label}, log scale"), low, high, is_log: true, ticks, rows: None }
    }

    /// How far along the axis `value` lies, from 0 to 1. What is beyond an end is drawn at it.
    fn share(&self, value: f64) -> f64 {
        let scaled = |value: f64| if self.is_log { libm::log(value.max(self.low)) } else { value };
        ((scaled(value) - scaled(self.low)) / (scaled(self.high) - scaled(self.low)))
            .clamp(0.0, 1.0)
    }

    /// From end to end.
    pub(super) fn ends(&self) -> [f64; 2] {
        [self.low, self.high]
    }
}

impl Ranged for Axis {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (from, to): (i32, i32)) -> i32 {
        from + (f64::from(to - from) * self.share(*value)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        self.ticks
            .iter()
            .map(|&(tick, _)| tick)
            .filter(|_| !hint.weight().allow_light_points())
            .collect()
    }

    fn range(&self) -> Range<f64> {
        self.low..self.high
    }
}

impl ValueFormatter<f64> for Axis {
    fn format_ext(&self, value: &f64) -> String {
        self.ticks
            .iter()
            .find(|(tick, _)| tick == value)
            .map(|(_, name)| name.clone())
            .unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(values: &[f64]) -> Vec<String> {
        Axis::amounts("", values.iter().copied())
            .ticks
            .into_iter()
            .map(|(_, label)| label)
            .collect()
    }

    #[test]
    fn labels_are_short() {
        assert_eq!(labels(&[9_000.0, 40_000.0]), ["0", "10k", "20k", "30k", "40k"]);
        assert_eq!(labels(&[100.0, 1e6]), ["100", "1k", "10k", "100k", "1M"]);
    }

    #[test]
    fn any_values_get_ticks() {
        for values in
            [&[][..], &[0.0], &[7.0, 7.0], &[200.0, 800.0], &[1.0, f64::INFINITY], &[1e-3, 1e18]]
        {
            assert!((2..=9).contains(&labels(values).len()), "{values:?}");
        }
    }
}
