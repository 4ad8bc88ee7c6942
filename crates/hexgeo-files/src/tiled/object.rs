//! The objects of a Tiled map.

use std::collections::BTreeMap;

use hexgeo::{Hex, Point};
use serde_json::Value;

use super::file::{self, Open, Read, beside, class, pair, text, whole, within};
use super::{Gid, Properties, TiledMap, Tileset, items, properties};

/// An object, with what it takes from its template and its tile.
#[derive(Clone, Debug, PartialEq)]
pub struct Object {
    /// The number that Tiled shows for it.
    pub id: u32,
    /// Its name, which may be empty.
    pub name: String,
    /// Its class, which may be empty.
    pub class: String,
    /// The cell under its middle, which may be off the map.
    pub cell: Option<Hex>,
    /// Its custom properties.
    pub properties: Properties,
}

/// An object of a template's file, with the tile set of its tile.
pub(super) struct Template {
    object: Value,
    tileset: Option<Tileset>,
}

impl Template {
    fn read(path: &str, open: Open<'_>) -> Read<Self> {
        let file = file::parse_named(path, open)?;
        let only = |key: &str, list: &str| file.get(key).or(items(&file[list]).first()).cloned();
        let read = |mut entry: Value| {
            super::respell(&mut entry, &mut |source| beside(path, source));
            Tileset::read(&entry, open)
        };
        let tileset = only("tileset", "tilesets").map(read).transpose()?;
        Ok(Self { object: only("object", "objects").unwrap_or_default(), tileset })
    }
}

impl Object {
    /// `offset` is that of its layer.
    pub(super) fn read(
        own: &Value,
        offset: [f64; 2],
        map: &TiledMap,
        templates: &mut BTreeMap<String, Template>,
        open: Open<'_>,
    ) -> Read<Self> {
        let path = text(own, "template");
        if !path.is_empty() && !templates.contains_key(path) {
            templates
                .insert(path.to_owned(), within("template", path, Template::read(path, open))?);
        }
        let template = templates.get(path);
        let base = template.map_or(&Value::Null, |template| &template.object);
        let keys = [base, own].into_iter().filter_map(Value::as_object).flatten();
        let object: Value = keys.map(|(key, value)| (key.clone(), value.clone())).collect();

        let gid = Gid(whole(&object, "gid", 0..=u32::MAX)?);
        let tile = match template.and_then(|template| template.tileset.as_ref()) {
            Some(set) if own["gid"].is_null() => {
                gid.id().checked_sub(set.first_gid).map(|id| set.tile(id))
            }
            _ => map.tile(gid),
        };
        let mut all = tile.map(|tile| tile.properties()).unwrap_or_default();
        all.extend(properties(base).into_iter().chain(properties(own)));
        let classes = [class(own), class(base), tile.map_or("", |tile| tile.class())];

        let ([x, y], [width, height]) =
            (pair(&object, ["x", "y"]), pair(&object, ["width", "height"]));
        let [across, down] =
            tile.map_or([0.0; 2], |tile| anchor(text(&tile.tileset.json, "objectalignment")));
        let (right, below) = (width * (0.5 - across), height * (0.5 - down));
        let (sin, cos) = object["rotation"].as_f64().unwrap_or(0.0).to_radians().sin_cos();
        let middle = Point::new(x + right * cos - below * sin, y + right * sin + below * cos);
        Ok(Self {
            id: whole(own, "id", 0..=u32::MAX)?,
            name: text(&object, "name").to_owned(),
            class: classes
                .into_iter()
                .find(|class| !class.is_empty())
                .unwrap_or_default()
                .to_owned(),
            cell: map.cell_under(middle + Point::new(offset[0], offset[1])),
            properties: all,
        })
    }
}

/// The point of a tile object that its `x` and `y` give, in shares of its width and height.
fn anchor(alignment: &str) -> [f64; 2] {
    let alignment = if ["", "unspecified"].contains(&alignment) { "bottomleft" } else { alignment };
    [["left", "right"], ["top", "bottom"]].map(|ends| {
        ends.iter().position(|end| alignment.contains(end)).map_or(0.5, |end| end as f64)
    })
}
