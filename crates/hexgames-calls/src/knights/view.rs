//! What one player knows, and every question about it.

use std::borrow::Cow;
use std::marker::PhantomData;

use hexgeo::Direction;
use hexgeo_files::{Code, draft};
use knights_tactics::{
    Battle, Command, Destination, Forecast, Guesses, Journey, Pos, Route, Rules, State, UnitId,
    View,
};
use serde::Serialize;

use crate::{Answer, Entry, Held, Refusal, Type};

/// A view as its JSON.
#[derive(Serialize)]
struct Known<'a>(&'a View);

results! {
    Known<'_> => Type::Shape("View"),
    Destination => Type::Shape("Destination"),
    Forecast => Type::Shape("Forecast"),
    Journey => Type::Shape("Journey"),
    Route => Type::Shape("Route"),
    Rules => Type::Shape("RulesFile"),
}

draft! {
    pub(super) struct Guessed {
        terrain: Vec<GuessedTerrain> => [optional],
        castles: Vec<Pos> => [optional],
        units: Vec<GuessedUnit> => [optional],
    }
}

draft! {
    struct GuessedTerrain { at: Pos, terrain: String }
}

draft! {
    struct GuessedUnit { unit: UnitId, at: Pos, facing: Direction }
}

arguments!(Guessed => Type::Shape("Guesses"));

/// A state that agrees with a view and the guesses. The seed decides the rest.
pub(super) fn imagine(view: &View, seed: u64, guessed: Option<Guessed>) -> Answer<State> {
    let mut guesses = Guesses::new(seed);
    if let Some(Guessed { terrain, castles, units }) = guessed {
        for GuessedTerrain { at, terrain } in terrain {
            let unknown = || {
                let name = hexgeo_files::text::quoted(&terrain);
                Refusal::of_argument(
                    "guesses",
                    Code::UnknownName,
                    format_args!("no terrain is {name}"),
                )
            };
            guesses = guesses
                .with_terrain_type(at, view.rules().terrain_type(&terrain).ok_or_else(unknown)?);
        }
        guesses = castles.into_iter().fold(guesses, Guesses::with_castle);
        guesses =
            units.into_iter().fold(guesses, |all, it| all.with_unit(it.unit, it.at, it.facing));
    }
    Ok(view.imagine(&guesses)?)
}

class! {
    /// A battle as one player knew it. Nothing that it answers can depend on what the player has not
    /// seen, and it stays as it is when the battle goes on.
    pub(super) VIEW: View as "View" = [CALLS, Questions::<View>::CALLS] {}
}

const CALLS: &[Entry] = calls! { View, |view, call|
    /// What it holds.
    Method data() -> Known<'_> { Known(view) }

    /// A state that agrees with this view, to copy and search. What `guesses` leaves open of the
    /// unseen is drawn from the seed.
    Method imagine(seed: u64 = 1, guesses: Option<Guessed>) -> State { imagine(view, seed, guesses)? }

    /// The board as the player knows it.
    Method to_svg() -> String [Slow] { view.to_svg() }
};

/// A view, or a battle, which answers for the player to move.
pub(super) trait Seen: Held {
    fn seen(&self) -> Cow<'_, View>;
}

impl Seen for View {
    fn seen(&self) -> Cow<'_, View> {
        Cow::Borrowed(self)
    }
}

impl Seen for Battle {
    fn seen(&self) -> Cow<'_, View> {
        Cow::Owned(self.view(self.current_player()))
    }
}

/// The entries that a view and a battle share.
pub(super) struct Questions<T>(PhantomData<T>);

impl<T: Seen> Questions<T> {
    pub(super) const CALLS: &'static [Entry] = calls! { T, |it, call|
        /// Every command that the player may give now, or those for one unit.
        Method legal_commands(unit: Option<UnitId>) -> Vec<Command> {
            let view = it.seen();
            unit.map_or_else(|| view.legal_commands(), |unit| view.legal_commands_for(unit))
        }

        /// Refuses a command as `submit` would, but carries nothing out.
        Method check(command: Command) -> () { it.seen().check(command)? }

        /// Every hex that a unit can move to now.
        Method reach(unit: UnitId) -> Vec<Destination> { it.seen().reach(unit)? }

        /// The way that a move would go, if the fog holds no surprise.
        Method route(unit: UnitId, to: Pos) -> Route { it.seen().route(unit, to)? }

        /// The quickest known way to a hex, over as many turns as it takes.
        Method journey(unit: UnitId, to: Pos) -> Journey { it.seen().journey(unit, to)? }

        /// What a command that deals or mends harm, or a breakaway, would do.
        Method forecast(command: Command) -> Forecast { it.seen().forecast(command)? }

        /// Every figure in force.
        Method rules() -> Rules { it.seen().rules().clone() }
    };
}
