//! What the greedy player cares about, and how much.
//!
//! Scores are in points; a full unit of warriors is worth a thousand. The values are in
//! `weights.json`, which `cargo xtask tune` fits by self-play, so some have no tidy reason.

use std::sync::LazyLock;

use hexgeo::Rng;
use serde::Deserialize;

use super::role::{Role, quality};
use crate::State;
use crate::rules::UnitType;
use crate::state::{Piece, Wound};

/// Percent of its worth that a unit loses by being routed.
const ROUT: i32 = 35;

/// The weights for going at a castle that could fall within so many turns.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Storm {
    /// Percent of its health that the army must be able to take in that time.
    pub(super) need: i32,
    /// What is added to the worth of all its health.
    pub(super) castle: i32,
    /// Points for each hex nearer to it, for a unit that would take it in eight blows.
    pub(super) raid: i32,
    /// Points against such a unit's being pinned short of it.
    pub(super) held_up: i32,
    /// Percent of the usual fear that remains.
    pub(super) caution: i32,
}

/// The weights that differ from role to role.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RoleWeights {
    /// The worth at full strength of a unit with the usual figures.
    pub(super) worth: i32,
    /// Points by which its actions go before the plans of other roles.
    pub(super) eagerness: i32,
    /// The same for a plan that is only a move.
    pub(super) restlessness: i32,
    /// Points for each hex nearer to the goal, while an enemy is known.
    pub(super) advance: i32,
    /// The same while none is.
    pub(super) explore: i32,
    /// Percent at which its losses to a counter count.
    pub(super) counter: i32,
    /// Percent of an enemy's blow that it fears when beside that enemy.
    pub(super) fear_adjacent: i32,
    /// The same within the enemy's range.
    pub(super) fear_range: i32,
    /// The same within the enemy's move.
    pub(super) fear_reach: i32,
    /// Points for ten of the terrain's defence, when in danger.
    pub(super) cover: i32,
    /// Points for doubling its damage by the terrain, when in danger.
    pub(super) ground: i32,
    /// Points for each hex of vision that the terrain gives.
    pub(super) lookout: i32,
    /// Points for pinning an enemy that shoots.
    pub(super) pin: i32,
    /// The same for one of the line, and for a rider.
    pub(super) pin_line: i32,
    pub(super) pin_rider: i32,
    /// Points for two more friends than enemies within three hexes.
    pub(super) company: i32,
    /// Points for one more, when pinned.
    pub(super) odds: i32,
    /// Points against being pinned.
    pub(super) pinned: i32,
    /// Points for each action point left to withdraw with after a shot.
    pub(super) spare: i32,
    /// Points against each action point spent of those that an attack would need.
    pub(super) readiness: i32,
    /// Points against each hex beyond two from the nearest friend of the line.
    pub(super) straggle: i32,
    /// Points for each adjacent friend, when in danger.
    pub(super) shoulder: i32,
    /// Points against a hex that is not in full sight.
    pub(super) unseen: i32,
    /// Percent more for a blow on each role but support.
    pub(super) target_bonus: [i32; 4],
    /// Percent more fear of each of those.
    pub(super) fear_bonus: [i32; 4],
    /// Points for each hex nearer to the enemy's castle, with an enemy known and with none.
    pub(super) raid: [i32; 2],
    /// Points against each hex from the middle of its friends.
    pub(super) cohesion: i32,
    /// Quarters of a hex that it may gain on its rearmost friend, with an enemy near and with none.
    pub(super) lead: [i32; 2],
    /// Points against each hex beyond three from the nearest friend of the line, with no enemy near.
    pub(super) trail: i32,
    /// Percent at which a blow in melee counts, which binds it to strike more.
    pub(super) melee: i32,
    /// Points for a blow in the flank, and twice that in the rear.
    pub(super) flank: i32,
    /// Points for standing beside an enemy that is pinned already.
    pub(super) pile_on: i32,
    /// More points against being pinned, for the loss of all its soldiers.
    pub(super) pinned_weak: i32,
    /// Points for each enemy that it has within a move and a blow.
    pub(super) targets: i32,
    /// Points against standing within an enemy's vision.
    pub(super) spotted: i32,
    /// More points for each hex nearer to the goal, in an army of twice the enemy's worth.
    pub(super) press: i32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Weights {
    /// Percent by which a unit's last soldiers are worth more, and its first less. This focuses fire.
    pub(super) focus: i32,
    /// Percent of a unit's worth that it keeps until its last soldier falls.
    pub(super) alive: i32,
    /// Percent of its worth that a unit would lose with all its morale.
    pub(super) morale: i32,
    /// Points for ten will.
    pub(super) will: i32,
    /// Hexes by which an enemy that is only remembered is a less pressing goal.
    pub(super) memory_detour: i32,
    /// Hexes by which an enemy near one's own castle or objective is a more pressing goal.
    pub(super) defend: i32,
    /// Percent of the fear of an enemy that remains with a friend nearer to it.
    pub(super) screened: i32,
    /// Percent of it that remains for an enemy that is only remembered.
    pub(super) remembered: i32,
    /// Percent more fear for each 60° by which a unit is turned away.
    pub(super) turned_away: i32,
    /// Percent at which a blow on an enemy not yet made out counts.
    pub(super) probe: i32,
    /// Percent at which a blow counts on an enemy that is pinned already.
    pub(super) tied_down: i32,
    /// Percent more for a blow, for each friend that could yet strike the same enemy.
    pub(super) gang: i32,
    /// Percent of the points for pinning an enemy that go with its soldiers.
    pub(super) pin_strength: i32,
    /// Percent of the fear of a shot that remains with no clear line.
    pub(super) masked: i32,
    /// Points for disrupting a unit by a charge, if it strikes from afar and if it does not.
    pub(super) shock: [i32; 2],
    /// Points for destroying a unit, beyond its worth.
    pub(super) kill: i32,
    /// Percent at which a blow counts on an enemy that is only remembered.
    pub(super) probe_memory: i32,
    /// Points for pinning an enemy that could pin a friend who shoots.
    pub(super) pin_protect: i32,
    /// Points for pinning an enemy, for each friend that could then shoot at it.
    pub(super) pin_support: i32,
    /// Percent less fear in an army of twice the enemy's worth.
    pub(super) boldness: i32,
    /// Quarters of an action point that a friend adds to a way through its hex, if it is free and
    /// if it is pinned. This spreads an army over the crossings.
    pub(super) jam: [i32; 2],
    pub(super) castles: CastleWeights,
    pub(super) objectives: ObjectiveWeights,
    pub(super) mechanics: MechanicWeights,
    roles: Roles,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CastleWeights {
    /// The worth of all of a castle's health, at its first hit.
    pub(super) worth: i32,
    /// Tenths by which the last hit on a castle is worth more than the first.
    pub(super) breach: i32,
    /// Points against standing in an enemy castle's range.
    pub(super) fire: i32,
    /// Hexes by which an enemy castle is a less pressing goal than an enemy.
    pub(super) detour: i32,
    /// Percent more for hurting an enemy near one's own castle.
    pub(super) defend_bonus: i32,
    /// Percent of its full pace at which an unseen enemy is taken to make for a castle.
    pub(super) stealth: i32,
    /// Points for each hex nearer to the enemy's castle, for an army of half the enemy's worth.
    pub(super) desperation: i32,
    /// Percent less that a storm needs in an army of half the enemy's worth, and more in one of twice.
    pub(super) gamble: i32,
    /// Points for pinning an enemy that would take one's castle in eight blows, if it could
    /// start in its next turn, and in the one after.
    pub(super) pin_raider: [i32; 2],
    /// Points for each hex nearer to one's own castle, when known enemies could take it in two turns.
    pub(super) recall: i32,
    /// The same for the unit that guards it against unseen ones.
    pub(super) guard: i32,
    /// For a castle that could fall in this turn, by the next, and by the one after.
    pub(super) storms: [Storm; 3],
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ObjectiveWeights {
    /// Points for each hex that brings a unit nearer to an objective of its own.
    pub(super) errand: i32,
    /// Points for standing on a hex that is to be held.
    pub(super) holding: i32,
    /// The same for one that the enemy needs.
    pub(super) denying: i32,
    /// Hexes by which a hex that the enemy must hold is a less pressing goal than an enemy on it.
    pub(super) deny_detour: i32,
    /// Points against each hex beyond three between a unit and what it escorts or defends.
    pub(super) leash: i32,
    /// Points against each hex beyond two between that unit and its nearest escort.
    pub(super) keep_up: i32,
    /// Points against standing just ahead of that unit, with no danger near.
    pub(super) in_the_way: i32,
    /// Percent more for hurting an enemy that is near something at stake.
    pub(super) defend_bonus: i32,
    /// Points for pinning an enemy on which an objective hangs.
    pub(super) pin_prey: i32,
    /// More points for each hex nearer to the goal, when time is on the enemy's side.
    pub(super) haste: i32,
    /// Percent of the usual fear that remains then.
    pub(super) hasty_caution: i32,
    /// Percent of the usual fear in a unit whose loss would lose, while others can fight for it.
    pub(super) guarded_caution: i32,
    /// Points against each hex between that unit and the middle of its friends.
    pub(super) huddle: i32,
    /// Points against each hex beyond three between a friend and that unit.
    pub(super) bodyguard: i32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MechanicWeights {
    /// Percent at which the worth of soldiers and morale regained counts.
    pub(super) heal: i32,
    /// Points against each hex by which a healer is out of range of the nearest wounded friend.
    pub(super) bedside: i32,
    /// Points against each enemy that is too near for a unit's least range.
    pub(super) cramped: i32,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Roles {
    rider: RoleWeights,
    line: RoleWeights,
    shooter: RoleWeights,
    skirmisher: RoleWeights,
    support: RoleWeights,
}

impl Weights {
    /// The weights that ship.
    pub(super) fn tuned() -> &'static Self {
        static TUNED: LazyLock<Weights> = LazyLock::new(|| {
            serde_json::from_str(include_str!("weights.json")).expect("the tuner wrote it")
        });
        &TUNED
    }

    pub(super) fn role(&self, table: &UnitType) -> &RoleWeights {
        match Role::of(table) {
            Role::Rider => &self.roles.rider,
            Role::Line => &self.roles.line,
            Role::Shooter => &self.roles.shooter,
            Role::Skirmisher => &self.roles.skirmisher,
            Role::Support => &self.roles.support,
        }
    }

    /// These weights, each of those that decide where to stand changed by up to `percent`. A search
    /// uses them so as not to count on one exact reply.
    pub(super) fn jittered(mut self, percent: i32, rng: &mut Rng) -> Self {
        let Roles { rider, line, shooter, skirmisher, support } = &mut self.roles;
        for role in [rider, line, shooter, skirmisher, support] {
            let fears = [&mut role.fear_range, &mut role.fear_reach, &mut role.pinned];
            let ways =
                [&mut role.advance, &mut role.explore, &mut role.readiness, &mut role.lookout];
            for weight in fears.into_iter().chain(ways).chain([&mut role.worth, &mut role.pin]) {
                let scaled = *weight * rng.between(100 - percent, 100 + percent);
                *weight = (scaled + rng.between(0, 99)).div_euclid(100);
            }
        }
        self
    }

    /// What a unit with this [`stake`](super::role::stake) is worth, by its soldiers and morale.
    pub(super) fn worth_by(
        &self,
        state: &State,
        piece: &Piece,
        stake: i32,
    ) -> impl Fn(u32, u32) -> i32 {
        let table = state.table(piece);
        let full = self.role(table).worth * quality(table) / 100 + stake;
        move |soldiers, morale| {
            if soldiers == 0 {
                return 0;
            }
            let share = (soldiers * 1000 / table.figures.soldiers) as i32;
            let curved = share + self.focus * share * (1000 - share) / 100_000 + 10 * self.alive;
            let mut spirit = 10_000 - self.morale * (100 - morale as i32);
            if piece.routed || state.rules().routs_at(morale) {
                spirit -= spirit * ROUT / 100;
            }
            (i64::from(full * curved) * i64::from(spirit) / 10_000_000) as i32
        }
    }

    /// A unit's worth as it stands, apart from any objective.
    pub(super) fn worth(&self, state: &State, piece: &Piece) -> i32 {
        self.worth_by(state, piece, 0)(piece.soldiers, piece.morale)
    }

    /// What a unit stands to lose by a blow, given its chance to hit.
    pub(super) fn loss(&self, state: &State, piece: &Piece, stake: i32, wound: &Wound) -> i32 {
        let worth = self.worth_by(state, piece, stake);
        let loss = worth(piece.soldiers, piece.morale)
            - worth(piece.soldiers - wound.casualties, wound.morale);
        loss * wound.chance as i32 / 100
    }
}
