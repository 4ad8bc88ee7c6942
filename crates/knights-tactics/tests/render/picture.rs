use std::collections::BTreeSet;

use insta::assert_snapshot;
use knights_tactics::{Battle, Command, Player, Terrain, UnitId, Viewpoint};
use roxmltree::Document;
use serde_json::json;

use crate::{field, hostile_battle, start, walk};

fn texts(svg: &str, tag: &str) -> Vec<String> {
    let document = Document::parse(svg).unwrap();
    let nodes = document.descendants().filter(|node| node.has_tag_name(tag));
    nodes.filter_map(|node| node.text().map(str::to_owned)).collect()
}

fn after_a_move() -> Battle {
    let mut battle = start(&field());
    battle.submit(walk(3, 1, 3)).unwrap();
    battle
}

#[test]
fn the_referee_sees_everything() {
    assert_snapshot!(after_a_move().view(Viewpoint::Referee).to_svg());
}

#[test]
fn a_player_sees_through_its_fog() {
    assert_snapshot!(after_a_move().view(Player::One).to_svg());
}

#[test]
fn each_figure_says_what_it_is() {
    assert_eq!(
        texts(&after_a_move().view(Player::One).to_svg(), "title"),
        [
            "As Blue sees it. Round 1: Blue to move.",
            "0,0: plains; Blue's castle; walls 300 of 300; 1 in the garrison",
            "1,3: plains; Seers #3, mage; 30 of 30 soldiers; facing east",
            "2,3: plains; Foot #1, warrior; 45 of 100 soldiers; facing east; led by a general",
            "3,3: plains; Pikes #4, warrior; 100 of 100 soldiers; facing west",
            "5,3: plains; edge of sight; unidentified enemy",
        ]
    );
}

#[test]
fn the_legend_explains_what_is_drawn_and_no_more() {
    let battle = after_a_move();
    let all = texts(&battle.view(Viewpoint::Referee).to_svg(), "text");
    let terrains = Terrain::ALL.iter().map(|terrain| terrain.name().replace('_', " "));
    let others =
        ["warrior", "cavalry", "mage", "facing", "disrupted", "recent move", "units inside"];
    for label in terrains.chain(others.map(String::from)) {
        assert!(all.contains(&label), "{label}");
    }
    let own = texts(&battle.view(Player::One).to_svg(), "text");
    assert!(own.contains(&"unexplored".into()) && !all.contains(&"unexplored".into()));
    assert!(!own.contains(&"snow".into()) && !own.contains(&"cavalry".into()));
}

#[test]
fn hidden_facts_change_no_byte() {
    let mut other = field();
    other["terrain"]["rows"][2] = "....W...mww".into();
    other["units"][4] =
        json!({"name": "Slings", "type": "archer", "x": 5, "y": 3, "player": 2, "health": 9});
    other["units"][5]["x"] = 10.into();
    other["castles"][1]["x"] = 9.into();
    let svgs = |viewpoint: Viewpoint| {
        [field(), other.clone()].map(|it| start(&it).view(viewpoint).to_svg())
    };
    let [one, another] = svgs(Player::One.into());
    assert_eq!(one, another);
    let [one, another] = svgs(Viewpoint::Referee);
    assert_ne!(one, another);
}

#[test]
fn names_stay_text() {
    let svg = hostile_battle().view(Viewpoint::Referee).to_svg();
    assert!(!svg.contains("<script") && !svg.contains("<!--") && !svg.contains('\u{1b}'));
    let shown = "</script><script>x()</script><!--\"&'\\u001b";
    assert_eq!(texts(&svg, "title").iter().filter(|title| title.contains(shown)).count(), 5);
}

#[test]
fn every_reference_has_one_definition() {
    let svg = after_a_move().view(Player::One).to_svg();
    let document = Document::parse(&svg).unwrap();
    let all = |name| document.descendants().filter_map(move |node| node.attribute(name));
    let used: BTreeSet<&str> = all("href").map(|href| &href[1..]).collect();
    assert!(used.len() > 5);
    assert_eq!(all("id").collect::<Vec<_>>(), Vec::from_iter(used));
}

#[test]
fn a_fallen_castle_is_a_ruin() {
    let mut battle = start(&json!({
        "board_size": [9, 1],
        "units": [
            {"name": "A", "type": "warrior", "x": 0, "y": 0, "player": 1},
            {"name": "B", "type": "warrior", "x": 8, "y": 0, "player": 2}
        ],
        "castles": [{"x": 1, "y": 0, "player": 2}]
    }));
    let castle = battle.state().castles().next().unwrap().id();
    while battle.outcome().is_none() {
        if battle.submit(Command::Siege { unit: UnitId::new(1), castle }).is_err() {
            battle.submit(Command::EndTurn).unwrap();
        }
    }
    let labels = texts(&battle.view(Player::One).to_svg(), "text");
    assert!(labels.iter().any(|label| label.ends_with("Blue wins by felling every castle.")));
    assert!(labels.contains(&"fallen castle".into()));
    assert!(!labels.contains(&"castle and health".into()));
}
