//! Everything that one unit might do next, each with a score.

use hexgeo::Direction;

use super::aims::{Duty, VICTORY};
use super::intel::Evidence;
use super::orders::obeys;
use super::role::{Role, stake};
use super::stance::{Place, Stance};
use super::surroundings::Threat;
use super::weights::Weights;
use crate::rules::AP;
use crate::state::{CastlePiece, Cell, Fighter, Search};
use crate::{Behaviour, BlowKind, Class, Command, State, UnitId};

/// A plan must gain this much to be worth a command.
pub(super) const WORTHWHILE: i32 = 2;
/// A unit of the line this near to a castle of its own is where it should be to defend it.
const HOME: u32 = 6;
/// The gain from entering a castle when that is called for, and from leaving when it no longer is.
const SHELTER: i32 = 100;

/// A move, an action, or the one and then the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Plan {
    pub(super) step: Option<Command>,
    pub(super) action: Option<Command>,
    /// The action points of its move.
    pub(super) cost: u32,
    /// Its gain over doing nothing.
    pub(super) score: i32,
}

impl Plan {
    /// Doing nothing, which is just short of worthwhile.
    pub(super) const IDLE: Self = Self { step: None, action: None, cost: 0, score: WORTHWHILE - 1 };

    pub(super) fn commands(self) -> impl Iterator<Item = Command> {
        self.step.into_iter().chain(self.action)
    }
}

/// One unit's choices.
#[derive(Clone, Copy)]
pub(super) struct Options<'a> {
    state: &'a State,
    weights: &'a Weights,
    stance: &'a Stance<'a>,
    id: UnitId,
    own: Fighter,
    /// The score of doing nothing.
    idle: i32,
}

