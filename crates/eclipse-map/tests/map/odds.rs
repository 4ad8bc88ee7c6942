use eclipse_map::*;

use crate::scene::*;

const OUTER: Hex = at(3, 0);

fn exact(odds: &Odds<'_>) -> Vec<Fraction> {
    let figures = [odds.placeable(), odds.ancients(), odds.discovery(), odds.expected_points()];
    let squares = Square::ALL.iter().map(|&square| odds.expected_squares(square));
    figures.into_iter().chain([odds.expected_total_squares()]).chain(squares).collect()
}

/// The same figures for one real draw.
fn observed(view: &View, zone: Hex, seed: u64) -> Vec<f64> {
    let mut galaxy = view.deal(seed);
    let drawn = galaxy.apply(Action::Explore { player: P1, zone }).unwrap().drawn.unwrap();
    let tiles = || drawn.tiles().iter().map(|&id| view.tile_set().tile(id).unwrap());
    let mean = |value: &dyn Fn(&Tile) -> u32| {
        f64::from(tiles().map(value).sum::<u32>()) / tiles().len() as f64
    };
    let placeable = galaxy.legal_actions(P1).len() > 1;
    let chances = [placeable, tiles().any(|t| t.ancients() > 0), tiles().any(Tile::has_discovery)];
    let means = [mean(&|t| t.points().into()), mean(&|t| t.squares().total())];
    let squares = Square::ALL.iter().map(|&square| mean(&|t| t.squares()[square].into()));
    chances.map(f64::from).into_iter().chain(means).chain(squares).collect()
}

/// Each figure must lie within 4.5 standard errors of its sample mean.
fn agree_with_dealing(view: &View, zone: Hex, deals: u32) {
    let exact = exact(&view.explore_odds(P1, zone).unwrap());
    let mut sums = vec![(0.0, 0.0); exact.len()];
    for seed in 0..deals {
        for (value, (sum, squares)) in observed(view, zone, seed.into()).into_iter().zip(&mut sums)
        {
            (*sum, *squares) = (*sum + value, *squares + value * value);
        }
    }
    let deals = f64::from(deals);
    for (index, (figure, (sum, squares))) in exact.into_iter().zip(sums).enumerate() {
        let mean = sum / deals;
        let error = ((squares / deals - mean * mean).max(0.0) / deals).sqrt();
        assert!(
            (mean - figure.to_f64()).abs() <= 4.5 * error + 1e-9,
            "figure {index}: {figure}, but dealt {mean}"
        );
    }
}

/// A stack as dealt, nearly used up, empty, and reshuffled; for one tile and for two.
fn positions() -> Vec<(Galaxy, Hex)> {
    let mut positions = vec![(duel("planta"), at(1, 0)), (duel("planta"), at(3, -1))];
    for (species, draws) in [("planta", &[0, 4, 5, 7][..]), ("draco", &[0, 2, 3, 5])] {
        for &count in draws {
            let mut galaxy = duel(species);
            for _ in 0..count {
                burn(&mut galaxy, OUTER);
            }
            positions.push((galaxy, OUTER));
        }
    }
    // Only a tile without wormholes makes the chance of placing a true fraction.
    let mut tiles: serde_json::Value = serde_json::from_str(&TileSet::default().to_json()).unwrap();
    for entry in tiles["tiles"].as_array_mut().unwrap().iter_mut().rev().take(12) {
        entry["wormholes"] = serde_json::json!([]);
    }
    let setup = Setup::new(2).with_tile_set(TileSet::from_json(tiles.to_string()).unwrap());
    positions.push((Galaxy::new(&setup.with_species(["draco"]), 1).unwrap(), OUTER));
    positions
}

#[test]
fn the_odds_agree_with_dealing_and_drawing() {
    positions().iter().for_each(|(galaxy, zone)| agree_with_dealing(galaxy, *zone, 10_000));
}

#[test]
#[ignore = "the full-size run"]
fn the_odds_agree_with_dealing_and_drawing_100_000_times() {
    positions().iter().for_each(|(galaxy, zone)| agree_with_dealing(galaxy, *zone, 100_000));
}

#[test]
fn the_odds_are_those_counted_from_the_tiles() {
    let text = |galaxy: &Galaxy| {
        let odds = galaxy.explore_odds(P1, OUTER).unwrap();
        format!("{} {} {}", odds.draws(), odds.ancients(), odds.discovery())
    };
    // Of the 20 outer tiles with the warp module, 4 have ancients and 12 a discovery.
    assert_eq!(text(&duel("planta")), "1 1/5 3/5");
    assert_eq!(text(&duel("draco")), "2 7/19 81/95");
    // One unseen tile of 18, three with ancients; then one of the discards 301 and 304.
    let mut galaxy = stacked(duel("draco"), Ring::Outer, &[301, 304, 313]);
    burn(&mut galaxy, OUTER);
    assert_eq!(text(&galaxy), "2 7/12 29/36");
}

#[test]
fn the_odds_do_not_change_with_the_hidden_order_or_subset() {
    let [first, second] = [[301, 302, 303, 305, 311], [318, 317, 310, 306, 304]]
        .map(|tiles| stacked(duel("draco"), Ring::Outer, &tiles));
    let odds = |galaxy: &Galaxy| exact(&galaxy.explore_odds(P1, OUTER).unwrap());
    assert_eq!(odds(&first), odds(&second));
}

#[test]
fn a_zone_that_cannot_be_explored_has_no_odds() {
    let galaxy = duel("planta");
    assert!(matches!(galaxy.explore_odds(P1, HOME), Err(ActionError::ZoneOccupied { .. })));
    assert!(matches!(galaxy.explore_odds(P2, OUTER), Err(ActionError::ZoneOutOfReach { .. })));
}
