//! How well an imagined battle stands, as a turn starts.
//!
//! This file describes a position. `cargo xtask tune` fits the [`Network`] that weighs the description
//! to the results of games between greedy players.

use super::aims::{in_field, lasts_until, siege_damage};
use super::network::{Network, dot, flag, nearness, share};
use super::role::{Role, battering_percent, quality, stake};
use crate::bearing::{Spot, turns};
use crate::rules::UnitType;
use crate::state::{CastlePiece, Cell, Piece};
use crate::{Objective, ObjectiveKind, Player, State};

/// The verdict on a battle that is won, which no lead quite reaches.
pub(super) const VICTORY: f32 = 500.0;
/// A lead beyond this when the search starts counts as this, so that there is always more to gain.
const MOST_LEAD: f32 = 0.6;

/// The features of a unit, and of the battle as a whole.
const INPUTS: usize = 40;
const GLOBALS: usize = 12;

/// A position, as the player to move stands in it.
#[derive(Clone, Debug, Default)]
pub(super) struct Features {
    /// Each unit's features, and the factor on its value, which is negative for an enemy.
    pub(super) units: Vec<([f32; INPUTS], f32)>,
    pub(super) globals: [f32; GLOBALS],
}

impl Features {
    /// The lead of the player to move: the sum of the units' values, and a linear term.
    pub(super) fn lead(&self, network: &Network) -> f32 {
        let values = self.units.iter().map(|(inputs, factor)| factor * network.evaluate(inputs));
        values.sum::<f32>() + dot(&self.globals, &network.linear)
    }
}

/// The result to expect from a lead, from -1 for a sure loss to 1 for a sure win.
pub(super) fn expectation(lead: f32) -> f32 {
    lead / (1.0 + lead * lead).sqrt()
}

/// Judges what becomes of one guess, for the player who is to move in it.
pub(super) struct Judge<'a> {
    network: &'a Network,
    player: Player,
    /// That player's lead at the start.
    pub(super) start: f32,
    features: Features,
}

impl<'a> Judge<'a> {
    pub(super) fn new(start: &State, network: &'a Network) -> Self {
        let mut judge = Self {
            network,
            player: start.current_player(),
            start: 0.0,
            features: Features::default(),
        };
        judge.start = judge.lead(start);
        judge
    }

    fn lead(&mut self, state: &State) -> f32 {
        describe(state, &mut self.features);
        sign(state.current_player(), self.player) * self.features.lead(self.network)
    }

    /// It goes with the chance of winning, so that a rare disaster or windfall counts for no more
    /// than one battle.
    pub(super) fn verdict(&mut self, state: &State) -> i64 {
        let excess = self.start - self.start.clamp(-MOST_LEAD, MOST_LEAD);
        let result = match state.outcome() {
            Some(outcome) => outcome.winner.map_or(0.0, |winner| sign(winner, self.player)),
            None => expectation(self.lead(state) - excess),
        };
        (VICTORY * result) as i64
    }
}

pub(super) fn sign(owner: Player, player: Player) -> f32 {
    if owner == player { 1.0 } else { -1.0 }
}

/// A unit on the board, with what the features of the others need of it.
struct Placed<'a> {
    unit: usize,
    piece: &'a Piece,
    table: &'a UnitType,
    cell: Cell,
    spot: Spot,
    is_pinned: bool,
    /// The share of its front rank that can fight, by its type's quality.
    power: f32,
}

