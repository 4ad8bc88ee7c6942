//! The key below a picture.

use std::collections::BTreeSet;

use hexgeo::{Direction, DirectionSet};
use hexgeo_files::svg::{Canvas, Element};

use super::sprite::Sprite;
use super::{figures, ground, livery, marks, narrate};
use crate::ground::TerrainKind;
use crate::rules::UnitKind;
use crate::{Player, Rules, Terrain, Visibility};

/// Something to explain, in the order of the legend.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
    Side(Player),
    Type(UnitKind),
    Facing,
    Strength,
    Id,
    General,
    Disrupted,
    Engaged,
    Routed,
    Named,
    Goal(Player),
    Arrival,
    Reserve,
    Trigger,
    Contact(Player),
    Trail,
    Castle,
    Garrison,
    Ruin,
    Terrain(TerrainKind),
    Fog(Visibility),
}

/// Explains each kind of thing among `sprites`, and nothing else.
pub(super) fn add(canvas: &mut Canvas, sprites: &BTreeSet<Sprite>, rules: &Rules) {
    let mut topics = BTreeSet::from(Player::ALL.map(Topic::Side));
    for &sprite in sprites {
        topics.extend(match sprite {
            Sprite::Ground { terrain, .. } => vec![Topic::Terrain(terrain)],
            Sprite::Ruin => vec![Topic::Ruin],
            Sprite::Castle(_) | Sprite::Walls { .. } => vec![Topic::Castle],
            Sprite::Fog(visibility) => vec![Topic::Fog(visibility)],
            Sprite::Trail { .. } => vec![Topic::Trail],
            Sprite::Garrison { .. } => vec![Topic::Garrison],
            Sprite::Contact(player) => vec![Topic::Contact(player)],
            Sprite::Facing(..) => vec![Topic::Facing],
            Sprite::Unit { kind, .. } => vec![Topic::Type(kind), Topic::Id],
            Sprite::Strength { .. } => vec![Topic::Strength],
            Sprite::General => vec![Topic::General],
            Sprite::Disrupted => vec![Topic::Disrupted],
            Sprite::Engaged => vec![Topic::Engaged],
            Sprite::Routed => vec![Topic::Routed],
            Sprite::Named => vec![Topic::Named],
            Sprite::Goal(player, _) => vec![Topic::Goal(player)],
            Sprite::Arrival(..) => vec![Topic::Arrival],
            Sprite::Reserve(_) => vec![Topic::Reserve],
            Sprite::Trigger => vec![Topic::Trigger],
            Sprite::Blow { .. } | Sprite::Loss(_) | Sprite::Miss | Sprite::Gain(_) => Vec::new(),
        });
    }
    for topic in topics {
        let (scale, parts) = symbol(topic, rules);
        let scaled = Element::new("g").attr("transform", format_args!("scale({scale})"));
        canvas.legend(scaled.children(parts), label(topic, rules));
    }
}

fn symbol(topic: Topic, rules: &Rules) -> (f64, Vec<Element>) {
    const BLUE: Player = Player::One;
    let tile = |kind| {
        let terrain = rules.terrain_kind(kind);
        let is_way = matches!(terrain.base(), Terrain::Road | Terrain::Bridge);
        let ends = [Direction::East, Direction::West].into_iter().filter(|_| is_way);
        ground::tile(terrain, ends.collect::<DirectionSet>(), false)
    };
    match topic {
        Topic::Side(player) => (0.55, vec![figures::disc(player)]),
        Topic::Type(kind) => {
            let emblem = figures::emblem(BLUE, rules.table(kind)).attr("transform", "scale(1.4)");
            (0.58, vec![figures::disc(BLUE), emblem])
        }
        Topic::Facing => (0.52, vec![figures::disc(BLUE), figures::facing(BLUE, Direction::East)]),
        Topic::Strength => (0.62, vec![figures::disc(BLUE), figures::strength(70, 100)]),
        Topic::Id => (1.2, vec![marks::number(BLUE, 1).0]),
        Topic::General => (1.3, vec![marks::general().0]),
        Topic::Disrupted => (1.3, vec![marks::disrupted().0]),
        Topic::Engaged => (1.3, vec![marks::engaged().0]),
        Topic::Routed => (1.3, vec![marks::routed().0]),
        Topic::Named => (1.3, vec![marks::named().0]),
        Topic::Goal(player) => (0.42, vec![marks::goal(player)]),
        Topic::Arrival => (0.7, vec![marks::arrival(BLUE, Some(4))]),
        Topic::Reserve => (0.7, vec![marks::arrival(BLUE, None)]),
        Topic::Trigger => (0.8, vec![marks::trigger()]),
        Topic::Contact(player) => (0.65, vec![figures::contact(player)]),
        Topic::Trail => {
            let step = marks::trail(BLUE, Some(Direction::East), true);
            (0.5, vec![Element::new("g").attr("transform", "translate(-24,0)").child(step)])
        }
        Topic::Castle => (0.48, vec![figures::castle(BLUE), figures::walls(1, 1)]),
        Topic::Garrison => (1.1, vec![marks::garrison_sign(BLUE, 2)]),
        Topic::Ruin => (0.5, vec![figures::ruin()]),
        Topic::Terrain(terrain) => (0.42, vec![tile(terrain)]),
        Topic::Fog(visibility) => {
            (0.42, vec![tile(Terrain::Plains.into()), ground::fog(visibility)])
        }
    }
}

fn label(topic: Topic, rules: &Rules) -> String {
    match topic {
        Topic::Side(player) => return format!("{}, player {player}", livery(player).name),
        Topic::Terrain(terrain) => return narrate::spaced(rules.terrain_kind(terrain).name()),
        Topic::Type(kind) => return narrate::spaced(rules.table(kind).name()),
        Topic::Goal(player) => return format!("{}'s objective", livery(player).name),
        Topic::Routed => "routed",
        Topic::Named => "objective's unit",
        Topic::Arrival => "arrives in round",
        Topic::Reserve => "reserve",
        Topic::Trigger => "fires a trigger",
        Topic::Facing => "facing",
        Topic::Strength => "soldiers left",
        Topic::Id => "unit id",
        Topic::General => "general",
        Topic::Disrupted => "disrupted",
        Topic::Engaged => "engaged",
        Topic::Contact(_) => "unidentified",
        Topic::Trail => "recent move",
        Topic::Castle => "castle and health",
        Topic::Garrison => "units inside",
        Topic::Ruin => "fallen castle",
        Topic::Fog(Visibility::Hidden) => "unexplored",
        Topic::Fog(Visibility::Explored) => "out of sight",
        Topic::Fog(_) => "edge of sight",
    }
    .to_owned()
}
