//! What the ways to win ask of the player to move, and of each of its units.

use std::collections::BTreeSet;

use super::field::{Goal, HEX};
use super::intel::{Evidence, Foe, far_side, supposed_castle};
use super::is_large;
use super::orders::orders;
use super::role::{Role, battering, stake};
use super::weights::{Storm, Weights};
use crate::state::{Cell, Piece, Place};
use crate::{Behaviour, Objective, ObjectiveKind, Player, State, UnitId};

/// The score of a plan that wins the battle.
pub(super) const VICTORY: i32 = 100_000;
/// An enemy this near to a castle is a menace to it; and to any other thing at stake.
const CASTLE_WARD: u32 = 3;
const WARD: u32 = 4;
/// The action points that a hundred hexes of the way to a castle are taken to cost.
const ROUGHNESS: u32 = 110;
/// A side that would lose at the round limit starts to force a fight after this round, or this many
/// rounds before the limit, and does so by this many points more in each.
const LATE: u32 = 20;
const LAST_ROUNDS: u32 = 3;
const URGENCY: i32 = 50;
/// A smaller army cannot spare a guard.
const LEAST_TO_GUARD: usize = 4;

/// A unit's own task, in place of the army's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Duty {
    /// Reach a hex of this objective.
    Travel(usize),
    Hold(Cell),
    /// Stay by the castle on this cell.
    Guard(Cell),
    /// Keep out of harm's way, since its loss would lose the battle.
    Hide,
    /// Keep to the hex that its orders name.
    Post(Cell),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Aims {
    /// What must be kept from the enemy, each with the distance at which an enemy is a menace.
    wards: Vec<(Cell, u32)>,
    /// Where the units with no duty go.
    pub(super) goals: Vec<Goal>,
    /// By unit. It may stop short of those that have none.
    duties: Vec<Option<Duty>>,
    /// The unit that the others escort.
    pub(super) escorted: Option<usize>,
    /// The unit that hides, since its loss would lose the battle.
    pub(super) guarded: Option<usize>,
    /// The player's last castle, whose fall would lose it.
    pub(super) home: Option<Cell>,
    /// From 0 to 100: how near the known enemies are to taking that within two turns.
    pub(super) alarm: i32,
    /// The nearest enemy castle to the player's own, found or supposed.
    pub(super) prize: Option<Cell>,
    /// How soon the army could bring it down, if that is worth leaving the fight for.
    pub(super) storm: Option<Storm>,
    /// From -100 to 100: how far the army is behind the enemy's, 100 being half its worth.
    pub(super) deficit: i32,
    /// Time is on the player's side, so that it has no need to seek battle.
    pub(super) can_wait: bool,
    /// It stands on all the hexes of an objective, and need only stay.
    is_holding: bool,
    /// Time is on the enemy's side.
    pub(super) must_hurry: bool,
    /// Points for any blow at all, since standing still would lose.
    pub(super) urgency: i32,
}

fn cells<'a>(
    state: &'a State,
    objective: &'a Objective,
) -> impl Iterator<Item = Cell> + Clone + 'a {
    objective.hexes().iter().map(|&pos| state.shape().cell(pos))
}

/// The round after which a player has won by lasting, if there is one.
pub(super) fn lasts_until(state: &State, player: Player) -> Option<u32> {
    let objectives = state.objectives().iter();
    let own = objectives.filter(|it| it.player() == player && it.kind() == ObjectiveKind::Survive);
    let usual = state.setting.survival_rounds.filter(|_| player == Player::One);
    own.filter_map(Objective::rounds).chain(usual).min()
}

impl Aims {
    pub(super) fn duty(&self, unit: usize) -> Option<Duty> {
        *self.duties.get(unit)?
    }

    /// Orders come before any other duty.
    fn assign(&mut self, unit: usize, duty: Duty) {
        self.duties.resize(self.duties.len().max(unit + 1), None);
        let slot = &mut self.duties[unit];
        if slot.is_none_or(|old| old == Duty::Hide) {
            *slot = Some(duty);
        }
    }

    /// Whether an enemy on this cell is near to something that must be kept from it.
    pub(super) fn is_menaced_from(&self, state: &State, cell: Cell) -> bool {
        self.wards.iter().any(|&(ward, within)| state.shape().distance(ward, cell) <= within)
    }

    /// How far a cell is from the nearest thing to be kept from the enemy, if the player wins by keeping
    /// those and has no reason to leave them.
    pub(super) fn straying(&self, state: &State, cell: Cell) -> Option<u32> {
        /// A front of more hexes than this has no one place to stay by.
        const MOST_WARDS: usize = 16;
        let defends = (self.can_wait || self.is_holding) && self.wards.len() <= MOST_WARDS;
        let wards = if defends { &self.wards[..] } else { &[] };
        wards.iter().map(|&(ward, _)| state.shape().distance(ward, cell)).min()
    }

