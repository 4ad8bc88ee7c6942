use eclipse_map::hexgeo::Rng;
use eclipse_map::*;
use serde_json::{Value, json};

use crate::plain_battle::{Plain, figures};
use crate::scene::*;

fn battle(attacker: Value, defender: Value) -> Battle {
    let file = json!({"attacker": {"ships": attacker}, "defender": {"ships": defender}});
    Battle::from_json(file.to_string()).unwrap()
}

fn sampled(battle: &Battle, samples: u32, seed: u64) -> BattleOdds {
    let mut effort = Effort::default();
    (effort.budget, effort.samples, effort.seed) = (0, samples, seed);
    battle.odds_with(effort)
}

#[track_caller]
fn assert_near(found: &[f64], expected: &[f64], within: f64) {
    let near = found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= within);
    assert!(near && found.len() == expected.len(), "{found:?}\nis not {expected:?}");
}

/// `ships` ships of up to three kinds, with at most `dice` dice in a volley.
fn random_force(rng: &mut Rng, ships: u32, dice: u32, neutral: bool) -> Force {
    let mut counts = vec![1; 1 + rng.below(ships.min(3)) as usize];
    for _ in counts.len() as u32..ships {
        let kind = rng.index(counts.len());
        counts[kind] += 1;
    }
    let damages = *rng.choose(&[&[1][..], &[1, 2], &[2, 4], &[1, 2, 3, 4]]).unwrap();
    let mut force = Force::new(counts.into_iter().map(|count: u8| {
        let mut weapons = |chance| {
            let most = (dice / u32::from(count)).clamp(1, 2);
            let number = if rng.chance(chance, 10) { 1 + rng.below(most) } else { 0 };
            Dice::new(&(0..number).map(|_| *rng.choose(damages).unwrap()).collect::<Vec<_>>())
        };
        let (cannons, missiles) = (weapons(9), weapons(3));
        let [hull, computer, shield] = [4, 4, 3].map(|below| Some(rng.below(below) as u8));
        let initiative = Some(rng.below(4) as i8);
        let refit = Refit { initiative, hull, computer, shield, cannons, missiles };
        let classes = if neutral { &CombatClass::ALL[3..] } else { &CombatClass::ALL[..4] };
        Squadron::new(*rng.choose(classes).unwrap(), count, Blueprint::default().with(refit))
    }));
    force.antimatter_splitter = rng.chance(1, 3);
    force
}

/// One in three is against neutral ships.
pub(crate) fn random_battle(seed: u64, ships: u32, dice: u32) -> Battle {
    let rng = &mut Rng::new(seed);
    let attackers = 1 + rng.below(ships - 1);
    let attacker = random_force(rng, attackers, dice, false);
    Battle::new(attacker, random_force(rng, ships - attackers, dice, seed.is_multiple_of(3)))
        .unwrap()
}

fn agree_with_the_twin(battles: impl Iterator<Item = Battle>) {
    for battle in battles {
        let odds = battle.odds();
        assert!(odds.exact);
        let (ours, plain) = (figures(&odds), Plain::of(&battle).odds());
        let worst = ours.iter().zip(&plain).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
        assert!(worst < 1e-9, "{}{ours:?}\n{plain:?}", battle.to_json());
    }
}

#[test]
fn the_odds_are_those_of_the_plain_twin() {
    agree_with_the_twin((0..200).map(|seed| random_battle(seed, 3 + seed as u32 % 2, 3)));
}

#[test]
#[ignore = "the full-size run"]
fn the_odds_of_larger_battles_are_those_of_the_plain_twin() {
    agree_with_the_twin((200..500).map(|seed| random_battle(seed, 5 + seed as u32 % 2, 4)));
}

