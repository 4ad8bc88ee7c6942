//! Saved battles, which are also their replays.
//!
//! Opening one applies its events, without running the rules again, and audits the result.

use std::borrow::Cow;

use hexgeo_files::form::{At, Field, Form, Key, Schemas, Value};
use hexgeo_files::json::{self, Format, Node};
use hexgeo_files::{Code, checked, draft, file_type};
use serde::{Serialize, Serializer};

use super::Battle;
use crate::rules::{Layer, RulesDraft};
use crate::scenario::draft::ScenarioDraft;
use crate::state::{Cell, Piece};
use crate::{
    Action, Command, CommandError, Edit, Event, Rules, Scenario, Seat, State, Viewpoint, rules,
    scenario,
};

pub(crate) const FORMAT: Format = Format::written("knights_save").large().up_to(3);

draft! {
    /// A battle and its history.
    struct SaveDraft => [format = FORMAT] {
        /// FNV-1a, 64 bits, of the other keys as they are written, on one line.
        checksum: Field<String>,
        /// The rules in full, with the scenario's own changes in them.
        rules: RulesDraft,
        /// How the battle began.
        scenario: Field<ScenarioDraft>,
        /// The state of the dice.
        dice: Field<DiceDraft>,
        /// Who plays player 1 and player 2.
        seats: Option<[Seat; 2]> => [omit],
        /// The referee's events before the first command.
        opening: Vec<Event> => [omit],
        /// Each command or edit with the referee's events.
        log: Field<Vec<EntryDraft>>,
    }
}

draft! {
    struct DiceDraft {
        /// A 64-bit number, in quotes because many JSON readers would round it.
        seed: Seed,
        /// How many rolls have been made.
        rolls: u64,
    }
}

draft! {
    struct EntryDraft {
        /// What the player to move ordered.
        command: Option<Command> => [omit],
        /// Or else the referee's edit.
        edit: Option<Edit> => [omit],
        /// What came of it, as the referee saw it.
        events: Vec<Event>,
    }
}

/// Quoted however small it is, since the checksums of all saves have it so.
struct Seed(u64);

impl Form for Seed {
    fn decode(node: Node<'_>) -> Option<Self> {
        node.read().map(Self)
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        u64::schema(key, schemas)
    }
}

impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

checked!(Battle as SaveDraft, check, draft);
file_type!(Battle, FORMAT);

