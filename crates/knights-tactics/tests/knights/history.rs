//! Trails, undo and replay.

use knights_tactics::{Action, Battle, Command, Direction, Player, Viewpoint};
use serde_json::json;

use crate::scene::*;

fn refusal(battle: &mut Battle, player: Player) -> &'static str {
    battle.undo(player).unwrap_err().code()
}

#[test]
fn trails_last_for_this_turn_and_the_one_before() {
    let mut battle = scene("P . . . . . . . . p");
    let turns = |battle: &Battle| {
        battle.view(Player::One).trails().iter().map(|t| t.turn).collect::<Vec<_>>()
    };
    for (x, expected) in [(1, vec![1]), (2, vec![1, 2]), (3, vec![2, 3])] {
        battle.play(go(1, x, 0));
        assert_eq!(turns(&battle), expected);
        battle.round();
    }
    battle.round();
    assert!(turns(&battle).is_empty());
}

#[test]
fn the_dead_leave_no_trail() {
    let mut battle = scene_with("A P . p", |s| s["units"][1]["health"] = 1.into());
    battle.play(go(2, 2, 0));
    let trails = |battle: &Battle| {
        [Player::One.into(), Player::Two.into(), Viewpoint::Referee]
            .map(|v| battle.view(v).trails().len())
    };
    assert_eq!(trails(&battle), [1, 1, 1]);
    battle.play(attack(2, 3));
    assert_eq!(trails(&battle), [0, 0, 0]);
}

#[test]
fn a_player_undoes_what_revealed_nothing() {
    let mut battle = scene("P . p");
    let start = battle.clone();
    assert_eq!(refusal(&mut battle, Player::One), "nothing_to_undo");
    let commands = [rotate(1, Direction::NorthEast), go(1, 1, 0), attack(1, 2)];
    commands.iter().for_each(|&command| drop(battle.play(command)));
    assert_eq!(refusal(&mut battle, Player::Two), "not_your_turn");
    commands
        .iter()
        .rev()
        .for_each(|&command| assert_eq!(battle.undo(Player::One), Ok(Action::Command(command))));
    assert_eq!(battle, start);
}

#[test]
fn only_the_referee_undoes_a_sighting_a_roll_or_a_turn() {
    for (picture, command, code) in [
        ("P . . . . p", go(1, 1, 0), "revealed"),
        ("P . . p", go(1, 1, 0), "revealed"),
        (". C p", breakaway(1), "dice_rolled"),
        ("C fp w", charge(1, 2), "revealed"),
        ("P . p", Command::EndTurn, "turn_ended"),
    ] {
        let start = scene(picture);
        let mut battle = start.clone();
        battle.play(command);
        let mut battle = Battle::from_json(battle.to_json()).unwrap();
        let player = battle.current_player();
        assert_eq!(refusal(&mut battle, player), code, "{picture}");
        assert_eq!(battle.undo(Viewpoint::Referee), Ok(Action::Command(command)));
        assert_eq!(battle, start);
    }
}

#[test]
fn felling_a_castle_cannot_be_undone_with_or_without_a_garrison() {
    let mut battle = load(&sketch("P k . M k p"), &json!({"castle": {"health": 40}}), 0);
    battle.play(siege(1, 2));
    assert_eq!(refusal(&mut battle, Player::One), "revealed");
}

#[test]
fn what_the_enemy_comes_to_see_does_not_bar_an_undo() {
    // The pushed warriors see further east; the chargers have seen it all.
    let mut battle = scene("C p . w w . A");
    battle.play(charge(1, 2));
    assert_eq!(battle.undo(Player::One), Ok(Action::Command(charge(1, 2))));
}
