//! The friends, enemies and castles that bear on one unit.

use super::aims::{Aims, Duty};
use super::field::{Field, HEX};
use super::intel::{Evidence, Foe};
use super::role::{Role, battering_percent, stake};
use super::weights::Weights;
use crate::bearing::Spot;
use crate::state::{Cell, Fighter, Piece};
use crate::{Behaviour, BlowKind, Class, Pos, State};

/// Caution starts to fade in this round, so that two careful armies do come to blows.
const PATIENCE: i32 = 12;
/// An enemy further off than this beyond a unit's move has no bearing on it.
const HORIZON: u32 = 8;
/// The most friends that a unit minds, the nearest.
const MOST_FRIENDS: usize = 12;

/// A friend that the unit could heal.
#[derive(Clone, Copy, Debug)]
pub(super) struct Patient {
    pub(super) unit: usize,
    pub(super) spot: Spot,
    /// The points that a heal would give back.
    pub(super) gain: i32,
}

/// What a unit's worth would gain by this many soldiers, up to its full strength, and this morale.
pub(super) fn recovery(
    state: &State,
    weights: &Weights,
    unit: usize,
    soldiers: u32,
    morale: i32,
) -> i32 {
    let piece = &state.pieces[unit];
    let worth = weights.worth_by(state, piece, stake(state, unit));
    let soldiers = piece.soldiers + soldiers.min(state.losses(piece));
    let after = worth(soldiers, piece.morale.saturating_add_signed(morale).min(100));
    (after - worth(piece.soldiers, piece.morale)) * weights.mechanics.heal / 100
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Friend {
    pub(super) spot: Spot,
    pub(super) role: Role,
    /// How far off it could yet strike in this turn, and in the next.
    pub(super) reach: [u32; 2],
    is_pinned: bool,
    /// The action points that it would yet march by, if it goes with the army.
    march: Option<u32>,
}

/// One enemy as a danger to one unit.
#[derive(Clone, Copy, Debug)]
pub(super) struct Threat {
    pub(super) foe: Foe,
    pub(super) spot: Spot,
    /// What its blow on the unit's front would cost.
    pub(super) blow: i32,
    pub(super) range: u32,
    pub(super) min_range: u32,
    pub(super) is_indirect: bool,
    pub(super) vision: u32,
    pub(super) height: u32,
    /// How far it can move and still strike.
    pub(super) reach: u32,
    /// Points for standing beside it.
    pub(super) pin: i32,
    /// Whether it has a zone of control.
    pub(super) holds: bool,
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
    pub(super) friends: Vec<Friend>,
    /// The middle of those.
    pub(super) middle: Option<Spot>,
    pub(super) marks: Vec<(Cell, i32)>,
    /// Enemy castles that could shoot at it.
    pub(super) castles: Vec<Spot>,
    pub(super) knows_foes: bool,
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
        aims.marks(state, weights, unit, &mut self.marks);
        self.find_friends(state, weights, aims, unit, is_near);
        let castles = state.castles.iter().filter(|it| {
            it.standing
                && it.player != piece.player
                && state.tiles[it.cell].is_explored_by(piece.player)
        });
        self.castles.clear();
        self.castles.extend(castles.map(|castle| shape.spot(castle.cell)).filter(is_near));

        self.is_guarded = aims.duty(unit) == Some(Duty::Hide)
            && state.army(piece.player).any(|(index, it)| {
                index != unit && !it.routed && Role::of(state.table(it)) != Role::Support
            });
        let caution = self.caution(state, weights, aims, unit);
        self.threats.clear();
        for &foe in foes.iter().filter(|foe| is_near(&shape.spot(foe.fighter.cell))) {
            let mut threat = self.threat(state, weights, aims, foe, unit);
            threat.blow = (threat.blow * caution / 100).min(20_000);
            self.threats.push(threat);
        }
    }

    fn find_friends(
        &mut self,
        state: &State,
        weights: &Weights,
        aims: &Aims,
        unit: usize,
        is_near: impl Fn(&Spot) -> bool,
    ) {
        let (Fighter { piece, cell }, shape) = (state.fighter(unit), state.shape());
        let (heals, walker) =
            (state.table(&piece).heals(), state.rules().table(Class::Warrior.into()));
        self.patients.clear();
        self.friends.clear();
        for (index, friend) in state.army(piece.player).filter(|(index, _)| *index != unit) {
            let Some(cell) = friend.field().filter(|&it| is_near(&shape.spot(it))) else {
                continue;
            };
            let (spot, table) = (shape.spot(cell), state.table(friend));
            if let Some(heals) = heals.filter(|_| state.losses(friend) > 0) {
                let gain = recovery(state, weights, index, heals.soldiers, 0);
                self.patients.push(Patient { unit: index, spot, gain });
            }
            if friend.routed {
                continue;
            }
            let (role, figures) = (Role::of(table), &table.figures);
            let is_pinned = state.is_held(friend, cell);
            let reach = |points: u32| {
                let stride =
                    points.checked_sub(figures.attack_cost).filter(|_| role != Role::Support);
                stride.map_or(0, |stride| figures.range + if is_pinned { 0 } else { stride })
            };
            let marches = !is_pinned
                && role != Role::Support
                && aims.duty(index).is_none()
                && table.can(Behaviour::Move)
                && table.goes_as(walker);
            let now = if friend.flags.acted { 0 } else { reach(friend.action_points) };
            let march = marches.then_some(friend.action_points);
            let reach = [now, reach(figures.action_points)];
            self.friends.push(Friend { spot, role, reach, is_pinned, march });
        }
        if self.friends.len() > MOST_FRIENDS {
            let nearness = |it: &Friend| (it.spot.distance(shape.spot(cell)), it.spot.pos());
            self.friends.select_nth_unstable_by_key(MOST_FRIENDS, nearness);
            self.friends.truncate(MOST_FRIENDS);
        }
        let hexes = self.friends.iter().map(|it| it.spot.pos());
        let (x, y) = hexes.fold((0, 0), |(x, y), pos| (x + pos.x, y + pos.y));
        let count = self.friends.len() as i32;
        let mean = |sum: i32| (sum + count / 2) / count;
        self.middle = (count > 0).then(|| Spot::of(Pos::new(mean(x), mean(y))));
    }

    /// The cost of the way that the rearmost friend will still have to go after this turn.
    pub(super) fn rear(&self, field: &Field) -> i32 {
        let marching = self.friends.iter().filter(|it| field.contains(it.spot.pos()));
        let costs =
            marching.filter_map(|it| Some(field.cost(it.spot.pos()) - HEX * it.march? as i32));
        costs.max().unwrap_or(0)
    }

    /// Percent at which the unit minds danger.
    fn caution(&self, state: &State, weights: &Weights, aims: &Aims, unit: usize) -> i32 {
        if self.is_guarded {
            return weights.objectives.guarded_caution;
        }
        let must_hurry = aims.must_hurry && stake(state, unit) == 0;
        let percents = [
            (100 - 4 * (state.turn().min(100) as i32 - PATIENCE)).clamp(20, 100),
            if must_hurry { weights.objectives.hasty_caution } else { 100 },
            aims.storm.map_or(100, |storm| storm.caution),
            100 + weights.boldness * aims.deficit / 100,
        ];
        percents.into_iter().fold(100, |product, percent| product * percent / 100)
    }

    fn threat(
        &self,
        state: &State,
        weights: &Weights,
        aims: &Aims,
        foe: Foe,
        unit: usize,
    ) -> Threat {
        let (mut own, Fighter { piece: enemy, cell }) = (state.fighter(unit), foe.fighter);
        let (spot, theirs) = (state.shape().spot(cell), state.table(&enemy));
        let role = weights.role(state.table(&own.piece));
        let charges = theirs.can(Behaviour::Charge) && enemy.will >= state.rules().charge().will;
        let mut blow = 0;
        if (charges || theirs.can(Behaviour::Attack)) && !enemy.routed {
            let kind = if charges { BlowKind::Charge } else { BlowKind::Melee };
            own.piece.facing = state.shape().spot(own.cell).bearing(spot).first;
            let wound = state.wound(kind, &foe.fighter, &own, drop);
            blow = weights.loss(state, &own.piece, stake(state, unit), &wound);
        }
        let by_role =
            |percents: &[i32; 4]| 100 + percents.get(Role::of(theirs) as usize).unwrap_or(&0);
        let is_remembered = foe.evidence == Evidence::Remembered;
        // The wound is on the present hex, whose defence is counted hex by hex.
        let exposed = 70 + state.terrain_effect(&own.piece, own.cell).defence as i32;
        let blow = blow * by_role(&role.fear_bonus) / 100 * exposed / 70;

        let (mut nearest_friend, mut gang, mut shooters, mut endangers) = (u32::MAX, 0, 0, false);
        for friend in &self.friends {
            let distance = friend.spot.distance(spot);
            let shoots = matches!(friend.role, Role::Shooter | Role::Skirmisher);
            nearest_friend = nearest_friend.min(distance);
            gang += i32::from(distance <= friend.reach[0]);
            shooters += i32::from(shoots && distance <= friend.reach[1]);
            endangers |= shoots && !friend.is_pinned && distance < theirs.figures.action_points;
        }
        let is_held = (nearest_friend == 1 && !theirs.flies()) || !theirs.can(Behaviour::Move);
        let pin = match Role::of(theirs) {
            _ if stake(state, foe.unit) > 0 => weights.objectives.pin_prey,
            Role::Line => role.pin_line + weights.pin_protect * i32::from(endangers),
            Role::Rider => role.pin_rider + weights.pin_protect * i32::from(endangers) / 2,
            _ => role.pin,
        };
        let pin = pin + weights.pin_support * shooters.min(3);
        let strength = (100 * enemy.soldiers / theirs.figures.soldiers) as i32;
        let pin = pin - pin * weights.pin_strength * (100 - strength) / 10_000
            + aims.home.map_or(0, |home| raider_pin(state, weights, &enemy, cell, home));
        // A defender lets the enemy come to it.
        let is_distant = aims.straying(state, cell).is_some_and(|distance| distance > 2);
        let pin = if is_distant && stake(state, foe.unit) == 0 { 0 } else { pin };
        let stride = theirs.figures.action_points.saturating_sub(theirs.figures.attack_cost);
        Threat {
            appeal: by_role(&role.target_bonus) + weights.gang * gang.min(3),
            foe,
            spot,
            blow: if is_remembered { blow * weights.remembered / 100 } else { blow },
            range: theirs.figures.range,
            min_range: theirs.min_range(),
            is_indirect: theirs.is_indirect(),
            vision: state.eye(&enemy, cell).vision,
            height: state.terrain_effect(&enemy, cell).height,
            reach: theirs.figures.range + if is_held { 0 } else { stride },
            pin: if is_held || theirs.flies() { role.pile_on } else { pin },
            holds: !is_remembered && !enemy.routed,
            nearest_friend,
            menaces: aims.is_menaced_from(state, cell),
        }
    }
}

/// Points for pinning an enemy on `cell` short of the castle on `home`.
fn raider_pin(state: &State, weights: &Weights, enemy: &Piece, cell: Cell, home: Cell) -> i32 {
    let (figures, way) = (&state.table(enemy).figures, state.shape().distance(cell, home));
    let turns = (way + figures.attack_cost).saturating_sub(2) / figures.action_points;
    let points = weights.castles.pin_raider.get(turns as usize).filter(|_| way > 1);
    points.map_or(0, |points| points * battering_percent(state, enemy) / 100)
}
