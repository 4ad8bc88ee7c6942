//! How good a hex is for one unit to end its turn on.

use std::cmp::Ordering;

use hexgeo::Direction;

use super::aims::{Aims, Duty};
use super::field::{Field, HEX};
use super::intel::Evidence;
use super::orders::orders;
use super::policy::OPENING;
use super::role::{Role, battering_percent};
use super::surroundings::{Surroundings, recovery};
use super::weights::{RoleWeights, Weights};
use crate::bearing::{Spot, turns};
use crate::state::{Cell, Fighter};
use crate::{Behaviour, Class, State};

/// The hexes within which a friend is close by.
const CLOSE: u32 = 3;
/// Points for each hex nearer to its post, for a unit with orders that is within their radius and for
/// one that is not.
const POST: [i32; 2] = [11, 90];

/// One unit among its surroundings.
pub(super) struct Stance<'a> {
    pub(super) state: &'a State,
    pub(super) weights: &'a Weights,
    pub(super) aims: &'a Aims,
    pub(super) field: &'a Field,
    /// The way to a castle that is to be stormed, over the same ground as `field`.
    way_in: Option<&'a Field>,
    pub(super) around: &'a Surroundings,
    pub(super) unit: usize,
    pub(super) own: Fighter,
    pub(super) duty: Option<Duty>,
    pub(super) role: &'a RoleWeights,
    /// Points for each hex nearer to the goal, and the cost from which that is near enough.
    advance: (i32, i32),
    /// On the march: the cost of the way below which it would leave its friends behind.
    front: i32,
    /// The unit that it escorts, and where that is bound.
    escorted: Option<[Spot; 2]>,
    /// The unit whose loss would lose, unless it is this one.
    guarded: Option<Spot>,
    /// Its own castle, and the points for each hex nearer to it.
    home: Option<(Spot, i32)>,
    /// Points against being pinned.
    pinned: i32,
    /// How far it could move and strike in its next turn.
    reach: u32,
    /// The castle that draws it, whatever its goal.
    prize: Option<Spot>,
    /// Points for each hex nearer to that, and against being pinned short of it.
    raid: (i32, i32),
    /// The action points that it should keep for an attack.
    readiness: u32,
}

impl<'a> Stance<'a> {
    pub(super) fn new(
        state: &'a State,
        weights: &'a Weights,
        aims: &'a Aims,
        field: &'a Field,
        way_in: Option<&'a Field>,
        around: &'a Surroundings,
        unit: usize,
    ) -> Self {
        let (own, duty) = (state.fighter(unit), aims.duty(unit));
        let (table, charge) = (state.table(&own.piece), state.rules().charge());
        let readiness = match own.piece.flags.acted || !table.can(Behaviour::Attack) {
            true => 0,
            false if table.can(Behaviour::Charge) && own.piece.will >= charge.will => charge.cost,
            false => table.figures.attack_cost,
        };
        let role = weights.role(table);
        let range = (table.figures.range as i32 - 1) * HEX;
        let errand = weights.objectives.errand;
        let advance = match duty {
            Some(Duty::Travel(_) | Duty::Hold(_)) => (errand, 0),
            Some(Duty::Guard(_)) => (weights.castles.guard, 2 * HEX),
            Some(Duty::Hide) => (errand / 2, HEX),
            Some(Duty::Post(_)) => {
                let is_away = orders(state, unit).is_some_and(|it| !it.covers(state.pos(own.cell)));
                (POST[usize::from(is_away)], 0)
            }
            None => {
                let usual = if around.knows_foes { role.advance } else { role.explore };
                let points = (usual - role.press * aims.deficit / 100).max(1)
                    + weights.objectives.haste * i32::from(aims.must_hurry)
                    + aims.urgency / 4;
                // It gains nothing by outrunning its friends, unless there is no time to wait.
                let waits =
                    aims.urgency == 0 && table.goes_as(state.rules().table(Class::Warrior.into()));
                let lead = role.lead[usize::from(around.threats.is_empty())];
                (points, if waits { range.max(around.rear(field) - lead) } else { range })
            }
        };
        let marches = duty.is_none()
            && aims.urgency == 0
            && state.turn() > OPENING
            && !around.knows_foes
            && Role::of(table) == Role::Line
            && table.goes_as(state.rules().table(Class::Warrior.into()));
        let spot = |cell: Option<Cell>| Some(state.shape().spot(cell.filter(|_| duty.is_none())?));
        let escorted = aims.escorted.and_then(|unit| {
            let Duty::Travel(objective) = aims.duty(unit)? else { return None };
            let from = spot(state.pieces[unit].field())?;
            let hexes = state.objectives()[objective].hexes().iter().map(|&pos| Spot::of(pos));
            Some([from, hexes.min_by_key(|hex| hex.distance(from))?])
        });
        let prize = spot(aims.prize.filter(|_| !aims.can_wait));
        let raid = aims.storm.map_or((0, 0), |storm| {
            let percent = battering_percent(state, &own.piece);
            (storm.raid * percent / 100, storm.held_up * percent / 100)
        });
        let usual = role.raid[usize::from(!around.knows_foes)];
        let usual = if table.can(Behaviour::Siege) { usual } else { 0 };
        let raid =
            (raid.0 + usual + weights.castles.desperation * aims.deficit.max(0) / 100, raid.1);
        Self {
            state,
            weights,
            aims,
            field,
            way_in,
            around,
            unit,
            own,
            duty,
            role,
            advance,
            front: if marches { around.rear(field) - HEX } else { 0 },
            escorted,
            guarded: spot(aims.guarded.and_then(|unit| state.pieces[unit].field())),
            home: spot(aims.home.filter(|_| aims.alarm > 0))
                .map(|home| (home, weights.castles.recall * aims.alarm / 100)),
            pinned: role.pinned
                + role.pinned_weak * state.losses(&own.piece) as i32
                    / table.figures.soldiers as i32,
            reach: table.figures.range
                + table.figures.action_points.saturating_sub(table.figures.attack_cost),
            prize,
            raid,
            readiness,
        }
    }

