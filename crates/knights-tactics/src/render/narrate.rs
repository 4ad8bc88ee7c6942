//! Events in English.

use hexgeo::Direction;
use hexgeo_files::text::{printable, shortened};

use super::livery;
use crate::{AttackArc, BlowKind, CastleId, Event, Pos, Sighting, Stop, UnitId, View};

impl View {
    /// One line of English for an event of this battle, for a log. It tells only what the event does,
    /// with the public names of the units, so pass it the events that the reader saw.
    ///
    /// Control characters in names are spelled out; markup is not escaped. The wording may change in
    /// a later release.
    ///
    /// ```
    /// use knights_tactics::{Battle, Command, Player, Scenario};
    ///
    /// let mut battle = Battle::new(&Scenario::standard(), 7);
    /// let events = battle.submit(Command::EndTurn)?.to_vec();
    /// assert_eq!(battle.view(Player::One).describe(&events[0]), "Blue ends its turn.");
    /// # Ok::<(), knights_tactics::CommandError>(())
    /// ```
    pub fn describe(&self, event: &Event) -> String {
        let name = |unit| self.title_of(unit);
        match *event {
            Event::Moved { unit, player, ref path, cost, stopped, ref sighted, fled } => {
                let who = unit.map_or_else(|| format!("A {} unit", livery(player).name), name);
                let to = path.last().map_or_else(String::new, |&to| place(to));
                // Without the cost, this is an enemy, whose move may go on out of sight.
                let verb = match (cost, fled) {
                    (Some(_), false) => "moves to",
                    (Some(_), true) => "flees to",
                    (None, false) => "is seen moving at",
                    (None, true) => "is seen fleeing at",
                };
                format!("{who} {verb} {to}{}.{}", cut_short(stopped), self.sightings(sighted))
            }
            Event::Rotated { unit, facing, .. } => {
                format!("{} turns {}.", name(unit), compass(facing))
            }
            Event::Attacked {
                kind,
                attacker,
                castle,
                from,
                arc,
                target,
                casualties,
                soldiers,
                missed,
                ..
            } => {
                let who = match (attacker, castle, from) {
                    (Some(unit), ..) => name(unit),
                    (None, Some(castle), _) => format!("The {}", self.castle_at(castle)),
                    (None, None, Some(from)) => format!("An enemy at {}", place(from)),
                    (None, None, None) => "An unseen enemy".to_owned(),
                };
                let (verb, side, whom) = (verb(kind), side(arc), name(target));
                if missed {
                    format!("{who} {verb} {whom}, and misses.")
                } else {
                    format!("{who} {verb} {whom}{side}: {casualties} killed, {soldiers} left.")
                }
            }
            Event::Destroyed { unit, .. } => format!("{} is destroyed.", name(unit)),
            Event::Pushed { unit, to, charger, .. } => {
                format!("{} drives {} back to {}.", name(charger), name(unit), place(to))
            }
            Event::BreakawayRolled { unit, success, .. } => {
                let result = if success { "breaks away" } else { "fails to break away" };
                format!("{} {result}.", name(unit))
            }
            Event::EnteredGarrison { unit, castle, .. } => {
                format!("{} enters the {}.", name(unit), self.castle_at(castle))
            }
            Event::ExitedGarrison { unit, to, .. } => {
                format!("{} leaves its castle for {}.", name(unit), place(to))
            }
            Event::Besieged { unit, at, damage, health, .. } => {
                let (who, at) = (name(unit), place(at));
                format!("{who} besieges the castle at {at}: {damage} damage, {health} left.")
            }
            Event::CastleFell { at, .. } => format!("The castle at {} falls.", place(at)),
            Event::TurnEnded { player, .. } => format!("{} ends its turn.", livery(player).name),
            Event::TurnStarted { player, turn } => {
                format!("Round {turn}: {} to move.", livery(player).name)
            }
            Event::BattleEnded { outcome } => self.verdict(outcome),
            Event::Routed { unit } => format!("{} is routed.", name(unit)),
            Event::Rallied { unit } => format!("{} rallies.", name(unit)),
            Event::Arrived { unit, at } => format!("{} arrives at {}.", name(unit), place(at)),
            Event::Healed { unit, target, gained, soldiers, .. } => {
                match (unit.map(name), target.map(name), gained.zip(soldiers)) {
                    (Some(who), Some(whom), Some((gained, now))) => {
                        format!("{who} heals {whom}: {gained} regained, {now} in all.")
                    }
                    (None, Some(whom), Some((gained, now))) => {
                        format!("{whom} is healed: {gained} regained, {now} in all.")
                    }
                    (who, ..) => {
                        format!("{} heals an unseen unit.", who.as_deref().unwrap_or("A healer"))
                    }
                }
            }
            Event::MoraleChanged { unit, morale } => {
                format!("The ground brings the morale of {} to {morale}.", name(unit))
            }
            Event::Placed { unit, to, .. } => format!("{} is placed at {}.", name(unit), place(to)),
            Event::Edited { unit, soldiers, morale, will, action_points } => format!(
                "{} now has {soldiers} soldiers, morale {morale}, will {will} and {action_points} AP.",
                name(unit)
            ),
            Event::TerrainChanged { at, ref terrain } => {
                format!("The ground at {} becomes {}.", place(at), spaced(terrain))
            }
            Event::Said { ref text, .. } => {
                format!("“{}”", printable(&Vec::from_iter(text.split_whitespace()).join(" ")))
            }
            Event::Triggered { trigger } => format!("Trigger {trigger} fires."),
        }
    }

    /// A unit's name with its id, since names may repeat.
    pub(super) fn title_of(&self, unit: UnitId) -> String {
        let name = self.state.name(unit.index());
        format!("{} #{unit}", printable(&shortened(name, 40)))
    }

    fn castle_at(&self, castle: CastleId) -> String {
        match self.castles().find(|known| known.id() == castle) {
            Some(known) => format!("castle at {}", place(known.pos())),
            None => "castle".to_owned(),
        }
    }

    fn sightings(&self, sighted: &[Sighting]) -> String {
        let one = |sighting: &Sighting| {
            let who = sighting.unit.map_or("an enemy".to_owned(), |unit| self.title_of(unit));
            format!("{who} at {}", place(sighting.at))
        };
        match sighted {
            [] => String::new(),
            [only] => format!(" It sights {}.", one(only)),
            [first, second] => format!(" It sights {} and {}.", one(first), one(second)),
            many => format!(" It sights {} enemies.", many.len()),
        }
    }
}

fn cut_short(stopped: Option<Stop>) -> &'static str {
    match stopped {
        None => "",
        Some(Stop::Obstacle) => " and finds the way blocked",
        Some(Stop::ZoneOfControl) => " and runs into the enemy",
        Some(Stop::ActionPoints) => " and runs out of action points",
        Some(Stop::Trigger) => " and halts",
    }
}

fn verb(kind: BlowKind) -> &'static str {
    match kind {
        BlowKind::Melee => "attacks",
        BlowKind::Shot => "shoots",
        BlowKind::Charge => "charges",
        BlowKind::Counter => "strikes back at",
    }
}

fn side(arc: Option<AttackArc>) -> &'static str {
    match arc {
        Some(AttackArc::Flank) => " in the flank",
        Some(AttackArc::Rear) => " in the rear",
        _ => "",
    }
}

pub(super) fn place(pos: Pos) -> String {
    format!("{},{}", pos.x, pos.y)
}

pub(super) fn compass(direction: Direction) -> String {
    direction.name().replace('_', "-")
}

/// A word of the files, for people.
pub(super) fn spaced(word: &str) -> String {
    printable(word).replace('_', " ")
}
