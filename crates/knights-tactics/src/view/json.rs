//! A view as JSON.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::{RosterEntry, View};
use crate::{Pos, TerrainType};

impl View {
    /// One value for each hex, indexed `[y][x]`.
    fn rows<T>(&self, value: impl Fn(Pos) -> T) -> Vec<Vec<T>> {
        let size = self.board_size();
        let row = |y| (0..size.width() as i32).map(|x| value(Pos::new(x, y))).collect();
        (0..size.height() as i32).map(row).collect()
    }
}

impl Serialize for View {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object =
            serializer.serialize_struct("View", 14 + usize::from(!self.objectives().is_empty()))?;
        object.serialize_field("player", &self.player())?;
        object.serialize_field("turn", &self.turn())?;
        object.serialize_field("current_player", &self.current_player())?;
        object.serialize_field("outcome", &self.outcome())?;
        object.serialize_field("round_limit", &self.round_limit())?;
        object.serialize_field("survival_rounds", &self.survival_rounds())?;
        object.serialize_field("board_size", &self.board_size())?;
        object.serialize_field("visibility", &self.rows(|pos| self.visibility(pos)))?;
        object.serialize_field(
            "terrain",
            &self.rows(|pos| self.terrain_type(pos).map(TerrainType::name)),
        )?;
        object.serialize_field("units", &self.units().collect::<Vec<_>>())?;
        object.serialize_field("contacts", &self.contacts().collect::<Vec<_>>())?;
        object.serialize_field("castles", &self.castles().collect::<Vec<_>>())?;
        object.serialize_field("roster", &self.roster().collect::<Vec<_>>())?;
        object.serialize_field("trails", self.trails())?;
        self.state.serialize_objectives(&mut object, self.player())?;
        object.end()
    }
}

impl Serialize for RosterEntry<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let has_class = !self.unit_type.is_built_in();
        let fields = 6
            + usize::from(has_class)
            + usize::from(self.arrives.is_some() || self.reserve.is_some());
        let mut object = serializer.serialize_struct("RosterEntry", fields)?;
        object.serialize_field("id", &self.id)?;
        object.serialize_field("name", self.name)?;
        object.serialize_field("player", &self.player)?;
        object.serialize_field("type", self.unit_type.name())?;
        if has_class {
            object.serialize_field("class", &self.unit_type.class())?;
        }
        object.serialize_field("max_soldiers", &self.max_soldiers)?;
        object.serialize_field("destroyed", &self.destroyed)?;
        if let Some(arrival) = &self.arrives {
            object.serialize_field("arrives", arrival)?;
        } else if let Some(at) = &self.reserve {
            object.serialize_field("reserve", at)?;
        }
        object.end()
    }
}
