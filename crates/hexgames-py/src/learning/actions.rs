//! An index for each command.
//!
//! Index 0 ends the turn. Each of the mover's units then has a block: one index for each hex, six for
//! charges, six for rotations and one for a breakaway. At most one command of a unit can be aimed at
//! a hex, since what stands there decides between a move, an attack, a heal, a siege and the gates.

use knights_tactics::{BoardSize, Command, Direction, Player, Pos, Scenario, UnitId, View};

const CHARGE: usize = 0;
const ROTATE: usize = 6;
const BREAKAWAY: usize = 12;
/// A block's indices after its hexes.
const TAIL: usize = 13;

#[derive(Clone)]
pub(super) struct Actions {
    size: BoardSize,
    /// By unit, its place in its own army.
    slots: Vec<usize>,
    /// By side, the unit in each slot.
    armies: [Vec<UnitId>; 2],
    /// The units of the larger army.
    pub(super) slot_count: usize,
}

fn side(player: Player) -> usize {
    usize::from(player == Player::Two)
}

impl Actions {
    pub(super) fn new(scenario: &Scenario) -> Self {
        let (mut armies, mut slots) = ([Vec::new(), Vec::new()], Vec::new());
        for (id, unit) in (1..).map(UnitId::new).zip(scenario.units()) {
            let army = &mut armies[side(unit.player())];
            slots.push(army.len());
            army.push(id);
        }
        let slot_count = armies[0].len().max(armies[1].len());
        Self { size: scenario.board_size(), slots, armies, slot_count }
    }

    pub(super) fn hexes(&self) -> usize {
        (self.size.width() * self.size.height()) as usize
    }

    /// A hex's place on the board, row by row.
    pub(super) fn hex(&self, pos: Pos) -> usize {
        pos.y as usize * self.size.width() as usize + pos.x as usize
    }

    pub(super) fn slot(&self, unit: UnitId) -> usize {
        self.slots[unit.number() as usize - 1]
    }

    /// The first index of a unit's block.
    fn start(&self, unit: UnitId) -> usize {
        1 + self.slot(unit) * (self.hexes() + TAIL)
    }

    pub(super) fn count(&self) -> usize {
        1 + self.slot_count * (self.hexes() + TAIL)
    }

    /// The index of a command that is legal in `view`.
    pub(super) fn index(&self, view: &View, command: Command) -> Option<usize> {
        let Some(unit) = command.unit() else { return Some(0) };
        let within = match command {
            Command::Move { to, .. } | Command::ExitGarrison { to, .. } => self.hex(to),
            Command::Attack { target, .. } | Command::Heal { target, .. } => {
                self.hex(view.unit(target)?.pos())
            }
            Command::Siege { castle, .. } | Command::EnterGarrison { castle, .. } => {
                self.hex(view.castles().find(|it| it.id() == castle)?.pos())
            }
            Command::Charge { target, .. } => {
                let (from, to) = (view.unit(unit)?.pos(), view.unit(target)?.pos());
                let way = Direction::ALL.iter().find(|&&way| from.neighbour(way) == to)?;
                self.hexes() + CHARGE + way.index()
            }
            Command::Rotate { facing, .. } => self.hexes() + ROTATE + facing.index(),
            Command::Breakaway { .. } => self.hexes() + BREAKAWAY,
            _ => return None,
        };
        Some(self.start(unit) + within)
    }

    /// Sets the index of each legal command to 1.
    pub(super) fn mark(&self, view: &View, mask: &mut [u8]) {
        for command in view.legal_commands() {
            // Nearly all commands are moves, which need no look-up.
            let index = match command {
                Command::Move { unit, to } => Some(self.start(unit) + self.hex(to)),
                _ => self.index(view, command),
            };
            index.into_iter().for_each(|index| mask[index] = 1);
        }
    }

    /// The command that has this index, if it is legal in `view`.
    pub(super) fn command(&self, view: &View, index: usize) -> Option<Command> {
        let Some(past_end_turn) = index.checked_sub(1) else {
            return view.check(Command::EndTurn).is_ok().then_some(Command::EndTurn);
        };
        let army = &self.armies[side(view.current_player())];
        let unit = *army.get(past_end_turn / (self.hexes() + TAIL))?;
        view.legal_commands_for(unit).into_iter().find(|&it| self.index(view, it) == Some(index))
    }
}
