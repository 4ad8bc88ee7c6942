//! Learning from samples.

use std::collections::{HashMap, HashSet};

use canal_wfc::hexgeo::{OddQ, OddR};
use canal_wfc::{Config, World};

use super::overhang::unlike_somewhere;
use super::samples::Sample;
use super::*;

/// What each cell shows, on each layer.
type Cells = HashMap<Hex, Vec<u32>>;

fn of_sample(sample: &Sample) -> Cells {
    let stack = |index: usize| sample.layers.iter().map(|layer| layer[index]).collect();
    sample.cells().into_iter().enumerate().map(|(index, cell)| (cell, stack(index))).collect()
}

/// The cells of a `.tmj` file whose odd lines are shifted.
pub(super) fn of_export(file: &Value) -> Cells {
    let layers =
        file["layers"].as_array().unwrap().iter().filter_map(|layer| layer["data"].as_array());
    let (layers, width): (Vec<_>, i32) = (layers.collect(), file["width"].as_i64().unwrap() as i32);
    let cell = |index: i32| match file["staggeraxis"] == "x" {
        true => Hex::from(OddQ::new(index % width, index / width)),
        false => OddR::new(index % width, index / width).into(),
    };
    let stack =
        |index: usize| layers.iter().map(|data| data[index].as_u64().unwrap() as u32).collect();
    (0..layers[0].len()).map(|index| (cell(index as i32), stack(index))).collect()
}

fn of_map(map: &Map) -> Cells {
    let gids = |meta: &Value| {
        serde_json::from_value(meta.get("gids").cloned().unwrap_or(json!([meta["gid"]]))).unwrap()
    };
    map.cells().map(|(cell, variant)| (cell, gids(variant.tile().meta().unwrap()))).collect()
}

/// Each three cells that meet at a corner, with which of a hex's two kinds of corner that is.
pub(super) fn corners(cells: &Cells) -> HashSet<(usize, [&Vec<u32>; 3])> {
    let corner = |cell: Hex, side: usize| {
        let beside = |side: usize| cells.get(&cell.neighbour(Direction::ALL[side]));
        Some((side, [&cells[&cell], beside(side)?, beside(side + 1)?]))
    };
    cells.keys().flat_map(|&cell| [corner(cell, 0), corner(cell, 1)]).flatten().collect()
}

/// The total variation between the tiles' shares, and the difference in the share of like neighbours.
fn gaps(a: &Cells, b: &Cells) -> [f64; 2] {
    let mut shares: HashMap<&Vec<u32>, f64> = HashMap::new();
    for (cells, sign) in [(a, 1.0), (b, -1.0)] {
        cells
            .values()
            .for_each(|stack| *shares.entry(stack).or_default() += sign / cells.len() as f64);
    }
    let alike = |cells: &Cells| {
        let pairs = cells.iter().flat_map(|(cell, own)| {
            Direction::ALL.map(|side| Some(cells.get(&cell.neighbour(side))? == own))
        });
        let pairs: Vec<bool> = pairs.flatten().collect();
        pairs.iter().filter(|&&is_alike| is_alike).count() as f64 / pairs.len() as f64
    };
    [shares.values().map(|gap| gap.abs()).sum::<f64>() / 2.0, (alike(a) - alike(b)).abs()]
}

impl Studio {
    /// Learns from the sample, into `out/set.json`, and gives what was said.
    #[track_caller]
    pub(super) fn learn(&self, sample: &Sample, flags: &str) -> String {
        sample.save(self, "sample");
        let (code, said) = self.run(&format!("learn sample.tmx --out out/set.json {flags}"));
        assert_eq!(code, 0, "{said}");
        said
    }
}

type Painter = fn(u64) -> Sample;
const KINDS: [(&str, Painter); 5] = [
    ("coast", Sample::coast),
    ("patches", Sample::patches),
    ("roads", Sample::roads),
    ("rooms", Sample::rooms),
    ("village", Sample::village),
];