/// It is taken of the values, not of the file's bytes, so it survives an editor's reformatting.
/// A key added to these formats later must therefore be left out while it has its default.
/// `stated` holds the versions that an older save gave its rules, its scenario and that one's rules.
fn checksum(
    scenario: &Scenario,
    dice: &DiceDraft,
    seats: Option<[Seat; 2]>,
    opening: &[Event],
    log: &[EntryDraft],
    stated: [Option<u32>; 3],
) -> String {
    let as_of = |line: String, format: Format, stated: Option<u32>| {
        let key = |version: u32| format!(r#""format":"{}","version":{version}"#, format.name);
        line.replacen(&key(format.version), &key(stated.unwrap_or(format.version)), 1)
    };
    let add = |hash: u64, text: &str| {
        text.bytes().fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    };
    let rules = as_of(json::to_line(scenario.rules()), rules::read::FORMAT, stated[0]);
    let scenario = as_of(json::to_line(scenario), scenario::draft::FORMAT, stated[1]);
    let scenario = as_of(scenario, rules::read::FORMAT, stated[2]);
    let dice = json::to_line(dice);
    let seats = seats.map_or(String::new(), |it| format!(r#""seats":{},"#, json::to_line(&it)));
    let opening = match opening {
        [] => String::new(),
        events => format!(r#""opening":{},"#, json::to_line(events)),
    };
    let head =
        format!(r#"{{"rules":{rules},"scenario":{scenario},"dice":{dice},{seats}{opening}"log":["#);
    let hash =
        log.iter().enumerate().fold(add(0xcbf2_9ce4_8422_2325, &head), |hash, (i, entry)| {
            add(add(hash, if i == 0 { "" } else { "," }), &json::to_line(entry))
        });
    format!("fnv1a64:{:016x}", add(hash, "]}"))
}

/// Staged events are saved as finished.
fn draft(battle: &Battle) -> SaveDraft {
    let mut battle = Cow::Borrowed(battle);
    if battle.is_animating() {
        battle.to_mut().finish_all_events();
    }
    let log = battle.history().map(|it| EntryDraft {
        command: it.action.command(),
        edit: if let Action::Edit(edit) = it.action { Some(edit.clone()) } else { None },
        events: it.events.into(),
    });
    let opening = battle.log.opening();
    let (log, scenario) = (Vec::from_iter(log), &battle.scenario);
    let dice = DiceDraft { seed: Seed(battle.seed()), rolls: battle.state.dice.rolls };
    SaveDraft {
        checksum: checksum(scenario, &dice, battle.seats, opening, &log, [None; 3]).into(),
        rules: scenario.rules().file().draft(),
        scenario: scenario.draft().into(),
        dice: dice.into(),
        seats: battle.seats,
        opening: opening.into(),
        log: log.into(),
    }
}

fn check(save: SaveDraft, at: &At<'_>) -> Option<Battle> {
    let rules = rules::read::check(Rules::standard().file().clone(), save.rules, &at.key("rules"))?;
    let scenario = scenario::read::check(save.scenario.0?, &rules, &at.key("scenario"))?;
    // A value that was wrong has been replaced, which the checksum would only report again.
    let (dice, log) = save.dice.0.zip(save.log.0).filter(|_| at.error_count() == 0)?;
    let stated = [at.key("rules"), at.key("scenario"), at.key("scenario").key("rules")];
    let stated = stated.map(|at| at.stated_version());
    if !save.checksum.0?.eq_ignore_ascii_case(&checksum(
        &scenario,
        &dice,
        save.seats,
        &save.opening,
        &log,
        stated,
    )) {
        let message = "the checksum does not match the content: the save is damaged or was edited";
        return at.key("checksum").fail(Code::Damaged, message);
    }
    let mut battle = Battle::deployed(&scenario, dice.seed.0);
    if at.stated_version().is_some_and(|version| version < 3) {
        battle.state.bring_in(nearest_in_a_straight_line, &mut battle.log);
    }
    battle.reenact_events(&save.opening, || at.key("opening"))?;
    battle.seats = save.seats;
    for (index, entry) in log.into_iter().enumerate() {
        battle.reenact(entry, || at.key("log").index(index))?;
    }
    let (rolls, made) = (dice.rolls, battle.state.dice.rolls);
    if rolls != made {
        let message = format!("{rolls} rolls are counted, but the log has {made}");
        return at.key("dice").fail(Code::Damaged, message);
    }
    for violation in battle.audit() {
        at.error(Code::Damaged, format_args!("the saved battle breaks {violation}"));
    }
    Some(battle)
}

/// Saves before version 3 do not list the arrivals of the first turn, which went by this rule.
fn nearest_in_a_straight_line(state: &State, piece: &Piece, due: Cell) -> Option<Cell> {
    let (shape, size) = (state.shape(), state.board_size());
    (0..size.width() + size.height()).find_map(|radius| {
        let ring =
            hexgeo::Hex::from(shape.pos(due)).ring(radius).filter_map(|hex| shape.find(hex.into()));
        ring.filter(|&cell| state.has_room(piece, cell)).min()
    })
}

impl Battle {
    /// Refuses to let the history outgrow a save that can be opened.
    pub(super) fn check_room(&self) -> Result<(), CommandError> {
        /// For the largest rules and scenario, and one more command.
        const SPARE: usize = 16 << 20;
        let is_full = self.log.saved_bytes + SPARE > json::MAX_BYTES_LARGE;
        if is_full && self.outcome().is_none() { Err(CommandError::BattleTooLong) } else { Ok(()) }
    }

    fn reenact<'a>(&mut self, entry: EntryDraft, at: impl Fn() -> At<'a>) -> Option<()> {
        let action = match (entry.command, entry.edit, entry.events.first()) {
            (Some(command), None, Some(event)) if answers(event, command) => {
                Action::Command(command)
            }
            (None, Some(edit), Some(event)) if comes_of(event, &edit) => Action::Edit(edit),
            _ => return at().fail(Code::Damaged, "the events are not those of the command"),
        };
        self.log.begin(action, self.current_player());
        self.reenact_events(&entry.events, || at().key("events"))
    }

    fn reenact_events<'a>(&mut self, events: &[Event], at: impl Fn() -> At<'a>) -> Option<()> {
        for (index, event) in events.iter().enumerate() {
            let misfit = self.enact(event).err().or_else(|| {
                let differs = self.events(Viewpoint::Referee).last() != Some(event);
                differs.then_some("its details contradict what came before")
            });
            if let Some(misfit) = misfit {
                let message = format!("the event does not fit the battle: {misfit}");
                return at().index(index).fail(Code::Damaged, message);
            }
        }
        Some(())
    }
}

/// Whether `event` can be the first of `command`.
fn answers(event: &Event, command: Command) -> bool {
    match (command, event) {
        (Command::Move { unit, .. }, &Event::Moved { unit: actor, .. })
        | (Command::Heal { unit, .. }, &Event::Healed { unit: actor, .. })
        | (
            Command::Attack { unit, .. } | Command::Charge { unit, .. },
            &Event::Attacked { attacker: actor, .. },
        ) => actor == Some(unit),
        (Command::Siege { unit, .. }, &Event::Besieged { unit: actor, .. })
        | (Command::Breakaway { unit }, &Event::BreakawayRolled { unit: actor, .. })
        | (Command::Rotate { unit, .. }, &Event::Rotated { unit: actor, .. })
        | (Command::EnterGarrison { unit, .. }, &Event::EnteredGarrison { unit: actor, .. })
        | (Command::ExitGarrison { unit, .. }, &Event::ExitedGarrison { unit: actor, .. }) => {
            actor == unit
        }
        (Command::EndTurn, Event::TurnEnded { .. } | Event::Attacked { castle: Some(_), .. }) => {
            true
        }
        _ => false,
    }
}

/// Whether `event` can be the first of `edit`.
fn comes_of(event: &Event, edit: &Edit) -> bool {
    match (edit, event) {
        (Edit::Arrive { unit }, &Event::Arrived { unit: of, .. })
        | (Edit::Remove { unit }, &Event::Destroyed { unit: of, .. })
        | (Edit::Place { unit, .. }, &Event::Placed { unit: of, .. })
        | (Edit::Set { unit, .. }, &Event::Edited { unit: of, .. }) => unit.id() == Some(of),
        (Edit::Terrain { .. }, Event::TerrainChanged { .. })
        | (Edit::Say { .. }, Event::Said { .. })
        | (Edit::End { .. }, Event::BattleEnded { .. }) => true,
        _ => false,
    }
}
