use hexgeo::Hex;

use crate::{ActionError, PlayerId, Sector, View};

/// What lets a player put a disc on a sector.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Support {
    Nothing,
    /// Only the disc on this cell, which therefore cannot be the one that moves.
    OneDisc(Hex),
    /// A ship, or several discs.
    Firm,
}

impl Support {
    pub(super) fn holds_without(self, moved: Option<Hex>) -> bool {
        match self {
            Self::Nothing => false,
            Self::OneDisc(cell) => moved != Some(cell),
            Self::Firm => true,
        }
    }
}

impl View {
    pub(super) fn support(&self, player: PlayerId, target: &Sector) -> Support {
        if target.ships(player).total() > 0 {
            return Support::Firm;
        }
        let mut support = Support::Nothing;
        for sector in self.linked(player, target) {
            if sector.ships(player).total() > 0 {
                return Support::Firm;
            }
            if sector.owner == Some(player) {
                if support != Support::Nothing {
                    return Support::Firm;
                }
                support = Support::OneDisc(sector.cell);
            }
        }
        support
    }

    pub(super) fn check_influence(
        &self,
        player: PlayerId,
        cell: Hex,
        moved: Option<Hex>,
    ) -> Result<(), ActionError> {
        let target = self.check_sector(cell)?;
        if let Some(owner) = target.owner {
            Err(ActionError::AlreadyOwned { cell, owner })
        } else if self.hostile(player, target) > 0 {
            Err(ActionError::HostileShips { player, cell })
        } else if !self.support(player, target).holds_without(moved) {
            Err(ActionError::OutOfInfluence { player, cell })
        } else {
            Ok(())
        }
    }

    pub(super) fn check_owner(&self, player: PlayerId, cell: Hex) -> Result<(), ActionError> {
        if self.check_sector(cell)?.owner == Some(player) {
            Ok(())
        } else {
            Err(ActionError::NotOwner { player, cell })
        }
    }
}
