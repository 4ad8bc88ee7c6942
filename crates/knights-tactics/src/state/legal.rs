//! What the player to move may do, and what would come of it. All of it is as that player knows it.

use hexgeo::Direction;

use super::check::Order;
use super::reaches::Reaches;
use super::{Cell, Fighter, Piece, Place, Search, State, Tile};
use crate::rules::AP;
use crate::{BlowKind, Command, CommandError, Destination, Forecast, Pos, Push, Route, UnitId};

/// Room for the commands of most positions, which saves growing the list.
const USUAL_COMMANDS: usize = 256;

impl State {
    /// Every command that the player to move may give, unit by unit, with `EndTurn` last.
    ///
    /// It is empty once the battle is over, and while events are playing.
    pub fn legal_commands(&self) -> Vec<Command> {
        let mut commands = Vec::with_capacity(USUAL_COMMANDS);
        Reaches::with(|reaches| self.list_legal(reaches, &mut commands));
        commands
    }

    /// Adds the legal commands to a list. `reaches` may have followed any other state.
    pub(super) fn list_legal(&self, reaches: &mut Reaches, commands: &mut Vec<Command>) {
        if self.ready(self.clock.current).is_err() {
            return;
        }
        let mut reaches = reaches.following(self);
        Search::with(|search| {
            for (index, _) in self.army(self.clock.current) {
                self.list_commands(UnitId::of(index), search, reaches.as_deref_mut(), commands);
            }
        });
        commands.push(Command::EndTurn);
    }

    /// The [legal commands](Self::legal_commands) of one unit.
    pub fn legal_commands_for(&self, unit: UnitId) -> Vec<Command> {
        let mut commands = Vec::new();
        if self.ready(self.clock.current).is_ok() {
            Search::with(|search| self.list_commands(unit, search, None, &mut commands));
        }
        commands
    }

    /// The enemies in full sight that a unit might strike, in order of id.
    fn targets(&self, piece: &Piece) -> Vec<UnitId> {
        let (enemy, figures) = (piece.player.opponent(), &self.table(piece).figures);
        let (range, least) = (figures.range, figures.attack_cost.min(self.rules().charge().cost));
        let is_ready = !piece.flags.acted && piece.action_points >= least;
        let has_chance = |&cell: &Cell| range > 1 || self.tiles[cell].control[enemy.index()] != 0;
        let Some(cell) = piece.field().filter(|cell| is_ready && has_chance(cell)) else {
            return Vec::new();
        };
        let mut targets = Vec::new();
        let is_target =
            |tile: &Tile| tile.occupant.belongs_to(enemy) && tile.is_visible_to(piece.player);
        let mut note = |tile: &Tile| targets.extend(tile.occupant.index().map(UnitId::of));
        // Whichever is shorter: the list of units, or that of the hexes in range.
        if self.pieces.len() as u32 <= (2 * range + 1).pow(2) {
            let cells = self.pieces.iter().filter(|it| it.player == enemy).filter_map(Piece::field);
            let near = cells.filter(|&at| self.shape().distance(cell, at) <= range);
            near.map(|at| &self.tiles[at]).filter(|tile| is_target(tile)).for_each(&mut note);
        } else {
            let near = self.shape().cells_near([self.pos(cell); 2], range);
            near.map(|at| &self.tiles[at]).filter(|tile| is_target(tile)).for_each(&mut note);
        }
        targets.sort_unstable();
        targets
    }

    /// Lists the moves of a unit that may start one. Inlined, its loop runs out of registers.
    #[inline(never)]
    fn list_moves(
        &self,
        unit: UnitId,
        start: Cell,
        search: &mut Search,
        reaches: Option<&mut Reaches>,
        commands: &mut Vec<Command>,
    ) {
        let (shape, piece) = (self.shape(), &self.pieces[unit.index()]);
        let step = |cell| Command::Move { unit, to: shape.pos(cell) };
        let Some(reaches) = reaches else {
            search.run(self, piece, start, piece.action_points * AP, None);
            commands.reserve(search.len());
            return search.destinations(self, piece.player, |cell, _| commands.push(step(cell)));
        };
        for (word, mut bits) in (0..).zip(reaches.destinations(self, unit.index(), start, search)) {
            commands.extend((0..bits.count_ones()).map(|_| {
                let cell = Cell(word * 64 + bits.trailing_zeros());
                bits &= bits - 1;
                step(cell)
            }));
        }
    }

