//! Plays a few rounds and prints the picture: `cargo run --example picture > galaxy.svg`.

use eclipse_map::{Action, Galaxy, Module, Piece, PlayerId, Setup, ShipClass, SvgOptions, View};

/// Settles what it can, and otherwise explores where a wormhole leads.
fn choose(view: &View, player: PlayerId, round: usize) -> Option<Action> {
    let actions = view.legal_actions(player);
    if view.hand().is_some() {
        let with_disc = actions.iter().find(|a| matches!(a, Action::Place { disc: true, .. }));
        return with_disc.or(actions.first()).copied();
    }
    let basic = |a: &&Action| matches!(a, Action::Colonise { square, .. } if !square.is_advanced());
    if let Some(&colony) = actions.iter().find(basic) {
        return Some(colony);
    }
    let mut zones = view.explorable_zones(player);
    zones.retain(|zone| zone.faced);
    zones.sort_by_key(|zone| zone.ring);
    let zone = zones.get(round / 2).or(zones.first())?.cell;
    Some(Action::Explore { player, zone })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let setup = Setup::new(4).with_species(["planta", "draco", "hydran", "orion"]);
    let mut galaxy = Galaxy::new(&setup.with_module(Module::Warp), 3)?;
    for round in 0..7 {
        for player in galaxy.player_ids() {
            while let Some(action) = choose(&galaxy, player, round) {
                galaxy.apply(action)?;
                if galaxy.hand().is_none() {
                    break;
                }
            }
        }
    }
    // Building is the caller's business, reported as an edit.
    for player in galaxy.player_ids() {
        if let Some(at) = galaxy.sectors_of(player).last().map(|sector| sector.cell()) {
            let piece = Piece::Ship(player, ShipClass::ALL[usize::from(player.number()) % 4]);
            galaxy.apply(Action::Add { at, piece, count: 1 + player.number() % 2 })?;
        }
    }
    print!("{}", galaxy.to_svg_with(&SvgOptions::new().with_explorable_zones(PlayerId::new(1))));
    Ok(())
}
