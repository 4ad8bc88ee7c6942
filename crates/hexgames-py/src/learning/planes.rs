//! A view as planes of bytes, where 255 means 1. docs/formats/knights-arrays.md describes each.

use std::collections::BTreeSet;

use hexgames_calls::Refusal;
use hexgeo_files::Code;
use hexgeo_files::text::quoted;
use knights_tactics::{
    Battle, Direction, Player, Pos, Rules, Scenario, TerrainType, Unit, UnitType, View, Visibility,
};

use super::actions::Numbering;
use super::position::Position;
use crate::error::Result;

const FULL: u8 = u8::MAX;

macro_rules! planes {
    ($($plane:ident = $name:literal),+ $(,)?) => {
        /// The planes that every scenario has, in order.
        #[derive(Clone, Copy)]
        enum Plane { $($plane),+ }

        const NAMES: &[&str] = &[$($name),+];
    };
}

planes! {
    Visible = "visible",
    Partial = "partial",
    Own = "own",
    Enemy = "enemy",
    Contact = "contact",
    LastSeen = "last_seen",
    Arrival = "arrival",
    Soldiers = "soldiers",
    ActionPoints = "action_points",
    Morale = "morale",
    Will = "will",
    Acted = "has_acted",
    Special = "has_used_special",
    BrokenAway = "has_broken_away",
    Engaged = "engaged",
    Disrupted = "disrupted",
    Routed = "routed",
    Generals = "generals",
    OwnCastle = "own_castle",
    EnemyCastle = "enemy_castle",
    Garrison = "garrison",
    OwnGoal = "own_goal",
    EnemyGoal = "enemy_goal",
    Held = "held",
    Named = "named",
    Second = "second_player",
    Clock = "clock",
}

/// The planes of the six facings come next.
const FACING: usize = NAMES.len();
/// Then those of the terrain types, the unit types and the player's units.
const TERRAIN: usize = FACING + Direction::ALL.len();

/// The planes of an observation.
pub(super) struct Planes {
    /// The names of the types that any of the scenarios has.
    terrain_types: Vec<String>,
    unit_types: Vec<String>,
    slots: usize,
}

/// The plane of each type of one set of rules, in the order of those rules.
pub(super) struct TypePlanes {
    terrain_types: Vec<usize>,
    unit_types: Vec<usize>,
}

fn terrain_names(rules: &Rules) -> impl Iterator<Item = &str> {
    rules.terrain_types().iter().map(TerrainType::name)
}

fn unit_names(rules: &Rules) -> impl Iterator<Item = &str> {
    rules.unit_types().iter().map(UnitType::name)
}

/// Each name once, in order of first appearance.
fn distinct<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut seen = BTreeSet::new();
    names.filter(|&name| seen.insert(name)).map(str::to_owned).collect()
}

/// The plane of each name, where `known` has the names of the planes from `first` on.
fn look_up<'a>(
    names: impl Iterator<Item = &'a str>,
    known: &[String],
    first: usize,
) -> Result<Vec<usize>> {
    let plane = |(place, name): (usize, &str)| {
        let is_in_place = known.get(place).is_some_and(|it| it == name);
        let found = is_in_place.then_some(place).or_else(|| known.iter().position(|it| it == name));
        found.map(|place| first + place).ok_or_else(|| {
            let message = format!("the encoder has no plane for the type {}", quoted(name));
            Refusal::of_argument("view", Code::UnknownName, message).into()
        })
    };
    names.enumerate().map(plane).collect()
}

impl Planes {
    pub(super) fn new(scenarios: &[Scenario], slots: usize) -> Self {
        let rules = || scenarios.iter().map(Scenario::rules);
        let terrain_types = distinct(rules().flat_map(terrain_names));
        Self { terrain_types, unit_types: distinct(rules().flat_map(unit_names)), slots }
    }

    fn first_slot(&self) -> usize {
        TERRAIN + self.terrain_types.len() + self.unit_types.len()
    }

    pub(super) fn count(&self) -> usize {
        self.first_slot() + self.slots
    }

    pub(super) fn names(&self) -> Vec<String> {
        (NAMES.iter().map(|&name| name.to_owned()))
            .chain(Direction::ALL.iter().map(|way| format!("facing:{}", way.name())))
            .chain(self.terrain_types.iter().map(|name| format!("terrain:{name}")))
            .chain(self.unit_types.iter().map(|name| format!("type:{name}")))
            .chain((0..self.slots).map(|slot| format!("unit:{slot}")))
            .collect()
    }

    /// Matches types by name, and refuses rules that have one with no plane.
    pub(super) fn of_types(&self, rules: &Rules) -> Result<TypePlanes> {
        let first_unit_type = TERRAIN + self.terrain_types.len();
        Ok(TypePlanes {
            terrain_types: look_up(terrain_names(rules), &self.terrain_types, TERRAIN)?,
            unit_types: look_up(unit_names(rules), &self.unit_types, first_unit_type)?,
        })
    }

    /// Overwrites `planes` with what the view's player knows.
    pub(super) fn write(
        &self,
        numbering: &Numbering<'_, View>,
        types: &TypePlanes,
        planes: &mut [u8],
    ) {
        planes.fill(0);
        let view = numbering.position;
        let mut writer = Writer { view, player: Position::player(view), numbering, types, planes };
        writer.ground();
        view.units().for_each(|unit| writer.unit(unit));
        for (slot, &unit) in numbering.army.iter().enumerate() {
            view.unit(unit)
                .into_iter()
                .for_each(|it| writer.mark(self.first_slot() + slot, it.pos()));
        }
        writer.absentees();
        writer.castles();
        writer.objectives();
        writer.fill(Plane::Second, flag(writer.player == Player::Two));
        let last_round = view.last_round().unwrap_or(Battle::DEFAULT_ROUND_LIMIT);
        writer.fill(Plane::Clock, share(view.turn(), last_round));
    }
}

