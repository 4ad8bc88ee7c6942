//! The units of a scenario's draft, for the objectives and triggers that name them.

use hexgeo_files::Code;
use hexgeo_files::form::{At, Field};

use super::draft::UnitDraft;
use crate::{EditError, Player, Rules, UnitId, UnitRef, UnitType};

/// One unit, as far as it did read.
#[derive(Default)]
pub(super) struct Member<'a> {
    name: Option<&'a str>,
    pub(super) player: Option<Player>,
    pub(super) unit_type: Option<&'a UnitType>,
    /// It is neither a reserve nor a reinforcement.
    pub(super) starts_in_battle: bool,
}

/// In order of id.
pub(super) struct Roll<'a>(Vec<Member<'a>>);

impl<'a> Roll<'a> {
    pub(super) fn call(units: &'a [Field<UnitDraft>], rules: &'a Rules) -> Self {
        let member = |unit: &'a UnitDraft| Member {
            name: unit.name.0.as_deref(),
            player: unit.player.0,
            unit_type: unit.unit_type.0.as_ref().and_then(|name| rules.unit_type(&name.text)),
            starts_in_battle: (unit.reserve.0, unit.arrives.0) == (Some(false), Some(None)),
        };
        Self(units.iter().map(|unit| unit.0.as_ref().map(member).unwrap_or_default()).collect())
    }

    pub(super) fn find(&self, unit: &UnitRef, at: &At<'_>) -> Option<(UnitId, &Member<'a>)> {
        let names = || self.0.iter().map(|member| member.name);
        match unit.find(names().map(Option::unwrap_or_default)) {
            Ok(id) => Some((id, &self.0[id.index()])),
            // A unit whose name did not read may be the one.
            Err(EditError::NoSuchName { .. }) if names().any(|name| name.is_none()) => None,
            Err(ref error @ EditError::NoSuchName { ref name }) => {
                at.unknown(error, name, names().flatten())
            }
            Err(error @ EditError::SharedName { .. }) => at.fail(Code::Conflict, error),
            Err(error) => at.fail(Code::UnknownName, error),
        }
    }
}
