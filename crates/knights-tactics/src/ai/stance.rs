//! How good a hex is for one unit to end its turn on.

use hexgeo::Direction;

use super::aims::{Aims, Duty};
use super::field::{Field, HEX};
use super::intel::{Evidence, Foe};
use super::orders::orders;
use super::weights::{Role, Temper, Weights, battering, stake};
use crate::bearing::{Spot, turns};
use crate::state::{Cell, Fighter};
use crate::{Behaviour, BlowKind, Pos, State};

/// Caution starts to fade in this round, so that two careful armies do come to blows.
const PATIENCE: i32 = 12;
/// An enemy further off than this beyond a unit's move has no bearing on it.
const HORIZON: u32 = 8;
/// The most friends that a unit minds, the nearest.
const MOST_FRIENDS: usize = 12;
/// Points for each hex that brings a unit nearer to an objective of its own.
const ERRAND: i32 = 45;
/// Points against each hex beyond [`ESCORT`] between an escort and its charge.
const LEASH: i32 = 32;
const ESCORT: u32 = 3;
/// Points against standing just ahead of that charge, with no danger near.
const IN_THE_WAY: i32 = 60;

/// Points against each hex by which a healer is out of range of the nearest friend that needs it.
const BEDSIDE: i32 = 20;
/// Percent of the usual fear that a unit feels while others can fight for it.
const GUARDED: i32 = 200;
/// Points against each enemy that is too near for a unit's least range.
const CRAMPED: i32 = 60;

/// A friend that the unit could heal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Patient {
    pub(super) unit: usize,
    pub(super) spot: Spot,
    /// The points that a heal would give back.
    pub(super) gain: i32,
}

/// What a unit's worth would gain by this many soldiers, up to its full strength.
fn recovery(state: &State, weights: &Weights, unit: usize, soldiers: u32) -> i32 {
    let (piece, stake) = (&state.pieces[unit], stake(state, unit));
    let worth = |soldiers| weights.worth(state, piece, stake, soldiers, piece.morale);
    worth(piece.soldiers + soldiers.min(state.losses(piece))) - worth(piece.soldiers)
}

/// One enemy as a danger to one unit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Threat {
    pub(super) foe: Foe,
    pub(super) spot: Spot,
    /// What its blow on the unit's front would cost.
    blow: i32,
    range: u32,
    min_range: u32,
    is_indirect: bool,
    /// How far it can move and still strike.
    reach: u32,
    /// Points for holding it in place.
    pin: i32,
    /// Whether it has a zone of control.
    holds: bool,
    /// Its distance from the nearest of the unit's friends.
    pub(super) nearest_friend: u32,
    /// Whether it is near something that must be kept from it.
    pub(super) menaces: bool,
    /// Percent at which a blow on it counts.
    pub(super) appeal: i32,
}

/// What lies around one unit. The lists are kept to be used again.
#[derive(Clone, Debug, Default)]
pub(super) struct Surroundings {
    pub(super) threats: Vec<Threat>,
    pub(super) patients: Vec<Patient>,
    /// Each with whether it is of the line, and how far off it could yet strike in this turn.
    friends: Vec<(Spot, bool, u32)>,
    /// The middle of those.
    middle: Option<Spot>,
    marks: Vec<(Cell, i32)>,
    /// Enemy castles that could shoot at it.
    castles: Vec<Spot>,
    knows_foes: bool,
    /// Its loss would lose the battle, and it has friends to do the fighting.
    pub(super) is_guarded: bool,
}

