//! Reads a Tiled map. Whatever loads is learned from, imported and taken as edits.

use std::hint::black_box;

use canal_wfc::{Config, LearnOptions, Pattern, Shape, TileSet, TiledMap, generate, learn};
use knights_tactics::{ImportOptions, Rules, Scenario};

const MOST_CELLS: usize = 100;

pub(crate) fn read(bytes: &[u8]) {
    // A zero byte parts the map from the one other file, which stands for any that it names.
    let mut files = bytes.splitn(2, |&byte| byte == 0);
    let (map, other) = (files.next().unwrap_or_default(), files.next());
    let map = match TiledMap::read(map, |_| other.map(Vec::from).ok_or("no such file".into())) {
        Ok(map) => map,
        Err(report) => return assert!(report.has_errors()),
    };
    if map.size()[0] * map.size()[1] > MOST_CELLS {
        return;
    }
    if let Ok((scenario, _)) = Scenario::from_tiled(&map, &ImportOptions::new(), &Rules::standard())
    {
        Scenario::from_json(scenario.to_json()).expect("an imported scenario loads");
    }
    let options =
        LearnOptions::new().with_pattern(Pattern::Triangle).with_turns(bytes.len() % 2 == 1);
    let tiles = learn(std::slice::from_ref(&map), &options).map_or(TileSet::v0(), |it| it.tiles);
    let tiles = TileSet::from_json(tiles.to_json()).expect("a learned set loads");
    if let Ok(made) = generate(&tiles, &Config::new(Shape::rectangle(4, 4)).with_max_attempts(1)) {
        drop(black_box(made.edits_from_tiled(&map)));
    }
}
