//! The boards that the players are fitted on. All are generated, so that no shipped scenario is learnt.

use hexgeo::Rng;
use serde_json::{Value, json};

use crate::{Battlefield, BoardSize, Class, Pos, Scenario, Terrain};

/// Few games go on longer, and those would take the time of several.
const ROUND_LIMIT: u32 = 25;

/// Half are the usual mirrored battlefields. The others vary the size, the armies and the rules, and
/// most of those have objectives.
pub(super) fn board(rng: &mut Rng) -> Scenario {
    let usual = rng.chance(1, 2).then(|| Scenario::mirrored(rng.next_u64()));
    let scenario = usual.or_else(|| std::iter::repeat_with(|| varied(rng)).flatten().next());
    scenario.expect("the draws never end").with_round_limit(ROUND_LIMIT)
}

/// None if an objective has fallen where no unit can go.
fn varied(rng: &mut Rng) -> Option<Scenario> {
    let size = BoardSize::new(12 + rng.below(10), 6 + 2 * rng.below(4))?;
    let classes = [Class::Warrior, Class::Cavalry, Class::Archer, Class::Mage];
    let mut army = vec![Class::Warrior];
    army.extend((0..rng.between(3, 7)).filter_map(|_| Some(classes[rng.weighted(&[3, 2, 3, 1])?])));
    army.sort_by_key(|class| classes.iter().position(|it| it == class));
    let field = Battlefield::new().with_layout(size, &army).ok()?.with_castles(rng.chance(1, 3));
    let plain = field.generate(rng.next_u64());

    let mut file = serde_json::to_value(&plain).ok()?;
    file["version"] = 3.into();
    file["rules"] = rules(rng);
    for (index, class) in army.iter().enumerate() {
        let own: &[&str] = match class {
            Class::Warrior => &["pikeman", "climber"],
            Class::Cavalry => &["flier", "knight"],
            Class::Archer => &["catapult", "musketeer"],
            Class::Mage => &["healer"],
        };
        if let Some(&name) = rng.choose(own).filter(|_| rng.chance(2, 5)) {
            for unit in [index, army.len() + index] {
                file["units"][unit]["type"] = name.into();
            }
        }
    }
    let is_water =
        |&pos: &Pos| plain.terrain_type(pos).is_some_and(|it| it.base() == Terrain::Water);
    let water = Vec::from_iter(size.positions().filter(is_water));
    if let Some(&pos) = rng.choose(&water).filter(|_| water.len() > 5) {
        let boat = |pos: Pos, player| json!({"name": "Boat", "type": "boat", "x": pos.x, "y": pos.y, "player": player});
        file["units"].as_array_mut()?.extend([boat(pos, 1), boat(size.mirror(pos), 2)]);
    }
    add_objectives(&mut file, size, army.len(), rng);
    Scenario::from_json(file.to_string()).ok()
}

fn rules(rng: &mut Rng) -> Value {
    let mut rules = json!({
        "unit_types": {
            "pikeman": {"base": "warrior", "action_points": 7, "defence": 40, "against_percent": {"cavalry": 200}},
            "climber": {"base": "warrior", "soldiers": 70, "enters": ["mountains"]},
            "flier": {"base": "cavalry", "soldiers": rng.between(25, 50), "flies": true, "behaviours": ["move", "attack", "counter", "rotate"]},
            "knight": {"base": "cavalry", "soldiers": 70, "action_points": 8, "defence": 45},
            "catapult": {"base": "archer", "soldiers": 35, "attack_percent": 400, "action_points": 5, "range": rng.between(4, 6), "min_range": 2, "indirect": true},
            "musketeer": {"base": "archer", "attack_percent": 220, "attack_cost": 4, "hit_percent": rng.between(60, 95)},
            "healer": {"base": "mage", "behaviours": ["move", "rotate"], "heals": {"soldiers": rng.between(6, 20), "range": rng.between(1, 3)}},
            "boat": {"base": "archer", "soldiers": 50, "enters_only": ["water", "deep_water"]},
            "lord": {"base": if rng.chance(1, 2) { "cavalry" } else { "warrior" }, "soldiers": rng.between(30, 70)},
            "wagon": {"base": "warrior", "action_points": rng.between(3, 5), "behaviours": ["move", "rotate"]},
        },
        "classes": {
            "warrior": {"action_points": rng.between(6, 9), "vision": rng.between(3, 4)},
            "archer": {"action_points": rng.between(5, 8), "attack_percent": rng.between(100, 180)},
        },
        "terrain": {
            "forest": {"cover_percent": 20 * rng.below(3)},
            "desert": {"heals": 5 * rng.below(2)},
        },
        "castle": {"health": rng.between(200, 600)},
    });
    if rng.chance(1, 2) {
        rules["routing"] = json!({"below": rng.between(20, 45), "rally": 55});
    }
    rules
}

/// Gives the sides, of `army` units each, something to fight for.
fn add_objectives(file: &mut Value, size: BoardSize, army: usize, rng: &mut Rng) {
    let (width, height) = (size.width() as i32, size.height() as i32);
    let (attacker, defender) = if rng.chance(1, 2) { (1, 2) } else { (2, 1) };
    // The last unit of a side, which stands in its rear rank, and a hex so far towards the defender.
    let last = |player: usize| player * army;
    let row = rng.below(size.height()) as i32;
    let towards = |x| if attacker == 1 { Pos::new(x, row) } else { size.mirror(Pos::new(x, row)) };
    let survive = json!({"player": defender, "type": "survive", "rounds": rng.between(8, 15)});
    let mut retype = |player, name: &str| file["units"][last(player) - 1]["type"] = name.into();
    let destroy = |player, enemy| json!({"player": player, "type": "destroy", "unit": last(enemy)});
    let rounds = rng.between(2, 5);
    let hold = |player, hexes: &[Pos]| json!({"player": player, "type": "hold", "hexes": hexes, "rounds": rounds});
    file["objectives"] = match rng.below(8) {
        0 => {
            retype(1, "lord");
            retype(2, "lord");
            json!([destroy(1, 2), destroy(2, 1)])
        }
        1 => {
            retype(defender, "lord");
            json!([destroy(attacker, defender), survive])
        }
        2 => {
            retype(attacker, "wagon");
            let hexes = [towards(width - 2)];
            let reach = json!({"player": attacker, "type": "reach", "unit": last(attacker), "hexes": hexes});
            json!([reach, destroy(defender, attacker)])
        }
        3 => {
            let hex = Pos::new(width / 2 - 1, height / 2 - rng.between(0, 2));
            json!([1, 2].map(|player| hold(player, &[hex, size.mirror(hex)])))
        }
        4 => json!([hold(attacker, &[towards(width - 5)]), survive]),
        5 => json!([survive]),
        _ => json!([]),
    };
}