/// Fights each of 200 battles with real dice. Every figure must lie within chance of the exact one.
fn real_dice_agree(each: u32) {
    let (mut surplus, mut variance) = (0.0, 0.0);
    for seed in 0..200 {
        let battle = random_battle(seed, 3 + seed as u32 % 2, 3);
        let (exact, mut plain, mut rng) =
            (figures(&battle.odds()), Plain::of(&battle), Rng::new(seed));
        let (mut counts, n) = (vec![0.0; exact.len()], f64::from(each));
        for _ in 0..each {
            counts.iter_mut().zip(plain.fight(&mut rng)).for_each(|(count, one)| *count += one);
        }
        for (count, p) in counts.iter().zip(&exact) {
            assert!((count - n * p).abs() < 3.0 + 5.0 * (n * p * (1.0 - p)).sqrt(), "seed {seed}");
        }
        surplus += counts[0] - n * exact[0];
        variance += n * exact[0] * (1.0 - exact[0]);
    }
    assert!(surplus.abs() < 4.0 * f64::sqrt(variance), "{surplus} wins too many");
}

#[test]
#[ignore = "the full-size run"]
fn a_million_battles_with_real_dice_agree_with_the_odds() {
    real_dice_agree(5000);
}

#[test]
fn a_sample_agrees_with_the_odds_where_nobody_has_a_choice() {
    let fleet = json!([
        {"class": "dreadnought", "shield": 1, "cannons": [1, 2], "missiles": [2, 2]},
        {"class": "interceptor", "count": 2},
    ]);
    let battle = battle(fleet, json!([{"class": "defender"}]));
    let (exact, odds) = (battle.odds(), sampled(&battle, 200_000, 3));
    assert_near(&figures(&odds), &figures(&exact), 0.004);
    let Sample { battles, interval: [low, high], .. } = odds.sample.unwrap();
    assert_eq!((odds.exact, battles), (false, 200_000));
    assert!(low < exact.attacker_wins && exact.attacker_wins < high && high - low < 0.005);
    assert_eq!(sampled(&battle, 500, 3), sampled(&battle, 500, 3));
    assert_ne!(sampled(&battle, 500, 3), sampled(&battle, 500, 4));
}

#[test]
fn the_rule_of_thumb_comes_close_to_the_best_play() {
    let gap = |seed| {
        let battle = random_battle(seed, 7, 6);
        (sampled(&battle, 4000, seed).attacker_wins - battle.odds().attacker_wins).abs()
    };
    let gaps: Vec<f64> = (0..30).map(gap).collect();
    assert!(gaps.iter().sum::<f64>() / 30.0 < 0.01, "{gaps:?}");
}

#[test]
fn simple_battles_have_the_odds_that_can_be_worked_out_by_hand() {
    let wins = |attacker, defender| battle(attacker, defender).odds().attacker_wins;
    let plain = || json!([{"class": "interceptor"}]);
    let found = [
        // The defender wins the tie, and fires first.
        wins(plain(), plain()),
        wins(json!([{"class": "interceptor", "initiative": 4}]), plain()),
        // A 1 always misses, and a 6 always hits.
        wins(
            json!([{"class": "interceptor", "computer": 9, "cannons": [], "missiles": [1]}]),
            plain(),
        ),
        wins(plain(), json!([{"class": "interceptor", "shield": 9}])),
        wins(plain(), json!([])),
    ];
    assert_near(&found, &[5.0 / 11.0, 6.0 / 11.0, 5.0 / 6.0, 5.0 / 11.0, 1.0], 1e-15);
    let cruiser = wins(json!([{"class": "cruiser"}]), json!([{"class": "ancient"}]));
    assert_near(&[cruiser], &[0.17029], 5e-6);
}

#[test]
fn the_splitter_shares_out_a_cannon_but_not_a_missile() {
    let wins = |weapon: &str| {
        let mut ship = json!({"class": "cruiser", "initiative": 9, "hull": 0, "cannons": []});
        ship[weapon] = json!([4]);
        let swarm =
            json!([{"class": "interceptor", "count": 4, "computer": 9, "cannons": [1, 1, 1, 1]}]);
        let attacker = json!({"ships": [ship], "antimatter_splitter": true});
        let file = json!({"attacker": attacker, "defender": {"ships": swarm}});
        Battle::from_json(file.to_string()).unwrap().odds().attacker_wins
    };
    assert_near(&[wins("cannons"), wins("missiles")], &[1.0 / 3.0, 0.0], 1e-9);
}

