//! The player that has no idea.

use super::{Ai, rng_for};
use crate::{Command, View};

/// Picks among the legal commands, each as likely as any other.
#[derive(Clone, Debug)]
pub struct RandomAi {
    seed: u64,
}

impl RandomAi {
    /// A player whose choices depend on the seed and the view alone.
    pub fn new(seed: u64) -> Self {
        Self { seed }
    }
}

impl Ai for RandomAi {
    fn choose(&mut self, view: &View) -> Command {
        let commands = view.legal_commands();
        rng_for(self.seed, &view.state).choose(&commands).copied().unwrap_or(Command::EndTurn)
    }
}
