//! Battles.

use hexgeo_files::text::quoted;
use knights_tactics::{
    Action, Battle, Command, Edit, EditError, Entrant, Event, Outcome, Player, Scenario, Seat,
    State, View, Viewpoint,
};
use serde_json::json;

use super::players::Contender;
use super::state::Truth;
use super::view::{Guessed, Questions, imagine};
use crate::file::File;
use crate::output::{Copied, Problems, shapes};
use crate::{Entry, FileType, Type};

const SEAT: Type = Type::Alias("Seat", &Type::Text);

files!(Battle => FileType::large("SaveFile"));
refusals!(EditError);
arguments!(Seat => SEAT, Edit => Type::Shape("Edit"));
results!(Event => Type::Shape("Event"), Seat => SEAT, Action => Type::Shape("Action"));
shapes!(Briefing, Order);

fn events(battle: &Battle, watcher: Viewpoint, since: u32) -> &[Event] {
    battle.events(watcher).get(since as usize..).unwrap_or_default()
}

class! {
    /// A battle and its history. A method that takes a `player` answers from what that player knows,
    /// and without one as the referee, who sees everything. Questions about commands are answered
    /// for the player to move.
    pub(super) BATTLE: Battle as "Battle" = [CALLS, Questions::<Battle>::CALLS] {
        fn describe(&self) -> String {
            let to_move = || format!("player {} to move", self.current_player().number());
            let standing = self.outcome().map_or_else(to_move, |outcome| outcome.to_string());
            format!("Battle {}, round {}: {standing}", quoted(self.scenario().name()), self.turn())
        }

        same_as_its_file!();
    }
}

const CALLS: &[Entry] = calls! { Battle, |battle, call|
    /// Starts a scenario: a checked one, a shipped one's name or a file. The seed decides the dice;
    /// without one it takes one from the system.
    Constructor new(scenario: Option<Scenario>, seed: Option<u64>) -> Battle {
        Battle::new(&scenario.unwrap_or_else(Scenario::standard), call.seed_or_system(seed)?)
    }

    /// Opens a `knights_save` file.
    Function from_json(source: File<'_, Battle>) -> Battle [Long] {
        source.load(Battle::from_json_with_warnings)?
    }

    /// What was doubtful in its scenario or its save.
    Getter warnings() -> Problems<'_> { call.problems()? }

    /// The seed of its dice.
    Getter seed() -> u64 { battle.seed() }

    /// The player to move.
    Getter current_player() -> Player { battle.current_player() }

    /// How it ended, once it has.
    Getter outcome() -> Option<Outcome> { battle.outcome() }

    /// Who has seats 1 and 2, if that has been recorded: `human`, or a built-in player's name.
    Getter seats() -> Option<Vec<Seat>> { battle.seats().map(Vec::from) }

    /// Records who has seats 1 and 2, for whoever opens its save. It makes nobody play.
    Mutator set_seats(one: Seat, two: Seat) -> () { battle.set_seats([one, two]) }

    /// The scenario that it began as.
    Method scenario() -> Scenario { battle.scenario().clone() }

    /// The whole truth now.
    Method state() -> Truth<'_> { Truth(battle.state()) }

    /// All that a player knows.
    Method view(player: Viewpoint) -> View { battle.view(player) }

    /// The scenario and its ways to win, in English.
    Method briefing(player: Viewpoint) -> Briefing {
        let (name, description) = (battle.scenario().name(), battle.scenario().description());
        let victory = battle.view(player).describe_victory();
        Briefing(json!({"name": name, "description": description, "victory": victory}))
    }

    /// Carries out a command of the player to move, and gives its events as that player sees them.
    Mutator submit(command: Command) -> &[Event] { battle.submit(command)? }

    /// Changes the battle as its referee, and gives the referee's events. A refusal may tell of
    /// hidden facts, so keep it from the players.
    Mutator edit(edit: Edit) -> &[Event] { battle.edit(edit)? }

    /// Takes a command as `submit` does, but leaves its events to happen one by one, for animation.
    /// It gives them as `player` sees them.
    Mutator stage(command: Command, player: Viewpoint) -> Vec<Event> { battle.stage(command, player)? }

    /// The staged events that have yet to happen.
    Method pending_events() -> Vec<&Event> { battle.pending_events().collect() }

    /// Lets the next staged event happen, and gives it.
    Mutator finish_event() -> Option<Event> { battle.finish_event() }

    /// Lets every staged event happen.
    Mutator finish_all_events() -> () { battle.finish_all_events() }

    /// Why `undo` would be refused; nothing if it would not.
    Method why_no_undo(player: Viewpoint) -> Option<String> {
        battle.check_undo(player).err().map(|error| error.to_string())
    }

    /// Takes back the last command or edit, and gives it. A player cannot, once the command has rolled
    /// dice or revealed anything.
    Mutator undo(player: Viewpoint) -> Action { battle.undo(player)? }

    /// The events that a player has seen, without the first `since`.
    Method events(player: Viewpoint, since: u32 = 0) -> &[Event] { events(battle, player, since) }

    /// A line of English for each of the same `events`. Markup in names is not escaped.
    Method log(player: Viewpoint, since: u32 = 0) -> Vec<String> {
        let view = battle.view(player);
        events(battle, player, since).iter().map(|event| view.describe(event)).collect()
    }

    /// The commands and edits so far. Given to a battle of the same scenario and seed, they replay it.
    Method history() -> Vec<Order> {
        let records = battle.history();
        let key = |action: &Action| if action.command().is_some() { "command" } else { "edit" };
        records.map(|it| Order(json!({"player": it.player, key(it.action): it.action}))).collect()
    }

    /// Lets an `Ai`, a built-in player by its name, or a bot play the rest of this turn.
    ///
    /// A bot is a function from a view to a command. It must ask that view, since the battle is
    /// busy. If it fails, the commands so far stand.
    Mutator play_turn(ai: Contender<'_>) -> () [Slow] {
        let mut ai = ai.enter(battle.seed());
        battle.play_turn(&mut *ai)?
    }

    /// Lets two players, as for `play_turn`, play to the end. A battle that could go on for ever gets
    /// 100 more rounds.
    Mutator play_out(one: Contender<'_> = "greedy", two: Contender<'_> = "greedy") -> Outcome [Slow] {
        let (mut one, mut two) = (one.enter(battle.seed()), two.enter(battle.seed()));
        battle.play_out(&mut *one, &mut *two)?
    }

    /// A state that agrees with a player's view, to copy and search. What `guesses` leaves open of
    /// the unseen is drawn from the seed.
    Method imagine(player: Player, seed: u64 = 1, guesses: Option<Guessed>) -> State {
        imagine(&battle.view(player), seed, guesses)?
    }

    /// A battle that goes on by itself from here.
    Method copy() -> Copied<Battle> { Copied(battle.clone()) }

    /// The text of its save, which hides nothing.
    Method to_json() -> String [Slow] { battle.to_json() }

    /// The board as a player knows it. Hex (0, 0) is at the origin, and 32 from centre to corner.
    Method to_svg(player: Viewpoint) -> String [Slow] { battle.view(player).to_svg() }

    /// A page that steps through the battle so far. It holds every side's view.
    Method to_html() -> String [Long] { battle.to_html() }
};