/// Describes a position for the player to move.
pub(super) fn describe(state: &State, features: &mut Features) {
    let player = state.current_player();
    let placed = state.pieces.iter().enumerate().filter_map(|(unit, piece)| {
        let (cell, table) = (piece.cell()?, state.table(piece));
        let rank = share(piece.soldiers, table.figures.frontage.min(table.figures.soldiers));
        let fights = !piece.routed && piece.field().is_some() && Role::of(table) != Role::Support;
        let power = flag(fights) * rank * quality(table) as f32 / 100.0;
        let (spot, is_pinned) = (state.shape().spot(cell), state.is_held(piece, cell));
        Some(Placed { unit, piece, table, cell, spot, is_pinned, power })
    });
    let placed = Vec::from_iter(placed);
    let strength = |piece: &Piece| {
        let table = state.table(piece);
        share(piece.soldiers, table.figures.soldiers) * quality(table) as f32 / 100.0
    };
    // The fewer soldiers are left, the more each counts.
    let scale = 4.0 / (2.0 + placed.iter().map(|it| strength(it.piece)).sum::<f32>());
    features.units.clear();
    features.units.extend(placed.iter().map(|it| {
        let factor = sign(it.piece.player, player) * scale * quality(it.table) as f32 / 100.0;
        (describe_unit(state, it, &placed), factor)
    }));

    let mut globals = [0.0; GLOBALS];
    for (unit, piece) in state.pieces.iter().enumerate().filter(|(_, it)| !it.is_absent()) {
        let sign = sign(piece.player, player);
        globals[0] += sign * scale * strength(piece) * flag(piece.cell().is_none());
        if stake(state, unit) > 0 {
            globals[1] += sign * share(piece.soldiers, state.table(piece).figures.soldiers).sqrt();
        }
    }
    for castle in &state.castles {
        let castles = state.castles.iter().filter(|it| it.player == castle.player).count();
        for (global, harm) in globals[2..8].iter_mut().zip(harms(state, castle)) {
            *global -= sign(castle.player, player) * harm / castles as f32;
        }
    }
    for (index, objective) in state.objectives().iter().enumerate() {
        for (global, part) in globals[8..11].iter_mut().zip(progress(state, index, objective)) {
            *global += sign(objective.player(), player) * part;
        }
    }
    globals[11] = -time_pressure(state, player) + time_pressure(state, player.opponent());
    features.globals = globals;
}

/// From 0 to 1, as the round nears in which the player's enemy wins by lasting.
fn time_pressure(state: &State, player: Player) -> f32 {
    let left = lasts_until(state, player.opponent()).map(|last| last.saturating_sub(state.turn()));
    left.map_or(0.0, |left| 3.0 / (3 + left) as f32)
}

fn describe_unit(state: &State, own: &Placed<'_>, all: &[Placed<'_>]) -> [f32; INPUTS] {
    let Placed { piece, table, spot, .. } = *own;
    let (figures, player) = (&table.figures, piece.player);
    let stride = |it: &Placed<'_>| if it.is_pinned { 0 } else { it.table.figures.action_points };
    // By whether it shoots: the power of the enemies beside it, of those that have it in range, and of
    // those that could come to; then the power of the friends close by.
    let [mut beside, mut coming, mut close] = [[0.0; 2]; 3];
    let (mut in_range, mut behind, mut sole_pins) = (0.0, 0.0, 0.0);
    let (mut nearest, mut nearest_friend, mut has_target) = (u32::MAX, u32::MAX, false);
    for other in all.iter().filter(|it| it.unit != own.unit) {
        let (distance, range) = (spot.distance(other.spot), other.table.figures.range);
        let shoots = usize::from(range > 1);
        if other.piece.player == player {
            nearest_friend = nearest_friend.min(distance);
            close[shoots] += other.power * nearness(Some(distance - distance.min(1)), 4);
            continue;
        }
        nearest = nearest.min(distance);
        has_target |= (table.min_range().max(2)..=figures.range).contains(&distance);
        if distance == 1 {
            beside[shoots] += other.power;
            let away = turns(piece.facing, spot.bearing(other.spot).first);
            behind += other.power * away.saturating_sub(1) as f32;
            sole_pins += other.power * flag(state.tiles[other.cell].control[player.index()] == 1);
        } else if distance <= range {
            in_range += other.power;
        } else {
            let reach = stride(other) + range;
            coming[shoots] += other.power * nearness(Some(distance - range), reach - range);
        }
    }
    let castle = |owner: Player| {
        let castles = state.castles.iter().filter(|it| it.standing && it.player == owner);
        castles.map(|it| state.shape().distance(own.cell, it.cell).saturating_sub(1)).min()
    };
    let objective = |owner: Player| {
        let objectives = state.objectives().iter().filter(|it| it.player() == owner);
        objectives.flat_map(Objective::hexes).map(|&pos| spot.distance(Spot::of(pos))).min()
    };
    let (effect, role) = (state.terrain_effect(piece, own.cell), Role::of(table));
    let battering = battering_percent(state, piece) as f32 / 100.0;
    let (prize, soldiers) = (castle(player.opponent()), share(piece.soldiers, figures.soldiers));
    let some = |power: f32| (power / 2.0).min(1.5);
    [
        1.0,
        flag(player == state.current_player()),
        flag(role == Role::Rider),
        flag(role == Role::Line),
        flag(role == Role::Shooter),
        flag(role == Role::Skirmisher),
        soldiers,
        share(piece.soldiers, figures.frontage.min(figures.soldiers)),
        1.0 - share(piece.morale, 100),
        1.0 - share(piece.will, state.rules().will().maximum),
        flag(piece.routed),
        flag(state.is_disrupted(piece, own.cell)),
        flag(own.is_pinned),
        flag(piece.field().is_none()),
        share(effect.defence, 15) + share(effect.cover_percent, 60),
        share(effect.combat_percent, 200) * 2.0 - 1.0,
        flag(state.tiles[own.cell].is_visible_to(player.opponent())),
        flag(has_target),
        some(beside[0]),
        some(beside[1]),
        some(in_range),
        some(coming[0]),
        some(coming[1]),
        some(close[0]),
        some(close[1]),
        some(behind),
        some(sole_pins),
        nearness(Some(nearest), 10),
        nearness(Some(nearest_friend), 6),
        nearness(castle(player), 12),
        battering * nearness(prize, 14) * flag(!own.is_pinned),
        battering * flag(prize == Some(0)),
        nearness(objective(player), 12),
        nearness(objective(player.opponent()), 12),
        flag(stake(state, own.unit) > 0),
        time_pressure(state, player),
        time_pressure(state, player.opponent()),
        flag(table.flies()),
        flag(table.heals().is_some()),
        share(effect.heals, 10),
    ]
}

