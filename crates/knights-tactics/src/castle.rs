//! A castle, for reading.

use std::fmt;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::state::CastlePiece;
use crate::{CastleId, Player, Pos, State, UnitId};

/// A castle of a [`State`], or one that a [`View`](crate::View)'s player has found.
#[derive(Clone, Copy)]
pub struct Castle<'a> {
    state: &'a State,
    castle: &'a CastlePiece,
    shows_garrison: bool,
}

impl<'a> Castle<'a> {
    pub(crate) fn new(state: &'a State, castle: &'a CastlePiece, shows_garrison: bool) -> Self {
        Self { state, castle, shows_garrison }
    }

    /// Its id.
    pub fn id(self) -> CastleId {
        self.state.castle_id(self.castle.cell)
    }

    /// Whose it is.
    pub fn player(self) -> Player {
        self.castle.player
    }

    /// Its hex.
    pub fn pos(self) -> Pos {
        self.state.pos(self.castle.cell)
    }

    /// The siege damage that it can still take.
    pub fn health(self) -> u32 {
        self.castle.health
    }

    /// The health that it began with.
    pub fn max_health(self) -> u32 {
        self.state.rules().castle().health
    }

    /// Whether it has fallen, leaving its hex passable.
    pub fn has_fallen(self) -> bool {
        !self.castle.standing
    }

    /// The units inside. A player is not told of an enemy's.
    pub fn garrison(self) -> Option<Vec<UnitId>> {
        let units = self.state.garrison(self.castle.cell).map(|(index, _)| UnitId::of(index));
        self.shows_garrison.then(|| units.collect())
    }
}

impl Serialize for Castle<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("Castle", 8)?;
        object.serialize_field("id", &self.id())?;
        object.serialize_field("player", &self.player())?;
        object.serialize_field("x", &self.pos().x)?;
        object.serialize_field("y", &self.pos().y)?;
        object.serialize_field("health", &self.health())?;
        object.serialize_field("max_health", &self.max_health())?;
        object.serialize_field("fallen", &self.has_fallen())?;
        object.serialize_field("garrison", &self.garrison())?;
        object.end()
    }
}

impl fmt::Debug for Castle<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hexgeo_files::json::to_line(self))
    }
}
