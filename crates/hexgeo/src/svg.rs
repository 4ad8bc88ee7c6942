//! A hex canvas. Every attribute and text goes through [`escape`], so names stay text.
//!
//! ```
//! use hexgeo::svg::{Canvas, Element};
//! use hexgeo::{Hex, Layout};
//!
//! let layout = Layout::pointy(20.0);
//! let mut canvas = Canvas::new(layout.bounds([Hex::ORIGIN]).unwrap(), "One hex");
//! canvas.add(Element::hex(&layout, Hex::ORIGIN).fill("tan").stroke("black", 1.0));
//! canvas.add(Element::text(layout.centre(Hex::ORIGIN), 9.0, "<b>"));
//! canvas.legend_swatch("tan", "sand");
//! assert!(canvas.finish().contains("&lt;b&gt;"));
//! ```

use std::fmt::{self, Display, Write};

pub use crate::text::escape;
use crate::{Bounds, Hex, Layout, Point};

/// Writes a number with at most two decimals and no trailing zeros.
#[derive(Clone, Copy, Debug)]
pub struct Num(pub f64);

impl Display for Num {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let hundredths = (self.0 * 100.0).round() as i64;
        let (whole, part) = (hundredths.unsigned_abs() / 100, hundredths.unsigned_abs() % 100);
        let sign = if hundredths < 0 { "-" } else { "" };
        match part {
            0 => write!(f, "{sign}{whole}"),
            _ if part % 10 == 0 => write!(f, "{sign}{whole}.{}", part / 10),
            _ => write!(f, "{sign}{whole}.{part:02}"),
        }
    }
}

/// Writes a point as `x,y`, for path data and transforms.
#[derive(Clone, Copy, Debug)]
pub struct Xy(pub Point);

impl Display for Xy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", Num(self.0.x), Num(self.0.y))
    }
}

/// One element with its attributes and content. `Display` writes its markup.
#[derive(Clone, Debug)]
#[must_use]
pub struct Element {
    tag: &'static str,
    attributes: String,
    content: String,
}

impl Element {
    /// An empty element.
    pub fn new(tag: &'static str) -> Element {
        Element { tag, attributes: String::new(), content: String::new() }
    }

    /// A group whose origin is at `at`.
    pub fn group_at(at: Point) -> Element {
        Element::new("g").attr("transform", format_args!("translate({})", Xy(at)))
    }

    /// A closed shape.
    pub fn polygon(points: impl IntoIterator<Item = Point>) -> Element {
        Element::new("polygon").points(points)
    }

    /// An open, unfilled line through `points`.
    pub fn polyline(points: impl IntoIterator<Item = Point>) -> Element {
        Element::new("polyline").points(points).fill("none")
    }

    /// The outline of `hex`.
    pub fn hex(layout: &Layout, hex: Hex) -> Element {
        Element::polygon(layout.corners(hex))
    }

    /// A circle.
    pub fn circle(centre: Point, radius: f64) -> Element {
        Element::new("circle").num("cx", centre.x).num("cy", centre.y).num("r", radius)
    }

    /// A rectangle from its top left corner.
    pub fn rect(corner: Point, width: f64, height: f64) -> Element {
        let placed = Element::new("rect").num("x", corner.x).num("y", corner.y);
        placed.num("width", width).num("height", height)
    }

    /// A path from its data.
    pub fn path(data: impl Display) -> Element {
        Element::new("path").attr("d", data)
    }

    /// Text centred on `at`.
    pub fn text(at: Point, size: f64, text: impl Display) -> Element {
        Element::label(at, size, text).attr("text-anchor", "middle")
    }

    /// Text that starts at `at` and is centred on it vertically.
    pub fn label(at: Point, size: f64, text: impl Display) -> Element {
        let placed = Element::new("text").num("x", at.x).num("y", at.y + 0.35 * size);
        placed.num("font-size", size).content(text)
    }

