//! SVG elements, and a page with a legend.

mod canvas;
mod markup;

pub use canvas::Canvas;
pub use markup::*;
