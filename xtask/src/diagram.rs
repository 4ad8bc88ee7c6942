//! The diagram of the coordinates page, drawn by the code that it explains.

use hexgeo::{Bounds, Direction, Hex, Layout, OddR, Point};
use hexgeo_files::svg::{Canvas, Element, Xy};

const ACCENT: &str = "#b4432f";

pub(crate) fn coordinates() -> String {
    let page = Bounds { min: Point::new(-175.0, -205.0), max: Point::new(905.0, 165.0) };
    let mut canvas = Canvas::new(page, "Directions, axial and odd-r coordinates");
    let caption =
        |x, text| Element::text(Point::new(x, -190.0), 17.0, text).attr("font-weight", "bold");
    let cell = |layout: &Layout, hex, fill| {
        Element::polygon(layout.corners(hex)).fill(fill).stroke("#7b8590", 1.0)
    };
    let shade = |is_marked| if is_marked { "#f3d9a4" } else { "#e8eef2" };

    let around = Layout::pointy(62.0);
    canvas.add(caption(0.0, "Directions and one rotation step"));
    canvas.add(cell(&around, Hex::ORIGIN, shade(true)));
    for side in Direction::ALL {
        let (at, name) = (around.centre(side.offset()), side.abbreviation());
        canvas.add(cell(&around, side.offset(), shade(false)));
        canvas.add(Element::text(
            at - Point::new(0.0, 10.0),
            19.0,
            format!("{} {name}", side.index()),
        ));
        canvas.add(Element::text(at + Point::new(0.0, 14.0), 14.0, side.offset()));
    }
    let [from, to] =
        [Direction::East, Direction::NorthEast].map(|side| around.centre(side.offset()) * 0.4);
    canvas.add(
        Element::path(format!("M{}A43,43 0 0 0 {}", Xy(from), Xy(to)))
            .fill("none")
            .stroke(ACCENT, 3.0),
    );
    let head = [Point::new(-7.0, -4.0), Point::new(8.0, -3.0), Point::new(1.0, 8.0)];
    canvas.add(Element::polygon(head.map(|corner| to + corner)).fill(ACCENT));
    canvas.add(Element::text(Point::new(8.0, -8.0), 17.0, "+1").fill(ACCENT));

    let axial = Layout::pointy(39.0).with_origin(Point::new(365.0, 0.0));
    canvas.add(caption(365.0, "Axial (q, r)"));
    for hex in Hex::ORIGIN.range(2) {
        canvas.add(cell(&axial, hex, shade(hex.q == 0)));
        canvas.add(Element::text(axial.centre(hex), 14.0, hex));
    }

    let offset = Layout::pointy(39.0).with_origin(Point::new(610.0, -117.0));
    canvas.add(caption(730.0, "Odd-r (column, row)"));
    for at in (0..5).flat_map(|row| (0..4).map(move |col| OddR::new(col, row))) {
        canvas.add(cell(&offset, at.into(), shade(at.col == 0)));
        canvas.add(Element::text(offset.centre(at.into()), 14.0, at));
    }
    canvas.legend_swatch(shade(true), "the first coordinate is 0");
    canvas.finish()
}
