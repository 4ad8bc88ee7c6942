//! Checking that each objective says what its kind needs, of hexes and units that there are.

use std::collections::BTreeSet;

use hexgeo_files::Code;
use hexgeo_files::form::{At, Field};

use super::board::{Board, each};
use super::draft::{HexDraft, ObjectiveDraft};
use super::roll::Roll;
use crate::{Objective, ObjectiveKind, Pos};

impl Board<'_> {
    pub(super) fn objective(
        &self,
        draft: ObjectiveDraft,
        roll: Option<&Roll<'_>>,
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
            Some(name) => Some(roll?.find(&name, &at.key("unit"))?),
            None => None,
        };
        let (kind, player) = (kind?, player?);
        if let Some((unit, owner)) = unit.and_then(|(unit, member)| Some((unit, member.player?))) {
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
        Some(Objective {
            player,
            kind,
            unit: unit.map(|it| it.0),
            hexes: hexes?,
            rounds: draft.rounds.0?,
        })
    }

    fn hexes(&self, hexes: Vec<Field<HexDraft>>, at: &At<'_>) -> Option<Vec<Pos>> {
        if hexes.is_empty() {
            return at.fail(Code::Missing, "expected at least one hex");
        }
        let mut seen = BTreeSet::new();
        each(hexes, at, |hex, at| {
            let pos = self.hex(hex.x, hex.y, &at)?;
            let mut unit_types = self.rules.unit_types().iter();
            let terrain = self.terrain_at(pos).map(|kind| self.rules.terrain_kind(kind));
            if !self.changing.contains(&pos) {
                let able =
                    unit_types.find(|it| terrain.is_some_and(|terrain| it.can_enter(terrain)));
                self.check_ground("objective", pos, able, &at);
            }
            seen.insert(pos)
                .then_some(pos)
                .or_else(|| at.fail(Code::Repeated, format_args!("{pos} is listed twice")))
        })
    }
}
