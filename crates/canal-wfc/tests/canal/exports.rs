//! Pictures and exports.

use canal_wfc::{Config, Hex, Layout, Map, SvgOptions, TileSet, TileSetBuilder, TileSpec};
use serde_json::{Value, json};

use crate::{rectangle, solved};

const HOSTILE: &str = "<script>\"&\u{1b}[31m";

/// A map whose bends have an image and meta, and whose names would break markup.
fn designed(config: &Config) -> Map {
    let bend = TileSpec::new("bend", ["water", HOSTILE, "water", HOSTILE, HOSTILE, HOSTILE]);
    let tiles = TileSetBuilder::new(HOSTILE)
        .with_socket(HOSTILE)
        .with_tile(TileSpec::new(HOSTILE, [HOSTILE; 6]))
        .with_tile(bend.with_image("art/bend.png").with_meta(json!({"cost": 2})));
    solved(&tiles.build().unwrap(), config)
}

#[test]
fn the_picture_has_every_cell_and_a_legend_of_what_appears() {
    let map = solved(&TileSet::waterways(), &Config::default());
    let svg = map.to_svg();
    assert_eq!(svg.matches("<use ").count(), 640);
    for label in [
        "canal",
        "lock, pointing uphill",
        "towpath",
        "bridge",
        "road",
        "shortest route",
        "entry",
        "exit",
    ] {
        assert!(svg.contains(&format!(">{label}</text>")), "{label}");
    }
    assert!(!solved(&TileSet::v0(), &rectangle(8, 8)).to_svg().contains(">lock</text>"));
    let labelled = map.to_svg_with(&SvgOptions::new().with_legend(false).with_coordinates(true));
    assert_eq!(labelled.matches("</text>").count(), 640);
}

#[test]
fn names_stay_text() {
    let map = designed(&rectangle(5, 5));
    let tiles = map.tileset();
    for svg in [map.to_svg(), tiles.to_svg()] {
        assert!(
            svg.contains("&lt;script&gt;") && !svg.contains("<script") && !svg.contains('\u{1b}')
        );
    }
    let batch = canal_wfc::Solver::new(tiles, map.config()).unwrap().batch(1..=1);
    for text in [map.to_string(), map.to_json(), tiles.describe().to_string(), batch.to_string()] {
        assert!(text.contains("<script>") && !text.contains('\u{1b}'));
    }
}

#[test]
fn placements_put_each_tile_where_its_water_meets_the_route() {
    let map = designed(&rectangle(6, 5));
    for (layout, east) in [(Layout::pointy(10.0), 0.0), (Layout::flat(10.0), -30.0)] {
        let file: Value = serde_json::from_str(&map.to_placements_json(&layout)).unwrap();
        let point = |value: &Value| (value["x"].as_f64().unwrap(), value["y"].as_f64().unwrap());
        let crossings: Vec<_> = file["crossings"].as_array().unwrap().iter().map(point).collect();
        let cells = file["cells"].as_array().unwrap();
        assert_eq!((cells.len(), crossings.len()), (30, map.path().unwrap().len() + 1));
        for centre in file["route"].as_array().unwrap() {
            let cell = cells.iter().find(|cell| point(cell) == point(centre)).unwrap();
            assert_eq!(
                (&cell["image"], &cell["meta"]),
                (&json!("art/bend.png"), &json!({"cost": 2}))
            );
            // The bend's first socket is wet. Turned by the angle, it must lie on the route.
            let (sin, cos) = (east + cell["angle"].as_f64().unwrap()).to_radians().sin_cos();
            let (x, y) = (point(cell).0 + 8.66 * cos, point(cell).1 - 8.66 * sin);
            assert!(crossings.iter().any(|at| (at.0 - x).hypot(at.1 - y) < 0.01), "{cell}");
        }
    }
    assert_eq!(map.get(Hex::new(i32::MAX, i32::MIN)), None);
}

#[cfg(feature = "png")]
#[test]
fn a_png_is_as_large_as_the_svg_and_a_huge_one_is_refused() {
    let map = designed(&rectangle(30, 30));
    let png = map.to_png().unwrap();
    let [width, height] =
        [16, 20].map(|at| u32::from_be_bytes(png[at..at + 4].try_into().unwrap()));
    assert!(map.to_svg().contains(&format!("width=\"{width}\" height=\"{height}\"")));
    let huge = map.to_png_with(&SvgOptions::new().with_hex_size(u32::MAX));
    assert!(matches!(huge, Err(canal_wfc::ImageError::TooLarge { .. })));
}

#[cfg(feature = "png")]
#[test]
fn a_tiled_map_decodes_to_the_same_tiles_and_rotations() {
    use canal_wfc::Shape;
    use canal_wfc::hexgeo::OddR;

    for shape in
        [Shape::rectangle(6, 5), Shape::parallelogram(6, 5), Shape::hexagon(3), Shape::hexagon(4)]
    {
        let map = designed(&Config::new(shape).with_holes([Hex::new(1, 1)]));
        let export =
            map.to_tiled(&canal_wfc::TiledOptions::new("atlas.png").with_bake(false)).unwrap();
        let file: Value = serde_json::from_str(&export.json).unwrap();
        let number = |value: &Value| value.as_i64().unwrap();
        let [left, top] = [0, 1].map(|at| number(&file["properties"][at]["value"]));
        assert_eq!(file["staggerindex"], if top % 2 == 0 { "odd" } else { "even" });
        assert_eq!(file["tilesets"][1]["tiles"][0]["image"], "art/bend.png");
        let (data, width) = (file["layers"][0]["data"].as_array().unwrap(), number(&file["width"]));
        let decoded = (0..).zip(data).filter(|(_, gid)| **gid != 0).map(|(at, gid)| {
            let (id, flags) = (number(gid) & 0xFFF_FFFF, number(gid) >> 28);
            let set = file["tilesets"]
                .as_array()
                .unwrap()
                .iter()
                .rfind(|set| number(&set["firstgid"]) <= id)
                .unwrap();
            let properties = &set["tiles"][(id - number(&set["firstgid"])) as usize]["properties"];
            let clockwise = (flags >> 1 & 1) + 2 * (flags & 1) + 3 * (flags >> 3);
            let rotation = properties[1]["value"].as_i64().unwrap_or((6 - clockwise) % 6);
            let cell = Hex::from(OddR::new((left + at % width) as i32, (top + at / width) as i32));
            (cell, properties[0]["value"].as_str().unwrap(), rotation as u8)
        });
        assert!(
            decoded.eq(map.cells().map(|(cell, v)| (cell, v.tile().id(), v.rotation().steps()))),
            "{shape}"
        );
    }
}
