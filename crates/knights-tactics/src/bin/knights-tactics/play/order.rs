//! Reading what a player types.

use std::path::PathBuf;

use hexgeo_files::json::nearest;
use hexgeo_files::text::quoted;
use knights_tactics::{Castle, CastleId, Command, Direction, Pos, UnitId, View};

use super::notation::place;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Order {
    Give(Command),
    Forecast(Command),
    Select(UnitId),
    Next,
    Look(Pos),
    Hint,
    Undo,
    Save { file: Option<PathBuf>, overwrite: bool },
    Board,
    Units,
    Log,
    More,
    Legend,
    Help,
    Quit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verb {
    Move,
    Attack,
    Charge,
    Heal,
    Siege,
    Breakaway,
    Face,
    Enter,
    Leave,
    Forecast,
    Select,
    Look,
}

/// Each verb with its spellings and its form.
const VERBS: &[(Verb, &[&str], &str)] = &[
    (Verb::Move, &["move", "m", "go"], "move [UNIT] X,Y"),
    (Verb::Attack, &["attack", "a", "shoot"], "attack [UNIT] TARGET"),
    (Verb::Charge, &["charge", "c"], "charge [UNIT] TARGET"),
    (Verb::Heal, &["heal"], "heal [UNIT] TARGET"),
    (Verb::Siege, &["siege", "besiege"], "siege [UNIT] [X,Y]"),
    (Verb::Breakaway, &["breakaway", "break"], "breakaway [UNIT]"),
    (Verb::Face, &["face", "rotate", "turn"], "face [UNIT] e|ne|nw|w|sw|se"),
    (Verb::Enter, &["enter", "garrison", "enter_garrison"], "enter [UNIT] [X,Y]"),
    (Verb::Leave, &["leave", "exit", "exit_garrison"], "leave [UNIT] X,Y"),
    (Verb::Forecast, &["forecast", "f", "route"], "forecast ORDER"),
    (Verb::Select, &["select", "unit", "reach", "moves"], "select UNIT"),
    (Verb::Look, &["look", "l"], "look X,Y"),
];

/// The orders that are one word.
const WORDS: &[(Order, &[&str])] = &[
    (Order::Give(Command::EndTurn), &["end", "e", "end_turn", "end turn"]),
    (Order::Next, &["next", "n"]),
    (Order::Hint, &["hint"]),
    (Order::Undo, &["undo", "u"]),
    (Order::Board, &["board", "b", "map"]),
    (Order::Units, &["units"]),
    (Order::Log, &["log"]),
    (Order::More, &["more"]),
    (Order::Legend, &["legend", "key"]),
    (Order::Help, &["help", "h", "?"]),
    (Order::Quit, &["quit", "q", "exit"]),
];

#[derive(Clone, Copy)]
enum Argument {
    Unit(UnitId),
    Hex(Pos),
    Way(Direction),
}

/// Reads orders against what one player knows.
pub(super) struct Reader<'a> {
    pub(super) view: &'a View,
    /// The unit that acts when an order names none.
    pub(super) selected: Option<UnitId>,
}