    /// What the objectives give for ending a move on a cell.
    pub(super) fn mark(&self, cell: Cell) -> i32 {
        let marks = &self.around.marks;
        let best = marks[..marks.partition_point(|mark| mark.0 <= cell)].last();
        best.filter(|mark| mark.0 == cell).map_or(0, |mark| mark.1)
    }

    /// The worth of standing on a hex of the field, apart from facing.
    pub(super) fn place(&self, cell: Cell) -> Place {
        let (state, weights, role, piece) = (self.state, self.weights, self.role, &self.own.piece);
        let (spot, effect) = (state.shape().spot(cell), state.terrain_effect(piece, cell));
        let (mut score, mut fear, mut pinned, mut odds) = (self.mark(cell), 0, false, 0);
        let mut worst = (0, spot);
        let (table, combat) = (state.table(piece), state.rules().combat());
        let (mut targets, mut is_spotted) = (0, false);
        for threat in &self.around.threats {
            let distance = spot.distance(threat.spot);
            odds -= i32::from(distance <= CLOSE);
            targets += i32::from(distance <= self.reach);
            is_spotted |= distance < threat.vision;
            score -= weights.mechanics.cramped * i32::from(distance < table.min_range());
            if distance > threat.reach {
                continue;
            }
            let mut felt = if distance <= 1 && threat.foe.evidence != Evidence::Remembered {
                pinned |= threat.holds && !table.flies();
                score += threat.pin;
                if threat.min_range > 1 { 0 } else { role.fear_adjacent * 16 }
            } else if distance <= threat.range {
                let is_clear = threat.is_indirect
                    || state.has_line(piece.player, threat.foe.fighter.cell, cell);
                let slope = match threat.height.cmp(&effect.height) {
                    Ordering::Greater => combat.downhill_percent as i32,
                    Ordering::Less => combat.uphill_percent as i32,
                    Ordering::Equal => 100,
                };
                role.fear_range * 16 * slope * if is_clear { 100 } else { weights.masked } / 10_000
            } else {
                role.fear_reach * FADING[(threat.reach - distance).min(7) as usize]
            };
            if threat.nearest_friend < distance {
                felt = felt * weights.screened / 100;
            }
            let felt = felt * threat.blow;
            fear += felt / 1600;
            if felt > worst.0 {
                worst = (felt, threat.spot);
            }
        }
        score += role.targets * targets.min(3) - role.spotted * i32::from(is_spotted);
        for castle in &self.around.castles {
            score -= weights.castles.fire
                * i32::from(spot.distance(*castle) <= state.rules().castle().range);
        }
        fear = fear * 70 / (70 + effect.defence as i32);
        if effect.cover_percent > 0 {
            // Each blow has been weighed with the cover of the present hex.
            let left = |cover: u32| (100 - cover as i32).max(10);
            let now = state.terrain_effect(piece, self.own.cell).cover_percent;
            fear = fear * left(effect.cover_percent) / left(now);
        }
        if effect.heals > 0 || effect.morale != 0 {
            score += recovery(state, weights, self.unit, effect.heals, effect.morale);
        }
        if let Some(heals) = table.heals() {
            let gaps = self
                .around
                .patients
                .iter()
                .map(|it| it.spot.distance(spot).saturating_sub(heals.range));
            score -= weights.mechanics.bedside * gaps.min().unwrap_or(0) as i32;
        }

        let (points, enough) = self.advance;
        let cost = self.field.cost(spot.pos());
        score -= points * ((cost - enough).max(0) + 2 * (self.front - cost).max(0)) / HEX;
        if let Some(distance) = self.prize.map(|prize| spot.distance(prize) as i32) {
            let way = self.way_in.map_or(HEX * distance, |field| field.cost(spot.pos()));
            score -= self.raid.0 * way / HEX + self.raid.1 * i32::from(pinned && distance > 1);
        }
        if let Some((home, points)) = self.home {
            score -= points * spot.distance(home) as i32;
        }
        if let Some(distance) = self.aims.straying(state, cell).filter(|_| self.duty.is_none()) {
            score -= weights.objectives.leash * distance.saturating_sub(CLOSE) as i32;
        }
        if let Some(guarded) = self.guarded {
            score -=
                weights.objectives.bodyguard * spot.distance(guarded).saturating_sub(CLOSE) as i32;
        }
        if let Some([from, to]) = self.escorted {
            let lead = spot.distance(from);
            let is_ahead = lead <= 2 && lead + spot.distance(to) == from.distance(to);
            score -= weights.objectives.leash * lead.saturating_sub(CLOSE) as i32;
            score -= weights.objectives.in_the_way * i32::from(is_ahead && fear == 0);
        }
        score += role.lookout * effect.vision;
        let (mut nearest, mut nearest_line) = (u32::MAX, u32::MAX);
        for friend in &self.around.friends {
            let (distance, is_line) = (friend.spot.distance(spot), friend.role == Role::Line);
            odds += i32::from(distance <= CLOSE);
            nearest = nearest.min(distance);
            nearest_line = nearest_line.min(if is_line { distance } else { u32::MAX });
        }
        if let Some(distance) = self.around.middle.map(|middle| spot.distance(middle) as i32) {
            score -= match self.duty {
                None => role.cohesion * distance.min(6),
                Some(Duty::Hide) if self.aims.home.is_none() => {
                    weights.objectives.huddle * distance
                }
                _ => 0,
            };
        }
        if nearest_line < u32::MAX {
            score -= role.straggle * (nearest_line.clamp(2, 6) as i32 - 2);
            if self.around.threats.is_empty() && self.duty.is_none() {
                score -= role.trail * nearest_line.saturating_sub(CLOSE) as i32;
            }
        }
        if self.aims.escorted == Some(self.unit) && nearest < u32::MAX {
            score -= weights.objectives.keep_up * nearest.saturating_sub(2) as i32;
        }
        if fear > 0 {
            let force = effect.combat_percent as i32 / if effect.disrupts { 2 } else { 1 };
            score += role.cover * effect.defence as i32 / 10 + role.ground * (force - 100) / 100;
            let beside_itself =
                piece.field().is_some_and(|own| state.shape().distance(own, cell) == 1);
            let friends = i32::from(state.tiles[cell].control[piece.player.index()])
                - i32::from(beside_itself);
            score += role.shoulder * friends;
        }
        score += role.company * odds.clamp(-4, 4) / 2;
        if pinned {
            score += role.odds * odds.clamp(-4, 4) - self.pinned;
            // It could not go on its way.
            score -= 10
                * weights.objectives.errand
                * i32::from(matches!(self.duty, Some(Duty::Travel(_) | Duty::Hide)));
        }
        if !state.tiles[cell].is_visible_to(piece.player) {
            score -= role.unseen;
        }
        Place { score: score - fear, fear, pinned, spot, danger: worst.1 }
    }

