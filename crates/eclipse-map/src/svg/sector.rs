//! One sector, drawn around (0, 0).

use hexgeo::{Direction, Hex, Layout, Point};
use hexgeo_files::svg::{Element, Num};

use super::palette::Palette;
use super::symbols::{self, FAINT, INK, bold, group};
use super::{LAYOUT, SIZE};
use crate::word::listed;
use crate::{Sector, Tile, View};

/// Whether a wormhole on this edge meets one on the other side.
pub(super) fn is_live(view: &View, sector: &Sector, edge: Direction) -> bool {
    let across = view.sector(sector.cell().neighbour(edge));
    sector.wormholes().contains(edge)
        && across.is_some_and(|s| s.wormholes().contains(edge.opposite()))
}

/// Puts a symbol that was drawn for the east edge on `edge` of the hex at (0, 0).
pub(super) fn on_edge(edge: Direction, symbol: Element) -> Element {
    let apothem = Num(LAYOUT.edge_midpoint(Hex::ORIGIN, Direction::East).x);
    let turn = -60 * edge.index() as i32;
    group().attr("transform", format_args!("rotate({turn}) translate({apothem})")).child(symbol)
}

/// Symbols side by side, shrunk together if they would be wider than `width`.
fn row(y: f64, pitch: f64, width: f64, symbols: Vec<Element>) -> Option<Element> {
    let count = symbols.len() as f64;
    let scale = Num((width / (pitch * count)).min(1.0));
    let placed = symbols.into_iter().enumerate().map(|(index, symbol)| {
        Element::group_at(Point::new((index as f64 - (count - 1.0) / 2.0) * pitch, 0.0))
            .child(symbol)
    });
    let transform = format!("translate(0,{}) scale({scale})", Num(y));
    (count > 0.0).then(|| group().attr("transform", transform).children(placed))
}

pub(super) fn draw(view: &View, sector: &Sector, tile: &Tile, palette: &Palette) -> Element {
    let outline = |inset: f64| Element::polygon(Layout::pointy(SIZE - inset).corners(Hex::ORIGIN));
    let mut drawing = Element::group_at(LAYOUT.centre(sector.cell()))
        .tooltip(describe(sector, tile))
        .child(outline(1.0).fill(symbols::tile_colour(tile.kind())).stroke("#56628a", 1.0));
    if let Some(owner) = sector.owner() {
        drawing.push(outline(4.0).fill("none").stroke(&palette[owner], 2.5));
    }
    for edge in sector.wormholes() {
        drawing.push(on_edge(edge, symbols::wormhole(is_live(view, sector, edge))));
    }
    drawing.push(bold(
        Point::new(0.0, -49.0),
        14.0,
        format_args!("{:03}", tile.id().number()),
        INK,
    ));
    let Hex { q, r } = sector.cell();
    drawing.push(Element::text(Point::new(0.0, 54.0), 9.0, format_args!("{q},{r}")).fill(FAINT));
    drawing.children(
        [
            row(-25.0, 23.0, 96.0, marks(sector, tile, palette)),
            row(2.0, 18.0, 98.0, squares(sector, palette)),
            row(28.0, 22.0, 92.0, ships(sector, palette)),
        ]
        .into_iter()
        .flatten(),
    )
}

fn marks(sector: &Sector, tile: &Tile, palette: &Palette) -> Vec<Element> {
    let marks = [
        Some(symbols::points(tile.points())),
        sector.owner().map(|owner| symbols::disc(owner, &palette[owner])),
        sector.has_discovery().then(symbols::discovery),
        tile.has_artifact().then(symbols::artifact),
        sector.has_warp_portal().then(symbols::warp_portal),
        sector.has_monolith().then(symbols::monolith),
    ];
    marks.into_iter().flatten().collect()
}

fn squares(sector: &Sector, palette: &Palette) -> Vec<Element> {
    let each = sector.squares().iter().flat_map(|(square, count)| {
        let cube = move |nth| sector.owner().filter(|_| nth < sector.cubes()[square]);
        (0..count).map(move |nth| symbols::square(square, cube(nth).map(|owner| &palette[owner])))
    });
    each.collect()
}

fn ships(sector: &Sector, palette: &Palette) -> Vec<Element> {
    let neutral =
        [('D', sector.has_defender().into()), ('G', sector.guardians()), ('A', sector.ancients())];
    let neutral = neutral.into_iter().filter(|&(_, count)| count > 0);
    let players = sector.fleets().flat_map(|(player, ships)| {
        ships.iter().map(move |(class, count)| (symbols::ship(class, &palette[player]), count))
    });
    let all = neutral.map(|(letter, count)| (symbols::hostile(letter), count)).chain(players);
    all.map(|(symbol, count)| symbols::counted(symbol, count)).collect()
}

fn describe(sector: &Sector, tile: &Tile) -> String {
    let name = tile.name().map_or(String::new(), |name| format!(" ({name})"));
    let squares =
        listed(sector.squares().iter().map(|(square, count)| format!("{count} {square}")));
    let (id, cell, rotation) = (tile.id(), sector.cell(), sector.rotation());
    format!("Tile {id}{name} at {cell}, rotation {rotation}. Squares: {squares}.")
}