impl Surroundings {
    pub(super) fn take_in(
        &mut self,
        state: &State,
        weights: &Weights,
        aims: &Aims,
        foes: &[Foe],
        unit: usize,
    ) {
        let (own, shape) = (state.fighter(unit), state.shape());
        let (piece, here) = (own.piece, shape.spot(own.cell));
        let is_near = |spot: &Spot| spot.distance(here) <= piece.action_points + HORIZON;
        self.knows_foes = !foes.is_empty();
        aims.marks(state, unit, &mut self.marks);
        self.patients.clear();
        if let Some(heals) = state.table(&piece).heals() {
            let wounded = state
                .army(piece.player)
                .filter(|(index, it)| *index != unit && state.losses(it) > 0);
            self.patients.extend(wounded.filter_map(|(unit, friend)| {
                let spot = Some(shape.spot(friend.field()?)).filter(is_near)?;
                Some(Patient { unit, spot, gain: recovery(state, weights, unit, heals.soldiers) })
            }));
        }
        self.friends.clear();
        for (_, friend) in
            state.army(piece.player).filter(|(index, it)| *index != unit && !it.routed)
        {
            let Some(cell) = friend.field().filter(|&it| is_near(&shape.spot(it))) else {
                continue;
            };
            let table = state.table(friend);
            let stride = friend.action_points.checked_sub(table.figures.attack_cost);
            let reach = stride.filter(|_| !friend.flags.acted).map_or(0, |stride| {
                table.figures.range + if state.is_held(friend, cell) { 0 } else { stride }
            });
            self.friends.push((shape.spot(cell), Role::of(table) == Role::Line, reach));
        }
        if self.friends.len() > MOST_FRIENDS {
            self.friends
                .select_nth_unstable_by_key(MOST_FRIENDS, |it| (it.0.distance(here), it.0.pos()));
            self.friends.truncate(MOST_FRIENDS);
        }
        let (x, y) =
            self.friends.iter().fold((0, 0), |(x, y), it| (x + it.0.pos().x, y + it.0.pos().y));
        let count = self.friends.len() as i32;
        let mean = |sum: i32| (sum + count / 2) / count;
        self.middle = (count > 0).then(|| Spot::of(Pos::new(mean(x), mean(y))));
        let castles = state.castles.iter().filter(|it| {
            it.standing
                && it.player != piece.player
                && state.tiles[it.cell].is_explored_by(piece.player)
        });
        self.castles.clear();
        self.castles.extend(castles.map(|castle| shape.spot(castle.cell)).filter(is_near));

        let (temper, stake) = (weights.temper(state.table(&piece)), stake(state, unit));
        let caution = (100 - 4 * (state.turn().min(100) as i32 - PATIENCE)).clamp(20, 100);
        let caution = if aims.must_hurry && stake == 0 { caution / 2 } else { caution };
        let caution = caution * aims.storm.map_or(100, |storm| storm.caution) / 100;
        self.is_guarded = aims.duty(unit) == Some(Duty::Hide)
            && state.army(piece.player).any(|(index, it)| {
                index != unit && !it.routed && Role::of(state.table(it)) != Role::Baggage
            });
        let caution = if self.is_guarded { GUARDED } else { caution };
        // The wound is on the present hex, whose cover is counted hex by hex.
        let exposed = 70 + state.terrain_effect(&piece, own.cell).defence as i32;
        self.threats.clear();
        for &foe in foes {
            let (spot, enemy) = (shape.spot(foe.fighter.cell), &foe.fighter.piece);
            if !is_near(&spot) {
                continue;
            }
            let theirs = state.table(enemy);
            let charges =
                theirs.can(Behaviour::Charge) && enemy.will >= state.rules().charge().will;
            let kind = if charges { BlowKind::Charge } else { BlowKind::Melee };
            let mut braced = own;
            braced.piece.facing = here.bearing(spot).first;
            let blow = match (charges || theirs.can(Behaviour::Attack)) && !enemy.routed {
                true => weights.loss(
                    state,
                    &piece,
                    stake,
                    &state.wound(kind, &foe.fighter, &braced, drop),
                ),
                false => 0,
            };
            let certainty =
                if foe.evidence == Evidence::Remembered { weights.remembered } else { 100 };
            let nearest_friend =
                self.friends.iter().map(|f| f.0.distance(spot)).min().unwrap_or(u32::MAX);
            let is_held = (nearest_friend == 1 && !theirs.flies()) || !theirs.can(Behaviour::Move);
            let stride = theirs.figures.action_points.saturating_sub(theirs.figures.attack_cost);
            let pin = match Role::of(theirs) {
                _ if super::weights::stake(state, foe.unit) > 0 => weights.pin_prey,
                Role::Line => temper.pin_line,
                Role::Rider => temper.pin_rider,
                _ => temper.pin,
            };
            let strength = (100 * enemy.soldiers / theirs.figures.soldiers) as i32;
            let pin = pin - pin * weights.pin_strength * (100 - strength) / 10_000;
            let by_role =
                |percents: &[i32; 4]| 100 + percents.get(Role::of(theirs) as usize).unwrap_or(&0);
            let gang = self.friends.iter().filter(|it| it.0.distance(spot) <= it.2).take(3).count();
            let blow = blow * by_role(&temper.dread) / 100;
            self.threats.push(Threat {
                appeal: by_role(&temper.appetite) + weights.gang * gang as i32,
                foe,
                spot,
                blow: (blow * exposed / 70 * certainty / 100 * caution / 100).min(20_000),
                range: theirs.figures.range,
                min_range: theirs.min_range(),
                is_indirect: theirs.is_indirect(),
                reach: theirs.figures.range + if is_held { 0 } else { stride },
                pin: if is_held || theirs.flies() { 0 } else { pin },
                holds: foe.evidence != Evidence::Remembered && !enemy.routed,
                nearest_friend,
                menaces: aims.is_menaced_from(state, foe.fighter.cell),
            });
        }
    }
}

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
    pub(super) temper: &'a Temper,
    /// Points for each hex nearer to the goal, and the cost from which that is near enough.
    advance: (i32, i32),
    /// The unit that it escorts, and where that is bound.
    charge: Option<[Spot; 2]>,
    /// The castle that draws it, whatever its goal.
    prize: Option<Spot>,
    /// Points for each hex nearer to that, and against being pinned short of it.
    raid: (i32, i32),
    /// The action points that it should keep for an attack.
    reserve: u32,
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
        let reserve = match own.piece.flags.acted || !table.can(Behaviour::Attack) {
            true => 0,
            false if table.can(Behaviour::Charge) && own.piece.will >= charge.will => charge.cost,
            false => table.figures.attack_cost,
        };
        let temper = weights.temper(table);
        let range = (table.figures.range as i32 - 1) * HEX;
        let advance = match duty {
            Some(Duty::Travel(_) | Duty::Hold(_)) => (ERRAND, 0),
            Some(Duty::Guard(_)) => (ERRAND / 4, 2 * HEX),
            Some(Duty::Hide) => (ERRAND / 2, HEX),
            Some(Duty::Post(_)) => match orders(state, unit) {
                Some(orders) if orders.covers(state.pos(own.cell)) => (ERRAND / 4, 0),
                _ => (2 * ERRAND, 0),
            },
            None if around.knows_foes => {
                (temper.advance + weights.haste * i32::from(aims.must_hurry), range)
            }
            None => (temper.explore + weights.haste * i32::from(aims.must_hurry), range),
        };
        let advance = (advance.0 + if duty.is_none() { aims.urgency / 4 } else { 0 }, advance.1);
        let spot = |cell: Option<Cell>| Some(state.shape().spot(cell.filter(|_| duty.is_none())?));
        let charge = aims.escorted.and_then(|unit| {
            let Duty::Travel(objective) = aims.duty(unit)? else { return None };
            let from = spot(state.pieces[unit].field())?;
            let hexes = state.objectives()[objective].hexes().iter().map(|&pos| Spot::of(pos));
            Some([from, hexes.min_by_key(|hex| hex.distance(from))?])
        });
        let prize = spot(aims.prize.filter(|_| !aims.can_wait));
        let raid = aims.storm.map_or((0, 0), |storm| {
            let percent = (800 * battering(state, &own.piece)
                / state.rules().castle().health as i32)
                .min(200);
            (storm.raid * percent / 100, storm.held_up * percent / 100)
        });
        let usual = temper.raid[usize::from(!around.knows_foes)];
        let usual = if table.can(Behaviour::Siege) { usual } else { 0 };
        let raid = (raid.0 + usual + weights.desperation * aims.deficit.max(0) / 100, raid.1);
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
            temper,
            advance,
            charge,
            prize,
            raid,
            reserve,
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
        let (state, weights, temper, piece) =
            (self.state, self.weights, self.temper, &self.own.piece);
        let (spot, effect) = (state.shape().spot(cell), state.terrain_effect(piece, cell));
        let (mut score, mut fear, mut pinned, mut odds) = (self.mark(cell), 0, false, 0);
        let mut worst = (0, spot);
        let table = state.table(piece);
        for threat in &self.around.threats {
            let distance = spot.distance(threat.spot);
            odds -= i32::from(distance <= 3);
            score -= CRAMPED * i32::from(distance < table.min_range());
            if distance > threat.reach {
                continue;
            }
            let mut felt = if distance <= 1 && threat.foe.evidence != Evidence::Remembered {
                pinned |= threat.holds && !table.flies();
                score += threat.pin;
                if threat.min_range > 1 { 0 } else { temper.fear_adjacent * 16 }
            } else if distance <= threat.range {
                let is_clear = threat.is_indirect
                    || state.has_line(piece.player, threat.foe.fighter.cell, cell);
                temper.fear_range * 16 * if is_clear { 100 } else { weights.masked } / 100
            } else {
                temper.fear_reach * FADING[(threat.reach - distance).min(7) as usize]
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
        for castle in &self.around.castles {
            score -= weights.castle_fire
                * i32::from(spot.distance(*castle) <= state.rules().castle().range);
        }
        fear = fear * 70 / (70 + effect.defence as i32);
        if effect.cover_percent > 0 {
            // Each blow has been weighed with the cover of the present hex.
            let left = |cover: u32| (100 - cover as i32).max(10);
            let now = state.terrain_effect(piece, self.own.cell).cover_percent;
            fear = fear * left(effect.cover_percent) / left(now);
        }
        if effect.heals > 0 {
            score += recovery(state, weights, self.unit, effect.heals);
        }
        if let Some(heals) = table.heals() {
            let gaps = self
                .around
                .patients
                .iter()
                .map(|it| it.spot.distance(spot).saturating_sub(heals.range));
            score -= BEDSIDE * gaps.min().unwrap_or(0) as i32;
        }

        let (points, enough) = self.advance;
        score -= points * (self.field.cost(spot.pos()) - enough).max(0) / HEX;
        if let Some(distance) = self.prize.map(|prize| spot.distance(prize) as i32) {
            let way = self.way_in.map_or(HEX * distance, |field| field.cost(spot.pos()));
            score -= self.raid.0 * way / HEX + self.raid.1 * i32::from(pinned && distance > 1);
        }
        if let Some([from, to]) = self.charge {
            let lead = spot.distance(from);
            let is_ahead = lead <= 2 && lead + spot.distance(to) == from.distance(to);
            score -= LEASH * lead.saturating_sub(ESCORT) as i32;
            score -= IN_THE_WAY * i32::from(is_ahead && fear == 0);
        }
        score += temper.lookout * effect.vision;
        let (mut nearest, mut nearest_line) = (u32::MAX, u32::MAX);
        for &(friend, is_line, _) in &self.around.friends {
            let distance = friend.distance(spot);
            odds += i32::from(distance <= 3);
            nearest = nearest.min(distance);
            nearest_line = nearest_line.min(if is_line { distance } else { u32::MAX });
        }
        if let Some(middle) = self.around.middle.filter(|_| self.duty.is_none()) {
            score -= temper.cohesion * spot.distance(middle).min(6) as i32;
        }
        if nearest_line < u32::MAX {
            score -= temper.straggle * (nearest_line.clamp(2, 6) as i32 - 2);
        }
        if self.aims.escorted == Some(self.unit) && nearest < u32::MAX {
            score -= 2 * ERRAND * nearest.saturating_sub(2) as i32 / 3;
        }
        if fear > 0 {
            let force = effect.combat_percent as i32 / if effect.disrupts { 2 } else { 1 };
            score +=
                temper.cover * effect.defence as i32 / 10 + temper.ground * (force - 100) / 100;
            let beside_itself =
                piece.field().is_some_and(|own| state.shape().distance(own, cell) == 1);
            let friends = i32::from(state.tiles[cell].control[piece.player.index()])
                - i32::from(beside_itself);
            score += temper.shoulder * friends;
        }
        score += temper.company * odds.clamp(-4, 4) / 2;
        if pinned {
            score += temper.odds * odds.clamp(-4, 4) - temper.pinned;
            // It could not go on its way.
            score -=
                10 * ERRAND * i32::from(matches!(self.duty, Some(Duty::Travel(_) | Duty::Hide)));
        }
        if !state.tiles[cell].is_visible_to(piece.player) {
            score -= temper.unseen;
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
        self.temper.reserve * self.reserve.saturating_sub(left) as i32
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
