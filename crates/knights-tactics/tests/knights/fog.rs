//! Invariant 6, case by case. The law in general is in `fog_law`.

use knights_tactics::{Command, Direction, Guesses, Player, Pos, Terrain, Viewpoint};
use serde_json::json;

use crate::scene::*;

#[test]
fn sight_is_full_within_vision_and_partial_at_its_edge() {
    assert_eq!(fog(&scene("P . . . . . p")), "V V V p # # #");
    assert_eq!(fog(&scene("A . . . . . p")), "V V V V p # #");
    assert_eq!(fog(&scene("hP . . . . . p")), "V V V V p # #");
    assert_eq!(fog(&scene("fP . . . . . p")), "V V p # # # #");
    assert_eq!(fog(&scene("P K . . . . p")), "V V V V V p #");
    let led = scene_with("P . . . . . p", |s| s["units"][0]["generals"] = json!(["pathfinder"]));
    assert_eq!(fog(&led), "V V V V p # #");
}

#[test]
fn neighbours_are_visible_however_poor_the_vision() {
    let blind = json!({"classes": {"warrior": {"vision": 1}}});
    assert_eq!(fog(&load(&sketch("fP . . p"), &blind, 0)), "V V # #");
}

#[test]
fn blocking_terrain_is_seen_and_hides_what_is_behind_it_but_units_do_not() {
    for blocker in ["f", "F", "h", "H", "M"] {
        assert_eq!(fog(&scene(&format!("A . {blocker} . . p"))), "V V V # # #");
    }
    assert_eq!(fog(&scene("A p l w . .")), "V V V V p #");
}

#[test]
fn shadows_fall_as_drawn() {
    let picture = ". . . . . . . . p \n . . . f . . . . . \n . . . . . . . . . \n . . . . M . . . . \n . . . . A f . . . \n . . . . . . . . .";
    insta::assert_snapshot!(fog(&scene(picture)));
}

#[test]
fn explored_hexes_keep_their_terrain_and_castles_but_no_units() {
    let mut battle = scene(". . . . . . P k l p");
    battle.play(go(1, 0, 0));
    assert_eq!(fog(&battle), "V V V p e e e e e e");
    let view = battle.view(Player::One);
    assert_eq!(
        (view.terrain_type(Pos::new(8, 0)).map(|it| it.base()), view.castles().count()),
        (Some(Terrain::LightForest), 1)
    );
    assert_eq!((view.units().count(), view.contacts().count()), (1, 0));
}

#[test]
fn sight_is_updated_at_each_step() {
    // The mage can be seen from the middle of the way only.
    let mut battle = scene("P . . . . \n M M . M M \n M M . g M");
    let events = battle.play(go(1, 4, 0));
    assert_eq!(value(&events[0])["sighted"], json!([{"unit": 2, "at": {"x": 3, "y": 2}}]));
    let view = battle.view(Player::One);
    assert!(view.unit(id(2)).is_none());
    assert_eq!(view.last_seen(id(2)).map(|seen| seen.at), Some(Pos::new(3, 2)));
}

#[test]
fn a_view_has_all_that_a_front_end_draws_and_no_more() {
    let mut battle = scene("K P . p . a k . g");
    battle.play(go(1, 2, 0));
    insta::assert_snapshot!(hexgeo_files::json::to_string(&battle.view(Player::One)));
}

#[test]
fn contacts_are_listed_by_place_and_not_by_id() {
    let picture = "p . . P . . a";
    let swapped =
        scene_with(picture, |s| (s["units"][0]["x"], s["units"][2]["x"]) = (6.into(), 0.into()));
    assert_eq!(swapped.view(Player::One), scene(picture).view(Player::One));
    assert!(swapped.view(Player::One).contacts().eq([Pos::new(0, 0), Pos::new(6, 0)]));
}

#[test]
fn hidden_partial_dead_and_absent_targets_get_one_error() {
    let mut battle = scene_with("A P p . . p . p", |s| s["units"][2]["health"] = 1.into());
    battle.play(attack(2, 3));
    let errors = [3, 4, 5, 99].map(|target| value(battle.submit(attack(1, target)).unwrap_err()));
    assert!(errors.iter().all(|error| *error == errors[0] && error["code"] == "no_such_target"));
}

#[test]
fn a_hidden_castle_changes_no_id_and_no_error() {
    let (mut with, mut without) = (scene("k . . . . P k K p"), scene(". . . . . P k K p"));
    assert_eq!(with.view(Player::One), without.view(Player::One));
    assert_eq!(with.submit(siege(1, 1)), without.submit(siege(1, 1)));
}