#[test]
fn neutral_ships_destroy_the_largest_that_they_can() {
    let fleet = json!([
        {"class": "interceptor", "cannons": []},
        {"class": "dreadnought", "hull": 1, "cannons": [4], "computer": 0},
    ]);
    let guard = json!([{"class": "guardian", "computer": 0, "cannons": [], "missiles": [1, 1]}]);
    // One hit destroys the interceptor. Two destroy the dreadnought, and leave a stalemate.
    let odds = battle(fleet, guard).odds();
    let expected = [35.0, 1.0, 25.0, 35.0, 1.0].map(|ways| ways / 36.0);
    assert_near(&figures(&odds), &expected, 1e-12);
}

#[test]
fn a_battle_that_nobody_can_win_is_the_defenders() {
    let unarmed = || json!([{"class": "cruiser", "count": 2, "cannons": []}]);
    let idle = battle(unarmed(), unarmed());
    for odds in [idle.odds(), sampled(&idle, 10, 1)] {
        assert_eq!((figures(&odds), odds.defender_wins), (vec![0.0, 1.0, 0.0, 0.0, 1.0, 1.0], 1.0));
    }
    let odds = battle(json!([{"class": "interceptor"}]), unarmed()).odds();
    assert_eq!(figures(&odds), [1.0, 0.0, 1.0, 0.0, 0.0]);
    let odds = battle(unarmed(), json!([{"class": "ancient"}])).odds();
    assert_eq!(figures(&odds), [0.0, 0.0, 0.0, 0.0, 1.0]);
}

#[test]
fn the_largest_fleets_are_sampled_within_bounded_memory() {
    let fleet = json!([
        {"class": "interceptor", "count": 8, "hull": 2, "cannons": [2]},
        {"class": "cruiser", "count": 4, "hull": 4, "shield": 1, "cannons": [1, 2], "missiles": [2, 2]},
        {"class": "dreadnought", "count": 2, "hull": 6, "shield": 2, "computer": 3, "cannons": [2, 4]},
        {"class": "starbase", "count": 4, "hull": 4, "computer": 2, "cannons": [1, 4]},
    ]);
    let (battle, mut effort) = (battle(fleet.clone(), fleet), Effort::default());
    effort.samples = 2000;
    let memory = allocation_counter::measure(|| {
        let odds = battle.odds_with(effort);
        assert_eq!((odds.exact, odds.sample.unwrap().battles), (false, 2000));
        assert!((0.2..0.5).contains(&odds.attacker_wins), "the defender wins every tie");
    });
    assert!(memory.bytes_max < 512 << 20, "{memory:?}");
}

#[test]
fn a_battle_that_hardly_ends_gets_a_smaller_sample() {
    let hulks = json!([{"class": "dreadnought", "count": 23, "hull": 30, "cannons": []}, {"class": "interceptor", "hull": 30}]);
    let battles = sampled(&battle(hulks.clone(), hulks), 1000, 1).sample.unwrap().battles;
    assert!((1..1000).contains(&battles), "{battles}");
}

#[test]
fn all_that_is_wrong_with_a_battle_is_reported() {
    let file = r#"{"attacker": {"ships": [{"class": "crusier"}, {"class": "cruiser", "shield": -1,
        "cannons": [1, 5], "missiles": 2, "hul": 3}]},
        "defender": {"ships": [{"class": "ancient", "count": 20}, {"class": "guardian", "count": 5}]}}"#;
    let mut giant = Blueprint::default();
    giant.hull = 200;
    let giants = Force::new([Squadron::new(CombatClass::Cruiser, 1, giant)]);
    let reports = [
        Battle::from_json(file),
        Battle::from_json(r#"{"attacker": {"ships": []}}"#),
        Battle::new(giants, Force::default()),
    ];
    insta::assert_snapshot!(reports.map(|it| it.unwrap_err().to_string()).join("\n\n"));
}

