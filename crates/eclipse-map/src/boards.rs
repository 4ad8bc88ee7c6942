//! What lies beside the map: the blueprints and the score sheets.

use crate::ids::MAX_PLAYERS;
use crate::{Blueprint, CombatClass, PlayerId, Sheet, ShipClass, Species, TileSet, View};

/// A blueprint for each [`CombatClass`].
pub(crate) type Blueprints = [Blueprint; CombatClass::ALL.len()];

/// What one player has beside the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Board {
    pub(crate) blueprints: [Blueprint; ShipClass::ALL.len()],
    pub(crate) sheet: Sheet,
}

impl Board {
    /// As a species starts. `plain` are the blueprints of `tiles`.
    pub(crate) fn new(species: &Species, tiles: &TileSet, plain: &Blueprints) -> Self {
        let blueprints = std::array::from_fn(|index| {
            let class = ShipClass::ALL[index];
            species.refitted(plain[CombatClass::from(class) as usize], class, tiles.edition())
        });
        Self { blueprints, sheet: Sheet::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Boards {
    pub(crate) players: [Board; MAX_PLAYERS],
    /// Only those of the neutral classes count.
    pub(crate) neutral: Blueprints,
}

impl Boards {
    pub(crate) fn new<'a>(species: impl Iterator<Item = &'a Species>, tiles: &TileSet) -> Self {
        let mut boards = Self { players: Default::default(), neutral: tiles.blueprints() };
        for (board, species) in boards.players.iter_mut().zip(species) {
            *board = Board::new(species, tiles, &boards.neutral);
        }
        boards
    }

    /// A player's blueprint, or without one that of a neutral class.
    pub(crate) fn blueprint_mut(
        &mut self,
        player: Option<PlayerId>,
        class: CombatClass,
    ) -> &mut Blueprint {
        match player {
            Some(player) => &mut self.players[player.index()].blueprints[class as usize],
            None => &mut self.neutral[class as usize],
        }
    }
}

impl View {
    /// What a player's ships of a class have now; or, without a player, a neutral class. `None`
    /// for a player who is not in the game, or who can have no such ships.
    pub fn blueprint(&self, player: Option<PlayerId>, class: CombatClass) -> Option<Blueprint> {
        match player {
            Some(player) => self.board(player)?.blueprints.get(class as usize).copied(),
            None => class.is_neutral().then(|| self.boards.neutral[class as usize]),
        }
    }

    /// A player's score sheet. The values of their reputation tiles are hidden, unless this is
    /// [their own view](crate::Galaxy::view_for).
    pub fn sheet(&self, player: PlayerId) -> Option<Sheet> {
        self.board(player).map(|board| board.sheet)
    }

    fn board(&self, player: PlayerId) -> Option<&Board> {
        self.boards.players[..self.game.seats.len()].get(player.index())
    }
}
