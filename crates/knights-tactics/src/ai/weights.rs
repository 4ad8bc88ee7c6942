//! What the greedy player cares about, and how much.
//!
//! Scores are in points; a full unit of warriors is worth a thousand. Most figures were found by
//! simultaneous perturbation, in games against the first release's greedy player, so some have no
//! tidy reason.

use hexgeo::Rng;

use crate::rules::UnitType;
use crate::state::{Piece, Wound};
use crate::{Behaviour, ObjectiveKind, State};

/// What is added to the worth of a unit on which an objective hangs.
const STAKE: i32 = 3000;
/// Percent of its worth that a unit loses by being routed.
pub(super) const ROUT: i32 = 35;

/// How a type of unit is used, which follows from its figures. They act in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// It can charge, or leave a fight.
    Rider,
    Line,
    /// It strikes from three hexes or more.
    Shooter,
    /// It strikes from two.
    Skirmisher,
    /// It cannot strike at all.
    Baggage,
}

impl Role {
    pub(super) fn of(table: &UnitType) -> Self {
        match table.figures.range {
            _ if !table.can(Behaviour::Attack) && !table.can(Behaviour::Charge) => Self::Baggage,
            3.. => Self::Shooter,
            2 => Self::Skirmisher,
            _ if table.can(Behaviour::Charge) || table.can(Behaviour::Breakaway) => Self::Rider,
            _ => Self::Line,
        }
    }
}

/// What the objectives add to a unit's worth, to both sides.
pub(super) fn stake(state: &State, unit: usize) -> i32 {
    let named =
        state.objectives().iter().filter(|it| it.unit().is_some_and(|id| id.index() == unit));
    named
        .map(|it| if it.kind() == ObjectiveKind::Destroy { STAKE } else { STAKE / 2 })
        .max()
        .unwrap_or(0)
}

/// Percent at which a type's figures stand beside the usual ones of its role.
pub(super) fn quality(table: &UnitType) -> i32 {
    let figures = &table.figures;
    let attack = (figures.soldiers.min(figures.frontage) * figures.attack_percent) as i32;
    let toughness = (figures.soldiers * (figures.defence + 50)) as i32;
    let percent = match Role::of(table) {
        Role::Rider => attack / 100 + toughness / 75,
        Role::Line | Role::Baggage => attack / 80 + toughness / 160,
        Role::Shooter => attack / 120 + toughness / 112,
        Role::Skirmisher => attack / 90 + toughness / 39,
    };
    percent.clamp(20, 500)
}

/// A unit's worth as it stands.
pub(super) fn worth(state: &State, piece: &Piece) -> i32 {
    Weights::TUNED.worth(state, piece, 0, piece.soldiers, piece.morale)
}

/// About what a unit's blow takes from a castle.
pub(super) fn battering(state: &State, piece: &Piece) -> i32 {
    let table = state.table(piece);
    let power = piece.soldiers.min(table.figures.frontage) * table.figures.attack_percent / 100;
    let blow = power * table.figures.siege_percent / 100 * (100 + piece.morale) / 200;
    if table.can(Behaviour::Siege) { blow.min(5000) as i32 } else { 0 }
}

