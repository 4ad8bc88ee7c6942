//! The picture of a galaxy. It is drawn from a [`View`], so it shows nothing hidden.

mod legend;
mod palette;
mod sector;
mod symbols;

use hexgeo::{Bounds, Direction, Hex, Layout, Point};
use hexgeo_files::svg::{Canvas, Element};

use crate::{PlayerId, View, Zone};
use palette::Palette;
use symbols::{FAINT, INK, SPACE, bold};

const SIZE: f64 = 72.0;
const LAYOUT: Layout = Layout::pointy(SIZE);

/// What [`View::to_svg_with`] adds to the picture.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SvgOptions {
    zones_of: Option<PlayerId>,
    ids: bool,
}

impl SvgOptions {
    /// The plain picture.
    pub fn new() -> Self {
        Self::default()
    }

    /// Outlines the zones that a player can explore, and marks those that no wormhole of theirs
    /// faces. A player who is not in the game has none.
    #[must_use]
    pub fn with_explorable_zones(self, player: PlayerId) -> Self {
        Self { zones_of: Some(player), ..self }
    }

    /// Marks the cells for a page's scripts and styles. Each sector has the id `sector_Q_R`, and
    /// each empty cell that is drawn `zone_Q_R`, such as `sector_2_-1`. Both have the class
    /// `sector` or `zone`, `data-q` and `data-r`; a sector also has `data-tile`.
    #[must_use]
    pub fn with_ids(self) -> Self {
        Self { ids: true, ..self }
    }

    fn marked(&self, element: Element, class: &str, Hex { q, r }: Hex) -> Element {
        if !self.ids {
            return element;
        }
        let named = element.attr("id", format_args!("{class}_{q}_{r}")).attr("class", class);
        // An outline without a fill would otherwise take clicks only on its line.
        named.attr("data-q", q).attr("data-r", r).attr("pointer-events", "all")
    }

    fn explorer(&self, view: &View) -> Option<PlayerId> {
        self.zones_of.filter(|&player| view.player(player).is_some())
    }
}

impl View {
    /// The galaxy as an SVG document with a legend. North is up.
    pub fn to_svg(&self) -> String {
        self.to_svg_with(&SvgOptions::new())
    }

    /// [`to_svg`](Self::to_svg) with options.
    pub fn to_svg_with(&self, options: &SvgOptions) -> String {
        let palette = Palette::of(self);
        let explorer = options.explorer(self);
        let zones = explorer.map_or(Vec::new(), |player| self.explorable_zones(player));
        let cells = (self.sectors().map(|sector| sector.cell()))
            .chain(zones.iter().map(|zone| zone.cell))
            .chain(self.hand().map(|hand| hand.zone()))
            .chain(Hex::ORIGIN.ring(2));
        let origin = Point::new(0.0, 0.0);
        let bounds = LAYOUT.bounds(cells).unwrap_or(Bounds { min: origin, max: origin });
        let title = format!("An Eclipse galaxy ({})", self.tile_set().name());
        let mut canvas = Canvas::new(bounds, title).with_colours(SPACE, INK);

        let explored = self.hand().map(|hand| hand.zone());
        for cell in Hex::ORIGIN.range(2).filter(|&cell| self.sector(cell).is_none()) {
            let outline =
                Element::polygon(LAYOUT.corners(cell)).fill("none").stroke("#1d2640", 1.0);
            let covered = explored == Some(cell) || zones.iter().any(|zone| zone.cell == cell);
            canvas.add(if covered { outline } else { options.marked(outline, "zone", cell) });
        }
        if let Some(player) = explorer {
            for zone in zones.iter().filter(|zone| Some(zone.cell) != explored) {
                canvas.add(options.marked(
                    self.draw_zone(zone, &palette[player]),
                    "zone",
                    zone.cell,
                ));
            }
        }
        for sector in self.sectors() {
            if let Some(tile) = self.tile_set().tile(sector.tile()) {
                let drawing = sector::draw(self, sector, tile, &palette);
                let drawing = options.marked(drawing, "sector", sector.cell());
                canvas.add(if options.ids {
                    drawing.attr("data-tile", tile.id())
                } else {
                    drawing
                });
            }
        }
        // Connections lie over both their sectors; half the directions reach each edge once.
        for sector in self.sectors() {
            for &edge in Direction::ALL[..3].iter().filter(|&&e| sector::is_live(self, sector, e)) {
                let here = Element::group_at(LAYOUT.centre(sector.cell()));
                canvas.add(here.child(sector::on_edge(edge, symbols::connection())));
            }
        }
        if let Some(hand) = self.hand() {
            let more = if hand.may_draw_second() { " so far" } else { "" };
            let lines = [format!("player {} drew", hand.player()), format!("{}{more}", hand.draw)];
            let outline = inset_hex().fill("none").stroke(INK, 2.5);
            canvas.add(options.marked(
                labelled(hand.zone(), outline, INK, &lines),
                "zone",
                hand.zone(),
            ));
        }
        legend::add(&mut canvas, self, options, &palette);
        canvas.finish()
    }

    fn draw_zone(&self, zone: &Zone, colour: &str) -> Element {
        let stack = self.stack(zone.ring);
        let discards = stack.remaining() - stack.len();
        let note = if zone.faced { format!("{} left", stack.len()) } else { "no wormhole".into() };
        let mut lines = vec![zone.ring.to_string(), note];
        lines.extend((zone.faced && discards > 0).then(|| format!("{discards} discarded")));
        let outline = zone_outline(inset_hex(), colour, zone.faced);
        let ink = if zone.faced { colour } else { FAINT };
        labelled(zone.cell, outline, ink, &lines)
    }
}

fn inset_hex() -> Element {
    Element::polygon(Layout::pointy(SIZE - 7.0).corners(Hex::ORIGIN))
}

fn zone_outline(hex: Element, colour: &str, faced: bool) -> Element {
    match faced {
        true => hex
            .fill(colour)
            .num("fill-opacity", 0.14)
            .stroke(colour, 2.0)
            .attr("stroke-dasharray", "7 4"),
        false => hex.fill("none").stroke(colour, 1.2).attr("stroke-dasharray", "1.5 4"),
    }
}

/// An empty cell with a heading, a line or two of text, and its coordinates.
fn labelled(cell: Hex, outline: Element, ink: &str, lines: &[String]) -> Element {
    let last = 9.0 * lines.len() as f64 - 12.0;
    let texts = lines.iter().enumerate().map(|(nth, line)| {
        let at = Point::new(0.0, last - 18.0 * (lines.len() - 1 - nth) as f64);
        if nth == 0 { bold(at, 13.0, line, ink) } else { Element::text(at, 12.0, line).fill(ink) }
    });
    let place = format!("{},{}", cell.q, cell.r);
    let place = Element::text(Point::new(0.0, last + 20.0), 11.0, place).fill(FAINT);
    Element::group_at(LAYOUT.centre(cell)).child(outline).children(texts).child(place)
}
