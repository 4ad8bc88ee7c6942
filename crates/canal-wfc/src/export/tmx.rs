//! Tiled's XML format, which says what its JSON format says.

use std::fmt::Write;

use hexgeo_files::svg::Element;
use serde_json::Value;

/// `map` is the JSON of a map without its layers.
pub(super) fn write(map: &Value, tiles: (&Value, &[u32]), route: (&Value, &[Value])) -> String {
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    // The root and the layer are left open, so that the cells are never copied.
    let opened = |element: Element| element.to_string().replace("/>", ">\n");
    xml += &opened(attributes("map", map, &MAP));
    xml.extend(properties(map).map(|properties| format!("{properties}\n")));
    for tileset in list(&map["tilesets"]) {
        xml += &opened(attributes("tileset", tileset, &TILESET));
        xml.extend(image(tileset).map(|image| format!(" {image}\n")));
        for tile in list(&tileset["tiles"]) {
            let entry = attributes("tile", tile, &["id", "type"]);
            let _ = writeln!(xml, " {}", entry.children(properties(tile)).children(image(tile)));
        }
        xml += "</tileset>\n";
    }

    xml += &opened(attributes("layer", tiles.0, &["id", "name", "width", "height"]));
    xml += "<data encoding=\"csv\">";
    let width = map["width"].as_u64().unwrap_or(1);
    for (index, gid) in (0..).zip(tiles.1) {
        let _ = write!(xml, "{}{gid},", if index % width == 0 { "\n" } else { "" });
    }
    xml.pop();
    xml += "\n</data>\n</layer>\n";

    let object = |object: &Value| {
        let xy = |point: &Value| format!("{},{}", point["x"], point["y"]);
        let points: Vec<String> = list(&object["polyline"]).iter().map(xy).collect();
        let shape = match points.is_empty() {
            true => Element::new("point"),
            false => Element::new("polyline").attr("points", points.join(" ")),
        };
        attributes("object", object, &["id", "name", "type", "x", "y"])
            .children(properties(object))
            .child(shape)
    };
    let group = attributes("objectgroup", route.0, &["id", "name", "visible"]);
    let _ = writeln!(xml, "{}\n</map>", group.children(route.1.iter().map(object)));
    xml
}

const MAP: [&str; 13] = [
    "version",
    "orientation",
    "renderorder",
    "width",
    "height",
    "tilewidth",
    "tileheight",
    "infinite",
    "hexsidelength",
    "staggeraxis",
    "staggerindex",
    "nextlayerid",
    "nextobjectid",
];
const TILESET: [&str; 8] =
    ["firstgid", "name", "tilewidth", "tileheight", "spacing", "margin", "tilecount", "columns"];

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Bool(flag) => u8::from(*flag).to_string(),
        other => other.to_string(),
    }
}

fn attributes(tag: &'static str, of: &Value, keys: &[&'static str]) -> Element {
    keys.iter().fold(Element::new(tag), |element, &key| element.attr(key, text(&of[key])))
}

fn properties(of: &Value) -> Option<Element> {
    let property = |value: &Value| attributes("property", value, &["name", "type", "value"]);
    Some(Element::new("properties").children(list(of.get("properties")?).iter().map(property)))
}

fn image(of: &Value) -> Option<Element> {
    let image = Element::new("image").attr("source", text(of.get("image")?));
    Some(image.attr("width", &of["imagewidth"]).attr("height", &of["imageheight"]))
}
