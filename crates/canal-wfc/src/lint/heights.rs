//! The traps of rises and levels.

use hexgeo::{Direction, Rotation};
use hexgeo_files::text::quoted;

use super::{LintKind, Linter, ids, ring};
use crate::tiles::SocketSet;
use crate::{Config, Socket, Tile, Variant};

impl Linter<'_> {
    pub(super) fn levels(&self) -> u8 {
        Config::default().resolved(self.set).level_count(self.set)
    }

    /// Tiles that rise too far, or to no effect.
    pub(super) fn rises(&mut self) {
        let (levels, levelled) = (self.levels(), self.set.socket_set(Socket::is_levelled));
        for tile in self.set.tiles() {
            let (id, rise) = (quoted(tile.id()), tile.rise().into_array());
            let span = rise.into_iter().fold(0, i8::max) - rise.into_iter().fold(0, i8::min);
            if span as u8 >= levels {
                let message = format!(
                    "{id} can never appear with {levels} levels, since it spans {}",
                    span + 1
                );
                let advice = "lower its rise, or raise levels in the set's defaults".into();
                self.note(LintKind::NeverAppears, &[tile], SocketSet::NONE, message, advice);
            }
            let risen = (0..6).filter(|&side| rise[side] != 0);
            let idle = risen.map(|side| ring(tile)[side]).collect::<SocketSet>() & !levelled;
            if !idle.is_empty() {
                let message =
                    format!("{id} has a rise on {}, which carries no height", self.names(idle));
                let advice =
                    "move the rise to a wet side, or list the socket in levelled_sockets".into();
                self.note(LintKind::IdleRise, &[tile], idle, message, advice);
            }
        }
    }

    /// Tiles with water at two heights, in a set where no water can change height.
    pub(super) fn stranded_channels(&mut self) {
        let set = self.set;
        // Whether two wet sides differ in height, within one channel or in any.
        let has_step = |tile: &Tile, is_within: bool| {
            let variant = Variant { tile, rotation: Rotation::ZERO };
            let wet = variant.wet_sides();
            let differs = |a: Direction, b: Direction| {
                variant.rise(a) != variant.rise(b) && (!is_within || variant.channel(a).contains(b))
            };
            wet.iter().any(|a| wet.iter().any(|b| differs(a, b)))
        };
        let is_free = set.socket_set(|socket| socket.is_wet() && !socket.is_levelled());
        let tiles: Vec<&Tile> = set.tiles().iter().filter(|tile| has_step(tile, false)).collect();
        if !tiles.is_empty()
            && !tiles.iter().any(|tile| has_step(tile, true))
            && self.tiles_with(is_free).is_empty()
            && Config::default().resolved(set).require_single_water_component()
        {
            let message = format!(
                "{} can never appear under require_single_water_component: no lock joins water at two heights",
                ids(&tiles)
            );
            let advice = "add a tile with a rise on one side of its water".into();
            self.note(LintKind::NeverAppears, &tiles, SocketSet::NONE, message, advice);
        }
    }
}