/// The weights for going at a castle that could fall within so many turns.
#[derive(Clone, Copy, Debug)]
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
#[derive(Clone, Copy, Debug)]
pub(super) struct Temper {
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
    pub(super) reserve: i32,
    /// Points against each hex beyond two from the nearest friend of the line.
    pub(super) straggle: i32,
    /// Points for each adjacent friend, when in danger.
    pub(super) shoulder: i32,
    /// Points against a hex that is not in full sight.
    pub(super) unseen: i32,
    /// Percent more for a blow on each role but baggage.
    pub(super) appetite: [i32; 4],
    /// Percent more fear of each of those.
    pub(super) dread: [i32; 4],
    /// Points for each hex nearer to the enemy's castle, with an enemy known and with none.
    pub(super) raid: [i32; 2],
    /// Points against each hex from the middle of its friends.
    pub(super) cohesion: i32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Weights {
    /// Percent by which a unit's last soldiers are worth more, and its first less. This focuses fire.
    pub(super) focus: i32,
    /// Percent of a unit's worth that it keeps until its last soldier falls.
    pub(super) alive: i32,
    /// Percent of its worth that a unit would lose with all its morale.
    pub(super) morale: i32,
    /// Points for ten will.
    pub(super) will: i32,
    /// The worth of all of a castle's health, at its first hit.
    pub(super) castle: i32,
    /// Points against standing in an enemy castle's range.
    pub(super) castle_fire: i32,
    /// Hexes by which an enemy castle is a less pressing goal than an enemy.
    pub(super) castle_detour: i32,
    /// The same for an enemy that is only remembered.
    pub(super) memory_detour: i32,
    /// Hexes by which an enemy near one's own castle is a more pressing goal.
    pub(super) defend: i32,
    /// Percent more for hurting such an enemy, in a battle without objectives and in one with.
    pub(super) defend_bonus: [i32; 2],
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
    /// Tenths by which the last hit on a castle is worth more than the first.
    pub(super) breach: i32,
    /// Percent more for a blow, for each friend that could yet strike the same enemy.
    pub(super) gang: i32,
    /// Percent of the points for pinning an enemy that go with its soldiers.
    pub(super) pin_strength: i32,
    /// Percent of the fear of a shot that remains with no clear line.
    pub(super) masked: i32,
    /// Percent of its full pace at which an unseen enemy is taken to make for a castle.
    pub(super) stealth: i32,
    /// Points for each hex nearer to the enemy's castle, for an army of half the enemy's worth.
    pub(super) desperation: i32,
    /// Points for disrupting a unit by a charge, if it strikes from afar and if it does not.
    pub(super) shock: [i32; 2],
    /// Percent less that a storm needs in an army of half the enemy's worth, and more in one of twice.
    pub(super) gamble: i32,
    /// Points for destroying a unit, beyond its worth.
    pub(super) kill: i32,
    /// Points for pinning an enemy on which an objective hangs.
    pub(super) pin_prey: i32,
    /// More points for each hex nearer to the goal, when time is on the enemy's side.
    pub(super) haste: i32,
    /// For a castle that could fall in this turn, by the next, and by the one after.
    pub(super) storms: [Storm; 3],
    /// In the order of the roles.
    tempers: [Temper; 5],
}

const LINE: Temper = Temper {
    worth: 1000,
    eagerness: 7,
    restlessness: 123,
    advance: 18,
    explore: 15,
    counter: 104,
    fear_adjacent: 9,
    fear_range: 7,
    fear_reach: 16,
    cover: 62,
    ground: 50,
    lookout: 4,
    pin: 310,
    pin_line: 148,
    pin_rider: 122,
    company: -1,
    odds: -5,
    pinned: -135,
    spare: 3,
    reserve: 1,
    straggle: 1,
    shoulder: -22,
    unseen: -7,
    appetite: [7, -6, 15, 5],
    dread: [54, -42, -13, -46],
    raid: [1, -3],
    cohesion: 0,
};

const SHOOTER: Temper = Temper {
    worth: 1106,
    eagerness: -157,
    restlessness: -129,
    advance: 4,
    explore: 7,
    counter: 86,
    fear_adjacent: 29,
    fear_range: 47,
    fear_reach: 35,
    cover: 115,
    ground: 0,
    lookout: 6,
    pin: 77,
    pin_line: 12,
    pin_rider: 7,
    company: 7,
    odds: 0,
    pinned: 140,
    spare: 7,
    reserve: 21,
    straggle: 1,
    shoulder: -24,
    unseen: 3,
    appetite: [1, 45, 31, 6],
    dread: [-14, 13, 6, 42],
    raid: [2, 3],
    cohesion: 3,
};

const RIDER: Temper = Temper {
    worth: 1590,
    eagerness: 222,
    restlessness: 80,
    advance: 12,
    explore: 11,
    counter: 189,
    fear_adjacent: 9,
    fear_range: 25,
    fear_reach: 13,
    cover: 49,
    ground: 50,
    lookout: 9,
    pin: 44,
    pin_line: -6,
    pin_rider: 42,
    company: -3,
    odds: 4,
    pinned: 44,
    spare: 8,
    reserve: 33,
    straggle: 2,
    shoulder: -8,
    unseen: -1,
    appetite: [2, 35, 12, -31],
    dread: [3, -17, 21, -6],
    raid: [0, 1],
    cohesion: 1,
};

const SKIRMISHER: Temper = Temper {
    worth: 455,
    eagerness: -31,
    restlessness: 35,
    advance: 12,
    explore: 4,
    counter: 178,
    fear_adjacent: 28,
    fear_range: 45,
    fear_reach: 21,
    cover: 52,
    ground: 59,
    lookout: 10,
    pin: -27,
    pin_line: -63,
    pin_rider: 9,
    company: 1,
    odds: 13,
    pinned: 248,
    spare: 8,
    reserve: 24,
    straggle: 4,
    shoulder: -16,
    unseen: 9,
    appetite: [4, 18, -3, -1],
    dread: [-32, -5, -70, 24],
    raid: [10, -2],
    cohesion: 1,
};

impl Weights {
    pub(super) const TUNED: Self = Self {
        focus: 45,
        alive: 2,
        morale: 44,
        will: 0,
        castle: 722,
        castle_fire: 14,
        castle_detour: 10,
        memory_detour: 4,
        defend: 9,
        defend_bonus: [10, 90],
        screened: 34,
        remembered: 58,
        turned_away: 13,
        probe: 23,
        tied_down: 137,
        breach: 42,
        gang: 10,
        pin_strength: 51,
        masked: 73,
        stealth: 59,
        desperation: 23,
        shock: [34, 62],
        gamble: 19,
        kill: 60,
        pin_prey: 400,
        haste: 10,
        storms: [
            Storm { need: 122, castle: 16953, raid: 47, held_up: 81, caution: 133 },
            Storm { need: 130, castle: 3800, raid: 21, held_up: 127, caution: 82 },
            Storm { need: 142, castle: 1703, raid: 14, held_up: 103, caution: 73 },
        ],
        tempers: [
            RIDER,
            LINE,
            SHOOTER,
            SKIRMISHER,
            Temper { advance: 0, explore: 0, raid: [25, 25], ..SKIRMISHER },
        ],
    };