    fn list_commands(
        &self,
        unit: UnitId,
        search: &mut Search,
        reaches: Option<&mut Reaches>,
        commands: &mut Vec<Command>,
    ) {
        let Ok(piece) = self.own(unit) else { return };
        // Every command of a unit costs some.
        if piece.action_points == 0 {
            return;
        }
        if let Ok((_, start)) = self.mover(unit) {
            self.list_moves(unit, start, search, reaches, commands);
        }
        let mut offer = |command, is_legal: bool| commands.extend(is_legal.then_some(command));
        if let Place::Garrison(castle) = piece.place {
            for to in self.shape().around(castle).map(|cell| self.pos(cell)) {
                offer(Command::ExitGarrison { unit, to }, self.order_exit(unit, to).is_ok());
            }
        }
        let Some(cell) = piece.field() else { return };
        for target in self.targets(piece) {
            offer(Command::Attack { unit, target }, self.order_attack(unit, target).is_ok());
            offer(Command::Charge { unit, target }, self.order_charge(unit, target).is_ok());
        }
        if self.table(piece).heals().is_some() {
            for target in self.army(piece.player).map(|(index, _)| UnitId::of(index)) {
                offer(Command::Heal { unit, target }, self.order_heal(unit, target).is_ok());
            }
        }
        for cell in self.shape().around(cell) {
            let ground = self.tiles[cell].ground;
            if ground.is_walled() & ground.has_terrain() {
                let castle = self.castle_id(cell);
                offer(Command::Siege { unit, castle }, self.order_siege(unit, castle).is_ok());
                let enter = Command::EnterGarrison { unit, castle };
                offer(enter, self.order_enter(unit, castle).is_ok());
            }
        }
        if self.in_zone(piece.player, cell) {
            offer(Command::Breakaway { unit }, self.order_breakaway(unit).is_ok());
        }
        if self.rotator(unit).is_ok() {
            let mut len = commands.len();
            let is_legal = Direction::ALL.map(|facing| {
                (1..=piece.action_points).contains(&self.rotation_cost(piece, facing))
            });
            commands.resize(len + is_legal.len(), Command::EndTurn);
            // Writing each, and keeping some, is quicker than a branch that cannot be foreseen.
            let list = &mut commands[..];
            for (facing, is_legal) in Direction::ALL.into_iter().zip(is_legal) {
                list[len] = Command::Rotate { unit, facing };
                len += usize::from(is_legal);
            }
            commands.truncate(len);
        }
    }

    /// Every hex that a unit can move to now, row by row.
    ///
    /// # Errors
    ///
    /// Why the unit cannot start a move now.
    pub fn reach(&self, unit: UnitId) -> Result<Vec<Destination>, CommandError> {
        self.ready(self.clock.current)?;
        let (piece, start) = self.mover(unit)?;
        Ok(Search::with(|search| {
            search.run(self, piece, start, piece.action_points * AP, None);
            let mut reach = Vec::with_capacity(search.len());
            search.destinations(self, piece.player, |cell, cost| {
                reach.push(Destination { to: self.pos(cell), cost });
            });
            reach
        }))
    }

    /// The route that [`Command::Move`] would set out on.
    ///
    /// # Errors
    ///
    /// The error that the move would get.
    pub fn route(&self, unit: UnitId, to: Pos) -> Result<Route, CommandError> {
        Search::with(|search| {
            let Order::Move { cost, .. } = self.order(Command::Move { unit, to }, search)? else {
                return Err(CommandError::NoRoute { to });
            };
            let path = search.path.iter().map(|&cell| self.pos(cell)).collect();
            Ok(Route { path, cost })
        })
    }

    /// What an attack, charge, siege, breakaway or heal would do.
    ///
    /// # Errors
    ///
    /// The error that the command would get, or [`CommandError::NoForecast`] for any other kind.
    pub fn forecast(&self, command: Command) -> Result<Forecast, CommandError> {
        let mut modifiers = Vec::new();
        match Search::with(|search| self.order(command, search))? {
            Order::Strike { unit, target, kind, cost } => {
                let target = self.fighter(target);
                let attacker = self.squared_up(self.fighter(unit), target.cell);
                let wound = self.wound(kind, &attacker, &target, |m| modifiers.push(m));
                let blow = wound.explained(&target, modifiers);
                let chance_percent = wound.chance;
                if kind == BlowKind::Charge {
                    let push =
                        if blow.soldiers > 0 { self.push(&attacker, &target) } else { Push::No };
                    let will_cost = self.rules().charge().will;
                    return Ok(Forecast::Charge { cost, will_cost, chance_percent, blow, push });
                }
                let answer = |wound| {
                    let mut modifiers = Vec::new();
                    let counter = self.counter(&attacker, &target, &wound, |m| modifiers.push(m));
                    counter.map(|wound| wound.explained(&attacker, modifiers))
                };
                let miss = (chance_percent < 100).then(|| wound.missing(&target.piece));
                let (counter, counter_if_missed) = (answer(wound), miss.and_then(answer));
                Ok(Forecast::Attack { cost, chance_percent, blow, counter, counter_if_missed })
            }
            Order::Siege { unit, castle, cost } => {
                let health = self.castles[castle].health;
                let (power, damage) =
                    self.siege(&self.fighter(unit), health, |m| modifiers.push(m));
                Ok(Forecast::Siege { cost, power, modifiers, damage, health: health - damage })
            }
            Order::Breakaway { unit, cost } => Ok(Forecast::Breakaway {
                cost,
                will_cost: self.rules().breakaway().will,
                chance_percent: self.pieces[unit].will,
            }),
            Order::Heal { target, gained, cost, .. } => {
                Ok(Forecast::Heal { cost, gained, soldiers: self.pieces[target].soldiers + gained })
            }
            _ => Err(CommandError::NoForecast),
        }
    }

    /// Whether a charge has room to push its target and follow, as the player to move knows it.
    pub(crate) fn push(&self, charger: &Fighter, target: &Fighter) -> Push {
        let (player, tile) = (self.clock.current, &self.tiles[target.cell.beyond(charger.cell)]);
        if !self.table(&target.piece).can_stand(tile.known[player.index()])
            || !self.table(&charger.piece).can_stand(self.tiles[target.cell].ground)
            || !tile.occupant_for(player).is_none()
        {
            Push::No
        } else if tile.is_watched_by(player) {
            Push::Yes
        } else {
            Push::Unknown
        }
    }
}
