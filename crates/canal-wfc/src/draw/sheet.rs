//! Contact sheets: groups of tiles, each with its sockets marked.

use std::collections::{BTreeMap, BTreeSet};

use hexgeo::{Bounds, Direction, Hex, Layout, Orientation, Point};
use hexgeo_files::svg::{Canvas, Element, Xy};
use hexgeo_files::text::shortened;

use super::art::{Art, socket_colour};
use super::look::Look;
use super::{TileSize, named, stamp};
use crate::{Socket, TileSet, Variant};

const CARD: Point = Point::new(124.0, 104.0);
const COLUMNS: usize = 9;
const HEADING: f64 = 34.0;

/// A heading, and the variants under it with a line of small print for each.
pub(crate) struct Group<'a> {
    pub(crate) heading: String,
    pub(crate) cards: Vec<(Variant<'a>, String)>,
}

pub(crate) fn draw(
    tiles: &TileSet,
    title: &str,
    groups: &[Group<'_>],
    label: impl Fn(&Socket) -> String,
) -> String {
    let height = |group: &Group<'_>| HEADING + group.cards.len().div_ceil(COLUMNS) as f64 * CARD.y;
    let max = Point::new(COLUMNS as f64 * CARD.x, groups.iter().map(height).sum());
    let mut canvas = Canvas::new(Bounds { min: Point::default(), max }, title);
    let size = TileSize::of_hex(30, Orientation::Pointy);
    let rises = tiles.table().iter().flat_map(|entry| entry.rise);
    let levels = 1 + rises.map(i8::unsigned_abs).max().unwrap_or(0);
    let (mut defined, mut sockets, mut top) = (BTreeMap::new(), BTreeSet::new(), 0.0);
    for group in groups {
        let heading =
            Element::label(Point::new(0.0, top + 14.0), 15.0, shortened(&group.heading, 120));
        canvas.add(heading.attr("font-weight", "bold"));
        for (place, (variant, note)) in group.cards.iter().enumerate() {
            let (column, row) = ((place % COLUMNS) as f64, (place / COLUMNS) as f64);
            let at = Point::new((column + 0.5) * CARD.x, top + HEADING + row * CARD.y + 33.0);
            let tile = tiles.tile_index(variant.tile().id());
            let Some(index) = tile.and_then(|tile| tiles.variant_index(tile, variant.rotation()))
            else {
                continue;
            };
            let id = defined.entry(index).or_insert_with(|| {
                let art = Art::of(tiles, Look::alone(tiles, index), levels);
                let (id, drawing) = named(index, art.fitted(size));
                canvas.add(Element::new("defs").child(drawing));
                id
            });
            canvas.add(stamp(id, at));
            for side in Direction::ALL {
                let [a, b] = Layout::pointy(34.0).with_origin(at).edge(Hex::ORIGIN, side);
                let bar =
                    Element::path(format_args!("M{}L{}", Xy(a.lerp(b, 0.14)), Xy(a.lerp(b, 0.86))));
                canvas.add(
                    bar.stroke(&socket_colour(variant.socket(side)), 4.0)
                        .tooltip(variant.socket(side).name()),
                );
                sockets.insert(usize::from(variant.socket(side).index));
            }
            let id = variant.tile().id();
            canvas.add(
                Element::text(at + Point::new(0.0, 44.0), 11.0, shortened(id, 21)).tooltip(id),
            );
            canvas.add(Element::text(at + Point::new(0.0, 57.0), 10.0, note).fill("#6b7078"));
        }
        top += height(group);
    }
    for socket in sockets.into_iter().map(|index| &tiles.sockets()[index]) {
        canvas
            .legend(Element::path("M-10,0H10").stroke(&socket_colour(socket), 5.0), label(socket));
    }
    canvas.finish()
}
