//! The opening that the manual gives for each built-in scenario shows its mechanic.

use crate::{Folder, assert_has};

#[track_caller]
fn shows(name: &str, orders: &[&str], signs: &[&str]) {
    let args = format!("play --showcase {name} --p2 human --strict");
    let transcript = Folder::new().feed(&args, orders.join("\n")).ok();
    signs.iter().for_each(|sign| assert_has(&transcript, sign));
}

#[test]
fn high_ground_shows_height() {
    shows("high-ground", &["f 1 4", "end", "f 4 1"], &["downhill ×", "uphill ×"]);
}

#[test]
fn hammer_and_anvil_shows_facing() {
    let orders = ["attack 1 5", "move 2 6,4", "attack 2 5", "end", "face 5 e"];
    shows("hammer-and-anvil", &orders, &["#5 in the rear", "Unit 5 is engaged"]);
}

#[test]
fn charge_shows_the_push_and_disruption() {
    shows("charge", &["move 1 5,3", "charge 1 5", "5"], &["#5 back to 7,3", ", disrupted"]);
}

#[test]
fn breakout_shows_the_breakaway() {
    let signs = ["Unit 1 is in an enemy's zone of control.", "#1 breaks away", "#1 moves to 4,3."];
    shows("breakout", &["move 1 4,3", "breakaway 1", "move 1 4,3"], &signs);
}

#[test]
fn ambush_shows_fog() {
    shows("ambush", &["move 2 12,4"], &["#2 moves to 7,4 and runs into the enemy"]);
}

#[test]
fn the_pass_shows_zones_of_control_and_survival() {
    let orders = [&["move 1 5,4", "end", "move 7 6,4", "move 7 4,4"][..], &["end"; 15]].concat();
    shows("the-pass", &orders, &["Unit 7 is in an enemy's zone", "Blue wins by holding out."]);
}

#[test]
fn siege_shows_castles() {
    let signs = ["#1 besieges the castle at 10,4", "The castle at 10,4 shoots First Ladder #1"];
    shows("siege", &["move 1 9,4", "siege 1", "end", "end"], &signs);
}
