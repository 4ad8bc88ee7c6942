//! What the built-in pictures show, read from their pixels.
#![cfg(feature = "png")]

use std::collections::{BTreeMap, BTreeSet};

use canal_wfc::{
    Direction, Hex, Layout, Map, Point, Rotation, SvgOptions, TileSet, TileSetBuilder, TileSpec,
    TiledOptions,
};
use resvg::tiny_skia::Pixmap;
use serde_json::Value;

use crate::rectangle;

pub(crate) struct Picture {
    pixels: Pixmap,
    layout: Layout,
}

impl Picture {
    pub(crate) fn of(map: &Map) -> Self {
        let options = SvgOptions::new().with_hex_size(30).with_route(false).with_legend(false);
        let pixels = Pixmap::decode_png(&map.to_png_with(&options).unwrap()).unwrap();
        let layout = Layout::pointy(30.0).with_scale(52.0 / 30.0 / 3.0_f64.sqrt(), 1.0);
        let min = layout.bounds(map.cells().map(|(cell, _)| cell)).unwrap().min;
        Self { pixels, layout: layout.with_origin(Point::new(14.0, 14.0) - min) }
    }

    fn at(&self, point: Point) -> [u8; 3] {
        let pixel = self.pixels.pixel(point.x as u32, point.y as u32).unwrap();
        [pixel.red(), pixel.green(), pixel.blue()]
    }

    /// The colour `share` of the way from a cell's centre to one side.
    pub(crate) fn towards(&self, cell: Hex, side: Direction, share: f64) -> [u8; 3] {
        self.at(self.layout.centre(cell).lerp(self.layout.edge_midpoint(cell, side), share))
    }
}

fn is_water([red, _, blue]: [u8; 3]) -> bool {
    i32::from(blue) > i32::from(red) + 60
}

/// Whether two colours differ by no more than smoothing at an edge makes them.
fn is_like(a: [u8; 3], b: [u8; 3]) -> bool {
    (0..3).all(|i| a[i].abs_diff(b[i]) < 12)
}

/// A tile from a letter for each side: `~` water, `o` lake, `^` wood and `.` bank.
fn tile(sides: &str) -> TileSpec {
    let socket = |side| ["water", "lake", "wood", "bank"]["~o^.".find(side).unwrap()];
    TileSpec::new(sides, sides.chars().map(socket))
}

fn set(builder: TileSetBuilder, tiles: &[&str]) -> TileSet {
    tiles.iter().fold(builder, |set, sides| set.with_tile(tile(sides))).build().unwrap()
}

fn is_wet(map: &Map, cell: Hex, side: Direction) -> bool {
    map.get(cell).is_some_and(|variant| variant.socket(side).is_wet())
}

#[test]
fn open_water_is_a_lake_and_no_tree_stands_in_it() {
    let tiles = [
        "......", "~~~~~~", "~~~...", "~~....", "~~~~..", "~~~^^^", "^^^^^^", "^^^...", "^.....",
        "~..~..",
    ];
    let tiles = set(TileSetBuilder::new("lakes").with_socket("wood"), &tiles);
    let wooded = canal_wfc::Count::new("~~~^^^").with_min(4);
    let map = canal_wfc::generate(&tiles, &rectangle(16, 10).with_count(wooded)).unwrap();
    let (picture, mut corners, mut wooded) = (Picture::of(&map), 0, 0);
    for (cell, variant) in map.cells() {
        for side in variant.wet_sides() {
            assert!(is_water(picture.towards(cell, side, 0.9)), "{side:?} of {variant} at {cell}");
            let [next, across] = [1, 2].map(|steps| side + Rotation::wrapping(steps));
            if is_wet(&map, cell, next) && is_wet(&map, cell + side, across) {
                let corner = picture.layout.edge(cell, side)[1];
                for share in [0.6, 0.8, 1.0] {
                    let at = picture.layout.centre(cell).lerp(corner, share);
                    assert!(is_water(picture.at(at)), "{side:?} of {variant} at {cell}");
                }
                corners += 1;
                wooded += usize::from(variant.tile().id().contains('^'));
            }
        }
    }
    assert!(corners > 50 && wooded > 0, "{corners} {wooded}");
}

