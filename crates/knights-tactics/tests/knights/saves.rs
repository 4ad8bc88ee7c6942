//! Saves: what they keep, and how damage is refused.

use hexgeo_files::json;
use knights_tactics::hexgeo::Rng;
use knights_tactics::{Battle, Command, Event, GreedyAi, Player, Rules, Scenario, SearchAi};
use serde_json::Value;

use crate::scene::*;
use crate::worlds::{World, legal_command, pick};

fn skirmish() -> Battle {
    let mut battle = scene("K C . p . k");
    for command in [go(1, 2, 0), attack(1, 2), breakaway(1), Command::EndTurn] {
        battle.play(command);
    }
    battle
}

/// The save with a checksum that fits it, as a build with other rules would have written it.
fn resealed(mut save: Value) -> Option<String> {
    let rules: Rules = serde_json::from_value(save["rules"].clone()).ok()?;
    let scenario = Scenario::from_json_with_rules(save["scenario"].to_string(), &rules).ok()?.0;
    let entries = save["log"].as_array()?.iter().map(|entry| {
        let command: Command = serde_json::from_value(entry["command"].clone()).ok()?;
        let events: Vec<Event> = serde_json::from_value(entry["events"].clone()).ok()?;
        Some(format!(
            r#"{{"command":{},"events":{}}}"#,
            json::to_line(&command),
            json::to_line(&events)
        ))
    });
    let (log, dice) = (entries.collect::<Option<Vec<_>>>()?.join(","), &save["dice"]);
    let opening: Option<Vec<Event>> = serde_json::from_value(save["opening"].clone()).ok()?;
    let opening =
        opening.map_or(String::new(), |it| format!(r#""opening":{},"#, json::to_line(&it)));
    let content = format!(
        r#"{{"rules":{},"scenario":{},"dice":{{"seed":{},"rolls":{}}},{opening}"log":[{log}]}}"#,
        json::to_line(&rules),
        json::to_line(&scenario),
        dice["seed"],
        dice["rolls"],
    );
    let hash = content.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |h, byte| {
        (h ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    save["checksum"] = format!("fnv1a64:{hash:016x}").into();
    Some(save.to_string())
}

fn cause(text: impl AsRef<[u8]>) -> String {
    let report = Battle::from_json(text).unwrap_err();
    format!("{}: {}", report.problems()[0].path(), report.problems()[0].message())
}

#[test]
fn a_save_survives_reformatting_and_writes_the_same_bytes() {
    let battle = skirmish();
    let text = battle.to_json();
    let edited = format!(
        "\u{feff}// mine\r\n{}",
        value(&battle)
            .to_string()
            .replace("\"east\"", "\"EAST\"")
            .replace("\"unit\":1", "\"unit\":\"1\"")
    );
    assert_eq!(Battle::from_json(edited).unwrap().to_json(), text);
    assert_eq!(serde_json::from_str::<Battle>(&text).unwrap(), battle);
    let huge = Battle::new(&Scenario::standard(), u64::MAX);
    assert_eq!(Battle::from_json(huge.to_json()).unwrap().seed(), u64::MAX);
}

#[test]
fn a_cut_off_save_is_refused_at_any_length() {
    let text = skirmish().to_json();
    for length in (0..text.len() - 1).step_by(37) {
        assert!(Battle::from_json(&text[..length]).is_err(), "{length}");
    }
    insta::assert_snapshot!(cause(&text[..text.len() / 2]));
}

#[test]
fn an_edited_save_is_refused_by_its_checksum() {
    let edits: [fn(&mut Value); 5] = [
        |save| save["log"][1]["events"][0]["casualties"] = 50.into(),
        |save| drop(save["log"].as_array_mut().unwrap().pop()),
        |save| save["dice"]["seed"] = "1".into(),
        |save| save["rules"]["castle"]["health"] = 5.into(),
        |save| save["scenario"]["units"][0]["name"] = "Other".into(),
    ];
    for edit in edits {
        let mut save = value(skirmish());
        edit(&mut save);
        assert!(cause(save.to_string()).starts_with("$.checksum: the checksum does not match"));
    }
}

#[test]
fn loading_applies_the_events_and_does_not_run_the_rules_again() {
    let mut save = value(skirmish());
    let blow = &mut save["log"][1]["events"][0];
    (blow["casualties"], blow["soldiers"]) = (50.into(), 50.into());
    save["log"].as_array_mut().unwrap().pop();
    assert_eq!(Battle::from_json(resealed(save).unwrap()).unwrap().unit(2).soldiers(), 50);
}

#[test]
fn a_save_that_contradicts_itself_is_refused_despite_its_checksum() {
    let edits: [fn(&mut Value); 6] = [
        |save| save["log"][0]["events"][0]["path"][1]["x"] = 9.into(),
        |save| save["log"][1]["events"][0]["casualties"] = 500.into(),
        |save| save["log"][1]["events"][0]["soldiers"] = 100.into(),
        |save| save["log"][2]["command"] = value(Command::EndTurn),
        |save| save["dice"]["rolls"] = 0.into(),
        |save| {
            save["log"][3]["events"] =
                value([&save["log"][3]["events"][0], &save["log"][3]["events"][2]])
        },
    ];
    let causes = edits.map(|edit| {
        let mut save = value(skirmish());
        edit(&mut save);
        cause(resealed(save).unwrap())
    });
    insta::assert_snapshot!(causes.join("\n"));
}

#[test]
fn forged_events_never_panic_and_never_open_a_broken_battle() {
    let (mut opened, mut refused) = (0, 0);
    for seed in 0..500 {
        let mut rng = Rng::new(seed);
        let mut battle = Battle::new(
            &World::of_either_game(seed, &mut rng, (2, 4), 5).scenario().unwrap(),
            seed,
        );
        while battle.outcome().is_none() && battle.history().len() < 12 {
            battle.submit(legal_command(&mut rng, &battle.legal_commands())).unwrap();
        }
        if battle.history().len() == 0 {
            continue;
        }
        let (mut save, all) = (value(&battle), battle.events(knights_tactics::Viewpoint::Referee));
        let events =
            save["log"][rng.index(battle.history().len())]["events"].as_array_mut().unwrap();
        if rng.chance(1, 2) {
            events.push(value(rng.choose(all)));
        }
        let index = rng.index(events.len());
        for field in
            events[index].as_object_mut().unwrap().values_mut().filter(|field| field.is_number())
        {
            if rng.chance(1, 4) {
                *field = pick(&mut rng, &[0, 1, 2, 3, 100, u32::MAX]).into();
            }
        }
        match resealed(save).map(Battle::from_json) {
            Some(Ok(mut battle)) => {
                opened += 1;
                assert_eq!(battle.audit(), []);
                battle.play_turn(&mut GreedyAi::new(0)).unwrap();
            }
            _ => refused += 1,
        }
    }
    assert!(opened > 50 && refused > 50, "{opened} opened, {refused} refused");
}

#[test]
#[ignore = "the full-size run"]
fn a_battle_stops_growing_while_its_save_can_still_be_opened() {
    let size = knights_tactics::BoardSize::new(512, 512).unwrap();
    let army = [knights_tactics::Class::Cavalry; 100];
    let scenario =
        knights_tactics::Battlefield::new().with_layout(size, &army).unwrap().generate(1);
    let (mut battle, mut rng) = (Battle::new(&scenario, 1), Rng::new(1));
    let refusal = 'battle: loop {
        for unit in (1..=200).map(id) {
            while let Some(&command) = rng.choose(&battle.state().legal_commands_for(unit)) {
                if let Err(error) = battle.submit(command) {
                    break 'battle error;
                }
            }
        }
        if let Err(error) = battle.submit(Command::EndTurn) {
            break error;
        }
    };
    assert_eq!(refusal.code(), "battle_too_long");
    let save = battle.to_json();
    println!("{} commands in {} MiB", battle.history().len(), save.len() >> 20);
    assert_eq!(Battle::from_json(save).unwrap().state(), battle.state());
}

#[test]
fn a_save_made_during_an_animation_holds_the_whole_command() {
    let (mut staged, mut plain) = (scene("P p"), scene("P p"));
    staged.stage(attack(1, 2), Player::One).unwrap();
    plain.play(attack(1, 2));
    assert_eq!(staged.to_json(), plain.to_json());
}

#[test]
fn ais_go_on_from_a_save_as_they_would_have_without_one() {
    let ais = || (GreedyAi::new(3), SearchAi::new(3).with_budget(1500));
    let scenario = Scenario::mirrored(3).with_round_limit(4);
    let (mut straight, mut resumed) = (Battle::new(&scenario, 3), Battle::new(&scenario, 3));
    let (mut one, mut two) = ais();
    straight.play_out(&mut one, &mut two).unwrap();
    while resumed.outcome().is_none() {
        let (mut one, mut two) = ais();
        resumed.play_turn(&mut one).unwrap();
        resumed.play_turn(&mut two).unwrap();
        resumed = Battle::from_json(resumed.to_json()).unwrap();
    }
    assert_eq!(resumed, straight);
}
