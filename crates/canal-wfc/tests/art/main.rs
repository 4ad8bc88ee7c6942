//! The designer's own images, from the command to the picture and to Tiled.
//!
//! The ignored tests need Tiled, and a `python3` with the packages of `requirements.txt`:
//! `cargo test -p canal-wfc --all-features --test art -- --ignored`.
#![cfg(feature = "cli")]

mod edits;
mod learn;
mod overhang;
mod reading;
mod samples;
mod sheets;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use canal_wfc::{Direction, Hex, Layout, Map, Orientation, Point, TileSet};
use resvg::tiny_skia::{ColorU8, Pixmap};
use serde_json::{Value, json};
use tempfile::TempDir;

/// The space around a picture.
const MARGIN: u32 = 14;
const FORMS: [(Orientation, &str); 2] = [(Orientation::Pointy, ""), (Orientation::Flat, "--flat")];

/// No two sides of any tiles are alike.
fn colour(tile: usize, side: Direction) -> [u8; 3] {
    [40 * side.index() as u8 + 20, 18 * tile as u8, 255 - 40 * side.index() as u8]
}

/// Hexes that fill 52 by 60 pixels, or 60 by 52, times `scale`.
fn layout(orientation: Orientation, scale: f64) -> Layout {
    let wide = 52.0 / 30.0 / 3.0_f64.sqrt();
    let (x, y) = if orientation == Orientation::Pointy { (wide, 1.0) } else { (1.0, wide) };
    Layout::new(orientation, 30.0 * scale).with_scale(x, y)
}

fn tile_image(tile: usize, layout: Layout) -> Vec<u8> {
    let bounds = layout.bounds([Hex::ORIGIN]).unwrap();
    let (width, height) = (bounds.width().round() as u32, bounds.height().round() as u32);
    let mut image = Pixmap::new(width, height).unwrap();
    for (index, pixel) in (0..).zip(image.pixels_mut()) {
        let at = bounds.min + Point::new(f64::from(index % width), f64::from(index / width));
        let at = at + Point::new(0.5, 0.5);
        let near = layout.fractional_at(at);
        let along = |side: &Direction| {
            let (q, r) = (f64::from(side.offset().q), f64::from(side.offset().r));
            near.q * q + near.r * r + (near.q + near.r) * (q + r)
        };
        let side = Direction::ALL.into_iter().max_by(|a, b| along(a).total_cmp(&along(b))).unwrap();
        if layout.hex_at(at) == Some(Hex::ORIGIN) {
            let [r, g, b] = colour(tile, side);
            *pixel = ColorU8::from_rgba(r, g, b, 255).premultiply();
        }
    }
    image.encode_png().unwrap()
}

struct Studio(TempDir);

impl Studio {
    /// A folder with `set/tiles.json`, whose tiles have images in `set/art`.
    fn new(layout: Layout) -> Self {
        let studio = Self(TempDir::new().unwrap());
        let mut set: Value = serde_json::from_str(&TileSet::v0().to_json()).unwrap();
        for (index, tile) in set["tiles"].as_array_mut().unwrap().iter_mut().enumerate() {
            tile["image"] = json!(format!("art/{index} & é.png"));
            tile["meta"] = json!({"note": "<\"a\" & b>\n"});
            studio.write(&format!("set/art/{index} & é.png"), tile_image(index, layout));
        }
        studio.write("set/tiles.json", set.to_string());
        studio
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.text(name)).unwrap()
    }

    fn picture(&self, name: &str) -> Pixmap {
        Pixmap::load_png(self.path(name)).unwrap()
    }

    /// The exit code, and all that was printed.
    fn run(&self, line: &str) -> (i32, String) {
        let mut command = Command::new(env!("CARGO_BIN_EXE_canal-wfc"));
        let output = command.args(line.split_whitespace()).current_dir(&self.0).output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    }

    #[track_caller]
    fn ok(&self, line: &str) {
        assert_eq!(self.run(line), (0, String::new()), "{line}");
    }

    fn map(&self, name: &str) -> Map {
        Map::from_json(self.text(name)).unwrap()
    }

    /// Tiled's own picture of a map, and the top left corner of what it drew.
    fn rasterised(&self, name: &str) -> (Pixmap, [u32; 2]) {
        let mut command = Command::new("tmxrasterizer");
        command.args([name, "tiled.png"]).env("QT_QPA_PLATFORM", "offscreen").current_dir(&self.0);
        let output = command.output().expect("tmxrasterizer, from Tiled, must be on the PATH");
        assert!(output.status.success(), "{name}: {output:?}");
        let picture = self.picture("tiled.png");
        let drawn = (0..).zip(picture.pixels()).filter(|(_, pixel)| pixel.alpha() > 127);
        let corner = drawn.fold([u32::MAX; 2], |[x, y], (index, _)| {
            [x.min(index % picture.width()), y.min(index / picture.width())]
        });
        (picture, corner)
    }
}

