//! `check`, `render`, `run`, `replay` and `tournament`.

use serde_json::{Value, json};

use crate::{Folder, assert_has, skirmish};

const RUN: &str = "run --p1 random --p2 random --max-rounds 3";

#[test]
fn every_help_has_an_example() {
    for command in ["", "check", "render", "play", "run", "replay", "tournament", "serve"] {
        let help = Folder::new().run(&format!("{command} --help")).ok();
        assert_has(help.split_once("Example").unwrap().1, &format!("knights-tactics {command}"));
    }
}

#[test]
fn check_tells_a_file_s_kind_by_its_content() {
    let folder = Folder::new();
    folder.run(&format!("{RUN} skirmish.json --save save.json")).ok();
    folder.write("house.json", r#"{"format": "knights_rules"}"#);
    let summary = "skirmish.json: ok: scenario \"Skirmish\", 12×3, units 2 v 2, castles 0 v 0\n";
    assert_eq!(folder.run("check skirmish.json").ok(), summary);
    assert_has(&folder.run("check save.json").ok(), "ok: save \"Skirmish\"");
    assert_eq!(folder.run("check house.json").ok(), "house.json: ok: rules\n");
    assert_eq!(folder.run("check rules.json").ok(), "rules.json: ok: rules\n");
    assert_has(&folder.run("check").ok(), "16×12");
    assert_has(&folder.feed("check -", skirmish().to_string()).ok(), "<stdin>: ok");
    folder.run("run house.json").fails(1, "give it with --rules");
}

#[test]
fn check_reports_every_problem() {
    let (folder, mut scenario) = (Folder::new(), skirmish());
    scenario["units"][0]["morale"] = 101.into();
    scenario["units"][3]["type"] = "archr".into();
    folder.write("bad.json", scenario.to_string());
    folder.run("check bad.json").fails(1, "bad.json: error: $.units[0].morale");
    folder.run("check bad.json").fails(1, "did you mean \"archer\"?");
    let ran = folder.run("check bad.json --json");
    let verdict: Value = serde_json::from_str(&ran.out).unwrap();
    assert_eq!((ran.code, &verdict["ok"]), (1, &json!(false)));
    assert_eq!(verdict["problems"][1]["path"], "$.units[3].type");
}

#[test]
fn strict_makes_a_warning_an_error_for_every_command() {
    let (folder, mut scenario) = (Folder::new(), skirmish());
    scenario["castels"] = json!([]);
    folder.write("typo.json", scenario.to_string());
    let tournament = "tournament --a random --b random --seeds 1 --max-rounds 1";
    for command in ["check", "render", RUN, "play", "serve", tournament] {
        let lenient = folder.run(&format!("{command} typo.json"));
        assert!(lenient.code == 0 && lenient.err.contains("warning: $.castels"), "{command}");
        folder.run(&format!("{command} typo.json --strict")).fails(1, "error: $.castels");
    }
}

#[test]
fn render_draws_a_player_s_view_or_the_referee_s() {
    let folder = Folder::new();
    assert_has(&folder.run("render skirmish.json").ok(), "Slings #4");
    assert_eq!(
        folder.run("render skirmish.json --rules rules.json --player 1 --svg a/b.svg").ok(),
        ""
    );
    let svg = folder.read("a/b.svg");
    assert!(svg.contains("Pikes #3") && !svg.contains("Slings"));
    folder.run("render --player 3").fails(2, "expected 1 or 2");
    assert_ne!(folder.run("render --mirrored 1").ok(), folder.run("render --mirrored 2").ok());
}

#[test]
fn run_and_replay_give_the_same_state_and_page() {
    let folder = Folder::new();
    let state = folder.run(&format!("{RUN} --save save.json --html run.html")).json();
    assert_eq!((&state["turn"], &state["outcome"]["reason"]), (&json!(3), &json!("round_limit")));
    let keys = "id name player type x y facing soldiers max_soldiers action_points \
                max_action_points morale will garrison";
    for key in keys.split_whitespace() {
        assert!(state["units"][0].get(key).is_some(), "{key}");
    }
    assert_eq!(folder.run("replay save.json --html replay.html").json(), state);
    assert_eq!(folder.read("run.html"), folder.read("replay.html"));
    let save = folder.run(&format!("{RUN} --save -")).ok();
    assert_eq!(folder.feed("replay -", save).json(), state);
}

#[test]
fn the_seed_decides_a_run() {
    let run = |seed| Folder::new().run(&format!("{RUN} --seed {seed}")).ok();
    assert_eq!(run(u64::MAX), run(u64::MAX));
    assert_ne!(run(1), run(2));
}

#[test]
fn a_run_that_could_go_on_for_ever_stops_at_round_100() {
    let (folder, mut scenario) = (Folder::new(), skirmish());
    scenario["terrain"]["rows"] = json!(vec!["......MMMMM."; 3]);
    scenario["units"].as_array_mut().unwrap().remove(2);
    folder.write("apart.json", scenario.to_string());
    let state = folder.run("run apart.json --p1 random --p2 random").json();
    assert_eq!(state["turn"], 100);
    assert_eq!(state["outcome"], json!({"winner": null, "reason": "round_limit"}));
    let served = folder.serve("apart.json --p1 random --p2 random", &[json!({"op": "state"})]);
    assert_eq!(served[0]["state"], state);
}

#[test]
fn no_battle_outlasts_the_most_rounds_and_its_save_opens() {
    let (folder, mut scenario) = (Folder::new(), skirmish());
    scenario["terrain"]["rows"] = json!(["WWWWWWWWWWWW", ".WWW.WWWWWW.", "WWWWWWWWWWWW"]);
    scenario["units"].as_array_mut().unwrap().remove(2);
    scenario["round_limit"] = u32::MAX.into();
    folder.write("islands.json", scenario.to_string());
    let ran = folder.run("run islands.json --save save.json");
    assert_has(&ran.err, "$.round_limit");
    assert_has(&ran.err, "no battle lasts over 10000 rounds");
    let state = ran.json();
    assert_eq!(
        (&state["turn"], &state["outcome"]["reason"]),
        (&json!(10000), &json!("round_limit"))
    );
    assert_eq!(folder.run("replay save.json").json(), state);
}

#[test]
fn a_damaged_save_is_refused_with_the_cause() {
    let folder = Folder::new();
    let save = folder.run(&format!("{RUN} skirmish.json --save -")).ok();
    folder.feed("replay -", save.replace("Pikes", "Pokes")).fails(1, "checksum");
    folder.feed("replay -", &save[..save.len() / 2]).fails(1, "line");
    folder.run("replay skirmish.json").fails(1, "is a scenario, not a save");
    folder.run("replay absent.json").fails(1, "cannot read absent.json");
    folder.feed("tournament -", &save).fails(1, "is a save, not a scenario");
}

#[test]
fn no_flag_is_ignored_for_a_save() {
    let folder = Folder::new();
    folder.feed("play skirmish.json --p2 human --seed 5 --save save.json", "e\ne\ne\ne\n").ok();
    folder.run("run save.json --seed 6").fails(2, "drop --seed");
    folder.run("replay save.json --rules rules.json").fails(2, "drop --rules");
    folder.run("check save.json --rules rules.json").fails(2, "drop --rules");
    folder.run("run save.json --max-rounds 2").fails(1, "already in round 3");
    assert_eq!(folder.run(&format!("{RUN} save.json --seed 5 --save save.json")).json()["turn"], 3);
    assert!(folder.run("replay save.json").json()["outcome"].is_object());
}

#[test]
fn no_result_overwrites_an_input_or_another_result() {
    let folder = Folder::new();
    for args in [
        "run skirmish.json --save ./skirmish.json",
        "run --rules rules.json --out rules.json",
        "render skirmish.json --svg skirmish.json",
        "check skirmish.json --out skirmish.json",
        "play skirmish.json --save skirmish.json",
        "serve skirmish.json --html skirmish.json",
        "tournament skirmish.json --out skirmish.json",
    ] {
        folder.run(args).fails(2, "is an input");
    }
    assert_eq!(folder.read("skirmish.json"), skirmish().to_string());
    folder.run("run --save a --html a").fails(2, "two results would go to");
    folder.run("run --save - --html -").fails(2, "two results would go to");
    folder.run("run - --rules -").fails(2, "only one file");
}

#[test]
fn a_tournament_does_not_depend_on_its_threads() {
    let folder = Folder::new();
    let args = "tournament --a random --b random --seeds 1..3 --max-rounds 4";
    let standings = folder.run(&format!("{args} --json --threads 1")).json();
    assert_eq!(folder.run(&format!("{args} --json --threads 3")).json(), standings);
    let count = |key: &str| standings[key].as_u64().unwrap();
    assert_eq!((count("games"), count("a_wins") + count("b_wins") + count("draws")), (6, 6));
    assert_eq!((count("decisive"), count("median_rounds")), (0, 4));
    assert_has(&folder.run(args).ok(), "50.0% (95% interval 18.8% to 81.2%)");
}

#[test]
fn a_tournament_of_one_player_leads_with_the_seats() {
    let second_line = |b: &str| {
        let table =
            Folder::new().run(&format!("tournament --a random --b {b} --seeds 1 --max-rounds 1"));
        let table = table.ok();
        assert_has(&table, "ended by round_limit    2 (100.0%)");
        assert_has(&table, "\ncavalry ");
        table.lines().nth(1).unwrap().to_owned()
    };
    assert!(second_line("random").starts_with("won by player 1"));
    assert!(second_line("greedy").starts_with("won by a (random)"));
}

#[test]
fn bad_usage_exits_with_2() {
    let folder = Folder::new();
    folder.run("run --p1 human").fails(2, "expected random, greedy or search");
    folder.run("run --max-rounds 0").fails(2, "--max-rounds");
    folder.run("run skirmish.json --mirrored 1").fails(2, "cannot be used with");
    folder.run("tournament --seeds 9..1").fails(2, "did you mean 1..9?");
    folder.run("tournament --seeds 0..18446744073709551615").fails(2, "a tournament takes");
    folder.run("serve -").fails(2, "name a file");
    folder.run("serve --save -").fails(2, "name a file");
    folder.run("play --p1 random").fails(2, "nobody is playing");
}

#[test]
fn a_closed_pipe_is_a_quiet_exit() {
    let folder = Folder::new();
    // Each prints only after its input ends, and by then nobody is reading.
    for (args, input) in [("render -", skirmish().to_string()), ("serve", "{}\n".to_owned())] {
        let mut child = folder.command(args).spawn().unwrap();
        drop(child.stdout.take());
        std::io::Write::write_all(&mut child.stdin.take().unwrap(), input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{args}");
    }
}
