//! Times each feature in Rust, for `cargo xtask bench features`. Each binding's benches/jobs.* does
//! the same jobs under the same names.
//!
//! - `features small|large FOLDER` writes the inputs.
//! - `features FOLDER` prints each job's name and its least seconds.
//! - `features` only starts, and makes one small call.

mod inputs;

use std::error::Error;
use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};
use std::{env, fs};

use canal_wfc::{Area, Config, LearnOptions, Map, Solver, TileSet, TiledMap, TiledOptions, World};
use eclipse_map::{Galaxy, PlayerId, Setup};
use hexgeo::{Hex, Layout, OddR};
use knights_tactics::{AiKind, Battle, ImportOptions, Rules, Scenario, Tournament, Viewpoint};

type Done<T = ()> = Result<T, Box<dyn Error>>;

fn time<T>(name: &str, mut job: impl FnMut() -> Done<T>) -> Done {
    let (began, mut least, mut runs) = (Instant::now(), Duration::MAX, 0);
    while runs < 3 || began.elapsed() < Duration::from_millis(200) {
        let started = Instant::now();
        drop(black_box(job()?));
        (least, runs) = (least.min(started.elapsed()), runs + 1);
    }
    println!("{name}\t{}", least.as_secs_f64());
    Ok(())
}

fn canal(read: impl Fn(&str) -> Done<String>) -> Done {
    let (tiles, config, text) = (read("tiles.json")?, read("config.json")?, read("map.json")?);
    let (pins, sample, window) = (read("pins.json")?, read("sample.tmx")?, read("window.txt")?);
    let (width, height) = window.split_once(' ').ok_or("expected a width and a height")?;
    let (width, height) = (width.parse()?, height.parse()?);
    let solver =
        || Done::Ok(Solver::new(&TileSet::from_json(&tiles)?, &Config::from_json(&config)?)?);
    let map = || Map::from_json(&text);
    time("make a map", || Ok(solver()?.solve(41)?.to_json()))?;
    time("make a map and read its cells", || {
        Ok(solver()?
            .solve(41)?
            .cells()
            .map(|(_, it)| u32::from(it.rotation().steps()))
            .sum::<u32>())
    })?;
    time("read a map", || Ok(map()?))?;
    time("draw a map as SVG", || Ok(map()?.to_svg()))?;
    time("draw a map as PNG", || Ok(map()?.to_png()?))?;
    time("export to Tiled", || {
        let export = map()?.to_tiled(&TiledOptions::new("tiles.png"))?;
        Ok(export.sheets.iter().map(|sheet| sheet.to_png()).collect::<Result<Vec<_>, _>>()?)
    })?;
    time("export placements", || Ok(map()?.to_placements_json(&Layout::pointy(24.0))))?;
    time("mend a map", || Ok(map()?.mend(&Config::from_json(&pins)?, 1)?.map.to_json()))?;
    time("regenerate an area", || {
        Ok(map()?.regenerate(&Area::around(Hex::new(8, 9), 5), 2)?.to_json())
    })?;
    time("make a world's window", || {
        let world =
            World::new(&TileSet::from_json(&tiles)?, &Config::from_json("{\"seed\": 41}")?)?;
        Ok(world.region(OddR::new(0, 0), width, height)?.to_json())
    })?;
    time("solve a batch of 3", || Ok(solver()?.batch(1..=3)))?;
    time("lint a tile set", || Ok(TileSet::from_json(&tiles)?.lint()))?;
    time("learn a tile set", || {
        Ok(canal_wfc::learn(&[tiled(&sample)?], &LearnOptions::new())?.tiles.to_json())
    })
}

fn tiled(text: &str) -> Done<TiledMap> {
    Ok(TiledMap::read(text, |_| Err("it names no file".into()))?)
}

fn eclipse(read: impl Fn(&str) -> Done<String>) -> Done {
    let (setup, opening) = (read("setup.json")?, read("opening.json")?);
    let (galaxy, fight) = (read("galaxy.json")?, read("fight.json")?);
    let player = PlayerId::new(1);
    time("explore a galaxy", || {
        let mut galaxy = Galaxy::new(&Setup::from_json(&setup)?, 41)?;
        galaxy.simulate(41);
        Ok(galaxy.to_json())
    })?;
    time("read a galaxy", || Ok(Galaxy::from_json(&galaxy)?))?;
    time("list legal actions", || Ok(Galaxy::from_json(&galaxy)?.legal_actions(player)))?;
    time("give the odds of exploring", || {
        let galaxy = Galaxy::from_json(&opening)?;
        Ok(galaxy.view().prospects(&eclipse_map::OddsQuery::new(player))?.len())
    })?;
    time("draw a galaxy", || Ok(Galaxy::from_json(&galaxy)?.to_svg()))?;
    time("give the odds of a battle", || Ok(eclipse_map::Battle::from_json(&fight)?.odds()))
}

fn knights(read: impl Fn(&str) -> Done<String>) -> Done {
    let (scenario, save, sample) =
        (read("scenario.json")?, read("save.json")?, read("sample.tmx")?);
    let (scenario, greedy) = (|| Scenario::from_json(&scenario), AiKind::Greedy);
    time("play a battle out", || {
        let mut battle = Battle::new(&scenario()?, 41);
        battle.play_out(&mut *greedy.create(41), &mut *greedy.create(41))?;
        Ok(battle.to_json())
    })?;
    time("start a battle and list its commands", || {
        Ok(Battle::new(&scenario()?, 41).legal_commands())
    })?;
    time("read a save", || Ok(Battle::from_json(&save)?))?;
    time("draw a battle", || Ok(Battle::from_json(&save)?.view(Viewpoint::Referee).to_svg()))?;
    time("write a replay page", || Ok(Battle::from_json(&save)?.to_html()))?;
    time("play a tournament of 2", || {
        Ok(Tournament::new().with_threads(1).with_scenario(&scenario()?).run(
            &greedy,
            &greedy,
            1..=1,
        )?)
    })?;
    time("import a board from Tiled", || {
        Ok(Scenario::from_tiled(&tiled(&sample)?, &ImportOptions::new(), &Rules::standard())?
            .0
            .to_json())
    })
}

fn main() -> Done {
    match &env::args().skip(1).collect::<Vec<_>>()[..] {
        [size, folder] => inputs::write(Path::new(folder), size == "large"),
        [folder] => {
            let read = |name: &str| Ok(fs::read_to_string(Path::new(folder).join(name))?);
            canal(read).and_then(|()| eclipse(read)).and_then(|()| knights(read))
        }
        _ => {
            black_box(TileSet::v0().lint());
            Ok(())
        }
    }
}
