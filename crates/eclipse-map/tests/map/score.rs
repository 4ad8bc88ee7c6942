use eclipse_map::*;
use serde_json::{Value, json};

use crate::scene::*;

/// A player's score, from their sheet as the history's edits left it and from the map.
pub(crate) fn plain_score(galaxy: &Galaxy, player: Player<'_>) -> Value {
    let (id, species) = (player.id(), player.species().id());
    let edits =
        galaxy.history().filter(|it| matches!(it, Action::Score { player, .. } if *player == id));
    let edits: Vec<Value> = edits.map(|edit| json!(edit)).collect();
    let latest =
        |key: &str| edits.iter().find_map(|edit| edit.get(key)).cloned().unwrap_or_default();
    let number = |key| latest(key).as_i64().unwrap_or(0);
    let list = |key| serde_json::from_value::<Vec<i64>>(latest(key)).unwrap_or_default();
    let held =
        |of: &dyn Fn(&Sector) -> u8| galaxy.sectors_of(id).map(|it| i64::from(of(it))).sum::<i64>();
    let track = |tiles: &i64| match tiles {
        7 => 5,
        _ => (tiles - 3).max(0),
    };
    let mut score = json!({
        "sectors": held(&|it| galaxy.tile_set().tile(it.tile()).unwrap().points()),
        "monoliths": held(&|it| 3 * it.count(Piece::Monolith)),
        "reputation": list("reputation").iter().sum::<i64>(),
        "ambassadors": number("ambassadors"),
        "discoveries": 2 * number("discoveries"),
        "technologies": list("technologies").iter().map(track).sum::<i64>(),
        "traitor": if latest("traitor") == true && species != "rho_indi" { -2 } else { 0 },
        "species": match species {
            "planta" => held(&|_| 1),
            "draco" => galaxy.sectors().map(|it| i64::from(it.ancients())).sum(),
            "exiles" => held(&|it| it.count(Piece::Cube(Square::Orbital))),
            _ => 0,
        },
        "other": number("other"),
    });
    score["total"] =
        score.as_object().unwrap().values().filter_map(Value::as_i64).sum::<i64>().into();
    score["reputation_tiles"] = list("reputation").len().into();
    score
}

fn write(galaxy: &mut Galaxy, mut edit: Value) {
    edit["type"] = json!("score");
    undoably(galaxy, Action::from_json(edit.to_string()).unwrap());
}

#[test]
fn a_sheet_and_the_map_make_the_score() {
    let mut galaxy = duel("planta");
    write(
        &mut galaxy,
        json!({"player": 1, "reputation": [3, 4], "ambassadors": 1, "discoveries": 2,
               "technologies": [4, 7, 0], "traitor": false, "other": 0}),
    );
    write(&mut galaxy, json!({"player": 1, "traitor": true, "other": -1}));
    assert_eq!(
        json!(galaxy.tally().players[0].score),
        json!({"sectors": 3, "monoliths": 0, "reputation": 7, "reputation_tiles": 2, "ambassadors": 1,
               "discoveries": 4, "technologies": 6, "traitor": -2, "species": 1, "other": -1, "total": 19})
    );
}

#[test]
fn the_exiles_score_their_orbitals_and_rho_indi_lose_nothing_as_traitors() {
    let mut galaxy = Galaxy::new(&Setup::new(2).with_species(["exiles", "rho_indi"]), 1).unwrap();
    add(&mut galaxy, HOME, Piece::Cube(Square::Orbital), 1);
    write(&mut galaxy, json!({"player": 2, "traitor": true}));
    let totals: Vec<_> = galaxy.tally().players.iter().map(|it| it.score.total).collect();
    assert_eq!(totals, [4, 0]);
}

#[test]
fn a_view_hides_the_values_of_other_players_reputation() {
    let [low, high] = [[1, 1], [4, 3]].map(|values| {
        let mut galaxy = duel("hydran");
        write(&mut galaxy, json!({"player": 1, "reputation": [2]}));
        write(&mut galaxy, json!({"player": 2, "reputation": values}));
        galaxy
    });
    assert_eq!(low.view(), high.view());
    let seen = low.view_for(P1).unwrap();
    assert_eq!(Ok(&seen), high.view_for(P1).as_ref());
    assert_eq!(seen.to_json(), high.view_for(P1).unwrap().to_json());
    assert_eq!(low.view().deal(5), high.view().deal(5));
    assert_ne!(low.view_for(P2), high.view_for(P2));

    let scores = |tally: Tally| -> Vec<_> {
        let scores = tally.players.iter().map(|it| it.score);
        scores.map(|it| (it.reputation, it.reputation_tiles, it.total)).collect()
    };
    assert_eq!(scores(high.tally()), [(Some(2), 1, 5), (Some(7), 2, 10)]);
    assert_eq!(scores(seen.tally()), [(Some(2), 1, 5), (None, 2, 3)]);
    assert_eq!(scores(high.view().tally()), [(None, 1, 3), (None, 2, 3)]);

    assert_eq!(View::from_json(seen.to_json()).as_ref(), Ok(&seen));
    let dealt = reloaded(&seen.deal(9));
    assert_eq!((dealt.view(), dealt.view_for(P1)), (low.view(), Ok(seen)));
}

#[test]
fn impossible_sheets_are_refused() {
    let mut galaxy = duel("hydran");
    write(&mut galaxy, json!({"player": 2, "reputation": [2]}));
    let hidden = galaxy.view().sheet(P2).map(|sheet| sheet.reputation);
    let refusals = [
        SheetEdit { technologies: Some([0, 8, 0]), ..SheetEdit::default() },
        SheetEdit { reputation: hidden, ..SheetEdit::default() },
    ];
    assert_eq!(
        refusals.map(|edit| refusal(&galaxy, Action::Score { player: P1, edit })),
        [
            "technologies[1]: expected a whole number from 0 to 7, found 8",
            "a score sheet needs the values of its reputation tiles"
        ]
    );
    assert!(Action::from_json(r#"{"type": "score", "player": 1, "reputation": [5]}"#).is_err());

    let edited = |score: Value| {
        let mut file = json_of(&galaxy);
        file["players"][1]["score"] = score;
        let (Ok((_, report)) | Err(report)) = Galaxy::from_json_with_warnings(file.to_string());
        report.to_string()
    };
    assert!(edited(json!({"reputation_tiles": 1})).contains("only a view may hide the values"));
    assert!(edited(json!({"reputation": [2], "reputation_tiles": 2})).contains("expected 1"));
    assert!(edited(json!({"reputation": [3]})).contains("undo stops before it"));
}
