//! Checking an edit and resolving it into facts.

use super::{Cell, Fact, FactSink, Piece, State};
use crate::edit::MAX_TEXT;
use crate::{Edit, EditError, EndReason, Outcome, Pos, TerrainType, UnitId, UnitRef};

impl State {
    /// Makes an edit of the referee's, with all that follows from it. Gives it with its names exact.
    pub(crate) fn edit(&mut self, edit: &Edit, sink: &mut impl FactSink) -> Result<(), EditError> {
        self.ready(self.clock.current)?;
        self.enact_edit(edit, sink)?;
        self.judge(sink);
        Ok(())
    }

    /// The edit with its unit as an id, and its terrain spelt as the rules do.
    pub(crate) fn resolved(&self, mut edit: Edit) -> Result<Edit, EditError> {
        if let Some(unit) = edit.unit_mut() {
            *unit = self.find_unit(unit)?.into();
        }
        if let Edit::Terrain { terrain, .. } = &mut edit {
            *terrain = self.find_terrain(terrain)?.name().to_owned();
        }
        Ok(edit)
    }

    /// The edit alone. If it is refused, nothing has changed.
    pub(super) fn enact_edit(
        &mut self,
        edit: &Edit,
        sink: &mut impl FactSink,
    ) -> Result<(), EditError> {
        let fact = self.fact_of(edit)?;
        sink.enact(self, fact);
        if let Fact::Edited { unit, .. } = fact {
            self.rout_or_rally(unit, sink);
        }
        Ok(())
    }

    fn fact_of<'a>(&self, edit: &'a Edit) -> Result<Fact<'a>, EditError> {
        Ok(match *edit {
            Edit::Arrive { ref unit } => {
                let unit = self.find_unit(unit)?;
                let piece = &self.pieces[unit.index()];
                let due = piece.due().ok_or(EditError::NotWaiting { unit })?;
                let at = self.nearest_free(piece, due).ok_or(EditError::NoRoom { unit })?;
                Fact::Arrived { unit: unit.index(), at }
            }
            Edit::Remove { ref unit } => Fact::Destroyed { unit: self.in_battle(unit)?.0.index() },
            Edit::Place { ref unit, to } => {
                let ((unit, _), cell) = (self.in_battle(unit)?, self.unwalled(to)?);
                if !self.tiles[cell].occupant.is_none() {
                    return Err(EditError::Occupied { at: to });
                }
                self.terrain_type(to).map_or(Ok(()), |terrain| self.bears(terrain, unit, to))?;
                Fact::Placed { unit: unit.index(), to: cell }
            }
            Edit::Set { ref unit, soldiers, morale, will, action_points } => {
                let (unit, piece) = self.in_battle(unit)?;
                let faults = edit.faults_of_figures(self.rules(), self.table(piece));
                faults.into_iter().next().map_or(Ok(()), Err)?;
                let action_points = action_points.unwrap_or(piece.action_points);
                if action_points != piece.action_points && piece.player != self.clock.current {
                    return Err(EditError::NotItsTurn { unit });
                }
                Fact::Edited {
                    unit: unit.index(),
                    soldiers: soldiers.unwrap_or(piece.soldiers),
                    morale: morale.unwrap_or(piece.morale),
                    will: will.unwrap_or(piece.will),
                    action_points,
                }
            }
            Edit::Terrain { at, ref terrain } => {
                let (cell, terrain) = (self.unwalled(at)?, self.find_terrain(terrain)?);
                let standing = self.tiles[cell].occupant.index().map(UnitId::of);
                standing.map_or(Ok(()), |unit| self.bears(terrain, unit, at))?;
                Fact::TerrainChanged { cell, kind: terrain.kind }
            }
            Edit::Say { ref text, .. }
                if text.trim().is_empty() || text.chars().count() > MAX_TEXT =>
            {
                return Err(EditError::BadText);
            }
            Edit::Say { ref text, player } => Fact::Said { text, player },
            Edit::End { winner } => Fact::BattleEnded(Outcome::new(winner, EndReason::Declared)),
        })
    }

    fn find_unit(&self, unit: &UnitRef) -> Result<UnitId, EditError> {
        unit.find((0..self.pieces.len()).map(|index| self.name(index)))
    }

    fn find_terrain(&self, name: &str) -> Result<&TerrainType, EditError> {
        let unknown = || EditError::NoSuchTerrain { name: name.to_owned() };
        self.rules().terrain_type(name).ok_or_else(unknown)
    }

    fn in_battle(&self, unit: &UnitRef) -> Result<(UnitId, &Piece), EditError> {
        let unit = self.find_unit(unit)?;
        let piece = &self.pieces[unit.index()];
        piece.cell().map(|_| (unit, piece)).ok_or(EditError::NotInBattle { unit })
    }

    /// A hex of the board without a standing castle.
    fn unwalled(&self, at: Pos) -> Result<Cell, EditError> {
        let cell =
            self.shape().find(at).ok_or(EditError::OffBoard { at, size: self.board_size() })?;
        if self.tiles[cell].ground.is_walled() { Err(EditError::Occupied { at }) } else { Ok(cell) }
    }

    fn bears(&self, terrain: &TerrainType, unit: UnitId, at: Pos) -> Result<(), EditError> {
        if self.table(&self.pieces[unit.index()]).can_enter(terrain) {
            return Ok(());
        }
        Err(EditError::Impassable { unit, at, terrain: terrain.name().to_owned() })
    }
}
