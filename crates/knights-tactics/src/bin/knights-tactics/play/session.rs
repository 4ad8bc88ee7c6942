//! Taking turns at the keyboard.

use hexgeo_files::cli::Failure;
use knights_tactics::{
    Action, Ai, Battle, Command, CommandError, Game, GreedyAi, Player, Pos, Unit, UnitId, View,
    Viewpoint,
};

use super::console::{Console, Input};
use super::news::{self, Bookmarks};
use super::notation::{place, side};
use super::order::{Order, Reader, typed};
use super::saving::Saves;
use super::screen::{Notes, Screen};
use super::{help, tell};

pub(super) struct Session {
    game: Game,
    saves: Saves,
    /// Who is at the keyboard, once somebody is.
    player: Option<Player>,
    told: Bookmarks,
    selected: Option<UnitId>,
    focus: Pos,
    notes: Notes,
    /// Whether a transcript needs the board again. A screen always has it.
    wants_board: bool,
}

impl Session {
    pub(super) fn new(game: Game, saves: Saves) -> Self {
        let told = Bookmarks::new(game.battle());
        let (selected, focus, notes) = (None, Pos::default(), Notes::default());
        Self { game, saves, player: None, told, selected, focus, notes, wants_board: true }
    }

    pub(super) fn battle(&self) -> &Battle {
        self.game.battle()
    }

    /// The last line, for when the screen has gone.
    pub(super) fn farewell(&self) -> String {
        let battle = self.battle();
        match battle.events(Viewpoint::Referee).last().filter(|_| battle.outcome().is_some()) {
            Some(end) => format!("Round {}: {}\n", battle.turn(), self.view().describe(end)),
            None if self.saves.is_behind(battle) => {
                format!("Left in round {}, without saving.\n", battle.turn())
            }
            None => format!("Left in round {}.\n", battle.turn()),
        }
    }

    pub(super) fn run(&mut self, console: &mut Console) -> Result<(), Failure> {
        let mut was_warned = false;
        self.begin_turn(console)?;
        loop {
            self.draw(console)?;
            let prompt = format!("{}> ", self.view().player().map_or("Over", side));
            // What came of one pasted order stays on the screen with what comes of the next.
            let earlier =
                if console.has_typed_ahead() { self.notes.lines.clone() } else { Vec::new() };
            let player = self.player;
            let order = match console.read(&prompt)? {
                Input::Line(line) if line.trim().is_empty() || line.starts_with("# ") => continue,
                Input::Line(line) => {
                    Reader { view: &self.view(), selected: self.selected }.order(&line)
                }
                Input::TooLong => Err("That line is too long.".to_owned()),
                Input::End => Ok(Order::Quit),
            };
            let is_quit = order == Ok(Order::Quit);
            if is_quit
                && (was_warned || !console.is_screen() || !self.saves.is_behind(self.battle()))
            {
                return Ok(());
            }
            was_warned = is_quit;
            match order {
                Ok(order) => self.obey(order, console)?,
                Err(complaint) => self.say([complaint]),
            }
            if self.player == player && !self.notes.lines.starts_with(&earlier) {
                self.notes.lines.splice(..0, earlier);
            }
        }
    }

    /// The fog lifts when the battle is over.
    fn watcher(&self) -> Viewpoint {
        match self.battle().outcome() {
            Some(_) => Viewpoint::Referee,
            None => self.player.unwrap_or(self.battle().current_player()).into(),
        }
    }

    fn view(&self) -> View {
        self.battle().view(self.watcher())
    }

    fn say(&mut self, lines: impl IntoIterator<Item = String>) {
        self.notes = Notes { lines: lines.into_iter().collect(), is_news: false };
    }

    fn draw(&mut self, console: &mut Console) -> Result<(), Failure> {
        let (view, has_colour) = (&self.view(), console.has_colour());
        let Self { selected, focus, ref notes, .. } = *self;
        if console.is_screen() || std::mem::take(&mut self.wants_board) {
            let lines = Screen { view, selected, focus, notes, has_colour }.lines(console.size());
            console.show(&lines)?;
        } else {
            console.show(&notes.lines)?;
        }
        if !console.is_screen() {
            self.notes = Notes::default();
        }
        Ok(())
    }

    fn obey(&mut self, order: Order, console: &mut Console) -> Result<(), Failure> {
        let view = self.view();
        match order {
            Order::Give(command) => return self.give(command, console),
            Order::Forecast(command) => {
                self.say(
                    tell::forecast(&view, command).unwrap_or_else(|e| vec![tell::sentence(e)]),
                );
            }
            Order::Select(unit) => self.select(&view, unit),
            Order::Next => self.select_next(&view),
            Order::Look(pos) => self.look(&view, pos),
            Order::Hint | Order::Undo if view.outcome().is_some() => {
                self.say([tell::sentence(CommandError::BattleOver)]);
            }
            Order::Hint => {
                // Not the battle's seed, which would let the hint depend on what the player cannot see.
                let command = GreedyAi::new(0).choose(&view);
                self.say([format!("The greedy AI would play `{}`.", typed(&view, command))]);
            }
            Order::Undo => self.undo(),
            Order::Save { file, overwrite } => {
                let result = self.saves.save(self.game.battle(), file, overwrite);
                self.say([result]);
            }
            Order::Board => (self.selected, self.wants_board) = (None, true),
            Order::Units => console.page(&tell::armies(&view))?,
            Order::Log => {
                let events = self.battle().events(self.watcher());
                console.page(&news::log(&view, events, console.is_screen()))?;
            }
            Order::More => console.page(&self.notes.lines)?,
            Order::Legend => console.page(&help::legend(&view, console.has_colour()))?,
            Order::Help => console.page(&help::orders(&view))?,
            Order::Quit => {
                self.say(["The battle is not saved: `save` it, or `quit` again.".into()])
            }
        }
        Ok(())
    }