#[test]
fn a_battle_is_written_with_every_figure_of_its_edition() {
    let file = r#"{"edition": "new_dawn", "attacker": {"ships": [{"class": "cruiser", "hull": 3}]},
        "defender": {"ships": [{"class": "gcds"}]}}"#;
    let battle = Battle::from_json(file).unwrap();
    assert_eq!(
        json!(battle)["defender"]["ships"],
        json!([{"class": "defender", "count": 1, "initiative": 0, "hull": 7, "computer": 1,
                "shield": 0, "cannons": [1, 1, 1, 1], "missiles": []}])
    );
    assert_eq!(Battle::from_json(battle.to_json()), Ok(battle));
}

fn ships(force: &Force) -> Vec<(&'static str, u8)> {
    force.ships.iter().map(|kind| (kind.class.name(), kind.count)).collect()
}

#[test]
fn a_galaxy_fights_with_its_own_blueprints_which_undo_restores() {
    let mut galaxy = lay(duel("hydran"), &[(101, 1, 0, 0)]);
    add(&mut galaxy, HOME, Piece::Ship(P1, ShipClass::Cruiser), 2);
    add(&mut galaxy, HOME, Piece::Ship(P1, ShipClass::Starbase), 1);
    for edit in [
        json!({"type": "blueprint", "player": 1, "class": "cruiser", "hull": 3}),
        json!({"type": "blueprint", "player": 1, "class": "cruiser", "missiles": [2, 2]}),
        json!({"type": "blueprint", "class": "ancient", "computer": 2}),
    ] {
        undoably(&mut galaxy, Action::from_json(edit.to_string()).unwrap());
    }
    let attack = Attack::new(P1, at(1, 0)).with_fleet(HOME).with_fleet(HOME);
    let by_hand = battle(
        json!([{"class": "interceptor"}, {"class": "cruiser", "count": 2, "hull": 3, "missiles": [2, 2]}]),
        json!([{"class": "ancient", "computer": 2}]),
    );
    assert_eq!(figures(&galaxy.battle(&attack).unwrap().odds()), figures(&by_hand.odds()));
    grant(&mut galaxy, P1, Ability::AntimatterSplitter);
    assert!(galaxy.battle(&attack).unwrap().attacker().antimatter_splitter);

    let (class, refit) = (CombatClass::Cruiser, Refit { hull: Some(31), ..Refit::default() });
    let refusals = [(None, class), (Some(P1), CombatClass::Ancient), (Some(P1), class)]
        .map(|(player, class)| refusal(&galaxy, Action::Blueprint { player, class, refit }));
    assert_eq!(
        refusals,
        [
            "the blueprint of the cruiser needs a player",
            "the blueprint of the ancient is no player's: leave the player out",
            "hull: expected a whole number from 0 to 30, found 31"
        ]
    );
}

#[test]
fn species_start_with_their_own_ships_even_from_a_file_that_does_not_say() {
    let interceptor = |setup: Setup, species| {
        let galaxy = Galaxy::new(&setup.with_species([species]), 1).unwrap();
        let it = galaxy.blueprint(Some(P1), CombatClass::Interceptor).unwrap();
        (it.initiative, it.computer, it.shield)
    };
    let own = |json| Setup::new(2).with_species_set(SpeciesSet::from_json(json).unwrap());
    assert_eq!(interceptor(Setup::new(2), "terran"), (3, 0, 0));
    assert_eq!(interceptor(Setup::new(2), "orion"), (4, 0, 1));
    assert_eq!(interceptor(Setup::new(2), "exiles"), (3, 1, 0));
    assert_eq!(interceptor(Setup::new(2).with_edition(Edition::NewDawn), "exiles"), (3, 0, 0));
    let silent = r#"{"species": [{"id": "planta", "homes": [226]}]}"#;
    assert_eq!(interceptor(own(silent), "planta"), (1, 1, 0));
    let plain = r#"{"species": [{"id": "planta", "homes": [226], "blueprints": {}}]}"#;
    assert_eq!(interceptor(own(plain), "planta"), (3, 0, 0));
}