impl Options<'_> {
    /// The cell of a unit of the player to move, unless it plainly can do no more this turn.
    pub(super) fn exist(state: &State, unit: usize) -> Option<Cell> {
        let piece = &state.pieces[unit];
        let is_stuck = piece.flags.acted
            && piece
                .field()
                .is_some_and(|cell| piece.engaged_with.is_some() && state.is_held(piece, cell))
            && !(piece.flags.freed || state.table(piece).can(Behaviour::Breakaway))
            && state.table(piece).heals().is_none();
        piece.cell().filter(|_| piece.action_points > 0 && !piece.routed && !is_stuck)
    }

    /// Offers each of a unit's plans. `destinations` is for its own use.
    pub(super) fn offer_all(
        stance: &Stance<'_>,
        destinations: &mut Vec<(Cell, u32)>,
        mut offer: impl FnMut(Plan),
    ) {
        let Stance { state, weights, own, .. } = *stance;
        let (id, piece, left) = (UnitId::of(stance.unit), own.piece, own.piece.action_points);
        let here = stance.place(own.cell);
        let spare = if piece.engaged_with.is_some() { 0 } else { left };
        let idle =
            here.score - stance.exposure(&here, piece.facing, spare) - stance.unreadiness(left);
        let options = Options { state, weights, stance, id, own, idle };
        if piece.field().is_none() {
            return options.sally(&mut offer);
        }

        options.actions(own.cell, &here, 0, None, &mut offer);
        options.rotations(&mut offer);
        let breakaway = Command::Breakaway { unit: id };
        let escapes = here.pinned
            && state.table(&piece).can(Behaviour::Move)
            && state.check(breakaway).is_ok();
        if (!escapes && state.mover(id).is_err()) || options.stands_fast() {
            return;
        }
        let toll = if escapes { state.rules().breakaway().cost } else { 0 };
        destinations.clear();
        Search::with(|search| {
            search.run(state, &piece, own.cell, (left - toll) * AP, None);
            search.destinations(state, piece.player, |cell, cost| {
                if stance.field.contains(state.pos(cell)) {
                    destinations.push((cell, cost + toll));
                }
            });
        });
        if !escapes {
            return destinations
                .iter()
                .for_each(|&(cell, cost)| options.moves(cell, cost, &mut offer));
        }
        let mut freed = options;
        freed.own.piece.flags.special = true;
        freed.own.piece.engaged_with = None;
        let mut best = i32::MIN / 200;
        for &(cell, cost) in &*destinations {
            freed.moves(cell, cost, &mut |plan| best = best.max(plan.score));
        }
        let will = weights.will * state.rules().breakaway().will as i32 / 10;
        offer(Plan {
            step: None,
            action: Some(breakaway),
            cost: 0,
            score: (best - will) * piece.will as i32 / 100,
        });
    }

    /// A line that need only last does not leave its place, unless something else needs it.
    fn stands_fast(&self) -> bool {
        let (state, stance, own) = (self.state, self.stance, self.own);
        let homes =
            || state.castles.iter().filter(|it| it.standing && it.player == own.piece.player);
        let is_near = |castle: &CastlePiece| state.shape().distance(castle.cell, own.cell) <= HOME;
        stance.aims.can_wait
            && stance.duty.is_none()
            && Role::of(state.table(&own.piece)) == Role::Line
            && (homes().next().is_none() || homes().any(is_near))
            && state.objectives().iter().all(|objective| objective.hexes().is_empty())
            && stance.around.threats.iter().all(|threat| !threat.menaces)
    }

    fn moves(&self, cell: Cell, cost: u32, offer: &mut impl FnMut(Plan)) {
        let (place, left) = (self.stance.place(cell), self.own.piece.action_points - cost);
        let step = Some(Command::Move { unit: self.id, to: place.spot.pos() });
        let mut score = place.score - self.stance.unreadiness(left) - self.idle - cost as i32 / 2;
        if place.fear > 0 && left < 2 * self.state.rules().costs().rotate {
            let facing = self.state.shape().bearing(self.own.cell, cell).first;
            score -= self.stance.exposure(&place, facing, left);
        }
        offer(Plan { step, action: None, cost, score });
        self.actions(cell, &place, cost, step, offer);
    }

    /// What the unit could do on `cell`, having spent `cost` on `step` to get there.
    fn actions(
        &self,
        cell: Cell,
        place: &Place,
        cost: u32,
        step: Option<Command>,
        offer: &mut impl FnMut(Plan),
    ) {
        let (state, piece) = (self.state, &self.own.piece);
        let (table, left) = (state.table(piece), piece.action_points - cost);
        let base = place.score - self.idle - cost as i32 / 2;
        let castles = state.castles.iter().filter(|castle| castle.standing);
        for castle in
            castles.filter(|castle| place.spot.distance(state.shape().spot(castle.cell)) == 1)
        {
            if let Some((action, gain)) = self.at_castle(castle, cell, place, left) {
                offer(Plan { step, action: Some(action), cost, score: base + gain });
            }
        }
        if let Some(heals) = table.heals().filter(|heals| !piece.flags.healed && left >= heals.cost)
        {
            let near = self
                .stance
                .around
                .patients
                .iter()
                .filter(|it| it.spot.distance(place.spot) <= heals.range);
            for patient in near {
                let action =
                    Some(Command::Heal { unit: self.id, target: UnitId::of(patient.unit) });
                offer(Plan { step, action, cost, score: base + patient.gain });
            }
        }
        if piece.flags.acted || left < table.figures.attack_cost.min(state.rules().charge().cost) {
            return;
        }
        for threat in &self.stance.around.threats {
            let distance = place.spot.distance(threat.spot);
            if distance > table.figures.range || !self.can_aim(cell, distance, threat) {
                continue;
            }
            // It does not go looking for a fight that would pin it.
            if self.stance.around.is_guarded && step.is_some() && distance == 1 {
                continue;
            }
            let attacker =
                state.squared_up(Fighter { piece: *piece, cell }, threat.foe.fighter.cell);
            let mut strike = |kind, cost: u32| {
                let turn_by = if distance == 1 { 0 } else { left - cost };
                let gain = self.gain(kind, &attacker, threat)
                    - self.stance.exposure(place, attacker.piece.facing, turn_by);
                let spare =
                    if place.pinned { 0 } else { self.stance.role.spare * (left - cost) as i32 };
                let (action, gain) = match threat.foe.evidence {
                    Evidence::Seen => {
                        let (unit, target) = (self.id, UnitId::of(threat.foe.unit));
                        let charges = kind == BlowKind::Charge;
                        (
                            Some(if charges {
                                Command::Charge { unit, target }
                            } else {
                                Command::Attack { unit, target }
                            }),
                            gain,
                        )
                    }
                    Evidence::Contact => (None, gain * self.weights.probe / 100),
                    Evidence::Remembered => (None, gain * self.weights.probe_memory / 100),
                };
                if step.or(action).is_some() {
                    offer(Plan { step, action, cost, score: base + gain + spare });
                }
            };
            if table.can(Behaviour::Attack)
                && left >= table.figures.attack_cost
                && distance >= table.min_range()
            {
                strike(
                    if distance == 1 { BlowKind::Melee } else { BlowKind::Shot },
                    table.figures.attack_cost,
                );
            }
            let charge = state.rules().charge();
            let is_fit =
                table.can(Behaviour::Charge) && !piece.flags.special && piece.will >= charge.will;
            if is_fit && distance == 1 && left >= charge.cost && !state.is_disrupted(piece, cell) {
                strike(BlowKind::Charge, charge.cost);
            }
        }
    }

    /// Whether an enemy in range of `cell` would be in full sight from there, with a clear line.
    fn can_aim(&self, cell: Cell, distance: u32, threat: &Threat) -> bool {
        let (state, piece, at) = (self.state, &self.own.piece, threat.foe.fighter.cell);
        if threat.foe.evidence == Evidence::Remembered
            && state.tiles[at].is_watched_by(piece.player)
        {
            return false;
        } else if distance == 1 {
            return true;
        }
        let is_spotted = threat.foe.evidence == Evidence::Seen
            && (cell == self.own.cell
                || state.in_zone(piece.player.opponent(), at)
                || state.shape().distance(self.own.cell, at)
                    >= state.eye(piece, self.own.cell).vision);
        (is_spotted || distance < state.eye(piece, cell).vision)
            && (state.table(piece).is_indirect() || state.has_line(piece.player, cell, at))
    }

    fn gain(&self, kind: BlowKind, attacker: &Fighter, threat: &Threat) -> i32 {
        let (state, weights, target) = (self.state, self.weights, &threat.foe.fighter);
        let wound = state.wound(kind, attacker, target, drop);
        let (prize, is_fatal) =
            (stake(state, threat.foe.unit), wound.casualties == target.piece.soldiers);
        let mut gain = weights.loss(state, &target.piece, prize, &wound) * threat.appeal / 100;
        if is_fatal {
            gain += if prize > 0 { VICTORY / 10 } else { weights.kill } * wound.chance as i32 / 100;
        }
        if threat.nearest_friend == 1 {
            gain = gain * weights.tied_down / 100;
        }
        if threat.menaces {
            let bonus = match state.objectives().is_empty() {
                true => weights.castles.defend_bonus,
                false => weights.objectives.defend_bonus,
            };
            gain += gain * bonus / 100;
        }
        if kind == BlowKind::Melee {
            gain = gain * self.stance.role.melee / 100;
        }
        gain += self.stance.role.flank * wound.arc as i32;
        let miss = (wound.chance < 100).then(|| (wound.missing(&target.piece), 100 - wound.chance));
        for (wound, chance) in [(wound, wound.chance)].into_iter().chain(miss) {
            if let Some(counter) = state.counter(attacker, target, &wound, drop) {
                let loss =
                    weights.loss(state, &attacker.piece, stake(state, self.stance.unit), &counter);
                gain -= loss * chance as i32 / 100 * self.stance.role.counter / 100;
            }
        }
        if kind == BlowKind::Charge {
            if !is_fatal && !target.piece.shaken {
                gain += weights.shock[usize::from(state.table(&target.piece).figures.range == 1)];
            }
            gain -= weights.will * state.rules().charge().will as i32 / 10;
        }
        gain + if self.stance.duty.is_none() { self.stance.aims.urgency } else { 0 }
    }

    /// A siege of an adjacent castle, or shelter in it, with its gain.
    fn at_castle(
        &self,
        castle: &CastlePiece,
        cell: Cell,
        place: &Place,
        left: u32,
    ) -> Option<(Command, i32)> {
        let (state, piece, unit) = (self.state, &self.own.piece, self.id);
        let (table, rules, id) = (state.table(piece), state.rules(), state.castle_id(castle.cell));
        if castle.player == piece.player {
            let can_enter = state.can_garrison(piece, castle.cell)
                && !piece.flags.gate
                && !place.pinned
                && left >= rules.costs().enter_garrison
                && state.garrison(castle.cell).count() < rules.castle().garrison as usize;
            let gain = place.fear
                + SHELTER * if self.is_spent() { 5 } else { 1 }
                + self.stance.mark(castle.cell).max(0);
            return (can_enter && self.wants_shelter(castle.cell))
                .then_some((Command::EnterGarrison { unit, castle: id }, gain));
        }
        let can_siege =
            table.can(Behaviour::Siege) && !piece.flags.acted && left >= table.figures.attack_cost;
        if !can_siege || !state.tiles[castle.cell].is_explored_by(piece.player) {
            return None;
        }
        let (_, damage) = state.siege(&Fighter { piece: *piece, cell }, castle.health, drop);
        // The nearer its fall, the more each hit is worth.
        let (full, done) =
            (i64::from(rules.castle().health), i64::from(rules.castle().health - castle.health));
        let gain = i64::from(
            self.weights.castles.worth + self.stance.aims.storm.map_or(0, |it| it.castle),
        ) * i64::from(damage)
            * (full + i64::from(self.weights.castles.breach) * done / 10)
            / (full * full);
        let gain =
            if damage == castle.health { VICTORY } else { gain as i32 + self.stance.aims.urgency };
        Some((Command::Siege { unit, castle: id }, gain))
    }

    fn is_spent(&self) -> bool {
        self.own.piece.soldiers * 6 <= self.state.table(&self.own.piece).figures.soldiers
    }

    /// Whether the unit is better off inside the castle on `cell`: the enemy is near, and it is nearly
    /// spent, or archers about to be overrun who can shoot from the walls instead; or an objective
    /// wants it there.
    fn wants_shelter(&self, cell: Cell) -> bool {
        let (state, piece) = (self.state, &self.own.piece);
        let (spot, range) = (state.shape().spot(cell), state.rules().castle().range);
        let near = |within| {
            self.stance.around.threats.iter().filter(move |t| t.spot.distance(spot) <= within)
        };
        if [Some(Duty::Hide), Some(Duty::Post(cell))].contains(&self.stance.duty)
            || self.stance.mark(cell) > 0
        {
            return true;
        }
        let defenders = state.army(piece.player).filter(|(_, friend)| {
            let is_near =
                friend.field().is_some_and(|at| state.shape().distance(at, cell) <= range + 1);
            is_near && state.table(friend).figures.range == 1
        });
        let raiders = near(range).filter(|t| state.table(&t.foe.fighter.piece).figures.range == 1);
        // The rules add to a castle's shot for this class alone.
        let is_overrun = piece.class == Class::Archer && raiders.count() > defenders.count() + 1;
        is_overrun || (self.is_spent() && near(range + 2).next().is_some())
    }

    /// The ways out of a garrison.
    fn sally(&self, offer: &mut impl FnMut(Plan)) {
        let exits = self.state.shape().around(self.own.cell).into_iter().filter_map(|cell| {
            let exit = Command::ExitGarrison { unit: self.id, to: self.state.pos(cell) };
            let is_allowed = obeys(self.state, exit, true);
            self.state
                .check(exit)
                .ok()
                .filter(|()| is_allowed)
                .map(|()| (exit, self.stance.place(cell).score))
        });
        if let Some((exit, _)) = exits.max_by_key(|&(_, score)| score) {
            let score = if self.wants_shelter(self.own.cell) { -1 } else { 1 } * SHELTER;
            offer(Plan { step: Some(exit), action: None, cost: 0, score });
        }
    }

    fn rotations(&self, offer: &mut impl FnMut(Plan)) {
        if self.stance.around.threats.is_empty() || self.own.piece.engaged_with.is_some() {
            return;
        }
        let now = self.stance.openness(&self.own, self.own.piece.facing);
        if now <= WORTHWHILE {
            return;
        }
        let turns = Direction::ALL.into_iter().filter_map(|facing| {
            let rotate = Command::Rotate { unit: self.id, facing };
            self.state
                .check(rotate)
                .ok()
                .map(|()| (rotate, now - self.stance.openness(&self.own, facing)))
        });
        // Turning comes last, when nothing else is worth the action points.
        if let Some((rotate, _)) =
            turns.max_by_key(|&(_, gain)| gain).filter(|&(_, gain)| gain >= WORTHWHILE)
        {
            offer(Plan { step: None, action: Some(rotate), cost: 0, score: WORTHWHILE });
        }
    }
}
