use eclipse_map::*;

use crate::scene::*;

const NEAR: Hex = at(3, 0);
const FAR: Hex = at(4, 0);

/// The home, then two straight tiles in a line to its east.
fn line(species: &str) -> Galaxy {
    lay(duel(species), &[(304, 3, 0, 0), (310, 4, 0, 0)])
}

fn claim(at: Hex) -> Action {
    Action::PlaceDisc { player: P1, at }
}

#[test]
fn a_disc_needs_a_ship_there_or_a_connection_to_a_disc_or_ship() {
    let galaxy = line("planta");
    assert_eq!(galaxy.check(claim(NEAR)), Ok(()));
    assert!(refusal(&galaxy, claim(FAR)).contains("connects to no sector"));
    assert!(refusal(&galaxy, claim(HOME)).contains("already belongs to player 1"));
    assert!(refusal(&galaxy, claim(at(5, 0))).contains("no sector at (5, 0)"));
    for (cell, piece) in [(NEAR, Piece::Disc(P1)), (NEAR, interceptor(P1)), (FAR, interceptor(P1))]
    {
        let mut galaxy = galaxy.clone();
        add(&mut galaxy, cell, piece, 1);
        assert_eq!(galaxy.check(claim(FAR)), Ok(()));
    }
}

#[test]
fn hostile_ships_keep_a_disc_out_but_ancients_let_draco_in() {
    for (piece, draco_may) in
        [(interceptor(P2), false), (Piece::Guardian, false), (Piece::Ancient, true)]
    {
        for (species, may) in [("planta", false), ("draco", draco_may)] {
            let mut galaxy = line(species);
            add(&mut galaxy, NEAR, piece, 1);
            assert_eq!(galaxy.check(claim(NEAR)).is_ok(), may, "{species} beside {piece}");
        }
    }
    let mut galaxy = duel("planta");
    add(&mut galaxy, Hex::ORIGIN, interceptor(P1), 3);
    assert!(refusal(&galaxy, claim(Hex::ORIGIN)).contains("hostile"));
}

#[test]
fn a_disc_being_moved_cannot_supply_its_own_connection() {
    let mut galaxy = line("planta");
    galaxy.apply(claim(NEAR)).unwrap();
    let shift = |from| Action::MoveDisc { player: P1, from, to: FAR };
    assert!(refusal(&galaxy, shift(NEAR)).contains("a disc being moved does not count"));
    assert_eq!(galaxy.check(shift(HOME)), Ok(()));
    add(&mut galaxy, NEAR, interceptor(P1), 1);
    assert_eq!(galaxy.check(shift(NEAR)), Ok(()));
}

#[test]
fn the_generator_and_warp_portals_carry_influence() {
    let mut galaxy = lay(duel("planta"), &[(304, 3, 0, 1), (381, 6, 0, 0)]);
    assert!(galaxy.check(claim(NEAR)).is_err() && galaxy.check(claim(at(6, 0))).is_err());
    grant(&mut galaxy, P1, Ability::WormholeGenerator);
    add(&mut galaxy, HOME, Piece::WarpPortal, 1);
    assert_eq!((galaxy.check(claim(NEAR)), galaxy.check(claim(at(6, 0)))), (Ok(()), Ok(())));
}

#[test]
fn a_disc_takes_its_cubes_with_it() {
    let start = line("planta");
    let cubes = start.sector(HOME).unwrap().cubes();
    assert_eq!(cubes.total(), 2);
    for action in [
        Action::RemoveDisc { player: P1, at: HOME },
        Action::MoveDisc { player: P1, from: HOME, to: NEAR },
        Action::Remove { at: HOME, piece: Piece::Disc(P1), count: 1 },
    ] {
        let mut galaxy = start.clone();
        assert_eq!(galaxy.apply(action).unwrap().returned_cubes, cubes);
        let home = galaxy.sector(HOME).unwrap();
        assert_eq!((home.owner(), home.cubes()), (None, Squares::NONE));
        assert_eq!(galaxy.undo(), Some(action));
        assert_eq!(galaxy, start);
    }
    assert!(refusal(&start, Action::RemoveDisc { player: P2, at: HOME }).contains("has no disc"));
}

#[test]
fn a_cube_needs_a_disc_and_a_free_square() {
    let mut galaxy = line("planta");
    let colonise = |square| Action::Colonise { player: P1, at: NEAR, square };
    assert!(refusal(&galaxy, colonise(Square::Materials)).contains("has no disc"));
    galaxy.apply(claim(NEAR)).unwrap();
    galaxy.apply(colonise(Square::Materials)).unwrap();
    assert_eq!(galaxy.sector(NEAR).unwrap().cubes()[Square::Materials], 1);
    for square in [Square::Materials, Square::Science, Square::Orbital] {
        assert!(refusal(&galaxy, colonise(square)).contains("room for 0 more"));
    }
}
