//! Small battles drawn as text.

use knights_tactics::{
    Battle, CastleId, Command, Direction, Edit, Event, Player, Pos, Rules, Scenario, Terrain, Unit,
    UnitId, View, Visibility,
};
use serde_json::{Value, json};

/// A scenario as JSON. Each word of a row is a hex: a terrain letter, then perhaps a piece. Player 1
/// has `P` (warrior), `A`, `C`, `G` (mage) and `K` (castle), and player 2 their lower case. A piece
/// alone stands on plains. Ids follow the order of reading. Player 1 faces east and player 2 west.
pub(crate) fn sketch(picture: &str) -> Value {
    let (mut rows, mut units, mut castles) = (Vec::new(), Vec::new(), Vec::new());
    for (y, line) in picture.lines().filter(|line| !line.trim().is_empty()).enumerate() {
        let mut row = String::new();
        for (x, word) in line.split_whitespace().enumerate() {
            row.push(word.chars().find(|&c| Terrain::from_letter(c).is_some()).unwrap_or('.'));
            let Some(piece) = word.chars().find(|&c| Terrain::from_letter(c).is_none()) else {
                continue;
            };
            let (player, facing) = if piece.is_uppercase() { (1, "east") } else { (2, "west") };
            let class = match piece.to_ascii_uppercase() {
                'K' => {
                    castles.push(json!({"x": x, "y": y, "player": player}));
                    continue;
                }
                'P' => "warrior",
                'A' => "archer",
                'C' => "cavalry",
                'G' => "mage",
                other => panic!("no piece is drawn as {other}"),
            };
            units.push(json!({"name": class, "type": class, "x": x, "y": y, "player": player, "facing": facing}));
        }
        rows.push(row);
    }
    json!({"terrain": {"rows": rows}, "units": units, "castles": castles})
}

pub(crate) fn load(scenario: &Value, rules: &Value, seed: u64) -> Battle {
    let rules = Rules::from_json(rules.to_string()).unwrap();
    Battle::new(&Scenario::from_json_with_rules(scenario.to_string(), &rules).unwrap().0, seed)
}

pub(crate) fn scene(picture: &str) -> Battle {
    scene_with(picture, |_| {})
}

pub(crate) fn scene_with(picture: &str, edit: impl FnOnce(&mut Value)) -> Battle {
    let mut scenario = sketch(picture);
    edit(&mut scenario);
    load(&scenario, &json!({}), 0)
}

pub(crate) fn id(number: u32) -> UnitId {
    UnitId::new(number)
}

pub(crate) fn go(unit: u32, x: i32, y: i32) -> Command {
    Command::Move { unit: id(unit), to: Pos::new(x, y) }
}

pub(crate) fn attack(unit: u32, target: u32) -> Command {
    Command::Attack { unit: id(unit), target: id(target) }
}

pub(crate) fn charge(unit: u32, target: u32) -> Command {
    Command::Charge { unit: id(unit), target: id(target) }
}

pub(crate) fn heal(unit: u32, target: u32) -> Command {
    Command::Heal { unit: id(unit), target: id(target) }
}

pub(crate) fn edit(edit: Value) -> Edit {
    Edit::from_json(edit.to_string()).unwrap()
}

/// The path and message of each problem of a scenario that is refused.
pub(crate) fn faults(scenario: &Value) -> Vec<String> {
    let report = Scenario::from_json(scenario.to_string()).unwrap_err();
    report.problems().iter().map(|it| format!("{}: {}", it.path(), it.message())).collect()
}

pub(crate) fn breakaway(unit: u32) -> Command {
    Command::Breakaway { unit: id(unit) }
}

pub(crate) fn rotate(unit: u32, facing: Direction) -> Command {
    Command::Rotate { unit: id(unit), facing }
}

pub(crate) fn siege(unit: u32, castle: u32) -> Command {
    Command::Siege { unit: id(unit), castle: CastleId::new(castle) }
}

pub(crate) fn enter(unit: u32, castle: u32) -> Command {
    Command::EnterGarrison { unit: id(unit), castle: CastleId::new(castle) }
}

pub(crate) fn exit(unit: u32, x: i32, y: i32) -> Command {
    Command::ExitGarrison { unit: id(unit), to: Pos::new(x, y) }
}

pub(crate) trait Scene {
    /// Carries out a command that must be legal, and audits the result.
    fn play(&mut self, command: Command) -> Vec<Event>;
    /// The code of the error for a command that must be refused and change nothing.
    fn refusal(&mut self, command: Command) -> &'static str;
    /// Ends both players' turns.
    fn round(&mut self);
    fn unit(&self, number: u32) -> Unit<'_>;
}

impl Scene for Battle {
    #[track_caller]
    fn play(&mut self, command: Command) -> Vec<Event> {
        assert!(self.legal_commands().contains(&command), "{:?}", self.state().check(command));
        let events = self.submit(command).unwrap().to_vec();
        assert_eq!(self.audit(), []);
        events
    }

    #[track_caller]
    fn refusal(&mut self, command: Command) -> &'static str {
        let before = self.clone();
        let code = self.submit(command).expect_err("it is refused").code();
        assert_eq!(*self, before);
        assert!(!self.legal_commands().contains(&command));
        code
    }

    fn round(&mut self) {
        self.play(Command::EndTurn);
        self.play(Command::EndTurn);
    }

    #[track_caller]
    fn unit(&self, number: u32) -> Unit<'_> {
        self.state().unit(id(number)).expect("the unit is alive")
    }
}

/// The board, one word for each hex.
pub(crate) fn draw(view: &View, word: impl Fn(Pos) -> String) -> String {
    let size = view.board_size();
    let row = |y: i32| {
        let words: Vec<_> = (0..size.width() as i32).map(|x| word(Pos::new(x, y))).collect();
        format!("{}{}", if y % 2 == 1 { " " } else { "" }, words.join(" "))
    };
    (0..size.height() as i32).map(row).collect::<Vec<_>>().join("\n")
}

/// Player 1's fog: `V`isible, `p`artial, `e`xplored, or `#` for hidden.
pub(crate) fn fog(battle: &Battle) -> String {
    let view = battle.view(Player::One);
    draw(&view, |pos| {
        match view.visibility(pos) {
            Visibility::Visible => "V",
            Visibility::Partial => "p",
            Visibility::Explored => "e",
            Visibility::Hidden => "#",
        }
        .into()
    })
}

/// The action points to each hex that a unit can reach.
pub(crate) fn reach(battle: &Battle, unit: u32) -> String {
    let reach = battle.state().reach(id(unit)).unwrap();
    draw(&battle.view(Player::One), |pos| {
        reach.iter().find(|d| d.to == pos).map_or("-".into(), |d| d.cost.to_string())
    })
}

pub(crate) fn value(of: impl serde::Serialize) -> Value {
    serde_json::to_value(of).unwrap()
}

/// The `"type"` of each event.
pub(crate) fn kinds(events: &[Event]) -> Vec<String> {
    events.iter().map(|event| value(event)["type"].as_str().unwrap().to_owned()).collect()
}
