//! An index for each command.
//!
//! Index 0 ends the turn. Each of the mover's units then has a block: one index for each hex, six for
//! charges, six for rotations and one for a breakaway. At most one command of a unit can be aimed at
//! a hex, since what stands there decides between a move, an attack, a heal, a siege and the gates.

use hexgames_calls::Refusal;
use hexgeo_files::Code;
use knights_tactics::{BoardSize, Command, Direction, Player, Pos, UnitId};

use super::position::Position;
use crate::error::Result;

const CHARGE: usize = 0;
const ROTATE: usize = 6;
const BREAKAWAY: usize = 12;
/// A block's indices after its hexes.
const TAIL: usize = 13;

/// The action space.
#[derive(Clone, Copy)]
pub(super) struct Actions {
    pub(super) size: BoardSize,
    pub(super) slots: usize,
    /// Whether player 2 has the board turned 180°.
    pub(super) turn_board: bool,
}

impl Actions {
    pub(super) fn hexes(self) -> usize {
        (self.size.width() * self.size.height()) as usize
    }

    pub(super) fn count(self) -> usize {
        1 + self.slots * (self.hexes() + TAIL)
    }

    /// The actions of one position, unless it does not fit them.
    pub(super) fn of<P: Position>(self, position: &P) -> Result<Numbering<'_, P>> {
        let (size, mut army) = (position.size(), Vec::with_capacity(self.slots));
        position.army().for_each(|unit| army.push(unit));
        let message = if size != self.size {
            format!("its board is {size}, but the encoder's is {}", self.size)
        } else if army.len() > self.slots {
            let (units, slots) = (army.len(), self.slots);
            format!("its army has {units} units, but the encoder has {slots} slots; raise `slots`")
        } else {
            let is_turned = self.turn_board && position.player() == Player::Two;
            let (width, hexes) = (size.width() as usize, self.hexes());
            return Ok(Numbering { position, army, width, hexes, is_turned });
        };
        Err(Refusal::of_argument("view", Code::BrokenRule, message).into())
    }
}

/// How one position's hexes, directions, units and commands are numbered for its player.
pub(super) struct Numbering<'a, P> {
    pub(super) position: &'a P,
    /// By slot.
    pub(super) army: Vec<UnitId>,
    width: usize,
    pub(super) hexes: usize,
    pub(super) is_turned: bool,
}

impl<P: Position> Numbering<'_, P> {
    /// A hex's place on the board, row by row.
    pub(super) fn hex(&self, pos: Pos) -> usize {
        let place = pos.y as usize * self.width + pos.x as usize;
        if self.is_turned { self.hexes - 1 - place } else { place }
    }

    pub(super) fn way(&self, direction: Direction) -> usize {
        if self.is_turned { direction.opposite().index() } else { direction.index() }
    }

    /// The first index of a unit's block.
    fn start(&self, unit: UnitId) -> Option<usize> {
        Some(1 + self.army.iter().position(|&it| it == unit)? * (self.hexes + TAIL))
    }

    /// The index of a legal command.
    pub(super) fn action(&self, command: Command) -> Option<usize> {
        let Some(unit) = command.unit() else { return Some(0) };
        let at = |unit| self.position.unit_pos(unit);
        let within = match command {
            Command::Move { to, .. } | Command::ExitGarrison { to, .. } => self.hex(to),
            Command::Attack { target, .. } | Command::Heal { target, .. } => self.hex(at(target)?),
            Command::Siege { castle, .. } | Command::EnterGarrison { castle, .. } => {
                self.hex(self.position.castle_pos(castle)?)
            }
            Command::Charge { target, .. } => {
                let (from, to) = (at(unit)?, at(target)?);
                let way = Direction::ALL.into_iter().find(|&way| from.neighbour(way) == to)?;
                self.hexes + CHARGE + self.way(way)
            }
            Command::Rotate { facing, .. } => self.hexes + ROTATE + self.way(facing),
            Command::Breakaway { .. } => self.hexes + BREAKAWAY,
            _ => return None,
        };
        Some(self.start(unit)? + within)
    }

    /// The index of each of the legal commands, in their order.
    pub(super) fn actions(&self, legal: &[Command]) -> impl ExactSizeIterator<Item = usize> {
        const NUMBERED: &str = "every legal command has an action";
        // Nearly all commands are moves and rotations, and each unit's come together.
        let mut latest = (UnitId::new(0), 0);
        legal.iter().map(move |&command| {
            let (unit, within) = match command {
                Command::Move { unit, to } => (unit, self.hex(to)),
                Command::Rotate { unit, facing } => (unit, self.hexes + ROTATE + self.way(facing)),
                _ => return self.action(command).expect(NUMBERED),
            };
            if latest.0 != unit {
                latest = (unit, self.start(unit).expect(NUMBERED));
            }
            latest.1 + within
        })
    }

    /// The command that has this index, if it is legal.
    pub(super) fn command(&self, action: usize) -> Option<Command> {
        let Some(past_end_turn) = action.checked_sub(1) else {
            return self.position.can_end_turn().then_some(Command::EndTurn);
        };
        let unit = *self.army.get(past_end_turn / (self.hexes + TAIL))?;
        let legal = self.position.commands(Some(unit));
        self.actions(&legal).position(|it| it == action).map(|place| legal[place])
    }
}