/// What has been done to a castle, and what the enemy could do in one, two and three turns, the first
/// two apart for an enemy that is to move.
fn harms(state: &State, castle: &CastlePiece) -> [f32; 6] {
    let enemy = castle.player.opponent();
    let damage = siege_damage(state, in_field(state, enemy), castle.cell);
    // From nothing, for half of what is needed, to all.
    let [one, two, three] = damage.map(|damage| match castle.standing {
        true => share((2 * damage as u32).saturating_sub(castle.health), castle.health),
        false => 1.0,
    });
    let is_next = flag(enemy == state.current_player());
    let breach = 1.0 - share(castle.health, state.rules().castle().health);
    [breach, one, two, three, one * is_next, two * is_next]
}

/// How near a unit is to a hex to reach, how many of the hexes to hold are manned or nearly, and for how
/// much of their time.
fn progress(state: &State, index: usize, objective: &Objective) -> [f32; 3] {
    let turns_away = |&hex| {
        let army = state.army(objective.player());
        let able = army.filter(|(unit, _)| objective.unit().is_none_or(|id| id.index() == *unit));
        let turns = able.filter_map(|(_, piece)| {
            let distance = state.pos(piece.cell()?).distance(hex) as f32;
            Some(distance / state.table(piece).figures.action_points as f32)
        });
        turns.fold(f32::INFINITY, f32::min)
    };
    let near = objective.hexes().iter().map(turns_away);
    match (objective.kind(), state.progress(index).zip(objective.rounds())) {
        (ObjectiveKind::Reach, _) => {
            [near.map(|it| 2.0 / (2.0 + it)).fold(0.0, f32::max), 0.0, 0.0]
        }
        (_, Some((held, rounds))) => {
            let manned = near.map(|it| if it == 0.0 { 1.0 } else { 0.5 / (1.0 + it) }).sum::<f32>();
            let manned = manned / objective.hexes().len() as f32;
            [0.0, manned, share(held + 1, rounds) * flag(manned == 1.0)]
        }
        _ => [0.0; 3],
    }
}
