//! One row of a vector environment: its battle, and what a step reports of it.

use std::ops::ControlFlow;
use std::sync::OnceLock;

use knights_tactics::{AiKind, Command, Losses, Player, Playout, View};
use serde::{Deserialize, Serialize};

use super::encoder::Encoder;
use super::planes::TypePlanes;
use crate::error::Result;

/// What all the rows share.
pub(super) struct Setup {
    pub(super) encoder: Encoder,
    /// For each of the encoder's listed scenarios.
    types: Vec<TypePlanes>,
    /// For each of those too, once it has been played: its opening, to start battles from.
    openings: Vec<OnceLock<Playout>>,
    /// The learner's seat and the built-in player in the other, unless it is self-play.
    pub(super) seats: Option<(Player, AiKind)>,
}

impl Setup {
    pub(super) fn new(encoder: &Encoder, seats: Option<(Player, AiKind)>) -> Result<Self> {
        encoder.check_slots(&seats.map_or(Player::ALL.into(), |(learner, _)| vec![learner]))?;
        let types = encoder.scenarios.listed.iter().map(|it| encoder.planes.of_types(it.rules()));
        let openings = encoder.scenarios.listed.iter().map(|_| OnceLock::new()).collect();
        Ok(Self { types: types.collect::<Result<_>>()?, openings, encoder: encoder.clone(), seats })
    }

    fn start(&self, seed: u64) -> Playout {
        let scenarios = &self.encoder.scenarios;
        let new = || Playout::new(&scenarios.for_seed(seed), seed);
        match scenarios.is_mirrored {
            true => new(),
            false => self.openings[scenarios.place(seed)].get_or_init(new).restarted(seed),
        }
    }
}

/// What a step or a reset does to one row.
#[derive(Clone, Copy)]
pub(super) enum Change {
    /// Starts the battle of this seed.
    Start(u64),
    /// Gives the command of a legal action.
    Act(usize),
    /// Ends an episode whose battle was over before the learner's first command.
    Finish,
    Nothing,
}

/// A step's results for one row, beside its arrays.
#[derive(Clone, Copy, Default)]
pub(super) struct Report {
    /// The place of the row's player in `rewards` and `losses`.
    pub(super) side: usize,
    pub(super) has_ended: bool,
    pub(super) rewards: [f32; 2],
    pub(super) losses: [Losses; 2],
}

/// Where a row's results go.
pub(super) struct Row<'a> {
    pub(super) planes: &'a mut [u8],
    pub(super) mask: &'a mut [i8],
    pub(super) report: &'a mut Report,
    /// The last view that this thread made, for its memory.
    pub(super) spare: &'a mut Option<View>,
}

pub(super) struct Episode {
    pub(super) playout: Playout,
    /// Whose the row is: the learner to move, or the one who gave the battle's last command.
    player: Player,
    /// The action of each legal command.
    actions: Vec<u32>,
    /// A step has reported its end, so the next one starts a new battle.
    pub(super) has_ended: bool,
}

/// An episode in a pickle.
#[derive(Serialize, Deserialize)]
pub(super) struct Saved {
    seed: u64,
    history: Vec<Command>,
    player: Player,
    has_ended: bool,
}

impl Episode {
    fn new(setup: &Setup, seed: u64) -> Self {
        let playout = setup.start(seed);
        let player = setup.seats.map_or(Player::One, |(learner, _)| learner);
        Self { playout, player, actions: Vec::new(), has_ended: false }
    }

    /// What this action does in a step, unless its mask is 0.
    pub(super) fn change_for(&self, action: u32, next_seed: u64) -> Option<Change> {
        if self.has_ended {
            Some(Change::Start(next_seed))
        } else if self.actions.is_empty() {
            Some(Change::Finish)
        } else {
            self.actions.iter().position(|&it| it == action).map(Change::Act)
        }
    }

    /// Makes the change, lets the opponent play if it is to, and writes what the learner then sees.
    pub(super) fn advance(
        episode: &mut Option<Self>,
        change: Change,
        setup: &Setup,
        row: Row<'_>,
        poll: &dyn Fn() -> ControlFlow<()>,
    ) -> Result<()> {
        if let Change::Start(seed) = change {
            *episode = Some(Self::new(setup, seed));
        }
        let this = episode.as_mut().expect("the first reset starts every row");
        let playout = &mut this.playout;
        if let Change::Act(place) = change {
            playout.apply(playout.legal_commands()[place])?;
        }
        let mover = playout.state().current_player();
        match setup.seats {
            Some((learner, opponent)) if mover != learner => playout.play_turn(opponent, poll)?,
            None if playout.state().outcome().is_none() => this.player = mover,
            _ => {}
        }
        let is_step = matches!(change, Change::Act(_) | Change::Finish);
        let outcome = playout.state().outcome().filter(|_| is_step);
        let reward = |player| match outcome.and_then(|outcome| outcome.winner) {
            Some(winner) if winner == player => 1.0,
            Some(_) => -1.0,
            None => 0.0,
        };
        this.has_ended |= outcome.is_some();
        *row.report = Report {
            side: this.player.number() as usize - 1,
            has_ended: outcome.is_some(),
            rewards: Player::ALL.map(reward),
            losses: Player::ALL.map(|player| playout.take_losses(player)),
        };
        this.observe(setup, row)
    }

    fn observe(&mut self, setup: &Setup, row: Row<'_>) -> Result<()> {
        let view = self.playout.state().view_reusing(self.player, row.spare.take());
        let (encoder, view) = (&setup.encoder, &*row.spare.insert(view));
        let numbering = encoder.actions.of(view)?;
        let types = &setup.types[encoder.scenarios.place(self.playout.seed())];
        encoder.planes.write(&numbering, types, row.planes);
        self.actions.clear();
        // An interrupt may have left the opponent to move.
        if view.current_player() == self.player {
            self.actions
                .extend(numbering.actions(self.playout.legal_commands()).map(|it| it as u32));
        }
        row.mask.fill(0);
        self.actions.iter().for_each(|&action| row.mask[action as usize] = 1);
        // A policy must have something to choose when the battle is over, too.
        row.mask[0] = 1;
        Ok(())
    }

    pub(super) fn save(&self) -> Saved {
        let (seed, history) = (self.playout.seed(), self.playout.history().into());
        Saved { seed, history, player: self.player, has_ended: self.has_ended }
    }

    pub(super) fn restore(setup: &Setup, saved: Saved) -> Result<Self> {
        let Saved { seed, history, player, has_ended } = saved;
        let mut playout = setup.start(seed);
        history.into_iter().try_for_each(|command| playout.apply(command))?;
        // They were reported before it was saved.
        Player::ALL.into_iter().for_each(|player| _ = playout.take_losses(player));
        let numbering = setup.encoder.actions.of(playout.state());
        let actions = match playout.legal_commands() {
            [] => Vec::new(),
            legal => numbering?.actions(legal).map(|it| it as u32).collect(),
        };
        Ok(Self { playout, player, actions, has_ended })
    }
}