    pub(super) fn review(&mut self, state: &State, weights: &Weights, foes: &[Foe]) {
        let player = state.current_player();
        let [own, theirs] = [player, player.opponent()].map(|side| lasts_until(state, side));
        self.can_wait = own.is_some_and(|own| theirs.is_none_or(|theirs| own <= theirs));
        self.must_hurry = theirs.is_some() && !self.can_wait;
        self.deficit = if is_large(state) { 0 } else { deficit(state, weights) };
        self.urgency = if self.can_wait { 0 } else { urgency(state, theirs) };
        (self.escorted, self.guarded, self.home, self.alarm) = (None, None, None, 0);
        self.is_holding = false;
        self.wards.clear();
        self.goals.clear();
        self.duties.clear();
        for (unit, _) in state.army(player).filter(|_| state.setting.has_orders) {
            if let Some(orders) = orders(state, unit) {
                self.assign(unit, Duty::Post(state.shape().cell(orders.guard)));
            }
        }
        // A unit that an objective names is given that task before any other.
        for is_named in [true, false] {
            let objectives = state.objectives().iter().enumerate();
            for (index, objective) in objectives.filter(|(_, it)| it.unit().is_some() == is_named) {
                self.take_up(state, weights, index, objective);
            }
        }
        self.mind_castles(state, weights, foes);
        for &Foe { unit, fighter, evidence } in foes {
            let is_pressing = self.is_menaced_from(state, fighter.cell) || stake(state, unit) > 0;
            let is_gone =
                evidence == Evidence::Remembered && state.tiles[fighter.cell].is_watched_by(player);
            if !is_gone && (is_pressing || !self.can_wait) {
                let detour = if is_pressing { 0 } else { weights.defend };
                let doubt =
                    if evidence == Evidence::Remembered { weights.memory_detour } else { 0 };
                self.goals.push(Goal { cell: fighter.cell, cost: (detour + doubt).max(0) * HEX });
            }
        }
    }

    fn take_up(&mut self, state: &State, weights: &Weights, index: usize, objective: &Objective) {
        let is_own = objective.player() == state.current_player();
        let named = objective.unit().map(UnitId::index);
        if named.is_some_and(|unit| state.pieces[unit].is_destroyed()) {
            return;
        }
        let mut detour = weights.defend;
        match (objective.kind(), is_own) {
            (ObjectiveKind::Reach, true) => {
                let first = cells(state, objective).next();
                let Some(unit) = named.or_else(|| self.nearest_free(state, first?)) else { return };
                self.assign(unit, Duty::Travel(index));
                self.wards.extend(state.pieces[unit].field().map(|cell| (cell, WARD)));
                self.escorted = self.escorted.or(named);
            }
            (ObjectiveKind::Hold, true) => {
                self.man(state, cells(state, objective));
                self.is_holding |= state.progress(index) > Some(0);
                self.wards.extend(cells(state, objective).map(|cell| (cell, 2)));
            }
            (ObjectiveKind::Hold, false) => {
                // One hex is enough to deny, and a side that need only last can spare a unit for it.
                if self.can_wait {
                    self.man(state, cells(state, objective).take(1));
                }
                self.must_hurry = !self.can_wait;
                self.wards.extend(cells(state, objective).map(|cell| (cell, 0)));
                detour = weights.objectives.deny_detour;
            }
            (ObjectiveKind::Reach, false) => {
                // Any enemy might slip through, so it stands on the hexes if it can spare the units.
                let units = state.tallies[state.current_player().index()].units as usize;
                if named.is_none() && LEAST_TO_GUARD * objective.hexes().len() <= units {
                    self.man(state, cells(state, objective));
                }
                self.wards.extend(cells(state, objective).map(|cell| (cell, WARD)));
            }
            (ObjectiveKind::Destroy, false) => {
                let Some(unit) = named else { return };
                self.wards.extend(state.pieces[unit].cell().map(|cell| (cell, WARD)));
                self.assign(unit, Duty::Hide);
                self.guarded =
                    self.guarded.or(named.filter(|_| self.duty(unit) == Some(Duty::Hide)));
            }
            (ObjectiveKind::Destroy, true) | (ObjectiveKind::Survive, _) => {}
        }
        self.goals.extend(cells(state, objective).map(|cell| Goal { cell, cost: detour * HEX }));
    }

