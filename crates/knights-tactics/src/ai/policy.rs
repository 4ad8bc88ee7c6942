//! A second opinion on a unit's best plans.
//!
//! The weights score each thing about a plan apart from the others. The policy network sees them
//! together, and adds what the plan turned out to be worth beyond its score when such plans were played on.

use super::field::{Field, HEX};
use super::intel::Evidence;
use super::network::{Network, flag, nearness, share};
use super::plan::Plan;
use super::role::{Role, battering_percent};
use super::stance::Stance;
use super::surroundings::Threat;
use crate::bearing::{Spot, turns};
use crate::state::Cell;
use crate::{Class, Command, Player};

/// The plans of a unit that are compared.
pub(super) const CANDIDATES: usize = 8;
pub(super) const INPUTS: usize = 70;
/// The points for an output of 1.
pub(super) const POINTS: f32 = 250.0;
/// Points against a plan for being like one that is listed already, and on the same hex.
const SAMENESS: i32 = 40;
/// The network cannot favour a plan that scores this much less than the best, so the weights alone
/// decide when much is at stake.
const MARGIN: i32 = 150;
/// It has a say in so many rounds, and in the opening ones even with no enemy near. It looks too short a
/// way ahead to see the harm of waiting for ever.
const ROUNDS: u32 = 12;
pub(super) const OPENING: u32 = 2;

/// One of a unit's best plans.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) plan: Plan,
    /// Its score less that of the best, as the network corrects it.
    pub(super) value: i32,
    /// What the network saw, if it had a say.
    #[cfg_attr(not(feature = "tune"), expect(dead_code, reason = "only the tuner learns from it"))]
    pub(super) inputs: Option<[f32; INPUTS]>,
}

/// The best of a unit's plans, doing nothing among them, spread over different targets and hexes. The
/// first has the highest score. `danger` is for its own use.
pub(super) fn shortlist(
    stance: &Stance<'_>,
    plans: &[Plan],
    policy: &Network,
    danger: &mut Field,
) -> Vec<Candidate> {
    let state = stance.state;
    let spot = |plan: &Plan| state.shape().spot(destination(stance, plan));
    let is_wanted = |plan: &&Plan| !matches!(plan.action, Some(Command::Rotate { .. }));
    let plans = plans.iter().filter(is_wanted).rev().chain([&Plan::IDLE]);
    let mut ranked = Vec::from_iter(plans.map(|plan| (plan.score, spot(plan), plan)));
    // It is told nothing of objectives, and has seen few fights of one or two units.
    let has_say = stance.duty.is_none()
        && state.objectives().is_empty()
        && stance.around.friends.len() >= 2
        && stance.aims.urgency == 0
        && state.turn() <= if stance.around.threats.is_empty() { OPENING } else { ROUNDS };
    let has_say = has_say && ranked.len() > 1;
    if has_say {
        let threats =
            stance.around.threats.iter().filter(|it| it.range == 1 && it.reach > 1 && it.blow > 0);
        let points = |it: &Threat| state.table(&it.foe.fighter.piece).figures.action_points;
        danger.lay(state, state.rules().table(Class::Warrior.into()), state.pos(stance.own.cell));
        danger.lead_from(state, stance.unit, threats.map(|it| (it.foe.fighter.cell, points(it))));
    }
    let mut candidates: Vec<Candidate> = Vec::with_capacity(CANDIDATES);
    while candidates.len() < CANDIDATES {
        let Some(next) = (0..ranked.len()).max_by_key(|&index| ranked[index].0) else { break };
        let (_, at, &plan) = ranked.remove(next);
        for (rank, other, _) in ranked.iter_mut().filter(|it| it.2.action == plan.action) {
            *rank -= SAMENESS / (1 + other.distance(at) as i32);
        }
        let lag = candidates.first().map_or(0, |best| best.plan.score - plan.score);
        let inputs = has_say.then(|| describe(stance, danger, plan, lag));
        let correction = inputs.map_or(0.0, |inputs| POINTS * policy.evaluate(&inputs));
        candidates.push(Candidate { plan, value: correction as i32 - lag, inputs });
    }
    candidates
}

