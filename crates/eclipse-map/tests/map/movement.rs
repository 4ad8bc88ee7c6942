use eclipse_map::*;

use crate::scene::*;

const EAST: Hex = at(3, 0);

fn go(ship: ShipClass, from: Hex, to: Hex) -> Action {
    Action::Move { player: P1, ship, from, to }
}

fn leave(to: Hex) -> Action {
    go(ShipClass::Interceptor, HOME, to)
}

#[test]
fn both_edges_need_a_wormhole_or_with_the_generator_either() {
    // The home has a wormhole to the east, and none to the north-east.
    for (cell, steps, plain, generated) in [
        (EAST, 0, true, true),
        (EAST, 1, false, true),
        (at(3, -1), 1, false, true),
        (at(3, -1), 0, false, false),
    ] {
        let mut galaxy = lay(duel("planta"), &[(304, cell.q, cell.r, steps)]);
        assert_eq!(galaxy.check(leave(cell)).is_ok(), plain);
        grant(&mut galaxy, P1, Ability::WormholeGenerator);
        assert_eq!(galaxy.check(leave(cell)).is_ok(), generated);
        assert_eq!(galaxy.connects(P1, cell, HOME), generated);
        assert_eq!(galaxy.connects(P2, cell, HOME), plain);
    }
}

#[test]
fn ships_never_enter_an_empty_zone_and_starbases_never_move() {
    let mut galaxy = lay(duel("planta"), &[(304, 3, 0, 0)]);
    assert_eq!(refusal(&galaxy, leave(at(1, 0))), "there is no sector at (1, 0)");
    assert!(refusal(&galaxy, leave(HOME)).contains("does not connect"));
    assert!(refusal(&galaxy, go(ShipClass::Cruiser, HOME, EAST)).contains("(2, 0) has 0"));
    add(&mut galaxy, HOME, Piece::Ship(P1, ShipClass::Starbase), 1);
    assert!(refusal(&galaxy, go(ShipClass::Starbase, HOME, EAST)).contains("cannot move"));
    galaxy.apply(leave(EAST)).unwrap();
    assert_eq!(
        [HOME, EAST].map(|cell| galaxy.sector(cell).unwrap().count(interceptor(P1))),
        [0, 1]
    );
}

#[test]
fn warp_portals_connect_to_each_other_and_a_neighbour_is_listed_once() {
    let mut galaxy = lay(duel("planta"), &[(381, 3, 0, 0), (382, -5, 0, 0)]);
    assert!(refusal(&galaxy, leave(at(-5, 0))).contains("does not connect"));
    add(&mut galaxy, HOME, Piece::WarpPortal, 1);
    let linked: Vec<_> = galaxy.connections(P1, HOME).map(Sector::cell).collect();
    assert_eq!(linked, [EAST, at(-5, 0)]);
    assert_eq!(galaxy.check(leave(at(-5, 0))), Ok(()));
}

/// How many of player 1's five interceptors get out of the home, past these pieces.
fn escapees(species: &str, cloaked: bool, pieces: &[(Piece, u8)]) -> usize {
    let mut galaxy = lay(duel(species), &[(304, 3, 0, 0)]);
    add(&mut galaxy, HOME, interceptor(P1), 4);
    pieces.iter().for_each(|&(piece, count)| add(&mut galaxy, HOME, piece, count));
    if cloaked {
        grant(&mut galaxy, P1, Ability::CloakingDevice);
    }
    std::iter::from_fn(|| galaxy.apply(leave(EAST)).ok()).count()
}

#[test]
fn each_hostile_ship_pins_one_and_with_a_cloak_it_takes_two() {
    let starbase = |player| Piece::Ship(player, ShipClass::Starbase);
    let mixed = [(interceptor(P2), 1), (Piece::Ancient, 1), (Piece::Guardian, 1)];
    assert_eq!(escapees("planta", false, &[]), 5);
    assert_eq!(escapees("planta", false, &mixed), 2);
    assert_eq!(escapees("draco", false, &mixed), 3);
    assert_eq!(escapees("planta", true, &mixed), 4);
    assert_eq!(escapees("planta", true, &mixed[..1]), 5);
    assert_eq!(escapees("planta", false, &[(starbase(P2), 9)]), 0);
    assert_eq!(escapees("planta", false, &[(interceptor(P2), 2), (starbase(P1), 1)]), 4);
}

#[test]
fn the_defender_pins_all_even_with_a_cloak() {
    let mut galaxy = lay(duel("planta"), &[(102, 1, 0, 0)]);
    add(&mut galaxy, Hex::ORIGIN, interceptor(P1), 200);
    grant(&mut galaxy, P1, Ability::CloakingDevice);
    let out = go(ShipClass::Interceptor, Hex::ORIGIN, at(1, 0));
    assert_eq!(refusal(&galaxy, out), "the ships of player 1 at (0, 0) are pinned");
    galaxy.apply(Action::Remove { at: Hex::ORIGIN, piece: Piece::Defender, count: 1 }).unwrap();
    assert_eq!(galaxy.unpinned_ships(P1, Hex::ORIGIN), 200);
}

#[test]
fn a_full_sector_takes_no_more_ships() {
    let mut galaxy = lay(duel("planta"), &[(304, 3, 0, 0)]);
    add(&mut galaxy, EAST, interceptor(P1), 255);
    assert!(refusal(&galaxy, leave(EAST)).contains("room for 0 more"));
    assert!(!galaxy.legal_actions(P1).contains(&leave(EAST)));
}

#[test]
fn cells_sixteen_apart_do_not_get_mixed_up() {
    let cells = [at(3, 0), at(19, 0), at(3, -16), at(-29, 32)];
    let tiles: Vec<_> = cells.iter().zip(304..).map(|(cell, n)| (n, cell.q, cell.r, 0)).collect();
    let galaxy = lay(duel("planta"), &tiles);
    assert_eq!(
        cells.map(|cell| galaxy.sector(cell).unwrap().tile().number()),
        [304, 305, 306, 307]
    );
    assert_eq!(galaxy.sector(at(35, 0)), None);
}
