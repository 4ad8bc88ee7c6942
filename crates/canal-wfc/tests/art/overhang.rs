//! Art that comes on a sheet, stands upright, or reaches past its hex.

use resvg::tiny_skia::{Paint, PixmapPaint, Rect, Transform};

use super::*;

/// The room around the hex in each image: left, up, right and down.
const ROOM: [u32; 4] = [4, 40, 10, 2];
const MAST: [u8; 3] = [255, 255, 0];

/// A studio with `set/sheet.json`, whose tiles are parts of one sheet. With `masts`, each has one
/// that rises out of its hex.
fn on_a_sheet(orientation: Orientation, masts: bool, change: impl Fn(&mut Value)) -> Studio {
    let studio = Studio::new(layout(orientation, 1.0));
    let mut set = studio.json("set/tiles.json");
    let mut sheet = Pixmap::new(13 * 80, 120).unwrap();
    for (index, tile) in (0..).zip(set["tiles"].as_array_mut().unwrap()) {
        let hex = studio.picture(&format!("set/art/{index} & é.png"));
        let (x, y, paint) = (index * 80 + 3, 5, PixmapPaint::default());
        sheet.draw_pixmap(
            (x + ROOM[0]) as i32,
            (y + ROOM[1]) as i32,
            hex.as_ref(),
            &paint,
            Transform::identity(),
            None,
        );
        if masts {
            let mut paint = Paint::default();
            paint.set_color_rgba8(MAST[0], MAST[1], MAST[2], 255);
            let mast =
                Rect::from_xywh((x + ROOM[0] + hex.width() / 2 - 2) as f32, y as f32, 4.0, 44.0);
            sheet.fill_rect(mast.unwrap(), &paint, Transform::identity(), None);
        }
        let (width, height) = (hex.width() + ROOM[0] + ROOM[2], hex.height() + ROOM[1] + ROOM[3]);
        tile["image"] =
            json!({"path": "sheet.png", "x": x, "y": y, "width": width, "height": height});
        change(tile);
    }
    let hex = studio.picture("set/art/0 & é.png");
    set["hex_in_image"] =
        json!({"x": ROOM[0], "y": ROOM[1], "width": hex.width(), "height": hex.height()});
    set["flat"] = json!(orientation == Orientation::Flat);
    studio.write("set/sheet.png", sheet.encode_png().unwrap());
    studio.write("set/sheet.json", set.to_string());
    studio
}

const GENERATE: &str =
    "generate --tiles set/sheet.json --radius 3 --out m.json --art --plain --png m.png";

/// The top left corner of what is drawn on the paper.
fn corner(picture: &Pixmap) -> [u32; 2] {
    let all = (0..picture.height()).flat_map(|y| (0..picture.width()).map(move |x| (x, y)));
    let drawn = all.filter(|&(x, y)| differ(rgb(picture, x, y), rgb(picture, 0, 0), 60));
    drawn.fold([u32::MAX; 2], |[left, top], (x, y)| [left.min(x), top.min(y)])
}

#[test]
fn a_part_of_a_sheet_is_turned_about_its_hex() {
    for (orientation, _) in FORMS {
        let studio = on_a_sheet(orientation, false, |_| {});
        studio.ok(&format!("{GENERATE} --hex-size 30 --svg m.svg"));
        let (picture, map) = (studio.picture("m.png"), studio.map("m.json"));
        assert_shows(&picture, corner(&picture), &map, layout(orientation, 1.0), "png");

        let (options, svg) = (resvg::usvg::Options::default(), studio.text("m.svg"));
        assert_eq!(svg.matches("data:image/png").count(), 1);
        let tree = resvg::usvg::Tree::from_str(&svg, &options, &Default::default()).unwrap();
        assert_eq!(tree.size().to_int_size().dimensions(), (picture.width(), picture.height()));
    }
}

#[test]
fn upright_art_overhangs_the_cells_behind_it() {
    for (orientation, _) in FORMS {
        let studio = on_a_sheet(orientation, true, |tile| tile["upright"] = true.into());
        studio.ok(&format!("{GENERATE} --hex-size 30 --placements p.json"));
        let (picture, map, layout) =
            (studio.picture("m.png"), studio.map("m.json"), layout(orientation, 1.0));
        let bounds = layout.bounds(map.cells().map(|(cell, _)| cell)).unwrap();
        let origin =
            Point::new(f64::from(MARGIN + ROOM[0]), f64::from(MARGIN + ROOM[1])) - bounds.min;
        let at = |point: Point| rgb(&picture, (origin + point).x as u32, (origin + point).y as u32);
        for (cell, variant) in map.cells() {
            let tile =
                map.tileset().tiles().iter().position(|tile| tile == variant.tile()).unwrap();
            let west = layout.centre(cell).lerp(layout.edge_midpoint(cell, Direction::West), 0.75);
            assert_eq!(at(west), colour(tile, Direction::West));
            assert_eq!(at(layout.centre(cell) - Point::new(0.0, 60.0)), MAST, "{cell}");
        }
        let first = &studio.json("p.json")["cells"][0];
        assert_eq!(
            (&first["upright"], &first["image"]["path"]),
            (&json!(true), &json!("set/sheet.png"))
        );
    }
}

