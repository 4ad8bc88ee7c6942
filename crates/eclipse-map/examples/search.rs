//! A bot that sees only the public view: it deals galaxies from it, tries each zone in each, and
//! compares what it finds with the exact odds.

use eclipse_map::{Action, ActionError, Galaxy, Hex, PlayerId, Setup, View};

const DEALS: u32 = 1000;

/// The mean points of the best tile that the player could claim at once.
fn value(view: &View, player: PlayerId, zone: Hex) -> Result<f64, ActionError> {
    let mut total = 0;
    for seed in 0..DEALS {
        let mut guess = view.deal(seed.into());
        guess.apply(Action::Explore { player, zone })?;
        let claims = guess.legal_actions(player).into_iter().filter_map(|action| match action {
            Action::Place { tile, disc: true, .. } => view.tile_set().tile(tile),
            _ => None,
        });
        total += claims.map(|tile| u32::from(tile.points())).max().unwrap_or(0);
    }
    Ok(f64::from(total) / f64::from(DEALS))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let galaxy = Galaxy::new(&Setup::new(2).with_species(["draco"]), 1)?;
    let (view, player) = (galaxy.view(), PlayerId::new(1));
    for zone in view.explorable_zones(player) {
        let odds = view.explore_odds(player, zone.cell)?;
        println!(
            "{} ({}): placeable {}, {:.2} points a tile, {:.2} for the better of two",
            zone.cell,
            zone.ring,
            odds.placeable(),
            odds.expected_points().to_f64(),
            value(view, player, zone.cell)?,
        );
    }
    Ok(())
}
