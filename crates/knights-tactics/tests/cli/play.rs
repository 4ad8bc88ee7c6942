//! `play`, with piped input.

use insta::assert_snapshot;
use serde_json::json;

use crate::{Folder, assert_has, feed, skirmish};

const PLAY: &str = "play skirmish.json --rules rules.json --p2 human";

fn transcript(orders: &str) -> String {
    Folder::new().feed(PLAY, orders).ok()
}

#[test]
fn each_side_of_a_hot_seat_sees_its_own_board_and_reach() {
    assert_snapshot!(transcript("2\nforecast 2,1\nmove 3,0\nend\nunits\n"));
}

#[test]
fn help_and_legend_fit_the_smallest_screen() {
    for page in ["help", "legend"] {
        let transcript = transcript(&format!("{page}\n"));
        let lines = transcript.split("Blue>").nth(1).unwrap().lines().skip(1);
        assert!((15..24).contains(&lines.clone().count()), "{page}");
        assert!(lines.into_iter().all(|line| line.chars().count() <= 80), "{page}");
    }
}

#[test]
fn a_forecast_comes_true() {
    let transcript = transcript("f attack 1 3\na 1 5,1\n");
    let (_, rest) = transcript.split_once("`attack 1 3`: kills ").unwrap();
    let killed = rest.split(' ').next().unwrap();
    assert_has(rest, "Counter: ");
    assert_has(rest, &format!("Foot #1 attacks Pikes #3: {killed} killed"));
}

#[test]
fn undo_follows_the_player_s_rule_and_the_order_is_told_again() {
    let transcript = transcript("undo\nface 2 w\nundo\nface 2 w\nend\nundo\n");
    assert_has(&transcript, "There is nothing to undo.");
    assert_has(&transcript, "Took back `face 2 w`.");
    assert_eq!(transcript.matches("Bows #2 turns west.").count(), 2);
    assert_has(&transcript, "The end of a turn cannot be undone.");
}

#[test]
fn nothing_out_of_sight_shows() {
    let (folder, mut other) = (Folder::new(), skirmish());
    other["units"][3] =
        json!({"name": "Slings", "type": "archer", "x": 10, "y": 0, "player": 2, "health": 5});
    other["terrain"]["rows"][2] = "..........ww".into();
    other["castles"] = json!([{"x": 11, "y": 1, "player": 2}]);
    let orders =
        "4\n11,1\n10,0\na 2 4\na 2 11,1\nsiege 2 11,1\nf 2 11,1\nn\nn\nunits\nlog\nhint\nsave -\n";
    let expected = transcript(orders);
    folder.write("skirmish.json", other.to_string());
    assert_eq!(folder.feed(PLAY, orders).ok(), expected);
    assert_has(&expected, "#4 Slings, archer: not yet seen.");
}

#[test]
fn bad_lines_get_a_sentence_and_the_game_goes_on() {
    let mut orders =
        b"\xef\xbb\xbf2\r\n\xff\xfe\n# a comment\n,\n()\nto\nforecast\nforecast look\n".to_vec();
    orders.extend(b"m -2147483648,2147483647\n2147483647,-2147483648\n4294967295\nmove 3 1,1\n");
    orders.extend("x".repeat(3 << 20).bytes().chain(*b"\nm 1,1"));
    let transcript = Folder::new().feed(PLAY, orders).ok();
    for part in ["A2 Bows, archer", "Unknown order", "is off the 12×3 board", "You have no unit 3."]
    {
        assert_has(&transcript, part);
    }
    assert_has(&transcript, "That line is too long.");
    assert_has(&transcript, "Bows #2 moves to 1,1.");
    assert!(transcript.ends_with("Left in round 1, without saving.\n"));
}

