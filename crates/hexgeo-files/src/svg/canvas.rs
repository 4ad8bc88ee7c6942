//! An SVG document with a margin and a legend.

use std::fmt::{Display, Write};

use hexgeo::Bounds;

use super::markup::{Element, Num, Place};

/// A picture with a margin, and a legend below it.
#[derive(Clone, Debug)]
pub struct Canvas {
    bounds: [[f64; 2]; 2],
    title: String,
    paper: &'static str,
    ink: &'static str,
    body: String,
    legend: Vec<(Element, String)>,
}

const MARGIN: f64 = 14.0;
const LEGEND_LINE: f64 = 28.0;
const LEGEND_FONT: f64 = 13.0;
const LEGEND_LEAST_WIDTH: f64 = 420.0;

impl Canvas {
    /// A canvas for what lies within `bounds`. The title is for tabs and screen readers.
    pub fn new(bounds: Bounds, title: impl Display) -> Canvas {
        let (title, body, legend) = (title.to_string(), String::new(), Vec::new());
        let bounds = [bounds.min.xy(), bounds.max.xy()];
        Canvas { bounds, title, paper: "#fbfaf6", ink: "#22262b", body, legend }
    }

    /// Sets the colours of the background and of text that has no fill of its own.
    #[must_use]
    pub fn with_colours(self, paper: &'static str, ink: &'static str) -> Canvas {
        Canvas { paper, ink, ..self }
    }

    /// Draws `element` over what is there.
    pub fn add(&mut self, element: Element) {
        let _ = writeln!(self.body, "{element}");
    }

    /// Adds a legend entry. The symbol is drawn around (0, 0), within 12 pixels of it.
    pub fn legend(&mut self, symbol: Element, label: impl Display) {
        self.legend.push((symbol, crate::text::shortened(&label.to_string(), 52).into_owned()));
    }

    /// Adds a legend entry whose symbol is a hexagon of one colour.
    pub fn legend_swatch(&mut self, colour: &str, label: impl Display) {
        let corners =
            [[8.66, 5.0], [8.66, -5.0], [0.0, -10.0], [-8.66, -5.0], [-8.66, 5.0], [0.0, 10.0]];
        let swatch = Element::polygon(corners);
        self.legend(swatch.fill(colour).stroke("#777", 0.6), label);
    }

    /// The SVG document.
    pub fn finish(mut self) -> String {
        let [[left, top], [mut right, mut bottom]] = self.bounds;
        if !self.legend.is_empty() {
            right = right.max(left + LEGEND_LEAST_WIDTH);
            let (mut x, mut y) = (left, bottom + LEGEND_LINE);
            for (symbol, label) in std::mem::take(&mut self.legend) {
                // No font is at hand to measure; this suits the widest of the common ones.
                let width = 42.0 + 0.56 * LEGEND_FONT * label.chars().count() as f64;
                if x > left && x + width > right {
                    (x, y) = (left, y + LEGEND_LINE);
                }
                self.add(Element::group_at([x + 12.0, y]).child(symbol));
                self.add(Element::label([x + 29.0, y], LEGEND_FONT, label));
                x += width;
            }
            bottom = y + LEGEND_LINE / 2.0;
        }
        let (left, top) = (left - MARGIN, top - MARGIN);
        let (width, height) = ((right + MARGIN - left).ceil(), (bottom + MARGIN - top).ceil());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"{} {} {width} {height}\" font-family=\"Helvetica, Arial, sans-serif\" \
             fill=\"{}\">\n{}\n{}\n{}</svg>\n",
            Num(left),
            Num(top),
            self.ink,
            Element::new("title").content(&self.title),
            Element::rect([left, top], width, height).fill(self.paper),
            self.body,
        )
    }
}