/// Gives the kinds and seeds whose maps are unlike their sample.
fn unlike_maps(kinds: &[(&str, Painter)], paintings: u64, seeds: u64) -> Vec<String> {
    let mut unlike = Vec::new();
    for ((name, paint), painting) in
        kinds.iter().flat_map(|kind| (1..=paintings).map(move |n| (kind, n)))
    {
        let (studio, sample) = (Studio(TempDir::new().unwrap()), paint(painting));
        let (said, cells) = (studio.learn(&sample, ""), of_sample(&sample));
        let mut worst = [0.0_f64; 2];
        for seed in 1..=seeds {
            studio.ok(&format!(
                "generate --tiles out/set.json --seed {seed} --tiled m.tmj --out m.json"
            ));
            let made = of_export(&studio.json("m.tmj"));
            assert_eq!((made.len(), &made), (80 * 80, &of_map(&studio.map("m.json"))));
            let ([shares, alike], is_seen) =
                (gaps(&cells, &made), corners(&made).is_subset(&corners(&cells)));
            worst = [worst[0].max(shares), worst[1].max(alike)];
            unlike.extend(
                (shares > 0.2 || alike > 0.15 || !is_seen)
                    .then(|| format!("{name} {painting}, seed {seed}")),
            );
        }
        println!("{name} {painting}: at worst {worst:.3?}; {}", said.lines().last().unwrap());
    }
    unlike
}

#[test]
fn a_learned_map_is_like_its_sample() {
    assert_eq!(unlike_maps(&KINDS[3..4], 1, 1), [""; 0]);
}

#[test]
#[ignore = "the full size of the test above"]
fn learned_maps_are_like_every_kind_of_sample() {
    assert_eq!(unlike_maps(&KINDS, 1, 3), [""; 0]);
}

#[test]
#[ignore = "slow"]
fn learned_worlds_are_like_their_samples_across_every_join() {
    for (name, paint) in KINDS {
        let (studio, sample) = (Studio(TempDir::new().unwrap()), paint(1));
        studio.learn(&sample, "");
        let tiles = TileSet::from_json(studio.text("out/set.json")).unwrap();
        let (cells, mut made) = (of_sample(&sample), Cells::new());
        for [col, row] in [[0, 0], [-70, 0], [0, -70], [-70, -70]] {
            let world = World::new(&tiles, &Config::default())
                .unwrap_or_else(|error| panic!("{name}: {error}"));
            made.extend(of_map(&world.region(OddR::new(col, row), 70, 70).unwrap()));
        }
        println!("{name}: {:.3?}", gaps(&cells, &made));
        assert!(corners(&made).is_subset(&corners(&cells)), "{name}");
    }
}

#[test]
fn an_export_refers_to_the_sample_s_own_tile_set_and_layers() {
    let studio = Studio(TempDir::new().unwrap());
    let said = studio.learn(&Sample::village(1), "--pattern 4");
    assert!(said.contains("with the rhombus pattern"), "{said}");
    studio.ok("generate --tiles out/set.json --size 9x9 --tiled a/b/m.tmj --out m.json");
    let file = studio.json("a/b/m.tmj");
    assert_eq!(file["tilesets"], json!([{"firstgid": 1, "source": "../../art/art.tsx"}]));
    assert_eq!(
        [&file["layers"][1]["name"], &file["tilewidth"], &file["hexsidelength"]],
        [&json!("layer 1"), &json!(14), &json!(8)]
    );
    assert!(!studio.path("a/b/m.tiles.png").exists());

    let tiles = TileSet::from_json(studio.text("out/set.json")).unwrap();
    let sea = tiles.tiles().iter().find(|tile| tile.has_tag("sea")).unwrap();
    assert_eq!(sea.meta(), Some(&json!({"depth": 3, "gid": 1, "gids": [1, 0]})));
    assert_eq!(sea.image(), Some("../art/sheets/art.png"));
    for input in ["sample.tmx", "art/art.tsx", "art/sheets/art.png"] {
        assert_eq!(studio.run(&format!("learn sample.tmx --out {input}")).0, 2, "{input}");
    }
    assert_eq!(studio.run("generate --tiles out/set.json --out art/art.tsx").0, 2);
}

/// Roads that run east, painted with one tile that is turned half round in some of them.
fn lanes() -> Sample {
    Sample::painted(12, false, |cell| [19, 3, 3, 19 | 0xC000_0000, 3, 3][cell.r as usize % 6])
}

