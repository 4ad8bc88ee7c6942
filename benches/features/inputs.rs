//! The files that every interface's jobs start from.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use canal_wfc::{Config, TileSet};
use eclipse_map::{Galaxy, Setup};
use knights_tactics::{AiKind, Battle, Battlefield, BoardSize, Class};
use serde_json::json;

use crate::Done;

const TILES: &str = include_str!("fenland.json");
const GROUNDS: [&str; 4] = ["water", "plains", "forest", "hills"];

/// A map for Tiled, with smooth patches of four grounds.
fn sample(width: u32, height: u32) -> String {
    let ground = |cell: u32| {
        let (x, y) = (f64::from(cell % width), f64::from(cell / width));
        let rise = (x * 0.31).sin() + (y * 0.37 + x * 0.11).sin() + (x * 0.13 - y * 0.23).sin();
        (1 + [-1.6, 0.4, 1.5].iter().filter(|&&least| rise > least).count()).to_string()
    };
    let cells = (0..width * height).map(ground).collect::<Vec<_>>().join(",");
    let tiles = GROUNDS.iter().enumerate().fold(String::new(), |mut text, (id, name)| {
        let _ = write!(text, r#"<tile id="{id}" type="{name}"/>"#);
        text
    });
    let (size, tile) =
        (format!(r#"width="{width}" height="{height}""#), r#"tilewidth="28" tileheight="32""#);
    format!(
        r#"<map orientation="hexagonal" {size} {tile} hexsidelength="16" staggeraxis="y" staggerindex="odd">
        <tileset firstgid="1" name="ground" {tile} tilecount="4" columns="4">
        <image source="ground.png" width="112" height="32"/>{tiles}</tileset>
        <layer name="ground" {size}><data encoding="csv">{cells}</data></layer></map>"#
    )
}

/// Writes the small inputs or the large ones.
pub(crate) fn write(folder: &Path, is_large: bool) -> Done {
    let either = |small: u32, large: u32| if is_large { large } else { small };
    let save = |name: &str, text: &str| fs::write(folder.join(name), text);
    fs::create_dir_all(folder)?;

    let (width, height) = (either(26, 310), either(18, 190));
    let config = json!({"width": width, "height": height, "seed": 41}).to_string();
    let map = canal_wfc::generate(&TileSet::from_json(TILES)?, &Config::from_json(&config)?)?;
    save("tiles.json", TILES)?;
    save("config.json", &config)?;
    save("window.txt", &format!("{width} {height}"))?;
    save("map.json", &map.to_json())?;
    save("pins.json", r#"{"pins": [{"q": 8, "r": 9, "tile": "fork", "rotation": "any"}]}"#)?;
    let sample = sample(either(26, 110), either(18, 80));
    save("sample.tmx", &sample)?;
    save("samples.json", &json!([sample]).to_string())?;

    let setup = json!({"players": either(2, 6), "edition": "new_dawn"}).to_string();
    let mut galaxy = Galaxy::new(&Setup::from_json(&setup)?, 41)?;
    save("setup.json", &setup)?;
    save("opening.json", &galaxy.to_json())?;
    galaxy.simulate(41);
    save("galaxy.json", &galaxy.to_json())?;
    let ships = |class: &str, most: u32| json!({"class": class, "count": either(1, most)});
    let fight = json!({
        "attacker": {"ships": [ships("interceptor", 4), ships("cruiser", 3), ships("dreadnought", 2)]},
        "defender": {"ships": [ships("cruiser", 4), ships("starbase", 3)]},
    });
    save("fight.json", &fight.to_string())?;

    let size = BoardSize::new(either(14, 44), either(8, 30)).ok_or("no such board")?;
    let classes = [Class::Cavalry, Class::Warrior, Class::Archer, Class::Warrior, Class::Mage];
    let army: Vec<Class> = classes.into_iter().cycle().take(either(4, 30) as usize).collect();
    let scenario = Battlefield::new().with_layout(size, &army)?.generate(41);
    let mut battle = Battle::new(&scenario, 41);
    battle.play_out(&mut *AiKind::Greedy.create(41), &mut *AiKind::Greedy.create(41))?;
    save("scenario.json", &scenario.to_json())?;
    Ok(save("save.json", &battle.to_json())?)
}