/// Rounded up, so that only nothing is 0.
fn share(part: u32, whole: u32) -> u8 {
    let share = (u64::from(part) * u64::from(FULL)).div_ceil(whole.max(1).into());
    u8::try_from(share).unwrap_or(FULL)
}

fn flag(is_set: bool) -> u8 {
    FULL * u8::from(is_set)
}

struct Writer<'a> {
    view: &'a View,
    player: Player,
    numbering: &'a Numbering<'a, View>,
    types: &'a TypePlanes,
    planes: &'a mut [u8],
}

impl Writer<'_> {
    fn at(&mut self, plane: usize, pos: Pos) -> &mut u8 {
        &mut self.planes[plane * self.numbering.hexes + self.numbering.hex(pos)]
    }

    fn mark(&mut self, plane: usize, pos: Pos) {
        *self.at(plane, pos) = FULL;
    }

    /// Where several things share a hex, the greatest shows.
    fn raise(&mut self, plane: Plane, pos: Pos, value: u8) {
        let byte = self.at(plane as usize, pos);
        *byte = value.max(*byte);
    }

    fn fill(&mut self, plane: Plane, value: u8) {
        let hexes = self.numbering.hexes;
        self.planes[plane as usize * hexes..][..hexes].fill(value);
    }

    fn ground(&mut self) {
        let (view, hexes, is_turned) = (self.view, self.numbering.hexes, self.numbering.is_turned);
        let (planes, kinds) = (&mut *self.planes, &self.types.terrain_types[..]);
        view.hexes().enumerate().for_each(|(place, (sight, kind))| {
            let hex = if is_turned { hexes - 1 - place } else { place };
            planes[Plane::Visible as usize * hexes + hex] = flag(sight == Visibility::Visible);
            planes[Plane::Partial as usize * hexes + hex] = flag(sight == Visibility::Partial);
            // Writing a 0 for a hidden hex is quicker than a branch.
            planes[kinds[kind.unwrap_or(0)] * hexes + hex] = flag(kind.is_some());
        });
        view.contacts().for_each(|pos| self.mark(Plane::Contact as usize, pos));
    }

    fn unit(&mut self, unit: Unit<'_>) {
        if unit.garrison().is_some() {
            return;
        }
        let (rules, pos, is_own) = (self.view.rules(), unit.pos(), unit.player() == self.player);
        self.mark(FACING + self.numbering.way(unit.facing()), pos);
        if let Some(kind) = rules.unit_types().element_offset(unit.unit_type()) {
            self.mark(self.types.unit_types[kind], pos);
        }
        for (plane, value) in [
            (if is_own { Plane::Own } else { Plane::Enemy }, FULL),
            (Plane::Soldiers, share(unit.soldiers(), unit.max_soldiers())),
            (Plane::ActionPoints, share(unit.action_points(), unit.max_action_points())),
            (Plane::Morale, share(unit.morale(), 100)),
            (Plane::Will, share(unit.will(), rules.will().maximum)),
            (Plane::Acted, flag(unit.has_acted())),
            (Plane::Special, flag(unit.has_used_special())),
            (Plane::BrokenAway, flag(unit.has_broken_away())),
            (Plane::Engaged, flag(unit.engaged_with().is_some())),
            (Plane::Disrupted, flag(unit.is_disrupted())),
            (Plane::Routed, flag(unit.is_routed())),
            (Plane::Generals, share(unit.generals().count() as u32, rules.max_generals())),
        ] {
            *self.at(plane as usize, pos) = value;
        }
    }

    /// Enemies that are remembered, and friends that are expected.
    fn absentees(&mut self) {
        let view = self.view;
        let nearness = |round: u32| share(1, 1 + round.abs_diff(view.turn()));
        for entry in view.roster().filter(|it| !it.destroyed && view.unit(it.id).is_none()) {
            if let Some(arrival) = entry.arrives.filter(|_| entry.player == self.player) {
                self.raise(Plane::Arrival, arrival.at, nearness(arrival.round));
            } else if let Some(seen) = view.last_seen(entry.id) {
                self.raise(Plane::LastSeen, seen.at, nearness(seen.turn));
            }
        }
    }

    fn castles(&mut self) {
        let view = self.view;
        for castle in view.castles() {
            let is_own = castle.player() == self.player;
            let plane = if is_own { Plane::OwnCastle } else { Plane::EnemyCastle };
            self.raise(plane, castle.pos(), share(castle.health(), castle.max_health()));
            let inside = castle.garrison().map_or(0, |units| units.len() as u32);
            self.raise(
                Plane::Garrison,
                castle.pos(),
                share(inside, view.rules().castle().garrison),
            );
        }
    }

    fn objectives(&mut self) {
        let view = self.view;
        for (index, objective) in view.objectives().iter().enumerate() {
            let is_own = objective.player() == self.player;
            let held = share(view.progress(index).unwrap_or(0), objective.rounds().unwrap_or(1));
            for &pos in objective.hexes() {
                self.raise(if is_own { Plane::OwnGoal } else { Plane::EnemyGoal }, pos, FULL);
                self.raise(Plane::Held, pos, held);
            }
            if let Some(unit) = objective.unit().and_then(|unit| view.unit(unit)) {
                self.raise(Plane::Named, unit.pos(), FULL);
            }
        }
    }
}
