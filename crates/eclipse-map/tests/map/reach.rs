use std::collections::BTreeMap;

use eclipse_map::*;

use crate::scene::*;

/// Really moves up to `ships` ships one step, and returns how many went.
fn advance(galaxy: &mut Galaxy, player: PlayerId, from: Hex, to: Hex, ships: u32) -> u32 {
    let mut one = || {
        ShipClass::ALL
            .iter()
            .any(|&ship| galaxy.apply(Action::Move { player, ship, from, to }).is_ok())
    };
    (0..ships).take_while(|_| one()).count() as u32
}

/// Tries every walk with real moves, noting the fewest moves and the most ships for each sector.
fn walk(
    galaxy: &Galaxy,
    player: PlayerId,
    path: &mut Vec<Hex>,
    ships: u32,
    best: &mut BTreeMap<Hex, (u32, u32)>,
) {
    let (from, moves) = (path[path.len() - 1], path.len() as u32 - 1);
    let entry = best.entry(from).or_insert((moves, ships));
    *entry = (entry.0.min(moves), entry.1.max(ships));
    for to in galaxy
        .sectors()
        .map(Sector::cell)
        .filter(|&to| moves < 3 && galaxy.connects(player, from, to))
    {
        let mut next = galaxy.clone();
        let moved = advance(&mut next, player, from, to, ships);
        if moved > 0 {
            path.push(to);
            walk(&next, player, path, moved, best);
            path.pop();
        }
    }
}

#[test]
fn reach_and_routes_equal_trying_every_walk() {
    let mut thinned = 0;
    for seed in 0..40 {
        let mut galaxy = midgame(seed, 350);
        if let Some(hand) = galaxy.hand() {
            galaxy.apply(Action::Discard { player: hand.player() }).unwrap();
        }
        for cell in galaxy.sectors().map(Sector::cell).step_by(4).collect::<Vec<_>>() {
            add(&mut galaxy, cell, interceptor(P1), 3);
        }
        for (sector, (player, ships)) in
            galaxy.sectors().flat_map(|s| s.fleets().map(move |f| (s, f)))
        {
            let (from, ships) = (sector.cell(), ships.mobile().saturating_sub(seed as u32 % 2));
            let Ok(reach) = galaxy.reach(Fleet::new(player, from).with_ships(ships), 3) else {
                assert_eq!(ships, 0);
                continue;
            };
            let mut best = BTreeMap::new();
            walk(&galaxy, player, &mut vec![from], ships, &mut best);
            assert_eq!(
                reach
                    .arrivals()
                    .iter()
                    .map(|a| (a.cell, (a.moves, a.ships)))
                    .collect::<BTreeMap<_, _>>(),
                best
            );
            for arrival in reach.arrivals() {
                assert_eq!(reach.route(arrival.cell).unwrap().len() as u32, arrival.moves + 1);
                let (route, mut moved) =
                    (reach.route_for(arrival.cell, arrival.ships).unwrap(), galaxy.clone());
                let left = route
                    .windows(2)
                    .fold(ships, |n, step| advance(&mut moved, player, step[0], step[1], n));
                assert_eq!((route[0], left), (from, arrival.ships));
                thinned += usize::from(arrival.ships < ships);
            }
        }
    }
    assert!(thinned > 100, "pinning came into it");
}

#[test]
fn a_longer_route_can_bring_more_ships() {
    // Two moves east past an ancient; or south-east, east, and on through a warp portal.
    let tiles = [(304, 3, 0, 0), (382, 4, 0, 0), (306, 2, 1, 3), (381, 3, 1, 0)];
    let mut galaxy = lay(duel("planta"), &tiles);
    add(&mut galaxy, HOME, interceptor(P1), 2);
    add(&mut galaxy, at(3, 0), Piece::Ancient, 1);
    let within = |moves| galaxy.reach(Fleet::new(P1, HOME), moves).unwrap();
    let end = |moves| within(moves).arrival(at(4, 0)).map(|a| (a.moves, a.ships));
    assert_eq!([end(1), end(2), end(u32::MAX)], [None, Some((2, 2)), Some((2, 3))]);
    assert_eq!(within(3).route(at(4, 0)).unwrap(), [HOME, at(3, 0), at(4, 0)]);
    assert_eq!(within(3).route_for(at(4, 0), 3).unwrap(), [HOME, at(2, 1), at(3, 1), at(4, 0)]);
}

#[test]
fn threats_are_the_fleets_of_others_that_can_get_there() {
    let mut galaxy = lay(duel("planta"), &[(102, 1, 0, 0), (106, -1, 0, 0)]);
    let list = |threats: Vec<Threat>| {
        threats.iter().map(|t| (t.player, t.moves, t.route.len())).collect::<Vec<_>>()
    };
    assert_eq!(list(galaxy.threats(HOME, 9)), [], "the defender is in the way");
    galaxy.apply(Action::Remove { at: Hex::ORIGIN, piece: Piece::Defender, count: 1 }).unwrap();
    assert_eq!(list(galaxy.threats(HOME, 3)), []);
    assert_eq!(list(galaxy.threats(HOME, 4)), [(P2, 4, 5)]);
    assert_eq!(list(galaxy.who_can_reach(HOME, 4)), [(P1, 0, 1), (P2, 4, 5)]);
}

#[test]
fn a_fleet_that_is_not_there_is_an_error() {
    let galaxy = duel("planta");
    let error = |fleet| galaxy.reach(fleet, 2).unwrap_err().to_string();
    assert!(error(Fleet::new(P2, HOME)).contains("has 0 ships that can move at (2, 0)"));
    assert!(error(Fleet::new(P1, HOME).with_ships(2)).contains("needs 2"));
    assert!(error(Fleet::new(P1, at(9, 9))).contains("no sector"));
    assert!(error(Fleet::new(PlayerId::new(9), HOME)).contains("no player 9"));
}