fn rgb(picture: &Pixmap, x: u32, y: u32) -> [u8; 3] {
    let pixel = picture.pixel(x, y).unwrap();
    [pixel.red(), pixel.green(), pixel.blue()]
}

fn differ(a: [u8; 3], b: [u8; 3], by: u8) -> bool {
    (0..3).any(|i| a[i].abs_diff(b[i]) > by)
}

/// Each side of each cell has the colour of the tile's side that its rotation brings there.
#[track_caller]
fn assert_shows(picture: &Pixmap, corner: [u32; 2], map: &Map, layout: Layout, what: &str) {
    let min = layout.bounds(map.cells().map(|(cell, _)| cell)).unwrap().min;
    for (cell, variant) in map.cells() {
        let tile = map.tileset().tiles().iter().position(|tile| tile == variant.tile()).unwrap();
        for side in Direction::ALL {
            let at = layout.centre(cell).lerp(layout.edge_midpoint(cell, side), 0.75) - min;
            let found = rgb(picture, corner[0] + at.x as u32, corner[1] + at.y as u32);
            let expected = colour(tile, side - variant.rotation());
            assert!(
                !differ(found, expected, 3),
                "{what}: {side:?} of {variant} at {cell}: {found:?}"
            );
        }
    }
}

#[test]
fn pictures_turn_each_image_whatever_its_size() {
    for (orientation, flag) in FORMS {
        let squashed = layout(orientation, 5.0).with_scale(1.0, 0.6);
        for art in [layout(orientation, 1.0), squashed] {
            let studio = Studio::new(art);
            studio.ok(&format!(
                "generate --tiles set/tiles.json --radius 3 --out m.json {flag} \
                 --art --plain --hex-size 30 --png m.png --svg m.svg"
            ));
            let (map, svg) = (studio.map("m.json"), studio.text("m.svg"));
            assert_shows(
                &studio.picture("m.png"),
                [MARGIN; 2],
                &map,
                layout(orientation, 1.0),
                flag,
            );
            let used = map.tile_counts().iter().filter(|(_, count)| *count > 0).count();
            assert_eq!(svg.matches("data:image/png;base64,").count(), used);
        }
    }
}

#[test]
fn flat_turns_every_export() {
    let studio = Studio(TempDir::new().unwrap());
    studio.ok("generate --tiles v0 --radius 2 --out m.json --flat --svg alone.svg");
    for flag in ["--flat", "--flat=all"] {
        studio.ok(&format!("render m.json --tiled m.tmj --placements p --svg m.svg {flag}"));
        assert_eq!(studio.json("m.tmj")["staggeraxis"], "x");
        assert_eq!(studio.text("m.svg"), studio.text("alone.svg"));
    }
    assert_eq!(studio.json("p")["orientation"], "flat");
}

