//! A view as JSON.

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::View;
use crate::Pos;

impl View {
    /// One value for each hex, indexed `[y][x]`.
    fn rows<T>(&self, value: impl Fn(&Self, Pos) -> T) -> Vec<Vec<T>> {
        let size = self.board_size();
        let row = |y| (0..size.width() as i32).map(|x| value(self, Pos::new(x, y))).collect();
        (0..size.height() as i32).map(row).collect()
    }
}

impl Serialize for View {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("View", 14)?;
        object.serialize_field("player", &self.player())?;
        object.serialize_field("turn", &self.turn())?;
        object.serialize_field("current_player", &self.current_player())?;
        object.serialize_field("outcome", &self.outcome())?;
        object.serialize_field("round_limit", &self.round_limit())?;
        object.serialize_field("survival_rounds", &self.survival_rounds())?;
        object.serialize_field("board_size", &self.board_size())?;
        object.serialize_field("visibility", &self.rows(Self::visibility))?;
        object.serialize_field("terrain", &self.rows(Self::terrain))?;
        object.serialize_field("units", &self.units().collect::<Vec<_>>())?;
        object.serialize_field("contacts", &self.contacts().collect::<Vec<_>>())?;
        object.serialize_field("castles", &self.castles().collect::<Vec<_>>())?;
        object.serialize_field("roster", &self.roster().collect::<Vec<_>>())?;
        object.serialize_field("trails", self.trails())?;
        object.end()
    }
}
