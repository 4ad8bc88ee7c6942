use eclipse_map::*;

use crate::scene::*;

const INNER: Hex = at(1, 0);
const OUTER: Hex = at(3, 0);

fn explore(zone: Hex) -> Action {
    Action::Explore { player: P1, zone }
}

fn place(number: u16, steps: u8, disc: bool) -> Action {
    Action::Place { player: P1, tile: tile(number), rotation: turn(steps), disc }
}

fn holding(species: &str, zone: Hex, tiles: &[u16]) -> Galaxy {
    let mut galaxy = stacked(duel(species), Ring::of(zone).unwrap(), tiles);
    galaxy.apply(explore(zone)).unwrap();
    galaxy
}

#[test]
fn zones_beside_the_home_are_listed_with_their_ring_and_marked_if_unfaced() {
    let zones = duel("planta").explorable_zones(P1);
    let zones: Vec<_> = zones.iter().map(|zone| (zone.cell, zone.ring, zone.faced)).collect();
    let expected = [
        (at(2, -1), Ring::Middle, true),
        (at(3, -1), Ring::Outer, false),
        (INNER, Ring::Inner, true),
        (OUTER, Ring::Outer, true),
        (at(1, 1), Ring::Middle, false),
        (at(2, 1), Ring::Outer, true),
    ];
    assert_eq!(zones, expected);
}

#[test]
fn bad_zones_are_refused() {
    let galaxy = duel("planta");
    assert_eq!(refusal(&galaxy, explore(HOME)), "the zone (2, 0) is occupied by tile 226");
    assert!(refusal(&galaxy, explore(at(0, 1))).contains("is not beside a sector"));
    assert!(refusal(&galaxy, explore(at(i32::MAX, i32::MAX))).contains("beyond ring"));
    let stranger = Action::Explore { player: PlayerId::new(3), zone: INNER };
    assert_eq!(refusal(&galaxy, stranger), "there is no player 3: this game has players 1 to 2");
}

#[test]
fn a_pinned_ship_cannot_explore_but_a_disc_can() {
    let mut galaxy = lay(duel("planta"), &[(304, 3, 0, 0)]);
    add(&mut galaxy, OUTER, interceptor(P1), 1);
    assert_eq!(galaxy.check(explore(at(4, 0))), Ok(()));
    add(&mut galaxy, OUTER, interceptor(P2), 1);
    assert!(refusal(&galaxy, explore(at(4, 0))).contains("unpinned"));
    add(&mut galaxy, OUTER, Piece::Disc(P1), 1);
    assert_eq!(galaxy.check(explore(at(4, 0))), Ok(()));
}

#[test]
fn between_the_steps_only_the_explorer_plays() {
    let mut galaxy = holding("planta", OUTER, &[304]);
    assert_eq!(galaxy.legal_actions(P2), []);
    for action in [
        explore(INNER),
        Action::Discard { player: P2 },
        Action::RemoveDisc { player: P1, at: HOME },
    ] {
        assert_eq!(
            refusal(&galaxy, action),
            "player 1 must first place or discard tile 304, drawn for (3, 0)"
        );
    }
    assert!(refusal(&galaxy, place(305, 0, false)).contains("not in the hand"));
    assert!(refusal(&galaxy, place(304, 1, false)).ends_with("(legal rotations: 0, 3)"));
    grant(&mut galaxy, P1, Ability::WormholeGenerator);
    galaxy.apply(place(304, 1, false)).unwrap();
    assert!(refusal(&galaxy, Action::Discard { player: P1 }).contains("has drawn no tile"));
}

#[test]
fn with_no_legal_rotation_the_tile_is_discarded() {
    let mut galaxy = holding("planta", at(3, -1), &[304]);
    assert_eq!(galaxy.legal_actions(P1), [Action::Discard { player: P1 }]);
    galaxy.apply(Action::Discard { player: P1 }).unwrap();
    assert_eq!(galaxy.location(tile(304)), Some(Location::Discards));
    assert_eq!(galaxy.sector(at(3, -1)), None);
}

