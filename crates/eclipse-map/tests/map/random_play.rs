use std::collections::{BTreeMap, HashSet};

use eclipse_map::hexgeo::Rng;
use eclipse_map::*;
use proptest::prelude::*;

use crate::scene::*;

/// The number of tiles in play in each ring. No tile may be in two places.
fn tiles_in_play(galaxy: &Galaxy) -> Vec<usize> {
    let mut places = BTreeMap::new();
    let mut put = |id: TileId, place| assert_eq!(places.insert(id, place), None, "tile {id}");
    galaxy.sectors().for_each(|sector| put(sector.tile(), Location::Map));
    galaxy.hand().iter().flat_map(Hand::tiles).for_each(|&id| put(id, Location::Hand));
    for &ring in Ring::ALL {
        galaxy.stack_order(ring).iter().for_each(|&id| put(id, Location::Stack));
        galaxy.stack(ring).discards().for_each(|id| put(id, Location::Discards));
        assert_eq!(galaxy.stack(ring).len(), galaxy.stack_order(ring).len());
    }
    let tiles = galaxy.tile_set().tiles();
    for id in tiles.iter().map(Tile::id) {
        assert_eq!(galaxy.location(id), Some(*places.get(&id).unwrap_or(&Location::Box)));
    }
    let in_play = |ring| {
        tiles
            .iter()
            .filter(|t| t.kind().stack() == Some(ring) && places.contains_key(&t.id()))
            .count()
    };
    Ring::ALL.iter().copied().map(in_play).collect()
}

/// Plays on from a reloaded galaxy at every step, beside one that is never saved.
fn play(edition: Edition, players: usize, seed: u64, tries: usize) -> Vec<Action> {
    let mut galaxy = any_game(edition, players, seed);
    let (dealt, mut rng) = (tiles_in_play(&galaxy), Rng::new(seed));
    let mut trail = vec![galaxy.clone()];
    for _ in 0..tries {
        let action = random_action(&galaxy, &mut rng);
        let mut unsaved = trail.last().unwrap().clone();
        let outcome = unsaved.apply(action);
        assert_eq!(galaxy.apply(action), outcome);
        if outcome.is_err() {
            assert_eq!(&galaxy, trail.last().unwrap());
            continue;
        }
        assert_eq!(Action::from_json(action.to_json()), Ok(action));
        assert_eq!(galaxy.validate(), []);
        assert_eq!(tiles_in_play(&galaxy), dealt);
        let warnings;
        (galaxy, warnings) = Galaxy::from_json_with_warnings(galaxy.to_json()).unwrap();
        assert!(warnings.is_empty(), "{warnings}");
        assert_eq!(galaxy, unsaved);
        trail.push(unsaved);
    }
    let actions: Vec<Action> = galaxy.history().collect();
    for (earlier, &action) in trail.iter().rev().skip(1).zip(&actions) {
        assert_eq!(galaxy.undo(), Some(action));
        assert_eq!(&galaxy, earlier);
    }
    assert_eq!(galaxy.undo(), None);
    assert_eq!(galaxy.to_json(), trail[0].to_json());
    actions
}

fn play_every_table(seed: u64, tries: usize) -> Vec<Action> {
    let tables =
        Edition::ALL.iter().flat_map(|&edition| (2..=6).map(move |players| (edition, players)));
    tables
        .flat_map(|(edition, players)| {
            play(edition, players, seed.wrapping_add(players as u64), tries)
        })
        .collect()
}

proptest! {
    #![proptest_config(cases(2))]
    #[test]
    fn random_play_is_valid_conserves_tiles_survives_saving_and_undoes(seed: u64) {
        let kinds: HashSet<_> = play_every_table(seed, 90).iter().map(std::mem::discriminant).collect();
        prop_assert_eq!(kinds.len(), 14, "every kind of action came up");
    }
}

proptest! {
    #![proptest_config(cases(12))]
    #[test]
    #[ignore = "the full-size run"]
    fn long_random_play(seed: u64) {
        prop_assert!(play_every_table(seed, 500).len() > 3000);
    }
}

