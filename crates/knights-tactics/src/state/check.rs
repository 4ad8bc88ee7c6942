//! Whether a command is legal.
//!
//! Nothing here may read a fact that the player to move has not seen: its answers, and the choice
//! between its errors, are shown to that player.

use hexgeo::Direction;

use super::{Cell, Fighter, Ground, Piece, Place, Search, State};
use crate::bearing::turns;
use crate::rules::AP;
use crate::{
    Behaviour, BlowKind, CastleId, Command, CommandError, Player, Pos, Terrain, TerrainType, UnitId,
};

/// A command that has passed its checks. Units and castles are indices.
#[derive(Clone, Copy, Debug)]
pub(super) enum Order {
    /// The route is in the [`Search`].
    Move {
        unit: usize,
        cost: u32,
    },
    Strike {
        unit: usize,
        target: usize,
        kind: BlowKind,
        cost: u32,
    },
    Siege {
        unit: usize,
        castle: usize,
        cost: u32,
    },
    Breakaway {
        unit: usize,
        cost: u32,
    },
    Rotate {
        unit: usize,
        facing: Direction,
        cost: u32,
    },
    Enter {
        unit: usize,
        castle: usize,
        cost: u32,
    },
    Exit {
        unit: usize,
        to: Cell,
        cost: u32,
    },
    Heal {
        unit: usize,
        target: usize,
        gained: u32,
        cost: u32,
    },
    EndTurn,
}

type Checked<T = Order> = Result<T, CommandError>;

fn require(holds: bool, otherwise: CommandError) -> Checked<()> {
    if holds { Ok(()) } else { Err(otherwise) }
}

fn afford(unit: UnitId, piece: &Piece, cost: u32) -> Checked<u32> {
    let left = piece.action_points;
    require(cost <= left, CommandError::NotEnoughActionPoints { unit, cost, left })?;
    Ok(cost)
}

fn summon(unit: UnitId, piece: &Piece, needed: u32) -> Checked<()> {
    let will = piece.will;
    require(needed <= will, CommandError::NotEnoughWill { unit, needed, will })
}

impl State {
    /// Whether the player to move may give this command.
    ///
    /// # Errors
    ///
    /// The first rule that the command breaks, as far as that player knows.
    pub fn check(&self, command: Command) -> Result<(), CommandError> {
        Search::with(|search| self.order(command, search)).map(drop)
    }

    /// Whether `player` may give any command now.
    pub(crate) fn ready(&self, player: Player) -> Checked<()> {
        let current = self.clock.current;
        require(self.clock.outcome.is_none(), CommandError::BattleOver)?;
        require(player == current, CommandError::NotYourTurn { current })?;
        require(!self.clock.animating, CommandError::Animating)
    }

    pub(super) fn order(&self, command: Command, search: &mut Search) -> Checked {
        self.ready(self.clock.current)?;
        match command {
            Command::Move { unit, to } => self.order_move(unit, to, search),
            Command::Attack { unit, target } => self.order_attack(unit, target),
            Command::Charge { unit, target } => self.order_charge(unit, target),
            Command::Siege { unit, castle } => self.order_siege(unit, castle),
            Command::Breakaway { unit } => self.order_breakaway(unit),
            Command::Rotate { unit, facing } => self.order_rotate(unit, facing),
            Command::EnterGarrison { unit, castle } => self.order_enter(unit, castle),
            Command::ExitGarrison { unit, to } => self.order_exit(unit, to),
            Command::Heal { unit, target } => self.order_heal(unit, target),
            Command::EndTurn => Ok(Order::EndTurn),
        }
    }

    /// A unit of the player to move that is in the battle and takes orders.
    #[inline]
    pub(super) fn own(&self, unit: UnitId) -> Checked<&Piece> {
        let piece = self.pieces.get(unit.index());
        let piece = piece.filter(|it| it.player == self.clock.current);
        match piece.ok_or(CommandError::NotYourUnit { unit })? {
            &Piece { place: Place::Expected { round, .. }, .. } => {
                Err(CommandError::NotArrived { unit, round })
            }
            Piece { place: Place::Dead | Place::Reserve(_) | Place::Absent, .. } => {
                Err(CommandError::NotYourUnit { unit })
            }
            Piece { routed: true, .. } => Err(CommandError::Routed { unit }),
            piece => Ok(piece),
        }
    }

    /// The same, in the field and able to do this.
    #[inline]
    fn able(&self, unit: UnitId, behaviour: Behaviour) -> Checked<(&Piece, Cell)> {
        let piece = self.own(unit)?;
        let cell = piece.field().ok_or(CommandError::Garrisoned { unit })?;
        let class = piece.class;
        require(
            self.table(piece).can(behaviour),
            CommandError::MissingBehaviour { unit, class, behaviour },
        )?;
        Ok((piece, cell))
    }

