//! Tiled's XML format, which says what its JSON format says.

use std::fmt::Write;
use std::io;

use hexgeo_files::text::printable;
use hexgeo_files::tiled::items;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, BytesText, Event};
use serde_json::Value;

use super::properties::property;

/// Each element, and the keys of the JSON that are its attributes.
const ATTRIBUTES: [(&str, &str); 14] = [
    (
        "map",
        "version tiledversion orientation renderorder width height tilewidth tileheight infinite \
         hexsidelength staggeraxis staggerindex nextlayerid nextobjectid",
    ),
    (
        "tileset",
        "firstgid source name class tilewidth tileheight spacing margin tilecount columns \
         objectalignment tilerendersize fillmode",
    ),
    ("tileoffset", "x y"),
    ("grid", "orientation width height"),
    ("transformations", "hflip vflip rotate preferuntransformed"),
    ("tile", "id type class probability x y width height"),
    ("frame", "tileid duration"),
    ("wangset", "name class type tile"),
    ("wangcolor", "name class color tile probability"),
    ("wangtile", "tileid wangid"),
    ("layer", "id name width height"),
    ("objectgroup", "id name class draworder visible"),
    ("object", "id name type class x y width height rotation visible"),
    ("property", "name type propertytype"),
];

/// Each list of the JSON, the element of its items, and whether one more element wraps them.
const LISTS: [(&str, &str, bool); 7] = [
    ("tilesets", "tileset", false),
    ("tiles", "tile", false),
    ("objects", "object", false),
    ("animation", "frame", true),
    ("wangsets", "wangset", true),
    ("colors", "wangcolor", false),
    ("wangtiles", "wangtile", false),
];

/// `map` is the JSON of a map without its layers.
pub(super) fn write(
    map: &Value,
    layers: &[(Value, Vec<u32>)],
    route: &Value,
) -> io::Result<String> {
    let mut xml = Tmx(Writer::new_with_indent(Vec::new(), ' ', 1));
    xml.0.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.within(start("map", map), |xml| {
        xml.children(map)?;
        for (layer, data) in layers {
            let csv = csv(data, layer["width"].as_u64().unwrap_or(1));
            let data = BytesStart::new("data").with_attributes([("encoding", "csv")]);
            let text =
                |xml: &mut Tmx| xml.0.write_event(Event::Text(BytesText::from_escaped(&csv)));
            xml.within(start("layer", layer), |xml| xml.within(data, text))?;
        }
        xml.element("objectgroup", route)
    })?;
    Ok(String::from_utf8(xml.0.into_inner()).map_err(io::Error::other)? + "\n")
}

fn csv(data: &[u32], width: u64) -> String {
    let mut text = String::new();
    for (index, gid) in (0..).zip(data) {
        let _ = write!(text, "{}{gid},", if index % width == 0 { "\n" } else { "" });
    }
    text.pop();
    text + "\n"
}

/// A value as an attribute. XML has no way to hold most control characters.
fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.split('\n').map(printable).collect::<Vec<_>>().join("\n"),
        Value::Bool(flag) => u8::from(*flag).to_string(),
        Value::Array(numbers) => numbers.iter().map(text).collect::<Vec<_>>().join(","),
        other => other.to_string(),
    }
}

fn start<'a>(tag: &'a str, of: &Value) -> BytesStart<'a> {
    let keys =
        ATTRIBUTES.iter().filter(|known| known.0 == tag).flat_map(|known| known.1.split(' '));
    let mut start = BytesStart::new(tag);
    for (key, value) in keys.filter_map(|key| Some((key, of.get(key)?))) {
        start.push_attribute((key, &text(value)[..]));
    }
    start
}

struct Tmx(Writer<Vec<u8>>);

impl Tmx {
    fn within(
        &mut self,
        start: BytesStart<'_>,
        content: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        let end: BytesEnd<'_> = start.to_end().into_owned();
        self.0.write_event(Event::Start(start))?;
        content(self)?;
        self.0.write_event(Event::End(end))
    }

    fn empty(&mut self, start: BytesStart<'_>) -> io::Result<()> {
        self.0.write_event(Event::Empty(start))
    }

    fn element(&mut self, tag: &str, of: &Value) -> io::Result<()> {
        let is_child = |(key, value): (&String, &Value)| {
            value.is_array()
                || value.is_object()
                || ["image", "point", "ellipse"].contains(&&key[..])
        };
        match of.as_object().into_iter().flatten().any(is_child) {
            true => self.within(start(tag, of), |xml| xml.children(of)),
            false => self.empty(start(tag, of)),
        }
    }

    fn children(&mut self, of: &Value) -> io::Result<()> {
        for tag in ["tileoffset", "grid", "transformations"] {
            of.get(tag).map_or(Ok(()), |part| self.element(tag, part))?;
        }
        self.properties(items(&of["properties"]))?;
        if of["image"].is_string() {
            let mut image = BytesStart::new("image");
            let keys = [("source", "image"), ("width", "imagewidth"), ("height", "imageheight")];
            for (name, key) in keys.into_iter().chain([("trans", "transparentcolor")]) {
                let value = of.get(key).map(text);
                let value = value
                    .as_deref()
                    .map(|it| if name == "trans" { it.trim_start_matches('#') } else { it });
                image.extend_attributes(value.map(|value| (name, value)));
            }
            self.empty(image)?;
        }
        of.get("objectgroup").map_or(Ok(()), |shapes| self.element("objectgroup", shapes))?;
        for tag in ["point", "ellipse"].into_iter().filter(|&tag| of[tag] == true) {
            self.empty(BytesStart::new(tag))?;
        }
        for tag in ["polygon", "polyline"].into_iter().filter(|&tag| of[tag].is_array()) {
            let xy = |point: &Value| format!("{},{}", point["x"], point["y"]);
            let points = items(&of[tag]).iter().map(xy).collect::<Vec<_>>().join(" ");
            self.empty(BytesStart::new(tag).with_attributes([("points", &points[..])]))?;
        }
        for (key, tag, is_wrapped) in LISTS.into_iter().filter(|list| of[list.0].is_array()) {
            let all =
                |xml: &mut Self| items(&of[key]).iter().try_for_each(|it| xml.element(tag, it));
            if is_wrapped { self.within(BytesStart::new(key), all) } else { all(self) }?;
        }
        Ok(())
    }

    fn properties(&mut self, list: &[Value]) -> io::Result<()> {
        if list.is_empty() {
            return Ok(());
        }
        self.within(BytesStart::new("properties"), |xml| {
            list.iter().try_for_each(|it| xml.property(it))
        })
    }

    fn property(&mut self, entry: &Value) -> io::Result<()> {
        let start = start("property", entry);
        let value = match &entry["value"] {
            Value::Object(members) => {
                let members: Vec<Value> =
                    members.iter().map(|(name, it)| property(name, it.clone())).collect();
                return self.within(start, |xml| xml.properties(&members));
            }
            Value::Bool(flag) => flag.to_string(),
            other => text(other),
        };
        self.empty(start.with_attributes([("value", &value[..])]))
    }
}
