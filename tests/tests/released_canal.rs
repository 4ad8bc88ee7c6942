//! What version 1 of canal-wfc promised: its files open, and its seeds make the same maps.
//! Add to the files under `released/v1/canal`; never edit them.
#![cfg(feature = "canal")]

use canal_wfc::{Area, Config, Hex, Layout, Map, Report, TileSet};
use serde::Serialize;
use serde_json::{Value, json};

fn text(name: &str) -> String {
    let path = format!("{}/released/v1/canal/{name}.json", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap()
}

fn stored(name: &str) -> Value {
    serde_json::from_str(&text(name)).unwrap()
}

/// `now` without the keys that `old` does not have, which later versions may add.
fn as_of(now: &Value, old: &Value) -> Value {
    match (now, old) {
        (Value::Object(_), Value::Object(old)) => {
            let kept = |key: &String| {
                if key == "version" { old[key].clone() } else { as_of(&now[key], &old[key]) }
            };
            old.keys().map(|key| (key.clone(), kept(key))).collect()
        }
        (Value::Array(now), Value::Array(old)) if now.len() == old.len() => {
            now.iter().zip(old).map(|(now, old)| as_of(now, old)).collect()
        }
        _ => now.clone(),
    }
}

#[track_caller]
fn assert_says(now: impl Serialize, name: &str) {
    assert_eq!(as_of(&json!(now), &stored(name)), stored(name), "{name}");
}

fn opened<T: Serialize>(format: &str, load: fn(String) -> Result<(T, Report), Report>) -> T {
    let (value, warnings) = load(text(format)).unwrap();
    assert!(warnings.is_empty(), "{format}: {warnings}");
    assert_says(&value, format);
    value
}

#[test]
fn every_format_opens_whole_and_the_map_is_made_again() {
    let tiles = opened(TileSet::FORMAT, TileSet::from_json_with_warnings);
    let config = opened(Config::FORMAT, Config::from_json_with_warnings);
    let map = opened(Map::FORMAT, Map::from_json_with_warnings);
    assert_eq!(canal_wfc::generate(&tiles, &config).unwrap(), map);
    let placements: Value =
        serde_json::from_str(&map.to_placements_json(&Layout::pointy(24.0))).unwrap();
    assert_says(placements, "exports/placements");
}

#[test]
fn the_shipped_sets_are_unchanged() {
    for name in ["v0", "waterways"] {
        assert_says(TileSet::shipped(name).unwrap(), &format!("sets/{name}"));
    }
}

/// FNV-1a over `q,r,tile,rotation;` for each cell, and then `q,r,direction;` for each port.
fn digest(map: &Map) -> String {
    let cells = map
        .cells()
        .map(|(Hex { q, r }, v)| format!("{q},{r},{},{};", v.tile().id(), v.rotation().steps()));
    let ports = [map.entry(), map.exit()].into_iter().flatten();
    let text: String = cells
        .chain(ports.map(|p| format!("{},{},{};", p.cell.q, p.cell.r, p.direction.name())))
        .collect();
    let hash = text.bytes().fold(0xCBF2_9CE4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
    });
    format!("{hash:016x}")
}

#[test]
fn seeds_make_the_same_maps() {
    let cases = stored("seeds");
    assert!(cases.as_array().unwrap().len() > 20);
    for case in cases.as_array().unwrap() {
        let name = case["tiles"].as_str().unwrap();
        let tiles = TileSet::shipped(name)
            .unwrap_or_else(|| TileSet::from_json(text(&format!("sets/{name}"))).unwrap());
        let map =
            canal_wfc::generate(&tiles, &Config::from_json(case["config"].to_string()).unwrap())
                .unwrap();
        assert_eq!(digest(&map), case["map"], "{case}");
        let redone = map.regenerate(&Area::around(Hex::new(2, 3), 3), 5).unwrap();
        assert_eq!(digest(&redone), case["regenerated"], "{case}");
    }
}
