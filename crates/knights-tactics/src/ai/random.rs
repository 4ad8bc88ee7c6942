//! The player that has no idea.

use hexgeo::Rng;

use super::orders::obeys;
use super::{Ai, is_large, rng_for};
use crate::{Command, State, UnitId, View};

/// Picks among the legal commands, each as likely as any other, as far as a unit's orders allow.
///
/// In an army of more than 24 units, whose commands would take long to list, it picks a unit and then
/// one of its commands. It ends the turn once it has picked many in a row that have none.
#[derive(Clone, Debug)]
pub struct RandomAi {
    seed: u64,
}

/// Units picked in vain before the turn of a large army ends.
const TRIES: usize = 64;

impl RandomAi {
    /// A player whose choices depend on the seed and the view alone.
    pub fn new(seed: u64) -> Self {
        Self { seed }
    }

    /// Its choice among all the legal commands, unless the army is large. It reads nothing of the
    /// state but the mover's own units, so the truth gives the same choice as a view.
    pub(crate) fn pick(&self, state: &State, legal: &[Command]) -> Option<Command> {
        (!is_large(state)).then(|| obedient(state, legal, &mut rng_for(self.seed, state))).flatten()
    }
}

/// Any of the commands that keep to the units' orders.
fn obedient(state: &State, commands: &[Command], rng: &mut Rng) -> Option<Command> {
    if !state.setting.has_orders {
        return rng.choose(commands).copied();
    }
    let allowed = commands.iter().copied().filter(|&command| obeys(state, command, false));
    rng.choose(&Vec::from_iter(allowed)).copied()
}

impl Ai for RandomAi {
    fn choose(&mut self, view: &View) -> Command {
        let Ok(state) = view.to_move() else { return Command::EndTurn };
        if !is_large(state) {
            return self.pick(state, &state.legal_commands()).unwrap_or(Command::EndTurn);
        }
        let mut rng = rng_for(self.seed, state);
        // A small army beside a large one needs more draws to come up.
        let own = state.tallies[state.current_player().index()].units as usize;
        let pick = |rng: &mut Rng| {
            let commands = state.legal_commands_for(UnitId::of(rng.index(state.pieces.len())));
            obedient(state, &commands, rng)
        };
        let mut tries = 0..TRIES * state.pieces.len() / own;
        tries.find_map(|_| pick(&mut rng)).unwrap_or(Command::EndTurn)
    }
}
