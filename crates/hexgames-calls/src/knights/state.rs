//! Imagined states.

use knights_tactics::{Command, Outcome, Player, State, View, Viewpoint};
use serde::Serialize;

use crate::{Entry, Type};

/// A state as its JSON.
#[derive(Serialize)]
pub(super) struct Truth<'a>(pub(super) &'a State);

results!(Truth<'_> => Type::Shape("StateFile"), Outcome => Type::Shape("Outcome"));

class! {
    /// A battle at one moment, with nothing hidden and no history, from `imagine`. It is quick to
    /// copy.
    pub(super) STATE: State as "State" = [CALLS] {
        fn equals(&self, other: &Self) -> bool {
            self == other
        }
    }
}

const CALLS: &[Entry] = calls! { State, |state, call|
    /// The player to move.
    Getter current_player() -> Player { state.current_player() }

    /// How the battle ended, once it has.
    Getter outcome() -> Option<Outcome> { state.outcome() }

    /// Its units and castles.
    Method state() -> Truth<'_> { Truth(state) }

    /// All that a player would know, were this the truth.
    Method view(player: Viewpoint) -> View { state.view(player) }

    /// Every command that the player to move may give.
    Method legal_commands() -> Vec<Command> { state.legal_commands() }

    /// Carries out a command of the player to move.
    Mutator apply(command: Command) -> () { state.apply(command)? }

    /// A state that goes on by itself from here.
    Method copy() -> State { state.clone() }

    /// The board.
    Method to_svg() -> String [Slow] { state.view(Viewpoint::Referee).to_svg() }
};
