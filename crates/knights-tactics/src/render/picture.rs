//! A view as SVG.

use std::collections::{BTreeMap, BTreeSet};

use hexgeo::{Bounds, Hex, Point};
use hexgeo_files::svg::{Canvas, Element};

use super::scene::scene;
use super::sprite::{Layer, Sprite};
use super::{HEX_SIZE, LAYOUT, legend, livery};
use crate::{Pos, Rules, View};

/// The room for the numbers of the rows and columns.
const RULER: f64 = 18.0;
const HEADING: f64 = 30.0;
/// The height of a line below the heading.
const LINE: f64 = 18.0;

impl View {
    /// The board as this viewer knows it, as an SVG document with a legend: terrain, fog, castles,
    /// objectives, recent moves, and each unit's side, type, facing and strength.
    ///
    /// The same view gives the same bytes, but the art may change in a later release.
    ///
    /// ```
    /// use knights_tactics::{Battle, Player, Scenario};
    ///
    /// let svg = Battle::new(&Scenario::standard(), 7).view(Player::One).to_svg();
    /// assert!(svg.starts_with("<svg") && svg.contains("unexplored"));
    /// ```
    pub fn to_svg(&self) -> String {
        let viewer = self.player().map_or("The whole battle".to_owned(), |player| {
            format!("As {} sees it", livery(player).name)
        });
        let status = self.status();
        let heading = format!("{viewer}. {status}");
        let scene = scene(self);
        let sprites = scene.iter().map(|&(_, sprite)| sprite).collect();
        let stock = Stock::of(&sprites, self.rules());
        let mut canvas = frame(self, &heading, true, &stock, &sprites);

        for layer in [Layer::Ground, Layer::Trails] {
            for &(pos, sprite) in scene.iter().filter(|(_, sprite)| sprite.layer() == layer) {
                let at = centre(pos);
                canvas.add(stock.element(sprite).num("x", at.x).num("y", at.y));
            }
        }

        for hex in scene.chunk_by(|a, b| a.0 == b.0) {
            let (pos, sprites) = (hex[0].0, hex.iter().map(|&(_, sprite)| sprite));
            let figures = sprites.clone().filter(|sprite| sprite.layer() == Layer::Figures);
            let figures: Vec<Element> = figures.map(|it| it.draw(self.rules())).collect();
            if !figures.is_empty() {
                let captions: Vec<_> = sprites.filter_map(|s| s.caption(self)).collect();
                let tooltip = format!("{},{}: {}", pos.x, pos.y, captions.join("; "));
                canvas.add(Element::group_at(centre(pos)).tooltip(tooltip).children(figures));
            }
        }
        canvas.finish()
    }
}

fn centre(pos: Pos) -> Point {
    LAYOUT.centre(Hex::from(pos))
}

/// The sprites that many hexes share, each drawn once under an id.
pub(super) struct Stock<'a> {
    ids: BTreeMap<Sprite, String>,
    rules: &'a Rules,
}

impl<'a> Stock<'a> {
    pub(super) fn of(sprites: &BTreeSet<Sprite>, rules: &'a Rules) -> Self {
        let shared = sprites.iter().filter(|sprite| sprite.layer() <= Layer::Trails);
        Self { ids: shared.map(|&sprite| (sprite, id_of(&sprite.draw(rules)))).collect(), rules }
    }

    /// A reference to a shared sprite, or the drawing of any other.
    pub(super) fn element(&self, sprite: Sprite) -> Element {
        match self.ids.get(&sprite) {
            Some(id) => Element::new("use").attr("href", format_args!("#{id}")),
            None => sprite.draw(self.rules),
        }
    }

    fn definitions(&self) -> Element {
        let by_id: BTreeMap<_, _> = self.ids.iter().map(|(sprite, id)| (id, sprite)).collect();
        Element::new("defs")
            .children(by_id.iter().map(|(id, sprite)| sprite.draw(self.rules).attr("id", id)))
    }
}

/// An id made from the drawing (by FNV-1a), so that pictures placed in one page cannot clash.
fn id_of(drawing: &Element) -> String {
    let hash = drawing.to_string().bytes().fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
    });
    format!("k{:010x}", (hash ^ hash >> 40) & 0xff_ffff_ffff)
}

/// All of a picture but its hexes: the shared sprites, the rulers and the legend.
pub(super) fn frame(
    view: &View,
    title: &str,
    shows_title: bool,
    stock: &Stock<'_>,
    sprites: &BTreeSet<Sprite>,
) -> Canvas {
    let size = view.board_size();
    let aims: Vec<String> = view.objective_lines().filter(|_| shows_title).collect();
    let top = HEADING + LINE * aims.len() as f64;
    let (last_x, last_y) = (size.width() as i32 - 1, size.height() as i32 - 1);
    let half_width = centre(Pos::new(0, 1)).x;
    let corner = Point::new(-half_width - RULER, -HEX_SIZE - RULER);
    let mut bounds = Bounds {
        min: corner,
        max: Point::new(
            centre(Pos::new(last_x, last_y.min(1))).x + half_width,
            centre(Pos::new(0, last_y)).y + HEX_SIZE,
        ),
    };
    if shows_title {
        bounds.min.y -= top;
        // A small board must not cut the heading short.
        let widths = aims.iter().map(|aim| 6.8 * aim.chars().count() as f64);
        let width = widths.fold(8.4 * title.chars().count() as f64, f64::max);
        bounds.max.x = bounds.max.x.max(corner.x + width);
    }
    let mut canvas = Canvas::new(bounds, title);
    canvas.add(stock.definitions());
    if shows_title {
        let heading = Element::label(corner - Point::new(0.0, top - 10.0), 15.0, title);
        canvas.add(heading.attr("font-weight", 700));
        for (aim, line) in aims.iter().zip(1..) {
            let above = top - 13.0 - LINE * f64::from(line);
            canvas.add(Element::label(corner - Point::new(0.0, above), 13.0, aim));
        }
    }
    let columns = (0..=last_x).map(|x| (Point::new(centre(Pos::new(x, 0)).x, corner.y + 8.0), x));
    let rows = (0..=last_y).map(|y| (Point::new(corner.x + 6.0, centre(Pos::new(0, y)).y), y));
    let numbers = columns.chain(rows).map(|(at, number)| Element::text(at, 11.0, number));
    canvas.add(Element::new("g").fill("#6b7078").children(numbers));
    legend::add(&mut canvas, sprites, view.rules());
    canvas
}