#[test]
fn by_default_a_map_has_no_flags_and_a_tile_for_each_rotation() {
    let studio = Studio::new(layout(Orientation::Pointy, 1.0));
    studio.ok("generate --tiles set/tiles.json --size 6x5 --out m.json --tiled m.tmj");
    studio.ok("render m.json --tiled m.TMX --bake");
    let (map, file) = (studio.map("m.json"), studio.json("m.tmj"));
    let [sheet] = &file["tilesets"].as_array().unwrap()[..] else { panic!("one tileset") };
    let (data, entries) = (file["layers"][0]["data"].as_array().unwrap(), &sheet["tiles"]);
    for ((_, variant), gid) in map.cells().zip(data) {
        let properties = &entries[gid.as_u64().unwrap() as usize - 1]["properties"];
        assert_eq!(properties[0]["value"], variant.tile().id());
        assert_eq!(properties[1]["value"], variant.rotation().steps());
    }
    assert_eq!(entries.as_array().unwrap().len(), map.tileset().variants().len());

    let xml = studio.text("m.TMX");
    let csv = xml.split_once("\"csv\">").unwrap().1.split_once("</data>").unwrap().0;
    assert_eq!(&serde_json::from_str::<Vec<Value>>(&format!("[{csv}]")).unwrap(), data);
    assert!(xml.starts_with("<?xml") && xml.contains("&lt;\\&quot;a\\&quot; &amp; b&gt;"));
}

#[test]
fn every_file_names_the_images_from_its_own_folder() {
    let studio = Studio::new(layout(Orientation::Pointy, 1.0));
    let set = studio.text("set/tiles.json").replace("art/1 & é", "res://one");
    studio.write("set/tiles.json", set.replace("art/2 & é", "/two"));
    studio.ok("generate --tiles set/tiles.json --size 8x8 --out a/b/m.json --placements a/p.json");
    studio.ok("regenerate a/b/m.json --around 2,2 --out set/m.json");
    studio.ok("describe set/tiles.json --source --out copy.json");
    let images = |set: &Value| [0, 1, 2].map(|tile| set["tiles"][tile]["image"].clone());
    for (set, first) in [
        (&studio.json("a/b/m.json")["tileset"], "../../set/art/0 & é.png"),
        (&studio.json("set/m.json")["tileset"], "art/0 & é.png"),
        (&studio.json("copy.json"), "set/art/0 & é.png"),
    ] {
        assert_eq!(images(set), [first, "res://one.png", "/two.png"]);
    }
    assert!(
        studio.text("a/p.json").contains("\"../set/art/")
            && !studio.text("a/p.json").contains("\"art/")
    );
}

#[test]
fn a_map_finds_its_images_with_or_without_the_folder_being_given() {
    let studio = Studio::new(layout(Orientation::Pointy, 1.0));
    studio.ok("generate --tiles set/tiles.json --size 4x4 --out m.json");
    studio.write("old.json", studio.text("m.json").replace("set/art", "art"));
    for source in ["m.json", "m.json --images set", "old.json --images set"] {
        studio.ok(&format!("render {source} --tiled out/m.tmj --no-bake --strict"));
        assert_eq!(
            studio.json("out/m.tmj")["tilesets"][0]["tiles"][0]["image"],
            "../set/art/0 & é.png"
        );
    }
}

#[test]
fn faulty_images_are_named() {
    let studio = Studio::new(layout(Orientation::Pointy, 1.0));
    let generate = |flags: &str| {
        studio.run(&format!("generate --tiles set/tiles.json --size 3x3 -o m.json {flags}"))
    };
    studio.write("set/art/0 & é.png", tile_image(0, layout(Orientation::Pointy, 2.0)));
    fs::remove_file(studio.path("set/art/4 & é.png")).unwrap();
    let (_, findings) = studio.run("lint set/tiles.json");
    assert!(findings.contains("missing_image: the image \"art/4 & é.png\""), "{findings}");
    assert!(findings.contains("is 104x120, but the set's usual size is 52x60"), "{findings}");
    assert_eq!(findings.matches("image_size").count(), 1);
    for (flags, code) in
        [("--art --png m.png", 0), ("--tiled m.tmx --no-bake", 0), ("--tiled m.tmx", 1)]
    {
        let (found, said) = generate(flags);
        assert!(found == code && said.contains("art/4 & é.png"), "{flags}: {said}");
    }
    let whole = tile_image(4, layout(Orientation::Pointy, 1.0));
    let huge = Pixmap::new(4097, 1).unwrap().encode_png().unwrap();
    for bytes in [&whole[..whole.len() / 2], b"GIF89a", &huge] {
        studio.write("set/art/4 & é.png", bytes);
        let (code, said) = generate("--art --svg m.svg");
        assert!(code == 1 && said.contains("4 & é.png: not a PNG file"), "{said}");
    }
}

