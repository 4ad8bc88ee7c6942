//! Follows a game on a real table: the tiles are named as they are drawn, and laid as they lie.

use eclipse_map::Direction::{East, NorthWest, SouthEast, West};
use eclipse_map::{Action, Draw, Galaxy, Guardian, Hex, Piece, PlayerId, Setup, TileId};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let guardians = [273, 271, 274, 272].map(|number| Guardian::new(TileId::new(number)));
    let setup = Setup::new(2).with_species(["hydran", "orion"]).with_guardians(guardians);
    // Every draw is named, so the seed makes no difference.
    let mut galaxy = Galaxy::new(&setup, 0)?;
    let (player, zone, tile) = (PlayerId::new(1), Hex::new(1, 0), TileId::new(104));

    galaxy.apply(Action::ExploreNamed { player, zone, tiles: Draw::one(tile) })?;
    let wormholes = [East, NorthWest, West, SouthEast].into();
    galaxy.apply(Action::PlaceAsLaid { player, tile, wormholes, disc: false })?;

    if let Err(reason) = galaxy.apply(Action::PlaceDisc { player, at: zone }) {
        println!("refused: {reason}");
    }
    // The battle is fought on the table; the map only learns its result.
    galaxy.apply(Action::Remove { at: zone, piece: Piece::Ancient, count: 2 })?;
    galaxy.apply(Action::Remove { at: zone, piece: Piece::Discovery, count: 1 })?;
    galaxy.apply(Action::PlaceDisc { player, at: zone })?;

    let odds = galaxy.explore_odds(player, Hex::new(1, -1))?;
    println!("with tile 104 gone, the next inner tile has ancients: {}", odds.ancients());
    Ok(())
}
