//! Fog of war, kept up to date one pair of eyes at a time.

use super::lines::{self, MAX_VISION, VISIBLE};
use super::{Cell, Glimpse, Ground, Piece, State, Tile};
use crate::{Player, Pos};
use hexgeo_files::words;

words! {
    /// How well a player sees a hex. The variants are ordered from worst to best.
    pub enum Visibility {
        /// Nothing is known.
        Hidden = "hidden",
        /// Its terrain is known, and any castle, but not who is there now.
        Explored = "explored",
        /// At the edge of vision: a unit here is noticed but not made out.
        Partial = "partial",
        /// In full sight.
        Visible = "visible",
    }
}

impl Visibility {
    #[inline]
    pub(crate) fn of(tile: &Tile, player: Player) -> Self {
        // Counting the levels that it reaches needs no branch.
        let (is_watched, is_visible) = (tile.is_watched_by(player), tile.is_visible_to(player));
        let level = usize::from(is_watched | tile.is_explored_by(player))
            + usize::from(is_watched)
            + usize::from(is_visible);
        [Self::Hidden, Self::Explored, Self::Partial, Self::Visible][level]
    }
}

/// What the player to move learnt while a fact was applied.
#[derive(Debug, Default)]
pub(crate) struct Findings {
    /// Whether to fill `enemies`, which a simulation has no use for.
    pub(crate) wants_enemies: bool,
    /// Some hex came into better sight, or proved to have changed.
    pub(crate) raised: bool,
    /// Enemies that came into better sight, with whether that was full sight. It may repeat.
    pub(crate) enemies: Vec<(Cell, bool)>,
}

/// Someone looking from a hex.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Eye {
    pub(crate) player: Player,
    pub(crate) cell: Cell,
    pub(crate) vision: u32,
}

impl State {
    /// How well a player sees a hex. Off the board, everything is hidden.
    pub fn visibility(&self, player: Player, pos: Pos) -> Visibility {
        let tile = self.shape().find(pos).map(|cell| &self.tiles[cell]);
        tile.map_or(Visibility::Hidden, |tile| Visibility::of(tile, player))
    }

    /// The eyes of a unit, were it on `cell`.
    pub(crate) fn eye(&self, piece: &Piece, cell: Cell) -> Eye {
        let own = self.table(piece).figures.vision + u32::from(piece.generals.vision);
        let vision = own.saturating_add_signed(self.terrain_effect(piece, cell).vision);
        Eye { player: piece.player, cell, vision: vision.clamp(1, MAX_VISION) }
    }

    pub(super) fn castle_eye(&self, index: usize) -> Eye {
        let castle = &self.castles[index];
        Eye { player: castle.player, cell: castle.cell, vision: self.rules().castle().vision }
    }

    /// The eyes of all of a side's units and castles.
    fn eyes(&self, player: Player) -> impl Iterator<Item = Eye> {
        let units =
            self.army(player).filter_map(|(_, piece)| Some(self.eye(piece, piece.field()?)));
        let castles = self.castles.iter().enumerate();
        let castles = castles.filter(move |(_, it)| it.player == player && it.standing);
        units.chain(castles.map(|(index, _)| self.castle_eye(index)))
    }

    /// Adds the sight of all of a side's units and castles to tiles that have none of it.
    pub(super) fn open_eyes(&mut self, player: Player) {
        for eye in Vec::from_iter(self.eyes(player)) {
            self.look::<true>(eye, &mut Findings::default());
        }
    }

    /// Whether any of a player's sight lines reaches a cell now. It would then notice a change of
    /// terrain there, if only by its shadow.
    pub(crate) fn overlooks(&self, player: Player, cell: Cell) -> bool {
        let mut near =
            self.eyes(player).filter(|eye| self.shape().distance(eye.cell, cell) <= eye.vision);
        near.any(|eye| {
            let (fan, mut next) = (self.shape().fan(eye.vision), 0);
            while let Some(node) = fan.get(next) {
                let reached = eye.cell.offset(node.offset);
                if reached == cell {
                    return true;
                }
                next += 1 + if self.tiles[reached].ground.blocks_sight() {
                    node.behind as usize
                } else {
                    0
                };
            }
            false
        })
    }

