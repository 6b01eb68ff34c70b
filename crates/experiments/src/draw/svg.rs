//! Writing SVG.

use std::fmt::Write;

use super::palette::{Colour, hex};
use crate::export::FONT;
use crate::text;

pub(super) const INK: &str = "#222222";

#[derive(Default)]
pub(super) struct Svg(String);

/// A length with no more digits than show.
pub(super) fn short(length: f64) -> String {
    text::trimmed(length, 2)
}

impl Svg {
    pub(super) fn element(&mut self, element: std::fmt::Arguments<'_>) {
        _ = writeln!(self.0, "{element}");
    }

    /// `y` is the baseline.
    pub(super) fn text(&mut self, (x, y): (f64, f64), size: f64, attributes: &str, words: &str) {
        let [x, y, size] = [x, y, size].map(short);
        self.element(format_args!(
            r#"<text x="{x}" y="{y}" font-size="{size}" {attributes}>{}</text>"#,
            text::xml(words)
        ));
    }

    pub(super) fn rectangle(
        &mut self,
        (x, y): (f64, f64),
        (width, height): (f64, f64),
        colour: Colour,
        attributes: &str,
    ) {
        let [x, y, width, height] = [x, y, width, height].map(short);
        self.element(format_args!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{}" {attributes}/>"#,
            hex(colour)
        ));
    }

    pub(super) fn finish(self, width: f64, height: f64) -> String {
        let (width, height) = (width.ceil(), height.ceil());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"{FONT}\" fill=\"{INK}\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#ffffff\"/>\n{}</svg>\n",
            self.0
        )
    }
}