    /// The cost of facing this way, with action points left to turn by.
    pub(super) fn exposure(&self, place: &Place, facing: Direction, spare: u32) -> i32 {
        if place.fear == 0 || place.danger == place.spot {
            return 0;
        }
        let away = turns(facing, place.spot.bearing(place.danger).nearest(facing));
        let away = away.saturating_sub(1 + spare / self.state.rules().costs().rotate);
        place.fear * self.weights.turned_away * away as i32 / 100
    }

    /// The cost of having too few action points left to attack whatever comes into sight.
    pub(super) fn unreadiness(&self, left: u32) -> i32 {
        self.role.readiness * self.readiness.saturating_sub(left) as i32
    }

    /// The blows that the unit's back invites where it stands, were it to face this way.
    pub(super) fn openness(&self, own: &Fighter, facing: Direction) -> i32 {
        let here = self.state.shape().spot(own.cell);
        let each = self.around.threats.iter().map(|threat| {
            let away = turns(facing, here.bearing(threat.spot).nearest(facing)) as usize;
            let distance = here.distance(threat.spot).max(1);
            let nearness = if distance <= threat.reach { 4 } else { 1 };
            threat.blow * [0, 1, 6, 10][away] * nearness / (1 + distance as i32)
        });
        each.sum::<i32>() / 40
    }
}

/// Sixteenths of the fear of an enemy, by the hexes that it has to spare in reaching the unit.
const FADING: [i32; 8] = [5, 8, 10, 12, 13, 14, 15, 16];

/// One hex, as [`Stance::place`] weighs it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub(super) score: i32,
    pub(super) fear: i32,
    pub(super) pinned: bool,
    pub(super) spot: Spot,
    /// Where the worst of the fear comes from.
    danger: Spot,
}
