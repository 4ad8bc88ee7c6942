//! Tile 214 of the first edition, which release 0.1 shuffled in with the `expansion` although it
//! comes with Shadow of the Rift. What that release dealt and stored must still hold.

use hexgeo_files::form::At;

use crate::{Edition, Module, Ring, TileId, TileSet, View};

const TILE: TileId = TileId::new(214);

/// The first version of a galaxy, a view or a setup in which the tile has its own module.
const MOVED_IN: u32 = 3;

fn is_affected(tiles: &TileSet, modules: &[Module]) -> bool {
    let is_left_out = modules.contains(&Module::Expansion) && !modules.contains(&Module::Rift);
    is_left_out && *tiles == Edition::NewDawn.tile_set()
}

/// The shipped tiles as the file at `at` means them.
pub(crate) fn as_stored(mut tiles: TileSet, modules: &[Module], at: &At<'_>) -> TileSet {
    if is_affected(&tiles, modules) && at.stated_version().is_some_and(|it| it < MOVED_IN) {
        tiles.tile_mut(TILE).into_iter().for_each(|tile| tile.module = Module::Expansion);
    }
    tiles
}

/// The tile, if it must be shuffled with a ring's stack and then taken out, so that a seed puts
/// all other tiles in the order that it always has.
pub(crate) fn only_shuffled(view: &View, ring: Ring) -> Option<TileId> {
    (ring == Ring::Middle && is_affected(view.tile_set(), view.modules())).then_some(TILE)
}