#[test]
fn a_sector_says_who_fights_whom() {
    let (mut galaxy, cell) = (lay(duel("hydran"), &[(101, 1, 0, 0)]), at(1, 0));
    let refused = |galaxy: &Galaxy, attack: &Attack| galaxy.battle(attack).unwrap_err().to_string();
    assert_eq!(
        refused(&galaxy, &Attack::new(P1, cell)),
        "player 1 has no ship at (1, 0): name a sector that their ships come from"
    );
    add(&mut galaxy, cell, interceptor(P2), 2);
    let mut attack = Attack::new(P1, cell).with_fleet(HOME);
    assert_eq!(
        refused(&galaxy, &attack),
        "name one of the opponents at (1, 0) to fight against: 2, neutral"
    );
    attack.against = Some(Opponent::Neutral);
    assert_eq!(ships(galaxy.battle(&attack).unwrap().defender()), [("ancient", 1)]);

    // Draco fight no ancients, and a pinned ship stays at home.
    grant(&mut galaxy, P1, Ability::AncientTruce);
    add(&mut galaxy, HOME, Piece::Ship(P1, ShipClass::Dreadnought), 1);
    add(&mut galaxy, HOME, interceptor(P2), 1);
    let attack = serde_json::from_value(json!({"player": 1, "at": cell, "from": HOME})).unwrap();
    let battle = galaxy.battle(&attack).unwrap();
    assert_eq!(ships(battle.attacker()), [("dreadnought", 1)]);
    assert_eq!(ships(battle.defender()), [("interceptor", 2)]);

    // The owner defends, whoever asks.
    let at_home = galaxy.battle(&Attack::new(P1, HOME)).unwrap();
    assert_eq!(at_home.defender().player, Some(P1));
    assert_eq!(galaxy.battle(&Attack::new(P2, HOME)), Ok(at_home));
    add(&mut galaxy, cell, interceptor(P2), 30);
    assert_eq!(refused(&galaxy, &attack), "32 ships are over the limit of 24 for a side");
}

#[test]
fn the_odds_of_exploring_weigh_each_tile_by_the_battle_for_it() {
    let mut galaxy = duel("hydran");
    add(&mut galaxy, HOME, Piece::Ship(P1, ShipClass::Cruiser), 2);
    let mut query = OddsQuery::new(P1);
    query.zone = Some(at(1, 0));
    assert_eq!(galaxy.prospects(&query).unwrap()[0].victory(), None);
    query.from = Some(HOME);
    let fleet = json!([{"class": "interceptor"}, {"class": "cruiser", "count": 2}]);
    let wins = |id| {
        let ancients =
            json!([{"class": "ancient", "count": galaxy.tile_set().tile(id).unwrap().ancients()}]);
        battle(fleet.clone(), ancients).odds().attacker_wins
    };
    let each: Vec<f64> = galaxy.stack(Ring::Inner).candidates().map(wins).collect();
    let victory = |galaxy: &Galaxy| galaxy.prospects(&query).unwrap()[0].victory().unwrap();
    assert_near(&[victory(&galaxy)], &[each.iter().sum::<f64>() / 10.0], 1e-12);

    grant(&mut galaxy, P1, Ability::DrawTwo);
    let pairs = (0..10).flat_map(|a| (0..a).map(move |b| (a, b)));
    let best: f64 = pairs.map(|(a, b)| each[a].max(each[b])).sum();
    assert_near(&[victory(&galaxy)], &[best / 45.0], 1e-12);
    grant(&mut galaxy, P1, Ability::AncientTruce);
    assert_eq!(victory(&galaxy), 1.0);
}
