//! What an endless world promises. With `WORLD_SEEDS=5` the tests try that many seeds, and
//! the sets that take longer as well.

mod files;
mod fitting;
#[path = "../rules/foreign.rs"]
mod foreign;
mod inspect;
#[path = "../rules/notation.rs"]
mod notation;
mod promises;
mod refusals;
mod seams;
#[path = "../canal/sets.rs"]
mod sets;

use std::ops::RangeInclusive;

use canal_wfc::{Config, TileSet, World};
use serde_json::{Value, json};

const CANALS: &str = "land=BBBBBB:6 straight=WBBWBB:2 bend=WBWBBB:2 fork=WBWBWB:0.3#junction";
const ROADS: &str =
    "road=RBBRBB road_bend=RBRBBB bridge=WRBWRB:0.4 skew=WBRWBR:0.4 road_fork=RBRBRB:0.3";

/// A tile set with a config, under a name.
struct Kind {
    name: &'static str,
    tiles: TileSet,
    config: Config,
}

impl Kind {
    /// From the words of [`notation::set`].
    fn new(name: &'static str, words: &str, config: Value) -> Self {
        let tiles = TileSet::from_json(notation::set(words).to_string()).unwrap();
        Self { name, tiles, config: Config::from_json(config.to_string()).unwrap() }
    }

    fn shipped(name: &'static str) -> Self {
        Self { name, tiles: TileSet::shipped(name).unwrap(), config: Config::default() }
    }

    #[track_caller]
    fn world(&self, seed: u64) -> World {
        let world = World::new(&self.tiles, &self.config.clone().with_seed(seed));
        world.unwrap_or_else(|error| panic!("{}, seed {seed}: {error}", self.name))
    }
}

/// The shipped sets, and others that between them use every key that a world honours.
fn kinds() -> Vec<Kind> {
    let with = |more: &str| format!("{CANALS} {more}");
    let works =
        "end=WBBBBB:0.2 lock=WBBWBB^100000:0.5#works aqueduct=WWBWWB/03/14^100100:0.5#works";
    let rails = "house=RBBBBB:0.3 rail=TBBTBB rail_bend=TBTBBB points=TBTBTB:0.2 \
                 station=TBBBBB:0.2 viaduct=WTBWTB:0.3 level_crossing=RTBRTB:0.3";
    let rivers = "land=BBBBBB:6 run=iBBoBB:2 left=iBoBBB right=oBiBBB split=iBoBoB:0.2 \
                  confluence=oBiBiB:0.2";
    let maze = "straight=WBBWBB bend=WBWBBB sharp=WWBBBB branch=WWBWBB:0.4 fork=WBWBWB:0.3 \
                end=WBBBBB:0.2";
    let spacing = json!([
        {"tiles": ["#works"], "min": 3},
        {"tiles": ["#works"], "from": ["#junction"], "min": 4},
    ]);
    let networks = json!([{"sockets": ["road"]}, {"sockets": ["rail"]}]);
    let lakes = "land=BBBBBB:3 open=WWWWWW:3 cove=WWBBBB bay=WWWBBB strand=WWWWBB \
                 strait=WBBWBB:0.2 point=WWWWWB:0.2";
    let passages = "rock=BBBBBB:4 passage=RBBRBB bend=RBRBBB fork=RBRBRB cell=RBBBBB";
    let mut kinds = vec![
        Kind::shipped("countryside"),
        Kind::shipped("waterways"),
        Kind::shipped("v0"),
        Kind::new("no_dead_end", CANALS, json!({})),
        Kind::new("one_way_flow", rivers, json!({})),
        Kind::new("no_land", maze, json!({})),
        Kind::new("lakes", lakes, json!({})),
        Kind::new("shores", &with("lake=LLLLLL mouth=WBBLBB:0.5"), json!({})),
    ];
    if is_full_size() {
        let (roads, networks) = (format!("{ROADS} {rails}"), json!({"networks": networks}));
        kinds.extend([
            Kind::new("aqueducts", &with(works), json!({"levels": 3, "spacing": spacing})),
            Kind::new("road_and_rail", &with(&roads), networks),
            Kind::new("crossings", &with("end=WBBBBB:0.2 crossing=WWBWWB/03/14:0.5"), json!({})),
            Kind::new("passages", passages, json!({"networks": [{"sockets": ["road"]}]})),
        ]);
    }
    kinds.extend(foreign_kinds().into_iter().step_by(if is_full_size() { 1 } else { 5 }));
    kinds
}

fn foreign_kinds() -> Vec<Kind> {
    foreign::foreign()
        .map(|(name, tiles, _)| Kind { name, tiles, config: Config::default() })
        .collect()
}

fn is_full_size() -> bool {
    std::env::var_os("WORLD_SEEDS").is_some()
}

fn seeds() -> RangeInclusive<u64> {
    1..=std::env::var("WORLD_SEEDS").map_or(1, |count| count.parse().unwrap())
}
