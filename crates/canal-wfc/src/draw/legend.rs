//! The legend of a map.

use std::collections::BTreeMap;

use hexgeo::Orientation;
use hexgeo_files::svg::{Canvas, Element};

use super::TileSize;
use super::art::{Art, Feature, socket_colour};
use super::look::Look;
use super::water::water_colour;
use crate::Map;

/// Lists each thing that the drawn `looks` show, by the plainest of them that has it.
pub(super) fn list_features(
    canvas: &mut Canvas,
    map: &Map,
    looks: impl Iterator<Item = Look>,
    orientation: Orientation,
) {
    let (tiles, levels) = (map.tileset(), map.level_count());
    let mut plainest: BTreeMap<Feature, (usize, Look)> = BTreeMap::new();
    for look in looks {
        let art = Art::of(tiles, look, levels);
        let clutter = (art.features.len() * 100 + art.elements.len()) * 10 + look.like().len();
        for feature in art.features {
            let best = plainest.entry(feature).or_insert((clutter, look));
            *best = (clutter, look).min(*best);
        }
    }
    for (feature, (_, look)) in plainest {
        let label = match feature {
            Feature::Canal => "canal",
            Feature::Lake => "lake",
            Feature::Lock => "lock",
            Feature::Fall => "lock, pointing uphill",
            Feature::Aqueduct => "aqueduct",
            Feature::Towpath => "towpath",
            Feature::Bridge => "bridge",
            Feature::Road => "road",
            Feature::Basin => "basin",
            Feature::Wharf => "wharf",
            Feature::Boat => "boat",
            Feature::Houses => "houses",
            Feature::Church => "church",
            Feature::Farm => "farm",
            Feature::Windmill => "windmill",
            Feature::Wood => "wood",
            Feature::Field => "field",
            Feature::Land => "land",
            Feature::Landmark(scenery) => scenery.name(),
            Feature::Line(socket) => tiles.sockets()[socket].name(),
            Feature::Ground(socket) => {
                let socket = &tiles.sockets()[socket];
                if tiles.table()[look.variant].sockets != [socket.index; 6] {
                    canvas.legend_swatch(&socket_colour(socket), socket.name());
                    continue;
                }
                socket.name()
            }
            Feature::Level(height) => {
                let water = Element::path("M-12,0H12").stroke(&water_colour(height, levels), 10.0);
                canvas.legend(water, format_args!("level {height}"));
                continue;
            }
        };
        let size = TileSize::of_hex(14, orientation);
        canvas.legend(Art::of(tiles, look, levels).fitted(size), label);
    }
}