#[test]
fn a_lake_stops_short_of_its_shore() {
    let shores = TileSetBuilder::new("shore").with_wet_socket("lake").with_mates("lake", "lake");
    let shores = shores.with_mates("lake", "bank").with_mates("bank", "bank");
    let tiles = set(shores, &["......", "oooooo", "~..o..", "~..~..", "~.~..."]);
    let map = canal_wfc::generate(&tiles, &rectangle(14, 10)).unwrap();
    let (picture, mut seen) = (Picture::of(&map), BTreeSet::new());
    for (cell, variant) in map.cells() {
        for side in variant.wet_sides().iter().filter(|&side| map.get(cell + side).is_some()) {
            let is_open = is_wet(&map, cell + side, side.opposite());
            assert_eq!(is_water(picture.towards(cell, side, 0.98)), is_open, "{side:?} at {cell}");
            assert!(is_water(picture.towards(cell, side, 0.3)), "{side:?} at {cell}");
            seen.insert(is_open);
        }
    }
    assert_eq!(seen.len(), 2);
}

fn hilly() -> Map {
    let aqueduct = tile("~~.~~.").with_channel([Direction::East, Direction::West]);
    let builder = TileSetBuilder::new("hilly")
        .with_tile(tile("......").with_weight(4.0))
        .with_tile(
            TileSpec::new("lock", ["water", "bank", "bank", "water", "bank", "bank"])
                .with_rise([1, 0, 0, 0, 0, 0]),
        )
        .with_tile(aqueduct.with_rise([1, 0, 0, 1, 0, 0]));
    let tiles = set(builder, &["~..~..", "~.~...", "~.~.~.", "~....."]);
    canal_wfc::generate(&tiles, &rectangle(20, 14)).unwrap()
}

#[test]
fn each_height_has_one_shade_and_higher_is_lighter() {
    let map = hilly();
    let (picture, mut shades) = (Picture::of(&map), BTreeMap::new());
    for (cell, variant) in map.cells() {
        for side in variant.wet_sides() {
            let height = map.level(cell).unwrap() as i8 + variant.rise(side);
            let found = picture.towards(cell, side, 0.96);
            assert!(is_like(*shades.entry(height).or_insert(found), found), "{side:?} at {cell}");
        }
    }
    assert!(
        shades.len() == 4 && shades.values().is_sorted_by(|a, b| a[1] + 20 < b[1]),
        "{shades:?}"
    );
    assert!(map.to_svg().contains(">level 3</text>"));
}

#[test]
fn gates_point_uphill_and_an_aqueduct_hides_the_water_below() {
    let map = hilly();
    let (picture, mut seen) = (Picture::of(&map), BTreeSet::new());
    for (cell, variant) in map.cells() {
        let up = Direction::East + variant.rotation();
        let centre = picture.layout.centre(cell);
        let along = (picture.layout.edge_midpoint(cell, up) - centre) * (1.0 / 26.0);
        let at = |ahead: f64, aside: f64| {
            picture.at(centre + along * ahead + Point::new(along.y, -along.x) * aside)
        };
        if variant.tile().id() == "lock" {
            // The mitre of the upper gates is nearer the upper end than their heels are.
            let timber =
                |aside| (2..20).min_by_key(|&ahead| at(f64::from(ahead), aside)[2]).unwrap();
            assert!(timber(0.0) > timber(7.0) + 2, "{cell}");
            seen.insert("lock");
        } else if !variant.tile().channels().is_empty() {
            assert!(is_like(at(0.0, 0.0), picture.towards(cell, up, 0.96)), "{cell}");
            assert!(!is_water(at(4.6, 8.4)) && !is_water(at(-4.6, -8.4)), "{cell}");
            seen.insert("aqueduct");
        }
    }
    assert_eq!(seen.len(), 2);
}

#[test]
fn placements_and_tiled_maps_carry_levels() {
    let map = hilly();
    let parse = |text: &str| serde_json::from_str::<Value>(text).unwrap();
    let placements = parse(&map.to_placements_json(&Layout::pointy(1.0)));
    let tiled = parse(&map.to_tiled(&TiledOptions::new("a.png")).unwrap().json);
    for (index, (cell, _)) in map.cells().enumerate() {
        let gid = tiled["layers"][0]["data"][index].as_u64().unwrap() as usize;
        let property = &tiled["tilesets"][0]["tiles"][gid - 1]["properties"][2];
        assert_eq!(property["name"], "level");
        assert_eq!(
            [&property["value"], &placements["cells"][index]["level"]],
            [&Value::from(map.level(cell)); 2]
        );
    }
    let level = canal_wfc::generate(&TileSet::v0(), &rectangle(3, 3)).unwrap();
    let text = level.to_placements_json(&Layout::pointy(1.0));
    assert!(!text.contains("level"));
}
