//! The reader of Tiled maps, on what Tiled itself saves and on what is broken.

use base64::prelude::{BASE64_STANDARD, Engine};
use canal_wfc::TiledMap;

use super::samples::Sample;
use super::*;

fn read(studio: &Studio, name: &str) -> Result<TiledMap, canal_wfc::Report> {
    let open = |path: &str| fs::read(studio.path(path)).map_err(|error| error.to_string());
    TiledMap::read(fs::read(studio.path(name)).unwrap(), open)
}

/// Each painted cell with its tiles.
fn cells(map: &TiledMap) -> Vec<(Hex, Vec<u32>)> {
    let stack =
        |index: usize| map.layers().iter().map(|layer| layer.cells[index].0).collect::<Vec<_>>();
    let all = (0..map.size()[0] * map.size()[1]).map(|index| (map.cell(index), stack(index)));
    all.filter(|(_, stack)| stack.iter().any(|&gid| gid != 0)).collect()
}

/// A map of 2 by 2 cells with this data.
fn small(keys: &str, data: &str) -> String {
    format!(
        r#"<map orientation="hexagonal" tilewidth="14" tileheight="12" {keys}>
        <tileset firstgid="1" name="art" tilecount="9"/><layer name="ground">{data}</layer></map>"#
    )
}

const SIZE: &str = r#"width="2" height="2""#;

fn read_text(text: impl AsRef<[u8]>) -> Result<TiledMap, canal_wfc::Report> {
    TiledMap::read(text, |_| Err("no such file".into()))
}

