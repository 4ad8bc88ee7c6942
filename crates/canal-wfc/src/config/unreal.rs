//! The keys of a config that was exported from Unreal.

use hexgeo::{Direction, Hex};
use hexgeo_files::form::At;
use hexgeo_files::{Code, draft};

use super::file::ConfigDraft;
use super::{Area, Biome, Port};

draft! {
    /// A port as Unreal writes it.
    pub(super) struct UnrealPortDraft {
        /// With false, the port is left to the solver.
        enabled: bool = true => [name = "bEnabled"],
        /// The cell.
        coord: Hex => [name = "Coord"],
        /// The side that faces out.
        direction: Direction => [name = "Direction"],
    }
}

impl UnrealPortDraft {
    pub(super) fn port(self) -> Option<Port> {
        self.enabled.then_some(Port::new(self.coord, self.direction))
    }
}

draft! {
    /// A multiplier as Unreal writes it.
    #[derive(Clone, Debug, PartialEq)]
    pub(super) struct UnrealMultiplierDraft {
        /// The id of a tile.
        tile: String => [name = "TileId"],
        /// What to multiply its weight by.
        multiplier: f64 = 1.0 => [name = "Multiplier", range = 0.0..=crate::Tile::MAX_WEIGHT],
    }
}

impl ConfigDraft {
    /// The same request in our own keys.
    pub(crate) fn translated(mut self, at: &At<'_>) -> Self {
        let limits = [
            ("MaxPropagationSteps", self.steps.take()),
            ("MaxSolveTimeSeconds", self.seconds.take()),
        ];
        for (key, _) in limits.into_iter().filter(|(_, limit)| limit.is_some()) {
            let message = "this limit has no effect; only max_attempts bounds a solve";
            at.key(key).warn(Code::Unused, message);
        }
        let everywhere = Biome::new(Area::around(Hex::ORIGIN, u32::MAX));
        let mut biome = everywhere.with_name(std::mem::take(&mut self.profile));
        for UnrealMultiplierDraft { tile, multiplier } in std::mem::take(&mut self.multipliers) {
            *biome.multipliers.entry(tile).or_insert(1.0) *= multiplier;
        }
        if !biome.multipliers.is_empty() {
            self.biomes.get_or_insert_default().items.push(biome);
        }
        self
    }
}
