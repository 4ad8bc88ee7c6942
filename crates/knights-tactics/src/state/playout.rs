//! A battle that is played for its states alone, as a learner's are.

use std::hint::black_box;
use std::ops::ControlFlow;

use super::reaches::Reaches;
use super::{Fact, FactSink, Findings, State};
use crate::{AiError, AiKind, Battle, Command, CommandError, Player, RandomAi, Scenario};

/// What blows and sieges have cost one side. Both players see every one of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Losses {
    /// Soldiers killed.
    pub soldiers: u32,
    /// Health that its castles have lost.
    pub castle_health: u32,
}

/// By player.
impl FactSink for [Losses; 2] {
    fn enact(&mut self, state: &mut State, fact: Fact<'_>) {
        match fact {
            Fact::Hit(hit) => {
                let lost = &mut self[state.pieces[hit.target].player.index()].soldiers;
                *lost = lost.saturating_add(hit.casualties);
            }
            Fact::Besieged { castle, damage, .. } => {
                let lost = &mut self[state.castles[castle].player.index()].castle_health;
                *lost = lost.saturating_add(damage);
            }
            _ => {}
        }
        state.apply_fact(fact, &mut Findings::default());
    }
}

/// A battle that records no events, for stepping thousands in turn.
///
/// It keeps its legal commands listed, and searches again only for the units whose reach a command
/// has changed. [`to_battle`](Self::to_battle) gives the full record.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use knights_tactics::{AiKind, Playout, Scenario};
///
/// let mut playout = Playout::new(&Scenario::standard(), 7);
/// playout.apply(playout.legal_commands()[0])?;
/// playout.play_turn(AiKind::Random, &|| ControlFlow::Continue(()))?;
/// assert_eq!(playout.to_battle()?.state(), playout.state());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Playout {
    scenario: Scenario,
    state: State,
    history: Vec<Command>,
    losses: [Losses; 2],
    legal: Vec<Command>,
    reaches: Reaches,
}

impl Playout {
    /// Starts a scenario. The seed decides the dice.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        let (history, losses, legal, reaches) = Default::default();
        let (scenario, state) = (scenario.clone(), State::new(scenario, seed));
        let mut playout = Self { scenario, state, history, losses, legal, reaches };
        playout.list();
        playout
    }

    /// A new battle of the same scenario. From one that has had no command, this is quicker
    /// than [`new`](Self::new), and the two share their tables.
    #[must_use]
    pub fn restarted(&self, seed: u64) -> Self {
        if !self.history.is_empty() {
            return Self::new(&self.scenario, seed);
        }
        // No die is rolled as a battle opens.
        let mut playout = self.clone();
        playout.state.dice.seed = seed;
        playout
    }

    /// The whole truth now.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The seed of its dice.
    pub fn seed(&self) -> u64 {
        self.state.dice.seed
    }

    /// The commands so far.
    pub fn history(&self) -> &[Command] {
        &self.history
    }

    /// As [`State::legal_commands`].
    pub fn legal_commands(&self) -> &[Command] {
        &self.legal
    }

    /// What a side has lost since this was last asked of it.
    pub fn take_losses(&mut self, player: Player) -> Losses {
        std::mem::take(&mut self.losses[player.index()])
    }

    /// Carries out a command of the player to move.
    ///
    /// # Errors
    ///
    /// Why [`State::check`] refuses it. Nothing has changed then.
    pub fn apply(&mut self, command: Command) -> Result<(), CommandError> {
        // Other battles have pushed this one out of the cache. Read in order, its memory comes all
        // at once; the rules would wait for it line by line.
        let tiles = self.state.tiles.0.iter().step_by(4).map(|tile| tile.sight[0]);
        let pieces = self.state.pieces.iter().map(|piece| piece.soldiers);
        black_box(tiles.chain(pieces).fold(0, |all, one| all ^ one));
        self.execute(command)
    }

    fn execute(&mut self, command: Command) -> Result<(), CommandError> {
        self.state.execute(command, &mut self.losses)?;
        self.history.push(command);
        self.list();
        Ok(())
    }

    /// Lets a built-in player with the battle's seed play the rest of this turn, as it would in
    /// [`Battle::play_turn`]. `poll` is asked before each command that takes thought, and may leave
    /// the turn unfinished.
    ///
    /// # Errors
    ///
    /// The player chose a command that is not legal.
    pub fn play_turn(
        &mut self,
        kind: AiKind,
        poll: &dyn Fn() -> ControlFlow<()>,
    ) -> Result<(), AiError> {
        let (player, seed) = (self.state.current_player(), self.seed());
        let (random, mut ai, mut spare) = (RandomAi::new(seed), None, None);
        while self.state.ready(player).is_ok() {
            let is_random = kind == AiKind::Random;
            let picked = is_random.then(|| random.pick(&self.state, &self.legal)).flatten();
            let command = match picked {
                Some(command) => command,
                None if poll().is_break() => break,
                None => {
                    let view = self.state.view_reusing(player, spare.take());
                    ai.get_or_insert_with(|| kind.create(seed)).choose(spare.insert(view))
                }
            };
            self.execute(command).map_err(|error| AiError { player, command, error })?;
        }
        Ok(())
    }

    /// The same battle with its events, made by giving its commands again.
    ///
    /// # Errors
    ///
    /// It is too long for a save.
    pub fn to_battle(&self) -> Result<Battle, CommandError> {
        let mut battle = Battle::new(&self.scenario, self.seed());
        self.history.iter().try_for_each(|&command| battle.submit(command).map(drop))?;
        Ok(battle)
    }

    fn list(&mut self) {
        self.legal.clear();
        self.state.list_legal(&mut self.reaches, &mut self.legal);
    }
}