    /// Adds an attribute. Each name may be given once.
    pub fn attr(mut self, name: &'static str, value: impl Display) -> Element {
        let _ = write!(self.attributes, " {name}=\"{}\"", escape(&value.to_string()));
        self
    }

    /// Adds a numeric attribute.
    pub fn num(mut self, name: &'static str, value: f64) -> Element {
        let _ = write!(self.attributes, " {name}=\"{}\"", Num(value));
        self
    }

    /// Sets the fill.
    pub fn fill(self, colour: &str) -> Element {
        self.attr("fill", colour)
    }

    /// Sets the outline.
    pub fn stroke(self, colour: &str, width: f64) -> Element {
        self.attr("stroke", colour).num("stroke-width", width)
    }

    /// Appends text.
    pub fn content(mut self, text: impl Display) -> Element {
        self.content.push_str(&escape(&text.to_string()));
        self
    }

    /// Appends an element.
    pub fn child(mut self, child: Element) -> Element {
        self.push(child);
        self
    }

    /// Appends elements.
    pub fn children(self, children: impl IntoIterator<Item = Element>) -> Element {
        children.into_iter().fold(self, Element::child)
    }

    /// Appends an element in place.
    pub fn push(&mut self, child: Element) {
        let _ = write!(self.content, "{child}");
    }

    /// Adds text that a browser shows on hover.
    pub fn tooltip(self, text: impl Display) -> Element {
        self.child(Element::new("title").content(text))
    }

    fn points(self, points: impl IntoIterator<Item = Point>) -> Element {
        let points: Vec<String> = points.into_iter().map(|point| Xy(point).to_string()).collect();
        self.attr("points", points.join(" "))
    }
}

impl Display for Element {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Element { tag, attributes, content } = self;
        if content.is_empty() {
            write!(f, "<{tag}{attributes}/>")
        } else {
            write!(f, "<{tag}{attributes}>{content}</{tag}>")
        }
    }
}

/// A picture with a margin, and a legend below it.
#[derive(Clone, Debug)]
pub struct Canvas {
    bounds: Bounds,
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

    /// Adds a legend entry whose symbol is a hex of one colour.
    pub fn legend_swatch(&mut self, colour: &str, label: impl Display) {
        let swatch = Element::hex(&Layout::pointy(10.0), Hex::ORIGIN);
        self.legend(swatch.fill(colour).stroke("#777", 0.6), label);
    }

    /// The SVG document.
    pub fn finish(mut self) -> String {
        let mut bounds = self.bounds;
        if !self.legend.is_empty() {
            bounds.max.x = bounds.max.x.max(bounds.min.x + LEGEND_LEAST_WIDTH);
            let mut at = Point::new(bounds.min.x, bounds.max.y + LEGEND_LINE);
            for (symbol, label) in std::mem::take(&mut self.legend) {
                // No font is at hand to measure; this suits the widest of the common ones.
                let width = 42.0 + 0.56 * LEGEND_FONT * label.chars().count() as f64;
                if at.x > bounds.min.x && at.x + width > bounds.max.x {
                    at = Point::new(bounds.min.x, at.y + LEGEND_LINE);
                }
                self.add(Element::group_at(at + Point::new(12.0, 0.0)).child(symbol));
                self.add(Element::label(at + Point::new(29.0, 0.0), LEGEND_FONT, label));
                at.x += width;
            }
            bounds.max.y = at.y + LEGEND_LINE / 2.0;
        }
        let page = bounds.padded(MARGIN);
        let (width, height) = (page.width().ceil(), page.height().ceil());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"{} {} {width} {height}\" font-family=\"Helvetica, Arial, sans-serif\" \
             fill=\"{}\">\n{}\n{}\n{}</svg>\n",
            Num(page.min.x),
            Num(page.min.y),
            self.ink,
            Element::new("title").content(&self.title),
            Element::rect(page.min, width, height).fill(self.paper),
            self.body,
        )
    }
}