impl Reader<'_> {
    /// The order, or a sentence on what is wrong with it.
    pub(super) fn order(&self, line: &str) -> Result<Order, String> {
        let line = line.trim();
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let first = first.to_lowercase();
        if let "save" | "save!" = &*first {
            let file = Some(rest.trim().trim_matches(['"', '\''])).filter(|file| !file.is_empty());
            return Ok(Order::Save { file: file.map(Into::into), overwrite: first == "save!" });
        }
        // `(5, 4)` becomes the one word `5,4`.
        let plain = line.to_lowercase().replace(['(', ')'], " ");
        let plain = plain.split(',').map(str::trim).collect::<Vec<_>>().join(",");
        let words: Vec<&str> = plain.split_whitespace().filter(|&word| word != "to").collect();
        let phrase = words.join(" ");
        if let Some((order, _)) = WORDS.iter().find(|(_, names)| names.contains(&&*phrase)) {
            return Ok(order.clone());
        }
        match (verb(&first), &words[..], argument(&phrase)) {
            (Some((verb, form)), [_, words @ ..], _) => self.sentence(verb, form, words),
            (_, _, Some(Argument::Unit(unit))) => Ok(Order::Select(unit)),
            (_, _, Some(Argument::Hex(pos))) => Ok(Order::Look(pos)),
            _ if first == "help" => Ok(Order::Help),
            _ => Err(unknown(&first)),
        }
    }

    fn sentence(&self, verb: Verb, form: &str, words: &[&str]) -> Result<Order, String> {
        let misread = || format!("Expected `{form}`.");
        if verb == Verb::Forecast {
            return self.forecast(words);
        }
        let arguments = arguments(words).ok_or_else(misread)?;
        match (verb, &arguments[..]) {
            (Verb::Select | Verb::Look, &[Argument::Unit(unit)]) => Ok(Order::Select(unit)),
            (Verb::Select | Verb::Look, &[Argument::Hex(pos)]) => Ok(Order::Look(pos)),
            (Verb::Select, []) => self.selected.map(Order::Select).ok_or_else(misread),
            _ => self.command(verb, &arguments)?.map(Order::Give).ok_or_else(misread),
        }
    }

    /// With no verb, a hex stands for a move, and a unit for an attack.
    fn forecast(&self, words: &[&str]) -> Result<Order, String> {
        let named = words.first().and_then(|word| verb(word));
        let arguments = arguments(&words[usize::from(named.is_some())..]).unwrap_or_default();
        let verb = match (named, arguments.last()) {
            (Some((verb, _)), _) => verb,
            (None, Some(&Argument::Hex(pos))) if self.view.unit_at(pos).is_none() => Verb::Move,
            (None, _) => Verb::Attack,
        };
        let misread = || "Expected an order, as in `forecast attack 1 9`.".to_owned();
        self.command(verb, &arguments)?.map(Order::Forecast).ok_or_else(misread)
    }

    /// `None` if the arguments are not those of the verb.
    fn command(&self, verb: Verb, arguments: &[Argument]) -> Result<Option<Command>, String> {
        let takes_target = matches!(verb, Verb::Attack | Verb::Charge | Verb::Heal);
        let (named, rest) = match *arguments {
            [Argument::Unit(_)] if takes_target => (None, arguments),
            [Argument::Unit(unit), ref rest @ ..] => (Some(unit), rest),
            _ => (None, arguments),
        };
        let unit = || named.or(self.selected).ok_or("Name a unit, or select one by its number.");
        let target = |argument| match argument {
            Argument::Hex(pos) => self.unit_on(pos),
            Argument::Unit(target) => Ok(target),
            Argument::Way(_) => Err("A target is a unit's number or its hex.".to_owned()),
        };
        Ok(Some(match (verb, rest) {
            (Verb::Move, &[Argument::Hex(to)]) => Command::Move { unit: unit()?, to },
            (Verb::Leave, &[Argument::Hex(to)]) => Command::ExitGarrison { unit: unit()?, to },
            (Verb::Attack, &[whom]) => Command::Attack { unit: unit()?, target: target(whom)? },
            (Verb::Charge, &[whom]) => Command::Charge { unit: unit()?, target: target(whom)? },
            (Verb::Heal, &[whom]) => Command::Heal { unit: unit()?, target: target(whom)? },
            (Verb::Breakaway, []) => Command::Breakaway { unit: unit()? },
            (Verb::Face, &[Argument::Way(facing)]) => Command::Rotate { unit: unit()?, facing },
            (Verb::Siege, [] | [Argument::Hex(_)]) => {
                Command::Siege { unit: unit()?, castle: self.castle(unit()?, rest, false)? }
            }
            (Verb::Enter, [] | [Argument::Hex(_)]) => {
                Command::EnterGarrison { unit: unit()?, castle: self.castle(unit()?, rest, true)? }
            }
            _ => return Ok(None),
        }))
    }

    fn unit_on(&self, pos: Pos) -> Result<UnitId, String> {
        let has_castle = self.view.castles().any(|c| c.pos() == pos && !c.has_fallen());
        match self.view.unit_at(pos) {
            Some(unit) => Ok(unit.id()),
            None if has_castle => Err(format!("That is a castle: `siege {}`.", place(pos))),
            None => Err(format!("No unit is in full sight at {}.", place(pos))),
        }
    }

    /// The castle on the hex given, or else the one beside the unit.
    fn castle(&self, unit: UnitId, given: &[Argument], is_own: bool) -> Result<CastleId, String> {
        let mut standing = self.view.castles().filter(|castle| !castle.has_fallen());
        if let &[Argument::Hex(pos)] = given {
            let castle = standing.find(|castle| castle.pos() == pos).map(Castle::id);
            return castle.ok_or_else(|| format!("You know of no castle at {}.", place(pos)));
        }
        let unit = self.view.unit(unit).ok_or_else(|| format!("You have no unit {unit}."))?;
        let mut beside = standing.filter(|castle| {
            (castle.player() == unit.player()) == is_own && castle.pos().distance(unit.pos()) <= 1
        });
        let whose = if is_own { "of yours" } else { "of the enemy's" };
        match (beside.next(), beside.next()) {
            (Some(castle), None) => Ok(castle.id()),
            (Some(_), Some(_)) => Err("Which castle? Add its hex.".to_owned()),
            (None, _) => Err(format!("No castle {whose} is beside unit {}.", unit.id())),
        }
    }
}

fn verb(word: &str) -> Option<(Verb, &'static str)> {
    let known = VERBS.iter().find(|(_, names, _)| names.contains(&word));
    known.map(|&(verb, _, form)| (verb, form))
}