/// The plan to follow, of a [`shortlist`].
pub(super) fn pick(candidates: &[Candidate]) -> Plan {
    let near = candidates.iter().filter(|it| it.plan.score >= candidates[0].plan.score - MARGIN);
    near.min_by_key(|it| -it.value).map_or(Plan::IDLE, |it| it.plan)
}

fn destination(stance: &Stance<'_>, plan: &Plan) -> Cell {
    match plan.step {
        Some(Command::Move { to, .. } | Command::ExitGarrison { to, .. }) => {
            stance.state.shape().cell(to)
        }
        _ => stance.own.cell,
    }
}

/// Describes a plan whose score is `lag` short of the best. `danger` leads from the enemies that fight
/// in melee and are free to move.
fn describe(stance: &Stance<'_>, danger: &Field, plan: Plan, lag: i32) -> [f32; INPUTS] {
    let Stance { state, aims, around, own, .. } = *stance;
    let (cell, piece, shape) = (destination(stance, &plan), &own.piece, state.shape());
    let (table, place, effect) =
        (state.table(piece), stance.place(cell), state.terrain_effect(piece, cell));
    let (spot, figures, role) = (place.spot, &table.figures, Role::of(table));
    let target = match plan.action {
        Some(Command::Attack { target, .. } | Command::Charge { target, .. }) => {
            around.threats.iter().find(|it| it.foe.unit == target.index())
        }
        _ => None,
    };

    // Enemies count by their soldiers. Those that it would pin and those that could come are apart by
    // whether they shoot.
    let [mut pins, mut coming] = [[0.0; 2]; 2];
    let (mut joins, mut in_range, mut doubtful, mut targets, mut screens) =
        (0.0, 0.0, 0.0, 0.0, 0.0);
    for threat in &around.threats {
        let (distance, enemy) = (spot.distance(threat.spot), &threat.foe.fighter.piece);
        let (power, shoots) =
            (share(enemy.soldiers, state.table(enemy).figures.frontage), threat.range > 1);
        targets += flag(distance > 1 && distance <= figures.range) / 2.0;
        screens += flag(distance < threat.nearest_friend) / 3.0;
        if threat.foe.evidence != Evidence::Seen {
            doubtful += nearness(Some(distance), 7);
        }
        if distance == 1 && threat.nearest_friend == 1 {
            joins += power;
        } else if distance == 1 {
            pins[usize::from(shoots)] += power;
        } else if distance <= threat.range {
            in_range += power / 2.0;
        } else if distance <= threat.reach + 2 {
            coming[usize::from(shoots)] +=
                power * nearness(Some(distance - threat.range), 10) / 2.0;
        }
    }
    let nearest = around.threats.iter().map(|it| it.spot.distance(spot)).min();
    let (mut close, mut ready, mut exposed, mut shields) = ([0.0; 2], 0.0, 0.0, 0.0);
    let spare = danger.spare(spot.pos());
    for friend in &around.friends {
        let shoots = matches!(friend.role, Role::Shooter | Role::Skirmisher);
        close[usize::from(shoots)] += nearness(Some(friend.spot.distance(spot)), 5) / 2.0;
        ready += flag(friend.reach[0] > 0) / 6.0;
        let theirs = danger.spare(friend.spot.pos());
        if shoots && theirs >= 0 {
            exposed += 0.5;
            shields += flag(spare > theirs)
                * nearness(Some(friend.spot.distance(spot).saturating_sub(1)), 4);
        }
    }
    let free_sides =
        shape.around(cell).into_iter().filter(|&it| it == own.cell || state.tiles[it].is_free());
    let from = |other: Option<Cell>| other.map(|it| shape.distance(it, cell));
    let cost =
        |at: Spot| if stance.field.contains(at.pos()) { stance.field.cost(at.pos()) } else { 0 };
    let unseen = state.army(piece.player.opponent()).count().saturating_sub(around.threats.len());
    let of_target = |feature: &dyn Fn(&Threat) -> f32| target.map_or(0.0, feature);
    let scaled = |value: i32, unit: f32| (value as f32 / unit).clamp(-2.0, 2.0);
    let some = |sum: f32| sum.min(2.0);
    let left = piece.action_points - plan.cost;
    [
        1.0,
        scaled(lag, 150.0),
        flag(lag == 0),
        scaled(plan.score, 300.0),
        // The unit, and the battle.
        flag(role == Role::Rider),
        flag(role == Role::Line),
        flag(role == Role::Shooter),
        flag(role == Role::Skirmisher),
        1.0 - share(piece.soldiers, figures.soldiers),
        1.0 - share(piece.will, state.rules().will().maximum),
        flag(piece.flags.acted),
        flag(piece.flags.moved),
        flag(state.turn() == 1 && piece.player == Player::One),
        flag(state.turn() == 1 && piece.player == Player::Two),
        flag(state.turn() == 2),
        scaled(aims.deficit, 100.0),
        scaled(aims.alarm, 100.0),
        flag(aims.storm.is_some()),
        flag(aims.must_hurry) - flag(aims.can_wait),
        share(unseen as u32, 8),
        some(ready),
        // The plan.
        flag(plan.step.is_some()),
        flag(plan.step.or(plan.action).is_none()),
        share(left, figures.action_points),
        flag(left >= figures.attack_cost && !piece.flags.acted && plan.action.is_none()),
        flag(matches!(plan.action, Some(Command::Attack { .. }))),
        flag(matches!(plan.action, Some(Command::Charge { .. }))),
        flag(matches!(plan.action, Some(Command::Siege { .. }))),
        flag(matches!(plan.action, Some(Command::Breakaway { .. }))),
        of_target(&|it| flag(it.spot.distance(spot) == 1)),
        of_target(&|it| flag(it.range > 1)),
        of_target(&|it| flag(Role::of(state.table(&it.foe.fighter.piece)) == Role::Line)),
        of_target(&|it| nearness(Some(it.foe.fighter.piece.soldiers), 50)),
        of_target(&|it| flag(it.nearest_friend == 1)),
        of_target(&|it| {
            turns(it.foe.fighter.piece.facing, it.spot.bearing(spot).first) as f32 / 3.0
        }),
        of_target(&|it| {
            nearness(aims.home.map(|home| shape.distance(home, it.foe.fighter.cell)), 8)
        }),
        // The hex.
        scaled(place.fear, 150.0),
        flag(place.pinned),
        share(effect.defence, 15) + share(effect.cover_percent, 60),
        share(effect.combat_percent, 200) * 2.0 - 1.0 - flag(effect.disrupts),
        effect.vision.signum() as f32,
        flag(state.tiles[cell].is_visible_to(piece.player)),
        flag(state.tiles[cell].is_explored_by(piece.player)),
        share(free_sides.count() as u32, 6),
        scaled(cost(shape.spot(own.cell)) - cost(spot), 24.0),
        scaled(cost(spot), 40.0),
        some(pins[0]),
        some(pins[1]),
        some(joins),
        some(in_range),
        some(coming[0]),
        some(coming[1]),
        some(doubtful),
        some(targets),
        some(screens),
        nearness(nearest, 4),
        nearness(nearest, 10),
        some(close[0]),
        some(close[1]),
        1.0 - nearness(around.middle.map(|middle| middle.distance(spot)), 8),
        nearness(from(aims.home), 14),
        nearness(from(aims.prize), 14),
        nearness(from(aims.prize), 6) * battering_percent(state, piece) as f32 / 100.0,
        nearness(from(aims.home), 4),
        // Who could be pinned there, by the true ways.
        flag(spare >= 0 && !place.pinned),
        flag(spare >= 0 && !place.pinned && figures.range > 1),
        flag(spare >= 4 * HEX && !place.pinned),
        scaled(spare.max(-6 * HEX) + 6 * HEX, 12.0 * HEX as f32),
        some(exposed),
        some(shields),
    ]
}
