//! Files of version 1 open, and their commands and dice play out as they did.

use knights_tactics::{
    Battle, Class, Command, Event, Player, Pos, Rules, Scenario, Terrain, UnitId, Viewpoint,
};
use serde_json::json;

use crate::{Stored, assert_keeps};

const STORED: Stored = Stored("v1/knights");

#[test]
fn the_rules_open_whole() {
    let (rules, warnings) = Rules::from_json_with_warnings(STORED.text("knights_rules")).unwrap();
    assert!(warnings.is_empty(), "{warnings}");
    assert_eq!((rules.class(Class::Mage).range, rules.castle().health), (3, 60));
    assert_keeps(rules, &STORED.parsed("knights_rules"));
}

/// A partial rules file leans on these, so they are as permanent as the format.
#[test]
fn the_standard_rules_are_unchanged() {
    let mut released = STORED.parsed("knights_rules");
    released["classes"]["mage"]["range"] = 2.into();
    released["castle"]["health"] = 320.into();
    released["will"]["maximum"] = 100.into();
    released["max_generals"] = 3.into();
    let general = |attack, defence, morale, vision| json!({"attack_percent": attack, "defence_percent": defence, "morale": morale, "vision": vision});
    released["generals"] = json!({
        "castellan": general(0, 20, 0, 0),
        "marshal": general(20, 0, 0, 0),
        "pathfinder": general(0, 0, 0, 1),
        "standard_bearer": general(0, 0, 20, 0),
    });
    assert_keeps(Rules::standard(), &released);
}

#[test]
fn the_scenario_opens_whole() {
    let (scenario, warnings) =
        Scenario::from_json_with_warnings(STORED.text("knights_scenario")).unwrap();
    assert!(warnings.is_empty(), "{warnings}");
    assert_eq!(scenario.terrain_type(Pos::new(6, 0)).unwrap().base(), Terrain::Snow);
    assert_keeps(scenario, &STORED.parsed("knights_save")["scenario"]);
}

#[test]
fn the_save_opens_whole() {
    let (battle, warnings) = Battle::from_json_with_warnings(STORED.text("knights_save")).unwrap();
    assert!(warnings.is_empty(), "{warnings}");
    assert_keeps(battle.state(), &STORED.parsed("seeds/saved_state"));
    assert_keeps(battle, &STORED.parsed("knights_save"));
}

#[test]
fn recorded_commands_play_out_as_they_did() {
    for name in ["mirrored_1", "mirrored_2", "mirrored_max", "default_7"] {
        let released = STORED.parsed(&format!("seeds/{name}"));
        let seed = released["seed"].as_str().unwrap().parse().unwrap();
        let scenario =
            if name == "default_7" { Scenario::standard() } else { Scenario::mirrored(seed) };
        assert_keeps(&scenario, &released["scenario"]);

        let mut battle = Battle::new(&scenario, seed);
        for command in released["commands"].as_array().unwrap() {
            battle.submit(Command::from_json(command.to_string()).unwrap()).unwrap();
        }
        let paths = battle.events(Viewpoint::Referee).iter().filter_map(|event| {
            let Event::Moved { path, .. } = event else { return None };
            Some(
                path.iter().map(|pos| format!("{},{}", pos.x, pos.y)).collect::<Vec<_>>().join(" "),
            )
        });
        assert_keeps(paths.collect::<Vec<_>>(), &released["paths"]);
        assert_keeps(battle.state(), &released["state"]);
        let view = battle.view(Player::One);
        let row =
            |y| (0..16).map(|x| &view.visibility(Pos::new(x, y)).name()[..1]).collect::<String>();
        assert_keeps((0..12).map(row).collect::<Vec<_>>(), &released["fog_of_player_1"]);
    }
}

#[test]
fn the_dice_roll_as_they_did() {
    let rules = Rules::from_json(r#"{"will": {"maximum": 50}}"#).unwrap();
    let duel = json!({"units": [
        {"name": "A", "type": "cavalry", "x": 1, "y": 0, "player": 1},
        {"name": "B", "type": "mage", "x": 2, "y": 0, "player": 2},
    ]});
    let (scenario, _) = Scenario::from_json_with_rules(duel.to_string(), &rules).unwrap();
    for (seed, released) in STORED.parsed("seeds/dice").as_object().unwrap() {
        let (mut battle, unit) = (Battle::new(&scenario, seed.parse().unwrap()), UnitId::new(1));
        let rolls = (0..32).map(|_| {
            battle.submit(Command::Breakaway { unit }).unwrap();
            let success = battle.state().unit(unit).unwrap().has_broken_away();
            (0..2).for_each(|_| _ = battle.submit(Command::EndTurn).unwrap());
            if success { '1' } else { '0' }
        });
        assert_keeps(rolls.collect::<String>(), released);
    }
}
