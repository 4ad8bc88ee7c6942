//! Putting right a tile that was entered wrongly.

use eclipse_map::*;

use crate::scene::*;

const NEAR: Hex = at(3, 0);
const FAR: Hex = at(4, 0);

fn explore(galaxy: &mut Galaxy, zone: Hex, number: u16, steps: u8, disc: bool) {
    let (player, tile) = (P1, tile(number));
    galaxy.apply(Action::ExploreNamed { player, zone, tiles: Draw::one(tile) }).unwrap();
    galaxy.apply(Action::Place { player, tile, rotation: turn(steps), disc }).unwrap();
}

/// Player 1 holds 310 at `NEAR` with a science cube; 305 lies beyond it, with its ancient.
fn table() -> Galaxy {
    let mut galaxy = duel("planta");
    explore(&mut galaxy, NEAR, 310, 0, true);
    add(&mut galaxy, NEAR, Piece::Cube(Square::Science), 1);
    explore(&mut galaxy, FAR, 305, 0, false);
    galaxy
}

fn turn_to(at: Hex, steps: u8) -> Action {
    Action::Turn { at, orientation: Orientation::Rotation(turn(steps)) }
}

fn swap(at: Hex, number: u16) -> Action {
    Action::Swap { at, tile: tile(number), orientation: None }
}

fn take_back(at: Hex) -> Action {
    Action::TakeBack { at, discard: false }
}

#[test]
fn a_turned_tile_keeps_its_pieces() {
    let mut galaxy = table();
    undoably(&mut galaxy, turn_to(NEAR, 1));
    let sector = galaxy.sector(NEAR).unwrap();
    assert_eq!(
        (sector.wormholes(), sector.owner(), sector.cubes().total()),
        (edges(&[1, 4]), Some(P1), 1)
    );
    assert!(!galaxy.connects(P1, HOME, NEAR));
    undoably(
        &mut galaxy,
        Action::Turn { at: NEAR, orientation: Orientation::Wormholes(edges(&[2, 5])) },
    );
    assert_eq!(galaxy.sector(NEAR).unwrap().rotation(), turn(2));
}

#[test]
fn a_swapped_tile_goes_where_the_other_was() {
    let mut start = table();
    burn(&mut start, at(2, 1));
    let mut places = Vec::new();
    let stack = start.stack(Ring::Outer);
    for other in stack.candidates().chain(stack.discards()) {
        let mut galaxy = start.clone();
        undoably(&mut galaxy, swap(FAR, other.number()));
        assert_eq!(galaxy.location(tile(305)), start.location(other));
        let (sector, printed) =
            (galaxy.sector(FAR).unwrap(), galaxy.tile_set().tile(other).unwrap());
        assert_eq!(
            (sector.tile(), sector.ancients(), sector.has_warp_portal()),
            (other, printed.ancients(), printed.has_warp_portal())
        );
        places.extend(start.location(other));
    }
    assert!(
        [Location::Stack, Location::Discards, Location::Box].iter().all(|it| places.contains(it))
    );
}

#[test]
fn a_swap_keeps_the_players_pieces_and_brings_no_ancients_to_a_held_sector() {
    let mut galaxy = table();
    add(&mut galaxy, NEAR, Piece::Monolith, 1);
    undoably(&mut galaxy, swap(NEAR, 301));
    let sector = galaxy.sector(NEAR).unwrap();
    assert_eq!(
        (sector.owner(), sector.cubes().total(), sector.has_monolith()),
        (Some(P1), 1, true)
    );
    assert_eq!((sector.ancients(), sector.has_discovery()), (0, false));
}

#[test]
fn a_guardian_is_swapped_for_one_from_the_box_or_goes_back_there() {
    let setup = Setup::new(2).with_guardians([Guardian::new(tile(271))]);
    let mut galaxy = Galaxy::new(&setup, 1).unwrap();
    let cell = galaxy.find_tile(tile(271)).unwrap().cell();
    undoably(&mut galaxy, swap(cell, 274));
    assert_eq!(galaxy.find_tile(tile(274)).unwrap().guardians(), 1);
    undoably(&mut galaxy, take_back(cell));
    assert_eq!([271, 274].map(|n| galaxy.location(tile(n))), [Some(Location::Box); 2]);
}

