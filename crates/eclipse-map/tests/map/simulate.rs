use eclipse_map::*;

use crate::scene::*;

#[test]
fn every_simulated_galaxy_is_valid_and_explored_to_the_end() {
    for (&edition, players) in Edition::ALL.iter().flat_map(|e| (2..=6).map(move |n| (e, n))) {
        for seed in 1..=200 {
            let start = Galaxy::new(&Setup::new(players).with_edition(edition), seed).unwrap();
            let mut galaxy = start.clone();
            galaxy.simulate(seed);
            assert_eq!(galaxy.validate(), [], "{edition}, {players} players, seed {seed}");
            for player in galaxy.players() {
                let home = player.home();
                assert_eq!(
                    home.cell().neighbour(Direction::East + home.rotation()) * 2,
                    home.cell()
                );
                assert!(home.wormholes().contains(Direction::East + home.rotation()));
                assert!(galaxy.explorable_zones(player.id()).iter().all(|zone| !zone.faced));
            }
            let explored: Vec<_> = galaxy.sectors().skip(start.sectors().len()).copied().collect();
            assert!(explored.len() >= 2);
            assert!(
                explored
                    .iter()
                    .all(|s| s.owner().is_some() && s.ancients() == 0 && !s.has_discovery())
            );
            while galaxy.undo().is_some() {}
            assert_eq!(galaxy, start);
        }
    }
}

#[test]
fn the_seed_alone_decides_the_bytes() {
    let run = |seed| {
        let mut galaxy = Galaxy::new(&Setup::new(4), seed).unwrap();
        galaxy.simulate(seed);
        (galaxy.to_json(), galaxy.to_svg())
    };
    assert_eq!(run(u64::MAX), run(u64::MAX));
    assert_ne!(run(1), run(2));
}

#[test]
fn it_carries_on_from_any_position() {
    for seed in 0..60 {
        let mut galaxy = midgame(seed, 3 * seed as usize);
        galaxy.simulate(seed);
        assert_eq!((galaxy.hand(), galaxy.validate()), (None, vec![]));
    }
}
