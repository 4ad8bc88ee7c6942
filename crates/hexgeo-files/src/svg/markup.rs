//! Writes SVG elements. Every attribute and text goes through [`escape`], so names stay text.

use std::fmt::{self, Display, Write};

pub use crate::text::escape;

/// A point of a picture.
pub trait Place: Copy {
    /// Across, then down.
    fn xy(self) -> [f64; 2];
}

impl Place for [f64; 2] {
    fn xy(self) -> [f64; 2] {
        self
    }
}

impl Place for hexgeo::Point {
    fn xy(self) -> [f64; 2] {
        [self.x, self.y]
    }
}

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
pub struct Xy<P>(pub P);

impl<P: Place> Display for Xy<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = self.0.xy();
        write!(f, "{},{}", Num(x), Num(y))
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
    pub fn group_at(at: impl Place) -> Element {
        Element::new("g").attr("transform", format_args!("translate({})", Xy(at)))
    }

    /// A closed shape.
    pub fn polygon(points: impl IntoIterator<Item = impl Place>) -> Element {
        Element::new("polygon").points(points)
    }

    /// An open, unfilled line through `points`.
    pub fn polyline(points: impl IntoIterator<Item = impl Place>) -> Element {
        Element::new("polyline").points(points).fill("none")
    }

    /// A circle.
    pub fn circle(centre: impl Place, radius: f64) -> Element {
        let [x, y] = centre.xy();
        Element::new("circle").num("cx", x).num("cy", y).num("r", radius)
    }

    /// A rectangle from its top left corner.
    pub fn rect(corner: impl Place, width: f64, height: f64) -> Element {
        let [x, y] = corner.xy();
        Element::new("rect").num("x", x).num("y", y).num("width", width).num("height", height)
    }

    /// A path from its data.
    pub fn path(data: impl Display) -> Element {
        Element::new("path").attr("d", data)
    }

    /// Text centred on `at`.
    pub fn text(at: impl Place, size: f64, text: impl Display) -> Element {
        Element::label(at, size, text).attr("text-anchor", "middle")
    }

    /// Text that starts at `at` and is centred on it vertically.
    pub fn label(at: impl Place, size: f64, text: impl Display) -> Element {
        let [x, y] = at.xy();
        let placed = Element::new("text").num("x", x).num("y", y + 0.35 * size);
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

    fn points(self, points: impl IntoIterator<Item = impl Place>) -> Element {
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
