//! Making a scenario of a map from the Tiled editor.

mod armies;
mod board;
mod objects;

use std::collections::BTreeMap;

use hexgeo_files::form::{At, Path, Step, collect};
use hexgeo_files::{Problem, Report, TiledMap, draft};
use serde_json::json;

use self::board::Board;
use self::objects::Forces;
use crate::{Rules, Scenario};

draft! {
    /// How to read a Tiled map as a battlefield, for [`Scenario::from_tiled`].
    #[derive(Clone, Debug, Default, PartialEq, Eq)]
    #[must_use]
    pub struct ImportOptions {
        /// The scenario's name.
        name: String => [omit],
        /// The terrain of each tile, by its id in Tiled, as TILESET:ID, or by its class.
        terrain: BTreeMap<String, String> => [omit],
    }
}

impl ImportOptions {
    /// Each tile has the terrain that its `terrain` property or its class names.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the scenario.
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Sets the terrain of a tile. `tile` is the id that Tiled shows for it, as `3` or, in a map of
    /// several tile sets, `ground:3`; or the class of any number of tiles.
    pub fn with_terrain(mut self, tile: impl Into<String>, terrain: impl Into<String>) -> Self {
        self.terrain.insert(tile.into(), terrain.into());
        self
    }
}

impl Scenario {
    /// The battle on a Tiled map, under `rules`, with any warnings.
    ///
    /// A hex has the terrain of its topmost tile that names one, and an empty one is deep water.
    /// Objects with a `player` property become units and castles. If none is a unit, the standard
    /// armies are placed far apart, where they can reach each other. A flat-top map is turned a
    /// quarter clockwise.
    ///
    /// # Errors
    ///
    /// If the board is too large, a hex has no terrain, or an object is not a sound unit or castle.
    pub fn from_tiled(
        map: &TiledMap,
        options: &ImportOptions,
        rules: &Rules,
    ) -> Result<(Self, Report), Report> {
        match collect(|at| at.sound(|| import(map, options, rules, at))) {
            (Some(scenario), warnings) => Ok((scenario, warnings)),
            (None, problems) => Err(problems),
        }
    }
}

fn import(map: &TiledMap, options: &ImportOptions, rules: &Rules, at: &At<'_>) -> Option<Scenario> {
    let board = at.sound(|| Board::new(map, &options.terrain, rules, at))?;
    let mut forces = at.sound(|| Some(Forces::new(map, &board, rules, at)))?;
    if forces.units.is_empty() {
        armies::muster(&board, &mut forces, at)?;
    }
    let Forces { units, castles } = &forces;
    let file = json!({
        "name": hexgeo_files::text::shortened(&options.name, 200),
        "terrain": {"rows": board.rows()},
        "units": units.iter().map(|unit| &unit.keys).collect::<Vec<_>>(),
        "castles": castles.iter().map(|castle| &castle.keys).collect::<Vec<_>>(),
    });
    let (scenario, problems) = match Scenario::from_json_with_rules(file.to_string(), rules) {
        Ok((scenario, warnings)) => (Some(scenario), warnings),
        Err(problems) => (None, problems),
    };
    // The designer has objects before them, not this file.
    let of_object = |problem: Problem| {
        let [Step::Key(list), Step::Index(index), rest @ ..] = problem.steps() else {
            return problem;
        };
        let list = if list == "castles" { castles } else { units };
        let Some(piece) = list.get(*index) else { return problem };
        let key = if let [Step::Key(key), ..] = rest { format!(": {key}") } else { String::new() };
        let moved =
            Problem::at(problem.severity(), problem.code(), Path::default(), problem.message());
        let moved = moved.about(format_args!("{}{key}", piece.source));
        problem.suggestion().into_iter().fold(moved, Problem::with_suggestion)
    };
    at.adopt(problems.into_iter().map(of_object));
    scenario
}
