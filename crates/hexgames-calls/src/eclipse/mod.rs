//! Eclipse galaxies.

mod combat;
mod galaxy;
mod layout;
mod view;

use eclipse_map::{
    Battle, BattleOdds, Edition, Effort, Finding, Galaxy, Module, SpeciesSet, ZoneLayout,
};
use hexgeo_files::Report;
use serde_json::{Value, json};

use crate::argument::Lent;
use crate::file::File;
use crate::output::shapes;
use crate::{Entry, Game, Type};

/// The calls of `eclipse-map`.
pub static GAME: Game = Game {
    name: "eclipse",
    functions: FUNCTIONS,
    classes: &[&galaxy::GALAXY, &view::VIEW, &layout::LAYOUT],
};

shapes!(Choices);
results!(Finding => Type::Shape("Finding"));

impl Choices {
    fn of(edition: &Edition) -> Self {
        let (set, all) = (edition.tile_set(), SpeciesSet::shipped());
        let is_at_home = |homes: &[_]| homes.iter().any(|&home| set.tile(home).is_some());
        let species = all.species().iter().filter(|it| is_at_home(it.homes()));
        let species: Value = species.map(|it| json!({"id": it.id(), "name": it.name()})).collect();
        let has_tiles = |&&module: &&Module| set.tiles().iter().any(|it| it.module() == module);
        let modules = Module::ALL.iter().filter(|&&it| it != Module::Base).filter(has_tiles);
        let modules: Vec<_> = modules.collect();
        Self(
            json!({"edition": edition, "name": set.name(), "species": species, "modules": modules}),
        )
    }
}

const FUNCTIONS: &[Entry] = calls! { (), |none, call|
    /// The shipped editions, each with the species and modules that it has tiles for.
    Function choices() -> Vec<Choices> { Edition::ALL.iter().map(Choices::of).collect() }

    /// All that is wrong with an `eclipse_galaxy` file, such as a position that was built by hand. With
    /// a `layout`, each placed tile must have an id in it.
    Function validate(source: File<'_, Galaxy>, layout: Option<Lent<'_, ZoneLayout>>) -> Vec<Finding> {
        source.load(|json| Ok((eclipse_map::validate_json(json, layout.as_deref()), Report::new())))?
    }

    /// The odds of an `eclipse_battle`, such as `battle` gives. They are exact unless it is too large
    /// for the `effort`.
    Function battle_odds(battle: File<'_, Battle>, effort: Option<Effort>) -> BattleOdds [Long] {
        battle.strictly()?.odds_with(effort.unwrap_or_default())
    }
};
