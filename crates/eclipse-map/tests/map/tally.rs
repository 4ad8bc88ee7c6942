use eclipse_map::*;
use serde_json::{Map, Value, json};

use crate::scene::*;

/// The tally, by going through the sectors once for each figure.
pub(crate) fn plain_count(view: &Galaxy) -> Value {
    let meet = |a: &Sector, b: &Sector| {
        let facing =
            |d: Direction| a.wormholes().contains(d) && b.wormholes().contains(d.opposite());
        a.cell().direction_to(b.cell()).is_some_and(facing)
            || (a.has_warp_portal() && b.has_warp_portal())
    };
    let players = view.players().map(|player| {
        let id = player.id();
        let held: Vec<&Sector> = view.sectors().filter(|s| s.owner() == Some(id)).collect();
        let sum = |of: &dyn Fn(&Sector) -> u8| held.iter().map(|s| u32::from(of(s))).sum::<u32>();
        let printed = |sector: &Sector| view.tile_set().tile(sector.tile()).unwrap();
        let (mut cubes, mut free, mut ships) = (Map::new(), Map::new(), Map::new());
        for &kind in Square::ALL {
            let taken = sum(&|s| s.count(Piece::Cube(kind)));
            cubes.insert(kind.to_string(), taken.into());
            free.insert(kind.to_string(), (sum(&|s| s.squares()[kind]) - taken).into());
        }
        for &class in ShipClass::ALL {
            let all: u32 = view.sectors().map(|s| u32::from(s.count(Piece::Ship(id, class)))).sum();
            ships.insert(class.to_string(), all.into());
        }
        let touches = |other| view.sectors_of(other).any(|b| held.iter().any(|a| meet(a, b)));
        let monoliths = sum(&|s| s.count(Piece::Monolith));
        json!({
            "id": id, "species": player.species().id(), "sectors": held.len(),
            "sector_points": sum(&|s| printed(s).points()),
            "monoliths": monoliths, "monolith_points": 3 * monoliths,
            "cubes": cubes, "free_squares": free, "ships": ships,
            "artifacts": sum(&|s| printed(s).has_artifact().into()),
            "score": crate::score::plain_score(view, player),
            "connected": view.player_ids().filter(|&o| o != id && touches(o)).collect::<Vec<_>>(),
        })
    });
    json!({"players": players.collect::<Vec<_>>()})
}

#[test]
fn a_sector_holds_one_monolith_which_scores_for_its_owner() {
    let mut galaxy = duel("planta");
    let build = Action::Add { at: HOME, piece: Piece::Monolith, count: 1 };
    undoably(&mut galaxy, build);
    assert_eq!(refusal(&galaxy, build), "monolith: (2, 0) has room for 0 more, not 1");
    let points = |galaxy: &Galaxy| {
        galaxy.tally().players.iter().map(|p| p.monolith_points).collect::<Vec<_>>()
    };
    assert_eq!(points(&galaxy), [3, 0]);
    galaxy.apply(Action::RemoveDisc { player: P1, at: HOME }).unwrap();
    assert_eq!(points(&galaxy), [0, 0]);
    add(&mut galaxy, HOME, Piece::Disc(P2), 1);
    assert_eq!(points(&galaxy), [0, 3]);
}

#[test]
fn players_are_connected_by_two_wormholes_or_two_portals_but_not_by_a_generator() {
    let mut galaxy = lay(duel("planta"), &[(304, 3, 0, 1)]);
    add(&mut galaxy, at(3, 0), Piece::Disc(P2), 1);
    grant(&mut galaxy, P1, Ability::WormholeGenerator);
    let connected = |galaxy: &Galaxy| {
        galaxy.tally().players.into_iter().map(|p| p.connected).collect::<Vec<_>>()
    };
    assert_eq!(connected(&galaxy), [[], []]);
    galaxy
        .apply(Action::Turn { at: at(3, 0), orientation: Orientation::Rotation(turn(0)) })
        .unwrap();
    assert_eq!(connected(&galaxy), [[P2], [P1]]);
    galaxy.undo();
    add(&mut galaxy, HOME, Piece::WarpPortal, 1);
    add(&mut galaxy, at(-2, 0), Piece::WarpPortal, 1);
    assert_eq!(connected(&galaxy), [[P2], [P1]]);
}
