//! Unit types, match-ups and terrain types.

use knights_tactics::{
    Battle, BoardSize, Class, Deployment, Guesses, Player, Pos, Rules, Scenario, Terrain,
};
use serde_json::{Value, json};

use crate::scene::*;

fn rules() -> Value {
    json!({
        "unit_types": {
            "spearman": {"base": "warrior", "defence": 35, "against_percent": {"cavalry": 200}},
            "wagon": {"base": "warrior", "action_points": 4, "behaviours": ["move", "rotate"]},
            "knight": {"base": "cavalry"},
        },
        "terrain_types": {
            "ford": {"base": "marsh", "letter": "o", "cost_percent": 200, "move_percent": {"wagon": 150}},
            "wall": {"base": "water", "letter": "#", "blocks_sight": true},
        },
    })
}

/// A row of terrain with player 1's unit on its first hex, and player 2's on hex `x`.
fn duel(row: &str, types: [&str; 2], x: i32, rules: Value) -> Battle {
    let unit = |kind: &str, x, player| json!({"name": "U", "type": kind, "x": x, "y": 0, "player": player});
    let units = [unit(types[0], 0, 1), unit(types[1], x, 2)];
    load(&json!({"terrain": {"rows": [row]}, "units": units, "rules": rules}), &json!({}), 0)
}

#[test]
fn a_type_changes_some_figures_and_keeps_its_bases_others() {
    let mut battle = duel("....", ["Wagon", "warrior"], 1, rules());
    let units = value(battle.state())["units"].clone();
    let (wagon, warrior) = (&units[0], &units[1]);
    assert_eq!((&wagon["type"], &wagon["class"]), (&json!("wagon"), &json!("warrior")));
    assert_eq!((&wagon["max_action_points"], &wagon["soldiers"]), (&json!(4), &json!(100)));
    assert!(warrior.get("class").is_none() && warrior.get("routed").is_none());
    assert_eq!(value(battle.view(Player::Two))["roster"][0]["type"], "wagon");
    assert_eq!(battle.refusal(attack(1, 2)), "missing_behaviour");
    battle.round();
    assert_eq!(battle.unit(1).action_points(), 4);
}

#[test]
fn a_match_up_scales_the_casualties_and_the_types_entry_wins() {
    let blow = |types, edit: fn(&mut Value)| {
        let mut rules = rules();
        edit(&mut rules);
        let mut battle = duel("..", types, 1, rules);
        let forecast = value(battle.forecast(attack(1, 2)).unwrap());
        assert_eq!(
            value(&battle.play(attack(1, 2))[0])["casualties"],
            forecast["blow"]["casualties"]
        );
        (forecast["blow"]["casualties"].clone(), forecast["blow"]["modifiers"].clone())
    };
    let against = |factor: f64| json!([{"kind": "against", "factor": factor}]);
    // 0.5 × 40 × 40 / (40 + 25) = 12.3
    assert_eq!(blow(["warrior", "cavalry"], |_| {}), (json!(12), json!([])));
    assert_eq!(blow(["spearman", "cavalry"], |_| {}), (json!(24), against(2.0)));
    assert_eq!(blow(["spearman", "knight"], |_| {}), (json!(24), against(2.0)));
    let own_entry = |rules: &mut Value| {
        rules["unit_types"]["spearman"]["against_percent"]["knight"] = 50.into()
    };
    assert_eq!(blow(["spearman", "knight"], own_entry), (json!(6), against(0.5)));
    let inherited =
        |rules: &mut Value| rules["classes"]["warrior"]["against_percent"]["mage"] = 150.into();
    assert_eq!(blow(["spearman", "mage"], inherited).1, against(1.5));
}

#[test]
fn a_type_named_pikeman_wins_over_the_alias() {
    let rules = json!({
        "unit_types": {"pikeman": {"base": "archer"}},
        "terrain": {"plains": {"move_percent": {"pikeman": 200}}},
    });
    let battle = duel("....", ["pikeman", "warrior"], 3, rules);
    assert_eq!(
        (battle.unit(1).unit_type().class(), reach(&battle, 1)),
        (Class::Archer, "- 2 4 -".into())
    );
    assert_eq!(
        {
            let rules = battle.state().rules();
            rules.unit_types()[0].move_percent(rules.terrain(Terrain::Plains).unwrap())
        },
        100
    );
}

