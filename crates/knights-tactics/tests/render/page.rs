use std::collections::{BTreeMap, BTreeSet};

use knights_tactics::hexgeo::Rng;
use knights_tactics::{Battle, Command, Event, Player, Scenario, View, Viewpoint, Visibility};
use serde_json::Value;

use crate::hostile_battle;

fn data(html: &str) -> Value {
    let (_, rest) = html.split_once("<script id=\"data\" type=\"application/json\">").unwrap();
    serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap()
}

/// Plays `rounds` rounds of seeded commands, `busy` of them a turn if there are as many.
fn wander(rounds: u32, busy: usize, allowed: fn(&Command) -> bool) -> Battle {
    let mut battle = Battle::new(&Scenario::standard(), 1);
    let mut rng = Rng::new(1);
    while battle.turn() <= rounds && battle.outcome().is_none() {
        for _ in 0..busy {
            let mut commands = battle.legal_commands();
            commands.retain(|command| *command != Command::EndTurn && allowed(command));
            rng.shuffle(&mut commands);
            // Blows come first: there are so few among the moves.
            let command = commands.into_iter().min_by_key(|&it| battle.forecast(it).is_err());
            if let Some(command) = command {
                battle.submit(command).unwrap();
            }
        }
        if battle.outcome().is_none() {
            battle.submit(Command::EndTurn).unwrap();
        }
    }
    battle
}

/// Reads a track as the page's script does.
struct Reader<'a> {
    data: &'a Value,
    digits: std::str::Chars<'a>,
    moment: usize,
    shown: BTreeSet<(usize, usize)>,
    muster: BTreeMap<usize, usize>,
}

impl Reader<'_> {
    fn number(&mut self) -> usize {
        const DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
        let digit = DIGITS.find(self.digits.next().unwrap()).unwrap();
        if digit < 32 { digit } else { digit - 32 + 32 * self.number() }
    }

    /// Applies a step, and gives its sentence.
    fn step(&mut self) -> String {
        self.moment += self.number();
        let (phrases, _status) = (&self.data["phrases"], self.number());
        let words = (0..self.number()).map(|_| phrases[self.number()].as_str().unwrap());
        let sentence = words.collect::<Vec<_>>().join(" ");
        let mut hex = 0;
        for _ in 0..self.number() {
            hex += self.number();
            for _ in 0..self.number() {
                let sprite = (hex, self.number());
                if !self.shown.remove(&sprite) {
                    self.shown.insert(sprite);
                }
            }
        }
        for _ in 0..self.number() {
            let (unit, flip) = (self.number(), self.number());
            *self.muster.entry(unit).or_default() ^= flip;
        }
        sentence
    }

    fn assert_shows(&self, view: &View) {
        for (hex, pos) in view.board_size().positions().enumerate() {
            let sprites = self.shown.range((hex, 0)..(hex + 1, 0));
            let captions: Vec<&str> =
                sprites.filter_map(|&(_, it)| self.data["sprites"][it][3].as_str()).collect();
            let has = |caption: &str| captions.contains(&caption);
            let fog = ["unexplored", "out of sight", "edge of sight"].map(has);
            let kinds = [Visibility::Hidden, Visibility::Explored, Visibility::Partial];
            assert_eq!(fog, kinds.map(|kind| kind == view.visibility(pos)), "{pos}");
            match view.terrain_type(pos).map(|it| it.base()) {
                Some(terrain) => assert!(has(&terrain.name().replace('_', " ")), "{pos}"),
                None => assert_eq!(captions, ["unexplored"]),
            }
            let unit = view.unit_at(pos);
            let strength =
                unit.map(|it| format!("{} of {} soldiers", it.soldiers(), it.max_soldiers()));
            assert_eq!(
                captions.iter().find(|it| it.ends_with("soldiers")).copied(),
                strength.as_deref()
            );
            let title =
                unit.map(|it| format!("{} #{}, {}", it.name(), it.id(), it.unit_type().class()));
            assert_eq!(captions.iter().find(|it| it.contains('#')).copied(), title.as_deref());
        }
        for unit in view.units() {
            assert_eq!(
                self.muster[&(unit.id().number() as usize - 1)] / 4,
                unit.soldiers() as usize
            );
        }
    }
}

#[test]
fn each_track_shows_its_viewer_s_view_at_every_step() {
    let battle = wander(6, 10, |_| true);
    let data = data(&battle.to_html());
    assert!(
        battle.events(Viewpoint::Referee).iter().any(|it| matches!(it, Event::Attacked { .. }))
    );
    let viewpoints = [Viewpoint::Referee, Player::One.into(), Player::Two.into()];
    for (track, viewpoint) in viewpoints.into_iter().enumerate() {
        let digits = data["tracks"][track].as_str().unwrap().chars();
        let (shown, muster) = Default::default();
        let mut reader = Reader { data: &data, digits, moment: 0, shown, muster };
        let (mut replay, mut moment) = (battle.replay(), 0);
        assert_eq!(reader.step(), "The armies take the field.");
        while let Some(step) = replay.step() {
            moment += 1;
            let view = replay.battle().view(viewpoint);
            match step.seen_by(viewpoint) {
                None | Some(Event::TurnEnded { .. }) => {}
                Some(event) => {
                    assert_eq!((reader.step(), reader.moment), (view.describe(event), moment));
                }
            }
            reader.assert_shows(&view);
        }
        assert_eq!(reader.digits.next(), None);
    }
}

#[test]
fn a_hundred_busy_rounds_take_under_a_megabyte() {
    let battle = wander(100, 12, |it| matches!(it, Command::Move { .. } | Command::Rotate { .. }));
    assert!(battle.history().len() > 1000, "{}", battle.history().len());
    let size = battle.to_html().len();
    assert!(size < 1_000_000, "{size}");
}

#[test]
fn it_loads_nothing_from_elsewhere() {
    let html = wander(1, 5, |_| true).to_html().replace("http://www.w3.org/2000/svg", "");
    for outside in ["http:", "https:", "src=", "url(", "@import", "fetch("] {
        assert!(!html.contains(outside), "{outside}");
    }
}

#[test]
fn names_stay_text() {
    let html = hostile_battle().to_html();
    assert_eq!((html.matches("<script").count(), html.matches("</script").count()), (2, 2));
    assert!(!html.contains("<!--") && !html.contains('\u{1b}'));
    assert!(html.contains("<h1>&lt;/script&gt;&lt;script&gt;x()"));
    let data = data(&html);
    assert_eq!(data["units"][0]["name"], "</script><script>x()</script><!--\"&'\\u001b[2J{data}");
    // The script puts sprites into the page as markup, so no name may be in one.
    for sprite in data["sprites"].as_array().unwrap() {
        let markup = sprite[2].as_str().unwrap();
        assert!(
            !markup.contains("script") && roxmltree::Document::parse(markup).is_ok(),
            "{markup}"
        );
    }
}
