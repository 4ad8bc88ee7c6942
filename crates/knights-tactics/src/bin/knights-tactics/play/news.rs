//! Telling a player what has happened.

use knights_tactics::{Battle, Event, Player, UnitId, View};

use super::notation::name;

/// How many of its events each player has been told.
pub(super) struct Bookmarks([usize; 2]);

impl Bookmarks {
    /// In a saved game, the news starts where each player last ended its turn.
    pub(super) fn new(battle: &Battle) -> Self {
        Self(Player::ALL.map(|own| {
            let ends = |it: &Event| matches!(it, Event::TurnEnded { player, .. } if *player == own);
            battle.events(own).iter().rposition(ends).unwrap_or(0)
        }))
    }

    /// The events that the player has yet to be told, which then count as told.
    pub(super) fn take<'a>(&mut self, battle: &'a Battle, player: Player) -> &'a [Event] {
        let (events, mark) = (battle.events(player), &mut self.0[player.number() as usize - 1]);
        // An undo shortens the list.
        events.get(std::mem::replace(mark, events.len())..).unwrap_or_default()
    }
}

fn is_of(view: &View, unit: UnitId, player: Player) -> bool {
    view.roster().any(|entry| entry.id == unit && entry.player == player)
}

/// A line for each event, but for those that the board makes plain.
pub(super) fn lines(view: &View, player: Player, events: &[Event]) -> Vec<String> {
    let is_plain = |event: &Event| match *event {
        Event::TurnEnded { .. } => true,
        Event::TurnStarted { player: other, .. } => other != player,
        Event::Rotated { unit, .. } => !is_of(view, unit, player),
        _ => false,
    };
    events.iter().filter(|event| !is_plain(event)).map(|event| view.describe(event)).collect()
}

/// The losses among `events`, if there are any, since a screen may show only the last few.
pub(super) fn toll(view: &View, player: Player, events: &[Event]) -> Option<String> {
    let (mut own, mut enemy, mut gone) = (0, 0, Vec::new());
    for event in events {
        match *event {
            Event::Attacked { target, casualties, .. } if is_of(view, target, player) => {
                own += casualties;
            }
            Event::Attacked { casualties, .. } => enemy += casualties,
            Event::Destroyed { unit, .. } => {
                let entry = view.roster().find(|entry| entry.id == unit);
                gone.extend(entry.map(|entry| format!("{} #{unit}", name(entry.name))));
            }
            _ => {}
        }
    }
    let gone =
        if gone.is_empty() { String::new() } else { format!(" Destroyed: {}.", gone.join(", ")) };
    (own + enemy > 0).then(|| format!("In all, you lost {own} men and the enemy {enemy}.{gone}"))
}

/// Every event. A screen starts with the latest turn, since its pages go only one way.
pub(super) fn log(view: &View, events: &[Event], latest_first: bool) -> Vec<String> {
    let starts_turn = |event: &Event| matches!(event, Event::TurnStarted { .. });
    let mut turns: Vec<_> = events.chunk_by(|_, next| !starts_turn(next)).collect();
    if latest_first {
        turns.reverse();
    }
    let events = turns.into_iter().flatten().filter(|it| !matches!(it, Event::TurnEnded { .. }));
    let line = |it| format!("{}{}", if starts_turn(it) { "" } else { "  " }, view.describe(it));
    let lines: Vec<_> = events.map(line).collect();
    if lines.is_empty() { vec!["Nothing has happened yet.".to_owned()] } else { lines }
}