#[test]
fn a_terrain_type_has_its_own_cost_for_each_type() {
    let reach = |kind| reach(&duel(".oo.....", [kind, "mage"], 7, rules()), 1);
    // 2 × 0.9 as a warrior in marsh, and 2 × 1.5.
    assert_eq!(reach("spearman"), "- 2 4 5 6 7 8 -");
    assert_eq!(reach("wagon"), "- 3 - - - - - -");
    let mut battle = duel(".oo.....", ["knight", "mage"], 7, rules());
    battle.play(go(1, 1, 0));
    assert!(battle.unit(1).is_disrupted());
    assert_eq!(value(battle.view(Player::One))["terrain"][0][1], "ford");
    assert_eq!(battle.state().terrain_type(Pos::new(1, 0)).unwrap().base(), Terrain::Marsh);
}

#[test]
fn an_impassable_base_stays_impassable_and_a_type_may_block_sight() {
    let mut battle = duel(".#..", ["archer", "mage"], 2, rules());
    assert_eq!((battle.refusal(go(1, 1, 0)), fog(&battle)), ("impassable", "V V # #".into()));
    let view = battle.view(Player::One);
    let (pos, ford) = (Pos::new(3, 0), view.rules().terrain_type("ford").unwrap());
    let imagined = view.imagine(&Guesses::new(1).with_terrain_type(pos, ford)).unwrap();
    assert_eq!(imagined.terrain_type(pos), Some(ford));
}

#[test]
fn a_scenarios_rules_lie_over_those_that_it_is_loaded_with() {
    let mut scenario = sketch("P . p");
    scenario["units"][0]["type"] = "spearman".into();
    scenario["rules"] = json!({
        "classes": {"warrior": {"soldiers": 70}},
        "unit_types": {"Spearman": {"vision": 6, "against_percent": {"mage": 50}}},
    });
    let battle = load(&scenario, &rules(), 0);
    let (rules, spearman) = (battle.state().rules(), battle.unit(1).unit_type());
    let figures = spearman.figures();
    assert_eq!((figures.soldiers, figures.defence, figures.vision), (70, 35, 6));
    let against = |name| spearman.against_percent(rules.unit_type(name).unwrap());
    assert_eq!([against("cavalry"), against("mage"), against("archer")], [200, 50, 100]);
    assert_eq!(Battle::from_json(battle.to_json()).unwrap(), battle);
}

#[test]
fn a_built_scenario_can_carry_its_rules_and_is_then_one_file() {
    let rules = Rules::from_json(rules().to_string()).unwrap();
    let builder = Scenario::builder(BoardSize::default())
        .with_terrain_type(Pos::new(1, 0), "ford")
        .with_unit(
            Deployment::new("A", Class::Mage, Player::One, Pos::new(0, 0)).with_type("knight"),
        )
        .with_unit(Deployment::new("B", Class::Mage, Player::Two, Pos::new(5, 0)));
    let paths = builder
        .clone()
        .build()
        .unwrap_err()
        .problems()
        .iter()
        .map(|it| it.path().to_owned())
        .collect::<Vec<_>>();
    assert_eq!(paths, ["$.terrain.tiles[0].type", "$.units[0].type"]);
    assert!(
        Scenario::from_json(builder.clone().with_rules(&rules).build().unwrap().to_json()).is_err()
    );
    let scenario = builder.with_own_rules(&rules).build().unwrap();
    assert_eq!(Battle::new(&scenario, 0).unit(1).unit_type().class(), Class::Cavalry);
    assert_eq!(Scenario::from_json(scenario.to_json()).unwrap(), scenario);
}

#[test]
fn the_last_of_the_most_types_work_like_the_first() {
    let mut rules = json!({});
    for number in 10..74 {
        rules["unit_types"][format!("u{number}")] = json!({"base": "mage", "soldiers": number});
    }
    for (number, letter) in (10..).zip("0123456789αβγδεζ".chars()) {
        rules["terrain_types"][format!("t{number}")] = json!({"base": "desert", "letter": letter, "cost_percent": 10 * number, "move_percent": {"u73": 200}});
    }
    let battle = duel(".ζ....", ["u73", "u10"], 5, rules);
    assert_eq!((battle.unit(1).soldiers(), reach(&battle, 1)), (73, "- 5 6 - - -".into()));
}