    /// Sends a unit to each hex that is to be held. Whoever stands on one keeps it.
    fn man(&mut self, state: &State, hexes: impl Iterator<Item = Cell> + Clone) {
        let held = self.duties.iter().filter_map(|duty| match duty {
            Some(Duty::Hold(cell)) => Some(*cell),
            _ => None,
        });
        let mut vacant = BTreeSet::from_iter(hexes.clone());
        held.for_each(|cell| _ = vacant.remove(&cell));
        let mut free = Vec::from_iter(self.free_units(state).map(|(unit, _, cell)| (unit, cell)));
        free.retain(|&(unit, cell)| {
            let is_there = vacant.remove(&cell);
            is_there.then(|| self.assign(unit, Duty::Hold(cell))).is_none()
        });
        let able = free.into_iter().filter_map(|(unit, cell)| {
            Some((unit, state.shape().spot(cell), unfitness(state, &state.pieces[unit], cell)?))
        });
        let mut able = Vec::from_iter(able);
        for cell in hexes.filter(|cell| vacant.contains(cell)) {
            let goal = state.shape().spot(cell);
            let cost = |&at: &usize| (able[at].1.distance(goal) + able[at].2, able[at].0);
            let Some(nearest) = (0..able.len()).min_by_key(cost) else { break };
            self.assign(able.swap_remove(nearest).0, Duty::Hold(cell));
        }
    }

    /// The units that could be given a duty, with their cells.
    fn free_units<'a>(
        &'a self,
        state: &'a State,
    ) -> impl Iterator<Item = (usize, &'a Piece, Cell)> {
        state.army(state.current_player()).filter_map(|(unit, piece)| {
            let is_free = !piece.routed && self.duty(unit).is_none();
            Some((unit, piece, piece.cell().filter(|_| is_free)?))
        })
    }

    /// The free unit that is best sent to a cell: the nearest, and one that can stand a fight.
    fn nearest_free(&self, state: &State, goal: Cell) -> Option<usize> {
        let units = self.free_units(state).filter_map(|(unit, piece, cell)| {
            match state.shape().distance(cell, goal) {
                0 => Some((0, unit)),
                distance => Some((distance + unfitness(state, piece, cell)?, unit)),
            }
        });
        units.min().map(|(_, unit)| unit)
    }

    fn mind_castles(&mut self, state: &State, weights: &Weights, foes: &[Foe]) {
        let player = state.current_player();
        let cost = (weights.defend + weights.castles.detour).max(0) * HEX;
        self.prize = supposed_castle(state, player);
        for castle in state.castles.iter().filter(|castle| castle.standing) {
            if castle.player == player {
                self.wards.push((castle.cell, CASTLE_WARD));
                self.goals.extend(self.can_wait.then_some(Goal { cell: castle.cell, cost }));
            } else if state.tiles[castle.cell].is_explored_by(player) && !self.can_wait {
                self.goals.push(Goal { cell: castle.cell, cost });
                self.prize = self.prize.or(Some(castle.cell));
            }
        }
        self.storm = self
            .prize
            .filter(|_| !is_large(state))
            .and_then(|it| storm(state, weights, it, self.deficit));
        // Only the last castle's fall loses the battle.
        let mut own = state.castles.iter().filter(|it| it.standing && it.player == player);
        let (Some(last), None) = (own.next(), own.next()) else { return };
        let raiders = foes.iter().map(|foe| (&foe.fighter.piece, foe.fighter.cell));
        let damage = siege_damage(state, raiders, last.cell)[1];
        self.alarm = (200 * damage / last.health.max(1) as i32 - 100).clamp(0, 100);
        self.home = Some(last.cell);
        if state.tallies[player.index()].units as usize >= LEAST_TO_GUARD
            && could_be_raided(state, weights, last.cell, foes)
        {
            let fighters = self.free_units(state).filter(|(_, piece, cell)| {
                let table = state.table(piece);
                table.can(Behaviour::Attack) && !state.in_zone(player, *cell)
            });
            let cheapest = fighters.min_by_key(|&(_, piece, cell)| {
                weights.worth(state, piece) + 150 * state.shape().distance(cell, last.cell) as i32
            });
            if let Some((unit, ..)) = cheapest {
                self.assign(unit, Duty::Guard(last.cell));
            }
        }
    }

    /// The points that a unit gets for ending a move on each hex that an objective names, in order.
    pub(super) fn marks(
        &self,
        state: &State,
        weights: &Weights,
        unit: usize,
        marks: &mut Vec<(Cell, i32)>,
    ) {
        marks.clear();
        let (piece, duty) = (&state.pieces[unit], self.duty(unit));
        for objective in state.objectives() {
            let may_reach = objective.unit().is_none_or(|named| named.index() == unit);
            marks.extend(cells(state, objective).map(|cell| {
                let points = match (objective.kind(), objective.player() == piece.player) {
                    (_, false) => weights.objectives.denying,
                    (ObjectiveKind::Hold, _) if duty == Some(Duty::Hold(cell)) => {
                        weights.objectives.holding
                    }
                    (ObjectiveKind::Hold, _) => weights.objectives.holding / 2,
                    _ if may_reach && piece.cell() != Some(cell) => VICTORY,
                    // It would be in the way, or must leave in order to come back.
                    _ => -weights.objectives.denying,
                };
                (cell, points)
            }));
        }
        marks.sort_unstable();
    }
}

