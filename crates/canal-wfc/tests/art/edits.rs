//! Edits that come back from Tiled.

use canal_wfc::{Pin, Rotation, TiledMap};

use super::learn::of_export;
use super::samples::Sample;
use super::sheets::properties;
use super::*;

/// What `m.json` makes of `file`.
fn edits(studio: &Studio, file: &Value) -> Result<Vec<Pin>, String> {
    let edited = TiledMap::read(file.to_string(), |_| unreachable!()).unwrap();
    studio.map("m.json").edits_from_tiled(&edited).map_err(|report| report.to_string())
}

/// The id of a tile at a rotation.
fn gid_of(file: &Value, tile: &str, rotation: u8) -> u64 {
    let is_meant = |gid: &u64| {
        let found = properties(file, &json!(gid));
        found["tile"] == tile && found["rotation"] == rotation
    };
    (1..).find(is_meant).unwrap()
}

#[test]
fn an_untouched_export_has_no_edits_and_another_map_s_is_refused() {
    let studio = Studio::new(layout(Orientation::Pointy, 1.0));
    for command in [
        "generate --radius 3",
        "generate --radius 3 --flat",
        "generate --size 7x4 --flat",
        "generate --tiles set/tiles.json --radius 2 --no-bake",
        "world --tiles v0 --from -5,-3 --size 6x5",
    ] {
        studio.ok(&format!("{command} --tiled m.tmj --out m.json"));
        assert_eq!(edits(&studio, &studio.json("m.tmj")), Ok(vec![]), "{command}");
    }
    studio.ok("world --tiles v0 --from 1,-3 --size 6x5 --out m.json");
    assert!(edits(&studio, &studio.json("m.tmj")).unwrap_err().contains("not an export of"));
}

#[test]
fn a_tile_that_is_turned_or_flipped_in_tiled_is_pinned_as_it_looks() {
    let studio = Studio(TempDir::new().unwrap());
    // A dead end's water is on its first side: the right of a pointy hex, or the lower right of a flat one.
    for (flag, flags, steps) in [
        ("", 0x2, 5),
        ("", 0x1, 4),
        ("", 0x8, 3),
        ("", 0x4, 0),
        ("--flat", 0x8, 4),
        ("--flat", 0x4, 1),
    ] {
        studio.write(
            "c.json",
            r#"{"pins": [{"q": 0, "r": 0, "tile": "solid_bank", "rotation": 0}]}"#,
        );
        studio.ok(&format!("generate --tiles v0 --size 4x4 --no-rules --config c.json {flag} --tiled m.tmj -o m.json"));
        let mut file = studio.json("m.tmj");
        file["layers"][0]["data"][0] = (gid_of(&file, "water_dead_end", 0) | flags << 28).into();
        let expected = Pin::new(Hex::ORIGIN, "water_dead_end", Rotation::wrapping(steps));
        assert_eq!(edits(&studio, &file), Ok(vec![expected]), "{flag} {flags}");
        file["layers"][0]["data"][1] = 0.into();
        assert!(
            edits(&studio, &file).unwrap_err().contains("the cell at 1, 0 has no tile of the set")
        );
    }
}

/// Paints the cells at these places of `m.tmj`, mends, and gives the new export.
#[track_caller]
fn mended(studio: &Studio, strokes: &[(usize, u64)]) -> Value {
    let mut file = studio.json("m.tmj");
    strokes.iter().for_each(|&(index, gid)| file["layers"][0]["data"][index] = gid.into());
    studio.write("m.tmj", file.to_string());
    let (code, said) = studio.run("mend m.json --edited m.tmj --out m.json --tiled new.tmj");
    assert!(code == 0 && said.contains("changed "), "{said}");
    assert!(studio.run("check m.json").1.starts_with("valid"));
    studio.json("new.tmj")
}

#[test]
fn five_cells_that_are_changed_in_tiled_are_kept_and_most_others_too() {
    let studio = Studio(TempDir::new().unwrap());
    let strokes = [
        (99, "canal", 1),
        (140, "canal_bend", 4),
        (300, "wood", 0),
        (345, "road", 2),
        (520, "basin", 3),
    ];
    for (set, flag) in [("waterways", ""), ("countryside", "--flat")] {
        assert_eq!(
            studio.run(&format!("generate --tiles {set} {flag} --tiled m.tmj --out m.json")).0,
            0
        );
        let (file, old) = (studio.json("m.tmj"), studio.map("m.json"));
        let new = mended(
            &studio,
            &strokes.map(|(index, tile, rotation)| (index, gid_of(&file, tile, rotation))),
        );
        for (index, tile, rotation) in strokes {
            let found = properties(&new, &new["layers"][0]["data"][index]);
            assert_eq!(
                (&found["tile"], &found["rotation"]),
                (&json!(tile), &json!(rotation)),
                "{set}"
            );
        }
        let changed = old.cells().zip(studio.map("m.json").cells()).filter(|(a, b)| a != b).count();
        assert!(changed < old.cell_count() / 4, "{set}: {changed}");
    }
    assert_eq!(studio.run("mend m.json --edited m.tmj --tiled m.tmj").0, 2);
}

#[test]
fn a_learned_map_takes_edits_in_the_sample_s_tiles() {
    let studio = Studio(TempDir::new().unwrap());
    studio.learn(&Sample::coast(1), "--pattern rhombus");
    studio.ok("generate --tiles out/set.json --size 30x30 --tiled m.tmj --out m.json");
    let old = studio.json("m.tmj");
    let other = |index: usize| (index, old["layers"][0]["data"][index].as_u64().unwrap() % 4 + 1);
    let strokes = [95, 115, 465, 785, 805].map(other);
    let new = mended(&studio, &strokes);
    assert!(strokes.iter().all(|&(index, gid)| new["layers"][0]["data"][index] == gid));
    let (old, new) = (of_export(&old), of_export(&new));
    assert!(old.iter().filter(|(cell, stack)| new[cell] != **stack).count() < 200);
}
