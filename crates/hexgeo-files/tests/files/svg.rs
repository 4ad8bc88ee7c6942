use hexgeo::{Hex, Layout};
use hexgeo_files::svg::{Canvas, Element};

#[test]
fn a_canvas_keeps_names_as_text() {
    let layout = Layout::pointy(20.0);
    let mut canvas = Canvas::new(layout.bounds([Hex::ORIGIN]).unwrap(), "<a>");
    canvas.add(Element::text(layout.centre(Hex::ORIGIN), 9.0, "<b>"));
    canvas.legend_swatch("tan", "<i>");
    let svg = canvas.finish();
    assert!(["&lt;a&gt;", "&lt;b&gt;", "&lt;i&gt;"].iter().all(|name| svg.contains(name)), "{svg}");
}