#[test]
fn a_save_goes_on_where_it_stopped_and_replaces_only_its_own_file() {
    let folder = Folder::new();
    folder.write("diary.txt", "mine");
    let orders = "m 2 1,1\nend\nsave diary.txt\nsave skirmish.json\nsave diary.txt/x\nsave My Game.json\nsave g.json\n";
    let transcript = folder.feed(PLAY, orders).ok();
    assert_has(&transcript, "diary.txt exists.");
    assert_has(&transcript, "Cannot write diary.txt/x");
    assert!(transcript.ends_with("Left in round 1.\n"));
    assert_eq!(
        (folder.read("diary.txt"), folder.read("skirmish.json")),
        ("mine".into(), skirmish().to_string())
    );
    assert_eq!(folder.read("My Game.json"), folder.read("g.json"));

    assert_has(
        &folder.feed("play g.json --p2 human", "end\nsave\nsave! diary.txt\n").ok(),
        "Red> end",
    );
    let state = folder.run("replay g.json").json();
    assert_eq!((&state["turn"], &state["units"][1]["x"]), (&json!(2), &json!(1)));
    assert_eq!(folder.read("diary.txt"), folder.read("g.json"));
}

#[test]
fn the_save_flag_keeps_the_battle_when_the_input_ends() {
    let folder = Folder::new();
    folder.feed(&format!("{PLAY} --save g.json"), "m 2 1,1").ok();
    assert_eq!(folder.run("replay g.json").json()["units"][1]["x"], 1);
    folder.run(&format!("{PLAY} --save g.json")).fails(2, "go on with `play g.json --save g.json`");
    folder.feed("play g.json --save g.json", "m 2 2,1").ok();
    assert_eq!(folder.run("replay g.json").json()["units"][1]["x"], 2);
    folder.run("play --save g.json/x").fails(1, "cannot write");
}

#[test]
fn the_fog_lifts_at_the_end() {
    let args = "play skirmish.json --rules rules.json --p1 random --p2 human --max-rounds 1";
    let transcript = Folder::new().feed(args, "end\nundo\nend\nunits\nquit\nhelp\n").ok();
    assert_eq!(transcript.matches("The battle is over.").count(), 2);
    assert_has(&transcript, "A2 Bows, archer at");
    assert!(transcript.ends_with("at the round limit.\n") && !transcript.contains("Over> help"));
}

#[test]
fn a_large_board_scrolls() {
    let (folder, mut scenario) = (Folder::new(), skirmish());
    scenario["terrain"] = json!({});
    scenario["board_size"] = json!([200, 200]);
    folder.write("skirmish.json", scenario.to_string());
    let transcript = folder.feed(PLAY, "look 199,199\n").ok();
    let (first, second) = transcript.split_once("Blue> look").unwrap();
    assert_has(first, "part of 200×200");
    assert!(first.contains("\n  0 ") && !first.contains("\n199 ") && second.contains("\n199 "));
}

#[test]
fn colour_is_for_terminals_and_those_who_ask() {
    let folder = Folder::new();
    let is_coloured = |flags: &str, variables: &[&str]| {
        let mut command = folder.command(&format!("{PLAY} {flags}"));
        command.envs(variables.iter().map(|name| (name, "1")));
        feed(command, b"legend\n").ok().contains('\u{1b}')
    };
    assert!(!is_coloured("", &[]));
    assert!(is_coloured("--color always", &[]));
    assert!(is_coloured("", &["CLICOLOR_FORCE"]));
    assert!(!is_coloured("", &["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(!is_coloured("--colour never", &["CLICOLOR_FORCE"]));
}

#[test]
fn names_never_reach_the_terminal_as_escapes() {
    let (folder, mut scenario) = (Folder::new(), skirmish());
    let name = "\u{1b}[2J\u{9b}\u{7}\u{202e}\r";
    scenario["name"] = name.into();
    scenario["description"] = name.into();
    scenario["units"][0]["name"] = name.into();
    scenario["units"][3]["name"] = name.into();
    scenario["units"][0]["generals"] = json!([name]);
    folder.write("skirmish.json", scenario.to_string());
    folder.write("rules.json", json!({"generals": {name: {}}}).to_string());
    let orders = format!("1\na 3\nunits\nend\nlog\n{name}x\nsave {name}x\n");
    for args in [
        PLAY,
        "check skirmish.json --rules rules.json",
        "run skirmish.json --rules rules.json --max-rounds 1",
    ] {
        let output = folder.feed(args, &orders).ok();
        assert_has(&output, "\\u001b[2J");
        assert!(
            !output.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'),
            "{args}"
        );
    }
}
