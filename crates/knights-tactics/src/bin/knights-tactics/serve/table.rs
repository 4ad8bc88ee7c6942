//! Answering requests: the one place that decides what a client may know.

use knights_tactics::{Action, AiError, Battle, Command, Game, Player, UndoError, Viewpoint};

use super::reply::{Answer, Refusal};
use super::request::Request;

/// A game, and the seat that the client is limited to, if any.
pub(super) struct Table {
    game: Game,
    seat: Option<Player>,
}

impl Table {
    /// Lets the AIs play until a person is to move.
    pub(super) fn new(mut game: Game, seat: Option<Player>) -> Result<Self, AiError> {
        while game.play_ai_turn()? {}
        Ok(Self { game, seat })
    }

    pub(super) fn battle(&self) -> &Battle {
        self.game.battle()
    }

    /// Every answer for a player comes from its view or its own events.
    pub(super) fn answer(&mut self, request: Request) -> Result<Answer, Refusal> {
        let asker = self.asker(&request)?;
        let battle = self.game.battle();
        let view = || battle.view(asker);
        Ok(match request {
            Request::View { .. } => Answer::of("view", &view()),
            Request::Legal { unit: None, .. } => Answer::of("commands", &view().legal_commands()),
            Request::Legal { unit: Some(unit), .. } => {
                Answer::of("commands", &view().legal_commands_for(unit))
            }
            Request::Forecast { command, .. } => Answer::of("forecast", &view().forecast(command)?),
            Request::Route { unit, to, .. } => Answer::of("route", &view().route(unit, to)?),
            Request::Journey { unit, to, .. } => Answer::of("journey", &view().journey(unit, to)?),
            Request::Reach { unit, .. } => Answer::of("reach", &view().reach(unit)?),
            Request::Rules { .. } => Answer::of("rules", view().rules()),
            Request::Events { since, .. } => {
                let events = battle.events(asker);
                let later = usize::try_from(since).ok().and_then(|since| events.get(since..));
                Answer::of("events", later.unwrap_or_default()).and("next", &events.len())
            }
            Request::State { .. } | Request::Save { .. } if asker != Viewpoint::Referee => {
                return Err(Refusal::new("forbidden", "only the referee may see the whole battle"));
            }
            Request::Edit { .. } if asker != Viewpoint::Referee => {
                return Err(Refusal::new("forbidden", "only the referee may edit the battle"));
            }
            Request::Edit { edit, .. } => Answer::of("events", self.game.battle_mut().edit(edit)?),
            Request::State { .. } => Answer::of("state", battle.state()),
            Request::Save { .. } => Answer::of("save", battle),
            Request::Do { command, .. } => self.carry_out(asker, command)?,
            Request::Undo { .. } => match self.undo(asker)? {
                Action::Command(command) => Answer::of("command", &command),
                Action::Edit(edit) => Answer::of("edit", &edit),
            },
        })
    }

    /// A lone person against an AI asks as that player, unless the request is plainly the referee's.
    fn asker(&self, request: &Request) -> Result<Viewpoint, Refusal> {
        let is_referees =
            matches!(request, Request::State { .. } | Request::Save { .. } | Request::Edit { .. });
        match (self.seat, request.player(), Player::ALL.map(|player| self.game.is_ai(player))) {
            (Some(seat), Some(named), _) if named != seat.into() => {
                Err(Refusal::new("forbidden", format_args!("you have the seat of player {seat}")))
            }
            (Some(seat), ..) => Ok(seat.into()),
            (_, Some(named), _) => Ok(named),
            (.., [false, true]) if !is_referees => Ok(Player::One.into()),
            (.., [true, false]) if !is_referees => Ok(Player::Two.into()),
            _ => Ok(Viewpoint::Referee),
        }
    }

    /// Gives the command's events and those of any AI turn that follows, as the mover sees them.
    fn carry_out(&mut self, asker: Viewpoint, command: Command) -> Result<Answer, Refusal> {
        let mover = asker.player().unwrap_or(self.battle().current_player());
        let seen = self.battle().events(mover).len();
        self.game.battle_mut().submit_as(mover, command)?;
        while self.game.play_ai_turn()? {}
        Ok(Answer::of("events", &self.battle().events(mover)[seen..]))
    }

    /// Takes back the last command or edit that the client gave. For the referee, any that an AI has given since
    /// go too: the AI would only give them again.
    fn undo(&mut self, asker: Viewpoint) -> Result<Action, Refusal> {
        if let Some(player) = asker.player() {
            if self.game.is_ai(player) {
                let message = format_args!("player {player} is played by an AI");
                return Err(Refusal::new("ai_controlled", message));
            }
            return Ok(self.game.undo(player)?);
        }
        let since = self
            .battle()
            .history()
            .rev()
            .position(|past| past.action.command().is_none() || !self.game.is_ai(past.player));
        for _ in 0..since.ok_or(UndoError::NothingToUndo)? {
            self.game.undo(asker)?;
        }
        Ok(self.game.undo(asker)?)
    }
}
