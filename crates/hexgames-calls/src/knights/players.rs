//! Built-in players and other languages' bots, as the crate's `Ai`.

use std::ops::ControlFlow;
use std::sync::Mutex;

use hexgeo_files::json;
use knights_tactics::{AiKind, Battle, Command, Entrant, UnitId, View};

use crate::argument::Lent;
use crate::call::lock;
use crate::object::saved;
use crate::{Answer, Argument, Entry, Given, Input, Object, Refusal, Type};

/// No battle has this unit. An `Ai` cannot fail, so it stops play with a command that is refused.
const STOP: Command = Command::Breakaway { unit: UnitId::new(u32::MAX) };

arguments!(AiKind => Type::Alias("AiKind", &Type::Text));

pub(super) struct Ai {
    kind: AiKind,
    seed: u64,
    player: Mutex<Box<dyn knights_tactics::Ai + Send>>,
}

impl Ai {
    fn new(kind: AiKind, seed: u64) -> Self {
        Self { kind, seed, player: Mutex::new(kind.create(seed)) }
    }

    fn choose(&self, view: &View) -> Answer<Command> {
        view.check(Command::EndTurn)?;
        Ok(lock(&self.player).choose(view))
    }
}

class! {
    /// A built-in player, for one side of one battle. It sees only that side's view.
    pub(super) AI: Ai as "Ai" = [CALLS] {
        /// It keeps nothing between turns. Within one, a restored player plans the rest afresh.
        fn save(&self) -> Option<Vec<Vec<u8>>> {
            Some(vec![json::to_line(&self.kind).into(), self.seed.to_string().into()])
        }

        fn restore(files: &[Vec<u8>]) -> Answer<Self> {
            let (kind, _) = json::load(saved(files, 0), json::MAX_BYTES, |node| node.read())?;
            let (seed, _) = json::load(saved(files, 1), json::MAX_BYTES, |node| node.read())?;
            Ok(Self::new(kind, seed))
        }
    }
}

const CALLS: &[Entry] = calls! { Ai, |ai, call|
    /// `kind` is `random`, `greedy`, `search`, or such as `search:5000` for another budget.
    Constructor new(kind: AiKind, seed: u64 = 1) -> Ai { Ai::new(kind, seed) }

    /// The command that it would give now for the player to move.
    Method choose(battle: Lent<'_, Battle>) -> Command [Slow] {
        ai.choose(&battle.view(battle.current_player()))?
    }

    /// The command that it would give for the player whose view this is, as a bot does.
    Method choose_from(view: Lent<'_, View>) -> Command [Slow] { ai.choose(&view)? }
};

/// Whoever is to play a side.
pub(super) struct Contender<'a> {
    input: Input<'a>,
    chooser: Chooser<'a>,
}

enum Chooser<'a> {
    Kind(AiKind),
    Ai(Lent<'a, Ai>),
    Bot,
}

impl<'a> Argument<'a> for Contender<'a> {
    const TYPE: Type = Type::Player;

    fn read(input: Input<'a>) -> Answer<Self> {
        let chooser = match input.given {
            Given::Function => Chooser::Bot,
            Given::Object(_) => Chooser::Ai(input.read()?),
            _ => Chooser::Kind(input.read()?),
        };
        Ok(Self { input, chooser })
    }
}

impl Contender<'_> {
    /// A player that lets the host end the call between its commands.
    fn attended<'s>(
        &'s self,
        mut choose: impl FnMut(&View) -> Answer<Command> + 's,
    ) -> Box<dyn knights_tactics::Ai + 's> {
        let call = self.input.call;
        Box::new(move |view: &View| {
            let chosen = unless_ended(call.host.poll()).and_then(|()| choose(view));
            chosen.unwrap_or_else(|refusal| {
                call.fail(refusal);
                STOP
            })
        })
    }

    fn ask_bot(&self, view: &View) -> Answer<Command> {
        let Input { call, place, .. } = self.input;
        let said = unless_ended(call.host.choose(place, Object::new(view.clone(), Vec::new())))?;
        Input::new(call, place, "command", &said).read()
    }
}

fn unless_ended<T>(said: ControlFlow<(), T>) -> Answer<T> {
    said.continue_value().ok_or_else(|| Refusal::new("cancelled", "the game was cancelled"))
}

impl Entrant for Contender<'_> {
    fn enter(&self, seed: u64) -> Box<dyn knights_tactics::Ai + '_> {
        match &self.chooser {
            Chooser::Kind(kind) => {
                let mut ai = kind.create(seed);
                self.attended(move |view| Ok(ai.choose(view)))
            }
            Chooser::Ai(ai) => self.attended(|view| Ok(lock(&ai.player).choose(view))),
            Chooser::Bot => self.attended(|view| self.ask_bot(view)),
        }
    }
}
