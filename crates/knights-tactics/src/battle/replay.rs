//! Stepping through a battle's history.

use super::Battle;
use crate::{Action, Event, Player, Viewpoint};

/// Goes through a battle again from its start, event by event, from [`Battle::replay`].
///
/// ```
/// use knights_tactics::{Battle, Command, Player, Scenario};
///
/// let mut battle = Battle::new(&Scenario::standard(), 7);
/// battle.submit(Command::EndTurn)?;
/// let mut replay = battle.replay();
/// while let Some(step) = replay.step() {
///     if let Some(event) = step.seen_by(Player::Two) {
///         println!("{event:?} leaves {:?}", replay.battle().view(Player::Two).current_player());
///     }
/// }
/// assert_eq!(replay.battle(), &battle);
/// # Ok::<(), knights_tactics::CommandError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay<'a> {
    source: &'a Battle,
    battle: Battle,
}

/// One event of a [`Replay`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ReplayStep<'a> {
    player: Player,
    action: Option<&'a Action>,
    event: &'a Event,
    seen: [Option<&'a Event>; 2],
}

impl<'a> ReplayStep<'a> {
    /// Who was to move when the event's command or edit was given.
    pub fn player(self) -> Player {
        self.player
    }

    /// That command or edit, unless the event came as the battle opened. Only the referee knows it,
    /// and the player who gave it.
    pub fn action(self) -> Option<&'a Action> {
        self.action
    }

    /// The event in full.
    pub fn event(self) -> &'a Event {
        self.event
    }

    /// The event as a watcher saw it, if it did.
    pub fn seen_by(self, watcher: impl Into<Viewpoint>) -> Option<&'a Event> {
        watcher.into().player().map_or(Some(self.event), |player| self.seen[player.index()])
    }
}

impl Battle {
    /// A replay of the events so far, standing before the first.
    pub fn replay(&self) -> Replay<'_> {
        let battle = Self { seats: self.seats, ..Self::deployed(&self.scenario, self.seed()) };
        Replay { source: self, battle }
    }
}

impl<'a> Replay<'a> {
    /// The battle as it stood after the last step. Between the events of one command it counts as
    /// animating.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// Applies the next event, if there is one.
    pub fn step(&mut self) -> Option<ReplayStep<'a>> {
        let (source, battle) = (self.source, &mut self.battle);
        let index = battle.events(Viewpoint::Referee).len();
        let event = source.events(Viewpoint::Referee).get(index)?;
        if index == 0 && !source.log.opening().is_empty() {
            battle.cue(source.log.opening());
        } else if !battle.is_animating() {
            let entry = source.log.entries.get(battle.log.entries.len())?;
            battle.log.begin(entry.action.clone(), entry.player);
            let events = source.log.span(battle.log.entries.len() - 1, Viewpoint::Referee);
            battle.cue(&source.events(Viewpoint::Referee)[events]);
        }
        let before = Player::ALL.map(|player| battle.events(player).len());
        battle.finish_event();
        let seen = Player::ALL.map(|player| {
            let grew = battle.events(player).len() > before[player.index()];
            source.events(player).get(before[player.index()]).filter(|_| grew)
        });
        let entry = source.log.entries[..battle.log.entries.len()].last();
        let player = entry.map_or(Player::One, |entry| entry.player);
        Some(ReplayStep { player, action: entry.map(|entry| &entry.action), event, seen })
    }
}
