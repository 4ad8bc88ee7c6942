use eclipse_map::*;

use crate::scene::*;

fn error(setup: Setup) -> String {
    Galaxy::new(&setup, 1).unwrap_err().to_string()
}

fn home_of(edition: Edition, species: &str) -> Sector {
    let galaxy =
        Galaxy::new(&Setup::new(2).with_edition(edition).with_species([species]), 1).unwrap();
    *galaxy.player(P1).unwrap().home()
}

#[test]
fn spots_and_stacks_follow_the_number_of_players() {
    let spots: [&[usize]; 5] =
        [&[0, 3], &[0, 2, 4], &[0, 1, 3, 4], &[0, 1, 2, 3, 4], &[0, 1, 2, 3, 4, 5]];
    let editions = [
        (Edition::SecondDawn, 10, 12, [5, 8, 14, 16, 18]),
        (Edition::NewDawn, 8, 11, [5, 10, 14, 16, 18]),
    ];
    for (edition, inner, middle, outer) in editions {
        for players in 2..=6 {
            let galaxy = Galaxy::new(&Setup::new(players).with_edition(edition), 3).unwrap();
            let homes: Vec<_> =
                galaxy.players().map(|p| (p.home().cell(), p.home().rotation())).collect();
            let expected = spots[players - 2]
                .iter()
                .map(|&d| (Direction::ALL[d].offset() * 2, turn((d as u8 + 3) % 6)));
            assert_eq!(homes, expected.collect::<Vec<_>>());
            let sizes: Vec<_> =
                Ring::ALL.iter().map(|&ring| galaxy.stack_order(ring).len()).collect();
            assert_eq!(sizes, [inner, middle, outer[players - 2]]);

            let guardians: Vec<_> = galaxy.sectors().filter(|s| s.guardians() == 1).collect();
            assert_eq!(
                guardians.len(),
                if edition == Edition::SecondDawn { 6 - players } else { 0 }
            );
            for guardian in guardians {
                let ahead = guardian.cell().neighbour(Direction::East + guardian.rotation());
                assert_eq!(ahead * 2, guardian.cell());
                assert!(guardian.has_discovery());
            }
            let centre = galaxy.sector(Hex::ORIGIN).unwrap();
            assert!(centre.tile() == tile(1) && centre.has_defender() && centre.has_discovery());
        }
    }
}

#[test]
fn every_species_starts_with_its_own_pieces() {
    let mut lines = String::new();
    for &edition in Edition::ALL {
        for species in SpeciesSet::shipped().species() {
            let setup = Setup::new(2).with_edition(edition).with_species([species.id()]);
            lines += &match Galaxy::new(&setup, 1) {
                Ok(galaxy) => {
                    let (home, player) = (galaxy.sector(HOME).unwrap(), galaxy.player(P1).unwrap());
                    assert_eq!(home.owner(), Some(P1));
                    let abilities: Vec<_> = player.abilities().collect();
                    let (tile, ships, cubes) = (home.tile(), home.ships(P1), home.cubes());
                    format!(
                        "{edition} {}: {tile} {ships:?} {cubes:?} {abilities:?}\n",
                        species.id()
                    )
                }
                Err(error) => format!("{error}\n"),
            };
        }
    }
    insta::assert_snapshot!(lines);
    assert!(home_of(Edition::NewDawn, "The Exiles").has_orbital());
    assert!(!home_of(Edition::NewDawn, "magellan").has_orbital());
}

#[test]
fn species_with_several_homes_take_the_first_free_one() {
    let homes = |setup: Setup| -> Vec<u16> {
        let galaxy = Galaxy::new(&setup.with_edition(Edition::NewDawn), 1).unwrap();
        galaxy.players().map(|player| player.home().tile().number()).collect()
    };
    assert_eq!(homes(Setup::new(3).with_species(["magellan"; 3])), [233, 235, 237]);
    assert_eq!(
        homes(Setup::new(3).with_species(["terran", "Terran-Red", "terran"])),
        [223, 221, 225]
    );
    let seats = [
        Seat::default(),
        Seat::new("magellan"),
        Seat::default().with_home(tile(233)),
        Seat::new("planta"),
    ];
    assert_eq!(homes(Setup::new(4).with_seats(seats)), [222, 235, 233, 226]);
}

#[test]
fn a_home_on_any_cell_of_ring_two_faces_ring_one() {
    for cell in Hex::ORIGIN.ring(2).filter(|&cell| cell != at(-2, 0)) {
        let inward = |d: usize| ring_radius(cell.neighbour(Direction::ALL[d % 6])) == 1;
        let d =
            (0..6).find(|&d| inward(d) && inward(d + 1)).or((0..6).find(|&d| inward(d))).unwrap();
        let seat = Seat::new("planta").with_start(ZoneLayout::regular().id(cell).unwrap());
        let galaxy = Galaxy::new(&Setup::new(2).with_seats([seat.clone()]), 1).unwrap();
        let home = galaxy.player(P1).unwrap().home();
        assert_eq!((home.cell(), home.rotation()), (cell, turn(d as u8)));
        assert_eq!(galaxy.validate(), []);
        for steps in 0..6 {
            let named = Galaxy::new(
                &Setup::new(2).with_seats([seat.clone().with_rotation(turn(steps))]),
                1,
            );
            assert_eq!(
                named.is_ok_and(|galaxy| galaxy.validate().is_empty()),
                inward(steps.into())
            );
        }
    }
}