fn unknown(word: &str) -> String {
    let verbs = VERBS.iter().map(|(_, names, _)| names[0]);
    let names = verbs.chain(WORDS.iter().map(|(_, names)| names[0])).chain(["save"]);
    if WORDS.iter().any(|(_, names)| names.contains(&word)) {
        return format!("`{word}` takes nothing after it.");
    }
    match nearest(word, names) {
        Some(name) => format!("Unknown order {}; did you mean `{name}`?", quoted(word)),
        None => format!("Unknown order {}; `help` lists them.", quoted(word)),
    }
}

fn arguments(words: &[&str]) -> Option<Vec<Argument>> {
    match *words {
        // A hex may drop its comma only after a unit: `move 1 5` is more likely a slip than a hex.
        [unit, x, y] => Some(vec![argument(unit)?, argument(&format!("{x},{y}"))?]),
        _ => words.iter().map(|word| argument(word)).collect(),
    }
}

/// `5,4`, `ne`, or a unit as `9`, `#9` or `w9`.
fn argument(word: &str) -> Option<Argument> {
    if let Some((x, y)) = word.split_once(',') {
        return Some(Argument::Hex(Pos::new(x.parse().ok()?, y.parse().ok()?)));
    }
    match word.strip_prefix(|c: char| c == '#' || c.is_ascii_alphabetic()).unwrap_or(word).parse() {
        Ok(number) => Some(Argument::Unit(UnitId::new(number))),
        Err(_) => Direction::from_name(word).map(Argument::Way),
    }
}

/// A command as a player would type it.
pub(super) fn typed(view: &View, command: Command) -> String {
    let hex = |id| view.castles().find(|c| c.id() == id).map_or(String::new(), |c| place(c.pos()));
    match command {
        Command::Move { unit, to } => format!("move {unit} {}", place(to)),
        Command::Attack { unit, target } => format!("attack {unit} {target}"),
        Command::Charge { unit, target } => format!("charge {unit} {target}"),
        Command::Heal { unit, target } => format!("heal {unit} {target}"),
        Command::Siege { unit, castle } => format!("siege {unit} {}", hex(castle)),
        Command::Breakaway { unit } => format!("breakaway {unit}"),
        Command::Rotate { unit, facing } => {
            format!("face {unit} {}", facing.abbreviation().to_lowercase())
        }
        Command::EnterGarrison { unit, castle } => format!("enter {unit} {}", hex(castle)),
        Command::ExitGarrison { unit, to } => format!("leave {unit} {}", place(to)),
        Command::EndTurn => "end".to_owned(),
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use knights_tactics::{Ai, Battle, Player, RandomAi, Scenario};

    use super::*;

    const FIELD: &str = r#"{
      "terrain": {"rows": ["......", "......", "......", "......"]},
      "units": [
        {"name": "A", "type": "cavalry", "x": 2, "y": 1, "player": 1},
        {"name": "B", "type": "warrior", "x": 3, "y": 1, "player": 2},
        {"name": "C", "type": "archer", "x": 0, "y": 0, "player": 1, "garrison": true},
        {"name": "D", "type": "warrior", "x": 1, "y": 0, "player": 1}
      ],
      "castles": [{"x": 0, "y": 0, "player": 1}, {"x": 2, "y": 2, "player": 2}]
    }"#;

    fn battle() -> Battle {
        Battle::new(&Scenario::from_json(FIELD).unwrap(), 1)
    }

    fn read(line: &str) -> Result<Order, String> {
        Reader { view: &battle().view(Player::One), selected: Some(UnitId::new(4)) }.order(line)
    }

    #[test]
    fn every_legal_command_reads_back_as_it_is_typed() {
        let (mut battle, mut verbs) = (battle(), std::collections::BTreeSet::new());
        for _ in 0..60 {
            let view = battle.view(battle.current_player());
            for command in view.legal_commands() {
                let line = typed(&view, command);
                let order = Reader { view: &view, selected: None }.order(&line);
                assert_eq!(order, Ok(Order::Give(command)), "{line}");
                verbs.extend(line.split(' ').next().map(str::to_owned));
            }
            let _ = battle.submit(RandomAi::new(1).choose(&view));
        }
        assert_eq!(verbs.len(), 9, "{verbs:?}");
    }

    #[test]
    fn a_move_may_be_written_many_ways() {
        let command = Command::Move { unit: UnitId::new(4), to: Pos::new(3, 0) };
        for line in ["m 3,0", "MOVE 4 3 0", " move W4 to (3, 0)\r", "go #4 3 , 0"] {
            assert_eq!(read(line), Ok(Order::Give(command)), "{line}");
        }
        assert_eq!(read("f 3,0"), Ok(Order::Forecast(command)));
    }

    #[test]
    fn a_slip_is_not_guessed_at() {
        for line in ["move 4 3", "move", "move 3,", "move 99999999999,1", "move 4 3,0 1"] {
            assert_eq!(read(line), Err("Expected `move [UNIT] X,Y`.".into()), "{line}");
        }
        assert_eq!(read("end 4"), Err("`end` takes nothing after it.".into()));
        assert_eq!(read("atack 2"), Err("Unknown order \"atack\"; did you mean `attack`?".into()));
    }
}
