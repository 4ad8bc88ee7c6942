use hexgeo::Hex;
use hexgeo_files::form::{self, Form};

use crate::word::listed;
use crate::{ActionError, Piece, View};

/// Holds the figures of an edit to the ranges that they have in a file.
pub(super) fn check_ranges(figures: impl Form) -> Result<(), ActionError> {
    form::build(figures, |_, _| Some(())).map(drop).map_err(|report| {
        let faults = report.errors().map(|it| format!("{}: {}", it.path(), it.message()));
        ActionError::OutOfRange { faults: listed(faults).replace("$.", "") }
    })
}

impl View {
    pub(crate) fn check_add(&self, cell: Hex, piece: Piece, wanted: u8) -> Result<(), ActionError> {
        let sector = self.check_sector(cell)?;
        let room = sector.capacity(piece) - sector.count(piece);
        match (piece, sector.owner) {
            _ if wanted == 0 => Err(ActionError::ZeroCount {}),
            (Piece::Disc(_), Some(owner)) => Err(ActionError::AlreadyOwned { cell, owner }),
            (Piece::Cube(_), None) => Err(ActionError::Unowned { cell }),
            (Piece::Defender, _) if cell != Hex::ORIGIN => {
                Err(ActionError::DefenderOffCentre { cell })
            }
            _ if wanted > room => Err(ActionError::NoRoom { cell, piece, room, wanted }),
            _ => Ok(()),
        }
    }

    pub(crate) fn check_remove(
        &self,
        cell: Hex,
        piece: Piece,
        wanted: u8,
    ) -> Result<(), ActionError> {
        let present = self.check_sector(cell)?.count(piece);
        if wanted == 0 {
            Err(ActionError::ZeroCount {})
        } else if wanted > present {
            Err(ActionError::TooFew { cell, piece, present, wanted })
        } else {
            Ok(())
        }
    }
}
