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
use crate::{Command, CommandError, Event, Rules, Scenario, Seat, Viewpoint, rules, scenario};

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
        /// Each command with the referee's events.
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
        command: Command,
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
    let head = format!(r#"{{"rules":{rules},"scenario":{scenario},"dice":{dice},{seats}"log":["#);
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
    let log =
        battle.history().map(|it| EntryDraft { command: it.command, events: it.events.into() });
    let (log, scenario) = (Vec::from_iter(log), &battle.scenario);
    let dice = DiceDraft { seed: Seed(battle.seed()), rolls: battle.state.dice.rolls };
    SaveDraft {
        checksum: checksum(scenario, &dice, battle.seats, &log, [None; 3]).into(),
        rules: scenario.rules().file().draft(),
        scenario: scenario.draft().into(),
        dice: dice.into(),
        seats: battle.seats,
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
    if !save.checksum.0?.eq_ignore_ascii_case(&checksum(&scenario, &dice, save.seats, &log, stated))
    {
        let message = "the checksum does not match the content: the save is damaged or was edited";
        return at.key("checksum").fail(Code::Damaged, message);
    }
    let mut battle = Battle::new(&scenario, dice.seed.0);
    battle.seats = save.seats;
    for (index, entry) in log.into_iter().enumerate() {
        battle.reenact(&entry, || at.key("log").index(index))?;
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

impl Battle {
    /// Refuses to let the history outgrow a save that can be opened.
    pub(super) fn check_room(&self) -> Result<(), CommandError> {
        /// For the largest rules and scenario, and one more command.
        const SPARE: usize = 16 << 20;
        let is_full = self.log.saved_bytes + SPARE > json::MAX_BYTES_LARGE;
        if is_full && self.outcome().is_none() { Err(CommandError::BattleTooLong) } else { Ok(()) }
    }

    fn reenact<'a>(&mut self, entry: &EntryDraft, at: impl Fn() -> At<'a>) -> Option<()> {
        if !entry.events.first().is_some_and(|event| answers(event, entry.command)) {
            return at().fail(Code::Damaged, "the events are not those of the command");
        }
        self.log.begin(entry.command, self.current_player());
        for (index, event) in entry.events.iter().enumerate() {
            let misfit = self.enact(event).err().or_else(|| {
                let differs = self.events(Viewpoint::Referee).last() != Some(event);
                differs.then_some("its details contradict what came before")
            });
            if let Some(misfit) = misfit {
                let message = format!("the event does not fit the battle: {misfit}");
                return at().key("events").index(index).fail(Code::Damaged, message);
            }
        }
        Some(())
    }
}

/// Whether `event` can be the first of `command`.
fn answers(event: &Event, command: Command) -> bool {
    match (command, event) {
        (Command::Move { unit, .. }, &Event::Moved { unit: actor, .. })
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