    /// A unit that may start a move.
    #[inline]
    pub(crate) fn mover(&self, unit: UnitId) -> Checked<(&Piece, Cell)> {
        let (piece, cell) = self.able(unit, Behaviour::Move)?;
        let free = piece.flags.freed || !self.is_held(piece, cell);
        require(free, CommandError::InZoneOfControl { unit })?;
        Ok((piece, cell))
    }

    /// A hex that is free and that a unit of the player to move can enter, as far as that player knows.
    pub(super) fn vacant(&self, unit: UnitId, at: Pos) -> Checked<Cell> {
        let (player, size) = (self.clock.current, self.board_size());
        let cell = self.shape().find(at).ok_or(CommandError::OffBoard { at, size })?;
        let tile = &self.tiles[cell];
        let known = tile.known[player.index()];
        self.can_enter(unit, at, known)?;
        let empty = !known.is_walled() && tile.occupant_for(player).is_none();
        require(empty, CommandError::Occupied { at })?;
        Ok(cell)
    }

    fn can_enter(&self, unit: UnitId, at: Pos, ground: Ground) -> Checked<()> {
        if self.table(&self.pieces[unit.index()]).can_stand(ground.with_walls(false)) {
            return Ok(());
        }
        Err(match self.rules().terrain_of(ground).map_or(Terrain::Plains, TerrainType::base) {
            terrain if terrain.is_passable() => CommandError::CannotEnter { unit, at, terrain },
            terrain => CommandError::Impassable { at, terrain },
        })
    }

    fn within(&self, from: Cell, to: Cell, range: u32) -> Checked<()> {
        let (at, distance) = (self.pos(to), self.shape().distance(from, to));
        require(distance <= range, CommandError::OutOfRange { at, distance, range })
    }

    /// The hex of an enemy in full sight.
    pub(super) fn target(&self, target: UnitId) -> Checked<Cell> {
        let player = self.clock.current;
        let enemy = self.pieces.get(target.index()).filter(|piece| piece.player != player);
        let cell = enemy.and_then(Piece::field).filter(|&c| self.tiles[c].is_visible_to(player));
        cell.ok_or(CommandError::NoSuchTarget)
    }

    /// The index of a standing castle that the player to move has found.
    fn known_castle(&self, id: CastleId) -> Checked<usize> {
        let castle = self.castle_index(id).filter(|&index| {
            let castle = &self.castles[index];
            castle.standing && self.tiles[castle.cell].is_explored_by(self.clock.current)
        });
        castle.ok_or(CommandError::NoSuchCastle)
    }

    pub(super) fn order_move(&self, unit: UnitId, to: Pos, search: &mut Search) -> Checked {
        let (piece, start) = self.mover(unit)?;
        let goal = self.vacant(unit, to)?;
        let left = piece.action_points;
        search.run(self, piece, start, left * AP, Some(goal));
        if let Some(cost) = search.action_points(goal) {
            search.trace(self, piece, goal);
            return Ok(Order::Move { unit: unit.index(), cost });
        }
        search.run(self, piece, start, u32::MAX, Some(goal));
        Err(match search.action_points(goal) {
            Some(cost) => CommandError::TooFar { to, cost, left },
            None => CommandError::NoRoute { to },
        })
    }

    pub(super) fn order_attack(&self, unit: UnitId, target: UnitId) -> Checked {
        let (piece, from) = self.able(unit, Behaviour::Attack)?;
        let at = self.target(target)?;
        let table = self.table(piece);
        let (figures, min_range) = (&table.figures, table.min_range());
        require(!piece.flags.acted, CommandError::AlreadyAttacked { unit })?;
        self.within(from, at, figures.range)?;
        let distance = self.shape().distance(from, at);
        require(
            distance >= min_range,
            CommandError::TooClose { at: self.pos(at), distance, min_range },
        )?;
        let has_line = table.is_indirect() || self.has_line(piece.player, from, at);
        require(has_line, CommandError::NoLineOfFire { target })?;
        let cost = afford(unit, piece, figures.attack_cost)?;
        let kind = self.attack_kind(from, at);
        Ok(Order::Strike { unit: unit.index(), target: target.index(), kind, cost })
    }

    pub(super) fn order_charge(&self, unit: UnitId, target: UnitId) -> Checked {
        let (piece, from) = self.able(unit, Behaviour::Charge)?;
        let at = self.target(target)?;
        let charge = self.rules().charge();
        require(!piece.flags.acted, CommandError::AlreadyAttacked { unit })?;
        require(!piece.flags.special, CommandError::SpecialUsed { unit })?;
        require(!self.is_disrupted(piece, from), CommandError::Disrupted { unit })?;
        self.within(from, at, 1)?;
        summon(unit, piece, charge.will)?;
        let cost = afford(unit, piece, charge.cost)?;
        let kind = BlowKind::Charge;
        Ok(Order::Strike { unit: unit.index(), target: target.index(), kind, cost })
    }

