//! Tile sets with the designer's own art.

use canal_wfc::{Config, Orientation, Shape, TileSet, TiledOptions};
use serde_json::{Value, json};

use crate::Stored;

const STORED: Stored = Stored("v3/canal");

#[test]
fn the_image_keys_keep_their_meaning() {
    let tiles = STORED.opened("art_tileset", TileSet::from_json_with_warnings);
    let images = tiles.variants().last().unwrap().images();
    assert_eq!((images[0].path(), images[0].rotation().steps()), ("b.png", 0));
    assert_eq!(tiles.orientation(), Orientation::Flat);
}

#[test]
fn a_learned_set_still_refers_to_its_sample_s_tiles() {
    let tiles = STORED.opened("learned_tileset", TileSet::from_json_with_warnings);
    let map = canal_wfc::generate(&tiles, &Config::new(Shape::rectangle(1, 3))).unwrap();
    let export = map.to_tiled(&TiledOptions::new("sheet.png").with_bake(false)).unwrap();
    let file: Value = export.json.parse().unwrap();
    assert_eq!(file["tilesets"], json!([{"firstgid": 1, "source": "art/art.tsx"}]));
    assert!(file["layers"][1]["data"].as_array().unwrap().contains(&json!(7)));
}
