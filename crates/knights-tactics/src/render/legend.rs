//! The key below a picture.

use std::collections::BTreeSet;

use hexgeo::svg::{Canvas, Element};
use hexgeo::{Direction, DirectionSet};

use super::sprite::Sprite;
use super::{figures, ground, livery, marks, narrate};
use crate::{Class, Player, Terrain, Visibility};

/// Something to explain, in the order of the legend.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Topic {
    Side(Player),
    Class(Class),
    Facing,
    Strength,
    Id,
    General,
    Disrupted,
    Engaged,
    Contact(Player),
    Trail,
    Castle,
    Garrison,
    Ruin,
    Terrain(Terrain),
    Fog(Visibility),
}

/// Explains each kind of thing among `sprites`, and nothing else.
pub(super) fn add(canvas: &mut Canvas, sprites: &BTreeSet<Sprite>) {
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
            Sprite::Unit { class, .. } => vec![Topic::Class(class), Topic::Id],
            Sprite::Strength { .. } => vec![Topic::Strength],
            Sprite::General => vec![Topic::General],
            Sprite::Disrupted => vec![Topic::Disrupted],
            Sprite::Engaged => vec![Topic::Engaged],
            Sprite::Blow { .. } | Sprite::Loss(_) => Vec::new(),
        });
    }
    for topic in topics {
        let (scale, parts) = symbol(topic);
        let scaled = Element::new("g").attr("transform", format_args!("scale({scale})"));
        canvas.legend(scaled.children(parts), label(topic));
    }
}

fn symbol(topic: Topic) -> (f64, Vec<Element>) {
    const BLUE: Player = Player::One;
    let tile = |terrain| {
        let is_way = matches!(terrain, Terrain::Road | Terrain::Bridge);
        let ends = [Direction::East, Direction::West].into_iter().filter(|_| is_way);
        ground::tile(terrain, ends.collect::<DirectionSet>(), false)
    };
    match topic {
        Topic::Side(player) => (0.55, vec![figures::disc(player)]),
        Topic::Class(class) => {
            let emblem = figures::emblem(BLUE, class).attr("transform", "scale(1.4)");
            (0.58, vec![figures::disc(BLUE), emblem])
        }
        Topic::Facing => (0.52, vec![figures::disc(BLUE), figures::facing(BLUE, Direction::East)]),
        Topic::Strength => (0.62, vec![figures::disc(BLUE), figures::strength(70, 100)]),
        Topic::Id => (1.2, vec![marks::number(BLUE, 1).0]),
        Topic::General => (1.3, vec![marks::general().0]),
        Topic::Disrupted => (1.3, vec![marks::disrupted().0]),
        Topic::Engaged => (1.3, vec![marks::engaged().0]),
        Topic::Contact(player) => (0.65, vec![figures::contact(player)]),
        Topic::Trail => {
            let step = marks::trail(BLUE, Some(Direction::East), true);
            (0.5, vec![Element::new("g").attr("transform", "translate(-24,0)").child(step)])
        }
        Topic::Castle => (0.48, vec![figures::castle(BLUE), figures::walls(1, 1)]),
        Topic::Garrison => (1.1, vec![marks::garrison_sign(BLUE, 2)]),
        Topic::Ruin => (0.5, vec![figures::ruin()]),
        Topic::Terrain(terrain) => (0.42, vec![tile(terrain)]),
        Topic::Fog(visibility) => (0.42, vec![tile(Terrain::Plains), ground::fog(visibility)]),
    }
}

fn label(topic: Topic) -> String {
    match topic {
        Topic::Side(player) => return format!("{}, player {player}", livery(player).name),
        Topic::Terrain(terrain) => return narrate::spaced(terrain.name()),
        Topic::Class(class) => class.name(),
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