#[test]
fn a_tile_taken_back_returns_to_its_stack_or_the_discards_however_long_ago_it_was_laid() {
    for (discard, place, left) in [(false, Location::Stack, 3), (true, Location::Discards, 2)] {
        let mut galaxy = table();
        explore(&mut galaxy, at(2, 1), 313, 2, true);
        undoably(&mut galaxy, Action::TakeBack { at: FAR, discard });
        assert_eq!((galaxy.sector(FAR), galaxy.location(tile(305))), (None, Some(place)));
        assert_eq!(galaxy.stack(Ring::Outer).len(), left);
        assert_eq!(galaxy.sector(at(2, 1)).unwrap().tile(), tile(313));
    }
}

#[test]
fn a_correction_that_would_break_the_galaxy_is_refused_with_its_reason() {
    let mut galaxy = table();
    let laid = Action::Turn { at: NEAR, orientation: Orientation::Wormholes(edges(&[0, 1])) };
    let mut reasons = [
        turn_to(at(1, 0), 1),
        turn_to(HOME, 0),
        laid,
        swap(HOME, 221),
        swap(NEAR, 101),
        swap(NEAR, 305),
        swap(NEAR, 304),
        swap(NEAR, 999),
        take_back(Hex::ORIGIN),
        take_back(NEAR),
    ]
    .map(|action| refusal(&galaxy, action))
    .to_vec();
    galaxy.apply(Action::RemoveDisc { player: P1, at: NEAR }).unwrap();
    reasons.push(refusal(&galaxy, take_back(NEAR)));
    galaxy.apply(turn_to(FAR, 1)).unwrap();
    reasons.push(refusal(&galaxy, turn_to(NEAR, 1)));
    galaxy
        .apply(Action::ExploreFirst { player: P1, zone: at(2, 1), tile: Some(tile(313)) })
        .unwrap();
    reasons.push(refusal(&galaxy, swap(NEAR, 313)));
    insta::assert_snapshot!(reasons.join("\n"));
}

#[test]
fn an_uncertain_tile_may_be_laid_as_it_really_is_and_the_galaxy_remembers() {
    let first_edition = || Galaxy::new(&Setup::new(2).with_edition(Edition::NewDawn), 1).unwrap();
    let (mut galaxy, zone, id) = (first_edition(), at(1, 0), tile(107));
    let printed = |galaxy: &View| galaxy.tile_set().tile(id).unwrap().wormholes();
    let lay = |list: &[usize]| Action::PlaceAsLaid {
        player: P1,
        tile: id,
        wormholes: edges(list),
        disc: false,
    };
    galaxy.apply(Action::ExploreNamed { player: P1, zone, tiles: Draw::one(id) }).unwrap();
    assert!(refusal(&galaxy, lay(&[1, 2, 4, 5])).contains("connects to no sector"));
    assert!(refusal(&galaxy, lay(&[])).contains("no rotation"));
    assert_eq!(undoably(&mut galaxy, lay(&[0, 2, 3, 5])).amended, Some(id));
    assert_eq!(galaxy.sector(zone).unwrap().wormholes(), edges(&[0, 2, 3, 5]));
    assert_eq!(undoably(&mut galaxy, turn_to(zone, 1)).amended, None);
    assert_eq!(galaxy.sector(zone).unwrap().wormholes(), edges(&[1, 2, 4, 5]));
    undoably(&mut galaxy, take_back(zone));
    assert_eq!(printed(&View::from_json(galaxy.view().to_json()).unwrap()), edges(&[0, 1, 3, 4]));
    assert_eq!(printed(&first_edition()).len(), 5, "other galaxies keep the shipped figures");
}

#[test]
fn tile_105_must_be_laid_as_it_is_printed() {
    let (mut galaxy, zone, tile) = (duel("planta"), at(1, 0), tile(105));
    galaxy.apply(Action::ExploreNamed { player: P1, zone, tiles: Draw::one(tile) }).unwrap();
    let wormholes = edges(&[0, 2, 3, 5]);
    let lay = Action::PlaceAsLaid { player: P1, tile, wormholes, disc: false };
    assert!(refusal(&galaxy, lay).contains("no rotation of tile 105"));
}
