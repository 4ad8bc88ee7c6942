//! What to draw on each hex of a view.

use std::cmp::Reverse;

use hexgeo::{Direction, DirectionSet, Hex};

use super::sprite::Sprite;
use crate::{Castle, Event, Pos, RosterEntry, Terrain, Trail, Unit, View, Visibility, When};

/// Sprites by hex, row by row, each hex's from the bottom up, without repeats.
pub(super) type Scene = Vec<(Pos, Sprite)>;

/// All of a view.
pub(super) fn scene(view: &View) -> Scene {
    let (mut scene, mut sprites) = (Scene::new(), Vec::new());
    for pos in view.board_size().positions() {
        add_hex(view, pos, &mut sprites);
        scene.extend(sprites.drain(..).map(|sprite| (pos, sprite)));
    }
    scene.extend(goals(view));
    scene.extend(triggers(view));
    scene.extend(view.roster().filter_map(arrival));
    scene.extend(view.trails().iter().flat_map(|it| trail(it, view.turn())));
    // The stable sort makes use of the ground being in order already.
    scene.sort();
    scene.dedup();
    scene
}

/// A hex's ground and fog, and what stands on it.
pub(super) fn add_hex(view: &View, pos: Pos, sprites: &mut Vec<Sprite>) {
    if let Some(terrain) = view.terrain_type(pos) {
        // Any pattern without stripes will do; it keeps a wood from looking stamped.
        let mirrored = (pos.x * 7 + pos.y * pos.y * 3 + pos.x * pos.y) % 5 < 2;
        let links = links(view, pos, terrain.base());
        sprites.push(Sprite::Ground { terrain: terrain.kind, links, mirrored });
    }
    let visibility = view.visibility(pos);
    sprites.extend((visibility != Visibility::Visible).then_some(Sprite::Fog(visibility)));
    if let Some(castle) = view.castle_on(pos) {
        add_castle(castle, sprites);
    }
    match (view.unit_at(pos), view.player()) {
        (Some(unit), _) => add_unit(view, unit, sprites),
        (None, Some(viewer))
            if !view.state.tiles[view.state.shape().cell(pos)].occupant.is_none() =>
        {
            sprites.push(Sprite::Contact(viewer.opponent()));
        }
        _ => {}
    }
}

/// The sides that a road or bridge leads to, or on which water has a shore.
fn links(view: &View, pos: Pos, terrain: Terrain) -> DirectionSet {
    let sides = |joins: fn(Terrain) -> bool| -> DirectionSet {
        let joined = |side: &Direction| {
            view.terrain_type(pos.neighbour(*side)).is_some_and(|it| joins(it.base()))
        };
        Direction::ALL.into_iter().filter(joined).collect()
    };
    let paved = || without_shortcuts(sides(|t| matches!(t, Terrain::Road | Terrain::Bridge)));
    let dry =
        || sides(|other| !matches!(other, Terrain::Water | Terrain::DeepWater | Terrain::Bridge));
    let through = |side: Direction| DirectionSet::from_iter([side, side.opposite()]);
    match terrain {
        Terrain::Water | Terrain::DeepWater => dry(),
        Terrain::Road => match paved() {
            paved if paved.len() >= 2 => paved,
            paved => through(paved.iter().next().unwrap_or(Direction::East)),
        },
        Terrain::Bridge => {
            // The deck lies along the axis with the most road and bank at its two ends.
            let (paved, dry) = (paved(), dry());
            let support = |side| {
                let is_paved = paved.contains(side);
                u32::from(is_paved) + 2 * u32::from(is_paved || dry.contains(side))
            };
            let axes = Direction::ALL.into_iter();
            let axis = axes.min_by_key(|&side| Reverse(support(side) + support(side.opposite())));
            paved | through(axis.unwrap_or(Direction::East))
        }
        _ => DirectionSet::default(),
    }
}

