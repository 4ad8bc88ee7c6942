//! `import`.

use knights_tactics::{Direction, Player, Pos, Scenario, Terrain};

use super::*;

/// A map whose rows spell tile ids from 1, with these objects. Tile 3 has no terrain.
fn map(stagger: &str, rows: &[&str], objects: &str) -> String {
    let ids: Vec<String> = rows.concat().chars().map(String::from).collect();
    let (width, height, ids) = (rows[0].len(), rows.len(), ids.join(","));
    let (axis, index) = stagger.split_once(' ').unwrap();
    format!(
        r#"<map orientation="hexagonal" width="{width}" height="{height}" tilewidth="40" tileheight="40"
          hexsidelength="20" staggeraxis="{axis}" staggerindex="{index}">
        <tileset firstgid="1" name="ground" tilecount="5">
          <tile id="0" type="grass"><properties><property name="terrain" value="plains"/></properties></tile>
          <tile id="1" class="Deep Water"/><tile id="2" type="forest"/><tile id="3" type="rocks"/>
          <tile id="4" type="cavalry"><properties><property name="player" type="int" value="2"/></properties></tile>
        </tileset>
        <layer name="ground"><data encoding="csv">{ids}</data></layer><objectgroup>{objects}</objectgroup></map>"#
    )
}

fn object(attributes: &str, properties: &[(&str, &str)]) -> String {
    let property =
        |(name, value): &(&str, &str)| format!(r#"<property name="{name}" value="{value}"/>"#);
    format!(
        "<object {attributes}><properties>{}</properties></object>",
        properties.iter().map(property).collect::<String>()
    )
}

#[track_caller]
fn imported(folder: &Folder, map: &str, flags: &str) -> Scenario {
    folder.write("m.tmx", map);
    let ran = folder.run(&format!("import m.tmx --strict {flags}"));
    assert_eq!((ran.code, &ran.err[..]), (0, ""));
    Scenario::from_json(ran.out).unwrap()
}

fn letters(scenario: &Scenario) -> Vec<String> {
    let size = scenario.board_size();
    let all: Vec<char> =
        size.positions().map(|pos| scenario.terrain_type(pos).unwrap().letter()).collect();
    all.chunks(size.width() as usize).map(|row| row.iter().collect()).collect()
}

#[test]
fn objects_become_units_and_castles_on_the_hexes_under_them() {
    let folder = Folder::new();
    folder.write(
        "bow.tx",
        format!(
            "<template>{}</template>",
            object(r#"type="archer" name="Bows""#, &[("player", "1"), ("health", "50")])
        ),
    );
    let objects = [
        object(
            r#"id="1" template="bow.tx" x="45" y="55""#,
            &[("facing", "west"), ("generals", "marshal")],
        ),
        object(r#"id="2" type="Castle" x="0" y="0" width="40" height="40""#, &[("player", "1")]),
        object(r#"id="3" gid="5" x="80" y="100" width="40" height="40""#, &[]),
        object(r#"id="4" name="a note" x="9" y="9""#, &[]),
    ];
    let scenario = imported(
        &folder,
        &map("y odd", &["132", "114", "011"], &objects.concat()),
        "--terrain 3=hills",
    );
    assert_eq!(letters(&scenario), [".fW", "..h", "W.."]);
    assert_eq!(scenario.castles().collect::<Vec<_>>(), [(Pos::new(0, 0), Player::One)]);
    let [bows, horse] = scenario.units() else { panic!("two units") };
    assert_eq!((bows.name(), bows.pos(), bows.health()), ("Bows", Pos::new(0, 1), 50));
    assert_eq!(
        (bows.facing(), bows.generals()),
        (Some(Direction::West), &["marshal".to_owned()][..])
    );
    assert_eq!(
        (horse.type_name(), horse.pos(), horse.player()),
        ("cavalry", Pos::new(2, 2), Player::Two)
    );
}

#[test]
fn every_stagger_keeps_its_neighbours_and_a_flat_map_is_turned_a_quarter() {
    let folder = Folder::new();
    // Each pair of points lies on the first two hexes of the top row.
    for (stagger, [first, second], facing, expected, places) in [
        ("y even", [(40, 20), (80, 20)], "east", vec!["W.f.", "h..W"], [(1, 0), (2, 0)]),
        ("x odd", [(20, 20), (50, 40)], "north", vec!["Wh.", ".fW", "W.."], [(2, 0), (1, 1)]),
        ("x even", [(20, 40), (50, 20)], "north", vec!["h.", ".f", ".."], [(1, 0), (1, 1)]),
    ] {
        let unit = |(x, y): (i32, i32), player| {
            object(
                &format!(r#"type="mage" x="{x}" y="{y}""#),
                &[("player", player), ("facing", facing)],
            )
        };
        let text = map(stagger, &["131", "411"], &(unit(first, "1") + &unit(second, "2")));
        let scenario = imported(&folder, &text, "--terrain rocks=hills");
        assert_eq!(letters(&scenario), expected, "{stagger}");
        for (unit, (x, y)) in scenario.units().iter().zip(places) {
            assert_eq!(
                (unit.pos(), unit.facing()),
                (Pos::new(x, y), Some(Direction::East)),
                "{stagger}"
            );
        }
    }
}

#[test]
fn without_units_the_standard_armies_stand_far_apart_on_the_largest_land() {
    let rows = [
        "1121111111111111",
        "1121111111111111",
        "1122222222222111",
        "2221111111111111",
        "2221111111111111",
    ];
    let scenario = imported(&Folder::new(), &map("y odd", &rows, ""), "");
    assert_eq!((scenario.units().len(), scenario.castles().count()), (16, 2));
    for unit in scenario.units() {
        let Pos { x, y } = unit.pos();
        assert!((3..9).contains(&x) && y != 2, "{}", unit.pos());
        assert_eq!(scenario.terrain_type(unit.pos()).unwrap().base(), Terrain::Plains);
        let is_friend = |other: &&knights_tactics::Deployment| other.player() == unit.player();
        assert!(scenario.units().iter().filter(is_friend).all(|other| other.pos().y / 3 == y / 3));
    }
}

#[test]
fn faults_name_the_tile_or_the_object() {
    let folder = Folder::new();
    let unit = |kind: &str, x: i32, player| {
        object(&format!(r#"id="7" type="{kind}" x="{x}" y="20""#), &[("player", player)])
    };
    for (row, objects, flags, words) in [
        ("145", String::new(), "", "these tiles have no terrain: 3 (rocks), 4 (cavalry); "),
        ("141", String::new(), "--terrain ground:3=hils", "did you mean \"hills\""),
        ("111", String::new(), "", "no room for the standard armies"),
        ("121", unit("mage", 20, "1") + &unit("mage", 60, "2"), "", "object 7"),
        ("111", unit("mage", 20, "1") + &unit("archr", 60, "2"), "", "object 7: type"),
        ("111", unit("mage", 900, "1"), "", "object 7 is off the map"),
        (&"1".repeat(513), String::new(), "", "does not fit a board of 512x512"),
    ] {
        folder.write("m.tmx", map("y odd", &[row], &objects));
        let ran = folder.run(&format!("import m.tmx {flags}"));
        assert!(ran.code == 1 && ran.err.contains(words), "{words}: {}", ran.err);
    }
    assert_eq!(folder.run("import m.tmx --out m.tmx").code, 2);
}
