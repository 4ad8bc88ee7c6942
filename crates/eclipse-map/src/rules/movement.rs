use hexgeo::Hex;

use crate::{Ability, ActionError, Piece, PlayerId, Sector, ShipClass, View};

impl View {
    /// The number of ships in a sector that are hostile to a player: those of other players,
    /// guardians, the defender and, without [`Ability::AncientTruce`], ancients.
    pub fn hostile_ships(&self, player: PlayerId, cell: Hex) -> u32 {
        self.map.get(cell).map_or(0, |sector| self.hostile(player, sector))
    }

    /// The number of a player's ships in a sector that are not pinned.
    ///
    /// Starbases count: they cannot move, but they can be the ships that are pinned.
    pub fn unpinned_ships(&self, player: PlayerId, cell: Hex) -> u32 {
        self.map.get(cell).map_or(0, |sector| self.unpinned(player, sector))
    }

    pub(crate) fn hostile(&self, player: PlayerId, sector: &Sector) -> u32 {
        let all: u32 = sector.ships.iter().map(|ships| ships.total()).sum();
        let truce = self.has_ability(player, Ability::AncientTruce);
        let ancients = if truce { 0 } else { sector.ancients };
        all - sector.ships(player).total()
            + u32::from(ancients)
            + u32::from(sector.guardians)
            + u32::from(sector.defender)
    }

    /// How many of a player's ships the sector pins, if they have that many there.
    pub(crate) fn pins(&self, player: PlayerId, sector: &Sector) -> u32 {
        if sector.defender {
            u32::MAX
        } else if self.has_ability(player, Ability::CloakingDevice) {
            self.hostile(player, sector) / 2
        } else {
            self.hostile(player, sector)
        }
    }

    #[inline]
    pub(crate) fn unpinned(&self, player: PlayerId, sector: &Sector) -> u32 {
        match sector.ships(player).total() {
            0 => 0,
            own => own.saturating_sub(self.pins(player, sector)),
        }
    }

    pub(super) fn check_move(
        &self,
        player: PlayerId,
        ship: ShipClass,
        from: Hex,
        to: Hex,
    ) -> Result<(), ActionError> {
        let piece = Piece::Ship(player, ship);
        self.check_remove(from, piece, 1)?;
        if !ship.can_move() {
            return Err(ActionError::Immobile { cell: from });
        }
        self.check_add(to, piece, 1)?;
        if !self.connects(player, from, to) {
            return Err(ActionError::NotConnected { player, from, to });
        }
        if self.unpinned_ships(player, from) == 0 {
            return Err(ActionError::Pinned { player, cell: from });
        }
        Ok(())
    }
}
