//! Checking that each trigger is about hexes and units that there are, and could be carried out.

use hexgeo_files::Code;
use hexgeo_files::form::At;

use super::board::Board;
use super::roll::{Member, Roll};
use crate::type_name::TypeName;
use crate::{Edit, EditError, Pos, Trigger, UnitId, UnitRef, When};

/// Makes a name an id.
fn resolve<'r>(
    unit: Option<&mut UnitRef>,
    roll: Option<&'r Roll<'r>>,
    at: &At<'_>,
) -> Option<(UnitId, &'r Member<'r>)> {
    let unit = unit?;
    let found = roll?.find(unit, &at.key("unit"))?;
    *unit = found.0.into();
    Some(found)
}

impl Board<'_> {
    /// The trigger with ids for its units, and its terrains spelt as the rules do.
    pub(super) fn trigger(
        &self,
        mut trigger: Trigger,
        roll: Option<&Roll<'_>>,
        at: &At<'_>,
    ) -> Option<Trigger> {
        at.sound(|| {
            self.condition(&mut trigger.when, roll, &at.key("when"));
            let end = trigger.edits.iter().position(|edit| matches!(edit, Edit::End { .. }));
            for (index, edit) in trigger.edits.iter_mut().enumerate() {
                let at = at.key("do").index(index);
                self.edit(edit, roll, &at);
                if end.is_some_and(|end| end + 1 == index) {
                    at.error(
                        Code::Unused,
                        "the battle is over by then; put this before the \"end\"",
                    );
                }
            }
            Some(trigger)
        })
    }

    fn condition(&self, when: &mut When, roll: Option<&Roll<'_>>, at: &At<'_>) {
        let unit = resolve(when.unit_mut(), roll, at);
        match *when {
            When::Enters { player, ref hexes, .. } => {
                for (index, &pos) in hexes.iter().enumerate() {
                    self.on_board(pos, &at.key("hexes").index(index));
                }
                if let Some((unit, &Member { player: Some(owner), .. })) = unit
                    && player == Some(owner.opponent())
                {
                    at.key("unit")
                        .error(Code::Conflict, format_args!("unit {unit} is player {owner}'s"));
                }
            }
            When::CastleFell { at: place, player } => {
                let mut castles = self.castles();
                if !castles.any(|(pos, owner)| {
                    place.is_none_or(|place| place == pos)
                        && player.zip(owner).is_none_or(|(a, b)| a == b)
                }) {
                    at.error(Code::Conflict, "there is no such castle, so this can never fire");
                }
            }
            When::Round { .. } | When::Destroyed { .. } => {}
        }
    }

    fn edit(&self, edit: &mut Edit, roll: Option<&Roll<'_>>, at: &At<'_>) {
        let unit = resolve(edit.unit_mut(), roll, at);
        let unit_type = unit.and_then(|(_, member)| member.unit_type);
        match edit {
            Edit::Arrive { .. } => {
                if let Some((unit, _)) = unit.filter(|(_, member)| member.starts_in_battle) {
                    let message =
                        format!("unit {unit} is there from the start; give it \"reserve\": true");
                    at.key("unit").error(Code::Conflict, message);
                }
            }
            Edit::Place { to, .. } => {
                if self.on_board(*to, &at.key("to"))
                    && unit_type.is_some()
                    && !self.changing.contains(to)
                {
                    self.check_ground("unit", *to, unit_type, &at.key("to"));
                }
            }
            Edit::Set { .. } => {
                for fault in unit_type.iter().flat_map(|it| edit.faults_of_figures(self.rules, it))
                {
                    match fault {
                        EditError::OutOfRange { key, .. } => {
                            at.key(key).error(Code::OutOfRange, fault)
                        }
                        _ => at.error(Code::Missing, fault),
                    }
                }
            }
            Edit::Terrain { at: pos, terrain } => {
                self.on_board(*pos, &at.key("at"));
                if let Some(kind) =
                    self.terrain(&TypeName::from(terrain.clone()), &at.key("terrain"))
                {
                    self.rules.terrain_kind(kind).name().clone_into(terrain);
                }
            }
            Edit::Remove { .. } | Edit::Say { .. } | Edit::End { .. } => {}
        }
    }

    pub(super) fn on_board(&self, pos: Pos, at: &At<'_>) -> bool {
        self.hex(pos.x.into(), pos.y.into(), at).is_some()
    }
}
