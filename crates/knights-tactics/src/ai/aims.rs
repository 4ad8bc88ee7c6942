//! What the ways to win ask of the player to move, and of each of its units.

use std::collections::BTreeSet;

use super::field::{Goal, HEX};
use super::intel::{Evidence, Foe, far_side, supposed_castle};
use super::is_large;
use super::orders::orders;
use super::weights::{Role, Storm, Weights, battering, stake, worth};
use crate::state::{Cell, Piece, Place};
use crate::{Behaviour, Objective, ObjectiveKind, Player, State, UnitId};

/// The score of a plan that wins the battle.
pub(super) const VICTORY: i32 = 100_000;
/// Points for standing on a hex that is to be held, and on one that the enemy needs.
const HOLDING: i32 = 500;
const DENYING: i32 = 150;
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
    /// The nearest enemy castle to the player's own, found or supposed.
    pub(super) prize: Option<Cell>,
    /// How soon the army could bring it down, if that is worth leaving the fight for.
    pub(super) storm: Option<Storm>,
    /// From -100 to 100: how far the army is behind the enemy's, 100 being half its worth.
    pub(super) deficit: i32,
    /// Time is on the player's side, so that it has no need to seek battle.
    pub(super) can_wait: bool,
    /// Time is on the enemy's.
    pub(super) must_hurry: bool,
    /// Points for any blow at all, since standing still would lose.
    pub(super) urgency: i32,
}

fn cells<'a>(state: &'a State, objective: &'a Objective) -> impl Iterator<Item = Cell> + 'a {
    objective.hexes().iter().map(|&pos| state.shape().cell(pos))
}

/// The round after which a player has won by lasting, if there is one.
fn lasts_until(state: &State, player: Player) -> Option<u32> {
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

    pub(super) fn review(&mut self, state: &State, weights: &Weights, foes: &[Foe]) {
        let player = state.current_player();
        let [own, theirs] = [player, player.opponent()].map(|side| lasts_until(state, side));
        self.can_wait = own.is_some_and(|own| theirs.is_none_or(|theirs| own <= theirs));
        self.must_hurry = theirs.is_some() && !self.can_wait;
        self.deficit = if is_large(state) { 0 } else { deficit(state) };
        self.urgency = if self.can_wait { 0 } else { urgency(state) };
        self.escorted = None;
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
                self.man(state, objective);
                self.wards.extend(cells(state, objective).map(|cell| (cell, 2)));
            }
            (ObjectiveKind::Hold, false) => {
                self.must_hurry = true;
                self.wards.extend(cells(state, objective).map(|cell| (cell, 0)));
                detour = 2;
            }
            (ObjectiveKind::Reach, false) => {
                self.wards.extend(cells(state, objective).map(|cell| (cell, WARD)));
            }
            (ObjectiveKind::Destroy, false) => {
                let Some(unit) = named else { return };
                self.wards.extend(state.pieces[unit].cell().map(|cell| (cell, WARD)));
                self.assign(unit, Duty::Hide);
            }
            (ObjectiveKind::Destroy, true) | (ObjectiveKind::Survive, _) => {}
        }
        self.goals.extend(cells(state, objective).map(|cell| Goal { cell, cost: detour * HEX }));
    }

    /// Sends a unit to each hex that is to be held. Whoever stands on one keeps it.
    fn man(&mut self, state: &State, objective: &Objective) {
        let held = self.duties.iter().filter_map(|duty| match duty {
            Some(Duty::Hold(cell)) => Some(*cell),
            _ => None,
        });
        let mut vacant = BTreeSet::from_iter(cells(state, objective));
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
        for cell in cells(state, objective).filter(|cell| vacant.contains(cell)) {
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
        let cost = (weights.defend + weights.castle_detour).max(0) * HEX;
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
        if let (Some(last), None) = (own.next(), own.next())
            && state.tallies[player.index()].units as usize >= LEAST_TO_GUARD
            && could_be_raided(state, weights, last.cell, foes)
        {
            let fighters = self.free_units(state).filter(|(_, piece, cell)| {
                let table = state.table(piece);
                table.can(Behaviour::Attack) && !state.in_zone(player, *cell)
            });
            let cheapest = fighters.min_by_key(|&(_, piece, cell)| {
                worth(state, piece) + 150 * state.shape().distance(cell, last.cell) as i32
            });
            if let Some((unit, ..)) = cheapest {
                self.assign(unit, Duty::Guard(last.cell));
            }
        }
    }

    /// The points that a unit gets for ending a move on each hex that an objective names, in order.
    pub(super) fn marks(&self, state: &State, unit: usize, marks: &mut Vec<(Cell, i32)>) {
        marks.clear();
        let (piece, duty) = (&state.pieces[unit], self.duty(unit));
        for objective in state.objectives() {
            let may_reach = objective.unit().is_none_or(|named| named.index() == unit);
            marks.extend(cells(state, objective).map(|cell| {
                let points = match (objective.kind(), objective.player() == piece.player) {
                    (_, false) => DENYING,
                    (ObjectiveKind::Hold, _) if duty == Some(Duty::Hold(cell)) => HOLDING,
                    (ObjectiveKind::Hold, _) => HOLDING / 2,
                    _ if may_reach && piece.cell() != Some(cell) => VICTORY,
                    // It would be in the way, or must leave in order to come back.
                    _ => -DENYING,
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

/// [`Aims::urgency`], with each unseen enemy as it was last seen.
fn urgency(state: &State) -> i32 {
    let late = state.round_limit().map_or(LATE, |last| LATE.min(last.saturating_sub(LAST_ROUNDS)));
    let (player, rounds) = (state.current_player(), state.turn().saturating_sub(late));
    if rounds == 0 || state.leader() == Some(player) { 0 } else { URGENCY * rounds.min(40) as i32 }
}

/// [`Aims::deficit`], with each unseen enemy as it was last seen.
fn deficit(state: &State) -> i32 {
    let player = state.current_player();
    let [own, theirs] = [player, player.opponent()]
        .map(|side| state.army(side).map(|(_, piece)| i64::from(worth(state, piece))).sum::<i64>());
    (300 * (theirs - own) / (theirs + own).max(1)).clamp(-100, 100) as i32
}

/// The zeal for a castle that the units which are free to go for it could take within three turns.
fn storm(state: &State, weights: &Weights, castle: Cell, deficit: i32) -> Option<Storm> {
    let known = state.castles.iter().find(|it| it.cell == castle);
    let health = known.map_or(state.rules().castle().health, |it| it.health) as i32;
    let damage = siege_damage(state, state.current_player(), castle);
    let health = health * (100 - weights.gamble * deficit / 100) / 100;
    let is_enough = |(storm, damage): &(Storm, i32)| 100 * damage >= storm.need * health;
    weights.storms.into_iter().zip(damage).find(is_enough).map(|(storm, _)| storm)
}

/// About what a player's free units could have taken from a castle after one, two and three turns.
pub(super) fn siege_damage(state: &State, player: Player, castle: Cell) -> [i32; 3] {
    let mut damage = [0; 3];
    for (_, piece) in state.army(player) {
        let Some(cell) = piece.field().filter(|_| !piece.routed) else { continue };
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
        let reach = most.saturating_mul(weights.stealth as u32) / 100;
        let is_unseen = piece.place == Place::Unknown
            || piece.field().is_some_and(|cell| !state.tiles[cell].is_watched_by(player));
        is_unseen
            && table.can(Behaviour::Siege)
            && state.shape().distance(from, castle) <= reach
            && foes.iter().all(|foe| foe.unit != unit)
    })
}
