//! A unit, for reading.

use std::fmt;

use hexgeo::Direction;
use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use crate::state::{Cell, Piece, Place};
use crate::{Behaviour, CastleId, Orders, Player, Pos, State, UnitId, UnitType};

/// A living unit of a [`State`], or one in full sight in a [`View`](crate::View).
#[derive(Clone, Copy)]
pub struct Unit<'a> {
    state: &'a State,
    piece: &'a Piece,
    index: usize,
    cell: Cell,
}

impl<'a> Unit<'a> {
    pub(crate) fn new(state: &'a State, index: usize) -> Option<Self> {
        let piece = state.pieces.get(index)?;
        Some(Self { state, piece, index, cell: piece.cell()? })
    }

    /// Its id.
    pub fn id(self) -> UnitId {
        UnitId::of(self.index)
    }

    /// Its name, as the scenario gives it. Escape it before showing it.
    pub fn name(self) -> &'a str {
        self.state.name(self.index)
    }

    /// The key by which a campaign knows it, if it has one and is not the viewer's enemy.
    pub fn key(self) -> Option<&'a str> {
        self.state.dossier(self.index)?.key()
    }

    /// The game's own data about it, if it has any and is not the viewer's enemy.
    pub fn meta(self) -> Option<&'a serde_json::Value> {
        self.state.dossier(self.index)?.meta()
    }

    /// Its orders for the built-in players, if it has any and is not the viewer's enemy.
    pub fn orders(self) -> Option<Orders> {
        self.state.dossier(self.index)?.orders()
    }

    /// Whose it is.
    pub fn player(self) -> Player {
        self.piece.player
    }

    /// Its type, which has its figures.
    pub fn unit_type(self) -> &'a UnitType {
        self.state.table(self.piece)
    }

    /// Its hex, or its castle's while it is in a garrison.
    pub fn pos(self) -> Pos {
        self.state.pos(self.cell)
    }

    /// The way it faces.
    pub fn facing(self) -> Direction {
        self.piece.facing
    }

    /// The soldiers that it has left.
    pub fn soldiers(self) -> u32 {
        self.piece.soldiers
    }

    /// The soldiers of its type at full strength.
    pub fn max_soldiers(self) -> u32 {
        self.state.table(self.piece).figures.soldiers
    }

    /// The action points that it has left.
    pub fn action_points(self) -> u32 {
        self.piece.action_points
    }

    /// The action points that it starts each turn with.
    pub fn max_action_points(self) -> u32 {
        self.state.table(self.piece).figures.action_points
    }

    /// Its morale, from 0 to 100.
    pub fn morale(self) -> u32 {
        self.piece.morale
    }

    /// Its will, which pays for charges and breakaways.
    pub fn will(self) -> u32 {
        self.piece.will
    }

    /// The castle that it is inside.
    pub fn garrison(self) -> Option<CastleId> {
        matches!(self.piece.place, Place::Garrison(_)).then(|| self.state.castle_id(self.cell))
    }

    /// Whether it has moved this turn. It may move again while its action points last.
    pub fn has_moved(self) -> bool {
        self.piece.flags.moved
    }

    /// Whether it has made this turn's attack, charge or siege.
    pub fn has_acted(self) -> bool {
        self.piece.flags.acted
    }

    /// Whether it has healed another this turn.
    pub fn has_healed(self) -> bool {
        self.piece.flags.healed
    }

    /// Whether it has charged or tried to break away this turn.
    pub fn has_used_special(self) -> bool {
        self.piece.flags.special
    }

    /// Whether a breakaway has freed its next move.
    pub fn has_broken_away(self) -> bool {
        self.piece.flags.freed
    }

    /// Whether a charge or the ground has disrupted it.
    pub fn is_disrupted(self) -> bool {
        self.piece.field().is_some_and(|cell| self.state.is_disrupted(self.piece, cell))
    }

    /// Whether its morale has broken, so that it takes no orders until it rallies.
    pub fn is_routed(self) -> bool {
        self.piece.routed
    }

    /// Its latest opponent in melee, while they are engaged.
    pub fn engaged_with(self) -> Option<UnitId> {
        self.piece.engaged_with.map(|index| UnitId::of(index.into()))
    }

    /// The names of its generals.
    pub fn generals(self) -> impl Iterator<Item = &'a str> {
        let members = self.piece.generals.members().iter();
        members.filter_map(move |&index| Some(self.state.rules().generals().nth(index.into())?.0))
    }

    /// What its type can do.
    pub fn behaviours(self) -> &'a [Behaviour] {
        &self.state.table(self.piece).figures.behaviours
    }
}

impl Serialize for Unit<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let has_class = !self.unit_type().is_built_in();
        let may_rout = self.state.rules().routing().is_some();
        let heals = self.unit_type().heals().is_some();
        let (key, meta, orders) = (self.key(), self.meta(), self.orders());
        let extras = [has_class, may_rout, heals, key.is_some(), meta.is_some(), orders.is_some()];
        let fields = 21 + extras.into_iter().filter(|&has| has).count();
        let mut object = serializer.serialize_struct("Unit", fields)?;
        object.serialize_field("id", &self.id())?;
        object.serialize_field("name", self.name())?;
        object.serialize_field("player", &self.player())?;
        object.serialize_field("type", self.unit_type().name())?;
        if has_class {
            object.serialize_field("class", &self.piece.class)?;
        }
        object.serialize_field("x", &self.pos().x)?;
        object.serialize_field("y", &self.pos().y)?;
        object.serialize_field("facing", &self.facing())?;
        object.serialize_field("soldiers", &self.soldiers())?;
        object.serialize_field("max_soldiers", &self.max_soldiers())?;
        object.serialize_field("action_points", &self.action_points())?;
        object.serialize_field("max_action_points", &self.max_action_points())?;
        object.serialize_field("morale", &self.morale())?;
        object.serialize_field("will", &self.will())?;
        object.serialize_field("garrison", &self.garrison())?;
        object.serialize_field("has_moved", &self.has_moved())?;
        object.serialize_field("has_acted", &self.has_acted())?;
        object.serialize_field("has_used_special", &self.has_used_special())?;
        object.serialize_field("has_broken_away", &self.has_broken_away())?;
        if heals {
            object.serialize_field("has_healed", &self.has_healed())?;
        }
        object.serialize_field("disrupted", &self.is_disrupted())?;
        if may_rout {
            object.serialize_field("routed", &self.is_routed())?;
        }
        object.serialize_field("engaged_with", &self.engaged_with())?;
        object.serialize_field("generals", &self.generals().collect::<Vec<_>>())?;
        key.map_or(Ok(()), |key| object.serialize_field("key", key))?;
        meta.map_or(Ok(()), |meta| object.serialize_field("meta", meta))?;
        orders.map_or(Ok(()), |orders| object.serialize_field("orders", &orders))?;
        object.end()
    }
}

impl fmt::Debug for Unit<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&hexgeo_files::json::to_line(self))
    }
}
