//! Tiles over grounds, colours, and sets with many kinds of socket.

use canal_wfc::{Area, Biome, Count, Direction, Hex, TileSet, TileSetBuilder, TileSpec};
use serde_json::{Value, json};

use crate::rectangle;

fn railway() -> Value {
    let ground = |id: &str| json!({"id": id, "sockets": [id, id, id, id, id, id], "tags": [id], "meta": {"terrain": id, "cost": 2}});
    json!({"extra_sockets": ["grass", "sand", "rail"],
        "mates": [["grass", "grass"], ["grass", "sand"], ["sand", "sand"]],
        "colours": {"grass": "#00C000", "Sand": "ff0", "rail": "#555"},
        "defaults": {"networks": [{"sockets": ["rail"]}]},
        "tiles": [ground("grass"), ground("sand"),
            {"id": "track", "sockets": ["rail", "*", "*", "rail", "*", "*"], "over": ["grass", "sand"], "tags": ["rail"], "meta": {"cost": 1}},
            {"id": "curve", "sockets": ["rail", "*", "rail", "*", "*", "*"], "over": ["grass", "sand"]},
            {"id": "buffer", "sockets": ["rail", "*", "*", "*", "*", "*"], "over": ["grass"], "weight": 0.1}]})
}

fn load(set: &Value) -> TileSet {
    TileSet::from_json(set.to_string()).unwrap()
}

#[test]
fn a_tile_over_grounds_is_one_tile_for_each_and_is_written_once() {
    let tiles = load(&railway());
    let track = tiles.tile("track@sand").unwrap();
    assert_eq!(track.sockets().as_array().each_ref().map(|s| s.name())[..2], ["rail", "sand"]);
    assert_eq!((track.ground(), track.tags()), (Some("sand"), &["rail".into(), "sand".into()][..]));
    assert_eq!(track.meta(), Some(&json!({"terrain": "sand", "cost": 1})));
    assert!(tiles.select("track").map(|tile| tile.id()).eq(["track@grass", "track@sand"]));
    assert_eq!(json!(tiles)["tiles"][2]["sockets"], railway()["tiles"][2]["sockets"]);
    assert_eq!((tiles.tiles().len(), &TileSet::from_json(tiles.to_json()).unwrap()), (7, &tiles));
    assert_eq!(track.sockets()[Direction::NorthEast].colour(), Some([255, 255, 0]));
}

#[test]
fn a_config_names_all_grounds_by_the_plain_id_and_the_fuller_id_wins() {
    let everywhere = Biome::new(Area::around(Hex::ORIGIN, 99))
        .with_multiplier("#sand", 0.0)
        .with_multiplier("curve", 50.0)
        .with_multiplier("curve@grass", 0.001);
    let config =
        rectangle(16, 12).with_biome(everywhere).with_count(Count::new("curve").with_min(6));
    let map = canal_wfc::generate(&load(&railway()), &config).unwrap();
    let count = |id: &str| crate::count(&map, id);
    assert!(count("curve@sand") >= 6 && count("curve@sand") > 5 * count("curve@grass"));
}

#[test]
fn an_image_is_drawn_over_its_ground_s_which_turns_only_if_it_may() {
    let mut set = railway();
    for (tile, image) in ["grass.png", "sand.png", "track.png"].into_iter().enumerate() {
        set["tiles"][tile]["image"] = image.into();
    }
    set["tiles"][1]["rotations"] = json!([0]);
    let tiles = load(&set).with_image_paths(|path| format!("art/{path}"));
    let stack = |id: &str| {
        let images = tiles.variant(id, canal_wfc::Rotation::wrapping(2)).unwrap().images();
        Vec::from_iter(images.iter().map(|it| format!("{} {}", it.path(), it.rotation().steps())))
    };
    assert_eq!(stack("track@grass"), ["art/grass.png 2", "art/track.png 2"]);
    assert_eq!(stack("track@sand"), ["art/sand.png 0", "art/track.png 2"]);
    assert_eq!((stack("curve@sand").len(), &load(&json!(tiles))), (0, &tiles));
}

#[test]
fn each_fault_of_grounds_and_colours_is_reported_once() {
    let mut set = railway();
    set["colours"] = json!({"grass": "green", "snad": "#fff", "rail": "#5\"/><script>"});
    set["tiles"][2]["over"] = json!(["gras", "curve"]);
    set["tiles"][3]["sockets"][0] = "rial".into();
    set["tiles"][4]["over"] = Value::Null;
    set["tiles"][1]["id"] = "curve@grass".into();
    set["tiles"][3]["over"] = json!(["grass", "curve@grass"]);
    insta::assert_snapshot!(serde_json::from_value::<TileSet>(set).unwrap_err());
}

#[cfg(feature = "png")]
#[test]
fn a_network_is_drawn_as_a_line_over_its_ground_s_colour() {
    let config = rectangle(12, 8).with_count(Count::new("track@sand").with_min(2));
    let map = canal_wfc::generate(&load(&railway()), &config).unwrap();
    let picture = crate::pictures::Picture::of(&map);
    for (cell, variant) in map.cells().filter(|(_, it)| it.tile().id() == "track@sand") {
        let along = Direction::East + variant.rotation();
        let [red, green, blue] =
            picture.towards(cell, along + canal_wfc::Rotation::wrapping(1), 0.7);
        assert!(red > 240 && green > 240 && blue < 30, "{cell}");
        assert_eq!(picture.towards(cell, along, 0.7), [0x55; 3], "{cell}");
    }
}

#[test]
fn a_set_may_have_1024_kinds_of_socket() {
    let with_kinds = |kinds: usize| {
        let add = |set: TileSetBuilder, kind: usize| {
            let (own, next) = (format!("k{kind}"), format!("k{}", (kind + 1) % kinds));
            let tile = TileSpec::new(&own, [&next, "bank", "bank", &own, "bank", "bank"]);
            set.with_socket(own).with_tile(tile.with_rotations([canal_wfc::Rotation::ZERO]))
        };
        (0..kinds).fold(TileSetBuilder::new("chain"), add).build()
    };
    assert!(with_kinds(1019).unwrap_err().to_string().contains("limit of 1024 socket kinds"));
    let tiles = with_kinds(1018).unwrap();
    let last = tiles.variants().last().unwrap();
    assert!(tiles.compatible(last, Direction::East).map(|it| it.tile().id()).eq(["k0"]));
    assert_eq!(canal_wfc::generate(&tiles, &rectangle(9, 3)).unwrap().cell_count(), 27);
}
