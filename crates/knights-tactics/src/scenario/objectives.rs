//! Checking that each objective says what its kind needs, of hexes and units that there are.

use std::collections::BTreeSet;

use hexgeo_files::Code;
use hexgeo_files::form::{At, Field};
use hexgeo_files::text::quoted;

use super::board::{Board, each};
use super::draft::{HexDraft, ObjectiveDraft, UnitDraft, UnitName};
use crate::{Objective, ObjectiveKind, Player, Pos, UnitId};

/// A unit's name and side, as far as they did read.
pub(super) type Member<'a> = (Option<&'a str>, Option<Player>);

pub(super) fn roll_call(units: &[Field<UnitDraft>]) -> Vec<Member<'_>> {
    let units = units.iter().map(|unit| unit.0.as_ref());
    units.map(|unit| unit.map_or((None, None), |it| (it.name.0.as_deref(), it.player.0))).collect()
}

impl Board<'_> {
    pub(super) fn objective(
        &self,
        draft: ObjectiveDraft,
        roll: Option<&[Member<'_>]>,
        at: &At<'_>,
    ) -> Option<Objective> {
        use ObjectiveKind::{Destroy, Hold, Reach, Survive};
        let (kind, player) = (draft.kind.0, draft.player.0);
        // Each key, whether it is given, the kinds that need it, and those that may have it.
        let keys = [
            ("unit", draft.unit.0.as_ref().map(Option::is_some), &[Destroy][..], &[Reach][..]),
            ("hexes", draft.hexes.0.as_ref().map(Option::is_some), &[Reach, Hold], &[]),
            ("rounds", draft.rounds.0.map(|rounds| rounds.is_some()), &[Hold, Survive], &[]),
        ];
        for (key, is_given, need, may) in keys {
            match (kind, is_given) {
                (Some(kind), Some(false)) if need.contains(&kind) => {
                    at.error(Code::Missing, format_args!("{kind} needs \"{key}\""));
                }
                (Some(kind), Some(true)) if !need.contains(&kind) && !may.contains(&kind) => {
                    at.key(key).error(Code::Unused, format_args!("{kind} takes no \"{key}\""));
                }
                _ => {}
            }
        }
        let hexes = draft
            .hexes
            .0
            .and_then(|it| it.map_or(Some(Vec::new()), |it| self.hexes(it, &at.key("hexes"))));
        let unit = match draft.unit.0? {
            Some(name) => Some(find_unit(name, roll?, &at.key("unit"))?),
            None => None,
        };
        let (kind, player) = (kind?, player?);
        if let Some((unit, owner)) = unit.and_then(|unit| Some((unit, roll?[unit.index()].1?))) {
            let refuse = |needed: &str| {
                let message = format!("unit {unit} is player {owner}'s, but {kind} needs {needed}");
                at.key("unit").error(Code::Conflict, message);
            };
            match kind {
                Reach if owner != player => refuse(&format!("one of player {player}'s own")),
                Destroy if owner == player => refuse("an enemy"),
                _ => {}
            }
        }
        Some(Objective { player, kind, unit, hexes: hexes?, rounds: draft.rounds.0? })
    }

    fn hexes(&self, hexes: Vec<Field<HexDraft>>, at: &At<'_>) -> Option<Vec<Pos>> {
        if hexes.is_empty() {
            return at.fail(Code::Missing, "expected at least one hex");
        }
        let mut seen = BTreeSet::new();
        each(hexes, at, |hex, at| {
            let pos = self.hex(hex.x, hex.y, &at)?;
            self.check_ground("objective", pos, &at);
            seen.insert(pos)
                .then_some(pos)
                .or_else(|| at.fail(Code::Repeated, format_args!("{pos} is listed twice")))
        })
    }
}

fn find_unit(name: UnitName, roll: &[Member<'_>], at: &At<'_>) -> Option<UnitId> {
    let by_id = |id: UnitId| {
        let message = format!("there is no unit {id}; the ids run from 1 to {}", roll.len());
        (id.index() < roll.len()).then_some(id).or_else(|| at.fail(Code::UnknownName, message))
    };
    let name = match name {
        UnitName::Id(id) => return by_id(id),
        UnitName::Name(name) => name,
    };
    let mut named = (0..roll.len()).filter(|&index| roll[index].0 == Some(&name)).map(UnitId::of);
    match (named.next(), named.next(), name.trim().parse()) {
        (Some(only), None, _) => Some(only),
        (Some(first), Some(second), _) => {
            let message = format!("units {first} and {second} are both named {}", quoted(&name));
            at.fail(Code::Conflict, format_args!("{message}; give an id"))
        }
        (None, _, Ok(number)) => by_id(UnitId::new(number)),
        // A unit whose name did not read may be the one.
        (None, ..) if roll.iter().any(|(name, _)| name.is_none()) => None,
        (None, ..) => {
            let names = roll.iter().filter_map(|&(name, _)| name);
            at.unknown(format_args!("no unit is named {}", quoted(&name)), &name, names)
        }
    }
}