    fn give(&mut self, command: Command, console: &mut Console) -> Result<(), Failure> {
        if let Err(error) = self.game.submit(command) {
            self.say([tell::sentence(error)]);
            return Ok(());
        }
        if command == Command::EndTurn || self.battle().outcome().is_some() {
            return self.begin_turn(console);
        }
        let (view, player) = (self.view(), self.battle().current_player());
        let mut lines = news::lines(&view, player, self.told.take(self.game.battle(), player));
        let unit = command.unit().and_then(|id| view.unit(id));
        self.selected = unit.map(Unit::id);
        self.focus = unit.map_or(self.focus, Unit::pos);
        lines.extend(unit.into_iter().flat_map(|unit| tell::options(&view, unit)));
        self.say(lines);
        Ok(())
    }

    /// Lets any AI play, and gives the keyboard to whoever is then to move.
    fn begin_turn(&mut self, console: &mut Console) -> Result<(), Failure> {
        // First, so that breaking off a slow AI loses nothing: it will play the same way again.
        let failed_save = self.saves.autosave(self.game.battle());
        if self.game.is_ai(self.battle().current_player()) {
            console.wait_note(&format!("{} is thinking…", side(self.battle().current_player())))?;
        }
        while self.game.play_ai_turn()? {}
        let (current, is_over) =
            (self.battle().current_player(), self.battle().outcome().is_some());
        let next = if self.game.is_ai(current) { current.opponent() } else { current };
        let is_hot_seat = !self.game.is_ai(next.opponent());
        let is_first = self.player.is_none();
        if is_hot_seat && console.is_screen() && !is_over {
            console.forget()?;
            console.show(&[format!("Round {}: {} to play.", self.battle().turn(), side(next))])?;
            console
                .pause(&format!("Press Enter when {} is not looking. ", side(next.opponent())))?;
        }
        self.player = Some(next);
        let view = self.view();
        let mut lines =
            if is_first { tell::briefing(self.battle().scenario(), &view) } else { Vec::new() };
        let events = self.told.take(self.game.battle(), next);
        lines.extend(news::lines(&view, next, events));
        lines.extend(news::toll(&view, next, events));
        lines.extend(tell::progress(&view));
        lines.extend(failed_save);
        lines.extend(is_over.then(|| "The fog lifts. `log`, `save` or `quit`.".to_owned()));
        self.notes = Notes { lines, is_news: true };
        (self.selected, self.wants_board) = (None, true);
        self.focus = focus_of(&view, next).unwrap_or(self.focus);
        Ok(())
    }

    fn undo(&mut self) {
        let player = self.battle().current_player();
        let note = match self.game.undo(player) {
            Ok(Action::Edit(_)) => "Took back an edit.".to_owned(),
            Ok(Action::Command(command)) => {
                self.selected = command.unit();
                self.told.take(self.game.battle(), player);
                format!("Took back `{}`.", typed(&self.view(), command))
            }
            Err(error) => tell::sentence(error),
        };
        self.say([note]);
    }

    fn select(&mut self, view: &View, id: UnitId) {
        let Some(unit) = view.unit(id) else {
            let note = match view.reach(id) {
                Err(error @ CommandError::NotArrived { .. }) => tell::sentence(error),
                _ => format!("No unit {id} is in sight; `units` lists them all."),
            };
            return self.say([note]);
        };
        let mut lines = vec![tell::unit(view, unit)];
        if view.player() == Some(unit.player()) {
            (self.selected, self.wants_board) = (Some(id), true);
            lines.extend(tell::options(view, unit));
        }
        self.focus = unit.pos();
        self.say(lines);
    }

    fn select_next(&mut self, view: &View) {
        let commands = view.legal_commands().into_iter();
        let deeds = commands.filter(|command| !matches!(command, Command::Rotate { .. }));
        let next =
            deeds.filter_map(Command::unit).min_by_key(|&id| (Some(id) <= self.selected, id));
        match next {
            Some(unit) => self.select(view, unit),
            None => self.say(["No unit can move or strike.".to_owned()]),
        }
    }

    fn look(&mut self, view: &View, pos: Pos) {
        if !view.board_size().contains(pos) {
            return self.say([format!("{} is off the {} board.", place(pos), view.board_size())]);
        }
        let mut lines = tell::hex(view, pos);
        let route = self.selected.map(|unit| tell::forecast(view, Command::Move { unit, to: pos }));
        lines.extend(route.and_then(Result::ok).unwrap_or_default());
        (self.focus, self.wants_board) = (pos, true);
        self.say(lines);
    }
}

/// The hex of the player's unit that is nearest to the middle of its army.
fn focus_of(view: &View, player: Player) -> Option<Pos> {
    let army: Vec<Pos> = view.units().filter(|it| it.player() == player).map(Unit::pos).collect();
    army.iter()
        .copied()
        .min_by_key(|pos| army.iter().map(|&other| pos.distance(other)).sum::<u32>())
}