#[test]
fn a_tile_may_have_an_image_for_each_rotation() {
    let tile = |keys: &str| {
        let set = format!(
            r#"{{"tiles": [{{"id": "a", "sockets": ["bank", "bank", "bank", "bank", "bank", "bank"], {keys}}}]}}"#
        );
        TileSet::from_json(set).map(|set| TileSet::from_json(set.to_json()).unwrap())
    };
    for (keys, expected) in [
        (r#""rotations": [4, 1], "images": ["x", "y"]"#, "y@0 x@0"),
        (r#""rotations": [1, 4], "images": ["a", "b", "c", "d", "e", "f"]"#, "b@0 e@0"),
        (
            r#""rotations": [1], "image": "a", "overlays": [{"path": "b", "rotation": 2}]"#,
            "a@1 b@3",
        ),
    ] {
        let set = tile(keys).unwrap();
        let images = set.variants().flat_map(|variant| variant.images());
        let shown: Vec<_> =
            images.map(|it| format!("{}@{}", it.path(), it.rotation().steps())).collect();
        assert_eq!(shown.join(" "), expected);
    }
    for (keys, words) in [
        (r#""images": ["a", "b"]"#, "each of its 6 rotations, found 2"),
        (r#""rotations": [0], "image": "a", "images": ["a"]"#, "either image or images"),
        (r#""overlays": ["a"]"#, "need an image"),
        (r#""image": {"path": "a", "x": 3}"#, "a width and a height"),
    ] {
        assert!(tile(keys).unwrap_err().to_string().contains(words), "{keys}");
    }
}

#[test]
fn a_part_outside_its_sheet_is_named() {
    let studio = on_a_sheet(Orientation::Pointy, false, |tile| tile["image"]["y"] = 100.into());
    assert!(
        studio
            .run("lint set/sheet.json")
            .1
            .contains("is 1040x120, so it has no 66x102 part at 3,100")
    );
    for flags in ["--tiled m.tmx", "--tiled m.tmx --no-bake", "--art --png m.png"] {
        assert_eq!(studio.run(&format!("generate --tiles set/sheet.json {flags}")).0, 1, "{flags}");
    }
}

#[test]
#[ignore = "needs tmxrasterizer"]
fn tiled_draws_overhanging_art_as_we_do() {
    for ((orientation, _), upright) in
        FORMS.into_iter().flat_map(|form| [(form, false), (form, true)])
    {
        let studio = on_a_sheet(orientation, upright, |tile| tile["upright"] = upright.into());
        for name in ["m.tmx", "m.tmj"] {
            studio.ok(&format!("{GENERATE} --hex-size 30 --tiled {name}"));
            let (ours, (theirs, _)) = (studio.picture("m.png"), studio.rasterised(name));
            let unlike = unlike_somewhere(&ours, &theirs);
            assert!(unlike < 0.002, "{orientation:?} {upright} {name}: {unlike}");
        }
    }
}

/// The share of Tiled's opaque pixels that differ from ours, with the bottom left of what each has
/// drawn aligned. Tiled cuts off what rises above its first row.
pub(super) fn unlike_somewhere(ours: &Pixmap, theirs: &Pixmap) -> f64 {
    let pixels = |of: &Pixmap| {
        let width = of.width();
        (0..of.height()).flat_map(move |y| (0..width).map(move |x| (x, y)))
    };
    let is_opaque = |&(x, y): &(u32, u32)| theirs.pixel(x, y).unwrap().alpha() == 255;
    let drawn: Vec<(u32, u32)> = pixels(theirs).filter(is_opaque).collect();
    let foot = |(left, bottom): (u32, u32), (x, y): (u32, u32)| (left.min(x), bottom.max(y));
    let is_inked = |&(x, y): &(u32, u32)| differ(rgb(ours, x, y), rgb(ours, 0, 0), 0);
    let (from, to) = (
        drawn.iter().copied().fold((u32::MAX, 0), foot),
        pixels(ours).filter(is_inked).fold((u32::MAX, 0), foot),
    );
    // Edges that are partly clear leave the corners in doubt by a pixel or two.
    let unlike = |(dx, dy): (u32, u32)| {
        let ours = |x: u32, y: u32| rgb(ours, x + to.0 + dx - from.0, y + to.1 - dy - from.1);
        drawn.iter().filter(|&&(x, y)| differ(rgb(theirs, x, y), ours(x, y), 16)).count()
    };
    let shifts = (0..3).flat_map(|dx| (0..3).map(move |dy| (dx, dy)));
    shifts.map(unlike).min().unwrap() as f64 / drawn.len() as f64
}
