//! Tiled's XML, brought into the shape of its JSON.

use roxmltree::{Document, Error, Node, ParsingOptions};
use serde_json::{Value, json};

use super::file::{MAX_NODES, Read, fault};
use crate::Code;
use crate::json::MAX_DEPTH;

const TEXTS: [&str; 9] = [
    "name",
    "type",
    "class",
    "source",
    "template",
    "version",
    "tiledversion",
    "trans",
    "fontfamily",
];
const SWITCHES: [&str; 7] =
    ["visible", "locked", "infinite", "hflip", "vflip", "rotate", "preferuntransformed"];

pub(super) fn to_json(text: &str) -> Read<Value> {
    // Early versions of Tiled wrote a document type.
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..Default::default() };
    if text.contains("<!ENTITY") {
        return Err(fault(Code::Syntax, "the file declares entities, which Tiled never does"));
    }
    let document = Document::parse_with_options(text, options).map_err(|error| match error {
        Error::NodesLimitReached => {
            fault(Code::TooLarge, "the file has too many elements; save its layers as CSV")
        }
        error => fault(Code::Syntax, format_args!("this is not whole XML: {error}")),
    })?;
    if document.descendants().any(|node| node.ancestors().nth(MAX_DEPTH).is_some()) {
        return Err(fault(
            Code::TooLarge,
            format_args!("nesting is deeper than {MAX_DEPTH} levels"),
        ));
    }
    let mut root = element(document.root_element());
    root["type"] = document.root_element().tag_name().name().into();
    Ok(root)
}

fn elements<'a, 'x>(node: Node<'a, 'x>) -> impl Iterator<Item = Node<'a, 'x>> {
    node.children().filter(Node::is_element)
}

/// The text in an element, around any comments.
fn content(node: Node<'_, '_>) -> String {
    node.children().filter(Node::is_text).filter_map(|text| text.text()).collect()
}

/// A number, or else the text for the reader to refuse.
fn number(text: &str) -> Value {
    let whole = text.trim().parse::<i64>().ok().map(Value::from);
    whole.or_else(|| serde_json::from_str::<f64>(text).ok().map(Value::from)).unwrap_or(text.into())
}

/// What XML may leave out of an element, and JSON may not.
fn defaults(tag: &str) -> Value {
    match tag {
        "tileset" => json!({"margin": 0, "spacing": 0}),
        "objectgroup" => {
            json!({"name": "", "x": 0, "y": 0, "opacity": 1, "visible": true, "objects": []})
        }
        "object" => {
            json!({"name": "", "type": "", "width": 0, "height": 0, "rotation": 0, "visible": true})
        }
        _ => Value::Null,
    }
}

fn element(node: Node<'_, '_>) -> Value {
    let attribute = |(key, text): (&str, &str)| {
        let value = match key {
            _ if TEXTS.contains(&key) => text.into(),
            _ if SWITCHES.contains(&key) => (text != "0").into(),
            "wangid" => text.split(',').map(number).collect(),
            _ => number(text),
        };
        (key.to_owned(), value)
    };
    let mut json: Value =
        node.attributes().map(|it| (it.name(), it.value())).map(attribute).collect();
    if !node.has_attribute("template") {
        for (key, value) in defaults(node.tag_name().name()).as_object().into_iter().flatten() {
            json.as_object_mut().map(|keys| keys.entry(key).or_insert(value.clone()));
        }
    }
    elements(node).for_each(|child| adopt(&mut json, node.tag_name().name(), child));
    json
}

/// Puts a child element under the key that JSON has for it.
fn adopt(json: &mut Value, parent: &str, child: Node<'_, '_>) {
    let mut push = |key: &str, item: Value| match &mut json[key] {
        Value::Array(list) => list.push(item),
        other => *other = Value::Array(vec![item]),
    };
    let layer = |kind: &str| {
        let mut layer = element(child);
        layer["type"] = kind.into();
        layer
    };
    match child.tag_name().name() {
        "tileset" => push("tilesets", element(child)),
        "tile" => push("tiles", element(child)),
        "object" => push("objects", element(child)),
        "wangcolor" => push("colors", element(child)),
        "wangtile" => push("wangtiles", element(child)),
        "layer" => push("layers", layer("tilelayer")),
        "objectgroup" if parent == "tile" => json["objectgroup"] = layer("objectgroup"),
        kind @ ("objectgroup" | "group") => push("layers", layer(kind)),
        "properties" => json["properties"] = elements(child).map(property).collect(),
        key @ ("animation" | "wangsets") => json[key] = elements(child).map(element).collect(),
        key @ ("tileoffset" | "grid" | "transformations") => json[key] = element(child),
        key @ ("point" | "ellipse") => json[key] = true.into(),
        key @ ("polygon" | "polyline") => {
            let points = child.attribute("points").unwrap_or_default().split_whitespace();
            let point = |(x, y)| json!({"x": number(x), "y": number(y)});
            json[key] = points.filter_map(|point| point.split_once(',')).map(point).collect();
        }
        "image" => {
            let image = element(child);
            for (from, to) in
                [("source", "image"), ("width", "imagewidth"), ("height", "imageheight")]
            {
                image.get(from).into_iter().for_each(|value| json[to] = value.clone());
            }
            if let Some(colour) = image["trans"].as_str() {
                json["transparentcolor"] = format!("#{}", colour.trim_start_matches('#')).into();
            }
        }
        "data" => data(json, child),
        _ => {}
    }
}

fn data(layer: &mut Value, data: Node<'_, '_>) {
    for key in ["encoding", "compression"] {
        layer[key] = data.attribute(key).into();
    }
    let cells = |holder: Node<'_, '_>| match data.attribute("encoding") {
        Some(_) => content(holder).into(),
        None => elements(holder).map(|tile| number(tile.attribute("gid").unwrap_or("0"))).collect(),
    };
    let chunk = |node: Node<'_, '_>| {
        let place = node.attributes().map(|it| (it.name(), number(it.value())));
        place.chain([("data", cells(node))]).collect::<Value>()
    };
    if elements(data).any(|child| child.has_tag_name("chunk")) {
        layer["chunks"] = elements(data).map(chunk).collect();
    } else {
        layer["data"] = cells(data);
    }
}

fn property(node: Node<'_, '_>) -> Value {
    let kind = node.attribute("type").unwrap_or("string");
    let text = node.attribute("value").map_or_else(|| content(node), str::to_owned);
    let value = match kind {
        "int" | "float" | "object" => number(&text),
        "bool" => (text == "true").into(),
        "class" => {
            let members = json!({"properties": elements(node).flat_map(elements).map(property).collect::<Value>()});
            super::properties(&members).into()
        }
        _ => text.into(),
    };
    let mut property = json!({"name": node.attribute("name"), "type": kind, "value": value});
    node.attribute("propertytype")
        .into_iter()
        .for_each(|own| property["propertytype"] = own.into());
    property
}