#[test]
fn turns_turn_only_the_tiles_that_the_sample_shows_turned_and_those_are_baked() {
    let studio = Studio(TempDir::new().unwrap());
    studio.learn(&lanes(), "--turns --pattern rhombus");
    let tiles = TileSet::from_json(studio.text("out/set.json")).unwrap();
    let shown = tiles.variants().map(|it| {
        (
            it.tile().meta().unwrap()["gid"].as_u64().unwrap() & 0xFF,
            it.images()[0].rotation().steps(),
        )
    });
    assert_eq!(
        shown.collect::<HashSet<_>>(),
        (0..6).map(|steps| (19, steps)).chain([(3, 0)]).collect()
    );
    for (flag, has_flags) in [("", false), ("--no-bake", true)] {
        studio.ok(&format!("generate --tiles out/set.json --tiled m.tmj --out m.json {flag}"));
        let gids = of_export(&studio.json("m.tmj"));
        assert_eq!(gids.values().any(|stack| stack[0] >> 28 != 0), has_flags);
    }
}

#[test]
fn samples_with_other_ids_for_the_same_tiles_are_learned_together() {
    let studio = Studio(TempDir::new().unwrap());
    Sample::painted(6, false, |_| 1).save(&studio, "a");
    Sample::painted(6, false, |_| 52).save(&studio, "b");
    let moved =
        studio.text("b.tmx").replace(r#"firstgid="1" source=""#, r#"firstgid="50" source="../"#);
    studio.write("more/b.tmx", moved);
    assert_eq!(studio.run("learn a.tmx more/b.tmx --out set.json").0, 0);
    let set = studio.json("set.json");
    assert_eq!([&set["tiles"][0]["meta"]["gid"], &set["tiles"][1]["meta"]["gid"]], [1, 3]);
    assert_eq!(set["tiled"]["tilesets"].as_array().unwrap().len(), 1);

    Sample::painted(6, true, |_| 1).save(&studio, "flat");
    let mut next = 0;
    Sample::painted(6, false, |_| (next += 1, next).1).save(&studio, "unique");
    for (line, words) in
        [("a.tmx flat.tmx", "hexes differ"), ("unique.tmx", "paint a larger sample")]
    {
        let (code, said) = studio.run(&format!("learn {line}"));
        assert!(code == 1 && said.contains(words), "{said}");
    }
}

#[test]
#[ignore = "slow"]
fn a_large_sample_of_a_hundred_tiles_is_learned() {
    let (studio, sample) = (Studio(TempDir::new().unwrap()), Sample::varied(200));
    println!("{}", studio.learn(&sample, ""));
    studio.ok("generate --tiles out/set.json --size 200x200 --out m.json");
    let [cells, made] = [of_sample(&sample), of_map(&studio.map("m.json"))];
    let pairs = |cells: &Cells| -> HashSet<(Direction, u32, u32)> {
        let pair =
            |cell: Hex, side| Some((side, cells[&cell][0], cells.get(&cell.neighbour(side))?[0]));
        cells
            .keys()
            .flat_map(|&cell| Direction::ALL.map(|side| pair(cell, side)))
            .flatten()
            .collect()
    };
    assert!(pairs(&made).is_subset(&pairs(&cells)));
    assert_eq!(made.values().collect::<HashSet<_>>().len(), 100);
}

#[test]
#[ignore = "needs tmxrasterizer"]
fn tiled_draws_a_learned_map_as_we_do() {
    for (sample, flags) in
        [(Sample::patches(1), ""), (Sample::village(1), ""), (lanes(), "--turns")]
    {
        let studio = Studio(TempDir::new().unwrap());
        studio.learn(&sample, &format!("--pattern rhombus {flags}"));
        for name in ["a/m.tmx", "a/m.tmj"] {
            studio.ok(&format!("generate --tiles out/set.json --size 12x9 --out m.json --tiled {name} --png m.png --plain --hex-size 8"));
            let unlike = unlike_somewhere(&studio.picture("m.png"), &studio.rasterised(name).0);
            assert!(unlike < 0.002, "{flags} {name}: {unlike}");
        }
    }
}