/// Leaves out the level side of each triangle of paved hexes, so that a wide road is not all loops.
fn without_shortcuts(paved: DirectionSet) -> DirectionSet {
    let is_shortcut = |side| match side {
        Direction::East => {
            paved.contains(Direction::NorthEast) || paved.contains(Direction::SouthEast)
        }
        Direction::West => {
            paved.contains(Direction::NorthWest) || paved.contains(Direction::SouthWest)
        }
        _ => false,
    };
    paved.iter().filter(|&side| !is_shortcut(side)).collect()
}

fn add_castle(castle: Castle<'_>, sprites: &mut Vec<Sprite>) {
    if castle.has_fallen() {
        return sprites.push(Sprite::Ruin);
    }
    let player = castle.player();
    sprites.push(Sprite::Castle(player));
    sprites.push(Sprite::Walls { health: castle.health(), of: castle.max_health() });
    if let Some(units @ 1..) = castle.garrison().map(|units| units.len() as u32) {
        sprites.push(Sprite::Garrison { player, units });
    }
}

fn add_unit(view: &View, unit: Unit<'_>, sprites: &mut Vec<Sprite>) {
    let (id, player, kind) = (unit.id(), unit.player(), unit.unit_type().kind);
    let parts = [
        Some(Sprite::Unit { id, player, kind }),
        Some(Sprite::Strength { soldiers: unit.soldiers(), of: unit.max_soldiers() }),
        Some(Sprite::Facing(player, unit.facing())),
        unit.generals().next().map(|_| Sprite::General),
        unit.is_disrupted().then_some(Sprite::Disrupted),
        unit.engaged_with().map(|_| Sprite::Engaged),
        unit.is_routed().then_some(Sprite::Routed),
        view.objectives().iter().any(|it| it.unit == Some(id)).then_some(Sprite::Named),
    ];
    sprites.extend(parts.into_iter().flatten());
}

/// The hexes of the objectives, explored or not.
pub(super) fn goals(view: &View) -> impl Iterator<Item = (Pos, Sprite)> {
    let objectives = view.objectives().iter();
    objectives.flat_map(|it| it.hexes.iter().map(|&pos| (pos, Sprite::Goal(it.player, it.kind))))
}

/// The hexes that would fire a trigger, of which only the referee's view has any.
pub(super) fn triggers(view: &View) -> Scene {
    let hexes = view.state.script.waiting().flat_map(|(_, trigger)| match &trigger.when {
        When::Enters { hexes, .. } => &hexes[..],
        _ => &[],
    });
    hexes.map(|&pos| (pos, Sprite::Trigger)).collect()
}

pub(super) fn arrival(entry: RosterEntry<'_>) -> Option<(Pos, Sprite)> {
    let reserve = entry.reserve.map(|at| (at, Sprite::Reserve(entry.player)));
    entry.arrives.map(|due| (due.at, Sprite::Arrival(entry.player, due.round))).or(reserve)
}

/// The steps of a trail, as they look in round `turn`.
pub(super) fn trail(trail: &Trail, turn: u32) -> impl Iterator<Item = (Pos, Sprite)> {
    let (player, this_turn) = (trail.player, trail.turn == turn);
    trail.path.iter().enumerate().map(move |(index, &pos)| {
        let next = trail.path.get(index + 1);
        let towards = Direction::ALL.into_iter().find(|&d| next == Some(&pos.neighbour(d)));
        (pos, Sprite::Trail { this_turn, player, towards })
    })
}

/// The blow or the heal of an event that has just happened, if it is one.
pub(super) fn blow(view: &View, event: &Event) -> Scene {
    let (from, at, toll) = match *event {
        Event::Attacked { from, at, missed: true, .. } => (from, at, Sprite::Miss),
        Event::Attacked { from, at, casualties, .. } => (from, at, Sprite::Loss(casualties)),
        Event::Besieged { unit, at, damage, .. } => {
            (view.unit(unit).map(Unit::pos), at, Sprite::Loss(damage))
        }
        Event::Healed { at: Some(at), gained: Some(gained), .. } => {
            (None, at, Sprite::Gain(gained))
        }
        _ => return Scene::new(),
    };
    let arrow = from.map(|from| Sprite::Blow { from: Hex::from(from) - Hex::from(at) });
    arrow.into_iter().chain([toll]).map(|sprite| (at, sprite)).collect()
}
