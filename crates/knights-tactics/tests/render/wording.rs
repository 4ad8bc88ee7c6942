use insta::assert_snapshot;
use knights_tactics::{Event, Player};
use serde_json::{Value, json};

use crate::{field, hostile_battle, start};

fn blow(details: Value) -> Value {
    let mut event = json!({
        "type": "attacked", "kind": "shot", "attacker": null, "castle": null, "from": null,
        "facing": null, "cost": null, "will_cost": null, "arc": null,
        "target": 1, "at": {"x": 2, "y": 3}, "casualties": 5, "soldiers": 40, "morale": 90
    });
    event.as_object_mut().unwrap().extend(details.as_object().unwrap().clone());
    event
}

#[test]
fn every_event_has_a_sentence() {
    let at = json!({"x": 4, "y": 3});
    let moved = |unit: Value, cost: Value, stopped: Value, sighted: Value| {
        let player = if cost.is_null() { 2 } else { 1 };
        json!({"type": "moved", "unit": unit, "player": player, "path": [at], "cost": cost,
               "stopped": stopped, "sighted": sighted})
    };
    let sighted = json!([{"unit": 4, "at": at}, {"unit": null, "at": at}]);
    let events = [
        moved(1.into(), 2.into(), "zone_of_control".into(), sighted),
        moved(4.into(), Value::Null, Value::Null, json!([])),
        moved(Value::Null, Value::Null, Value::Null, json!([])),
        json!({"type": "rotated", "unit": 1, "facing": "south_west", "cost": 2}),
        blow(json!({})),
        blow(json!({"from": at})),
        blow(json!({"castle": 1})),
        blow(json!({"kind": "melee", "attacker": 4, "arc": "rear"})),
        blow(json!({"kind": "charge", "attacker": 6, "arc": "flank"})),
        blow(json!({"kind": "counter", "attacker": 4, "arc": "front"})),
        json!({"type": "pushed", "unit": 1, "from": at, "to": at, "charger": 6}),
        json!({"type": "breakaway_rolled", "unit": 6, "success": false, "cost": 2, "will_cost": 0}),
        json!({"type": "entered_garrison", "unit": 2, "from": at, "castle": 1, "cost": 1}),
        json!({"type": "exited_garrison", "unit": 2, "to": at, "castle": 1, "cost": 1}),
        json!({"type": "besieged", "unit": 4, "facing": "west", "cost": 4, "castle": 1, "at": at,
               "damage": 40, "health": 260}),
        json!({"type": "castle_fell", "castle": 1, "at": at}),
        json!({"type": "destroyed", "unit": 4, "at": at}),
        // Ids from some other battle.
        json!({"type": "entered_garrison", "unit": 99, "from": at, "castle": 999, "cost": 1}),
        blow(json!({"attacker": 4, "missed": true, "casualties": 0})),
        json!({"type": "healed", "unit": 2, "cost": 2, "target": 1, "at": at, "gained": 5, "soldiers": 45}),
        json!({"type": "healed", "target": 1, "at": at, "gained": 5, "soldiers": 45}),
        json!({"type": "healed", "unit": 4, "cost": 2}),
        json!({"type": "morale_changed", "unit": 1, "morale": 70}),
        json!({"type": "placed", "unit": 1, "from": at, "to": at}),
        json!({"type": "edited", "unit": 1, "soldiers": 9, "morale": 8, "will": 7, "action_points": 6}),
        json!({"type": "terrain_changed", "at": at, "terrain": "deep_water"}),
        json!({"type": "said", "text": "Ambush!"}),
        json!({"type": "triggered", "trigger": 0}),
        json!({"type": "battle_ended", "outcome": {"winner": 1, "reason": "declared"}}),
        json!({"type": "battle_ended", "outcome": {"winner": null, "reason": "declared"}}),
        json!({"type": "turn_ended", "player": 2, "recovered": []}),
        json!({"type": "turn_started", "player": 1, "turn": 2}),
        json!({"type": "battle_ended", "outcome": {"winner": 2, "reason": "castles"}}),
        json!({"type": "battle_ended", "outcome": {"winner": null, "reason": "round_limit"}}),
    ];
    let view = start(&field()).view(Player::One);
    let lines = events.map(|event| view.describe(&serde_json::from_value::<Event>(event).unwrap()));
    assert_snapshot!(lines.join("\n"));
}

#[test]
fn control_characters_are_spelled_out() {
    let battle = hostile_battle();
    let line = battle.view(Player::One).describe(&battle.events(Player::One)[0]);
    assert!(line.contains("\\u001b") && !line.contains(char::is_control), "{line}");
}