#[test]
fn a_spot_that_a_seat_has_left_gets_a_guardian() {
    let setup = Setup::new(6).with_seats([Seat::default().with_start(at(2, -1))]);
    assert_eq!(Galaxy::new(&setup, 1).unwrap().sector(HOME).unwrap().guardians(), 1);
}

#[test]
fn named_guardians_are_placed_and_no_others() {
    let named = [Guardian::new(tile(274)), Guardian::new(tile(271)).with_start(at(2, -2))];
    let galaxy = Galaxy::new(&Setup::new(2).with_guardians(named), 1).unwrap();
    let placed: Vec<_> = galaxy.sectors().skip(3).map(|s| (s.tile().number(), s.cell())).collect();
    assert_eq!(placed, [(271, at(2, -2)), (274, at(0, -2))]);
}

#[test]
fn modules_are_opt_in() {
    let setup = Setup::new(6).with_edition(Edition::NewDawn);
    let candidates =
        |setup: &Setup, ring| Galaxy::new(setup, 1).unwrap().stack(ring).candidates().count();
    assert_eq!([Ring::Middle, Ring::Outer].map(|ring| candidates(&setup, ring)), [11, 18]);
    let setup = setup.with_module(Module::Warp);
    assert_eq!([Ring::Middle, Ring::Outer].map(|ring| candidates(&setup, ring)), [12, 20]);
    let setup = setup.with_module(Module::Expansion);
    assert_eq!([Ring::Middle, Ring::Outer].map(|ring| candidates(&setup, ring)), [14, 26]);
    assert_eq!(Galaxy::new(&setup, 1).unwrap().stack(Ring::Outer).len(), 18);
    let setup = setup.with_module(Module::Rift);
    assert_eq!([Ring::Inner, Ring::Middle].map(|ring| candidates(&setup, ring)), [10, 15]);
    let guardians = |setup: &Setup| {
        Galaxy::new(setup, 1).unwrap().sectors().filter(|sector| sector.guardians() > 0).count()
    };
    let setup = setup.with_players(3);
    assert_eq!(guardians(&setup), 0);
    assert_eq!(guardians(&setup.with_module(Module::AncientHomeworlds)), 3);
}

#[test]
fn tile_214_leaves_the_expansion_without_changing_what_was_dealt_or_stored() {
    let setup = |version: u32| {
        let file =
            format!(r#"{{"version": {version}, "edition": "new_dawn", "modules": ["expansion"]}}"#);
        Setup::from_json(file).unwrap()
    };
    for seed in 0..20 {
        let [stored, new] = [2, 3].map(|version| Galaxy::new(&setup(version), seed).unwrap());
        assert_eq!(stored.location(tile(214)), Some(Location::Stack));
        for &ring in Ring::ALL {
            let others = stored.stack_order(ring).iter().filter(|&&id| id != tile(214));
            assert!(others.eq(new.stack_order(ring)));
        }
    }
    assert_eq!(Setup::from_json(setup(2).to_json()), Ok(setup(2)));

    let stored = Galaxy::new(&setup(2), 1).unwrap();
    let mut file = json_of(&stored);
    (file["version"], file["tile_set"]) = (2.into(), serde_json::Value::Null);
    assert_eq!(Galaxy::from_json(file.to_string()), Ok(stored));
}

#[test]
fn bad_setups_say_what_is_wrong() {
    let start = |start: Start| Setup::new(2).with_seats([Seat::default().with_start(start)]);
    let guardians =
        |tiles: &[u16]| tiles.iter().map(|&n| Guardian::new(tile(n))).collect::<Vec<_>>();
    let homeless =
        SpeciesSet::from_json(r#"{"species": [{"id": "nomads", "homes": [9]}]}"#).unwrap();
    let errors = [
        Setup::new(7),
        Setup::new(1),
        Setup::new(usize::MAX),
        Setup::new(2).with_species(["planta", "draco", "orion"]),
        Setup::new(2).with_species(["planta", "Planta"]),
        Setup::new(2).with_species(["plantar"]),
        Setup::new(2).with_species_set(homeless).with_species(["nomads"]),
        Setup::new(2).with_seats([Seat::new("planta").with_home(tile(222))]),
        Setup::new(2).with_seats([Seat::default().with_home(tile(101))]),
        Setup::new(2).with_seats([Seat::default().with_rotation(turn(0))]),
        start(at(3, 0).into()),
        start(at(i32::MIN, i32::MIN).into()),
        start(at(-2, 0).into()),
        start(ZoneId::Number(299).into()),
        start(ZoneId::Number(204).into()).with_layout(ZoneLayout::legacy()),
        Setup::new(2).with_guardians(guardians(&[271, 271])),
        Setup::new(2).with_guardians(guardians(&[201])),
        Setup::new(5).with_guardians(guardians(&[271, 272])),
    ];
    insta::assert_snapshot!(errors.map(error).join("\n"));
}