    /// Changes a cell's ground, and with it the sight of everyone near.
    pub(super) fn change_ground(&mut self, cell: Cell, ground: Ground) {
        let near = |state: &Self| {
            let eyes = Player::ALL.into_iter().flat_map(|player| state.eyes(player));
            Vec::from_iter(eyes.filter(|eye| state.shape().distance(eye.cell, cell) <= eye.vision))
        };
        near(self).into_iter().for_each(|eye| self.look_away(eye));
        self.tiles[cell].ground = ground;
        near(self).into_iter().for_each(|eye| self.look::<true>(eye, &mut Findings::default()));
    }

    /// Follows every sight line from an eye, exploring each hex up to its first blocker.
    ///
    /// With `STAY` the eye's sight lasts until [`look_away`](Self::look_away). Without, it is
    /// passing through.
    pub(super) fn look<const STAY: bool>(&mut self, eye: Eye, findings: &mut Findings) {
        let side = eye.player.index();
        let fan = self.setting.shape.fan(eye.vision);
        let tiles = &mut self.tiles.0[..];
        let mut raised = false;
        let mut next = 0;
        while let Some(node) = fan.get(next) {
            let cell = eye.cell.offset(node.offset);
            let tile = &mut tiles[cell.index()];
            // One partial line is more than none, and one full line is more than any partial ones.
            let rises = tile.sight[side] < node.weight;
            raised |= rises | (tile.known[side] != tile.ground);
            tile.known[side] = tile.ground;
            if STAY {
                tile.sight[side] += node.weight;
            }
            if tile.occupant.belongs_to(eye.player.opponent()) && rises {
                let full = node.weight == VISIBLE;
                if let Some(index) = tile.occupant.index().filter(|_| full) {
                    self.pieces[index].glimpse_at(cell, self.clock.turn);
                }
                if findings.wants_enemies {
                    findings.enemies.push((cell, full));
                }
            }
            next += 1;
            if tile.ground.blocks_sight() {
                next += node.behind as usize;
            }
        }
        if eye.player == self.clock.current {
            findings.raised |= raised;
        }
    }

    pub(super) fn look_away(&mut self, eye: Eye) {
        let side = eye.player.index();
        let fan = self.setting.shape.fan(eye.vision);
        let tiles = &mut self.tiles.0[..];
        let mut next = 0;
        while let Some(node) = fan.get(next) {
            let tile = &mut tiles[eye.cell.offset(node.offset).index()];
            tile.sight[side] -= node.weight;
            next += 1;
            if tile.ground.blocks_sight() {
                next += node.behind as usize;
            }
        }
    }

    /// Whether either line between two hexes, within range, is known to the player to be clear.
    pub(crate) fn has_line(&self, player: Player, from: Cell, to: Cell) -> bool {
        let is_clear = |known: Ground| known != Ground::HIDDEN && !known.blocks_sight();
        self.any_line(from, to, |tile| is_clear(tile.known[player.index()]))
    }

    /// Whether `clear` holds of every hex between the ends, on either line.
    pub(crate) fn any_line(&self, from: Cell, to: Cell, clear: impl Fn(&Tile) -> bool) -> bool {
        let shape = self.shape();
        let lines = lines::between(shape.spot(from).axial_to(shape.spot(to)));
        lines.iter().any(|line| {
            let mut cells = line.iter().map(|hex| from.offset(hex.q + hex.r * shape.stride));
            cells.all(|cell| clear(&self.tiles[cell]))
        })
    }
}

impl Piece {
    /// Notes that the enemy has it in full sight on `cell`.
    pub(super) fn glimpse_at(&mut self, cell: Cell, turn: u32) {
        self.glimpse = Some(Glimpse { cell, turn, soldiers: self.soldiers });
    }
}
