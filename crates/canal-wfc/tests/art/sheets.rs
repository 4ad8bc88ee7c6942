//! The sheets and the tile sets of Tiled exports, and what importers make of them.

use std::collections::{BTreeMap, BTreeSet};

use canal_wfc::{Artwork, Config, ImageError, Shape, TiledOptions};

use super::*;

/// The properties of a tile, by name.
pub(super) fn properties(file: &Value, gid: &Value) -> BTreeMap<String, Value> {
    let (gid, first) = (gid.as_u64().unwrap(), |set: &Value| set["firstgid"].as_u64().unwrap());
    let set = file["tilesets"].as_array().unwrap().iter().rfind(|set| first(set) <= gid).unwrap();
    let tiles = set["tiles"].as_array().unwrap();
    let tile = tiles.iter().find(|tile| tile["id"] == gid - first(set)).unwrap();
    let named = |it: &Value| (it["name"].as_str().unwrap().to_owned(), it["value"].clone());
    tile["properties"].as_array().unwrap().iter().map(named).collect()
}

#[test]
fn a_set_has_one_sheet_and_the_same_ids_whatever_the_seed() {
    for tiles in [TileSet::waterways(), TileSet::countryside()] {
        let [a, b] = [(1, 12), (2, 30)].map(|(seed, side)| {
            let config = Config::new(Shape::rectangle(side, side)).with_seed(seed);
            let map = canal_wfc::generate(&tiles, &config).unwrap();
            let export = map.to_tiled(&TiledOptions::new("s.png")).unwrap();
            let mut file: Value = serde_json::from_str(&export.json).unwrap();
            for ((cell, variant), gid) in
                map.cells().zip(file["layers"][0]["data"].as_array().unwrap())
            {
                let found = properties(&file, gid);
                assert_eq!(found["tile"], variant.tile().id());
                assert_eq!(found["rotation"], variant.rotation().steps());
                assert_eq!(*found.get("level").unwrap_or(&0.into()), map.level(cell).unwrap());
            }
            (file["tilesets"].take(), export.sheets)
        });
        assert!(a == b && a.1.len() == 1);
        // Some importers take the columns to be the sheet's width over a tile's.
        let number = |key: &str| a.0[0][key].as_u64().unwrap();
        assert_eq!(number("imagewidth") / number("tilewidth"), number("columns"));
    }
}

#[test]
fn the_library_names_the_images_that_it_needs() {
    let studio = Studio::new(layout(Orientation::Pointy, 1.0));
    let tiles = TileSet::from_json(studio.text("set/tiles.json")).unwrap();
    let map = canal_wfc::generate(&tiles, &Config::new(Shape::hexagon(2))).unwrap();
    let mut artwork = Artwork::new();
    for path in &tiles.image_paths()[2..] {
        artwork.insert(*path, &fs::read(studio.path("set").join(path)).unwrap()).unwrap();
    }
    let options = TiledOptions::new("s.png").with_artwork(artwork);
    let needed = ["art/0 & é.png", "art/1 & é.png"].map(String::from);
    assert_eq!(map.to_tiled(&options), Err(ImageError::Missing(needed.into())));
    assert_eq!(map.to_tiled(&options.with_bake(false)).unwrap().sheets, []);
}

#[test]
fn tiles_that_share_a_picture_keep_their_own_properties() {
    let studio = Studio::new(layout(Orientation::Pointy, 1.0));
    let tile = |id: &str, meta: Value| {
        json!({"id": id, "sockets": vec!["bank"; 6], "image": "art/0 & é.png", "upright": true,
            "tags": ["open", "cost"], "meta": meta})
    };
    let meta = json!({"cost": 2, "level": "high", "slope": 0.5, "dark": false, "loot": [1]});
    studio.write(
        "set/two.json",
        json!({"tiles": [tile("a", meta), tile("b", Value::Null)]}).to_string(),
    );
    studio.ok("generate --tiles set/two.json --no-rules --size 6x6 --out m.json --tiled m.tmj");
    let (sheet, file) = (studio.picture("m.tiles.png"), studio.json("m.tmj"));
    assert_eq!((sheet.width(), sheet.height()), (52, 60));
    for ((_, variant), gid) in
        studio.map("m.json").cells().zip(file["layers"][0]["data"].as_array().unwrap())
    {
        let (id, rotation) = (variant.tile().id(), variant.rotation().steps());
        let expected = match variant.tile().meta() {
            Some(meta) => {
                json!({"tile": id, "rotation": rotation, "meta": meta.to_string(), "cost": 2,
                "meta.level": "high", "slope": 0.5, "dark": false, "open": true, "#cost": true})
            }
            None => json!({"tile": id, "rotation": rotation, "open": true, "cost": true}),
        };
        assert_eq!(json!(properties(&file, gid)), expected);
    }
}

