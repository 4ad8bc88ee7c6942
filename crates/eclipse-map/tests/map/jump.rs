//! The Jump Drive.

use std::collections::BTreeMap;

use eclipse_map::*;

use crate::scene::*;

/// Three sectors in a row beyond the home, of which only the first two are connected.
fn broken_chain() -> Galaxy {
    let mut galaxy = lay(duel("planta"), &[(306, 3, 0, 1), (304, 4, 0, 0), (310, 5, 0, 1)]);
    grant(&mut galaxy, P1, Ability::JumpDrive);
    galaxy
}

fn jump(from: Hex, to: Hex) -> Action {
    Action::Jump { player: P1, ship: ShipClass::Interceptor, from, to }
}

#[test]
fn a_jump_goes_to_an_adjacent_sector_whatever_the_wormholes() {
    let mut galaxy = broken_chain();
    assert!(!galaxy.connects(P1, HOME, at(3, 0)));
    assert!(refusal(&galaxy, jump(HOME, at(4, 0))).contains("is not beside"));
    assert!(refusal(&galaxy, jump(HOME, at(1, 0))).contains("no sector"));
    galaxy.apply(jump(HOME, at(3, 0))).unwrap();
    assert_eq!(galaxy.sector(at(3, 0)).unwrap().count(interceptor(P1)), 1);
    assert!(jump(HOME, at(3, 0)).to_json().ends_with(r#""jump":true}"#));
}

#[test]
fn a_jump_needs_the_drive_and_an_unpinned_ship() {
    let mut galaxy = broken_chain();
    add(&mut galaxy, HOME, Piece::Ancient, 1);
    assert!(refusal(&galaxy, jump(HOME, at(3, 0))).contains("pinned"));
    galaxy.apply(Action::Revoke { player: P1, ability: Ability::JumpDrive }).unwrap();
    assert_eq!(refusal(&galaxy, jump(HOME, at(3, 0))), "player 1 does not have jump_drive");
}

#[test]
fn reach_allows_one_jump_for_each_activation() {
    let galaxy = broken_chain();
    let farthest = |activations, moves| {
        let reach = galaxy.reach(Fleet::new(P1, HOME).with_activations(activations), moves);
        reach.unwrap().arrivals().last().unwrap().cell.q
    };
    assert_eq!(
        [farthest(1, 1), farthest(1, u32::MAX), farthest(2, 1), farthest(2, 2)],
        [3, 4, 4, 5]
    );
    assert_eq!(galaxy.threats(at(4, 0), 2).len(), 1);
}

#[test]
fn a_species_may_start_with_the_drive() {
    let species = r#"{"species": [{"id": "leapers", "homes": [221], "abilities": ["JumpDrive"]}]}"#;
    let setup = Setup::new(2).with_species_set(SpeciesSet::from_json(species).unwrap());
    assert!(Galaxy::new(&setup, 1).unwrap().has_ability(P1, Ability::JumpDrive));
    for &ability in Ability::ALL {
        assert_eq!(format!("{ability:?}").parse(), Ok(ability));
    }
}

/// Tries every walk of two activations of two moves, with real moves and jumps.
fn walk(
    galaxy: &Galaxy,
    from: Hex,
    ships: u32,
    path: &[bool],
    best: &mut BTreeMap<Hex, (u32, u32)>,
) {
    let fits = |part: &[bool]| part.len() <= 2 && part.iter().filter(|&&jump| jump).count() <= 1;
    if !(0..=path.len()).any(|cut| fits(&path[..cut]) && fits(&path[cut..])) {
        return;
    }
    let entry = best.entry(from).or_insert((path.len() as u32, ships));
    *entry = (entry.0.min(path.len() as u32), entry.1.max(ships));
    for to in galaxy.sectors().map(Sector::cell).filter(|_| path.len() < 4) {
        let is_jump = !galaxy.connects(P1, from, to);
        let step = |ship| match is_jump {
            true => Action::Jump { player: P1, ship, from, to },
            false => Action::Move { player: P1, ship, from, to },
        };
        if ShipClass::ALL.iter().any(|&ship| galaxy.check(step(ship)).is_ok()) {
            let mut next = galaxy.clone();
            let mut one = || ShipClass::ALL.iter().any(|&ship| next.apply(step(ship)).is_ok());
            let moved = (0..ships).take_while(|_| one()).count() as u32;
            walk(&next, to, moved, &[path, &[is_jump]].concat(), best);
        }
    }
}

#[test]
fn reach_with_jumps_equals_trying_every_walk() {
    for seed in 0..24 {
        let mut galaxy = midgame(seed, 350);
        if let Some(hand) = galaxy.hand() {
            galaxy.apply(Action::Discard { player: hand.player() }).unwrap();
        }
        grant(&mut galaxy, P1, Ability::JumpDrive);
        add(&mut galaxy, HOME, interceptor(P1), 5);
        let mut best = BTreeMap::new();
        walk(&galaxy, HOME, 4, &[], &mut best);
        let reach =
            galaxy.reach(Fleet::new(P1, HOME).with_ships(4).with_activations(2), 2).unwrap();
        let found = reach.arrivals().iter().map(|a| (a.cell, (a.moves, a.ships)));
        assert_eq!(found.collect::<BTreeMap<_, _>>(), best, "seed {seed}");
    }
}