#[test]
fn an_attacker_is_named_only_in_full_sight() {
    let seen = |picture| {
        let mut battle = scene(picture);
        battle.play(attack(1, 2));
        let event = value(&battle.events(Player::Two)[0]);
        (event["attacker"].clone(), event["from"]["x"].clone(), event["arc"].clone())
    };
    assert_eq!(seen("A . p"), (json!(1), json!(0), json!("front")));
    assert_eq!(seen("A . . p"), (json!(null), json!(0), json!(null)));
    assert_eq!(seen("A . . fp"), (json!(null), json!(null), json!(null)));
}

#[test]
fn an_unseen_castles_shot_looks_like_any_other() {
    let mut battle = scene("P K . . fp");
    battle.play(Command::EndTurn);
    let event = value(&battle.events(Player::Two)[0]);
    assert_eq!(
        (&event["kind"], &event["castle"], &event["from"]),
        (&json!("shot"), &json!(null), &json!(null))
    );
    assert_eq!(battle.view(Player::Two).castles().count(), 0);
}

#[test]
fn an_enemy_trail_has_only_its_seen_steps() {
    let mut battle = scene("P . . . . . . p");
    battle.play(go(1, 2, 0));
    assert_eq!(battle.events(Player::Two), []);
    battle.play(go(1, 4, 0));
    battle.play(rotate(1, Direction::NorthEast));
    battle.play(go(1, 5, 0));
    let events: Vec<_> = battle.events(Player::Two).iter().map(value).collect();
    let seen: Vec<_> = events.iter().map(|e| json!([e["unit"], e["path"], e["cost"]])).collect();
    assert_eq!(
        seen,
        [json!([null, [{"x": 4, "y": 0}], null]), json!([1, [{"x": 5, "y": 0}], null])]
    );
    let trails = value(battle.view(Player::Two).trails());
    assert_eq!(trails, json!([{"unit": 1, "player": 1, "turn": 1, "path": [{"x": 5, "y": 0}]}]));
}

#[test]
fn an_enemy_garrison_is_secret() {
    let mut battle = scene("K P . a");
    battle.play(enter(1, 1));
    assert_eq!(kinds(battle.events(Player::Two)), ["moved"]);
    let garrison =
        |viewpoint: Viewpoint| battle.view(viewpoint).castles().next().unwrap().garrison();
    assert_eq!(garrison(Player::Two.into()), None);
    assert_eq!(
        [Player::One.into(), Viewpoint::Referee].map(garrison),
        [Some(vec![id(1)]), Some(vec![id(1)])]
    );
}

#[test]
fn guesses_fill_in_a_view() {
    let view = scene("P . . p . . . a g").view(Player::One);
    let guesses = Guesses::new(1)
        .with_terrain(Pos::new(5, 0), Terrain::Hills)
        .with_castle(Pos::new(8, 0))
        .with_unit(id(3), Pos::new(3, 0), Direction::East)
        .with_unit(id(4), Pos::new(8, 0), Direction::West);
    let state = view.imagine(&guesses).unwrap();
    assert_eq!(state.audit(), []);
    assert_eq!(state.terrain_type(Pos::new(5, 0)).unwrap().base(), Terrain::Hills);
    assert_eq!(
        state.unit_at(Pos::new(3, 0)).map(|unit| (unit.id(), unit.facing())),
        Some((id(3), Direction::East))
    );
    assert!(state.unit(id(4)).unwrap().garrison().is_some());
    assert!((4..8).contains(&state.unit(id(2)).unwrap().pos().x));
}

#[test]
fn guesses_that_contradict_the_view_are_refused() {
    let view = scene("P . . p . . .").view(Player::One);
    let error = |guesses: Guesses| view.imagine(&guesses).unwrap_err().to_string();
    let unit = |unit, x| Guesses::new(0).with_unit(id(unit), Pos::new(x, 0), Direction::West);
    assert_eq!(
        error(Guesses::new(0).with_terrain(Pos::new(1, 0), Terrain::Snow)),
        "(1, 0) is not a hidden hex of the board"
    );
    assert_eq!(error(unit(1, 5)), "unit 1 is not a living enemy that is out of full sight");
    assert_eq!(error(unit(2, 2)), "nothing more can be at (2, 0)");
    assert_eq!(error(unit(2, 99)), "nothing more can be at (99, 0)");
    assert_eq!(
        error(unit(2, 5).with_terrain(Pos::new(5, 0), Terrain::Water)),
        "nothing more can be at (5, 0)"
    );
    assert_eq!(error(unit(2, 5)), "no unit is left to be the contact at (3, 0)");
}