/// Returns the actions that were carried out, and how many of them amended a tile.
fn play_correct_and_undo(seed: u64, tries: usize) -> (Vec<Action>, usize) {
    let (mut galaxy, mut rng) = (midgame(seed, 0), Rng::new(seed));
    let dealt = tiles_in_play(&galaxy);
    let (mut trail, mut actions, mut amended) = (Vec::new(), Vec::new(), 0);
    for nth in 0..tries {
        let (before, action) = (galaxy.clone(), table_action(&galaxy, &mut rng));
        if rng.chance(1, 12) {
            galaxy.undo();
            assert_eq!(galaxy, trail.pop().unwrap_or(before));
        } else if let Ok(outcome) = galaxy.apply(action) {
            // Someone who sees only the view, and is told the tiles drawn, keeps in step.
            let tile = outcome.drawn.map(|draw| draw.tiles()[0]);
            let told = match (action, outcome.drawn) {
                (Action::Explore { player, zone }, Some(tiles)) => {
                    Action::ExploreNamed { player, zone, tiles }
                }
                (Action::ExploreFirst { player, zone, .. }, _) => {
                    Action::ExploreFirst { player, zone, tile }
                }
                (Action::DrawSecond { player, .. }, _) => Action::DrawSecond { player, tile },
                _ => action,
            };
            let mut follower = before.deal(nth as u64);
            assert_eq!((follower.apply(told), follower.view()), (Ok(outcome), galaxy.view()));
            assert_eq!(Action::from_json(action.to_json()), Ok(action));
            amended += usize::from(outcome.amended.is_some());
            actions.push(action);
            trail.push(before);
        } else {
            assert_eq!(galaxy, before);
            continue;
        }
        assert_eq!(galaxy.validate(), [], "seed {seed}: {action:?}");
        assert_eq!(tiles_in_play(&galaxy), dealt);
        assert_eq!(serde_json::json!(galaxy.tally()), crate::tally::plain_count(&galaxy));
        if nth % 20 == 0 {
            galaxy = reloaded(&galaxy);
            assert_eq!(&View::from_json(galaxy.view().to_json()).unwrap(), galaxy.view());
        }
    }
    galaxy = reloaded(&galaxy);
    while galaxy.undo().is_some() {
        assert_eq!(Some(&galaxy), trail.pop().as_ref());
    }
    assert_eq!(galaxy.to_json(), midgame(seed, 0).to_json());
    (actions, amended)
}

#[test]
fn plays_corrections_and_undos_lose_no_tile_and_keep_the_tally_true() {
    let (actions, amended): (Vec<_>, Vec<_>) =
        (0..10).map(|seed| play_correct_and_undo(seed, 300)).unzip();
    let kinds: HashSet<_> = actions.iter().flatten().map(std::mem::discriminant).collect();
    assert_eq!(kinds.len(), 22, "every kind of action came up");
    assert!(amended.iter().sum::<usize>() > 10);
}

#[test]
#[ignore = "the full-size run"]
fn many_plays_corrections_and_undos() {
    assert!((10..160).all(|seed| play_correct_and_undo(seed, 800).0.len() > 200));
}

#[test]
fn the_view_and_all_that_it_answers_ignore_what_is_hidden() {
    for seed in 0..40 {
        let galaxy = midgame(seed, 8 * seed as usize);
        let text = galaxy.view().to_json();
        assert!(!["\"draw\"", "seed", "random", "history"].iter().any(|key| text.contains(key)));
        let view = View::from_json(&text).unwrap();
        assert_eq!(&view, galaxy.view());

        // Equal views answer alike, so it is left to show that they stay equal in play.
        let (mut real, mut dealt) = (galaxy.clone(), view.deal(seed + 1000));
        assert_eq!(dealt.validate(), []);
        assert_eq!(tiles_in_play(&dealt), tiles_in_play(&real));
        let mut rng = Rng::new(seed);
        for _ in 0..150 {
            let action = random_action(&real, &mut rng);
            let outcome = real.apply(action);
            let told = match (action, &outcome) {
                (Action::Explore { player, zone }, Ok(Outcome { drawn: Some(tiles), .. })) => {
                    Action::ExploreNamed { player, zone, tiles: *tiles }
                }
                _ => action,
            };
            assert_eq!(dealt.apply(told), outcome);
            assert_eq!(dealt.view(), real.view());
        }
        assert_eq!(dealt.view().to_json(), real.view().to_json());
        assert_eq!(format!("{:?}", dealt.view()), format!("{:?}", real.view()));
    }
}

#[test]
fn a_very_long_history_is_cut_only_to_fit_the_file_and_never_overflows_the_stack() {
    let mut galaxy = duel("planta");
    for _ in 0..80_000 {
        burn(&mut galaxy, at(1, 0));
    }
    assert_eq!(galaxy.clone(), galaxy);
    let (mut loaded, warnings) = Galaxy::from_json_with_warnings(galaxy.to_json()).unwrap();
    assert!(warnings.is_empty());
    assert!((80_000..160_000).contains(&loaded.history().count()));
    while loaded.undo().is_some() {
        galaxy.undo();
    }
    assert_eq!(loaded.view(), galaxy.view());
}

#[test]
fn dealing_with_the_games_own_seed_does_not_find_its_stacks() {
    let galaxy = Galaxy::new(&Setup::new(6), 1).unwrap();
    let dealt = galaxy.view().deal(1);
    assert!(Ring::ALL.iter().all(|&ring| dealt.stack_order(ring) != galaxy.stack_order(ring)));
    assert_ne!(json_of(&dealt)["random"], json_of(&galaxy)["random"]);
}
