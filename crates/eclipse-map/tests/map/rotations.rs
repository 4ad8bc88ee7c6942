use eclipse_map::*;
use serde_json::json;

use crate::scene::*;

/// What lies beyond one edge of the zone.
#[derive(Clone, Copy)]
struct Neighbour {
    ours: bool,
    faces_zone: bool,
}

/// Tile 1000 + p has the wormholes of the bits of p. Tiles 2000 to 2005 have one on edge 0 only,
/// and 2010 to 2015 on every edge but that.
fn every_pattern() -> Galaxy {
    let mut tiles = vec![
        json!({"id": 1, "kind": "centre", "wormholes": [0]}),
        json!({"id": 222, "kind": "home", "wormholes": [0]}),
        json!({"id": 226, "kind": "home", "wormholes": [0]}),
    ];
    let mut outer = |id: usize, bits: usize| {
        let wormholes: Vec<usize> = (0..6).filter(|edge| bits >> edge & 1 == 1).collect();
        tiles.push(json!({"id": id, "kind": "outer", "wormholes": wormholes}));
    };
    (0..64).for_each(|bits| outer(1000 + bits, bits));
    (0..6).for_each(|nth| outer(2000 + nth, 0b00_0001));
    (0..6).for_each(|nth| outer(2010 + nth, 0b11_1110));
    let set = TileSet::from_json(json!({ "tiles": tiles }).to_string()).unwrap();
    Galaxy::new(&Setup::new(2).with_tile_set(set), 1).unwrap()
}

#[test]
fn legal_rotations_equal_brute_force_for_every_pattern_and_neighbourhood() {
    let (start, zone) = (every_pattern(), at(-7, 1));
    let states =
        [None, Some((false, false)), Some((false, true)), Some((true, false)), Some((true, true))];
    for code in 0..5_usize.pow(6) {
        let around: [Option<Neighbour>; 6] = std::array::from_fn(|edge| {
            states[code / 5_usize.pow(edge as u32) % 5]
                .map(|(ours, faces_zone)| Neighbour { ours, faces_zone })
        });
        let present = || (0..6).filter_map(|edge| Some((edge, around[edge]?)));
        let cell = |edge: usize| zone.neighbour(Direction::ALL[edge]);
        let tiles = present().map(|(edge, neighbour)| {
            let number = if neighbour.faces_zone { 2000 } else { 2010 } + edge as u16;
            (number, cell(edge).q, cell(edge).r, (edge as u8 + 3) % 6)
        });
        let mut galaxy = lay(start.clone(), &tiles.collect::<Vec<_>>());
        for (edge, neighbour) in present() {
            let player = if neighbour.ours { P1 } else { P2 };
            let piece =
                if (code + edge) % 2 == 0 { Piece::Disc(player) } else { interceptor(player) };
            add(&mut galaxy, cell(edge), piece, 1);
        }
        for generator in [false, true] {
            if generator {
                grant(&mut galaxy, P1, Ability::WormholeGenerator);
            }
            for bits in 0..64 {
                let connects = |steps: &u8| {
                    present().any(|(edge, Neighbour { ours, faces_zone })| {
                        let open = bits >> ((edge + 6 - usize::from(*steps)) % 6) & 1 == 1;
                        ours && if generator { open || faces_zone } else { open && faces_zone }
                    })
                };
                let expected: RotationSet = (0..6).filter(connects).map(turn).collect();
                let found = galaxy.legal_rotations(P1, zone, tile(1000 + bits));
                assert_eq!(found, expected, "neighbourhood {code}, pattern {bits}, {generator}");
            }
        }
    }
}

#[test]
fn distinct_rotations_show_each_look_once() {
    let galaxy = every_pattern();
    for bits in 0..64 {
        let (id, wormholes) = (tile(1000 + bits), DirectionSet::from_bits(bits as u8).unwrap());
        let mut galaxy = lay(galaxy.clone(), &[(2000, 3, 0, 0)]);
        add(&mut galaxy, at(3, 0), Piece::Disc(P1), 1);
        let mut looks = Vec::new();
        let lowest = galaxy.legal_rotations(P1, at(4, 0), id).iter().filter(|&rotation| {
            looks.push(wormholes.rotated(rotation));
            !looks[..looks.len() - 1].contains(&wormholes.rotated(rotation))
        });
        assert_eq!(galaxy.distinct_rotations(P1, at(4, 0), id), lowest.collect());
    }
    let galaxy = duel("planta");
    assert_eq!(galaxy.legal_rotations(P1, at(3, 0), tile(304)).to_string(), "0, 3");
    assert_eq!(galaxy.distinct_rotations(P1, at(3, 0), tile(304)).to_string(), "0");
}

#[test]
fn nothing_fits_an_occupied_zone_the_wrong_ring_or_an_unknown_id() {
    let galaxy = duel("planta");
    assert!(galaxy.can_place(P1, at(3, 0), tile(304), turn(0)));
    assert!(!galaxy.can_place(P1, at(3, 0), tile(304), turn(1)));
    for (player, zone, number) in [
        (P1, HOME, 201),
        (P1, at(0, 0), 1),
        (P1, at(3, 0), 101),
        (P1, at(3, 0), 9000),
        (P1, at(i32::MAX, i32::MIN), 226),
        (PlayerId::new(0), at(3, 0), 304),
        (PlayerId::new(200), at(3, 0), 304),
    ] {
        assert_eq!(galaxy.legal_rotations(player, zone, tile(number)), RotationSet::EMPTY);
    }
}

#[test]
fn facing_takes_the_lowest_rotation_that_puts_a_wormhole_on_the_edge() {
    for bits in 0..64 {
        let wormholes = DirectionSet::from_bits(bits).unwrap();
        for edge in Direction::ALL {
            let lowest = Rotation::ALL.into_iter().find(|&r| wormholes.rotated(r).contains(edge));
            assert_eq!(rotation_facing(wormholes, edge), lowest);
        }
    }
}

#[test]
fn legal_rotations_allocate_nothing() {
    let (galaxy, mut found) = (duel("planta"), 0);
    let counted = allocation_counter::measure(|| {
        for (zone, tile) in HOME.range(1).flat_map(|zone| (1..400).map(move |n| (zone, tile(n)))) {
            found += galaxy.legal_rotations(P1, zone, tile).iter().count();
            found += galaxy.distinct_rotations(P1, zone, tile).len();
        }
    });
    assert!(found > 100);
    assert_eq!(counted.count_total, 0);
    assert!(allocation_counter::measure(|| drop(galaxy.legal_actions(P1))).count_total > 0);
}