/// The hexes that count against sending a unit on an errand, if it can go at all.
fn unfitness(state: &State, piece: &Piece, cell: Cell) -> Option<u32> {
    let table = state.table(piece);
    let is_able = table.can(Behaviour::Move) && !state.is_held(piece, cell);
    is_able.then_some(if Role::of(table) == Role::Line { 0 } else { 3 })
}

/// [`Aims::urgency`], with each unseen enemy as it was last seen. The enemy may win by lasting until a
/// `deadline`.
fn urgency(state: &State, deadline: Option<u32>) -> i32 {
    let limit = state.round_limit().map_or(LATE, |last| LATE.min(last.saturating_sub(LAST_ROUNDS)));
    // Under fog both sides may think that they lead.
    let late = if state.leader() == Some(state.current_player()) { 2 * LATE } else { limit };
    let late = deadline.map_or(late, |last| late.min(last.saturating_sub(LAST_ROUNDS)));
    URGENCY * state.turn().saturating_sub(late).min(40) as i32
}

/// [`Aims::deficit`], with each unseen enemy as it was last seen.
fn deficit(state: &State, weights: &Weights) -> i32 {
    let player = state.current_player();
    let [own, theirs] = [player, player.opponent()].map(|side| {
        state.army(side).map(|(_, piece)| i64::from(weights.worth(state, piece))).sum::<i64>()
    });
    (300 * (theirs - own) / (theirs + own).max(1)).clamp(-100, 100) as i32
}

/// The zeal for a castle that the units which are free to go for it could take within three turns.
fn storm(state: &State, weights: &Weights, castle: Cell, deficit: i32) -> Option<Storm> {
    let known = state.castles.iter().find(|it| it.cell == castle);
    let health = known.map_or(state.rules().castle().health, |it| it.health) as i32;
    let damage = siege_damage(state, in_field(state, state.current_player()), castle);
    let health = health * (100 - weights.castles.gamble * deficit / 100) / 100;
    let is_enough = |(storm, damage): &(Storm, i32)| 100 * damage >= storm.need * health;
    weights.castles.storms.into_iter().zip(damage).find(is_enough).map(|(storm, _)| storm)
}

/// A player's units in the field, with their cells.
pub(super) fn in_field(state: &State, player: Player) -> impl Iterator<Item = (&Piece, Cell)> {
    state.army(player).filter_map(|(_, piece)| Some((piece, piece.field()?)))
}

/// About what those of these units that are free could have taken from a castle after one, two and
/// three turns.
pub(super) fn siege_damage<'a>(
    state: &State,
    units: impl Iterator<Item = (&'a Piece, Cell)>,
    castle: Cell,
) -> [i32; 3] {
    let mut damage = [0; 3];
    for (piece, cell) in units.filter(|(piece, _)| !piece.routed) {
        let (figures, way) =
            (&state.table(piece).figures, state.shape().distance(cell, castle).saturating_sub(1));
        if way > 0 && state.is_held(piece, cell) {
            continue;
        }
        let needed = way * ROUGHNESS / 100 + figures.attack_cost;
        let (blow, mut blows) = (battering(state, piece), 0);
        for (turn, damage) in (0..).zip(&mut damage) {
            let is_there = piece.action_points + turn * figures.action_points >= needed;
            blows += i32::from(is_there && (turn > 0 || !piece.flags.acted));
            *damage += blows * blow;
        }
    }
    damage
}

/// Whether an enemy that is unaccounted for has had the time to come within a turn of a castle.
fn could_be_raided(state: &State, weights: &Weights, castle: Cell, foes: &[Foe]) -> bool {
    let player = state.current_player();
    let camp = far_side(state, player);
    state.army(player.opponent()).any(|(unit, piece)| {
        let table = state.table(piece);
        let (from, since) = piece.glimpse.map_or((camp, 0), |it| (it.cell, it.turn));
        let most = (state.turn() - since).saturating_mul(table.figures.action_points);
        let reach = most.saturating_mul(weights.castles.stealth as u32) / 100;
        let is_unseen = piece.place == Place::Unknown
            || piece.field().is_some_and(|cell| !state.tiles[cell].is_watched_by(player));
        is_unseen
            && table.can(Behaviour::Siege)
            && state.shape().distance(from, castle) <= reach
            && foes.iter().all(|foe| foe.unit != unit)
    })
}