    pub(super) fn order_heal(&self, unit: UnitId, target: UnitId) -> Checked {
        let piece = self.own(unit)?;
        let from = piece.field().ok_or(CommandError::Garrisoned { unit })?;
        let heals = self.table(piece).heals().ok_or(CommandError::NotAHealer { unit })?;
        let friend = self
            .pieces
            .get(target.index())
            .filter(|it| it.player == piece.player && target != unit);
        let (friend, at) =
            friend.and_then(|it| Some((it, it.field()?))).ok_or(CommandError::NoSuchFriend)?;
        require(!piece.flags.healed, CommandError::AlreadyHealed { unit })?;
        self.within(from, at, heals.range)?;
        let gained = heals.soldiers.min(self.losses(friend));
        require(gained > 0, CommandError::NotWounded { target })?;
        let cost = afford(unit, piece, heals.cost)?;
        Ok(Order::Heal { unit: unit.index(), target: target.index(), gained, cost })
    }

    /// The soldiers that a unit lacks of its full strength.
    pub(crate) fn losses(&self, piece: &Piece) -> u32 {
        self.table(piece).figures.soldiers - piece.soldiers
    }

    pub(super) fn order_siege(&self, unit: UnitId, id: CastleId) -> Checked {
        let (piece, from) = self.able(unit, Behaviour::Siege)?;
        let castle = self.known_castle(id)?;
        require(
            self.castles[castle].player != piece.player,
            CommandError::OwnCastle { castle: id },
        )?;
        require(!piece.flags.acted, CommandError::AlreadyAttacked { unit })?;
        self.within(from, self.castles[castle].cell, 1)?;
        let cost = afford(unit, piece, self.table(piece).figures.attack_cost)?;
        Ok(Order::Siege { unit: unit.index(), castle, cost })
    }

    pub(super) fn order_breakaway(&self, unit: UnitId) -> Checked {
        let (piece, cell) = self.able(unit, Behaviour::Breakaway)?;
        let breakaway = self.rules().breakaway();
        require(self.is_held(piece, cell), CommandError::NotInZoneOfControl { unit })?;
        require(!piece.flags.special, CommandError::SpecialUsed { unit })?;
        summon(unit, piece, breakaway.minimum_will.max(breakaway.will))?;
        let cost = afford(unit, piece, breakaway.cost)?;
        Ok(Order::Breakaway { unit: unit.index(), cost })
    }

    /// A unit that may turn on the spot.
    #[inline]
    pub(super) fn rotator(&self, unit: UnitId) -> Checked<&Piece> {
        let (piece, _) = self.able(unit, Behaviour::Rotate)?;
        require(piece.engaged_with.is_none(), CommandError::Engaged { unit })?;
        Ok(piece)
    }

    pub(super) fn rotation_cost(&self, piece: &Piece, facing: Direction) -> u32 {
        turns(piece.facing, facing) * self.rules().costs().rotate
    }

    fn order_rotate(&self, unit: UnitId, facing: Direction) -> Checked {
        let piece = self.rotator(unit)?;
        require(facing != piece.facing, CommandError::AlreadyFacing { unit })?;
        let cost = afford(unit, piece, self.rotation_cost(piece, facing))?;
        Ok(Order::Rotate { unit: unit.index(), facing, cost })
    }

    pub(super) fn order_enter(&self, unit: UnitId, id: CastleId) -> Checked {
        let (piece, from) = self.able(unit, Behaviour::Garrison)?;
        let castle = self.known_castle(id)?;
        let (cell, capacity) = (self.castles[castle].cell, self.rules().castle().garrison);
        require(
            self.castles[castle].player == piece.player,
            CommandError::EnemyCastle { castle: id },
        )?;
        self.within(from, cell, 1)?;
        self.can_enter(unit, self.pos(cell), self.tiles[cell].ground)?;
        require(!self.is_held(piece, from), CommandError::InZoneOfControl { unit })?;
        require(!piece.flags.gate, CommandError::GarrisonUsed { unit })?;
        let has_room = self.garrison(cell).count() < capacity as usize;
        require(has_room, CommandError::GarrisonFull { castle: id, capacity })?;
        let cost = afford(unit, piece, self.rules().costs().enter_garrison)?;
        Ok(Order::Enter { unit: unit.index(), castle, cost })
    }

    pub(super) fn order_exit(&self, unit: UnitId, to: Pos) -> Checked {
        let piece = self.own(unit)?;
        let Place::Garrison(castle) = piece.place else {
            return Err(CommandError::NotGarrisoned { unit });
        };
        require(!piece.flags.gate, CommandError::GarrisonUsed { unit })?;
        let to = self.vacant(unit, to)?;
        self.within(castle, to, 1)?;
        let cost = afford(unit, piece, self.rules().costs().exit_garrison)?;
        Ok(Order::Exit { unit: unit.index(), to, cost })
    }

    /// A unit where it is now. It must be on the board.
    pub(crate) fn fighter(&self, index: usize) -> Fighter {
        let piece = self.pieces[index];
        Fighter { piece, cell: piece.cell().unwrap_or_default() }
    }
}