#[test]
fn large_art_is_split_over_sheets_and_every_one_is_checked_before_any_is_written() {
    let studio = Studio::new(layout(Orientation::Pointy, 1.0));
    let tile = json!({"id": "a", "sockets": vec!["bank"; 6], "image": "art/0 & é.png", "rotations": [0, 3]});
    studio.write("set/one.json", json!({"tiles": [tile]}).to_string());
    let line = "generate --tiles set/one.json --no-rules --size 3x3 --tiled m.tmj --hex-size 1200";
    let (code, said) = studio.run(&format!("{line} --out m.tiles-2.png"));
    assert!(code == 2 && said.contains("two results"), "{said}");
    assert!(!studio.path("m.tiles.png").exists() && !studio.path("m.tmj").exists());

    let tiles = TileSet::from_json(studio.text("set/tiles.json")).unwrap();
    let mut artwork = Artwork::new();
    for path in tiles.image_paths() {
        artwork.insert(path, &fs::read(studio.path("set").join(path)).unwrap()).unwrap();
    }
    let map = canal_wfc::generate(&tiles, &Config::new(Shape::hexagon(2))).unwrap();
    let options = TiledOptions::new("s.png").with_artwork(artwork).with_hex_size(512);
    let export = map.to_tiled(&options).unwrap();
    let paths: Vec<&str> = export.sheets.iter().map(|sheet| sheet.path()).collect();
    assert_eq!(paths, ["s.png", "s-2.png", "s-3.png", "s-4.png", "s-5.png"]);
    for set in serde_json::from_str::<Value>(&export.json).unwrap()["tilesets"].as_array().unwrap()
    {
        assert!(
            ["imagewidth", "imageheight"].iter().all(|&key| set[key].as_u64().unwrap() <= 4096)
        );
    }
}

#[test]
fn a_failed_command_leaves_old_exports_and_images_alone() {
    let studio = Studio::new(layout(Orientation::Pointy, 1.0));
    let (image, old) = ("set/m.tiles.png", b"old".to_vec());
    fs::rename(studio.path("set/art/0 & é.png"), studio.path(image)).unwrap();
    studio.write("set/tiles.json", studio.text("set/tiles.json").replace("art/0 & é", "m.tiles"));
    let art = fs::read(studio.path(image)).unwrap();
    ["a.tmx", "a.tiles.png", "a.svg", "file"].iter().for_each(|name| studio.write(name, &old));
    for flags in [
        "--tiled a.tmx --out file/m.json",
        "--tiled set/m.tmx",
        "--png set/m.tiles.png",
        "--tiled a.tmx --svg a.svg --png a.png --size 30x30 --hex-size 512",
    ] {
        assert_ne!(studio.run(&format!("generate --tiles set/tiles.json {flags}")).0, 0, "{flags}");
        assert!(["a.tmx", "a.tiles.png", "a.svg"].iter().all(|name| studio.text(name) == "old"));
        assert_eq!(fs::read(studio.path(image)).unwrap(), art);
    }
}

/// A tile and its rotation, with the sheet and the corner of its picture.
type Imported = (String, u8, String, u32, u32);

#[test]
#[ignore = "needs pytmx and pytiled_parser"]
fn importers_find_the_right_tile_and_picture_for_every_cell() {
    let (studio, layout) =
        (Studio::new(layout(Orientation::Pointy, 1.0)), layout(Orientation::Pointy, 1.0));
    let sets = ["set/tiles.json", "waterways", "countryside"];
    for (set, size) in sets.into_iter().flat_map(|set| [(set, "9x7"), (set, "96x64")]) {
        for name in ["m.tmx", "m.tmj"] {
            let line = format!("generate --tiles {set} --size {size} --out m.json --tiled {name}");
            assert_eq!(studio.run(&line).0, 0, "{line}");
            let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/art/importers.py");
            let output =
                Command::new("python3").arg(script).arg(studio.path(name)).output().unwrap();
            assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
            let read: BTreeMap<String, Vec<Imported>> =
                serde_json::from_slice(&output.stdout).unwrap();
            assert_eq!(read.len(), if name == "m.tmx" { 2 } else { 1 });
            let (map, sheet) = (studio.map("m.json"), studio.picture("m.tiles.png"));
            assert_eq!(read.values().collect::<BTreeSet<_>>().len(), 1, "{line}: they agree");
            assert_eq!(read["pytiled_parser"].len(), map.cell_count());
            for ((_, variant), (id, rotation, file, x, y)) in
                map.cells().zip(&read["pytiled_parser"])
            {
                let expected = (variant.tile().id(), variant.rotation().steps(), "m.tiles.png");
                assert_eq!((&id[..], *rotation, &file[..]), expected, "{line}");
                let tile = map.tileset().tiles().iter().position(|tile| tile.id() == id).unwrap();
                for side in Direction::ALL {
                    let at =
                        layout.edge_midpoint(Hex::ORIGIN, side) * 0.75 + Point::new(26.0, 30.0);
                    let found = rgb(&sheet, x + at.x as u32, y + at.y as u32);
                    if variant.tile().image().is_some() {
                        assert!(
                            !differ(found, colour(tile, side - variant.rotation()), 3),
                            "{line}"
                        );
                    } else if variant.tile().id() == "canal" {
                        assert_eq!(
                            found[2] > found[0] + 30,
                            variant.socket(side).is_wet(),
                            "{line}"
                        );
                    }
                }
            }
        }
    }
}