#[test]
fn each_stagger_gives_its_own_neighbours() {
    for (axis, index, expected) in [
        ("y", "odd", [(0, 0), (1, 0), (0, 1), (1, 1)]),
        ("y", "even", [(0, 0), (1, 0), (-1, 1), (0, 1)]),
        ("x", "odd", [(0, 0), (1, 0), (0, 1), (1, 1)]),
        ("x", "even", [(0, 0), (1, -1), (0, 1), (1, 0)]),
    ] {
        let keys = format!(r#"{SIZE} staggeraxis="{axis}" staggerindex="{index}""#);
        let map = read_text(small(
            &keys,
            "<data encoding=\"csv\">\r\n1,2,<!-- row -->\r\n3,4\r\n</data>",
        ))
        .unwrap();
        let expected: Vec<_> =
            expected.into_iter().zip(1..).map(|(at, gid)| (Hex::from(at), vec![gid])).collect();
        assert_eq!(cells(&map), expected, "{axis} {index}");
        assert!((0..4).all(|index| map.index(map.cell(index)) == Some(index)));
    }
}

#[test]
fn a_broken_oversized_or_square_map_is_named_as_such() {
    let csv = |ids: &str| format!(r#"<data encoding="csv">{ids}</data>"#);
    let whole = small(SIZE, &csv("1,1,1,1"));
    let chunk = |x: i32| format!(r#"<chunk x="{x}" y="{x}" width="1" height="1">1</chunk>"#);
    // One block of zstd that stands for 128 KiB of zeros, eight thousand times over.
    let bomb = [&[0x28, 0xB5, 0x2F, 0xFD, 0, 0x38][..], &[2, 0, 16, 0].repeat(8192)].concat();
    let bomb = format!(
        r#"<data encoding="base64" compression="zstd">{}</data>"#,
        BASE64_STANDARD.encode(bomb)
    );
    for (text, words) in [
        (whole.replace("hexagonal", "orthogonal"), "\"orthogonal\", not hexagonal"),
        (whole[..whole.len() - 20].to_owned(), "not whole XML"),
        (
            whole.replace("name=\"art\"", "source=\"gone.tsx\""),
            "tile set \"gone.tsx\": no such file",
        ),
        (whole.replace("tilewidth=\"14\"", ""), "expected a tilewidth from 2"),
        (whole.replace("<layer", "<layer visible=\"0\""), "no tiles in any visible layer"),
        (
            whole
                .replace("<layer", &format!("{}<layer", "<group>".repeat(99)))
                .replace("</map>", &("</group>".repeat(99) + "</map>")),
            "nesting",
        ),
        (small(SIZE, &csv("1,1,1")), "layer \"ground\": the data is damaged: it has 3 of 4 cells"),
        (small(SIZE, &csv("1,1,1,x")), "\"x\" is no tile id"),
        (small(SIZE, &csv("1,1,1,10")), "no tile set has the tile 10 at 1, 1"),
        (small(SIZE, r#"<data encoding="base64" compression="zlib">AAAA</data>"#), "damaged"),
        (small(SIZE, &bomb), "more than its 4 cells"),
        (small(r#"width="99999" height="99999""#, &bomb), "over the limit"),
        (small(r#"infinite="1""#, &csv(&(chunk(-9999) + &chunk(9999)))), "over the limit"),
        ("<tileset/>".into(), "this is a tile set"),
        (TileSet::v0().to_json(), "not a Tiled map"),
        ("\u{89}PNG".into(), "as XML or JSON"),
    ] {
        let said = read_text(&text).unwrap_err().to_string();
        assert!(said.contains(words), "{words}: {said}");
    }
}

/// Has Tiled open a map and save it again.
pub(super) fn save_again(studio: &Studio, from: &str, to: &str, flags: &[&str]) {
    let mut tiled = Command::new("tiled");
    tiled.args(flags).args([
        "--export-map",
        if to.ends_with("tmx") { "tmx" } else { "json" },
        from,
        to,
    ]);
    tiled.env("QT_QPA_PLATFORM", "offscreen").env("XDG_CONFIG_HOME", studio.path("config"));
    let output = tiled.current_dir(&studio.0).output().expect("tiled must be on the PATH");
    assert!(output.status.success(), "{from}: {output:?}");
}

#[test]
#[ignore = "needs tiled"]
fn what_tiled_saves_in_each_encoding_and_stagger_reads_as_the_same_cells() {
    let studio = Studio(TempDir::new().unwrap());
    // Tiled keeps the encoding of the layer that it read last, even one that is empty.
    let encodings = [
        ("csv", r#"encoding="csv""#, ""),
        ("<tile gid", "", ""),
        ("base64", r#"encoding="base64""#, "AAAAAA=="),
        ("zlib", r#"encoding="base64" compression="zlib""#, "eJxjYGBgAAAABAAB"),
        ("gzip", r#"encoding="base64" compression="gzip""#, "H4sIAAAAAAAAA2NgYGAAABzfRCEEAAAA"),
        ("zstd", r#"encoding="base64" compression="zstd""#, "KLUv/SAEIQAAAAAAAA=="),
    ];
    let staggers = [(false, "odd"), (false, "even"), (true, "odd"), (true, "even")];
    for (nth, ((flat, index), (mark, encoding, empty))) in
        staggers.into_iter().flat_map(|it| encodings.map(|how| (it, how))).enumerate()
    {
        let mut next = 0_u32;
        let sample = Sample::painted(19, flat, |_| {
            (next += 1, (1 + next % 97) | (next % 3) << 28 | (next / 3 % 4) << 30).1
        });
        sample.save(&studio, "a");
        let text = studio.text("a.tmx").replace("\"odd\"", &format!("\"{index}\""));
        studio.write("a.tmx", &text);
        let expected = cells(&read(&studio, "a.tmx").unwrap());
        assert!(expected.iter().map(|(_, stack)| stack[0]).eq(sample.layers[0].iter().copied()));

        let is_infinite = (nth + nth / 6) % 2 == 1;
        let empty = if mark == "csv" { "0" } else { empty };
        let last = format!(
            r#"<layer name="last" width="1" height="1"><data {encoding}>{empty}</data></layer></map>"#
        );
        let text = text.replace("</map>", &last);
        studio.write(
            "b.tmx",
            if is_infinite { text.replace("<map ", "<map infinite=\"1\" ") } else { text },
        );
        for (name, flags) in [("c.tmx", &[][..]), ("c.tmj", &["--embed-tilesets"])] {
            save_again(&studio, "b.tmx", name, flags);
            let saved = studio.text(name);
            assert!(
                saved.contains(mark) || name == "c.tmj" && !encoding.contains("base64"),
                "{mark} {name}"
            );
            assert_eq!(saved.contains("chunk"), is_infinite);
            assert_eq!(
                cells(&read(&studio, name).unwrap()),
                expected,
                "{flat} {index} {mark} {name}"
            );
        }
    }
}

#[test]
#[ignore = "needs tiled"]
fn a_sample_s_embedded_tile_set_comes_through_an_export_whole() {
    let studio = Studio(TempDir::new().unwrap());
    Sample::painted(6, false, |_| 1).save(&studio, "a");
    let more = r##"<tileoffset x="1" y="-2"/><transformations hflip="1" vflip="0" rotate="1" preferuntransformed="0"/>
        <tile id="4" probability="0.5"><properties><property name="a" value="1"/><property name="b" type="bool" value="true"/>
          <property name="c">two
lines</property><property name="d" type="file" value="notes.txt"/><property name="e" type="color" value="#ff102030"/></properties>
          <objectgroup draworder="index"><object id="1" x="1.5" y="2"><polygon points="0,0 3,-1 2,4"/></object>
            <object id="2" x="1" y="1" width="3" height="4"><ellipse/></object></objectgroup>
          <animation><frame tileid="4" duration="100"/><frame tileid="5" duration="50"/></animation></tile>
        <wangsets><wangset name="w" type="corner" tile="-1"><wangcolor name="red" color="#ff0000" tile="-1" probability="1"/>
          <wangtile tileid="2" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets></tileset>"##;
    studio.write("art/art.tsx", studio.text("art/art.tsx").replace("</tileset>", more));
    save_again(&studio, "a.tmx", "expected.tmj", &["--embed-tilesets"]);
    for (sample, export) in [("b.tmx", "m.tmj"), ("b.tmj", "m.tmx"), ("b.tmx", "m.tmx")] {
        save_again(&studio, "a.tmx", sample, &["--embed-tilesets"]);
        assert_eq!(studio.run(&format!("learn {sample} --out sets/set.json")).0, 0);
        studio.ok(&format!(
            "generate --tiles sets/set.json --size 3x3 --tiled {export} --out m.json"
        ));
        save_again(&studio, export, "found.tmj", &[]);
        assert_eq!(
            studio.json("found.tmj")["tilesets"],
            studio.json("expected.tmj")["tilesets"],
            "{sample} {export}"
        );
    }
}
