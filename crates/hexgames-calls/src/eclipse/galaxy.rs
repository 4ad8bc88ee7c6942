//! Whole galaxies.

use eclipse_map::{Action, ActionError, Galaxy, Outcome, PlayerId, Setup, View, ZoneLayout};
use hexgeo_files::Code;

use super::view::Questions;
use crate::argument::Lent;
use crate::file::File;
use crate::output::{Copied, Problems};
use crate::{Entry, FileType, Refusal, Type};

files!(Setup => FileType::of("Setup"), Galaxy => FileType::of("GalaxyFile"));
results!(Action => Type::Shape("Action"), Outcome => Type::Shape("Outcome"));
refusals!(ActionError);

class! {
    /// A game's whole galaxy: what is public, the order of its stacks, and its history. It also
    /// answers all that its view does.
    pub(super) GALAXY: Galaxy as "Galaxy" = [CALLS, Questions::<Galaxy>::CALLS] {
        fn describe(&self) -> String {
            let (players, actions) = (self.player_ids().len(), self.history().count());
            format!("Galaxy of {players} players, after {actions} actions")
        }

        same_as_its_file!();
    }
}

const CALLS: &[Entry] = calls! { Galaxy, |galaxy, call|
    /// Lays out the centre, the homes and the guardians of an `eclipse_setup`, and shuffles the
    /// stacks. Without a seed it takes one from the system.
    Constructor new(setup: File<'_, Setup> = {}, seed: Option<u64>) -> Galaxy {
        let made = Galaxy::new(&setup.load(Setup::from_json_with_warnings)?, call.seed_or_system(seed)?);
        made.map_err(|error| Refusal::of_argument("setup", Code::Conflict, error))?
    }

    /// Opens an `eclipse_galaxy` file.
    Function from_json(source: File<'_, Galaxy>) -> Galaxy [Long] {
        source.load(Galaxy::from_json_with_warnings)?
    }

    /// What was doubtful in its setup or its file.
    Getter warnings() -> Problems<'_> { call.problems()? }

    /// The seed that shuffled its stacks. Keep it from the players.
    Getter seed() -> u64 { galaxy.seed() }

    /// Whether `undo` has anything to take back.
    Getter can_undo() -> bool { galaxy.history().next().is_some() }

    /// All that the players know.
    Method view() -> View { galaxy.view().clone() }

    /// All that one player knows: the same, with their own reputation tiles.
    Method view_for(player: PlayerId) -> View { galaxy.view_for(player)? }

    /// The actions so far, the latest first.
    Method history() -> Vec<Action> { galaxy.history().collect() }

    /// Carries out a play or an edit, and says what came of it. Zone ids are the regular ones, or
    /// those of `layout`.
    Mutator apply(action: File<'_, Action>, layout: Option<Lent<'_, ZoneLayout>>) -> Outcome {
        galaxy.apply(action.located(layout)?)?
    }

    /// Takes back the latest action and gives it, if there is one.
    Mutator undo() -> Option<Action> { galaxy.undo() }

    /// Stands in for the players until nobody can place a tile, as the command `simulate` does.
    Mutator simulate(seed: u64 = 1) -> () [Slow] { galaxy.simulate(seed) }

    /// A galaxy that goes on by itself from here.
    Method copy() -> Copied<Galaxy> { Copied(galaxy.clone()) }

    /// The text of its file, which holds the order of the stacks.
    Method to_json() -> String { galaxy.to_json() }
};
