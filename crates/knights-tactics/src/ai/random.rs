//! The player that has no idea.

use hexgeo::Rng;

use super::orders::obeys;
use super::{Ai, is_large, rng_for};
use crate::{Command, UnitId, View};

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
}

impl Ai for RandomAi {
    fn choose(&mut self, view: &View) -> Command {
        let Ok(state) = view.to_move() else { return Command::EndTurn };
        let mut rng = rng_for(self.seed, state);
        let choose = |mut commands: Vec<Command>, rng: &mut Rng| {
            if state.setting.has_orders {
                commands.retain(|&command| obeys(state, command, false));
            }
            rng.choose(&commands).copied()
        };
        if !is_large(state) {
            return choose(state.legal_commands(), &mut rng).unwrap_or(Command::EndTurn);
        }
        // A small army beside a large one needs more draws to come up.
        let own = state.tallies[state.current_player().index()].units as usize;
        let pick = |rng: &mut Rng| {
            let commands = state.legal_commands_for(UnitId::of(rng.index(state.pieces.len())));
            choose(commands, rng)
        };
        let mut tries = 0..TRIES * state.pieces.len() / own;
        tries.find_map(|_| pick(&mut rng)).unwrap_or(Command::EndTurn)
    }
}