/// The share of the pixels that Tiled drew which are plainly not as in our picture.
fn unlike(ours: &Pixmap, (theirs, corner): &(Pixmap, [u32; 2])) -> f64 {
    let drawn = (0..).zip(theirs.pixels()).filter(|(_, pixel)| pixel.alpha() == 255);
    let differs = |(index, _): (u32, _)| {
        let (x, y) = (index % theirs.width(), index / theirs.width());
        differ(rgb(theirs, x, y), rgb(ours, x + MARGIN - corner[0], y + MARGIN - corner[1]), 16)
    };
    let verdicts: Vec<bool> = drawn.map(differs).collect();
    verdicts.iter().filter(|&&differs| differs).count() as f64 / verdicts.len() as f64
}

#[test]
#[ignore = "needs tmxrasterizer"]
fn tiled_draws_the_designer_s_images_as_we_do() {
    for (orientation, flag) in FORMS {
        let studio = Studio::new(layout(orientation, 1.0));
        studio.write("holed.json", r#"{"width": 7, "height": 6, "holes": [{"q": 2, "r": 2}]}"#);
        // The hexagons start on an odd line and on an even one.
        for shape in ["--radius 3", "--radius 4", "--config holed.json"] {
            studio.ok(&format!(
                "generate --tiles set/tiles.json {shape} {flag} --out m.json \
                 --art --plain --hex-size 30 --png ours.png"
            ));
            for form in ["out/a.tmx --no-bake", "out/b.tmj --no-bake", "out/c.tmx", "out/d.tmj"] {
                studio.ok(&format!("render m.json {flag} --tiled {form}"));
                let (theirs, what) =
                    (studio.rasterised(&form[..9]), format!("{shape} {flag} {form}"));
                assert_shows(
                    &theirs.0,
                    theirs.1,
                    &studio.map("m.json"),
                    layout(orientation, 1.0),
                    &what,
                );
                let unlike = unlike(&studio.picture("ours.png"), &theirs);
                println!("{what}: {:.2}% of pixels differ", 100.0 * unlike);
                assert!(unlike < 0.02, "{what}");
            }
        }
    }
}

#[test]
#[ignore = "needs tmxrasterizer"]
fn tiled_draws_the_shipped_sets_as_we_do() {
    let studio = Studio(TempDir::new().unwrap());
    // On a sheet, a wood with sockets of its own goes on only through those.
    let woods = r#"{"counts": [{"tiles": ["wood_end", "wood_corner", "wood_edge"], "max": 0}]}"#;
    for (set, (_, flag)) in TileSet::SHIPPED.iter().flat_map(|set| FORMS.map(|form| (set, form))) {
        studio.write("config.json", if *set == "waterways" { woods } else { "{}" });
        for name in ["m.tmx", "m.tmj"] {
            studio.ok(&format!(
                "generate --tiles {set} --config config.json --radius 9 {flag} --out m.json --tiled {name} \
                 --plain --hex-size 30 --png ours.png"
            ));
            let unlike = unlike(&studio.picture("ours.png"), &studio.rasterised(name));
            println!("{set} {flag} {name}: {:.2}% of pixels differ", 100.0 * unlike);
            // A sheet has no pictures in which deep sea shades into shallow.
            assert!(unlike < if *set == "island" { 0.08 } else { 0.02 }, "{set} {flag} {name}");
        }
    }
}