#[test]
fn a_warp_portal_does_not_connect_a_tile_being_placed() {
    let mut galaxy = holding("planta", at(3, -1), &[381]);
    add(&mut galaxy, HOME, Piece::WarpPortal, 1);
    assert_eq!(galaxy.legal_actions(P1), [Action::Discard { player: P1 }]);
}

#[test]
fn without_ancients_the_explorer_takes_the_discovery() {
    for disc in [false, true] {
        let mut galaxy = holding("planta", OUTER, &[311]);
        assert!(galaxy.apply(place(311, 3, disc)).unwrap().took_discovery);
        let sector = galaxy.sector(OUTER).unwrap();
        assert_eq!((sector.has_discovery(), sector.owner()), (false, disc.then_some(P1)));
        assert_eq!(sector.wormholes(), edges(&[0, 1, 3]));
    }
    assert!(!holding("planta", OUTER, &[304]).apply(place(304, 0, true)).unwrap().took_discovery);
}

#[test]
fn ancients_keep_the_discovery_and_only_draco_settle_among_them() {
    let mut galaxy = holding("planta", OUTER, &[301]);
    assert!(refusal(&galaxy, place(301, 0, true)).contains("hostile"));
    let mut draco = holding("draco", OUTER, &[301]);
    for (galaxy, disc) in [(&mut galaxy, false), (&mut draco, true)] {
        assert!(!galaxy.apply(place(301, 0, disc)).unwrap().took_discovery);
        let sector = galaxy.sector(OUTER).unwrap();
        assert_eq!(
            (sector.ancients(), sector.has_discovery(), sector.owner()),
            (2, true, disc.then_some(P1))
        );
    }
}

#[test]
fn draco_draw_two_and_place_one_or_none() {
    let galaxy = holding("draco", OUTER, &[304, 310, 313]);
    assert_eq!(galaxy.hand().unwrap().tiles(), [tile(304), tile(310)]);
    let discards_after = |action| {
        let mut galaxy = galaxy.clone();
        galaxy.apply(action).unwrap();
        galaxy.stack(Ring::Outer).discards().map(TileId::number).collect::<Vec<_>>()
    };
    assert_eq!(discards_after(place(310, 0, true)), [304]);
    assert_eq!(discards_after(Action::Discard { player: P1 }), [304, 310]);
}

#[test]
fn dracos_second_tile_may_come_after_a_reshuffle() {
    let mut galaxy = stacked(duel("draco"), Ring::Outer, &[304, 310, 313]);
    assert!(!burn(&mut galaxy, OUTER).reshuffled);
    let before = galaxy.clone();
    let outcome = galaxy.apply(explore(OUTER)).unwrap();
    let drawn = outcome.drawn.unwrap();
    assert!(outcome.reshuffled && drawn.tiles()[0] == tile(313));
    assert!([tile(304), tile(310)].contains(&drawn.tiles()[1]));
    galaxy.undo();
    assert_eq!(galaxy, before);
}

#[test]
fn an_empty_stack_reshuffles_and_with_no_discards_closes_its_ring() {
    let mut galaxy = stacked(duel("planta"), Ring::Outer, &[304]);
    burn(&mut galaxy, OUTER);
    let outcome = galaxy.apply(explore(OUTER)).unwrap();
    assert_eq!((outcome.reshuffled, outcome.drawn), (true, Some(Draw::one(tile(304)))));
    galaxy.apply(place(304, 0, true)).unwrap();
    assert!(
        refusal(&galaxy, explore(at(4, 0)))
            .contains("the outer stack and its discard pile are empty")
    );
    assert!(galaxy.explorable_zones(P1).iter().all(|zone| zone.ring != Ring::Outer));
}

#[test]
fn each_reshuffle_has_an_order_of_its_own() {
    let mut galaxy = duel("planta");
    let mut pass = || (0..10).map(|_| burn(&mut galaxy, INNER).drawn.unwrap()).collect::<Vec<_>>();
    let passes = [pass(), pass(), pass()];
    assert!(passes[0] != passes[1] && passes[1] != passes[2] && passes[0] != passes[2]);
}
