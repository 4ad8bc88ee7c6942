//! One run of each game crate, for the demo and the manual's pictures.

use canal_wfc::{Config, Map, Shape, TileSet, generate};
use hexgeo_files::cli::Failure;
use knights_tactics::{Battle, GreedyAi, Scenario, Viewpoint};

/// The seed of the manual's galaxy and battle, and of the demo unless it is given another.
pub(crate) const SEED: u64 = 1;

/// What one crate made.
pub(crate) struct Exhibit {
    /// The stem of its files' names.
    pub(crate) stem: &'static str,
    pub(crate) crate_name: &'static str,
    /// What the crate is for.
    pub(crate) purpose: &'static str,
    pub(crate) summary: String,
    pub(crate) svg: String,
    pub(crate) json: String,
    /// A page that steps through it.
    pub(crate) replay: Option<String>,
}

pub(crate) fn exhibits(seed: u64) -> Result<[Exhibit; 5], Failure> {
    Ok([island(seed)?, countryside(seed)?, dungeon(seed)?, galaxy(seed)?, battle(seed)?])
}

pub(crate) fn island(seed: u64) -> Result<Exhibit, Failure> {
    let purpose = "Makes maps from a set of tiles, by Wave Function Collapse. Here every river runs \
                   down to the sea, and roads join the towns.";
    let config = Config::new(Shape::rectangle(52, 36)).with_seed(seed);
    Ok(map("island", purpose, &generate(&TileSet::island(), &config)?))
}

pub(crate) fn countryside(seed: u64) -> Result<Exhibit, Failure> {
    let purpose = "In canal country, a boat can always get from the entry to the exit.";
    let config = Config::new(Shape::rectangle(48, 28)).with_seed(seed);
    Ok(map("countryside", purpose, &generate(&TileSet::countryside(), &config)?))
}

fn dungeon(seed: u64) -> Result<Exhibit, Failure> {
    let purpose = "Other tiles give another game: rooms and corridors, with a way through.";
    let config = Config::new(Shape::rectangle(40, 24)).with_seed(seed);
    Ok(map("dungeon", purpose, &generate(&TileSet::dungeon(), &config)?))
}

fn map(stem: &'static str, purpose: &'static str, map: &Map) -> Exhibit {
    let route = |path: &[_]| format!(", with a route of {} cells from entry to exit", path.len());
    let (name, route) = (map.tileset().name(), map.path().map(route).unwrap_or_default());
    let summary = format!("a map of {} {name} tiles{route}", map.cell_count());
    let (svg, json) = (map.to_svg(), map.to_json());
    Exhibit { stem, crate_name: "canal-wfc", purpose, summary, svg, json, replay: None }
}

fn galaxy(seed: u64) -> Result<Exhibit, Failure> {
    let mut galaxy = eclipse_map::Galaxy::new(&eclipse_map::Setup::new(4), seed)?;
    galaxy.simulate(seed);
    let summary = format!(
        "{} players explored a galaxy of {} sectors; its validators found {} problems",
        galaxy.players().count(),
        galaxy.sectors().len(),
        galaxy.validate().len(),
    );
    let (svg, json) = (galaxy.to_svg(), galaxy.to_json());
    let purpose = "Keeps the map of the board game Eclipse, for companion apps and AIs: the tiles, \
                   exploring, wormholes and exact odds.";
    Ok(Exhibit {
        stem: "eclipse",
        crate_name: "eclipse-map",
        purpose,
        summary,
        svg,
        json,
        replay: None,
    })
}

fn battle(seed: u64) -> Result<Exhibit, Failure> {
    let mut battle = Battle::new(&Scenario::standard(), seed);
    battle.play_out(&mut GreedyAi::new(seed), &mut GreedyAi::new(seed))?;
    let rounds = battle.state().turn();
    // In the replay's own words, which call the sides Blue and Red.
    let view = battle.view(Viewpoint::Referee);
    let ending = battle.events(Viewpoint::Referee).last().map(|event| view.describe(event));
    let ending = ending.as_deref().unwrap_or_default().trim_end_matches('.');
    // By round 3 the armies have met, and are still nearly whole.
    let mut replay = battle.replay();
    while replay.battle().state().turn() < 3 && replay.step().is_some() {}
    Ok(Exhibit {
        stem: "knights",
        crate_name: "knights-tactics",
        purpose: "Runs turn-based battles with fog of war. It keeps the rules and plays either \
                  side; your game draws them.",
        summary: format!("two greedy players, Blue and Red, fought {rounds} rounds; {ending}"),
        svg: replay.battle().view(Viewpoint::Referee).to_svg(),
        json: battle.to_json(),
        replay: Some(battle.to_html()),
    })
}
