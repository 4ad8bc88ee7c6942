//! The legend: each mark that the picture uses, and no other.

use hexgeo::{Hex, Layout};
use hexgeo_files::svg::{Canvas, Element};

use super::palette::Palette;
use super::symbols::{self, FAINT, INK, group};
use super::{SvgOptions, zone_outline};
use crate::{Sector, ShipClass, Square, Tile, TileKind, View};

pub(super) fn add(canvas: &mut Canvas, view: &View, options: &SvgOptions, palette: &Palette) {
    for player in view.players() {
        canvas.legend(symbols::disc(player.id(), &palette[player.id()]), player.species().name());
    }
    let tiles = || view.sectors().filter_map(|sector| view.tile_set().tile(sector.tile()));
    for &kind in TileKind::ALL.iter().filter(|&&kind| tiles().any(|tile| tile.kind() == kind)) {
        canvas.legend_swatch(symbols::tile_colour(kind), format_args!("{kind} tile"));
    }
    let mirrored = group().attr("transform", "scale(-1,1)").child(symbols::wormhole(true));
    let connection = group().children([symbols::wormhole(true), mirrored, symbols::connection()]);
    canvas.legend(symbols::wormhole(false), "wormhole");
    canvas.legend(connection, "connection");
    canvas.legend(symbols::points(2), "victory points");
    for square in [Square::Money, Square::Science, Square::Materials, Square::Wild] {
        canvas.legend(symbols::square(square, None), square);
    }
    canvas.legend(symbols::square(Square::AdvancedWild, None), "advanced");
    canvas.legend(
        symbols::square(Square::Wild, view.player_ids().next().map(|id| &palette[id])),
        "with a cube",
    );

    let any = |test: &dyn Fn(&Sector) -> bool| view.sectors().any(test);
    let marks = [
        (any(&Sector::has_orbital), symbols::square(Square::Orbital, None), "orbital"),
        (any(&Sector::has_discovery), symbols::discovery(), "discovery"),
        (tiles().any(Tile::has_artifact), symbols::artifact(), "artifact"),
        (any(&Sector::has_warp_portal), symbols::warp_portal(), "warp portal"),
        (any(&Sector::has_monolith), symbols::monolith(), "monolith"),
        (any(&|sector| sector.ancients() > 0), symbols::hostile('A'), "ancient"),
        (any(&|sector| sector.guardians() > 0), symbols::hostile('G'), "guardian"),
        (any(&Sector::has_defender), symbols::hostile('D'), "centre's defender"),
    ];
    for (_, symbol, label) in marks.into_iter().filter(|(shown, ..)| *shown) {
        canvas.legend(symbol, label);
    }
    for &class in ShipClass::ALL {
        if any(&|sector| sector.fleets().any(|(_, ships)| ships[class] > 0)) {
            canvas.legend(symbols::ship(class, FAINT), class);
        }
    }

    let small = || Element::polygon(Layout::pointy(10.0).corners(Hex::ORIGIN));
    if let Some(player) = options.explorer(view) {
        let colour = &palette[player];
        canvas.legend(
            zone_outline(small(), colour, true),
            format_args!("player {player} can explore"),
        );
        canvas
            .legend(zone_outline(small(), colour, false), "can explore, but no wormhole faces it");
    }
    if view.hand().is_some() {
        canvas.legend(small().fill("none").stroke(INK, 2.0), "being explored");
    }
}