    pub(super) fn temper(&self, table: &UnitType) -> &Temper {
        &self.tempers[Role::of(table) as usize]
    }

    /// These weights, each of those that decide where to stand changed by up to `percent`. A search
    /// uses them so as not to count on one exact reply.
    pub(super) fn jittered(mut self, percent: i32, rng: &mut Rng) -> Self {
        for temper in &mut self.tempers {
            let Temper {
                worth,
                advance,
                explore,
                reserve,
                lookout,
                fear_range,
                fear_reach,
                pin,
                pinned,
                ..
            } = temper;
            for weight in
                [worth, advance, explore, reserve, lookout, fear_range, fear_reach, pin, pinned]
            {
                *weight = (*weight * rng.between(100 - percent, 100 + percent)
                    + rng.between(0, 99))
                .div_euclid(100);
            }
        }
        self
    }

    /// The worth of a unit with this [`stake`], were it left with these soldiers and this morale.
    pub(super) fn worth(
        &self,
        state: &State,
        piece: &Piece,
        stake: i32,
        soldiers: u32,
        morale: u32,
    ) -> i32 {
        if soldiers == 0 {
            return 0;
        }
        let table = state.table(piece);
        let full = self.temper(table).worth * quality(table) / 100 + stake;
        let share = (soldiers * 1000 / table.figures.soldiers) as i32;
        let curved = share + self.focus * share * (1000 - share) / 100_000 + 10 * self.alive;
        let mut spirit = 10_000 - self.morale * (100 - morale as i32);
        if piece.routed || state.rules().routs_at(morale) {
            spirit -= spirit * ROUT / 100;
        }
        (i64::from(full * curved) * i64::from(spirit) / 10_000_000) as i32
    }

    /// What a unit stands to lose by a blow, given its chance to hit.
    pub(super) fn loss(&self, state: &State, piece: &Piece, stake: i32, wound: &Wound) -> i32 {
        let loss = self.worth(state, piece, stake, piece.soldiers, piece.morale)
            - self.worth(state, piece, stake, piece.soldiers - wound.casualties, wound.morale);
        loss * wound.chance as i32 / 100
    }
}
