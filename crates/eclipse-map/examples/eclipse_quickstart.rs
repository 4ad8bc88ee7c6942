//! Sets up a game, explores one zone by hand, and lets stand-ins explore the rest.

use eclipse_map::{Action, Galaxy, Hex, PlayerId, Setup};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut galaxy = Galaxy::new(&Setup::new(3).with_species(["planta", "draco", "orion"]), 7)?;
    let (player, zone) = (PlayerId::new(1), Hex::new(1, 0));

    let odds = galaxy.explore_odds(player, zone)?;
    println!("{zone}: ancients {}, discovery {}", odds.ancients(), odds.discovery());

    galaxy.apply(Action::Explore { player, zone })?;
    let choice = galaxy.legal_actions(player)[0];
    galaxy.apply(choice)?;
    println!("{}", choice.to_json());

    galaxy.simulate(7);
    for player in galaxy.players() {
        let tiles: Vec<u16> = galaxy.sectors_of(player.id()).map(|s| s.tile().number()).collect();
        println!("{}: {tiles:?}", player.species().name());
    }
    Ok(())
}
